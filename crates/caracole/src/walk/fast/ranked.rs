//! Leapers that rank or test their moves by expressions, or that take turns.
//!
//! A piece's leaps lie in *fans* of sixteen, and each expression is worked out for a whole fan at once. A mask of live
//! lanes narrows step by step, until one is left:
//!
//! ```text
//! leaps       1 1 1 1 1 1 1 1
//! open        . . 1 . 1 1 1 1
//! allowed     . . 1 . 1 . 1 1
//! least key   . . . . 1 . 1 .
//! least label . . . . 1 . . .
//! ```
//!
//! A move with a value past 64 bits, or with none, is left to the general search.

use std::hint::select_unpredictable;

use super::pages::{Fan, Pages};
use super::spiral::{self, NEAR};
use super::zone::Wedge;
use crate::Result;
use crate::bits::ones;
use crate::board::{Cell, CellNames, Offset};
use crate::expr::{Bound, Column, Expr, LANES, LaneScope, Live, Scope, each_lane};
use crate::rule::{Mover, Preference, WalkName, WalkRule};
use crate::walk::field::{Choice, Closed, Field, Stand};
use crate::walk::scope::{History, MoveNames, double_dot};
use crate::walk::search::{Pruning, Search};
use crate::walk::trail::Trail;
use crate::walk::visits::Visits;

/// Roughly the nanoseconds that a fan takes, without its expressions.
const FAN_COST: u64 = 40;

/// Pieces of more leaps are left to the general search, which can pause within a move.
pub(super) const MOST_LEAPS: usize = 16 * LANES;

/// Up to sixteen leaps, and what is known of them beforehand.
struct Leaps {
    fan: Fan,
    dx: Column,
    dy: Column,
    /// Twice the square of each leap's length.
    distances: Column,
    /// For each wedge, numbers in the order of the labels that the leaps reach there.
    orders: Vec<Column>,
}

pub(super) struct Ranked {
    rule: WalkRule,
    search: Search<Pages>,
    /// By walker, then by piece of its cycle.
    pieces: Vec<Vec<Vec<Leaps>>>,
    wedges: Vec<Wedge>,
    reach: i64,
    /// For each walker: a cell, its wedge, and how far from it all cells within two leaps stay in that wedge.
    anchors: Vec<(Cell, usize, i64)>,
    is_spiral: bool,
    cost: u64,
    /// The ranks of the best candidate of this fan, and of all fans so far.
    ranks: [Vec<i64>; 2],
}

/// The candidates of one fan.
struct Candidates<'a> {
    rule: &'a WalkRule,
    stand: &'a Stand,
    leaps: &'a Leaps,
    /// All the fans of the piece.
    piece: &'a [Leaps],
    reach: i64,
    is_spiral: bool,
    /// Whether all cells within two leaps are on the board.
    is_inland: bool,
    pages: &'a mut Pages,
    visits: &'a Visits,
    trail: &'a Trail,
    work: u64,
}

impl Leaps {
    fn new(rule: &WalkRule, leaps: &[Offset], wedges: &[Wedge]) -> Self {
        let column =
            |value: &dyn Fn(Offset) -> i64| std::array::from_fn(|lane| leaps.get(lane).map_or(0, |&leap| value(leap)));
        let order = |wedge: &Wedge| {
            column(&|leap| {
                let (outward, forward) = wedge.rank(leap);
                (outward << 32) + forward
            })
        };
        Self {
            fan: Fan::new(leaps),
            dx: column(&|leap| leap.dx),
            dy: column(&|leap| leap.dy),
            distances: column(&|leap| double_dot(rule.board().grid(), leap, leap)),
            orders: wedges.iter().map(order).collect(),
        }
    }
}

impl Ranked {
    pub(super) fn new(rule: &WalkRule) -> Self {
        let wedges = Wedge::all(rule);
        let fans =
            |mover: &Mover| mover.piece.leaps().chunks(LANES).map(|leaps| Leaps::new(rule, leaps, &wedges)).collect();
        Self {
            rule: rule.clone(),
            search: Search::new(rule, Pages::new(), Pruning::Always),
            pieces: rule.movers.iter().map(|cycle| cycle.iter().map(fans).collect()).collect(),
            reach: rule.all_movers().map(|mover| mover.piece.reach()).max().unwrap_or(1) as i64,
            anchors: vec![(Cell::ORIGIN, 0, -1); rule.walkers()],
            wedges,
            is_spiral: spiral::is_plain_spiral(rule.board()) && !rule.is_finite(),
            cost: FAN_COST + rule.expressions().map(Expr::cost).sum::<u64>(),
            ranks: Default::default(),
        }
    }

    /// The wedge that holds all cells within two leaps of a walker, if one does.
    #[inline]
    fn wedge_round(&mut self, stand: &Stand) -> Option<usize> {
        let anchor = &mut self.anchors[stand.walker];
        if (stand.cell - anchor.0).reach() as i64 > anchor.2 {
            let mut rooms =
                self.wedges.iter().enumerate().filter_map(|(number, wedge)| Some((number, wedge.room(stand.cell)?)));
            let (wedge, room) = rooms.next()?;
            *anchor = (stand.cell, wedge, room - 2 * self.reach);
        }
        (anchor.2 >= 0).then_some(anchor.1)
    }

    /// `None` if the general search must decide.
    #[inline]
    fn best(&mut self, stand: &Stand, visits: &Visits, work: &mut u64) -> Option<Choice> {
        let wedge = self.wedge_round(stand);
        let piece = &self.pieces[stand.walker][stand.piece];
        let (pages, trail) = self.search.history();
        let [ranks, best_ranks] = &mut self.ranks;
        let mut best = None;
        for leaps in piece {
            let mut candidates = Candidates {
                rule: &self.rule,
                stand,
                leaps,
                piece,
                reach: self.reach,
                is_spiral: self.is_spiral,
                is_inland: wedge.is_some(),
                pages,
                visits,
                trail,
                work: 0,
            };
            ranks.clear();
            let winner = candidates.winner(wedge, ranks)?;
            *work += self.cost + candidates.work;
            if let Some(cell) = winner.filter(|_| best.is_none() || ranks < best_ranks) {
                best = Some(cell);
                std::mem::swap(ranks, best_ranks);
            }
        }
        Some(best.into())
    }
}

/// Keeps the live lanes that have the least value, and notes that value.
#[inline(always)]
fn keep_least(live: Live, column: &Column, ranks: &mut Vec<i64>) -> Live {
    let mut least = i64::MAX;
    let mut lanes = 0;
    for lane in ones(live) {
        let value = column[lane % LANES];
        lanes = select_unpredictable(value < least, 0, lanes) | Live::from(value <= least) << lane;
        least = least.min(value);
    }
    ranks.push(least);
    lanes
}

impl Candidates<'_> {
    #[inline(always)]
    fn cell(&self, lane: usize) -> Cell {
        self.stand.cell + Offset::new(self.leaps.dx[lane % LANES], self.leaps.dy[lane % LANES])
    }

    /// The best candidate, if there is any, with its values in `ranks`.
    #[inline(always)]
    fn winner(&mut self, wedge: Option<usize>, ranks: &mut Vec<i64>) -> Option<Option<Cell>> {
        let rule = self.rule;
        let mut live = self.pages.open_among(self.stand.cell, &self.leaps.fan);
        let mut labels = Column::default();
        if wedge.is_none() {
            for lane in ones(live) {
                match rule.label(self.cell(lane)) {
                    Some(label) => labels[lane] = label.try_into().ok()?,
                    None => live &= !(1 << lane),
                }
            }
        }
        let allowed = rule.allow.as_ref().map_or(Some(live), |test| test.holds_in_lanes(self, live))?;
        if allowed == 0 {
            return Some(None);
        }
        live = if rule.nearest { keep_least(allowed, &self.leaps.distances, ranks) } else { allowed };
        let mut column = Column::default();
        match &rule.preference {
            Preference::Nothing => {}
            Preference::Overlay => {
                each_lane(live, &mut column, |lane, _| rule.board().overlay_number(self.cell(lane))?.try_into().ok())?;
                live = keep_least(live, &column, ranks);
            }
            // A key that has no value is a fault even on a candidate that has lost already.
            Preference::Keys(keys) => {
                for key in keys {
                    key.eval_lanes(self, allowed, &mut column)?;
                    live = keep_least(live, &column, ranks);
                }
            }
        }
        live = keep_least(live, wedge.map_or(&labels, |wedge| &self.leaps.orders[wedge]), ranks);
        Some(Some(self.cell(live.trailing_zeros() as usize)))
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
            (open + self.pages.open_among(cell, &leaps.fan).count_ones(), all + leaps.fan.len())
        };
        self.piece.iter().fold((0, 0), count)
    }
}

impl LaneScope for Candidates<'_> {
    #[inline]
    fn variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
        let from = self.stand.cell;
        let shifted = |column: &mut Column, by: i64, leaps: &Column| {
            column.iter_mut().zip(leaps).for_each(|(value, leap)| *value = by + leap);
            Some(by.abs() + self.reach)
        };
        match slot {
            CellNames::X => shifted(column, from.x, &self.leaps.dx),
            CellNames::Y => shifted(column, from.y, &self.leaps.dy),
            _ => self.other_variable(slot, live, column),
        }
    }

    fn call(&mut self, slot: usize, lane: usize, arguments: &[i128]) -> Option<i128> {
        self.ask(lane, |names| names.call(slot, arguments).ok())
    }
}

impl Candidates<'_> {
    fn other_variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
        let first = self.rule.board().first() as i128;
        let counts_once = self.rule.visits.is_some();
        match WalkName::in_slot(slot) {
            None if slot == CellNames::LABEL && self.is_spiral && self.stand.cell.chebyshev() < NEAR => {
                each_lane(live, column, |lane, _| Some(i128::from(spiral::index(self.cell(lane))) + first))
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
                *column = [self.ask(0, |names| names.variable(slot).ok())?.try_into().ok()?; LANES];
                column[0].checked_abs()
            }
            _ => each_lane(live, column, |lane, _| self.ask(lane, |names| names.variable(slot).ok())),
        }
    }
}

impl Field for Ranked {
    fn closed(&mut self) -> &mut dyn Closed {
        self.search.closed()
    }

    fn choose(&mut self, stand: &Stand, visits: &Visits, work: &mut u64) -> Result<Choice> {
        let quick = if self.search.is_pending() { None } else { self.best(stand, visits, work) };
        quick.map_or_else(|| self.search.choose(stand, visits, work), Ok)
    }

    fn moved(&mut self, from: Cell, to: Cell) {
        self.search.moved(from, to);
    }

    fn other_bytes(&self) -> u64 {
        self.search.other_bytes()
    }
}
