//! Pictures of walks: the route, coloured from start to end, the last cell, and the visited cells that trap it.

mod pixels;

use pixels::Pixels;

use super::{Colour, Diagram, Layout, Metadata, Palette, Scene, Style};
use crate::Result;
use crate::board::{Cell, Overlay, Rect};
use crate::hash::HashSet;
use crate::rule::WalkRule;
use crate::walk::{Outcome, Path};

const LAST: Colour = Colour::hex(0xd7191c);
const TRAPPING: Colour = Colour::hex(0x8e24aa);

/// A route is drawn in this many colours, one stretch each.
const SHADES: usize = 256;

/// The numbered board is shown if it spans at most this many cells, each at least this many pixels wide.
const NUMBERED: (u64, f32) = (1600, 22.0);

/// The route is drawn as smooth lines up to this many steps, if cells are at least this many pixels wide.
const SMOOTH: (usize, f32) = (200_000, 3.0);

/// The usual length of a picture's longer side, and the usual width of a cell at most.
const USUAL_PIXELS: (f64, f64) = (1400.0, 56.0);

/// Draws a walk, whole or as far as it had come.
///
/// ```
/// use caracole::picture::{Format, Route};
/// use caracole::walk::{Path, Run};
///
/// let (rule, mut path) = ("knight".parse()?, Path::default());
/// let outcome = Run::new(&rule, 30)?.finish(&mut path)?;
/// let mut route = Route::new(&rule, &path, &outcome);
/// assert!(route.scene(route.steps())?.to_bytes(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Route<'a> {
    rule: &'a WalkRule,
    routes: &'a [Vec<Cell>],
    /// The visited cells one move from a walker that is trapped.
    trapping: Vec<Cell>,
    /// The cells of the numbered board, unless they are too many.
    board: Vec<Cell>,
    shades: Vec<Vec<Colour>>,
    pixels: Option<Pixels>,
    /// Where the cells lie. Scale it to change the size of the picture.
    pub layout: Layout,
}

impl<'a> Route<'a> {
    /// Lays out a walk at a size that suits a screen.
    pub fn new(rule: &'a WalkRule, path: &'a Path, outcome: &Outcome) -> Self {
        let (routes, board) = (path.routes(), numbered_board(rule, path.routes()));
        let cells = routes.iter().flatten().chain(&board).copied();
        let tight = Layout::of(rule.board(), cells);
        let longer_side = |layout: Layout| layout.size().0.max(layout.size().1) as f64;
        let layout = tight.padded(if board.is_empty() { 1.0 + longer_side(tight) / 40.0 } else { 0.2 });
        let scale = (USUAL_PIXELS.0 / longer_side(layout)).min(USUAL_PIXELS.1);
        let shades = vec![(0..SHADES).map(|shade| Colour::ramp(share(shade))).collect()];
        let trapping = trapping(rule, routes, outcome);
        let route = Self { rule, routes, trapping, board, shades, pixels: None, layout: layout.scaled(scale) };
        if routes.len() > 1 { route.coloured(&Palette::default()) } else { route }
    }

    /// Gives each walker the colour of an army, pale at the start and full at the end.
    #[must_use]
    pub fn coloured(self, palette: &Palette) -> Self {
        let shade = |walker, shade| palette.army(walker).towards(Colour::WHITE, 0.45 * (1.0 - share(shade) as f32));
        let shades = (0..self.routes.len()).map(|walker| (0..SHADES).map(|number| shade(walker, number)).collect());
        Self { shades: shades.collect(), pixels: None, ..self }
    }

    /// How many steps the longest route has.
    pub fn steps(&self) -> u64 {
        self.routes.iter().map(|route| route.len() as u64 - 1).max().unwrap_or(0)
    }

    /// The walk after `shown` steps of each walker. Frames of an animation are quickest in order.
    pub fn scene(&mut self, shown: u64) -> Result<Scene> {
        let shown = shown.min(self.steps()) as usize;
        let is_numbered = !self.board.is_empty() && self.layout.scale() >= NUMBERED.1;
        let mut diagram = Diagram::new(self.layout, if is_numbered { self.board.clone() } else { Vec::new() })?;
        match self.rule.board().overlay() {
            Some(Overlay::Domino) => diagram.dominoes(self.rule.board()),
            _ => diagram.chequer(),
        }
        if self.steps() as usize * self.routes.len() <= SMOOTH.0 && self.layout.scale() >= SMOOTH.1 {
            self.draw_lines(&mut diagram.scene, shown, is_numbered);
        } else {
            self.draw_pixels(&mut diagram.scene, shown)?;
        }
        if is_numbered {
            self.draw_numbers(&mut diagram, shown);
        } else {
            self.draw_marks(&mut diagram.scene, shown);
        }
        diagram.scene.metadata = Metadata::new(self.rule.name());
        Ok(diagram.scene)
    }

    /// The steps between two counts, in stretches of one walker and one colour, each with the cells at both ends.
    fn stretches(&self, from: usize, shown: usize) -> impl Iterator<Item = (Colour, &'a [Cell])> + use<'a, '_> {
        let (steps, routes) = (self.steps() as usize, self.routes);
        (0..SHADES).flat_map(move |shade| {
            let (first, last) = ((steps * shade / SHADES).max(from), (steps * (shade + 1) / SHADES).min(shown));
            routes.iter().zip(&self.shades).filter_map(move |(route, shades)| {
                let last = last.min(route.len() - 1);
                (first < last).then(|| (shades[shade], &route[first..=last]))
            })
        })
    }

    fn draw_lines(&self, scene: &mut Scene, shown: usize, is_numbered: bool) {
        let width = (self.layout.scale() * if is_numbered { 0.07 } else { 0.2 }).max(0.7);
        for (colour, cells) in self.stretches(0, shown) {
            scene.line(cells.iter().map(|&cell| self.layout.centre(cell)), colour, width);
        }
    }

    fn draw_pixels(&mut self, scene: &mut Scene, shown: usize) -> Result<()> {
        let reusable = self.pixels.take().filter(|pixels| pixels.layout == self.layout && pixels.shown <= shown);
        let mut pixels = reusable.map_or_else(|| Pixels::new(self.layout, self.routes), Ok)?;
        for (colour, cells) in self.stretches(pixels.shown, shown) {
            pixels.draw(cells, colour);
        }
        pixels.shown = shown;
        scene.raster((0.0, 0.0), (scene.width() as f32, scene.height() as f32), pixels.raster.clone());
        self.pixels = Some(pixels);
        Ok(())
    }

    /// The start, the trapping cells once the walk is over, and where each walker stands. Later ones count more.
    fn marks(&self, shown: usize) -> Vec<(Cell, Colour)> {
        let trapping = self.trapping.iter().filter(|_| shown as u64 == self.steps()).map(|&cell| (cell, TRAPPING));
        let standing = self.routes.iter().map(|route| (route[shown.min(route.len() - 1)], LAST));
        [(self.rule.start(), Colour::INK)].into_iter().chain(trapping).chain(standing).collect()
    }

    fn draw_marks(&self, scene: &mut Scene, shown: usize) {
        let least = scene.width().max(scene.height()) as f32 / 400.0;
        for (cell, colour) in self.marks(shown) {
            let radius = (self.layout.scale() * 0.36).max(if colour == TRAPPING { least * 0.7 } else { least * 1.4 });
            scene.circle(self.layout.centre(cell), radius, Style::fill(colour).outlined(Colour::WHITE, radius / 4.0));
        }
    }

    fn draw_numbers(&self, diagram: &mut Diagram, shown: usize) {
        let mut discs = std::collections::BTreeMap::new();
        for (colour, cells) in self.stretches(0, shown) {
            discs.extend(cells[1..].iter().map(|&cell| (cell, colour)));
        }
        discs.extend(self.marks(shown));
        let board = self.rule.board();
        for &cell in &self.board {
            let disc = discs.get(&cell);
            disc.iter().for_each(|&&colour| diagram.disc(cell, 0.74, colour));
            if let Some(number) = board.overlay_number(cell).or(board.label(cell)) {
                diagram.label(cell, number, disc.map_or(Colour::MUTED, |colour| colour.contrasting()));
            }
        }
    }
}

fn share(shade: usize) -> f64 {
    shade as f64 / (SHADES - 1) as f64
}

fn trapping(rule: &WalkRule, routes: &[Vec<Cell>], outcome: &Outcome) -> Vec<Cell> {
    let trapped = rule.movers.iter().zip(&outcome.walkers).filter(|(_, walker)| walker.trapped);
    let reached = trapped.flat_map(|(mover, walker)| mover.steps().map(|step| walker.last.cell() + step));
    let mut unseen: HashSet<Cell> = reached.collect();
    routes.iter().flatten().filter(|cell| unseen.remove(cell)).copied().collect()
}

/// The cells in a frame round the routes, if they are few enough to number.
fn numbered_board(rule: &WalkRule, routes: &[Vec<Cell>]) -> Vec<Cell> {
    let board = rule.board();
    let (mut frame, mut radius) = (Rect::between(rule.start(), rule.start()), 0);
    let is_small = |rect: Rect| rect.width().saturating_mul(rect.height()) <= NUMBERED.0;
    for &cell in routes.iter().flatten() {
        frame.min = Cell::new(frame.min.x.min(cell.x - 1), frame.min.y.min(cell.y - 1));
        frame.max = Cell::new(frame.max.x.max(cell.x + 1), frame.max.y.max(cell.y + 1));
        radius = radius.max(board.ring(cell) + 1);
        if !is_small(frame) {
            return Vec::new();
        }
    }
    // A frame of hexagons would be a slanted rhombus, so they are shown by whole rings where those are few.
    let by_rings = board.grid() == crate::board::Grid::Hex && is_small(board.bounds(radius));
    let cells = if by_rings { Diagram::cells_within(board, radius) } else { Diagram::cells_in(board, frame) };
    cells.unwrap_or_default().into_iter().filter(|&cell| rule.label(cell).is_some()).collect()
}
