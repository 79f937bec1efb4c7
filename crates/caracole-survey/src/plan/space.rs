//! The sets of rules that a survey can cover, each without equivalent members.

use caracole::Result;
use caracole::number::grouped;
use caracole::rule::{PlacementRule, RuleSpec};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Space {
    Product(Box<Product>),
    /// Canonical names.
    List(Vec<String>),
}

/// Every army makes its choice of piece, and with `all_bars` also of whom it bars.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Product {
    /// The first rule, which gives the number of armies and every key.
    pub model: RuleSpec,
    pub pieces: Pieces,
    pub all_bars: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pieces {
    /// Every symmetric leaper within this reach, in the order of their codes.
    Reach(u32),
    /// Canonical spellings, all different.
    Listed(Vec<String>),
}

/// Codes have too few bits for longer leaps.
pub(super) const MAX_REACH: u32 = 14;

impl Pieces {
    fn len(&self) -> u128 {
        match self {
            Self::Reach(reach @ ..=MAX_REACH) => (1 << (reach * (reach + 3) / 2)) - 1,
            Self::Reach(_) => 0,
            Self::Listed(pieces) => pieces.len() as u128,
        }
    }

    pub(super) fn spelling(&self, place: u128) -> String {
        match self {
            Self::Reach(_) => format!("code:{}", place + 1),
            Self::Listed(pieces) => pieces[place as usize].clone(),
        }
    }

    fn description(&self) -> String {
        match self {
            Self::Reach(reach) => format!("the {} symmetric pieces within reach {reach}", grouped(self.len())),
            Self::Listed(pieces) if pieces.len() <= 8 => caracole::text::listed(pieces),
            Self::Listed(pieces) => format!("a list of {} pieces", grouped(pieces.len())),
        }
    }
}

impl Product {
    /// How many choices an army has. One that bars nobody plays the same with any piece, so it keeps the first.
    fn choices(&self, army: usize) -> Option<u128> {
        if self.all_bars {
            let groups = 1_u128.checked_shl(self.model.pieces.len() as u32)? - 1;
            return self.pieces.len().checked_mul(groups)?.checked_add(1);
        }
        Some(if bars_nobody(&self.model, army) { 1 } else { self.pieces.len() })
    }

    fn len(&self) -> Option<u128> {
        (0..self.model.pieces.len()).try_fold(1_u128, |len, army| len.checked_mul(self.choices(army)?))
    }

    /// The last army's choice changes fastest.
    fn rule(&self, mut place: u128) -> Result<PlacementRule> {
        let mut spec = self.model.clone();
        let armies = spec.pieces.len();
        let mut groups = vec![String::new(); armies];
        for army in (0..armies).rev() {
            let choices = self.choices(army).unwrap_or(1);
            let (piece, group) = match place % choices {
                choice if choice > 0 && self.all_bars => {
                    ((choice - 1) % self.pieces.len(), (choice - 1) / self.pieces.len() + 1)
                }
                choice => (choice, 0),
            };
            spec.pieces[army] = self.pieces.spelling(piece);
            groups[army] = format!("{group:0armies$b}");
            place /= choices;
        }
        if self.all_bars {
            spec.bars = Some(groups.join(","));
        }
        spec.placement_rule()
    }

    fn description(&self) -> String {
        let armies = self.model.pieces.len();
        let mut parts = vec![format!("{armies} {}", if armies == 1 { "army" } else { "armies" })];
        parts.push(self.pieces.description());
        parts.extend(self.all_bars.then(|| "all matrices".to_owned()));
        parts.extend(self.model.numbering.as_ref().map(|_| "on a board of one's own".to_owned()));
        parts.extend(self.model.settings().map(|(key, value)| match key.name {
            "board" => format!("on the {value} board"),
            name => format!("{name} {value}").trim_end().to_owned(),
        }));
        parts.join(", ")
    }
}

impl Space {
    /// Keeps the first of any rules that are equivalent.
    pub(super) fn list(rules: impl IntoIterator<Item = Result<PlacementRule>>) -> Result<Self> {
        let mut names = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for rule in rules {
            let rule = rule?;
            if seen.insert(essence(&rule)?) {
                names.push(rule.name());
            }
        }
        Ok(Self::List(names))
    }

    pub(super) fn len(&self) -> Result<u128> {
        let len = match self {
            Self::Product(product) if product.pieces.len() == 0 => Some(0),
            Self::Product(product) => product.len(),
            Self::List(names) => Some(names.len() as u128),
        };
        match len {
            None => Err(bad_input!("that is over 10^38 rules, too many even to sample; take fewer pieces or armies")),
            Some(0) => Err(bad_input!("there are no rules to survey; give at least one")),
            Some(len) => Ok(len),
        }
    }

    /// The rule at a place below [`len`](Self::len).
    pub(super) fn rule(&self, place: u128) -> Result<PlacementRule> {
        match self {
            Self::Product(product) => product.rule(place),
            Self::List(names) => names[place as usize].parse(),
        }
    }

    pub(super) fn description(&self) -> String {
        match self {
            Self::Product(product) => product.description(),
            Self::List(names) => format!("a list that starts with {}", names.first().map_or("nothing", String::as_str)),
        }
    }
}

fn bars_nobody(spec: &RuleSpec, army: usize) -> bool {
    spec.bars.as_ref().and_then(|bars| bars.split(',').nth(army)).is_some_and(|group| !group.contains('1'))
}

/// A name that equivalent rules share.
fn essence(rule: &PlacementRule) -> Result<String> {
    let mut spec = rule.spec();
    // A user's board may be defined in terms of labels.
    spec.first = spec.first.filter(|_| spec.numbering.is_some());
    for army in 0..rule.armies() {
        if bars_nobody(&spec, army) {
            spec.pieces[army] = "code:1".to_owned();
        }
    }
    Ok(spec.placement_rule()?.name())
}
