//! The definition of a move: look at every candidate, and take the best.
//!
//! A piece may have millions of candidates, so the search keeps its place and can pause.

use super::field::{Choice, Closed, Field, Stand};
use super::horizon::Horizon;
use super::runs::ClosedRuns;
use super::scope::{History, MoveNames, double_dot};
use super::trail::Trail;
use super::visits::Visits;
use crate::board::{Cell, Grid, Label, Offset};
use crate::expr::Expr;
use crate::number::grouped;
use crate::piece::{MAX_REACH, Ray};
use crate::rule::{MAX_RANGE, Preference, WalkName, WalkRule};
use crate::{Advice, Error, Result, failed};

/// Roughly the nanoseconds that it takes to look at a cell.
pub(super) const LOOK_COST: u64 = 20;

/// A search pauses after so much work.
const PAUSE_AFTER: u64 = 1_000_000;

/// A piece that goes anywhere gives up once it has passed over so many labels on one move.
const MOST_LABELS: usize = 4_000_000;

/// When a search leaves out cells that cannot win.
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
    /// The test failed on what it knows of the cell alone, and so will fail on every move.
    RefusedForGood,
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

/// How far the search for one move has come.
#[derive(Default)]
struct Place {
    is_begun: bool,
    /// The next leap; or the next cell of the ring of moves, or of the open labels.
    next: usize,
    /// The rays that have not ended, each with the steps to its next cell.
    rays: Vec<(Ray, u64)>,
    /// How many steps away the ring of moves is.
    steps: u64,
}

pub(super) struct Search<C> {
    rule: WalkRule,
    prunes: bool,
    skips: bool,
    counts_crossings: bool,
    looking: Looking<C>,
    place: Place,
    horizon: Horizon,
    runs: ClosedRuns,
    /// For a piece that may jump to any label: those below `unlisted` that it may yet take, in order.
    open_labels: std::collections::VecDeque<(Label, Cell)>,
    unlisted: Label,
}

/// The visited cells, and the best candidate so far.
struct Looking<C> {
    closed: C,
    trail: Trail,
    best: Option<Rank>,
    /// Storage for the next rank.
    spare: Rank,
    /// What the rule's expressions cost for one candidate.
    candidate_cost: u64,
    work: u64,
}

/// What stays the same while one move is looked for.
#[derive(Clone, Copy)]
struct Turn<'a> {
    rule: &'a WalkRule,
    stand: &'a Stand,
    visits: &'a Visits,
}

impl<C: Closed> Search<C> {
    pub(super) fn new(rule: &WalkRule, closed: C, pruning: Pruning) -> Self {
        let reach = rule.all_movers().map(|mover| mover.piece.reach()).max().unwrap_or(1);
        let candidate_cost = rule.expressions().map(Expr::cost).sum();
        Self {
            rule: rule.clone(),
            prunes: pruning == Pruning::Always || rule.range.is_none(),
            skips: pruning == Pruning::Always && !rule.blocked,
            counts_crossings: rule.mentions(WalkName::Crossings),
            looking: Looking {
                closed,
                trail: Trail::new(reach),
                best: None,
                spare: Rank::default(),
                candidate_cost,
                work: 0,
            },
            place: Place::default(),
            horizon: Horizon::new(rule.board()),
            runs: ClosedRuns::default(),
            open_labels: Default::default(),
            unlisted: rule.board().first(),
        }
    }

    /// The closed cells and the trail, for an engine that falls back on this one.
    pub(super) fn history(&mut self) -> (&mut C, &Trail) {
        (&mut self.looking.closed, &self.looking.trail)
    }

    /// Whether it has paused within a move.
    pub(super) fn is_pending(&self) -> bool {
        self.place.is_begun
    }

    /// Looks at the leaps, then follows all rays together, so that a candidate on one can end the others.
    /// Like the other searches, it returns whether it got to the end.
    fn leap_and_ride(&mut self, stand: &Stand, visits: &Visits) -> Result<bool> {
        let turn = Turn { rule: &self.rule, stand, visits };
        let Place { next, rays, .. } = &mut self.place;
        while let Some(&leap) = turn.rule.mover(stand.walker, stand.piece).piece.leaps().get(*next) {
            if self.looking.work > PAUSE_AFTER {
                return Ok(false);
            }
            self.looking.look(turn, leap)?;
            *next += 1;
        }
        while !rays.is_empty() && self.looking.work <= PAUSE_AFTER {
            for (Ray { step, steps: last }, steps) in rays.iter_mut() {
                let way = *step * *steps as i64;
                if way.reach() > MAX_RANGE {
                    return Err(endless(stand, MAX_RANGE));
                }
                let cell = stand.cell + way;
                let hopeless = match self.looking.best.as_ref().filter(|_| self.prunes) {
                    Some(best) if turn.rule.nearest => {
                        ENDS * u64::from(double_dot(turn.rule.board().grid(), way, way) > best.distance)
                    }
                    Some(best) if best.keys.is_empty() => {
                        let can_skip = self.skips && !turn.rule.stop_first;
                        self.horizon.hopeless(cell, *step, best.label, can_skip)
                    }
                    _ => 0,
                };
                let passed = match hopeless {
                    0 => match self.looking.look(turn, way)? {
                        Found::OffBoard => ENDS,
                        Found::Closed if self.skips => {
                            self.runs.length(&mut self.looking.closed, cell, *step, &mut self.looking.work)
                        }
                        Found::Candidate if turn.rule.stop_first => ENDS,
                        _ if turn.rule.blocked && self.looking.history(turn).is_visited(cell) => ENDS,
                        _ => 1,
                    },
                    hopeless => hopeless,
                };
                *steps = steps.saturating_add(passed);
                if last.iter().chain(&turn.rule.range).any(|last| *steps > *last) {
                    *steps = ENDS;
                }
            }
            rays.retain(|&(_, steps)| steps != ENDS);
        }
        Ok(rays.is_empty())
    }

    /// Looks at the cells one step away, then two, and so on.
    fn jump(&mut self, stand: &Stand, visits: &Visits) -> Result<bool> {
        let turn = Turn { rule: &self.rule, stand, visits };
        let grid = self.rule.board().grid();
        let range = self.rule.range.or_else(|| self.horizon.width(&self.rule));
        let Place { next, steps, .. } = &mut self.place;
        while range.is_none_or(|range| *steps <= range) {
            let best = self.looking.best.as_ref().filter(|_| self.rule.nearest && self.prunes && *next == 0);
            // On the hexagonal grid the middle of a side is nearer than its corners.
            let least = *steps * *steps * if grid == Grid::Hex { 3 } else { 4 };
            if best.is_some_and(|best| least > 2 * best.distance as u64) {
                break;
            }
            if *steps > MAX_REACH {
                return Err(endless(stand, MAX_REACH));
            }
            for way in ring_of_moves(grid, *steps as i64).skip(*next) {
                if self.looking.work > PAUSE_AFTER {
                    return Ok(false);
                }
                *next += 1;
                self.looking.work += LOOK_COST / 2;
                let Some(label) = self.rule.label(stand.cell + way) else { continue };
                if !(self.rule.ranks_by_label() && self.looking.best.as_ref().is_some_and(|best| best.label < label)) {
                    self.looking.look_at(turn, way, label)?;
                }
            }
            *next = 0;
            *steps += 1;
        }
        Ok(true)
    }

    /// Looks at the open labels in order, up to the first candidate.
    fn count_up(&mut self, stand: &Stand, visits: &Visits) -> Result<bool> {
        let turn = Turn { rule: &self.rule, stand, visits };
        while self.looking.best.is_none() && self.looking.work <= PAUSE_AFTER {
            if self.place.next == self.open_labels.len() {
                self.open_labels.push_back((self.unlisted, self.rule.board().require_cell(self.unlisted)?));
                self.unlisted += 1;
            }
            let (label, cell) = self.open_labels[self.place.next];
            self.place.steps += 1;
            if self.place.steps > MOST_LABELS as u64 || (cell - stand.cell).reach() > MAX_RANGE {
                return Err(endless(stand, self.place.steps));
            }
            let found = if cell == stand.cell {
                Found::Refused
            } else {
                self.looking.look_at(turn, cell - stand.cell, label)?
            };
            match found {
                Found::Closed | Found::RefusedForGood => drop(self.open_labels.remove(self.place.next)),
                _ => self.place.next += 1,
            }
        }
        Ok(self.looking.best.is_some())
    }
}

/// So many steps that a ray has ended.
pub(super) const ENDS: u64 = u64::MAX;

impl<C: Closed> Looking<C> {
    fn history<'a>(&'a mut self, turn: Turn<'a>) -> History<'a> {
        History::new(turn.rule, &mut self.closed, turn.visits, &self.trail)
    }

    #[inline]
    fn look(&mut self, turn: Turn, way: Offset) -> Result<Found> {
        turn.rule.label(turn.stand.cell + way).map_or(Ok(Found::OffBoard), |label| self.look_at(turn, way, label))
    }

    #[inline]
    fn look_at(&mut self, Turn { rule, stand, visits }: Turn, way: Offset, label: Label) -> Result<Found> {
        let cell = stand.cell + way;
        self.work += LOOK_COST;
        if self.closed.contains(cell) {
            return Ok(Found::Closed);
        }
        let mut names =
            MoveNames::new(rule, stand, cell, Some(History::new(rule, &mut self.closed, visits, &self.trail)));
        names.label = Some(label);
        let is_allowed = rule.allow.as_ref().map_or(Ok(1), |test| names.eval(test, "allow"))? != 0;
        let rank = &mut self.spare;
        rank.keys.clear();
        match &rule.preference {
            Preference::Keys(keys) if is_allowed => {
                keys.iter().try_for_each(|key| names.eval(key, "prefer").map(|key| rank.keys.push(key)))?;
            }
            Preference::Overlay => rank.keys.extend(rule.board().overlay_number(cell).map(|number| number as i128)),
            _ => {}
        }
        self.work += self.candidate_cost + names.work;
        if !is_allowed {
            return Ok(if names.asked_of_the_move { Found::Refused } else { Found::RefusedForGood });
        }
        rank.distance = if rule.nearest { double_dot(rule.board().grid(), way, way) } else { 0 };
        rank.label = label;
        rank.cell = cell;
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

    fn choose(&mut self, stand: &Stand, visits: &Visits, work: &mut u64) -> Result<Choice> {
        let mover = self.rule.mover(stand.walker, stand.piece);
        if !self.place.is_begun {
            self.looking.best = None;
            let mut rays = std::mem::take(&mut self.place.rays);
            rays.extend(mover.piece.rays().map(|ray| (ray, 1)));
            self.place = Place { is_begun: true, next: 0, rays, steps: 1 };
        }
        let has_ended = match mover.goes_anywhere {
            false => self.leap_and_ride(stand, visits),
            true if self.rule.ranks_by_label() && self.rule.range.is_none() && !self.rule.is_finite() => {
                self.count_up(stand, visits)
            }
            true => self.jump(stand, visits),
        }?;
        *work += std::mem::take(&mut self.looking.work);
        self.place.is_begun = !has_ended;
        Ok(if has_ended { self.looking.best.as_ref().map(|best| best.cell).into() } else { Choice::Pending })
    }

    fn moved(&mut self, from: Cell, to: Cell) {
        if self.counts_crossings {
            self.looking.trail.add(from, to);
        }
    }

    fn other_bytes(&self) -> u64 {
        self.looking.trail.bytes()
            + self.runs.bytes()
            + self.open_labels.capacity() as u64 * size_of::<(Label, Cell)>() as u64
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

fn endless(stand: &Stand, limit: u64) -> Error {
    let search = format!("the search for move {}, from {},", grouped(stand.moves + 1), stand.cell);
    failed!("{search} passed {} cells without settling on a candidate", grouped(limit))
        .at("range")
        .advise(Advice::Set("range"))
}
