//! Decides the turns of a cluster in one register for each army: a *window* on 64 cells.

use fearless_simd::Simd;

use super::recall::Recall;
use super::row::{flip_from, take_from, word_from};
use super::seats::Seats;
use super::texture::{State, Texture};
use super::tuning::{LONG_JUMP, PEACEFUL_WINDOWS};
use crate::bits::below;

/// What decides a window, apart from the candidates in it. Armies are numbered in the order of their turns.
pub(super) struct Setting<const N: usize> {
    /// `unhit[s][t]`: the cells of t's window that a piece of s at bit 0 leaves open. It rotates with the piece.
    pub unhit: [[u64; N]; N],
    /// Pieces go on bits below this one, so that no hit wraps round and no far leap lands among them.
    pub top: i64,
    /// And on bits from this one up.
    pub bottom: i64,
}

impl<const N: usize> Setting<N> {
    /// How much further on the next window may open.
    #[inline(always)]
    fn advance(&self, open: &[u64; N]) -> i64 {
        i64::from(open.iter().fold(1 << self.top, |any, open| any | open).trailing_zeros()) - self.bottom
    }
}

/// A leap from one army's window to somewhere outside another's.
#[derive(Clone, Copy)]
pub(super) struct FarLeap {
    pub source: usize,
    pub target: usize,
    pub distance: i64,
}

/// The outcome of the rounds that fit in a window.
#[derive(Clone, Copy)]
pub(super) struct Decision<const N: usize> {
    pub placed: [u64; N],
    pub open: [u64; N],
    pub rounds: u64,
}

/// Plays up to `most` whole rounds, as long as each of the first `count` armies finds a candidate below its top.
#[inline(always)]
fn decide<const N: usize>(
    unhit: &[[u64; N]; N],
    candidates: [u64; N],
    tops: &[i64; N],
    count: usize,
    most: u64,
) -> Decision<N> {
    let mut decision = Decision { placed: [0; N], open: candidates, rounds: 0 };
    while decision.rounds < most {
        let mut open = decision.open;
        let mut bits = [0; N];
        let mut room = -1;
        for army in 0..count {
            bits[army] = open[army].trailing_zeros();
            room &= i64::from(bits[army]) - tops[army];
            for target in 0..N {
                open[target] &= unhit[army][target].rotate_left(bits[army]);
            }
        }
        if room >= 0 {
            break;
        }
        for (placed, bit) in decision.placed.iter_mut().zip(bits) {
            *placed |= 1 << bit;
        }
        decision.open = open;
        decision.rounds += 1;
    }
    decision
}

/// Decides one window after another, each opening at the rearmost candidate, until `wanted` rounds are played or the
/// next does not fit. Returns the rounds, and whether the armies stopped contesting cells.
#[inline(always)]
pub(super) fn play_windows<S: Simd, const N: usize>(
    simd: S,
    seats: &mut Seats<N>,
    setting: &Setting<N>,
    far_leaps: &[FarLeap],
    mut recall: Option<&mut Recall>,
    wanted: u64,
) -> (u64, bool) {
    let base = seats.extent().0 - setting.bottom;
    let count = seats.count();
    let Seats { ref mut rows, origins, ref mut cursors, ref limits, ref mut lost, .. } = *seats;
    let nearest_limit = limits[..count].iter().fold(i64::MAX, |nearest, &limit| nearest.min(limit));
    let mut state = State { base, pieces: [0; N], candidates: [0; N], rounds: 0, lost: [0; N] };
    for seat in 0..count {
        state.pieces[seat] = word_from(&rows[seat], origins[seat] + base) & below(cursors[seat] - base);
    }
    let mut texture = None;
    // The last pieces that were placed, and how far before this window theirs opened.
    let mut last = ([0; N], 0);
    let mut setting_number = 0;
    let mut peaceful = 0;
    for window in 0_u64.. {
        for seat in 0..count {
            state.candidates[seat] = word_from(&rows[seat], origins[seat] + state.base) ^ state.pieces[seat];
        }
        if state.candidates[..count].iter().fold(false, |any, &open| any | (open << (64 - setting.top) == 0)) {
            let advance = setting.advance(&state.candidates);
            if advance == 0 || state.rounds == 0 || last.1 > LONG_JUMP || state.base + advance >= nearest_limit {
                break;
            }
            state.pieces = each(|seat| state.pieces[seat] >> advance);
            state.base += advance;
            last.1 += advance;
            continue;
        }
        // Many forecasts are over after a few windows.
        if window >= 2 && recall.is_some() && far_leaps.is_empty() {
            match &mut texture {
                None => texture = Some(Texture::new(&state)),
                Some(texture) => texture.skip(simd, &mut state, &mut rows[..count], &origins, nearest_limit, wanted),
            }
        }
        let State { base, candidates, .. } = state;
        let most = wanted - state.rounds;
        let is_whole = base + setting.top <= nearest_limit;
        let tops = if is_whole { [setting.top; N] } else { each(|seat| setting.top.min(limits[seat] - base)) };
        let mut slot = None;
        if let Some(recall) = recall.as_deref_mut()
            && is_whole
            && recall.is_worthwhile()
        {
            if setting_number == 0 {
                setting_number = recall.number(setting, count);
            }
            slot = Some((Recall::slot(setting_number, &candidates), recall));
        }
        let decision = match slot.as_mut().and_then(
            #[inline(always)]
            |(slot, recall)| recall.find(slot, &candidates),
        ) {
            Some(decision) if decision.rounds <= most => decision,
            _ => {
                let decision = decide(&setting.unhit, candidates, &tops, count, most);
                if let Some((slot, recall)) = slot.filter(|_| decision.rounds < most) {
                    recall.store(&slot, &candidates, &decision);
                }
                decision
            }
        };
        if decision.rounds == 0 {
            break;
        }
        let advance = setting.advance(&decision.open);
        let mut any_lost = 0;
        for seat in 0..count {
            let lost = candidates[seat] ^ decision.open[seat] ^ decision.placed[seat];
            flip_from(&mut rows[seat], origins[seat] + base, lost);
            state.lost[seat] += u64::from(lost.count_ones());
            state.pieces[seat] = (state.pieces[seat] | decision.placed[seat]) >> advance;
            any_lost |= lost;
        }
        for &FarLeap { source, target, distance } in far_leaps.iter().filter(|leap| leap.distance > 0) {
            let taken = take_from(&mut rows[target], origins[target] + base + distance, { decision.placed }[source]);
            lost[target] += u64::from(taken.count_ones());
            any_lost |= taken;
        }
        last = (decision.placed, advance);
        state.base += advance;
        state.rounds += decision.rounds;
        peaceful = if any_lost == 0 { peaceful + 1 } else { 0 };
        if state.rounds == wanted || peaceful == PEACEFUL_WINDOWS {
            break;
        }
    }
    if state.rounds > 0 {
        for seat in 0..count {
            cursors[seat] = state.base - last.1 + 64 - i64::from(last.0[seat].leading_zeros());
            lost[seat] += state.lost[seat];
        }
    }
    (state.rounds, peaceful == PEACEFUL_WINDOWS)
}

/// `std::array::from_fn`, but sure to be inlined into code for wider vectors.
#[inline(always)]
pub(super) fn each<T: Copy + Default, const N: usize>(mut value: impl FnMut(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    for (index, slot) in values.iter_mut().enumerate() {
        *slot = value(index);
    }
    values
}
