//! Which rules a survey holds, and what it asks of each.

mod choice;
mod list;
mod sample;
mod shard;
mod space;

use std::sync::Arc;

use caracole::Result;
use caracole::number::{counted, grouped};
use caracole::place::MAX_RADIUS;
use caracole::rule::PlacementRule;
use serde::{Deserialize, Serialize};

pub use choice::Choice;
pub use list::read_rules;
use sample::Sample;
pub use shard::Shard;
use space::Space;

/// No survey has more rules.
const MAX_RULES: u64 = 1_000_000_000;
/// Nor a larger sample: it is held in memory.
const MAX_SAMPLE: u64 = 10_000_000;
const THUMBNAIL_SIDES: std::ops::RangeInclusive<u32> = 16..=1024;

/// The rules of a survey, numbered from 1, and what is asked of each. No two of the rules are equivalent.
///
/// Rules are equivalent if they differ only in how pieces are spelled, in the first label, or in the pieces of armies
/// that bar nobody: they put the same army on every cell. The same pieces in another turn order are another rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    stated: Arc<Stated>,
    /// Where in the space each rule of a sample lies.
    drawn: Option<Arc<[u128]>>,
    rules: u64,
}

/// A plan as its database keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stated {
    space: Space,
    sample: Option<Sample>,
    pub radius: u64,
    pub thumbnail: Option<u32>,
    pub orders: bool,
}

impl Plan {
    /// Checks a choice of rules, to be classified at `radius`.
    pub fn new(choice: &Choice, radius: u64) -> Result<Self> {
        if choice.seed.is_some() && choice.sample.is_none() {
            return Err(bad_input!("a seed is only for a sample; give the sample's size too"));
        }
        let sample = choice.sample.map(|size| Sample { size, seed: choice.seed.unwrap_or(0) });
        let thumbnail = (choice.thumbnail != 0).then_some(choice.thumbnail);
        Self::checked(Stated { space: choice.space()?, sample, radius, thumbnail, orders: choice.orders })
    }

    pub(crate) fn checked(stated: Stated) -> Result<Self> {
        check_radius("radius", stated.radius)?;
        if let Some(side) = stated.thumbnail.filter(|side| !THUMBNAIL_SIDES.contains(side)) {
            let (least, most) = THUMBNAIL_SIDES.into_inner();
            return Err(bad_input!("a thumbnail cannot be {side} pixels wide; take {least} to {most}, or 0 for none"));
        }
        let rules = stated.rules()?;
        let drawn = stated.sample.map(|sample| stated.space.len().map(|len| sample.draw(len))).transpose()?;
        Ok(Self { stated: Arc::new(stated), drawn, rules })
    }

    /// How many rules there are.
    pub fn rules(&self) -> u64 {
        self.rules
    }

    /// The radius at which each rule is first classified.
    pub fn radius(&self) -> u64 {
        self.stated.radius
    }

    /// The rule with this number, from 1.
    pub fn rule(&self, number: u64) -> Result<PlacementRule> {
        if !(1..=self.rules).contains(&number) {
            return Err(bad_input!("there is no rule {number}; they are numbered 1 to {}", grouped(self.rules)));
        }
        let place = self.drawn.as_ref().map_or(u128::from(number - 1), |drawn| drawn[number as usize - 1]);
        self.stated.space.rule(place)
    }

    /// The rules in words: `961 rules: 2 armies, the 31 symmetric pieces within reach 2`.
    pub fn description(&self) -> String {
        self.stated.description()
    }

    pub(crate) fn stated(&self) -> &Stated {
        &self.stated
    }

    /// A rule that needs about as much memory as the others, and whose board can be classified.
    pub(crate) fn typical_rule(&self) -> Result<PlacementRule> {
        if matches!(self.stated.space, Space::List(_)) { "wazir".parse() } else { self.rule(self.rules) }
    }
}

impl Stated {
    pub(crate) fn rules(&self) -> Result<u64> {
        let all = self.space.len()?;
        match self.sample {
            None if all > MAX_RULES.into() => Err(bad_input!(
                "that is {} rules, and the limit is {}; take a sample, or fewer pieces or armies",
                grouped(all),
                grouped(MAX_RULES)
            )),
            None => Ok(all as u64),
            Some(Sample { size, .. }) if size == 0 || u128::from(size) > all.min(MAX_SAMPLE.into()) => Err(bad_input!(
                "a sample cannot have {} of these {} rules; take 1 to {}",
                grouped(size),
                grouped(all),
                grouped(all.min(MAX_SAMPLE.into()))
            )),
            Some(sample) => Ok(sample.size),
        }
    }

    pub(crate) fn description(&self) -> String {
        let all = grouped(self.space.len().unwrap_or(0));
        let drawn =
            self.sample.map_or_else(String::new, |sample| format!(" drawn from {all} with seed {}", sample.seed));
        format!("{}{drawn}: {}", counted(self.rules().unwrap_or(0), "rule"), self.space.description())
    }

    /// How it differs from another plan, if it does.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        if (&self.space, self.sample) != (&other.space, other.sample) {
            Some(format!("other rules ({})", self.description()))
        } else if self.radius != other.radius {
            Some(format!("these rules at radius {} (`survey deepen` goes further)", grouped(self.radius)))
        } else if self.thumbnail != other.thumbnail {
            Some(format!("these rules with thumbnails of {} pixels", self.thumbnail.unwrap_or(0)))
        } else {
            let with = if self.orders { "with" } else { "without" };
            (self.orders != other.orders).then(|| format!("these rules {with} the comparison of turn orders"))
        }
    }
}

pub(crate) fn check_radius(what: &str, radius: u64) -> Result<()> {
    if !(1..=MAX_RADIUS).contains(&radius) {
        return Err(bad_input!("the {what} is {}; it must be from 1 to {}", grouped(radius), grouped(MAX_RADIUS)));
    }
    Ok(())
}
