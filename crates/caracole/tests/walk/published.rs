//! Many walks share their first terms, so the finite ones are also checked by their length and their last term.
//! The figures are published data: the OEIS Foundation (oeis.org) and each entry's author, CC BY-SA 4.0.

use caracole::sequence::{Ending, Request, Term, catalogue};
use caracole::walk::Engine;

use super::{rule, start};

#[rustfmt::skip]
const QUICK: &[(&str, Term)] = &[
    ("A316667", 2084), ("A316328", 2083), ("A316588", 1378), ("A316334", 1377), ("A337170", 276), ("A341195", 4077),
    ("A329022", 3541), ("A306527", 562), ("A344230", 36), ("A332837", 2796), ("A332980", 1748), ("A327131", 72085),
    ("A317106", 7081), ("A317105", 7080), ("A317416", 10847), ("A317415", 10846), ("A317471", 4698),
    ("A317470", 4697), ("A343540", 157), ("A306308", 910), ("A357046", 3056), ("A326924", 25983), ("A326922", 6885),
    ("A328929", 73), ("A329129", 60), ("A326916", 473), ("A326918", 9), ("A326413", 4), ("A328698", 7),
    ("A330008", 147), ("A335856", 437), ("A383183", 33), ("A335816", 760), ("A333713", 1478), ("A335900", 276),
    ("A343563", 69), ("A362027", 50), ("A358278", 1345), ("A358150", 15813), ("A336208", 118), ("A336038", 33),
    ("A329518", 25809), ("A336402", 1289), ("A336413", 2179), ("A336446", 55903), ("A336447", 863),
    ("A338288", 3606), ("A338289", 4242), ("A338290", 4242), ("A394363", 53), ("A394387", 90), ("A344046", 800),
    ("A364247", 6619), ("A343388", 13), ("A343389", 37),
];

#[rustfmt::skip]
const SLOW: &[(&str, Term)] = &[
    ("A306291", 23134), ("A328908", 1165672), ("A328928", 728), ("A329519", 3352743), ("A329520", 2015),
    ("A336092", 281747427),
];

fn assert_ends(last_terms: &[(&str, Term)]) {
    for &(id, last) in last_terms {
        let entry = catalogue::entry(id).unwrap();
        let mut sequence = entry.sequence(&Request::terms(entry.length.unwrap() + 1)).unwrap();
        let terms = sequence.finish().unwrap();
        assert_eq!((Some(terms.len() as u64), terms.last()), (entry.length, Some(&last)), "{id}");
        assert_eq!(sequence.ending(), Some(&Ending::Whole), "{id}");
    }
}

#[test]
fn finite_entries_end_where_they_are_published_to() {
    assert_ends(QUICK);
}

#[test]
#[ignore = "millions of moves"]
fn long_entries_end_where_they_are_published_to() {
    assert_ends(SLOW);
}

#[test]
#[ignore = "13 billion moves"]
fn the_gnu_is_trapped() {
    let outcome = start(&rule("pieces = ['gnu']\nfirst = 1"), u64::MAX, Engine::Fast).finish(&mut ()).unwrap();
    assert_eq!((outcome.trapped, outcome.cells_visited, outcome.last.label), (true, 12_899_744_968, 12_851_850_258));
}
