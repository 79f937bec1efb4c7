//! The line engine against the plain one, under every tuning.

use super::{Leapers, Tuning};
use crate::Status;
use crate::board::{Board, Grid, Span};
use crate::place::{Checkpoint, Counts, Engine, Line, Options, Run, Size};
use crate::rule::{PlacementRule, RuleSpec};
use crate::vector::levels;

type Lines = Vec<(Span, usize, Vec<u64>, Vec<Vec<u64>>)>;

fn recorder(lines: &mut Lines) -> impl FnMut(&Line) {
    |line| {
        let armies = 0..line.armies();
        let planes = armies.clone().map(|army| line.plane(army).to_vec()).collect();
        lines.push((*line.span(), line.decided(), armies.map(|army| line.count(army)).collect(), planes));
    }
}

fn play(rule: &PlacementRule, size: Size, options: &Options) -> (Counts, Lines) {
    let mut lines = Lines::new();
    let counts = Run::with_options(rule, size, options).unwrap().finish(&mut recorder(&mut lines)).unwrap();
    (counts, lines)
}

#[track_caller]
fn assert_same(got: &(Counts, Lines), expected: &(Counts, Lines), case: &str) {
    for (got, expected) in got.1.iter().zip(&expected.1) {
        assert_eq!(got, expected, "{case}");
    }
    assert_eq!((&got.0, got.1.len()), (&expected.0, expected.1.len()), "{case}");
}

fn random_piece(random: &mut fastrand::Rng, reach: i64) -> String {
    let leap = |random: &mut fastrand::Rng| {
        let (long, short) = (random.i64(1..=reach), random.i64(0..=reach));
        let (dx, dy) = if random.bool() { (long, short) } else { (short, long) };
        match random.u8(..4) {
            0 => format!("to{},{}", dx * random.choice([-1, 1]).unwrap(), dy * random.choice([-1, 1]).unwrap()),
            _ => format!("{dx},{dy}"),
        }
    };
    (0..random.choice([1, 1, 1, 2, 3]).unwrap()).map(|_| leap(random)).collect::<Vec<_>>().join("+")
}

fn random_rule(random: &mut fastrand::Rng, most_armies: usize, reach: i64) -> PlacementRule {
    let lined = Board::catalogue().map(|(name, _)| Board::named(name).unwrap());
    let lined: Vec<_> = lined.filter(|board| board.lines().is_some() && board.overlay().is_none()).collect();
    let board = if random.bool() { Board::default() } else { random.choice(lined).unwrap() };
    let (armies, hex) = (random.usize(1..=most_armies), board.grid() == Grid::Hex);
    let kinds: Vec<_> = (0..armies).map(|_| random_piece(random, if hex { (reach + 1) / 2 } else { reach })).collect();
    let pieces: Vec<_> = (0..armies).map(|army| &kinds[if random.u8(..3) == 0 { 0 } else { army }]).collect();
    let mut pieces: Vec<_> = pieces.into_iter().cloned().collect();
    if armies <= 4 && random.u8(..4) == 0 {
        for piece in pieces.iter_mut().take(2) {
            let more = (0..random.usize(..3)).map(|_| format!("/{}", random_piece(random, 2)));
            *piece = format!("cycle:{piece}{}", more.collect::<String>());
        }
    }
    let mut spec = RuleSpec::from_words(&pieces).unwrap();
    spec.board = Some(board.name().into());
    spec.rotate = random.bool().then(|| random.i64(0..4) * if hex { 60 } else { 90 });
    spec.mirror = random.u8(..4) == 0;
    if random.bool() {
        let self_barring = random.u8(..3) == 0;
        let mut digit = |own: bool| if random.u8(..3) > 0 && (!own || self_barring) { '1' } else { '0' };
        let rows: Vec<String> =
            (0..armies).map(|row| (0..armies).map(|column| digit(row == column)).collect()).collect();
        spec.bars = Some(rows.join(","));
    }
    if armies <= 4 && random.u8(..4) == 0 {
        let extra = (0..random.usize(..4)).map(|_| random.usize(1..=armies));
        let mut round: Vec<_> = (1..=armies).chain(extra).map(|army| army.to_string()).collect();
        random.shuffle(&mut round);
        spec.turns = Some(round.join(","));
    }
    let rule = spec.placement_rule().unwrap();
    assert!(Leapers::of(&rule).is_some(), "{}", rule.name());
    rule
}

fn random_options(random: &mut fastrand::Rng) -> Options {
    let tuning = Tuning {
        level: random.choice(levels()).unwrap(),
        close: random.choice([-1, 4, 28, 28, 60, 500]).unwrap(),
        forecast: random.choice([1, 20, 256, 100_000]).unwrap(),
        recall: random.bool(),
    };
    Options { tuning, checkpoints: random.bool(), ..Options::default() }
}

fn random_size(random: &mut fastrand::Rng, rule: &PlacementRule, cells: u64) -> Size {
    let cells = random.u64(cells / 2..=cells);
    match random.u8(..3) {
        0 => Size::Radius(Size::Cells(cells).radius(rule.board()).unwrap()),
        1 => Size::Cells(cells),
        _ => Size::Pieces(cells / 2 / rule.turns().round().len() as u64 + 1),
    }
}

fn compare_with_plain(seeds: std::ops::Range<u64>, most_armies: usize, reach: i64, cells: u64) {
    for seed in seeds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rule = random_rule(random, most_armies, reach);
        let size = random_size(random, &rule, cells);
        let expected = play(&rule, size, &Options { engine: Engine::Plain, ..Options::default() });
        for options in [Options::default(), random_options(random), random_options(random)] {
            assert_same(&play(&rule, size, &options), &expected, &format!("{} {size:?} {options:?}", rule.name()));
        }
    }
}

/// The tile engine is quick enough to be the twin on lines of many blocks.
fn compare_with_tiles(seeds: std::ops::Range<u64>, reach: i64, cells: u64) {
    for seed in seeds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rule = random_rule(random, 4, reach);
        let size = random_size(random, &rule, cells);
        let expected = play(&rule, size, &Options { by_turns: true, ..Options::default() });
        for options in [Options::default(), random_options(random), random_options(random)] {
            assert_same(&play(&rule, size, &options), &expected, &format!("{} {size:?} {options:?}", rule.name()));
        }
    }
}

#[test]
fn lines_equal_plain() {
    compare_with_plain(0..100, 4, 3, 16_000);
}

#[test]
fn lines_equal_plain_on_tiny_boards() {
    compare_with_plain(1000..1200, 5, 4, 40);
}

#[test]
fn lines_equal_plain_for_many_armies() {
    compare_with_plain(2000..2008, 32, 2, 5_000);
}

#[test]
fn lines_equal_plain_for_long_leaps() {
    compare_with_plain(3000..3010, 3, 50, 40_000);
    compare_with_tiles(3100..3104, 1024, 3_000_000);
}

#[test]
fn lines_equal_tiles_on_long_lines() {
    compare_with_tiles(4000..4006, 3, 2_000_000);
}

/// Rules that reach the rarer paths: copied textures, large clusters, far leaps, and squares on every kind of corner.
#[test]
fn lines_equal_tiles_on_chosen_rules() {
    let knights = |armies: usize| vec!["knight"; armies].join(" ");
    let rules = [
        "wazir threeleaper",
        &knights(6),
        &knights(12),
        &knights(20),
        "0,50 0,50 33,40",
        "1,300 200,290",
        "rule:90.300,1.2:board=diamond",
        "rule:30.200,7.90:board=hex",
        "rule:30.200,0.90:board=shells",
        "rule:30.200,0.90:board=half-zigzag",
    ];
    for text in rules {
        let rule: PlacementRule = text.parse().unwrap();
        let size = Size::Cells(1_200_000 / rule.armies() as u64);
        let expected = play(&rule, size, &Options { by_turns: true, ..Options::default() });
        assert_same(&play(&rule, size, &Options::default()), &expected, text);
    }
}

#[test]
#[ignore = "takes some minutes"]
fn lines_equal_plain_at_length() {
    compare_with_plain(10_000..11_500, 5, 4, 30_000);
    compare_with_plain(20_000..20_060, 32, 3, 20_000);
    compare_with_plain(30_000..30_040, 2, 32, 500_000);
    compare_with_plain(40_000..40_020, 2, 3, 6_000_000);
    compare_with_tiles(60_000..60_020, 1024, 3_000_000);
    compare_with_tiles(50_000..50_150, 5, 12_000_000);
}

#[test]
fn a_small_radius_is_the_crop_of_a_larger_one() {
    for seed in 5000..5150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, radius) = (random_rule(random, 5, 4), random.u64(0..50));
        let (_, small) = play(&rule, Size::Radius(radius), &Options::default());
        let (_, large) = play(&rule, Size::Radius(radius + 60), &Options::default());
        assert_eq!(small, large[..small.len()], "{} at radius {radius}", rule.name());
        assert_eq!(large[small.len()].0.ring, radius + 1);
    }
}

#[test]
fn stopping_and_resuming_changes_no_cell() {
    for seed in 6000..6080 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rule = random_rule(random, 4, 4);
        let cells = random.choice([30, 3000, 200_000]).unwrap();
        let (short, size) = (random_size(random, &rule, cells / 4), random_size(random, &rule, cells));
        let options = Options { checkpoints: true, ..random_options(random) };
        let mut run = Run::with_options(&rule, short, &options).unwrap();
        for _ in 0..random.choice([0, 3, 30, u64::MAX]).unwrap() {
            if run.advance(500, &mut ()).unwrap() == Status::Done {
                break;
            }
        }
        let checkpoint = Checkpoint::from_bytes(&run.checkpoint().unwrap().to_bytes()).unwrap();
        let resumed = Run::resume(&checkpoint, size, &random_options(random));
        assert_eq!(resumed.is_ok(), checkpoint.leads_to(size));
        if let Ok(mut resumed) = resumed {
            let (counts, mut expected) = play(&rule, size, &Options::default());
            expected.retain(|(span, ..)| span.label >= checkpoint.counts().cells.into());
            let mut lines = Lines::new();
            let got = resumed.finish(&mut recorder(&mut lines)).unwrap();
            assert_same(&(got, lines), &(counts, expected), &format!("{} {short:?} {size:?}", rule.name()));
        }
    }
}
