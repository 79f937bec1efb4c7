//! Leaps in the terms of lines.
//!
//! Each side of the rings gives the plane coordinates of its own: a ring, and a position along that ring's line.
//! A leap is then so many rings outward and so many positions along. Where rings run back and forth, the odd and
//! the even rings have different sides.

use std::cmp::Reverse;

use super::leapers::Leapers;
use crate::board::{Cell, Lines, Offset, Span};

/// A line of the board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    /// Its number, in label order.
    pub line: u64,
    pub ring: i64,
    /// An index into [`Geometry::sides`].
    pub side: usize,
    pub len: i64,
    /// From the origin to its first cell.
    start: Offset,
}

/// One side of every ring, or of every other ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    corner: Offset,
    step: Offset,
    /// Dot products with these give the ring and the position.
    outward: Offset,
    along: Offset,
    /// How many steps past its corner a line opens.
    opening: i64,
    pub growth: i64,
    pub extra: i64,
    /// Its place among the sides of a ring.
    order: u64,
    /// The low bit of its rings, unless it has both.
    parity: Option<i64>,
}

/// Where the cells of a line lie in the coordinates of some side.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub ring: i64,
    /// From each cell to the next: 0 if the two are parallel, else 1 or 2, of either sign.
    pub ring_step: i64,
    pub position: i64,
    pub position_step: i64,
}

/// The leaps of one army that go equally far outward, as a range of [`Geometry::alongs`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leaps {
    pub outward: i32,
    first: u32,
    end: u32,
    /// The same leaps as bits, of which the lowest goes `least` along; or 0 if they do not fit in a word.
    pub pattern: u64,
    pub least: i32,
}

impl Leaps {
    /// What a piece does to an army that it does not bar: it takes its own cell.
    pub(super) const STAYING: Self = Self { outward: 0, first: 0, end: 1, pattern: 1, least: 0 };

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.first == self.end
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.end - self.first
    }
}

#[derive(Clone, Debug)]
pub(super) struct Geometry {
    pub lines: Lines,
    pub sides: Vec<Axes>,
    /// No leap crosses more rings.
    pub reach: i64,
    /// By army, then side; outermost first. A piece's own cell counts as a leap.
    leaps: Vec<Vec<Leaps>>,
    /// The same, then by how far outward from `-reach` on: the place among those leaps, if they have one.
    by_outward: Vec<Vec<u16>>,
    /// How far along each leap goes, ascending within each [`Leaps`].
    alongs: Vec<i64>,
}

#[inline(always)]
fn dot(one: Offset, other: Offset) -> i64 {
    one.dx * other.dx + one.dy * other.dy
}

impl Geometry {
    pub(super) fn new(leapers: &Leapers) -> Self {
        let lines = leapers.lines;
        let alternates = !lines.sides(1).eq(lines.sides(2));
        let mut sides = Vec::new();
        for ring in 1..=1 + u64::from(alternates) {
            for (order, side) in (0..).zip(lines.sides(ring)) {
                let (corner, step) = (side.corner, side.step);
                let turn = corner.dx * step.dy - corner.dy * step.dx;
                assert_eq!(turn.abs(), 1, "the lines of a side leave no cell between them");
                let along = Offset::new(-corner.dy, corner.dx) * turn;
                sides.push(Axes {
                    corner,
                    step,
                    outward: Offset::new(step.dy, -step.dx) * turn,
                    along,
                    opening: dot(along, side.shift),
                    growth: side.growth as i64,
                    extra: side.extra as i64,
                    order,
                    parity: alternates.then_some(ring as i64 % 2),
                });
            }
        }
        let mut geometry = Self { lines, sides, reach: 0, leaps: Vec::new(), by_outward: Vec::new(), alongs: vec![0] };
        for army in &leapers.armies {
            for side in 0..geometry.sides.len() {
                geometry.add_leaps(side, &army.leaps);
            }
        }
        for leaps in &geometry.leaps {
            let mut places = vec![u16::MAX; 2 * geometry.reach as usize + 1];
            for (place, leaps) in (0..).zip(leaps) {
                places[(i64::from(leaps.outward) + geometry.reach) as usize] = place;
            }
            geometry.by_outward.push(places);
        }
        geometry
    }

    fn add_leaps(&mut self, side: usize, leaps: &[Offset]) {
        let Axes { outward, along, .. } = self.sides[side];
        let staying = [Offset::default()];
        let mut measured: Vec<_> =
            leaps.iter().chain(&staying).map(|&leap| (dot(outward, leap), dot(along, leap))).collect();
        measured.sort_unstable_by_key(|&(outward, along)| (Reverse(outward), along));
        let groups = measured.chunk_by(|one, other| one.0 == other.0).map(|group| {
            let first = self.alongs.len() as u32;
            self.alongs.extend(group.iter().map(|&(_, along)| along));
            self.reach = self.reach.max(group[0].0.abs());
            let (outward, least) = group[0];
            let bit = |along: i64| 1_u64.checked_shl((along - least) as u32);
            let pattern = group.iter().try_fold(0, |pattern, &(_, along)| Some(pattern | bit(along)?)).unwrap_or(0);
            Leaps { outward: outward as i32, first, end: self.alongs.len() as u32, pattern, least: least as i32 }
        });
        let groups = groups.collect();
        self.leaps.push(groups);
    }

    /// No leap crosses more lines.
    pub(super) fn line_reach(&self) -> u64 {
        (self.reach as u64 + 1) * self.lines.sides_per_ring()
    }

    pub(super) fn track(&self, line: u64) -> Track {
        if line == 0 {
            return Track { len: 1, ..Track::default() };
        }
        let ring = (line - 1) / self.lines.sides_per_ring() + 1;
        self.track_at(line, ring as i64, ((line - 1) % self.sides.len() as u64) as usize)
    }

    #[inline(always)]
    pub(super) fn side_after(&self, track: &Track) -> usize {
        if track.line == 0 || track.side + 1 == self.sides.len() { 0 } else { track.side + 1 }
    }

    #[inline(always)]
    pub(super) fn track_after(&self, track: &Track) -> Track {
        let side = self.side_after(track);
        self.track_at(track.line + 1, track.ring + i64::from(self.sides[side].order == 0), side)
    }

    #[inline(always)]
    fn track_at(&self, line: u64, ring: i64, side: usize) -> Track {
        let axes = &self.sides[side];
        let start = Cell::ORIGIN + axes.corner * ring + axes.step * axes.opening - Cell::ORIGIN;
        Track { line, ring, side, len: axes.growth * ring + axes.extra, start }
    }

    /// The span of a line whose first label is known.
    #[inline(always)]
    pub(super) fn span(&self, track: &Track, label: u64) -> Span {
        if track.line == 0 {
            return self.lines.span(0);
        }
        Span {
            start: Cell::ORIGIN + track.start,
            step: self.sides[track.side].step,
            len: track.len as usize,
            label: label.into(),
            ring: track.ring as u64,
        }
    }

    /// The line of a side on a ring from 1 on, if that ring has the side.
    #[inline(always)]
    pub(super) fn line_at(&self, side: &Axes, ring: i64) -> Option<u64> {
        let line = (ring as u64 - 1) * self.lines.sides_per_ring() + side.order + 1;
        side.parity.is_none_or(|parity| parity == ring & 1).then_some(line)
    }

    /// The first ring whose line of this side is not before a track.
    #[inline(always)]
    pub(super) fn first_ring_from(&self, side: &Axes, track: &Track) -> i64 {
        (track.ring + i64::from(side.order < self.sides[track.side].order)).max(1)
    }

    /// Whether two lines lie at an angle.
    #[inline(always)]
    pub(super) fn cross(&self, one: &Track, other: &Track) -> bool {
        dot(self.sides[one.side].outward, self.sides[other.side].step) != 0
    }

    #[inline(always)]
    pub(super) fn view(&self, track: &Track, side: &Axes) -> View {
        let step = self.sides[track.side].step;
        View {
            ring: dot(side.outward, track.start),
            ring_step: dot(side.outward, step),
            position: dot(side.along, track.start) - side.opening,
            position_step: dot(side.along, step),
        }
    }

    /// The ring, by the coordinates of the side `seen_from`, of a cell that is given by those of another.
    #[inline(always)]
    pub(super) fn ring_as_seen(&self, side: &Axes, ring: i64, position: i64, seen_from: usize) -> i64 {
        let outward = self.sides[seen_from].outward;
        ring * dot(outward, side.corner) + (position + side.opening) * dot(outward, side.step)
    }

    /// An army's leaps in the coordinates of a side, outermost first.
    #[inline(always)]
    pub(super) fn leaps(&self, army: usize, side: usize) -> &[Leaps] {
        &self.leaps[army * self.sides.len() + side]
    }

    /// Those that go just so far outward.
    #[inline(always)]
    pub(super) fn leaps_outward(&self, army: usize, side: usize, outward: i64) -> Leaps {
        let index = army * self.sides.len() + side;
        let found = self.by_outward[index].get((outward + self.reach) as usize);
        found.and_then(|&place| self.leaps[index].get(usize::from(place))).copied().unwrap_or_default()
    }

    /// Those of them that go to later positions. The pattern keeps the others, which hit nothing ahead of a cursor.
    #[inline(always)]
    pub(super) fn forward(&self, leaps: Leaps) -> Leaps {
        Leaps { first: leaps.first + self.alongs(leaps).iter().filter(|&&along| along <= 0).count() as u32, ..leaps }
    }

    #[inline(always)]
    pub(super) fn alongs(&self, leaps: Leaps) -> &[i64] {
        &self.alongs[leaps.first as usize..leaps.end as usize]
    }
}
