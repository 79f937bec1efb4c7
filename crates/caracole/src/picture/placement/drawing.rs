//! From a rule and a size to a scene.

use super::flat::Flat;
use super::geometry::{Geometry, LEGIBLE_SCALE, Method};
use super::look::Drawn;
use super::overview::check_span;
use super::shading::Shading;
use super::small::SmallBoard;
use super::{Look, Settings};
use crate::board::{Board, MAX_COORDINATE, Rect};
use crate::error::bad_input;
use crate::number::{counted, grouped};
use crate::picture::caption::{Caption, Sign, title};
use crate::picture::{Format, Layout, Metadata, Scene};
use crate::place::{History, MAX_RADIUS, Options, Sink, Size};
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
            // After some rounds the cells that no army has reached are undecided, as far out as a crop shows.
            let outermost = *rule.board().rings_meeting(geometry.rect).end();
            let shows_beyond = matches!(size, Size::Pieces(_)) && settings.crop.is_some() && outermost <= MAX_RADIUS;
            let radius = if shows_beyond { radius.max(outermost) } else { radius };
            if source.theorem().is_none() {
                check_span(geometry.rect)?;
            } else if settings.shade_by_turn {
                return Err(bad_input!("a picture from a proof cannot be shaded by turn").at("shade-by-turn"));
            }
            let mut drawing = Self { source, size, settings, radius, moment: size, shading: None, geometry };
            drawing.check_look()?;
            if matches!(drawing.settings.look, Look::Auto | Look::Flat | Look::Bold) {
                Flat::new(&drawing)?;
            }
            if drawing.settings.shade_by_turn {
                drawing.shading = Some(Shading::new(drawing.source.rule(), drawing.rounds(&pace).await?));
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
            size => {
                let turns = self.source.rule().turns();
                let counts = pace.run(self.source.totals(size)).await?.armies.into_iter().enumerate();
                let last =
                    counts.filter_map(|(army, count)| Some(turns.of(army, (count as u64).checked_sub(1)?))).max();
                last.map_or(0, |turn| turn / turns.round().len() as u64 + 1)
            }
        })
    }

    /// The same picture as it stood after some rounds, at least one: a frame of a film.
    #[must_use]
    pub fn after(&self, rounds: u64) -> Self {
        Self { moment: Size::Pieces(rounds), source: self.source.bare(), ..self.clone() }
    }

    /// A job that makes its scene, and notes a look that it chose. The cells of a large one may be played only as
    /// the scene is written.
    pub fn scene(&self) -> Script<'_, Scene> {
        Script::new(|pace| async move {
            let drawn = self.uncaptioned(&pace).await?;
            let why = match drawn.look {
                Look::Texture => "averaging would hide the regions, so each repeating tile has a colour of its own",
                Look::Bold => "the pieces are too sparse to see, so they are drawn larger or darker",
                _ => "",
            };
            if self.settings.look == Look::Auto && !why.is_empty() {
                pace.note(format!(
                    "note: {why}. That is the {} look; the flat look is the exact average",
                    drawn.look.name()
                ));
            }
            self.captioned(drawn)
        })
    }

    /// A job that makes its scene, unless that is flat: for a host that has the flat picture already.
    pub fn scene_unless_flat(&self) -> Script<'_, Option<Scene>> {
        Script::new(|pace| async move {
            let drawn = self.uncaptioned(&pace).await?;
            if matches!(drawn.look, Look::Flat | Look::Board) { Ok(None) } else { self.captioned(drawn).map(Some) }
        })
    }

    /// The scene, with no word about its look: a frame of a film.
    pub(in crate::picture) async fn frame(&self, pace: &Pace) -> Result<Scene> {
        self.captioned(self.uncaptioned(pace).await?)
    }

    /// The same picture with the look that it would choose, so that every frame of a film keeps to it.
    pub(in crate::picture) async fn settled(mut self, pace: &Pace) -> Result<Self> {
        self.settings.textures = Some(Default::default());
        if self.geometry.method != Method::Board {
            let look = self.uncaptioned(pace).await?.look;
            // A key would change from frame to frame.
            self.settings.key = Some(false);
            self.settings.look = look;
        }
        Ok(self)
    }

    /// The numbered board that fills the page of a layout.
    pub(in crate::picture) async fn close_up(
        source: &Source,
        size: Size,
        settings: &Settings,
        layout: Layout,
        pace: &Pace,
    ) -> Result<Scene> {
        let (width, height) = layout.size();
        let geometry = Geometry {
            rect: layout.cells_shown(2.0),
            layout,
            size: (width as u32, height as u32),
            method: Method::Board,
        };
        let mut board = SmallBoard::new(source.rule(), settings, &geometry, None);
        pace.run(source.play(size, board.region(), &mut board)).await?;
        board.scene(false, settings.labels)
    }

    pub(in crate::picture) fn layout_of(board: &Board, radius: u64, crop: Option<Rect>) -> Layout {
        super::geometry::layout_of(board, radius, crop)
    }

    pub(in crate::picture) fn layout(&self) -> Layout {
        self.geometry.layout
    }

    async fn uncaptioned(&self, pace: &Pace) -> Result<Drawn> {
        if self.geometry.method != Method::Board {
            return self.drawn(pace).await;
        }
        let mut board = SmallBoard::new(self.source.rule(), &self.settings, &self.geometry, self.shading.clone());
        self.play(board.region(), &mut board, pace).await?;
        let rule = self.source.rule();
        if SmallBoard::needs_history(rule, &self.settings) {
            let rounds = if let Size::Pieces(rounds) = self.moment { rounds } else { self.rounds(pace).await? };
            let turns = rounds * rule.turns().round().len() as u64;
            board.mark_from(&pace.run(History::record(rule, turns, self.source.options())?).await?, turns);
        }
        let is_labelled = self.settings.labels && self.geometry.layout.exact_scale() >= LEGIBLE_SCALE;
        let scene = board.scene(self.settings.cursors && matches!(self.moment, Size::Pieces(_)), is_labelled)?;
        Ok(Drawn { scene, look: Look::Board, key: Vec::new() })
    }

    fn captioned(&self, Drawn { mut scene, look, key }: Drawn) -> Result<Scene> {
        let (rule, settings) = (self.source.rule(), &self.settings);
        scene.metadata = Metadata::new(rule.name());
        scene.metadata.description = describe(self.size, settings, look);
        scene.memory = self.source.options().account();
        // A look that nobody asked for leaves the page as large as it would have been.
        let is_asked = settings.look != Look::Auto || settings.caption || settings.key == Some(true);
        let has_own_key = matches!(look, Look::Texture | Look::Lead);
        let has_key = is_asked && settings.has_key(scene.width());
        if !(settings.caption || (has_key && (has_own_key || settings.key == Some(true)))) {
            return settings.framed(scene, None);
        }
        let key = match look {
            _ if !has_key => Vec::new(),
            Look::Texture | Look::Lead | Look::Outline => key,
            _ => self.armies_key(),
        };
        let size = match self.size {
            Size::Radius(radius) => format!("radius {}", grouped(radius)),
            Size::Cells(cells) => counted(cells, "cell"),
            Size::Pieces(rounds) => counted(rounds, "round"),
        };
        let size = settings.crop.map_or(size, |crop| format!("from {} to {}", crop.min, crop.max));
        let detail = format!("{size}  ·  {}", rule.name());
        settings.framed(scene, Some(Caption { title: title(&rule.spec(), rule.board()), detail, key }))
    }

    fn armies_key(&self) -> Vec<(Sign, String)> {
        let palette = &self.settings.palette;
        let army = |(army, cycle): (usize, _)| (Sign::Square(palette.army(army)), format!("{}. {cycle}", army + 1));
        let mut key: Vec<_> = self.source.rule().cycles().iter().enumerate().map(army).collect();
        key.push((Sign::Square(palette.empty), "empty".to_owned()));
        if matches!(self.size, Size::Pieces(_)) {
            key.push((Sign::Square(palette.undecided), "undecided".to_owned()));
        }
        key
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
fn describe(size: Size, settings: &Settings, look: Look) -> String {
    let size = match size {
        Size::Radius(radius) => format!("--radius {radius}"),
        Size::Cells(cells) => format!("--cells {cells}"),
        Size::Pieces(rounds) => format!("--pieces {rounds}"),
    };
    let crop = |Rect { min, max }| format!("{size} --crop {},{},{},{}", min.x, min.y, max.x, max.y);
    let cells = settings.crop.map_or_else(|| size.clone(), crop);
    if matches!(look, Look::Board | Look::Flat) { cells } else { format!("{cells} --look {}", look.name()) }
}
