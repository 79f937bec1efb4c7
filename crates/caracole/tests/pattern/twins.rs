//! Seeded random rules: everything in a report is read again, cell by cell, from the whole board.

use std::collections::HashMap;

use caracole::Status;
use caracole::board::{Board, Cell};
use caracole::pattern::{self, Classification, Comparison, Report, Settings, Verdict, classify, turn_orders};
use caracole::place::{Line, Options, Run, Size};
use caracole::proof::Search;
use caracole::rule::{PlacementRule, RuleSpec};
use fastrand::Rng;

/// The symbol of every cell within a radius: 0 if vacant, k for army k.
fn whole_board(rule: &PlacementRule, radius: u64) -> HashMap<Cell, usize> {
    let mut cells = HashMap::new();
    let mut sink = |line: &Line| {
        cells
            .extend((0..line.span().len).map(|at| (line.span().cell(at), line.army_at(at).map_or(0, |army| army + 1))));
    };
    Run::new(rule, Size::Radius(radius)).unwrap().finish(&mut sink).unwrap();
    cells
}

fn random_rule(random: &mut Rng, board: &str) -> PlacementRule {
    let armies = random.usize(1..=4);
    let piece = |random: &mut Rng| match random.u8(0..4) {
        0 => format!("moves:{},{}/{},1", random.i8(1..3), random.i8(-2..3), random.i8(-2..3)),
        1 => format!("0,{}+1,{}", random.u8(1..3), random.u8(1..3)),
        _ => format!("{},{}", random.u8(0..3), random.u8(1..3)),
    };
    let mut spec = RuleSpec::default();
    spec.pieces = (0..armies).map(|_| piece(random)).collect();
    if random.u8(0..4) == 0 {
        let mut group = || (0..armies).map(|_| if random.u8(0..3) > 0 { '1' } else { '0' }).collect::<String>();
        spec.bars = Some((0..armies).map(|_| group()).collect::<Vec<_>>().join(","));
    }
    (spec.board, spec.mirror, spec.rotate) = (Some(board.to_owned()), random.bool(), Some(180 * random.i64(0..2)));
    spec.placement_rule().unwrap()
}

/// Some rules on each board that can be classified, and more on the spiral.
fn random_rules(seed: u64, each: usize) -> Vec<PlacementRule> {
    let mut random = Rng::with_seed(seed);
    let boards = Board::catalogue()
        .map(|(name, _)| name)
        .filter(|name| !["domino", "digits"].contains(name))
        .chain(["spiral"; 4]);
    let rules = boards.flat_map(|board| vec![board; each]).map(|board| random_rule(&mut random, board));
    rules.filter(|rule| pattern::supports(rule).is_ok()).collect()
}

#[test]
fn sectors_and_edges_are_on_the_board() {
    let (mut regular, mut edges) = (0, 0);
    for rule in random_rules(1, 5) {
        let (report, name) = (classify(&rule, Size::Radius(90)).unwrap(), rule.name());
        let cells = whole_board(&rule, 90);
        for (army, share) in report.densities.armies.iter().enumerate() {
            let count = cells.values().filter(|&&symbol| symbol == army + 1).count();
            assert_eq!(*share, count as f64 / cells.len() as f64, "{name}");
        }
        assert_eq!(serde_json::from_str::<Report>(&serde_json::to_string(&report).unwrap()).unwrap().rule, name);
        let ring: Vec<_> = cells.iter().filter(|&(&cell, _)| rule.board().ring(cell) == 90).collect();
        let in_bands: u64 = report.bands.iter().map(|band| band.width).sum();
        for sector in &report.sectors {
            let Some(tile) = &sector.tile else { continue };
            let fitting = ring.iter().filter(|&&(&cell, &symbol)| tile.army_at(cell) == symbol.checked_sub(1)).count();
            assert!((fitting as u64 + in_bands) as f64 >= (sector.fraction * ring.len() as f64).round(), "{name}");
            assert!(
                ring.iter()
                    .all(|&(&cell, _)| tile.vectors.iter().all(|&by| tile.army_at(cell + by) == tile.army_at(cell)))
            );
        }
        if report.verdict == Verdict::Regular {
            regular += 1;
            edges += check_regular(&rule, &report, &cells);
        }
    }
    assert!(regular >= 20 && edges >= 40, "{regular} regular rules with {edges} edges");
}

#[test]
fn a_proved_pattern_is_regular_from_the_ring_that_its_theorem_gives() {
    let mut random = Rng::with_seed(6);
    let mut proved = 0;
    for _ in 0..30 {
        let pieces = (0..random.usize(2..=3)).map(|_| format!("code:{}", 1 << random.u8(0..9) | 1 << random.u8(0..9)));
        let rule: PlacementRule = pieces.collect::<Vec<_>>().join(" ").parse().unwrap();
        let Some(theorem) = Search::new(&rule, 150).unwrap().finish().unwrap() else { continue };
        let (report, earliest) = (classify(&rule, Size::Radius(600)).unwrap(), theorem.earliest_ring().unwrap());
        assert_eq!(report.verdict, Verdict::Regular, "{}", rule.name());
        assert!(report.settled_ring.abs_diff(earliest) <= 3, "{}: {} and {earliest}", rule.name(), report.settled_ring);
        proved += 1;
    }
    assert!(proved >= 5, "only {proved} rules were proved");
}

/// Returns how many edges it checked.
fn check_regular(rule: &PlacementRule, report: &Report, cells: &HashMap<Cell, usize>) -> usize {
    let value = |fraction: &String| match fraction.split_once('/') {
        Some((above, below)) => above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap(),
        None => fraction.parse().unwrap(),
    };
    let limit = report.limit.as_ref().unwrap();
    assert!((limit.armies.iter().chain([&limit.empty]).map(value).sum::<f64>() - 1.0).abs() < 1e-9, "{}", rule.name());
    let edges = report.sectors.iter().flat_map(|sector| sector.edges.iter().flatten());
    let lines: Vec<_> = edges.chain(report.bands.iter().map(|band| &band.line)).collect();
    for line in &lines {
        let direction = line.direction.unwrap();
        let stride = rule.board().ring(Cell::ORIGIN + direction * 1000) / 1000;
        let back = direction * (line.period.unwrap() / stride) as i64;
        // A tile that runs up to the end of a side need not share the period of what lies beyond it.
        if let Some(symbol) = cells.get(&(line.cell - back)).filter(|_| line.period > Some(1)) {
            assert_eq!(cells[&line.cell], *symbol, "{}: {line:?}", rule.name());
        }
    }
    lines.len()
}

#[test]
fn the_budget_and_the_kind_of_size_change_nothing() {
    for rule in random_rules(2, 1) {
        let by_pieces = classify(&rule, Size::Pieces(2000)).unwrap();
        let mut job = Classification::new(&rule, Size::Radius(by_pieces.radius)).unwrap();
        while job.advance(1000).unwrap() == Status::Running {}
        assert_eq!(job.report(), Some(&by_pieces));
        for extra in [0, 1] {
            let cells = rule.board().cells_within(by_pieces.radius) as u64 + extra;
            assert_eq!(classify(&rule, Size::Cells(cells)).unwrap(), by_pieces);
        }
    }
}

#[test]
fn leads_are_the_turns_between_cursors() {
    for rule in random_rules(3, 1) {
        let cells = whole_board(&rule, 20);
        for point in classify(&rule, Size::Radius(20)).unwrap().lead.points {
            let within = cells.iter().filter(|&(&cell, _)| rule.board().ring(cell) <= point.ring);
            let turns_inside = |army| within.clone().filter(|&(_, &symbol)| symbol == army).count() as u64;
            let turns: Vec<_> = (1..=rule.armies()).map(turns_inside).collect();
            let last = turns.iter().max().unwrap();
            assert_eq!(point.leads, turns.iter().map(|turns| last - turns).collect::<Vec<_>>(), "{}", rule.name());
        }
    }
}

#[test]
fn agreement_is_that_of_the_best_symmetry() {
    for rule in random_rules(4, 1) {
        let given = whole_board(&rule, 18);
        let agreements = Comparison::new(&rule, Size::Radius(18)).unwrap().finish().unwrap();
        let orders = turn_orders(&rule);
        assert_eq!(agreements.len(), orders.len() - 1);
        for (found, order) in agreements.iter().zip(&orders[1..]) {
            let other = whole_board(&order.rule, 18);
            let recoloured =
                |cell| other.get(&cell).map(|symbol| symbol.checked_sub(1).map_or(0, |army| order.order[army] + 1));
            let agreeing = rule.board().grid().symmetries().filter_map(|symmetry| {
                given.iter().map(|(&cell, &symbol)| Some(usize::from(recoloured(symmetry.cell(cell))? == symbol))).sum()
            });
            let best: usize = agreeing.max().unwrap();
            assert_eq!(found.agreement, best as f64 / given.len() as f64, "{}", rule.name());
        }
    }
}

fn period_of_earliest_repeat(items: &[Vec<usize>], repeats: usize) -> Option<u64> {
    let stretches =
        (0..items.len()).flat_map(|start| (1..=(items.len() - start) / repeats).map(move |len| (start, len)));
    let mut repeating =
        stretches.filter(|&(start, len)| (start..start + len * (repeats - 1)).all(|at| items[at] == items[at + len]));
    repeating.next().map(|(_, len)| len as u64)
}

#[test]
fn the_scans_read_rows_and_outlines() {
    let mut random = Rng::with_seed(5);
    for _ in 0..60 {
        let (rule, radius) = (random_rule(&mut random, "spiral"), random.i64(0..50));
        let mut settings = Settings::default();
        (settings.scan_width, settings.scan_repeats) = (random.u64(1..=70), random.u64(2..5));
        let job = Classification::with_options(&rule, Size::Radius(radius as u64), &settings, &Options::default());
        let (scan, cells) = (job.unwrap().finish().unwrap().scan.unwrap(), whole_board(&rule, radius as u64));
        let (width, at) = (scan.width as i64, |x, y| cells.get(&Cell::new(x, y)).copied().unwrap_or(0));
        for strip in scan.edges.iter().chain(&scan.corners) {
            let (dx, dy) = (strip.direction.dx, strip.direction.dy);
            let across = -(width / 2)..width - width / 2;
            let item = |ring: i64| match (dx, dy) {
                (0, _) => across.clone().map(|x| at(x, dy * ring)).collect(),
                (_, 0) => across.clone().map(|y| at(dx * ring, y)).collect(),
                _ => (0..width.min(2 * ring + 1))
                    .flat_map(|back| [at(dx * (ring - back), dy * ring), at(dx * ring, dy * (ring - back))])
                    .collect(),
            };
            let items: Vec<Vec<usize>> = (0..=radius).rev().map(item).collect();
            let expected = period_of_earliest_repeat(&items, scan.repeats as usize);
            assert_eq!(strip.period, expected, "{} at {radius} from the {}, {settings:?}", rule.name(), strip.from);
        }
    }
}
