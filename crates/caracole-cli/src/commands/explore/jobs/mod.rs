//! What the page can ask for. Numbers that may not fit in a double travel as text.

mod cell;
mod labels;
mod list;
mod pattern;
mod proof;
pub mod rule;
mod setup;
mod survey;
mod thumbnail;
mod tiles;
mod turn;
mod walk;
mod zoomable;

use caracole::Status;
use caracole::board::{Cell, Label};
use caracole::number::{self, grouped};
use caracole::rule::RuleSpec;
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::Answer;
use super::store::Store;
use crate::failure::{Failure, Outcome};

pub trait Job: Send {
    /// Works for a few milliseconds.
    fn advance(&mut self, store: &Store) -> Outcome<Status>;

    /// Whether it has as much to say as one answer should hold.
    fn has_plenty(&self) -> bool {
        false
    }

    /// Its result once it is done, and until then how far it has come.
    fn answer(&mut self, store: &Store) -> Outcome<Answer>;
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Order {
    Setup,
    Rule(Box<rule::Order>),
    Pieces(setup::PiecesOrder),
    Tiles(tiles::Order),
    Labels(labels::Order),
    Thumbnail(thumbnail::Order),
    Locate(labels::LocateOrder),
    Cell(cell::Order),
    Turn(turn::Order),
    Pattern(pattern::Order),
    Agreement(pattern::Order),
    Proof(proof::Order),
    Walk(walk::Order),
    List(list::Order),
    Zoomable(zoomable::Order),
    Survey(survey::Order),
}

impl Order {
    pub fn start(self, store: &Store) -> Outcome<Box<dyn Job>> {
        match self {
            Self::Setup => ready(setup::describe(store)),
            Self::Rule(order) => ready(order.describe()),
            Self::Pieces(order) => ready(order.describe()),
            Self::Tiles(order) => boxed(order.start(store)?),
            Self::Labels(order) => ready(order.labels()?),
            Self::Thumbnail(order) => order.start(store),
            Self::Locate(order) => ready(order.locate()?),
            Self::Cell(order) => boxed(order.start(store)?),
            Self::Turn(order) => boxed(order.start(store)?),
            Self::Pattern(order) => boxed(order.classification(store)?),
            Self::Agreement(order) => boxed(order.comparison(store)?),
            Self::Proof(order) => boxed(order.start(store)?),
            Self::Walk(order) => boxed(order.start(store)?),
            Self::List(order) => boxed(order.start(store)?),
            Self::Zoomable(order) => boxed(order.start(store)?),
            Self::Survey(order) => ready(order.page(store)?),
        }
    }
}

/// A job that was done as soon as it began.
struct Ready(Option<Answer>);

impl Job for Ready {
    fn advance(&mut self, _: &Store) -> Outcome<Status> {
        Ok(Status::Done)
    }

    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
        Ok(self.0.take().unwrap_or(Value::Null.into()))
    }
}

fn ready(answer: impl Into<Answer>) -> Outcome<Box<dyn Job>> {
    boxed(Ready(Some(answer.into())))
}

fn boxed(job: impl Job + 'static) -> Outcome<Box<dyn Job>> {
    Ok(Box::new(job))
}

fn spec_named(name: &str) -> caracole::Result<RuleSpec> {
    RuleSpec::from_words(&name.split_whitespace().collect::<Vec<_>>())
}

fn spot(cell: Cell, label: Option<Label>) -> Value {
    json!({ "x": cell.x.to_string(), "y": cell.y.to_string(), "label": label.map(|label| label.to_string()) })
}

/// Reads a number that the user typed, which must be from `least` to `most`.
fn limited(text: &str, what: &str, least: u64, most: u64) -> Outcome<u64> {
    let value = number::parse(text)?;
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let further = if value > most { "; the command line goes further" } else { "" };
    Err(Failure::Input(format!("in the explorer, {what} is from {} to {}{further}", grouped(least), grouped(most))))
}
