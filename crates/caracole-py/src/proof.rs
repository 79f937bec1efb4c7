//! Proofs, and what stands on one cell.

use std::time::Instant;

use caracole::Status;
use caracole::board::Cell;
use caracole::place::MAX_RADIUS;
use caracole::proof::{self, Certificate, Query, Replay, Search, Verdict, Verification};
use caracole::rule::RuleSpec;
use pyo3::prelude::*;

use crate::job::{Outcome, bad_input, detached, from_json, options, to_json};

#[pyclass(frozen, module = "caracole._native")]
pub struct Theorem(pub proof::Theorem);

#[pymethods]
impl Theorem {
    fn summary(&self) -> String {
        to_json(&self.0.summary())
    }

    fn certificate(&self) -> String {
        self.0.certificate().to_json()
    }

    /// From 1; 0 if the cell is empty.
    fn army_at(&self, py: Python<'_>, x: i64, y: i64) -> Outcome<usize> {
        detached(py, |watch| {
            let (cell, mut army) = (Cell::new(x, y), None);
            self.0.rule().board().require_label(cell)?;
            let mut crop = self.0.crop(caracole::board::Rect::between(cell, cell), &options(None))?;
            let mut sink = |line: &caracole::place::Line| army = line.army_at(0);
            watch.drive(|budget| crop.advance(budget, &mut sink))?;
            Ok(numbered(army))
        })
    }
}

fn numbered(army: Option<usize>) -> usize {
    army.map_or(0, |army| army + 1)
}

#[pyfunction]
pub fn prove(
    py: Python<'_>,
    spec: &str,
    max_ring: Option<u64>,
    seconds: f64,
    memory: Option<u64>,
) -> Outcome<Option<Theorem>> {
    detached(py, |watch| {
        let (rule, started) = (from_json::<RuleSpec>(spec)?.placement_rule()?, Instant::now());
        let mut search = Search::with_options(&rule, max_ring.unwrap_or(MAX_RADIUS), &options(memory))?;
        watch.drive(|budget| {
            let is_late = started.elapsed().as_secs_f64() > seconds && !search.is_concluding();
            if is_late { Ok(Status::Done) } else { search.advance(budget) }
        })?;
        Ok(search.theorem().cloned().map(Theorem))
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, certificate: &[u8], fast: bool, memory: Option<u64>) -> Outcome<Theorem> {
    detached(py, |watch| {
        let replay = if fast { Replay::Fast } else { Replay::Own };
        let mut verification = Verification::new(Certificate::from_json(certificate)?, replay, &options(memory))?;
        watch.drive(|budget| verification.advance(budget))?;
        match verification.finish()? {
            Verdict::Valid(theorem) => Ok(Theorem(theorem)),
            Verdict::Invalid(reason) => Err(bad_input(format!("the certificate is invalid: {reason}"))),
        }
    })
}

/// The army from 1, and whether a proof gave it.
#[pyfunction]
pub fn at(
    py: Python<'_>,
    spec: &str,
    cell: (i64, i64),
    max_ring: Option<u64>,
    seconds: f64,
    memory: Option<u64>,
) -> Outcome<(usize, bool)> {
    detached(py, |watch| {
        let (rule, started) = (from_json::<RuleSpec>(spec)?.placement_rule()?, Instant::now());
        let mut query = Query::new(&rule, Cell::new(cell.0, cell.1), max_ring.unwrap_or(MAX_RADIUS), &options(memory))?;
        watch.drive(|budget| {
            let is_late = started.elapsed().as_secs_f64() > seconds && !query.is_concluding();
            if is_late { Ok(Status::Done) } else { query.advance(budget) }
        })?;
        let shortfall = || query.shortfall(Some(started.elapsed().as_secs_f64()));
        let unanswered = || caracole::failed!("{}. A larger budget or max_ring goes further", shortfall());
        let answer = query.answer().ok_or_else(unanswered)?;
        Ok((numbered(answer.army), answer.theorem.is_some()))
    })
}
