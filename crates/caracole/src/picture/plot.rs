//! Plots of sequences.

use super::{Align, Colour, Point, Raster, Scene, Style, Text};
use crate::Result;
use crate::number::grouped;

/// A longer series is drawn as pixels, so that its cost and its SVG stay small.
const MOST_SHAPES: usize = 20_000;

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A dot for each point.
    Points,
    /// A line through the points.
    Line,
}

/// Points of one colour.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// Its entry in the legend, unless empty.
    pub name: String,
    /// Its colour.
    pub colour: Colour,
    /// How it is drawn.
    pub mark: Mark,
    /// Each x and y.
    pub points: Vec<(f64, f64)>,
}

impl Series {
    /// A series; an empty name keeps it out of the legend.
    pub fn new(name: impl Into<String>, colour: Colour, mark: Mark, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), colour, mark, points }
    }
}

/// Series on one pair of axes.
///
/// ```
/// use caracole::picture::{Colour, Mark, Plot, Series};
///
/// let mut plot = Plot::new("Squares", "n", "a(n)");
/// plot.series.push(Series::new("", Colour::INK, Mark::Points, vec![(1.0, 1.0), (2.0, 4.0), (3.0, 9.0)]));
/// assert_eq!(plot.scene(Plot::WIDTH)?.height(), 750);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plot {
    /// The heading.
    pub title: String,
    /// What x is.
    pub x_label: String,
    /// What y is.
    pub y_label: String,
    /// Later series cover earlier ones.
    pub series: Vec<Series>,
}

impl Plot {
    /// The usual width in pixels.
    pub const WIDTH: u32 = 1200;

    /// A plot with no series yet.
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), series: Vec::new() }
    }

    /// Draws it `width` pixels wide, and five eighths as tall.
    pub fn scene(&self, width: u32) -> Result<Scene> {
        let mut scene = Scene::new(width, (u64::from(width) * 5).div_ceil(8) as u32)?;
        let (width, height) = (width as f32, scene.height() as f32);
        let em = width / 75.0;
        let points = || self.series.iter().flat_map(|series| &series.points);
        let y = Axis::new(points().map(|point| point.1), height - 4.4 * em, 3.8 * em);
        let widest = y.ticks().map(|(_, text)| Text::new(text, em).width()).fold(0.0, f32::max);
        let x = Axis::new(points().map(|point| point.0), 3.6 * em + widest, width - 3.0 * em);
        draw_axes(&mut scene, &x, &y, em);
        scene.text(((x.from + x.to) / 2.0, height - 1.4 * em), Text::new(&self.x_label, em));
        scene.text((1.5 * em, (y.from + y.to) / 2.0), Text::new(&self.y_label, em).upwards());
        let right = self.draw_legend(&mut scene, x.to, em);
        let title = Text::new(&self.title, 1.3 * em).aligned(Align::Start);
        scene.text((x.from, 2.0 * em), title.within((right - x.from).max(em)));
        for series in &self.series {
            let placed = series.points.iter().map(|point| (x.place(point.0), y.place(point.1)));
            draw_series(&mut scene, series, placed.filter(|(x, y)| x.is_finite() && y.is_finite()), em)?;
        }
        Ok(scene)
    }

    /// Returns where the legend begins.
    fn draw_legend(&self, scene: &mut Scene, mut right: f32, em: f32) -> f32 {
        let named: Vec<_> = self.series.iter().filter(|series| !series.name.is_empty()).collect();
        let needed: f32 = named.iter().map(|series| Text::new(&series.name, em).width() + 2.4 * em).sum();
        let size = em * (0.6 * right / needed).min(1.0);
        for series in named.iter().rev() {
            let name = Text::new(&series.name, size).aligned(Align::End);
            let left = right - name.width();
            scene.text((right, 2.0 * em), name);
            scene.circle((left - 0.75 * size, 2.0 * em), 0.38 * size, Style::fill(series.colour));
            right = left - 2.4 * size;
        }
        right
    }
}

/// Maps the values `low..high` to the pixels `from..to`.
struct Axis {
    low: f64,
    high: f64,
    whole: bool,
    from: f32,
    to: f32,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, from: f32, to: f32) -> Self {
        let (mut low, mut high, mut whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        for value in values.filter(|value| value.is_finite()) {
            (low, high, whole) = (low.min(value), high.max(value), whole && value as i128 as f64 == value);
        }
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let low = if low > 0.0 && low < high / 8.0 { 0.0 } else { low };
        let margin = if low == high { 1.0 } else { (high - low) / 60.0 }.max(high.abs() * 1e-12);
        Self { low: low - margin, high: high + margin, whole, from, to }
    }

    fn place(&self, value: f64) -> f32 {
        self.from + (self.to - self.from) * ((value - self.low) / (self.high - self.low)) as f32
    }

    fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        let largest = self.high.abs().max(self.low.abs());
        let least = (self.high - self.low) / if largest < 1e7 { 10.0 } else { 6.0 };
        let power = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        let first = (self.low / step).ceil();
        let high = self.high;
        let ticks = (0..=10).map(move |tick| (first + f64::from(tick)) * step).filter(move |&tick| tick <= high);
        let rounded = ticks.map(|tick| format!("{tick:.12e}").parse().unwrap_or(tick));
        rounded.filter(|tick: &f64| !self.whole || tick.fract() == 0.0).map(move |tick| {
            let text = match tick {
                _ if tick.abs() < largest * 1e-12 => "0".to_owned(),
                _ if largest >= 1e12 => format!("{tick:e}"),
                _ if tick.fract() == 0.0 => grouped(tick as i64),
                _ => tick.to_string(),
            };
            (self.place(tick).round() + 0.5, text)
        })
    }
}

fn draw_axes(scene: &mut Scene, x: &Axis, y: &Axis, em: f32) {
    let (thin, tick) = (em / 16.0, |text| Text::new(text, 0.9 * em).coloured(Colour::MUTED));
    for (at, text) in x.ticks() {
        scene.line([(at, y.from), (at, y.to)], Colour::FAINT, thin);
        scene.text((at, y.from + 1.1 * em), tick(text));
    }
    for (at, text) in y.ticks() {
        scene.line([(x.from, at), (x.to, at)], Colour::FAINT, thin);
        scene.text((x.from - 0.6 * em, at), tick(text).aligned(Align::End));
    }
    scene.line([(x.from, y.to), (x.from, y.from), (x.to, y.from)], Colour::MUTED, thin);
}

fn draw_series(scene: &mut Scene, series: &Series, points: impl Iterator<Item = Point>, em: f32) -> Result<()> {
    let count = series.points.len();
    match series.mark {
        Mark::Line => scene.line(thinned(points), series.colour, em / if count > 2000 { 14.0 } else { 8.0 }),
        Mark::Points if count <= MOST_SHAPES => {
            let radius = em * (1.6 / (count as f32).powf(0.35)).clamp(0.07, 0.28);
            points.for_each(|point| scene.circle(point, radius, Style::fill(series.colour)));
        }
        Mark::Points => {
            let mut raster = Raster::new(scene.width(), scene.height(), Colour::CLEAR)?;
            let side = (em / 8.0).round().max(1.0) as u32;
            for (x, y) in points.map(|(x, y)| (x - side as f32 / 2.0, y - side as f32 / 2.0)) {
                for dot in 0..side * side {
                    raster.set((x + 0.5) as u32 + dot % side, (y + 0.5) as u32 + dot / side, series.colour);
                }
            }
            scene.raster((0.0, 0.0), (scene.width() as f32, scene.height() as f32), raster);
        }
    }
    Ok(())
}

/// Of each run of points in one column of pixels, keeps the first, the extremes and the last: they draw the same line.
fn thinned(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut runs: Vec<[Point; 4]> = Vec::new();
    for point in points {
        match runs.last_mut() {
            Some([first, top, bottom, last]) if first.0 as u32 == point.0 as u32 => {
                *top = if point.1 < top.1 { point } else { *top };
                *bottom = if point.1 > bottom.1 { point } else { *bottom };
                *last = point;
            }
            _ => runs.push([point; 4]),
        }
    }
    let mut kept = runs.into_flattened();
    kept.dedup();
    kept
}
