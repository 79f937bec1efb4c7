//! The finer kinds, against proofs and against patterns that are known by sight.

use caracole::pattern::{Kind, Verdict};
use caracole::proof::Search;

use crate::report;

const LEAPERS: [&str; 9] = ["0,1", "1,1", "0,2", "1,2", "2,2", "0,3", "1,3", "2,3", "3,3"];
/// Pairs that look chaotic (model-labelled).
const CHAOTIC: [&str; 4] = ["1,1 0,3", "0,3 1,1", "1,2 2,3", "2,3 1,2"];

/// Of the rules that are proved by `max_ring`: how many there are, and those not called periodic at four times
/// their ring.
fn calibration(rules: impl Iterator<Item = String>, max_ring: u64) -> (usize, Vec<String>) {
    let proved = |rule: String| Some((Search::new(&rule.parse().unwrap(), max_ring).unwrap().finish().unwrap()?, rule));
    let cases: Vec<_> = rules.filter_map(proved).collect();
    let missed = cases.iter().filter_map(|(theorem, rule)| {
        let kind = report(rule, 4 * theorem.ring()).character.kind;
        (kind != Kind::Periodic).then(|| format!("{rule}: {}/{} is {kind:?}", theorem.ring(), theorem.period()))
    });
    (cases.len(), missed.collect())
}

fn pairs() -> impl Iterator<Item = String> {
    LEAPERS.iter().flat_map(|black| LEAPERS.map(|red| format!("{black} {red}")))
}

fn triples() -> impl Iterator<Item = String> {
    pairs().flat_map(|pair| LEAPERS.map(|blue| format!("{pair} {blue}")))
}

#[test]
fn proved_rules_are_periodic() {
    let (cases, missed) = calibration(pairs(), 700);
    assert!(cases >= 45 && missed.len() * 20 <= cases, "{missed:?} of {cases}");
}

#[test]
#[ignore = "takes minutes"]
fn all_proved_rules_of_two_and_three_armies_are_periodic() {
    let (cases, missed) = calibration(pairs().chain(triples()), 6000);
    assert!(missed.len() * 20 <= cases, "{missed:?} of {cases}");
}

#[test]
fn a_period_too_long_for_the_outlines_is_found() {
    let found = report("2,2 2,3", 400);
    assert_ne!(found.verdict, Verdict::Regular);
    assert_eq!(report("2,2 2,3", 596).character.kind, Kind::Periodic);
}

#[test]
fn chaos_is_never_periodic() {
    for pair in CHAOTIC {
        for radius in [4, 8, 12, 16, 40, 100, 300, 700] {
            assert_ne!(report(pair, radius).character.kind, Kind::Periodic, "{pair} at radius {radius}");
        }
        assert_eq!(report(pair, 2000).character.kind, Kind::Chaotic, "{pair}");
    }
}

#[test]
fn settling_and_self_similar_patterns_are_told_apart() {
    assert_eq!(report("knight knight knight", 1500).character.kind, Kind::Settling);
    assert_eq!(report("3,3 2,3", 4000).character.kind, Kind::SelfSimilar);
}

/// Dekking, Shallit and Sloane showed that the slopes are the tribonacci constant and its kin.
#[test]
fn queens_lie_along_lines() {
    const TRIBONACCI: f64 = 1.839_286_755;
    let found = report("queen", 2000);
    assert_eq!((found.character.kind, found.rays.len()), (Kind::Sparse, 4), "{:?}", found.rays);
    for slope in found.rays.iter().map(|ray| ray.slope.unwrap().abs()) {
        assert!((slope.max(1.0 / slope) - TRIBONACCI).abs() < 0.005, "{slope}");
    }
    assert!(found.description.contains("4 lines") && !found.description.contains("empty"));
}

#[test]
fn the_solid_strips_of_five_knights_are_sectors() {
    let found = report("knight knight knight knight knight", 3000);
    let fillings: Vec<String> = found.sectors.iter().map(|sector| sector.filling()).collect();
    for army in ["black", "red", "blue", "yellow", "green"] {
        assert!(fillings.contains(&format!("solid {army}")), "{fillings:?}");
    }
}
