//! Terms as people have them: b-files, DATA lines, columns from a spreadsheet, OEIS entries and Git LFS pointers.

mod entry;

pub(crate) use entry::stripped;

use crate::error::bad_input;
use crate::text::{self, quoted};
use crate::{Error, Result, number};

/// One number of a sequence.
pub type Term = i128;

/// A title and a header take no more lines than this.
const MOST_HEADINGS: usize = 10;

/// What a spreadsheet leaves in a cell that failed. These are not comments.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"];

/// What someone says that a sequence is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Consecutive terms.
    Terms {
        /// The index of the first, if it is given.
        first: Option<i64>,
        /// The terms.
        terms: Vec<Term>,
    },
    /// A b-file, known only by its digest.
    Digest {
        /// Its length in bytes.
        size: u64,
        /// Its SHA-256, in lower-case hexadecimal.
        sha256: String,
    },
}

impl Claim {
    /// Reads a b-file, one term a line, a DATA line, two columns from a spreadsheet, a Git LFS pointer, or one entry
    /// of the OEIS: in the internal format, as a line of the `stripped` file, or as the JSON of a search.
    ///
    /// ```
    /// use caracole::sequence::Claim;
    ///
    /// assert_eq!(Claim::read(b"# a comment\n1 0\n2 -2\n")?, Claim::Terms { first: Some(1), terms: vec![0, -2] });
    /// assert_eq!(Claim::read(b"0, 2, 5")?, Claim::Terms { first: None, terms: vec![0, 2, 5] });
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Ok(Self::read_entry(bytes, None)?.0)
    }

    /// The same, with the A-number if the file gives one. Of several entries, it takes the one numbered `id`.
    pub fn read_entry(bytes: &[u8], id: Option<&str>) -> Result<(Self, Option<String>)> {
        let text = text::decode(bytes)?;
        let Some(records) = entry::records(&text)? else { return Ok((Self::read_rows(&text)?, None)) };
        let chosen = match &records[..] {
            [] => return Err(bad_input!("there are no terms; the search found no entry")),
            [only] => Some(only),
            several => several.iter().find(|record| id.is_some() && record.id.as_deref() == id),
        };
        let record =
            chosen.ok_or_else(|| bad_input!("it holds {} entries; keep the one that is meant", records.len()))?;
        Ok((record.claim()?, record.id.clone()))
    }

    /// The index of its first term, if it gives one.
    pub fn first(&self) -> Option<i64> {
        if let Self::Terms { first, .. } = self { *first } else { None }
    }

    fn read_rows(text: &str) -> Result<Self> {
        let rows = || text.lines().enumerate().filter_map(|(at, line)| Row::new(at + 1, line));
        if rows().next().is_some_and(|row| row.text.to_lowercase().starts_with("version https://git-lfs")) {
            return pointer(rows());
        }
        let headings = rows().take(MOST_HEADINGS).take_while(Row::is_heading).count();
        let named = rows().take(headings).last().and_then(|header| Columns::named_in(&header));
        let rows = || rows().skip(headings);
        let Some(top) = rows().next() else {
            return Err(bad_input!("there are no terms; give a b-file, a DATA line or one term a line"));
        };
        if let Some(columns) = named {
            return table(rows(), columns);
        }
        let (alone, joined) = (rows().nth(1).is_none(), top.separator() == Some(','));
        match top.fields().len() {
            1 if !joined => column(rows()),
            2 if !(joined && alone && headings == 0 || wraps(rows())) => {
                table(rows(), Columns { count: 2, index: 0, term: 1 })
            }
            _ if alone || wraps(rows()) => data(rows()),
            1 => column(rows()),
            count => Err(top.fault(format!("it has {count} columns; keep two, the index and the term"))),
        }
    }
}

/// A line that holds more than a comment.
#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Row<'a> {
    fn new(number: usize, line: &'a str) -> Option<Self> {
        let starts_comment = |&at: &usize| !CELL_ERRORS.iter().any(|error| line[at..].starts_with(error));
        let end = line.match_indices('#').map(|(at, _)| at).find(starts_comment).unwrap_or(line.len());
        // A copy from the site may bring along the links that follow the terms.
        let text = line[..end].split("(list;").next()?.trim();
        let text = text.trim_start_matches(['[', '{']).trim_end_matches([']', '}', '.', '\u{2026}']).trim();
        text.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c)).then_some(Self { number, text })
    }

    /// What stands between its fields; `None` for blanks. Commas beside blanks, as in `1000 1,234`, mark thousands.
    fn separator(&self) -> Option<char> {
        let outside_quotes = || self.text.split('"').step_by(2);
        let has = |mark: char| outside_quotes().any(|part| part.contains(mark));
        let spaced = |part: &str| part.split(',').any(|field| field.trim().contains(char::is_whitespace));
        match (has(';'), has(',')) {
            (true, _) => Some(';'),
            (_, true) if !outside_quotes().any(spaced) => Some(','),
            _ => None,
        }
    }

    /// Its fields, without the empty ones at either end.
    fn fields(&self) -> Vec<&'a str> {
        let (separator, mut in_quotes) = (self.separator(), false);
        let splits = move |c: char| {
            in_quotes ^= c == '"';
            !in_quotes && separator.map_or(c.is_whitespace(), |separator| c == separator)
        };
        let fields = self.text.split(splits).map(|field| field.trim().trim_matches('"').trim());
        let mut fields: Vec<_> = fields.skip_while(|field| field.is_empty()).collect();
        fields.retain(|field| separator.is_some() || !field.is_empty());
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields
    }

    /// Whether it is words, and not a row of numbers with a slip in its first field.
    fn is_heading(&self) -> bool {
        let fields = self.fields();
        let is_words = fields
            .first()
            .is_some_and(|first| first.starts_with(|c: char| !c.is_ascii_digit()) && whole(first).is_err());
        let ends_in_a_term =
            self.text.rsplit_once([',', ';', '\t']).is_some_and(|(_, last)| whole(last.trim()).is_ok());
        let has_terms = fields.len() > 1 && fields[1..].iter().all(|field| whole(field).is_ok());
        is_words && !ends_in_a_term && !has_terms && !self.text.contains('#')
    }

    fn whole(&self, field: &str) -> Result<Term> {
        whole(field).map_err(|cause| self.fault(format!("{} {cause}", quoted(field))))
    }

    fn fault(&self, cause: String) -> Error {
        bad_input!("line {}: {cause}", self.number)
    }
}

/// The error completes a sentence that opens with the field.
fn whole(field: &str) -> Result<Term, &'static str> {
    if let Ok(term) = field.parse() {
        return Ok(term);
    }
    let unsigned = field.trim_start_matches(['-', '+']);
    match unsigned.split_once(['e', 'E']) {
        _ if field.is_empty() => Err("is empty; a term is missing"),
        _ if unsigned.bytes().all(|byte| byte.is_ascii_digit()) && unsigned.len() > 38 => Err("passes 128 bits"),
        Some((mantissa, _)) if !mantissa.is_empty() && field.replace(',', ".").parse::<f64>().is_ok() => {
            Err("may have been rounded; format the column as whole numbers, and save it again")
        }
        _ if field.contains(char::is_alphabetic) => Err("is not a whole number"),
        _ => number::parse(field).map_err(|_| "is not a whole number; write it in plain digits"),
    }
}

/// Whether the rows are one DATA line, broken after commas. A table with an empty last column looks much the same,
/// but its rows all end in a comma and are all as long.
fn wraps<'a>(rows: impl Iterator<Item = Row<'a>>) -> bool {
    let mut rows = rows.peekable();
    let (mut broken, mut pairs) = (false, true);
    while let Some(row) = rows.next() {
        if !row.text.ends_with(',') && rows.peek().is_some() {
            return false;
        }
        pairs &= row.text.ends_with(',') && row.fields().len() == 2;
        broken |= rows.peek().is_some();
    }
    broken && !pairs
}

fn data<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<Claim> {
    let terms = rows.flat_map(|row| row.fields().into_iter().map(move |field| row.whole(field)));
    Ok(Claim::Terms { first: None, terms: terms.collect::<Result<_>>()? })
}

fn column<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<Claim> {
    let term = |row: Row| match row.fields()[..] {
        [term] => row.whole(term),
        // The lines before it show that this is one column, so its commas mark thousands.
        _ => whole(row.text)
            .map_err(|_| row.fault(format!("{} is not one term, as the lines before it are", quoted(row.text)))),
    };
    Ok(Claim::Terms { first: None, terms: rows.map(term).collect::<Result<_>>()? })
}

/// How many columns a table has, and which hold the index and the term.
#[derive(Clone, Copy)]
struct Columns {
    count: usize,
    index: usize,
    term: usize,
}

impl Columns {
    fn named_in(header: &Row) -> Option<Self> {
        let fields = header.fields();
        let find = |names: &[&str]| fields.iter().position(|field| names.contains(&text::folded(field).as_str()));
        // Words between blanks may be a title, such as "term n of my sequence".
        if header.separator().is_none() && fields.len() != header.text.split('\t').count() {
            return None;
        }
        Some(Self { count: fields.len(), index: find(&["n", "index"])?, term: find(&["a(n)", "term", "value"])? })
    }
}

fn table<'a>(rows: impl Iterator<Item = Row<'a>>, columns: Columns) -> Result<Claim> {
    let (mut first, mut terms) = (None, Vec::new());
    for row in rows {
        let fields = row.fields();
        if fields.len() > columns.count || fields.len() <= columns.index.max(columns.term) {
            return Err(row.fault(format!("{} is not an index and a term", quoted(row.text))));
        }
        let (index, term) = (fields[columns.index], fields[columns.term]);
        let index =
            i64::try_from(row.whole(index)?).map_err(|_| row.fault(format!("the index {index} is too large")))?;
        let due = i128::from(*first.get_or_insert(index)) + terms.len() as i128;
        if i128::from(index) != due {
            return Err(row.fault(format!("the index is {index} where {due} is due; indices must go up by one")));
        }
        terms.push(row.whole(term)?);
    }
    Ok(Claim::Terms { first, terms })
}

fn pointer<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<Claim> {
    let (mut size, mut sha256) = (None, None);
    for row in rows {
        match row.text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["size", bytes] => {
                size = Some(bytes.parse().map_err(|_| row.fault(format!("{} is no size", quoted(bytes))))?)
            }
            ["oid", id] => {
                let digits = id
                    .strip_prefix("sha256:")
                    .filter(|hex| hex.len() == 64 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
                sha256 = Some(
                    digits.ok_or_else(|| row.fault("the oid is not sha256: and 64 hex digits".into()))?.to_owned(),
                );
            }
            ["version", _] => {}
            _ => return Err(row.fault(format!("{} does not belong in a Git LFS pointer", quoted(row.text)))),
        }
    }
    let digest = size.zip(sha256).map(|(size, sha256)| Claim::Digest { size, sha256 });
    digest.ok_or_else(|| bad_input!("the Git LFS pointer lacks its oid or its size; fetch the file again"))
}
