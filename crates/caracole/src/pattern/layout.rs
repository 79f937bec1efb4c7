//! Joins the outlines of the sides into the sectors and bands of the whole ring.

use std::ops::Range;

use num_integer::Integer;

use super::outline::Outline;
use super::record::Record;
use super::region::{self, Region, overlap};
use super::wedge::Wedge;
use super::{Band, Edge, Sector, Shares, Tile};
use crate::board::{Cell, Offset};

/// What does not repeat is a sector if it takes one part in this many of the ring, and a rough edge if less.
const WIDE: usize = 48;
/// Beside a rough edge, a sector takes at least this many cells.
const LEAST_WIDTH: usize = 8;
/// On a side with more regions than this, the narrow ones are streaks of something irregular.
const FEW_REGIONS: usize = 8;
/// A region that takes less than one part in this many of the ring is narrow.
const NARROW: usize = 96;
/// A region that takes one part in this many of the ring is too large to be an accident.
const BROAD: usize = 16;
/// Between two sectors, what is thinner than this many times the pieces' reach is the edge itself, not a band.
const REACHES_IN_AN_EDGE: usize = 4;
/// A solid strip must take one part in so many of the ring, and fill so many of the outermost rings.
const STRIP_PARTS: usize = 200;
const STRIP_DEPTH: usize = 32;
/// Shares of irregular parts are counted on this many rings. A prime, so as not to keep step with a tile.
const RINGS_COUNTED: usize = 61;

/// The direction of something straight, and after how many rings it repeats.
#[derive(Clone, Copy, Debug)]
struct Course {
    direction: Offset,
    /// How many rings one step in that direction crosses.
    stride: u64,
    period: u64,
}

/// What separates two tiled areas. Cells count along the outermost ring, and on past its end when they go round.
#[derive(Clone, Debug)]
struct Border {
    cells: Range<usize>,
    course: Option<Course>,
    /// Whether it holds more than the fringes of its two neighbours.
    is_band: bool,
}

impl Border {
    fn is_parallel_to(&self, other: &Self) -> bool {
        self.course.zip(other.course).is_some_and(|(a, b)| a.direction == b.direction)
    }

    /// Grows to take in a later border, and all between.
    fn absorb(&mut self, later: &Self) {
        let both = self.course.zip(later.course).filter(|_| self.is_parallel_to(later));
        self.course =
            both.map(|(a, b)| Course { period: (a.period / a.period.gcd(&b.period)).saturating_mul(b.period), ..a });
        self.is_band |= later.is_band || later.cells.start > self.cells.end;
        self.cells.end = self.cells.end.max(later.cells.end);
    }
}

struct Area {
    tile: Tile,
    shares: Shares,
}

/// Whether irregular parts are searched for solid strips that have not lasted long, or whose edges wander.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strips {
    Ignored,
    Sought,
}

pub(super) struct Layout {
    pub sectors: Vec<Sector>,
    pub bands: Vec<Band>,
    /// The share of the ring in tiled sectors and repeating bands.
    pub tiled: f64,
}

impl Layout {
    pub(super) fn of(record: &Record, outlines: &[Outline], radius: u64, settled_ring: u64, strips: Strips) -> Self {
        let (len, followed) = (record.shape.len(radius), (radius - settled_ring).max(radius / 4));
        let mut chain = Chain { record, radius, followed, len, borders: Vec::new(), areas: Vec::new() };
        outlines.iter().enumerate().for_each(|(side, outline)| chain.add_side(side, outline));
        if outlines.is_empty() {
            chain.borders.push(Border { cells: 0..chain.len, course: None, is_band: false });
        }
        if strips == Strips::Sought {
            (0..outlines.len()).for_each(|side| chain.add_strips(side));
        }
        let mut layout = chain.layout();
        if !record.shape.is_anticlockwise() {
            layout.sectors.reverse();
            layout.sectors.iter_mut().flat_map(|sector| &mut sector.edges).for_each(|edges| edges.reverse());
            layout.bands.iter_mut().for_each(|band| band.ends.reverse());
        }
        let opening = |sector: &Sector| sector.edges.as_ref().map_or(0.0, |edges| edges[0].angle);
        let first = (0..layout.sectors.len())
            .min_by(|&a, &b| opening(&layout.sectors[a]).total_cmp(&opening(&layout.sectors[b])));
        if record.shape.is_closed() {
            layout.sectors.rotate_left(first.unwrap_or(0));
        }
        layout.bands.sort_by(|a, b| a.line.angle.total_cmp(&b.line.angle));
        layout
    }
}

/// Borders and areas in turn along the outermost ring, with a border at each end.
struct Chain<'a> {
    record: &'a Record,
    radius: u64,
    /// Over how many rings the straight borders are known.
    followed: u64,
    len: usize,
    borders: Vec<Border>,
    areas: Vec<Area>,
}

impl Chain<'_> {
    fn add_side(&mut self, side: usize, outline: &Outline) {
        let wedge = Wedge::new(self.record, side, self.radius);
        let borders: Vec<_> = (0..outline.seams.len()).map(|seam| self.border(side, &wedge, outline, seam)).collect();
        self.extend_border(&borders[0]);
        for (region, around) in outline.regions.iter().zip(borders.windows(2)) {
            let is_sector = if around.iter().all(|border| border.course.is_some()) {
                !around[0].is_parallel_to(&around[1])
            } else {
                let is_streak = outline.regions.len() > FEW_REGIONS && region.cores[0].len() * NARROW < self.len;
                !is_streak && self.stands_out(region, &wedge, around.iter().any(|border| border.course.is_some()))
            };
            if is_sector {
                self.areas.push(self.area(side, region));
                self.borders.push(around[1].clone());
            } else {
                self.extend_border(&around[1]);
            }
        }
    }

    fn area(&self, side: usize, region: &Region) -> Area {
        let tile = Tile::of(&region.texture, &self.record.shape, side, self.radius);
        Area { tile, shares: Shares::of(&region.texture.counts(self.record.armies)) }
    }

    /// Cuts out of the rough borders the solid strips of one side.
    fn add_strips(&mut self, side: usize) {
        let mut wedge = Wedge::new(self.record, side, self.radius);
        wedge.rows.truncate(STRIP_DEPTH);
        let plain = region::candidates(&wedge).into_iter().filter(|candidate| candidate.period == 1);
        let regions = plain.filter_map(|candidate| Region::follow(&wedge, &candidate, |row| 0..row.len));
        for region in regions.filter(|region| region.texture.height() == 1 && region.keeps_its_width()) {
            let core = wedge.rows[0].on_ring(region.cores[0].clone());
            let holds_it = |border: &Border| {
                border.course.is_none()
                    && overlap(&border.cells, &core).len() >= (self.len / STRIP_PARTS).max(LEAST_WIDTH)
            };
            let Some(number) = self.borders.iter().position(holds_it) else { continue };
            let border = &mut self.borders[number];
            let strip = overlap(&border.cells, &core);
            let after = Border { cells: strip.end..border.cells.end, ..*border };
            border.cells.end = strip.start;
            self.borders.insert(number + 1, after);
            self.areas.insert(number, self.area(side, &region));
        }
    }

    /// Whether a region is a sector though an edge of it is rough. The narrower it is, the longer it must have
    /// lasted, unless it widens from a straight edge.
    fn stands_out(&self, region: &Region, wedge: &Wedge, has_straight_edge: bool) -> bool {
        let parts = self.len / region.cores[0].len();
        let is_broad = || parts <= BROAD && region.lies_along_a_ray(wedge, 4);
        let has_lasted = || region.widens() && (has_straight_edge || region.lies_along_a_ray(wedge, 2));
        region.cores[0].len() >= LEAST_WIDTH && region.keeps_its_width() && (is_broad() || has_lasted())
    }

    fn extend_border(&mut self, border: &Border) {
        match self.borders.last_mut() {
            Some(last) => last.absorb(border),
            None => self.borders.push(border.clone()),
        }
    }

    fn border(&self, side: usize, wedge: &Wedge, outline: &Outline, seam: usize) -> Border {
        let (row, banks) = (&wedge.rows[0], outline.banks(seam));
        let Some(seam) = outline.seams[seam].as_ref().filter(|seam| seam.persists(wedge, banks)) else {
            let start = banks[0].map_or(0, |region| region.cores[0].end);
            let end = banks[1].map_or(row.len, |region| region.cores[0].start);
            return Border { cells: row.on_ring(start..end), course: None, is_band: false };
        };
        let common = seam.along.gcd(&(seam.rings as i64));
        let stride = seam.rings as i64 / common;
        let direction = self.record.shape.offset(side, stride, seam.along / common);
        let course = Course { direction, stride: stride as u64, period: seam.rings as u64 };
        let is_band = seam.thickness() > REACHES_IN_AN_EDGE * self.record.reach && !seam.is_vacant(wedge);
        let strip = seam.strip();
        let cells = row.on_ring(strip.start.min(row.len)..strip.end.min(row.len));
        Border { cells, course: Some(course), is_band }
    }

    fn is_wide(&self, border: &Border) -> bool {
        border.course.is_none() && border.cells.len() * WIDE >= self.len
    }

    /// Whether the border before an area lies inside a sector.
    fn is_inside(&self, area: usize) -> bool {
        let count = self.areas.len();
        let has_neighbours = self.record.shape.is_closed() || (1..count).contains(&area);
        has_neighbours
            && !self.is_wide(&self.borders[area])
            && self.areas[(area + count - 1) % count].tile == self.areas[area % count].tile
    }

    /// Makes the two end borders of a closed ring one, and starts the chain at a border between sectors.
    fn close(&mut self) {
        let a_turn_on = |border: &Border| Border {
            cells: border.cells.start + self.len..border.cells.end + self.len,
            ..border.clone()
        };
        let mut borders = self.borders.split_off(1);
        let last = borders.len() - 1;
        borders[last].absorb(&a_turn_on(&self.borders[0]));
        let second_turn: Vec<_> = borders.iter().map(a_turn_on).collect();
        self.borders = [borders[last].clone()].into_iter().chain(second_turn).collect();
        let first = (0..self.areas.len()).find(|&area| !self.is_inside(area)).unwrap_or(0);
        let third_turn: Vec<_> = self.borders[1..=first].iter().map(a_turn_on).collect();
        self.borders.drain(..first);
        self.borders.extend(third_turn);
        self.areas.rotate_left(first);
    }

    fn layout(&mut self) -> Layout {
        let is_closed = self.record.shape.is_closed();
        if self.areas.is_empty() {
            let mut sector = self.irregular_sector(0..self.len);
            sector.edges.take_if(|_| is_closed);
            return Layout { sectors: vec![sector], bands: Vec::new(), tiled: 0.0 };
        }
        if is_closed {
            self.close();
        }
        let (mut sectors, mut bands, mut rough, mut opened) = (Vec::new(), Vec::new(), 0, 0);
        for (number, border) in self.borders.iter().enumerate() {
            let (is_last, is_inside) = (number == self.areas.len(), self.is_inside(number));
            if number > 0 && (is_last || !is_inside) {
                sectors.push(self.tiled_sector(opened..number, is_inside));
                opened = number;
            }
            if is_last && is_closed {
                break;
            }
            rough += if border.course.is_none() { border.cells.len() } else { 0 };
            if self.is_wide(border) {
                sectors.push(self.irregular_sector(border.cells.clone()));
            } else if !border.cells.is_empty() && (is_inside || (border.is_band && border.course.is_some())) {
                bands.push(self.band(border));
            }
        }
        Layout { sectors, bands, tiled: 1.0 - rough as f64 / self.len as f64 }
    }

    fn tiled_sector(&self, areas: Range<usize>, goes_round: bool) -> Sector {
        let (from, to, area) = (&self.borders[areas.start], &self.borders[areas.end], &self.areas[areas.start]);
        let (start, end) = (from.cells.end, to.cells.start.max(from.cells.end + 1));
        Sector {
            edges: (!goes_round).then(|| [self.edge(start, from.course), self.edge(end - 1, to.course)]),
            tile: Some(area.tile.clone()),
            shares: area.shares.clone(),
            fraction: if goes_round { 1.0 } else { (end - start) as f64 / self.len as f64 },
        }
    }

    fn irregular_sector(&self, cells: Range<usize>) -> Sector {
        Sector {
            edges: Some([self.edge(cells.start, None), self.edge(cells.end - 1, None)]),
            tile: None,
            fraction: cells.len() as f64 / self.len as f64,
            shares: self.shares(|ring| {
                let scaled = |at: usize| (at as u64 * self.record.shape.len(ring) as u64 / self.len as u64) as usize;
                scaled(cells.start)..scaled(cells.end)
            }),
        }
    }

    fn band(&self, border: &Border) -> Band {
        let Range { start, end } = border.cells;
        let cell = |at| self.record.shape.cell(self.radius, at);
        Band {
            line: self.edge(start.midpoint(end - 1), border.course),
            width: border.cells.len() as u64,
            ends: [cell(start), cell(end - 1)],
        }
    }

    fn edge(&self, at: usize, course: Option<Course>) -> Edge {
        let cell = self.record.shape.cell(self.radius, at);
        let inner = match course {
            Some(course) => cell - course.direction * (self.followed / course.stride) as i64,
            None => Cell::new(cell.x * 3 / 4, cell.y * 3 / 4),
        };
        let direction = course.map(|course| course.direction);
        Edge {
            straight: course.is_some(),
            direction,
            slope: direction.map(super::slope),
            angle: self.record.shape.angle(direction.unwrap_or(cell - Cell::ORIGIN)),
            period: course.map(|course| course.period),
            cell,
            inner,
        }
    }

    /// Counts some cells of each of the outermost rings.
    fn shares(&self, cells_on: impl Fn(u64) -> Range<usize>) -> Shares {
        let mut counts = vec![0; self.record.armies + 1];
        for ring in self.record.outer.iter().take(RINGS_COUNTED) {
            let cells = cells_on(ring.number);
            let start = cells.start % ring.len;
            let end = ring.len.min(start + cells.len());
            ring.count(start..end, &mut counts);
            ring.count(0..(start + cells.len() - end).min(start), &mut counts);
        }
        Shares::of(&counts)
    }
}
