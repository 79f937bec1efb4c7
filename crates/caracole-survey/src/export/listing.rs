//! The main columns as aligned text.

use caracole::Result;
use caracole::number::grouped;
use caracole::picture::Out;

use super::Rows;
use crate::Row;

/// Each title, and whether its column is aligned to the right.
const COLUMNS: [(&str, bool); 10] = [
    ("rule", false),
    ("radius", true),
    ("verdict", false),
    ("kind", false),
    ("leader", true),
    ("scan", false),
    ("sectors", true),
    ("settled", true),
    ("order", true),
    ("proof", false),
];

type Line = [String; COLUMNS.len()];

/// Reads the rows twice, first for the widths, rather than hold them.
pub(super) async fn write(rows: &mut Rows<'_>, out: Out<'_>) -> Result<()> {
    let mut widths = COLUMNS.map(|(title, _)| title.len());
    while let Some(row) = rows.next().await? {
        for (width, cell) in widths.iter_mut().zip(cells(row)) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut print = |line: Line| {
        let padded = line.iter().zip(widths).zip(COLUMNS).map(|((cell, width), (_, is_right))| match is_right {
            true => format!("{cell:>width$}"),
            false => format!("{cell:width$}"),
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())
    };
    print(COLUMNS.map(|(title, _)| title.to_owned()))?;
    rows.done = 0;
    while let Some(row) = rows.next().await? {
        print(cells(row))?;
    }
    Ok(())
}

fn cells(row: Row) -> Line {
    let proof = row.proof_ring.zip(row.proof_period);
    let proof = proof.map(|(ring, period)| format!("ring {}, period {}", grouped(ring), grouped(period)));
    let cells = [
        Some(row.rule),
        Some(grouped(row.radius)),
        Some(row.verdict.name().to_owned()),
        row.kind.map(|kind| kind.name().to_owned()),
        row.leader.map(grouped),
        row.scan.map(|scan| scan.name().to_owned()),
        row.sector_count.map(grouped),
        row.settled_ring.map(grouped),
        row.order_change.map(|share| format!("{:.1}%", 100.0 * share)),
        proof.or(row.error.map(|error| format!("failed: {error}"))),
    ];
    cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()))
}
