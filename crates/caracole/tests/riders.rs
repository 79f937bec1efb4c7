//! The rider engine and the fast mex engine against the definitions.

use caracole::Status;
use caracole::board::{Board, Span};
use caracole::mex::{self, Value};
use caracole::place::{Counts, Engine, Line, Options, Run, Size};
use caracole::rule::{MexRule, PlacementRule, RuleSpec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn options(engine: Engine) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() }
}

fn rider(board: &str) -> BoxedStrategy<String> {
    if board == "hex" {
        return select(&["rook", "bishop", "queen", "nightrider", "rook+knight"][..]).prop_map(String::from).boxed();
    }
    let ways = select(&["", "", "f", "b", "l", "r", "v", "s", "fr", "bl"][..]);
    let ride = (ways, select(&["W", "F", "N", "D", "A", "C", "H", "Z"][..]));
    let ride = ride.prop_map(|(ways, atom)| format!("{ways}{atom}0"));
    let compound = prop::collection::vec(ride, 1..4).prop_map(|rides| rides.join("+"));
    prop_oneof![3 => compound, 1 => select(&["queen", "amazon", "RF", "fRbN", "R3B"][..]).prop_map(String::from)]
        .boxed()
}

fn leaper() -> impl Strategy<Value = String> {
    let leap = |reach: i64| (-reach..=reach, 1..=reach, any::<bool>());
    let leap = prop_oneof![4 => leap(4), 1 => leap(45)];
    let leap = leap.prop_map(|(a, b, swap)| if swap { format!("{},{a}", -b) } else { format!("{a},{b}") });
    let moves = prop::collection::vec(leap, 1..6).prop_map(|leaps| format!("moves:{}", leaps.join("/")));
    prop_oneof![moves, select(&["knight", "king", "1,33"][..]).prop_map(String::from)]
}

/// A rule on any board, turned any way. Its first piece rides; the others may.
fn spec(armies: usize) -> impl Strategy<Value = RuleSpec> {
    let boards: Vec<_> =
        Board::catalogue().map(|(name, _)| name).filter(|name| !["domino", "digits"].contains(name)).collect();
    (select(boards), 0..4_i64, any::<bool>()).prop_flat_map(move |(board, turns, mirror)| {
        let others = prop::collection::vec(prop_oneof![rider(board), leaper()], armies - 1);
        (rider(board), others, 0..armies).prop_map(move |(rider, mut pieces, at)| {
            pieces.insert(at, rider);
            let mut spec = RuleSpec::from_words(&pieces).unwrap();
            (spec.board, spec.mirror, spec.first) = (Some(board.into()), mirror, Some(turns as u64 % 2));
            spec.rotate = Some(turns * if board == "hex" { 60 } else { 90 });
            spec
        })
    })
}

fn placement() -> impl Strategy<Value = PlacementRule> {
    let matrix = |armies| prop::collection::vec(prop::collection::vec(select(&['0', '1'][..]), armies), armies);
    let parts = (1..=4_usize).prop_flat_map(move |armies| (spec(armies), prop::option::weighted(0.6, matrix(armies))));
    parts.prop_map(|(mut spec, bars)| {
        spec.bars = bars.map(|rows| rows.iter().map(String::from_iter).collect::<Vec<_>>().join(","));
        spec.placement_rule().unwrap()
    })
}

fn labelling() -> impl Strategy<Value = MexRule> {
    (spec(1), leaper(), 0..3).prop_map(|(mut spec, leaper, kind)| {
        match kind {
            0 => spec.pieces[0] = leaper,
            1 => spec.pieces[0] += "+knight",
            _ => {}
        }
        spec.mex_rule().unwrap()
    })
}

/// The label and army of every piece, and the counts.
fn play(rule: &PlacementRule, size: Size, engine: Engine, budget: u64) -> (Vec<(u128, usize)>, Counts) {
    let mut pieces = Vec::new();
    let mut sink = |line: &Line| {
        for army in 0..line.armies() {
            pieces.extend(line.positions(army).map(|at| (line.span().label + at as u128, army)));
        }
    };
    let mut run = Run::with_options(rule, size, &options(engine)).unwrap();
    while run.advance(budget, &mut sink).unwrap() == Status::Running {}
    pieces.sort_unstable();
    (pieces, run.counts().clone())
}

fn values(rule: &MexRule, size: Size, engine: Engine) -> Vec<Value> {
    let mut all = Vec::new();
    let mut run = mex::Run::with_options(rule, size, &options(engine)).unwrap();
    run.finish(&mut |_: &Span, values: &[Value]| all.extend_from_slice(values)).unwrap();
    assert_eq!(run.counts().iter().sum::<u64>(), all.len() as u64);
    all
}

fn agrees(rule: &PlacementRule, size: Size, budget: u64) {
    let plain = play(rule, size, Engine::Plain, Run::SLICE);
    assert!(play(rule, size, Engine::Fast, budget) == plain, "{} differs at {size:?}", rule.name());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn riders_agree_with_the_plain_engine(
        rule in placement(),
        size in prop_oneof![(0..6_u64).prop_map(Size::Radius), (1..120_u64).prop_map(Size::Cells), (1..60_u64).prop_map(Size::Pieces)],
        budget in select(&[0, 3000, Run::SLICE][..]),
    ) {
        agrees(&rule, size, budget);
    }

    #[test]
    fn mex_agrees_with_the_plain_engine(rule in labelling(), cells in 1..1200_u64) {
        let size = Size::Cells(if rule.piece().rides().is_empty() { 10 * cells } else { cells });
        prop_assert!(values(&rule, size, Engine::Fast) == values(&rule, size, Engine::Plain), "{}", rule.name());
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    #[ignore = "takes minutes"]
    fn many_more_riders_agree_with_the_plain_engine(rule in placement(), rounds in 1..200_u64) {
        agrees(&rule, Size::Pieces(rounds), Run::SLICE);
        agrees(&rule, Size::Cells(rounds), 0);
    }
}

#[test]
fn lines_of_several_words_agree_with_the_plain_engine() {
    let rules = [
        ("queen", Size::Pieces(200)),
        ("queen queen", Size::Pieces(200)),
        ("queen knight", Size::Radius(30)),
        ("rule:fR,bB,knight:board=antidiagonal", Size::Radius(70)),
        ("rule:DD,lNN", Size::Radius(35)),
        // The rooks drive the nightriders far out, and from there they still bar the knights.
        ("rule:rook,nightrider,knight:bars=110,001,000", Size::Radius(16)),
        ("1,33 0,40", Size::Radius(100)),
        ("rule:R40,knight:board=diamond", Size::Radius(60)),
    ];
    rules.into_iter().for_each(|(rule, size)| agrees(&rule.parse().unwrap(), size, 50_000));
}

#[test]
fn mex_values_can_run_high() {
    // On a board one cell wide, a rook sees every earlier cell.
    let file = b"pieces = ['rook+knight']\n[board]\nregion = 'x >= 0 and y == 0'\nlabel = 'x'";
    let rule = RuleSpec::from_toml(file).unwrap().mex_rule().unwrap();
    for engine in [Engine::Fast, Engine::Plain] {
        assert_eq!(values(&rule, Size::Cells(1100), engine), Vec::from_iter(0..1100));
    }
}

#[test]
#[ignore = "follows a rook for ten million rings"]
fn an_army_that_runs_past_the_limit_is_refused() {
    let mut run = Run::new(&"rook".parse().unwrap(), Size::Pieces(30_000_000)).unwrap();
    let message = run.finish(&mut ()).unwrap_err().to_string();
    assert!(message.contains("black has run past ring 10,000,000"), "{message}");
}

#[test]
fn an_army_that_can_no_longer_matter_stops() {
    // Played to the end, the rooks would pass every limit: there is one of them to a row.
    let rule = "rule:rook,knight:bars=10,00".parse().unwrap();
    let mut small = Options::default();
    small.memory = 2_000_000;
    let counts = Run::with_options(&rule, Size::Radius(300), &small).unwrap().finish(&mut ()).unwrap();
    assert_eq!((counts.cells, counts.empty), (601 * 601, 0));
    agrees(&rule, Size::Radius(7), 0);
}

#[test]
fn twenty_thousand_queens_an_army_never_attack_an_enemy() {
    let rule: PlacementRule = "queen queen".parse().unwrap();
    let (pieces, _) = play(&rule, Size::Pieces(20_000), Engine::Fast, Run::SLICE);
    assert_eq!(pieces.len(), 40_000);
    let mut owners = std::collections::HashMap::new();
    for (label, army) in pieces {
        let cell = rule.board().cell(label).unwrap();
        for line in [cell.x, cell.y, cell.x + cell.y, cell.x - cell.y].into_iter().enumerate() {
            assert_eq!(*owners.entry(line).or_insert(army), army, "{cell}");
        }
    }
}

#[test]
fn the_memory_ceiling_stops_a_run_and_names_the_radius() {
    let mut small = Options::default();
    small.memory = 100_000;
    let mut run = Run::with_options(&"queen".parse().unwrap(), Size::Radius(1_000_000), &small).unwrap();
    let message = run.finish(&mut ()).unwrap_err().to_string();
    assert!(message.contains("memory ceiling of 100 kB at radius"), "{message}");
}
