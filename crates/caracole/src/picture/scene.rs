//! Shapes, text and pixels that come out alike in every format.

use std::io::Write;
use std::sync::Arc;

use super::held::Held;
use super::layer::{Layer, Placed};
use super::raster::check_sides;
use super::{Colour, Metadata, Raster, font, paint, svg};
use crate::{Memory, Result, Script};

/// Where a job writes a file.
pub type Out<'a> = &'a mut (dyn Write + Send);

/// Pixels from the left and from the top.
pub type Point = (f32, f32);

/// A kind of picture file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    #[default]
    Png,
    /// Shapes and text, with large boards embedded as pixels.
    Svg,
    /// The same, on a page of paper.
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Format {
    /// Each with its extension.
    pub const ALL: &[(&str, Self)] = &[
        ("png", Self::Png),
        ("svg", Self::Svg),
        #[cfg(feature = "pdf")]
        ("pdf", Self::Pdf),
    ];
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub(super) fill: Option<Colour>,
    pub(super) stroke: Option<(Colour, f32)>,
}

impl Style {
    /// Filled, with no outline.
    pub fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    /// Outlined only.
    pub fn stroke(colour: Colour, width: f32) -> Self {
        Self::default().outlined(colour, width)
    }

    /// The same fill with an outline.
    pub(crate) fn outlined(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }
}

/// Which part of a text lies on its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Start,
    /// Its middle.
    Middle,
    /// Its right end.
    End,
}

/// One line of text. Its point is level with the middle of a digit.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub(super) content: String,
    pub(super) size: f32,
    pub(super) colour: Colour,
    pub(super) align: Align,
    pub(super) upwards: bool,
}

impl Text {
    /// Centred ink text, `size` pixels to the em.
    pub fn new(content: impl Into<String>, size: f32) -> Self {
        Self { content: content.into(), size, colour: Colour::INK, align: Align::Middle, upwards: false }
    }

    /// In another colour.
    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// With another part on its point.
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Turned to read up the page.
    pub(crate) fn upwards(self) -> Self {
        Self { upwards: true, ..self }
    }

    /// Made smaller if it is wider than `width`.
    pub fn within(self, width: f32) -> Self {
        if self.width() > width { Self { size: self.size * width / self.width(), ..self } } else { self }
    }

    /// Its length in pixels.
    pub fn width(&self) -> f32 {
        font::width(&self.content) * self.size
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rect { corner: Point, size: Point, rounding: f32, style: Style },
    Circle { centre: Point, radius: f32, style: Style },
    Path { points: Vec<Point>, closed: bool, style: Style },
    Text { at: Point, text: Text },
    Raster { corner: Point, size: Point, raster: Arc<Raster> },
}

impl Shape {
    /// The heights between which it lies.
    pub(super) fn extent(&self) -> (f32, f32) {
        let widened = |top: f32, bottom: f32, style: &Style| {
            let edge = 1.0 + style.stroke.map_or(0.0, |(_, width)| width / 2.0);
            (top - edge, bottom + edge)
        };
        match self {
            Self::Rect { corner, size, style, .. } => widened(corner.1, corner.1 + size.1, style),
            Self::Circle { centre, radius, style } => widened(centre.1 - radius, centre.1 + radius, style),
            Self::Path { points, style, .. } => {
                let heights = || points.iter().map(|point| point.1);
                widened(heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max), style)
            }
            Self::Text { at, text } => {
                let reach = if text.upwards { text.width() } else { text.size };
                (at.1 - reach, at.1 + reach)
            }
            Self::Raster { corner, size, .. } => (corner.1, corner.1 + size.1),
        }
    }

    fn shift(&mut self, right: f32, down: f32) {
        let points = match self {
            Self::Path { points, .. } => points.as_mut_slice(),
            Self::Rect { corner: at, .. }
            | Self::Circle { centre: at, .. }
            | Self::Text { at, .. }
            | Self::Raster { corner: at, .. } => std::slice::from_mut(at),
        };
        points.iter_mut().for_each(|point| *point = (point.0 + right, point.1 + down));
    }
}

/// A page. Later shapes cover earlier ones. It is written a few rows at a time, so it may be far larger than memory.
///
/// ```
/// use caracole::picture::{Colour, Format, Scene, Style};
///
/// let mut scene = Scene::new(40, 40)?;
/// scene.circle((20.0, 20.0), 15.0, Style::fill(Colour::INK));
/// assert_eq!(scene.render().finish()?.pixel(20, 20), Colour::INK);
/// assert!(scene.to_bytes(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone)]
pub struct Scene {
    width: u32,
    height: u32,
    /// What lies under the shapes; white unless set.
    pub background: Colour,
    /// What the file says about itself.
    pub metadata: Metadata,
    /// What its files draw on.
    pub(super) memory: Memory,
    /// Pixels between the background and the shapes.
    pub(super) layer: Option<Placed>,
    pub(super) shapes: Vec<Shape>,
}

impl Scene {
    /// A blank page. Refuses one that is too large.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_sides(width.into(), height.into())?;
        Ok(Self {
            width,
            height,
            background: Colour::WHITE,
            metadata: Metadata::default(),
            memory: Memory::new(u64::MAX),
            layer: None,
            shapes: Vec::new(),
        })
    }

    /// A page that is all one layer.
    pub(super) fn of_layer(layer: impl Layer + 'static) -> Result<Self> {
        let (width, height) = layer.size();
        let layer = Some(Placed { corner: (0, 0), layer: Arc::new(layer) });
        Ok(Self { background: Colour::CLEAR, layer, ..Self::new(width, height)? })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Makes the page larger to the right and below, as for a legend.
    pub fn grow(&mut self, right: u32, below: u32) -> Result<()> {
        check_sides(u64::from(self.width) + u64::from(right), u64::from(self.height) + u64::from(below))?;
        self.width += right;
        self.height += below;
        Ok(())
    }

    /// Makes the page larger to the left and above.
    pub(super) fn indent(&mut self, left: u32, above: u32) -> Result<()> {
        self.grow(left, above)?;
        self.shapes.iter_mut().for_each(|shape| shape.shift(left as f32, above as f32));
        if let Some(Placed { corner, .. }) = &mut self.layer {
            *corner = (corner.0 + left, corner.1 + above);
        }
        Ok(())
    }

    /// A rectangle, from its top left corner.
    pub fn rect(&mut self, corner: Point, size: Point, style: Style) {
        self.rounded_rect(corner, size, 0.0, style);
    }

    /// A rectangle whose corners have the radius `rounding`.
    pub(crate) fn rounded_rect(&mut self, corner: Point, size: Point, rounding: f32, style: Style) {
        self.shapes.push(Shape::Rect { corner, size, rounding, style });
    }

    /// A disc or a ring.
    pub fn circle(&mut self, centre: Point, radius: f32, style: Style) {
        self.shapes.push(Shape::Circle { centre, radius, style });
    }

    /// A closed shape with straight sides.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, style: Style) {
        self.shapes.push(Shape::Path { points: points.into_iter().collect(), closed: true, style });
    }

    /// A line through some points, with round ends and joints.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, colour: Colour, width: f32) {
        let style = Style::stroke(colour, width);
        self.shapes.push(Shape::Path { points: points.into_iter().collect(), closed: false, style });
    }

    /// A line of text.
    pub fn text(&mut self, at: Point, text: Text) {
        self.shapes.push(Shape::Text { at, text });
    }

    /// Pixels, stretched to `size` without smoothing.
    pub fn raster(&mut self, corner: Point, size: Point, raster: Raster) {
        self.shapes.push(Shape::Raster { corner, size, raster: Arc::new(raster) });
    }

    /// A job that paints it whole, in memory.
    pub fn render(&self) -> Script<'_, Raster> {
        Script::new(|pace| async move { paint::render(self, &pace).await })
    }

    /// A job that writes it as a file.
    pub fn write<'a>(&'a self, format: Format, out: Out<'a>) -> Script<'a, ()> {
        Script::new(|pace| async move {
            match format {
                Format::Png => paint::write_png(self, out, &pace).await,
                Format::Svg => svg::write(self, out, &pace).await,
                #[cfg(feature = "pdf")]
                Format::Pdf => super::pdf::write(self, out, &pace).await,
            }
        })
    }

    /// A job that gives the contents of its file, unless they pass the memory ceiling.
    pub fn file(&self, format: Format) -> Script<'_, Vec<u8>> {
        let mut held = Held::new(&self.memory);
        Script::new(|pace| async move {
            let written = pace.run(self.write(format, &mut held)).await;
            held.finish(written)
        })
    }

    /// The contents of its file, unwatched.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        self.file(format).finish()
    }
}
