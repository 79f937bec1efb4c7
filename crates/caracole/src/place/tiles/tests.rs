//! The tile engine on boards of many tiles, where the plain engine would take minutes for a rider.

use fastrand::Rng;

use crate::Status;
use crate::board::Board;
use crate::hash::HashSet;
use crate::piece::Ride;
use crate::place::{Line, Options, Run, Size};
use crate::rule::{PlacementRule, RuleSpec};
use crate::vector::levels;

/// Plays riders that go both ways with a set of their tracks, until a cursor has passed so many cells. Returns the
/// whole rounds, and the index and army of their pieces.
fn by_sets(rule: &PlacementRule, cells: u128) -> (u64, Vec<(u128, usize)>) {
    let (armies, round) = (rule.armies(), rule.turns().round().len());
    let (mut closed, mut tracks) = (HashSet::default(), HashSet::default());
    let (mut rides, mut cursors) = (vec![Vec::<Ride>::new(); armies], vec![0; armies]);
    let mut pieces = Vec::new();
    loop {
        let turn = rule.turns().at(pieces.len() as u64);
        let (army, piece) = (turn.army, rule.piece(turn));
        let is_open = |&cell: &_| {
            !closed.contains(&(army, cell))
                && !rides[army].iter().any(|ride| tracks.contains(&(army, ride.step, ride.track(cell))))
        };
        let board = rule.board_of(army);
        let Some(cell) = (cursors[army]..cells).filter_map(|index| board.cell_at(index)).find(is_open) else { break };
        cursors[army] = board.index(cell).unwrap();
        pieces.push((rule.board().index(cell).unwrap(), army));
        closed.extend((0..armies).map(|any| (any, cell)));
        for target in (0..armies).filter(|&target| rule.bars().bars(army, target)) {
            closed.extend(piece.leaps().iter().map(|&leap| (target, cell + leap)));
            for ride in Ride::all(piece) {
                if tracks.insert((target, ride.step, ride.track(cell))) && !rides[target].contains(&ride) {
                    rides[target].push(ride);
                }
            }
        }
    }
    pieces.truncate(pieces.len() / round * round);
    pieces.sort_unstable();
    ((pieces.len() / round) as u64, pieces)
}

fn random_rule(random: &mut Rng) -> PlacementRule {
    let boards = Board::catalogue().map(|(name, _)| name).filter(|name| !["domino", "digits"].contains(name));
    let board = random.choice(Vec::from_iter(boards)).unwrap();
    let leapers = ["knight", "king", "camel", "0,3", "0,20+1,40", "cycle:knight/king", "moves:1,0/-2,1/3,3/0,-1"];
    let armies = [2, 2, 2, 3, 3, 4, 7, 14][random.usize(..8)];
    let mut pieces: Vec<_> = (0..armies).map(|_| random.choice(leapers).unwrap()).collect();
    pieces[random.usize(..armies)] =
        random.choice(["bishop", "rook", "nightrider", "bishop+knight", "knight"]).unwrap();
    let mut spec = RuleSpec::from_words(&pieces).unwrap();
    (spec.board, spec.mirror) = (Some(board.into()), random.bool());
    spec.rotate = Some(random.i64(0..4) * if board == "hex" { 60 } else { 90 });
    if random.u8(..3) == 0 {
        // A rider that barred itself would be out of sight at once.
        let mut bar = |from: usize, to| random.bool() && (from != to || !pieces[from].contains(['b', 'r']));
        let rows = (0..armies).map(|from| (0..armies).map(|to| if bar(from, to) { '1' } else { '0' }).collect());
        spec.bars = Some(rows.collect::<Vec<String>>().join(","));
    }
    if board == "spiral" || !pieces.iter().any(|piece| piece.contains(['b', 'r'])) {
        let mut faced = spec.clone();
        let ways = (0..armies).map(|_| random.choice(["east", "east", "east:cw", "north", "west:cw"]).unwrap());
        faced.facing = Some(Vec::from_iter(ways).join(","));
        spec = if faced.placement_rule().is_ok() { faced } else { spec };
    }
    spec.placement_rule().unwrap()
}

#[test]
fn dense_rules_agree_with_sets_of_tracks() {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    for &level in levels().iter().cycle().take(120) {
        let rule = random_rule(&mut random);
        let (rounds, expected) = by_sets(&rule, 100_000 / rule.armies() as u128);
        let mut options = if rule.has_riders() { Options::default() } else { Options::default().by_turns() };
        options.tuning.level = level;
        let (mut run, mut pieces) = (Run::with_options(&rule, Size::Pieces(rounds), &options).unwrap(), Vec::new());
        let mut sink = |line: &Line<'_>| {
            for army in 0..line.armies() {
                pieces.extend(line.positions(army).map(|at| (line.span().label + at as u128, army)));
            }
        };
        while run.advance(1 << random.u32(8..22), &mut sink).unwrap() == Status::Running {}
        pieces.sort_unstable();
        assert!(pieces == expected, "{}", rule.name());
        compared += pieces.len();
    }
    assert!(compared > 1_000_000, "{compared}");
}

#[test]
fn lone_pieces_far_out_are_packed() {
    let rule = "rule:rook,knight,knight,rook:board=hex:bars=1101,1011,1101,1110".parse().unwrap();
    let options = Options { memory: 20_000_000, ..Options::default() };
    let counts = Run::with_options(&rule, Size::Radius(120), &options).unwrap().finish(&mut ()).unwrap();
    assert_eq!(counts.cells, 1 + 3 * 120 * 121);
}
