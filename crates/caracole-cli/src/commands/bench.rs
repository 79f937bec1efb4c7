//! `caracole bench`: the fast engines against the plain one, as a Markdown table.

use std::time::Instant;

use caracole::place::{self, Engine, Size};
use caracole::rule::{Process, RuleSpec};
use caracole::walk;
use serde::Serialize;

use crate::args::{MemoryArgs, number};
use crate::failure::{Failure, Outcome};
use crate::{progress, stdout};

#[derive(Clone, Copy)]
struct Case<'a> {
    rule: &'a str,
    kind: &'a str,
    /// What the cells of the two engines are divided by, so that no rule takes long.
    divisor: u64,
    plain_divisor: u64,
}

impl<'a> Case<'a> {
    const fn new(rule: &'a str, kind: &'a str) -> Self {
        Self { rule, kind, divisor: 1, plain_divisor: 1 }
    }

    /// A rule that even the fast engines play one piece or move at a time.
    const fn one_by_one(rule: &'a str, kind: &'a str) -> Self {
        Self { rule, kind, divisor: 10, plain_divisor: 10 }
    }
}

/// One rule of each kind that the engines treat differently.
const SUITE: &[Case] = &[
    Case::new("rule:knight", "one army"),
    Case::new("rule:knight,knight", "solid regions"),
    Case::new("rule:knight,knight,knight", "solid regions"),
    Case::new("rule:knight,knight,knight,knight,knight", "regions and textures"),
    Case::new("rule:ferz,ferz", "texture"),
    Case::new("rule:wazir,threeleaper", "texture"),
    Case::new("rule:knight,zebra", "chaotic"),
    Case::new("rule:ferz,threeleaper", "chaotic"),
    Case::new("rule:knight,dabbaba,wazir,wazir", "chaotic, cursors together"),
    Case::new("rule:knight,wazir,camel:bars=001,001,010", "own matrix"),
    Case::new(
        "rule:knight,ferz,wazir,dabbaba,alfil,camel,zebra,threeleaper,tripper,giraffe,stag,antelope",
        "twelve armies",
    ),
    Case::new("rule:knight,knight:board=diamond", "diamond"),
    Case::new("rule:knight,knight:board=hex", "hexagons"),
    Case::new("rule:knight,knight:board=antidiagonal", "quadrant"),
    Case::new("rule:knight,knight:board=shells", "quadrant, back and forth"),
    Case::new("rule:knight,knight:board=half-rings", "half-plane"),
    Case::new("rule:knight,knight:board=half-zigzag", "half-plane, back and forth"),
    Case::new("2,3 2,3 1,2 1,2 0,1 0,1", "six armies"),
    Case::new("2,41 3,37", "long leaps"),
    Case::new("100,700 3,500", "very long leaps"),
    Case::new("rule:knight,zebra:turns=1,2,2", "order of turns"),
    Case::new("cycle:knight/camel cycle:stag/king", "cycles"),
    Case { plain_divisor: 100, ..Case::one_by_one("bishop knight", "riders among leapers") },
    Case::one_by_one("rule:knight,ferz:board=hilbert", "Hilbert curve"),
    Case::one_by_one("rule:knight,ferz:board=spiral2", "spiral with two arms"),
    Case::one_by_one("rule:knight,knight:board.rings=circle:board.order=x%5E2%2By%5E2,y,x", "board of one's own"),
    Case::one_by_one("rule:knight+camel:walk", "walk"),
    Case::one_by_one("rule:knight+camel:walk:prefer=abs%28x%29%2Babs%28y%29,-y", "walk with a preference"),
    Case::one_by_one("rule:knight+camel+zebra:walk:allow=%28x%2By%29%255%21%3D2", "walk with a test"),
];

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  caracole bench\n  caracole bench 'knight antelope' rule:king,king:board=hex")]
pub struct Args {
    /// Canonical names, or pieces in quotes [default: a rule of each kind]
    #[arg(value_name = "RULE")]
    rules: Vec<String>,
    /// The cells that the fast engine is timed on, or the moves of a walk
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
    kind: String,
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
    let own = args.rules.iter().map(|rule| Case::new(rule, ""));
    let cases: Vec<_> = if args.rules.is_empty() { SUITE.to_vec() } else { own.collect() };
    let read = |case: &Case| RuleSpec::from_words(&case.rule.split_whitespace().collect::<Vec<_>>());
    let specs = cases.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let rules = cases.iter().zip(&specs).map(|(case, spec)| time(case, spec, args)).collect::<Outcome<Vec<_>>>()?;
    let geometric_mean = (rules.iter().map(|timing| timing.ratio.ln()).sum::<f64>() / rules.len() as f64).exp();
    if args.json {
        return stdout::json(&Report { rules, geometric_mean });
    }
    stdout::say("| rule | kind | plain, M cells/s | fast, M cells/s | ratio |\n| --- | --- | ---: | ---: | ---: |")?;
    for Timing { rule, kind, plain_cells_per_second, fast_cells_per_second, ratio } in &rules {
        let plain = plain_cells_per_second / 1e6;
        let fast = fast_cells_per_second / 1e6;
        stdout::say(format!("| `{rule}` | {kind} | {plain:.1} | {fast:.0} | {ratio:.0}x |"))?;
    }
    stdout::say(format!("| geometric mean | | | | {geometric_mean:.0}x |"))
}

fn time(case: &Case, spec: &RuleSpec, args: &Args) -> Outcome<Timing> {
    let options = |engine: Engine| {
        let mut options = args.memory.options();
        options.engine = engine;
        options
    };
    if spec.process == Some(Process::Walk) {
        let rule = spec.walk_rule()?;
        return compare(case, rule.name(), args, |engine, moves| {
            let outcome =
                progress::run(&mut walk::Run::with_options(&rule, moves, &options(engine))?.feeding(&mut ()))?;
            Ok((outcome.cells_visited, outcome.last.label))
        });
    }
    let rule = spec.placement_rule()?;
    compare(case, rule.name(), args, |engine, cells| {
        let mut run = place::Run::with_options(&rule, Size::Cells(cells), &options(engine))?;
        let counts = progress::run(&mut run.feeding(&mut ()))?;
        Ok((counts.cells, counts.armies))
    })
}

/// `play` takes a size, and returns the cells that it came to and a result on which the engines must agree.
fn compare<T: PartialEq>(
    case: &Case,
    rule: String,
    args: &Args,
    play: impl Fn(Engine, u64) -> Outcome<(u64, T)>,
) -> Outcome<Timing> {
    let timed = |engine: Engine, size: u64| -> Outcome<_> {
        let started = Instant::now();
        let result = play(engine, size)?;
        Ok((result.0 as f64 / started.elapsed().as_secs_f64(), result))
    };
    let plain_size = args.plain_cells.div_ceil(case.plain_divisor);
    let (plain, expected) = timed(Engine::Plain, plain_size)?;
    if play(Engine::Fast, plain_size)? != expected {
        return Err(Failure::Failed(format!("the engines disagree on {rule}; please report this")));
    }
    let (fast, _) = timed(Engine::Fast, args.cells.div_ceil(case.divisor))?;
    let kind = case.kind.to_owned();
    Ok(Timing { rule, kind, plain_cells_per_second: plain, fast_cells_per_second: fast, ratio: fast / plain })
}
