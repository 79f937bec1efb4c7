//! The tile engine: any rule on any board, one turn at a time.
//!
//! An army's [`Cursor`](cursor::Cursor) offers the cells of its numbering, 64 at a time. A cell is tested where it
//! lies on the grid, so no label is ever worked out, however crooked the numbering.
//!
//! ```text
//! what closes a cell       where that is kept                     when it is tested
//! a piece, or a leap       a bit for each army in a tile (store)  for each cell
//! a free rider             a bit for each track (tracks)          for 64 cells at once on a line (gate), or
//!                                                                 for a whole block; else for each cell
//! a rider that is blocked  the ends and gaps of tracks (sight)    for each cell that all else leaves open
//! ```
//!
//! A new window is *sifted*: it drops the cells that the tiles show closed. What follows depends on its `nearness`.
//!
//! ```text
//! the windows               turns                                  pieces reach the tiles
//! apart                     many rounds at once                    when their window is used up,
//! near, straight, parallel  one at a time, with shifted masks      a straight `run` at a time
//! near in any other way     one at a time, tested on the tiles     at once
//! ```
//!
//! Invariant: every cell that an army has passed is closed to it, or waits among its `reopened` cells; and between
//! two calls the tiles are exact for every cell that has not been sent. Tiles further back are freed.

mod army;
mod bits;
mod blocking;
mod cursor;
mod gate;
mod grain;
mod nearness;
mod retire;
mod run;
mod sight;
mod stencil;
mod store;
#[cfg(test)]
mod tests;
mod tracks;
mod turns;
mod word;

use super::checkpoint::{Patch, Snapshot};
use super::engine::{Goal, Simulation};
use super::turnwise::{Game, OUT, Obstacle, Pending, Turnwise};
use super::{MAX_RADIUS, Options};
use crate::board::{Cell, Offset, Rect};
use crate::number::grouped;
use crate::rule::{PlacementRule, Turn, army_name};
use crate::{Advice, Result, failed};
use army::{Army, Kind};
use sight::{Axis, NEAR};
use stencil::Stencil;
use store::Store;
use word::Word;

/// No cursor is followed further, so that coordinates stay within 32 bits, and labels well within 64.
const FARTHEST_RING: u64 = 10 * MAX_RADIUS;

/// Under checkpoints an army is played until it is this far out, given the goal's radius, so that runs can be extended.
fn lenient_horizon(radius: u64) -> u64 {
    4 * radius + 1000
}

/// About how many nanoseconds it takes to read a word, to open a window, and to see if a cell has reopened.
const COST_OF_A_WORD: u64 = 2;
const COST_OF_A_WINDOW: u64 = 300;
const COST_OF_A_SHADOWED_CELL: u64 = 30;

/// Starts the engine with the narrowest words that hold the rule.
pub(super) fn start(
    rule: &PlacementRule,
    goal: Goal,
    from: Option<&Snapshot>,
    options: &Options,
) -> Box<dyn Simulation> {
    match rule.armies() as u32 + rule.kinds().count().ilog2() + 1 {
        ..=8 => Box::new(Turnwise::new(rule, goal, TileEngine::<u8>::new(rule, goal, options), from, options)),
        9..=16 => Box::new(Turnwise::new(rule, goal, TileEngine::<u16>::new(rule, goal, options), from, options)),
        _ => Box::new(Turnwise::new(rule, goal, TileEngine::<u64>::new(rule, goal, options), from, options)),
    }
}

struct TileEngine<W> {
    rule: PlacementRule,
    goal: Goal,
    /// Play may stop once every cursor has come this far.
    cursor_goal: u64,
    /// An army is retired once its pieces can change nothing within this ring.
    horizon: Option<u64>,
    has_retired_any: bool,
    can_reopen: bool,
    armies: Vec<Army>,
    kinds: Vec<Kind<W>>,
    store: Store<W>,
    /// Only with blocking.
    axes: Vec<Axis>,
    /// How many turns have been played, the armies of a round, and the place in it of the next turn.
    turn: u64,
    round: Vec<usize>,
    place_in_round: usize,
    /// The longest leg of any leap.
    reach: i64,
    /// Whether every window holds open cells only.
    is_sifted: bool,
    /// About how many nanoseconds a turn takes, apart from its search.
    cost_of_a_turn: u64,
    /// How many cells it has looked at behind cut rays, since that was last counted as work.
    shadowed: u64,
}

impl<W: Word> TileEngine<W> {
    fn new(rule: &PlacementRule, goal: Goal, options: &Options) -> Self {
        // An army's cursor follows `facing`, and its kinds `cycles` and `bars`.
        let PlacementRule { board: _, cycles: _, bars: _, turns, facing: _, blocked, first_pieces: _ } = rule;
        let mut steps: Vec<Offset> =
            rule.all_pieces().flat_map(|piece| piece.rays()).map(|ray| ray.step.max(-ray.step)).collect();
        steps.sort_unstable();
        steps.dedup();
        let axes: Vec<Axis> = steps.into_iter().filter(|_| *blocked).map(Axis::new).collect();
        let kinds: Vec<Kind<W>> =
            rule.kinds().enumerate().map(|(number, turn)| Kind::new(rule, number, turn, &axes)).collect();
        let moves = kinds.iter().map(|kind| kind.stencil.leaps.len() + 4 * (kind.tracks.len() + axes.len())).max();
        let horizon = goal.radius.map(|radius| if options.checkpoints { lenient_horizon(radius) } else { radius });
        Self {
            rule: rule.clone(),
            goal,
            cursor_goal: if rule.can_reopen() { OUT } else { goal.cursor(rule) },
            horizon: horizon.filter(|_| !rule.can_reopen()),
            has_retired_any: false,
            can_reopen: rule.can_reopen(),
            armies: (0..rule.armies()).map(|army| Army::new(rule, army, &kinds, &axes)).collect(),
            kinds,
            store: Store::new(rule.board(), options.tuning.level),
            axes,
            turn: 0,
            round: turns.round().to_vec(),
            place_in_round: 0,
            reach: rule.reach() as i64,
            is_sifted: true,
            shadowed: 0,
            cost_of_a_turn: 4 + moves.unwrap_or(0) as u64,
        }
    }

    /// Moves the cursor of the army on turn to a new window. Returns the work done.
    fn next_window(&mut self, pending: &mut Pending) -> Result<u64> {
        let number = self.round[self.place_in_round];
        let army = &mut self.armies[number];
        let was_barren = army.placed == 0;
        army.mark(&self.kinds, &mut self.store);
        army.report(number, self.rule.board(), pending);
        if was_barren && !army.cursor.has_gates() && self.axes.is_empty() && !army.riders.is_empty() {
            let tracks = || army.riders.iter().flat_map(|&kind| &self.kinds[kind].tracks);
            army.cursor.end =
                army.cursor.board.skip(army.cursor.end, &|rect| tracks().any(|tracks| tracks.cover(rect)));
        }
        let words = army.cursor.next_window();
        army.cursor.sift(&mut self.store, number);
        let farthest = if self.goal.radius.is_none() { MAX_RADIUS } else { FARTHEST_RING };
        if army.cursor.reach > farthest {
            let error = failed!(
                "{} has run past ring {}, the limit, after {} rounds, and its pieces still affect the result",
                army_name(number),
                grouped(farthest),
                grouped(self.rule.turns().rounds_in(self.turn)),
            );
            return Err(error.advise(Advice::Lower(self.goal.key)));
        }
        self.survey_window(number, pending.log.is_some());
        Ok(COST_OF_A_WINDOW + words * COST_OF_A_WORD)
    }

    fn is_short(&self) -> bool {
        self.can_reopen || self.armies.iter().any(|army| army.cursor.index < self.cursor_goal)
    }

    /// Drops the armies that can no longer touch the goal.
    fn retire(&mut self, horizon: u64) {
        if self.armies.iter().all(|army| army.is_out() || army.cursor.reach <= horizon) {
            return;
        }
        let ring = |army: &Army| (!army.is_out()).then(|| self.rule.board().rings_before(army.cursor.index));
        let mut rings: Vec<Option<u64>> = self.armies.iter().map(ring).collect();
        for number in 0..rings.len() {
            if rings[number] > Some(horizon) && retire::first_change(&self.rule, &rings, number) > horizon {
                rings[number] = None;
                self.armies[number].cursor.go_to(OUT);
                self.has_retired_any = true;
                self.forget_target(number);
            }
        }
    }

    fn forget_target(&mut self, army: usize) {
        self.survey_window(army, false);
        for kind in &mut self.kinds {
            kind.targets.retain(|&target| target != army);
            if kind.targets.is_empty() {
                kind.tracks.clear();
                kind.stencil = Stencil::default();
            }
        }
        // Pieces block nothing that matters once no army is left for a rider to bar.
        if self.armies.iter().all(|army| army.is_out() || army.riders.is_empty()) {
            self.axes.clear();
            (0..self.armies.len()).for_each(|army| self.survey_window(army, true));
        }
    }
}

impl<W: Word> Game for TileEngine<W> {
    fn play(&mut self, last_turn: u64, budget: u64, pending: &mut Pending) -> Result<u64> {
        let mut work = 0;
        while work <= budget && self.turn < last_turn && self.is_short() {
            let before = self.turn;
            // A turn that cuts rays can cost any amount.
            let affordable = if self.can_reopen { 16 } else { (budget - work) / self.cost_of_a_turn };
            let pause = last_turn.min(before + 1 + affordable);
            self.play_turns(pause, pending);
            work += (self.turn - before) * self.cost_of_a_turn;
            work += std::mem::take(&mut self.shadowed) * COST_OF_A_SHADOWED_CELL;
            if self.turn < pause {
                work += self.next_window(pending)?;
            }
        }
        for (number, army) in self.armies.iter_mut().enumerate() {
            army.mark(&self.kinds, &mut self.store);
            army.report(number, self.rule.board(), pending);
        }
        if let Some(horizon) = self.horizon.filter(|_| self.is_short()) {
            self.retire(horizon);
        }
        Ok(work)
    }

    fn turns(&self) -> u64 {
        self.turn
    }

    fn cursor(&self, army: usize) -> u64 {
        self.armies[army].cursor.index.max(self.armies[army].passed)
    }

    fn has_retired_any(&self) -> bool {
        self.has_retired_any
    }

    fn obstacle(&mut self, army: usize, cell: Cell) -> Obstacle {
        match self.store.read(cell) {
            word if word >> self.armies.len() != 0 => Obstacle::Piece,
            word if word >> army & 1 == 1 => Obstacle::Leap,
            _ => Obstacle::Rays(self.rays_to(army, cell)),
        }
    }

    fn tidy(&mut self, sent: u64) -> u64 {
        // A checkpoint needs the pieces that leap at unsent cells, and blocking those that the cells see.
        let looks = self.axes.iter().map(|axis| NEAR * axis.step().reach());
        let margin = Offset::new(1, 1) * looks.fold(self.rule.reach(), u64::max) as i64;
        if !self.can_reopen && self.store.has_grown() {
            let is_sent = self.rule.board().holding_only(sent);
            self.store.sweep(|tile| is_sent(Rect { min: tile.min - margin, max: tile.max + margin }));
            self.armies.iter_mut().for_each(|army| army.cursor.locate(&mut self.store));
        }
        let tracks = self.kinds.iter().flat_map(|kind| &kind.tracks).map(|tracks| tracks.bytes());
        let armies =
            self.armies.iter().map(|army| army.cursor.bytes() + army.reopened.capacity() * size_of::<(u64, Cell)>());
        let stencils = self.kinds.iter().map(|kind| kind.stencil.bytes());
        tracks.chain(stencils).chain(armies).chain(self.axes.iter().map(Axis::bytes)).sum::<usize>() as u64
            + self.store.bytes() as u64
    }

    fn patches(&self) -> Option<Vec<Patch>> {
        let mut patches = Vec::new();
        for cells in self.store.tiles() {
            let opening = patches.len();
            for (cell, word) in cells {
                if let Some(kind) = (word.into() >> self.armies.len()).checked_sub(1) {
                    let piece = Patch::of(cell, self.kinds[kind as usize].turn);
                    if !patches[opening..].iter_mut().rev().any(|patch: &mut Patch| patch.absorb(&piece)) {
                        patches.push(piece);
                    }
                }
            }
        }
        let riders = self
            .kinds
            .iter()
            .flat_map(|kind| kind.tracks.iter().flat_map(|tracks| tracks.witnesses()).map(|cell| (cell, kind.turn)));
        let ends =
            self.axes.iter().flat_map(Axis::ends).map(|(cell, kind, _)| (cell, self.kinds[usize::from(kind)].turn));
        patches.extend(riders.chain(ends).map(|(cell, turn)| Patch::of(cell, turn)));
        Some(patches)
    }

    fn restore(&mut self, cell: Cell, _: u64, turn: Turn) {
        let kind = self.armies[turn.army].first_kind + turn.piece;
        for axis in &mut self.axes {
            axis.add(cell, kind as u16);
        }
        self.hold_tracks(cell, kind);
        self.put(cell, kind);
    }

    fn resume(&mut self, turns: u64, cursors: &[u64]) {
        self.turn = turns;
        self.place_in_round = (turns % self.round.len() as u64) as usize;
        self.bar_from_the_ends();
        for (number, &cursor) in cursors.iter().enumerate() {
            let army = &mut self.armies[number];
            army.passed = cursor;
            army.kind += (self.rule.turns().taken_by(number, turns) % self.rule.cycles()[number].len() as u64) as usize;
            // A checkpoint does not say which cells have reopened, so the army looks at all of them again.
            if !self.can_reopen {
                self.armies[number].cursor.go_to(cursor);
            }
            if self.armies[number].is_out() {
                self.forget_target(number);
            }
        }
    }
}
