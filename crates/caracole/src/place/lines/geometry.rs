//! Leaps in the terms of lines.
//!
//! Each side of the rings gives the plane coordinates of its own: a ring, and a position along that ring's line.
//! A leap is then so many rings outward and so many positions along. Where rings run back and forth, the odd and
//! the even rings have different sides.

use std::cmp::Reverse;

use super::corners::Corners;
use super::leapers::Leapers;
use super::overlap::Overlap;
use crate::board::{Cell, Lines, Offset, Span};
use crate::hash::HashMap;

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
    extra: i64,
    /// Its place among the sides of a ring.
    order: u64,
    /// The low bit of its rings, unless it has both.
    parity: Option<i64>,
    /// Sets of sides: those whose lines lie at an angle to its own, the rest, and those of the rest that face its way.
    pub across: u64,
    pub parallel: u64,
    pub same_way: u64,
}

impl Axes {
    /// The length of its line on a ring.
    #[inline(always)]
    pub(super) fn len(&self, ring: i64) -> i64 {
        self.growth * ring + self.extra
    }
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
    pub outward: i16,
    /// How far along the first and the last go.
    pub least: i16,
    pub most: i16,
    first: u32,
    end: u32,
    /// The same leaps as bits, of which the lowest goes `least` along; or 0 if they do not fit in a word.
    pub pattern: u64,
}

impl Leaps {
    /// What a piece does to an army that it does not bar: it takes its own cell.
    pub(super) const STAYING: Self = Self { outward: 0, first: 0, end: 1, pattern: 1, least: 0, most: 0 };

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.first == self.end
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.end - self.first
    }

    #[inline(always)]
    pub(super) fn only_stays(self) -> bool {
        self.outward == 0 && self.len() == 1
    }

    /// Whether they go as far along as some others do.
    #[inline(always)]
    pub(super) fn are_like(self, others: Self) -> bool {
        (self.first == others.first) & (self.end == others.end)
    }
}

/// One army's leaps in the coordinates of one side. A piece's own cell counts as a leap.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    /// Outermost first.
    pub leaps: Vec<Leaps>,
    /// The same, and empty ones between them: by how far outward they go, from `innermost` on.
    by_outward: Vec<Leaps>,
    innermost: i64,
    /// How far along they go.
    pub least: i64,
    pub most: i64,
    corners: Corners,
}

#[derive(Clone, Debug)]
pub(super) struct Geometry {
    pub lines: Lines,
    pub sides: Vec<Axes>,
    /// No leap crosses more rings.
    pub reach: i64,
    /// By army, then side.
    moves: Vec<Moves>,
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
                    across: 0,
                    parallel: 0,
                    same_way: 0,
                });
            }
        }
        for number in 0..sides.len() {
            let outward = sides[number].outward;
            let those =
                |test: &dyn Fn(&Axes) -> bool| (0..).zip(&sides).map(|(bit, it)| u64::from(test(it)) << bit).sum();
            sides[number] = Axes {
                across: those(&|other| dot(outward, other.step) != 0),
                parallel: those(&|other| dot(outward, other.step) == 0),
                same_way: those(&|other| other.outward == outward),
                ..sides[number]
            };
        }
        let mut geometry = Self { lines, sides, reach: 0, moves: Vec::new(), alongs: vec![0] };
        let mut known = HashMap::from_iter([(vec![0], 0)]);
        let sides = geometry.sides.len();
        for (army, leaps) in leapers.armies.iter().map(|army| &army.leaps).enumerate() {
            (0..sides).for_each(|side| geometry.add_moves(side, leaps, &mut known));
            let extremes = geometry.moves[army * sides..].iter().flat_map(|moves| &moves.leaps);
            let reach = extremes.map(|leaps| i64::from(leaps.outward.abs())).max().unwrap_or(0);
            geometry.reach = geometry.reach.max(reach);
            for side in 0..sides {
                geometry.moves[army * sides + side].corners = Corners::new(&geometry, army, side, reach);
            }
        }
        geometry
    }

    /// `known` says where each list of alongs is kept already.
    fn add_moves(&mut self, side: usize, leaps: &[Offset], known: &mut HashMap<Vec<i64>, u32>) {
        let Axes { outward, along, .. } = self.sides[side];
        let staying = [Offset::default()];
        let mut measured: Vec<_> =
            leaps.iter().chain(&staying).map(|&leap| (dot(outward, leap), dot(along, leap))).collect();
        measured.sort_unstable_by_key(|&(outward, along)| (Reverse(outward), along));
        let innermost = measured[measured.len() - 1].0;
        let mut moves = Moves {
            leaps: Vec::new(),
            by_outward: Vec::new(),
            innermost,
            least: 0,
            most: 0,
            corners: Corners::default(),
        };
        for group in measured.chunk_by(|one, other| one.0 == other.0) {
            let first = *known.entry(group.iter().map(|&(_, along)| along).collect()).or_insert_with_key(|alongs| {
                self.alongs.extend(alongs);
                (self.alongs.len() - alongs.len()) as u32
            });
            let (outward, least) = group[0];
            let bit = |along: i64| 1_u64.checked_shl((along - least) as u32);
            let pattern = group.iter().try_fold(0, |pattern, &(_, along)| Some(pattern | bit(along)?)).unwrap_or(0);
            let most = group[group.len() - 1].1;
            let end = first + group.len() as u32;
            let leaps = Leaps { outward: outward as i16, least: least as i16, most: most as i16, first, end, pattern };
            moves.leaps.push(leaps);
            moves.by_outward.resize((measured[0].0 - innermost) as usize + 1, Leaps::default());
            moves.by_outward[(outward - innermost) as usize] = leaps;
            moves.least = moves.least.min(least);
            moves.most = moves.most.max(most);
        }
        self.moves.push(moves);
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
    pub(super) fn side_before(&self, side: usize) -> usize {
        side.checked_sub(1).unwrap_or(self.sides.len() - 1)
    }

    #[inline(always)]
    pub(super) fn track_after(&self, track: &Track) -> Track {
        let side = if track.line == 0 || track.side + 1 == self.sides.len() { 0 } else { track.side + 1 };
        self.track_at(track.line + 1, track.ring + i64::from(self.sides[side].order == 0), side)
    }

    #[inline(always)]
    fn track_at(&self, line: u64, ring: i64, side: usize) -> Track {
        let axes = &self.sides[side];
        let start = Cell::ORIGIN + axes.corner * ring + axes.step * axes.opening - Cell::ORIGIN;
        Track { line, ring, side, len: axes.len(ring), start }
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

    /// The ring of a line in the coordinates of a parallel side, and how it lies over the lines of that side.
    #[inline(always)]
    pub(super) fn overlap(&self, track: &Track, side: usize) -> (i64, Overlap) {
        if track.side == side && track.line > 0 {
            return (track.ring, Overlap::default());
        }
        let view = self.view(track, &self.sides[side]);
        (view.ring, Overlap { offset: view.position, opposed: view.position_step < 0 })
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

    #[inline(always)]
    pub(super) fn moves(&self, army: usize, side: usize) -> &Moves {
        &self.moves[army * self.sides.len() + side]
    }

    /// What an army hits round the corners of a line, if its leaps are short and the line is not near the centre.
    #[inline(always)]
    pub(super) fn corners(&self, army: usize, track: &Track) -> Option<&Corners> {
        Some(&self.moves(army, track.side).corners).filter(|corners| track.ring >= corners.first_ring)
    }

    /// An army's leaps that go just so far outward of a side.
    #[inline(always)]
    pub(super) fn leaps_outward(&self, army: usize, side: usize, outward: i64) -> Leaps {
        let Moves { by_outward, innermost, .. } = self.moves(army, side);
        by_outward.get((outward - innermost) as usize).copied().unwrap_or_default()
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
