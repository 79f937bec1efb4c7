//! Results. `println!` panics on a closed pipe, so commands print through here.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::failure::Outcome;

/// Prints a line.
pub fn say(text: impl Display) -> Outcome {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints one JSON object. Pass a struct: `json!` cannot hold a label past 64 bits.
pub fn json(value: &impl Serialize) -> Outcome {
    say(serde_json::to_string_pretty(value).map_err(io::Error::from)?)
}

/// Prints rows in columns. Columns whose number is in `right` are aligned to the right.
pub fn table(rows: &[Vec<String>], right: &[usize]) -> Outcome {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|text| text.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let padded = |(column, text): (usize, &String)| {
        let width = widths[column];
        if right.contains(&column) { format!("{text:>width$}") } else { format!("{text:width$}") }
    };
    rows.iter().try_for_each(|row| say(row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end()))
}
