//! One entry of the catalogue.

use serde::Deserialize;

use crate::Result;
use crate::rule::RuleSpec;
use crate::sequence::{Claim, Recipe, Request, Sequence, Term};
use crate::walk::Plan;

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
    walk: Plan,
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
    /// How many blank lines follow the terms.
    #[serde(default)]
    pub blank_lines: usize,
}

impl Entry {
    /// How many terms are given unless told: all if it is finite and not too long.
    pub fn default_terms(&self) -> u64 {
        self.default_terms.or(self.length).unwrap_or(USUAL_TERMS)
    }

    /// How many of the first `terms` terms there are that take no more than a moment.
    pub fn quick_terms(&self, terms: u64) -> u64 {
        // Each term of a sweep is a whole walk, and only the published ones are known to be quick.
        let swept = (!self.walk.sweep.is_empty()).then_some(self.published_count());
        self.quick_terms.into_iter().chain(self.length).chain(swept).fold(terms, u64::min)
    }

    /// What the OEIS has published, to [`Check`](super::Check): the first terms, and the digest of the b-file.
    /// If `quick`, only as much as takes a moment.
    pub fn claims(&self, quick: bool) -> Vec<Claim> {
        let within = |terms: u64| if quick { self.quick_terms(terms) } else { terms };
        let terms = self.published[..within(self.published.len() as u64) as usize].to_vec();
        let terms = (!terms.is_empty()).then_some(Claim::Terms { first: Some(self.offset), terms });
        let digest = self.digest.clone().filter(|digest| within(digest.terms) == digest.terms);
        terms.into_iter().chain(digest.map(|Digest { size, sha256, .. }| Claim::Digest { size, sha256 })).collect()
    }

    /// The index at which `sought` first starts among `terms`, which are this entry's first.
    pub fn index_of(&self, sought: &[Term], terms: &[Term]) -> Option<i64> {
        Some(self.offset + terms.windows(sought.len().max(1)).position(|window| window == sought)? as i64)
    }

    /// How many terms are published, those of the b-file included.
    fn published_count(&self) -> u64 {
        self.digest.as_ref().map_or(0, |digest| digest.terms).max(self.published.len() as u64)
    }

    /// Its rule, list and offset.
    pub fn recipe(&self) -> Result<Recipe> {
        // The user did not choose the entry's move limit, and it is known to suffice only for the published walks.
        let plan = Plan { trusted_walks: Some(self.published_count()), ..self.walk.clone() };
        Ok(Recipe { rule: self.rule.clone(), plan, list: self.list.parse()?, offset: self.offset })
    }

    /// Starts computing it. Without a number of terms it gives [`default_terms`](Self::default_terms).
    pub fn sequence(&self, request: &Request) -> Result<Sequence> {
        self.recipe()?.sequence(&Request { terms: request.terms.or(Some(self.default_terms())), ..request.clone() })
    }

    /// The ordinary command that gives the same terms, quoted for a shell.
    pub fn command(&self, terms: Option<u64>) -> String {
        self.recipe().expect("a test reads every entry's list").command(terms.unwrap_or(self.default_terms()))
    }
}
