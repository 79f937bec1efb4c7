//! An overview that a theorem gives without visiting the cells.

use super::geometry::Geometry;
use crate::board::{Board, Cell, Rect};
use crate::job::Progress;
use crate::picture::layer::Rows;
use crate::picture::{Colour, Palette};
use crate::source::Source;
use crate::{Pace, Result, Status};

/// Up to this many cells a pixel, each cell is drawn. Beyond it the theorem's shares are.
pub(super) const EXACT_PITCH: u64 = 48;

/// The average colours of squares of cells that are no larger than the pixels.
pub(super) struct Shares {
    /// By rows, from the least y.
    colours: Vec<Vec<Colour>>,
    geometry: Geometry,
    rect: Rect,
    pitch: u64,
    board: Board,
    /// The outermost ring of the result.
    radius: u64,
}

impl Shares {
    /// Whether a picture is drawn this way.
    pub(super) fn suit(source: &Source, geometry: &Geometry) -> bool {
        source.theorem().is_some() && geometry.pitch() > EXACT_PITCH
    }

    /// Those of `rect`, which holds some rows of the picture.
    pub(super) async fn new(
        source: &Source,
        (geometry, radius): (Geometry, u64),
        rect: Rect,
        palette: &Palette,
        pace: &Pace,
    ) -> Result<Self> {
        let theorem = source.theorem().expect("shares suit only a source with a theorem");
        let pitch = geometry.pitch();
        let mut overview = theorem.overview(rect, pitch, source.options())?;
        while overview.advance(pace.budget().work)? == Status::Running {
            pace.spend(u64::MAX, Progress::new(0, None, "rows")).await;
        }
        let mut colours = Vec::new();
        for row in 0..overview.rows() {
            let mut last: (&[f32], Colour) = (&[], Colour::CLEAR);
            let mixed = (0..overview.columns()).map(|column| overview.shares(column, row)).map(|shares| {
                if shares != last.0 {
                    last = (shares, palette.mix(shares));
                }
                last.1
            });
            colours.push(mixed.collect());
            pace.spend(10 * overview.columns() as u64, Progress::new(row as u64, overview.rows() as u64, "rows")).await;
        }
        Ok(Self { colours, geometry, rect, pitch, board: source.rule().board().clone(), radius })
    }

    fn holds(&self, cell: Cell) -> bool {
        self.board.label(cell).is_some() && self.board.ring(cell) <= self.radius
    }
}

impl Rows for Shares {
    /// Each pixel takes the square that holds its middle cell.
    fn row(&self, y: u32, rgba: &mut [u8]) {
        for (x, pixel) in (0..).zip(rgba.as_chunks_mut().0) {
            let cell = self.geometry.layout.cell_under(x, y);
            let square = |from: i64, to: i64| (to.abs_diff(from) / self.pitch) as usize;
            let colour = || self.colours[square(self.rect.min.y, cell.y)][square(self.rect.min.x, cell.x)];
            *pixel = if self.rect.contains(cell) && self.holds(cell) { colour() } else { Colour::CLEAR }.0;
        }
    }
}
