//! Families of walks: a rule with `{n}` in it, and the values that n takes.

use crate::error::bad_input;
use crate::expr::{Expr, Fault, Scope, Vocabulary};
use crate::number::{self, grouped};
use crate::rule::{Process, RuleSpec, WalkRule, name};
use crate::text::quoted;
use crate::{Error, Result};

/// An endless family is given up after so many empty ranges in a row.
const MAX_EMPTY_RANGES: u32 = 100_000;

#[derive(Clone, Debug)]
struct Parameter {
    name: String,
    least: Expr,
    /// `None` if it has no end.
    most: Option<Expr>,
}

/// One walk for each value of some parameters. `{EXPRESSION}` may stand in a piece or in any option of the walk.
///
/// ```
/// use caracole::rule::RuleSpec;
/// use caracole::walk::Family;
///
/// let family = Family::new(&RuleSpec::from_words(&["{k},{m}"])?, &["m=2..", "k=1..m-1"])?;
/// assert_eq!(family.rule(&[3, 2])?.name(), "rule:zebra:walk");
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    template: RuleSpec,
    parameters: Vec<Parameter>,
    vocabulary: Vocabulary,
}

struct Values<'a>(&'a [i128]);

impl Scope for Values<'_> {
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        self.0.get(slot).copied().ok_or(Fault::new("a parameter has no value"))
    }
}

impl Family {
    /// Each range is `NAME=FROM..TO`, both ends included, and the last varies fastest. An end may use earlier
    /// parameters, and the first range may lack its `TO`.
    pub fn new(template: &RuleSpec, ranges: &[impl AsRef<str>]) -> Result<Self> {
        Self::checked(template, ranges).map_err(|error| error.at("sweep"))
    }

    fn checked(template: &RuleSpec, ranges: &[impl AsRef<str>]) -> Result<Self> {
        let mut family = Self { template: template.clone(), parameters: Vec::new(), vocabulary: Vocabulary::new() };
        ranges.iter().try_for_each(|range| family.add(range.as_ref()))?;
        let mut used = Vec::new();
        family.filled(|expr| {
            used.extend_from_slice(expr.slots());
            Ok(0)
        })?;
        let ends = family.parameters.iter().flat_map(|parameter| parameter.most.iter().chain([&parameter.least]));
        used.extend(ends.flat_map(Expr::slots));
        if let Some((_, name)) = family.names().enumerate().find(|(slot, _)| !used.contains(slot)) {
            return Err(bad_input!(
                "the rule does not use {name}; write {{{name}}} where it belongs, as in 1,{{{name}}}"
            ));
        }
        family.first()?;
        family.last_values().map(|last| family.rule(&last)).transpose()?;
        Ok(family)
    }

    fn add(&mut self, range: &str) -> Result<()> {
        let malformed = || bad_input!("cannot read the sweep {}; write it like n=1..10", quoted(range));
        let (name, ends) = range.split_once('=').ok_or_else(malformed)?;
        let (name, (least, most)) = (name.trim(), ends.split_once("..").ok_or_else(malformed)?);
        if name.is_empty() || !name.bytes().all(|letter| letter.is_ascii_alphabetic()) {
            return Err(malformed());
        }
        if self.vocabulary.slot(name).is_some() {
            return Err(bad_input!("{name} is swept twice; give each parameter its own name"));
        }
        let end = |text: &str| {
            let spelled_out = number::parse::<i128>(text).map_or_else(|_| text.to_owned(), |number| number.to_string());
            Expr::parse(&spelled_out, &self.vocabulary)
        };
        let (least, most) = (end(least)?, (!most.trim().is_empty()).then(|| end(most)).transpose()?);
        if most.is_none() && !self.parameters.is_empty() {
            return Err(bad_input!("only the first sweep may be endless; give {name} an end"));
        }
        self.parameters.push(Parameter { name: name.to_owned(), least, most });
        self.vocabulary = std::mem::take(&mut self.vocabulary).variable(name);
        Ok(())
    }

    /// The names of the parameters.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str())
    }

    /// The template in the form of a rule's name, for captions. Each walk has a canonical name of its own.
    pub fn name(&self) -> String {
        // Names part their pieces by commas, and so write leaps with full stops.
        let pieces = self.template.pieces.iter().map(|piece| piece.replace(',', ".")).collect();
        name::write(&RuleSpec { process: Some(Process::Walk), pieces, ..self.template.clone() })
    }

    /// Whether the first parameter has no end.
    pub fn is_endless(&self) -> bool {
        self.parameters[0].most.is_none()
    }

    /// How many walks there are, if there is one parameter and it has an end.
    pub fn size(&self) -> Option<u64> {
        let [Parameter { least, most, .. }] = &self.parameters[..] else { return None };
        let span = self.value(most.as_ref()?, &[]).ok()?.checked_sub(self.value(least, &[]).ok()?)?;
        u64::try_from(span).ok()?.checked_add(1)
    }

    /// The first walk.
    pub fn first(&self) -> Result<WalkRule> {
        let mut values = Vec::new();
        if self.parameters.is_empty() || !self.next_values(&mut values)? {
            return Err(bad_input!("the sweep is empty; give a range from low to high, like n=1..10"));
        }
        self.rule(&values)
    }

    /// The walk for one value of each parameter.
    pub fn rule(&self, values: &[i128]) -> Result<WalkRule> {
        self.filled(|expr| self.value(expr, values))?.walk_rule().map_err(|error| self.about(values, error))
    }

    /// Says which walk an error is about.
    pub(crate) fn about(&self, values: &[i128], error: Error) -> Error {
        error.within(format!("at {}", self.settings(values)))
    }

    /// Names a walk, like `m = 3, k = 2`.
    pub(crate) fn settings(&self, values: &[i128]) -> String {
        self.names().zip(values).map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }

    fn value(&self, expr: &Expr, values: &[i128]) -> Result<i128> {
        expr.eval(&mut Values(values)).map_err(|fault| self.about(values, bad_input!("'{expr}' has no value: {fault}")))
    }

    /// The template with a value in place of each pair of braces.
    fn filled(&self, mut value: impl FnMut(&Expr) -> Result<i128>) -> Result<RuleSpec> {
        let mut spec = self.template.clone();
        let mut settings: Vec<_> = spec.settings().collect();
        // In a formula, {n}^2 must square the sign too.
        let values = settings.iter_mut().map(|(key, text)| (text, ["prefer", "allow"].contains(&key.name)));
        for (text, brackets) in spec.pieces.iter_mut().map(|text| (text, false)).chain(values) {
            while let Some((before, rest)) = text.split_once('{') {
                let unclosed = || bad_input!("a brace in {} is never closed; write it like {{n}}", quoted(text));
                let (inside, after) = rest.split_once('}').ok_or_else(unclosed)?;
                let value = value(&Expr::parse(inside, &self.vocabulary)?)?;
                *text = if brackets && value < 0 {
                    format!("{before}({value}){after}")
                } else {
                    format!("{before}{value}{after}")
                };
            }
        }
        settings.iter().try_for_each(|(key, text)| key.set(&mut spec, Some(text)))?;
        Ok(spec)
    }

    /// Steps `values` on to those of the next walk, or from none to the first. `false` if there is none.
    pub(crate) fn next_values(&self, values: &mut Vec<i128>) -> Result<bool> {
        let mut fresh = values.is_empty();
        for _ in 0..MAX_EMPTY_RANGES {
            let value = match fresh {
                true if values.len() == self.parameters.len() => return Ok(true),
                true => Some(self.value(&self.parameters[values.len()].least, values)?),
                false if values.is_empty() => return Ok(false),
                false => values.pop().and_then(|value| value.checked_add(1)),
            };
            let most = self.parameters[values.len()].most.as_ref().map(|most| self.value(most, values)).transpose()?;
            let value = value.filter(|&value| most.is_none_or(|most| value <= most));
            fresh = value.is_some();
            values.extend(value);
        }
        Err(bad_input!("{} ranges of the sweep in a row are empty; check their ends", grouped(MAX_EMPTY_RANGES / 2)))
    }

    /// The greatest value of each parameter, if they make a walk.
    fn last_values(&self) -> Option<Vec<i128>> {
        self.parameters.iter().try_fold(Vec::new(), |mut values, Parameter { least, most, .. }| {
            let (least, most) = (self.value(least, &values).ok()?, self.value(most.as_ref()?, &values).ok()?);
            values.push(most);
            (least <= most).then_some(values)
        })
    }
}
