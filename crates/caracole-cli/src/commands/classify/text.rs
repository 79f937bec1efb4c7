//! The report of `caracole classify` as text.

use caracole::board::Cell;
use caracole::number::grouped;
use caracole::pattern::{Agreement, Edge, Findings, Kind, Lead, Proof, Report, Scan, Shares, Strip, Tile};
use caracole::rule::{PlacementRule, army_name};

use crate::failure::Outcome;
use crate::stdout;

const LINE_WIDTH: usize = 100;
/// The most tiles that are drawn, and the most cells a side of each.
const TILES_DRAWN: usize = 4;
const PATCH_SIDE: u64 = 12;

pub fn print(rule: &PlacementRule, findings: &Findings) -> Outcome {
    let report = &findings.report;
    stdout::say(format!("{}: {}\n", rule.name(), rule.bars().in_words()))?;
    paragraph(&report.description)?;
    if report.character.kind == Kind::Sparse {
        rays(report)?;
    } else {
        sectors(report)?;
        tiles(report, rule.board().is_drawn_downwards())?;
        bands(report)?;
    }
    stdout::say("")?;
    let mut rows = vec![
        ("verdict", report.verdict.name().to_owned()),
        ("kind", report.character.kind.name().to_owned()),
        ("densities", shares(&report.densities, percent)),
    ];
    rows.extend(report.limit.as_ref().map(|limit| ("in the limit", shares(limit, String::clone))));
    rows.extend((rule.armies() > 1).then(|| ("ahead", lead(&report.lead))));
    rows.extend(report.scan.as_ref().map(|found| ("scan", scan(found))));
    rows.extend(findings.proof.as_ref().map(|Proof(found)| match found {
        Ok(theorem) => ("proved", theorem.headline()),
        Err(reason) => ("not proved", reason.clone()),
    }));
    stdout::table(&rows.into_iter().map(|(name, text)| vec![name.to_owned(), text]).collect::<Vec<_>>(), &[])?;
    findings.orders.as_deref().map_or(Ok(()), |found| orders(rule, found))
}

fn paragraph(text: &str) -> Outcome {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.iter().try_for_each(stdout::say)
}

fn percent(share: &f64) -> String {
    format!("{:.1}%", share * 100.0)
}

fn shares<T>(shares: &Shares<T>, write: impl Fn(&T) -> String) -> String {
    let armies = shares.armies.iter().enumerate().map(|(army, share)| format!("{} {}", army_name(army), write(share)));
    armies.chain([format!("empty {}", write(&shares.empty))]).collect::<Vec<_>>().join(", ")
}

/// A table under a blank line, with every column but the last aligned to the right.
fn table(heading: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Outcome {
    let right: Vec<usize> = (0..heading.len() - 1).collect();
    stdout::say("")?;
    stdout::table(&[heading].into_iter().chain(rows).collect::<Vec<_>>(), &right)
}

fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(str::to_owned).to_vec()
}

/// Its angle and its slope.
fn course(edge: &Edge) -> [String; 2] {
    [format!("{:.1}", edge.angle), edge.slope.clone().unwrap_or("rough".to_owned())]
}

fn sectors(report: &Report) -> Outcome {
    let mut heading = words(["sector", "from", "slope", "to", "slope", "of ring"]);
    heading.extend((0..report.densities.armies.len()).map(army_name).chain(["filling".to_owned()]));
    let rows = report.sectors.iter().enumerate().map(|(number, sector)| {
        let mut row = vec![(number + 1).to_string()];
        row.extend(
            sector
                .edges
                .as_ref()
                .map_or(words(["0.0", "", "360.0", ""]), |edges| edges.iter().flat_map(course).collect()),
        );
        row.extend([&sector.fraction].into_iter().chain(&sector.shares.armies).map(percent));
        let vectors = sector.tile.as_ref().filter(|tile| tile.cells() > 1).map(|tile| tile.vectors);
        row.push(sector.filling() + &vectors.map_or(String::new(), |[a, b]| format!(", repeating by {a} and {b}")));
        row
    });
    table(heading, rows)
}

/// Patches of the first few textured sectors, side by side.
fn tiles(report: &Report, downwards: bool) -> Outcome {
    let tiled = (1..).zip(&report.sectors).filter_map(|(number, sector)| Some((number, sector.tile.as_ref()?)));
    let shown: Vec<(u32, &Tile)> = tiled.filter(|(_, tile)| tile.cells() > 1).take(TILES_DRAWN).collect();
    let Some(reach) = shown.iter().map(|(_, tile)| tile.vectors[1].reach()).max() else { return Ok(()) };
    let side = (3 * reach).clamp(4, PATCH_SIDE) as i64;
    let symbol = |army: Option<usize>| army.and_then(|army| char::from_digit(army as u32 + 1, 36)).unwrap_or('.');
    let row = |tile: &Tile, y| (0..side).flat_map(|x| [symbol(tile.army_at(Cell::new(x, y))), ' ']).collect::<String>();
    let mut rows = vec![shown.iter().map(|(number, _)| format!("sector {number}")).collect::<Vec<_>>()];
    let heights = (0..side).map(|line| if downwards { line } else { side - 1 - line });
    rows.extend(heights.map(|y| shown.iter().map(|(_, tile)| row(tile, y)).collect()));
    stdout::say("")?;
    stdout::table(&rows, &[])
}

fn bands(report: &Report) -> Outcome {
    if report.bands.is_empty() {
        return Ok(());
    }
    let rows = report.bands.iter().enumerate().map(|(number, band)| {
        let [angle, slope] = course(&band.line);
        let period = band.line.period.map_or("none".to_owned(), grouped);
        vec![(number + 1).to_string(), angle, slope, grouped(band.width), period, band.line.cell.to_string()]
    });
    table(words(["band", "angle", "slope", "width", "period", "through"]), rows)
}

fn rays(report: &Report) -> Outcome {
    if report.rays.is_empty() {
        return Ok(());
    }
    let rows = (1..).zip(&report.rays).map(|(number, ray): (u32, _)| {
        vec![
            number.to_string(),
            format!("{:.1}", ray.angle),
            ray.slope_in_words(),
            percent(&ray.share),
            ray.cell.to_string(),
        ]
    });
    table(words(["line", "angle", "slope", "of pieces", "through"]), rows)
}

fn lead(lead: &Lead) -> String {
    let peak = |army: usize| grouped(lead.points.last().map_or(0, |point| point.peaks[army]));
    match lead.ahead.map(|army| army - 1) {
        Some(army) => format!(
            "{}, at {} of the outer corners; its greatest lead on the last ring is {}",
            army_name(army),
            percent(&lead.first[army]),
            peak(army)
        ),
        None => {
            let peaks = (0..lead.first.len()).map(|army| format!("{} {}", army_name(army), peak(army)));
            format!("no one army; greatest leads on the last ring: {}", peaks.collect::<Vec<_>>().join(", "))
        }
    }
}

fn scan(scan: &Scan) -> String {
    let periods = |strips: &[Strip]| {
        strips.iter().map(|strip| strip.period.map_or("-".to_owned(), grouped)).collect::<Vec<_>>().join(" ")
    };
    let (edges, corners) = (periods(&scan.edges), periods(&scan.corners));
    format!("{} (periods from the edges {edges}, from the corners {corners})", scan.verdict.name())
}

fn orders(rule: &PlacementRule, agreements: &[Agreement]) -> Outcome {
    if agreements.is_empty() {
        return stdout::say("\nNo other turn order gives a different rule.");
    }
    let rows = agreements.iter().map(|found| {
        let pieces: Vec<_> = found.order.iter().map(|army| rule.cycles()[army - 1].to_string()).collect();
        // The order of the armies tells the round only if each has one turn.
        let order = if rule.turns().round().len() == rule.armies() { pieces.join(" ") } else { found.rule.clone() };
        vec![order, percent(&found.agreement), found.symmetry.clone()]
    });
    table(words(["turn order", "cells that agree", "with this board"]), rows)
}
