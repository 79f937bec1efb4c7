//! Mex labellings: counts, arrays and pictures.

use std::sync::OnceLock;

use caracole::board::Rect;
use caracole::job::drive;
use caracole::mex::{Run, Table, Value};
use caracole::place::{Options, Size};
use caracole::rule::{MexRule, RuleSpec};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::job::{Outcome, from_json, hosted, options};
use crate::picture::{Corners, Scene, settings};
use crate::rule;

#[pyclass(frozen, module = "caracole._native")]
pub struct Labelling {
    spec: RuleSpec,
    rule: MexRule,
    size: Size,
    options: Options,
    /// From the first run, whatever it was for.
    counts: OnceLock<Vec<u64>>,
}

#[pymethods]
impl Labelling {
    #[new]
    fn new(spec: &str, size: (String, u64), memory: Option<u64>) -> Outcome<Self> {
        let spec: RuleSpec = from_json(spec)?;
        let rule = spec.mex_rule()?;
        let labelling = Self { spec, rule, size: rule::size(size)?, options: options(memory), counts: OnceLock::new() };
        // What cannot be labelled is refused now, and not at the first question.
        labelling.start()?;
        Ok(labelling)
    }

    #[getter]
    fn rule(&self) -> String {
        self.rule.name()
    }

    #[getter]
    fn radius(&self) -> u64 {
        self.size.radius(self.rule.board()).unwrap_or(0)
    }

    fn bounds(&self) -> Corners {
        let Rect { min, max } = self.rule.board().bounds(self.radius());
        [min.x, min.y, max.x, max.y]
    }

    fn counts(&self, py: Python<'_>) -> Outcome<Vec<u64>> {
        if let Some(counts) = self.counts.get() {
            return Ok(counts.clone());
        }
        let mut run = self.start()?;
        hosted(py, |host| drive(&mut run.feeding(|_, _| Ok(())), host))?;
        Ok(self.counts.get_or_init(|| run.counts().to_vec()).clone())
    }

    fn array<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyArray2<Value>>> {
        let table = self.filled(py, self.table()?)?;
        let shape = [table.rect().height() as usize, table.rect().width() as usize];
        Ok(table.into_values().into_pyarray(py).reshape(shape)?)
    }

    fn picture(&self, py: Python<'_>, style: &str) -> Outcome<Scene> {
        let settings = settings(style, &self.spec)?;
        let table = self.table()?;
        table.layout(&settings)?;
        Ok(Scene(self.filled(py, table)?.scene(&self.rule, self.radius(), &settings)?))
    }
}

impl Labelling {
    fn start(&self) -> Outcome<Run> {
        Ok(Run::with_options(&self.rule, self.size, &self.options)?)
    }

    fn table(&self) -> Outcome<Table> {
        Ok(Table::new(self.rule.board(), self.size, self.options.account())?)
    }

    fn filled(&self, py: Python<'_>, mut table: Table) -> Outcome<Table> {
        let mut run = self.start()?;
        hosted(py, |host| drive(&mut run.filling(&mut table), host))?;
        self.counts.get_or_init(|| run.counts().to_vec());
        Ok(table)
    }
}
