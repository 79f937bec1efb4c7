//! A piece's moves, as text and as a picture.

use super::board::Typewriter;
use super::{Colour, Diagram, Layout, Metadata, Scene};
use crate::Result;
use crate::board::{Board, Cell, Grid};
use crate::piece::Piece;

const LEAP: Colour = Colour::hex(0xd1342b);
const RIDE: Colour = Colour::hex(0x2b6cb0);

/// How many steps of a rider are shown.
const RIDE_STEPS: i64 = 3;

/// A piece in the middle of an empty plane, and the cells that it reaches.
///
/// ```
/// use caracole::picture::MoveChart;
///
/// let chart = MoveChart::new(&"silver".parse()?, false)?;
/// assert_eq!(chart.text(), ". . . . .\n. x x x .\n. . O . .\n. x . x .\n. . . . .");
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveChart {
    piece: Piece,
    downwards: bool,
    cells: Vec<Cell>,
}

impl MoveChart {
    /// With y growing down the page if `downwards`. Refuses a piece that reaches too far to draw.
    pub fn new(piece: &Piece, downwards: bool) -> Result<Self> {
        let plane = Board::named(if piece.grid() == Grid::Hex { "hex" } else { "spiral" })?;
        let furthest = piece.leaps().iter().copied().chain(piece.rides().iter().map(|&step| step * RIDE_STEPS));
        let radius = furthest.map(|offset| plane.ring(Cell::ORIGIN + offset)).max().unwrap_or(0);
        Ok(Self { piece: piece.clone(), downwards, cells: Diagram::cells_within(&plane, radius.max(2))? })
    }

    /// The moves in characters: `O` is the piece, `x` a leap, and `*` a cell that it rides to.
    pub fn text(&self) -> String {
        let mut page = Typewriter::new(self.piece.grid(), self.downwards, 1);
        for &cell in &self.cells {
            page.write(cell, self.mark(cell).map_or(".", |(sign, _)| sign));
        }
        page.finish()
    }

    /// Where the cells lie, at a scale that suits their number. It may be scaled again.
    pub fn layout(&self) -> Layout {
        let layout = Layout::around(self.piece.grid(), self.downwards, self.cells.iter().copied());
        layout.scaled((900 / layout.size().0).clamp(2, 48) as f64)
    }

    /// The picture: leaps are red dots, and rides blue dots on a line.
    pub fn scene(&self, layout: Layout) -> Result<Scene> {
        let mut diagram = Diagram::new(layout, self.cells.clone())?;
        diagram.chequer();
        for &step in self.piece.rides() {
            // Far enough to leave the page, which shows that the ride goes on.
            let steps = (self.cells.len().isqrt() as u64).div_ceil(step.reach()) as i64;
            let ends = [Cell::ORIGIN, Cell::ORIGIN + step * steps].map(|cell| layout.centre(cell));
            diagram.scene.line(ends, RIDE.faded(0.45), layout.scale() / 16.0);
        }
        for &cell in &self.cells {
            if let Some((_, colour)) = self.mark(cell) {
                diagram.disc(cell, if cell == Cell::ORIGIN { 0.76 } else { 0.42 }, colour);
            }
        }
        diagram.scene.metadata = Metadata::new(self.piece.to_string());
        Ok(diagram.scene)
    }

    fn mark(&self, cell: Cell) -> Option<(&'static str, Colour)> {
        let offset = cell - Cell::ORIGIN;
        if cell == Cell::ORIGIN {
            Some(("O", Colour::INK))
        } else if self.piece.leaps().binary_search(&offset).is_ok() {
            Some(("x", LEAP))
        } else {
            self.piece.attacks(offset).then_some(("*", RIDE))
        }
    }
}
