//! Gathering shards.

use std::path::PathBuf;

use caracole::number::grouped;
use caracole_survey::{Gap, Merge, Totals};
use serde::Serialize;

use super::totals;
use crate::failure::{Failure, Outcome};
use crate::{progress, stdout};

/// More gaps than this are listed only in JSON.
const MOST_GAPS_SHOWN: usize = 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Exit status 1 means that rules are missing. All that was there has still been merged.")]
pub struct MergeArgs {
    /// Databases of the same survey
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The database to make, or to add to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Merged<'a> {
    #[serde(flatten)]
    totals: &'a Totals,
    gaps: &'a [Gap],
}

pub fn run(args: &MergeArgs) -> Outcome {
    let survey = progress::run(&mut Merge::new(&args.files, &args.output)?)?;
    let (totals, gaps) = (survey.totals()?, survey.gaps()?);
    if args.json {
        stdout::json(&Merged { totals: &totals, gaps: &gaps })?;
    } else {
        totals::print(&totals, false)?;
        for gap in gaps.iter().take(MOST_GAPS_SHOWN) {
            stdout::say(format!("shard {} lacks {} of its {}", gap.shard, grouped(gap.missing), grouped(gap.rules)))?;
        }
        if gaps.len() > MOST_GAPS_SHOWN {
            stdout::say(format!("and so do {} more; --json lists them", grouped(gaps.len() - MOST_GAPS_SHOWN)))?;
        }
    }
    if gaps.is_empty() {
        return Ok(());
    }
    Err(Failure::Failed("the survey has gaps; run those shards, and merge them into the same file".into()))
}
