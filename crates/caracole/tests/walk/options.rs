//! What single options mean, where no published sequence says.

use caracole::board::Cell;
use caracole::rule::RuleSpec;
use caracole::sequence::{Ending, Request, Sequence, Term};
use caracole::walk::{Engine, Family, Options, Plan, Run, Sweep};

use super::{play, rule};

fn list(table: &str, list: &str, terms: Option<u64>) -> (Vec<Term>, Ending) {
    let (spec, mut request) = (RuleSpec::from_toml(table.as_bytes()).unwrap(), Request::default());
    request.terms = terms;
    let mut sequence = Sequence::of_walk(&spec, &Plan::default(), &list.parse().unwrap(), &request).unwrap();
    (sequence.finish().unwrap(), sequence.ending().unwrap().clone())
}

#[test]
fn a_walk_at_its_limit_is_trapped_only_if_it_has_no_move() {
    for engine in [Engine::Fast, Engine::Plain] {
        let trapped = |max_moves| play(&rule("pieces = ['knight']"), max_moves, engine).1.trapped;
        assert_eq!([0, 2014, 2015, 2016].map(trapped), [false, false, true, true]);
    }
}

#[test]
fn backtracking_on_a_finite_board_visits_all_and_returns() {
    let (_, outcome) = play(&rule("pieces = ['knight']\nwalk = { radius = 4, backtrack = true }"), 1000, Engine::Fast);
    assert_eq!(
        (outcome.trapped, outcome.cells_visited, outcome.moves, outcome.last.cell()),
        (true, 81, 160, Cell::ORIGIN)
    );
}

#[test]
fn cells_count_once_however_often_they_are_visited() {
    let (_, outcome) = play(&rule("pieces = ['wazir']\nwalk = { cells = 2, visits = 3 }"), 100, Engine::Fast);
    assert_eq!((outcome.trapped, outcome.cells_visited, outcome.moves), (true, 2, 5));
}

#[test]
fn unvisited_and_visited_labels_make_up_a_finite_board() {
    for board in ["spiral", "hilbert", "hex"] {
        let table = format!("pieces = ['knight']\nboard = '{board}'\nwalk.radius = 5");
        let (mut cells, ending) = list(&table, "unvisited", None);
        cells.extend(list(&table, "labels", None).0);
        cells.sort_unstable();
        cells.dedup();
        assert_eq!((cells.len() as u128, ending), (rule(&table).board().cells_within(5), Ending::Whole));
    }
}

#[test]
fn turns_are_exact_and_anticlockwise_as_drawn() {
    let degrees = |table| list(table, "cells:if(turn%degree==0,turn/degree,-1)", Some(7)).0;
    assert_eq!(degrees("pieces = ['wazir']"), [0, 0, 90, 90, 0, 90, 0]);
    assert_eq!(degrees("pieces = ['wazir']\nboard = 'hex'"), [0, 0, 240, 300, 300, 300, 300]);
}

#[test]
fn the_ceiling_stops_a_walk_and_names_the_move() {
    let mut options = Options::default();
    options.memory = 20_000_000;
    let mut run = Run::with_options(&rule("pieces = ['moves:1000,1000']"), u64::MAX, &options).unwrap();
    let message = run.finish(&mut ()).unwrap_err().to_string();
    assert!(message.contains("memory ceiling of 20 MB after") && run.moves() > 10_000, "{message}");
}

#[test]
fn the_end_of_the_coordinates_or_of_a_users_board_is_no_trap() {
    let far = "pieces = ['moves:1000,0']\nwalk.start-cell = '999999999997000000,0'";
    let own =
        "pieces = ['fN']\n[board]\nregion = 'y >= 0 and x >= 0'\nlabel = 'if(ring < 80, ring^2 + ring + y - x, 5)'";
    for table in [far, own] {
        let mut run = Run::new(&rule(table), u64::MAX).unwrap();
        assert!(run.finish(&mut ()).is_err() && !run.outcome().trapped && run.moves() > 10, "{table}");
    }
}

#[test]
fn a_sweep_gives_each_walk_in_order_on_any_number_of_cores() {
    let family = Family::new(&RuleSpec::from_words(&["{k},{m}"]).unwrap(), &["m=1..6", "k=1..m-1"]).unwrap();
    let expected: Vec<_> = (1..=6).flat_map(|m| (1..m).map(move |k| vec![m, k])).collect();
    for cores in [1, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        let members = pool.install(|| Sweep::new(family.clone(), 5000, &Options::default()).finish()).unwrap();
        assert_eq!(members.iter().map(|member| member.values.clone()).collect::<Vec<_>>(), expected);
        assert!(members.iter().all(|member| member.outcome == play(&member.rule, 5000, Engine::Plain).1));
    }
}

#[test]
fn a_negative_parameter_keeps_its_sign_in_a_formula() {
    let spec = RuleSpec::from_toml(b"pieces = ['knight']\nwalk = { allow = '{n}^2 == 4', shift = '{n},0' }").unwrap();
    let members = Sweep::new(Family::new(&spec, &["n=-2..-1"]).unwrap(), 3, &Options::default()).finish().unwrap();
    assert_eq!(members.iter().map(|member| member.outcome.moves).collect::<Vec<_>>(), [3, 0]);
}

#[test]
fn a_walker_changes_its_piece_after_each_of_its_own_moves() {
    let lengths = list("pieces = ['cycle:wazir/knight/camel', 'ferz']", "cells:dx^2+dy^2", Some(9)).0;
    assert_eq!(lengths, [0, 1, 2, 5, 2, 10, 2, 1, 2]);
}

#[test]
fn a_rule_that_counts_visits_may_return_to_cells() {
    let labels = list("pieces = ['knight']\nfirst = 1\nwalk.prefer = 'visits'", "labels", Some(2039)).0;
    assert_eq!([labels[2015], labels[2016], labels[2038]], [2084, 1733, 1]);
    let once = rule("pieces = ['knight']\nwalk = { prefer = 'visits', visits = 1 }");
    assert!(play(&once.name().parse().unwrap(), 3000, Engine::Fast).1.trapped);
}

#[test]
fn one_costly_move_is_many_budgets() {
    let rule = rule("pieces = ['anywhere']\nwalk = { range = 1024, prefer = 'routes' }");
    let mut run = Run::new(&rule, 1).unwrap();
    assert_eq!((run.advance(caracole::job::SLICE, &mut ()).unwrap(), run.moves()), (caracole::Status::Running, 0));
}
