//! What two armies have to do with each other while both stay on their lines.

use super::army::Army;
use super::geometry::{Geometry, Leaps};
use super::leapers::Time;
use super::overlap::Overlap;

/// The stop of an army that has nothing to wait for.
pub(super) const NO_STOP: i64 = i64::MAX;

/// What the pieces on one army's line can do to another's line.
#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    /// If the lines are parallel: how the attacker's lies over the victim's, and the leaps between them.
    pub overlap: Overlap,
    pub leaps: Leaps,
    /// Otherwise each leap joins at most one cell of the one to one cell of the other.
    pub crosses: bool,
    /// The attacker's pieces before this position have been struck from the victim's row.
    pub struck: i64,
    /// No later piece hits a candidate before this position, unless the attacker has first come to a stop of its own.
    /// It means something only while the victim [waits for](Army::waits_for) the attacker.
    pub stop: i64,
    /// The offsets at which the attacker's row lies over the victim's by the leaps of either, ascending. They are
    /// worked out when they are first needed, and mostly serve for many lines.
    pub contest: Vec<i64>,
    /// By how many of them the victim was behind when the stop was found.
    pub behind_by: usize,
    /// If the two are close: the attacker's position p counts as level with the victim's `p + level`.
    pub level: i64,
}

/// The present, and what must be put right before it moves on.
pub(super) struct Clock {
    pub now: Time,
    /// The armies whose arrival must be worked out again.
    pub unscheduled: u64,
    /// The armies whose forecast has turned out wrong.
    pub mistaken: u64,
    pub work: u64,
    /// Cursors this near each other are close.
    pub close: i64,
}

impl Link {
    #[inline(always)]
    pub(super) fn set_stop(&mut self, clock: &mut Clock, attacker: u64, victim: &mut Army, stop: i64) {
        let waited = victim.waits_for & attacker != 0;
        victim.waits_for = victim.waits_for & !attacker | if stop < victim.track.len { attacker } else { 0 };
        let (next_stop, _) = victim.next_stop;
        let old = std::mem::replace(&mut self.stop, stop);
        let is_moved = (stop < next_stop) | (waited & (old <= next_stop) & (old != stop));
        clock.unscheduled |= if is_moved { victim.bit } else { 0 };
    }
}

/// Two armies, with the link onto the first and the link from it.
pub(super) struct Pair<'a> {
    pub geometry: &'a Geometry,
    pub clock: &'a mut Clock,
    pub first: &'a mut Army,
    pub other: &'a mut Army,
    pub incoming: &'a mut Link,
    pub outgoing: &'a mut Link,
}

impl Pair<'_> {
    /// The same two, the other way round.
    #[inline(always)]
    pub(super) fn turned(&mut self) -> Pair<'_> {
        let Self { geometry, clock, first, other, incoming, outgoing } = self;
        Pair { geometry, clock, first: other, other: first, incoming: outgoing, outgoing: incoming }
    }

    /// Gives the first a stop for the other.
    #[inline(always)]
    pub(super) fn set_stop(&mut self, stop: i64) {
        self.incoming.set_stop(self.clock, self.other.bit, self.first, stop);
    }

    #[inline(always)]
    pub(super) fn run_opposite_ways(&self) -> bool {
        self.incoming.overlap.opposed | self.outgoing.overlap.opposed
    }
}
