//! Proofs, and what stands on one cell.

use std::time::Duration;

use caracole::board::Cell;
use caracole::job::Within;
use caracole::place::MAX_RADIUS;
use caracole::proof::endless::{self, WalkCertificate, WalkTheorem};
use caracole::proof::{self, Attempt, Effort, Query, Replay, Validity, Verification};
use caracole::rule::RuleSpec;
use pyo3::prelude::*;

use crate::job::{Outcome, Raised, bad_input, from_json, options, run, to_json};

#[pyclass(frozen, module = "caracole._native")]
pub struct Theorem(pub proof::Theorem);

#[pymethods]
impl Theorem {
    fn summary(&self) -> String {
        to_json(&self.0.summary())
    }

    fn full_statement(&self) -> String {
        self.0.full_statement()
    }

    fn certificate(&self) -> String {
        self.0.certificate().to_json()
    }

    /// From 1; 0 if the cell is empty.
    fn army_at(&self, py: Python<'_>, x: i64, y: i64) -> Outcome<usize> {
        let answer = run(py, &mut self.0.query(Cell::new(x, y), &options(None))?)?;
        Ok(numbered(answer.army))
    }
}

fn numbered(army: Option<usize>) -> usize {
    army.map_or(0, |army| army + 1)
}

/// The last ring and the seconds, as Python gives them.
pub type Limits = (Option<u64>, f64);

pub fn effort((max_ring, seconds): Limits) -> Effort {
    Effort {
        time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
        max_ring: max_ring.unwrap_or(MAX_RADIUS),
    }
}

#[pyfunction]
pub fn prove(py: Python<'_>, spec: &str, limits: Limits, memory: Option<u64>) -> Outcome<Option<Theorem>> {
    let rule = from_json::<RuleSpec>(spec)?.placement_rule()?;
    Ok(run(py, &mut Attempt::new(&rule, effort(limits), &options(memory))?)?.ok().map(Theorem))
}

#[pyfunction]
pub fn verify(py: Python<'_>, certificate: &[u8], fast: bool, memory: Option<u64>) -> Outcome<Theorem> {
    let replay = if fast { Replay::Fast } else { Replay::Own };
    match run(py, &mut Verification::of_file(certificate, replay, &options(memory))?)? {
        Validity::Valid(theorem) => Ok(Theorem(theorem)),
        Validity::Invalid(reason) => Err(invalid(reason)),
    }
}

/// The army from 1, and whether a proof gave it.
#[pyfunction]
pub fn at(py: Python<'_>, spec: &str, cell: (i64, i64), limits: Limits, memory: Option<u64>) -> Outcome<(usize, bool)> {
    let rule = from_json::<RuleSpec>(spec)?.placement_rule()?;
    let answer = run(py, &mut Query::with_effort(&rule, Cell::new(cell.0, cell.1), effort(limits), &options(memory))?)?;
    Ok((numbered(answer.army), answer.theorem.is_some()))
}

fn invalid(reason: String) -> Raised {
    bad_input(format!("the certificate is invalid: {reason}"))
}

/// The summary as JSON, the full statement and the certificate.
type Endless = (String, String, String);

fn endless_parts(theorem: WalkTheorem) -> Endless {
    (to_json(&theorem.summary()), theorem.full_statement(), theorem.certificate().to_json())
}

#[pyfunction]
pub fn prove_walk(py: Python<'_>, spec: &str, seconds: f64, memory: Option<u64>) -> Outcome<Option<Endless>> {
    let search = endless::prove(&from_json::<RuleSpec>(spec)?.walk_rule()?, endless::MAX_MOVES, &options(memory))?;
    Ok(run(py, &mut Within::new(search, effort((None, seconds)).time))?.and_then(Result::ok).map(endless_parts))
}

#[pyfunction]
pub fn verify_walk(py: Python<'_>, certificate: &[u8], memory: Option<u64>) -> Outcome<Endless> {
    let mut check = endless::verify(WalkCertificate::from_json(certificate)?, &options(memory));
    run(py, &mut check)?.map(endless_parts).map_err(invalid)
}
