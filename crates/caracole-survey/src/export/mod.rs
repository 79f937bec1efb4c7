//! Rows as tables, pictures and pages.

mod gallery;
mod sheet;
mod table;

use std::io::Write;

use caracole::number::grouped;
use caracole::{Error, Result, picture};

use crate::{Query, Row, Survey};

/// What rows can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A header, and a line for each row. Lists are JSON.
    Csv,
    /// A JSON object on each line.
    JsonLines,
    /// A contact sheet of the thumbnails.
    Sheet(picture::Format),
    /// One web page that holds its thumbnails, and needs no server and no script.
    Gallery,
}

impl Format {
    /// The extension that stands for each.
    pub const EXTENSIONS: [(&str, Self); 5] = [
        ("csv", Self::Csv),
        ("jsonl", Self::JsonLines),
        ("png", Self::Sheet(picture::Format::Png)),
        ("svg", Self::Sheet(picture::Format::Svg)),
        ("html", Self::Gallery),
    ];

    /// The format that an extension stands for.
    pub fn named(extension: &str) -> Result<Self> {
        Ok(crate::named("format", extension, &Self::EXTENSIONS, |(name, _)| name)?.1)
    }
}

/// A row and its picture.
type Card = (Row, Option<Vec<u8>>);

impl Survey {
    /// Writes the rows that a query asks for, and says how many there were.
    ///
    /// `watch` is told how many rows are written and how many there are. If it returns an error, that is passed on.
    pub fn export<E: From<Error>>(
        &self,
        query: &Query,
        format: Format,
        out: &mut dyn Write,
        mut watch: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<u64, E> {
        let rows = self.stream(query)?;
        let total = rows.len() as u64;
        self.check_export(format, total)?;
        let mut halt = None;
        let rows = (0..).zip(rows).map(|(done, row)| {
            halt = watch(done, total).err();
            if halt.is_some() { Err(Error::Failed("stopped".into())) } else { row }
        });
        let card =
            |row: Result<Row>| row.and_then(|row| Ok((self.thumbnail(row.number)?, row))).map(|(png, row)| (row, png));
        let outcome = match format {
            Format::Csv => table::write_csv(rows, out),
            Format::JsonLines => table::write_json_lines(rows, out),
            Format::Sheet(format) => sheet::write(self.stated(), total, rows.map(card), format, out),
            Format::Gallery => gallery::write(&self.totals()?, query, total, rows.map(card), out),
        };
        halt.map_or_else(|| Ok(outcome.map(|()| total)?), Err)
    }

    fn check_export(&self, format: Format, rows: u64) -> Result<()> {
        let (what, most) = match format {
            Format::Csv | Format::JsonLines => return Ok(()),
            Format::Sheet(_) => ("contact sheet", sheet::MOST_RULES),
            Format::Gallery => ("gallery", gallery::MOST_RULES),
        };
        if self.stated().thumbnail.is_none() {
            return Err(bad_input!("this survey was made without thumbnails, so it has no {what}; export a table"));
        }
        if rows == 0 {
            return Err(bad_input!("no rule passes the filter, so there is no {what} to draw; loosen it"));
        }
        if rows > most {
            let (rows, most) = (grouped(rows), grouped(most));
            return Err(bad_input!("a {what} holds at most {most} rules, not {rows}; filter them, or set a limit"));
        }
        Ok(())
    }
}

/// A rule's name as a caption, without the prefix that all share.
fn title(row: &Row) -> &str {
    row.rule.strip_prefix("rule:").unwrap_or(&row.rule)
}
