//! A small picture in any look, for a host that runs the rule itself: a tile of a view, or a thumbnail.

use super::super::geometry::Geometry;
use super::super::{Look, Overview, Settings};
use super::Textures;
use super::race::Race;
use super::regions::Survey;
use super::specks::Specks;
use crate::board::{Grid, Rect, Span};
use crate::picture::{Layout, Palette, Raster, Scene};
use crate::place::{Line, Sink};
use crate::rule::PlacementRule;
use crate::{Pace, Result, Script};

/// A [`Sink`] that draws a rectangle in a look. Portraits side by side join up, if they share their
/// [`Settings::textures`] and their look is not [`Look::Auto`].
pub struct Portrait {
    rule: PlacementRule,
    look: Look,
    chosen: Look,
    palette: Palette,
    textures: Textures,
    layout: Layout,
    overview: Option<Overview>,
    specks: Option<Specks>,
    survey: Option<Survey>,
    race: Option<Race>,
}

impl Portrait {
    /// An empty one, `width` pixels wide, with no more pixels than cells. Hexagons lie in rows and columns, as their
    /// coordinates do. Of the settings, the look, the palette and the textures matter.
    pub fn new(rule: &PlacementRule, rect: Rect, width: u32, settings: &Settings) -> Result<Self> {
        let layout = Layout::around(Grid::Square, rule.board().is_drawn_downwards(), rect.corners());
        Self::laid_out(rule, rect, layout.fitted(width), settings)
    }

    /// The whole board in the usual colours and the look that shows most: at most `side` pixels either way.
    pub fn thumbnail(rule: &PlacementRule, radius: u64, side: u32) -> Result<Self> {
        let settings = Settings { look: Look::Flat, ..Settings::default() };
        let Geometry { rect, layout, .. } = Geometry::new(rule.board(), radius, &settings)?;
        let (across, down) = layout.extent();
        let width = (f64::from(side) * (across / down).min(1.0)).min(across).max(1.0);
        Self::laid_out(rule, rect, layout.fitted(width as u32), &Settings::default())
    }

    fn laid_out(rule: &PlacementRule, rect: Rect, layout: Layout, settings: &Settings) -> Result<Self> {
        let look = settings.look;
        look.check(rule)?;
        let (width, height) = layout.size();
        Raster::check(width, height)?;
        let is_averaged = !matches!(look, Look::Texture | Look::Outline | Look::Lead);
        let overview = || Overview::laid_out(rule, rect, layout, &settings.palette);
        let has_tiles = matches!(look, Look::Texture | Look::Outline) || (look == Look::Auto && layout.scale() < 1.0);
        Ok(Self {
            overview: is_averaged.then(overview).transpose()?,
            specks: matches!(look, Look::Auto | Look::Bold).then(|| Specks::new(rule.armies(), rect, layout)),
            survey: has_tiles.then(|| Survey::new(rule, rect, width.max(height))),
            race: (look == Look::Lead).then(|| Race::new(rule, rect, width.max(height))),
            rule: rule.clone(),
            look,
            chosen: look,
            palette: settings.palette.clone(),
            textures: settings.textures.clone().unwrap_or_default(),
            layout,
        })
    }

    /// Says how many pieces each army has on the lines before the next, if it has not seen them all.
    /// Only [`Look::Lead`] needs to know.
    pub fn catch_up(&mut self, pieces: &[u64]) {
        self.race.iter_mut().for_each(|race| race.placed.copy_from_slice(pieces));
    }

    /// The look of the last [`raster`](Self::raster), which tells what [`Look::Auto`] chose.
    pub fn chosen_look(&self) -> Look {
        self.chosen
    }

    /// A job that gives the picture so far. What has not arrived is transparent, and the run may go on afterwards.
    pub fn raster(&mut self) -> Script<'_, Raster> {
        Script::new(|pace| async move { pace.run(self.scene(&pace).await?.render()).await })
    }

    async fn scene(&mut self, pace: &Pace) -> Result<Scene> {
        if let Some(race) = &self.race {
            // A lead is commonly some rings' worth of pieces.
            return Scene::of_layer(
                race.map(&self.palette, self.layout, |lead, ring| (lead / (lead + 2.0 * ring as f32 + 1.0)).sqrt()),
            );
        }
        if let Some(survey) = &mut self.survey {
            let armies = self.rule.armies();
            let is_hidden = async |survey: &mut Survey| {
                let textures = Textures::default();
                let kinds = survey.glance(&textures, pace).await?.kinds;
                Ok::<_, crate::Error>(textures.known().are_hidden(&kinds, &self.palette, armies))
            };
            if self.look != Look::Auto || is_hidden(survey).await? {
                let regions = survey.regions(&self.textures, None, pace).await?;
                if self.look == Look::Outline {
                    return Scene::of_layer(regions.borders(self.palette.empty, self.layout, pace).await);
                }
                self.chosen = Look::Texture;
                return Scene::of_layer(regions.map(&self.textures, (&self.palette, armies), self.layout));
            }
        }
        let overview = self.overview.as_mut().expect("every other look is averaged");
        if self.look == Look::Auto {
            overview.gain = overview.needed_gain();
            let is_bold = overview.gain > 1.0 || self.specks.as_ref().is_some_and(Specks::are_needed);
            self.chosen = if is_bold { Look::Bold } else { Look::Flat };
        }
        let mut scene = Scene::of_layer(overview.raster()?)?;
        self.specks.iter().for_each(|specks| specks.draw(&mut scene, &self.palette));
        Ok(scene)
    }

    fn sinks(&self) -> impl Iterator<Item = &dyn Sink> {
        let sieve = self.survey.as_ref().map(|survey| &survey.sieve as &dyn Sink);
        let overview = self.overview.as_ref().map(|sink| sink as &dyn Sink);
        [overview, sieve, self.race.as_ref().map(|sink| sink as &dyn Sink)].into_iter().flatten()
    }
}

impl Sink for Portrait {
    fn line(&mut self, line: &Line<'_>) {
        self.overview.iter_mut().for_each(|sink| sink.line(line));
        self.specks.iter_mut().for_each(|sink| sink.line(line));
        self.survey.iter_mut().for_each(|survey| survey.sieve.line(line));
        self.race.iter_mut().for_each(|sink| sink.line(line));
    }

    fn wants(&self, span: &Span) -> bool {
        self.sinks().any(|sink| sink.wants(span))
    }

    fn is_full(&self) -> bool {
        self.sinks().all(Sink::is_full)
    }
}
