//! The board after some turns, and why the last of them passed over the cells that it did.

use caracole::board::{Cell, Label};
use caracole::job::Budget;
use caracole::place::{Line, Run, Size};
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Store, Task, limited, spot};

const MOST_TURNS: u64 = 1000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    turn: String,
    /// Of the cells that the turn passes over, the last so many are explained.
    explained: u32,
}

#[derive(Clone, Copy)]
struct Placed {
    army: usize,
    cell: Cell,
    label: Label,
}

pub(crate) struct Turns {
    run: Run,
    turns: usize,
    explained: Label,
    /// Each army's pieces, in the order that it placed them.
    armies: Vec<Vec<Placed>>,
    is_done: bool,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Turns> {
        let (rule, turns): (PlacementRule, _) = (self.rule.parse()?, limited(&self.turn, "turn", 0, MOST_TURNS)?);
        let rounds = turns.div_ceil(rule.armies() as u64).max(1);
        let run = Run::with_options(&rule, Size::Pieces(rounds), &store.options())?;
        Ok(Turns {
            run,
            turns: turns as usize,
            explained: self.explained.into(),
            armies: vec![Vec::new(); rule.armies()],
            is_done: false,
        })
    }
}

impl Task for Turns {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        let mut gather = |line: &Line<'_>| {
            for (army, pieces) in self.armies.iter_mut().enumerate() {
                let span = line.span();
                let placed = |at| Placed { army, cell: span.cell(at), label: span.label + at as Label };
                pieces.extend(line.positions(army).map(placed));
            }
        };
        let status = self.run.advance(budget.work, &mut gather)?;
        self.is_done = status == Status::Done;
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        if !self.is_done {
            return Ok(Value::Null.into());
        }
        let board = self.run.rule().board();
        let cursor = |army| {
            let label = self.cursor(army, self.turns);
            board.cell(label).map(|cell| spot(cell, Some(label)))
        };
        let last = self.turns.checked_sub(1).and_then(|turn| self.piece(turn));
        Ok(Answer::from(json!({
            "pieces": self.before(self.turns).map(described).collect::<Value>(),
            "cursors": (0..self.armies.len()).map(cursor).collect::<Value>(),
            "last": last.map(|piece| self.explain(piece)),
        })))
    }
}

fn described(piece: Placed) -> Value {
    json!({ "army": piece.army, "piece": 0, "spot": spot(piece.cell, Some(piece.label)) })
}

impl Turns {
    /// The piece of a turn, counted from 0. On a finite board an army may have found no cell.
    fn piece(&self, turn: usize) -> Option<Placed> {
        self.armies[turn % self.armies.len()].get(turn / self.armies.len()).copied()
    }

    fn before(&self, turn: usize) -> impl DoubleEndedIterator<Item = Placed> {
        (0..turn).filter_map(|turn| self.piece(turn))
    }

    /// The label at which an army's search goes on, after some turns.
    fn cursor(&self, army: usize, turns: usize) -> Label {
        let latest = self.before(turns).rfind(|piece| piece.army == army);
        latest.map_or(self.run.rule().board().first(), |piece| piece.label + 1)
    }

    fn explain(&self, piece: Placed) -> Value {
        let (rule, earlier) = (self.run.rule(), self.before(self.turns - 1).collect::<Vec<_>>());
        let from = self.cursor(piece.army, self.turns - 1);
        let skip = |label| {
            let cell = rule.board().cell(label)?;
            let bars = |other: &&Placed| {
                rule.bars().bars(other.army, piece.army) && rule.pieces()[other.army].attacks(cell - other.cell)
            };
            let holder = earlier.iter().find(|other| other.cell == cell);
            let cause = holder.or_else(|| earlier.iter().find(bars))?;
            Some(json!({ "spot": spot(cell, Some(label)), "taken": holder.is_some(), "by": described(*cause) }))
        };
        let explained = from.max(piece.label.saturating_sub(self.explained))..piece.label;
        json!({
            "piece": described(piece),
            "skipCount": (piece.label - from) as u64,
            "skips": explained.filter_map(skip).collect::<Value>(),
        })
    }
}
