//! The board after some turns, and why the last of them passed over the cells that it did.

use caracole::job::{Budget, Job};
use caracole::place::{History, Placed};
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
    #[serde(default)]
    explained: usize,
}

pub(crate) struct Turns {
    recording: Box<dyn Job<Output = History> + Send>,
    turns: u64,
    explained: usize,
    answer: Value,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Turns> {
        let turns = limited(&self.turn, "turn", 0, MOST_TURNS)?;
        let recording = Box::new(History::record(&self.rule.parse()?, turns, &store.options())?);
        Ok(Turns { recording, turns, explained: self.explained, answer: Value::Null })
    }
}

impl Task for Turns {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        let status = self.recording.advance(budget)?;
        if status == Status::Done {
            let history = self.recording.output()?;
            self.answer = self.position(&history);
        }
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(self.answer.take().into())
    }
}

fn described(piece: &Placed) -> Value {
    json!({ "army": piece.army, "piece": piece.piece, "spot": spot(piece.cell, Some(piece.label)) })
}

impl Turns {
    fn position(&self, history: &History) -> Value {
        let rule = history.rule();
        let cursor = |army| history.cursor(army, self.turns).map(|cell| spot(cell, rule.board().label(cell)));
        let last = self.turns.checked_sub(1).and_then(|turn| history.piece(turn));
        json!({
            "pieces": history.pieces().iter().map(described).collect::<Value>(),
            "cursors": (0..rule.armies()).map(cursor).collect::<Value>(),
            "last": last.map(|piece| self.explain(history, &piece)),
        })
    }

    fn explain(&self, history: &History, piece: &Placed) -> Value {
        let latest_first: Vec<_> = history.skips(piece.turn).rev().take(self.explained).collect();
        let skips = latest_first.iter().rev().map(|skip| {
            json!({ "spot": spot(skip.cell, Some(skip.label)), "taken": skip.is_taken(), "by": described(&skip.by) })
        });
        json!({ "piece": described(piece), "skipCount": history.skip_count(piece.turn), "skips": skips.collect::<Value>() })
    }
}
