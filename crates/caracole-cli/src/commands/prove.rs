//! `caracole prove`, and the search as other commands use it.

use std::path::PathBuf;
use std::time::Duration;

use caracole::job::Within;
use caracole::place::Options;
use caracole::proof::{Attempt, Effort, Theorem, Unproved, endless};
use caracole::rule::{PlacementRule, WalkRule};
use serde::Serialize;
use serde_json::json;

use crate::args::{EngineArgs, PlacementArgs, number};
use crate::drawing::refuse_any;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::{self, note};
use crate::stdout;

const EXAMPLES: &str = "\
Examples:
  caracole prove knight knight -o knights.json
  caracole prove knight --full
  caracole prove knight knight --board antidiagonal
  caracole prove rule:ferz:walk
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

    pub fn effort(&self) -> Effort {
        let usual = Effort::default();
        Effort { time: self.budget.unwrap_or(usual.time), max_ring: self.max_ring.unwrap_or(usual.max_ring) }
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

/// For commands that can do nothing without a proof.
pub fn require(rule: &PlacementRule, budget: &BudgetArgs, options: &Options) -> Outcome<Theorem> {
    Ok(progress::run(&mut Attempt::new(rule, budget.effort(), options)?)?.map_err(Unproved::error)?)
}

#[derive(Serialize)]
struct Proved<T> {
    proved: bool,
    #[serde(flatten)]
    theorem: T,
}

pub fn run(args: &Args) -> Outcome {
    let create = |path: &PathBuf| files::format(path, &[("json", ())]).and_then(|()| OutputFile::create(path));
    let file = args.output.as_ref().map(create).transpose()?;
    match args.rule.walk()? {
        Some(rule) => prove_walk(&rule, file, args),
        None => prove_placement(&args.rule.checked()?.0, file, args),
    }
}

fn save(file: Option<OutputFile>, certificate: impl FnOnce() -> String) -> Outcome {
    file.map_or(Ok(()), |file| file.finish(|file| file.write_all(certificate().as_bytes())))
}

fn prove_walk(rule: &WalkRule, file: Option<OutputFile>, args: &Args) -> Outcome {
    refuse_any(&[("--max-ring", args.budget.max_ring.is_some())], "is for placements; limit a walk with --budget")?;
    let search = endless::prove(rule, endless::MAX_MOVES, &args.engine.options())?;
    let theorem = match progress::run(&mut Within::new(search, args.budget.effort().time))? {
        Some(Ok(theorem)) => theorem,
        ended => {
            let ended = ended.and_then(Result::err);
            let reason = ended.map_or("no proof found within the budget".to_owned(), |ended| ended.to_string());
            let trapped = ended.is_some_and(|ended| ended.trapped);
            let report = json!({ "proved": false, "rule": rule.name(), "trapped": trapped, "reason": reason });
            if args.json { stdout::json(&report) } else { stdout::say(reason) }?;
            return Err(Failure::No);
        }
    };
    save(file, || theorem.certificate().to_json())?;
    if args.json {
        return stdout::json(&Proved { proved: true, theorem: theorem.summary() });
    }
    let statement = if args.full { theorem.full_statement() } else { theorem.statement() };
    stdout::say(format!("{}\nProved. {statement}", rule.name()))
}

fn prove_placement(rule: &PlacementRule, file: Option<OutputFile>, args: &Args) -> Outcome {
    let theorem = match progress::run(&mut Attempt::new(rule, args.budget.effort(), &args.engine.options())?)? {
        Ok(theorem) => theorem,
        Err(unproved) => return report_failure(rule, unproved, args),
    };
    save(file, || theorem.certificate().to_json())?;
    if args.json {
        return stdout::json(&Proved { proved: true, theorem: theorem.summary() });
    }
    let statement = if args.full { theorem.full_statement() } else { theorem.statement() };
    stdout::say(format!("{}: {}\nProved. {statement}", rule.name(), rule.bars().in_words()))
}

fn report_failure(rule: &PlacementRule, unproved: Unproved, args: &Args) -> Outcome {
    if args.json {
        stdout::json(&json!({
            "proved": false,
            "rule": rule.name(),
            "ring": null,
            "period": null,
            "searched_to": unproved.searched_to,
            "predicted_change": unproved.predicted_change,
        }))?;
    } else {
        stdout::say(unproved)?;
    }
    let limit = unproved.limit;
    note(format!(
        "note: a larger --{limit} searches further; `caracole classify` says whether the pattern looks regular"
    ));
    Err(Failure::No)
}
