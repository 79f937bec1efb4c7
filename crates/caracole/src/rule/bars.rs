//! Who bars whom.

use std::fmt;

use super::army_name;
use crate::Result;
use crate::error::bad_input;
use crate::text::{folded, listed, quoted};

/// The matrix that says whose attacks keep which army off a cell. Armies are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bars {
    /// Bit j of row i: army i bars army j.
    rows: Vec<u32>,
}

impl Bars {
    /// Every army bars every other; a lone army bars itself.
    pub(super) fn usual(armies: usize) -> Self {
        let everyone = u32::MAX >> (u32::BITS as usize - armies);
        Self { rows: (0..armies).map(|army| if armies == 1 { 1 } else { everyone & !(1 << army) }).collect() }
    }

    pub(super) fn parse(text: &str, armies: usize) -> Result<Self> {
        if folded(text) == "cycle" {
            return Ok(Self { rows: (0..armies).map(|army| 1 << ((army + 1) % armies)).collect() });
        }
        if text.contains('>') {
            return Self::from_edges(text, armies);
        }
        let groups: Vec<&str> = text.split([',', ' ']).filter(|group| !group.is_empty()).collect();
        let example = Self::usual(armies);
        if groups.iter().any(|group| group.contains(|c| c != '0' && c != '1')) {
            return Err(bad_input!("the bars matrix {} may hold only 0, 1 and commas, like {example}", quoted(text)));
        }
        if groups.len() != armies || groups.iter().any(|group| group.len() != armies) {
            return Err(bad_input!(
                "the bars matrix {} has the wrong size: it needs a group for each army, and in each a digit for each \
                 army ({armies} by {armies}), like {example}",
                quoted(text)
            ));
        }
        let row = |group: &&str| group.bytes().rev().fold(0, |row, digit| row << 1 | u32::from(digit == b'1'));
        Ok(Self { rows: groups.iter().map(row).collect() })
    }

    /// Reads `1>2,2>3`, or the chain `1>2>3`: army 1 bars army 2, and army 2 bars army 3.
    fn from_edges(text: &str, armies: usize) -> Result<Self> {
        let mut rows = vec![0; armies];
        for chain in text.split(',') {
            let army = |word: &str| word.trim().parse::<usize>().ok().filter(|army| (1..=armies).contains(army));
            let members = chain.split('>').map(army).collect::<Option<Vec<_>>>().filter(|members| members.len() > 1);
            let members = members.ok_or_else(|| {
                bad_input!("cannot read {} in the bars; join two armies from 1 to {armies}, like 1>2", quoted(chain))
            })?;
            members.windows(2).for_each(|edge| rows[edge[0] - 1] |= 1 << (edge[1] - 1));
        }
        Ok(Self { rows })
    }

    /// Whether the attacks of `attacker` keep `target` off a cell.
    pub fn bars(&self, attacker: usize, target: usize) -> bool {
        self.rows[attacker] >> target & 1 == 1
    }

    /// The matrix of some of the armies in a new order. An army may be listed more than once.
    pub(crate) fn among(&self, armies: &[usize]) -> Self {
        let row = |&attacker: &usize| {
            armies.iter().enumerate().map(|(bit, &target)| u32::from(self.bars(attacker, target)) << bit).sum()
        };
        Self { rows: armies.iter().map(row).collect() }
    }

    /// Whether this is the matrix that a rule has unless it gives one.
    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::usual(self.rows.len())
    }

    /// The matrix as a phrase: `black bars red; red bars nobody`.
    pub fn in_words(&self) -> String {
        self.in_words_for(&(0..self.rows.len()).map(army_name).collect::<Vec<_>>())
    }

    /// [`in_words`](Self::in_words), with a name of the caller's for each army.
    pub fn in_words_for(&self, names: &[impl AsRef<str>]) -> String {
        if self.rows.len() > 2 && self.is_usual() {
            return "every army bars every other".to_owned();
        }
        let clause = |attacker: usize| {
            let targets = (0..self.rows.len()).filter(|&target| self.bars(attacker, target));
            let targets: Vec<_> =
                targets.map(|army| if army == attacker { "itself" } else { names[army].as_ref() }).collect();
            format!(
                "{} bars {}",
                names[attacker].as_ref(),
                listed(if targets.is_empty() { &["nobody"] } else { &targets })
            )
        };
        (0..self.rows.len()).map(clause).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Bars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let armies = 0..self.rows.len();
        let group =
            |attacker| armies.clone().map(|target| if self.bars(attacker, target) { '1' } else { '0' }).collect();
        f.pad(&armies.clone().map(group).collect::<Vec<String>>().join(","))
    }
}
