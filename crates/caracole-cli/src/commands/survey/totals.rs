//! A survey in figures.

use std::path::PathBuf;

use caracole_survey::{Survey, Totals};

use crate::failure::Outcome;
use crate::stdout;

#[derive(Debug, clap::Args)]
pub struct TotalsArgs {
    /// The survey's database
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &TotalsArgs) -> Outcome {
    let totals = Survey::open(&args.file)?.totals()?;
    if !args.json {
        stdout::say(&totals.description)?;
    }
    print(&totals, args.json)
}

pub fn print(totals: &Totals, json: bool) -> Outcome {
    if json { stdout::json(totals) } else { stdout::say(totals) }
}
