//! Which cells a tile shows.
//!
//! The page counts u = x to the right and v down: that is y on a board that is drawn downwards, and -y on others.
//! At level L a pixel is 2^L cells wide, and the pixel (0, 0) of the tile (0, 0) starts at u = v = 0.

use std::ops::Range;

use caracole::board::{Cell, MAX_COORDINATE, Rect};

/// The side of a tile in pixels.
pub(crate) const SIDE: usize = 256;
/// At this level four tiles hold every cell.
pub(crate) const TOP_LEVEL: u32 = 52;

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub level: u32,
    pub downwards: bool,
}

/// A rectangle of whole pixels that holds a tile, or as much of it as has coordinates.
pub(crate) struct Patch {
    pub cells: Rect,
    pub size: (u32, u32),
    /// Where it starts, in the pixels of its tile.
    corner: (i64, i64),
}

impl Grid {
    /// The column and row of the tile that holds a cell moved by some pixels, right and down.
    pub(crate) fn tile_of(self, cell: Cell, pixels: i64) -> (i64, i64) {
        let tile = |at: i64| ((at >> self.level) + pixels).div_euclid(SIDE as i64);
        (tile(cell.x), tile(if self.downwards { cell.y } else { -cell.y }))
    }

    /// A tile with `margin` pixels all round.
    pub(crate) fn patch(self, (column, row): (i64, i64), margin: i64) -> Option<Patch> {
        let edge = MAX_COORDINATE as i64;
        let (least, end) = (-(edge >> self.level), (edge + 1) >> self.level);
        let pixels = |tile: i64| -> Option<Range<i64>> {
            let first = tile.checked_mul(SIDE as i64)?;
            let pixels = first.checked_sub(margin)?.max(least)..first.checked_add(SIDE as i64 + margin)?.min(end);
            (!pixels.is_empty()).then_some(pixels)
        };
        let (across, down) = (pixels(column)?, pixels(row)?);
        let cell = |u: i64, v: i64| Cell::new(u, if self.downwards { v } else { -v });
        let first = cell(across.start << self.level, down.start << self.level);
        let last = cell((across.end << self.level) - 1, (down.end << self.level) - 1);
        Some(Patch {
            cells: Rect::between(first, last),
            size: ((across.end - across.start) as u32, (down.end - down.start) as u32),
            corner: (across.start - column * SIDE as i64, down.start - row * SIDE as i64),
        })
    }
}

impl Patch {
    /// Cuts the tile out of the patch's pixels, each as long as `blank`. A tile of one colour shrinks to one pixel.
    pub(crate) fn tile(&self, pixels: &[u8], blank: &[u8]) -> Vec<u8> {
        let (depth, mut tile) = (blank.len(), blank.repeat(SIDE * SIDE));
        let inside = |corner: i64, size: u32| corner.max(0)..(corner + i64::from(size)).min(SIDE as i64);
        let columns = inside(self.corner.0, self.size.0);
        for row in inside(self.corner.1, self.size.1).filter(|_| !columns.is_empty()) {
            let from = (row - self.corner.1) * i64::from(self.size.0) + columns.start - self.corner.0;
            let (to, len) = (row * SIDE as i64 + columns.start, (columns.end - columns.start) as usize * depth);
            tile[to as usize * depth..][..len].copy_from_slice(&pixels[from as usize * depth..][..len]);
        }
        if tile[depth..] == tile[..tile.len() - depth] {
            tile.truncate(depth);
        }
        tile
    }
}
