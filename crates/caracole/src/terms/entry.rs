//! The forms in which the OEIS hands out its entries: the internal format, the `stripped` file and the JSON of a search.

use serde::Deserialize;

use super::{Claim, Term, whole};
use crate::error::bad_input;
use crate::text::quoted;
use crate::{Error, Result};

/// What a file says of one sequence.
#[derive(Default)]
pub(super) struct Record {
    pub id: Option<String>,
    /// The terms, joined by commas.
    data: String,
    /// The index of the first term, then perhaps a comma and the place of the first large one.
    offset: Option<String>,
}

impl Record {
    pub(super) fn claim(&self) -> Result<Claim> {
        let number = |field: &str| whole(field.trim()).map_err(|cause| bad_input!("{} {cause}", quoted(field)));
        let data = self.data.trim().trim_matches(',');
        if data.is_empty() {
            return Err(bad_input!("the entry has no terms; copy it whole, with its %S line"));
        }
        let first = |offset: &String| {
            let index = offset.split(',').next().and_then(|index| index.trim().parse().ok());
            index.ok_or_else(|| bad_input!("the offset {} is not an index", quoted(offset)))
        };
        let first = self.offset.as_ref().map(first).transpose()?;
        Ok(Claim::Terms { first, terms: data.split(',').map(number).collect::<Result<_>>()? })
    }
}

/// The entries in a text; `None` if it has none of these forms.
pub(super) fn records(text: &str) -> Result<Option<Vec<Record>>> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(4).collect();
    Ok(if opening.trim_start_matches('[').starts_with("{\"") || ["null", "[]"].contains(&opening.as_str()) {
        Some(json(text)?)
    } else if lines().any(|line| tagged(line).is_some()) {
        Some(internal(lines()))
    } else {
        let record = |(id, data): (&str, &str)| Record { id: Some(id.to_uppercase()), data: data.into(), offset: None };
        lines().map(|line| stripped(line).map(record)).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    })
}

/// The A-number that opens a text, and the rest.
fn numbered(text: &str) -> Option<(&str, &str)> {
    let (id, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let digits = id.strip_prefix(['A', 'a'])?;
    (digits.len() >= 6 && digits.bytes().all(|digit| digit.is_ascii_digit())).then_some((id, rest.trim_start()))
}

/// The A-number and the terms of a line like `A000040 ,2,3,5,`.
pub(crate) fn stripped(line: &str) -> Option<(&str, &str)> {
    let (id, rest) = numbered(line)?;
    Some((id, rest.strip_prefix(',')?))
}

/// The letter and the rest of a line like `%S 2,3,5`.
fn tagged(line: &str) -> Option<(char, &str)> {
    let mut letters = line.strip_prefix('%')?.chars();
    let tag = letters.next().filter(char::is_ascii_alphabetic)?;
    let rest = letters.as_str();
    rest.chars().next().is_none_or(char::is_whitespace).then_some((tag, rest.trim_start()))
}

fn internal<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Record> {
    let mut records = Vec::new();
    let mut record = Record::default();
    let mut last_tag = 'I';
    for line in lines {
        let is_wrapped = line.starts_with(|c: char| c.is_ascii_digit() || "-,".contains(c));
        let Some((tag, rest)) = tagged(line).or(is_wrapped.then_some((' ', line))) else { continue };
        let (id, rest) = numbered(rest).map_or((None, rest), |(id, rest)| (Some(id), rest));
        if "IS".contains(tag) && !record.data.is_empty() {
            records.push(std::mem::take(&mut record));
        }
        match tag {
            // Older entries give the terms without signs first, and then with them.
            'S' | 'V' => (record.id, record.data) = (id.map(str::to_uppercase), rest.to_owned()),
            'T' | 'U' | 'W' | 'X' => record.data = format!("{},{rest}", record.data.trim_end_matches(',')),
            ' ' if ('S'..='X').contains(&last_tag) => record.data += rest,
            'O' => record.offset = Some(rest.to_owned()),
            _ => {}
        }
        last_tag = if tag == ' ' { last_tag } else { tag };
    }
    records.push(record);
    records
}

/// One result of a search, the results together, or what `--json` prints for a list.
#[derive(Deserialize)]
struct Object {
    number: Option<u64>,
    data: Option<String>,
    terms: Option<Vec<Term>>,
    offset: Option<serde_json::Value>,
    results: Option<Vec<Object>>,
}

fn json(text: &str) -> Result<Vec<Record>> {
    let broken =
        |error| -> Error { bad_input!("cannot read the JSON: {error}; save the search's answer again, whole") };
    let objects = if text.trim_start().starts_with('{') {
        let mut object: Object = serde_json::from_str(text).map_err(broken)?;
        object.results.take().unwrap_or_else(|| vec![object])
    } else {
        serde_json::from_str::<Option<Vec<Object>>>(text).map_err(broken)?.unwrap_or_default()
    };
    let record = |Object { number, data, terms, offset, .. }| {
        let joined = terms.map(|terms| terms.iter().map(Term::to_string).collect::<Vec<_>>().join(","));
        let offset = offset.map(|offset| offset.as_str().map_or_else(|| offset.to_string(), str::to_owned));
        Some(Record { id: number.map(|number| format!("A{number:06}")), data: data.or(joined)?, offset })
    };
    Ok(objects.into_iter().filter_map(record).collect())
}
