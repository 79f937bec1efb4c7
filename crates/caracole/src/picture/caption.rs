//! What stands under a picture: a title, a line of detail, and a key. It wraps, and never shrinks its letters.

use super::{Align, Colour, Point, Raster, Scene, Style, Text};
use crate::Result;
use crate::board::Board;
use crate::rule::RuleSpec;

/// No letter is smaller, in pixels.
const LEAST_EM: f32 = 13.0;
/// A larger page has so many ems across.
const EMS: f32 = 62.0;

#[derive(Clone, Default)]
pub(super) struct Caption {
    pub title: String,
    pub detail: String,
    pub key: Vec<(Sign, String)>,
}

/// What an entry of a key explains.
#[derive(Clone)]
pub(super) enum Sign {
    Square(Colour),
    Disc(Colour),
    Ring(Colour),
    /// Colours side by side, between two labels.
    Ramp(Vec<Colour>, [String; 2]),
    /// A colour, and a sample of the cells that it stands for.
    Tile(Colour, Raster),
    /// Nothing: the words stand alone.
    Words,
}

impl Sign {
    /// The width and height, in ems.
    fn size(&self) -> Point {
        match self {
            Self::Ramp(_, ends) => (9.0 + ends.iter().map(|end| Text::new(end, 1.0).width()).sum::<f32>(), 1.0),
            Self::Tile(..) => (5.0, 3.6),
            Self::Words => (0.0, 1.0),
            _ => (1.0, 1.0),
        }
    }

    /// `at` is the middle of its left end.
    fn draw(&self, scene: &mut Scene, (x, y): Point, em: f32, ink: Colour) {
        let edge = ink.faded(0.45);
        let framed = |colour| Style::fill(colour).outlined(edge, em / 16.0);
        match self {
            Self::Words => {}
            Self::Square(colour) => scene.rect((x, y - em / 2.0), (em, em), framed(*colour)),
            Self::Disc(colour) => scene.circle((x + em / 2.0, y), 0.45 * em, Style::fill(*colour)),
            Self::Ring(colour) => scene.circle((x + em / 2.0, y), 0.37 * em, Style::stroke(*colour, 0.18 * em)),
            Self::Ramp(colours, [low, high]) => {
                let low = Text::new(low, em).coloured(ink).aligned(Align::Start);
                let (corner, size) = ((x + low.width() + em / 2.0, y - em / 2.0), (8.0 * em, em));
                let pixels = colours.iter().flat_map(|colour| colour.0).collect();
                scene.raster(corner, size, Raster::from_rgba(colours.len() as u32, pixels));
                scene.rect(corner, size, Style::stroke(edge, em / 16.0));
                scene.text((x, y), low);
                scene.text((corner.0 + 8.5 * em, y), Text::new(high, em).coloured(ink).aligned(Align::Start));
            }
            Self::Tile(colour, sample) => {
                // Whole pixels a cell keep the sample sharp.
                let side = (3.6 * em / sample.width() as f32).floor().max(1.0) * sample.width() as f32;
                let (corner, bar) = ((x.round(), (y - side / 2.0).round()), (1.4 * em).round());
                scene.rect(corner, (bar, side), Style::fill(*colour));
                scene.raster((corner.0 + bar, corner.1), (side, side), sample.clone());
                scene.rect(corner, (bar + side, side), Style::stroke(edge, em / 16.0));
            }
        }
    }
}

impl Scene {
    /// Makes the page longer by a caption, which keeps `inset` ems from both sides.
    pub(super) fn add_caption(&mut self, caption: &Caption, inset: f32) -> Result<()> {
        let em = (self.width() as f32 / EMS).max(LEAST_EM);
        let left = inset * em;
        let room = (self.width() as f32 - 2.0 * left).max(em);
        let ink = self.background.contrasting();
        let mut top = self.height() as f32 + 0.8 * em;
        for (words, size, colour) in [(&caption.title, 1.3 * em, ink), (&caption.detail, em, ink.faded(0.7))] {
            for line in wrapped(words, room / size) {
                let text = Text::new(line, size).coloured(colour).aligned(Align::Start);
                self.text((left, top + 0.75 * size), text.within(room));
                top += 1.5 * size;
            }
        }
        let height = (caption.key.iter().map(|(sign, _)| sign.size().1).fold(0.0, f32::max) + 0.7) * em;
        let mut across = 0.0;
        for (sign, words) in &caption.key {
            let indent = (sign.size().0 + 0.45) * em;
            let text = Text::new(words, em).coloured(ink).aligned(Align::Start).within((room - indent).max(em));
            let width = indent + text.width();
            if across > 0.0 && across + width > room {
                across = 0.0;
                top += height;
            }
            sign.draw(self, (left + across, top + height / 2.0), em, ink);
            self.text((left + across + indent, top + height / 2.0), text);
            across += width + 1.5 * em;
        }
        let bottom = top + if caption.key.is_empty() { 0.0 } else { height } + inset * em / 2.0;
        self.grow(0, bottom.ceil() as u32 - self.height())
    }
}

/// Breaks words into lines of at most so many ems.
pub(super) fn wrapped(words: &str, ems: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines.last_mut().filter(|line| Text::new(format!("{line} {word}"), 1.0).width() <= ems) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Like "knight, zebra on the spiral board", with a run of one piece counted.
pub(super) fn title(spec: &RuleSpec, board: &Board) -> String {
    let run = |same: &[String]| match same.len() {
        ..=2 => same.join(", "),
        count => format!("{count} × {}", same[0]),
    };
    let pieces: Vec<_> = spec.pieces.chunk_by(|a, b| a == b).map(run).collect();
    format!("{} on the {} board", pieces.join(", "), board.name())
}
