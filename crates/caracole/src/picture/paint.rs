//! Turns a scene into pixels.

use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, Transform,
};

use super::scene::Shape;
use super::{Align, Colour, Point, Raster, Scene, Style, Text, font};
use crate::Result;

pub(super) fn render(scene: &Scene) -> Result<Raster> {
    let mut raster = Raster::new(scene.width(), scene.height(), scene.background)?;
    let mut pixmap = premultiplied(std::mem::take(&mut raster.rgba), scene.width(), scene.height());
    for shape in &scene.shapes {
        draw(&mut pixmap, shape);
    }
    raster.rgba = if scene.background.is_opaque() { pixmap.take() } else { pixmap.take_demultiplied() };
    Ok(raster)
}

fn premultiplied(mut rgba: Vec<u8>, width: u32, height: u32) -> Pixmap {
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != 255) {
        let dimmed = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        *pixel = [dimmed.red(), dimmed.green(), dimmed.blue(), dimmed.alpha()];
    }
    let size = tiny_skia::IntSize::from_wh(width, height);
    size.and_then(|size| Pixmap::from_vec(rgba, size)).expect("a raster has a size that was checked")
}

fn draw(pixmap: &mut Pixmap, shape: &Shape) {
    let (path, style) = match shape {
        Shape::Rect { corner, size, rounding, style } => (rectangle(*corner, *size, *rounding), style),
        Shape::Circle { centre, radius, style } => (PathBuilder::from_circle(centre.0, centre.1, *radius), style),
        Shape::Path { points, closed, style } => (through(points, *closed), style),
        Shape::Text { at, text } => return write(pixmap, *at, text),
        Shape::Raster { corner, size, raster } => return stretch(pixmap, *corner, *size, raster),
    };
    // A shape of no size has no path.
    if let Some(path) = path {
        trace(pixmap, &path, style, Transform::identity());
    }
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

fn write(pixmap: &mut Pixmap, at: Point, text: &Text) {
    let left = match text.align {
        Align::Start => 0.0,
        Align::Middle => -text.width() / 2.0,
        Align::End => -text.width(),
    };
    let turn = if text.upwards { Transform::from_rotate(-90.0) } else { Transform::identity() };
    if let Some(path) = font::outline(&text.content, text.size, left) {
        trace(pixmap, &path, &Style::fill(text.colour), turn.post_translate(at.0, at.1));
    }
}

fn stretch(pixmap: &mut Pixmap, corner: Point, size: Point, raster: &Raster) {
    let source = premultiplied(raster.rgba.clone(), raster.width(), raster.height());
    let scale = Transform::from_scale(size.0 / raster.width() as f32, size.1 / raster.height() as f32);
    pixmap.draw_pixmap(0, 0, source.as_ref(), &PixmapPaint::default(), scale.post_translate(corner.0, corner.1), None);
}
