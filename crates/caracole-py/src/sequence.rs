//! Lists of terms, and the catalogue of published sequences.

use caracole::number::{bytes, grouped};
use caracole::rule::{Process, RuleSpec};
use caracole::sequence::{Ending, List, Request, Sequence, Term, catalogue as published};
use caracole::walk::Plan;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Serialize;

use crate::job::{Outcome, detached, from_json, options, to_json};
use crate::rule;

/// The terms, and why there may be more if the search was cut short.
type Terms<'py> = (Bound<'py, PyAny>, Option<String>);

/// An array of 64-bit integers, or a list if some term is too large for one.
fn integers(py: Python<'_>, terms: Vec<Term>) -> Outcome<Bound<'_, PyAny>> {
    Ok(match terms.iter().map(|&term| i64::try_from(term)).collect::<Result<Vec<_>, _>>() {
        Ok(narrow) => narrow.into_pyarray(py).into_any(),
        Err(_) => PyList::new(py, terms)?.into_any(),
    })
}

fn computed<'py>(py: Python<'py>, start: impl FnOnce() -> Outcome<Sequence> + Send) -> Outcome<Terms<'py>> {
    let (terms, cut) = detached(py, |watch| {
        let (mut sequence, mut terms) = (start()?, Vec::new());
        watch.drive(|budget| {
            if size_of_val(&terms[..]) as u64 > sequence.memory() {
                let (ceiling, found) = (bytes(sequence.memory().into()), grouped(terms.len()));
                return Err(caracole::failed!("{found} terms fill the memory ceiling of {ceiling}; ask for fewer"));
            }
            sequence.advance(budget, &mut terms)
        })?;
        let cut = if let Some(Ending::Cut(reason)) = sequence.ending() { Some(reason.clone()) } else { None };
        Ok((terms, cut))
    })?;
    Ok((integers(py, terms)?, cut))
}

fn request(count: Option<u64>, memory: Option<u64>) -> Request {
    let mut request = Request::default();
    (request.terms, request.options) = (count, options(memory));
    request
}

#[pyfunction]
pub fn terms<'py>(
    py: Python<'py>,
    spec: &str,
    list: &str,
    count: Option<u64>,
    size: Option<(String, u64)>,
    max_moves: Option<u64>,
    memory: Option<u64>,
) -> Outcome<Terms<'py>> {
    computed(py, || {
        let (spec, list): (RuleSpec, List) = (from_json(spec)?, list.parse()?);
        let (mut request, mut plan) = (request(count, memory), Plan::default());
        (request.size, plan.max_moves) = (size.map(rule::size).transpose()?, max_moves);
        Ok(match spec.process {
            Some(Process::Walk) => Sequence::of_walk(&spec, &plan, &list, &request)?,
            Some(Process::Mex) => Sequence::of_mex(&spec.mex_rule()?, &list, &request)?,
            _ => Sequence::of_placement(&spec.placement_rule()?, &list, &request)?,
        })
    })
}

#[pyfunction]
pub fn catalogue_terms<'py>(py: Python<'py>, id: &str, count: Option<u64>, memory: Option<u64>) -> Outcome<Terms<'py>> {
    computed(py, || Ok(published::entry(id)?.sequence(&request(count, memory))?))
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
            rule: entry.rule_name()?,
            list: &entry.list,
            length: entry.length,
            note: entry.note.as_deref(),
            command: entry.command(None),
            published: &entry.published,
        })
    };
    Ok(to_json(&published::search(&words).into_iter().map(entry).collect::<Outcome<Vec<_>>>()?))
}
