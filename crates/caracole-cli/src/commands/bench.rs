//! `caracole bench`: the fast engine against the plain one, as a Markdown table.

use std::time::Instant;

use caracole::place::{Counts, Engine, Options, Run, Size};
use caracole::rule::PlacementRule;
use serde::Serialize;

use crate::args::{MemoryArgs, number};
use crate::failure::{Failure, Outcome};
use crate::{progress, stdout};

/// One rule of each kind that the engine treats differently.
const SUITE: &[(&str, &str)] = &[
    ("rule:knight", "one army"),
    ("rule:knight,knight", "solid regions"),
    ("rule:knight,knight,knight", "solid regions"),
    ("rule:knight,knight,knight,knight,knight", "regions and textures"),
    ("rule:ferz,ferz", "texture"),
    ("rule:wazir,threeleaper", "texture"),
    ("rule:knight,zebra", "chaotic"),
    ("rule:ferz,threeleaper", "chaotic"),
    ("rule:knight,dabbaba,wazir,wazir", "chaotic, cursors together"),
    ("rule:knight,wazir,camel:bars=001,001,010", "own matrix"),
    ("rule:knight,ferz,wazir,dabbaba,alfil,camel,zebra,threeleaper,tripper,giraffe,stag,antelope", "twelve armies"),
    ("rule:knight,knight:board=diamond", "diamond"),
    ("rule:knight,knight:board=hex", "hexagons"),
    ("rule:knight,knight:board=antidiagonal", "quadrant"),
    ("rule:knight,knight:board=shells", "quadrant, back and forth"),
    ("rule:knight,knight:board=half-rings", "half-plane"),
    ("rule:knight,knight:board=half-zigzag", "half-plane, back and forth"),
];

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  caracole bench\n  caracole bench 'knight antelope' rule:king,king:board=hex")]
pub struct Args {
    /// Canonical names, or pieces in quotes [default: a rule of each kind]
    #[arg(value_name = "RULE")]
    rules: Vec<String>,
    /// The cells that the fast engine is timed on
    #[arg(long, value_name = "N", default_value = "144M", value_parser = number::<u64>)]
    cells: u64,
    /// The cells that the plain engine is timed on, and on which the two must agree
    #[arg(long, value_name = "N", default_value = "2M", value_parser = number::<u64>)]
    plain_cells: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Serialize)]
struct Timing {
    rule: String,
    plain_cells_per_second: f64,
    fast_cells_per_second: f64,
    ratio: f64,
}

#[derive(Serialize)]
struct Report {
    rules: Vec<Timing>,
    geometric_mean: f64,
}

pub fn run(args: &Args) -> Outcome {
    let own = args.rules.iter().map(|rule| (rule.as_str(), ""));
    let suite: Vec<_> = if args.rules.is_empty() { SUITE.to_vec() } else { own.collect() };
    let rules = suite.iter().map(|(rule, _)| rule.parse()).collect::<Result<Vec<PlacementRule>, _>>()?;
    let rules = rules.iter().map(|rule| compare(rule, args)).collect::<Outcome<Vec<_>>>()?;
    let geometric_mean = (rules.iter().map(|timing| timing.ratio.ln()).sum::<f64>() / rules.len() as f64).exp();
    if args.json {
        return stdout::json(&Report { rules, geometric_mean });
    }
    stdout::say("| rule | kind | plain, M cells/s | fast, M cells/s | ratio |\n| --- | --- | ---: | ---: | ---: |")?;
    for (timing, (_, kind)) in rules.iter().zip(&suite) {
        let (plain, fast) = (timing.plain_cells_per_second / 1e6, timing.fast_cells_per_second / 1e6);
        stdout::say(format!("| `{}` | {kind} | {plain:.1} | {fast:.0} | {:.0}x |", timing.rule, timing.ratio))?;
    }
    stdout::say(format!("| geometric mean | | | | {geometric_mean:.0}x |"))
}

fn compare(rule: &PlacementRule, args: &Args) -> Outcome<Timing> {
    let timed = |engine: Engine, cells: u64| -> Outcome<(Counts, f64)> {
        let mut options = Options::default();
        (options.engine, options.memory) = (engine, args.memory.ceiling());
        let started = Instant::now();
        let counts = progress::run(&mut Run::with_options(rule, Size::Cells(cells), &options)?.feeding(&mut ()))?;
        let rate = counts.cells as f64 / started.elapsed().as_secs_f64();
        Ok((counts, rate))
    };
    let (expected, plain) = timed(Engine::Plain, args.plain_cells)?;
    if timed(Engine::Fast, args.plain_cells)?.0 != expected {
        return Err(Failure::Failed(format!("the engines disagree on {}; please report this", rule.name())));
    }
    let (_, fast) = timed(Engine::Fast, args.cells)?;
    Ok(Timing { rule: rule.name(), plain_cells_per_second: plain, fast_cells_per_second: fast, ratio: fast / plain })
}
