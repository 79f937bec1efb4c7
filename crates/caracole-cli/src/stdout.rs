//! Results. `println!` panics on a closed pipe, so commands print through here.

use std::fmt::Display;
use std::io::{self, Seek, Write};

use serde::Serialize;
use tempfile::SpooledTempFile;

use crate::failure::Outcome;

/// Prints a line.
pub fn say(text: impl Display) -> Outcome {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints one JSON object. Pass a struct: `json!` cannot hold a label past 64 bits.
pub fn json(value: &impl Serialize) -> Outcome {
    say(serde_json::to_string_pretty(value).map_err(io::Error::from)?)
}

/// An array of any length in a JSON object. It waits on disk, so that the object is printed whole or not at all.
/// Write its items to it, joined by commas.
pub struct JsonArray {
    name: &'static str,
    items: io::BufWriter<SpooledTempFile>,
}

impl JsonArray {
    pub fn new(name: &'static str) -> Self {
        Self { name, items: io::BufWriter::new(SpooledTempFile::new(1 << 20)) }
    }

    /// Prints an object that has fields, with the array as one more.
    pub fn print_within(self, object: &impl Serialize) -> Outcome {
        let object = serde_json::to_string_pretty(object).map_err(io::Error::from)?;
        let mut items = self.items.into_inner().map_err(io::IntoInnerError::into_error)?;
        items.rewind()?;
        let mut stdout = io::stdout().lock();
        write!(stdout, "{},\n  \"{}\": [\n    ", object.trim_end_matches('}').trim_end(), self.name)?;
        io::copy(&mut items, &mut stdout)?;
        Ok(writeln!(stdout, "  ]\n}}")?)
    }
}

impl Write for JsonArray {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.items.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.items.flush()
    }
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
