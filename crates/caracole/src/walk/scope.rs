//! The values of the names in a walk's expressions.

use num_integer::gcd;

use super::Step;
use super::field::{Closed, Stand};
use super::search::LOOK_COST;
use super::trail::Trail;
use super::visits::Visits;
use crate::Result;
use crate::board::{Cell, CellNames, Grid, Label, Offset};
use crate::error::bad_input;
use crate::expr::{Expr, Fault, Scope};
use crate::number::grouped;
use crate::rule::{WalkName, WalkRule};

/// One degree, in the unit of `turn`. No two moves within the greatest range come within ten units of each other.
const DEGREE: i128 = 1_000_000_000_000;

/// What the walk has done so far.
pub(super) struct History<'a> {
    closed: &'a mut dyn Closed,
    visits: &'a Visits,
    trail: &'a Trail,
    /// Whether no number of visits closes a cell.
    never_closes: bool,
}

impl<'a> History<'a> {
    pub(super) fn new(rule: &WalkRule, closed: &'a mut dyn Closed, visits: &'a Visits, trail: &'a Trail) -> Self {
        Self { closed, visits, trail, never_closes: rule.visits.is_none() }
    }

    /// Whether a cell has had all its visits, or any if they have no limit.
    pub(super) fn is_visited(&mut self, cell: Cell) -> bool {
        if self.never_closes { self.visits.count(cell) > 0 } else { self.closed.contains(cell) }
    }
}

/// The scope of one move, made or only considered.
pub(crate) struct MoveNames<'a> {
    rule: &'a WalkRule,
    stand: &'a Stand,
    cell: Cell,
    history: Option<History<'a>>,
    /// The cell's label, if it is at hand.
    pub(super) label: Option<Label>,
    /// Whether a value was needed that the cell alone does not settle.
    pub(super) asked_of_the_move: bool,
    /// Roughly the nanoseconds that the names of the whole walk took.
    pub(super) work: u64,
}

impl<'a> MoveNames<'a> {
    pub(super) fn new(rule: &'a WalkRule, stand: &'a Stand, cell: Cell, history: Option<History<'a>>) -> Self {
        Self { rule, stand, cell, history, label: None, asked_of_the_move: false, work: 0 }
    }

    /// The value of a list's expression for a step that was made after the move `previous`.
    pub(crate) fn of_step(rule: &WalkRule, step: &Step, previous: Offset, expr: &Expr) -> Result<i128> {
        let stand = Stand { walker: step.walker, piece: 0, cell: step.from, previous, moves: step.moves };
        let mut names = MoveNames::new(rule, &stand, step.to, None);
        expr.eval(&mut names).map_err(|fault| names.explain(expr, step.moves, fault).at("list"))
    }

    /// The value of the expression that `key` holds, for the move under consideration.
    #[inline]
    pub(super) fn eval(&mut self, expr: &Expr, key: &'static str) -> Result<i128> {
        expr.eval(self).map_err(|fault| self.explain(expr, self.stand.moves + 1, fault).at(key))
    }

    #[cold]
    fn explain(&self, expr: &Expr, number: u64, fault: Fault) -> crate::Error {
        let label = self.rule.board().label(self.cell).unwrap_or_default();
        bad_input!("'{expr}' has no value at cell {}, label {label}, on move {}: {fault}", self.cell, grouped(number))
    }

    fn history(&mut self) -> Result<&mut History<'a>, Fault> {
        self.history.as_mut().ok_or(Fault::new("the visited cells are not known here"))
    }

    fn is_visited(&mut self, cell: Cell) -> Result<bool, Fault> {
        self.work += LOOK_COST / 2;
        Ok(self.history()?.is_visited(cell))
    }

    /// The cells one leap or one riding step from the candidate.
    fn around(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let from = self.cell;
        self.rule.mover(self.stand.walker, self.stand.piece).steps().map(move |step| from + step)
    }

    fn neighbours(&mut self) -> Result<i128, Fault> {
        self.around().try_fold(0, |count, cell| Ok(count + i128::from(self.is_visited(cell)?)))
    }

    fn exits(&mut self) -> Result<i128, Fault> {
        let rule = self.rule;
        let mut on_board = self.around().filter(|&cell| rule.label(cell).is_some());
        on_board.try_fold(0, |count, cell| Ok(count + i128::from(!self.is_visited(cell)?)))
    }

    fn crossings(&mut self) -> Result<i128, Fault> {
        let trail = self.history()?.trail;
        self.work += trail.looks_for(self.cell - self.stand.cell) * LOOK_COST / 2;
        Ok(trail.crossings(self.stand.cell, self.cell) as i128)
    }

    /// How many of the two L-shaped routes, x first and y first, pass over open cells only.
    fn routes(&mut self) -> Result<i128, Fault> {
        let (from, to) = (self.stand.cell, self.cell);
        let mut clear = 0;
        for corner in [Cell::new(to.x, from.y), Cell::new(from.x, to.y)] {
            let mut between = straight(from, corner).chain(straight(corner, to)).filter(|&cell| cell != to);
            clear += i128::from(between.try_fold(true, |open, cell| Ok(open && !self.is_visited(cell)?))?);
        }
        Ok(clear)
    }

    /// The angle from the previous move to this one, anticlockwise as the board is drawn.
    fn turn(&self) -> i128 {
        let (before, after) = (self.stand.previous, self.cell - self.stand.cell);
        let board = self.rule.board();
        let cross = (before.dx * after.dy - before.dy * after.dx) * if board.is_drawn_downwards() { -1 } else { 1 };
        let dot = double_dot(board.grid(), before, after);
        // Equal angles must give equal numbers.
        let common = gcd(cross, dot).max(1);
        let area = if board.grid() == Grid::Hex { 3_f64.sqrt() } else { 2.0 };
        let angle = ((cross / common) as f64 * area).atan2((dot / common) as f64);
        ((angle.to_degrees() * DEGREE as f64).round() as i128).rem_euclid(360 * DEGREE)
    }
}

/// The cells after `from` up to `to`, along a row or a column.
fn straight(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let way = to - from;
    (1..=way.reach() as i64).map(move |steps| from + Offset::new(way.dx.signum(), way.dy.signum()) * steps)
}

/// Twice the dot product of two moves as they are drawn, which is whole on both grids.
pub(super) fn double_dot(grid: Grid, a: Offset, b: Offset) -> i64 {
    let skew = if grid == Grid::Hex { a.dx * b.dy + a.dy * b.dx } else { 0 };
    2 * (a.dx * b.dx + a.dy * b.dy) + skew
}

impl Scope for MoveNames<'_> {
    #[inline]
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        let Some(name) = WalkName::in_slot(slot) else {
            return match self.label {
                Some(label) if slot == CellNames::LABEL => label.try_into().map_err(|_| Fault::OVERFLOW),
                _ => CellNames::new(self.rule.board(), self.cell).variable(slot),
            };
        };
        self.asked_of_the_move = true;
        let stand = self.stand;
        let cell = self.cell;
        Ok(match name {
            WalkName::Here => CellNames::new(self.rule.board(), stand.cell).variable(CellNames::LABEL)?,
            WalkName::Dx => (self.cell.x - stand.cell.x).into(),
            WalkName::Dy => (self.cell.y - stand.cell.y).into(),
            WalkName::PreviousDx => stand.previous.dx.into(),
            WalkName::PreviousDy => stand.previous.dy.into(),
            WalkName::Turn => self.turn(),
            WalkName::Degree => DEGREE,
            WalkName::Moves => stand.moves.into(),
            WalkName::Walker => stand.walker as i128 + 1,
            WalkName::Neighbours => self.neighbours()?,
            WalkName::Exits => self.exits()?,
            WalkName::Routes => self.routes()?,
            WalkName::Crossings => self.crossings()?,
            WalkName::Visits => self.history()?.visits.count(cell).into(),
            WalkName::Visited => unreachable!("it is a function"),
        })
    }

    fn call(&mut self, slot: usize, arguments: &[i128]) -> Result<i128, Fault> {
        match WalkName::in_slot(slot) {
            Some(_) => {
                self.asked_of_the_move = true;
                Ok(self.is_visited(Cell::from_arguments(arguments)?)?.into())
            }
            None => CellNames::new(self.rule.board(), self.cell).call(slot, arguments),
        }
    }
}
