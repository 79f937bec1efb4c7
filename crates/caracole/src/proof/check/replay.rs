//! The rule played from the empty board, one piece at a time, with no code of the engines.

use super::Game;
use super::base::BaseCase;
use super::layout::Layout;
use super::sides::{Place, Sides, heading};
use crate::board::{Cell, Offset};
use crate::number::grouped;
use crate::{Advice, Claim, Result, Status};

#[derive(Debug)]
struct Army {
    leaps: Vec<Offset>,
    /// Bit j: it bars army j.
    bars: u32,
    cursor: i64,
    /// From a label below `aimed_until`, it attacks the labels `base + heading * label`.
    /// Away from the corners those numbers stay the same along a side.
    targets: Vec<(i64, i64)>,
    aimed_until: i64,
}

impl Army {
    /// Works out its targets from a label, and returns a label above all that it touches until it must aim again.
    fn aim(&mut self, sides: &Sides, label: i64) -> i64 {
        let side_of = |place: Place| &sides.of_ring(place.ring)[place.side];
        let ahead = |place: Place| side_of(place).len(place.ring as u64) as i128 - place.position;
        let cell = sides.cell(label as u128);
        let here = sides.place(cell);
        let mut room = here.map_or(1, ahead);
        let mut furthest = label;
        self.targets.clear();
        for target in self.leaps.iter().map(|&leap| cell + leap) {
            let Some(there) = sides.place(target) else {
                self.targets.extend((target == Cell::ORIGIN).then_some((0, 0)));
                room = 1;
                continue;
            };
            let heading = here.map_or(0, |here| heading(side_of(here), side_of(there))) as i64;
            room = room.min(match heading {
                1 => ahead(there),
                -1 => there.position + 1,
                _ => 1,
            });
            let index = sides.index(there) as i64;
            self.targets.push((index - heading * label, heading));
            furthest = furthest.max(index);
        }
        self.aimed_until = label + room as i64;
        furthest + room as i64
    }
}

#[derive(Debug)]
pub(super) struct OwnReplay {
    armies: Vec<Army>,
    /// For each label from `forgotten` on, the armies that may not take it.
    closed: Vec<u32>,
    forgotten: i64,
    claim: Claim,
}

impl OwnReplay {
    pub(super) fn new(game: &Game, claim: Claim) -> Self {
        let army = |army: usize| Army {
            leaps: game.leaps(army).to_vec(),
            bars: game.barred_by(army),
            cursor: 0,
            targets: Vec::new(),
            aimed_until: 0,
        };
        Self { armies: (0..game.plain.armies()).map(army).collect(), closed: Vec::new(), forgotten: 0, claim }
    }

    /// About how many nanoseconds a round takes.
    pub(super) fn cost_of_a_round(&self) -> u64 {
        self.armies.iter().map(|army| 10 + army.leaps.len() as u64).sum()
    }

    /// How many labels every cursor has passed.
    pub(super) fn final_cells(&self) -> u64 {
        self.armies.iter().map(|army| army.cursor as u64).min().unwrap_or(0)
    }

    pub(super) fn advance(&mut self, budget: u64, layout: &Layout, base: &mut BaseCase) -> Result<Status> {
        let cost_of_a_round = self.cost_of_a_round();
        let mut work = 0;
        while work <= budget {
            let behind = self.final_cells();
            if behind >= base.rim.end {
                return Ok(Status::Done);
            }
            let passed = (behind as i64 - self.forgotten) as usize;
            if passed > self.closed.len() / 2 {
                self.closed.drain(..passed);
                self.forgotten = behind as i64;
            }
            for army in 0..self.armies.len() {
                base.record(layout, army, self.take_turn(&layout.sides, army, &mut work)? as u64);
            }
            work += cost_of_a_round;
        }
        Ok(Status::Running)
    }

    fn take_turn(&mut self, sides: &Sides, number: usize, work: &mut u64) -> Result<i64> {
        let Self { armies, closed, forgotten, claim } = self;
        let army = &mut armies[number];
        let mut label = army.cursor;
        while closed.get((label - *forgotten) as usize).is_some_and(|closed| closed >> number & 1 == 1) {
            label += 1;
        }
        if label >= army.aimed_until {
            let len = closed.len().max((army.aim(sides, label) - *forgotten) as usize);
            *work += 200 * army.leaps.len() as u64;
            if len > closed.capacity() {
                let capacity = len + len / 4;
                if !claim.try_resize(4 * capacity as u64) {
                    let overrun = claim.memory().overrun("the replay", format!("at label {}", grouped(label)));
                    return Err(overrun.advise(Advice::SetTo("engine", "fast".into())));
                }
                closed.reserve_exact(capacity - closed.len());
            }
            closed.resize(len, 0);
        }
        closed[(label - *forgotten) as usize] = u32::MAX;
        for (base, heading) in &army.targets {
            // No cursor comes back to a forgotten label.
            if let Ok(index) = usize::try_from(base + heading * label - *forgotten) {
                closed[index] |= army.bars;
            }
        }
        army.cursor = label + 1;
        Ok(label)
    }
}
