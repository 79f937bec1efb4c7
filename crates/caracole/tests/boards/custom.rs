use caracole::Memory;
use caracole::board::{Board, Cell};
use caracole::place::{Run, Size};
use caracole::rule::RuleSpec;

use crate::assert_refused;

fn spec(table: &str) -> RuleSpec {
    RuleSpec::from_toml(format!("pieces = ['knight', 'knight']\n[board]\n{table}").as_bytes()).unwrap()
}

fn board(table: &str) -> caracole::Result<Board> {
    spec(table).checked_board()
}

#[test]
fn a_built_in_board_written_out_has_the_same_cells() {
    let written = [
        ("spiral", "order = 'spiral'"),
        ("diamond", "label = '2*(abs(x)+abs(y))^2 + if(x > 0, y - abs(x) - abs(y), abs(x) + abs(y) - y)'"),
        ("antidiagonal", "region = 'min(x, y) >= 0'\nrings = 'Diamond'\norder = 'x + y, y'"),
        ("hilbert", "region = 'x >= 0 and y >= 0'\nlabel = 'hilbert'"),
        ("spiral2", "label = 'spiral2'"),
        ("wedge", "region = 'y >= abs(x)'\nlabel = 'y^2 + y + x'"),
        ("folded-wedge", "region = 'y >= abs(x)'\norder = 'y * 10^20, x * (-1)^(y+1)'"),
        ("hex", "grid = 'hex'\norder = 'ring, hex'"),
    ];
    for (name, table) in written {
        let (built_in, own) = (Board::named(name).unwrap(), board(table).unwrap());
        assert_eq!((0..30_000).find(|&label| own.cell(label) != built_in.cell(label)), None, "{name}");
        let cells = (0..30_000).step_by(7).map(|label| built_in.cell(label).unwrap());
        assert!(cells.into_iter().all(|cell| own.label(cell) == built_in.label(cell)), "{name}");
        own.check().unwrap();
    }
}

#[test]
fn circles_are_in_the_order_of_their_keys_however_little_is_kept() {
    let mut cells: Vec<Cell> = (-120..=120).flat_map(|y| (-120..=120).map(move |x| Cell::new(x, y))).collect();
    cells.sort_by_key(|cell| (cell.x.pow(2) + cell.y.pow(2), cell.y, cell.x));
    let own = board("rings = 'circle'\norder = 'x^2 + y^2, y, x'").unwrap();
    own.draw_on(&Memory::new(200_000));
    for label in (0..40_000).chain((0..40_000).rev().step_by(97)) {
        assert_eq!((own.cell(label as u128), own.label(cells[label])), (Some(cells[label]), Some(label as u128)));
    }
    own.draw_on(&Memory::new(20_000_000));
    // The count of lattice points in the disc of radius 10,000 is 314,159,053 (A000328).
    assert_eq!(own.cell(314_159_052), Some(Cell::new(0, 10_000)));
    own.check().unwrap();
}

#[test]
fn a_formula_needs_no_table_of_its_cells() {
    let far = [
        ("region = 'x >= 0 and y >= 0'\nradius = 9999\nlabel = '10000*y + x'", 2_345_678, Cell::new(5678, 234)),
        ("region = 'x >= 0 and y >= 0'\nradius = 9999\nlabel = '10000*x + y'", 2_345_678, Cell::new(234, 5678)),
        ("region = 'y >= abs(x)'\nlabel = 'y^2 + y + x'", 2100 * 2100, Cell::new(-2100, 2100)),
    ];
    for (table, label, cell) in far {
        let own = board(table).unwrap();
        own.draw_on(&Memory::new(1_000_000));
        assert_eq!((own.require_cell(label).unwrap(), own.require_label(cell).unwrap()), (cell, label));
    }
    let strip = board("region = '0 <= y < 4 and x >= 0'\nlabel = '4*x + y'").unwrap();
    assert_eq!(strip.cell(200_001), Some(Cell::new(50_000, 1)));
    assert_eq!(strip.label(Cell::new(10_i64.pow(15), 2)), Some(4 * 10_u128.pow(15) + 2));
}

#[test]
fn a_formula_without_lines_stops_at_the_ceiling_and_goes_on_under_a_higher_one() {
    let own = board("label = 'spiral4'").unwrap();
    own.draw_on(&Memory::new(500_000));
    assert!(own.require_cell(100_000).unwrap_err().to_string().contains("memory ceiling of 500 kB"));
    own.draw_on(&Memory::new(5_000_000));
    assert_eq!(own.require_cell(100_000).ok(), Board::named("spiral4").unwrap().cell(100_000));
}

#[test]
fn a_size_crops_a_board_that_is_numbered_across_its_rings() {
    for labelling in ["label = '1100*y + x'", "order = 'y, x'"] {
        let rule = spec(&format!("region = 'x >= 0 and y >= 0'\nradius = 1099\n{labelling}")).placement_rule().unwrap();
        assert_eq!(rule.board().cell_count(), Some(1100 * 1100));
        for (size, cells) in [(Size::Radius(9), 100), (Size::Cells(3000), 3000)] {
            assert_eq!(Run::new(&rule, size).unwrap().finish(&mut ()).unwrap().cells, cells);
        }
    }
}

#[test]
fn a_placement_on_a_written_out_spiral_is_the_usual_one() {
    let counts = |rule| Run::new(&rule, Size::Radius(80)).unwrap().finish(&mut ()).unwrap();
    assert_eq!(counts(spec("label = 'spiral'").placement_rule().unwrap()), counts("knight knight".parse().unwrap()));
}

#[test]
fn faults_are_refused_and_name_the_cells() {
    let faults = [
        ("label = 'domino'", "gives 5 to both (-1,-1) and (0,-1)"),
        ("label = 'spiral + 1'", "skips 0"),
        ("label = 'spiral + (spiral > 5)'", "skips 6"),
        ("label = 'spiral * 10^30'", "skips 1"),
        ("radius = 1\nlabel = 'spiral + (spiral == 8)'", "skips 8: no cell out to ring 1 has it, though (1,-1) has 9"),
        ("label = 'x'", "gives -1 to (-1,-1)"),
        ("label = '1/x'", "at cell (0,0): division by zero"),
        ("label = 'label'", "cannot use `label`"),
        ("order = 'ring'", "ties (-1,-1) with (0,-1)"),
        ("order = 'y, x'", "puts (-1,-1) before (0,0)"),
        ("order = 'spiral'\nregion = '0 <= x < 8 and 0 <= y < 8'", "radius = 7"),
        ("order = 'spiral'\nregion = '0'", "no cell"),
        ("order = 'spiral'\nradius = 10000001", "at most 10,000,000"),
        ("order = 'spiral'\nlabel = 'spiral'", "just one"),
        ("order = 'spiral'\nrings = 'dimond'", "did you mean 'diamond'"),
    ];
    for (table, cause) in faults {
        assert_refused(board(table), cause);
    }
}

#[test]
fn a_fault_far_out_stops_the_run() {
    let far = [("if(x == 90 and y == 0, 5, spiral)", "(-1,0) and (90,0)"), ("spiral + (spiral >= 400)", "skips 400")];
    for (formula, cause) in far {
        for size in [Size::Radius(100), Size::Cells(50_000), Size::Pieces(25_000)] {
            let rule = spec(&format!("label = '{formula}'")).placement_rule().unwrap();
            assert_refused(Run::new(&rule, size).and_then(|mut run| run.finish(&mut ())), cause);
        }
    }
}

#[test]
fn the_limit_and_the_end_are_named() {
    assert_refused(board("order = 'spiral'").unwrap().require_label(Cell::new(10_000_002, 0)), "ring 10,000,000");
    assert_refused(board("label = 'spiral'").unwrap().require_cell(u128::MAX), "ask for less");
    assert_refused(board("order = 'y, x'\nradius = 3000").unwrap().require_cell(0), "too many cells");
    let finite = board("order = 'y, x'\nradius = 2").unwrap();
    assert_eq!((finite.cell_count(), finite.cell(0)), (Some(25), Some(Cell::new(-2, -2))));
    assert_refused(finite.require_cell(25), "ends at 24");
    assert_refused(finite.require_label(Cell::new(3, 0)), "off the");
}
