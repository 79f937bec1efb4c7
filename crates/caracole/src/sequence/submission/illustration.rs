//! The picture that goes with an entry.

use super::Subject;
use crate::picture::{Colour, Drawing, Format, Metadata, Plot, Route, Settings};
use crate::place::{Options, Size};
use crate::sequence::{Recipe, Term};
use crate::source::Source;
use crate::walk::{Path, Run};
use crate::{Pace, Result};

const WIDTH: u32 = 1200;
/// Far enough out for most patterns to show, at a pixel or more for each cell.
const RADIUS: u64 = 299;
const MOST_MOVES: u64 = 100_000;

/// A PNG file, and its title.
pub(super) async fn draw(
    subject: &Subject,
    recipe: &Recipe,
    terms: &[Term],
    options: &Options,
    pace: &Pace,
) -> Result<(Vec<u8>, String)> {
    let settings = Settings { width: Some(WIDTH), ..Settings::default() };
    let (scene, title) = match subject {
        Subject::Placement(rule) => {
            let radius = RADIUS.min(rule.board().last_ring().unwrap_or(RADIUS));
            let settings = Settings { caption: true, ..settings };
            let scene =
                pace.run(Drawing::scene_of(&Source::new(rule, options), Size::Radius(radius), &settings)).await?;
            (scene, format!("The pieces out to ring {radius}"))
        }
        Subject::Walk(rule) => {
            let mut path = Path::default();
            let moves = (terms.len() as u64).clamp(1000, MOST_MOVES).min(recipe.plan.limit(rule));
            let outcome = pace.run(Run::with_options(rule, moves, options)?.feeding(&mut path)).await?;
            let route = Route::new(rule, path, &outcome, &settings, &options.account())?;
            let title =
                if outcome.trapped { "The whole walk".into() } else { format!("The first {} moves", outcome.moves) };
            (route.scene(route.steps())?, title)
        }
        Subject::Board(_) | Subject::Mex(_) | Subject::Sweep(_) => {
            let rule = recipe.rule_name()?;
            let mut scene =
                Plot::of_terms(format!("{} of {rule}", recipe.list), terms, recipe.offset, Colour::INK).scene(WIDTH)?;
            scene.metadata = Metadata::new(&rule);
            (scene, format!("Plot of the first {} terms", terms.len()))
        }
    };
    Ok((pace.run(scene.file(Format::Png)).await?, title))
}
