//! The fast twins of the definition. Each serves one kind of rule, and all give the same moves.

mod centre;
mod leaper;
mod pages;
mod primes;
mod spiral;
mod window;
mod zone;

use leaper::Leaper;
use pages::Pages;
use primes::Primes;

use super::field::Field;
use super::search::{Pruning, Search};
use super::seek::Seek;
use crate::rule::{Mover, Preference, WalkRule};

/// The fastest field that can run a rule.
pub(super) fn field(rule: &WalkRule) -> Box<dyn Field> {
    let by_label = matches!(rule.preference, Preference::Nothing) && !rule.nearest;
    if rule.seek {
        Box::new(Seek::new(rule, Pages::new()))
    } else if by_label && rule.allow.is_none() && rule.movers.iter().all(Mover::only_leaps) {
        Box::new(Leaper::new(rule))
    } else if by_label && let Some(primes) = Primes::new(rule) {
        Box::new(primes)
    } else {
        Box::new(Search::new(rule, Pages::new(), Pruning::Always))
    }
}
