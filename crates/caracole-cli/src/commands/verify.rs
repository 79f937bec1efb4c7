//! `caracole verify`.

use std::path::PathBuf;
use std::time::Duration;

use caracole::Status;
use caracole::job::{Budget, Job, Progress, Within};
use caracole::number::grouped;
use caracole::place::Options;
use caracole::proof::endless::{self, WalkCertificate};
use caracole::proof::{Certificate, Replay, Validity, Verification};
use serde_json::json;

use super::prove::time;
use crate::args::MemoryArgs;
use crate::failure::{Failure, Outcome};
use crate::{files, progress, stdout};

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
    engine: Replayer,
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
enum Replayer {
    /// The checker, one piece at a time
    #[default]
    Checker,
    /// The fast engine, which must then be trusted too
    Fast,
}

pub fn run(args: &Args) -> Outcome {
    let file = files::read(&args.certificate, Certificate::MAX_BYTES)?;
    let about_file = |error| Failure::from(error).about(&args.certificate);
    let mut options = Options::default();
    options.memory = args.memory.ceiling();
    if WalkCertificate::is_in(&file) {
        let certificate = WalkCertificate::from_json(&file).map_err(about_file)?;
        return verify_walk(certificate, &options, args);
    }
    let replay = if args.engine == Replayer::Fast { Replay::Fast } else { Replay::Own };
    let verification = Verification::of_file(&file, replay, &options).map_err(about_file)?;
    drop(file);
    let certificate = verification.certificate().clone();
    let mut job =
        Within::new(Forecast { verification, budget: args.budget, note: None, is_hopeless: false }, args.budget);
    let validity = progress::run(&mut job)?.flatten();
    let verification = &job.job.verification;
    let (verdict, reason) = match &validity {
        Some(Validity::Valid(_)) => ("valid", None),
        Some(Validity::Invalid(reason)) => ("invalid", Some(reason.clone())),
        None => ("unfinished", Some(job.job.why_unfinished())),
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
    } else if let Some(Validity::Valid(theorem)) = &validity {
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

/// The checker always replays a walk itself.
fn verify_walk(certificate: WalkCertificate, options: &Options, args: &Args) -> Outcome {
    let rule = certificate.rule().name();
    let moves = certificate.moves_to_replay();
    let decided = progress::run(&mut Within::new(endless::verify(certificate, options), args.budget))?;
    let (verdict, reason) = match &decided {
        Some(Ok(_)) => ("valid", None),
        Some(Err(reason)) => ("invalid", Some(reason.as_str())),
        None => ("unfinished", Some("the budget ran out; raise --budget")),
    };
    if args.json {
        let valid = reason.is_none();
        stdout::json(
            &json!({ "valid": valid, "verdict": verdict, "reason": reason, "rule": rule, "replayed_by": "checker" }),
        )?;
    } else if let Some(Ok(theorem)) = &decided {
        let statement = if args.full { theorem.full_statement() + "\n" } else { theorem.headline() };
        stdout::say(format!("{rule}\nValid. {statement}"))?;
        stdout::say(format!("The checker replayed the first {} moves by its own steps.", grouped(moves)))?;
    } else {
        stdout::say(format!("{verdict}: {}", reason.unwrap_or_default()))?;
    }
    if reason.is_none() { Ok(()) } else { Err(Failure::No) }
}

/// A verification that says what its replay will cost, and does not begin one that is hopeless.
struct Forecast {
    verification: Verification,
    budget: Duration,
    note: Option<String>,
    is_hopeless: bool,
}

impl Forecast {
    fn cost(&self) -> String {
        let seconds = self.verification.replay_seconds();
        let time = seconds.map_or_else(String::new, |seconds| format!(", about {} s", grouped(seconds.ceil() as u64)));
        format!("{} cells{time}", grouped(self.verification.cells_to_replay()))
    }

    fn why_unfinished(&self) -> String {
        let or_fast = if self.verification.replay_seconds().is_some() { ", or add --engine fast" } else { "" };
        if self.is_hopeless {
            format!("the induction holds, but the replay would take {}; raise --budget{or_fast}", self.cost())
        } else if self.verification.induction_holds() {
            format!("the induction holds, but the budget ran out in the replay; raise --budget{or_fast}")
        } else {
            "the budget ran out in the induction; raise --budget".to_owned()
        }
    }
}

impl Job for Forecast {
    type Output = Option<Validity>;

    fn advance(&mut self, budget: Budget) -> caracole::Result<Status> {
        let was_replaying = self.verification.induction_holds();
        let status = self.verification.advance(budget)?;
        if self.verification.induction_holds() && !was_replaying {
            self.is_hopeless = self.verification.replay_seconds() > Some(HOPELESS * self.budget.as_secs_f64());
            self.note = (!self.is_hopeless).then(|| format!("the induction holds; the replay takes {}", self.cost()));
        }
        Ok(if self.is_hopeless { Status::Done } else { status })
    }

    fn progress(&self) -> Progress {
        self.verification.progress()
    }

    fn output(&mut self) -> caracole::Result<Option<Validity>> {
        (!self.is_hopeless).then(|| self.verification.output()).transpose()
    }

    fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }
}
