//! How a walk ended, or where it stands.

use std::fmt;

use serde::Serialize;

use crate::board::{Cell, Label};
use crate::number::{counted, grouped};
use crate::rule::WalkRule;

/// A cell with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// Its label.
    pub label: Label,
    /// Its column.
    pub x: i64,
    /// Its row.
    pub y: i64,
}

impl Spot {
    /// The cell alone.
    pub fn cell(self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "label {} at {}", self.label, self.cell())
    }
}

/// The totals of a walk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// How many different cells were visited, the start included.
    pub cells_visited: u64,
    /// The moves of all walkers, retreats included.
    pub moves: u64,
    /// Whether no walker can move. Otherwise the walk is still moving, and may or may not be trapped later.
    pub trapped: bool,
    /// If it is proved that the piece is never trapped, the theorem in one sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theorem: Option<String>,
    /// Where the piece that moved last stands.
    pub last: Spot,
    /// How many columns the visited cells span.
    pub width: u64,
    /// How many rows they span.
    pub height: u64,
    /// Each walker's own part, in turn order.
    pub walkers: Vec<WalkerOutcome>,
}

/// One walker's part of an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkerOutcome {
    /// Its moves.
    pub moves: u64,
    /// Whether it found no move on one of its turns.
    pub trapped: bool,
    /// Where it stands.
    pub last: Spot,
}

/// A walk under its name, as JSON gives it.
#[derive(Serialize)]
pub struct Report<'a> {
    /// The values of the parameters, if it is one walk of a sweep.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(super) values: &'a [i128],
    rule: String,
    #[serde(flatten)]
    outcome: &'a Outcome,
    never_trapped: bool,
    density: f64,
}

impl Outcome {
    /// The outcome under the name of its rule.
    pub fn report(&self, rule: &WalkRule) -> Report<'_> {
        Report {
            values: &[],
            rule: rule.name(),
            outcome: self,
            never_trapped: self.theorem.is_some(),
            density: self.density(),
        }
    }

    /// `trapped`, `never trapped` if that is proved, or `still moving`.
    pub fn state(&self) -> &'static str {
        if self.theorem.is_some() { "never trapped" } else { state(self.trapped) }
    }

    /// The share that was visited of the least rectangle round the visited cells.
    pub fn density(&self) -> f64 {
        self.cells_visited as f64 / (self.width as f64 * self.height as f64)
    }

    /// The width, height and density, in words.
    pub fn extent(&self) -> String {
        let percent = 100.0 * self.density();
        let percent = if percent < 0.1 { format!("{percent:.1e}") } else { format!("{percent:.1}") };
        format!("width {}, height {}, density {percent}%", grouped(self.width), grouped(self.height))
    }
}

fn state(trapped: bool) -> &'static str {
    if trapped { "trapped" } else { "still moving" }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, moves) = (counted(self.cells_visited, "cell"), counted(self.moves, "move"));
        write!(f, "{} on {}, after visiting {cells} in {moves}", state(self.trapped), self.last)
    }
}

impl fmt::Display for WalkerOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}, after {}", state(self.trapped), self.last, counted(self.moves, "move"))
    }
}
