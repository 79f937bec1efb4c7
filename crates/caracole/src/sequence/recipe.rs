//! All that fixes the terms of a sequence.

use super::{List, Request, Sequence};
use crate::Result;
use crate::rule::{Key, Process, RuleSpec, Topic};
use crate::walk::{Family, Plan};

/// A list of a rule of any kind, with the index of its first term.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The rule. With no process, it is a board alone.
    pub rule: RuleSpec,
    /// The move limit and the sweep, if it is a walk.
    pub plan: Plan,
    /// Which terms.
    pub list: List,
    /// The index of the first term.
    pub offset: i64,
}

impl Recipe {
    /// A list of a rule, which `process` runs unless the rule names its own; with `None`, a list of its board alone.
    /// It counts from 1.
    pub fn new(process: Option<Process>, rule: &RuleSpec, list: List) -> Self {
        let process = process.map(|process| rule.process.unwrap_or(process));
        Self { rule: RuleSpec { process, ..rule.clone() }, plan: Plan::default(), list, offset: 1 }
    }

    /// Starts computing it.
    pub fn sequence(&self, request: &Request) -> Result<Sequence> {
        let Self { rule, plan, list, .. } = self;
        match rule.process {
            Some(Process::Place) => Sequence::of_placement(&rule.placement_rule()?, list, request),
            Some(Process::Mex) => Sequence::of_mex(&rule.mex_rule()?, list, request),
            Some(Process::Walk) => Sequence::of_walk(rule, plan, list, request),
            None => Sequence::of_board(&rule.checked_board()?, list, request),
        }
    }

    /// The canonical name of its rule, or the name of its board.
    pub fn rule_name(&self) -> Result<String> {
        Ok(match self.rule.process {
            Some(Process::Place) => self.rule.placement_rule()?.name(),
            Some(Process::Mex) => self.rule.mex_rule()?.name(),
            Some(Process::Walk) if self.plan.sweep.is_empty() => self.rule.walk_rule()?.name(),
            Some(Process::Walk) => Family::new(&self.rule, &self.plan.sweep)?.name(),
            None => self.rule.checked_board()?.name().to_owned(),
        })
    }

    /// The words after `caracole` of the command that gives so many of its terms.
    pub fn arguments(&self, terms: u64) -> Vec<String> {
        let Self { rule, plan, list, offset } = self;
        let mut words = vec![rule.process.map_or("board", Process::name).to_owned()];
        let mut flags = Vec::new();
        if rule.numbering.is_some() {
            // No flag defines a board, but a name holds one.
            let named = RuleSpec { process: rule.process.or(Some(Process::Place)), ..rule.clone() };
            words.push(crate::rule::name::write(&named));
        } else {
            match rule.process {
                Some(_) => words.extend(rule.pieces.iter().cloned()),
                None => words.extend(rule.board.clone()),
            }
            let applies = |key: &Key| rule.process.is_some() || (key.topic == Topic::Board && key.name != "board");
            let settings = rule.settings().filter(|(key, _)| applies(key));
            flags.extend(settings.map(|(key, value)| (key.name, key.value.map(|_| value))));
        }
        flags.extend(plan.sweep.iter().map(|range| ("sweep", Some(range.clone()))));
        flags.extend(plan.max_moves.map(|moves| ("max-moves", Some(moves.to_string()))));
        flags.extend([("list", Some(list.to_string())), ("terms", Some(terms.to_string()))]);
        flags.extend((*offset != 1).then(|| ("offset", Some(offset.to_string()))));
        words.extend(flags.into_iter().flat_map(|(name, value)| [Some(format!("--{name}")), value]).flatten());
        words
    }

    /// That command, quoted for a shell.
    pub fn command(&self, terms: u64) -> String {
        let words: Vec<String> = self.arguments(terms).iter().map(|word| shell_word(word)).collect();
        format!("caracole {}", words.join(" "))
    }
}

/// Single quotes mean the same in POSIX shells and in PowerShell.
fn shell_word(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_+.,:/=".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
