//! Walks: the engines against each other, the options, and the published ends.

mod options;
mod prime_jumps;
mod published;
mod twins;

use caracole::rule::{RuleSpec, WalkRule};
use caracole::walk::{Engine, Options, Outcome, Run, Step};

/// `table` is the text of a rule file.
fn rule(table: &str) -> WalkRule {
    RuleSpec::from_toml(table.as_bytes())
        .and_then(|spec| spec.walk_rule())
        .unwrap_or_else(|error| panic!("{table}: {error}"))
}

fn start(rule: &WalkRule, max_moves: u64, engine: Engine) -> Run {
    let mut options = Options::default();
    options.engine = engine;
    Run::with_options(rule, max_moves, &options).unwrap()
}

fn play(rule: &WalkRule, max_moves: u64, engine: Engine) -> (Vec<Step>, Outcome) {
    let mut steps = Vec::new();
    let outcome = start(rule, max_moves, engine).finish(&mut steps);
    (steps, outcome.unwrap_or_else(|error| panic!("{}: {error}", rule.name())))
}
