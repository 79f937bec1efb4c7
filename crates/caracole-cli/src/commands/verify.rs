//! `caracole verify`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use caracole::Status;
use caracole::number::grouped;
use caracole::place::{Options, Run};
use caracole::proof::{Certificate, Replay, Verdict, Verification};
use serde_json::json;

use super::prove::time;
use crate::args::MemoryArgs;
use crate::failure::{Failure, Outcome};
use crate::progress::Meter;
use crate::{files, stdout};

/// A replay whose rough estimate is over so many budgets is not begun.
const HOPELESS: f64 = 4.0;

const EXAMPLES: &str = "\
Examples:
  caracole verify knights.json
  caracole verify knights.json --engine fast --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file that `caracole prove -o` wrote, or - for standard input
    #[arg(value_name = "CERT")]
    certificate: PathBuf,
    /// State the whole theorem that was checked
    #[arg(long, conflicts_with = "json")]
    full: bool,
    /// Who replays the rule up to the certificate's ring
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: Player,
    /// Give up after this long: seconds, or a time like 90s, 10m or 2h
    #[arg(long, value_name = "TIME", default_value = "60", value_parser = time, allow_hyphen_values = true)]
    budget: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
enum Player {
    /// The checker, one piece at a time
    #[default]
    Checker,
    /// The fast engine, which must then be trusted too
    Fast,
}

pub fn run(args: &Args) -> Outcome {
    let file = files::read(&args.certificate, Certificate::MAX_BYTES)?;
    let certificate = Certificate::from_json(&file).map_err(|error| Failure::from(error).about(&args.certificate))?;
    let mut options = Options::default();
    options.memory = args.memory.ceiling();
    let replay = if args.engine == Player::Fast { Replay::Fast } else { Replay::Own };
    let mut verification = Verification::new(certificate.clone(), replay, &options)?;
    let unfinished = drive(&mut verification, args)?;
    let (verdict, reason) = match verification.verdict() {
        Some(Verdict::Valid(_)) => ("valid", None),
        Some(Verdict::Invalid(reason)) => ("invalid", Some(reason.clone())),
        None => ("unfinished", unfinished),
    };
    if args.json {
        stdout::json(&json!({
            "valid": verdict == "valid",
            "verdict": verdict,
            "reason": reason,
            "rule": certificate.rule().name(),
            "ring": certificate.ring(),
            "period": certificate.period(),
            "replayed_by": if replay == Replay::Fast { "fast" } else { "checker" },
            "cells_replayed": verification.cells_replayed(),
        }))?;
    } else if let Some(Verdict::Valid(theorem)) = verification.verdict() {
        let (rule, cells) = (theorem.rule(), grouped(verification.cells_replayed()));
        let statement = if args.full { theorem.full_statement() + "\n" } else { theorem.headline() };
        stdout::say(format!("{}: {}\nValid. {statement}", rule.name(), rule.bars().in_words()))?;
        stdout::say(match replay {
            Replay::Fast => format!("The first {cells} cells were replayed by the fast engine, not by the checker."),
            _ => format!("The checker replayed the first {cells} cells by its own steps."),
        })?;
    } else {
        stdout::say(format!("{verdict}: {}", reason.as_deref().unwrap_or_default()))?;
    }
    if verdict == "valid" { Ok(()) } else { Err(Failure::No) }
}

/// Runs to a verdict, or returns why it stopped short of one.
fn drive(verification: &mut Verification, args: &Args) -> Outcome<Option<String>> {
    let (started, mut meter) = (Instant::now(), Meter::new("cells"));
    let or_fast = if args.engine == Player::Fast { "" } else { ", or add --engine fast" };
    let mut replaying = false;
    while verification.advance(Run::SLICE)? == Status::Running {
        if verification.induction_holds() && !replaying {
            (replaying, meter) = (true, Meter::new("cells"));
            let seconds = verification.replay_seconds();
            let time =
                seconds.map_or_else(String::new, |seconds| format!(", about {} s", grouped(seconds.ceil() as u64)));
            let cost = format!("{} cells{time}", grouped(verification.cells_to_replay()));
            if seconds.is_some_and(|seconds| seconds > HOPELESS * args.budget.as_secs_f64()) {
                return Ok(Some(format!(
                    "the induction holds, but the replay would take {cost}; raise --budget{or_fast}"
                )));
            }
            meter.say(format!("the induction holds; the replay takes {cost}"));
        }
        if started.elapsed() > args.budget {
            return Ok(Some(match replaying {
                true => format!("the induction holds, but the budget ran out in the replay; raise --budget{or_fast}"),
                false => "the budget ran out in the induction; raise --budget".to_owned(),
            }));
        }
        meter.update(verification.cells_replayed(), replaying.then(|| verification.cells_to_replay()))?;
    }
    Ok(None)
}
