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
        ("hex", "grid = 'hex'\norder = 'ring, hex'"),
    ];
    for (name, table) in written {
        let (built_in, own) = (Board::named(name).unwrap(), board(table).unwrap());
        assert_eq!((0..30_000).find(|&label| own.cell(label) != built_in.cell(label)), None, "{name}");
        own.check().unwrap();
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
        ("order = 'spiral'\nradius = 2001", "at most 2,000"),
        ("order = 'y, x'\nradius = 800", "too many cells"),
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
    assert_refused(board("label = 'spiral'").unwrap().require_label(Cell::new(2001, 0)), "ring 2,000");
    assert_refused(board("label = 'spiral'").unwrap().require_cell(u128::MAX), "ring 2,000");
    let finite = board("order = 'y, x'\nradius = 2").unwrap();
    assert_eq!((finite.cell_count(), finite.cell(0)), (Some(25), Some(Cell::new(-2, -2))));
    assert_refused(finite.require_cell(25), "ends at 24");
    assert_refused(finite.require_label(Cell::new(3, 0)), "off the");
}
