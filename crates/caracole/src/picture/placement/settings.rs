//! What a picture of a placement should look like.

use crate::board::Rect;
use crate::picture::Palette;

/// How cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// As a board if it is small enough to read, and else flat.
    #[default]
    Auto,
    /// A chequered board with labels, and a disc for each piece.
    Board,
    /// Each cell in its army's colour.
    Flat,
}

/// How a placement is drawn. The default suits every size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The width in pixels. Cells are averaged if there are more of them.
    pub width: Option<u32>,
    /// Pixels a cell, instead of a width.
    pub scale: Option<u32>,
    /// The cells to show; all of the result if absent.
    pub crop: Option<Rect>,
    /// The colours. For transparent empty cells, set its `empty` to [`Colour::CLEAR`](crate::picture::Colour).
    pub palette: Palette,
    /// How cells are drawn.
    pub look: Look,
    /// Whether a board shows its labels.
    pub labels: bool,
    /// Whether a board marks the vacant cells that the result's pieces attack.
    pub attacked: bool,
    /// Whether a board marks the cell at which each army will look next, under [`Size::Pieces`](crate::place::Size).
    pub cursors: bool,
    /// Whether earlier pieces are paler.
    pub shade_by_turn: bool,
    /// Pixels an inch on paper.
    pub dpi: Option<f64>,
    /// The most bytes of cells or pixels to hold; 640 MB unless set. A picture that needs more is drawn in strips,
    /// with one run for each.
    pub memory: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: None,
            scale: None,
            crop: None,
            palette: Palette::default(),
            look: Look::Auto,
            labels: true,
            attacked: false,
            cursors: false,
            shade_by_turn: false,
            dpi: None,
            memory: 640_000_000,
        }
    }
}
