//! What the engines that play one turn at a time have in common: which cells are final, sending them, and checkpoints.
//!
//! ```text
//! labels   0 ........ sent ........ final ........ highest piece
//!          sent on    to be sent    undecided: only `Size::Pieces` shows these, at its end
//! ```

mod finality;
mod pending;
mod queue;

pub(super) use pending::Pending;

use super::checkpoint::{Patch, Snapshot, State};
use super::crop::Outlet;
use super::engine::{Goal, Simulation};
use super::{Counts, Options, Placed};
use crate::board::{Cell, Offset};
use crate::rule::{PlacementRule, Turn};
use crate::{Result, Status, bad_input};
use finality::Finality;

/// The cursor of an army that looks at no more cells: the board has ended, or the army can no longer touch the goal.
pub(super) const OUT: u64 = u64::MAX;

/// The most work between two looks at the memory and at what is final.
const STINT: u64 = 1_000_000;

/// About how many nanoseconds it takes to put back a piece from a checkpoint.
const COST_OF_A_RESTORED_PIECE: u64 = 50;

/// A board in play. An *index* is a label counted from 0.
pub(super) trait Game: Send {
    /// Plays on for about `budget`, but not past `last_turn` turns in all, and may stop once every cursor has passed
    /// the goal. Leaves every piece in `pending`, and returns the work done.
    fn play(&mut self, last_turn: u64, budget: u64, pending: &mut Pending) -> Result<u64>;

    /// How many turns have been played.
    fn turns(&self) -> u64;

    /// The first index, in an army's own order, that it has never looked at; or [`OUT`].
    fn cursor(&self, army: usize) -> u64;

    /// Whether an army was dropped, so that cells beyond the goal would be wrong.
    fn has_retired_any(&self) -> bool {
        false
    }

    /// What closes a cell to an army as the board stands. It is asked only where cells can reopen.
    fn obstacle(&mut self, army: usize, cell: Cell) -> Obstacle;

    /// Lets go of what the first `sent` cells alone need, and says how many bytes it still holds.
    fn tidy(&mut self, sent: u64) -> u64;

    /// The pieces that can still matter, unless it has lost some for want of memory.
    fn patches(&self) -> Option<Vec<Patch>>;

    /// Puts back a piece from a checkpoint.
    fn restore(&mut self, cell: Cell, index: u64, turn: Turn);

    /// Goes on from a checkpoint, once its pieces are back.
    fn resume(&mut self, turns: u64, cursors: &[u64]);
}

/// What keeps an army off a cell.
pub(super) enum Obstacle {
    /// A piece stands there.
    Piece,
    Leap,
    /// Only rays, or nothing if there are none. Each is a step, and how many lead from its rider to the cell.
    Rays(Vec<(Offset, u64)>),
}

pub(super) struct Turnwise<G> {
    rule: PlacementRule,
    goal: Goal,
    game: G,
    finality: Finality,
    pending: Pending,
    /// The checkpoint that it is still reading, and how many of its patches are done.
    restoring: Option<(Snapshot, usize)>,
    /// The radius beyond which an earlier run has made the cells wrong, if it has.
    exact_to: Option<u64>,
    /// Once the last round is over: what had been sent and counted before the undecided cells.
    before_closing: Option<(u64, Counts)>,
    /// Whether the board has failed to give a cell, which the game took for its end.
    is_misled: bool,
}

impl<G: Game> Turnwise<G> {
    pub(super) fn new(rule: &PlacementRule, goal: Goal, game: G, from: Option<&Snapshot>, options: &Options) -> Self {
        let sent = from.map_or(0, |snapshot| snapshot.sent);
        Self {
            rule: rule.clone(),
            goal,
            game,
            finality: Finality::new(rule, goal, sent),
            pending: Pending::new(rule, goal, sent, options.by_turns),
            restoring: from.map(|snapshot| (snapshot.clone(), 0)),
            exact_to: from.and_then(|snapshot| snapshot.exact_to),
            before_closing: None,
            is_misled: false,
        }
    }

    /// Puts back some pieces of the checkpoint, if it is still reading one. Returns the work done.
    fn restore_some(&mut self, budget: u64) -> Result<Option<u64>> {
        let Some((snapshot, done)) = &mut self.restoring else { return Ok(None) };
        let mut work = 0;
        while let Some(patch) = snapshot.patches.get(*done).filter(|_| work <= budget) {
            for cell in patch.cells() {
                let index = self.rule.board().index(cell).and_then(|index| u64::try_from(index).ok());
                let index =
                    index.ok_or_else(|| bad_input!("the checkpoint is damaged: it has a piece off the board"))?;
                self.game.restore(cell, index, patch.turn());
                self.pending.add(patch.turn().army, index, 1);
                work += COST_OF_A_RESTORED_PIECE;
            }
            *done += 1;
        }
        if *done == snapshot.patches.len() {
            self.game.resume(snapshot.turns, &snapshot.cursors);
            self.restoring = None;
        }
        Ok(Some(work))
    }

    /// Does the next thing, and returns its work; `None` if nothing is left.
    fn step(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Option<u64>> {
        if let Some(work) = self.restore_some(budget)? {
            return Ok(Some(work));
        }
        if let Some(work) = self.finality.search(&mut self.game, budget)? {
            return Ok(Some(work));
        }
        if self.before_closing.is_some() {
            return Ok(self.pending.send_rest(self.finality.ranges(), budget, outlet));
        }
        if let Some(work) = self.pending.send_final(self.finality.prefix(), budget, outlet) {
            return Ok(Some(work));
        }
        if self.finality.prefix() >= self.goal.cells {
            return Ok(None);
        }
        let round = self.rule.turns().round().len() as u64;
        if self.rounds() >= self.goal.rounds {
            self.before_closing = Some((self.pending.sent(), outlet.crop.counts.clone()));
            self.finality.close(&self.game);
            return Ok(Some(0));
        }
        let last_turn = self.goal.rounds.min(self.finality.next_search()).saturating_mul(round);
        let work = self.game.play(last_turn, budget, &mut self.pending)?;
        for (number, cell) in self.pending.log.iter_mut().flat_map(|log| log.drain(..)) {
            let Turn { army, piece } = self.rule.turns().at(number);
            let label = self.rule.board().require_label(cell)?;
            outlet.sink.turn(&Placed { turn: number, army, piece, cell, label });
        }
        self.finality.update(&self.game);
        Ok(Some(work))
    }
}

impl<G: Game> Simulation for Turnwise<G> {
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        let mut work = 0;
        while work <= budget && !outlet.sink.is_full() {
            let stint = self.step(STINT.min(budget - work), outlet);
            self.rule.board().check().inspect_err(|_| self.is_misled = true)?;
            let Some(stint) = stint? else { return Ok(Status::Done) };
            work += 1 + stint;
            let sent = self.before_closing.as_ref().map_or(self.pending.sent(), |&(sent, _)| sent);
            outlet.hold(self.game.tidy(sent) + self.pending.bytes() + self.finality.bytes())?;
        }
        Ok(Status::Running)
    }

    fn rounds(&self) -> u64 {
        self.rule.turns().rounds_in(self.restoring.as_ref().map_or(self.game.turns(), |(snapshot, _)| snapshot.turns))
    }

    fn state(&mut self, counts: &Counts) -> Option<State> {
        if let Some((snapshot, _)) = &self.restoring {
            return Some(State::Pieces(snapshot.clone()));
        }
        if self.is_misled {
            return None;
        }
        let (sent, counts) = self.before_closing.clone().unwrap_or_else(|| (self.pending.sent(), counts.clone()));
        let is_limited = self.game.has_retired_any() || counts.cells < sent;
        Some(State::Pieces(Snapshot {
            turns: self.game.turns(),
            cursors: (0..self.rule.armies()).map(|army| self.game.cursor(army)).collect(),
            sent,
            counts,
            exact_to: self.goal.radius.filter(|_| is_limited).or(self.exact_to),
            patches: Patch::merged(self.game.patches()?).into(),
        }))
    }
}
