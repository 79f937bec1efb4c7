//! An army of the tile engine, and the kinds of piece that armies place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Simd, dispatch};

use super::cursor::Cursor;
use super::nearness::Hits;
use super::sight::{Axis, WAYS};
use super::stencil::Stencil;
use super::store::Store;
use super::tracks::Tracks;
use super::word::Word;
use crate::bits::ones;
use crate::board::{Board, Cell};
use crate::piece::Ride;
use crate::place::turnwise::{OUT, Pending};
use crate::rule::{PlacementRule, Turn};

/// The range of a ray that has no end.
pub(super) const ENDLESS: u64 = u64::MAX;

/// One piece of one army's cycle.
pub(super) struct Kind<W> {
    pub turn: Turn,
    /// The number of the kind that its army places next.
    pub next: usize,
    /// The word of a cell on which it stands.
    pub stamp: W,
    /// The armies that it bars, as a word and as a list of those that still play.
    pub bars: W,
    pub targets: Vec<usize>,
    pub stencil: Stencil,
    /// Without blocking: its tracks, for each of its rides.
    pub tracks: Vec<Tracks>,
    /// With blocking: for each axis, how many steps it rides each way.
    pub ranges: Vec<[u64; 2]>,
}

impl<W: Word> Kind<W> {
    pub(super) fn new(rule: &PlacementRule, number: usize, turn: Turn, axes: &[Axis]) -> Self {
        let piece = rule.piece(turn);
        let targets: Vec<usize> = (0..rule.armies()).filter(|&army| rule.bars().bars(turn.army, army)).collect();
        let range = |step| piece.rays().find(|ray| ray.step == step).map_or(0, |ray| ray.steps.unwrap_or(ENDLESS));
        let rides = Ride::all(piece).into_iter().filter(|_| !rule.is_blocked() && !targets.is_empty());
        Self {
            turn,
            next: number - turn.piece + (turn.piece + 1) % rule.cycles()[turn.army].len(),
            stamp: W::from_bits(((number as u64 + 2) << rule.armies()) - 1),
            bars: W::from_bits(targets.iter().map(|army| 1 << army).sum()),
            stencil: Stencil::new(if targets.is_empty() { &[] } else { piece.leaps() }, rule.board()),
            tracks: rides.map(Tracks::new).collect(),
            ranges: axes.iter().map(|axis| WAYS.map(|way| range(axis.step() * way))).collect(),
            targets,
        }
    }

    /// The rides along which it may bar whole tracks, or what is left of them beyond it.
    pub(super) fn rides(&self, axes: &[Axis]) -> Vec<Ride> {
        let ways = axes
            .iter()
            .zip(&self.ranges)
            .flat_map(|(axis, ranges)| WAYS.iter().zip(ranges).map(move |(&way, &range)| (axis.step() * way, range)));
        let endless = ways.filter(|&(_, range)| range == ENDLESS).map(|(step, _)| Ride::new(step, false));
        self.tracks.iter().map(|tracks| tracks.ride).chain(endless).collect()
    }
}

pub(super) struct Army {
    pub cursor: Cursor,
    /// Its pieces in the cursor's window, of which the output has not heard yet.
    pub placed: u64,
    /// Those of them that the tiles do not show yet.
    pub unmarked: u64,
    /// The cells of the window on which its piece would do nothing but stand and leap: it would open no new track.
    pub quiet: u64,
    /// The numbers of the first kind in its cycle, and of the one that it places next.
    pub first_kind: usize,
    pub kind: usize,
    pub has_cycle: bool,
    pub turns_a_round: u32,
    /// A bit for each army whose open cells its own can close, and for each of those how.
    pub struck: u32,
    pub hits: Vec<Hits>,
    /// A bit for each army whose window is near its own, in a way that no hits describe.
    pub tangled: u32,
    /// The kinds whose rays must be tried on each cell that it would take.
    pub riders: Vec<usize>,
    /// Cells behind the cursor to look at again, by their index in its own order.
    pub reopened: BinaryHeap<Reverse<(u64, Cell)>>,
    /// Where the cursor stood in the checkpoint that the run began from.
    pub passed: u64,
    /// Whether its numbering is not the board's own.
    is_turned: bool,
}

impl Army {
    pub(super) fn new<W: Word>(rule: &PlacementRule, army: usize, kinds: &[Kind<W>], axes: &[Axis]) -> Self {
        let is_rider = |kind: &Kind<W>| rule.piece(kind.turn).is_rider() && kind.targets.contains(&army);
        let riders: Vec<usize> = (0..kinds.len()).filter(|&kind| is_rider(&kinds[kind])).collect();
        let mut rides = Vec::new();
        // Gates never open again.
        for ride in riders.iter().filter(|_| !rule.can_reopen()).flat_map(|&kind| kinds[kind].rides(axes)) {
            if !rides.contains(&ride) {
                rides.push(ride);
            }
        }
        let first_kind = kinds.partition_point(|kind| kind.turn.army < army);
        let (cycle, bars_itself) = (&rule.cycles()[army], rule.bars().bars(army, army));
        let own = kinds[first_kind].tracks.iter().filter(|_| cycle.len() == 1 && !bars_itself);
        let cursor = Cursor::new(rule.board_of(army), rides, &Vec::from_iter(own.map(|tracks| tracks.ride)));
        let riders = if cursor.has_gates() && !rule.is_blocked() { Vec::new() } else { riders };
        Self {
            placed: 0,
            unmarked: 0,
            quiet: 0,
            first_kind,
            kind: first_kind,
            has_cycle: cycle.len() > 1,
            turns_a_round: rule.turns().round().iter().filter(|&&own| own == army).count() as u32,
            struck: 0,
            hits: vec![Hits::default(); rule.armies()],
            tangled: 0,
            riders,
            reopened: BinaryHeap::new(),
            passed: 0,
            is_turned: cursor.board.orientation() != rule.board().orientation(),
            cursor,
        }
    }

    pub(super) fn is_out(&self) -> bool {
        self.cursor.end == OUT
    }

    /// Whether it needs a new window before it can play.
    pub(super) fn is_spent(&self) -> bool {
        self.cursor.open == 0 && !self.is_out()
    }

    /// Places pieces on some cells of the window, in order. With one kind of piece, the tiles can wait.
    #[inline(always)]
    pub(super) fn take<W: Word>(&mut self, cells: u64, kinds: &[Kind<W>], store: &mut Store<W>) {
        self.cursor.open &= !cells;
        self.cursor.index = self.cursor.first + u64::from(64 - cells.leading_zeros());
        self.placed |= cells;
        if self.has_cycle {
            self.put_cycle(cells, kinds, store);
        } else {
            self.unmarked |= cells;
        }
    }

    #[inline(never)]
    fn put_cycle<W: Word>(&mut self, cells: u64, kinds: &[Kind<W>], store: &mut Store<W>) {
        for bit in ones(cells) {
            let (kind, place) = (&kinds[self.kind], store.place(self.cursor.cell(bit as u32)));
            store.put(place, kind.stamp, &kind.stencil, kind.bars);
            self.kind = kind.next;
        }
    }

    /// Brings the tiles up to date with its pieces.
    pub(super) fn mark<W: Word>(&mut self, kinds: &[Kind<W>], store: &mut Store<W>) {
        if self.unmarked != 0 {
            dispatch!(store.level, simd => self.mark_with(simd, &kinds[self.kind], store));
        }
    }

    #[inline(always)]
    fn mark_with<S: Simd, W: Word>(&mut self, simd: S, kind: &Kind<W>, store: &mut Store<W>) {
        let cells = std::mem::take(&mut self.unmarked);
        match self.cursor.run(cells) {
            Some(run) => run.put(simd, store, kind.stamp, &kind.stencil, kind.bars),
            None => ones(cells)
                .for_each(|bit| store.put(self.cursor.places[bit % 64], kind.stamp, &kind.stencil, kind.bars)),
        }
    }

    /// Tells the output of the pieces in the window.
    pub(super) fn report(&mut self, number: usize, board: &Board, pending: &mut Pending) {
        let placed = std::mem::take(&mut self.placed);
        if placed == 0 || !self.is_turned {
            return pending.add(number, self.cursor.first, placed);
        }
        let index = |bit: u32| board.index(self.cursor.cell(bit)).map_or(OUT, |index| index as u64);
        let (low, high) = (placed.trailing_zeros(), placed.ilog2());
        let (from, to) = (index(low), index(high));
        // A straight window runs along one of the board's own lines, one way or the other, unless it passes a corner.
        let is_straight = from.abs_diff(to) == u64::from(high - low)
            && board.lines().is_some_and(|lines| lines.line_of(from).0 == lines.line_of(to).0);
        match is_straight {
            true if from <= to => pending.add(number, from, placed >> low),
            true => pending.add(number, to, placed.reverse_bits() >> (63 - high)),
            false => ones(placed).for_each(|bit| pending.add(number, index(bit as u32), 1)),
        }
    }
}
