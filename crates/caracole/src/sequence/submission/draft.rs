//! All the files of a submission.

use std::fmt;
use std::io::Read;
use std::time::Duration;

use serde::Serialize;

use super::entry::Entry;
use super::{Language, Program, Subject, diagram, illustration, words};
use crate::job::Within;
use crate::number::{counted, grouped};
use crate::place::{Engine, Options, Size};
use crate::sequence::{Ending, Format, Known, Limit, Listed, Recipe, Request, Term, Writer, catalogue};
use crate::walk::{Outcome, Run};
use crate::{Advice, Pace, Result, Script, Status, bad_input, failed};

/// An entry has no number until it is submitted.
pub(super) const B_FILE: &str = "b000000.txt";
pub(super) const PICTURE: &str = "a000000.png";
const ENTRY: &str = "entry.txt";
const PROGRAMS: [(Language, &str, &str); 2] =
    [(Language::Python, "Python", "a000000.py"), (Language::Gp, "PARI", "a000000.gp")];

/// The customary length of a b-file, and the length up to which a finite sequence is given whole.
const USUAL_TERMS: u64 = 10_000;
const MOST_WHOLE_TERMS: u64 = 100_000;
/// A term, its line of the b-file, and its point on a plot.
const BYTES_A_TERM: u64 = 96;
/// The plain engine can take hours over what the fast one does in a second.
const CONFIRMING: Duration = Duration::from_secs(20);

/// A draft of an OEIS entry. It prints as a summary for its author.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Draft {
    /// The entry in the OEIS's internal format, with no A-number and no author.
    pub entry: String,
    /// Each file's name and contents: the entry, the b-file, the programs and a picture.
    #[serde(skip)]
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// How many terms the b-file has.
    pub count: u64,
    /// How many of the first terms the plain engine computed again, with the same result.
    pub confirmed: u64,
    /// The entry's keywords.
    pub keywords: Vec<&'static str>,
    /// The entries that agree with the terms.
    pub known: Known,
    /// What its author should know, such as why a program is missing.
    pub remarks: Vec<String>,
}

impl Draft {
    /// The job that makes one. Unless the request says how many terms, the b-file has 10,000, or all of a walk that
    /// is trapped soon. The terms are looked up in the catalogue, and in the OEIS's `stripped` file if it is given.
    pub fn write<'a>(
        recipe: &Recipe,
        request: &Request,
        stripped: Option<Box<dyn Read + Send + 'a>>,
    ) -> Script<'a, Self> {
        let recipe = recipe.clone();
        let request = request.clone();
        Script::new(|pace| async move { Self::compose(&recipe, &request, stripped, &pace).await })
    }

    async fn compose(
        recipe: &Recipe,
        request: &Request,
        stripped: Option<Box<dyn Read + Send + '_>>,
        pace: &Pace,
    ) -> Result<Self> {
        let options = &request.options;
        let subject = Subject::of(recipe)?;
        // A bad list is refused before any work.
        recipe.sequence(&Request { terms: request.terms.or(Some(1)), ..request.clone() })?;
        let board = subject.board();
        if matches!(request.size, Some(Size::Radius(radius)) if board.has_gaps_within(radius)) {
            let error = bad_input!("on this board the radius skips some labels, so the list would have gaps");
            return Err(error.at("radius").advise(Advice::Drop("radius")));
        }
        let trap = trap(&subject, recipe, options, pace).await?;
        let is_ended = trap.is_some() && recipe.list.source().0 != "unvisited";
        let listed = terms(recipe, request, is_ended, pace).await?;
        let count = listed.terms.len() as u64;
        let confirmed = confirm(recipe, request, &listed.terms, pace).await?;
        let known = pace.run(Known::search(recipe, &listed, stripped, options)).await?;
        let (picture, picture_title) = illustration::draw(&subject, recipe, &listed.terms, options, pace).await?;

        let mut b_file = Writer::new(Vec::new(), Format::BFile, recipe.offset);
        b_file.write(&listed.terms)?;
        let mut files = vec![(B_FILE, b_file.finish()?), (PICTURE, picture)];
        let mut remarks = Vec::new();
        if let Ending::Cut(limit) = &listed.ending {
            remarks.push(format!("the b-file stops where the search did: {}", cause(&limit.error())));
        }
        let mut programs = Vec::new();
        for (language, name, file) in PROGRAMS {
            match Program::new(recipe, &Request { terms: Some(count.max(1)), ..request.clone() }, language) {
                Ok(program) => {
                    files.push((file, program.file(count).into_bytes()));
                    programs.push((name, program.text(count.min(Format::MOST_DATA_TERMS))));
                }
                Err(error) if language == Language::Python => remarks.push(cause(&error)),
                Err(_) => {}
            }
        }
        let mut comments = words::definition(&subject, recipe);
        comments.extend(trap.map(|Outcome { moves, cells_visited, last, .. }| {
            format!("The walk ends on label {}, after visiting {cells_visited} cells in {moves} moves.", last.label)
        }));
        comments.push(format!("The terms were computed by the program Caracole, with: {}", recipe.command(count)));
        let is_whole = listed.ending == Ending::Whole;
        let entry = Entry {
            name: words::name(&subject, recipe),
            terms: &listed.terms,
            offset: recipe.offset,
            is_finite: is_whole || is_ended,
            is_whole,
            comments,
            picture_title,
            example: pace.run(diagram(recipe, None, options)).await?,
            programs,
            related: related(recipe, &known),
        };
        let text = entry.text();
        files.insert(0, (ENTRY, text.clone().into_bytes()));
        Ok(Self { entry: text, files, count, confirmed, keywords: entry.keywords(), known, remarks })
    }
}

/// An error without its advice, since a draft does not know how its host spells keys.
fn cause(error: &crate::Error) -> String {
    match error {
        crate::Error::Input(fault) | crate::Error::Failed(fault) => fault.cause().to_owned(),
        other => other.to_string(),
    }
}

/// How a walk ends, if it is trapped within its limit.
async fn trap(subject: &Subject, recipe: &Recipe, options: &Options, pace: &Pace) -> Result<Option<Outcome>> {
    let Subject::Walk(rule) = subject else { return Ok(None) };
    let mut run = Run::with_options(rule, recipe.plan.limit(rule), options)?;
    let mut unwatched = ();
    // A fault far beyond the terms leaves them right, and the end unknown.
    let outcome = pace.run(Within::new(run.feeding(&mut unwatched), CONFIRMING)).await.ok().flatten();
    Ok(outcome.filter(|outcome| outcome.trapped))
}

async fn terms(recipe: &Recipe, request: &Request, is_ended: bool, pace: &Pace) -> Result<Listed> {
    let most = match request.terms {
        None if request.size.is_some() => None,
        None => Some(if is_ended { MOST_WHOLE_TERMS } else { USUAL_TERMS }),
        given => given,
    };
    // One more tells whether these are all.
    let asked = Request { terms: most.map(|most| most.saturating_add(is_ended.into())), ..request.clone() };
    let mut listed = pace.run(recipe.sequence(&asked)?.collecting(BYTES_A_TERM)).await?;
    if let Some(most) = most.filter(|&most| listed.count > most) {
        listed.count = if request.terms.is_some() { most } else { USUAL_TERMS };
        listed.terms.truncate(listed.count as usize);
        listed.ending = Ending::Enough;
    }
    let lacks_terms = request.terms.is_some_and(|wanted| listed.count < wanted) && listed.ending != Ending::Whole;
    if lacks_terms || listed.terms.is_empty() || matches!(listed.ending, Ending::Cut(Limit::Undecided { .. })) {
        return Err(listed.remark.unwrap_or_else(|| failed!("the list has no terms")));
    }
    Ok(listed)
}

/// How many of the terms the plain engine gives too, in the time and the memory that it has.
async fn confirm(recipe: &Recipe, request: &Request, terms: &[Term], pace: &Pace) -> Result<u64> {
    let mut request = Request { terms: Some(terms.len() as u64), ..request.clone() };
    request.options.engine = Engine::Plain;
    // A size that the plain engine could never fill would be refused, with no term confirmed.
    let unsized_request = Request { size: None, ..request.clone() };
    let Ok(mut sequence) = recipe.sequence(&request).or_else(|_| recipe.sequence(&unsized_request)) else {
        return Ok(0);
    };
    let mut again = Vec::new();
    let found = &mut again;
    let recomputing = Script::new(|pace| async move {
        while let Ok(Status::Running) = sequence.advance(pace.budget().work, found) {
            pace.spend(u64::MAX, crate::job::Progress { unit: "terms confirmed", ..sequence.progress() }).await;
        }
        Ok(())
    });
    pace.run(Within::new(recomputing, CONFIRMING)).await?;
    match (recipe.offset.into()..).zip(terms.iter().zip(&again)).find(|(_, (fast, plain)): &(i128, _)| fast != plain) {
        Some((index, (fast, plain))) => Err(failed!(
            "at index {index} the fast engine gives {fast} and the plain one {plain}; this is a bug in Caracole, so \
             submit nothing, and please report it"
        )),
        None => Ok(again.len() as u64),
    }
}

/// The catalogue's entries for the same rule, whatever its first label, and those with the same terms.
fn related(recipe: &Recipe, known: &Known) -> Vec<&'static str> {
    let rule = |mut recipe: Recipe| {
        recipe.rule.first = None;
        recipe.rule_name().ok().filter(|name| name != "custom")
    };
    let own = rule(recipe.clone());
    let is_related = |entry: &&catalogue::Entry| {
        known.matches.iter().any(|found| found.id == entry.id)
            || (own.is_some() && entry.recipe().ok().and_then(rule) == own)
    };
    let mut related: Vec<_> = catalogue::entries().iter().filter(is_related).map(|entry| entry.id.as_str()).collect();
    related.sort_unstable();
    related
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let confirmed = match self.confirmed {
            all if all == self.count => "all of them".to_owned(),
            0 => "none of them, for lack of time or memory".to_owned(),
            some => format!("the first {}", grouped(some)),
        };
        writeln!(f, "The b-file has {}, and the plain engine confirmed {confirmed}.", counted(self.count, "term"))?;
        self.remarks.iter().try_for_each(|remark| writeln!(f, "Note: {remark}."))?;
        match self.known.is_silent() {
            true => write!(
                f,
                "No entry of the catalogue agrees, but only a search of the whole OEIS can tell if it is new."
            ),
            false => write!(f, "{}", self.known),
        }
    }
}
