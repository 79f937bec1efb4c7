//! A flight out from the origin.
//!
//! The board is drawn once for each halving of the scale, at up to twice the size of a frame. A frame is shrunk from
//! the nearest such level, and fades into the next, so that nothing jumps. Close up, it fades into a numbered board.

use std::ops::RangeInclusive;

use super::{Film, FilmSettings, Footage};
use crate::board::{Cell, MAX_COORDINATE};
use crate::job::Progress;
use crate::number::grouped;
use crate::picture::{Colour, Drawing, Layout, Look, Metadata, Raster, Scene, Settings};
use crate::place::Size;
use crate::source::Source;
use crate::{Advice, Claim, Pace, Result, Script, bad_input, parallel};

/// The sides of a frame, unless told.
const USUAL_SIZE: (u32, u32) = (960, 540);
const FRAMES_A_DOUBLING: f64 = 12.0;
/// The part of each doubling, at its end, in which one level fades into the next.
const FADE: f64 = 0.4;
/// Between these many pixels a cell, the numbered board fades in.
const BOARD_SCALES: (f64, f64) = (11.0, 22.0);
/// Two levels and the drawing of a third, each of four pixels for one of a frame.
const BYTES_A_PIXEL: u64 = 4 * (2 * 4 + 4);

type Light = [f32; 4];

struct Zoom {
    source: Source,
    settings: Settings,
    radii: RangeInclusive<u64>,
    size: (u32, u32),
    /// The one or two that were used last.
    levels: Vec<Level>,
    _claim: Claim,
}

/// The board at 2^`power` pixels a cell.
struct Level {
    power: i32,
    raster: Raster,
    layout: Layout,
}

impl Film {
    /// Plans a flight between two radii, each of which spans the longer side of the frame. The first may be the larger.
    pub fn of_zoom(
        source: &Source,
        radii: RangeInclusive<u64>,
        settings: &Settings,
        film: FilmSettings,
    ) -> Result<Self> {
        film.check(None)?;
        let (near, far) = (*radii.start().min(radii.end()), *radii.start().max(radii.end()));
        if near == 0 || near == far || far > MAX_COORDINATE {
            return Err(bad_input!("a zoom goes between two different radii, of 1 to 1e18").at("zoom"));
        }
        let strays = [
            ("scale", settings.scale.is_some()),
            ("crop", settings.crop.is_some()),
            ("attacked", settings.attacked),
            ("cursors", settings.cursors),
            ("shade-by-turn", settings.shade_by_turn),
            ("caption", settings.caption),
            ("margin", settings.margin.is_some()),
            ("look", matches!(settings.look, Look::Board | Look::Outline)),
        ];
        if let Some((key, _)) = strays.into_iter().find(|&(_, is_given)| is_given) {
            return Err(bad_input!("a zoom cannot be drawn that way").at(key).advise(Advice::Drop(key)));
        }
        let size = match (settings.width, film.height) {
            (None, None) => USUAL_SIZE,
            (width, height) => (width.or(height).unwrap_or(0), height.or(width).unwrap_or(0)),
        };
        Raster::check(size.0.into(), size.1.into())?;
        let memory = source.options().account();
        let claim = memory.reserve(BYTES_A_PIXEL * u64::from(size.0) * u64::from(size.1), "a zoom of this size");
        let settings = Settings { key: Some(false), textures: Some(Default::default()), ..settings.clone() };
        let frames = (FRAMES_A_DOUBLING * (far as f64 / near as f64).log2()).max(20.0) as u32;
        let ground = settings.palette.empty;
        let _claim = claim.map_err(|error| error.advise(Advice::Lower("width")))?;
        let zoom = Zoom { source: source.clone(), settings, radii, size, levels: Vec::new(), _claim };
        Ok(Self {
            footage: Box::new(zoom),
            settings: film,
            frames: film.frames.unwrap_or(frames),
            size: None,
            ground,
            memory,
        })
    }
}

impl Footage for Zoom {
    fn frame(&mut self, number: u32, frames: u32) -> Script<'_, (Scene, String)> {
        Script::new(|pace| async move {
            let share = if frames == 1 { 1.0 } else { f64::from(number - 1) / f64::from(frames - 1) };
            // It starts and stops gently.
            let share = share - 0.1 * (share * std::f64::consts::TAU).sin();
            let [from, to] = [self.radii.start(), self.radii.end()].map(|&radius| radius as f64);
            let radius = from * (to / from).powf(share);
            let mut scene = Scene::of_layer(self.picture(self.view(radius), &pace).await?)?;
            scene.metadata = Metadata::new(self.source.rule().name());
            scene.metadata.description = format!("--zoom {}..{}", self.radii.start(), self.radii.end());
            scene.metadata.dpi = self.settings.dpi;
            Ok((scene, format!("radius {}", grouped(rounded(radius)))))
        })
    }
}

impl Zoom {
    fn far(&self) -> Size {
        Size::Radius(*self.radii.start().max(self.radii.end()))
    }

    /// Where cells lie in the frame that a radius fills.
    fn view(&self, radius: f64) -> Layout {
        const SAMPLE: u64 = 1000;
        let board = self.source.rule().board();
        // A finite board stays as large as it is.
        let sample = board.last_ring().map_or(SAMPLE, |last| last.clamp(1, SAMPLE));
        let whole = Drawing::layout_of(board, sample, None);
        let [across, down] =
            [whole.extent().0, whole.extent().1].map(|cells| (cells - 1.0) * radius / sample as f64 + 1.0);
        self.at_scale(whole, (f64::from(self.size.0) / across).max(f64::from(self.size.1) / down))
    }

    /// The origin keeps its place in the frame: the middle, an edge or a corner, as in `whole`.
    fn at_scale(&self, whole: Layout, scale: f64) -> Layout {
        let (origin, extent) = (whole.scaled(1.0).exact_centre(Cell::ORIGIN), whole.extent());
        let place = |origin: f64, cells: f64, pixels: u32| {
            let share = if cells > 1.0 { ((origin - 0.5) / (cells - 1.0)).clamp(0.0, 1.0) } else { 0.5 };
            share * f64::from(pixels) + (0.5 - share) * scale
        };
        whole.viewed((place(origin.0, extent.0, self.size.0), place(origin.1, extent.1, self.size.1)), scale, self.size)
    }

    async fn picture(&mut self, view: Layout, pace: &Pace) -> Result<Raster> {
        let scale = view.exact_scale();
        let board = if self.settings.look == Look::Auto {
            eased((scale - BOARD_SCALES.0) / (BOARD_SCALES.1 - BOARD_SCALES.0))
        } else {
            0.0
        };
        let power = scale.log2().ceil() as i32;
        let coarser = eased((f64::from(power) - scale.log2() - (1.0 - FADE)) / FADE);
        let mut layers = Vec::new();
        let shares = [(power, (1.0 - board) * (1.0 - coarser)), (power - 1, (1.0 - board) * coarser)];
        self.levels.retain(|level| shares.iter().any(|&(power, _)| power == level.power));
        for (power, _) in shares.into_iter().filter(|&(_, share)| share > 0.0) {
            if self.levels.iter().all(|level| level.power != power) {
                let level = self.level(view, power, pace).await?;
                self.levels.push(level);
            }
        }
        for (power, share) in shares.into_iter().filter(|&(_, share)| share > 0.0) {
            layers.extend(
                self.levels.iter().find(|level| level.power == power).map(|level| Shrinker::new(level, view, share)),
            );
        }
        let close_up = if board > 0.0 {
            let scene = Drawing::close_up(&self.source, self.far(), &self.settings, view, pace).await?;
            Some(pace.run(scene.render()).await?)
        } else {
            None
        };
        let mut rgba = Vec::new();
        for rows in crate::picture::png_file::cut(0..self.size.1, 256) {
            let row = |y: u32| {
                let mut light = vec![[0.0; 4]; self.size.0 as usize];
                layers.iter().for_each(|layer| layer.add_row(y, &mut light));
                close_up.iter().for_each(|raster| add(&mut light, raster.row(y), board));
                light
                    .into_iter()
                    .flat_map(|light| Colour::from_light(light).over(self.settings.palette.empty).0)
                    .collect::<Vec<_>>()
            };
            rgba.extend(parallel::map(rows.clone(), row).concat());
            pace.spend(u64::MAX, Progress::new(rows.end.into(), u64::from(self.size.1), "rows")).await;
        }
        Ok(Raster::from_rgba(self.size.0, rgba))
    }

    /// Draws all that any frame sees from this scale down to half of it.
    async fn level(&self, view: Layout, power: i32, pace: &Pace) -> Result<Level> {
        let scale = 2_f64.powi(power);
        let board = self.source.rule().board();
        let widest = view.magnified(scale / 2.0 / view.exact_scale(), Cell::ORIGIN).cells_shown(2.0 + 4.0 / scale);
        let radius = self.far().radius(board).expect("a radius");
        let crop = widest.overlap(board.bounds(radius)).unwrap_or(widest);
        let mut settings = Settings { crop: Some(crop), width: None, ..self.settings.clone() };
        if power >= 0 {
            settings.scale = Some(1 << power);
            settings.look = if settings.look == Look::Auto { Look::Flat } else { settings.look };
        } else {
            settings.width = Some((Drawing::layout_of(board, radius, Some(crop)).extent().0 * scale).ceil() as u32);
        }
        let drawing = pace.run(Drawing::plan(&self.source, self.far(), &settings)).await?;
        let raster = pace.run(drawing.frame(pace).await?.render()).await?;
        Ok(Level { power, raster, layout: drawing.layout() })
    }
}

/// Resamples a level into a frame, by a tent filter in linear light.
struct Shrinker<'a> {
    raster: &'a Raster,
    /// For each column and row of the frame, the first of the level's that it weighs, and the weights.
    columns: Vec<(usize, Vec<f32>)>,
    rows: Vec<(usize, Vec<f32>)>,
    share: f32,
}

impl<'a> Shrinker<'a> {
    fn new(level: &'a Level, view: Layout, share: f32) -> Self {
        let ratio = level.layout.exact_scale() / view.exact_scale();
        let (from, to) = (level.layout.exact_centre(Cell::ORIGIN), view.exact_centre(Cell::ORIGIN));
        let taps = |pixels: u64, (from, to): (f64, f64), limit: u32| {
            let reach = ratio.max(1.0);
            let tap = |pixel: u64| {
                let middle = from + (pixel as f64 + 0.5 - to) * ratio - 0.5;
                let near =
                    (middle - reach).ceil().max(0.0) as usize..((middle + reach + 1.0) as usize).min(limit as usize);
                let weights: Vec<f32> =
                    near.clone().map(|at| (1.0 - (at as f64 - middle).abs() / reach).max(0.0) as f32).collect();
                let total = weights.iter().sum::<f32>().max(1e-6);
                (near.start.min(limit as usize), weights.into_iter().map(|weight| weight / total).collect())
            };
            (0..pixels).map(tap).collect()
        };
        let columns = taps(view.size().0, (from.0, to.0), level.raster.width());
        Self { raster: &level.raster, columns, rows: taps(view.size().1, (from.1, to.1), level.raster.height()), share }
    }

    fn add_row(&self, y: u32, light: &mut [Light]) {
        let (first, weights) = &self.rows[y as usize];
        let start = self.columns[0].0;
        let end = self.columns.iter().rev().map(|(first, weights)| first + weights.len()).next().unwrap_or(start);
        let mut blended = vec![[0.0; 4]; end - start];
        for (row, weight) in (*first as u32..).zip(weights).filter(|(_, weight)| **weight > 0.0) {
            add(&mut blended, &self.raster.row(row)[4 * start..], weight * self.share);
        }
        for (sum, (first, weights)) in light.iter_mut().zip(&self.columns) {
            for (light, weight) in blended[first - start..].iter().zip(weights) {
                *sum = std::array::from_fn(|channel| sum[channel] + light[channel] * weight);
            }
        }
    }
}

fn add(sums: &mut [Light], rgba: &[u8], weight: f32) {
    let mut last = (Colour::CLEAR.0, [0.0; 4]);
    for (sum, &pixel) in sums.iter_mut().zip(rgba.as_chunks().0) {
        if pixel != last.0 {
            last = (pixel, Colour(pixel).light().map(|light| light * weight));
        }
        *sum = std::array::from_fn(|channel| sum[channel] + last.1[channel]);
    }
}

/// From 0 to 1, with no kink at either end.
fn eased(share: f64) -> f32 {
    let share = share.clamp(0.0, 1.0);
    (share * share * (3.0 - 2.0 * share)) as f32
}

/// To three figures, so that the counter can be read as it runs.
fn rounded(radius: f64) -> u64 {
    let unit = 10_u64.pow((radius.log10() as u32).saturating_sub(2));
    (radius / unit as f64).round() as u64 * unit
}
