//! A board under a heading, with a key beside it.

use super::PatternPictures;
use crate::board::{Board, Cell};
use crate::number::grouped;
use crate::picture::{Align, Colour, Drawing, Layout, Look, Palette, Point, Scene, Settings, Style, Text};
use crate::place::Size;
use crate::source::Source;
use crate::{Pace, Result};

/// Marks are in this colour, on white so that they show on any army.
pub(super) const MARK: Colour = Colour::hex(0x0b6e99);
/// The width of a page, in ems.
pub(super) const EMS: f32 = 75.0;
/// The top left corner and the longer side of the board, in ems.
const BOARD: (Point, f32) = ((4.0, 6.0), 44.0);
/// Where the key opens, in ems.
const KEY: Point = (53.0, 6.6);

/// The corners of a ring in label order. A ring that does not go all the way round is left open.
pub(super) fn corners(board: &Board, ring: u64) -> Vec<Cell> {
    let sides = board.lines().into_iter().flat_map(|lines| lines.sides(1));
    let ends = sides.flat_map(|side| {
        let start = Cell::ORIGIN + side.corner * ring as i64;
        [start, start + side.step * (side.growth * ring) as i64]
    });
    ends.collect()
}

/// A board that has been drawn on a scene.
pub(super) struct Panel {
    layout: Layout,
    corner: Point,
    pub size: Point,
}

impl Panel {
    /// Draws rings 0 to `radius` within a square.
    pub(super) async fn draw(
        scene: &mut Scene,
        (corner, side): (Point, f32),
        (source, radius, palette): (&Source, u64, &Palette),
        pace: &Pace,
    ) -> Result<Self> {
        let rule = source.rule();
        let layout = Layout::of(rule.board(), corners(rule.board(), radius).into_iter().chain([Cell::ORIGIN]));
        let (across, down) = layout.extent();
        let width = ((f64::from(side) * (across / down).min(1.0)) as u32).max(1);
        let settings =
            Settings { width: Some(width), look: Look::Flat, palette: palette.clone(), ..Settings::default() };
        let raster =
            pace.run(pace.run(Drawing::scene_of(source, Size::Radius(radius), &settings)).await?.render()).await?;
        let (corner, size) = ((corner.0.round(), corner.1.round()), (raster.width() as f32, raster.height() as f32));
        let layout = layout.fitted(raster.width());
        scene.raster(corner, size, raster);
        Ok(Self { layout, corner, size })
    }

    pub(super) fn at(&self, cell: Cell) -> Point {
        let (x, y) = self.layout.centre(cell);
        (self.corner.0 + x, self.corner.1 + y)
    }

    /// Pixels a cell.
    pub(super) fn scale(&self) -> f32 {
        self.layout.scale()
    }
}

pub(super) struct Page {
    pub scene: Scene,
    pub board: Panel,
    pub em: f32,
    /// How many ems of the key are taken.
    key_depth: f32,
    /// The ems from one entry to the next.
    pub key_pitch: f32,
}

impl Page {
    /// The most entries that the key holds.
    pub(super) const KEY_ENTRIES: usize = 13;

    pub(super) async fn new(pictures: &PatternPictures<'_>, finding: &str, pace: &Pace) -> Result<Self> {
        let source = Source::new(pictures.rule, &pictures.options);
        let em = pictures.width as f32 / EMS;
        let mut scene = pictures.headed_scene(finding, BOARD.0.1 + BOARD.1 + 3.0)?;
        let square = ((BOARD.0.0 * em, BOARD.0.1 * em), BOARD.1 * em);
        let board = Panel::draw(&mut scene, square, (&source, pictures.report.radius, &pictures.palette), pace).await?;
        Ok(Self { scene, board, em, key_depth: 0.0, key_pitch: 3.1 })
    }

    /// A marked line.
    pub(super) fn line(&mut self, points: &[Point]) {
        self.scene.line(points.iter().copied(), Colour::WHITE, self.em / 4.0);
        self.scene.line(points.iter().copied(), MARK, self.em / 8.0);
    }

    pub(super) fn dashes(&mut self, from: Point, to: Point) {
        let count = (distance(from, to) / self.em).ceil().max(1.0);
        for dash in (0..count as u32).map(|dash| dash as f32) {
            self.line(&[between(from, to, dash / count), between(from, to, (dash + 0.45) / count)]);
        }
    }

    /// A number in a disc.
    pub(super) fn badge(&mut self, at: Point, number: usize) {
        self.scene.circle(at, 0.85 * self.em, Style::fill(Colour::WHITE).outlined(MARK, self.em / 10.0));
        self.scene.text(at, Text::new(number.to_string(), 0.9 * self.em).coloured(MARK).within(1.3 * self.em));
    }

    /// Adds two lines to the key, `indent` ems in. Returns the middle of its left end.
    pub(super) fn entry(&mut self, indent: f32, [title, detail]: [&str; 2]) -> Point {
        let (em, room) = (self.em, (EMS - KEY.0 - indent - 1.0) * self.em);
        let (x, y) = ((KEY.0 + indent) * em, (KEY.1 + self.key_depth) * em);
        self.scene.text((x, y), Text::new(title, em).aligned(Align::Start).within(room));
        let detail = Text::new(detail, 0.85 * em).coloured(Colour::MUTED).aligned(Align::Start);
        self.scene.text((x, y + 1.3 * em), detail.within(room));
        self.key_depth += self.key_pitch;
        (KEY.0 * em, y + 0.6 * em)
    }
}

impl PatternPictures<'_> {
    /// A page `height` ems tall, with the rule and a finding at its top.
    pub(super) fn headed_scene(&self, finding: &str, height: f32) -> Result<Scene> {
        let em = self.width as f32 / EMS;
        let mut scene = Scene::new(self.width, (height * em).ceil() as u32)?;
        scene.metadata = self.metadata();
        let heading = format!("{}, to radius {}: {finding}", self.title(), grouped(self.report.radius));
        let heading = Text::new(heading, 1.3 * em).aligned(Align::Start);
        scene.text((BOARD.0.0 * em, 2.2 * em), heading.within((EMS - 2.0 * BOARD.0.0) * em));
        Ok(scene)
    }
}

pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

pub(super) fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}
