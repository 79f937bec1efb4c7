//! Placements: counts, arrays, pictures and patterns. Each is a run of its own, so that nothing large is kept.

use caracole::board::{Cell, Rect};
use caracole::number::bytes;
use caracole::pattern;
use caracole::picture::{Drawing, Look, Palette, PatternPictures, Player, Settings, Window};
use caracole::place::{Counts, Options, Run, Sink, Size};
use caracole::proof::{self, Totals};
use caracole::rule::{PlacementRule, RuleSpec};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::job::{Outcome, Raised, Watch, bad_input, detached, from_json, options};
use crate::proof::Theorem;
use crate::rule;

/// Two opposite corners: x, y, x, y.
type Corners = [i64; 4];

fn rect([x0, y0, x1, y1]: Corners) -> Rect {
    Rect::between(Cell::new(x0, y0), Cell::new(x1, y1))
}

/// A rule at a size. With a theorem, its cells come from that.
#[pyclass(frozen, module = "caracole._native")]
pub struct Placement {
    rule: PlacementRule,
    colours: Vec<String>,
    size: Size,
    options: Options,
    theorem: Option<proof::Theorem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Style {
    width: Option<u32>,
    scale: Option<u32>,
    crop: Option<Corners>,
    colours: Option<Vec<String>>,
    look: String,
    labels: bool,
    attacked: bool,
    shade_by_turn: bool,
    transparent: bool,
}

impl Style {
    fn settings(self, rule_colours: &[String]) -> Outcome<Settings> {
        let mut settings = Settings::default();
        settings.look = match self.look.as_str() {
            "auto" => Look::Auto,
            "board" => Look::Board,
            "flat" => Look::Flat,
            other => return Err(bad_input(format!("unknown look '{other}'; there are auto, board and flat"))),
        };
        settings.palette = Palette::with_colours(self.colours.as_deref().unwrap_or(rule_colours))?;
        if self.transparent {
            settings.palette.empty = caracole::picture::Colour::CLEAR;
        }
        (settings.width, settings.scale, settings.crop) = (self.width, self.scale, self.crop.map(rect));
        (settings.labels, settings.attacked, settings.shade_by_turn) = (self.labels, self.attacked, self.shade_by_turn);
        Ok(settings)
    }
}

#[pymethods]
impl Placement {
    #[new]
    fn new(spec: &str, size: (String, u64), memory: Option<u64>, theorem: Option<&Theorem>) -> Outcome<Self> {
        let spec: RuleSpec = from_json(spec)?;
        let (size, options, theorem) = (rule::size(size)?, options(memory), theorem.map(|theorem| theorem.0.clone()));
        let rule = spec.placement_rule()?;
        if theorem.is_none() {
            // What cannot be played is refused now, and not at the first question.
            Run::with_options(&rule, size, &options)?;
        }
        Ok(Self { rule, colours: spec.colours, size, options, theorem })
    }

    #[getter]
    fn rule(&self) -> String {
        self.rule.name()
    }

    /// Cells, empty cells, each army's cells, and the radius.
    fn counts(&self, py: Python<'_>) -> Outcome<(u128, u128, Vec<u128>, u64)> {
        let Totals { cells, empty, armies, radius, .. } = detached(py, |watch| match &self.theorem {
            Some(theorem) if theorem.covers(self.size) => Ok(theorem.counts(self.size)?),
            _ => self.played(watch).count(self.size).map(Totals::from),
        })?;
        Ok((cells, empty, armies, radius))
    }

    /// The corners of the least rectangle that holds rings 0 to `radius`.
    fn bounds(&self, radius: u64) -> Corners {
        let Rect { min, max } = self.rule.board().bounds(radius);
        [min.x, min.y, max.x, max.y]
    }

    fn array<'py>(&self, py: Python<'py>, crop: Corners) -> Outcome<Bound<'py, PyArray2<u8>>> {
        let rect = rect(crop);
        let cells = detached(py, |watch| {
            let mut window = Window::new(&self.rule, rect)?;
            let needed = u128::from(rect.width()) * u128::from(rect.height());
            if needed > self.options.memory.into() {
                let (needed, ceiling) = (bytes(needed), bytes(self.options.memory.into()));
                return Err(bad_input(format!(
                    "the array needs {needed}, over the memory ceiling of {ceiling}; crop it"
                )));
            }
            match &self.theorem {
                Some(theorem) => self.paint(theorem, rect, &mut window, watch)?,
                None => self.played(watch).play(self.size, None, &mut window)?,
            }
            Ok(window.bytes())
        })?;
        Ok(cells.into_pyarray(py).reshape([rect.height() as usize, rect.width() as usize])?)
    }

    fn picture(&self, py: Python<'_>, style: &str, svg: bool) -> Outcome<Vec<u8>> {
        let settings = from_json::<Style>(style)?.settings(&self.colours)?;
        detached(py, |watch| {
            let (mut player, mut file) = (self.played(watch), Vec::new());
            Drawing::new(&self.rule, self.size, &settings, &mut player)?.write(
                rule::format(svg),
                &mut player,
                &mut file,
            )?;
            Ok(file)
        })
    }

    /// One of the pictures of a report that `classify` gave.
    fn pattern_picture(
        &self,
        py: Python<'_>,
        report: &str,
        what: &str,
        width: Option<u32>,
        svg: bool,
    ) -> Outcome<Vec<u8>> {
        detached(py, |watch| {
            let report: pattern::Report = from_json(report)?;
            let mut pictures = PatternPictures::new(&self.rule, &report);
            (pictures.palette, pictures.width) =
                (Palette::with_colours(&self.colours)?, width.unwrap_or(pictures.width));
            let scene = match what {
                "sectors" => pictures.sectors(&mut self.played(watch))?,
                "scans" => pictures.scans(&mut self.played(watch))?,
                "lead" => pictures.lead()?,
                "shares" => pictures.shares()?,
                _ => {
                    return Err(bad_input(format!(
                        "unknown picture '{what}'; there are sectors, scans, lead and shares"
                    )));
                }
            };
            Ok(scene.to_bytes(rule::format(svg))?)
        })
    }
}

impl Placement {
    fn played<'a>(&'a self, watch: &'a mut Watch) -> Played<'a> {
        Played { placement: self, watch }
    }

    /// Leaves the cells beyond the radius outside the result, as a run does.
    fn paint(&self, theorem: &proof::Theorem, rect: Rect, window: &mut Window, watch: &mut Watch) -> Outcome {
        let Size::Radius(radius) = self.size else { return Err(bad_input("arrays from a proof need a radius")) };
        let Rect { min, max } = self.rule.board().bounds(radius);
        let low = Cell::new(min.x.max(rect.min.x), min.y.max(rect.min.y));
        let high = Cell::new(max.x.min(rect.max.x), max.y.min(rect.max.y));
        if low.x > high.x || low.y > high.y {
            return Ok(());
        }
        let mut crop = theorem.crop(Rect::between(low, high), &self.options)?;
        watch.drive(|budget| crop.advance(budget, window))
    }
}

struct Played<'a> {
    placement: &'a Placement,
    watch: &'a mut Watch,
}

impl Played<'_> {
    fn run(&mut self, size: Size, sink: &mut dyn Sink) -> Outcome<Counts> {
        let mut run = Run::with_options(&self.placement.rule, size, &self.placement.options)?;
        self.watch.drive(|budget| run.advance(budget, sink))?;
        Ok(run.counts().clone())
    }
}

impl Player for Played<'_> {
    type Error = Raised;

    fn count(&mut self, size: Size) -> Outcome<Counts> {
        self.run(size, &mut ())
    }

    fn play(&mut self, size: Size, _: Option<Rect>, sink: &mut dyn Sink) -> Outcome {
        self.run(size, sink).map(drop)
    }

    fn wrote(&mut self, _: u64, _: u64) -> Outcome {
        self.watch.check()
    }

    fn theorem(&self) -> Option<(&proof::Theorem, &Options)> {
        Some((self.placement.theorem.as_ref()?, &self.placement.options))
    }

    fn waiting(&mut self) -> Outcome {
        self.watch.check()
    }
}
