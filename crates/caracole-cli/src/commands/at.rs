//! `caracole at`.

use caracole::board::{Cell, Label};
use caracole::number::grouped;
use caracole::proof::{Answer, Query};
use caracole::rule::army_name;
use serde::Serialize;

use super::prove::BudgetArgs;
use crate::args::{EngineArgs, PlacementArgs, number};
use crate::failure::{Failure, Outcome};
use crate::{progress, stdout};

const EXAMPLES: &str = "\
Examples:
  caracole at knight knight --cell 146,1e15
  caracole at knight zebra --label 1000000
  caracole at queen --board antidiagonal --cell 1,2 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The cell's coordinates, each up to 1e18
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with = "label")]
    cell: Option<Cell>,
    /// The cell's label
    #[arg(long, value_name = "N", value_parser = number::<Label>, allow_hyphen_values = true)]
    label: Option<Label>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: PlacementArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Serialize)]
struct Report {
    rule: String,
    /// From 1; 0 if the cell is empty.
    army: usize,
    name: String,
    label: Label,
    x: i64,
    y: i64,
    method: &'static str,
}

pub fn run(args: &Args) -> Outcome {
    let (rule, _) = args.rule.checked()?;
    let cell = match (args.cell, args.label) {
        (Some(cell), _) => cell,
        (_, Some(label)) => rule.board().require_cell(label)?,
        _ => return Err(Failure::Input("the cell is missing; add --cell X,Y or --label N".into())),
    };
    let mut query = Query::with_effort(&rule, cell, args.budget.effort(), &args.engine.options())?;
    let Answer { army, label, theorem, .. } = progress::run(&mut query)?;
    let name = army.map_or_else(|| "empty".to_owned(), army_name);
    if args.json {
        let (army, method) = (army.map_or(0, |army| army + 1), if theorem.is_some() { "proof" } else { "simulation" });
        return stdout::json(&Report { rule: rule.name(), army, name, label, x: cell.x, y: cell.y, method });
    }
    let piece = army.map_or_else(String::new, |army| format!(" ({})", rule.cycles()[army]));
    stdout::say(format!("{cell}, label {label}: {name}{piece}"))?;
    stdout::say(theorem.map_or_else(
        || "by simulation".to_owned(),
        |theorem| format!("by proof, from ring {} with period {}", grouped(theorem.ring()), grouped(theorem.period())),
    ))
}
