//! From a rule and a size to a scene.

use super::Settings;
use super::flat::Flat;
use super::geometry::{Geometry, Method};
use super::overview::check_span;
use super::shading::Shading;
use super::small::SmallBoard;
use crate::board::{MAX_COORDINATE, Rect};
use crate::error::bad_input;
use crate::picture::{Format, Metadata, Scene};
use crate::place::{Options, Sink, Size};
use crate::rule::PlacementRule;
use crate::source::{Framed, Source};
use crate::{Pace, Result, Script};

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
    let source = Source::new(rule, &Options::default());
    source.check(size)?;
    Drawing::scene_of(&source, size, settings).finish()?.to_bytes(format)
}

/// A picture of a placement, planned but not yet drawn. [`draw`] does it all in one call.
#[derive(Clone)]
pub struct Drawing {
    pub(super) source: Source,
    pub(super) size: Size,
    pub(super) settings: Settings,
    /// The outermost ring that is shown.
    pub(super) radius: u64,
    /// What is played: `size`, or some rounds on the way to it.
    pub(super) moment: Size,
    pub(super) shading: Option<Shading>,
    pub(super) geometry: Geometry,
}

impl Drawing {
    /// A job that plans a picture, or refuses it. It counts the result only under [`Size::Pieces`], or to shade by turn.
    pub fn plan(source: &Source, size: Size, settings: &Settings) -> Script<'static, Self> {
        let source = source.clone();
        let settings = settings.clone();
        Script::new(|pace| async move {
            let rule = source.rule();
            let radius = match size.radius(rule.board()) {
                Some(radius) => radius,
                None => {
                    // What no radius could put right is refused before the count.
                    Geometry::new(rule.board(), if settings.crop.is_some() { MAX_COORDINATE } else { 0 }, &settings)?;
                    let reach = if settings.attacked { rule.reach() } else { 0 };
                    pace.run(source.totals(size)).await?.radius + reach.max(settings.cursors.into())
                }
            };
            let geometry = Geometry::new(rule.board(), radius, &settings)?;
            if source.theorem().is_none() {
                check_span(geometry.rect)?;
            } else if settings.shade_by_turn {
                return Err(bad_input!("a picture from a proof cannot be shaded by turn").at("shade-by-turn"));
            }
            let mut drawing = Self { source, size, settings, radius, moment: size, shading: None, geometry };
            Flat::new(&drawing)?;
            if drawing.settings.shade_by_turn {
                drawing.shading = Some(Shading::new(drawing.source.rule().armies(), drawing.rounds(&pace).await?));
            }
            Ok(drawing)
        })
    }

    /// [`plan`](Self::plan) and [`scene`](Self::scene) in one job.
    pub fn scene_of(source: &Source, size: Size, settings: &Settings) -> Script<'static, Scene> {
        let plan = Self::plan(source, size, settings);
        Script::new(|pace| async move { pace.run(pace.run(plan).await?.scene()).await })
    }

    /// The width and height in cell widths.
    pub fn extent(&self) -> (f64, f64) {
        self.geometry.layout.extent()
    }

    /// Whether it is no diagram, and spans more cells than a screen has pixels.
    pub fn is_large(&self) -> bool {
        self.geometry.method != Method::Board && self.extent().0.max(self.extent().1) > 1000.0
    }

    /// How many rounds it takes to place every piece of the result.
    pub(in crate::picture) async fn rounds(&self, pace: &Pace) -> Result<u64> {
        Ok(match self.size {
            Size::Pieces(rounds) => rounds,
            size => pace.run(self.source.totals(size)).await?.armies.into_iter().max().unwrap_or(0) as u64,
        })
    }

    /// The same picture as it stood after some rounds, at least one: a frame of a film.
    #[must_use]
    pub fn after(&self, rounds: u64) -> Self {
        Self { moment: Size::Pieces(rounds), source: self.source.bare(), ..self.clone() }
    }

    /// A job that makes its scene. The cells of a large one are played as the scene is written.
    pub fn scene(&self) -> Script<'_, Scene> {
        Script::new(|pace| async move {
            let mut scene = match self.geometry.method {
                Method::Board => self.board(&pace).await?,
                _ => Scene::of_layer(Flat::new(self)?)?,
            };
            scene.metadata = Metadata::new(self.source.rule().name());
            scene.metadata.description = describe(self.size, &self.settings);
            scene.memory = self.source.options().account();
            self.settings.framed(scene, None)
        })
    }

    async fn board(&self, pace: &Pace) -> Result<Scene> {
        let mut board = SmallBoard::new(self.source.rule(), &self.settings, &self.geometry, self.shading.clone());
        self.play(board.region(), &mut board, pace).await?;
        board.scene(self.settings.cursors && matches!(self.moment, Size::Pieces(_)))
    }

    /// Gives a sink the cells of the moment, and after some rounds the vacant ones beyond them too.
    pub(super) async fn play(&self, region: Option<Rect>, sink: &mut (dyn Sink + Send), pace: &Pace) -> Result<()> {
        if !matches!(self.moment, Size::Pieces(_)) {
            return pace.run(self.source.play(self.moment, region, sink)).await;
        }
        let mut framed = Framed::new(self.source.rule(), self.radius, self.size, sink);
        pace.run(self.source.play(self.moment, None, &mut framed)).await?;
        framed.finish(pace).await;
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
