//! Compares what is claimed of an entry with what its rule gives.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use sha2::{Digest as _, Sha256};

use super::Entry;
use crate::number::grouped;
use crate::place::{Options, Run};
use crate::sequence::{Claim, Ending, Format, Request, Sequence, Term, Writer};
use crate::{Result, Status};

/// No line of a b-file is shorter.
const SHORTEST_LINE: u64 = "1 0\n".len() as u64;

/// How a claim compares with the computed terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Every claimed term is right.
    Agrees {
        /// How many there are.
        terms: u64,
    },
    /// A term is wrong.
    Differs {
        /// The first index at fault.
        index: i128,
        /// What is claimed there.
        claimed: Term,
        /// What the rule gives.
        computed: Term,
    },
    /// The claim starts before the sequence does.
    StartsEarly {
        /// The claim's first index.
        index: i64,
        /// The entry's.
        offset: i64,
    },
    /// The claim goes on after the sequence has ended, and is right till then.
    RunsOver {
        /// The first index that the sequence lacks.
        index: i128,
    },
    /// The b-file that the rule gives has another size or digest.
    OtherDigest {
        /// How many terms come nearest to the claimed size.
        terms: u64,
        /// Their size in bytes.
        size: u64,
        /// Their SHA-256.
        sha256: String,
    },
}

impl Verdict {
    /// Whether the claim is right.
    pub fn agrees(&self) -> bool {
        matches!(self, Self::Agrees { .. })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agrees { terms: 1 } => write!(f, "the one term agrees"),
            Self::Agrees { terms } => write!(f, "all {} terms agree", grouped(terms)),
            Self::Differs { index, claimed, computed } => {
                write!(f, "first difference at index {index}: {claimed} is given, and the rule gives {computed}")
            }
            Self::StartsEarly { index, offset } => {
                write!(f, "the indices start at {index}, but the entry's offset is {offset}")
            }
            Self::RunsOver { index } => write!(f, "the sequence has no term at index {index}; those before it agree"),
            Self::OtherDigest { terms, size, sha256 } => write!(
                f,
                "the digest differs: {} terms make {} bytes with SHA-256 {sha256}; a comment or a blank line in the \
                 file is enough for that, so check the file itself",
                grouped(terms),
                grouped(size)
            ),
        }
    }
}

/// Checks a claim, a budget at a time.
///
/// ```
/// use caracole::sequence::Claim;
/// use caracole::sequence::catalogue::{self, Check, Verdict};
///
/// let mut check = Check::new(catalogue::entry("A392177")?, Claim::read(b"0, 2, 6")?, &Default::default())?;
/// assert_eq!(check.finish()?, Verdict::Differs { index: 3, claimed: 6, computed: 5 });
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Check {
    sequence: Sequence,
    claim: Claim,
    offset: i64,
    /// How many terms come before the claim's first, and how many have been compared, those included.
    skipped: u64,
    seen: u64,
    bfile: Writer<Hashing>,
    verdict: Option<Verdict>,
}

impl Check {
    /// Prepares to compute as many terms as the claim covers.
    pub fn new(entry: &Entry, claim: Claim, options: &Options) -> Result<Self> {
        let offset = entry.offset;
        let (skipped, terms, verdict) = match claim {
            Claim::Terms { first: Some(index), .. } if index < offset => {
                (0, 1, Some(Verdict::StartsEarly { index, offset }))
            }
            Claim::Terms { first, ref terms } => {
                (first.map_or(0, |first| first.abs_diff(offset)), terms.len() as u64, None)
            }
            Claim::Digest { size, .. } => {
                let published = entry.digest.as_ref().filter(|digest| digest.size == size);
                (0, published.map_or(size / SHORTEST_LINE, |digest| digest.terms), None)
            }
        };
        let request = Request { options: options.clone(), ..Request::terms(skipped.saturating_add(terms).max(1)) };
        let bfile = Writer::new(Hashing::default(), Format::BFile, offset);
        Ok(Self { sequence: entry.sequence(&request)?, claim, offset, skipped, seen: 0, bfile, verdict })
    }

    /// Works for very roughly `budget` nanoseconds. Returns the verdict once there is one.
    pub fn advance(&mut self, budget: u64) -> Result<Option<Verdict>> {
        if self.verdict.is_none() {
            let mut terms = Vec::new();
            let status = self.sequence.advance(budget, &mut terms);
            self.verdict = terms.into_iter().find_map(|term| self.compare(term).transpose()).transpose()?;
            if self.verdict.is_none() && status? == Status::Done {
                self.verdict = Some(self.at_the_end()?);
            }
        }
        Ok(self.verdict.clone())
    }

    /// Runs to the verdict.
    pub fn finish(&mut self) -> Result<Verdict> {
        loop {
            if let Some(verdict) = self.advance(Run::SLICE)? {
                return Ok(verdict);
            }
        }
    }

    /// The terms being computed, to see how far they have come.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    fn compare(&mut self, computed: Term) -> Result<Option<Verdict>> {
        let (index, at) = (self.next_index(), self.seen.checked_sub(self.skipped));
        self.seen += 1;
        Ok(match &self.claim {
            Claim::Terms { terms, .. } => {
                let claimed = at.and_then(|at| terms.get(at as usize)).filter(|&&claimed| claimed != computed);
                claimed.map(|&claimed| Verdict::Differs { index, claimed, computed })
            }
            Claim::Digest { size, .. } => {
                self.bfile.write(&[computed])?;
                (self.bfile.output().size >= *size).then(|| self.by_digest())
            }
        })
    }

    fn next_index(&self) -> i128 {
        i128::from(self.offset) + i128::from(self.seen)
    }

    fn by_digest(&self) -> Verdict {
        let Hashing { hasher, size } = self.bfile.output().clone();
        let sha256: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        let agrees = self.claim == Claim::Digest { size, sha256: sha256.clone() };
        if agrees {
            Verdict::Agrees { terms: self.seen }
        } else {
            Verdict::OtherDigest { terms: self.seen, size, sha256 }
        }
    }

    fn at_the_end(&self) -> Result<Verdict> {
        match (self.sequence.ending(), &self.claim) {
            (Some(Ending::Cut(reason)), _) => {
                Err(crate::failed!("only {} terms could be checked: {reason}", grouped(self.seen)))
            }
            (_, Claim::Digest { .. }) => Ok(self.by_digest()),
            (Some(Ending::Whole), _) => Ok(Verdict::RunsOver { index: self.next_index() }),
            (_, Claim::Terms { terms, .. }) => Ok(Verdict::Agrees { terms: terms.len() as u64 }),
        }
    }
}

#[derive(Clone, Default)]
struct Hashing {
    hasher: Sha256,
    size: u64,
}

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
