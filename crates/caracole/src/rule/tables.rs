//! The key `table`: sequences that a rule's expressions call by name.
//!
//! Each is `v=FILE`, or `v=0[5_7_9]` with the first index and the terms in place. The library reads no files, so a
//! host hands it their bytes. Their terms are then kept under their digest, and the key becomes `v=FILE@DIGEST`. So a
//! rule stays a short text that can be named and sent, and no changed file can pass for the one that it was made with.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest, Sha256};

use super::RuleSpec;
use crate::expr::{NamedTable, Table};
use crate::terms::Claim;
use crate::text::quoted;
use crate::{Advice, Error, Result, bad_input, number};

const DIGEST_DIGITS: usize = 12;

/// Every table that this process has read, by digest.
static READ: Mutex<BTreeMap<String, Arc<Table>>> = Mutex::new(BTreeMap::new());

/// One table of the key's value.
struct Entry<'a> {
    name: &'a str,
    source: &'a str,
    digest: Option<&'a str>,
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Parts the list at each comma that `NAME=` follows, since a path may hold commas too.
fn entries(list: &str) -> Result<Vec<Entry<'_>>> {
    let opens_entry = |rest: &str| rest.split_once('=').is_some_and(|(name, _)| is_name(name.trim()));
    let ends = list.match_indices(',').map(|(at, _)| at).filter(|&at| opens_entry(&list[at + 1..]));
    let mut start = 0;
    let entry = |end: usize| {
        let text = &list[std::mem::replace(&mut start, end + 1)..end];
        let Some((name, value)) = text.split_once('=').filter(|_| opens_entry(text)) else {
            return Err(bad_input!("the table {} has no name; write it like v=b006577.txt", quoted(text)));
        };
        let is_digest = |digest: &str| digest.len() == DIGEST_DIGITS && digest.bytes().all(|c| c.is_ascii_hexdigit());
        let pinned = value.trim().rsplit_once('@').filter(|(_, digest)| is_digest(digest));
        let source = pinned.map_or(value.trim(), |(path, _)| path);
        Ok(Entry { name: name.trim(), source, digest: pinned.map(|(_, digest)| digest) })
    };
    ends.chain([list.len()]).map(entry).collect::<Result<_>>().map_err(|error| error.at("table"))
}

impl Entry<'_> {
    fn text(&self) -> String {
        let Self { name, source, digest } = self;
        digest.map_or_else(|| format!("{name}={source}"), |digest| format!("{name}={source}@{digest}"))
    }

    /// The first index and the terms, as text, if they stand in place of a file.
    fn in_place(&self) -> Option<(&str, &str)> {
        let (first, terms) = self.source.strip_suffix(']')?.split_once('[')?;
        first.chars().all(|c| c == '-' || c.is_ascii_digit()).then_some((first, terms))
    }

    fn already_read(&self) -> Option<Arc<Table>> {
        READ.lock().unwrap_or_else(PoisonError::into_inner).get(self.digest?).cloned()
    }

    fn checked(&self) -> Result<NamedTable> {
        let Some((first, terms)) = self.in_place() else {
            let lacking = || bad_input!("it needs the file {}, which has not been read", quoted(self.source));
            return NamedTable::new(self.name, self.already_read().ok_or_else(lacking)?, self.text());
        };
        let first = if first.is_empty() { 1 } else { number::parse(first)? };
        let terms = terms.split([',', ' ', '_']).filter(|term| !term.is_empty()).map(number::parse);
        let terms = terms.collect::<Result<Vec<i128>>>()?;
        let text = format!("{}={}", self.name, in_place(first, &terms));
        NamedTable::new(self.name, Arc::new(Table::new(first, terms)), text)
    }

    fn blame(&self, error: Error) -> Error {
        error.within(format!("table {}", self.name)).at("table")
    }
}

fn in_place(first: i64, terms: &[i128]) -> String {
    format!("{first}[{}]", terms.iter().map(i128::to_string).collect::<Vec<_>>().join("_"))
}

fn terms_of(file: &[u8]) -> Result<(i64, Vec<i128>)> {
    match Claim::read(file)? {
        Claim::Terms { first, terms } => Ok((first.unwrap_or(1), terms)),
        Claim::Digest { .. } => Err(bad_input!("this is a Git LFS pointer, which holds no terms; fetch the b-file")),
    }
}

/// The terms of a file, written so that they can stand in its place after `v=`.
pub fn table_in_place(file: &[u8]) -> Result<String> {
    terms_of(file).map(|(first, terms)| in_place(first, &terms)).map_err(|error| error.at("table"))
}

/// The tables of `old`, but for those that `new` names, and then those of `new`.
pub(super) fn merged(old: &str, new: &str) -> Result<String> {
    let new = entries(new)?;
    let kept = entries(old)?.into_iter().filter(|old| new.iter().all(|new| !new.name.eq_ignore_ascii_case(old.name)));
    Ok(kept.map(|entry| entry.text()).chain(new.iter().map(Entry::text)).collect::<Vec<_>>().join(","))
}

impl RuleSpec {
    /// Changes the path of each table's file, as when the rule moves to another folder.
    pub fn move_tables(&mut self, moved: impl Fn(&str) -> String) -> Result<()> {
        self.rewrite_tables(|entry| Ok(Entry { source: &moved(entry.source), ..*entry }.text()))
    }

    /// Reads the file of each table. `read` gives the bytes at a path.
    pub fn read_tables(&mut self, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<()> {
        self.rewrite_tables(|entry| {
            if entry.already_read().is_some() {
                return Ok(entry.text());
            }
            let (first, terms) = terms_of(&read(entry.source)?).map_err(|error| error.within(entry.source))?;
            let hash = terms
                .iter()
                .fold(Sha256::new_with_prefix(first.to_le_bytes()), |hash, term| hash.chain_update(term.to_le_bytes()));
            let digest: String =
                hash.finalize()[..DIGEST_DIGITS / 2].iter().map(|byte| format!("{byte:02x}")).collect();
            if entry.digest.is_some_and(|expected| expected != digest) {
                let error = bad_input!("{} holds other terms than the rule was made with", quoted(entry.source));
                return Err(error.advise(Advice::SetTo("table", Entry { digest: None, ..*entry }.text())));
            }
            let text = Entry { digest: Some(&digest), ..*entry }.text();
            READ.lock().unwrap_or_else(PoisonError::into_inner).insert(digest, Arc::new(Table::new(first, terms)));
            Ok(text)
        })
    }

    fn rewrite_tables(&mut self, of_file: impl Fn(&Entry<'_>) -> Result<String>) -> Result<()> {
        let Some(list) = &self.table else { return Ok(()) };
        let rewritten = |entry: &Entry<'_>| match entry.in_place() {
            Some(_) => Ok(entry.text()),
            None => of_file(entry).map_err(|error| entry.blame(error)),
        };
        self.table = Some(entries(list)?.iter().map(rewritten).collect::<Result<Vec<_>>>()?.join(","));
        Ok(())
    }

    pub(super) fn checked_tables(&self) -> Result<Vec<NamedTable>> {
        let mut tables: Vec<NamedTable> = Vec::new();
        for entry in self.table.as_deref().map_or(Ok(Vec::new()), entries)? {
            let table = entry.checked().map_err(|error| entry.blame(error))?;
            if tables.iter().any(|other| other.is_called(entry.name)) {
                return Err(entry.blame(bad_input!("it is given twice; keep one")));
            }
            tables.push(table);
        }
        tables.sort_by(|a, b| a.text.cmp(&b.text));
        Ok(tables)
    }
}

/// The value of the key for a checked rule: only the tables that its expressions call.
pub(super) fn called(tables: &[NamedTable], is_called: impl Fn(&NamedTable) -> bool) -> Option<String> {
    let called: Vec<&str> = tables.iter().filter(|table| is_called(table)).map(|table| &*table.text).collect();
    (!called.is_empty()).then(|| called.join(","))
}
