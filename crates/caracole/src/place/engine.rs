//! The interface that the engines share.

use super::checkpoint::Position;
use super::crop::Outlet;
use super::fast::{Fast, MAX_LEAP};
use super::plain::Plain;
use super::riders::Riders;
use super::{Options, Size};
use crate::board::{Board, Lines};
use crate::error::bad_input;
use crate::rule::PlacementRule;
use crate::{Result, Status};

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
}

impl Goal {
    pub(super) fn new(board: &Board, size: Size) -> Self {
        let (cells, rounds) = match size {
            Size::Radius(radius) => (u64::try_from(board.end_within(radius)).unwrap_or(u64::MAX - 1), u64::MAX),
            Size::Cells(cells) => (cells, u64::MAX),
            Size::Pieces(rounds) => (u64::MAX, rounds),
        };
        Self { cells, rounds }
    }
}

pub(crate) trait Simulation: Send {
    /// Works for about `budget` nanoseconds, and sends each line on once it is final.
    /// After the last round of the goal it also sends the undecided lines, up to the leading cursor.
    /// An army's cursor stands just past its last piece.
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status>;

    /// How many whole rounds have been played.
    fn rounds(&self) -> u64;

    /// What a checkpoint must hold, if the engine can say.
    fn position(&mut self) -> Option<Position> {
        None
    }
}

pub(super) fn start(rule: &PlacementRule, goal: Goal, options: &Options) -> Result<Box<dyn Simulation>> {
    rule.decline_variants("the engines")?;
    if options.checkpoints || leaper_lines(rule, options).is_ok() {
        return resume(rule, goal, &Position::start(rule.armies()), options);
    }
    Ok(match options.engine {
        Engine::Fast => Box::new(Riders::new(rule, goal)?),
        Engine::Plain => Box::new(Plain::new(rule, goal, &options.account())?),
    })
}

pub(super) fn resume(
    rule: &PlacementRule,
    goal: Goal,
    position: &Position,
    options: &Options,
) -> Result<Box<dyn Simulation>> {
    rule.decline_variants("the engines")?;
    let lines =
        leaper_lines(rule, options).map_err(|reason| bad_input!("this run cannot have checkpoints: {reason}"))?;
    Ok(Box::new(Fast::new(rule, lines, goal, position, options)?))
}

/// The lines on which the fast leaper engine can run the rule, or why it cannot.
fn leaper_lines(rule: &PlacementRule, options: &Options) -> Result<Lines, &'static str> {
    if options.engine == Engine::Plain {
        return Err("the plain engine keeps the whole board");
    }
    if rule.has_riders() || rule.reach() > MAX_LEAP {
        return Err("riders and very long leaps attack from too far behind the cursors");
    }
    rule.board().lines().ok_or("its board is not made of straight lines")
}
