//! Turns a scene into a PDF file of one page. Letters become outlines, so that no font need be embedded.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, Predictor};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use tiny_skia::{Path, PathSegment};

use super::layer::{self, Layer};
use super::metadata::SOFTWARE;
use super::png_file::{Joiner, Pixels};
use super::scene::Shape;
use super::{Colour, Out, Point, Scene, Style, paint};
use crate::job::Progress;
use crate::{Claim, Pace, Result};

/// A page that has no print size is as wide as A4, in points.
const USUAL_WIDTH: f32 = 595.28;
/// Readers take no longer side, in units; a larger page has larger units.
const LONGEST_SIDE: f32 = 14_400.0;

struct Document {
    pdf: Pdf,
    /// The page's operators, compressed.
    content: ZlibEncoder<Vec<u8>>,
    images: Vec<Ref>,
    /// Those of fills and of strokes.
    opacities: BTreeSet<[u8; 2]>,
    next_id: Ref,
    /// The library holds a file until its end.
    claim: Claim,
}

pub(super) async fn write(scene: &Scene, out: Out<'_>, pace: &Pace) -> Result<()> {
    let (width, height) = (scene.width() as f32, scene.height() as f32);
    let points = scene.metadata.dpi.map_or(USUAL_WIDTH / width, |dpi| (72.0 / dpi) as f32);
    let unit = (points * width.max(height) / LONGEST_SIDE).ceil().max(1.0);
    let scale = points / unit;
    let mut document = Document {
        pdf: Pdf::new(),
        content: ZlibEncoder::new(Vec::new(), Compression::fast()),
        images: Vec::new(),
        opacities: BTreeSet::new(),
        next_id: Ref::new(1),
        claim: scene.memory.claim(),
    };
    document.add(|content| {
        content.transform([scale, 0.0, 0.0, -scale, 0.0, height * scale]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    })?;
    let style = Style::fill(scene.background);
    document.shape(&Shape::Rect { corner: (0.0, 0.0), size: (width, height), rounding: 0.0, style })?;
    let paper = scene.background.over(Colour::WHITE);
    if let Some(placed) = &scene.layer {
        document.image(placed.frame(), &*placed.layer, paper, pace).await?;
    }
    for (done, shape) in (0..).zip(&scene.shapes) {
        match shape {
            Shape::Raster { corner, size, raster } => document.image((*corner, *size), &**raster, paper, pace).await?,
            _ => document.shape(shape)?,
        }
        pace.spend(20_000, Progress::new(done, scene.shapes.len() as u64, "shapes")).await;
    }
    let page = Rect::new(0.0, 0.0, width * scale, height * scale);
    Ok(out.write_all(&document.finish(scene, page, unit)?)?)
}

impl Document {
    fn add(&mut self, operators: impl FnOnce(&mut Content)) -> Result<()> {
        let mut content = Content::new();
        operators(&mut content);
        self.content.write_all(&content.finish())?;
        self.content.write_all(b"\n")?;
        self.hold(0)
    }

    /// Bytes on their way into the file are held twice.
    fn hold(&mut self, coming: usize) -> Result<()> {
        let bytes = self.pdf.len() + 2 * (self.content.get_ref().len() + coming);
        if self.claim.try_resize(bytes as u64) {
            return Ok(());
        }
        Err(self.claim.memory().overrun("the PDF file", "(a PNG file would be written as it is drawn)"))
    }

    fn shape(&mut self, shape: &Shape) -> Result<()> {
        let (Some(path), Style { fill, stroke }) = paint::outline(shape) else { return Ok(()) };
        let opacity = |colour: Option<Colour>| colour.map_or(255, |colour| colour.0[3]);
        let opacities = [opacity(fill), opacity(stroke.map(|(colour, _)| colour))];
        self.opacities.insert(opacities);
        self.add(|content| {
            let channels = |colour: Colour| colour.0.map(|channel| f32::from(channel) / 255.0);
            content.set_parameters(Name(opacity_name(opacities).as_bytes()));
            if let Some([red, green, blue, _]) = fill.map(channels) {
                content.set_fill_rgb(red, green, blue);
            }
            if let Some(([red, green, blue, _], width)) = stroke.map(|(colour, width)| (channels(colour), width)) {
                content.set_stroke_rgb(red, green, blue).set_line_width(width);
            }
            trace(content, &path);
            match (fill, stroke) {
                (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                (Some(_), None) => content.fill_nonzero(),
                (None, _) => content.stroke(),
            };
        })
    }

    /// A PDF reader takes the same filtered rows as a PNG reader. What is transparent shows the paper.
    async fn image(&mut self, frame: (Point, Point), layer: &dyn Layer, paper: Colour, pace: &Pace) -> Result<()> {
        let pixels = match layer.pixels() {
            Pixels::Indexed(colours) => Pixels::Indexed(colours),
            Pixels::Rgb | Pixels::Rgba => Pixels::Rgb,
        };
        let mut joiner = Joiner::default();
        let mut stream = Vec::new();
        let mut take = |strip| {
            stream.extend(joiner.add(&strip));
            self.hold(stream.len())
        };
        layer::pack(layer, &pixels, paper, &mut take, pace).await?;
        stream.extend(joiner.end());
        let id = self.next_id.bump();
        let (width, height) = layer.size();
        let mut image = self.pdf.image_xobject(id, &stream);
        image.width(width as i32).height(height as i32).filter(Filter::FlateDecode);
        let (channels, bits) = if let Pixels::Indexed(colours) = &pixels {
            let list: Vec<u8> = colours.iter().flat_map(|colour| colour.over(paper).0.into_iter().take(3)).collect();
            image.color_space().indexed(Name(b"DeviceRGB"), colours.len() as i32 - 1, &list);
            (1, pixels.bits() as i32)
        } else {
            image.color_space().device_rgb();
            (3, 8)
        };
        image.bits_per_component(bits);
        image
            .decode_parms()
            .predictor(Predictor::PngOptimum)
            .colors(channels)
            .bits_per_component(bits)
            .columns(width as i32);
        image.finish();
        self.images.push(id);
        self.opacities.insert([255; 2]);
        let (corner, size) = frame;
        self.add(|content| {
            content.save_state().set_parameters(Name(opacity_name([255; 2]).as_bytes()));
            content.transform([size.0, 0.0, 0.0, -size.1, corner.0, corner.1 + size.1]);
            content.x_object(Name(image_name(id).as_bytes())).restore_state();
        })
    }

    fn finish(mut self, scene: &Scene, size: Rect, unit: f32) -> Result<Vec<u8>> {
        let [catalogue, tree, page_id, content, about] = [(); 5].map(|()| self.next_id.bump());
        self.pdf.catalog(catalogue).pages(tree);
        self.pdf.pages(tree).kids([page_id]).count(1);
        let mut page = self.pdf.page(page_id);
        page.parent(tree).media_box(size).contents(content).user_unit(unit);
        let mut resources = page.resources();
        let mut images = resources.x_objects();
        for &id in &self.images {
            images.pair(Name(image_name(id).as_bytes()), id);
        }
        images.finish();
        let mut states = resources.ext_g_states();
        for &opacities in &self.opacities {
            let [fill, stroke] = opacities.map(|opacity| f32::from(opacity) / 255.0);
            let state = states.insert(Name(opacity_name(opacities).as_bytes()));
            state.start::<pdf_writer::writers::ExtGraphicsState>().non_stroking_alpha(fill).stroking_alpha(stroke);
        }
        states.finish();
        resources.finish();
        page.finish();
        self.pdf.stream(content, &self.content.finish()?).filter(Filter::FlateDecode);
        let mut info = self.pdf.document_info(about);
        info.title(TextStr(&scene.metadata.rule)).subject(TextStr(&scene.metadata.description));
        info.producer(TextStr(SOFTWARE));
        info.finish();
        Ok(self.pdf.finish())
    }
}

fn image_name(id: Ref) -> String {
    format!("I{}", id.get())
}

fn opacity_name([fill, stroke]: [u8; 2]) -> String {
    format!("O{fill}-{stroke}")
}

fn trace(content: &mut Content, path: &Path) {
    let short = |value: f32| (value * 100.0).round() / 100.0;
    let mut last = tiny_skia::Point::zero();
    for segment in path.segments() {
        let curve = match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => {
                let draw = if matches!(segment, PathSegment::MoveTo(_)) { Content::move_to } else { Content::line_to };
                draw(content, short(to.x), short(to.y));
                last = to;
                continue;
            }
            PathSegment::Close => {
                content.close_path();
                continue;
            }
            // PDF has only cubic curves.
            PathSegment::QuadTo(control, to) => {
                let near = |end: tiny_skia::Point| (end.x + 2.0 * control.x, end.y + 2.0 * control.y);
                let [first, second] = [near(last), near(to)].map(|(x, y)| tiny_skia::Point::from_xy(x / 3.0, y / 3.0));
                [first, second, to]
            }
            PathSegment::CubicTo(first, second, to) => [first, second, to],
        };
        let [first, second, to] = curve.map(|point| (short(point.x), short(point.y)));
        content.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
        last = curve[2];
    }
}
