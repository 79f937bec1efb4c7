//! The names that a caller offers.

use std::ops::RangeInclusive;

use super::NamedTable;

/// No function of a caller's takes more arguments.
pub(super) const MAX_ARGUMENTS: usize = 4;

/// Variables and functions. Each has a *slot*: how many names were added before it.
///
/// Names match in any letter case, with or without underscores. A variable and a function may share one.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub(super) words: Vec<Word>,
    pub(super) tables: Vec<NamedTable>,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub name: Box<str>,
    /// `None` for a variable.
    pub arguments: Option<RangeInclusive<usize>>,
}

impl Vocabulary {
    /// No names but those of the built-in functions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable.
    #[must_use]
    pub fn variable(mut self, name: &str) -> Self {
        self.words.push(Word { name: name.into(), arguments: None });
        self
    }

    /// Adds a function that takes this many arguments.
    ///
    /// # Panics
    /// If it may take more than four.
    #[must_use]
    pub fn function(mut self, name: &str, arguments: RangeInclusive<usize>) -> Self {
        assert!(*arguments.end() <= MAX_ARGUMENTS, "{name} takes too many arguments");
        self.words.push(Word { name: name.into(), arguments: Some(arguments) });
        self
    }

    /// Adds tables, each a function of one argument. They take no slots.
    #[must_use]
    pub(crate) fn with_tables(mut self, tables: &[NamedTable]) -> Self {
        self.tables.extend_from_slice(tables);
        self
    }

    /// The first slot with this name.
    pub fn slot(&self, name: &str) -> Option<usize> {
        self.words.iter().position(|word| same_name(&word.name, name))
    }
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
