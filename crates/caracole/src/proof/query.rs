//! What stands on one cell.

use std::time::Duration;

use super::attempt::limit_met;
use super::{Effort, Search, Theorem};
use crate::board::{Cell, Label, Span};
use crate::job::{Budget, Job, Progress, Within, drive};
use crate::number::grouped;
use crate::place::{Line, MAX_RADIUS, Options, Run, Sink, Size};
use crate::rule::PlacementRule;
use crate::{Advice, Error, Result, Status, failed};

/// Up to this ring, simulating takes less time than looking for a pattern.
const NEAR: u64 = 2000;

/// What a [`Query`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The army on the cell, counted from 0.
    pub army: Option<usize>,
    /// The cell's label.
    pub label: Label,
    /// The proof that it rests on, which answers for other cells too. `None` if the cell was simulated.
    pub theorem: Option<Theorem>,
}

/// Plays towards a cell while it looks for a proof, and answers from whichever comes first.
///
/// ```
/// use caracole::board::Cell;
/// use caracole::place::Options;
/// use caracole::proof::Query;
///
/// let far = Cell::new(0, 1_000_000_000_000_000);
/// let answer = Query::new(&"ferz ferz".parse()?, far, 1000, &Options::default())?.finish()?;
/// assert!(answer.theorem.is_some());
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Query(Within<Play>);

/// A query without its deadline.
struct Play {
    cell: Cell,
    distance: Distance,
    method: Method,
    watcher: Watcher,
}

/// How far a simulation would have to go.
#[derive(Clone, Copy)]
struct Distance {
    cells: u128,
    ring: u64,
}

enum Method {
    Simulating(Box<Run>),
    Searching(Box<Search>),
    /// The answer was there from the start.
    Known,
}

struct Watcher {
    label: Label,
    answer: Option<Answer>,
}

impl Query {
    /// Prepares a query that plays no further than `max_ring`. It fails at once if the cell lies beyond that and the
    /// rule cannot be proved.
    pub fn new(rule: &PlacementRule, cell: Cell, max_ring: u64, options: &Options) -> Result<Self> {
        Self::with_effort(rule, cell, Effort::to_ring(max_ring), options)
    }

    /// [`new`](Self::new), with a deadline too.
    pub fn with_effort(rule: &PlacementRule, cell: Cell, effort: Effort, options: &Options) -> Result<Self> {
        let Effort { time, max_ring } = effort;
        let board = rule.board();
        let label = board.require_label(cell)?;
        let distance = Distance { cells: label - board.first() + 1, ring: board.ring(cell) };
        Size::Radius(max_ring).check(board, rule.armies())?;
        let method = match super::supports(rule) {
            Err(reason) if distance.ring > max_ring => return Err(failed!("{reason}; {}", distance.cost(None))),
            Ok(()) if distance.ring > NEAR.min(max_ring) => {
                Method::Searching(Search::with_options(rule, distance.ring.min(max_ring), options)?.into())
            }
            _ => {
                let size = Size::Cells(u64::try_from(distance.cells).unwrap_or(u64::MAX));
                Method::Simulating(Run::with_options(rule, size, options)?.into())
            }
        };
        Ok(Self(Within::new(Play { cell, distance, method, watcher: Watcher { label, answer: None } }, time)))
    }

    /// Runs to the end. Without an answer, the error says what simulating would cost.
    pub fn finish(&mut self) -> Result<Answer> {
        drive(self, &mut ())
    }

    fn shortfall(&self) -> Error {
        let play = &self.0.job;
        let rate = play.progress().done as f64 / self.0.spent().as_secs_f64();
        let so_far = match &play.method {
            Method::Simulating(run) => format!("the simulation stopped at ring {}", grouped(run.counts().radius)),
            Method::Known => unreachable!("it has its answer"),
            Method::Searching(search) => format!("no proof found up to ring {}", grouped(search.ring())),
        };
        failed!("{so_far}; {}", play.distance.cost(rate.is_normal().then_some(rate)))
            .advise(Advice::Raise(limit_met(&self.0)))
    }
}

impl Theorem {
    /// [`army_at`](Self::army_at) as a job, since a cell inside the proof's ring is simulated.
    pub fn query(&self, cell: Cell, options: &Options) -> Result<Query> {
        let board = self.rule().board();
        let label = board.require_label(cell)?;
        let distance = Distance { cells: label - board.first() + 1, ring: board.ring(cell) };
        let (method, answer) = if distance.ring < self.ring() {
            (
                Method::Simulating(Run::with_options(self.rule(), Size::Cells(distance.cells as u64), options)?.into()),
                None,
            )
        } else {
            (Method::Known, Some(Answer { army: self.army_at(cell)?, label, theorem: Some(self.clone()) }))
        };
        Ok(Query(Within::new(Play { cell, distance, method, watcher: Watcher { label, answer } }, Duration::MAX)))
    }
}

impl Job for Query {
    type Output = Answer;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.0.advance(budget)
    }

    fn progress(&self) -> Progress {
        self.0.progress()
    }

    fn output(&mut self) -> Result<Answer> {
        self.0.job.output()?.ok_or_else(|| self.shortfall())
    }
}

impl Job for Play {
    type Output = Option<Answer>;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        if self.watcher.answer.is_some() {
            return Ok(Status::Done);
        }
        let status = match &mut self.method {
            Method::Simulating(run) => run.advance(budget.work, &mut self.watcher)?,
            Method::Known => Status::Done,
            Method::Searching(search) => {
                let status = search.advance_showing(budget.work, &mut self.watcher)?;
                if let Some(answer) = &mut self.watcher.answer {
                    answer.army = answer.army.map(|ally| search.army_of(ally));
                }
                if let (None, Some(theorem)) = (&self.watcher.answer, search.theorem()) {
                    let army = theorem.army_at(self.cell)?;
                    self.watcher.answer =
                        Some(Answer { army, label: self.watcher.label, theorem: Some(theorem.clone()) });
                }
                status
            }
        };
        Ok(if self.watcher.answer.is_some() { Status::Done } else { status })
    }

    fn progress(&self) -> Progress {
        let cells = match &self.method {
            Method::Simulating(run) => run.counts().cells,
            Method::Known => 0,
            Method::Searching(search) => search.cells(),
        };
        Progress::new(cells, None, "cells")
    }

    fn output(&mut self) -> Result<Option<Answer>> {
        Ok(self.watcher.answer.clone())
    }

    fn is_concluding(&self) -> bool {
        matches!(&self.method, Method::Searching(search) if search.is_concluding())
    }
}

impl Sink for Watcher {
    fn line(&mut self, line: &Line<'_>) {
        let army = line.army_at((self.label - line.span().label) as usize);
        self.answer = Some(Answer { army, label: self.label, theorem: None });
    }

    fn wants(&self, span: &Span) -> bool {
        (span.label..span.label + span.len as u128).contains(&self.label)
    }
}

impl Distance {
    fn cost(self, cells_a_second: Option<f64>) -> String {
        let Self { cells, ring } = self;
        let time = cells_a_second.map_or_else(String::new, |rate| format!(", about {}", duration(cells as f64 / rate)));
        let limit = if ring > MAX_RADIUS {
            format!(", and simulation ends at ring {}", grouped(MAX_RADIUS))
        } else {
            String::new()
        };
        format!("simulating as far as the cell would take {} cells{time}{limit}", rounded(cells as f64))
    }
}

fn duration(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= 2.0 * size).unwrap_or(("seconds", 1.0));
    format!("{} {unit}", rounded((seconds / size).max(2.0)))
}

fn rounded(amount: f64) -> String {
    if amount < 1e9 { grouped(amount.round() as u64) } else { format!("{amount:.1e}") }
}
