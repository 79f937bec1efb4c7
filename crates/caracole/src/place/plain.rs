//! The definition of a placement, one cell at a time. Every other engine is tested against it.

use super::crop::Outlet;
use super::engine::{Goal, Simulation};
use super::{LineBuffer, foresee};
use crate::board::Cell;
use crate::rule::PlacementRule;
use crate::{Memory, Result, Status};

/// About how many nanoseconds it takes to try one attack.
const COST_OF_A_MOVE: u64 = 8;

pub(super) struct Plain {
    rule: PlacementRule,
    goal: Goal,
    /// The army on each cell, by label from 0.
    occupants: Vec<Option<Army>>,
    /// Where each army that rides has its pieces.
    riders: Vec<Vec<Cell>>,
    cursors: Vec<u64>,
    turns: u64,
    sent: u64,
}

/// An army's number from 1, so that a cell takes one byte.
type Army = std::num::NonZeroU8;

impl Plain {
    pub(super) fn new(rule: &PlacementRule, goal: Goal, memory: &Memory) -> Result<Self> {
        let least = goal.cells.min(goal.rounds.saturating_mul(rule.armies() as u64));
        foresee(memory, rule.board().radius_holding(least), |radius| rule.board().cells_within(radius) as u64)?;
        let (riders, cursors) = (vec![Vec::new(); rule.armies()], vec![0; rule.armies()]);
        Ok(Self { rule: rule.clone(), goal, occupants: Vec::new(), riders, cursors, turns: 0, sent: 0 })
    }

    /// The army whose turn it is looks at the cell under its cursor, and takes it if it may.
    fn step(&mut self) {
        let army = (self.turns % self.rule.armies() as u64) as usize;
        let index = self.cursors[army];
        let Some(cell) = self.rule.board().cell_at(index.into()) else {
            // A finite board has no cell left for this army.
            self.cursors[army] = u64::MAX;
            self.turns += 1;
            return;
        };
        self.cursors[army] += 1;
        if self.occupants.len() as u64 == index {
            self.occupants.push(None);
        }
        if self.occupant(index.into()).is_none() && !self.is_barred(army, cell) {
            self.occupants[index as usize] = Army::new(army as u8 + 1);
            if !self.rule.pieces()[army].rides().is_empty() {
                self.riders[army].push(cell);
            }
            self.turns += 1;
        }
    }

    fn is_barred(&self, army: usize, cell: Cell) -> bool {
        (0..self.rule.armies()).any(|enemy| self.rule.bars().bars(enemy, army) && self.attacks(enemy, cell))
    }

    fn attacks(&self, army: usize, cell: Cell) -> bool {
        let piece = &self.rule.pieces()[army];
        let stands_on = |from| self.rule.board().index(from).is_some_and(|index| self.occupant(index) == Some(army));
        piece.leaps().iter().any(|&leap| stands_on(cell - leap))
            || self.riders[army].iter().any(|&from| piece.attacks(cell - from))
    }

    fn occupant(&self, index: u128) -> Option<usize> {
        let army = (*self.occupants.get(usize::try_from(index).ok()?)?)?;
        Some(usize::from(army.get()) - 1)
    }

    /// Sends the lines that end before `decided`, and those that open before `begun`.
    fn send(&mut self, decided: u64, begun: u64, outlet: &mut Outlet<'_>) {
        let mut buffer = LineBuffer::default();
        while let Some(span) = self.rule.board().span_at(self.sent) {
            if self.sent >= self.goal.cells || (self.sent + span.len as u64 > decided && self.sent >= begun) {
                break;
            }
            buffer.reset(self.rule.armies(), span.len);
            for position in 0..span.len {
                if let Some(army) = self.occupant(span.label + position as u128) {
                    buffer.put(army, position);
                }
            }
            outlet.send(&buffer.line(span, decided.saturating_sub(self.sent).min(span.len as u64) as usize));
            self.sent += span.len as u64;
        }
    }
}

impl Simulation for Plain {
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        let leaps: usize = self.rule.pieces().iter().map(|piece| piece.leaps().len()).sum();
        let trailing = |plain: &Self| plain.cursors.iter().copied().min().unwrap_or(0);
        let is_done = |plain: &Self| plain.rounds() >= plain.goal.rounds || trailing(plain) >= plain.goal.cells;
        let mut work = 0;
        while work <= budget && !is_done(self) {
            self.step();
            work += COST_OF_A_MOVE * (1 + leaps + self.riders.iter().map(Vec::len).sum::<usize>()) as u64;
        }
        self.rule.board().check()?;
        outlet.hold(self.occupants.len() as u64)?;
        let begun = if is_done(self) { self.occupants.len() as u64 } else { 0 };
        self.send(trailing(self), begun, outlet);
        Ok(if is_done(self) { Status::Done } else { Status::Running })
    }

    fn rounds(&self) -> u64 {
        self.turns / self.rule.armies() as u64
    }
}
