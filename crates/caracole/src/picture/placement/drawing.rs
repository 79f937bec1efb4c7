//! From a rule and a size to a picture file.

use std::io::Write;
use std::ops::Range;

use super::overview::{BYTES_A_PIXEL, check_span};
use super::plan::{Method, Plan};
use super::proved::{self, Shares};
use super::shading::Shading;
use super::sheet::Sheet;
use super::small::SmallBoard;
use super::window::Coding;
use super::{Overview, Player, Settings, Simulator, Window};
use crate::Result;
use crate::board::{Cell, Grid, MAX_COORDINATE, Rect};
use crate::error::bad_input;
use crate::number::bytes;
use crate::picture::png_file::{Pixels, PngWriter};
use crate::picture::{Colour, Format, Metadata, Raster, Scene, svg};
use crate::place::{Options, Sink, Size};
use crate::rule::PlacementRule;
use crate::source::Framed;

/// Draws a placement, and returns the contents of the file.
///
/// ```
/// use caracole::picture::{Format, Settings, draw};
/// use caracole::place::Size;
///
/// let mut settings = Settings::default();
/// settings.width = Some(120);
/// let png = draw(&"knight knight".parse()?, Size::Radius(200), &settings, Format::Png)?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), caracole::Error>(())
/// ```
pub fn draw(rule: &PlacementRule, size: Size, settings: &Settings, format: Format) -> Result<Vec<u8>> {
    size.check(rule.board(), rule.armies())?;
    let (mut player, mut bytes) = (Simulator::new(rule, &Options::default()), Vec::new());
    Drawing::new(rule, size, settings, &mut player)?.write(format, &mut player, &mut bytes)?;
    Ok(bytes)
}

/// A picture of a placement, planned but not yet drawn. [`draw`] does it all in one call.
#[derive(Clone, Debug)]
pub struct Drawing {
    rule: PlacementRule,
    size: Size,
    settings: Settings,
    /// The outermost ring that is shown.
    radius: u64,
    /// What is played: `size`, or some rounds on the way to it.
    moment: Size,
    shading: Option<Shading>,
    pub(super) plan: Plan,
    /// What the file will say about itself.
    pub metadata: Metadata,
}

impl Drawing {
    /// Plans a picture, or refuses it. It counts the result first only under [`Size::Pieces`], or to shade by turn.
    pub fn new<P: Player>(
        rule: &PlacementRule,
        size: Size,
        settings: &Settings,
        player: &mut P,
    ) -> Result<Self, P::Error> {
        let board = rule.board();
        let radius = match size.radius(board) {
            Some(radius) => radius,
            None => {
                // What no radius could put right is refused before the count.
                Plan::new(board, if settings.crop.is_some() { MAX_COORDINATE } else { 0 }, settings)?;
                let reach = if settings.attacked { rule.reach() } else { 0 };
                player.count(size)?.radius + reach.max(settings.cursors.into())
            }
        };
        let plan = Plan::new(board, radius, settings)?;
        if player.theorem().is_none() {
            check_span(plan.rect)?;
        } else if settings.shade_by_turn {
            return Err(bad_input!("a picture from a proof cannot be shaded by turn").into());
        }
        let metadata =
            Metadata { description: describe(size, settings), dpi: settings.dpi, ..Metadata::new(rule.name()) };
        let (rule, settings) = (rule.clone(), settings.clone());
        let mut drawing = Self { rule, size, settings, radius, moment: size, shading: None, plan, metadata };
        drawing.strips()?;
        if drawing.settings.shade_by_turn {
            drawing.shading = Some(Shading::new(drawing.rule.armies(), drawing.rounds(player)?));
        }
        Ok(drawing)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.plan.size
    }

    /// The width and height in cell widths.
    pub fn extent(&self) -> (f64, f64) {
        self.plan.layout.extent()
    }

    /// How many times the rule is played to draw it: once, unless the picture is too large to hold.
    pub fn runs(&self) -> usize {
        self.strips().map_or(1, |strips| strips.len())
    }

    /// How many rounds it takes to place every piece of the result.
    pub fn rounds<P: Player>(&self, player: &mut P) -> Result<u64, P::Error> {
        Ok(match self.size {
            Size::Pieces(rounds) => rounds,
            size => player.count(size)?.armies.into_iter().max().unwrap_or(0),
        })
    }

    /// The same picture as it stood after some rounds, at least one: a frame of an animation.
    pub fn after(&self, rounds: u64) -> Self {
        Self { moment: Size::Pieces(rounds), ..self.clone() }
    }

    /// Draws it into a file.
    pub fn write<P: Player>(&self, format: Format, player: &mut P, out: &mut dyn Write) -> Result<(), P::Error> {
        if self.plan.method == Method::Board {
            return Ok(self.board(player)?.write(format, out)?);
        }
        if format == Format::Png {
            return self.write_png(player, out);
        }
        let (mut png, (width, height)) = (Vec::new(), self.plan.size);
        self.write_png(player, &mut png)?;
        svg::open(out, self.plan.size, &self.metadata)?;
        svg::image(out, (0.0, 0.0), (width as f32, height as f32), &png)?;
        Ok(svg::close(out)?)
    }

    /// Draws it in memory.
    pub fn raster<P: Player>(&self, player: &mut P) -> Result<Raster, P::Error> {
        if self.plan.method == Method::Board {
            return Ok(self.board(player)?.render()?);
        }
        let (width, height) = self.plan.size;
        let mut raster = Raster::new(width, height, Colour::CLEAR)?;
        let mut rows = raster.rgba.chunks_exact_mut(4 * width as usize);
        for strip in self.strips()? {
            let sheet = self.sheet(&strip, player)?;
            strip.zip(&mut rows).for_each(|(y, row)| sheet.row(&self.plan, y, row));
        }
        Ok(raster)
    }

    fn write_png<P: Player>(&self, player: &mut P, out: &mut dyn Write) -> Result<(), P::Error> {
        let (pixels, plan) = (self.pixels(), &self.plan);
        let repeat = if let Method::Blocks(scale) = plan.method { scale } else { 1 };
        let mut writer = PngWriter::new(out, plan.size, &pixels, &self.metadata)?;
        for strip in self.strips()? {
            let sheet = self.sheet(&strip, player)?;
            for batch in writer.batches(strip) {
                writer.rows(batch.clone(), repeat, &|y, row| sheet.packed_row(plan, &pixels, y, row))?;
                player.wrote(batch.end.into(), plan.size.1.into())?;
            }
        }
        Ok(writer.finish()?)
    }

    fn pixels(&self) -> Pixels {
        let (board, rect) = (self.rule.board(), self.plan.rect);
        let mut colours = self.coding().colours(&self.settings.palette);
        let inside = |cell: Cell| board.label(cell).is_some() && board.ring(cell) <= self.radius;
        let convex = board.lines().is_some() && board.grid() == Grid::Square && !matches!(self.size, Size::Cells(_));
        if convex && rect.corners().into_iter().all(inside) {
            // No cell is outside the result, so the picture needs no transparency for them.
            let bytes = self.coding().bytes();
            (0..bytes.len())
                .filter(|&code| bytes[code] == Window::OUTSIDE)
                .for_each(|code| colours[code] = Colour::WHITE);
        }
        match self.plan.method {
            Method::Blocks(_) if colours.len() <= 256 => Pixels::Indexed(colours),
            Method::Blocks(_) | Method::Averaged if colours.iter().all(|colour| colour.is_opaque()) => Pixels::Rgb,
            _ => Pixels::Rgba,
        }
    }

    fn coding(&self) -> Coding {
        let undecided = matches!(self.moment, Size::Pieces(_));
        Coding { armies: self.rule.armies(), undecided, shaded: self.settings.shade_by_turn }
    }

    /// The rows of the picture, in strips that each fit in memory however mixed the cells are.
    pub(super) fn strips(&self) -> Result<Vec<Range<u32>>> {
        let (width, height) = self.plan.size;
        let row_of_cells =
            (self.plan.rect.width().next_multiple_of(64) / 8).saturating_mul(self.coding().bits() as u64);
        let (rows, cost) = match self.plan.method {
            Method::Board => (height, 1),
            Method::Blocks(scale) => (scale, row_of_cells),
            Method::Magnified => (1, row_of_cells),
            Method::Averaged => (1, u64::from(width) * BYTES_A_PIXEL),
        };
        let (units, fitting) = (u64::from(height / rows), self.settings.memory / cost);
        if fitting < units.min(64) {
            let needed = bytes((cost * units.min(64)).into());
            return Err(bad_input!(
                "a strip of this picture needs {needed}, over the memory ceiling; raise that, or draw less"
            ));
        }
        let even = units.div_ceil(units.div_ceil(fitting)) as u32 * rows;
        Ok((0..height).step_by(even as usize).map(|top| top..height.min(top + even)).collect())
    }

    pub(super) fn sheet<P: Player>(&self, rows: &Range<u32>, player: &mut P) -> Result<Sheet, P::Error> {
        let Plan { mut rect, layout, size, method } = self.plan;
        let (top, bottom) = (f64::from(rows.start), f64::from(rows.end));
        let near = match method {
            Method::Blocks(_) => layout.rows_between(top + 0.5, bottom - 0.5),
            _ if rows.len() == size.1 as usize => rect.min.y..=rect.max.y,
            _ => layout.rows_between(top - 2.0, bottom + 2.0),
        };
        (rect.min.y, rect.max.y) = (rect.min.y.max(*near.start()), rect.max.y.min(*near.end()));
        let (palette, shading) = (&self.settings.palette, self.shading.clone());
        let region = shading.is_none().then_some(rect);
        if method == Method::Averaged {
            if let Some(shares) = Shares::new(&self.plan, (rect, self.radius), palette, player)? {
                return Ok(Sheet::Proved(Box::new(shares)));
            }
            let mut overview = Overview::of_rows(&self.rule, rect, (layout, size), rows.clone(), palette, shading);
            self.play(player, region, &mut overview)?;
            overview.flush();
            return Ok(Sheet::Averaged(Box::new(overview)));
        }
        let mut window = Window::coded(&self.rule, rect, self.coding(), shading);
        self.play(player, region, &mut window)?;
        Ok(Sheet::of_cells(window, rows.start, &self.coding().colours(palette)))
    }

    fn board<P: Player>(&self, player: &mut P) -> Result<Scene, P::Error> {
        let mut board = SmallBoard::new(&self.rule, &self.settings, &self.plan, self.shading.clone());
        self.play(player, board.region(), &mut board)?;
        let mut scene = board.scene(self.settings.cursors && matches!(self.moment, Size::Pieces(_)))?;
        scene.metadata = self.metadata.clone();
        Ok(scene)
    }

    fn play<P: Player>(&self, player: &mut P, region: Option<Rect>, sink: &mut dyn Sink) -> Result<(), P::Error> {
        if !matches!(self.moment, Size::Pieces(_)) {
            return proved::play((&self.rule, self.moment), player, region, sink);
        }

        let mut framed = Framed::new(&self.rule, self.radius, self.size, sink);
        proved::play((&self.rule, self.moment), player, None, &mut framed)?;
        framed.finish();
        Ok(())
    }
}

/// The flags that choose the same cells again.
fn describe(size: Size, settings: &Settings) -> String {
    let size = match size {
        Size::Radius(radius) => format!("--radius {radius}"),
        Size::Cells(cells) => format!("--cells {cells}"),
        Size::Pieces(rounds) => format!("--pieces {rounds}"),
    };
    let crop = |Rect { min, max }| format!("{size} --crop {},{},{},{}", min.x, min.y, max.x, max.y);
    settings.crop.map_or_else(|| size.clone(), crop)
}
