//! The tile engine and the fast mex engine against the definitions.

use caracole::Status;
use caracole::board::{Board, Span};
use caracole::job::drive;
use caracole::mex::{self, Value};
use caracole::place::{Checkpoint, Counts, Engine, History, Line, Needs, Options, Run, Sink, Size};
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

/// The same with turns, cycles, facing and blocking, each now and then.
fn variant() -> impl Strategy<Value = PlacementRule> {
    let choices = prop::collection::vec(0..1000_usize, 8);
    (placement(), leaper(), any::<[bool; 6]>(), choices).prop_map(|(rule, leaper, uses, choices)| {
        let [turns, cycle, facing, blocked, no_riders, short_rider] = uses;
        let mut spec = rule.spec();
        let armies = rule.armies();
        if no_riders && !blocked {
            spec.pieces
                .iter_mut()
                .zip(["knight", &leaper, "king", "zebra"])
                .for_each(|(piece, name)| *piece = name.into());
        }
        if short_rider && choices[0] % 2 == 0 {
            spec.pieces[0] = "R3".into();
        }
        if cycle && choices[1] % 2 == 0 {
            let army = &mut spec.pieces[choices[2] % armies];
            *army = format!("cycle:{}/knight/bishop", if army.contains("moves") { "king" } else { army.as_str() });
        }
        let round =
            choices[..3].iter().map(|choice| choice % armies).chain(0..armies).map(|army| (army + 1).to_string());
        spec.turns = turns.then(|| Vec::from_iter(round).join(","));
        spec.blocked = blocked;
        let ways = ["east", "north", "west", "south", "north-east", "south-west", "south-east"];
        for (army, choice) in choices[4..].iter().enumerate().take(armies).filter(|_| facing) {
            // The first facing from the chosen one on that the board allows, with the other armies' as they are.
            let with = |way: usize| {
                let word = format!("{}{}", ways[way / 2 % ways.len()], ["", ":cw"][way % 2]);
                let mut list = spec
                    .facing
                    .as_ref()
                    .map_or(vec![word.clone(); armies], |list| list.split(',').map(String::from).collect());
                list[army] = word;
                let mut faced = spec.clone();
                faced.facing = Some(list.join(","));
                faced.placement_rule().is_ok().then_some(faced)
            };
            spec = (*choice..choice + 2 * ways.len()).find_map(with).unwrap_or(spec);
        }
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

/// What a run sends: the label and army of every piece, and how many cells were undecided.
#[derive(Debug, PartialEq)]
struct Sent {
    needs: Needs,
    pieces: Vec<(u128, usize)>,
    undecided: u64,
}

impl Sink for Sent {
    fn line(&mut self, line: &Line<'_>) {
        for army in 0..line.armies() {
            self.pieces.extend(line.positions(army).map(|at| (line.span().label + at as u128, army)));
        }
        self.undecided += (line.span().len - line.decided()) as u64;
    }

    fn needs(&self) -> Needs {
        self.needs
    }
}

type Outcome = (Vec<(u128, usize)>, Counts);

fn finish(mut run: Run, needs: Needs, budget: u64) -> caracole::Result<Outcome> {
    let mut sent = Sent { needs, pieces: Vec::new(), undecided: 0 };
    while run.advance(budget, &mut sent)? == Status::Running {}
    assert!(sent.undecided == 0 || matches!(run.size(), Size::Pieces(_)));
    sent.pieces.sort_unstable();
    Ok((sent.pieces, run.counts().clone()))
}

/// The label and army of every piece, and the counts.
fn play(rule: &PlacementRule, size: Size, engine: Engine, budget: u64) -> Outcome {
    let needs = if matches!(size, Size::Pieces(1000..)) { Needs::Pieces } else { Needs::Cells };
    finish(Run::with_options(rule, size, &options(engine)).unwrap(), needs, budget).unwrap()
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
    let again = |needs| finish(Run::new(rule, size).unwrap(), needs, budget).unwrap();
    assert!(again(Needs::Pieces) == plain, "{} has other pieces at {size:?}", rule.name());
    assert_eq!(again(Needs::Nothing).1, plain.1, "{} at {size:?}", rule.name());
}

/// Stops a run after so many small budgets, and has each engine go on from its checkpoint.
fn resumes(rule: &PlacementRule, size: Size, engine: Engine, budgets: u64, budget: u64) {
    let (pieces, counts) = play(rule, size, Engine::Fast, Run::SLICE);
    let mut run = Run::with_options(rule, size, &options(engine)).unwrap();
    let mut before = Sent { needs: Needs::Pieces, pieces: Vec::new(), undecided: 0 };
    (0..budgets).for_each(|_| _ = run.advance(budget, &mut before).unwrap());
    let Ok(checkpoint) = run.checkpoint() else { return assert!(!rule.has_riders(), "{}", rule.name()) };
    let bytes = checkpoint.to_bytes();
    let checkpoint = Checkpoint::from_bytes(&bytes).unwrap();
    assert!(checkpoint.leads_to(size) || matches!(size, Size::Pieces(_)), "{}", rule.name());
    for engine in [Engine::Fast, engine].into_iter().filter(|_| checkpoint.leads_to(size)) {
        let resumed = Run::resume(&checkpoint, size, &options(engine)).unwrap();
        let (mut later, total) = finish(resumed, Needs::Pieces, Run::SLICE).unwrap();
        later.extend(&before.pieces);
        later.sort_unstable();
        later.dedup();
        assert!(later == pieces && total == counts, "{} resumes wrongly at {size:?}", rule.name());
    }
}

/// A size that is quick for the rule. Where cells reopen, a window may never be final.
fn modest(rule: &PlacementRule, kind: u8, amount: u64) -> Size {
    match kind {
        0 if !rule.can_reopen() => Size::Radius(amount / 12),
        1 if !rule.can_reopen() => Size::Cells(amount),
        _ => Size::Pieces(amount.div_ceil(2)),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn variants_agree_with_the_plain_engine(rule in variant(), kind in 0..3_u8, amount in 1..50_u64, budget in select(&[0, 3000, Run::SLICE][..])) {
        agrees(&rule, modest(&rule, kind, amount), budget);
    }

    #[test]
    fn a_resumed_run_is_like_an_unbroken_one(rule in variant(), kind in 0..3_u8, amount in 1..50_u64, plain: bool, budgets in 0..60_u64) {
        resumes(&rule, modest(&rule, kind, amount), if plain { Engine::Plain } else { Engine::Fast }, budgets, 1000);
    }

    #[test]
    fn a_final_cell_never_changes(rule in variant(), rounds in 1..40_u64) {
        let mut vacant = Vec::new();
        let mut sink = |line: &Line| {
            vacant.extend((0..line.decided()).filter(|&at| line.army_at(at).is_none()).map(|at| line.span().label + at as u128));
        };
        Run::new(&rule, Size::Pieces(rounds)).unwrap().finish(&mut sink).unwrap();
        let later = finish(Run::new(&rule, Size::Pieces(4 * rounds)).unwrap(), Needs::Pieces, Run::SLICE).unwrap().0;
        prop_assert!(later.iter().all(|(label, _)| vacant.binary_search(label).is_err()), "{}", rule.name());
    }

    #[test]
    fn every_cell_that_a_turn_passes_has_a_reason(rule in variant(), turns in 0..40_u64) {
        let history = drive(&mut History::record(&rule, turns, &Options::default()).unwrap(), &mut ()).unwrap();
        prop_assert_eq!(history.pieces().len() as u64, turns);
        for piece in history.pieces() {
            prop_assert_eq!(history.skips(piece.turn).count() as u64, history.skip_count(piece.turn), "{}", rule.name());
            prop_assert!(!history.attackers(piece.cell, piece.turn).any(|attacker| rule.bars().bars(attacker.army, piece.army)));
        }
    }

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
    fn many_more_rules_agree_with_the_plain_engine(rule in variant(), kind in 0..3_u8, amount in 1..150_u64, budgets in 0..200_u64) {
        agrees(&rule, modest(&rule, kind, amount), 20 * budgets);
        resumes(&rule, modest(&rule, kind, amount), Engine::Fast, budgets, 2000);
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
        ("rule:knight,zebra:facing=east,west.cw", Size::Radius(150)),
        ("rule:knight,ferz:board=spiral2", Size::Radius(150)),
        ("rule:knight,zebra,wazir:board=hilbert", Size::Radius(150)),
        ("rule:queen:board=hilbert", Size::Pieces(150)),
        ("rule:fR,bishop:board=hilbert:bars=11,01", Size::Pieces(100)),
        ("rule:queen:board=spiral4", Size::Pieces(150)),
        ("rule:rook,knight:blocked", Size::Radius(20)),
    ];
    rules.into_iter().for_each(|(rule, size)| agrees(&rule.parse().unwrap(), size, 50_000));
}

#[test]
fn runs_that_have_freed_tiles_resume() {
    let rules = [
        "bishop knight",
        "rule:fR,knight,zebra",
        "rule:knight,zebra:facing=east,west.cw",
        "rule:knight,zebra:board=hilbert",
        "rule:queen,knight:blocked",
        "rule:R3,knight,bishop:blocked",
    ];
    for (rule, budgets) in rules.into_iter().flat_map(|rule| [(rule, 6), (rule, 25)]) {
        resumes(&rule.parse().unwrap(), Size::Radius(270), Engine::Fast, budgets, 200_000);
    }
}

#[test]
fn variants_have_their_known_counts() {
    let counts =
        |rule: &str, radius, engine| play(&rule.parse().unwrap(), Size::Radius(radius), engine, Run::SLICE).1.armies;
    for engine in [Engine::Fast, Engine::Plain] {
        assert_eq!(counts("rule:knight,knight:facing=east,west.cw", 100, engine), [19_821, 19_571]);
        // On a board that ends at radius 5 there are 57 queens.
        assert_eq!(counts("rule:queen,knight:blocked", 5, engine), [53, 17]);
        let allies = counts("rule:knight,stag,camel,king:bars=0101,1010,0101,1010", 40, engine);
        assert_eq!(
            counts("cycle:knight/camel cycle:stag/king", 40, engine),
            [allies[0] + allies[2], allies[1] + allies[3]]
        );
        let allies = counts("rule:knight,zebra,king,zebra,king:bars=01111,10101,11010,10101,11010", 40, engine);
        let turned = counts("rule:knight,zebra,king:turns=1,2,3,2,3", 40, engine);
        assert_eq!(turned, [allies[0], allies[1] + allies[3], allies[2] + allies[4]]);
    }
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
