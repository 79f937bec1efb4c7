//! Placements: counts, arrays, pictures and films.

use std::path::PathBuf;
use std::sync::Arc;

use caracole::board::Rect;
use caracole::pattern::Report;
use caracole::picture::{self, Drawing, Palette, PatternPictures, Worksheet};
use caracole::place::Size;
use caracole::proof::Totals;
use caracole::rule::RuleSpec;
use caracole::source::Source;
use caracole_cli::Checkpoints;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::job::{Outcome, bad_input, from_json, options, run};
use crate::picture::{Corners, Film, Scene, Timing, film_settings, rect, settings};
use crate::proof::Theorem;
use crate::rule;

/// A rule at a size. With a theorem, its cells come from that.
#[pyclass(frozen, module = "caracole._native")]
pub struct Placement {
    spec: RuleSpec,
    source: Source,
    size: Size,
}

#[pymethods]
impl Placement {
    #[new]
    #[pyo3(signature = (spec, size, memory, theorem, checkpoints = None))]
    fn new(
        spec: &str,
        size: (String, u64),
        memory: Option<u64>,
        theorem: Option<&Theorem>,
        checkpoints: Option<PathBuf>,
    ) -> Outcome<Self> {
        let spec: RuleSpec = from_json(spec)?;
        let rule = spec.placement_rule()?;
        let size = rule::size(size)?;
        let mut options = options(memory);
        options.checkpoints = checkpoints.is_some();
        let mut source = Source::new(&rule, &options).with_theorem(theorem.map(|theorem| theorem.0.clone()));
        // What cannot be played is refused now, and not at the first question.
        source.check(size)?;
        if let Some(folder) = checkpoints {
            source = source.with_shelf(Arc::new(Checkpoints::open(&folder, &rule, options.memory, None)?));
        }
        Ok(Self { spec, source: source.keeping(size), size })
    }

    #[getter]
    fn rule(&self) -> String {
        self.source.rule().name()
    }

    /// How many times it has been simulated.
    #[getter]
    fn runs(&self) -> u64 {
        self.source.runs()
    }

    /// Cells, empty cells, each army's cells, and the radius.
    fn counts(&self, py: Python<'_>) -> Outcome<(u128, u128, Vec<u128>, u64)> {
        let Totals { cells, empty, armies, radius, .. } = run(py, &mut self.source.totals(self.size))?;
        Ok((cells, empty, armies, radius))
    }

    /// The corners of the least rectangle that holds rings 0 to `radius`.
    fn bounds(&self, radius: u64) -> Corners {
        let Rect { min, max } = self.source.rule().board().bounds(radius);
        [min.x, min.y, max.x, max.y]
    }

    fn array<'py>(&self, py: Python<'py>, crop: Corners) -> Outcome<Bound<'py, PyArray2<u8>>> {
        let rect = rect(crop);
        let cells = run(py, &mut picture::array(&self.source, self.size, rect))?;
        Ok(cells.into_pyarray(py).reshape([rect.height() as usize, rect.width() as usize])?)
    }

    fn picture(&self, py: Python<'_>, style: &str) -> Outcome<Scene> {
        run(py, &mut Drawing::scene_of(&self.source, self.size, &settings(style, &self.spec)?)).map(Scene)
    }

    fn film(&self, py: Python<'_>, style: &str, timing: Timing) -> Outcome<Film> {
        let settings = settings(style, &self.spec)?;
        run(py, &mut picture::Film::of_growth(&self.source, self.size, &settings, film_settings(timing)))
            .map(Film::from)
    }

    /// A flight from a radius out to its own.
    fn zoom(&self, style: &str, timing: Timing, start: u64) -> Outcome<Film> {
        let Size::Radius(radius) = self.size else { return Err(bad_input("a zoom needs a placement with a radius")) };
        Ok(picture::Film::of_zoom(&self.source, start..=radius, &settings(style, &self.spec)?, film_settings(timing))?
            .into())
    }

    /// With no rounds, the answers.
    fn worksheet(&self, py: Python<'_>, style: &str, rounds: Option<u64>) -> Outcome<Scene> {
        let sheet = rounds.map_or(Worksheet::Answers, Worksheet::Task);
        run(py, &mut sheet.scene(&self.source, self.size, &settings(style, &self.spec)?)).map(Scene)
    }

    /// One of the pictures of a report that `classify` gave.
    fn pattern_picture(&self, py: Python<'_>, report: &str, what: &str, width: Option<u32>) -> Outcome<Scene> {
        let report: Report = from_json(report)?;
        let mut pictures = PatternPictures::new(self.source.rule(), &report);
        pictures.palette = Palette::of(&self.spec)?;
        pictures.width = width.unwrap_or(pictures.width);
        pictures.options = self.source.options().clone();
        Ok(Scene(match what {
            "sectors" => run(py, &mut pictures.sectors())?,
            "scans" => run(py, &mut pictures.scans())?,
            "lead" => pictures.lead()?,
            "shares" => pictures.shares()?,
            _ => return Err(bad_input(format!("unknown picture '{what}'; there are sectors, scans, lead and shares"))),
        }))
    }
}
