//! Chooses between batches and the crowd, by what batches have lately cost.

use super::tuning::{LONGEST_CROWD, cost};

#[derive(Debug, Default)]
pub(super) struct Regime {
    /// How much more the recent batches cost than the crowd would have.
    debt: i64,
    /// The crowd plays until this round.
    pub crowd_until: u64,
    /// How many times the cost of a switch its last stay was worth.
    stay: u64,
}

impl Regime {
    /// Books batches that ended with round `now`. Once they have lost the cost of a switch, the crowd takes over,
    /// for twice as long each time that batches fail to pay in between.
    #[inline(always)]
    pub(super) fn charge(&mut self, work: u64, rounds: u64, now: u64, armies: u64, line_len: u64) {
        let (round, switch) = (armies * cost::CROWD_TURN, cost::SWITCH + armies * line_len / 8);
        self.debt += work as i64 - (rounds * round) as i64;
        if self.debt > switch as i64 {
            self.stay = (2 * self.stay).clamp(4, LONGEST_CROWD);
            (self.debt, self.crowd_until) = (0, now + self.stay * switch / round);
        } else if self.debt < -(switch as i64) {
            (self.debt, self.stay) = (-(switch as i64), 0);
        }
    }
}
