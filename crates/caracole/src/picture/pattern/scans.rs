//! The notebook's scans, drawn over the board.

use super::PatternPictures;
use super::page::{MARK, Page, between};
use crate::board::Cell;
use crate::error::bad_input;
use crate::number::grouped;
use crate::pattern::{Scan, Strip};
use crate::picture::{Colour, Point, Scene, Style};
use crate::{Pace, Result, Script};

impl PatternPictures<'_> {
    /// The board with the eight strips that the scans read, and the stretch of each that repeats.
    pub fn scans(&self) -> Script<'_, Scene> {
        Script::new(|pace| async move { self.draw_scans(&pace).await })
    }

    async fn draw_scans(&self, pace: &Pace) -> Result<Scene> {
        let Some(scan) = &self.report.scan else {
            return Err(bad_input!("the scans need square rings around the origin; use the spiral board"));
        };
        let mut page = Page::new(self, &format!("the scans say {}", scan.verdict.name()), pace).await?;
        let (radius, strips) = (self.report.radius, || scan.edges.iter().chain(&scan.corners));
        for strip in strips() {
            let style = Style::fill(Colour::WHITE.faded(0.12)).outlined(Colour::WHITE.faded(0.8), page.em / 16.0);
            let whole = swept(&page, scan, strip, [radius, 0]);
            page.scene.polygon(whole.clone(), Style::stroke(MARK, page.em / 8.0));
            page.scene.polygon(whole, style);
        }
        for (number, strip) in (1..).zip(strips()) {
            let found = strip.period.zip(strip.rings).map_or("nothing repeats".to_owned(), |(period, rings)| {
                let style = Style::fill(MARK.faded(0.85)).outlined(Colour::WHITE, page.em / 8.0);
                page.scene.polygon(swept(&page, scan, strip, rings), style);
                format!("period {period}, rings {} to {}", grouped(rings[0]), grouped(rings[1]))
            });
            let (origin, em) = (page.board.at(Cell::ORIGIN), page.em);
            let start = page.board.at(Cell::ORIGIN + strip.direction * radius as i64);
            let half = page.board.size.0 / 2.0;
            page.badge(
                between(origin, start, (half + 1.3 * em) / (radius as f32 * page.board.scale()).max(1.0)),
                number,
            );
            let (x, y) = page.entry(2.5, [&format!("from the {}", strip.from), &found]);
            page.badge((x + 0.85 * em, y), number);
        }
        Ok(page.scene)
    }
}

/// The outline of what a scan reads between two rings.
fn swept(page: &Page, scan: &Scan, strip: &Strip, [outer, inner]: [u64; 2]) -> Vec<Point> {
    let (origin, scale, width) = (page.board.at(Cell::ORIGIN), page.board.scale(), scan.width as f32);
    let (dx, dy) = (strip.direction.dx as f32, strip.direction.dy as f32);
    let at = |x: f32, y: f32| (origin.0 + x * scale, origin.1 - y * scale);
    let (outer, inner, half) = (outer as f32 + 0.5, inner as f32 - 0.5, page.board.size.0 / scale / 2.0);
    if dx * dy == 0.0 {
        let low = -(width / 2.0).floor() - 0.5;
        let (low, high) = (low.max(-half), (low + width).min(half));
        let corner = |ring: f32, across: f32| if dx == 0.0 { at(across, dy * ring) } else { at(dx * ring, across) };
        return vec![corner(outer, low), corner(outer, high), corner(inner, high), corner(inner, low)];
    }
    // Near the centre the arms are cut short by the ring's own length.
    let bend = (width / 2.0).clamp(inner, outer);
    let arm = [outer, bend, inner].map(|ring| (ring, ring - width.min(2.0 * ring)));
    let one_hand = arm.map(|(ring, tip)| at(dx * tip, dy * ring));
    let mut other_hand = arm.map(|(ring, tip)| at(dx * ring, dy * tip));
    other_hand.reverse();
    [&[at(dx * outer, dy * outer)][..], &one_hand, &[at(dx * inner, dy * inner)], &other_hand].concat()
}
