//! Decides which cells a picture shows, how large it is, and by which method it is drawn.

use super::window::check_coordinates;
use super::{Look, Settings};
use crate::Result;
use crate::board::{Board, Cell, Grid, Rect};
use crate::error::bad_input;
use crate::number::grouped;
use crate::picture::Layout;

/// Up to this many cells a side, the usual look is a board.
const SMALL_SIDE: f64 = 41.0;
/// No board has more cells than a square of this side.
const LARGEST_BOARD: u64 = 401;
/// Labels need this many pixels a cell.
pub(super) const LEGIBLE_SCALE: f64 = 20.0;
/// Up to this many cells a side, the usual picture shows every cell.
const FULL_DETAIL_SIDE: f64 = 10_001.0;
/// The longer side of the usual picture, where it is not fixed by the cells.
const USUAL_SIDE: f64 = 2048.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// A diagram, cell by cell.
    Board,
    /// Squares of a whole number of pixels.
    Blocks(u32),
    /// Other cells that are larger than a pixel.
    Magnified,
    /// Cells that are smaller than a pixel.
    Averaged,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    pub rect: Rect,
    pub layout: Layout,
    pub size: (u32, u32),
    pub method: Method,
}

impl Geometry {
    /// `radius` is the outermost ring to show.
    pub(super) fn new(board: &Board, radius: u64, settings: &Settings) -> Result<Self> {
        let rect = region(board, radius, settings.crop)?;
        let mut layout = layout_of(board, radius, settings.crop);
        if settings.upright && settings.crop.is_some() && board.grid() == Grid::Hex {
            if 2 * rect.width() <= rect.height() {
                return Err(bad_input!("the crop is too narrow to hold an upright rectangle").at("upright"));
            }
            layout = Layout::of(board, [Cell::new(rect.min.x, rect.max.y), Cell::new(rect.max.x, rect.min.y)]);
        }
        let is_board = is_board(layout, rect, settings)?;
        let layout = settings.sized(layout.scaled(usual_scale(layout, is_board, settings.look)))?;
        let (width, height) = layout.size();
        let scale = layout.exact_scale();
        let method = match board.grid() {
            _ if is_board => Method::Board,
            Grid::Square if scale.fract() == 0.0 => Method::Blocks(scale as u32),
            _ if scale > 1.0 => Method::Magnified,
            _ => Method::Averaged,
        };
        Ok(Self { rect, layout, size: (width as u32, height as u32), method })
    }

    /// How many whole cells a pixel is wide.
    pub(super) fn pitch(&self) -> u64 {
        self.rect.width() / u64::from(self.size.0)
    }
}

/// The page that shows a crop, or else rings 0 to `radius`, at one pixel a cell.
pub(super) fn layout_of(board: &Board, radius: u64, crop: Option<Rect>) -> Layout {
    let mut corners = crop.unwrap_or_else(|| board.bounds(radius)).corners().to_vec();
    if board.grid() == Grid::Hex && crop.is_none() {
        // The rings are hexagons, which leave out two corners of their bounds.
        let reach = radius as i64;
        corners.retain(|&corner| board.ring(corner) <= radius);
        corners.extend([Cell::new(-reach, 0), Cell::new(reach, 0)]);
    }
    Layout::of(board, corners)
}

/// The crop, if it meets the result; or else the whole result.
pub(super) fn region(board: &Board, radius: u64, crop: Option<Rect>) -> Result<Rect> {
    let bounds = board.bounds(radius);
    let Some(crop) = crop else { return Ok(bounds) };
    check_coordinates(crop)?;
    if crop.overlap(bounds).is_none() {
        return Err(bad_input!(
            "the crop {} to {} misses the result, which lies within {} to {}; move it, or ask for a larger size",
            crop.min,
            crop.max,
            bounds.min,
            bounds.max
        )
        .at("crop"));
    }
    Ok(crop)
}

fn is_board(layout: Layout, rect: Rect, settings: &Settings) -> Result<bool> {
    let (across, down) = layout.extent();
    let marked = settings.attacked || settings.cursors;
    let scale = settings.inner_width().map(|width| f64::from(width) / across).or(settings.scale.map(f64::from));
    match settings.look {
        Look::Auto if !marked => Ok(across.max(down) <= SMALL_SIDE && scale.is_none_or(|scale| scale >= LEGIBLE_SCALE)),
        look if !matches!(look, Look::Auto | Look::Board) && marked => {
            Err(bad_input!("a {} picture cannot mark attacked cells or cursors; draw a board", look.name()).at("look"))
        }
        look if !matches!(look, Look::Auto | Look::Board) => Ok(false),
        _ if rect.area() <= LARGEST_BOARD.pow(2).into() => Ok(true),
        _ => Err(bad_input!(
            "{} x {} cells are too many to draw as a board; crop it to at most {LARGEST_BOARD} a side",
            grouped(rect.width()),
            grouped(rect.height())
        )
        .at("look")),
    }
}

fn usual_scale(layout: Layout, is_board: bool, look: Look) -> f64 {
    let (across, down) = layout.extent();
    let side = across.max(down);
    let fitting = USUAL_SIDE / side;
    match layout.grid() {
        _ if is_board && side <= 101.0 => (fitting / 2.0).floor().clamp(32.0, 64.0),
        _ if is_board => fitting.floor().max(8.0),
        _ if matches!(look, Look::Texture | Look::Outline | Look::Lead) && fitting < 1.0 => fitting,
        Grid::Square if side <= FULL_DETAIL_SIDE => fitting.floor().clamp(1.0, 64.0),
        _ if fitting >= 4.0 => fitting.floor().min(64.0),
        _ => fitting,
    }
}
