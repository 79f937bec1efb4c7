//! Each army's own copy of the numbering.

use std::fmt;

use super::army_name;
use crate::board::{Board, Cell, Grid, Offset};
use crate::text::{self, folded, quoted};
use crate::{Result, bad_input};

/// The points of the compass, on a page where y grows upwards.
const SQUARE: &[(&str, Offset)] = &[
    ("east", Offset::new(1, 0)),
    ("north", Offset::new(0, 1)),
    ("west", Offset::new(-1, 0)),
    ("south", Offset::new(0, -1)),
];
const HEX: &[(&str, Offset)] = &[
    ("east", Offset::new(1, 0)),
    ("north-east", Offset::new(0, 1)),
    ("north-west", Offset::new(-1, 1)),
    ("west", Offset::new(-1, 0)),
    ("south-west", Offset::new(0, -1)),
    ("south-east", Offset::new(1, -1)),
];

/// A turned copy must hold the same cells as the board, and is compared with it out to here.
const RINGS_COMPARED: u64 = 20;

/// A copy of the board's numbering, turned so that its first step goes a given way, as the board is drawn.
#[derive(Clone, Debug)]
pub struct Facing {
    direction: &'static str,
    clockwise: bool,
    board: Board,
}

impl Facing {
    /// Reads one facing for each army. There are none if every army faces as the board does.
    pub(super) fn parse_list(text: &str, board: &Board, armies: usize) -> Result<Option<Vec<Self>>> {
        let words: Vec<&str> = text.split(',').collect();
        if words.len() != armies {
            return Err(bad_input!(
                "the facing {} needs one direction for each army, {armies} in all, like east,west:cw",
                quoted(text)
            ));
        }
        let parse = |(army, word)| Self::parse(word, board).map_err(|error| error.within(army_name(army)));
        let list = words.into_iter().enumerate().map(parse).collect::<Result<Vec<_>>>()?;
        Ok(list.iter().any(|facing| facing.board.orientation() != board.orientation()).then_some(list))
    }

    fn parse(word: &str, board: &Board) -> Result<Self> {
        let (direction, sense) = word.split_once([':', '.']).unwrap_or((word, "ccw"));
        let clockwise = match folded(sense).as_str() {
            "cw" => true,
            "ccw" | "acw" => false,
            _ => return Err(bad_input!("cannot read the facing {}; only :cw may follow a direction", quoted(word))),
        };
        let compass = if board.grid() == Grid::Hex { HEX } else { SQUARE };
        let names: Vec<&str> = compass.iter().map(|&(name, _)| name).collect();
        let Some(&(direction, step)) = compass.iter().find(|(name, _)| folded(name) == folded(direction)) else {
            return Err(text::unknown("direction", direction, names.clone(), &format!("write {}", names.join(", "))));
        };
        let least = 360 / i64::from(board.grid().turns());
        let orientations = (0..360).step_by(least as usize).flat_map(|degrees| [(degrees, false), (degrees, true)]);
        let mut copies = orientations.filter_map(|(degrees, mirrored)| board.clone().oriented(degrees, mirrored).ok());
        let copy = copies.find(|copy| opening(copy) == Some((step, clockwise))).ok_or_else(|| {
            bad_input!("the {} board does not open with a step to a neighbour and then a turn", board.name())
        })?;
        let facing = Self { direction, clockwise, board: copy };
        if !facing.covers(board) {
            return Err(bad_input!(
                "facing {facing}, the {} board would cover other cells; choose a facing that maps it onto itself",
                board.name()
            ));
        }
        Ok(facing)
    }

    fn covers(&self, board: &Board) -> bool {
        let indices = 0..board.cells_within(RINGS_COMPARED);
        indices.map_while(|index| self.board.cell_at(index)).all(|cell| board.index(cell).is_some())
    }

    /// The copy. Its labels give the order in which the army looks at cells, and are never shown.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// The first step of a numbering as it is drawn, and whether it then turns clockwise.
fn opening(board: &Board) -> Option<(Offset, bool)> {
    let flip = board.grid().symmetry(0, board.is_drawn_downwards());
    let drawn = |index| board.cell_at(index).map(|cell: Cell| flip.cell(cell));
    let start = drawn(0)?;
    let step = drawn(1)? - start;
    let mut sides = (2..64).map_while(drawn).map(|cell| step.dx * (cell - start).dy - step.dy * (cell - start).dx);
    Some((step, sides.find(|&side| side != 0)? < 0))
}

/// The canonical spelling, like `west.cw`: in a rule's name a colon would open the next key.
impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.direction, if self.clockwise { ".cw" } else { "" })
    }
}
