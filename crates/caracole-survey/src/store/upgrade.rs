//! Files of version 1, which lack the columns `kind` and `leader`. Reading one leaves it as it is; the first write
//! upgrades it.

use rusqlite::Connection;

use super::VERSION;

const KIND: &str = "iif(proof_ring IS NULL, NULL, 'periodic')";

/// Makes this connection see the rows as those of the present version.
pub(super) fn disguise(connection: &Connection) -> rusqlite::Result<()> {
    connection
        .execute_batch(&format!("CREATE TEMP VIEW rules AS SELECT {KIND} AS kind, NULL AS leader, * FROM main.rules"))
}

/// Call this inside a transaction that writes.
pub(super) fn upgrade(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch("DROP VIEW IF EXISTS temp.rules")?;
    if connection.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))? != 1 {
        return Ok(());
    }
    for (column, affinity) in [("kind", "TEXT"), ("leader", "INTEGER")] {
        // A user may have added a column of that name.
        if connection.column_exists(None, "rules", column)? {
            connection.execute_batch(&format!("ALTER TABLE rules RENAME COLUMN {column} TO own_{column}"))?;
        }
        connection.execute_batch(&format!("ALTER TABLE rules ADD COLUMN {column} {affinity}"))?;
    }
    connection.execute_batch(&format!("UPDATE rules SET kind = {KIND} WHERE proof_ring IS NOT NULL"))?;
    connection.pragma_update(None, "user_version", VERSION)
}
