//! The looks that show what an average hides, and the choice between them.

mod map;
mod mesh;
mod outline;
mod portrait;
mod race;
mod regions;
mod specks;
mod texture;
mod tile;

pub use portrait::Portrait;
use race::Race;
use regions::{Regions, Survey};
use specks::Specks;
use texture::Proved;
pub use texture::Textures;

use super::flat::Flat;
use super::geometry::Method;
use super::proved::Shares;
use super::{Drawing, Look};
use crate::picture::Scene;
use crate::picture::caption::Sign;
use crate::place::{Sink, Size};
use crate::rule::PlacementRule;
use crate::{Advice, Claim, Pace, Result, bad_input};

/// The points a side from which a look is chosen.
const GLANCE: u64 = 17;
/// The most points a side: at two a pixel, and at one.
const MOST_POINTS: (u64, u64) = (2048, 4096);
/// The points a side of an outline, whatever its width.
const OUTLINE_POINTS: u64 = 2000;

/// A scene without its caption.
pub(super) struct Drawn {
    pub scene: Scene,
    pub look: Look,
    /// That of a look whose colours are not the armies'.
    pub key: Vec<(Sign, String)>,
}

impl Look {
    /// Refuses a rule that it cannot show.
    pub fn check(self, rule: &PlacementRule) -> Result<()> {
        if self == Self::Lead { Race::check(rule) } else { Ok(()) }
    }
}

impl Drawing {
    pub(super) fn check_look(&self) -> Result<()> {
        let look = self.settings.look;
        if look == Look::Lead && self.source.theorem().is_some() {
            return Err(bad_input!("a lead is counted from the turns, which a proof does not play")
                .advise(Advice::Drop("from-proof")));
        }
        if self.settings.shade_by_turn && !matches!(look, Look::Auto | Look::Board | Look::Flat) {
            return Err(
                bad_input!("the {} look cannot be shaded by turn", look.name()).advise(Advice::Drop("shade-by-turn"))
            );
        }
        if self.settings.shade_by_turn && !self.source.rule().places_in_label_order() {
            let error = bad_input!("only armies that place their pieces in label order can be shaded by turn");
            return Err(error.advise(Advice::Drop("shade-by-turn")));
        }
        look.check(self.source.rule())
    }

    /// Draws anything but a board.
    pub(super) async fn drawn(&self, pace: &Pace) -> Result<Drawn> {
        let is_exact = self.settings.scale.is_some() || self.shading.is_some();
        match self.settings.look {
            Look::Texture => self.texture(pace).await,
            Look::Outline => self.outline(pace).await,
            Look::Lead => self.lead(pace).await,
            Look::Bold => self.tried(pace).await,
            Look::Auto if !is_exact => self.tried(pace).await,
            _ => Ok(Drawn { scene: Scene::of_layer(Flat::new(self)?)?, look: Look::Flat, key: Vec::new() }),
        }
    }

    /// Draws the first strip of the flat picture, and from the same run sees what that would hide.
    async fn tried(&self, pace: &Pace) -> Result<Drawn> {
        let (rule, palette) = (self.source.rule(), &self.settings.palette);
        let mut flat = Flat::new(self)?;
        let mut specks = Specks::new(rule.armies(), self.geometry.rect, self.geometry.layout);
        if self.settings.look == Look::Auto && self.geometry.method == Method::Averaged {
            let mut survey = Survey::new(rule, self.geometry.rect, GLANCE);
            flat.begin(&mut (&mut specks, &mut survey.sieve), pace).await?;
            let textures = Textures::default();
            let glance = survey.regions(&textures, self.proved(), pace).await?;
            if textures.known().are_hidden(&glance.kinds, palette, rule.armies()) {
                drop(flat);
                return self.texture(pace).await;
            }
        } else {
            flat.begin(&mut specks, pace).await?;
        }
        let look = if specks.are_needed() || flat.is_darkened() { Look::Bold } else { Look::Flat };
        let mut scene = Scene::of_layer(flat)?;
        specks.draw(&mut scene, palette);
        Ok(Drawn { scene, look, key: Vec::new() })
    }

    /// The theorem, where the cells are too many for it to send.
    fn proved(&self) -> Option<Proved<'_>> {
        let theorem = self.source.theorem().filter(|_| Shares::suit(&self.source, &self.geometry))?;
        Some(Proved(theorem, self.radius))
    }

    /// Claims memory for as many of the `wanted` points a side as fit, given the bytes that so many take.
    fn fitting_points(&self, wanted: u64, bytes: impl Fn(u64) -> u64) -> Result<(u64, Claim)> {
        let memory = self.source.options().account();
        let room = self.settings.memory.min(memory.room() / 2);
        let mut side = wanted;
        while side > 256 && bytes(side) > room {
            side = side * 7 / 8;
        }
        Ok((side, memory.reserve(bytes(side), format!("the {} look", self.settings.look.name()))?))
    }

    fn longer_side(&self) -> u64 {
        self.geometry.size.0.max(self.geometry.size.1).into()
    }

    async fn regions(&self, wanted: u64, textures: &Textures, pace: &Pace) -> Result<Regions> {
        let survey = |side| Survey::new(self.source.rule(), self.geometry.rect, side);
        let (side, _claim) = self.fitting_points(wanted, |side| survey(side).bytes())?;
        let mut survey = survey(side);
        match self.proved() {
            Some(Proved(theorem, radius)) => {
                let core = Size::Radius(radius.min(theorem.ring()));
                pace.run(self.source.play(core, Some(self.geometry.rect), &mut survey.sieve)).await?;
            }
            None => self.play(Some(self.geometry.rect), &mut survey.sieve, pace).await?,
        }
        survey.regions(textures, self.proved(), pace).await
    }

    async fn texture(&self, pace: &Pace) -> Result<Drawn> {
        let (rule, palette) = (self.source.rule(), &self.settings.palette);
        let textures = self.settings.textures.clone().unwrap_or_default();
        let wanted = (2 * self.longer_side()).min(MOST_POINTS.0).max(self.longer_side().min(MOST_POINTS.1));
        let regions = self.regions(wanted, &textures, pace).await?;
        let scene = Scene::of_layer(regions.map(&textures, (palette, rule.armies()), self.geometry.layout))?;
        let key = textures.known().key(&regions.kinds, palette, rule);
        Ok(Drawn { scene, look: Look::Texture, key })
    }

    async fn outline(&self, pace: &Pace) -> Result<Drawn> {
        let regions = self.regions(OUTLINE_POINTS, &Textures::default(), pace).await?;
        let mut scene = self.geometry.layout.scene()?;
        scene.background = self.settings.palette.empty;
        let pen = (self.longer_side() as f32 / 1000.0).max(1.0);
        let size = (scene.width() as f32, scene.height() as f32);
        // The outermost border stays whole on the page.
        let inside = |at: f32, side: f32| at.min(side - pen / 2.0).max(pen / 2.0);
        for line in regions.outline(&self.geometry.layout, pace).await {
            let points = line.into_iter().map(|(x, y)| (inside(x, size.0), inside(y, size.1)));
            scene.line(points, self.settings.palette.empty.contrasting(), pen);
        }
        Ok(Drawn { scene, look: Look::Outline, key: Vec::new() })
    }

    async fn lead(&self, pace: &Pace) -> Result<Drawn> {
        let wanted = self.longer_side().min(MOST_POINTS.1);
        let (side, _claim) = self.fitting_points(wanted, |side| side * side * Race::BYTES_A_POINT)?;
        let mut race = Race::new(self.source.rule(), self.geometry.rect, side);
        self.play(None, &mut race as &mut (dyn Sink + Send), pace).await?;
        let greatest = race.greatest_lead();
        let map = race.map(&self.settings.palette, self.geometry.layout, |lead, _| (lead / greatest).sqrt());
        Ok(Drawn { scene: Scene::of_layer(map)?, look: Look::Lead, key: race.key(&self.settings.palette) })
    }
}
