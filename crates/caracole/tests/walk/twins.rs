//! The fast engine makes the moves of the definition.

use caracole::Status;
use caracole::board::{Board, Cell, Grid, Rect};
use caracole::rule::{RuleSpec, WalkRule};
use caracole::walk::{Engine, Step};
use fastrand::Rng;

use super::{play, rule, start};

/// Compares every step, in slices of any size, and the outcome of a run that records nothing.
fn assert_twins(rule: &WalkRule, max_moves: u64, random: &mut Rng) {
    let (expected, outcome) = play(rule, max_moves, Engine::Plain);
    let (mut run, mut steps) = (start(rule, max_moves, Engine::Fast), Vec::<Step>::new());
    while run.advance(1 << random.u32(0..20), &mut steps).unwrap() == Status::Running {}
    assert_eq!(steps.iter().zip(&expected).find(|(fast, plain)| fast != plain), None, "{}", rule.name());
    assert_eq!((steps.len(), &run.outcome()), (expected.len(), &outcome), "{}", rule.name());
    assert!(steps.iter().all(|step| run.has_visited(step.to)), "{}", rule.name());
    let bounds = steps.iter().map(|step| Rect::between(step.to, step.to)).reduce(Rect::union).unwrap();
    assert_eq!((outcome.width, outcome.height), (bounds.width(), bounds.height()), "{}", rule.name());
    assert_eq!(start(rule, max_moves, Engine::Fast).finish(&mut ()).unwrap(), outcome, "{}", rule.name());
    assert_eq!(&rule.name().parse::<WalkRule>().unwrap(), rule);
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn leaper(random: &mut Rng, reach: i64) -> String {
    let (count, is_symmetric) = (random.usize(1..=3), random.bool());
    let mut leap = || (random.i64(-reach..=reach), random.i64(1..=reach) * pick(random, &[-1, 1]));
    if is_symmetric {
        return (0..count)
            .map(|_| leap())
            .map(|(a, b)| format!("{},{}", a.abs(), b.abs()))
            .collect::<Vec<_>>()
            .join("+");
    }
    let leaps = (0..count * count * 5).map(|_| leap()).map(|(a, b)| format!("{a},{b}/{b},{a}"));
    format!("moves:{}", leaps.collect::<Vec<_>>().join("/"))
}

/// Any board, turned any way, with a start near the origin, a diagonal, the edge of a page or far out.
fn setting(random: &mut Rng, pieces: &[String], farthest: i64) -> RuleSpec {
    let mut spec = RuleSpec::from_words(pieces).unwrap();
    let boards: Vec<_> = Board::catalogue().map(|(name, _)| name).collect();
    if random.u8(..3) > 0 {
        let name = pick(random, &boards);
        let least_turn = if Board::named(name).unwrap().grid() == Grid::Hex { 60 } else { 90 };
        (spec.board, spec.rotate, spec.mirror) =
            (Some(name.into()), Some(least_turn * random.i64(0..6)), random.bool());
    }
    spec.first = Some(random.u64(0..=1));
    let board = spec.checked_board().unwrap();
    let bases = [0, 0, 0, 40, 512, 1024, 1536, 16_384, 1 << 28, 1 << 50].map(|base: i64| base.min(farthest));
    let mut coordinate = || (pick(random, &bases) + random.i64(-9..=9)) * pick(random, &[-1, 1]);
    let label = board.label(Cell::new(coordinate(), coordinate())).unwrap_or(1);
    spec.walk.start = Some(label.to_string());
    match random.u8(..8) {
        0 => spec.walk.cells = Some((label + random.u128(1..900)).to_string()),
        1 => spec.walk.radius = Some((board.ring(board.cell(label).unwrap()) + random.u64(0..20)).to_string()),
        _ => {}
    }
    spec
}

#[test]
fn leapers_on_every_board() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let reach = pick(&mut random, &[1, 2, 3, 3, 3, 4, 9, 70, 500]);
        let piece = leaper(&mut random, reach);
        let mut spec = setting(&mut random, &[piece], i64::MAX);
        spec.walk.backtrack = random.u8(..4) == 0;
        assert_twins(&spec.walk_rule().unwrap(), random.u64(0..1500), &mut random);
    }
}

#[test]
fn leapers_that_go_far() {
    let mut random = Rng::with_seed(2);
    let pieces = ["dabbaba", "tripper", "fN", "0,1000", "64,64", "moves:0,1000/1,-3", "code:511"];
    for piece in pieces {
        assert_twins(&piece.parse().unwrap(), if piece == "code:511" { 20_000 } else { 120_000 }, &mut random);
    }
}

#[test]
fn ranked_leapers_that_leave_pages_sparse() {
    for table in
        ["pieces = ['gnu']\nwalk.prefer = 'neighbours'", "pieces = ['2,5']\nwalk.prefer = '-exits,-x,moves%3*dy'"]
    {
        assert_twins(&rule(table), 40_000, &mut Rng::with_seed(8));
    }
}

/// These expressions cannot fail, so the fast engine works them out only where they matter.
#[test]
fn leapers_with_faultless_expressions() {
    let mut random = Rng::with_seed(9);
    let keys = ["x^2+y^2,y,x", "max(abs(x),abs(y)),exits,dx", "label%5,prime(label),-label", "label/7,x*y,label,dx"];
    let tests = ["label%7!=3", "(x+y)%5!=2 or dx>dy", "composite(label+here)", "gcd(x,y)==1", "neighbours>1 or x%9==0"];
    for _ in 0..150 {
        let reach = pick(&mut random, &[2, 3, 3, 9]);
        let piece = leaper(&mut random, reach);
        let mut spec = setting(&mut random, &[piece], 1 << 28);
        let uses = random.u8(1..4);
        spec.walk.prefer = (uses & 1 == 1).then(|| pick(&mut random, &keys).to_owned());
        spec.walk.allow = (uses & 2 == 2).then(|| pick(&mut random, &tests).to_owned());
        (spec.walk.backtrack, spec.walk.nearest) = (random.u8(..4) == 0, random.u8(..4) == 0);
        assert_twins(&spec.walk_rule().unwrap(), 400, &mut random);
    }
}

#[test]
fn a_fault_on_a_candidate_that_loses_is_still_a_fault() {
    for option in ["allow = '100/(x-40) != 1000'", "prefer = 'label, 100/(x-40)'"] {
        let rule = rule(&format!("pieces = ['gnu']\nwalk.{option}"));
        let fault = |engine| start(&rule, 100_000, engine).finish(&mut ()).unwrap_err().to_string();
        assert_eq!(fault(Engine::Fast), fault(Engine::Plain));
    }
}

#[test]
fn a_walk_that_fills_whole_pages() {
    let rule = rule("pieces = ['gnu']");
    let outcome = |engine| start(&rule, 1_300_000, engine).finish(&mut ()).unwrap();
    assert_eq!(outcome(Engine::Fast), outcome(Engine::Plain));
}

#[test]
fn every_option_together() {
    let mut random = Rng::with_seed(3);
    let keys = [
        "-label",
        "neighbours",
        "turn,x",
        "abs(label-here)",
        "visited(x+1,y),domino",
        "crossings,-routes",
        "exits,-dy",
        "visits",
        "abs(x)+abs(y),-y",
        "x^9%7,visits",
    ];
    let tests = ["label%3!=walker", "crossings==0", "routes>0", "dx!=previous_dx", "composite(label) or moves%2"];
    for _ in 0..400 {
        let walkers = pick(&mut random, &[1, 1, 2, 3]);
        let piece = |_| match random.u8(..5) {
            0 => format!("cycle:{}", pick(&mut random, &["1,2/1,3", "0,1/0,1/1,2+1,3", "1,1/2,3"])),
            _ => leaper(&mut random, 4),
        };
        let pieces: Vec<_> = (0..walkers).map(piece).collect();
        let mut spec = setting(&mut random, &pieces, 16_384);
        let mut sometimes = |choices: &[&str]| (random.u8(..3) == 0).then(|| pick(&mut random, choices).to_owned());
        (spec.walk.prefer, spec.walk.allow) = (sometimes(&keys), sometimes(&tests));
        (spec.walk.visits, spec.walk.shift) = (sometimes(&["2", "3"]), sometimes(&["1,0", "-1,-2"]));
        (spec.walk.backtrack, spec.walk.nearest) = (sometimes(&[""]).is_some(), sometimes(&[""]).is_some());
        assert_twins(&spec.walk_rule().unwrap(), 150, &mut random);
    }
}

/// With a range the plain engine looks at every cell, so this checks where the other searches stop.
#[test]
fn riders_and_jumpers_stop_looking_only_where_nothing_can_win() {
    let mut random = Rng::with_seed(4);
    for _ in 0..200 {
        let piece = pick(&mut random, &["rook", "bishop", "queen", "nightrider", "rook+knight", "anywhere"]);
        let mut spec = setting(&mut random, &[piece.into()], 0);
        spec.walk.allow = random.bool().then(|| "label%5!=2".into());
        spec.walk.nearest = piece == "anywhere" || random.u8(..3) == 0;
        spec.walk.prefer = spec.walk.nearest.then(|| "-label".into()).or(Some("label".into()));
        (spec.walk.blocked, spec.walk.stop_first) =
            (piece != "anywhere" && random.bool(), piece == "queen" && random.bool());
        let unlimited = spec.walk_rule().unwrap();
        spec.walk.range = Some(if piece == "anywhere" { "14" } else { "100" }.into());
        let limited = spec.walk_rule().unwrap();
        assert_twins(&limited, 40, &mut random);
        assert_eq!(play(&unlimited, 40, Engine::Fast), play(&limited, 40, Engine::Plain), "{}", limited.name());
    }
}

#[test]
fn riders_pass_over_long_runs_and_high_labels_without_missing_a_cell() {
    let mut random = Rng::with_seed(7);
    for _ in 0..60 {
        let piece = pick(&mut random, &["rook", "bishop", "queen", "nightrider", "DD+moves:0,1x"]);
        let mut spec = setting(&mut random, &[piece.into()], 40);
        if random.bool() {
            let start = Some(random.u32(1..3000).to_string());
            (spec.board, spec.rotate, spec.walk) =
                (Some("hilbert".into()), Some(90 * random.i64(0..4)), Default::default());
            spec.walk.start = start;
        }
        spec.walk.range = Some("70".into());
        spec.walk.allow = (random.u8(..4) == 0).then(|| "label%31!=2".into());
        assert_twins(&spec.walk_rule().unwrap(), 700, &mut random);
    }
}

#[test]
fn a_jump_to_any_label_is_the_jump_of_a_range_that_reaches_them_all() {
    for allow in ["prime(label) and gcd(dx,dy)==1", "gcd(dx,dy)>1 and label%3==0", "not visited(x+1,y)"] {
        let walk = |range| rule(&format!("pieces = ['anywhere']\nwalk = {{ {range} allow = '{allow}' }}"));
        assert_eq!(play(&walk(""), 60, Engine::Fast), play(&walk("range = 24,"), 60, Engine::Plain), "{allow}");
    }
}

#[test]
fn jumps_between_primes() {
    let mut random = Rng::with_seed(5);
    for _ in 0..40 {
        let (range, first) = (pick(&mut random, &[1, 2, 3, 4, 5, 6, 7, 33]), random.u8(0..=1));
        let (start, backtrack) = (1 + random.u32(..3).pow(4) * random.u32(..20_000), random.bool());
        let walk = format!("range = {range}, start = {start}, backtrack = {backtrack}, allow = 'prime(label)'");
        let rule = rule(&format!("pieces = ['anywhere']\nfirst = {first}\nwalk = {{ {walk} }}"));
        assert_twins(&rule, 60_000 / (range * range + 20), &mut random);
    }
}

#[test]
fn seeking() {
    assert_twins(&rule("pieces = ['zebra']\nboard = 'gnomon'\nwalk.seek = true"), 200, &mut Rng::with_seed(6));
}

#[test]
#[ignore = "the plain engine takes a minute"]
fn long_walks() {
    let primes = "pieces = ['anywhere']\nfirst = 1\nwalk = { range = 11, allow = 'prime(label)' }";
    for table in ["pieces = ['gnu']", "pieces = ['1,999']", "pieces = ['king+knight']\nboard = 'hex'", primes] {
        let outcome = |engine| start(&rule(table), 20_000_000, engine).finish(&mut ()).unwrap();
        assert_eq!(outcome(Engine::Fast), outcome(Engine::Plain), "{table}");
    }
}
