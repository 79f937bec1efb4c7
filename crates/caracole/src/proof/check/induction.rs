//! The step that covers infinitely many rings: every side of every ring far enough out obeys the rule.

use super::growing::{Doubt, Growing};
use super::layout::Layout;
use super::obeys::{Line, Neighbour, Objection, check_side, neighbours};
use crate::Status;
use crate::number::grouped;
use crate::proof::Certificate;
use crate::rule::army_name;

/// No family of rings starts further out, or has a longer stride. This keeps the arithmetic far from overflow.
const MAX_RING: i128 = 1_000_000_000_000;
/// The checker gives up after so many steps: some minutes' work.
const MAX_STEPS: u64 = 20_000_000_000;
/// About how many nanoseconds a step takes.
const COST_OF_A_STEP: u64 = 10;

/// Why a certificate was not accepted.
#[derive(Clone, Debug)]
pub(in crate::proof) struct Rejection {
    pub reason: String,
    /// A ring on which the pattern breaks the rule, if one was found.
    pub ring: Option<u64>,
}

impl From<String> for Rejection {
    fn from(reason: String) -> Self {
        Self { reason, ring: None }
    }
}

/// One side of the rings `first + gap * i + stride * t`, for every i below `count` and every t.
#[derive(Clone, Copy, Debug)]
struct Rings {
    side: usize,
    first: i128,
    gap: i128,
    count: i128,
    stride: i128,
}

#[derive(Debug)]
pub(in crate::proof) struct Induction {
    neighbours: Vec<Neighbour>,
    /// What is still to be checked.
    open: Vec<Rings>,
    steps: u64,
}

impl Induction {
    pub(crate) fn new(certificate: &Certificate) -> Self {
        let game = &certificate.game;
        let first = (certificate.ring + game.depth).into();
        let period = certificate.period().into();
        Self {
            neighbours: neighbours(game),
            open: (0..game.sides.count())
                .map(|side| Rings { side, first, gap: 1, count: period, stride: period })
                .collect(),
            steps: 0,
        }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// About how many nanoseconds it has worked.
    pub(crate) fn work(&self) -> u64 {
        self.steps * COST_OF_A_STEP
    }

    /// Works for about `budget` nanoseconds. It is done only when it has accepted every ring.
    pub(crate) fn advance(&mut self, layout: &Layout, budget: u64) -> Result<Status, Rejection> {
        let pause = self.work().saturating_add(budget);
        while self.work() <= pause {
            let Some(rings) = self.open.pop() else { return Ok(Status::Done) };
            if rings.count > 1 {
                self.open.push(Rings { first: rings.first + rings.gap, count: rings.count - 1, ..rings });
            }
            self.steps += 100;
            if self.steps > MAX_STEPS || rings.stride > MAX_RING || rings.first > MAX_RING {
                return Err(too_intricate());
            }
            self.check(layout, Rings { count: 1, ..rings })?;
        }
        Ok(Status::Running)
    }

    /// Accepts one family of rings, or replaces it with smaller families that cover the same rings.
    fn check(&mut self, layout: &Layout, rings: Rings) -> Result<(), Rejection> {
        let Rings { first, stride, .. } = rings;
        let line = Line { ring: Growing::new(first, stride), side: rings.side };
        match check_side(layout, line, &self.neighbours, &mut self.steps) {
            Ok(()) => {}
            Err(Objection::Doubt(Doubt::Uneven(classes))) => {
                self.open.push(Rings { gap: stride, count: classes, stride: stride.saturating_mul(classes), ..rings });
            }
            Err(Objection::Doubt(Doubt::Unsettled(number))) => {
                let early = number.settling_time(MAX_RING / stride).ok_or_else(too_intricate)?;
                self.open.push(Rings { gap: stride, count: early, stride: 0, ..rings });
                self.open.push(Rings { first: first + early * stride, ..rings });
            }
            Err(Objection::Broken(army)) => {
                let (side, ring, army) = (rings.side + 1, grouped(first), army_name(army));
                let reason = format!("the pattern breaks the rule for {army} on side {side} of ring {ring}");
                return Err(Rejection { reason, ring: Some(first as u64) });
            }
            Err(Objection::TooIntricate) => return Err(too_intricate()),
        }
        Ok(())
    }
}

fn too_intricate() -> Rejection {
    "the pattern is too intricate for the checker, which gave up".to_owned().into()
}
