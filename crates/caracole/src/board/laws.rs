//! Laws that every board keeps, in every orientation. A new built-in board is tested by being listed.

use super::{Board, BoardSpec, Cell, Grid, MAX_COORDINATE, Rect};

const RADIUS: u64 = 9;

fn own_boards() -> Vec<Board> {
    let tables = [
        "region = 'y >= 0'\nrings = 'diamond'\nlabel = 'half_zigzag'",
        "region = 'x >= 0 and y >= 0'\nlabel = 'hilbert'",
        "region = 'x > 1'\nrings = 'circle'\norder = 'ring, y, x'",
        "region = 'x >= 0'\ngrid = 'hex'\norder = 'hex'",
        "region = 'x != y'\nradius = 4\norder = 'y, x'",
    ];
    tables.map(|table| Board::custom(&toml::from_str::<BoardSpec>(table).unwrap()).unwrap()).into()
}

fn built_in_boards() -> Vec<Board> {
    Board::catalogue().map(|(name, _)| Board::named(name).unwrap()).collect()
}

fn in_every_orientation(boards: Vec<Board>) -> impl Iterator<Item = Board> {
    boards.into_iter().flat_map(|board| {
        let turns = i64::from(board.grid().turns());
        (0..2 * turns).map(move |n| board.clone().oriented(360 / turns * n, n >= turns).unwrap())
    })
}

fn every_board() -> impl Iterator<Item = Board> {
    in_every_orientation([built_in_boards(), own_boards()].concat())
}

fn square(radius: u64) -> impl Iterator<Item = Cell> {
    let range = -(radius as i64)..=radius as i64;
    range.clone().flat_map(move |y| range.clone().map(move |x| Cell::new(x, y)))
}

#[test]
fn labels_and_cells_are_inverse() {
    for board in every_board().map(|board| board.starting_at(1).unwrap()) {
        for label in 1..=board.cell_count().unwrap_or(500) {
            assert_eq!(board.label(board.cell(label).unwrap()), Some(label), "{}", board.name());
        }
        for cell in square(RADIUS) {
            assert!(board.label(cell).is_none_or(|label| board.cell(label) == Some(cell)), "{}", board.name());
        }
        assert_eq!(board.cell(0), None);
        board.check().unwrap();
    }
}

#[test]
fn counts_and_bounds_are_those_of_the_cells() {
    for (board, radius) in every_board().flat_map(|board| (2..RADIUS).map(move |radius| (board.clone(), radius))) {
        let inside = |&cell: &Cell| board.index(cell).is_some() && board.ring(cell) <= radius;
        let cells: Vec<Cell> = square(RADIUS).filter(inside).collect();
        assert_eq!(board.cells_within(radius), cells.len() as u128, "{}", board.name());
        let highest = cells.iter().filter_map(|&cell| board.index(cell)).max().unwrap();
        assert_eq!(board.end_within(radius), highest + 1, "{}", board.name());
        let bounds = board.bounds(radius);
        assert!(cells.iter().all(|&cell| bounds.contains(cell)), "{}", board.name());
        let Rect { min, max } = bounds;
        let touches = |edge: &dyn Fn(&Cell) -> bool| cells.iter().any(edge);
        let tight = touches(&|c| c.x == min.x) && touches(&|c| c.x == max.x);
        assert!(board.grid() == Grid::Hex || (tight && touches(&|c| c.y == min.y) && touches(&|c| c.y == max.y)));
    }
}

#[test]
fn the_radius_that_holds_some_labels_is_that_of_the_outermost() {
    for board in every_board() {
        let mut outermost = 0;
        for cells in 1..300 {
            outermost = outermost.max(board.cell_at(u128::from(cells - 1)).map_or(0, |cell| board.ring(cell)));
            assert_eq!(board.radius_holding(cells), outermost, "{} {cells}", board.name());
        }
    }
    assert!(built_in_boards().iter().all(|board| board.radius_holding(u64::MAX) > 1 << 30));
}

#[test]
fn lines_agree_with_the_formula() {
    for board in every_board() {
        let Some(lines) = board.lines() else { continue };
        let mut index = 0;
        for span in (0..40).map(|line| lines.span(line)) {
            assert_eq!(span.label, index);
            for cell in (0..span.len).map(|position| span.cell(position)) {
                assert_eq!((board.index(cell), board.ring(cell)), (Some(index), span.ring), "{}", board.name());
                index += 1;
            }
        }
    }
}

#[test]
fn the_furthest_cells_are_exact_and_the_next_are_refused() {
    let far = MAX_COORDINATE as i64;
    let values = [-far, 1 - far, -1, 0, 1, far / 3, far - 1, far];
    for board in in_every_orientation(built_in_boards()) {
        let cells = values.iter().flat_map(|&x| values.map(|y| Cell::new(x, y)));
        let labelled: Vec<_> = cells.filter_map(|cell| Some((cell, board.label(cell)?))).collect();
        assert!(labelled.len() >= 16);
        for (cell, label) in labelled {
            assert_eq!(board.cell(label), Some(cell), "{}", board.name());
            assert_eq!(board.overlay_number(cell).is_some(), board.overlay.is_some());
        }
        assert_eq!([far + 1, i64::MIN, i64::MAX].map(|x| board.label(Cell::new(x, 0))), [None; 3]);
        assert_eq!([u128::MAX, 10_u128.pow(38)].map(|label| board.cell(label)), [None; 2]);
    }
}

#[test]
fn each_board_has_its_published_labels() {
    // Row y = 1, from x = -2 to 3, counted from 1; 0 is off the board.
    let rows = [
        ("spiral", [18, 5, 4, 3, 12, 29]),
        ("diamond", [21, 10, 3, 8, 17, 30]),
        ("antidiagonal", [0, 0, 3, 5, 8, 12]),
        ("zigzag", [0, 0, 2, 5, 9, 12]),
        ("half-zigzag", [15, 6, 3, 8, 11, 24]),
        ("half-rings", [14, 5, 4, 3, 8, 17]),
        ("gnomon", [0, 0, 4, 3, 6, 11]),
        ("shells", [0, 0, 4, 3, 8, 11]),
        ("hilbert", [0, 0, 4, 3, 14, 13]),
        ("spiral2", [10, 8, 6, 4, 15, 32]),
        ("spiral4", [11, 7, 3, 6, 21, 40]),
        ("hex", [14, 4, 3, 10, 23, 42]),
    ];
    let cells = [-2, -1, 0, 1, 2, 3].map(|x| Cell::new(x, 1));
    for (name, row) in rows {
        let board = Board::named(name).unwrap().starting_at(1).unwrap();
        assert_eq!(cells.map(|cell| board.label(cell).unwrap_or(0)), row, "{name}");
    }
    for (name, row) in [("domino", [15, 3, 3, 1, 1, 9]), ("digits", [3, 4, 3, 2, 0, 1])] {
        assert_eq!(cells.map(|cell| Board::named(name).unwrap().overlay_number(cell).unwrap()), row, "{name}");
    }
}

#[test]
fn a_board_is_mirrored_and_then_turned_anticlockwise_as_drawn() {
    let second = |name, degrees, mirrored| Board::named(name).unwrap().oriented(degrees, mirrored).unwrap().cell(2);
    assert_eq!(second("spiral", 90, false), Some(Cell::new(-1, 1)));
    assert_eq!(second("spiral", 0, true), Some(Cell::new(1, -1)));
    assert_eq!(second("spiral", -270, true), Some(Cell::new(1, 1)));
    assert_eq!(second("hex", 60, false), Some(Cell::new(1, 0)));
}
