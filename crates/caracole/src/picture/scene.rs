//! Shapes, text and rasters that render alike to PNG and SVG.

use std::io::Write;
use std::sync::Arc;

use super::{Colour, Metadata, Raster, font, paint, svg};
use crate::Result;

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
        Self { size: self.size * (width / self.width()).min(1.0), ..self }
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

/// A drawing. Later shapes cover earlier ones.
///
/// ```
/// use caracole::picture::{Colour, Format, Scene, Style};
///
/// let mut scene = Scene::new(40, 40)?;
/// scene.circle((20.0, 20.0), 15.0, Style::fill(Colour::INK));
/// assert_eq!(scene.render()?.pixel(20, 20), Colour::INK);
/// assert!(scene.to_bytes(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    width: u32,
    height: u32,
    /// What lies under the shapes; white unless set.
    pub background: Colour,
    /// What the file says about itself.
    pub metadata: Metadata,
    pub(super) shapes: Vec<Shape>,
}

impl Scene {
    /// A blank page. Refuses one that is too large to render.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Raster::check(width.into(), height.into())?;
        Ok(Self { width, height, background: Colour::WHITE, metadata: Metadata::default(), shapes: Vec::new() })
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
        Raster::check(u64::from(self.width) + u64::from(right), u64::from(self.height) + u64::from(below))?;
        (self.width, self.height) = (self.width + right, self.height + below);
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

    /// Its pixels.
    pub fn render(&self) -> Result<Raster> {
        paint::render(self)
    }

    /// Writes it as a file.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Png => self.render()?.write_png(&self.metadata, out),
            Format::Svg => svg::write(self, out),
        }
    }

    /// The contents of its file.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?;
        Ok(bytes)
    }
}
