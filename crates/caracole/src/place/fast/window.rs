//! Cursors that are close together: the turns are decided in one register for each army.

use fearless_simd::Simd;

use super::Fast;
use super::recall::Recall;
use super::row::{below, ones};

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
                let mut members = ones(self.plan.members.into());
                let members: [usize; N] = std::array::from_fn(|_| members.next().unwrap_or_default());
                let Some(setting) = self.setting(&members) else { return 0 };
                let mut recall = std::mem::take(&mut self.recalls[N - 1]);
                let rounds = self.slide(&members, &setting, &mut recall, most);
                self.recalls[N - 1] = recall;
                rounds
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
    fn slide<const N: usize>(
        &mut self,
        members: &[usize; N],
        setting: &Setting<N>,
        recall: &mut Recall,
        most: u64,
    ) -> u64 {
        let mut rows = members.map(|army| std::mem::take(&mut self.armies[army].row));
        let middles = members.map(|army| self.armies[army].len / 2);
        // Positions are measured from the middles of the lines.
        let mut cursors = members.map(|army| self.armies[army].along());
        let limits: [i64; N] = std::array::from_fn(|s| self.plan.limits[members[s]] - middles[s]);
        let clusters = members.map(|army| self.plan.clusters[army]);
        let is_one_cluster = clusters[0] == self.plan.members;
        let (mut lost, mut rounds, mut setting_number) = ([0; N], 0, None);
        for window in 0.. {
            let mut bases = [cursors.into_iter().fold(i64::MAX, i64::min) - setting.bottom; N];
            if !is_one_cluster {
                let last_of =
                    |cluster| (0..N).filter(|&t| clusters[t] == cluster).fold(i64::MAX, |last, t| last.min(cursors[t]));
                bases = clusters.map(|cluster| last_of(cluster) - setting.bottom);
            }
            let (mut candidates, mut tops, mut is_whole) = ([0; N], [0; N], most - rounds >= 64);
            for s in 0..N {
                let passed = (cursors[s] - bases[s]).min(63) as u32;
                candidates[s] = rows[s].window(bases[s] + middles[s]) >> passed << passed;
                tops[s] = if cursors[s] - bases[s] < 64 { setting.top.min(limits[s] - bases[s]) } else { 0 };
                is_whole &= tops[s] == setting.top;
            }
            // Most runs are over after a window or two, and would not repay looking their setting up.
            let slot = (is_whole && window >= 2 && self.tuning.recall && recall.is_worthwhile()).then(|| {
                Recall::slot(*setting_number.get_or_insert_with(|| recall.number(setting, setting.top)), &candidates)
            });
            let decision = match slot.as_ref().and_then(|slot| recall.find(slot, &candidates)) {
                Some(decision) => decision,
                None => {
                    let decision = decide(&setting.spares, candidates, tops, most - rounds);
                    self.work += decision.rounds * 2 * N as u64;
                    slot.inspect(|slot| recall.store(slot, &candidates, &decision));
                    decision
                }
            };
            if decision.rounds == 0 {
                break;
            }
            for s in 0..N {
                let spent = candidates[s] ^ decision.open[s];
                rows[s].flip(bases[s] + middles[s], spent ^ decision.placed[s]);
                lost[s] += u64::from(spent.count_ones());
                cursors[s] = bases[s] + i64::from((decision.open[s] | !below(setting.top)).trailing_zeros());
            }
            rounds += decision.rounds;
            self.work += 4 * N as u64;
        }
        for (s, row) in rows.into_iter().enumerate() {
            let army = &mut self.armies[members[s]];
            let start = std::mem::replace(&mut army.cursor, (cursors[s] + middles[s]).min(army.len));
            army.row = row;
            army.lose(lost[s], start, army.cursor + 64);
        }
        rounds
    }
}
