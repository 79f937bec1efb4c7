//! Is it known? Looks for a list among the entries of the catalogue, and of the OEIS's `stripped` file.

use std::fmt;
use std::io::{BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use serde::Serialize;

use super::catalogue::{self, Entry};
use super::{Ending, Listed, Recipe, Request, Term};
use crate::error::bad_input;
use crate::job::{Progress, SLICE};
use crate::number::{counted, grouped};
use crate::place::Options;
use crate::{Pace, Result, Script, Status, terms};

/// Either sequence may open with this many terms that the other lacks.
const MOST_SKIPPED: usize = 5;

/// Fewer terms in common say nothing, unless they are all that the list has and a file is searched.
const LEAST_COMMON: usize = 10;

/// An entry of the catalogue is computed, to compare terms past the published ones, for at most so many budgets.
const BUDGETS_AN_ENTRY: usize = 24;

/// No line of a `stripped` file is longer.
const LONGEST_LINE: u64 = 1 << 20;

/// Roughly the nanoseconds that one line takes.
const LINE_COST: u64 = 1000;

/// A list that agrees with thousands of entries says little about any. Only so many of the best are kept.
const MOST_MATCHES: usize = 20;

/// An entry whose terms agree with a list's, as far as both were at hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The A-number.
    pub id: String,
    /// How many terms were compared.
    pub terms: usize,
    /// What the entry adds to each term of the list, as another first label would.
    pub plus: Term,
    /// How many terms the entry has before the list's first; negative if the list has them before the entry's.
    pub skipped: i64,
    /// Whether the entry is known to go on after the list has ended.
    pub goes_on: bool,
    /// The entry's offset, if it is in the catalogue.
    pub offset: Option<i64>,
    /// What the entry is, if it is in the catalogue.
    pub description: Option<&'static str>,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Known {
    /// The closest first.
    pub matches: Vec<Match>,
    /// How many more matches there are.
    pub more: u64,
    /// How many entries of a `stripped` file were searched, if one was.
    pub searched: Option<u64>,
    #[serde(skip)]
    offset: i64,
}

impl Known {
    /// The job that looks for a list in the catalogue, and in a `stripped` file, gzipped or not.
    pub fn search<'a>(
        recipe: &Recipe,
        listed: &'a Listed,
        stripped: Option<Box<dyn Read + Send + 'a>>,
        options: &Options,
    ) -> Script<'a, Self> {
        // Labels are published from 0 and from 1, and the list's may start anywhere.
        let first = Term::from(recipe.rule.first.unwrap_or(0));
        let sought = Sought { listed, shifts: [0, 1, -1, -first, 1 - first] };
        let mut known = Self { offset: recipe.offset, ..Self::default() };
        let options = options.clone();
        Script::new(|pace| async move {
            let mut refuted = Vec::new();
            for entry in catalogue::entries() {
                let Some(found) = sought.among(&entry.id, &entry.published, LEAST_COMMON) else { continue };
                match sought.confirm(entry, found, &options, &pace).await {
                    Some(found) => known.add(found),
                    None => refuted.push(entry.id.as_str()),
                }
            }
            if let Some(file) = stripped {
                known.search_file(&sought, &refuted, file, &pace).await?;
            }
            Ok(known)
        })
    }

    async fn search_file(
        &mut self,
        sought: &Sought<'_>,
        refuted: &[&str],
        file: impl Read + Send,
        pace: &Pace,
    ) -> Result<()> {
        let unreadable = |error| bad_input!("cannot read the file: {error}; fetch it again").at("known");
        let mut file = BufReader::new(file);
        let is_gzipped = file.fill_buf().map_err(unreadable)?.starts_with(&[0x1f, 0x8b]);
        let mut file: Box<dyn BufRead + Send + '_> =
            if is_gzipped { Box::new(BufReader::new(MultiGzDecoder::new(file))) } else { Box::new(file) };
        let least = sought.listed.terms.len().clamp(1, LEAST_COMMON);
        let mut bytes = Vec::new();
        let mut searched = 0;
        for number in 1_u64.. {
            bytes.clear();
            if file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let theirs = terms::stripped(line).and_then(|(id, data)| Some((id, line_terms(data)?)));
            let (id, theirs) = theirs.ok_or_else(|| {
                bad_input!("line {number} is not like `A000040 ,2,3,5,`; give the OEIS's stripped file, whole")
                    .at("known")
            })?;
            let is_new = |found: &Match| !refuted.contains(&id) && self.matches.iter().all(|old| old.id != found.id);
            if let Some(found) = sought.among(id, &theirs, least).filter(is_new) {
                self.add(found);
            }
            searched += 1;
            pace.spend(LINE_COST, Progress::new(searched, None, "entries")).await;
        }
        self.searched = Some(searched);
        if searched == 0 {
            Err(bad_input!("it holds no entries; give the OEIS's stripped file").at("known"))
        } else {
            Ok(())
        }
    }

    fn add(&mut self, found: Match) {
        let rank =
            |found: &Match| (found.goes_on, found.plus != 0, found.skipped.abs(), std::cmp::Reverse(found.terms));
        self.matches.insert(self.matches.partition_point(|other| rank(other) <= rank(&found)), found);
        self.more += self.matches.drain(self.matches.len().min(MOST_MATCHES)..).count() as u64;
    }

    /// Whether there is nothing to say: the catalogue's silence does not make a sequence new.
    pub fn is_silent(&self) -> bool {
        self.matches.is_empty() && self.searched.is_none()
    }
}

/// The terms of a line of the `stripped` file. One that passes 128 bits equals no term of a list.
fn line_terms(data: &str) -> Option<Vec<Term>> {
    let is_whole = |field: &str| field.trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit());
    let term = |field: &str| field.parse().ok().or_else(|| is_whole(field).then_some(Term::MIN));
    // A line that was cut off lacks its last comma.
    (data.is_empty() || data.ends_with(',')).then(|| data.split_terminator(',').map(term).collect())?
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        for Match { id, terms, plus, skipped, goes_on, offset, description } in &self.matches {
            let skips = counted(skipped.abs(), "term");
            let differences = [
                (*plus != 0)
                    .then(|| format!("its terms are {} {}", plus.abs(), if *plus > 0 { "more" } else { "less" })),
                goes_on.then(|| "it goes on after the list ends".to_owned()),
                (*skipped > 0).then(|| format!("it opens with {skips} more")),
                (*skipped < 0).then(|| format!("it lacks the first {skips}")),
                offset
                    .filter(|&offset| offset + skipped != self.offset)
                    .map(|offset| format!("its offset is {offset}")),
            ];
            let differences: Vec<String> = differences.into_iter().flatten().collect();
            let but = if differences.is_empty() {
                String::new()
            } else {
                format!(", but {}", crate::text::listed(&differences))
            };
            let description = description.map_or_else(String::new, |words| format!(" ({words})"));
            lines.push(format!("{id} agrees on the {} compared{but}{description}", counted(terms, "term")));
        }
        lines.extend(
            (self.more > 0)
                .then(|| format!("{} more entries agree; more terms would tell them apart", grouped(self.more))),
        );
        lines.extend(self.searched.filter(|_| self.matches.is_empty()).map(|searched| {
            format!("none of the {} entries in the file agrees, nor any in the catalogue; search oeis.org too for later ones", grouped(searched))
        }));
        f.write_str(&lines.join("\n"))
    }
}

struct Sought<'a> {
    listed: &'a Listed,
    /// What an entry may add to every term.
    shifts: [Term; 5],
}

/// The parts of two sequences that lie side by side.
fn aligned<'a>(ours: &'a [Term], theirs: &'a [Term], skipped: i64) -> Option<(&'a [Term], &'a [Term])> {
    Some((ours.get((-skipped).max(0) as usize..)?, theirs.get(skipped.max(0) as usize..)?))
}

impl Sought<'_> {
    /// How many terms lie side by side, if they all agree.
    fn common(&self, theirs: &[Term], skipped: i64, plus: Term) -> Option<usize> {
        let (ours, theirs) = aligned(&self.listed.terms, theirs, skipped)?;
        let agrees = ours.iter().zip(theirs).all(|(ours, &theirs)| ours.checked_add(plus) == Some(theirs));
        agrees.then_some(ours.len().min(theirs.len()))
    }

    /// Whether the list is finite, and ends before an entry of so many terms does.
    fn ends_before(&self, length: u64, skipped: i64) -> bool {
        self.listed.ending == Ending::Whole && self.listed.count.saturating_add_signed(skipped) < length
    }

    /// The closest way in which at least `least` of an entry's terms agree, and none differs.
    fn among(&self, id: &str, theirs: &[Term], least: usize) -> Option<Match> {
        let skips = (0..=2 * MOST_SKIPPED as i64).map(|way| if way % 2 == 1 { (way + 1) / 2 } else { -way / 2 });
        let found = skips.filter_map(|skipped| {
            let (ours, rest) = aligned(&self.listed.terms, theirs, skipped)?;
            let plus = rest.first()?.checked_sub(*ours.first()?).filter(|plus| self.shifts.contains(plus))?;
            let terms = self.common(theirs, skipped, plus).filter(|&terms| terms >= least)?;
            Some(Match {
                id: id.to_owned(),
                terms,
                plus,
                skipped,
                goes_on: self.ends_before(theirs.len() as u64, skipped),
                offset: None,
                description: None,
            })
        });
        found.min_by_key(|found| found.plus != 0)
    }

    /// Many walks share their first terms, so an entry of the catalogue is computed further.
    async fn confirm(&self, entry: &'static Entry, found: Match, options: &Options, pace: &Pace) -> Option<Match> {
        let (ours, _) = aligned(&self.listed.terms, &entry.published, found.skipped)?;
        let needed = ours.len().min(super::stream::KEPT_TERMS) as u64 + found.skipped.max(0) as u64;
        if entry.length.is_some_and(|length| length < needed) {
            return None;
        }
        let mut theirs = Vec::new();
        let wanted = Some(entry.quick_terms(needed)).filter(|&wanted| wanted > entry.published.len() as u64);
        // An entry that cannot be computed here, as under a low ceiling, still has its published terms.
        if let Some(Ok(mut sequence)) = wanted.map(|wanted| entry.sequence(&Request::terms(wanted).with(options))) {
            for _ in 0..BUDGETS_AN_ENTRY {
                if !matches!(sequence.advance(SLICE, &mut theirs), Ok(Status::Running)) {
                    break;
                }
                pace.spend(SLICE, sequence.progress()).await;
            }
        }
        let terms =
            self.common(&theirs, found.skipped, found.plus).or((theirs.len() <= entry.published.len()).then_some(0))?;
        Some(Match {
            terms: terms.max(found.terms),
            goes_on: self.ends_before(entry.length.unwrap_or(u64::MAX), found.skipped),
            offset: Some(entry.offset),
            description: Some(&entry.description),
            ..found
        })
    }
}
