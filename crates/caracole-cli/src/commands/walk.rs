//! `caracole walk`.

mod flags;
mod single;
mod table;

use std::path::PathBuf;

use caracole::number::grouped;
use caracole::rule::Process;
use caracole::sequence::Recipe;
use caracole::walk::Plan;

use crate::args::{EngineArgs, RuleArgs, WalkArgs, number, recolour};
use crate::drawing::{FilmArgs, PictureArgs, StyleArgs, refuse_any};
use crate::failure::Outcome;
use crate::listing::{Destination, ListArgs, refuse_b_file};
use crate::progress::note;

#[derive(Debug, clap::Args)]
#[command(after_help = flags::HELP)]
pub struct Args {
    /// Stop after N moves and say "still moving"; `none` lifts the limit [default: 10M; 100k for riders]
    #[arg(long, value_name = "N", value_parser = move_limit, allow_hyphen_values = true)]
    max_moves: Option<u64>,
    /// One walk for each value, on all cores; write {k} in a piece or an option. Repeat it to nest: m=2..9, k=1..m-1
    // Never {n} in help, where clap takes it for a line break.
    #[arg(long, value_name = "k=FROM..TO")]
    sweep: Vec<String>,
    /// Draw the route (.png, .svg, .apng) or write its steps (.csv); a sweep's table goes to .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The colour of each piece's route, like teal,'#f0a000' [default: from violet to yellow]
    #[arg(long, value_name = "LIST", help_heading = "Picture")]
    colours: Option<String>,
    #[command(flatten)]
    rule: RuleArgs,
    #[command(flatten)]
    walk: WalkArgs,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn move_limit(text: &str) -> caracole::Result<u64> {
    if text.trim().eq_ignore_ascii_case("none") { Ok(u64::MAX) } else { number(text) }
}

impl Args {
    fn plan(&self) -> Plan {
        Plan::new(self.max_moves, &self.sweep)
    }
}

pub fn run(args: &Args) -> Outcome {
    let mut spec = args.rule.spec()?;
    args.walk.apply(&mut spec)?;
    args.style.apply(&mut spec);
    recolour(&mut spec, args.colours.as_deref())?;
    let list = args.list.recipe(Some(Process::Walk), &spec)?;
    let draws = args.output.is_some() && list.is_none() && args.sweep.is_empty();
    args.style.check(draws)?;
    refuse_any(&[("--colours", args.colours.is_some() && !draws)], "is for a picture of one route; add -o FILE.png")?;
    refuse_b_file(args.output.as_deref().filter(|_| list.is_none()), if draws { "labels" } else { "cells" })?;
    match list {
        Some(list) => print_list(args, list),
        None if args.sweep.is_empty() => single::run(args, &spec),
        None => table::run(args, &spec),
    }
}

fn print_list(args: &Args, mut recipe: Recipe) -> Outcome {
    args.film.open(None)?;
    if recipe.rule.process != Some(Process::Walk) {
        recipe.rule.walk_rule()?;
    }
    args.rule.save(&recipe.rule, Process::Walk)?;
    recipe.plan = args.plan();
    if let Some(limit) =
        args.max_moves.filter(|&limit| limit < u64::MAX && !args.sweep.is_empty() && recipe.list.source().0 != "cycles")
    {
        note(format!("note: a walk that is still moving after {} moves counts as -1", grouped(limit)));
    }
    let to = Destination::new(args.output.as_deref(), &args.picture, args.json);
    args.list.run(recipe, None, &args.engine.options(), to)
}
