//! Compares what is claimed of a sequence with what its rule gives.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use sha2::{Digest as _, Sha256};

use super::catalogue::Entry;
use super::{Claim, Ending, Format, Recipe, Request, Sequence, Term, Writer};
use crate::job::{self, Budget, Job, Progress};
use crate::number::{counted, grouped};
use crate::place::Options;
use crate::{Result, Status, failed};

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
        /// The sequence's.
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
    /// How many end the published b-file.
    blank_lines: usize,
    verdict: Option<Verdict>,
}

impl Check {
    /// Prepares to compute as many terms of an entry as the claim covers.
    pub fn new(entry: &Entry, claim: Claim, options: &Options) -> Result<Self> {
        let is_published = |size| matches!(claim, Claim::Digest { size: claimed, .. } if claimed == size);
        let digest = entry.digest.as_ref().filter(|digest| is_published(digest.size));
        let request = Request { terms: digest.map(|digest| digest.terms), ..Request::default() }.with(options);
        let check = Self::of_list(&entry.recipe()?, claim, &request)?;
        Ok(Self { blank_lines: digest.map_or(0, |digest| digest.blank_lines), ..check })
    }

    /// The same for any list. The request may give a size, and the number of terms that a digest stands for.
    pub fn of_list(recipe: &Recipe, claim: Claim, request: &Request) -> Result<Self> {
        let offset = recipe.offset;
        let early = claim.first().filter(|&index| index < offset);
        let skipped = claim.first().filter(|_| early.is_none()).map_or(0, |first| first.abs_diff(offset));
        let terms = match &claim {
            Claim::Terms { terms, .. } => skipped.saturating_add(terms.len() as u64),
            Claim::Digest { size, .. } => request.terms.unwrap_or(size / SHORTEST_LINE),
        };
        Ok(Self {
            sequence: recipe.sequence(&Request { terms: Some(terms.max(1)), fills_data: false, ..request.clone() })?,
            claim,
            offset,
            skipped,
            seen: 0,
            blank_lines: 0,
            bfile: Writer::new(Hashing::default(), Format::BFile, offset),
            verdict: early.map(|index| Verdict::StartsEarly { index, offset }),
        })
    }

    /// Runs to the verdict.
    pub fn finish(&mut self) -> Result<Verdict> {
        job::drive(self, &mut ())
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
        let hasher = hasher.chain_update("\n".repeat(self.blank_lines));
        let size = size + self.blank_lines as u64;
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
            (Some(Ending::Cut(limit)), _) => {
                Err(limit.error().within(format!("only {} could be checked", counted(self.seen, "term"))))
            }
            (_, Claim::Digest { .. }) => Ok(self.by_digest()),
            (Some(Ending::Whole), _) => Ok(Verdict::RunsOver { index: self.next_index() }),
            (_, Claim::Terms { terms, .. }) => Ok(Verdict::Agrees { terms: terms.len() as u64 }),
        }
    }
}

impl Job for Check {
    type Output = Verdict;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        if self.verdict.is_none() {
            let mut terms = Vec::new();
            let status = self.sequence.advance(budget.work, &mut terms);
            self.verdict = terms.into_iter().find_map(|term| self.compare(term).transpose()).transpose()?;
            if self.verdict.is_none() && status? == Status::Done {
                self.verdict = Some(self.at_the_end()?);
            }
        }
        Ok(if self.verdict.is_some() { Status::Done } else { Status::Running })
    }

    fn progress(&self) -> Progress {
        self.sequence.progress()
    }

    fn output(&mut self) -> Result<Verdict> {
        self.verdict.clone().ok_or_else(|| failed!("the check has not ended"))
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
