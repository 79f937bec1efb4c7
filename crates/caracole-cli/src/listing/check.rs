//! `--check`: a file's terms against a list's.

use std::path::Path;

use caracole::place::Options;
use caracole::sequence::Claim;
use caracole::sequence::catalogue::{Check, Verdict};
use serde::Serialize;

use crate::failure::{Failure, Outcome};
use crate::{files, progress, stdout};

const LARGEST_FILE: u64 = 1_000_000_000;

/// A file is held as bytes, as text and as terms.
const BYTES_A_BYTE: u64 = 5;

/// What a file claims, and its A-number if it gives one. Of several entries it takes the one numbered `id`.
pub fn read_claim(path: &Path, id: Option<&str>, options: &Options) -> Outcome<(Claim, Option<String>)> {
    let size = path.metadata().map_or(0, |file| file.len()).min(LARGEST_FILE);
    let _held = options.account().reserve(size * BYTES_A_BYTE, format!("reading {}", path.display()))?;
    Claim::read_entry(&files::read(path, LARGEST_FILE)?, id).map_err(|error| Failure::from(error).about(path))
}

/// What was checked.
#[derive(Serialize)]
pub struct Subject<'a> {
    /// The A-number, for an entry of the catalogue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a str>,
    pub rule: &'a str,
    pub list: &'a str,
    pub offset: i64,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    /// An A-number says all this.
    #[serde(flatten)]
    subject: Option<&'a Subject<'a>>,
    agrees: bool,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

impl Subject<'_> {
    pub fn title(&self) -> String {
        self.id.map_or_else(|| format!("{} of {}", self.list, self.rule), str::to_owned)
    }

    /// Runs the check and prints its verdict.
    pub fn check(&self, mut check: Check, json: bool) -> Outcome<Verdict> {
        let verdict = progress::run(&mut check)?;
        match json {
            true => stdout::json(&Report {
                id: self.id,
                subject: self.id.is_none().then_some(self),
                agrees: verdict.agrees(),
                verdict: &verdict,
            })?,
            false => stdout::say(format!("{}: {verdict}", self.title()))?,
        }
        Ok(verdict)
    }
}
