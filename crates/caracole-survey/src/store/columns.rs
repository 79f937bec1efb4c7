//! A [`Row`] as SQL values. The columns are its fields, so that JSON, CSV and the table cannot drift apart.

use rusqlite::types::{Type, Value, ValueRef};
use serde_json::{Map, Value as Json};

use crate::Row;

/// These columns hold JSON text.
const NESTED: [&str; 2] = ["densities", "sectors"];

pub(crate) fn fields(row: &Row) -> Map<String, Json> {
    match serde_json::to_value(row) {
        Ok(Json::Object(fields)) => fields,
        _ => unreachable!("a row is a struct of plain data"),
    }
}

/// In the order of [`fields`].
pub(crate) fn names() -> Vec<String> {
    fields(&Row::default()).into_iter().map(|(name, _)| name).collect()
}

pub(super) fn values(row: &Row) -> impl Iterator<Item = Value> {
    fields(row).into_iter().map(|(_, value)| match value {
        Json::Null => Value::Null,
        Json::String(text) => Value::Text(text),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Integer),
        nested => Value::Text(nested.to_string()),
    })
}

/// Reads the result of `SELECT *`. Columns that a user has added are left aside.
pub(super) fn row(found: &rusqlite::Row<'_>) -> rusqlite::Result<Row> {
    let damaged = |error: serde_json::Error| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into());
    let mut fields = Map::new();
    for (position, name) in found.as_ref().column_names().enumerate() {
        let value = match found.get_ref(position)? {
            ValueRef::Null | ValueRef::Blob(_) => Json::Null,
            ValueRef::Integer(number) => number.into(),
            ValueRef::Real(number) => number.into(),
            ValueRef::Text(text) if NESTED.contains(&name) => serde_json::from_slice(text).map_err(damaged)?,
            ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        };
        fields.insert(name.to_owned(), value);
    }
    let mut row: Row = serde_json::from_value(Json::Object(fields)).map_err(damaged)?;
    row.heed_proof();
    Ok(row)
}

/// Reads a count or a rule's number.
pub(crate) fn natural(found: &rusqlite::Row<'_>, position: usize) -> rusqlite::Result<u64> {
    let value: i64 = found.get(position)?;
    u64::try_from(value).map_err(|_| rusqlite::Error::IntegralValueOutOfRange(position, value))
}
