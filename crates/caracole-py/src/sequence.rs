//! Lists of terms, and the catalogue of published sequences.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use caracole::job::drive;
use caracole::number::grouped;
use caracole::rule::RuleSpec;
use caracole::sequence::catalogue::{self as published, Check};
use caracole::sequence::submission::{self, Draft, Language, Program};
use caracole::sequence::{Claim, Ending, Known, Recipe, Request, Term};
use caracole::walk::Plan;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use serde::{Deserialize, Serialize};

use crate::job::{Keywords, Outcome, from_json, hosted, options, run, to_json};
use crate::rule;

/// A term is held in 128 bits, and then in the array as well.
const BYTES_A_TERM: u64 = 24;

/// An array of 64-bit integers, or a list if some term is too large for one.
fn integers(py: Python<'_>, terms: Vec<Term>) -> Outcome<Bound<'_, PyAny>> {
    Ok(match terms.iter().map(|&term| i64::try_from(term)).collect::<Result<Vec<_>, _>>() {
        Ok(narrow) => narrow.into_pyarray(py).into_any(),
        Err(_) => PyList::new(py, terms)?.into_any(),
    })
}

type Files<'py> = Vec<(&'static str, Bound<'py, PyBytes>)>;

fn opened(path: Option<PathBuf>) -> std::io::Result<Option<Box<dyn Read + Send>>> {
    Ok(path.map(File::open).transpose()?.map(|file| Box::new(file) as _))
}

/// What Python's `Listing` holds: the A-number of an entry, or a rule and a list.
#[derive(Deserialize)]
struct Definition {
    id: Option<String>,
    #[serde(default)]
    spec: RuleSpec,
    #[serde(default)]
    list: String,
    #[serde(default)]
    plan: Plan,
    offset: Option<i64>,
    size: Option<(String, u64)>,
    memory: Option<u64>,
}

#[pyclass(frozen, module = "caracole._native")]
pub struct Listing {
    pub recipe: Recipe,
    pub request: Request,
    entry: Option<&'static published::Entry>,
    has_offset: bool,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(definition: &str) -> Outcome<Self> {
        let Definition { id, spec, list, plan, offset, size, memory } = from_json(definition)?;
        let entry = id.as_deref().map(published::entry).transpose()?;
        let recipe = match entry {
            Some(entry) => entry.recipe()?,
            None => {
                let mut recipe = Recipe::new(spec.process, &spec, list.parse()?);
                recipe.plan = plan;
                recipe.offset = offset.unwrap_or(recipe.offset);
                recipe
            }
        };
        let mut request = Request::default().with(&options(memory));
        request.size = size.map(rule::size).transpose()?;
        Ok(Self { recipe, request, entry, has_offset: offset.is_some() })
    }

    /// The name of its rule, its list and its offset.
    fn subject(&self) -> Outcome<(String, String, i64)> {
        Ok((self.recipe.rule_name()?, self.recipe.list.to_string(), self.recipe.offset))
    }

    fn command(&self, count: u64) -> String {
        self.recipe.command(count)
    }

    /// The terms, and a warning if a search ended before it had all that were wanted.
    fn terms<'py>(&self, py: Python<'py>, count: Option<u64>) -> Outcome<(Bound<'py, PyAny>, Option<String>)> {
        let listed = run(py, &mut self.recipe.sequence(&self.of(count))?.collecting(BYTES_A_TERM))?;
        let warning = match (listed.ending, count) {
            (Ending::Cut(limit), Some(count)) => {
                Some(limit.error().within(format!("found only {} of {} terms", grouped(listed.count), grouped(count))))
            }
            (Ending::Cut(_), None) if listed.is_short => listed.remark,
            _ => None,
        };
        Ok((integers(py, listed.terms)?, warning.map(|warning| warning.worded(&Keywords))))
    }

    /// The verdict as JSON, and in words.
    fn check(&self, py: Python<'_>, claim: &[u8]) -> Outcome<(String, String)> {
        let (claim, _) = Claim::read_entry(claim, self.entry.map(|entry| entry.id.as_str()))?;
        let mut check = match self.entry {
            Some(entry) => Check::new(entry, claim, &self.request.options)?,
            None => {
                let mut recipe = self.recipe.clone();
                recipe.offset = claim.first().filter(|_| !self.has_offset).unwrap_or(recipe.offset);
                Check::of_list(&recipe, claim, &self.request)?
            }
        };
        let verdict = run(py, &mut check)?;
        Ok((to_json(&verdict), verdict.to_string()))
    }

    fn program(&self, count: u64, in_gp: bool) -> Outcome<String> {
        let language = if in_gp { Language::Gp } else { Language::Python };
        Ok(Program::new(&self.recipe, &self.of(Some(count)), language)?.file(count))
    }

    fn diagram(&self, py: Python<'_>, radius: Option<u64>) -> Outcome<String> {
        run(py, &mut submission::diagram(&self.recipe, radius, &self.request.options))
    }

    /// The draft as JSON, its summary, and its files.
    fn draft<'py>(
        &self,
        py: Python<'py>,
        count: Option<u64>,
        stripped: Option<PathBuf>,
    ) -> Outcome<(String, String, Files<'py>)> {
        let draft =
            hosted(py, |host| drive(&mut Draft::write(&self.recipe, &self.of(count), opened(stripped)?), host))?;
        let files = draft.files.iter().map(|(name, contents)| (*name, PyBytes::new(py, contents))).collect();
        Ok((to_json(&draft), draft.to_string(), files))
    }

    /// What was found as JSON, and in words.
    fn known(&self, py: Python<'_>, count: u64, stripped: Option<PathBuf>) -> Outcome<(String, String)> {
        let known = hosted(py, |host| {
            let stripped = opened(stripped)?;
            let listed = drive(&mut self.recipe.sequence(&self.of(Some(count)))?.collecting(BYTES_A_TERM), host)?;
            drive(&mut Known::search(&self.recipe, &listed, stripped, &self.request.options), host)
        })?;
        Ok((to_json(&known), known.to_string()))
    }
}

impl Listing {
    fn of(&self, count: Option<u64>) -> Request {
        let mut request = self.request.clone();
        request.terms = count.or(self.entry.map(published::Entry::default_terms));
        request
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    offset: i64,
    author: &'a str,
    description: &'a str,
    rule: String,
    list: &'a str,
    length: Option<u64>,
    note: Option<&'a str>,
    command: String,
    published: &'a [Term],
}

/// The entries that hold all the words.
#[pyfunction]
pub fn catalogue(words: Vec<String>) -> Outcome<String> {
    let entry = |entry: &'static published::Entry| {
        Ok(Entry {
            id: &entry.id,
            offset: entry.offset,
            author: &entry.author,
            description: &entry.description,
            rule: entry.recipe()?.rule_name()?,
            list: &entry.list,
            length: entry.length,
            note: entry.note.as_deref(),
            command: entry.command(None),
            published: &entry.published,
        })
    };
    Ok(to_json(&published::search(&words).into_iter().map(entry).collect::<Outcome<Vec<_>>>()?))
}
