//! The ordered pairs of the nine leapers within reach 3.

use caracole::pattern::Verdict;

use crate::report;

/// Pairs with solid sectors, and a ring from which each is proved to repeat for ever.
const SOLID: [(&str, u64); 28] = [
    ("0,1 1,1", 50),
    ("0,1 1,2", 200),
    ("1,1 0,1", 50),
    ("1,1 1,2", 100),
    ("0,2 1,2", 7250),
    ("0,2 2,3", 1350),
    ("1,2 0,1", 50),
    ("1,2 1,1", 50),
    ("1,2 1,2", 4200),
    ("1,2 2,2", 200),
    ("1,2 0,3", 100),
    ("1,2 1,3", 200),
    ("1,2 3,3", 550),
    ("2,2 1,2", 700),
    ("2,2 2,3", 450),
    ("0,3 1,2", 50),
    ("0,3 2,2", 5700),
    ("0,3 1,3", 600),
    ("1,3 0,1", 5700),
    ("1,3 1,2", 100),
    ("1,3 0,3", 50),
    ("1,3 2,3", 200),
    ("2,3 1,1", 250),
    ("2,3 0,2", 50),
    ("2,3 0,3", 250),
    ("2,3 2,3", 8600),
    ("2,3 3,3", 2200),
    ("3,3 1,2", 800),
];
/// Pairs with textured sectors, besides the chequerboards.
const TEXTURED: [(&str, u64); 5] =
    [("0,1 0,1", 50), ("0,1 0,2", 250), ("0,2 0,3", 350), ("0,3 0,2", 300), ("3,3 0,3", 60)];
/// Any two of these make a chequerboard.
const COLOUR_BOUND: [&str; 5] = ["1,1", "0,2", "2,2", "1,3", "3,3"];
/// Pairs that look self-similar or chaotic (model-labelled).
const UNSETTLED: [&str; 7] = ["3,3 2,3", "0,3 2,3", "0,1 2,3", "1,1 0,3", "0,3 1,1", "1,2 2,3", "2,3 1,2"];

/// Checks the pairs that settle by a ring, at some multiples of their own.
fn check_settled(last_ring: u64, multiples: &[u64]) {
    let chequered = COLOUR_BOUND.iter().flat_map(|first| COLOUR_BOUND.map(|second| (format!("{first} {second}"), 10)));
    let pairs = SOLID.iter().chain(&TEXTURED).map(|&(pair, ring)| (pair.to_owned(), ring)).chain(chequered);
    let cases = pairs
        .filter(|&(_, ring)| ring <= last_ring)
        .flat_map(|case| multiples.iter().map(move |times| (case.clone(), times)));
    let wrong = cases.filter_map(|((pair, ring), times)| {
        let report = report(&pair, ring * times);
        (report.verdict != Verdict::Regular || report.settled_ring > ring + 20)
            .then(|| format!("{pair}: {}", report.description))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

/// Checks radii that grow by one part in `parts`.
fn check_unsettled(last_radius: u64, parts: u64) {
    let radii = std::iter::successors(Some(16), |radius| Some(radius + radius / parts + 1));
    let cases =
        radii.take_while(|&radius| radius <= last_radius).flat_map(|radius| UNSETTLED.map(|pair| (pair, radius)));
    let wrong = cases.filter(|&(pair, radius)| report(pair, radius).verdict == Verdict::Regular);
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn pairs_that_settle_early_are_regular() {
    check_settled(600, &[4]);
}

#[test]
fn unsettled_pairs_are_not_regular_on_small_boards() {
    check_unsettled(600, 4);
}

#[test]
#[ignore = "places 5e10 cells"]
fn every_pair_that_settles_by_ring_10000_is_regular() {
    check_settled(10_000, &[4, 5]);
    check_settled(1000, &[7, 13, 30]);
}

#[test]
#[ignore = "places 2e10 cells"]
fn unsettled_pairs_are_never_regular() {
    check_unsettled(10_000, 6);
}
