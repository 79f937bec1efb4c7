//! Turns a scene into pixels, a few rows at a time.

use std::ops::Range;

use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, Transform,
};

use super::layer::{self, Strip};
use super::png_file::{Pixels, PngWriter, cut};
use super::scene::Shape;
use super::{Align, Colour, Out, Point, Raster, Scene, Style, Text, font};
use crate::job::Progress;
use crate::{Pace, Result, parallel};

/// What one core paints between two pauses, at most about.
const PIXELS_AT_ONCE: u32 = 1 << 18;
const SHAPES_AT_ONCE: u64 = 4000;

pub(super) async fn render(scene: &Scene, pace: &Pace) -> Result<Raster> {
    Raster::check(scene.width().into(), scene.height().into())?;
    let mut rgba = Vec::with_capacity(4 * scene.width() as usize * scene.height() as usize);
    let mut painter = Painter::new(scene);
    while let Some((_, rows)) = painter.next(pace).await? {
        rgba.extend(rows);
    }
    Ok(Raster::from_rgba(scene.width(), rgba))
}

pub(super) async fn write_png(scene: &Scene, out: Out<'_>, pace: &Pace) -> Result<()> {
    let size = (scene.width(), scene.height());
    let filling = scene.layer.as_ref().map(|placed| &*placed.layer).filter(|layer| layer.size() == size);
    if let Some(layer) = filling.filter(|_| scene.shapes.is_empty() && scene.background == Colour::CLEAR) {
        let pixels = layer.pixels();
        let mut writer = PngWriter::new(out, size, &pixels, &scene.metadata)?;
        layer::pack(layer, &pixels, Colour::WHITE, &mut |strip| writer.add(&strip), pace).await?;
        return writer.finish();
    }
    let is_opaque = scene.background.is_opaque() || filling.is_some_and(|layer| layer.pixels().is_opaque());
    let pixels = if is_opaque { Pixels::Rgb } else { Pixels::Rgba };
    let mut writer = PngWriter::new(out, size, &pixels, &scene.metadata)?;
    let mut painter = Painter::new(scene);
    while let Some((rows, rgba)) = painter.next(pace).await? {
        let stride = 4 * size.0 as usize;
        let fill = |y: u32, row: &mut [u8]| pixels.pack(&rgba[(y - rows.start) as usize * stride..][..stride], row);
        pixels.deflate(size.0, rows.clone(), 1, &fill)?.iter().try_for_each(|strip| writer.add(strip))?;
    }
    writer.finish()
}

/// Paints a scene from the top down.
pub(super) struct Painter<'a> {
    scene: &'a Scene,
    /// That of each shape.
    extents: Vec<(f32, f32)>,
    strip: Option<Strip<'a>>,
    /// The first row that is not painted yet.
    top: u32,
}

impl<'a> Painter<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        Self { scene, extents: scene.shapes.iter().map(Shape::extent).collect(), strip: None, top: 0 }
    }

    /// The next rows, and their red, green, blue and opacity.
    pub(super) async fn next(&mut self, pace: &Pace) -> Result<Option<(Range<u32>, Vec<u8>)>> {
        let (width, height) = (self.scene.width(), self.scene.height());
        if self.top == height {
            return Ok(None);
        }
        let by_shapes = u64::from(height) * SHAPES_AT_ONCE / (self.extents.len() as u64 + 1);
        let at_once = by_shapes.max(8).min((PIXELS_AT_ONCE / width).max(1).into()) as u32;
        let mut end = height.min(self.top + at_once * parallel::cores() as u32);
        if let Some(placed) = &self.scene.layer {
            let first = self.top.saturating_sub(placed.corner.1);
            if first < placed.layer.size().1 && self.strip.as_ref().is_none_or(|strip| strip.end <= first) {
                // The last strip must give its memory back first.
                self.strip = None;
                self.strip = Some(pace.run(placed.layer.strip(first)).await?);
            }
            if let Some(strip) = self.strip.as_ref().filter(|strip| strip.end < placed.layer.size().1) {
                end = end.min(placed.corner.1 + strip.end);
            }
        }
        let rows = std::mem::replace(&mut self.top, end)..end;
        let rgba = parallel::map(cut(rows.clone(), at_once), |rows| self.paint(rows)).concat();
        pace.spend(u64::MAX, Progress::new(end.into(), u64::from(height), "rows")).await;
        Ok(Some((rows, rgba)))
    }

    fn paint(&self, rows: Range<u32>) -> Vec<u8> {
        let (width, background) = (self.scene.width(), self.scene.background);
        let mut rgba = background.0.repeat(width as usize * rows.len());
        if let (Some(placed), Some(strip)) = (&self.scene.layer, &self.strip) {
            for (y, row) in rows.clone().zip(rgba.chunks_exact_mut(4 * width as usize)) {
                let Some(y) = y.checked_sub(placed.corner.1).filter(|&y| y < strip.end) else { continue };
                let row = &mut row[4 * placed.corner.0 as usize..][..4 * placed.layer.size().0 as usize];
                strip.rows.row(y, row);
                row.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = Colour(*pixel).over(background).0);
            }
        }
        let heights = rows.start as f32..rows.end as f32;
        let shapes = self.scene.shapes.iter().zip(&self.extents);
        let mut shapes = shapes.filter(|(_, (top, bottom))| *top < heights.end && *bottom > heights.start).peekable();
        if shapes.peek().is_none() {
            return rgba;
        }
        let mut pixmap = premultiplied(rgba, width, rows.len() as u32);
        shapes.for_each(|(shape, _)| draw(&mut pixmap, shape, &heights));
        if background.is_opaque() { pixmap.take() } else { pixmap.take_demultiplied() }
    }
}

fn premultiplied(mut rgba: Vec<u8>, width: u32, height: u32) -> Pixmap {
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != 255) {
        let dimmed = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        *pixel = [dimmed.red(), dimmed.green(), dimmed.blue(), dimmed.alpha()];
    }
    let size = tiny_skia::IntSize::from_wh(width, height);
    size.and_then(|size| Pixmap::from_vec(rgba, size)).expect("a raster has a size that was checked")
}

/// The pixmap holds the rows between two heights.
fn draw(pixmap: &mut Pixmap, shape: &Shape, heights: &Range<f32>) {
    let raised = Transform::from_translate(0.0, -heights.start);
    let (path, style) = match shape {
        Shape::Raster { corner, size, raster } => return stretch(pixmap, *corner, *size, raster, heights),
        Shape::Path { points, closed: false, style } => (crossing(points, style, heights), *style),
        _ => outline(shape),
    };
    if let Some(path) = path {
        trace(pixmap, &path, &style, raised);
    }
}

/// A shape of no size has no path, and nor have pixels.
pub(super) fn outline(shape: &Shape) -> (Option<Path>, Style) {
    match shape {
        Shape::Rect { corner, size, rounding, style } => (rectangle(*corner, *size, *rounding), *style),
        Shape::Circle { centre, radius, style } => (PathBuilder::from_circle(centre.0, centre.1, *radius), *style),
        Shape::Path { points, closed, style } => (through(points, *closed), *style),
        Shape::Text { at, text } => (letters(*at, text), Style::fill(text.colour)),
        Shape::Raster { .. } => (None, Style::default()),
    }
}

/// The parts of a line that show between two heights.
fn crossing(points: &[Point], style: &Style, heights: &Range<f32>) -> Option<Path> {
    let edge = 1.0 + style.stroke.map_or(0.0, |(_, width)| width);
    let mut path = PathBuilder::new();
    for &[from, to] in points.array_windows() {
        if from.1.min(to.1) - edge < heights.end && from.1.max(to.1) + edge > heights.start {
            if path.last_point().is_none_or(|last| (last.x, last.y) != from) {
                path.move_to(from.0, from.1);
            }
            path.line_to(to.0, to.1);
        }
    }
    path.finish()
}

fn trace(pixmap: &mut Pixmap, path: &Path, style: &Style, transform: Transform) {
    let paint = |Colour([red, green, blue, alpha])| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    };
    if let Some(colour) = style.fill {
        pixmap.fill_path(path, &paint(colour), FillRule::Winding, transform, None);
    }
    if let Some((colour, width)) = style.stroke {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(path, &paint(colour), &stroke, transform, None);
    }
}

fn rectangle((left, top): Point, (width, height): Point, rounding: f32) -> Option<Path> {
    if rounding <= 0.0 {
        return Rect::from_xywh(left, top, width, height).map(PathBuilder::from_rect);
    }
    let (right, bottom, round) = (left + width, top + height, rounding.min(width / 2.0).min(height / 2.0));
    // Control points this far from the corner make a cubic curve a quarter circle.
    let near = round * 0.4477;
    let mut path = PathBuilder::new();
    path.move_to(right - round, top);
    path.cubic_to(right - near, top, right, top + near, right, top + round);
    path.line_to(right, bottom - round);
    path.cubic_to(right, bottom - near, right - near, bottom, right - round, bottom);
    path.line_to(left + round, bottom);
    path.cubic_to(left + near, bottom, left, bottom - near, left, bottom - round);
    path.line_to(left, top + round);
    path.cubic_to(left, top + near, left + near, top, left + round, top);
    path.close();
    path.finish()
}

fn through(points: &[Point], closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    if closed {
        path.close();
    }
    path.finish()
}

fn letters(at: Point, text: &Text) -> Option<Path> {
    let left = match text.align {
        Align::Start => 0.0,
        Align::Middle => -text.width() / 2.0,
        Align::End => -text.width(),
    };
    let turn = if text.upwards { Transform::from_rotate(-90.0) } else { Transform::identity() };
    font::outline(&text.content, text.size, left)?.transform(turn.post_translate(at.0, at.1))
}

fn stretch(pixmap: &mut Pixmap, corner: Point, size: Point, raster: &Raster, heights: &Range<f32>) {
    let row = size.1 / raster.height() as f32;
    let first = (((heights.start - corner.1) / row) as u32).min(raster.height() - 1);
    let end = (((heights.end - corner.1) / row).ceil() as u32).clamp(first + 1, raster.height());
    let rgba = (first..end).map(|y| raster.row(y)).collect::<Vec<_>>().concat();
    let source = premultiplied(rgba, raster.width(), end - first);
    let place = Transform::from_scale(size.0 / raster.width() as f32, row)
        .post_translate(corner.0, corner.1 + row * first as f32 - heights.start);
    pixmap.draw_pixmap(0, 0, source.as_ref(), &PixmapPaint::default(), place, None);
}
