//! Boards: infinite grids whose cells carry the labels 0, 1, 2, ...
//!
//! ```
//! use caracole::board::{Board, Cell};
//!
//! let spiral = Board::named("spiral")?;
//! assert_eq!(spiral.label(Cell::new(-2, -2)), Some(20));
//! assert_eq!(spiral.cell(2), Some(Cell::new(1, 1)));
//! # Ok::<(), caracole::Error>(())
//! ```

mod builtin;
mod custom;
mod geometry;
#[cfg(test)]
mod laws;
mod lines;
mod names;
mod numbering;
mod overlay;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use custom::BoardSpec;
pub use geometry::Symmetry;
pub use geometry::{Cell, Grid, Offset, Rect};
pub use lines::Span;
pub(crate) use lines::{Lines, Side};
pub use names::CellNames;
pub(crate) use numbering::Numbering;
pub(crate) use overlay::Overlay;

use crate::error::bad_input;
use crate::expr::{NamedTable, Vocabulary};
use crate::number::{grouped, last_where};
use crate::{Memory, Result, text};
use builtin::BUILTINS;

/// The number that a board gives a cell.
pub type Label = u128;

/// No coordinate lies further from 0.
pub const MAX_COORDINATE: u64 = 10_u64.pow(18);

/// The highest first label.
const MAX_FIRST: u64 = 1_000_000_000;

/// A numbered grid.
#[derive(Clone, Debug)]
pub struct Board {
    name: &'static str,
    numbering: Arc<dyn Numbering>,
    overlay: Option<Overlay>,
    tables: Arc<[NamedTable]>,
    first: u64,
    rotation: u32,
    mirrored: bool,
    /// From the numbering's own coordinates to the user's, and back. `None` if they are the same.
    orientation: Option<(Symmetry, Symmetry)>,
}

impl Default for Board {
    /// The square spiral, numbered from 0.
    fn default() -> Self {
        Self::builtin(&BUILTINS[0])
    }
}

impl Board {
    /// The name and description of every built-in board.
    pub fn catalogue() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILTINS.iter().map(|board| (board.name, board.description))
    }

    /// The built-in board of this name, numbered from 0.
    pub fn named(name: &str) -> Result<Self> {
        let found = BUILTINS.iter().find(|board| text::folded(board.name) == text::folded(name));
        let names = BUILTINS.iter().map(|board| board.name);
        found.map(Self::builtin).ok_or_else(|| text::unknown("board", name, names, "`caracole board` lists them"))
    }

    /// A board of one's own, numbered from 0. Its inner rings are checked now, and the others when they are reached:
    /// see [`check`](Self::check).
    pub fn custom(spec: &BoardSpec) -> Result<Self> {
        Self::custom_with(spec, &[])
    }

    pub(crate) fn custom_with(spec: &BoardSpec, tables: &[NamedTable]) -> Result<Self> {
        Ok(Self::new("custom", Arc::new(custom::Custom::new(spec, tables)?), None))
    }

    /// The same board, on which expressions may call these tables.
    pub(crate) fn with_tables(self, tables: Vec<NamedTable>) -> Self {
        Self { tables: tables.into(), ..self }
    }

    pub(crate) fn tables(&self) -> &[NamedTable] {
        &self.tables
    }

    /// Whether it is a user's board whose definition calls the table.
    pub(crate) fn is_defined_by(&self, table: &NamedTable) -> bool {
        self.numbering.calls(table)
    }

    /// What an expression may say about a cell: the [`CellNames`], and the rule's tables.
    pub fn vocabulary(&self) -> Vocabulary {
        CellNames::vocabulary().with_tables(&self.tables)
    }

    /// Lets a user's board keep its labels on this account. Whatever runs on a board calls this first.
    pub fn draw_on(&self, memory: &Memory) {
        self.numbering.draw_on(memory);
    }

    fn builtin(board: &builtin::Builtin) -> Self {
        Self::new(board.name, (board.numbering)(), board.overlay)
    }

    fn new(name: &'static str, numbering: Arc<dyn Numbering>, overlay: Option<Overlay>) -> Self {
        Self {
            name,
            numbering,
            overlay,
            tables: Arc::default(),
            first: 0,
            rotation: 0,
            mirrored: false,
            orientation: None,
        }
    }

    /// The same board with its labels counted from `first`.
    pub fn starting_at(self, first: u64) -> Result<Self> {
        if first > MAX_FIRST {
            let most = grouped(MAX_FIRST);
            return Err(bad_input!("the first label can be at most {most}; it is usually 0 or 1").at("first"));
        }
        Ok(Self { first, ..self })
    }

    /// The same board, mirrored in the x axis if asked, then rotated anticlockwise as it is drawn.
    pub fn oriented(self, degrees: i64, mirrored: bool) -> Result<Self> {
        let turns = self.grid().turns();
        let least = 360 / turns;
        if degrees % i64::from(least) != 0 {
            let error = bad_input!("cannot rotate by {degrees} degrees; this board takes multiples of {least}");
            return Err(error.at("rotate"));
        }
        let rotation = degrees.rem_euclid(360) as u32;
        let steps = if self.is_drawn_downwards() { (turns - rotation / least) % turns } else { rotation / least };
        let symmetry = self.grid().symmetry(steps, mirrored);
        let orientation = (symmetry != Symmetry::IDENTITY).then(|| (symmetry, symmetry.inverse()));
        Ok(Self { rotation, mirrored, orientation, ..self })
    }

    /// The name that `--board` takes, or `custom`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The lowest label.
    pub fn first(&self) -> Label {
        self.first.into()
    }

    /// The rotation in degrees, and whether the board is mirrored.
    pub(crate) fn orientation(&self) -> (u32, bool) {
        (self.rotation, self.mirrored)
    }

    /// The definition of a user's board, in canonical spelling.
    pub(crate) fn definition(&self) -> Option<BoardSpec> {
        self.numbering.spec()
    }

    /// Fails once a user's board has been asked about a ring where its definition breaks, or past its limit.
    ///
    /// Such a question got `None`, as if it were off the board. So call this before trusting what was worked out.
    pub fn check(&self) -> Result<()> {
        self.numbering.check()
    }

    /// The outermost ring, if the board is finite.
    pub fn last_ring(&self) -> Option<u64> {
        self.numbering.last_ring()
    }

    /// How many cells there are, if the board is finite.
    pub fn cell_count(&self) -> Option<u128> {
        self.last_ring().map(|ring| self.cells_within(ring))
    }

    /// The shape of the cells.
    pub fn grid(&self) -> Grid {
        self.numbering.grid()
    }

    /// Whether pictures show y growing down the page.
    pub fn is_drawn_downwards(&self) -> bool {
        self.numbering.is_drawn_downwards()
    }

    /// The label of a cell; `None` off the board or past [`MAX_COORDINATE`].
    pub fn label(&self, cell: Cell) -> Option<Label> {
        Some(self.index(cell)? + self.first())
    }

    /// The cell with a label; `None` if there is none within [`MAX_COORDINATE`].
    pub fn cell(&self, label: Label) -> Option<Cell> {
        self.cell_at(label.checked_sub(self.first())?)
    }

    /// [`label`](Self::label), with an error that says why there is none.
    pub fn require_label(&self, cell: Cell) -> Result<Label> {
        if cell.chebyshev() > MAX_COORDINATE {
            return Err(bad_input!("cell {cell} is too far out; coordinates go up to 1e18"));
        }
        let label = self.label(cell);
        self.check()?;
        label.ok_or_else(|| bad_input!("cell {cell} is off the {} board", self.name))
    }

    /// [`cell`](Self::cell), with an error that says why there is none.
    pub fn require_cell(&self, label: Label) -> Result<Cell> {
        if label < self.first() {
            return Err(bad_input!("there is no label {label}: this board starts at {}", self.first));
        }
        let cell = self.cell(label);
        self.check()?;
        cell.ok_or_else(|| match self.cell_count() {
            Some(count) => bad_input!("there is no label {label}: this board ends at {}", self.first() + count - 1),
            None => bad_input!("label {label} is too far out; coordinates go up to 1e18"),
        })
    }

    /// The second number that a cell carries on the `domino` and `digits` boards.
    pub fn overlay_number(&self, cell: Cell) -> Option<u128> {
        self.overlay?.number(self.native(cell)?)
    }

    /// The ring that holds a cell of the board.
    pub fn ring(&self, cell: Cell) -> u64 {
        self.native(cell).map_or_else(|| cell.chebyshev(), |cell| self.numbering.ring(cell))
    }

    /// How many cells lie on rings 0 to `radius`, which is at most twice [`MAX_COORDINATE`].
    pub fn cells_within(&self, radius: u64) -> u128 {
        self.numbering.cells_within(radius)
    }

    /// The least rectangle that holds rings 0 to `radius`.
    pub fn bounds(&self, radius: u64) -> Rect {
        let bounds = self.numbering.bounds(radius);
        match self.orientation {
            Some((symmetry, _)) if self.grid() == Grid::Square => symmetry.rect(bounds),
            // Every symmetry of the hexagonal grid maps its rings onto themselves.
            _ => bounds,
        }
    }

    /// Rings that include all that meet a rectangle. On every board a ring is convex, and no less than any coordinate.
    pub fn rings_meeting(&self, rect: Rect) -> RangeInclusive<u64> {
        let nearest = |min: i64, max: i64| 0.clamp(min, max).unsigned_abs();
        let farthest = rect.corners().map(|corner| self.ring(corner)).into_iter().max().unwrap_or(0);
        nearest(rect.min.x, rect.max.x).max(nearest(rect.min.y, rect.max.y))..=farthest
    }

    /// The label counted from 0.
    pub(crate) fn index(&self, cell: Cell) -> Option<u128> {
        self.numbering.index(self.native(cell)?)
    }

    pub(crate) fn cell_at(&self, index: u128) -> Option<Cell> {
        let cell = self.numbering.cell(index)?;
        let cell = self.orientation.map_or(cell, |(symmetry, _)| symmetry.cell(cell));
        (cell.chebyshev() <= MAX_COORDINATE).then_some(cell)
    }

    /// Fills `out` with the cells from an index on, and says how many there are: fewer only at the board's end.
    pub(crate) fn cells_from(&self, first: u64, out: &mut [Cell]) -> usize {
        let found = self.numbering.cells(first, out);
        if let Some((symmetry, _)) = self.orientation {
            out[..found].iter_mut().for_each(|cell| *cell = symmetry.cell(*cell));
        }
        found
    }

    /// An index such that the cells from `first` up to it lie in rectangles that pass a test.
    pub(crate) fn skip(&self, first: u64, is_closed: &dyn Fn(Rect) -> bool) -> u64 {
        let Some((symmetry, _)) = self.orientation else { return self.numbering.skip(first, is_closed) };
        self.numbering.skip(first, &|rect| is_closed(symmetry.rect(rect)))
    }

    /// How many rings lie wholly before an index.
    pub(crate) fn rings_before(&self, index: u64) -> u64 {
        if let Some(rings) = self.numbering.rings_before(index) {
            return rings;
        }
        let are_before = |rings: u64| self.end_within(rings - 1) <= index.into();
        let most = self.radius_holding(index) + 1;
        // A user's board numbers each ring that it is asked about, so the search starts from the inside.
        let too_many = (0..=most.ilog2()).map(|power| 1 << power).find(|&rings| !are_before(rings));
        last_where(too_many.unwrap_or(most), are_before)
    }

    /// A test that a rectangle passes only if all its cells are among the first so many.
    pub(crate) fn holding_only(&self, cells: u64) -> impl Fn(Rect) -> bool {
        let rings = self.rings_before(cells);
        move |rect| match self.numbering.end_in(self.orientation.map_or(rect, |(_, back)| back.rect(rect))) {
            Some(end) => end <= cells.into(),
            None => *self.rings_meeting(rect).end() < rings,
        }
    }

    /// One more than the highest index on rings 0 to `radius`.
    pub(crate) fn end_within(&self, radius: u64) -> u128 {
        self.numbering.end_within(radius)
    }

    /// Whether some cell beyond a radius has a lower label than one within it.
    pub(crate) fn has_gaps_within(&self, radius: u64) -> bool {
        self.end_within(radius) != self.cells_within(radius)
    }

    pub(crate) fn lines(&self) -> Option<Lines> {
        let lines = self.numbering.lines()?;
        Some(self.orientation.map_or(lines, |(symmetry, _)| lines.turned(symmetry)))
    }

    /// The line that holds an index, labelled from 0. Where a board has no lines, each cell is one.
    pub(crate) fn span_at(&self, index: u64) -> Option<Span> {
        if let Some(lines) = self.lines() {
            return Some(lines.span(lines.line_of(index).0));
        }
        let start = self.cell_at(index.into())?;
        Some(Span { start, step: Offset::new(1, 0), len: 1, label: index.into(), ring: self.ring(start) })
    }

    /// The rest of the line that holds an index, cut off at `end`.
    pub(crate) fn span_between(&self, index: u64, end: u64) -> Option<Span> {
        let room = end.checked_sub(index).filter(|&room| room > 0)?;
        let line = self.span_at(index)?;
        let passed = (index - line.label as u64) as usize;
        let len = room.min((line.len - passed) as u64) as usize;
        Some(Span { start: line.cell(passed), len, label: index.into(), ..line })
    }

    /// The least radius within which the first `cells` labels lie.
    pub(crate) fn radius_holding(&self, cells: u64) -> u64 {
        self.numbering.radius_holding(cells)
    }

    pub(crate) fn arms(&self) -> u128 {
        self.numbering.arms()
    }

    pub(crate) fn overlay(&self) -> Option<Overlay> {
        self.overlay
    }

    /// A cell as the numbering sees it, before any rotation or mirroring.
    pub(crate) fn native(&self, cell: Cell) -> Option<Cell> {
        (cell.chebyshev() <= MAX_COORDINATE).then(|| self.orientation.map_or(cell, |(_, back)| back.cell(cell)))
    }
}
