//! Lists, the files that hold terms, and the catalogue.

use caracole::board::Board;
use caracole::place::{Options, Size};
use caracole::rule::{PlacementRule, RuleSpec};
use caracole::sequence::catalogue::{self, Check, Verdict};
use caracole::sequence::{Claim, Ending, Request, Sequence, Term};

fn open(rule: &str, list: &str, request: &Request) -> caracole::Result<Sequence> {
    Sequence::of_placement(&rule.parse()?, &list.parse()?, request)
}

fn terms(rule: &str, list: &str, count: u64) -> Vec<Term> {
    open(rule, list, &Request::terms(count)).unwrap().finish().unwrap()
}

fn within(rule: &str, list: &str, size: Size) -> Vec<Term> {
    open(rule, list, &Request::within(size)).unwrap().finish().unwrap()
}

fn of_board(list: &str, count: u64) -> caracole::Result<Vec<Term>> {
    Sequence::of_board(&Board::default(), &list.parse()?, &Request::terms(count))?.finish()
}

fn check_entries(quick: bool) {
    for entry in catalogue::entries() {
        for claim in entry.claims(quick) {
            let verdict = Check::new(entry, claim, &Options::default()).unwrap().finish().unwrap();
            assert!(verdict.agrees(), "{}: {verdict}", entry.id);
        }
    }
}

#[test]
fn every_entry_gives_its_published_terms_and_digest() {
    check_entries(true);
}

#[test]
#[ignore = "some walks take hours"]
fn every_entry_gives_all_that_is_published() {
    check_entries(false);
}

#[test]
fn the_counts_on_4747_rings_match_their_digests() {
    for id in ["A395358", "A395359"] {
        let entry = catalogue::entry(id).unwrap();
        let digest = entry.claims(false).pop().unwrap();
        assert_eq!(
            Check::new(entry, digest, &Options::default()).unwrap().finish().unwrap(),
            Verdict::Agrees { terms: 4747 }
        );
    }
}

#[test]
fn entries_are_complete_and_distinct() {
    for entry in catalogue::entries() {
        assert!(std::ptr::eq(catalogue::entry(&entry.id).unwrap(), entry), "{} comes twice", entry.id);
        assert!(
            !entry.author.is_empty() && !entry.description.is_empty() && !entry.published.is_empty(),
            "{}",
            entry.id
        );
    }
    for word in ["a65188", "b065188.txt", "https://oeis.org/A065188/"] {
        assert_eq!(catalogue::entry(word).unwrap().id, "A065188");
    }
    assert_eq!(catalogue::entry("A395645").unwrap().id, "A400005");
}

#[test]
fn the_ten_millionth_black_knight() {
    assert_eq!(terms("knight knight", "army:1,skip:9,999,999", 1), [20_238_376]);
}

/// Every view, worked out the slow way from the armies' own lists.
#[test]
fn views_agree_with_each_other_for_any_rule() {
    let names =
        ["rule:knight,zebra,fN:first=1", "rule:queen,knight:board=hex", "rule:camel,wazir:board=hilbert:bars=11,00"];
    for name in names {
        let rule: PlacementRule = name.parse().unwrap();
        let (board, armies, size) = (rule.board(), rule.armies(), Size::Radius(31));
        let held: Vec<_> = (1..=armies).map(|army| terms(name, &format!("army:{army}"), 4000)).collect();
        let turns: Vec<Term> = (0..4000 * armies).map(|turn| held[turn % armies][turn / armies]).collect();
        assert_eq!(terms(name, "turns", 1000), turns[..1000]);

        let labels = within(name, "cells:label", size);
        assert_eq!(labels.len() as u128, board.cells_within(31));
        let by_label: std::collections::HashMap<_, _> = turns.iter().copied().zip(0..).collect();
        let expect = |value: &dyn Fn(usize) -> usize| -> Vec<Term> {
            labels.iter().map(|label| by_label.get(label).map_or(0, |&turn| value(turn) as Term)).collect()
        };
        let is_record = |turn: usize| usize::from(turns[..turn].iter().all(|&label| label < turns[turn]));
        assert_eq!(within(name, "cells:turn", size), expect(&|turn| turn + 1), "{name}");
        assert_eq!(within(name, "cells:rank", size), expect(&|turn| turn / armies + 1), "{name}");
        assert_eq!(within(name, "cells", size), expect(&|turn| turn % armies + 1), "{name}");
        assert_eq!(within(name, "cells:record", size), expect(&is_record), "{name}");
        assert_eq!(within(name, "empty", size), within(name, "cells:label,where:army==0", size));

        let ring = |label: &Term| board.ring(board.cell(*label as u128).unwrap());
        let on_ring = |number| held[1].iter().filter(|label| ring(label) == number).count() as Term;
        assert_eq!(within(name, "rings:army==2", size), (0..=31).map(on_ring).collect::<Vec<_>>(), "{name}");
        assert_eq!(within(name, "rings:army==2", size), within(name, "rings:1,where:army==2 and label>=0", size));
        assert_eq!(within(name, "cells:turn,spoke:2,1", size), within(name, "cells:turn,where:x==2*y and y>=0", size));
    }
}

#[test]
fn a_larger_size_never_changes_the_value_of_a_cell() {
    let mut random = fastrand::Rng::with_seed(13);
    let own = "pieces = ['knight', 'wazir']\n[board]\nregion = 'x >= 0 and y >= 0'\nradius = 24\nlabel = '25*y + x'";
    let named = Board::catalogue().map(|(name, _)| format!("rule:knight,zebra,ferz:board={name}"));
    let specs = named.map(|name| RuleSpec::from_words(&[name])).chain([RuleSpec::from_toml(own.as_bytes())]);
    for rule in specs.filter_map(|spec| spec.unwrap().placement_rule().ok()) {
        for source in ["cells", "occupied", "empty", "army:2", "turns"] {
            for name in ["army", "sign", "rank", "turn", "record"] {
                if name == "record" && source != "turns" && rule.board().last_ring().is_some() {
                    continue;
                }
                // Each term holds a label and the value there.
                let list = format!("{source}:label*10^6+{name}").parse().unwrap();
                let at = |size| Sequence::of_placement(&rule, &list, &Request::within(size)).unwrap().finish().unwrap();
                let large = at(Size::Radius(24));
                for size in
                    [Size::Radius(random.u64(0..9)), Size::Cells(random.u64(1..80)), Size::Pieces(random.u64(1..20))]
                {
                    let mut rest = large.iter();
                    let stray = at(size).into_iter().find(|term| !rest.any(|known| known == term));
                    assert_eq!(stray, None, "{list} of {} at {size:?}", rule.name());
                }
            }
        }
    }
    assert_eq!(within("rule:knight,knight:board=hilbert", "cells:turn,where:label==58", Size::Radius(4)), [37]);
}

#[test]
fn undecided_cells_give_no_terms_but_every_piece_does() {
    let (rule, size) = ("knight knight", Size::Pieces(7));
    assert_eq!(within(rule, "army:2", size), [1, 3, 4, 6, 10, 12, 24]);
    assert_eq!(within(rule, "turns", size).len(), 14);
    assert_eq!(within(rule, "empty", size), [7, 8, 13, 14, 16, 17, 18, 19]);
    assert_eq!(within(rule, "rings:army==2", size), [0, 4]);
}

#[test]
fn steps_combine() {
    // x runs 0 1 1 0 -1 -1 -1 0 1 2 2 2 2 1 0 -1 -2.
    let cases: [(&str, &[Term]); 12] = [
        ("x,differences", &[1, 0, -1, -1]),
        ("x,sums", &[0, 1, 2, 2, 1]),
        ("x,run-lengths", &[1, 2, 1, 3, 1, 1, 4]),
        ("x,distinct", &[0, 1, -1, 2, -2]),
        ("x,take:10,distinct,sorted", &[-1, 0, 1, 2]),
        ("x,records", &[0, 1, 2, 3]),
        ("x, skip:1, every:3", &[1, -1, 0, 2]),
        ("x,map:max(term,0)*n", &[0, 2, 3, 0]),
        ("x,keep:term<0,map:-term", &[1, 1, 1, 1, 2]),
        ("x,positions:term==0", &[1, 4, 8, 15]),
        ("cells:label+1-label%2*2,inverse:0", &[1, 0, 3, 2]),
        ("cells,spoke:south-west", &[0, 6, 20, 42]),
    ];
    for (list, expected) in cases {
        assert_eq!(of_board(list, expected.len() as u64).unwrap(), expected, "{list}");
    }
}

#[test]
fn a_run_that_might_go_on_is_not_counted() {
    assert_eq!(within("knight", "cells,run-lengths", Size::Cells(10)), [4]);
    assert_eq!(within("knight", "cells,take:10,run-lengths", Size::Cells(20)), [4, 6]);
}

#[test]
fn a_fault_matters_only_within_the_terms_asked_for() {
    assert_eq!(of_board("cells:6/(3-label)", 3).unwrap(), [2, 3, 6]);
    assert!(of_board("cells:6/(3-label)", 4).unwrap_err().to_string().contains("at cell (0,1)"));
    assert!(of_board("x,inverse:0", 9).unwrap_err().to_string().contains("1 comes twice"));
}

#[test]
fn a_finite_board_gives_whole_lists() {
    let file = b"pieces = ['rook', 'wazir']\n[board]\nregion = 'x >= 0 and y >= 0'\nradius = 2\norder = 'y, x'";
    let rule = RuleSpec::from_toml(file).unwrap().placement_rule().unwrap();
    let mut sequence = Sequence::of_placement(&rule, &"turns".parse().unwrap(), &Request::terms(50)).unwrap();
    assert_eq!(sequence.finish().unwrap(), [0, 4, 2, 7]);
    assert_eq!(sequence.ending(), Some(&Ending::Whole));
}

#[test]
fn a_data_line_holds_260_characters() {
    let fitting = |list| open("knight knight", list, &Request::data()).unwrap().finish().unwrap().len();
    assert_eq!([fitting("cells"), fitting("army:1")], [87, 59]);
}

#[test]
fn terms_are_read_as_people_have_them() {
    let utf16: Vec<u8> = "\u{feff}1 0\r\n2 -2\r\n3 1500\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let indexed = [
        "1 0\n2 -2\n3 1500",
        "\u{feff}# A1\r\n\r\n  1\t0 # first\r\n2   \u{2212}2 \r\n3 1500\r\n\r\n\r\n",
        "n,a(n)\n1,0\n2,-2\n3,\"1,500\"\n",
        "sep=;\nMy terms;\n\"n\";\"a(n)\"\n1;0.0\n;\n2;-2\n3;1500;\n",
        "Term number\tValue\n1\t0\n2\t-2\n3\t1,500\n",
        "a(n),note,n\n0,first,1\n-2,,2\n1500,,3\n",
        "n,term,\n1,0,\n2,-2,\n3,1500,\n",
    ];
    for file in indexed.iter().map(|text| text.as_bytes()).chain([&utf16[..]]) {
        let expected = Claim::Terms { first: Some(1), terms: vec![0, -2, 1500] };
        assert_eq!(Claim::read(file).unwrap(), expected, "{}", String::from_utf8_lossy(file));
    }
    let bare = [
        "0\n-2\n1500\n",
        "a(n)\n0\n-2\n1,500\n",
        "0, -2, 1500",
        "0 -2 1500",
        "0, -2,\n1500, ...",
        "[0,-2,1500]",
        "%S A000001 0,-2,\n%T A000001 1500",
        "0, -2, 1500 (list; graph; refs; listen; history; text; internal format)",
    ];
    for file in bare {
        assert_eq!(
            Claim::read(file.as_bytes()).unwrap(),
            Claim::Terms { first: None, terms: vec![0, -2, 1500] },
            "{file}"
        );
    }
}

#[test]
fn entries_are_read_as_the_oeis_hands_them_out() {
    let files = [
        "%I A000007 M0002\n%S A000007 0,-2,\n%T A000007 1500\n%N A000007 Terms 7, 8, 9.\n%C A000007  1--2\n%O A000007 -1,3\n",
        "A title\n\n%I\n\n%S 0,\n-2,\n\n%T 1500\n\n%e 1, 2,\n3, 4\n%O -1,3\n",
        "%S A000007 0,2,1500\n%V A000007 0,-2,\n%W A000007 1500\n%O A000007 -1\n",
        r#"{"number": 7, "data": "0,-2,1500", "offset": "-1,3", "comment": ["a"]}"#,
        r#"[ {"number": 7, "data": "0,-2,1500", "offset": "-1,3"} ]"#,
        r#"{"count": 1, "results": [{"number": 7, "data": "0,-2,1500", "offset": "-1,3"}]}"#,
        r#"{"rule": "spiral", "offset": -1, "terms": [0, -2, 1500]}"#,
    ];
    for file in files {
        assert_eq!(
            Claim::read(file.as_bytes()).unwrap(),
            Claim::Terms { first: Some(-1), terms: vec![0, -2, 1500] },
            "{file}"
        );
    }
    let stripped = b"# A comment\nA000004 ,0,0,\nA000007 ,0,-2,1500,\n";
    let (claim, _) = Claim::read_entry(stripped, Some("A000007")).unwrap();
    assert_eq!(claim, Claim::Terms { first: None, terms: vec![0, -2, 1500] });
    assert!(Claim::read(stripped).unwrap_err().to_string().contains("2 entries"));
}

#[test]
fn anything_else_is_refused_with_its_line() {
    let cases = [
        ("", "no terms"),
        ("null", "found no entry"),
        ("%I A000007\n%N A000007 A name", "%S line"),
        ("{\"data\": \"1,2", "JSON"),
        ("1 0\n\n3 5\n", "line 3: the index is 3 where 2 is due"),
        ("1 0\n2 2 5\n", "line 2: '2 2 5' is not an index and a term"),
        ("1 0\n2\n", "line 2"),
        ("l 0\n2 2\n", "line 1: 'l' is not a whole number"),
        ("1 0\n2 2.5\n", "line 2: '2.5' is not a whole number"),
        ("1;0\n2;1.234\n", "line 2: '1.234'"),
        ("1,0\n2,1.23457E+11\n", "may have been rounded"),
        ("0,1,0\n1,2,2\n", "line 1: it has 3 columns"),
        ("n,term\n#N/A,0\n2,2\n", "line 2: '#N/A'"),
        ("n,term\nabout 1,0\n2,2\n", "line 2"),
        ("n,term\n1,\n2,\n", "line 2: '1,' is not an index and a term"),
        ("0\n2\n#VALUE!\n", "line 3: '#VALUE!'"),
        ("0, 2,, 9", "a term is missing"),
        ("version https://git-lfs.github.com/spec/v1\nsize 12\n", "lacks its oid"),
    ];
    for (file, cause) in cases {
        let message = Claim::read(file.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{file:?}: {message}");
    }
}
