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
//! a rider that is blocked  clusters along each track (sight)      for each cell that all else leaves open
//! ```
//!
//! Invariant: every cell that an army has passed is closed to it, or waits among its `reopened` cells; and the tiles
//! are exact for every cell that has not been sent. Tiles further back are freed.

mod army;
mod bits;
mod blocking;
mod cursor;
mod gate;
mod retire;
mod sight;
mod store;
mod tracks;

use std::cmp::Reverse;

use super::checkpoint::{Patch, Snapshot};
use super::engine::{Goal, Simulation};
use super::turnwise::{Game, OUT, Obstacle, Pending, Turnwise};
use super::{MAX_RADIUS, Options};
use crate::board::{Cell, Offset, Rect};
use crate::number::grouped;
use crate::rule::{PlacementRule, Rota, Turn, army_name};
use crate::{Advice, Result, failed};
use army::{Army, Kind};
use sight::{Axis, NEAR};
use store::{SIDE, Store, Word};

/// No cursor is followed further, so that coordinates stay within 32 bits, and labels well within 64.
const FARTHEST_RING: u64 = 10 * MAX_RADIUS;

/// Under checkpoints an army is played until it is this far out, given the goal's radius, so that runs can be extended.
fn lenient_horizon(radius: u64) -> u64 {
    4 * radius + 1000
}

/// About how many nanoseconds it takes to read or mark a word, and to open a window.
const COST_OF_A_WORD: u64 = 2;
const COST_OF_A_WINDOW: u64 = 300;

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
    rota: Rota,
    /// About how many nanoseconds a turn takes, apart from its search.
    cost_of_a_turn: u64,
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
        let moves = kinds.iter().map(|kind| kind.stencil.len() + 4 * (kind.tracks.len() + axes.len())).max();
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
            store: Store::new(),
            axes,
            rota: turns.rota(0),
            cost_of_a_turn: 4 + moves.unwrap_or(0) as u64,
        }
    }

    /// Plays turns until `last_turn`, or until the army on turn has used up its window.
    #[inline(never)]
    fn play_windows(&mut self, last_turn: u64, pending: &mut Pending) {
        while self.rota.number() < last_turn {
            let Turn { army: number, piece } = self.rota.turn();
            let found = if self.can_reopen { self.take_reopened(number, pending) } else { None };
            match found.or_else(|| self.take_next(number)) {
                Some((cell, at)) => {
                    if let Some(log) = &mut pending.log {
                        log.push((self.rota.number(), cell));
                    }
                    let kind = self.armies[number].first_kind + piece;
                    if !self.axes.is_empty() {
                        self.block(cell, kind);
                    }
                    self.put(cell, at, kind);
                }
                None if self.armies[number].is_out() => {}
                None => return,
            }
            self.rota.advance();
        }
    }

    /// The first open cell in an army's window, and where its word lies.
    #[inline(always)]
    fn take_next(&mut self, number: usize) -> Option<(Cell, usize)> {
        let mut open = self.armies[number].cursor.open;
        while open != 0 {
            let bit = open.trailing_zeros();
            open &= open - 1;
            let cell = self.armies[number].cursor.cell(bit);
            if let Some(at) = self.open_at(number, cell) {
                let army = &mut self.armies[number];
                army.cursor.open = open;
                army.cursor.index = army.cursor.first + u64::from(bit) + 1;
                army.placed |= 1 << bit;
                return Some((cell, at));
            }
        }
        self.armies[number].cursor.open = 0;
        None
    }

    #[inline(never)]
    fn take_reopened(&mut self, number: usize, pending: &mut Pending) -> Option<(Cell, usize)> {
        while let Some(Reverse((_, cell))) = self.armies[number].reopened.pop() {
            if let Some(at) = self.open_at(number, cell) {
                pending.add(number, self.rule.board().index(cell)? as u64, 1);
                return Some((cell, at));
            }
        }
        None
    }

    /// Where a cell's word lies, if the cell is open to an army whose cursor offers it.
    #[inline(always)]
    fn open_at(&mut self, number: usize, cell: Cell) -> Option<usize> {
        let (word, at) = self.store.read(cell);
        (word >> number & 1 == 0 && (self.armies[number].riders.is_empty() || !self.is_ridden(number, cell)))
            .then_some(at)
    }

    #[inline(never)]
    fn is_ridden(&mut self, number: usize, cell: Cell) -> bool {
        if self.axes.is_empty() {
            let attack = |&kind: &usize| self.kinds[kind].tracks.iter().any(|tracks| tracks.attack(cell));
            return self.armies[number].riders.iter().any(attack);
        }
        (0..self.axes.len()).any(|axis| self.rays_along(axis, number, cell) != [None; 2])
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, at: usize, kind: usize) {
        let kind = &mut self.kinds[kind];
        self.store.put(cell, at, kind.stamp, &kind.stencil, kind.bars);
        for tracks in &mut kind.tracks {
            if tracks.add(cell) {
                kind.targets.iter().for_each(|&target| self.armies[target].cursor.bar(&tracks.ride, cell));
            }
        }
    }

    /// Moves the cursor of the army on turn to a new window. Returns the work done.
    fn next_window(&mut self, pending: &mut Pending) -> Result<u64> {
        let number = self.rota.turn().army;
        let army = &mut self.armies[number];
        let was_barren = army.placed == 0;
        army.report(number, self.rule.board(), pending);
        if was_barren && !army.cursor.has_gates() && self.axes.is_empty() && !army.riders.is_empty() {
            let tracks = || army.riders.iter().flat_map(|&kind| &self.kinds[kind].tracks);
            army.cursor.end =
                army.cursor.board.skip(army.cursor.end, &|rect| tracks().any(|tracks| tracks.cover(rect)));
        }
        let words = army.cursor.next_window();
        let farthest = if self.goal.radius.is_none() { MAX_RADIUS } else { FARTHEST_RING };
        if army.cursor.reach > farthest {
            let error = failed!(
                "{} has run past ring {}, the limit, after {} rounds, and its pieces still affect the result",
                army_name(number),
                grouped(farthest),
                grouped(self.rule.turns().rounds_in(self.rota.number())),
            );
            return Err(error.advise(Advice::Lower(self.goal.key)));
        }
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
        for kind in &mut self.kinds {
            kind.targets.retain(|&target| target != army);
            if kind.targets.is_empty() {
                kind.tracks.clear();
                kind.stencil = store::Stencil::new(&[]);
            }
        }
        // Pieces block nothing that matters once no army is left for a rider to bar.
        if self.armies.iter().all(|army| army.is_out() || army.riders.is_empty()) {
            self.axes.clear();
        }
    }
}

impl<W: Word> Game for TileEngine<W> {
    fn play(&mut self, last_turn: u64, budget: u64, pending: &mut Pending) -> Result<u64> {
        let mut work = 0;
        while work <= budget && self.rota.number() < last_turn && self.is_short() {
            let before = self.rota.number();
            let pause = last_turn.min(before + 1 + (budget - work) / self.cost_of_a_turn);
            self.play_windows(pause, pending);
            work += (self.rota.number() - before) * self.cost_of_a_turn;
            if self.rota.number() < pause {
                work += self.next_window(pending)?;
            }
        }
        self.armies.iter_mut().enumerate().for_each(|(number, army)| army.report(number, self.rule.board(), pending));
        if let Some(horizon) = self.horizon.filter(|_| self.is_short()) {
            self.retire(horizon);
        }
        Ok(work)
    }

    fn turns(&self) -> u64 {
        self.rota.number()
    }

    fn cursor(&self, army: usize) -> u64 {
        self.armies[army].cursor.index.max(self.armies[army].passed)
    }

    fn has_retired_any(&self) -> bool {
        self.has_retired_any
    }

    fn obstacle(&mut self, army: usize, cell: Cell) -> Obstacle {
        match self.store.read(cell).0 {
            word if word >> self.armies.len() != 0 => Obstacle::Piece,
            word if word >> army & 1 == 1 => Obstacle::Leap,
            _ => Obstacle::Rays(
                (0..self.axes.len()).flat_map(|axis| self.rays_along(axis, army, cell)).flatten().collect(),
            ),
        }
    }

    fn tidy(&mut self, sent: u64) -> u64 {
        // A checkpoint needs the pieces that leap at unsent cells, and blocking those that the cells see.
        let looks = self.axes.iter().map(|axis| NEAR * axis.step().reach());
        let margin = Offset::new(1, 1) * looks.fold(self.rule.reach(), u64::max) as i64;
        if !self.can_reopen && self.store.has_grown() {
            let is_sent = self.rule.board().holding_only(sent);
            self.store.sweep(|tile| is_sent(Rect { min: tile.min - margin, max: tile.max + margin }));
        }
        let tracks = self.kinds.iter().flat_map(|kind| &kind.tracks).map(|tracks| tracks.bytes());
        let armies =
            self.armies.iter().map(|army| army.cursor.bytes() + army.reopened.capacity() * size_of::<(u64, Cell)>());
        tracks.chain(armies).chain(self.axes.iter().map(Axis::bytes)).sum::<usize>() as u64 + self.store.bytes() as u64
    }

    fn patches(&self) -> Vec<Patch> {
        let mut patches = Vec::new();
        for (corner, words) in self.store.tiles() {
            let opening = patches.len();
            for (at, &word) in (0..).zip(words) {
                if let Some(kind) = (word.into() >> self.armies.len()).checked_sub(1) {
                    let piece = Patch::of(corner + Offset::new(at % SIDE, at / SIDE), self.kinds[kind as usize].turn);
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
        patches
    }

    fn restore(&mut self, cell: Cell, _: u64, turn: Turn) {
        let kind = self.armies[turn.army].first_kind + turn.piece;
        for axis in &mut self.axes {
            axis.add(cell, kind as u16);
        }
        let (_, at) = self.store.read(cell);
        self.put(cell, at, kind);
    }

    fn resume(&mut self, turns: u64, cursors: &[u64]) {
        self.rota = self.rule.turns().rota(turns);
        self.bar_from_the_ends();
        for (number, &cursor) in cursors.iter().enumerate() {
            self.armies[number].passed = cursor;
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
