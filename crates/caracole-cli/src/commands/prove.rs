//! `caracole prove`, and the search as other commands use it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use caracole::Status;
use caracole::number::grouped;
use caracole::place::{MAX_RADIUS, Options, Run};
use caracole::proof::{Search, Summary, Theorem};
use caracole::rule::PlacementRule;
use serde::Serialize;
use serde_json::json;

use crate::args::{EngineArgs, PlacementArgs, number};
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::{Meter, note};
use crate::stdout;

const DEFAULT_BUDGET: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  caracole prove knight knight -o knights.json
  caracole prove knight --full
  caracole prove knight dabbaba --budget 10m";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the certificate to this .json file
    #[arg(short, long, value_name = "CERT")]
    output: Option<PathBuf>,
    /// State the theorem in full, to quote: its definitions, every cell and every formula
    #[arg(long, conflicts_with = "json")]
    full: bool,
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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Proof search")]
pub struct BudgetArgs {
    /// Give up after this long: seconds, or a time like 90s, 10m or 2h [default: 60]
    #[arg(long, value_name = "TIME", value_parser = time, allow_hyphen_values = true)]
    budget: Option<Duration>,
    /// Give up at this ring
    #[arg(long, value_name = "R", value_parser = number::<u64>, allow_hyphen_values = true)]
    max_ring: Option<u64>,
}

impl BudgetArgs {
    /// Whether the user set a limit, which a command that is not asked for a proof must refuse.
    pub fn is_given(&self) -> bool {
        self.budget.is_some() || self.max_ring.is_some()
    }

    pub fn time(&self) -> Duration {
        self.budget.unwrap_or(DEFAULT_BUDGET)
    }

    pub fn max_ring(&self) -> u64 {
        self.max_ring.unwrap_or(MAX_RADIUS)
    }
}

/// Reads `60`, `0.5`, `90s`, `10m` or `2h`.
pub fn time(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_lowercase();
    let units = [("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0), ("", 1.0)];
    let seconds =
        units.iter().find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).filter(|time| !time.is_zero());
    time.ok_or_else(|| "give a time above 0, like 60, 90s, 10m or 2h".to_owned())
}

/// Searches until there is a theorem or the budget is spent. A proof that was found in time is always completed.
pub fn find(rule: &PlacementRule, budget: &BudgetArgs, options: &Options) -> Outcome<Search> {
    let mut search = Search::with_options(rule, budget.max_ring(), options)?;
    let (started, mut meter) = (Instant::now(), Meter::new("rings"));
    while search.advance(Run::SLICE)? == Status::Running
        && (started.elapsed() < budget.time() || search.is_concluding())
    {
        meter.update(search.ring(), None)?;
    }
    Ok(search)
}

/// [`find`], for commands that can do nothing without a proof.
pub fn require(rule: &PlacementRule, budget: &BudgetArgs, options: &Options) -> Outcome<Theorem> {
    let search = find(rule, budget, options)?;
    search.theorem().cloned().ok_or_else(|| Failure::Failed(no_proof(&search)))
}

/// How far a search came, and how to go further.
pub fn no_proof(search: &Search) -> String {
    let change = search
        .predicted_change()
        .map_or_else(String::new, |ring| format!("; the pattern seen so far will change by ring {}", grouped(ring)));
    format!("no proof found up to ring {}{change}", grouped(search.ring()))
}

#[derive(Serialize)]
struct Proved {
    proved: bool,
    #[serde(flatten)]
    theorem: Summary,
}

pub fn run(args: &Args) -> Outcome {
    let (rule, _) = args.rule.checked()?;
    let create = |path: &PathBuf| files::format(path, &[("json", ())]).and_then(|()| OutputFile::create(path));
    let file = args.output.as_ref().map(create).transpose()?;
    let search = find(&rule, &args.budget, &args.engine.options())?;
    let Some(theorem) = search.theorem() else { return report_failure(&search, args) };
    if let Some(file) = file {
        file.finish(|file| file.write_all(theorem.certificate().to_json().as_bytes()))?;
    }
    if args.json {
        return stdout::json(&Proved { proved: true, theorem: theorem.summary() });
    }
    let statement = if args.full { theorem.full_statement() } else { theorem.statement() };
    stdout::say(format!("{}: {}\nProved. {statement}", rule.name(), rule.bars().in_words()))
}

fn report_failure(search: &Search, args: &Args) -> Outcome {
    if args.json {
        stdout::json(&json!({
            "proved": false,
            "rule": search.rule().name(),
            "ring": null,
            "period": null,
            "searched_to": search.ring(),
            "predicted_change": search.predicted_change(),
        }))?;
    } else {
        stdout::say(no_proof(search))?;
    }
    let limit = if search.ring() >= args.budget.max_ring() { "--max-ring" } else { "--budget" };
    note(format!(
        "note: a larger {limit} searches further; `caracole classify` says whether the pattern looks regular"
    ));
    Err(Failure::No)
}
