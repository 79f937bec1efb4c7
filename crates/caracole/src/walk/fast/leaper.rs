//! Leapers that take the lowest label: the classic walk.

use super::centre::Centre;
use super::pages::{self, Frame, Pages};
use super::spiral::NEAR;
use super::window::{self, Order, REACH};
use super::zone::Wedge;
use crate::Result;
use crate::board::{Cell, Offset};
use crate::rule::WalkRule;
use crate::walk::field::{Closed, Field, Stand};

/// Roughly the nanoseconds of one move by window, and of one look at a cell without it.
const WINDOW_COST: u64 = 5;
const LOOK_COST: u64 = 4;

/// What is known of the first piece's moves within one side of the rings.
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
    reach: i64,
    store: Store,
    sides: Vec<Side>,
}

impl Closed for Store {
    #[inline]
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
    pub(super) fn new(rule: &WalkRule) -> Self {
        let piece = &rule.movers[0].piece;
        let reach = piece.reach() as i64;
        let side = |wedge: Wedge| {
            let mut leaps = piece.leaps().to_vec();
            leaps.sort_by_key(|&leap| wedge.rank(leap));
            let order = |quarter| Order::new(leaps.iter().map(|&leap| pages::turned(quarter, leap)));
            Side { orders: (0..4).filter(|_| reach <= REACH).map(order).collect(), wedge, leaps }
        };
        let store = Store { centre: (reach > REACH).then(|| Centre::new(rule)).flatten(), pages: Pages::new() };
        Self { rule: rule.clone(), reach, store, sides: Wedge::all(rule).into_iter().map(side).collect() }
    }

    fn best(&mut self, walker: usize, from: Cell, work: &mut u64) -> Option<Cell> {
        let leaps = self.rule.movers[walker].piece.leaps();
        *work += leaps.len() as u64 * LOOK_COST;
        if let Some((side, _)) = side_round(&self.sides, from, self.reach).filter(|_| walker == 0) {
            return side.leaps.iter().map(|&leap| from + leap).find(|&cell| !self.store.contains(cell));
        }
        let open = leaps.iter().map(|&leap| from + leap).filter(|&cell| !self.store.contains(cell));
        open.filter_map(|cell| Some((self.rule.label(cell)?, cell))).min().map(|(_, cell)| cell)
    }

    /// Makes as many moves as an inner loop can, which may be none.
    #[inline]
    fn dash(&mut self, cell: &mut Cell, most: u32, landings: &mut Option<&mut Vec<Cell>>, work: &mut u64) -> u32 {
        if let Some(centre) = &mut self.store.centre {
            return centre.run(cell, most, work, |cell| landings.iter_mut().for_each(|landings| landings.push(cell)));
        }
        let frame = Frame::of(*cell);
        let mut place = frame.place(*cell);
        let side = (self.reach <= REACH && window::fits(place)).then(|| side_round(&self.sides, *cell, self.reach));
        let Some((side, room)) = side.flatten() else { return 0 };
        let order = &side.orders[frame.quarter];
        let made = self.store.pages.with_bitmap(*cell, |bitmap| match landings {
            Some(landings) => order.run(bitmap, &mut place, room, most, |place| landings.push(frame.cell(place))),
            None => order.run(bitmap, &mut place, room, most, |_| {}),
        });
        *cell = frame.cell(place);
        *work += u64::from(made.unwrap_or(0)) * WINDOW_COST;
        made.unwrap_or(0)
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

    fn choose(&mut self, stand: &Stand, work: &mut u64) -> Result<Option<Cell>> {
        Ok(self.best(stand.walker, stand.cell, work))
    }

    fn sprint(&mut self, cell: &mut Cell, most: u32, mut landings: Option<&mut Vec<Cell>>, work: &mut u64) -> u32 {
        let mut made = 0;
        while made < most && cell.chebyshev() < NEAR {
            let dashed = self.dash(cell, most - made, &mut landings, work);
            if dashed == 0 {
                let Some(next) = self.best(0, *cell, work) else { break };
                self.store.insert(next);
                landings.iter_mut().for_each(|landings| landings.push(next));
                *cell = next;
            }
            made += dashed.max(1);
        }
        made
    }
}
