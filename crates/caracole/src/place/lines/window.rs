//! Decides the turns of a cluster in one register for each army: a *window* on 64 cells.

use super::army::Army;
use super::leapers::MOST_ARMIES;
use super::recall::Recall;
use super::row::{flip_from, word_from};
use super::texture::{State, Texture};
use super::tuning::PEACEFUL_WINDOWS;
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

/// A leap from one army's window to somewhere past another's.
#[derive(Clone, Copy)]
pub(super) struct FarLeap {
    pub source: usize,
    pub target: usize,
    pub distance: i64,
}

/// A member of a cluster. Its cursor and limit are measured from its origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Player {
    pub army: usize,
    pub origin: i64,
    pub cursor: i64,
    /// Its pieces must lie before this.
    pub limit: i64,
    /// The candidates that it has lost.
    pub lost: u64,
}

/// The outcome of the rounds that fit in a window.
#[derive(Clone, Copy)]
pub(super) struct Decision<const N: usize> {
    pub placed: [u64; N],
    pub open: [u64; N],
    pub rounds: u64,
}

/// Plays whole rounds, as long as each of the first `count` armies finds a candidate below its top.
#[inline(always)]
fn decide<const N: usize>(unhit: &[[u64; N]; N], candidates: [u64; N], tops: &[i64; N], count: usize) -> Decision<N> {
    let mut decision = Decision { placed: [0; N], open: candidates, rounds: 0 };
    loop {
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
            return decision;
        }
        for (placed, bit) in decision.placed.iter_mut().zip(bits) {
            *placed |= 1 << bit;
        }
        decision.open = open;
        decision.rounds += 1;
    }
}

/// Decides one window after another, each opening at the rearmost cursor, until the first `count` players have had
/// `wanted` rounds or one of them cannot go on. Returns the rounds, and whether they stopped contesting cells.
#[inline(always)]
pub(super) fn play_windows<const N: usize>(
    armies: &mut [Army],
    players: &mut [Player; N],
    count: usize,
    setting: &Setting<N>,
    far_leaps: &[FarLeap],
    mut recall: Option<&mut Recall>,
    wanted: u64,
) -> (u64, bool) {
    let mut seats = [u8::MAX; MOST_ARMIES];
    for (seat, player) in players[..count].iter().enumerate() {
        seats[player.army] = seat as u8;
    }
    let mut rows: [&mut [u64]; N] = std::array::from_fn(|_| &mut [][..]);
    let mut origins = [0; N];
    for (army, seat) in armies.iter_mut().zip(seats.iter().map(|&seat| usize::from(seat))).filter(|&(_, seat)| seat < N)
    {
        let (words, first_bit) = army.row.words_mut();
        rows[seat] = words;
        origins[seat] = first_bit + players[seat].origin;
    }
    let nearest_limit = players[..count].iter().fold(i64::MAX, |nearest, player| nearest.min(player.limit));
    let base = players[..count].iter().fold(i64::MAX, |rear, player| rear.min(player.cursor)) - setting.bottom;
    let mut state = State { base, pieces: [0; N], candidates: [0; N], rounds: 0, lost: [0; N] };
    for seat in 0..count {
        state.pieces[seat] = word_from(rows[seat], origins[seat] + base) & below(players[seat].cursor - base);
    }
    let mut texture = None;
    // The last window's pieces, and how far before the next it opened.
    let mut last = ([0; N], 0);
    let mut setting_number = 0;
    let mut peaceful = 0;
    for window in 0_u64.. {
        for seat in 0..count {
            state.candidates[seat] = word_from(rows[seat], origins[seat] + state.base) ^ state.pieces[seat];
        }
        if state.candidates[..count].iter().fold(false, |any, &open| any | (open << (64 - setting.top) == 0)) {
            break;
        }
        // Many forecasts are over after a few windows.
        if window >= 2 && recall.is_some() && far_leaps.is_empty() {
            match &mut texture {
                None => texture = Some(Texture::new(&state)),
                Some(texture) => texture.skip(&mut state, &mut rows[..count], &origins, nearest_limit, wanted),
            }
        }
        let State { base, candidates, .. } = state;
        let tops = if base + setting.top <= nearest_limit {
            [setting.top; N]
        } else {
            each(|seat| setting.top.min(players[seat].limit - base))
        };
        let mut slot = None;
        if let Some(recall) = recall.as_deref_mut()
            && base + setting.top <= nearest_limit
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
            Some(decision) => decision,
            None => {
                let decision = decide(&setting.unhit, candidates, &tops, count);
                if let Some((slot, recall)) = slot {
                    recall.store(&slot, &candidates, &decision);
                }
                decision
            }
        };
        if decision.rounds == 0 {
            break;
        }
        let next = decision.open.iter().fold(1 << setting.top, |any, open| any | open).trailing_zeros();
        let advance = i64::from(next) - setting.bottom;
        let mut any_lost = 0;
        for seat in 0..count {
            let lost = candidates[seat] ^ decision.open[seat] ^ decision.placed[seat];
            flip_from(rows[seat], origins[seat] + base, lost);
            state.lost[seat] += u64::from(lost.count_ones());
            state.pieces[seat] = (state.pieces[seat] | decision.placed[seat]) >> advance;
            any_lost |= lost;
        }
        for &FarLeap { source, target, distance } in far_leaps {
            let bit = origins[target] + base + distance;
            let lost = word_from(rows[target], bit) & { decision.placed }[source];
            if lost != 0 {
                flip_from(rows[target], bit, lost);
                players[target].lost += u64::from(lost.count_ones());
                any_lost |= lost;
            }
        }
        last = (decision.placed, advance);
        state.base += advance;
        state.rounds += decision.rounds;
        peaceful = if any_lost == 0 { peaceful + 1 } else { 0 };
        if state.rounds >= wanted || peaceful == PEACEFUL_WINDOWS {
            break;
        }
    }
    for (seat, player) in players[..count].iter_mut().enumerate() {
        player.cursor = state.base - last.1 + 64 - i64::from(last.0[seat].leading_zeros());
        player.lost += state.lost[seat];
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
