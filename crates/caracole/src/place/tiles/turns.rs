//! The tile engine's inner loops: turns within the armies' present windows.

use std::cmp::Reverse;

use super::TileEngine;
use super::army::Army;
use super::store::Word;
use crate::bits::{below, ones};
use crate::board::{Cell, Offset, Rect};
use crate::place::turnwise::Pending;

impl<W: Word> TileEngine<W> {
    /// Plays until `last_turn`, or until the army on turn has used up its window.
    pub(super) fn play_turns(&mut self, last_turn: u64, pending: &mut Pending) {
        let is_apart = |army: &Army| army.is_out() || (army.neighbours == 0 && !army.is_restless);
        if !self.axes.is_empty() || !self.armies.iter().all(is_apart) {
            self.is_sifted = false;
            self.play_singly(last_turn, pending);
            return;
        }
        if !std::mem::replace(&mut self.is_sifted, true) {
            self.armies.iter_mut().enumerate().for_each(|(number, army)| army.cursor.sift(&self.store, number));
        }
        while self.turn < last_turn {
            self.play_rounds(last_turn);
            if !self.play_singly(last_turn.min(self.turn + self.round.len() as u64), pending) {
                return;
            }
        }
    }

    /// Works out what the window of an army is near, and where it is quiet. No cell is, if turns are logged.
    pub(super) fn survey_window(&mut self, number: usize, is_logged: bool) {
        let army = &mut self.armies[number];
        let has_no_tracks = || self.kinds.iter().all(|kind| kind.turn.army != number || kind.tracks.is_empty());
        army.quiet = match is_logged || !self.axes.is_empty() {
            true => 0,
            false if has_no_tracks() => u64::MAX,
            false => army.cursor.held(),
        };
        let margin = Offset::new(self.reach, self.reach);
        let reached = Rect { min: army.cursor.bounds.min - margin, max: army.cursor.bounds.max + margin };
        let is_playing = army.cursor.open != 0;
        let mut neighbours = 0;
        for (other, army) in self.armies.iter_mut().enumerate().filter(|&(other, _)| other != number) {
            let is_near =
                u32::from(is_playing && army.cursor.open != 0 && reached.overlap(army.cursor.bounds).is_some());
            army.neighbours = army.neighbours & !(1 << number) | is_near << number;
            neighbours |= is_near << other;
        }
        self.armies[number].neighbours = neighbours;
    }

    /// Plays as many whole rounds as every army has quiet cells for. The windows must be apart, and sifted.
    #[inline(never)]
    fn play_rounds(&mut self, last_turn: u64) {
        let mut rounds = 64;
        for army in self.armies.iter().filter(|army| !army.is_out()) {
            let cells =
                (army.cursor.open & below((army.cursor.open & !army.quiet).trailing_zeros().into())).count_ones();
            rounds = rounds.min(cells / army.turns_a_round);
        }
        let turns = u64::from(rounds) * self.round.len() as u64;
        if rounds == 0 || turns > last_turn - self.turn {
            return;
        }
        self.turn += turns;
        for army in self.armies.iter_mut().filter(|army| !army.is_out()) {
            let open = (0..rounds * army.turns_a_round).fold(army.cursor.open, |open, _| open & (open - 1));
            let taken = army.cursor.open ^ open;
            let kind = &self.kinds[army.kind];
            if kind.next == army.kind {
                self.store.put_all(&army.cursor.places, taken, kind.stamp, &kind.stencil, kind.bars);
            } else {
                for bit in ones(taken) {
                    let kind = &self.kinds[army.kind];
                    self.store.put(army.cursor.places[bit], kind.stamp, &kind.stencil, kind.bars);
                    army.kind = kind.next;
                }
            }
            army.placed |= taken;
            army.cursor.open = open;
            army.cursor.index = army.cursor.first + u64::from(taken.ilog2()) + 1;
        }
    }

    /// Plays turn by turn. Returns false if the army on turn has used up its window.
    #[inline(never)]
    fn play_singly(&mut self, last_turn: u64, pending: &mut Pending) -> bool {
        while self.turn < last_turn {
            let number = self.round[self.place_in_round];
            let has_placed =
                (self.can_reopen && self.take_reopened(number, pending)) || self.take_next(number, pending);
            if !has_placed && !self.armies[number].is_out() {
                return false;
            }
            if !has_placed {
                self.armies[number].kind = self.kinds[self.armies[number].kind].next;
            }
            self.turn += 1;
            self.place_in_round = if self.place_in_round + 1 == self.round.len() { 0 } else { self.place_in_round + 1 };
        }
        true
    }

    /// Puts an army's piece on the first open cell of its window, if there is one.
    #[inline(always)]
    fn take_next(&mut self, number: usize, pending: &mut Pending) -> bool {
        loop {
            let army = &mut self.armies[number];
            let open = army.cursor.open;
            if open == 0 {
                return false;
            }
            let bit = open.trailing_zeros();
            let place = army.cursor.places[bit as usize];
            army.cursor.open = open & (open - 1);
            if self.store.word(place) >> number & 1 == 1 {
                continue;
            }
            let is_quiet = army.quiet >> bit & 1 == 1 && army.riders.is_empty();
            if !is_quiet && !self.try_with_rays(number, self.armies[number].cursor.cell(bit), pending) {
                continue;
            }
            let army = &mut self.armies[number];
            let kind = &self.kinds[army.kind];
            army.kind = kind.next;
            army.placed |= 1 << bit;
            army.cursor.index = army.cursor.first + u64::from(bit) + 1;
            self.store.put(place, kind.stamp, &kind.stencil, kind.bars);
            return true;
        }
    }

    /// The same for the cells that have reopened behind its cursor.
    #[inline(never)]
    fn take_reopened(&mut self, number: usize, pending: &mut Pending) -> bool {
        while let Some(Reverse((_, cell))) = self.armies[number].reopened.pop() {
            if self.store.read(cell) >> number & 1 == 0 && self.try_with_rays(number, cell, pending) {
                let kind = self.armies[number].kind;
                self.armies[number].kind = self.kinds[kind].next;
                self.rule.board().index(cell).into_iter().for_each(|index| pending.add(number, index as u64, 1));
                self.put(cell, kind);
                return true;
            }
        }
        false
    }

    /// Says whether a cell that the tiles leave open to an army is open to it. If so, its piece is about to stand
    /// there, and all but the tiles learn of that.
    #[inline(never)]
    fn try_with_rays(&mut self, number: usize, cell: Cell, pending: &mut Pending) -> bool {
        let Army { kind, ref riders, .. } = self.armies[number];
        let is_ridden = if self.axes.is_empty() {
            riders.iter().any(|&kind| self.kinds[kind].tracks.iter().any(|tracks| tracks.attack(cell)))
        } else {
            !riders.is_empty() && self.is_in_sight(number, cell)
        };
        if is_ridden {
            return false;
        }
        pending.log.iter_mut().for_each(|log| log.push((self.turn, cell)));
        self.block(cell, kind);
        if self.hold_tracks(cell, kind) && pending.log.is_none() {
            self.armies[number].quiet |= self.armies[number].cursor.held();
        }
        true
    }

    /// Takes in a free rider, and says whether it opens a new track.
    #[inline(always)]
    pub(super) fn hold_tracks(&mut self, cell: Cell, kind: usize) -> bool {
        let kind = &mut self.kinds[kind];
        let mut is_new = false;
        for (ride, tracks) in kind.tracks.iter_mut().enumerate() {
            if tracks.add(cell) {
                kind.targets.iter().for_each(|&target| self.armies[target].cursor.bar(&tracks.ride, cell));
                self.armies[kind.turn.army].cursor.hold(ride, cell);
                is_new = true;
            }
        }
        is_new
    }

    pub(super) fn put(&mut self, cell: Cell, kind: usize) {
        let (place, kind) = (self.store.place(cell), &self.kinds[kind]);
        self.store.put(place, kind.stamp, &kind.stencil, kind.bars);
    }
}
