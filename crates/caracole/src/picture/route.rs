//! Pictures of walks: the route, coloured from start to end, the last cell, and the visited cells that trap it.

mod pixels;

use std::collections::BTreeMap;
use std::sync::Arc;

use pixels::{Kept, Trace};

use super::caption::{Caption, Sign, title};
use super::{Align, Colour, Diagram, Layout, Metadata, Palette, Point, Scene, Settings, Style, Text};
use crate::board::{Cell, Overlay, Rect};
use crate::hash::HashSet;
use crate::number::grouped;
use crate::rule::WalkRule;
use crate::walk::{Outcome, Path};
use crate::{Claim, Memory, Result};

/// A walker that cannot move, and the cells that it would reach.
const TRAPPED: Colour = Colour::hex(0xd7191c);
/// A walker that can.
const MOVING: Colour = Colour::hex(0x0a84ff);

/// A route is drawn in this many colours, one stretch each.
const SHADES: usize = 256;

/// The numbered board is shown if it spans at most this many cells, each at least this many pixels wide.
const NUMBERED: (u64, f32) = (1600, 22.0);
/// From this many pixels a cell, a numbered board also numbers the moves.
const MOVE_NUMBERS_FROM: f32 = 40.0;

/// The route is drawn as smooth lines up to this many steps, if cells are at least this many pixels wide.
const SMOOTH: (usize, f32) = (200_000, 3.0);

/// The usual length of a picture's longer side, and the usual width of a cell at most.
const USUAL_PIXELS: (f64, f64) = (1400.0, 72.0);

/// Draws a walk, whole or as far as it had come.
///
/// ```
/// use caracole::picture::{Format, Route, Settings};
/// use caracole::walk::{Path, Run};
///
/// let (rule, mut path) = ("knight".parse()?, Path::default());
/// let outcome = Run::new(&rule, 30)?.finish(&mut path)?;
/// let route = Route::new(&rule, path, &outcome, &Settings::default(), &caracole::Memory::new(1 << 30))?;
/// assert!(route.scene(route.steps())?.to_bytes(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Route {
    rule: WalkRule,
    outcome: Outcome,
    course: Arc<Course>,
    /// The visited cells one move from a walker that is trapped.
    trapping: Vec<Cell>,
    /// The cells of the numbered board, unless they are too many.
    board: Vec<Cell>,
    /// Where the cells lie, at the usual scale.
    layout: Layout,
    kept: Kept,
    pub(super) settings: Settings,
    pub(super) memory: Memory,
}

/// The routes and their colours.
struct Course {
    path: Path,
    /// For each walker.
    shades: Vec<Vec<Colour>>,
    /// The longer legs of all the steps, added up.
    length: u64,
    _claim: Claim,
}

impl Course {
    fn steps(&self) -> usize {
        self.path.routes().iter().map(|route| route.len() - 1).max().unwrap_or(0)
    }

    /// The steps between two counts, in stretches of one walker and one colour, each with the cells at both ends.
    fn stretches(&self, from: usize, shown: usize) -> impl Iterator<Item = (Colour, &[Cell])> {
        let steps = self.steps() as u64;
        let start = move |shade: usize| (steps * shade as u64 / SHADES as u64) as usize;
        (0..SHADES).flat_map(move |shade| {
            let first = start(shade).max(from);
            self.path.routes().iter().zip(&self.shades).filter_map(move |(route, shades)| {
                let last = start(shade + 1).min(shown).min(route.len() - 1);
                (first < last).then(|| (shades[shade], &route[first..=last]))
            })
        })
    }
}

impl Route {
    /// Lays out a walk. A lone walker runs from violet to yellow, unless the palette names its colour.
    pub fn new(rule: &WalkRule, path: Path, outcome: &Outcome, settings: &Settings, memory: &Memory) -> Result<Self> {
        let routes = path.routes();
        let board = numbered_board(rule, routes);
        let tight = Layout::of(rule.board(), routes.iter().flatten().chain(&board).copied());
        let longer_side = |layout: Layout| layout.size().0.max(layout.size().1) as f64;
        let layout = tight.padded(if board.is_empty() { 1.0 + longer_side(tight) / 40.0 } else { 0.2 });
        let layout = layout.scaled((USUAL_PIXELS.0 / longer_side(layout)).min(USUAL_PIXELS.1));
        let legs = routes.iter().flat_map(|route| route.array_windows().map(|&[from, to]| (to - from).reach()));
        let trapping = trapping(rule, routes, outcome);
        let course = Course {
            shades: shades(routes.len(), &settings.palette),
            length: legs.sum(),
            _claim: memory.reserve(crate::walk::Sink::bytes(&path), "the route")?,
            path,
        };
        Ok(Self {
            rule: rule.clone(),
            outcome: outcome.clone(),
            course: Arc::new(course),
            trapping,
            board,
            layout,
            kept: Kept::default(),
            settings: settings.clone(),
            memory: memory.clone(),
        })
    }

    /// How many steps the longest route has.
    pub fn steps(&self) -> u64 {
        self.course.steps() as u64
    }

    /// How many times as wide as tall the picture is.
    pub(super) fn aspect(&self) -> f64 {
        self.layout.extent().0 / self.layout.extent().1
    }

    /// The walk after `shown` steps of each walker. Frames of a film are quickest in order.
    pub fn scene(&self, shown: u64) -> Result<Scene> {
        let shown = shown.min(self.steps()) as usize;
        let layout = self.settings.sized(self.layout)?;
        let is_numbered = !self.board.is_empty() && layout.scale() >= NUMBERED.1;
        let mut diagram = Diagram::new(layout, if is_numbered { self.board.clone() } else { Vec::new() })?;
        diagram.empty = self.settings.palette.empty;
        match self.rule.board().overlay() {
            Some(Overlay::Domino) => diagram.dominoes(self.rule.board()),
            _ => diagram.chequer(),
        }
        if self.course.steps() * self.course.shades.len() <= SMOOTH.0 && layout.scale() >= SMOOTH.1 {
            self.draw_lines(&mut diagram, shown, is_numbered);
        } else {
            let course = self.course.clone();
            let trace = Trace { course, layout, shown, memory: self.memory.clone(), kept: self.kept.clone() };
            diagram.scene = Scene::of_layer(trace)?;
        }
        diagram.scene.background = self.settings.palette.empty;
        if is_numbered {
            self.draw_numbers(&mut diagram, shown);
        } else {
            self.draw_marks(&mut diagram, shown);
        }
        diagram.scene.metadata = Metadata::new(self.rule.name());
        diagram.scene.memory = self.memory.clone();
        let has_key = self.settings.has_key(diagram.scene.width());
        let caption = has_key.then(|| self.caption(is_numbered && layout.scale() >= MOVE_NUMBERS_FROM));
        self.settings.framed(diagram.scene, caption)
    }

    fn draw_lines(&self, diagram: &mut Diagram, shown: usize, is_numbered: bool) {
        let layout = diagram.layout;
        let width = (layout.scale() * if is_numbered { 0.05 } else { 0.2 }).max(0.7);
        for (colour, cells) in self.course.stretches(0, shown) {
            diagram.scene.line(cells.iter().map(|&cell| layout.centre(cell)), colour, width);
            for &[from, to] in cells.array_windows().filter(|[from, to]| is_numbered && from != to) {
                let head = arrow_head(layout.centre(from), layout.centre(to), layout.scale());
                diagram.scene.polygon(head, Style::fill(colour));
            }
        }
    }

    /// The start, and where each walker stands. Later ones count more.
    fn marks(&self, shown: usize) -> Vec<(Cell, Colour)> {
        let standing = self.course.path.routes().iter().zip(&self.outcome.walkers).map(|(route, walker)| {
            let is_trapped = walker.trapped && shown >= route.len() - 1;
            (route[shown.min(route.len() - 1)], if is_trapped { TRAPPED } else { MOVING })
        });
        [(self.rule.start(), self.settings.palette.empty.contrasting())].into_iter().chain(standing).collect()
    }

    /// The trapping cells, once the walk is over.
    fn trapping(&self, shown: usize) -> &[Cell] {
        if shown == self.course.steps() { &self.trapping } else { &[] }
    }

    fn draw_marks(&self, diagram: &mut Diagram, shown: usize) {
        let least = diagram.scene.width().max(diagram.scene.height()) as f32 / 400.0;
        let (layout, scene) = (diagram.layout, &mut diagram.scene);
        let halo = self.settings.palette.empty.over(Colour::WHITE);
        for &cell in self.trapping(shown) {
            let radius = (layout.scale() * 0.34).max(least);
            scene.circle(layout.centre(cell), radius, Style::fill(halo).outlined(TRAPPED, radius / 2.0));
        }
        for (cell, colour) in self.marks(shown) {
            let radius = (layout.scale() * 0.48).max(least * 1.8);
            scene.circle(layout.centre(cell), radius, Style::fill(colour).outlined(halo, radius / 4.0));
        }
    }

    fn draw_numbers(&self, diagram: &mut Diagram, shown: usize) {
        let mut discs = BTreeMap::new();
        for (colour, cells) in self.course.stretches(0, shown) {
            discs.extend(cells[1..].iter().map(|&cell| (cell, colour)));
        }
        discs.extend(self.marks(shown));
        let (board, scale) = (self.rule.board(), diagram.layout.scale());
        let ink = self.settings.palette.empty.contrasting();
        for &cell in self.trapping(shown) {
            diagram.scene.circle(diagram.layout.centre(cell), 0.37 * scale, Style::stroke(TRAPPED, 0.08 * scale));
        }
        for &cell in &self.board {
            let disc = discs.get(&cell);
            disc.iter().for_each(|&&colour| diagram.disc(cell, 0.6, colour));
            if let Some(number) = board.overlay_number(cell).or(board.label(cell)) {
                let colour = disc.map_or(ink.faded(0.6), |colour| colour.contrasting());
                let text = Text::new(number.to_string(), 0.3 * scale).coloured(colour).within(0.52 * scale);
                diagram.scene.text(diagram.layout.centre(cell), text);
            }
        }
        // A cell that was visited again keeps the number of its first move.
        let mut numbered = HashSet::default();
        for route in self.course.path.routes().iter().filter(|_| scale >= MOVE_NUMBERS_FROM) {
            for (number, &cell) in
                route.iter().enumerate().take(shown + 1).skip(1).filter(|(_, cell)| numbered.insert(**cell))
            {
                let (x, y) = diagram.layout.centre(cell);
                let text = Text::new(number.to_string(), 0.2 * scale).coloured(ink).aligned(Align::Start);
                let plate = Style::fill(self.settings.palette.empty.over(Colour::WHITE).faded(0.85));
                let size = (text.width() + 0.06 * scale, 0.22 * scale);
                diagram.scene.rounded_rect((x - 0.49 * scale, y - 0.48 * scale), size, 0.06 * scale, plate);
                diagram.scene.text((x - 0.46 * scale, y - 0.37 * scale), text);
            }
        }
    }

    fn caption(&self, numbers_moves: bool) -> Caption {
        let walkers = &self.outcome.walkers;
        let route = |(walker, shades): (usize, &Vec<Colour>)| {
            let ends = ["move 1".to_owned(), grouped(walkers[walker].moves)];
            (
                Sign::Ramp(shades.clone(), ends),
                if walkers.len() > 1 { format!("walker {}", walker + 1) } else { String::new() },
            )
        };
        let mut key = vec![(Sign::Disc(self.settings.palette.empty.contrasting()), "start".to_owned())];
        key.extend(self.course.shades.iter().enumerate().map(route));
        if walkers.iter().any(|walker| walker.trapped) {
            key.push((Sign::Disc(TRAPPED), "trapped".to_owned()));
        }
        if !self.trapping.is_empty() {
            key.push((Sign::Ring(TRAPPED), "in reach, but visited".to_owned()));
        }
        if walkers.iter().any(|walker| !walker.trapped) {
            key.push((Sign::Disc(MOVING), "still moving".to_owned()));
        }
        let corners = if numbers_moves { "; corners number the moves" } else { "" };
        Caption {
            title: title(&self.rule.spec(), self.rule.board()),
            detail: format!("{}{corners}", self.outcome),
            key,
        }
    }
}

/// Each walker takes the colour of an army, faint at the start and full at the end.
fn shades(walkers: usize, palette: &Palette) -> Vec<Vec<Colour>> {
    let ground = palette.empty.over(Colour::WHITE);
    let shade = |walker, shade| match walkers {
        1 if palette.chosen().is_empty() => Colour::ramp(share(shade)),
        _ => palette.army(walker).towards(ground, 0.45 * (1.0 - share(shade) as f32)),
    };
    (0..walkers).map(|walker| (0..SHADES).map(|number| shade(walker, number)).collect()).collect()
}

/// A triangle that points at the disc on which a step ends.
fn arrow_head(from: Point, to: Point, scale: f32) -> [Point; 3] {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length * scale, (to.1 - from.1) / length * scale);
    [(0.29, 0.0), (0.56, 0.11), (0.56, -0.11)]
        .map(|(back, out)| (to.0 - back * dx - out * dy, to.1 - back * dy + out * dx))
}

fn share(shade: usize) -> f64 {
    shade as f64 / (SHADES - 1) as f64
}

fn trapping(rule: &WalkRule, routes: &[Vec<Cell>], outcome: &Outcome) -> Vec<Cell> {
    let trapped = rule.movers.iter().zip(&outcome.walkers).filter(|(_, walker)| walker.trapped);
    let reached =
        trapped.flat_map(|(mover, walker)| mover.after(walker.moves).steps().map(|step| walker.last.cell() + step));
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
