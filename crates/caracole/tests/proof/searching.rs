use caracole::Status;
use caracole::board::Cell;
use caracole::job::{Budget, Job};
use caracole::place::{Engine, MAX_RADIUS, Options, Run, Size};
use caracole::proof::{Certificate, Replay, Search, Validity};
use caracole::rule::PlacementRule;

use crate::{assert_true_to, lined_boards, prove, rule, search, verify, well_past};

const LEAPERS: [&str; 9] = ["0,1", "1,1", "0,2", "1,2", "2,2", "0,3", "1,3", "2,3", "3,3"];

#[test]
fn two_knights_are_proved_only_after_their_last_change() {
    let theorem = prove("knight knight");
    assert_eq!(theorem.period(), 2);
    assert_eq!(theorem.ring(), 4111);
    assert_eq!(theorem.earliest_ring(), Some(4111));
    assert_eq!(theorem.army_at(Cell::new(146, 4110)).unwrap(), Some(1));
    assert_eq!(theorem.army_at(Cell::new(146, 4112)).unwrap(), Some(0));
    assert_true_to(&theorem, 10_000);
    for max_ring in [1500, 2500, 4000, 4111] {
        assert!(search(theorem.rule(), max_ring).is_none(), "proved by ring {max_ring}");
    }
}

#[test]
fn a_passing_pattern_predicts_its_end() {
    let mut search = Search::new(&rule("knight knight"), 3500).unwrap();
    assert!(search.finish().unwrap().is_none());
    assert!(search.predicted_change().is_some_and(|ring| ring >= 4100), "{:?}", search.predicted_change());
}

#[test]
fn the_lone_knight_has_period_six() {
    let theorem = prove("knight");
    assert_eq!(theorem.period(), 6);
    assert_true_to(&theorem, well_past(&theorem));
}

#[test]
fn the_result_does_not_depend_on_the_budget() {
    let sliced = |budget| {
        let mut search = Search::new(&rule("wazir dabbaba"), 20_000).unwrap();
        while search.advance(Budget::from(budget)).unwrap() == Status::Running {}
        (search.ring(), search.theorem().unwrap().certificate().clone())
    };
    assert_eq!(sliced(0), sliced(100 * Run::SLICE));
}

#[test]
fn a_search_goes_as_far_as_its_memory_allows() {
    let mut options = Options::default();
    (options.engine, options.memory) = (Engine::Plain, 300_000);
    let search = |text| Search::with_options(&rule(text), MAX_RADIUS, &options).unwrap().finish();
    assert_eq!(search("knight").unwrap().unwrap().certificate(), prove("knight").certificate());
    assert!(search("knight zebra").unwrap_err().to_string().contains("raise `memory`"));
}

#[test]
fn an_army_may_run_ahead() {
    let theorem = prove("rule:ferz+dabbaba,ferz:bars=10,00");
    assert_true_to(&theorem, well_past(&theorem));
}

#[test]
#[ignore = "takes seconds"]
fn four_knights() {
    let theorem = prove("knight knight knight knight");
    assert_eq!((theorem.earliest_ring(), theorem.period()), (Some(1963), 1944));
    assert_true_to(&theorem, well_past(&theorem));
    assert!(matches!(verify(theorem.certificate().clone(), Replay::Own), Validity::Valid(_)));
}

#[test]
fn rules_beyond_the_method_are_declined_with_the_reason() {
    for (text, reason) in [
        ("queen queen", "rider"),
        ("rule:knight:board=hilbert", "straight lines"),
        ("1,33", "reach"),
        ("rule:knight,knight:facing=east,west", "facing"),
        ("rule:W2:blocked", "blocked"),
    ] {
        let error = Search::new(&rule(text), 100).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert!(Search::new(&rule("knight"), MAX_RADIUS + 1).is_err());
}

#[test]
fn six_knights_settle_early() {
    let theorem = prove("knight knight knight knight knight knight");
    assert_eq!(theorem.period(), 12);
    assert_eq!(theorem.ring(), 174);
    assert_true_to(&theorem, well_past(&theorem));
}

#[test]
fn turn_orders_and_cycles_are_proved_in_the_rules_own_armies() {
    let rules = [
        "ferz,ferz:turns=2,1",
        "wazir,ferz:turns=1,2,2",
        "knight,ferz:turns=1,1,2,2",
        "cycle:ferz/dabbaba,ferz",
        "cycle:wazir/ferz",
    ];
    let proved = rules.iter().filter_map(|text| search(&rule(&format!("rule:{text}")), 1500));
    let checked = proved.inspect(|theorem| {
        assert_true_to(theorem, well_past(theorem));
        let size = Size::Pieces(8 * theorem.ring().pow(2) + 999);
        assert_eq!(
            theorem.counts(size).unwrap(),
            Run::new(theorem.rule(), size).unwrap().finish(&mut ()).unwrap().into()
        );
        let written = Certificate::from_json(theorem.certificate().to_json().as_bytes()).unwrap();
        assert!(matches!(verify(written, Replay::Own), Validity::Valid(_)), "{}", theorem.rule().name());
    });
    assert!(checked.count() >= 3);
}

#[test]
fn every_board_of_straight_lines_has_proofs() {
    assert_eq!(prove("rule:knight,knight:board=antidiagonal").ring(), 1);
    assert!(lined_boards().len() >= 9);
    for board in lined_boards() {
        let rules = ["0.1", "1.1", "1.2", "0.1,1.1", "1.2,1.1", "1.2,1.2"];
        let proved = rules.iter().filter_map(|pieces| search(&rule(&format!("rule:{pieces}:board={board}")), 400));
        let checked = proved.inspect(|theorem| {
            assert_true_to(theorem, well_past(theorem));
            let written = Certificate::from_json(theorem.certificate().to_json().as_bytes()).unwrap();
            assert!(matches!(verify(written, Replay::Own), Validity::Valid(_)), "{}", theorem.rule().name());
        });
        assert!(checked.count() >= 2, "{board}");
    }
}

/// Up to four armies of compound and one-way pieces, under any matrix, on a board that may be turned.
fn random_rule(random: &mut fastrand::Rng) -> PlacementRule {
    let armies = random.usize(1..=4);
    // Many armies seldom settle early, unless their leaps are short.
    let kinds = if armies > 2 && random.bool() { 4..5 } else { 0..4 };
    let piece = |random: &mut fastrand::Rng| match random.u8(kinds.clone()) {
        4 => ["wazir", "ferz", "wazir+ferz", "wazir+ferz", "wazir+ferz+dabbaba"][random.usize(..5)].to_owned(),
        0 => format!("code:{}", random.u32(1..32)),
        1 => LEAPERS[random.usize(..9)].to_owned(),
        _ => {
            let leaps =
                std::iter::repeat_with(|| (random.i32(-2..=2), random.i32(-2..=2))).filter(|&leap| leap != (0, 0));
            let leaps: Vec<String> = leaps.take(3).map(|(dx, dy)| format!("{dx},{dy}")).collect();
            format!("moves:{}", leaps[..random.usize(1..=3)].join("/"))
        }
    };
    let pieces: Vec<String> = (0..armies).map(|_| piece(random)).collect();
    let mut spec = rule(&pieces.join(" ")).spec();
    if random.bool() {
        let row = |_| (0..armies).map(|_| if random.bool() { '1' } else { '0' }).collect::<String>();
        spec.bars = Some((0..armies).map(row).collect::<Vec<_>>().join(","));
    }
    let board = if armies > 3 || random.bool() { "spiral" } else { random.choice(lined_boards()).unwrap() };
    spec.board = rule(&format!("rule:0.1:board={board}")).spec().board;
    let least_turn = if board == "hex" { 60 } else { 90 };
    (spec.rotate, spec.mirror, spec.first) =
        (Some(least_turn * random.i64(0..4)), random.bool(), Some(random.u64(..2)));
    // The hexagonal grid lacks the pieces that have names.
    spec.placement_rule().unwrap_or_else(|_| random_rule(random))
}

/// Returns how many rules of each number of armies were proved.
fn random_rules_are_true(seed: u64, rules: usize, max_ring: u64) -> [usize; 4] {
    let (mut random, mut proved) = (fastrand::Rng::with_seed(seed), [0; 4]);
    for _ in 0..rules {
        let rule = random_rule(&mut random);
        let Some(theorem) = search(&rule, max_ring) else { continue };
        proved[rule.armies() - 1] += 1;
        assert_true_to(&theorem, well_past(&theorem));
        assert!(matches!(verify(theorem.certificate().clone(), Replay::Own), Validity::Valid(_)), "{}", rule.name());
    }
    proved
}

#[test]
fn whatever_is_proved_of_random_rules_is_true() {
    let proved = random_rules_are_true(1, 100, 500);
    assert!(proved[..3].iter().all(|&rules| rules >= 4), "{proved:?}");
}

#[test]
#[ignore = "takes minutes"]
fn whatever_is_proved_of_many_random_rules_is_true() {
    let proved = random_rules_are_true(2, 1500, 2500);
    println!("proved, by number of armies: {proved:?}");
    assert!(proved.iter().all(|&rules| rules >= 20));
}

/// Prints the table of docs/what-is-proved.md.
#[test]
#[ignore = "takes minutes"]
fn pairs_within_reach_three() {
    let mut proved = 0;
    for (black, red) in LEAPERS.iter().flat_map(|black| LEAPERS.map(|red| (black, red))) {
        let Some(theorem) = search(&rule(&format!("{black} {red}")), 80_000) else {
            println!("{black} {red}: no proof");
            continue;
        };
        println!("{black} {red}: {}/{}", theorem.earliest_ring().unwrap(), theorem.period());
        assert_true_to(&theorem, well_past(&theorem));
        assert!(matches!(verify(theorem.certificate().clone(), Replay::Fast), Validity::Valid(_)));
        proved += 1;
    }
    assert!(proved >= 67, "{proved}");
}
