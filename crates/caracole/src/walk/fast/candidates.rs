//! The moves that a leaper may make, sixteen at a time, and the values of an expression's names for them.

use fearless_simd::{Simd, prelude::*};

use super::pages::{Fan, Pages};
use super::spiral::{self, NEAR};
use crate::board::{Cell, CellNames, Offset};
use crate::expr::{Bound, Column, LANES, LaneScope, Live, Scope, each_lane, halves};
use crate::rule::{WalkName, WalkRule};
use crate::walk::field::Stand;
use crate::walk::scope::{History, MoveNames, double_dot};
use crate::walk::trail::Trail;
use crate::walk::visits::Visits;

/// Up to sixteen leaps, and what is known of them beforehand.
pub(super) struct Leaps {
    pub fan: Fan,
    dx: Column,
    dy: Column,
    /// Twice the square of each leap's length.
    pub distances: Column,
}

impl Leaps {
    pub(super) fn new(rule: &WalkRule, leaps: &[Offset]) -> Self {
        let column = |value: &dyn Fn(Offset) -> i64| {
            Column(std::array::from_fn(|lane| leaps.get(lane).map_or(0, |&leap| value(leap))))
        };
        Self {
            fan: Fan::new(leaps),
            dx: column(&|leap| leap.dx),
            dy: column(&|leap| leap.dy),
            distances: column(&|leap| double_dot(rule.board().grid(), leap, leap)),
        }
    }
}

pub(super) struct Candidates<'a, S> {
    pub simd: S,
    pub rule: &'a WalkRule,
    pub stand: &'a Stand,
    /// All the fans of the piece, and the one that the lanes stand for.
    pub piece: &'a [Leaps],
    pub leaps: &'a Leaps,
    pub reach: i64,
    pub is_spiral: bool,
    /// Whether all cells within two leaps are on the board.
    pub is_inland: bool,
    pub pages: &'a mut Pages,
    pub visits: &'a Visits,
    pub trail: &'a Trail,
    pub work: u64,
}

impl<S: Simd> Candidates<'_, S> {
    #[inline(always)]
    pub(super) fn cell(&self, lane: usize) -> Cell {
        self.stand.cell + Offset::new(self.leaps.dx[lane % LANES], self.leaps.dy[lane % LANES])
    }

    /// Asks the scope of one candidate, as the general search would.
    fn ask(&mut self, lane: usize, question: impl FnOnce(&mut MoveNames) -> Option<i128>) -> Option<i128> {
        let cell = self.cell(lane);
        let history = History::new(self.rule, self.pages, self.visits, self.trail);
        let mut names = MoveNames::new(self.rule, self.stand, cell, Some(history));
        let answer = question(&mut names);
        self.work += names.work;
        answer
    }

    /// How many of the cells one leap from each candidate are open, and how many there are.
    fn exits(&mut self, lane: usize) -> (u32, u32) {
        let cell = self.cell(lane);
        let count = |(open, all), leaps: &Leaps| {
            (open + self.pages.open_among(self.simd, cell, &leaps.fan).count_ones(), all + leaps.fan.len())
        };
        self.piece.iter().fold((0, 0), count)
    }
}

impl<S: Simd> LaneScope for Candidates<'_, S> {
    #[inline(always)]
    fn variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
        let (from, leaps) = match slot {
            CellNames::X => (self.stand.cell.x, &self.leaps.dx),
            CellNames::Y => (self.stand.cell.y, &self.leaps.dy),
            _ => {
                let simd = self.simd;
                return vectorized!(simd, { self.other_variable(slot, live, column) });
            }
        };
        let [low, high] = halves(self.simd, leaps);
        (low + from).store_slice(&mut column[..8]);
        (high + from).store_slice(&mut column[8..]);
        Some(from.abs() + self.reach)
    }

    fn call(&mut self, slot: usize, lane: usize, arguments: &[i128]) -> Option<i128> {
        self.ask(lane, |names| names.call(slot, arguments).ok())
    }
}

impl<S: Simd> Candidates<'_, S> {
    #[inline(always)]
    fn other_variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
        let first = self.rule.board().first() as i64;
        let counts_once = self.rule.visits.is_some();
        match WalkName::in_slot(slot) {
            None if slot == CellNames::LABEL && self.is_spiral && self.stand.cell.chebyshev() < NEAR => {
                // A column of its own cannot overlap the leaps, so the loop can use vectors.
                let mut labels = Column::default();
                for (lane, label) in labels.iter_mut().enumerate() {
                    *label = spiral::index(self.cell(lane)) as i64 + first;
                }
                *column = labels;
                Some((2 * (self.stand.cell.chebyshev() as i64 + self.reach) + 1).pow(2) + first)
            }
            Some(WalkName::Dx) => {
                *column = self.leaps.dx;
                Some(self.reach)
            }
            Some(WalkName::Dy) => {
                *column = self.leaps.dy;
                Some(self.reach)
            }
            Some(WalkName::Visits) => {
                each_lane(live, column, |lane, _| Some(self.visits.count(self.cell(lane)).into()))
            }
            Some(WalkName::Exits) if counts_once && self.is_inland => {
                each_lane(live, column, |lane, _| Some(self.exits(lane).0.into()))
            }
            Some(WalkName::Neighbours) if counts_once => each_lane(live, column, |lane, _| {
                let (open, all) = self.exits(lane);
                Some((all - open).into())
            }),
            Some(name) if name.is_the_same_for_every_candidate() => {
                column.fill(self.ask(0, |names| names.variable(slot).ok())?.try_into().ok()?);
                column[0].checked_abs()
            }
            _ => each_lane(live, column, |lane, _| self.ask(lane, |names| names.variable(slot).ok())),
        }
    }
}
