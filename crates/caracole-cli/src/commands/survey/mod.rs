//! `caracole survey`: run, deepen, merge and read surveys.

mod certificate;
mod list;
mod merge;
mod start;
mod totals;
mod work;

use crate::failure::Outcome;

const COLUMNS: &str = "\
Columns:
  verdict     regular: all of the outermost ring repeats, so far; mixed: a quarter or more; irregular: less
  kind        periodic, settling, self-similar, chaotic or sparse
  leader      the army that reaches most corners of the outer rings first
  scan        a rougher test, of strips at the edges and corners: strong, cross, diagonal or none
  no pattern  the rules whose scan is none, whatever their verdict
  settled     the ring since which a regular pattern has held
  order       the share of cells that another turn order changes";

const EXAMPLES: &str = "\
Examples:
  caracole survey --reach 2 --armies 2 --radius 1000 -o atlas.db
  caracole survey knight zebra wazir --armies 3 --bars all --sample 500 --radius 500 -o three.db
  caracole survey deepen atlas.db --radius 4000 --prove
  caracole survey list atlas.db --sort settled --limit 24 -o late.png
  caracole explore --survey atlas.db

After any interruption, the same command continues where it stopped.";

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, after_help = format!("{COLUMNS}\n\n{EXAMPLES}"))]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    start: start::StartArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Filter and sort the rules; export them as a table, a contact sheet or a gallery
    List(list::ListArgs),
    /// Count the verdicts
    Totals(totals::TotalsArgs),
    /// Classify the undecided rules at a larger radius, and try to prove the regular ones
    Deepen(work::DeepenArgs),
    /// Write the certificate of a proved rule
    Certificate(certificate::CertificateArgs),
    /// Gather shards into one file, and report what is missing
    Merge(merge::MergeArgs),
}

pub fn run(args: &Args) -> Outcome {
    match &args.action {
        None => start::run(&args.start),
        Some(Action::List(args)) => list::run(args),
        Some(Action::Totals(args)) => totals::run(args),
        Some(Action::Deepen(args)) => work::deepen(args),
        Some(Action::Certificate(args)) => certificate::run(args),
        Some(Action::Merge(args)) => merge::run(args),
    }
}
