//! The counts, as text and as JSON.

use caracole::number::grouped;
use caracole::picture::Palette;
use caracole::place::Size;
use caracole::proof::Totals;
use caracole::rule::PlacementRule;
use serde::Serialize;

use crate::failure::Outcome;
use crate::progress::note;
use crate::stdout;

#[derive(Serialize)]
struct Report {
    rule: String,
    bars: String,
    radius: u64,
    cells: u128,
    empty: u128,
    armies: Vec<Army>,
}

#[derive(Serialize)]
struct Army {
    army: usize,
    name: String,
    colour: String,
    piece: String,
    vectors: String,
    count: u128,
}

/// An army that was given a colour goes by that colour's name.
pub fn print(rule: &PlacementRule, size: Size, palette: &Palette, totals: &Totals, json: bool) -> Outcome {
    let names = palette.army_names(rule.armies());
    let army = |army: usize| Army {
        army: army + 1,
        name: names[army].clone(),
        colour: palette.army(army).to_string(),
        piece: rule.cycles()[army].to_string(),
        vectors: rule.cycles()[army].spelt(|piece| piece.vectors()),
        count: totals.armies[army],
    };
    let report = Report {
        rule: rule.name(),
        bars: rule.bars().in_words_for(&names),
        radius: totals.radius,
        cells: totals.cells,
        empty: totals.empty,
        armies: (0..rule.armies()).map(army).collect(),
    };
    if json {
        return stdout::json(&report);
    }
    print_text(&report)?;
    if let Size::Pieces(rounds) = size {
        note_uncounted(rule, rounds, &report.armies);
    }
    Ok(())
}

/// Says why an army's count is less than the pieces that it has placed.
fn note_uncounted(rule: &PlacementRule, rounds: u64, armies: &[Army]) {
    let placed =
        |army: usize| u128::from(rounds) * rule.turns().round().iter().filter(|&&own| own == army).count() as u128;
    let further = armies.iter().map(|army| (placed(army.army - 1).saturating_sub(army.count), &army.name));
    let further: Vec<_> =
        further.filter(|&(count, _)| count > 0).map(|(count, name)| format!("{} {name}", grouped(count))).collect();
    // On a finite board an army may have found no cell.
    if !further.is_empty() && rule.board().cell_count().is_none() {
        note(format!(
            "note: only final cells are counted, those that every army has passed; further on stand {}",
            further.join(", ")
        ));
    }
}

fn print_text(report: &Report) -> Outcome {
    stdout::say(format!("{}: {}", report.rule, report.bars))?;
    let row = |count: u128, name: &str, piece: &str| vec![grouped(count), name.to_owned(), piece.to_owned()];
    let mut rows: Vec<_> = report.armies.iter().map(|army| row(army.count, &army.name, &army.vectors)).collect();
    rows.push(row(report.empty, "empty", ""));
    rows.push(row(report.cells, "cells", ""));
    stdout::table(&rows, &[0])
}
