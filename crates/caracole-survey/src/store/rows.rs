//! Reading and writing rows.

use std::sync::LazyLock;

use caracole::Result;
use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, params, params_from_iter};

use super::{Survey, columns};
use crate::{Finding, Query, Row, Shard};

/// Columns that a user has added keep their values.
static UPSERT: LazyLock<String> = LazyLock::new(|| {
    let names = columns::names();
    format!(
        "INSERT INTO rules ({}) VALUES ({}) ON CONFLICT (number) DO UPDATE SET {}",
        names.join(", "),
        vec!["?"; names.len()].join(", "),
        names[1..].iter().map(|name| format!("{name} = excluded.{name}")).collect::<Vec<_>>().join(", "),
    )
});

/// One transaction copies at most so many rows, and about so many bytes of thumbnails.
const BATCH_ROWS: usize = 2000;
const BATCH_BYTES: usize = 4_000_000;

impl Survey {
    /// How many rows pass a query's filter, whatever its page.
    pub fn count(&self, query: &Query) -> Result<u64> {
        let (condition, values) = query.condition()?;
        let sql = format!("SELECT count(*) FROM rules WHERE {condition}");
        self.read(|connection| connection.query_one(&sql, params_from_iter(values), |found| columns::natural(found, 0)))
    }

    /// The rows that a query asks for.
    pub fn rows(&self, query: &Query) -> Result<Vec<Row>> {
        self.numbers(query)?.into_iter().map(|number| self.row(number)).collect()
    }

    /// The picture of the rule with this number, as a PNG file.
    pub fn thumbnail(&self, number: u64) -> Result<Option<Vec<u8>>> {
        self.read(|connection| {
            let mut select = connection.prepare_cached("SELECT png FROM thumbnails WHERE number = ?")?;
            select.query_one([i64::try_from(number).ok()], |found| found.get(0)).optional()
        })
    }

    /// The first row on which the latest work failed, if there is one.
    pub fn first_failure(&self) -> Result<Option<Row>> {
        let sql = "SELECT * FROM rules WHERE error IS NOT NULL ORDER BY number LIMIT 1";
        self.read(|connection| connection.query_one(sql, [], columns::row).optional())
    }

    /// Keeps findings and enters shards as started, all or none. To keep a finding twice does no harm.
    pub(crate) fn store(&self, findings: &[Finding], shards: &[Shard]) -> Result<()> {
        if findings.is_empty() && shards.is_empty() {
            return Ok(());
        }
        self.write(|connection| {
            for shard in shards {
                connection.execute("INSERT OR IGNORE INTO shards VALUES (?, ?)", [shard.part, shard.parts])?;
            }
            findings.iter().try_for_each(|finding| store(connection, finding))
        })
    }

    /// The findings for as many of the first `numbers` as one transaction should copy.
    pub(super) fn batch(&self, numbers: &[u64]) -> Result<Vec<Finding>> {
        let mut batch = Vec::new();
        let mut bytes = 0;
        for &number in numbers.iter().take(BATCH_ROWS) {
            let thumbnail = self.thumbnail(number)?;
            bytes += thumbnail.as_ref().map_or(0, Vec::len);
            batch.push(Finding { row: self.row(number)?, thumbnail });
            if bytes > BATCH_BYTES {
                break;
            }
        }
        Ok(batch)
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

    pub(crate) fn row_where(&self, column: &'static str, value: Value) -> Result<Option<Row>> {
        let sql = format!("SELECT * FROM rules WHERE {column} = ? LIMIT 1");
        self.read(|connection| connection.query_one(&sql, [value], columns::row).optional())
    }

    pub(crate) fn row(&self, number: u64) -> Result<Row> {
        self.read(|connection| row(connection, number))
    }
}

fn row(connection: &Connection, number: u64) -> rusqlite::Result<Row> {
    connection.prepare_cached("SELECT * FROM rules WHERE number = ?")?.query_one([number as i64], columns::row)
}

fn store(connection: &Connection, finding: &Finding) -> rusqlite::Result<()> {
    let kept = row(connection, finding.row.number).optional()?;
    let is_newest = kept.as_ref().is_none_or(|kept| finding.row.depth() >= kept.depth());
    let joined = kept.map(|kept| finding.row.clone().joined(kept));
    connection
        .prepare_cached(&UPSERT)?
        .execute(params_from_iter(columns::values(joined.as_ref().unwrap_or(&finding.row))))?;
    if let Some(png) = finding.thumbnail.as_ref().filter(|_| is_newest) {
        let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO thumbnails VALUES (?, ?)")?;
        insert.execute(params![finding.row.number as i64, png])?;
    }
    Ok(())
}
