//! What stands on a cell, or which pieces keep it empty.

use caracole::board::{Cell, MAX_COORDINATE, Offset, Rect, Span};
use caracole::job::Budget;
use caracole::place::{Line, Sink, Size};
use caracole::rule::PlacementRule;
use caracole::source::Feed;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::{Value, json};

use super::replay::{self, Replay};
use super::{Answer, Store, Task, boxed, spot};
use crate::source::{horizon, is_custom, within};

/// A rider may attack from any distance. The search for it ends this many rings past twice the cell's own.
const RIDER_SEARCH: u64 = 200;
/// No more attackers of one army are listed.
pub(super) const MOST_ATTACKERS: usize = 16;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    proved: bool,
    cell: String,
}

pub(crate) struct Inspection {
    /// Absent off the board and past the horizon.
    feed: Option<Feed>,
    watcher: Watcher,
    is_done: bool,
}

/// Looks in the lines for the cell, and for the pieces that attack it.
struct Watcher {
    rule: PlacementRule,
    cell: Cell,
    /// The army on it from 1, or 0 if it is empty, once its line has come.
    occupant: Option<usize>,
    attackers: Vec<Vec<Cell>>,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Box<dyn Task>> {
        let (rule, cell): (PlacementRule, Cell) = (self.rule.parse()?, self.cell.parse()?);
        if replay::is_needed(&rule)
            && let Some(replay) = Replay::new(&rule, cell, store)?
        {
            return boxed(replay);
        }
        let source = store.source(&rule, self.proved)?;
        let board = rule.board();
        let limit = if self.proved { MAX_COORDINATE } else { horizon(board) };
        let is_known = within(Rect::between(cell, cell), limit).is_some() && board.ring(cell) <= limit;
        let mut feed = None;
        if is_known && board.label(cell).is_some() {
            let leap = Offset::new(1, 1) * rule.reach() as i64;
            let rect = within(Rect::between(cell - leap, cell + leap), MAX_COORDINATE).expect("it holds the cell");
            let last = *board.rings_meeting(rect).end();
            let (radius, region) =
                if rule.has_riders() { ((2 * last + RIDER_SEARCH).min(limit), None) } else { (last, Some(rect)) };
            feed = Some(source.feed(Size::Radius(radius), region)?);
        }
        let watcher = Watcher { attackers: vec![Vec::new(); rule.armies()], rule, cell, occupant: None };
        boxed(Inspection { feed, watcher, is_done: false })
    }
}

impl Task for Inspection {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        let status = self.feed.as_mut().map_or(Ok(Status::Done), |feed| feed.advance(budget, &mut self.watcher))?;
        self.is_done = status == Status::Done;
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        let Watcher { rule, cell, occupant, attackers } = &self.watcher;
        let board = rule.board();
        let has_label = !is_custom(board) || within(Rect::between(*cell, *cell), horizon(board)).is_some();
        let label = has_label.then(|| board.label(*cell)).flatten();
        let spots = |cells: &Vec<Cell>| cells.iter().map(|&from| spot(from, board.label(from))).collect::<Value>();
        let explains = self.is_done && *occupant == Some(0) && !replay::is_needed(rule);
        Ok(Answer::from(json!({
            "spot": spot(*cell, label),
            "ring": label.map(|_| board.ring(*cell).to_string()),
            "army": occupant,
            "piece": null,
            "attackers": explains.then(|| attackers.iter().map(spots).collect::<Value>()),
        })))
    }
}

/// The position at which a span's line meets the line through `cell` along `direction`.
/// `None` if they are parallel, or cross between cells or outside the span.
fn crossing(span: &Span, cell: Cell, direction: Offset) -> Option<usize> {
    let (apart, pace) = (cross(cell - span.start, direction), cross(span.step, direction));
    let position = (apart.checked_rem(pace)? == 0).then(|| apart / pace)?;
    usize::try_from(position).ok().filter(|&position| position < span.len)
}

fn cross(a: Offset, b: Offset) -> i128 {
    i128::from(a.dx) * i128::from(b.dy) - i128::from(a.dy) * i128::from(b.dx)
}

/// Where a cell lies on a span.
fn position_of(span: &Span, cell: Cell) -> Option<usize> {
    let position = if span.len == 1 { 0 } else { crossing(span, cell, Offset::new(-span.step.dy, span.step.dx))? };
    (span.cell(position) == cell).then_some(position)
}

impl Watcher {
    /// The positions from which an army's piece may attack the cell.
    fn suspects(&self, line: &Line<'_>, army: usize) -> Vec<usize> {
        let (piece, span) = (&self.rule.cycles()[army][0], line.span());
        let mut positions: Vec<_> =
            piece.leaps().iter().filter_map(|&leap| position_of(span, self.cell - leap)).collect();
        for &ride in piece.rides() {
            if cross(span.step, ride) == 0 && cross(self.cell - span.start, ride) == 0 {
                positions.extend(line.positions(army));
            }
            positions.extend(crossing(span, self.cell, ride));
        }
        positions
    }
}

impl Sink for Watcher {
    fn line(&mut self, line: &Line<'_>) {
        if let Some(position) = position_of(line.span(), self.cell) {
            self.occupant = Some(line.army_at(position).map_or(0, |army| army + 1));
        }
        for army in (0..line.armies()).filter(|&army| line.count(army) > 0) {
            for position in self.suspects(line, army) {
                let (from, found) = (line.span().cell(position), &mut self.attackers[army]);
                let attacks =
                    line.army_at(position) == Some(army) && self.rule.cycles()[army][0].attacks(self.cell - from);
                if attacks && found.len() < MOST_ATTACKERS && !found.contains(&from) {
                    found.push(from);
                }
            }
        }
    }

    fn wants(&self, span: &Span) -> bool {
        let near = self.rule.board().ring(self.cell).abs_diff(span.ring) <= 2 * self.rule.reach() + 1;
        near || self.rule.has_riders()
    }

    fn is_full(&self) -> bool {
        self.occupant.is_some_and(|army| army > 0)
    }
}
