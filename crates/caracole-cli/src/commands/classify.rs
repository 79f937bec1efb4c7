//! `caracole classify`.

mod picture;
mod text;

use caracole::Status;
use caracole::job::Progress;
use caracole::pattern::{Agreement, Classification, Comparison, Report, Settings};
use caracole::place::{Options, Run, Size};
use caracole::proof::{self, Summary};
use caracole::rule::PlacementRule;
use serde::Serialize;

use super::prove::{self, BudgetArgs};
use crate::args::{EngineArgs, PlacementArgs, SizeArgs, number};
use crate::drawing::refuse_any;
use crate::failure::{Failure, Outcome};
use crate::progress::Meter;
use crate::stdout;
use picture::DrawArgs;

const EXAMPLES: &str = "\
Examples:
  caracole classify knight ferz --radius 2000 -o sectors.png
  caracole classify knight knight --radius 8000 --prove
  caracole classify ferz knight --radius 75 --draw scans -o scans.png
  caracole classify knight knight --pieces 100000 --draw lead -o lead.svg
  caracole classify knight ferz wazir --radius 500 --orders --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also play the other turn orders, and say how well they agree with this one
    #[arg(long)]
    orders: bool,
    /// Also search for a proof that the pattern lasts for ever; exits with 1 if none is found
    #[arg(long)]
    prove: bool,
    #[command(flatten)]
    rule: PlacementArgs,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Method")]
struct MethodArgs {
    /// How many outer rings to keep; periods up to half of this are found [default: 1024]
    #[arg(long, value_name = "RINGS", value_parser = number::<u64>, allow_hyphen_values = true)]
    depth: Option<u64>,
    /// The width of the strips that the notebook's scans read [default: 40]
    #[arg(long, value_name = "CELLS", value_parser = number::<u64>, allow_hyphen_values = true)]
    scan_width: Option<u64>,
    /// How many times in a row a scan must see a block [default: 10]
    #[arg(long, value_name = "K", value_parser = number::<u64>, allow_hyphen_values = true)]
    scan_repeats: Option<u64>,
}

impl MethodArgs {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.depth = self.depth.unwrap_or(settings.depth);
        settings.scan_width = self.scan_width.unwrap_or(settings.scan_width);
        settings.scan_repeats = self.scan_repeats.unwrap_or(settings.scan_repeats);
        settings
    }
}

/// Everything that the command found.
#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    orders: Option<Vec<Agreement>>,
    #[serde(flatten)]
    proof: Option<Proof>,
}

#[derive(Serialize)]
struct Proof {
    proved: bool,
    proof: Option<Summary>,
    /// The theorem in a sentence, or why there is none.
    proof_description: String,
}

pub fn run(args: &Args) -> Outcome {
    let (rule, colours) = args.rule.checked()?;
    let (size, options) = (args.size.required()?, args.engine.options());
    refuse_any(
        &[("--budget or --max-ring", args.budget.is_given() && !args.prove)],
        "limits a proof search; add --prove",
    )?;
    let mut job = Classification::with_options(&rule, size, &args.method.settings(), &options)?;
    if !job.has_scan() {
        let (width, repeats) = (args.method.scan_width.is_some(), args.method.scan_repeats.is_some());
        let flags = [("--scan-width", width), ("--scan-repeats", repeats), ("--draw scans", args.draw.shows_scans())];
        refuse_any(&flags, "needs square rings around the origin, as on the spiral board")?;
    }
    let picture = args.draw.open(&colours)?;
    drive(size, |budget| Ok((job.advance(budget)?, job.progress())))?;
    let report = job.finish()?;
    drop(job);
    let orders =
        (args.orders || args.draw.shows_orders()).then(|| compare(&rule, report.radius, &options)).transpose()?;
    let proof = args.prove.then(|| search(&rule, &args.budget, &options)).transpose()?;
    let findings = Findings { report, orders, proof };
    if let Some(picture) = picture {
        picture.save(&rule, &findings, &options)?;
    }
    if args.json { stdout::json(&findings) } else { text::print(&rule, &findings) }?;
    if findings.proof.is_some_and(|proof| !proof.proved) { Err(Failure::No) } else { Ok(()) }
}

fn drive(size: Size, mut advance: impl FnMut(u64) -> caracole::Result<(Status, Progress)>) -> Outcome {
    let mut meter = Meter::new(if matches!(size, Size::Pieces(_)) { "rounds" } else { "cells" });
    while let (Status::Running, progress) = advance(Run::SLICE)? {
        meter.update(progress.done, progress.total)?;
    }
    Ok(())
}

fn compare(rule: &PlacementRule, radius: u64, options: &Options) -> Outcome<Vec<Agreement>> {
    let mut job = Comparison::with_options(rule, Size::Radius(radius), options)?;
    drive(Size::Radius(radius), |budget| Ok((job.advance(budget)?, job.progress())))?;
    Ok(job.finish()?)
}

/// A rule that proofs do not cover still gets its report, with the reason.
fn search(rule: &PlacementRule, budget: &BudgetArgs, options: &Options) -> Outcome<Proof> {
    let unproved = |why: String| Proof { proved: false, proof: None, proof_description: why };
    if let Err(why) = proof::supports(rule) {
        return Ok(unproved(why.to_string()));
    }
    let search = prove::find(rule, budget, options)?;
    Ok(match search.theorem() {
        Some(theorem) => Proof { proved: true, proof: Some(theorem.summary()), proof_description: theorem.headline() },
        None => unproved(prove::no_proof(&search)),
    })
}
