//! Patterns that the notebook describes, or that have been proved.

use caracole::board::{Cell, Offset};
use caracole::pattern::{Classification, Comparison, Edge, Report, ScanVerdict, Settings, Verdict, turn_orders};
use caracole::place::{Options, Size};
use caracole::rule::PlacementRule;

use crate::report;

fn openings(report: &Report) -> Vec<&Edge> {
    report.sectors.iter().map(|sector| &sector.edges.as_ref().unwrap()[0]).collect()
}

fn fillings(report: &Report) -> Vec<String> {
    report.sectors.iter().map(|sector| sector.filling()).collect()
}

#[test]
fn near_radius_75_the_scan_tells_the_two_orders_of_knight_and_ferz_apart() {
    let verdicts = |radius| ["knight ferz", "ferz knight"].map(|rule| report(rule, radius).scan.unwrap().verdict);
    assert_eq!(verdicts(72), [ScanVerdict::None, ScanVerdict::None]);
    assert_eq!(verdicts(73), [ScanVerdict::None, ScanVerdict::Cross]);
    assert_eq!(verdicts(75), [ScanVerdict::None, ScanVerdict::Cross]);
    assert_eq!(verdicts(79), [ScanVerdict::Cross, ScanVerdict::Cross]);
}

#[test]
fn knight_and_ferz_make_eight_sectors_in_either_order() {
    for (rule, radius) in [("knight ferz", 2000), ("ferz knight", 2000), ("knight ferz", 75), ("ferz knight", 75)] {
        let report = report(rule, radius);
        assert_eq!(report.verdict, Verdict::Regular);
        let slopes: Vec<_> = openings(&report).iter().map(|edge| edge.slope.clone().unwrap()).collect();
        assert_eq!(slopes, ["1/2", "2", "-2", "-1/2"].repeat(2));
        assert_eq!(report.limit.unwrap().armies, ["1/2", "1/2"]);
    }
}

#[test]
fn the_two_orders_of_knight_and_ferz_agree_only_far_out() {
    let rule = "knight ferz".parse().unwrap();
    let agreement = |radius| Comparison::new(&rule, Size::Radius(radius)).unwrap().finish().unwrap()[0].agreement;
    assert!((agreement(500) - 0.976).abs() < 0.001, "{}", agreement(500));
    assert!((agreement(10) - 0.4).abs() < 0.03, "{}", agreement(10));
}

#[test]
fn knight_and_threeleaper_have_edges_a_third_of_the_way_along_two_sides() {
    let report = report("knight threeleaper", 2000);
    assert_eq!(report.verdict, Verdict::Regular);
    let directions: Vec<_> = openings(&report).iter().map(|edge| edge.direction.unwrap()).collect();
    assert_eq!(directions, [(-1, 1), (1, -3), (1, -1), (3, -1)].map(|(dx, dy)| Offset::new(dx, dy)));
}

#[test]
fn the_lone_knight_repeats_a_cross_of_five_and_a_single_piece() {
    let report = report("knight", 2000);
    assert_eq!(report.verdict, Verdict::Regular);
    assert_eq!(report.limit.as_ref().unwrap().armies, ["1/3"]);
    let edges: Vec<_> = openings(&report).iter().map(|edge| (edge.angle, edge.period)).collect();
    assert_eq!(edges, [0.0, 90.0, 180.0, 270.0].map(|angle| (angle, Some(6))));
    for tile in report.sectors.iter().map(|sector| sector.tile.as_ref().unwrap()) {
        assert_eq!((tile.cells(), tile.vectors.map(Offset::reach)), (18, [3, 3]));
        let holds = |x, y| tile.army_at(Cell::new(x, y)).is_some();
        let neighbours = |(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|(x, y)| u8::from(holds(x, y)));
        let pieces = (0..6).flat_map(|x| (0..3).map(move |y| (x, y))).filter(|&(x, y)| holds(x, y));
        let mut touching: Vec<u8> = pieces.map(|cell| neighbours(cell).iter().sum()).collect();
        touching.sort_unstable();
        assert_eq!(touching, [0, 1, 1, 1, 1, 4]);
    }
}

#[test]
fn two_knights_are_red_above_and_black_below_and_change_late() {
    for (radius, settled) in [(2000, 1200..1230), (8000, 4100..4120)] {
        let report = report("knight knight", radius);
        assert_eq!(fillings(&report), ["solid red", "solid black"]);
        assert_eq!(report.sectors[0].bearing(), Some(90.0));
        assert_eq!(report.bands.iter().map(|band| band.line.angle).collect::<Vec<_>>(), [0.0, 90.0, 180.0, 270.0]);
        assert!(settled.contains(&report.settled_ring), "{}", report.settled_ring);
    }
    let soon_after = report("knight knight", 5500);
    assert_eq!(soon_after.verdict, Verdict::Mixed);
    assert!(soon_after.description.contains("too lately"), "{}", soon_after.description);
}

#[test]
fn chaos_is_not_regular() {
    assert_eq!(report("knight zebra", 2000).verdict, Verdict::Irregular);
    let streaked = report("ferz threeleaper", 2000);
    assert_ne!(streaked.verdict, Verdict::Regular);
    assert_eq!((streaked.settled_ring, streaked.limit), (2000, None));
}

#[test]
fn rings_that_each_repeat_but_are_out_of_step_make_no_tile() {
    let report = report("knight knight knight knight", 1500);
    let below_east = report.sectors.iter().find(|sector| (325.0..355.0).contains(&sector.bearing().unwrap())).unwrap();
    assert_eq!((report.verdict, &below_east.tile), (Verdict::Mixed, &None));
}

#[test]
fn narrow_wedges_with_rough_edges_are_sectors_and_not_bands() {
    let report = report("queen knight", 200);
    assert_eq!((report.verdict, report.sectors.len(), report.bands.len()), (Verdict::Mixed, 16, 0));
}

#[test]
fn a_chequerboard_is_one_sector_without_edges() {
    let report = report("ferz ferz", 40);
    assert_eq!((report.verdict, report.sectors.len(), report.bands.len()), (Verdict::Regular, 1, 0));
    assert_eq!(report.sectors[0].edges, None);
    let tile = report.sectors[0].tile.as_ref().unwrap();
    assert_eq!((&tile.rows[..], tile.shift), (&["12".to_owned()][..], 1));
}

#[test]
fn a_tiny_board_says_that_it_is_too_small() {
    for radius in [0, 1, 15] {
        let report = report("ferz ferz", radius);
        assert_eq!((report.verdict, report.radius), (Verdict::Irregular, radius));
        assert!(report.description.starts_with("Too small"));
    }
}

#[test]
fn orders_that_give_the_same_rule_count_once() {
    let count = |rule: &str| turn_orders(&rule.parse().unwrap()).len();
    assert_eq!(["knight knight", "knight ferz knight", "W F D N", "W F D N A"].map(count), [1, 3, 24, 5]);
}

#[test]
fn a_job_past_the_memory_ceiling_is_refused_with_a_radius_that_fits() {
    let rule: PlacementRule = "knight knight".parse().unwrap();
    let mut options = Options::default();
    options.memory = 50_000_000;
    let start = |radius| Classification::with_options(&rule, Size::Radius(radius), &Settings::default(), &options);
    let refusal = start(1_000_000).err().unwrap();
    assert_eq!(refusal.key(), Some("radius"));
    assert!(start(refusal.limit().unwrap()).is_ok(), "{refusal}");
}

#[test]
fn every_variant_is_classified_and_compared() {
    for text in [
        "knight,ferz:turns=1,2,2",
        "cycle:knight/camel,ferz",
        "knight,ferz:facing=east,west.cw",
        "queen,knight:blocked",
    ] {
        let rule: caracole::rule::PlacementRule = format!("rule:{text}").parse().unwrap();
        let counts = caracole::place::Run::new(&rule, Size::Radius(60)).unwrap().finish(&mut ()).unwrap();
        let found = crate::report(&rule.name(), 60);
        assert_eq!(found.densities.armies[1], counts.armies[1] as f64 / counts.cells as f64, "{text}");
        let others = Comparison::new(&rule, Size::Radius(60)).unwrap().finish().unwrap();
        assert_eq!(others.len(), rule.turns().round().len() - 1, "{text}");
    }
}
