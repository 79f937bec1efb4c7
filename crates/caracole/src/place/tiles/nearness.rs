//! What the windows of the armies can do to each other.

use super::TileEngine;
use super::army::{Army, Kind};
use super::grain::Grain;
use super::word::Word;
use crate::bits::ones;
use crate::board::{Offset, Rect};

/// What a piece in one window closes in another that runs the same way: with bit `64 + n` set, a piece on bit b
/// closes bit `b + n`.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits(u128);

impl Hits {
    /// `None` if a piece's hits depend on more than a shift.
    fn between<W: Word>(army: &Army, kind: &Kind<W>, target: &Army, number: usize) -> Option<Self> {
        let ((from, step), (to, target_step)) = (army.cursor.line()?, target.cursor.line()?);
        let grain = Grain::along(step);
        if army.has_cycle || grain != Grain::along(target_step) {
            return None;
        }
        let way = if target_step == -grain.step() { -1 } else { 1 };
        let combs = if kind.bars.into() >> number & 1 == 1 { &kind.stencil.on(grain).combs[..] } else { &[] };
        let mut hits = 0;
        for combs in [combs, &[(Offset::new(0, 0), 1)]] {
            for &(leap, teeth) in combs {
                let (0, along) = grain.split(from + leap - to) else { continue };
                if step != target_step {
                    return None;
                }
                let bits = ones(teeth).map(|tooth| 64 + way * (along + tooth as i64));
                hits = bits.filter(|bit| (1..128).contains(bit)).fold(hits, |hits, bit| hits | 1 << bit);
            }
        }
        Some(Self(hits))
    }

    #[inline(always)]
    pub(super) fn of_piece(self, bit: u32) -> u64 {
        (self.0 >> 1 >> (!bit & 63)) as u64
    }

    fn of_pieces(self, bits: u64) -> u64 {
        let behind = ones(self.0 as u64).fold(0, |all, bit| all | bits >> (64 - bit));
        ones((self.0 >> 64) as u64).fold(behind, |all, ahead| all | bits << ahead)
    }
}

impl<W: Word> TileEngine<W> {
    /// Works out what the new window of an army is near, and where it is quiet. No cell is, if turns are logged.
    pub(super) fn survey_window(&mut self, number: usize, is_logged: bool) {
        for army in self.armies.iter_mut().filter(|army| (army.struck | army.tangled) >> number & 1 == 1) {
            army.struck &= !(1 << number);
            army.tangled &= !(1 << number);
        }
        let army = &mut self.armies[number];
        (army.struck, army.tangled, army.quiet) = (0, 0, 0);
        if army.cursor.open == 0 || !self.axes.is_empty() {
            return;
        }
        let has_no_tracks = || self.kinds.iter().all(|kind| kind.turn.army != number || kind.tracks.is_empty());
        if !is_logged && army.riders.is_empty() {
            army.quiet = if has_no_tracks() { u64::MAX } else { army.cursor.held() };
        }
        let margin = Offset::new(self.reach, self.reach);
        let reached = Rect { min: army.cursor.bounds.min - margin, max: army.cursor.bounds.max + margin };
        for other in 0..self.armies.len() {
            let Army { cursor, unmarked, .. } = &self.armies[other];
            let matters = other != number || self.rule.bars().bars(number, number);
            if matters && cursor.open | unmarked != 0 && reached.overlap(cursor.bounds).is_some() {
                self.relate(number, other);
            }
        }
    }

    fn relate(&mut self, number: usize, other: usize) {
        let hits = |from: usize, to: usize| {
            Hits::between(&self.armies[from], &self.kinds[self.armies[from].kind], &self.armies[to], to)
        };
        let Some((given, taken)) = hits(number, other).and_then(|given| Some((given, hits(other, number)?))) else {
            if self.armies[other].unmarked != 0 {
                self.armies[other].mark(&self.kinds, &mut self.store);
                self.is_sifted = false;
            }
            self.armies[number].tangled |= u32::from(self.armies[other].cursor.open != 0) << other;
            return;
        };
        self.armies[number].cursor.open &= !taken.of_pieces(self.armies[other].unmarked);
        for (from, to, hits) in [(number, other, given), (other, number, taken)] {
            let strikes = hits.of_pieces(self.armies[from].cursor.open) & self.armies[to].cursor.open != 0;
            self.armies[from].struck |= u32::from(strikes) << to;
            self.armies[from].hits[to] = hits;
        }
    }
}
