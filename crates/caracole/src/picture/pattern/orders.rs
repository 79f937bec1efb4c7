//! The turn orders side by side.

use super::page::{EMS, Panel};
use super::{PatternPictures, pieces};
use crate::pattern::{Agreement, turn_orders};
use crate::picture::{Colour, Scene, Text};
use crate::source::Source;
use crate::{Pace, Result, Script};

/// In ems: around the boards, between them, and under each for its caption.
const MARGIN: f32 = 4.0;
const GAP: f32 = 1.5;
const CAPTION: f32 = 5.0;

impl PatternPictures<'_> {
    /// The board of each turn order, with each army keeping its colour, and how well each agrees with the first.
    pub fn orders<'a>(&'a self, agreements: &'a [Agreement]) -> Script<'a, Scene> {
        Script::new(|pace| async move { self.draw_orders(agreements, &pace).await })
    }

    async fn draw_orders(&self, agreements: &[Agreement], pace: &Pace) -> Result<Scene> {
        let (orders, em) = (turn_orders(self.rule), self.width as f32 / EMS);
        let columns =
            if orders.len() <= 4 { orders.len().max(2) } else { (1.5 * orders.len() as f32).sqrt().ceil() as usize };
        let side = (EMS - 2.0 * MARGIN + GAP) / columns as f32 - GAP;
        let height = MARGIN + orders.len().div_ceil(columns) as f32 * (side + CAPTION) + 1.0;
        let mut scene = self.headed_scene("the turn orders", height)?;
        for (number, order) in orders.iter().enumerate() {
            let x = MARGIN + (number % columns) as f32 * (side + GAP);
            let y = MARGIN + (number / columns) as f32 * (side + CAPTION);
            let palette = self.palette.reordered(&order.order);
            let board = (&Source::new(&order.rule, &self.options), self.report.radius, &palette);
            Panel::draw(&mut scene, ((x * em, y * em), side * em), board, pace).await?;
            let agreement = agreements.iter().find(|agreement| agreement.rule == order.rule.name());
            let share =
                agreement.map_or("as given".to_owned(), |found| format!("{:.1}% agree", found.agreement * 100.0));
            let symmetry = agreement.map_or("", |found| &found.symmetry);
            let note = |words: &str| Text::new(words, 0.85 * em).coloured(Colour::MUTED);
            let lines = [Text::new(pieces(&order.rule), em), note(&share), note(symmetry)];
            for (below, text) in [1.2, 2.5, 3.6].into_iter().zip(lines) {
                scene.text(((x + side / 2.0) * em, (y + side + below) * em), text.within(side * em));
            }
        }
        Ok(scene)
    }
}
