//! The published OEIS sequences of the family, each as a rule and a list.
//!
//! Terms always come from the engines. The published terms and digests that entries carry are expectations only;
//! they are the work of the OEIS Foundation and each entry's author, under CC BY-SA 4.0.
//!
//! ```
//! use caracole::sequence::{Request, catalogue};
//!
//! let entry = catalogue::entry("A392177")?;
//! assert_eq!(entry.sequence(&Request::terms(5))?.finish()?, [0, 2, 5, 9, 11]);
//! assert_eq!(entry.command(Some(5)), "caracole place knight knight --list army:1 --terms 5");
//! # Ok::<(), caracole::Error>(())
//! ```

mod entry;

use std::sync::LazyLock;

use serde::Deserialize;

pub use entry::{Digest, Entry};

use super::Term;
pub use super::check::{Check, Verdict};
use crate::Result;
use crate::error::bad_input;
use crate::text::{folded, quoted};

/// The credit that goes with the published terms.
pub const CREDIT: &str = "published terms: the OEIS Foundation (oeis.org) and each entry's author, CC BY-SA 4.0";

const FILES: [&str; 3] = [include_str!("placements.toml"), include_str!("labellings.toml"), include_str!("walks.toml")];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    entry: Vec<Entry>,
}

/// Every entry: the placements, mex labellings and boards, then the walks.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let read = |text| toml::from_str::<File>(text).expect("a test reads the built-in catalogue").entry;
        FILES.into_iter().flat_map(read).collect()
    });
    &ENTRIES
}

/// The A-number that a word stands for: `A065188`, `a65188`, `b065188.txt` or an oeis.org address.
pub fn a_number(word: &str) -> Option<String> {
    let word = word.trim().trim_end_matches('/').to_lowercase();
    let name = if word.contains("oeis.org/") { word.rsplit('/').next()? } else { &word };
    let digits = name.strip_prefix('a').or_else(|| name.strip_suffix(".txt")?.strip_prefix('b'))?;
    let plain = digits.bytes().all(|digit| digit.is_ascii_digit());
    digits.parse::<u64>().ok().filter(|_| plain).map(|number| format!("A{number:06}"))
}

/// The entry with an A-number, or with a former one.
pub fn entry(word: &str) -> Result<&'static Entry> {
    let id = a_number(word).ok_or_else(|| bad_input!("{} is not an A-number; write it like A392177", quoted(word)))?;
    let found = entries().iter().find(|entry| entry.id == id || entry.former_id.as_ref() == Some(&id));
    found.ok_or_else(|| bad_input!("{id} is not in the catalogue; search the catalogue by words or by terms"))
}

/// The entries whose A-number, description, author, command or note holds every one of the words, in any letter case.
pub fn search(words: &[impl AsRef<str>]) -> Vec<&'static Entry> {
    let words: Vec<String> = words.iter().flat_map(|words| words.as_ref().split_whitespace()).map(folded).collect();
    let matches = |entry: &&Entry| {
        let (command, note) = (entry.command(None), entry.note.as_deref().unwrap_or_default());
        let former_id = entry.former_id.as_deref().unwrap_or_default();
        let text = folded(&[&entry.id, former_id, &entry.description, &entry.author, &command, note].join("|"));
        words.iter().all(|word| text.contains(word))
    };
    entries().iter().filter(matches).collect()
}

/// The entries whose published terms hold these in a row, each with the index at which they first start.
pub fn containing(terms: &[Term]) -> Vec<(&'static Entry, i64)> {
    entries().iter().filter_map(|entry| Some((entry, entry.index_of(terms, &entry.published)?))).collect()
}
