//! The fast twins of the definition. Each serves one kind of rule, and all give the same moves.

mod candidates;
mod centre;
mod leaper;
mod pages;
mod primes;
mod ranked;
mod ranks;
mod spiral;
mod window;
mod zone;

use leaper::Leaper;
use pages::Pages;
use primes::Primes;
use ranked::Ranked;

use super::field::Field;
use super::search::{Pruning, Search};
use super::seek::Seek;
use crate::rule::{Mover, Preference, WalkRule};

/// The fastest field that can run a rule.
pub(super) fn field(rule: &WalkRule) -> Box<dyn Field> {
    // Each key is named, so that a new one cannot pass a twin that ignores it.
    let WalkRule {
        movers,
        preference,
        nearest,
        allow,
        range,
        seek,
        visits,
        shift,
        // Every field takes its labels from the rule.
        board: _,
        cells: _,
        radius: _,
        // These are the run's own business.
        start: _,
        backtrack: _,
        targets: _,
        // These stop riders, which only the general search takes.
        blocked: _,
        stop_first: _,
    } = rule;
    let by_label = matches!(preference, Preference::Nothing) && !nearest;
    let has_few_leaps = |mover: &Mover| mover.only_leaps() && mover.piece.leaps().len() <= ranked::MOST_LEAPS;
    if *seek {
        return Box::new(Seek::new(rule, Pages::new()));
    }
    if let ([cycle], true) = (&movers[..], by_label)
        && let [mover] = &cycle[..]
    {
        match (allow, range) {
            (None, _) if mover.only_leaps() => return Box::new(Leaper::new(rule, &mover.piece)),
            (Some(test), Some(range)) if mover.goes_anywhere && *visits == Some(1) && shift.is_none() => {
                if let Some(primes) = Primes::new(rule, test, *range) {
                    return Box::new(primes);
                }
            }
            _ => {}
        }
    }
    if rule.all_movers().all(has_few_leaps) {
        Box::new(Ranked::new(rule))
    } else {
        Box::new(Search::new(rule, Pages::new(), Pruning::Always))
    }
}
