//! A sequence that expressions call by name, as in `v(label)`.

use std::sync::Arc;

use super::vocabulary::same_name;
use super::{Cause, Fault};
use crate::{Result, bad_input};

/// Consecutive terms.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Table {
    first: i64,
    terms: Vec<i128>,
}

impl Table {
    pub(crate) fn new(first: i64, terms: Vec<i128>) -> Self {
        Self { first, terms }
    }

    #[inline]
    pub(super) fn term(&self, index: i128) -> Result<i128, Fault> {
        let place = index.checked_sub(self.first.into()).and_then(|place| usize::try_from(place).ok());
        place.and_then(|place| self.terms.get(place).copied()).ok_or_else(|| match i64::try_from(index) {
            Ok(index) => Fault(Cause::OffTable { index, first: self.first, terms: self.terms.len() as u32 }),
            Err(_) => Fault::new("no table reaches an index so far from 0"),
        })
    }
}

/// A table under the name that a rule gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedTable {
    pub name: Box<str>,
    pub terms: Arc<Table>,
    /// Its canonical spelling in the rule.
    pub text: Arc<str>,
}

impl NamedTable {
    pub(crate) fn new(name: &str, terms: Arc<Table>, text: String) -> Result<Self> {
        let table = Self { name: name.into(), terms, text: text.into() };
        // A table hides a function of its name, so that a later release may add functions freely.
        if ["if", "let", "not", "and", "or", "mod"].iter().any(|word| table.is_called(word)) {
            return Err(bad_input!("expressions use this word themselves; choose another name, like v"));
        }
        Ok(table)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }
}
