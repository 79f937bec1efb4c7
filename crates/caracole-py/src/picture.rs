//! Pictures and films, whatever they show.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use caracole::board::{Cell, Rect};
use caracole::job::drive;
use caracole::picture::{self, Colour, FilmSettings, Format, Palette, Settings};
use caracole::rule::RuleSpec;
use pyo3::prelude::*;
use serde::Deserialize;

use crate::job::{Outcome, bad_input, from_json, hosted, run};

/// Two opposite corners: x, y, x, y.
pub type Corners = [i64; 4];

pub fn rect([x0, y0, x1, y1]: Corners) -> Rect {
    Rect::between(Cell::new(x0, y0), Cell::new(x1, y1))
}

/// The keywords of a picture.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Style {
    width: Option<u32>,
    scale: Option<u32>,
    crop: Option<Corners>,
    upright: bool,
    palette: Option<String>,
    colours: Option<Vec<String>>,
    empty_colour: Option<String>,
    look: Option<String>,
    labels: Option<bool>,
    attacked: bool,
    cursors: bool,
    shade_by_turn: bool,
    transparent: bool,
    caption: bool,
    key: Option<bool>,
    margin: Option<f64>,
    dpi: Option<f64>,
}

/// What a style, as JSON, asks of a picture of a rule. A palette replaces the rule's own colours.
pub fn settings(style: &str, rule: &RuleSpec) -> Outcome<Settings> {
    let style: Style = from_json(style)?;
    let mut colouring = if style.palette.is_some() { RuleSpec::default() } else { rule.clone() };
    colouring.palette = style.palette.or(colouring.palette);
    colouring.colours = style.colours.unwrap_or(colouring.colours);
    colouring.empty_colour = style.empty_colour.or(colouring.empty_colour);
    let mut settings = Settings::default();
    settings.palette = Palette::of(&colouring)?;
    if style.transparent {
        settings.palette.empty = Colour::CLEAR;
    }
    settings.look = style.look.map(|look| look.parse()).transpose()?.unwrap_or_default();
    settings.width = style.width;
    settings.scale = style.scale;
    settings.crop = style.crop.map(rect);
    settings.upright = style.upright;
    settings.labels = style.labels.unwrap_or(true);
    settings.attacked = style.attacked;
    settings.cursors = style.cursors;
    settings.shade_by_turn = style.shade_by_turn;
    settings.caption = style.caption;
    settings.key = style.key;
    settings.margin = style.margin;
    settings.dpi = style.dpi;
    Ok(settings)
}

/// The frames, the rate, the height, and whether there is a counter.
pub type Timing = (Option<u32>, Option<u16>, Option<u32>, bool);

pub fn film_settings((frames, rate, height, counter): Timing) -> FilmSettings {
    let mut settings = FilmSettings::default();
    settings.frames = frames;
    settings.rate = rate;
    settings.height = height;
    settings.counter = counter;
    settings
}

#[pyclass(frozen, module = "caracole._native")]
pub struct Scene(pub picture::Scene);

fn format(extension: &str) -> Outcome<Format> {
    let found = Format::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(extension));
    found.map(|&(_, format)| format).ok_or_else(|| bad_input(format!("no picture has the extension .{extension}")))
}

#[pymethods]
impl Scene {
    /// The contents of its file.
    fn file(&self, py: Python<'_>, extension: &str) -> Outcome<Vec<u8>> {
        run(py, &mut self.0.file(format(extension)?))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, extension: &str) -> Outcome {
        let format = format(extension)?;
        hosted(py, |host| caracole_cli::write_whole(&path, |file| drive(&mut self.0.write(format, file), host)))
    }
}

#[pyclass(frozen, module = "caracole._native")]
pub struct Film(Mutex<picture::Film>);

impl From<picture::Film> for Film {
    fn from(film: picture::Film) -> Self {
        Self(Mutex::new(film))
    }
}

#[pymethods]
impl Film {
    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome {
        hosted(py, |host| {
            caracole_cli::save_film(&path, &mut self.0.lock().unwrap_or_else(PoisonError::into_inner), host)
        })
    }
}
