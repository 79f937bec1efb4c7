//! Turns a scene into SVG.

use std::fmt::{self, Display, Formatter};
use std::io::Write;

use super::metadata::SOFTWARE;
use super::scene::Shape;
use super::{Align, Colour, Metadata, Point, Scene, Style, Text, font};
use crate::Result;

pub(super) fn write(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let size = (scene.width(), scene.height());
    open(out, size, &scene.metadata)?;
    if scene.background.0[3] != 0 {
        writeln!(out, r#"<rect width="{}" height="{}"{}/>"#, size.0, size.1, Style::fill(scene.background))?;
    }
    scene.shapes.iter().try_for_each(|shape| element(out, shape))?;
    close(out)
}

pub(super) fn open(out: &mut dyn Write, (width, height): (u32, u32), metadata: &Metadata) -> Result<()> {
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

pub(super) fn close(out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "</svg>")?)
}

/// Embeds the contents of a PNG file.
pub(super) fn image(out: &mut dyn Write, corner: Point, size: Point, png: &[u8]) -> Result<()> {
    write!(out, r#"<image {} preserveAspectRatio="none" image-rendering="optimizeSpeed""#, Frame(corner, size))?;
    write!(out, r#" style="image-rendering:pixelated" xlink:href="data:image/png;base64,"#)?;
    png.chunks(3 << 12).try_for_each(|piece| out.write_all(&base64(piece)))?;
    Ok(writeln!(out, r#""/>"#)?)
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
        Shape::Raster { corner, size, raster } => {
            let mut png = Vec::new();
            raster.write_png(&Metadata::default(), &mut png)?;
            image(out, *corner, *size, &png)?;
        }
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

fn base64(bytes: &[u8]) -> Vec<u8> {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let encode = |group: &[u8]| -> [u8; 4] {
        let bits = group.iter().zip([16, 8, 0]).map(|(&byte, shift)| usize::from(byte) << shift).sum::<usize>();
        std::array::from_fn(|place| if place > group.len() { b'=' } else { DIGITS[bits >> (18 - 6 * place) & 63] })
    };
    bytes.chunks(3).flat_map(encode).collect()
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
