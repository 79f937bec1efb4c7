//! The route of a walk.

use caracole::Status;
use caracole::rule::WalkRule;
use caracole::walk::{Run, Step};
use serde::Deserialize;
use serde_json::json;

use super::super::source::BUDGET;
use super::{Answer, Job, Store, limited, spot};
use crate::failure::Outcome;

/// A browser cannot redraw a longer route smoothly.
const MOST_MOVES: u64 = 1_000_000;
/// A slice ends early once it has this many steps to send.
const STEPS_A_REPLY: usize = 100_000;

#[derive(Deserialize)]
pub struct Order {
    rule: String,
    limit: String,
}

pub struct Walk {
    run: Run,
    /// Those that the page has not had yet.
    steps: Vec<Step>,
    sent: usize,
}

impl Order {
    pub fn start(self, store: &Store) -> Outcome<Walk> {
        let (rule, limit): (WalkRule, _) = (self.rule.parse()?, limited(&self.limit, "the limit", 1, MOST_MOVES)?);
        Ok(Walk { run: Run::with_options(&rule, limit, &store.options())?, steps: Vec::new(), sent: 0 })
    }
}

impl Job for Walk {
    fn advance(&mut self, _: &Store) -> Outcome<Status> {
        Ok(self.run.advance(BUDGET, &mut self.steps)?)
    }

    fn has_plenty(&self) -> bool {
        self.steps.len() >= STEPS_A_REPLY
    }

    /// Each step is four doubles: the way from the start in x and y, the walker, and the moves so far.
    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
        let (outcome, start, from) = (self.run.outcome(), self.run.rule().start(), self.sent);
        self.sent += self.steps.len();
        let numbers = self.steps.drain(..).flat_map(|step| {
            let way = step.to - start;
            [way.dx as f64, way.dy as f64, step.walker as f64, step.moves as f64]
        });
        let traps = outcome.walkers.iter().filter(|walker| walker.trapped);
        let value = json!({
            "from": from,
            "words": outcome.to_string(),
            "moves": outcome.moves,
            "traps": traps.map(|walker| spot(walker.last.cell(), Some(walker.last.label))).collect::<Vec<_>>(),
        });
        Ok(Answer { value, bytes: numbers.flat_map(f64::to_le_bytes).collect() })
    }
}
