//! CSV, JSON and JSON Lines.

use std::io;

use caracole::Result;
use caracole::picture::Out;
use serde_json::Value;

use super::Rows;
use crate::Query;
use crate::store::columns;

pub(super) async fn write_json(rows: &mut Rows<'_>, query: &Query, out: Out<'_>) -> Result<()> {
    write!(out, "{{\n  \"count\": {},\n  \"rows\": [", rows.survey.count(query)?)?;
    let mut separator = "";
    while let Some(row) = rows.next().await? {
        write!(out, "{separator}\n    ")?;
        serde_json::to_writer(&mut *out, &row).map_err(io::Error::from)?;
        separator = ",";
    }
    Ok(out.write_all(b"\n  ]\n}\n")?)
}

pub(super) async fn write_json_lines(rows: &mut Rows<'_>, out: Out<'_>) -> Result<()> {
    while let Some(row) = rows.next().await? {
        serde_json::to_writer(&mut *out, &row).map_err(io::Error::from)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

pub(super) async fn write_csv(rows: &mut Rows<'_>, out: Out<'_>) -> Result<()> {
    // A closed pipe must stay recognisable.
    let failure = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(columns::names()).map_err(failure)?;
    while let Some(row) = rows.next().await? {
        writer.write_record(columns::fields(&row).into_iter().map(|(_, value)| cell(value))).map_err(failure)?;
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
