//! What an expression may say about a cell.

use std::sync::LazyLock;

use super::builtin::BUILTINS;
use super::{Board, Cell, MAX_COORDINATE, Overlay};
use crate::Result;
use crate::error::bad_input;
use crate::expr::{Expr, Fault, Scope, Vocabulary};

const OWN: [&str; 8] = ["label", "x", "y", "ring", "domino", "digit", "knight_distance", "angle"];

const OFF_BOARD: Fault = Fault::new("a label is asked of a cell that is off that board");

/// The built-in boards that number each cell once.
static OTHERS: LazyLock<Vec<Board>> =
    LazyLock::new(|| BUILTINS.iter().filter(|board| board.overlay.is_none()).map(Board::builtin).collect());

/// The names of a cell, and their values: the [`Scope`] of one cell of a board.
///
/// They are `label`, `x`, `y`, `ring`, `domino`, `digit`, `knight_distance`, `angle`, and the name of each other
/// built-in board, for the label there. Each is also a function of any cell, as in `label(x+1, y)`. The other numberings
/// turn with the board, and their labels start where the board's do.
///
/// ```
/// use caracole::board::{Board, Cell, CellNames};
/// use caracole::expr::Expr;
///
/// let difference = Expr::parse("label - diamond", &CellNames::vocabulary())?;
/// assert_eq!(difference.eval(&mut CellNames::new(&Board::default(), Cell::new(1, 1))), Ok(2 - 7));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CellNames<'a> {
    board: &'a Board,
    cell: Cell,
}

impl<'a> CellNames<'a> {
    /// The slot of `label`.
    pub const LABEL: usize = 0;
    /// The slot of `x`.
    pub const X: usize = 1;
    /// The slot of `y`.
    pub const Y: usize = 2;
    /// The slot of `ring`.
    pub(crate) const RING: usize = 3;
    /// The slot of `domino`.
    pub(crate) const DOMINO: usize = 4;
    /// The slot of `digit`.
    pub(crate) const DIGIT: usize = 5;
    const KNIGHT_DISTANCE: usize = 6;
    const ANGLE: usize = 7;

    /// The slot of each function lies this far past that of its variable.
    pub(super) const VARIABLES: usize = {
        let (mut count, mut board) = (OWN.len(), 0);
        while board < BUILTINS.len() {
            count += BUILTINS[board].overlay.is_none() as usize;
            board += 1;
        }
        count
    };

    /// How many slots the names take. A caller's own names, added to the vocabulary, start here.
    pub(crate) const SLOTS: usize = 2 * Self::VARIABLES;

    /// The names, to parse with or to add to.
    pub fn vocabulary() -> Vocabulary {
        let names = || OWN.into_iter().chain(OTHERS.iter().map(Board::name)).map(|name| name.replace('-', "_"));
        let variables = names().fold(Vocabulary::new(), |vocabulary, name| vocabulary.variable(&name));
        names().fold(variables, |vocabulary, name| vocabulary.function(&name, 2..=2))
    }

    /// The values for one cell. Nothing is worked out until it is asked for.
    pub fn new(board: &'a Board, cell: Cell) -> Self {
        Self { board, cell }
    }

    /// The value of an expression of these names, with an error that names the cell.
    pub fn eval(mut self, expr: &Expr) -> Result<i128> {
        expr.eval(&mut self).map_err(|fault| bad_input!("'{expr}' has no value at cell {}: {fault}", self.cell))
    }

    fn number(&self, slot: usize) -> Option<u128> {
        let native = || self.board.native(self.cell);
        match slot {
            Self::LABEL => self.board.label(self.cell),
            Self::RING => Some(self.board.ring(self.cell).into()),
            Self::DOMINO => Overlay::Domino.number(native()?),
            Self::DIGIT => Overlay::Digits.number(native()?),
            Self::KNIGHT_DISTANCE => Some(knight_distance(self.cell).into()),
            _ => Some(OTHERS.get(slot - OWN.len())?.numbering.index(native()?)? + self.board.first()),
        }
    }
}

impl Scope for CellNames<'_> {
    #[inline]
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        match slot {
            Self::X => Ok(self.cell.x.into()),
            Self::Y => Ok(self.cell.y.into()),
            Self::ANGLE => angle(self.cell),
            _ => self.number(slot).ok_or(OFF_BOARD)?.try_into().map_err(|_| Fault::OVERFLOW),
        }
    }

    fn call(&mut self, slot: usize, arguments: &[i128]) -> Result<i128, Fault> {
        Self::new(self.board, Cell::from_arguments(arguments)?).variable(slot - Self::VARIABLES)
    }
}

impl Cell {
    /// The cell that the two arguments of a function stand for.
    pub(crate) fn from_arguments(arguments: &[i128]) -> Result<Self, Fault> {
        match *arguments {
            [x, y] if x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE.into() => {
                Ok(Self::new(x as i64, y as i64))
            }
            _ => Err(Fault::new("a cell is too far out; coordinates go up to 1e18")),
        }
    }
}

/// Grows with the angle from +x towards +y, by 10^18 a quarter turn. Two cells tie only if they lie on one ray.
///
/// It is the distance along the diamond |x| + |y| = 1 to the cell's ray. Two fractions with denominators up to 10^9
/// differ by at least 10^-18, so rounding down keeps them apart.
fn angle(cell: Cell) -> Result<i128, Fault> {
    const QUARTER: u128 = 10_u128.pow(18);
    let (quarters, along) = match (cell.x, cell.y) {
        (0, 0) => return Ok(0),
        (1.., 0..) => (0, cell.y),
        (..=0, 1..) => (1, cell.x),
        (..0, ..=0) => (2, cell.y),
        (0.., ..0) => (3, cell.x),
    };
    let size = cell.x.unsigned_abs() + cell.y.unsigned_abs();
    if size > 1_000_000_000 {
        return Err(Fault::new("angles are exact only while abs(x) + abs(y) is at most 10^9"));
    }
    Ok((quarters * QUARTER + u128::from(along.unsigned_abs()) * QUARTER / u128::from(size)) as i128)
}

/// The least number of knight's moves from the origin, on the empty plane of squares.
fn knight_distance(cell: Cell) -> u64 {
    let (long, sum) = (cell.chebyshev(), cell.x.unsigned_abs() + cell.y.unsigned_abs());
    match (long, sum) {
        (1, 1) => 3,
        (2, 4) => 4,
        _ => {
            // A move gains at most 2 on one axis and 3 on both, and changes the colour of the cell.
            let least = long.div_ceil(2).max(sum.div_ceil(3));
            least + (least + sum) % 2
        }
    }
}
