//! CSV and JSON Lines.

use std::io::{self, Write};

use caracole::Result;
use serde_json::Value;

use crate::Row;
use crate::store::columns;

pub(super) fn write_json_lines(rows: impl Iterator<Item = Result<Row>>, out: &mut dyn Write) -> Result<()> {
    for row in rows {
        serde_json::to_writer(&mut *out, &row?).map_err(io::Error::from)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

pub(super) fn write_csv(rows: impl Iterator<Item = Result<Row>>, out: &mut dyn Write) -> Result<()> {
    // A closed pipe must stay recognisable.
    let failure = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(columns::names()).map_err(failure)?;
    for row in rows {
        writer.write_record(columns::fields(&row?).into_iter().map(|(_, value)| cell(value))).map_err(failure)?;
    }
    Ok(writer.flush()?)
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would take it for a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        // One line a row, so that line tools work on the file.
        Value::String(text) => text.replace(['\r', '\n'], " "),
        other => other.to_string(),
    }
}
