//! The route of a walk.

use caracole::job::Budget;
use caracole::rule::WalkRule;
use caracole::walk::{Run, Step};
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task, limited, spot};

/// A browser cannot redraw a longer route smoothly.
const MOST_MOVES: u64 = 1_000_000;
/// A slice ends early once it has this many steps to send.
const STEPS_A_REPLY: usize = 100_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    limit: String,
}

pub(crate) struct Walk {
    run: Run,
    /// Those that the page has not had yet.
    steps: Vec<Step>,
    sent: usize,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Walk> {
        let (rule, limit): (WalkRule, _) = (self.rule.parse()?, limited(&self.limit, "max-moves", 1, MOST_MOVES)?);
        Ok(Walk { run: Run::with_options(&rule, limit, &store.options())?, steps: Vec::new(), sent: 0 })
    }
}

impl Task for Walk {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        self.run.advance(budget.work, &mut self.steps)
    }

    fn has_plenty(&self) -> bool {
        self.steps.len() >= STEPS_A_REPLY
    }

    /// Each step is four doubles: the way from the start in x and y, the walker, and the moves so far.
    fn answer(&mut self, _: &Store) -> Result<Answer> {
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
            "extent": outcome.extent(),
            "moves": outcome.moves,
            "traps": traps.map(|walker| spot(walker.last.cell(), Some(walker.last.label))).collect::<Vec<_>>(),
        });
        Ok(Answer { value, bytes: numbers.flat_map(f64::to_le_bytes).collect() })
    }
}
