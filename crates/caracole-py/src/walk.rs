//! Walks and sweeps. A walk keeps no path: its outcome, route and picture each walk it again.

use caracole::board::Cell;
use caracole::job::{Host, drive};
use caracole::picture::{self, Route};
use caracole::place::Options;
use caracole::proof::endless;
use caracole::rule::{RuleSpec, WalkRule};
use caracole::walk::{self, Family, Path, Plan, Sink};
use caracole::{Advice, Result};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::job::{Outcome, from_json, hosted, options, run, to_json};
use crate::picture::{Film, Scene, Timing, film_settings, settings};

/// A walk of a sweep, as JSON and then as Python's objects.
const BYTES_A_WALK: u64 = 2000;

#[pyclass(frozen, module = "caracole._native")]
pub struct Walk {
    rule: WalkRule,
    spec: RuleSpec,
    max_moves: u64,
    options: Options,
}

#[pymethods]
impl Walk {
    #[new]
    fn new(spec: &str, max_moves: Option<u64>, memory: Option<u64>) -> Outcome<Self> {
        let spec: RuleSpec = from_json(spec)?;
        let rule = spec.walk_rule()?;
        Ok(Self { max_moves: Plan::new(max_moves, &[]).limit(&rule), rule, spec, options: options(memory) })
    }

    #[getter]
    fn max_moves(&self) -> u64 {
        self.max_moves
    }

    fn outcome(&self, py: Python<'_>) -> Outcome<String> {
        Ok(to_json(&hosted(py, |host| self.play(&mut (), host))?.report(&self.rule)))
    }

    /// A row of x and y for each cell that a walker, counted from 0, stood on.
    fn route<'py>(&self, py: Python<'py>, walker: usize, moves: u64) -> Outcome<Bound<'py, PyArray2<i64>>> {
        // The path is held twice while it becomes an array.
        let memory = self.options.account();
        let bytes_a_move = 2 * size_of::<Cell>() as u64;
        let fitting = memory.room() / bytes_a_move;
        memory
            .reserve(u128::from(moves) * u128::from(bytes_a_move), "the route")
            .map_err(|error| error.at_most("max-moves", fitting))?;
        let flat = hosted(py, |host| {
            let mut path = Path::default();
            self.play(&mut path, host)?;
            Ok(path.routes().get(walker).into_iter().flatten().flat_map(|cell| [cell.x, cell.y]).collect::<Vec<_>>())
        })?;
        let cells = flat.len() / 2;
        Ok(flat.into_pyarray(py).reshape([cells, 2])?)
    }

    fn picture(&self, py: Python<'_>, style: &str) -> Outcome<Scene> {
        let route = self.drawn_route(py, style)?;
        Ok(Scene(route.scene(route.steps())?))
    }

    fn film(&self, py: Python<'_>, style: &str, timing: Timing) -> Outcome<Film> {
        Ok(picture::Film::of_walk(self.drawn_route(py, style)?, film_settings(timing))?.into())
    }
}

impl Walk {
    fn drawn_route(&self, py: Python<'_>, style: &str) -> Outcome<Route> {
        let settings = settings(style, &self.spec)?;
        hosted(py, |host| {
            let mut path = Path::default();
            let outcome = self.play(&mut path, host)?;
            Route::new(&self.rule, path, &outcome, &settings, &self.options.account())
        })
    }

    fn play(&self, sink: &mut dyn Sink, host: &mut dyn Host) -> Result<walk::Outcome> {
        drive(&mut endless::run(&self.rule, &Plan::new(Some(self.max_moves), &[]), &self.options)?.feeding(sink), host)
    }
}

/// The name of a sweep's rule, and the names of its parameters.
#[pyfunction]
pub fn sweep_name(spec: &str, ranges: Vec<String>) -> Outcome<(String, Vec<String>)> {
    let family = Family::new(&from_json(spec)?, &ranges)?;
    Ok((family.name(), family.names().map(str::to_owned).collect()))
}

/// Each of the first `count` walks, as JSON.
#[pyfunction]
pub fn sweep(py: Python<'_>, spec: &str, plan: &str, count: Option<u64>, memory: Option<u64>) -> Outcome<Vec<String>> {
    let plan: Plan = from_json(plan)?;
    let family = Family::new(&from_json(spec)?, &plan.sweep)?;
    if family.is_endless() && count.is_none() {
        return Err(caracole::bad_input!("the sweep has no end").advise(Advice::Set("count")).into());
    }
    let options = options(memory);
    let mut claim = options.account().claim();
    let mut walks = Vec::new();
    let keep = |member: walk::Member| {
        walks.push(to_json(&member.report()));
        let fits = claim.try_resize(walks.len() as u64 * BYTES_A_WALK);
        if fits { Ok(()) } else { Err(claim.memory().overrun("the sweep", format!("after {} walks", walks.len()))) }
    };
    run(py, &mut endless::sweep(family, &plan, &options).take(count.unwrap_or(u64::MAX)).feeding(keep))?;
    Ok(walks)
}
