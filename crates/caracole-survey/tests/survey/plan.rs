use std::collections::HashSet;

use caracole::picture::Window;
use caracole::place::{Run, Size};
use caracole::rule::PlacementRule;
use caracole_survey::{Choice, Plan, Shard, read_rules};

use crate::{assert_refused, choice, plan};

fn names(plan: &Plan) -> Vec<String> {
    (1..=plan.rules()).map(|number| plan.rule(number).unwrap().name()).collect()
}

fn cells(name: &str) -> Vec<u8> {
    let rule: PlacementRule = name.parse().unwrap();
    let mut window = Window::new(&rule, rule.board().bounds(12)).unwrap();
    Run::new(&rule, Size::Radius(12)).unwrap().finish(&mut window).unwrap();
    window.bytes()
}

#[test]
fn every_ordered_choice_is_one_rule() {
    assert_eq!(names(&plan(r#"{"reach": 2}"#, 9)).into_iter().collect::<HashSet<_>>().len(), 961);
    assert_eq!(plan(r#"{"reach": 3}"#, 9).rules(), 261_121);
    assert_eq!(plan(r#"{"set": "chess", "pieces": ["zebra", "N"], "armies": 3}"#, 9).rules(), 216);
    let pairs = ["rule:knight,knight", "rule:knight,ferz", "rule:ferz,knight", "rule:ferz,ferz"];
    assert_eq!(names(&plan(r#"{"pieces": ["knight", "1,1", "code:8", "F"]}"#, 9)), pairs);
    assert_ne!(cells(pairs[1]), cells(pairs[2]));
}

#[test]
fn all_matrices_leave_out_only_rules_that_give_the_same_cells() {
    let (pieces, groups) = (["wazir", "ferz", "king"], ["00", "01", "10", "11"]);
    let armies: Vec<_> = pieces.iter().flat_map(|piece| groups.map(|group| (piece, group))).collect();
    let rule = |(a, i): &(_, _), (b, j): &(_, _)| format!("rule:{a},{b}:bars={i},{j}");
    let all: Vec<String> = armies.iter().flat_map(|first| armies.iter().map(|second| rule(first, second))).collect();
    let kept = names(&plan(r#"{"reach": 1, "bars": "all"}"#, 9));
    assert_eq!((all.len(), kept.iter().collect::<HashSet<_>>().len()), (144, 100));
    let boards = |names: &[String]| names.iter().map(|name| cells(name)).collect::<HashSet<_>>();
    assert_eq!(boards(&kept), boards(&all));

    let mut listed = Choice::default();
    listed.rules = Some(all);
    assert_eq!(HashSet::<String>::from_iter(names(&Plan::new(&listed, 9).unwrap())), HashSet::from_iter(kept));
    assert_eq!(plan(r#"{"reach": 1, "bars": "011,000,100"}"#, 9).rules(), 9);
}

#[test]
fn the_first_label_makes_no_other_rule_but_a_turned_board_does() {
    let listed = plan(r#"{"rules": ["N F", "rule:knight,ferz:first=1", "rule:knight,ferz:rotate=90"]}"#, 9);
    assert_eq!(names(&listed), ["rule:knight,ferz", "rule:knight,ferz:rotate=90"]);
}

#[test]
fn a_sample_has_no_repeats_and_depends_only_on_its_seed() {
    let sample = |size, seed| names(&plan(&format!(r#"{{"reach": 2, "sample": {size}, "seed": {seed}}}"#), 9));
    assert_eq!(sample(961, 1).into_iter().collect::<HashSet<_>>().len(), 961);
    assert_eq!(sample(30, 1)[..10], sample(10, 1));
    assert_ne!(sample(10, 1), sample(10, 2));
    // Files hold only the seed, so the draw is part of the format.
    assert_eq!(sample(3, 0)[2], "rule:wazir+ferz+dabbaba+knight,dabbaba+alfil");
    assert_eq!(names(&plan(r#"{"reach": 5, "armies": 5, "bars": "all", "sample": 4}"#, 9)).len(), 4);
}

#[test]
fn what_cannot_be_surveyed_is_refused() {
    for (json, cause) in [
        ("{}", "say what to survey"),
        (r#"{"reach": 0}"#, "from 1 to 14"),
        (r#"{"reach": 15}"#, "from 1 to 14"),
        (r#"{"reach": 14}"#, "too many even to sample"),
        (r#"{"reach": 3, "armies": 4}"#, "68,184,176,641 rules"),
        (r#"{"reach": 1, "armies": 33}"#, "1 to 32"),
        (r#"{"reach": 1, "armies": 3, "bars": "01,10"}"#, "wrong size"),
        (r#"{"reach": 1, "sample": 10}"#, "take 1 to 9"),
        (r#"{"reach": 1, "seed": 1}"#, "only for a sample"),
        (r#"{"reach": 1, "pieces": ["knight"]}"#, "only one of"),
        (r#"{"reach": 1, "board": "hilbert"}"#, "hilbert"),
        (r#"{"reach": 1, "thumbnail": 1025}"#, "16 to 1024"),
        (r#"{"set": "chesss"}"#, "did you mean 'chess'"),
        (r#"{"rules": []}"#, "no rules"),
        (r#"{"rules": ["knight"], "armies": 2}"#, "its own armies"),
    ] {
        assert_refused(Plan::new(&choice(json), 9), cause);
    }
    assert_eq!(plan(r#"{"reach": 14, "armies": 1, "sample": 1}"#, 9).rule(1).unwrap().armies(), 1);
    assert_refused("0/4".parse::<Shard>(), "from 1/4 to 4/4");
    assert_refused("3".parse::<Shard>(), "3/8");
}

#[test]
fn lists_are_read_as_people_save_them() {
    let expected = ["rule:knight,ferz", "rule:zebra,wazir+knight:bars=01,11", "rule:camel,zebra"];
    let plain = "knight ferz\nrule:zebra,wazir+knight:bars=01,11\n1,3 2,3\n";
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 8] = [
        plain.as_bytes(),
        &utf16,
        b"\xef\xbb\xbf# mine\r\n\r\n  KNIGHT,\tFerz # best\r\nrule:zebra,WN:bars=01,11 \r\n(1, 3) (2, 3)",
        b"Rule\n\"knight ferz\"\n\xe2\x80\x9crule:zebra,WN:bars=01,11\xe2\x80\x9d\n\"1,3\",\"2,3\",,\n,,,\n",
        b"note,rule,radius\n\"#1, so far\",\"rule:knight,ferz\",5\n,\"rule:zebra,WN:bars=01,11\",5\n#N/A,camel zebra,5\n",
        b"sep=;\nMy list\nRULE;note\n# not; this\nknight,ferz;a\nrule:zebra,WN:bars=01,11;b\ncamel zebra;\n",
        b"rule,note\nknight ferz,\"try next:\nferz ferz, soon\"\n\"rule:zebra,WN:bars=01,11\",\ncamel zebra,\"\nrule,\"\n",
        b"\"my\r\nnote\";rule\r\n\"a;\r\nb;wazir\";knight ferz\r\n;rule:zebra,WN:bars=01,11\r\n;camel zebra\r\n",
    ];
    let expected = expected.map(|name| name.parse::<PlacementRule>().unwrap().name());
    for file in files {
        assert_eq!(read_rules(file).unwrap(), expected, "{}", String::from_utf8_lossy(file));
    }
    assert_refused(read_rules(b"\x93knight ferz\x94\n"), "UTF-8");
    assert_refused(read_rules(b"knight ferz\n\nknigth ferz\n"), "line 3");
    assert_refused(read_rules(b"rule,note\r\nN N,\"a\r\nb\"\r\n\r\nknigth,\r\n"), "line 5");
    assert_refused(read_rules(b"rule\n\"knight ferz\nzebra camel\"\n"), "line 2: this cell has several lines");
    assert_refused(read_rules(b"rule,note\nN N,\"open\nF F,\n"), "line 2: a quotation mark");
    assert_refused(read_rules(b"rule:knight:walk"), "line 1");
}
