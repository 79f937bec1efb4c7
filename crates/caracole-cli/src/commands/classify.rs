//! `caracole classify`.

mod picture;
mod text;

use caracole::pattern::{self, Questions, Settings, Study};

use super::prove::BudgetArgs;
use crate::args::{EngineArgs, PlacementArgs, SizeArgs, number};
use crate::drawing::refuse_any;
use crate::failure::{Failure, Outcome};
use crate::{progress, stdout};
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

pub fn run(args: &Args) -> Outcome {
    let (rule, palette) = args.rule.checked()?;
    let (size, options) = (args.size.required()?, args.engine.options());
    refuse_any(
        &[("--budget or --max-ring", args.budget.is_given() && !args.prove)],
        "limits a proof search; add --prove",
    )?;
    let questions = Questions {
        settings: args.method.settings(),
        orders: args.orders || args.draw.shows_orders(),
        proof: args.prove.then(|| args.budget.effort()),
    };
    let mut study = Study::new(&rule, size, &questions, &options)?;
    if !pattern::has_scans(&rule) {
        let (width, repeats) = (args.method.scan_width.is_some(), args.method.scan_repeats.is_some());
        let flags = [("--scan-width", width), ("--scan-repeats", repeats), ("--draw scans", args.draw.shows_scans())];
        refuse_any(&flags, "needs square rings around the origin, as on the spiral board")?;
    }
    let picture = args.draw.open(&palette)?;
    let findings = progress::run(&mut study)?;
    if let Some(picture) = picture {
        picture.save(&rule, &findings, &options)?;
    }
    if args.json { stdout::json(&findings) } else { text::print(&rule, &findings) }?;
    if findings.proof.is_some_and(|proof| proof.0.is_err()) { Err(Failure::No) } else { Ok(()) }
}
