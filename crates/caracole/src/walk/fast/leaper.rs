//! One leaper that takes the lowest label: the classic walk.
//!
//! Within one *wedge*, the part of the board that one side of the rings sweeps out, its leaps are always in the same
//! order by label. So the first open one wins, and no label is worked out. Near the seams it compares labels.
//!
//! ```text
//!  \  top  /       . 8 . 7 .
//!   \     /        6 . . . 5      the order of the knight's leaps in the top wedge of
//! left +  right    . . N . .      the spiral, where labels grow upwards and to the left
//!   /     \        4 . . . 3
//!  / bottom\       . 2 . 1 .
//! ```

use std::hint::select_unpredictable;

use super::centre::Centre;
use super::pages::{self, Frame, Pages};
use super::spiral::{self, NEAR};
use super::window::{self, Order, REACH};
use super::zone::Wedge;
use crate::Result;
use crate::board::{Cell, Offset, Rect};
use crate::piece::Piece;
use crate::rule::WalkRule;
use crate::walk::field::{Choice, Closed, Field, Sprint, Stand};
use crate::walk::visits::Visits;

/// Roughly the nanoseconds of one move by window, and of one look at a cell without it.
const WINDOW_COST: u64 = 5;
const LOOK_COST: u64 = 4;

/// What is known of the piece's moves within one side of the rings.
struct Side {
    wedge: Wedge,
    /// The leaps, best first.
    leaps: Vec<Offset>,
    /// The same as bits, for each way that a page may be turned; none if they do not fit in the window.
    orders: Vec<Order>,
}

struct Store {
    /// Holds the middle of the board if the leaps are long; the pages then hold only the rest.
    centre: Option<Centre>,
    pages: Pages,
}

pub(super) struct Leaper {
    rule: WalkRule,
    leaps: Vec<Offset>,
    reach: i64,
    store: Store,
    sides: Vec<Side>,
    is_spiral: bool,
}

impl Closed for Store {
    #[inline(always)]
    fn contains(&mut self, cell: Cell) -> bool {
        match &self.centre {
            Some(centre) if centre.holds(cell) => centre.contains(cell),
            _ => self.pages.contains(cell),
        }
    }

    #[inline]
    fn insert(&mut self, cell: Cell) {
        match &mut self.centre {
            Some(centre) if centre.holds(cell) => centre.insert(cell),
            _ => self.pages.insert(cell),
        }
    }

    fn bytes(&self) -> u64 {
        self.pages.bytes() + self.centre.as_ref().map_or(0, Centre::bytes)
    }
}

impl Leaper {
    pub(super) fn new(rule: &WalkRule, piece: &Piece) -> Self {
        let reach = piece.reach() as i64;
        let side = |wedge: Wedge| {
            let mut leaps = piece.leaps().to_vec();
            leaps.sort_by_key(|&leap| wedge.rank(leap));
            let order = |quarter| Order::new(leaps.iter().map(|&leap| pages::turned(quarter, leap)));
            Side { orders: (0..4).filter(|_| reach <= REACH).map(order).collect(), wedge, leaps }
        };
        let store = Store { centre: (reach > REACH).then(|| Centre::new(rule, piece)).flatten(), pages: Pages::new() };
        Self {
            rule: rule.clone(),
            leaps: piece.leaps().to_vec(),
            reach,
            store,
            sides: Wedge::all(rule).into_iter().map(side).collect(),
            is_spiral: spiral::is_whole_board(rule),
        }
    }

    fn best(&mut self, from: Cell, work: &mut u64) -> Option<Cell> {
        let leaps = &self.leaps;
        *work += leaps.len() as u64 * LOOK_COST;
        if let Some((side, _)) = side_round(&self.sides, from, self.reach) {
            return side.leaps.iter().map(|&leap| from + leap).find(|&cell| !self.store.contains(cell));
        }
        if self.is_spiral && from.chebyshev() < NEAR {
            let mut best = (u64::MAX, from);
            for cell in leaps.iter().map(|&leap| from + leap) {
                let index = select_unpredictable(self.store.contains(cell), u64::MAX, spiral::index(cell));
                best = select_unpredictable(index < best.0, (index, cell), best);
            }
            return (best.0 < u64::MAX).then_some(best.1);
        }
        let open = leaps.iter().map(|&leap| from + leap).filter(|&cell| !self.store.contains(cell));
        open.filter_map(|cell| Some((self.rule.label(cell)?, cell))).min().map(|(_, cell)| cell)
    }

    /// Makes as many moves as an inner loop can, which may be none.
    #[inline]
    fn dash(&mut self, sprint: &mut Sprint) {
        if let Some(centre) = &mut self.store.centre {
            return centre.run(sprint);
        }
        let Sprint { cell, left, landings, bounds, work } = sprint;
        let frame = Frame::of(*cell);
        let mut place = frame.place(*cell);
        let side = (self.reach <= REACH && window::fits(place)).then(|| side_round(&self.sides, *cell, self.reach));
        let Some((side, room)) = side.flatten() else { return };
        // The loop ends on leaving the bounds too, so that only its last cell can widen them.
        let corner = |way: i64| Cell::ORIGIN + frame.place(*cell + Offset::new(way, way));
        let seen = Rect::between(Cell::ORIGIN + frame.place(bounds.min), Cell::ORIGIN + frame.place(bounds.max));
        let room = room.min(pages::SIDE);
        let Some(area) = Rect::between(corner(-room), corner(room)).overlap(seen) else { return };
        let order = &side.orders[frame.quarter];
        let made = self.store.pages.with_bitmap(*cell, |bitmap| match landings {
            Some(landings) => order.run(bitmap, &mut place, area, *left, |place| landings.push(frame.cell(place))),
            None => order.run(bitmap, &mut place, area, *left, |_| {}),
        });
        *cell = frame.cell(place);
        *bounds = bounds.union(Rect::between(*cell, *cell));
        *left -= made.unwrap_or(0);
        *work += u64::from(made.unwrap_or(0)) * WINDOW_COST;
    }
}

/// The side that holds every cell within `reach` of a cell, and how far the cell may move with that still so.
#[inline]
fn side_round(sides: &[Side], cell: Cell, reach: i64) -> Option<(&Side, i64)> {
    sides.iter().find_map(|side| Some((side, side.wedge.room(cell)? - reach))).filter(|&(_, room)| room >= 0)
}

impl Field for Leaper {
    fn closed(&mut self) -> &mut dyn Closed {
        &mut self.store
    }

    fn choose(&mut self, stand: &Stand, _: &Visits, work: &mut u64) -> Result<Choice> {
        Ok(self.best(stand.cell, work).into())
    }

    fn sprints(&self) -> bool {
        true
    }

    fn sprint(&mut self, sprint: &mut Sprint) {
        while sprint.left > 0 && sprint.cell.chebyshev() < NEAR {
            let left = sprint.left;
            self.dash(sprint);
            if sprint.left == left {
                let Some(next) = self.best(sprint.cell, &mut sprint.work) else { break };
                self.store.insert(next);
                sprint.land(next);
            }
        }
    }
}
