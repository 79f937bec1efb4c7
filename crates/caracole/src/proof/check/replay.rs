//! The rule played from the empty board, one piece at a time, with no code of the engines.

use super::base::BaseCase;
use super::layout::{Layout, barred_by, plain_leaps};
use crate::number::bytes;
use crate::proof::Certificate;
use crate::{Result, Status};

/// The north-west corner of ring r has the label (2r)^2.
fn label_of(x: i64, y: i64) -> i64 {
    let ring = x.abs().max(y.abs());
    let (north_west, away) = (4 * ring * ring, (x + ring) + (ring - y));
    if x + y > 0 { north_west - away } else { north_west + away }
}

/// The cell of a label, and its distance from the nearer corner of its ring.
fn cell_of(label: i64) -> (i64, i64, i64) {
    let ring = (label.isqrt() + 1) / 2;
    let past = label - 4 * ring * ring;
    let (x, y) = if past < 0 { (-ring - past, 3 * ring + past) } else { (past - 3 * ring, ring - past) };
    let (x, y) = (x.clamp(-ring, ring), y.clamp(-ring, ring));
    (x, y, (x.abs() - y.abs()).abs())
}

#[derive(Debug)]
struct Army {
    leaps: Vec<(i64, i64)>,
    /// Bit j: it bars army j.
    bars: u32,
    cursor: i64,
    /// What each leap adds to a label below `jumps_until`. Away from the corners that stays the same along a side.
    jumps: Vec<i64>,
    jumps_until: i64,
}

#[derive(Debug)]
pub(super) struct OwnReplay {
    armies: Vec<Army>,
    reach: i64,
    /// For each label from `forgotten` on, the armies that may not take it.
    closed: Vec<u32>,
    forgotten: i64,
    memory: u64,
}

impl OwnReplay {
    pub(super) fn new(certificate: &Certificate, memory: u64) -> Self {
        let rule = &certificate.rule;
        let army =
            |(army, leaps)| Army { leaps, bars: barred_by(rule, army), cursor: 0, jumps: Vec::new(), jumps_until: 0 };
        let armies = plain_leaps(certificate).into_iter().enumerate().map(army).collect();
        Self { armies, reach: rule.reach() as i64, closed: Vec::new(), forgotten: 0, memory }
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
        for _ in 0..=budget / self.cost_of_a_round() {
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
                base.record(layout, army, self.take_turn(army) as u64);
            }
            if 4 * self.closed.capacity() as u64 > self.memory {
                let ceiling = bytes(self.memory.into());
                return Err(crate::failed!(
                    "the replay reached the memory ceiling of {ceiling}; raise --memory, or add --engine fast"
                ));
            }
        }
        Ok(Status::Running)
    }

    fn take_turn(&mut self, number: usize) -> i64 {
        let (army, closed, forgotten) = (&mut self.armies[number], &mut self.closed, self.forgotten);
        let mut label = army.cursor;
        while closed.get((label - forgotten) as usize).is_some_and(|closed| closed >> number & 1 == 1) {
            label += 1;
        }
        if label >= army.jumps_until {
            let (x, y, from_corner) = cell_of(label);
            army.jumps.clear();
            army.jumps.extend(army.leaps.iter().map(|(dx, dy)| label_of(x + dx, y + dy) - label));
            army.jumps_until = label + from_corner - 2 * self.reach;
            let furthest = label + from_corner + army.jumps.iter().fold(0, |most, &jump| jump.max(most));
            closed.resize(closed.len().max((furthest + 1 - forgotten) as usize), 0);
        }
        closed[(label - forgotten) as usize] = u32::MAX;
        for jump in &army.jumps {
            // No cursor comes back to a forgotten label.
            if let Ok(index) = usize::try_from(label + jump - forgotten) {
                closed[index] |= army.bars;
            }
        }
        army.cursor = label + 1;
        label
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cell};

    #[test]
    fn the_replay_numbers_the_spiral_as_the_board_does() {
        for label in 0..2000 {
            let (x, y, _) = cell_of(label);
            assert_eq!(Board::default().cell(label as u128), Some(Cell::new(x, y)));
            assert_eq!(label_of(x, y), label);
        }
    }
}
