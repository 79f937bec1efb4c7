//! What the page can ask for. Numbers that may not fit in a double travel as text.

mod cell;
mod colouring;
mod count;
mod draft;
mod endless;
mod labels;
mod list;
mod look;
mod pattern;
mod proof;
mod replay;
pub(crate) mod rule;
mod setup;
mod thumbnail;
mod tiles;
mod turn;
mod walk;
mod zoomable;

use caracole::board::{Cell, Label};
use caracole::job::{Budget, Job};
use caracole::number::{self, grouped};
use caracole::rule::RuleSpec;
use caracole::{Result, Status, Wording, bad_input};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::reply::Answer;
use crate::source::share;
use crate::store::Store;
use crate::wording::Fields;

/// The work on one order. Unlike a job of the library, it can answer before it is done.
pub(crate) trait Task: Send {
    /// Works for about the budget.
    fn advance(&mut self, budget: Budget, store: &Store) -> Result<Status>;

    /// Whether it has as much to say as one answer should hold.
    fn has_plenty(&self) -> bool {
        false
    }

    /// Its result once it is done, and until then how far it has come.
    fn answer(&mut self, store: &Store) -> Result<Answer>;
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub(crate) enum Order {
    Setup,
    Rule(Box<rule::Order>),
    Pieces(setup::PiecesOrder),
    Tiles(tiles::Order),
    Labels(labels::Order),
    Thumbnail(thumbnail::Order),
    Locate(labels::LocateOrder),
    Cell(cell::Order),
    Count(count::Order),
    Turn(turn::Order),
    Pattern(pattern::Order),
    Agreement(pattern::Order),
    Proof(proof::Order),
    Look(look::Order),
    Table { file: Vec<u8> },
    Walk(walk::Order),
    Endless(endless::Order),
    List(list::Order),
    Submission(list::Order),
    Zoomable(zoomable::Order),
    Survey { query: Value },
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Box<dyn Task>> {
        match self {
            Self::Setup => ready(setup::describe(store)),
            Self::Rule(order) => ready(order.describe()),
            Self::Pieces(order) => ready(order.describe()),
            Self::Tiles(order) => boxed(order.start(store)?),
            Self::Labels(order) => ready(order.labels()?),
            Self::Thumbnail(order) => order.start(store),
            Self::Locate(order) => ready(order.locate()?),
            Self::Cell(order) => order.start(store),
            Self::Count(order) => order.start(store),
            Self::Turn(order) => boxed(order.start(store)?),
            Self::Pattern(order) => boxed(order.classification(store)?),
            Self::Agreement(order) => boxed(order.comparison(store)?),
            Self::Proof(order) => boxed(order.start(store)?),
            Self::Walk(order) => boxed(order.start(store)?),
            Self::Endless(order) => boxed(order.start(store)?),
            Self::Look(order) => boxed(order.start(store)?),
            Self::Table { file } => ready(json!(caracole::rule::table_in_place(&file)?)),
            Self::List(order) => boxed(order.start(store)?),
            Self::Submission(order) => order.submission(store),
            Self::Zoomable(order) => order.start(store),
            Self::Survey { query } => {
                let missing = || bad_input!("the explorer has no survey; start it with --survey FILE");
                ready(store.settings.survey.as_ref().ok_or_else(missing)?.page(query)?)
            }
        }
    }
}

/// A task that was done as soon as it began.
struct Ready(Option<Answer>);

impl Task for Ready {
    fn advance(&mut self, _: Budget, _: &Store) -> Result<Status> {
        Ok(Status::Done)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(self.0.take().unwrap_or(Value::Null.into()))
    }
}

/// A job of the library. Until it is done, the answer is its progress.
struct Watched<J, F> {
    job: J,
    describe: F,
    status: Status,
}

impl<J: Job + Send, F: Fn(J::Output) -> Answer + Send> Task for Watched<J, F> {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        self.status = self.job.advance(budget)?;
        Ok(self.status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        let progress = self.job.progress();
        Ok(match self.status {
            Status::Running => json!({ "share": share(progress), "done": progress.done, "unit": progress.unit }).into(),
            Status::Done => (self.describe)(self.job.output()?),
        })
    }
}

fn watched<J: Job + Send + 'static>(
    job: J,
    describe: impl Fn(J::Output) -> Answer + Send + 'static,
) -> Result<Box<dyn Task>> {
    boxed(Watched { job, describe, status: Status::Running })
}

fn ready(answer: impl Into<Answer>) -> Result<Box<dyn Task>> {
    boxed(Ready(Some(answer.into())))
}

fn boxed(job: impl Task + 'static) -> Result<Box<dyn Task>> {
    Ok(Box::new(job))
}

fn spec_named(name: &str) -> caracole::Result<RuleSpec> {
    RuleSpec::from_typed_words(&name.split_whitespace().collect::<Vec<_>>())
}

fn spot(cell: Cell, label: Option<Label>) -> Value {
    json!({ "x": cell.x.to_string(), "y": cell.y.to_string(), "label": label.map(|label| label.to_string()) })
}

/// Reads a number that the user typed, which must be from `least` to `most`.
fn limited(text: &str, key: &'static str, least: u64, most: u64) -> Result<u64> {
    let value = number::parse(text).map_err(|error| error.at(key))?;
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let what = Fields.spell(key).unwrap_or_default();
    let further = if value > most { "; the command line goes further" } else { "" };
    Err(bad_input!("in the explorer, {what} is from {} to {}{further}", grouped(least), grouped(most)).at(key))
}
