//! Reading and writing rows.

use std::sync::LazyLock;

use caracole::Result;
use rusqlite::{Connection, OptionalExtension, params, params_from_iter};

use super::{Survey, columns};
use crate::{Finding, Query, Row};

/// A row gives way only to one that has gone at least as far, so the order of arrival does not matter.
static UPSERT: LazyLock<String> = LazyLock::new(|| {
    let names = columns::names();
    let depth = |table: &str| {
        format!(
            "({table}.verdict != 'failed', {table}.radius, {table}.proof_ring IS NOT NULL, ifnull({table}.proof_limit, 0))"
        )
    };
    format!(
        "INSERT INTO rules ({}) VALUES ({}) ON CONFLICT (number) DO UPDATE SET {} WHERE {} >= {}",
        names.join(", "),
        vec!["?"; names.len()].join(", "),
        names[1..].iter().map(|name| format!("{name} = excluded.{name}")).collect::<Vec<_>>().join(", "),
        depth("excluded"),
        depth("rules"),
    )
});

impl Survey {
    /// How many rows pass a query's filter, whatever its page.
    pub fn count(&self, query: &Query) -> Result<u64> {
        let (condition, values) = query.condition()?;
        let sql = format!("SELECT count(*) FROM rules WHERE {condition}");
        self.read(|connection| connection.query_one(&sql, params_from_iter(values), |found| columns::natural(found, 0)))
    }

    /// The rows that a query asks for.
    pub fn rows(&self, query: &Query) -> Result<Vec<Row>> {
        self.stream(query)?.collect()
    }

    /// [`rows`](Self::rows), read one at a time. A slow reader does not hold up a survey that is running.
    pub fn stream(&self, query: &Query) -> Result<impl ExactSizeIterator<Item = Result<Row>> + use<'_>> {
        Ok(self.numbers(query)?.into_iter().map(|number| self.row(number)))
    }

    /// The picture of the rule with this number, as a PNG file.
    pub fn thumbnail(&self, number: u64) -> Result<Option<Vec<u8>>> {
        self.read(|connection| {
            let mut select = connection.prepare_cached("SELECT png FROM thumbnails WHERE number = ?")?;
            select.query_one([i64::try_from(number).ok()], |found| found.get(0)).optional()
        })
    }

    /// The first row on which the latest work failed, if there is one.
    #[doc(hidden)]
    pub fn first_failure(&self) -> Result<Option<Row>> {
        let sql = "SELECT * FROM rules WHERE error IS NOT NULL ORDER BY number LIMIT 1";
        self.read(|connection| connection.query_one(sql, [], columns::row).optional())
    }

    /// Keeps findings, all or none. To keep one twice does no harm.
    #[doc(hidden)]
    pub fn store(&self, findings: &[Finding]) -> Result<()> {
        self.write(|connection| findings.iter().try_for_each(|finding| store(connection, finding)))
    }

    pub(crate) fn numbers(&self, query: &Query) -> Result<Vec<u64>> {
        let (condition, values) = query.condition()?;
        let sql = format!("SELECT number FROM rules WHERE {condition} {}", query.ordering());
        self.read(|connection| {
            connection.prepare(&sql)?.query_map(params_from_iter(values), |found| columns::natural(found, 0))?.collect()
        })
    }

    /// Visits every row, with only the fields that say how far its rule has come.
    pub(crate) fn each_standing(&self, mut visit: impl FnMut(&Row)) -> Result<()> {
        let sql = "SELECT number, rule, radius, verdict, proof_limit, proof_ring FROM rules";
        self.read(|connection| {
            connection.prepare(sql)?.query_map([], columns::row)?.try_for_each(|row| row.map(|row| visit(&row)))
        })
    }

    pub(crate) fn row(&self, number: u64) -> Result<Row> {
        self.read(|connection| {
            connection.prepare_cached("SELECT * FROM rules WHERE number = ?")?.query_one([number as i64], columns::row)
        })
    }
}

fn store(connection: &Connection, finding: &Finding) -> rusqlite::Result<()> {
    let changed = connection.prepare_cached(&UPSERT)?.execute(params_from_iter(columns::values(&finding.row)))?;
    if let Some(png) = finding.thumbnail.as_ref().filter(|_| changed > 0) {
        let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO thumbnails VALUES (?, ?)")?;
        insert.execute(params![finding.row.number as i64, png])?;
    }
    Ok(())
}
