//! Turns a scene into SVG.

use std::fmt::{self, Display, Formatter};
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::layer::{self, Layer};
use super::metadata::SOFTWARE;
use super::png_file::{Packed, Pixels, PngWriter};
use super::scene::Shape;
use super::{Align, Colour, Metadata, Out, Point, Scene, Style, Text, font};
use crate::job::Progress;
use crate::{Pace, Result};

/// An embedded image ends once it has so many bytes. libxml2, and so librsvg and lxml, refuses an attribute of 10 MB.
const IMAGE_BYTES: usize = 1_000_000;
/// It also refuses to buffer 10 MB, and empties its buffer only between tags, when a block of 4,000 bytes runs out.
/// So a longer blank than that follows a large image.
const BLANK: usize = 8192;

pub(super) async fn write(scene: &Scene, out: Out<'_>, pace: &Pace) -> Result<()> {
    let size = (scene.width(), scene.height());
    open(out, size, &scene.metadata)?;
    if scene.background.0[3] != 0 {
        writeln!(out, r#"<rect width="{}" height="{}"{}/>"#, size.0, size.1, Style::fill(scene.background))?;
    }
    if let Some(placed) = &scene.layer {
        images(out, placed.frame(), &*placed.layer, pace).await?;
    }
    for (done, shape) in (0..).zip(&scene.shapes) {
        match shape {
            Shape::Raster { corner, size, raster } => images(out, (*corner, *size), &**raster, pace).await?,
            _ => element(out, shape)?,
        }
        pace.spend(2000, Progress::new(done, scene.shapes.len() as u64, "shapes")).await;
    }
    Ok(writeln!(out, "</svg>")?)
}

fn open(out: &mut dyn Write, (width, height): (u32, u32), metadata: &Metadata) -> Result<()> {
    let length = |pixels: u32| match metadata.dpi {
        Some(dpi) => format!("{:.3}in", f64::from(pixels) / dpi),
        None => pixels.to_string(),
    };
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#)?;
    write!(out, r#" width="{}" height="{}" viewBox="0 0 {width} {height}""#, length(width), length(height))?;
    writeln!(out, r#" font-family="DejaVu Sans,Verdana,sans-serif" stroke-linecap="round" stroke-linejoin="round">"#)?;
    for (tag, text) in [("title", &*metadata.rule), ("desc", &metadata.description), ("metadata", SOFTWARE)] {
        if !text.is_empty() {
            writeln!(out, "<{tag}>{}</{tag}>", Escaped(text))?;
        }
    }
    Ok(())
}

/// Embeds pixels as PNG images, one under the other.
async fn images(out: Out<'_>, frame: (Point, Point), layer: &dyn Layer, pace: &Pace) -> Result<()> {
    let pixels = layer.pixels();
    let mut strips: Vec<Packed> = Vec::new();
    let mut take = |strip: Packed| {
        let is_last = strip.rows.end == layer.size().1;
        strips.push(strip);
        if is_last || strips.iter().map(|strip| strip.blocks.len()).sum::<usize>() > IMAGE_BYTES {
            image(out, frame, layer.size(), &pixels, &strips)?;
            // Images that overlap show no seam when they are scaled.
            let kept = usize::from(pixels.is_opaque() && strips[strips.len() - 1].blocks.len() < IMAGE_BYTES / 2);
            strips.drain(..strips.len() - kept);
        }
        Ok(())
    };
    layer::pack(layer, &pixels, Colour::WHITE, &mut take, pace).await
}

fn image(
    out: &mut dyn Write,
    (corner, size): (Point, Point),
    (width, height): (u32, u32),
    pixels: &Pixels,
    strips: &[Packed],
) -> Result<()> {
    let rows = strips[0].rows.start..strips[strips.len() - 1].rows.end;
    let mut png = Vec::new();
    let mut writer = PngWriter::new(&mut png, (width, rows.len() as u32), pixels, &Metadata::default())?;
    strips.iter().try_for_each(|strip| writer.add(strip))?;
    writer.finish()?;
    let row = size.1 / height as f32;
    let frame = Frame((corner.0, corner.1 + row * rows.start as f32), (size.0, row * rows.len() as f32));
    write!(out, r#"<image {frame} preserveAspectRatio="none" image-rendering="optimizeSpeed""#)?;
    write!(out, r#" style="image-rendering:pixelated" xlink:href="data:image/png;base64,"#)?;
    let blank = if png.len() > 8 * BLANK { BLANK } else { 0 };
    Ok(writeln!(out, r#"{}"/>{:blank$}"#, BASE64_STANDARD.encode(png), "")?)
}

fn element(out: &mut dyn Write, shape: &Shape) -> Result<()> {
    match shape {
        Shape::Rect { corner, size, rounding, style } => {
            let rounding = if *rounding > 0.0 { format!(r#" rx="{}""#, Short(*rounding)) } else { String::new() };
            writeln!(out, "<rect {}{rounding}{style}/>", Frame(*corner, *size))?;
        }
        Shape::Circle { centre: (x, y), radius, style } => {
            writeln!(out, r#"<circle cx="{}" cy="{}" r="{}"{style}/>"#, Short(*x), Short(*y), Short(*radius))?;
        }
        Shape::Path { points, closed, style } => {
            let points: Vec<_> = points.iter().map(|&(x, y)| format!("{},{}", Short(x), Short(y))).collect();
            let tag = if *closed { "polygon" } else { "polyline" };
            writeln!(out, r#"<{tag} points="{}"{style}/>"#, points.join(" "))?;
        }
        Shape::Text { at, text } => words(out, *at, text)?,
        Shape::Raster { .. } => unreachable!("pixels are embedded as images"),
    }
    Ok(())
}

fn words(out: &mut dyn Write, (x, y): Point, text: &Text) -> std::io::Result<()> {
    let anchor = match text.align {
        Align::Start => "start",
        Align::Middle => "middle",
        Align::End => "end",
    };
    let baseline = Short(y + font::MIDLINE * text.size);
    write!(out, r#"<text x="{}" y="{baseline}" font-size="{}" text-anchor="{anchor}""#, Short(x), Short(text.size))?;
    if text.upwards {
        write!(out, r#" transform="rotate(-90 {} {})""#, Short(x), Short(y))?;
    }
    writeln!(out, "{}>{}</text>", Style::fill(text.colour), Escaped(&text.content))
}

impl Display for Style {
    /// The SVG attributes, each after a space.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let paint = |f: &mut Formatter<'_>, name: &str, Colour([red, green, blue, alpha])| {
            write!(f, r#" {name}="{}""#, Colour([red, green, blue, 255]))?;
            if alpha == 255 { Ok(()) } else { write!(f, r#" {name}-opacity="{}""#, Short(f32::from(alpha) / 255.0)) }
        };
        match self.fill {
            Some(colour) => paint(f, "fill", colour)?,
            None => write!(f, r#" fill="none""#)?,
        }
        let Some((colour, width)) = self.stroke else { return Ok(()) };
        paint(f, "stroke", colour)?;
        write!(f, r#" stroke-width="{}""#, Short(width))
    }
}

/// A number to two decimal places at most.
struct Short(f32);

impl Display for Short {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (f64::from(self.0) * 100.0).round() / 100.0)
    }
}

struct Frame(Point, Point);

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.0.0, self.0.1, self.1.0, self.1.1].map(Short);
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_str(" "),
            _ => write!(f, "{letter}"),
        })
    }
}
