//! The classifier, against known patterns and against plain readings of the whole board.

mod kinds;
mod known;
mod pairs;
mod twins;

use caracole::pattern::{Report, classify};
use caracole::place::Size;

fn report(rule: &str, radius: u64) -> Report {
    classify(&rule.parse().unwrap(), Size::Radius(radius)).unwrap()
}
