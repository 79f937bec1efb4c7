//! The notation of `--list`: a source, then steps, joined by commas.

use std::fmt;
use std::str::FromStr;

use super::transform::Transform;
use crate::error::bad_input;
use crate::text::{self, quoted};
use crate::{Error, Result};

/// The steps that choose cells, and so come straight after the source.
const SELECTORS: [&str; 3] = ["where", "spoke", "by"];

/// Which terms are wanted, such as `army:1,differences,run-lengths`.
#[derive(Clone, Debug)]
pub struct List {
    text: String,
    pub(super) source: Part,
    pub(super) selectors: Vec<Part>,
    pub(super) transforms: Vec<Transform>,
}

/// `name` or `name:argument`.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub name: String,
    pub argument: Option<String>,
}

impl List {
    /// The name of the source in lower case, and what follows its colon.
    pub fn source(&self) -> (&str, Option<&str>) {
        (&self.source.name, self.source.argument.as_deref())
    }

    /// The army that it lists, counted from 0, if its source is `army:K`.
    pub fn army(&self) -> Option<usize> {
        let ("army", Some(argument)) = self.source() else { return None };
        crate::number::parse::<usize>(argument.split(':').next()?)
            .ok()
            .filter(|&army| army <= crate::rule::MAX_ARMIES)?
            .checked_sub(1)
    }

    /// How many terms of the source make `terms` terms of the list, if that is known beforehand.
    pub(crate) fn source_terms(&self, terms: Option<u64>) -> Option<u64> {
        self.transforms.iter().rev().fold(terms, |terms, transform| transform.input_terms(terms))
    }

    /// Refuses steps that choose cells, for a source that has no cells to choose from.
    pub(super) fn refuse_selectors(&self) -> Result<()> {
        let refusal = |part: &Part| bad_input!("`{}` does not apply to this list; try keep:CONDITION", part.name);
        self.selectors.first().map_or(Ok(()), |part| Err(refusal(part)))
    }

    /// Whether no term can be given before the source has ended.
    pub(crate) fn waits_for_the_end(&self) -> bool {
        let before_take = |transform: &&Transform| !matches!(transform, Transform::Take(_));
        self.transforms.iter().take_while(before_take).any(|transform| matches!(transform, Transform::Sorted(_)))
    }
}

impl FromStr for List {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text).map_err(|error| error.at("list"))
    }
}

impl List {
    fn read(text: &str) -> Result<Self> {
        let mut parts = split(text).into_iter().map(|part| Part::read(part, text));
        let source = parts.next().expect("splitting gives at least one part")?;
        let (mut selectors, mut transforms) = (Vec::new(), Vec::new());
        for part in parts {
            let part = part?;
            if !SELECTORS.contains(&part.name.as_str()) {
                let known = Transform::NAMES.into_iter().chain(SELECTORS);
                let hint = format!("the steps are {}", text::listed(&known.clone().collect::<Vec<_>>()));
                transforms
                    .push(Transform::read(&part)?.ok_or_else(|| text::unknown("step", &part.name, known, &hint))?);
            } else if transforms.is_empty() {
                selectors.push(part);
            } else {
                return Err(bad_input!("`{}` chooses cells, so put it straight after `{}`", part.name, source.name));
            }
        }
        Ok(Self { text: text.trim().to_owned(), source, selectors, transforms })
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Part {
    fn read(part: &str, list: &str) -> Result<Self> {
        let (name, argument) = part.split_once(':').map_or((part, None), |(name, argument)| (name, Some(argument)));
        if name.trim().is_empty() || argument.is_some_and(|argument| argument.trim().is_empty()) {
            return Err(bad_input!("the list {} has an empty part; write it like army:1,differences", quoted(list)));
        }
        Ok(Self { name: name.trim().to_lowercase(), argument: argument.map(|argument| argument.trim().to_owned()) })
    }

    /// The argument, which must be there.
    pub(super) fn required(&self, example: &str) -> Result<&str> {
        let missing = || bad_input!("`{0}` needs more after a colon, like {0}:{example}", self.name);
        self.argument.as_deref().ok_or_else(missing)
    }

    /// Refuses an argument.
    pub(super) fn bare<T>(&self, meaning: T) -> Result<T> {
        match &self.argument {
            Some(argument) => Err(bad_input!("`{}` takes nothing after it; drop {}", self.name, quoted(argument))),
            None => Ok(meaning),
        }
    }
}

/// Splits at the commas outside brackets, but for those between digits, as in `take:10,000`.
fn split(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_i64);
    for (at, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' if depth <= 0 && !text[at + 1..].starts_with(|next: char| next.is_ascii_digit() || next == '-') => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}
