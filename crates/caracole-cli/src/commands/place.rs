//! `caracole place`.

use caracole::number::grouped;
use caracole::place::{Counts, Run};
use caracole::rule::{PlacementRule, army_name};
use serde_json::json;

use crate::args::{EngineArgs, PlacementArgs, SizeArgs};
use crate::failure::Outcome;
use crate::{placing, stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: PlacementArgs,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Outcome {
    let (rule, _) = args.rule.checked()?;
    let mut run = Run::with_options(&rule, args.size.required()?, &args.engine.options())?;
    let counts = placing::drive(&mut run, &mut ())?;
    if args.json { print_json(&rule, &counts) } else { print_text(&rule, &counts) }
}

fn print_json(rule: &PlacementRule, counts: &Counts) -> Outcome {
    let army = |(army, count): (usize, &u64)| json!({ "army": army + 1, "name": army_name(army), "piece": rule.pieces()[army].to_string(), "count": count });
    stdout::json(&json!({
        "rule": rule.name(),
        "bars": rule.bars().in_words(),
        "radius": counts.radius,
        "cells": counts.cells,
        "empty": counts.empty,
        "armies": counts.armies.iter().enumerate().map(army).collect::<Vec<_>>(),
    }))
}

fn print_text(rule: &PlacementRule, counts: &Counts) -> Outcome {
    stdout::say(format!("{}: {}", rule.name(), rule.bars().in_words()))?;
    let row = |count: u64, name: String, piece: String| vec![grouped(count), name, piece];
    let armies = rule.pieces().iter().zip(&counts.armies).enumerate();
    let mut rows: Vec<_> = armies.map(|(army, (piece, &count))| row(count, army_name(army), piece.vectors())).collect();
    rows.push(row(counts.empty, "empty".into(), String::new()));
    rows.push(row(counts.cells, "cells".into(), String::new()));
    stdout::table(&rows, &[0])
}
