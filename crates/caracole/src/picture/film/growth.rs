//! Films of a process, step by step.

use super::{Film, FilmSettings, Footage, USUAL_FRAMES};
use crate::number::grouped;
use crate::picture::{Drawing, Raster, Route, Scene, Settings};
use crate::place::Size;
use crate::source::Source;
use crate::{Advice, Result, Script, bad_input};

/// A film of more rounds than this speeds up, so that its radius grows evenly.
const STEADY_ROUNDS: u64 = 2000;
/// The width of a film of more cells than that, unless told.
const USUAL_WIDTH: u32 = 1000;

impl Film {
    /// A job that plans a film of a placement as it grows. Each frame is a run of its own.
    pub fn of_growth(source: &Source, size: Size, settings: &Settings, film: FilmSettings) -> Script<'static, Self> {
        let source = source.clone();
        let mut settings = settings.clone();
        Script::new(|pace| async move {
            film.check(None)?;
            if source.theorem().is_some() {
                let error = bad_input!("a proof gives final cells only, not the turns that lead to them");
                return Err(error.advise(Advice::Drop("from-proof")).advise(Advice::Set("zoom")));
            }
            let drawing = pace.run(Drawing::plan(&source, size, &settings)).await?;
            let (across, down) = drawing.extent();
            let size_of_frame = film.frame_size(settings.width, across / down);
            if let Some(size) = size_of_frame {
                fit_within(&mut settings, size, across / down)?;
            } else if settings.width.or(settings.scale).is_none() && drawing.is_large() {
                settings.width = Some(USUAL_WIDTH);
            }
            let drawing = pace.run(Drawing::plan(&source, size, &settings)).await?;
            let (width, height) = drawing.layout().size();
            Raster::check(width, height)?;
            let drawing = drawing.settled(&pace).await?;
            let rounds = drawing.rounds(&pace).await?.max(1);
            Ok(Self {
                footage: Box::new(Growth { drawing, rounds }),
                settings: film,
                frames: film.frames.unwrap_or(rounds.min(USUAL_FRAMES) as u32),
                size: size_of_frame,
                ground: settings.palette.empty,
                memory: source.options().account(),
            })
        })
    }

    /// A film of a walk.
    pub fn of_walk(mut route: Route, film: FilmSettings) -> Result<Self> {
        film.check(None)?;
        let size = film.frame_size(route.settings.width, route.aspect());
        if let Some(size) = size {
            let aspect = route.aspect();
            fit_within(&mut route.settings, size, aspect)?;
        }
        Ok(Self {
            settings: film,
            frames: film.frames.unwrap_or(route.steps().clamp(1, USUAL_FRAMES) as u32),
            size,
            ground: route.settings.palette.empty,
            memory: route.memory.clone(),
            footage: Box::new(route),
        })
    }
}

/// Makes a picture as large as fits in a frame.
fn fit_within(settings: &mut Settings, (width, height): (u32, u32), aspect: f64) -> Result<()> {
    if settings.scale.is_some() || settings.caption || settings.key == Some(true) || settings.margin.is_some() {
        let error = bad_input!("a film with a height takes no scale, caption, key or margin");
        return Err(error.advise(Advice::Drop("height")));
    }
    settings.width = Some(width.min((f64::from(height) * aspect) as u32).max(1));
    settings.key = Some(false);
    Ok(())
}

/// How many of some steps a frame shows: all in the last.
fn shown(steps: u64, number: u32, frames: u32) -> u64 {
    (u128::from(steps) * u128::from(number)).div_ceil(frames.into()) as u64
}

struct Growth {
    drawing: Drawing,
    rounds: u64,
}

impl Footage for Growth {
    fn frame(&mut self, number: u32, frames: u32) -> Script<'_, (Scene, String)> {
        let mut round = shown(self.rounds, number, frames);
        if self.rounds > STEADY_ROUNDS {
            round = u128::from(round).pow(2).div_ceil(self.rounds.into()) as u64;
        }
        let drawing = if round == self.rounds { self.drawing.clone() } else { self.drawing.after(round) };
        Script::new(|pace| async move { Ok((drawing.frame(&pace).await?, format!("round {}", grouped(round)))) })
    }
}

impl Footage for Route {
    fn frame(&mut self, number: u32, frames: u32) -> Script<'_, (Scene, String)> {
        let steps = shown(self.steps(), number, frames);
        Script::new(|_| async move { Ok((self.scene(steps)?, format!("move {}", grouped(steps)))) })
    }
}
