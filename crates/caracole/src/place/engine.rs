//! The interface that the engines share, and the choice between them.
//!
//! | engine  | what it plays                                     | how                                    |
//! | ------- | ------------------------------------------------- | -------------------------------------- |
//! | `lines` | leapers, on boards of straight lines              | many turns at once, in bit vectors     |
//! | `tiles` | all else: riders, facing, blocking, and any board | one turn at a time, in grid order      |
//! | `plain` | everything, when it is asked for                  | the definition, and the others' twin   |

use super::checkpoint::{Position, Snapshot, State};
use super::crop::Outlet;
use super::lines::{Leapers, LineEngine};
use super::plain::Plain;
use super::turnwise::Turnwise;
use super::{Counts, Options, Size, tiles};
use crate::board::Board;
use crate::rule::PlacementRule;
use crate::{Advice, Result, Status, bad_input};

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
    /// The outermost ring of the result, if it is known beforehand.
    pub radius: Option<u64>,
    /// Whether some of the first `cells` lie beyond that radius, and are no part of the result.
    pub skips_cells: bool,
    /// The setting that gave it.
    pub key: &'static str,
}

impl Goal {
    pub(super) fn new(board: &Board, size: Size) -> Self {
        let (cells, rounds) = match size {
            Size::Radius(radius) => (u64::try_from(board.end_within(radius)).unwrap_or(u64::MAX - 1), u64::MAX),
            Size::Cells(cells) => (cells, u64::MAX),
            Size::Pieces(rounds) => (u64::MAX, rounds),
        };
        let skips_cells = matches!(size, Size::Radius(radius) if board.cells_within(radius) != cells.into());
        Self { cells, rounds, radius: size.radius(board), skips_cells, key: size.key() }
    }

    /// How far each army must come in its own order.
    pub(super) fn cursor(&self, rule: &PlacementRule) -> u64 {
        let turned = self.radius.filter(|_| rule.facing().is_some());
        turned.map_or(self.cells, |radius| rule.board().end_within(radius) as u64)
    }
}

pub(crate) trait Simulation: Send {
    /// Works for about `budget` nanoseconds, and sends each line on once it is final.
    /// After the last round of the goal it also sends the undecided lines, up to the leading cursor.
    /// An army's cursor stands just past its last piece.
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status>;

    /// How many whole rounds have been played.
    fn rounds(&self) -> u64;

    /// What a checkpoint must hold, if the engine can say. `counts` are those of the lines that it has sent.
    fn state(&mut self, counts: &Counts) -> Option<State>;
}

/// Starts the engine that suits a rule, or else the one that can go on from a checkpoint.
pub(super) fn start(
    rule: &PlacementRule,
    goal: Goal,
    from: Option<&State>,
    options: &Options,
) -> Result<Box<dyn Simulation>> {
    let leapers = Leapers::of(rule).filter(|_| options.engine == Engine::Fast && !options.by_turns);
    match (from, leapers) {
        (None, Some(leapers)) => {
            let position = Position::start(leapers.armies.len());
            Ok(Box::new(LineEngine::new(leapers, goal, &position, options)?))
        }
        (Some(State::Planes(position)), Some(leapers)) => {
            Ok(Box::new(LineEngine::new(leapers, goal, position, options)?))
        }
        (Some(State::Planes(_)), None) => Err(bad_input!("only the fast engine can go on from this checkpoint")
            .at("engine")
            .advise(Advice::Drop("engine"))),
        (None, None) => turnwise(rule, goal, None, options),
        (Some(State::Pieces(snapshot)), _) => turnwise(rule, goal, Some(snapshot), options),
    }
}

fn turnwise(
    rule: &PlacementRule,
    goal: Goal,
    from: Option<&Snapshot>,
    options: &Options,
) -> Result<Box<dyn Simulation>> {
    Ok(match options.engine {
        Engine::Fast => tiles::start(rule, goal, from, options),
        Engine::Plain => {
            Box::new(Turnwise::new(rule, goal, Plain::new(rule, goal, &options.account())?, from, options))
        }
    })
}
