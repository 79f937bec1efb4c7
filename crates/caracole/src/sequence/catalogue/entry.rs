//! One entry of the catalogue.

use serde::Deserialize;

use super::walks::{self, WalkOptions};
use crate::Result;
use crate::rule::{Process, RuleSpec};
use crate::sequence::{Claim, List, Request, Sequence, Term};

/// The customary length of a b-file.
const USUAL_TERMS: u64 = 10_000;

/// A published sequence, and how to compute it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    /// The A-number.
    pub id: String,
    /// An A-number that it had before.
    pub former_id: Option<String>,
    /// The index of the first term.
    pub offset: i64,
    /// Who published it.
    pub author: String,
    /// What the terms are, in our own words.
    pub description: String,
    /// The rule, as in a rule file. With no process, it is a board alone.
    pub rule: RuleSpec,
    /// What `--list` takes.
    pub list: String,
    /// What a walk takes besides its rule.
    #[serde(default)]
    pub(super) walk: WalkOptions,
    /// How many terms there are, if it is finite.
    pub length: Option<u64>,
    /// How many terms are given unless told, where all of them, or the customary 10,000, would take long.
    default_terms: Option<u64>,
    /// How many terms take no more than a moment, where the published ones take longer.
    quick_terms: Option<u64>,
    /// What a user should know, such as where the published entry and its rule disagree.
    pub note: Option<String>,
    /// The first published terms: an expectation, never a source of output.
    #[serde(rename = "terms")]
    pub published: Vec<Term>,
    /// The published b-file, if there is one.
    pub digest: Option<Digest>,
}

/// Identifies a whole b-file.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Digest {
    /// How many terms it has.
    pub terms: u64,
    /// Its length in bytes.
    pub size: u64,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: String,
}

impl Entry {
    /// How many terms are given unless told: all if it is finite and not too long.
    pub fn default_terms(&self) -> u64 {
        self.default_terms.or(self.length).unwrap_or(USUAL_TERMS)
    }

    /// How many of the first `terms` terms there are that take no more than a moment.
    #[doc(hidden)]
    pub fn quick_terms(&self, terms: u64) -> u64 {
        // Each term of a sweep is a whole walk, and only the published ones are known to be quick.
        let published = self.digest.as_ref().map_or(self.published.len() as u64, |digest| digest.terms);
        let swept = (!self.walk.sweep.is_empty()).then_some(published.max(self.published.len() as u64));
        self.quick_terms.into_iter().chain(self.length).chain(swept).fold(terms, u64::min)
    }

    /// What the OEIS has published, to [`Check`](super::Check): the first terms, and the digest of the b-file.
    /// If `quick`, only as much as takes a moment.
    #[doc(hidden)]
    pub fn claims(&self, quick: bool) -> Vec<Claim> {
        let within = |terms: u64| if quick { self.quick_terms(terms) } else { terms };
        let terms = self.published[..within(self.published.len() as u64) as usize].to_vec();
        let terms = (!terms.is_empty()).then_some(Claim::Terms { first: Some(self.offset), terms });
        let digest = self.digest.clone().filter(|digest| within(digest.terms) == digest.terms);
        terms.into_iter().chain(digest.map(|Digest { size, sha256, .. }| Claim::Digest { size, sha256 })).collect()
    }

    /// The index at which `sought` first starts among `terms`, which are this entry's first.
    #[doc(hidden)]
    pub fn index_of(&self, sought: &[Term], terms: &[Term]) -> Option<i64> {
        Some(self.offset + terms.windows(sought.len().max(1)).position(|window| window == sought)? as i64)
    }

    /// The canonical name of its rule, or the name of its board.
    pub fn rule_name(&self) -> Result<String> {
        Ok(match self.rule.process {
            Some(Process::Place) => self.rule.placement_rule()?.name(),
            Some(Process::Mex) => self.rule.mex_rule()?.name(),
            Some(Process::Walk) if self.walk.sweep.is_empty() => self.rule.walk_rule()?.name(),
            Some(Process::Walk) => crate::walk::Family::new(&self.rule, &self.walk.sweep)?.name(),
            None => self.rule.checked_board()?.name().to_owned(),
        })
    }

    /// Starts computing it. Without a number of terms it gives [`default_terms`](Self::default_terms).
    pub fn sequence(&self, request: &Request) -> Result<Sequence> {
        let request = Request { terms: request.terms.or(Some(self.default_terms())), ..request.clone() };
        let list: List = self.list.parse()?;
        match self.rule.process {
            Some(Process::Place) => Sequence::of_placement(&self.rule.placement_rule()?, &list, &request),
            Some(Process::Mex) => Sequence::of_mex(&self.rule.mex_rule()?, &list, &request),
            Some(Process::Walk) => walks::open(self, &list, &request),
            None => Sequence::of_board(&self.rule.checked_board()?, &list, request.terms),
        }
    }

    /// The words after `caracole` of the ordinary command that gives the same terms.
    #[doc(hidden)]
    pub fn arguments(&self, terms: Option<u64>) -> Vec<String> {
        let rule = &self.rule;
        let flag =
            |name: &str, value: Option<String>| value.map(|value| [format!("--{name}"), value]).into_iter().flatten();
        let mut words = vec![rule.process.map_or("board", Process::name).to_owned()];
        words.extend(rule.pieces.iter().cloned());
        match rule.process {
            Some(_) => words.extend(flag("board", rule.board.clone())),
            None => words.extend(rule.board.clone()),
        }
        words.extend(flag("rotate", rule.rotate.map(|degrees| degrees.to_string())));
        words.extend(rule.mirror.then(|| "--mirror".to_owned()));
        words.extend(flag("first", rule.first.map(|first| first.to_string())));
        words.extend(flag("bars", rule.bars.clone()));
        if rule.process == Some(Process::Walk) {
            words.extend(walks::arguments(self));
        }
        words.extend(flag("list", Some(self.list.clone())));
        words.extend(flag("terms", Some(terms.unwrap_or(self.default_terms()).to_string())));
        words.extend(flag("offset", (self.offset != 1).then(|| self.offset.to_string())));
        words
    }

    /// That command, quoted for a shell.
    pub fn command(&self, terms: Option<u64>) -> String {
        let words: Vec<String> = self.arguments(terms).iter().map(|word| shell_word(word)).collect();
        format!("caracole {}", words.join(" "))
    }
}

/// Single quotes mean the same in POSIX shells and in PowerShell.
fn shell_word(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_+.,:/=".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
