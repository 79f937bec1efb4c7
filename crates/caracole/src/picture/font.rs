//! The one typeface, DejaVu Sans, which is built in so that pictures are the same everywhere.

use Step::{Close, Curve, Line, Move};
use tiny_skia::{Path, PathBuilder};

/// From the baseline to the middle of a digit, in ems.
pub(super) const MIDLINE: f32 = 0.365;

struct Glyph {
    letter: char,
    advance: f32,
    steps: &'static [Step],
}

enum Step {
    Move(f32, f32),
    Line(f32, f32),
    Curve(f32, f32, f32, f32),
    Close,
}

// `GLYPHS`, in the order of their letters. The last stands for any that is missing.
include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

fn glyph(letter: char) -> &'static Glyph {
    &GLYPHS[GLYPHS.binary_search_by_key(&letter, |glyph| glyph.letter).unwrap_or(GLYPHS.len() - 1)]
}

/// In ems.
pub(super) fn width(text: &str) -> f32 {
    text.chars().map(|letter| glyph(letter).advance / UNITS_AN_EM).sum()
}

/// The letters, starting at `left` with their midline on y = 0.
pub(super) fn outline(text: &str, size: f32, mut left: f32) -> Option<Path> {
    let scale = size / UNITS_AN_EM;
    let down = |y: f32| MIDLINE * size - y * scale;
    let mut path = PathBuilder::new();
    for glyph in text.chars().map(glyph) {
        let across = |x: f32| left + x * scale;
        for step in glyph.steps {
            match *step {
                Move(x, y) => path.move_to(across(x), down(y)),
                Line(x, y) => path.line_to(across(x), down(y)),
                Curve(x1, y1, x, y) => path.quad_to(across(x1), down(y1), across(x), down(y)),
                Close => path.close(),
            }
        }
        left += glyph.advance * scale;
    }
    path.finish()
}
