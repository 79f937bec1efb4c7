//! Rows as tables, pictures and pages. All but a contact sheet are written a row at a time.

mod gallery;
mod listing;
mod sheet;
mod table;

use caracole::job::Progress;
use caracole::picture::{self, Out, Scene};
use caracole::{Claim, Memory, Pace, Result, Script};

use crate::{Query, Row, Survey};

/// About how many nanoseconds it takes to read and write a row.
const COST_OF_A_ROW: u64 = 50_000;

/// What rows can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The main columns, aligned for reading.
    Text,
    /// One JSON object: how many rows pass the filter, and the rows of the page.
    Json,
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
    /// The extension that stands for each format of file.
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

impl Survey {
    /// The job that writes the rows that a query asks for, and says how many there were.
    pub fn export<'a>(&'a mut self, query: &'a Query, format: Format, memory: Memory, out: Out<'a>) -> Script<'a, u64> {
        Script::new(|pace| async move {
            let mut rows = Rows::new(self, query, &memory, pace.clone())?;
            match format {
                Format::Text => listing::write(&mut rows, out).await?,
                Format::Json => table::write_json(&mut rows, query, out).await?,
                Format::Csv => table::write_csv(&mut rows, out).await?,
                Format::JsonLines => table::write_json_lines(&mut rows, out).await?,
                Format::Gallery => gallery::write(&mut rows, query, out).await?,
                Format::Sheet(format) => {
                    let (scene, _held) = sheet::draw(&mut rows, &memory).await?;
                    pace.run(scene.write(format, out)).await?;
                }
            }
            Ok(rows.len())
        })
    }

    /// The job that lays out a contact sheet of the rows that a query asks for.
    pub fn sheet<'a>(&'a mut self, query: &'a Query, memory: Memory) -> Script<'a, Scene> {
        Script::new(
            |pace| async move { Ok(sheet::draw(&mut Rows::new(self, query, &memory, pace)?, &memory).await?.0) },
        )
    }
}

/// The rows of a query. Each is read by itself, so that a slow reader does not hold up a survey that is running.
struct Rows<'a> {
    survey: &'a mut Survey,
    numbers: Vec<u64>,
    done: usize,
    pace: Pace,
    _held: Claim,
}

impl<'a> Rows<'a> {
    fn new(survey: &'a mut Survey, query: &Query, memory: &Memory, pace: Pace) -> Result<Self> {
        let count = survey.count(query)?.saturating_sub(query.skip).min(query.limit.unwrap_or(u64::MAX));
        // A vector may hold twice what it needs.
        let held =
            memory.reserve(16 * count, "the list").map_err(|error| error.at_most("limit", memory.room() / 16))?;
        Ok(Self { numbers: survey.numbers(query)?, survey, done: 0, pace, _held: held })
    }

    fn len(&self) -> u64 {
        self.numbers.len() as u64
    }

    async fn next(&mut self) -> Result<Option<Row>> {
        let Some(&number) = self.numbers.get(self.done) else { return Ok(None) };
        let progress = Progress::new(self.done as u64, self.len(), "rules");
        self.pace.spend(COST_OF_A_ROW, progress).await;
        self.done += 1;
        self.survey.row(number).map(Some)
    }

    /// Refuses a sheet or a gallery that cannot be made.
    fn check_pictures(&self, what: &str, most: u64) -> Result<()> {
        if self.survey.stated().thumbnail.is_none() {
            return Err(bad_input!("this survey was made without thumbnails, so it has no {what}; export a table"));
        }
        if self.numbers.is_empty() {
            return Err(bad_input!("no rule passes the filter, so there is no {what} to draw; loosen it"));
        }
        if self.len() > most {
            let count = caracole::number::grouped(self.len());
            return Err(bad_input!("{count} rules are too many for a {what}").at_most("limit", most));
        }
        Ok(())
    }
}

/// A rule's name as a caption, without the prefix that all share.
fn title(row: &Row) -> &str {
    row.rule.strip_prefix("rule:").unwrap_or(&row.rule)
}
