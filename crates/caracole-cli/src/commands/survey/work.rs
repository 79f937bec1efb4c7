//! Doing a survey's work, at first and when it is deepened.

use std::path::PathBuf;

use caracole::number::grouped;
use caracole_survey::{Crew, Deepening, Shard, Survey, Verdict, Work};

use super::totals;
use crate::args::{MemoryArgs, number};
use crate::failure::Outcome;
use crate::progress::{Terminal, note};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct WorkArgs {
    /// Do only part I of N, counted from 1; `caracole survey merge` gathers the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many rules to work on at once; they share the memory [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::<usize>, allow_hyphen_values = true)]
    threads: Option<usize>,
    #[command(flatten)]
    memory: MemoryArgs,
    /// Print one JSON object
    #[arg(long, help_heading = None::<&str>)]
    pub json: bool,
}

impl WorkArgs {
    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub fn crew(&self) -> Crew {
        let mut crew = Crew::default();
        crew.threads = self.threads.unwrap_or(crew.threads);
        crew.memory = self.memory.ceiling();
        crew
    }

    /// Does the work, and prints the totals.
    pub fn run(&self, survey: &Survey, work: Work, crew: &Crew) -> Outcome {
        let shard = self.shard.map_or_else(String::new, |shard| format!(" in shard {shard}"));
        note(format!("{} to do{shard}", grouped(work.tasks())));
        let outcome = survey.run_in(work, crew, &mut Terminal::new());
        if matches!(outcome, Err(caracole::Error::Stopped)) {
            note("the rules that are done are saved; the same command continues");
        }
        outcome?;
        if let Some(row) = survey.first_failure()? {
            let cause = row.error.unwrap_or_default();
            note(format!("note: {} failed: {cause}; the column `error` has every such cause", row.rule));
        }
        totals::print(&survey.totals()?, self.json)
    }
}

#[derive(Debug, clap::Args)]
pub struct DeepenArgs {
    /// The survey's database
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Classify the undecided rules again on rings 0 to R
    #[arg(long, value_name = "R", value_parser = number::<u64>, allow_hyphen_values = true)]
    radius: Option<u64>,
    /// Which rules count as undecided, separated by commas [default: mixed,irregular,failed]
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    verdict: Vec<Verdict>,
    /// Try to prove each regular rule
    #[arg(long)]
    prove: bool,
    /// Give up a proof at this ring [default: twice the rule's radius]
    #[arg(long, value_name = "R", value_parser = number::<u64>, allow_hyphen_values = true)]
    max_ring: Option<u64>,
    #[command(flatten)]
    work: WorkArgs,
}

pub fn deepen(args: &DeepenArgs) -> Outcome {
    let mut deepening = Deepening::default();
    deepening.radius = args.radius;
    deepening.verdicts = args.verdict.clone();
    deepening.prove = args.prove;
    deepening.max_ring = args.max_ring;
    let survey = Survey::open(&args.file)?;
    let work = survey.deepening(&deepening, args.work.shard())?;
    args.work.run(&survey, work, &args.work.crew())
}
