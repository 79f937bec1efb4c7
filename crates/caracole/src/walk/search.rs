//! The definition of a move: look at every candidate, and take the best.

use super::field::{Closed, Field, Stand};
use super::scope::{History, MoveNames, double_dot};
use super::trail::Trail;
use crate::board::{Cell, Grid, Label, Offset};
use crate::number::grouped;
use crate::piece::{MAX_REACH, Ray};
use crate::rule::{MAX_RANGE, Preference, WalkName, WalkRule};
use crate::{Error, Result};

/// Roughly the nanoseconds that it takes to look at a cell.
const LOOK_COST: u64 = 20;

/// When a search leaves out far cells that cannot win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pruning {
    Always,
    /// Only where it would otherwise never end.
    WhereEndless,
}

/// What a look at a cell found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    OffBoard,
    Closed,
    Refused,
    Candidate,
}

/// The least rank wins. The fields are compared in order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Twice the square of the move's length if the nearest cell wins, or else 0.
    distance: i64,
    keys: Vec<i128>,
    label: Label,
    cell: Cell,
}

pub(super) struct Search<C> {
    rule: WalkRule,
    prunes: bool,
    counts_crossings: bool,
    looking: Looking<C>,
}

/// The part of a search that changes.
struct Looking<C> {
    closed: C,
    trail: Trail,
    best: Option<Rank>,
    /// Storage for the next rank.
    spare: Rank,
    looks: u64,
}

impl<C: Closed> Search<C> {
    pub(super) fn new(rule: &WalkRule, closed: C, pruning: Pruning) -> Self {
        let reach = rule.movers.iter().map(|mover| mover.piece.reach()).max().unwrap_or(1);
        Self {
            rule: rule.clone(),
            prunes: pruning == Pruning::Always || rule.range.is_none(),
            counts_crossings: rule.expressions().flat_map(WalkName::used_in).any(|name| name == WalkName::Crossings),
            looking: Looking { closed, trail: Trail::new(reach), best: None, spare: Rank::default(), looks: 0 },
        }
    }

    /// Follows all rays together, so that a candidate on one can end the search of the others.
    fn ride(&mut self, stand: &Stand) -> Result<()> {
        let piece = &self.rule.movers[stand.walker].piece;
        let mut rays: Vec<Ray> = piece.rays().collect();
        for steps in 1..=self.rule.range.unwrap_or(u64::MAX) as i128 {
            let mut ray = 0;
            while let Some(&Ray { step, steps: last }) = rays.get(ray) {
                let way = step * steps as i64;
                if way.reach() > MAX_RANGE {
                    return Err(endless(stand, MAX_RANGE));
                }
                let ends = (self.prunes && self.is_past_the_best(stand, way, step))
                    || match self.looking.look(&self.rule, stand, way)? {
                        Found::OffBoard => true,
                        Found::Closed => self.rule.blocked,
                        Found::Refused => false,
                        Found::Candidate => self.rule.stop_first,
                    };
                if ends || last == Some(steps as u64) {
                    rays.swap_remove(ray);
                } else {
                    ray += 1;
                }
            }
            if rays.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Whether neither the cell `way` off nor any further along its ray can beat the best so far.
    fn is_past_the_best(&self, stand: &Stand, way: Offset, step: Offset) -> bool {
        let (board, cell) = (self.rule.board(), stand.cell + way);
        let Some(best) = &self.looking.best else { return false };
        if self.rule.nearest {
            return double_dot(board.grid(), way, way) > best.distance;
        }
        // Rings are convex, so a ray that has begun to climb through them never falls again.
        let ring = board.ring(cell);
        best.keys.is_empty()
            && ring > board.ring(best.cell)
            && ring > board.ring(cell - step)
            && lowest_label_from(&self.rule, ring) > best.label
    }

    /// Looks at the cells one step away, then two, and so on.
    fn jump(&mut self, stand: &Stand) -> Result<()> {
        let grid = self.rule.board().grid();
        let by_label = !self.rule.nearest && matches!(self.rule.preference, Preference::Nothing);
        let range = self.rule.range.or_else(|| width(&self.rule));
        for steps in 1..=range.unwrap_or(u64::MAX) as i128 {
            let best = self.looking.best.as_ref().filter(|_| self.rule.nearest && self.prunes);
            // On the hexagonal grid the middle of a side is nearer than its corners.
            let least = steps * steps * if grid == Grid::Hex { 3 } else { 4 };
            if best.is_some_and(|best| least > 2 * i128::from(best.distance)) {
                break;
            }
            if steps > MAX_REACH.into() {
                return Err(endless(stand, MAX_REACH));
            }
            for way in ring_of_moves(grid, steps as i64) {
                let Some(label) = self.rule.label(stand.cell + way) else { continue };
                if !(by_label && self.looking.best.as_ref().is_some_and(|best| best.label < label)) {
                    self.looking.look_at(&self.rule, stand, way, label)?;
                }
            }
            self.looking.looks += 4 * steps as u64;
        }
        Ok(())
    }
}

impl<C: Closed> Looking<C> {
    #[inline]
    fn look(&mut self, rule: &WalkRule, stand: &Stand, way: Offset) -> Result<Found> {
        rule.label(stand.cell + way).map_or(Ok(Found::OffBoard), |label| self.look_at(rule, stand, way, label))
    }

    #[inline]
    fn look_at(&mut self, rule: &WalkRule, stand: &Stand, way: Offset, label: Label) -> Result<Found> {
        let cell = stand.cell + way;
        self.looks += 1;
        if self.closed.contains(cell) {
            return Ok(Found::Closed);
        }
        let history = Some(History { closed: &mut self.closed, trail: &self.trail });
        let mut names = MoveNames { rule, stand, cell, label, history };
        if let Some(test) = &rule.allow
            && names.eval(test)? == 0
        {
            return Ok(Found::Refused);
        }
        let rank = &mut self.spare;
        rank.distance = if rule.nearest { double_dot(rule.board().grid(), way, way) } else { 0 };
        (rank.label, rank.cell) = (label, cell);
        rank.keys.clear();
        match &rule.preference {
            Preference::Nothing => {}
            Preference::Overlay => rank.keys.extend(rule.board().overlay_number(cell).map(|number| number as i128)),
            Preference::Keys(keys) => keys.iter().try_for_each(|key| names.eval(key).map(|key| rank.keys.push(key)))?,
        }
        match &mut self.best {
            Some(best) if *best <= *rank => {}
            Some(best) => std::mem::swap(best, rank),
            None => self.best = Some(std::mem::take(rank)),
        }
        Ok(Found::Candidate)
    }
}

impl<C: Closed> Field for Search<C> {
    fn closed(&mut self) -> &mut dyn Closed {
        &mut self.looking.closed
    }

    fn choose(&mut self, stand: &Stand, work: &mut u64) -> Result<Option<Cell>> {
        let mover = &self.rule.movers[stand.walker];
        self.looking.best = None;
        if mover.goes_anywhere {
            self.jump(stand)?;
        } else {
            for &leap in mover.piece.leaps() {
                self.looking.look(&self.rule, stand, leap)?;
            }
            self.ride(stand)?;
        }
        *work += std::mem::take(&mut self.looking.looks) * LOOK_COST;
        Ok(self.looking.best.as_ref().map(|best| best.cell))
    }

    fn moved(&mut self, from: Cell, to: Cell) {
        if self.counts_crossings {
            self.looking.trail.add(from, to);
        }
    }

    fn other_bytes(&self) -> u64 {
        self.looking.trail.bytes()
    }
}

/// The moves of exactly so many king's steps, or steps between hexagons.
fn ring_of_moves(grid: Grid, steps: i64) -> impl Iterator<Item = Offset> {
    let (corners, length): (&[(i64, i64)], _) = match grid {
        Grid::Square => (&[(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)], 2),
        Grid::Hex => (&[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)], 1),
    };
    corners.array_windows().flat_map(move |&[(x, y), (next_x, next_y)]| {
        let (dx, dy) = ((next_x - x) / length, (next_y - y) / length);
        (0..length * steps).map(move |along| Offset::new(x * steps + dx * along, y * steps + dy * along))
    })
}

/// No cell on this ring or beyond has a lower label.
fn lowest_label_from(rule: &WalkRule, ring: u64) -> Label {
    let board = rule.board();
    // Some rings hold exactly the first labels. On the Hilbert curve only those that end a power of two do.
    let inner = [ring - 1, (1 << ring.ilog2()) - 1].into_iter();
    let mut whole = inner.filter(|&radius| board.end_within(radius) == board.cells_within(radius));
    board.first() + whole.next().map_or(0, |radius| board.cells_within(radius))
}

/// The most steps between two cells of a finite board.
fn width(rule: &WalkRule) -> Option<u64> {
    let end = rule.end()?;
    let beyond_the_end = || (1..=MAX_REACH).find(|&ring| lowest_label_from(rule, ring) >= end);
    rule.radius.or(rule.board().last_ring()).or_else(beyond_the_end).map(|radius| 2 * radius)
}

fn endless(stand: &Stand, limit: u64) -> Error {
    crate::failed!(
        "the search for move {}, from {}, went {} cells without settling on a candidate; add --range N to end it",
        grouped(stand.moves + 1),
        stand.cell,
        grouped(limit)
    )
}
