//! The tile engine's inner loops: turns within the armies' present windows.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use super::TileEngine;
use super::army::Army;
use super::word::Word;
use crate::bits::{below, ones};
use crate::board::Cell;
use crate::place::turnwise::Pending;
use crate::vector::select;

impl<W: Word> TileEngine<W> {
    /// Plays until `last_turn`, or until the army on turn has used up its window.
    pub(super) fn play_turns(&mut self, last_turn: u64, pending: &mut Pending) {
        if self.armies[self.round[self.place_in_round]].is_spent() && !self.can_reopen {
            return;
        }
        let needs_tiles = |army: &Army| !army.is_out() && (army.tangled != 0 || !army.riders.is_empty());
        if !self.axes.is_empty() || self.armies.iter().any(needs_tiles) {
            for army in &mut self.armies {
                army.mark(&self.kinds, &mut self.store);
                if !army.cursor.is_located {
                    army.cursor.locate(&mut self.store);
                }
            }
            self.is_sifted = false;
            return self.play_on_tiles(last_turn, pending);
        }
        if !std::mem::replace(&mut self.is_sifted, true) {
            self.armies.iter_mut().enumerate().for_each(|(number, army)| army.cursor.sift(&mut self.store, number));
        }
        dispatch!(self.store.level, simd => self.play_sifted(simd, last_turn, pending));
    }

    #[inline(always)]
    fn play_sifted<S: Simd>(&mut self, simd: S, last_turn: u64, pending: &mut Pending) {
        let are_apart = self.armies.iter().all(|army| army.struck == 0);
        while self.turn < last_turn {
            if are_apart {
                self.play_rounds(simd, last_turn);
            }
            let pause = if are_apart { last_turn.min(self.turn + self.round.len() as u64) } else { last_turn };
            if !self.play_in_windows(pause, pending) {
                return;
            }
        }
    }

    /// Plays as many whole rounds as every army has quiet cells for. The windows must be apart, and sifted.
    #[inline(always)]
    fn play_rounds<S: Simd>(&mut self, simd: S, last_turn: u64) {
        let mut rounds = 64;
        for army in self.armies.iter().filter(|army| !army.is_out()) {
            let cells =
                (army.cursor.open & below((army.cursor.open & !army.quiet).trailing_zeros().into())).count_ones();
            rounds = rounds.min(if army.turns_a_round == 1 { cells } else { cells / army.turns_a_round });
        }
        let turns = u64::from(rounds) * self.round.len() as u64;
        if rounds == 0 || turns > last_turn - self.turn {
            return;
        }
        self.turn += turns;
        for army in self.armies.iter_mut().filter(|army| !army.is_out()) {
            let last = select(simd.level(), army.cursor.open, (rounds * army.turns_a_round - 1).into());
            army.take(army.cursor.open & below(last + 1), &self.kinds, &mut self.store);
        }
    }

    /// Plays turn by turn in sifted windows that are not tangled, without a look at the tiles. Returns false if the
    /// army on turn has used up its window.
    #[inline(always)]
    fn play_in_windows(&mut self, last_turn: u64, pending: &mut Pending) -> bool {
        while self.turn < last_turn {
            let number = self.round[self.place_in_round];
            let army = &mut self.armies[number];
            if army.cursor.open != 0 {
                let bit = army.cursor.open.trailing_zeros();
                if army.quiet >> bit & 1 == 0 {
                    self.try_with_rays(number, self.armies[number].cursor.cell(bit), pending);
                }
                self.armies[number].take(1 << bit, &self.kinds, &mut self.store);
                for target in ones(self.armies[number].struck) {
                    self.armies[target].cursor.open &= !self.armies[number].hits[target].of_piece(bit);
                }
            } else if !army.is_out() {
                return false;
            }
            self.end_turn();
        }
        true
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        self.turn += 1;
        self.place_in_round = if self.place_in_round + 1 == self.round.len() { 0 } else { self.place_in_round + 1 };
    }

    /// Plays turn by turn, and tests each cell on the tiles.
    #[inline(never)]
    fn play_on_tiles(&mut self, last_turn: u64, pending: &mut Pending) {
        while self.turn < last_turn {
            let number = self.round[self.place_in_round];
            if self.armies[number].quiet != 0 && dispatch!(self.store.level, _simd => self.play_quietly(last_turn)) {
                continue;
            }
            let has_placed =
                (self.can_reopen && self.take_reopened(number, pending)) || self.take_next(number, pending);
            if !has_placed && !self.armies[number].is_out() {
                return;
            }
            // It may yet take a cell that reopens, with the piece of that turn.
            if !has_placed {
                self.armies[number].kind = self.kinds[self.armies[number].kind].next;
            }
            self.end_turn();
        }
    }

    /// The same while each army finds a quiet cell, with nothing else in the loop. Says whether it played a turn.
    #[inline(always)]
    fn play_quietly(&mut self, last_turn: u64) -> bool {
        let (armies, kinds, round, store) = (&mut self.armies[..], &self.kinds[..], &self.round[..], &mut self.store);
        let (mut left, mut place_in_round) = (last_turn - self.turn, self.place_in_round);
        'turns: while left > 0 {
            let number = round[place_in_round];
            let army = &mut armies[number];
            let mut open = army.cursor.open;
            let (bit, place) = loop {
                let lowest = open & open.wrapping_neg();
                if lowest & army.quiet == 0 {
                    army.cursor.open = open;
                    break 'turns;
                }
                let bit = open.trailing_zeros();
                let place = army.cursor.places[bit as usize];
                open &= open - 1;
                if store.word(place) >> number & 1 == 0 {
                    army.placed |= lowest;
                    break (bit, place);
                }
            };
            let kind = &kinds[army.kind];
            army.kind = kind.next;
            army.cursor.open = open;
            army.cursor.index = army.cursor.first + u64::from(bit) + 1;
            store.put(place, kind.stamp, &kind.stencil, kind.bars);
            left -= 1;
            place_in_round = if place_in_round + 1 == round.len() { 0 } else { place_in_round + 1 };
        }
        self.place_in_round = place_in_round;
        std::mem::replace(&mut self.turn, last_turn - left) < self.turn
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
            if army.quiet >> bit & 1 == 0 && !self.try_with_rays(number, self.armies[number].cursor.cell(bit), pending)
            {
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
