//! Small boards, drawn cell by cell.

use super::raster::check_sides;
use super::{Colour, Point, Scene, Style, Text};
use crate::Result;
use crate::board::{Board, Cell, Grid, Offset, Rect};
use crate::error::bad_input;
use crate::number::grouped;

/// From one row of hexagons to the next, in cell widths.
pub(super) const HEX_ROW: f64 = 0.866_025_403_784_438_6;

/// No diagram spans more cells.
const MAX_CELLS: u128 = 1_100_000;

/// Where cells lie on a page. Hexagons stand on a corner, `scale` pixels from side to side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    grid: Grid,
    downwards: bool,
    scale: f64,
    anchor: Cell,
    /// The centre of the anchor.
    origin: (f64, f64),
    /// The page, in cell widths.
    extent: (f64, f64),
}

impl Layout {
    /// The least page that shows some cells, and all between them, at one pixel a cell.
    pub fn around(grid: Grid, downwards: bool, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = cells.into_iter();
        let anchor = cells.next().unwrap_or(Cell::ORIGIN);
        let unit = Self { grid, downwards, scale: 1.0, anchor, origin: (0.0, 0.0), extent: (0.0, 0.0) };
        let (mut low, mut high) = ((0.0_f64, 0.0_f64), (0.0_f64, 0.0_f64));
        for (x, y) in cells.map(|cell| unit.exact_centre(cell)) {
            (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
        }
        let tall = if grid == Grid::Hex { 1.0 / HEX_ROW } else { 1.0 };
        Self {
            origin: (0.5 - low.0, tall / 2.0 - low.1),
            extent: (high.0 - low.0 + 1.0, high.1 - low.1 + tall),
            ..unit
        }
    }

    /// [`around`](Self::around), with a board's grid and direction.
    pub fn of(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::around(board.grid(), board.is_drawn_downwards(), cells)
    }

    /// With a margin all round, in cell widths.
    pub fn padded(self, margin: f64) -> Self {
        let origin = (self.origin.0 + margin, self.origin.1 + margin);
        Self { origin, extent: (self.extent.0 + 2.0 * margin, self.extent.1 + 2.0 * margin), ..self }
    }

    /// At `scale` pixels a cell, which may be less than one.
    pub fn scaled(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Scaled so that the page is `width` pixels wide.
    pub fn fitted(self, width: u32) -> Self {
        self.scaled(f64::from(width) / self.extent.0)
    }

    /// Pixels a cell.
    pub fn scale(&self) -> f32 {
        self.scale as f32
    }

    /// The width and height of the page in pixels.
    pub fn size(&self) -> (u64, u64) {
        let pixels = |cells: f64| ((cells * self.scale).round() as u64).max(1);
        (pixels(self.extent.0), pixels(self.extent.1))
    }

    /// A blank page of that size, unless it is too large.
    pub fn scene(&self) -> Result<Scene> {
        let (width, height) = self.size();
        check_sides(width, height)?;
        Scene::new(width as u32, height as u32)
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.exact_centre(cell);
        (x as f32, y as f32)
    }

    /// The corners of a cell, shrunk to `share` of its size.
    pub fn corners(&self, cell: Cell, share: f32) -> Vec<Point> {
        const TIP: f32 = 0.5 / HEX_ROW as f32;
        const SHOULDER: f32 = TIP / 2.0;
        let corners: &[Point] = match self.grid {
            Grid::Square => &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
            Grid::Hex => {
                &[(0.0, -TIP), (0.5, -SHOULDER), (0.5, SHOULDER), (0.0, TIP), (-0.5, SHOULDER), (-0.5, -SHOULDER)]
            }
        };
        let ((x, y), size) = (self.centre(cell), self.scale() * share);
        corners.iter().map(|(dx, dy)| (x + dx * size, y + dy * size)).collect()
    }

    pub(super) fn grid(&self) -> Grid {
        self.grid
    }

    pub(super) fn is_downwards(&self) -> bool {
        self.downwards
    }

    /// The page, in cell widths.
    pub(super) fn extent(&self) -> (f64, f64) {
        self.extent
    }

    pub(super) fn exact_scale(&self) -> f64 {
        self.scale
    }

    pub(super) fn exact_centre(&self, cell: Cell) -> (f64, f64) {
        let (x, y) = self.exact_step(cell - self.anchor);
        (self.origin.0 * self.scale + x, self.origin.1 * self.scale + y)
    }

    pub(super) fn exact_step(&self, offset: Offset) -> (f64, f64) {
        let (dx, dy) = (offset.dx as f64, offset.dy as f64);
        let (x, y) = if self.grid == Grid::Hex { (dx + dy / 2.0, dy * HEX_ROW) } else { (dx, dy) };
        (x * self.scale, if self.downwards { y } else { -y } * self.scale)
    }

    /// The cell at the middle of a pixel.
    pub(super) fn cell_under(&self, x: u32, y: u32) -> Cell {
        let (dx, dy) = self.cells_from(self.anchor, (f64::from(x) + 0.5, f64::from(y) + 0.5));
        self.anchor + Offset::new(dx.round() as i64, dy.round() as i64)
    }

    /// How far a point of the page lies from the middle of a cell, in the board's x and y.
    #[inline]
    pub(super) fn cells_from(&self, cell: Cell, point: (f64, f64)) -> (f64, f64) {
        let centre = self.exact_centre(cell);
        let across = (point.0 - centre.0) / self.scale;
        let up = (centre.1 - point.1) / self.scale * if self.downwards { -1.0 } else { 1.0 };
        if self.grid == Grid::Hex { (across - up / HEX_ROW / 2.0, up / HEX_ROW) } else { (across, up) }
    }

    /// A page of some size, with the middle of the origin at a point of it.
    pub(super) fn viewed(self, origin: (f64, f64), scale: f64, (width, height): (u32, u32)) -> Self {
        let extent = (f64::from(width) / scale, f64::from(height) / scale);
        Self { scale, anchor: Cell::ORIGIN, origin: (origin.0 / scale, origin.1 / scale), extent, ..self }
    }

    /// The same page, with the board so many times as large about a cell.
    pub(super) fn magnified(self, times: f64, cell: Cell) -> Self {
        let (width, height) = self.size();
        Self { anchor: cell, ..self.viewed(self.exact_centre(cell), self.scale * times, (width as u32, height as u32)) }
    }

    /// As large as fits in a box on a larger page, and in the middle of it.
    pub(super) fn within(self, corner: Point, size: Point) -> Self {
        let scale = (f64::from(size.0) / self.extent.0).min(f64::from(size.1) / self.extent.1);
        let moved = |origin: f64, cells: f64, from: f32, length: f32| {
            origin + f64::from(from + length / 2.0) / scale - cells / 2.0
        };
        let origin = (
            moved(self.origin.0, self.extent.0, corner.0, size.0),
            moved(self.origin.1, self.extent.1, corner.1, size.1),
        );
        Self { scale, origin, ..self }
    }

    /// The least rectangle that holds the cells on the page, and those within `margin` of them.
    pub(super) fn cells_shown(&self, margin: f64) -> Rect {
        let (width, height) = (self.extent.0 * self.scale, self.extent.1 * self.scale);
        let around = |corner: (f64, f64)| {
            let (dx, dy) = self.cells_from(self.anchor, corner);
            let most = crate::board::MAX_COORDINATE as f64;
            let moved = |by: f64| Offset::new((dx + by).clamp(-most, most) as i64, (dy + by).clamp(-most, most) as i64);
            Rect::between(self.anchor + moved(-margin), self.anchor + moved(margin))
        };
        [(width, 0.0), (0.0, height), (width, height)].map(around).into_iter().fold(around((0.0, 0.0)), Rect::union)
    }

    /// The values of y whose cells may reach between two heights on the page.
    pub(super) fn rows_between(&self, top: f64, bottom: f64) -> std::ops::RangeInclusive<i64> {
        let (pitch, overhang) = (self.exact_step(Offset::new(0, 1)).1, i64::from(self.grid == Grid::Hex));
        let [a, b] = [top, bottom].map(|y| self.anchor.y + ((y - self.origin.1 * self.scale) / pitch).round() as i64);
        a.min(b) - overhang..=a.max(b) + overhang
    }
}

/// A small board to decorate. Draw on [`scene`](Self::scene) for anything that it lacks.
///
/// ```
/// use caracole::board::{Board, Cell};
/// use caracole::picture::{Colour, Diagram, Layout};
///
/// let board = Board::default();
/// let cells = Diagram::cells_within(&board, 2)?;
/// let mut diagram = Diagram::new(Layout::of(&board, cells.clone()).scaled(40.0), cells)?;
/// diagram.chequer();
/// diagram.disc(Cell::ORIGIN, 0.8, Colour::INK);
/// assert_eq!(diagram.scene.render().finish()?.pixel(100, 100), Colour::INK);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Diagram {
    /// What has been drawn so far.
    pub scene: Scene,
    /// Where the cells lie.
    pub layout: Layout,
    /// The cells that it shows.
    pub cells: Vec<Cell>,
    /// The colour from which the chequers are made.
    pub(super) empty: Colour,
}

impl Diagram {
    /// A blank page for some cells.
    pub fn new(layout: Layout, cells: Vec<Cell>) -> Result<Self> {
        Ok(Self { scene: layout.scene()?, layout, cells, empty: Colour::WHITE })
    }

    /// The cells of a board on rings 0 to `radius`, unless they are too many to draw one by one.
    pub fn cells_within(board: &Board, radius: u64) -> Result<Vec<Cell>> {
        let mut cells = Self::cells_in(board, board.bounds(radius.min(crate::board::MAX_COORDINATE)))?;
        cells.retain(|&cell| board.ring(cell) <= radius);
        Ok(cells)
    }

    /// The cells of a board in a rectangle, unless they are too many to draw one by one.
    pub(crate) fn cells_in(board: &Board, rect: Rect) -> Result<Vec<Cell>> {
        if u128::from(rect.width()) * u128::from(rect.height()) > MAX_CELLS {
            return Err(bad_input!(
                "{} x {} cells are too many to draw one by one; up to {} a side would fit",
                grouped(rect.width()),
                grouped(rect.height()),
                grouped(MAX_CELLS.isqrt())
            ));
        }
        let cells = (rect.min.y..=rect.max.y).flat_map(|y| (rect.min.x..=rect.max.x).map(move |x| Cell::new(x, y)));
        Ok(cells.filter(|&cell| board.label(cell).is_some()).collect())
    }

    /// Colours the cells like a chessboard: in two shades, or three for hexagons.
    pub fn chequer(&mut self) {
        for cell in self.cells.clone() {
            self.fill(cell, self.shade(cell));
        }
    }

    /// The colour that [`chequer`](Self::chequer) gives a cell.
    pub fn shade(&self, cell: Cell) -> Colour {
        let shades = if self.layout.grid == Grid::Hex { 3 } else { 2 };
        let shade = (cell.x - cell.y).rem_euclid(shades) as f32 / (shades - 1) as f32;
        match self.empty {
            Colour::WHITE => Colour::DARK_CELL.towards(Colour::LIGHT_CELL, shade),
            empty if empty.is_opaque() => empty.towards(empty.contrasting(), 0.1 * (1.0 - shade)),
            empty => empty,
        }
    }

    /// Draws a rounded tile on each pair of cells side by side that share a board's overlay number.
    pub fn dominoes(&mut self, board: &Board) {
        let shown: crate::hash::HashSet<Cell> = self.cells.iter().copied().collect();
        let (scale, east) = (self.layout.scale(), Offset::new(1, 0));
        let style = Style::fill(Colour::LIGHT_CELL).outlined(Colour::hex(0xa89f8c), scale / 30.0);
        for &cell in &self.cells {
            let joins = |other| shown.contains(&other) && board.overlay_number(other) == board.overlay_number(cell);
            if !joins(cell - east) {
                let ((x, y), length) = (self.layout.centre(cell), if joins(cell + east) { 1.9 } else { 0.9 });
                let corner = (x - 0.45 * scale, y - 0.45 * scale);
                self.scene.rounded_rect(corner, (length * scale, 0.9 * scale), 0.16 * scale, style);
            }
        }
    }

    /// Colours a whole cell.
    pub fn fill(&mut self, cell: Cell, colour: Colour) {
        let corners = self.layout.corners(cell, 1.0);
        if self.layout.grid == Grid::Hex {
            // A thin outline hides the seams between smoothed edges.
            let seam = if colour.is_opaque() { Style::stroke(colour, 0.6) } else { Style::default() };
            return self.scene.polygon(corners, Style { fill: Some(colour), ..seam });
        }
        let [(left, top), (right, bottom)] = [corners[0], corners[2]].map(|(x, y)| (x.round(), y.round()));
        self.scene.rect((left, top), (right - left, bottom - top), Style::fill(colour));
    }

    /// Draws a disc that spans `share` of a cell, with an outline if it is much like the board.
    pub fn disc(&mut self, cell: Cell, share: f32, colour: Colour) {
        let ground = self.empty.over(Colour::WHITE);
        let (mut style, scale) = (Style::fill(colour), self.layout.scale());
        if colour.over(ground).contrast(ground) < 1.7 {
            style = style.outlined(ground.contrasting().faded(0.7), (scale / 36.0).max(0.6));
        }
        self.scene.circle(self.layout.centre(cell), scale * share / 2.0, style);
    }

    /// Writes on a cell, as small as it must be to fit on a disc.
    pub fn label(&mut self, cell: Cell, text: impl ToString, colour: Colour) {
        let scale = self.layout.scale();
        let text = Text::new(text.to_string(), scale * 0.34).coloured(colour).within(scale * 0.72);
        self.scene.text(self.layout.centre(cell), text);
    }

    /// Writes each cell's label on it.
    pub fn labels(&mut self, board: &Board) {
        for cell in self.cells.clone() {
            if let Some(label) = board.label(cell) {
                self.label(cell, label, Colour::INK);
            }
        }
    }
}
