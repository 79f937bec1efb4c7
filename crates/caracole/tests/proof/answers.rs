use caracole::board::{Cell, MAX_COORDINATE, Offset, Rect};
use caracole::place::{Line, Options, Run, Size};
use caracole::proof::{Query, Theorem};

use crate::{prove, rule, square};

const RULES: [&str; 8] = [
    "rule:ferz,knight:board=diamond",
    "rule:knight:board=shells",
    "rule:0.1:board=hex",
    "rule:knight,knight:board=antidiagonal",
    "knight",
    "wazir dabbaba",
    "rule:wazir,wazir:rotate=90:mirror:first=1",
    "ferz ferz",
];

/// How many pieces of each army a crop holds.
fn counted(theorem: &Theorem, rect: Rect) -> Vec<u64> {
    let mut counts = vec![0; theorem.rule().armies()];
    let mut add = |line: &Line| (0..line.armies()).for_each(|army| counts[army] += line.count(army));
    theorem.crop(rect, &Options::default()).unwrap().finish(&mut add).unwrap();
    counts
}

#[test]
fn counts_of_every_size_are_those_of_a_run() {
    let mut random = fastrand::Rng::with_seed(3);
    for theorem in RULES.map(prove) {
        let (ring, inside) = (theorem.ring(), theorem.rule().board().cells_within(theorem.ring() - 1) as u64);
        let edges = [Size::Radius(ring - 1), Size::Radius(ring), Size::Cells(inside), Size::Cells(inside + 1)];
        let sized = |_| {
            [Size::Radius(random.u64(..400)), Size::Cells(random.u64(1..500_000)), Size::Pieces(random.u64(1..200_000))]
        };
        for size in (0..6).flat_map(sized).chain(edges) {
            let real = Run::new(theorem.rule(), size).unwrap().finish(&mut ()).unwrap();
            assert_eq!(theorem.counts(size).unwrap(), real.into(), "{} {size:?}", theorem.rule().name());
        }
    }
}

#[test]
fn formulas_give_the_counts() {
    for theorem in RULES.map(prove) {
        for radius in (theorem.ring() - 1..).take(30).chain([10_u64.pow(15) + 7]) {
            for (army, count) in theorem.counts(Size::Radius(radius)).unwrap().armies.into_iter().enumerate() {
                let formulas = theorem.formulas(army);
                let (formula, r) = (formulas[radius as usize % formulas.len()], i128::from(radius));
                assert_eq!(
                    formula.square * r * r + formula.linear * r + formula.constant,
                    count as i128 * formula.divisor
                );
            }
        }
    }
}

#[test]
fn answers_reach_the_last_coordinate_and_no_further() {
    let (theorem, edge) = (prove("knight"), MAX_COORDINATE as i64);
    let totals = theorem.counts(Size::Radius(MAX_COORDINATE)).unwrap();
    assert_eq!(totals.cells, (2 * edge as u128 + 1).pow(2));
    assert_eq!(theorem.counts_of_first(totals.cells).unwrap(), totals);
    assert!((totals.armies[0] as f64 / totals.cells as f64 - 1.0 / 3.0).abs() < 1e-12);
    assert!(theorem.counts(Size::Pieces(u64::MAX)).is_ok());
    assert!(theorem.army_at(Cell::new(edge, -edge)).is_ok());
    assert!(theorem.army_at(Cell::new(edge + 1, 0)).is_err());
    assert!(theorem.counts(Size::Radius(MAX_COORDINATE + 1)).is_err());
    assert!(theorem.counts_of_first(totals.cells + 1).is_err());
    assert!(theorem.counts(Size::Cells(0)).is_err());
    assert!(theorem.crop(square(MAX_COORDINATE), &Options::default()).is_err());
    assert!(theorem.overview(square(MAX_COORDINATE), 1000, &Options::default()).is_err());
}

#[test]
fn far_knights_leave_each_other_alone() {
    let theorem = prove("knight knight");
    for corner in [
        Cell::new(130, 10_i64.pow(15)),
        Cell::new(-(10_i64.pow(18)) + 2, 10_i64.pow(18) - 32),
        Cell::new(10_i64.pow(17), -15),
    ] {
        for cell in (0..900).map(|number| corner + Offset::new(number % 30, number / 30)) {
            let army = theorem.army_at(cell).unwrap();
            let leaps = theorem.rule().cycles()[0][0].leaps().iter();
            let attackers: Vec<usize> = leaps.filter_map(|&leap| theorem.army_at(cell + leap).unwrap()).collect();
            match army {
                Some(army) => assert!(!attackers.contains(&(1 - army)), "{cell}"),
                None => assert!(attackers.contains(&0) && attackers.contains(&1), "{cell}"),
            }
        }
    }
}

#[test]
fn a_crop_has_each_cell_of_its_rectangle_once() {
    let mut random = fastrand::Rng::with_seed(4);
    for theorem in RULES.map(prove) {
        for reach in [20, 100, 100, 10_i64.pow(17)] {
            let x = random.i64(-reach..reach);
            let corner = Cell::new(x, [x, -x, random.i64(-reach..reach)][random.usize(..3)] - 10);
            let rect = Rect::between(corner, corner + Offset::new(random.i64(-80..80), random.i64(0..5)));
            let mut labels = Vec::new();
            let mut check = |line: &Line| {
                for position in 0..line.span().len {
                    let (cell, label) = (line.span().cell(position), line.span().label + position as u128);
                    assert!(rect.contains(cell));
                    assert_eq!(theorem.rule().board().label(cell), Some(label));
                    let real =
                        Query::new(theorem.rule(), cell, 50, &Options::default()).and_then(|mut query| query.finish());
                    let real = if line.span().ring <= 50 { real.unwrap().army } else { theorem.army_at(cell).unwrap() };
                    assert_eq!(line.army_at(position), real);
                    labels.push(label);
                }
            };
            theorem.crop(rect, &Options::default()).unwrap().finish(&mut check).unwrap();
            assert!(labels.is_sorted_by(|a, b| a < b));
            let cells = (rect.min.x..=rect.max.x).flat_map(|x| (rect.min.y..=rect.max.y).map(move |y| Cell::new(x, y)));
            assert_eq!(labels.len(), cells.filter_map(|cell| theorem.rule().board().label(cell)).count());
        }
    }
}

#[test]
fn overviews_are_exact_when_near_and_close_when_far() {
    for theorem in RULES.map(prove) {
        for (scale, centre, tolerance) in
            [(1, 0, 1e-6), (7, 0, 1e-6), (48, 10_i64.pow(16), 1e-6), (70, 0, 0.03), (500, 0, 0.03)]
        {
            let corner = Cell::new(centre - 3 * scale - 2, centre - 2 * scale - 1);
            let rect = Rect::between(corner, corner + Offset::new(6 * scale - 1, 5 * scale - 1 - scale / 2));
            let mut overview = theorem.overview(rect, scale as u64, &Options::default()).unwrap();
            overview.finish().unwrap();
            assert_eq!((overview.columns(), overview.rows()), (6, 5));
            for (column, row) in (0..30).map(|pixel| (pixel % 6, pixel / 6)) {
                let min = corner + Offset::new(column, row) * scale;
                let pixel = Rect::between(min, Cell::new(min.x + scale - 1, rect.max.y.min(min.y + scale - 1)));
                for (&share, count) in
                    overview.shares(column as usize, row as usize).iter().zip(counted(&theorem, pixel))
                {
                    let real = count as f64 / (pixel.width() * pixel.height()) as f64;
                    assert!((f64::from(share) - real).abs() < tolerance, "{} {pixel:?}", theorem.rule().name());
                }
            }
        }
    }
}

#[test]
fn densities_and_wedges_are_exact() {
    let densities = prove("knight").densities();
    assert_eq!((densities.armies, densities.empty), (vec!["1/3".to_owned()], "2/3".to_owned()));
    let theorem = prove("knight ferz");
    assert_eq!(theorem.densities().armies, ["1/2", "1/2"]);
    let slopes: Vec<_> = theorem.sectors().iter().take(3).map(|sector| sector.slopes.join(" ")).collect();
    assert_eq!(slopes, ["-1 -1/2", "-1/2 1/2", "1/2 1"]);
}

#[test]
fn two_knights_share_the_plane_equally() {
    let theorem = prove("knight knight");
    let shares = theorem.shares(square(MAX_COORDINATE)).unwrap();
    assert!(shares.iter().all(|share| (share - 0.5).abs() < 0.01), "{shares:?}");
}

#[test]
fn a_far_overview_is_the_shares_of_its_pixels() {
    let (theorem, scale) = (prove("knight threeleaper"), 10_i64.pow(16));
    let rect = Rect::between(Cell::new(-20 * scale, -9 * scale), Cell::new(17 * scale - 1, 12 * scale - 1));
    let mut overview = theorem.overview(rect, scale as u64, &Options::default()).unwrap();
    overview.finish().unwrap();
    for (column, row) in (0..37 * 21).map(|pixel| (pixel % 37, pixel / 37)) {
        let min = rect.min + Offset::new(column, row) * scale;
        let alone = theorem.shares(Rect::between(min, min + Offset::new(scale - 1, scale - 1))).unwrap();
        let shares = overview.shares(column as usize, row as usize);
        assert!(shares.iter().zip(alone).all(|(&share, alone)| (f64::from(share) - alone).abs() < 1e-6), "{min}");
    }
}

#[test]
fn a_query_simulates_when_near_and_proves_when_far() {
    let ask = |text, cell, max_ring| Query::new(&rule(text), cell, max_ring, &Options::default())?.finish();
    let near = ask("knight knight", Cell::new(146, 4110), 20_000).unwrap();
    assert_eq!((near.army, near.theorem.is_some()), (Some(1), false));
    let far = ask("knight knight", Cell::new(146, 10_i64.pow(15)), 20_000).unwrap();
    assert_eq!((far.army, far.theorem.is_some()), (Some(0), true));
    assert_eq!(ask("queen", Cell::new(0, 0), 100).unwrap().army, Some(0));
    for (text, cause) in [("knight zebra", "no proof found up to ring 300"), ("queen", "rider")] {
        let error = ask(text, Cell::new(0, 10_i64.pow(9)), 300).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("4.0e18 cells"), "{error}");
    }
}
