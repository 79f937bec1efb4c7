//! The interface that the engines share.

use super::crop::Outlet;
use super::plain::Plain;
use super::{Options, Size};
use crate::board::Board;
use crate::number::{bytes, grouped};
use crate::rule::PlacementRule;
use crate::{Error, Result, Status};

/// Which implementation runs. They give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that can run the rule.
    #[default]
    Fast,
    /// The definition, one piece at a time.
    Plain,
}

/// When an engine may stop: once the first `cells` labels are final, or after `rounds` rounds.
/// One of the two is `u64::MAX`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub cells: u64,
    pub rounds: u64,
    /// The most bytes that the engine may hold.
    pub memory: u64,
}

impl Goal {
    pub fn new(board: &Board, size: Size, memory: u64) -> Self {
        let (cells, rounds) = match size {
            Size::Radius(radius) => (u64::try_from(board.end_within(radius)).unwrap_or(u64::MAX - 1), u64::MAX),
            Size::Cells(cells) => (cells, u64::MAX),
            Size::Pieces(rounds) => (u64::MAX, rounds),
        };
        Self { cells, rounds, memory }
    }

    /// The error for an overrun that could not be foreseen.
    pub fn out_of_memory(&self, final_ring: u64) -> Error {
        Error::Failed(format!(
            "the run reached the memory ceiling of {} at radius {}; ask for less than that, or raise --memory",
            bytes(self.memory.into()),
            grouped(final_ring)
        ))
    }
}

pub(crate) trait Simulation: Send {
    /// Works for about `budget` nanoseconds, and sends each line on once it is final.
    /// After the last round of the goal it also sends the undecided lines, up to the leading cursor.
    /// An army's cursor stands just past its last piece.
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status>;

    /// How many whole rounds have been played.
    fn rounds(&self) -> u64;
}

pub(super) fn start(rule: &PlacementRule, goal: Goal, _options: &Options) -> Result<Box<dyn Simulation>> {
    Ok(Box::new(Plain::new(rule, goal)?))
}
