//! Leapers that take the lowest label: the classic walk.

use std::hint::select_unpredictable;

use super::pages::{self, Pages, SIDE};
use super::spiral::{self, NEAR};
use super::window::{Order, REACH};
use super::zone::Wedge;
use crate::Result;
use crate::board::{Cell, Offset, Rect};
use crate::rule::WalkRule;
use crate::walk::field::{Closed, Field, Stand};

/// Roughly the nanoseconds of one move by window, and of one look at a cell without it.
const WINDOW_COST: u64 = 5;
const LOOK_COST: u64 = 3;

pub(super) struct Leaper {
    rule: WalkRule,
    pages: Pages,
    /// How many cells the board has, if it is the plain spiral.
    spiral_end: Option<u64>,
    /// Empty unless the first piece fits in the window.
    sides: Vec<(Wedge, Order)>,
}

impl Leaper {
    pub fn new(rule: &WalkRule) -> Self {
        let (board, piece) = (rule.board(), &rule.movers[0].piece);
        let end = rule.end().and_then(|end| (end - board.first()).try_into().ok()).unwrap_or(u64::MAX);
        let wedges = if piece.reach() <= REACH as u64 { Wedge::all(rule) } else { Vec::new() };
        Self {
            rule: rule.clone(),
            pages: Pages::new(),
            spiral_end: spiral::is_plain_spiral(board).then_some(end),
            sides: wedges.into_iter().map(|wedge| (wedge, Order::new(piece.leaps(), &wedge))).collect(),
        }
    }

    #[inline]
    fn best(&mut self, walker: usize, from: Cell, work: &mut u64) -> Option<Cell> {
        let leaps = self.rule.movers[walker].piece.leaps();
        *work += leaps.len() as u64 * LOOK_COST;
        let Some(end) = self.spiral_end.filter(|_| from.chebyshev() < NEAR) else {
            let open = leaps.iter().map(|&leap| from + leap).filter(|&cell| !self.pages.contains(cell));
            return open.filter_map(|cell| Some((self.rule.label(cell)?, cell))).min().map(|(_, cell)| cell);
        };
        let (mut lowest, mut best) = (end, 0);
        for (number, &leap) in leaps.iter().enumerate() {
            let cell = from + leap;
            let index = spiral::index(cell) | u64::from(self.pages.contains(cell)).wrapping_neg();
            best = select_unpredictable(index < lowest, number, best);
            lowest = lowest.min(index);
        }
        (lowest < end).then(|| from + leaps[best])
    }

    /// Makes moves by window while the piece stays well inside one side and one page.
    #[inline]
    fn by_window(&mut self, cell: &mut Cell, most: u64, landings: &mut Option<&mut Vec<Cell>>) -> Option<u64> {
        let (room, order) = self.sides.iter().find_map(|(wedge, order)| Some((wedge.room(*cell)? - REACH, order)))?;
        let corner = pages::corner(*cell);
        let mut place = *cell - corner;
        let within = Rect {
            min: Cell::new((place.dx - room).max(REACH), (place.dy - room).max(REACH)),
            max: Cell::new((place.dx + room).min(SIDE - 1 - REACH), (place.dy + room).min(SIDE - 1 - REACH)),
        };
        if !within.contains(Cell::ORIGIN + place) {
            return None;
        }
        let most = most.try_into().unwrap_or(u32::MAX);
        let made = self.pages.with_bitmap(*cell, |bitmap| match landings {
            Some(landings) => order.run(bitmap, &mut place, within, most, |place| landings.push(corner + place)),
            None => order.run(bitmap, &mut place, within, most, |_| {}),
        })?;
        *cell = corner + place;
        (made > 0).then_some(made.into())
    }
}

impl Field for Leaper {
    fn closed(&mut self) -> &mut dyn Closed {
        &mut self.pages
    }

    fn choose(&mut self, stand: &Stand, work: &mut u64) -> Result<Option<Cell>> {
        Ok(self.best(stand.walker, stand.cell, work))
    }

    fn sprint(&mut self, stand: &mut Stand, most: u64, mut landings: Option<&mut Vec<Cell>>, work: &mut u64) -> u64 {
        let (mut cell, mut made) = (stand.cell, 0);
        while made < most && cell.chebyshev() < NEAR {
            if let Some(moves) = self.by_window(&mut cell, most - made, &mut landings) {
                made += moves;
                *work += moves * WINDOW_COST;
                continue;
            }
            let Some(next) = self.best(0, cell, work) else { break };
            self.pages.insert(next);
            landings.iter_mut().for_each(|landings| landings.push(next));
            (cell, made) = (next, made + 1);
        }
        // This field never asks for the previous move.
        (stand.cell, stand.previous) = (cell, Offset::default());
        made
    }
}
