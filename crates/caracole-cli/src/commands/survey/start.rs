//! Starting a survey, or going on with it.

use std::path::{Path, PathBuf};

use caracole::number::grouped;
use caracole_survey::{Choice, Plan, Survey, read_rules};

use super::work::WorkArgs;
use crate::args::{ArmyArgs, BoardArgs, number};
use crate::failure::{Failure, Outcome};
use crate::progress::note;
use crate::{files, stdout};

const LARGEST_LIST: u64 = 200_000_000;

#[derive(Debug, clap::Args)]
pub struct StartArgs {
    /// Classify each rule on rings 0 to R
    #[arg(long, value_name = "R", required = true, value_parser = number::<u64>, allow_hyphen_values = true)]
    radius: Option<u64>,
    /// The SQLite database to make, or to continue
    #[arg(short, long, value_name = "FILE", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Only say how many rules there are
    #[arg(long)]
    dry_run: bool,
    /// The width of each thumbnail, or 0 for none
    #[arg(long, value_name = "PIXELS", value_parser = number::<u32>, default_value_t = Choice::default().thumbnail)]
    thumbnail: u32,
    /// Do not compare each rule with its other turn orders
    #[arg(long)]
    no_orders: bool,
    #[command(flatten)]
    rules: ChoiceArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    armies: ArmyArgs,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules (every ordered choice of the pieces, unless --rules is given)")]
struct ChoiceArgs {
    /// The pieces from which each army chooses, in any notation
    #[arg(value_name = "PIECE", help_heading = None::<&str>)]
    pieces: Vec<String>,
    /// Every symmetric leaper within this reach: 3 pieces for 1, 31 for 2, 511 for 3
    #[arg(long, value_name = "N", value_parser = number::<u32>, allow_hyphen_values = true)]
    reach: Option<u32>,
    /// A named list of pieces: chess, leapers (the 14 single leaps within reach 4) or named (all that have names)
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// A file with a rule on each line: its pieces, or its rule:... name; - reads standard input
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// How many armies take turns; with `--bars all`, under every matrix [default: 2]
    #[arg(long, value_name = "N", value_parser = number::<usize>, allow_hyphen_values = true)]
    armies: Option<usize>,
    /// Only N of the rules, drawn at random
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    sample: Option<u64>,
    /// Which sample is drawn [default: 0]
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    seed: Option<u64>,
}

impl StartArgs {
    fn choice(&self) -> Outcome<Choice> {
        let mut choice = Choice::default();
        let rules = &self.rules;
        let read = |path: &Path| {
            read_rules(&files::read(path, LARGEST_LIST)?).map_err(|error| Failure::from(error).about(path))
        };
        choice.rules = rules.rules.as_deref().map(read).transpose()?;
        choice.pieces = rules.pieces.clone();
        choice.reach = rules.reach;
        choice.set = rules.set.clone();
        choice.armies = rules.armies;
        choice.sample = rules.sample;
        choice.seed = rules.seed;
        choice.thumbnail = self.thumbnail;
        choice.orders = !self.no_orders;
        self.board.apply(&mut choice.model)?;
        self.armies.apply(&mut choice.model)?;
        Ok(choice)
    }
}

pub fn run(args: &StartArgs) -> Outcome {
    let choice = args.choice()?;
    let plan = Plan::new(&choice, args.radius.expect("clap requires it"))?;
    let crew = args.work.crew();
    crew.check(&plan, plan.radius())?;
    let repeats = choice.rules.filter(|_| choice.sample.is_none()).map_or(0, |rules| rules.len() as u64 - plan.rules());
    if repeats > 0 {
        note(format!("note: equivalent rules run once, which leaves out {} of the list", grouped(repeats)));
    }
    let shard = args.work.shard();
    let description = plan.description();
    let Some(path) = args.output.as_deref().filter(|_| !args.dry_run) else {
        let share = shard.share_of(plan.rules());
        return match share {
            _ if args.work.json => stdout::json(
                &serde_json::json!({ "description": description, "planned": plan.rules(), "in_shard": share }),
            ),
            _ if share == plan.rules() => stdout::say(description),
            _ => stdout::say(format!("{description}; shard {shard} has {}", grouped(share))),
        };
    };
    let survey = Survey::create(path, &plan)?;
    note(description);
    args.work.run(&survey, survey.unfinished(shard)?, &crew)
}
