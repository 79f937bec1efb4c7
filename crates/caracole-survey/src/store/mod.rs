//! The database of a survey.

pub(crate) mod columns;
mod keeper;
mod merge;
mod rows;
mod totals;
mod upgrade;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use caracole::{Error, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

pub use keeper::Keeper;
pub use merge::{Gap, Merge};
pub use totals::{Depth, Tally, Totals};

use crate::Plan;
use crate::plan::Stated;

/// The version of the schema, kept as SQLite's `user_version`.
const VERSION: i32 = 2;
/// "Cara", kept as SQLite's `application_id`.
const APPLICATION: i32 = 0x4361_7261;
/// How long to wait for another process that is using the file.
const PATIENCE: Duration = Duration::from_secs(30);
/// The same within a job, which must soon answer Ctrl-C, and tries again.
const MOMENT: Duration = Duration::from_millis(200);

/// A survey's file. Several processes may read and write it at once.
#[derive(Debug)]
pub struct Survey {
    path: PathBuf,
    connection: Connection,
    stated: Stated,
    was_locked: Cell<bool>,
}

impl Survey {
    /// Opens a survey that exists.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.is_file() {
            return Err(bad_input!(
                "there is no survey at {}; check the name, or make the survey first",
                path.display()
            ));
        }
        // Even a reader may have to roll back what a killed writer left. A read-only file still opens.
        let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(|error| failure(path, error))?;
        Self::recognise(path, connection)
    }

    /// Opens the survey of this plan, and makes its file if there is none. A file that holds anything else is refused.
    pub fn create(path: &Path, plan: &Plan) -> Result<Self> {
        Self::create_stated(path, plan.stated())
    }

    fn create_stated(path: &Path, stated: &Stated) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let connection = connect(path, flags).and_then(|connection| lay_out(&connection, stated).map(|()| connection));
        let survey = Self::recognise(path, connection.map_err(|error| failure(path, error))?)?;
        match survey.stated.difference(stated) {
            Some(held) => {
                Err(bad_input!("{} holds {held}; repeat its command, or choose another file", path.display()))
            }
            None => Ok(survey),
        }
    }

    fn recognise(path: &Path, connection: Connection) -> Result<Self> {
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        let header = pragma("application_id").and_then(|application| Ok((application, pragma("user_version")?)));
        match header.map_err(|error| failure(path, error))? {
            (APPLICATION, VERSION) => {}
            (APPLICATION, 1) => upgrade::disguise(&connection).map_err(|error| failure(path, error))?,
            (APPLICATION, newer) if newer > VERSION => {
                return Err(bad_input!(
                    "{} is a survey of version {newer}, and this Caracole reads version {VERSION}; upgrade it",
                    path.display()
                ));
            }
            _ => return Err(not_a_survey(path)),
        }
        if !ends_on_a_page(path, &connection).map_err(|error| failure(path, error))? {
            return Err(damaged(path));
        }
        let plan = connection.query_one("SELECT plan FROM survey", [], |row| row.get::<_, String>(0));
        let stated = serde_json::from_str(&plan.map_err(|error| failure(path, error))?);
        let stated = stated.map_err(|error| bad_input!("the plan in {} is damaged: {error}", path.display()))?;
        Ok(Self { path: path.to_owned(), connection, stated, was_locked: Cell::new(false) })
    }

    /// Which rules it is to hold.
    pub fn plan(&self) -> Result<Plan> {
        Plan::checked(self.stated.clone())
    }

    pub(crate) fn stated(&self) -> &Stated {
        &self.stated
    }

    /// Lets `read` use the database, and names the file in any error.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        read(&self.connection).map_err(|error| {
            self.was_locked.set(error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
            failure(&self.path, error)
        })
    }

    /// Gives `None` after a moment if another program is in the way.
    pub(crate) fn unless_locked<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.was_locked.set(false);
        self.read(|connection| connection.busy_timeout(MOMENT))?;
        let outcome = work(self);
        self.read(|connection| connection.busy_timeout(PATIENCE))?;
        if self.was_locked.get() { Ok(None) } else { outcome.map(Some) }
    }

    /// Keeps all that `write` does, or none of it.
    pub(crate) fn write(&self, write: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> Result<()> {
        self.read(|connection| {
            atomically(connection, |connection| upgrade::upgrade(connection).and_then(|()| write(connection)))
        })
    }
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    // A name like `:memory:` or `file:x` must mean the file of that name.
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "trusted_schema", false)?;
    Ok(connection)
}

/// SQLite notices missing pages, but reads what is cut from the last one as zeros.
fn ends_on_a_page(path: &Path, connection: &Connection) -> rusqlite::Result<bool> {
    // The read keeps writers out while the file is measured.
    let read = connection.unchecked_transaction()?;
    read.query_one("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
    let page: u32 = read.pragma_query_value(None, "page_size", |row| row.get(0))?;
    Ok(std::fs::metadata(path).is_ok_and(|file| file.len().is_multiple_of(page.into())))
}

fn atomically(
    connection: &Connection,
    write: impl FnOnce(&Connection) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
    write(&transaction)?;
    transaction.commit()
}

/// Gives a blank database its tables. The usual rollback journal stays: unlike a write-ahead log it works on a
/// cluster's shared folders, and leaves one file to copy.
fn lay_out(connection: &Connection, stated: &Stated) -> rusqlite::Result<()> {
    let is_laid_out = || connection.query_one("SELECT count(*) > 0 FROM sqlite_schema", [], |row| row.get(0));
    // Asked first without a write lock, which another program could withhold.
    if is_laid_out()? {
        return Ok(());
    }
    atomically(connection, |connection| {
        if is_laid_out()? {
            return Ok(());
        }
        connection.execute_batch(include_str!("schema.sql"))?;
        connection.pragma_update(None, "application_id", APPLICATION)?;
        connection.pragma_update(None, "user_version", VERSION)?;
        let plan = serde_json::to_string(stated).expect("a plan is plain data");
        connection.execute("INSERT INTO survey VALUES (?)", [plan]).map(drop)
    })
}

fn not_a_survey(path: &Path) -> Error {
    bad_input!("{} is not a Caracole survey; check the file's name", path.display())
}

fn damaged(path: &Path) -> Error {
    bad_input!("{} is damaged or cut short; copy it again, whole", path.display())
}

fn failure(path: &Path, error: rusqlite::Error) -> Error {
    let name = path.display();
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => not_a_survey(path),
        Some(ErrorCode::CannotOpen) => bad_input!("cannot open {name}; check that its folder exists and is yours"),
        Some(ErrorCode::ReadOnly) => bad_input!("{name} is read-only; work on a copy"),
        Some(ErrorCode::DatabaseCorrupt) => damaged(path),
        Some(ErrorCode::DatabaseBusy) => caracole::failed!("another program keeps {name} locked; close it"),
        _ => caracole::failed!("{name}: {error}"),
    }
}
