//! The sectors, drawn over the board.

use super::PatternPictures;
use super::page::{MARK, Page, between, corners, distance};
use crate::board::Cell;
use crate::number::grouped;
use crate::pattern::{Band, Edge, Sector, Tile};
use crate::picture::{Colour, Point, Raster, Scene, Style, Text};
use crate::{Pace, Result, Script};

impl PatternPictures<'_> {
    /// The board with its edges, bands and numbered sectors, the ring at which it settled, and a key to the tiles.
    pub fn sectors(&self) -> Script<'_, Scene> {
        Script::new(|pace| async move { self.draw_sectors(&pace).await })
    }

    async fn draw_sectors(&self, pace: &Pace) -> Result<Scene> {
        let report = self.report;
        let mut page = Page::new(self, &report.heading(), pace).await?;
        let is_settled = report.settled_ring < report.radius;
        if is_settled {
            let ring: Vec<_> =
                corners(self.rule.board(), report.settled_ring).iter().map(|&at| page.board.at(at)).collect();
            ring.chunks(2).for_each(|side| dots(&mut page, side[0], side[1]));
        }
        report.bands.iter().for_each(|band| draw_band(&mut page, band));
        let mut labelled = Vec::new();
        for edge in report.sectors.iter().flat_map(|sector| sector.edges.iter().flatten()) {
            draw_edge(&mut page, edge, &mut labelled);
        }
        self.draw_key(&mut page)?;
        let em = page.em;
        if is_settled {
            let (x, y) = page.entry(5.0, [&format!("ring {}", grouped(report.settled_ring)), "no change since"]);
            dots(&mut page, (x, y), (x + 4.0 * em, y));
        }
        Ok(page.scene)
    }

    /// Numbers the widest sectors, on the board and in the key.
    fn draw_key(&self, page: &mut Page) -> Result<()> {
        let mut shown: Vec<(usize, &Sector)> = (1..).zip(&self.report.sectors).collect();
        shown.sort_by(|a, b| b.1.fraction.total_cmp(&a.1.fraction));
        shown.truncate(Page::KEY_ENTRIES);
        shown.sort_by_key(|&(number, _)| number);
        let em = page.em;
        page.key_pitch = (42.0 / (shown.len() + 1) as f32).clamp(page.key_pitch, 5.2);
        for &(number, sector) in &shown {
            page.badge(self.place_in(page, sector), number);
            let share = format!("{:.1}% of the ring", sector.fraction * 100.0);
            let tile = sector.tile.as_ref().filter(|tile| tile.cells() > 1);
            let detail = tile.map_or(share.clone(), |tile| format!("{share}, tile of {}", tile.cells()));
            let (x, y) = page.entry(page.key_pitch + 2.0, [&self.holders(sector), &detail]);
            page.badge((x + 0.85 * em, y), number);
            if let Some(tile) = &sector.tile {
                // Whole pixels a cell keep it sharp.
                let room = (page.key_pitch - 0.6) * em;
                let swatch = self.swatch(tile, (room / 4.0) as u32)?;
                let side = (room / swatch.width() as f32).floor().max(1.0) * swatch.width() as f32;
                let corner = ((x + 2.1 * em).round(), (y - side / 2.0).round());
                page.scene.raster(corner, (side, side), swatch);
                page.scene.rect(corner, (side, side), Style::stroke(Colour::MUTED, em / 16.0));
            }
        }
        if let hidden @ 1.. = self.report.sectors.len() - shown.len() {
            page.entry(5.0, [&format!("and {hidden} narrower"), ""]);
        }
        Ok(())
    }

    /// Who fills a sector, in few enough words to read.
    fn holders(&self, sector: &Sector) -> String {
        let names = self.palette.army_names(self.rule.armies());
        let present: Vec<_> = names.into_iter().zip(&sector.shares.armies).filter(|(_, share)| **share > 0.0).collect();
        match (&sector.tile, present.len()) {
            (None, _) | (_, 0) => sector.filling(),
            (_, 1..=3) => present.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", "),
            (_, armies) => format!("{armies} armies"),
        }
    }

    /// A point well inside a sector.
    fn place_in(&self, page: &Page, sector: &Sector) -> Point {
        let (board, radius) = (self.rule.board(), self.report.radius);
        let (origin, ring) = (page.board.at(Cell::ORIGIN), corners(board, radius));
        let Some([from, to]) = &sector.edges else { return between(origin, page.board.at(ring[1]), 0.6) };
        let (start, end) = (page.board.at(from.cell), page.board.at(to.cell));
        if sector.fraction < 1.0 / (ring.len() as f64 - 1.0).max(3.0) {
            let inner = between(page.board.at(from.inner), page.board.at(to.inner), 0.5);
            let outer = between(start, end, 0.5);
            return between(outer, inner, (3.0 * page.em / distance(outer, inner).max(1.0)).min(0.5));
        }
        // A little off the bearing, where a band is likely to run.
        let (sin, cos) = (sector.bearing().unwrap_or(0.0) - 60.0 * sector.fraction.min(0.4)).to_radians().sin_cos();
        let length = 0.6 * radius as f32 * page.board.scale();
        (origin.0 + length * cos as f32, origin.1 - length * sin as f32)
    }

    /// A square of a tile's filling, the right way up.
    fn swatch(&self, tile: &Tile, most: u32) -> Result<Raster> {
        let side = (2 * tile.vectors[1].reach()).clamp(6, most.max(6).into()) as u32;
        let mut raster = Raster::new(side, side, self.palette.empty)?;
        let downwards = self.rule.board().is_drawn_downwards();
        for (x, row) in (0..side).flat_map(|x| (0..side).map(move |row| (x, row))) {
            let y = if downwards { row } else { side - 1 - row };
            if let Some(army) = tile.army_at(Cell::new(x.into(), y.into())) {
                raster.set(x, row, self.palette.army(army));
            }
        }
        Ok(raster)
    }
}

fn dots(page: &mut Page, from: Point, to: Point) {
    let count = (2.0 * distance(from, to) / page.em).ceil().max(1.0);
    let style = Style::fill(MARK).outlined(Colour::WHITE, page.em / 16.0);
    for dot in 0..=count as u32 {
        page.scene.circle(between(from, to, dot as f32 / count), page.em / 8.0, style);
    }
}

/// A bar just outside the ring, as wide as the band.
fn draw_band(page: &mut Page, band: &Band) {
    let (origin, em) = (page.board.at(Cell::ORIGIN), page.em);
    let outside = |cell| {
        let at = page.board.at(cell);
        between(origin, at, 1.0 + (0.5 * em + page.board.scale()) / distance(origin, at).max(1.0))
    };
    let points = [band.ends[0], band.line.cell, band.ends[1]].map(outside);
    page.scene.line(points, if band.line.straight { MARK } else { Colour::MUTED }, em / 3.0);
}

/// `labelled` holds where slopes have been written, so that none covers another.
fn draw_edge(page: &mut Page, edge: &Edge, labelled: &mut Vec<Point>) {
    let (outer, inner, em) = (page.board.at(edge.cell), page.board.at(edge.inner), page.em);
    let Some(slope) = &edge.slope else { return page.dashes(outer, inner) };
    page.line(&[outer, inner]);
    let (sin, cos) = (edge.angle as f32).to_radians().sin_cos();
    let label = (outer.0 + 2.4 * em * cos, outer.1 - 1.6 * em * sin);
    let is_axial = edge.direction.is_some_and(|step| step.dx * step.dy == 0);
    if !is_axial && labelled.iter().all(|&earlier| distance(earlier, label) > 2.5 * em) {
        page.scene.text(label, Text::new(slope, 0.9 * em).coloured(MARK).within(3.0 * em));
        labelled.push(label);
    }
}
