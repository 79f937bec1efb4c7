//! Walks. One that is only counted keeps no path; its route and picture walk it again.

use caracole::board::Cell;
use caracole::number::{bytes, grouped};
use caracole::picture::{Palette, Route};
use caracole::place::Options;
use caracole::rule::{RuleSpec, WalkRule};
use caracole::walk::{self, Path, Plan, Run, Sink};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::job::{Outcome, Watch, bad_input, detached, from_json, options, to_json};
use crate::rule::{fitted, format};

#[pyclass(frozen, module = "caracole._native")]
pub struct Walk {
    rule: WalkRule,
    colours: Vec<String>,
    max_moves: u64,
    options: Options,
    outcome: walk::Outcome,
}

fn play(mut run: Run, sink: &mut dyn Sink, watch: &mut Watch) -> Outcome<walk::Outcome> {
    watch.drive(|budget| run.advance(budget, sink))?;
    Ok(run.outcome())
}

#[pymethods]
impl Walk {
    #[new]
    fn new(py: Python<'_>, spec: &str, max_moves: Option<u64>, memory: Option<u64>) -> Outcome<Self> {
        detached(py, |watch| {
            let spec: RuleSpec = from_json(spec)?;
            let (rule, options, mut plan) = (spec.walk_rule()?, options(memory), Plan::default());
            plan.max_moves = max_moves;
            let max_moves = plan.limit(&rule);
            let outcome = play(Run::with_options(&rule, max_moves, &options)?, &mut (), watch)?;
            Ok(Self { rule, colours: spec.colours, max_moves, options, outcome })
        })
    }

    #[getter]
    fn rule(&self) -> String {
        self.rule.name()
    }

    #[getter]
    fn max_moves(&self) -> u64 {
        self.max_moves
    }

    fn outcome(&self) -> String {
        to_json(&self.outcome)
    }

    /// For each walker, a row of x and y for each cell.
    fn routes<'py>(&self, py: Python<'py>) -> Outcome<Vec<Bound<'py, PyArray2<i64>>>> {
        let flat = |route: &Vec<Cell>| route.iter().flat_map(|cell| [cell.x, cell.y]).collect::<Vec<_>>();
        let routes: Vec<_> = detached(py, |watch| Ok(self.path(watch)?.routes().iter().map(flat).collect()))?;
        let array = |route: Vec<i64>| {
            let cells = route.len() / 2;
            Ok(route.into_pyarray(py).reshape([cells, 2])?)
        };
        routes.into_iter().map(array).collect()
    }

    fn picture(&self, py: Python<'_>, width: Option<u32>, colours: Option<Vec<String>>, svg: bool) -> Outcome<Vec<u8>> {
        detached(py, |watch| {
            let (path, colours) = (self.path(watch)?, colours.as_ref().unwrap_or(&self.colours));
            let mut route = Route::new(&self.rule, &path, &self.outcome);
            if !colours.is_empty() {
                route = route.coloured(&Palette::with_colours(colours)?);
            }
            route.layout = fitted(route.layout, width);
            Ok(route.scene(route.steps())?.to_bytes(format(svg))?)
        })
    }
}

impl Walk {
    fn path(&self, watch: &mut Watch) -> Outcome<Path> {
        // It is held twice while it becomes an array.
        let fits = self.options.memory / (2 * size_of::<Cell>() as u64);
        if self.outcome.moves > fits {
            let (ceiling, fits) = (bytes(self.options.memory.into()), grouped(fits));
            return Err(bad_input(format!(
                "the route is over the memory ceiling of {ceiling}; {fits} moves would fit"
            )));
        }
        let mut path = Path::default();
        play(Run::with_options(&self.rule, self.max_moves, &self.options)?, &mut path, watch)?;
        Ok(path)
    }
}
