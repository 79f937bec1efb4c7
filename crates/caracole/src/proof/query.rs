//! What stands on one cell.

use super::{Search, Theorem};
use crate::board::{Cell, Label, Span};
use crate::number::grouped;
use crate::place::{Line, MAX_RADIUS, Options, Run, Sink, Size};
use crate::rule::PlacementRule;
use crate::{Error, Result, Status};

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
pub struct Query {
    cell: Cell,
    /// How many cells a simulation would have to play, and to which ring.
    distance: (u128, u64),
    method: Method,
    watcher: Watcher,
}

enum Method {
    Simulating(Box<Run>),
    Searching(Box<Search>),
}

struct Watcher {
    label: Label,
    answer: Option<Answer>,
}

impl Query {
    /// Prepares a query that plays no further than `max_ring`. It fails at once if the cell lies beyond that and the
    /// rule cannot be proved.
    pub fn new(rule: &PlacementRule, cell: Cell, max_ring: u64, options: &Options) -> Result<Self> {
        let board = rule.board();
        let (label, ring) = (board.require_label(cell)?, board.ring(cell));
        let cells = label - board.first() + 1;
        Size::Radius(max_ring).check(board, rule.armies())?;
        let method = match super::supports(rule) {
            Err(reason) if ring > max_ring => {
                return Err(crate::failed!("{reason}; {}", cost((cells, ring), None)));
            }
            Ok(()) if ring > NEAR.min(max_ring) => {
                Method::Searching(Search::with_options(rule, ring.min(max_ring), options)?.into())
            }
            _ => {
                let size = Size::Cells(u64::try_from(cells).unwrap_or(u64::MAX));
                Method::Simulating(Run::with_options(rule, size, options)?.into())
            }
        };
        Ok(Self { cell, distance: (cells, ring), method, watcher: Watcher { label, answer: None } })
    }

    /// Works for very roughly `budget` nanoseconds. It is done when it has the answer, or has reached its last ring.
    pub fn advance(&mut self, budget: u64) -> Result<Status> {
        if self.watcher.answer.is_some() {
            return Ok(Status::Done);
        }
        let status = match &mut self.method {
            Method::Simulating(run) => run.advance(budget, &mut self.watcher)?,
            Method::Searching(search) => {
                let status = search.advance_showing(budget, &mut self.watcher)?;
                if let (None, Some(theorem)) = (&self.watcher.answer, search.theorem()) {
                    let (army, label) = (theorem.army_at(self.cell)?, self.watcher.label);
                    self.watcher.answer = Some(Answer { army, label, theorem: Some(theorem.clone()) });
                }
                status
            }
        };
        Ok(if self.watcher.answer.is_some() { Status::Done } else { status })
    }

    /// Runs to the end. Without an answer, the error is the [`shortfall`](Self::shortfall).
    pub fn finish(&mut self) -> Result<Answer> {
        while self.advance(Run::SLICE)? == Status::Running {}
        self.answer().cloned().ok_or_else(|| Error::Failed(self.shortfall(None).into()))
    }

    /// The answer, once there is one.
    pub fn answer(&self) -> Option<&Answer> {
        self.watcher.answer.as_ref()
    }

    /// How many cells it has played.
    #[doc(hidden)]
    pub fn cells(&self) -> u64 {
        match &self.method {
            Method::Simulating(run) => run.counts().cells,
            Method::Searching(search) => search.cells(),
        }
    }

    /// Whether the answer is sure to come; see [`Search::is_concluding`].
    #[doc(hidden)]
    pub fn is_concluding(&self) -> bool {
        matches!(&self.method, Method::Searching(search) if search.is_concluding())
    }

    /// Why there is no answer yet, and what simulating would cost: also in time, given the seconds spent so far.
    #[doc(hidden)]
    pub fn shortfall(&self, seconds_spent: Option<f64>) -> String {
        let rate = seconds_spent.filter(|_| self.cells() > 0).map(|seconds| self.cells() as f64 / seconds);
        let so_far = match &self.method {
            Method::Simulating(run) => format!("the simulation stopped at ring {}", grouped(run.counts().radius)),
            Method::Searching(search) => format!("no proof found up to ring {}", grouped(search.ring())),
        };
        format!("{so_far}; {}", cost(self.distance, rate))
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

fn cost((cells, ring): (u128, u64), cells_a_second: Option<f64>) -> String {
    let time = cells_a_second.map_or_else(String::new, |rate| format!(", about {}", duration(cells as f64 / rate)));
    let limit = if ring > MAX_RADIUS {
        format!(", and simulation ends at ring {}", grouped(MAX_RADIUS))
    } else {
        String::new()
    };
    format!("simulating as far as the cell would take {} cells{time}{limit}", rounded(cells as f64))
}

fn duration(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= 2.0 * size).unwrap_or(("seconds", 1.0));
    format!("{} {unit}", rounded((seconds / size).max(2.0)))
}

fn rounded(amount: f64) -> String {
    if amount < 1e9 { grouped(amount.round() as u64) } else { format!("{amount:.1e}") }
}
