//! The rules that this engine plays.

use crate::board::{Lines, Offset};
use crate::rule::PlacementRule;

/// Sets of armies are the bits of one word.
pub(super) const MOST_ARMIES: usize = 64;

/// Armies of leapers that take one turn each, in order, on a board of straight lines.
///
/// A rule with an order of turns or with cycles becomes one by giving each turn of its period an army of its own.
/// Those that stand for the same army of the rule are allies: they bar, and are barred by, the same armies.
#[derive(Clone, Debug)]
pub(crate) struct Leapers {
    pub lines: Lines,
    pub armies: Vec<LeaperArmy>,
    /// How many turns make one of the rule's own rounds.
    round: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct LeaperArmy {
    pub leaps: Vec<Offset>,
    /// The armies that it bars, as bits.
    pub targets: u64,
    /// The army of the rule that it plays for.
    pub plays_for: usize,
}

impl Leapers {
    /// `None` if the rule needs another engine.
    pub(crate) fn of(rule: &PlacementRule) -> Option<Self> {
        let PlacementRule { board, cycles, bars, turns, facing: None, blocked: false, first_pieces: _ } = rule else {
            return None;
        };
        let period = turns.period(MOST_ARMIES)?;
        let armies = period.iter().map(|turn| {
            let piece = &cycles[turn.army][turn.piece];
            let barred = period.iter().enumerate().filter(|(_, target)| bars.bars(turn.army, target.army));
            piece.rides().is_empty().then(|| LeaperArmy {
                leaps: piece.leaps().to_vec(),
                targets: barred.map(|(number, _)| 1 << number).sum(),
                plays_for: turn.army,
            })
        });
        Some(Self { lines: board.lines()?, armies: armies.collect::<Option<_>>()?, round: turns.round().len() as u64 })
    }

    /// The first turn after so many of the rule's rounds.
    pub(crate) fn time_after(&self, rounds: u64) -> Time {
        let Some(turns) = rounds.checked_mul(self.round).filter(|&turns| turns < 1 << 56) else { return Time::NEVER };
        let armies = self.armies.len() as u64;
        Time::new(turns / armies, (turns % armies) as usize)
    }

    /// How many of the rule's rounds begin before a time.
    pub(super) fn rounds_begun(&self, time: Time) -> u64 {
        (time.round() * self.armies.len() as u64 + time.army() as u64).div_ceil(self.round)
    }

    /// The turns in so many of the rule's rounds.
    pub(super) fn turns_in(&self, rounds: u64) -> u64 {
        rounds.saturating_mul(self.round)
    }
}

/// The moment just before one army's turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(u64);

impl Time {
    pub(super) const NEVER: Self = Self(i64::MAX as u64);

    #[inline(always)]
    pub(super) fn new(round: u64, army: usize) -> Self {
        Self(round * MOST_ARMIES as u64 + army as u64)
    }

    #[inline(always)]
    pub(super) fn round(self) -> u64 {
        self.0 / MOST_ARMIES as u64
    }

    #[inline(always)]
    pub(super) fn army(self) -> usize {
        (self.0 % MOST_ARMIES as u64) as usize
    }

    /// The moment just after this turn.
    #[inline(always)]
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The same turn, so many rounds later.
    #[inline(always)]
    pub(super) fn after(self, rounds: u64) -> Self {
        Self(self.0 + rounds * MOST_ARMIES as u64)
    }

    /// The same turn, so many rounds earlier.
    #[inline(always)]
    pub(super) fn before(self, rounds: u64) -> Self {
        Self(self.0.saturating_sub(rounds * MOST_ARMIES as u64))
    }

    /// How many pieces an army has placed by now.
    #[inline(always)]
    pub(crate) fn pieces_of(self, army: usize) -> u64 {
        self.round() + u64::from(army < self.army())
    }
}
