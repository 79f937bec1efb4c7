//! Cursors that are close together: the turns are decided in one register for each army.

use fearless_simd::Simd;

use super::Fast;
use super::recall::Recall;
use super::row::{below, ones};
use super::tuning::cost;
use crate::rule::MAX_ARMIES;

/// What decides a window, apart from the candidates in it.
pub(super) struct Setting<const N: usize> {
    /// `spares[s][t]`: the cells of t's window that a piece of s at bit 0 leaves open. It rotates with the piece.
    pub spares: [[u64; N]; N],
    /// Pieces go on bits below this one, so that all that they hit lies in the window.
    top: i64,
    /// And on bits from this one up.
    bottom: i64,
}

/// The outcome of the rounds that fit in a window.
#[derive(Clone, Copy)]
pub(super) struct Decision<const N: usize> {
    pub placed: [u64; N],
    pub open: [u64; N],
    pub rounds: u64,
}

/// Plays whole rounds, as long as every army finds a candidate below its top.
#[inline(always)]
fn decide<const N: usize>(spares: &[[u64; N]; N], candidates: [u64; N], tops: [i64; N], most: u64) -> Decision<N> {
    let mut decision = Decision { placed: [0; N], open: candidates, rounds: 0 };
    while decision.rounds < most {
        let (mut open, mut bits, mut room) = (decision.open, [0; N], -1);
        for army in 0..N {
            bits[army] = open[army].trailing_zeros();
            room &= i64::from(bits[army]) - tops[army];
            for target in 0..N {
                open[target] &= spares[army][target].rotate_left(bits[army]);
            }
        }
        if room >= 0 {
            break;
        }
        for (placed, bit) in decision.placed.iter_mut().zip(bits) {
            *placed |= 1 << bit;
        }
        (decision.open, decision.rounds) = (open, decision.rounds + 1);
    }
    decision
}

impl Fast {
    /// Lets the members of all clusters play up to `most` rounds, and returns how many they played.
    #[inline(always)]
    pub(super) fn play_windows<S: Simd>(&mut self, simd: S, most: u64) -> u64 {
        match self.plan.members.count_ones() as usize {
            count if count > self.tuning.window_armies => 0,
            1 => self.windows::<S, 1>(simd, most),
            2 => self.windows::<S, 2>(simd, most),
            3 => self.windows::<S, 3>(simd, most),
            4 => self.windows::<S, 4>(simd, most),
            5 => self.windows::<S, 5>(simd, most),
            6 => self.windows::<S, 6>(simd, most),
            7 => self.windows::<S, 7>(simd, most),
            8 => self.windows::<S, 8>(simd, most),
            _ => 0,
        }
    }

    #[inline(never)]
    fn windows<S: Simd, const N: usize>(&mut self, simd: S, most: u64) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut rest = ones(self.plan.members);
                let members = each(|_| rest.next().unwrap_or_default() % MAX_ARMIES);
                let Some(setting) = self.setting(&members) else { return 0 };
                self.slide::<N>(&members, &setting, most)
            },
        )
    }

    /// `None` if the members' leaps leave no room in a window, or if they run opposite ways.
    #[inline(always)]
    fn setting<const N: usize>(&self, members: &[usize; N]) -> Option<Setting<N>> {
        let mut setting = Setting { spares: [[u64::MAX; N]; N], top: 64, bottom: 0 };
        for (s, &attacker) in members.iter().enumerate() {
            setting.spares[s][s] = !1;
            let neighbours = self.armies[attacker].parallel & self.plan.clusters[attacker];
            for (t, &target) in members.iter().enumerate().filter(|&(_, target)| neighbours >> target & 1 == 1) {
                let link = &self.geometry.links[self.tie_of(attacker, target).link];
                let (lowest, bits) = match link.patterns[..] {
                    [] => continue,
                    [pattern] if !link.opposed => pattern,
                    _ => return None,
                };
                let lowest = lowest + self.armies[attacker].len / 2 - self.armies[target].len / 2;
                setting.spares[s][t] &= !bits.rotate_left(lowest as u32 % 64);
                setting.bottom = setting.bottom.max(-lowest);
                setting.top = setting.top.min(i64::from(bits.leading_zeros()) + 1 - lowest);
            }
        }
        (setting.bottom < setting.top).then_some(setting)
    }

    /// Decides one window after another, each opening at its cluster's last cursor.
    #[inline(always)]
    fn slide<const N: usize>(&mut self, members: &[usize; N], setting: &Setting<N>, most: u64) -> u64 {
        let (plan, armies, recall) = (&self.plan, &mut self.armies[..], &mut self.recalls[N - 1]);
        // Positions are measured from the middles of the lines.
        let middles: [i64; N] = each(|s| armies[members[s]].len / 2);
        let mut cursors: [i64; N] = each(|s| armies[members[s]].along());
        let limits: [i64; N] = each(|s| plan.limits[members[s]] - middles[s]);
        let clusters: [u32; N] = each(|s| plan.clusters[members[s]]);
        let (mut spent, mut rounds, mut number, mut work) = ([0; N], 0, None, 0);
        for window in 0_u64.. {
            let last_of = |cluster: u32| {
                (0..N).fold(i64::MAX, |last, t| if clusters[t] & cluster != 0 { last.min(cursors[t]) } else { last })
            };
            let bases: [i64; N] = if clusters[0] == plan.members {
                [cursors.iter().fold(i64::MAX, |last, &cursor| last.min(cursor)) - setting.bottom; N]
            } else {
                each(|s| last_of(clusters[s]) - setting.bottom)
            };
            let (mut candidates, mut tops, mut is_whole) = ([0; N], [0; N], most - rounds >= 64);
            for s in 0..N {
                candidates[s] = armies[members[s]].row.window(bases[s] + middles[s]) & !below(cursors[s] - bases[s]);
                tops[s] = setting.top.min(limits[s] - bases[s]);
                is_whole &= tops[s] == setting.top;
            }
            // Most runs are over after a few windows, and would not repay looking their setting up.
            let decision = if is_whole && window >= 4 && self.tuning.recall && recall.is_worthwhile() {
                let slot =
                    Recall::slot(*number.get_or_insert_with(|| recall.number(setting, setting.top)), &candidates);
                match recall.find(&slot, &candidates) {
                    Some(decision) => decision,
                    None => {
                        let decision = decide(&setting.spares, candidates, tops, u64::MAX);
                        recall.store(&slot, &candidates, &decision);
                        decision
                    }
                }
            } else {
                let decision = decide(&setting.spares, candidates, tops, most - rounds);
                work += (decision.rounds + 1) * (N * N) as u64;
                decision
            };
            if decision.rounds == 0 {
                break;
            }
            for s in 0..N {
                let gone = candidates[s] ^ decision.open[s];
                armies[members[s]].row.flip(bases[s] + middles[s], gone ^ decision.placed[s]);
                spent[s] += u64::from(gone.count_ones());
                cursors[s] = bases[s] + i64::from((decision.open[s] | !below(setting.top)).trailing_zeros());
            }
            (rounds, work) = (rounds + decision.rounds, work + cost::WINDOW * N as u64);
        }
        self.work += work;
        for s in 0..N {
            let army = &mut armies[members[s]];
            let start = std::mem::replace(&mut army.cursor, (cursors[s] + middles[s]).min(army.len));
            army.lose(spent[s], start, army.cursor + 64);
        }
        rounds
    }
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
