//! Proofs against simulation, and the checker against false certificates.

mod answers;
mod checker;
mod endless;
mod searching;

use caracole::board::{Board, Cell, Rect};
use caracole::place::{Line, Options, Run, Size};
use caracole::proof::{Certificate, Replay, Search, Theorem, Validity, Verification};
use caracole::rule::PlacementRule;

/// The built-in boards that proofs cover.
fn lined_boards() -> Vec<&'static str> {
    let is_covered = |name: &&str| {
        format!("rule:0.1:board={name}").parse().is_ok_and(|rule| caracole::proof::supports(&rule).is_ok())
    };
    Board::catalogue().map(|(name, _)| name).filter(is_covered).collect()
}

fn rule(text: &str) -> PlacementRule {
    text.parse().unwrap()
}

fn search(rule: &PlacementRule, max_ring: u64) -> Option<Theorem> {
    Search::new(rule, max_ring).unwrap().finish().unwrap()
}

fn prove(text: &str) -> Theorem {
    search(&rule(text), 20_000).unwrap_or_else(|| panic!("{text} was not proved"))
}

fn verify(certificate: Certificate, replay: Replay) -> Validity {
    Verification::new(certificate, replay, &Options::default()).unwrap().finish().unwrap()
}

fn square(radius: u64) -> Rect {
    Rect::between(Cell::new(-(radius as i64), -(radius as i64)), Cell::new(radius as i64, radius as i64))
}

/// One number for each line, made from all its cells.
fn digest(line: &Line) -> (u128, u64) {
    let words = (0..line.armies()).flat_map(|army| line.plane(army));
    (
        line.span().label,
        words.fold(0, |hash: u64, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
    )
}

/// Asserts that a theorem gives the cells and counts of a simulation, up to a radius.
#[track_caller]
fn assert_true_to(theorem: &Theorem, radius: u64) {
    let (mut real, mut claimed, name) = (Vec::new(), Vec::new(), theorem.rule().name());
    let mut run = Run::new(theorem.rule(), Size::Radius(radius)).unwrap();
    let counts = run.finish(&mut |line: &Line| real.push(digest(line))).unwrap();
    let mut crop = theorem.crop(theorem.rule().board().bounds(radius), &Options::default()).unwrap();
    crop.finish(&mut |line: &Line| claimed.extend((line.span().ring <= radius).then(|| digest(line)))).unwrap();
    assert_eq!(real.len(), claimed.len(), "{name}");
    assert_eq!(real.iter().zip(&claimed).find(|(real, claimed)| real != claimed), None, "{name}");
    assert_eq!(theorem.counts(Size::Radius(radius)).unwrap(), counts.into(), "{name}");
}

/// A radius well past a proof's ring.
fn well_past(theorem: &Theorem) -> u64 {
    2 * theorem.ring() + 6 * theorem.period() + 600
}
