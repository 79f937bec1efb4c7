//! Leaps round a corner: from one line onto the lines that lie across it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::geometry::{Geometry, Track};
use super::row::Row;
use super::tuning::CORNER_REACH;
use crate::bits::ones;

/// A run of positions on one line, and where one leap takes them: p lands on the line of `side` on the ring
/// `ring + p * ring_step`, at `position + p * position_step`.
pub(super) struct Volley {
    pub sources: Range<i64>,
    pub side: usize,
    pub ring: i64,
    pub ring_step: i64,
    pub position: i64,
    position_step: i64,
}

/// Calls back with each volley of an army's leaps from a line, onto lines from `oldest` on.
#[inline(always)]
pub(super) fn each_volley(
    geometry: &Geometry,
    army: usize,
    track: &Track,
    oldest: &Track,
    mut visit: impl FnMut(&Volley),
) {
    for side in ones(geometry.sides[track.side].across) {
        let axes = &geometry.sides[side];
        let view = geometry.view(track, axes);
        let first_ring = geometry.first_ring_from(axes, oldest).max(track.ring - geometry.reach);
        for &leaps in &geometry.moves(army, side).leaps {
            let ring = view.ring + i64::from(leaps.outward);
            let far_enough = where_not_negative(0..track.len, ring - first_ring, view.ring_step);
            if far_enough.is_empty() {
                break;
            }
            for &along in geometry.alongs(leaps) {
                let (position, position_step, ring_step) = (view.position + along, view.position_step, view.ring_step);
                let room = axes.len(ring) - 1 - position;
                let sources = where_not_negative(far_enough.clone(), position, position_step);
                let sources = where_not_negative(sources, room, axes.growth * ring_step - position_step);
                if !sources.is_empty() {
                    visit(&Volley { sources, side, ring, ring_step, position, position_step });
                }
            }
        }
    }
}

/// The positions p of a range for which `value + p * slope` is at least 0.
#[inline(always)]
fn where_not_negative(range: Range<i64>, value: i64, slope: i64) -> Range<i64> {
    let steps = match slope.abs() {
        0 if value < 0 => return 0..0,
        0 => return range,
        1 => value,
        2 => value >> 1,
        size => value.div_euclid(size),
    };
    if slope > 0 { range.start.max(-steps)..range.end } else { range.start..range.end.min(steps + 1) }
}

/// Where the first 64 cells of a line open, or the last 64.
#[inline(always)]
pub(super) fn end_of(len: i64, is_last: bool) -> i64 {
    if is_last { len - 64 } else { 0 }
}

/// What short leaps from one end of a line hit at one end of a line across it.
#[derive(Clone, Debug, Default)]
pub(super) struct Corner {
    /// How many lines later that one comes.
    pub lines: i64,
    from_end: bool,
    pub to_end: bool,
    /// For each leap, the bit of its cell at the one end and at the other.
    leaps: Vec<(u64, u64)>,
    sources: u64,
}

impl Corner {
    /// What the 1s of a row of `len` cells hit.
    #[inline(always)]
    pub(super) fn hits(&self, row: &Row, len: i64) -> u64 {
        let pieces = row.word_from(end_of(len, self.from_end));
        let mut hits = 0;
        if pieces & self.sources == 0 {
            return 0;
        }
        for &(source, target) in &self.leaps {
            hits |= if pieces & source == 0 { 0 } else { target };
            // It has two leaps or so, and setting up vectors would cost more than they do.
            std::hint::black_box(());
        }
        hits
    }
}

/// The corners of one army's leaps from one side. Away from the centre they are the same on every ring.
#[derive(Clone, Debug, Default)]
pub(super) struct Corners {
    pub first_ring: i64,
    /// The latest line first.
    corners: Vec<Corner>,
    /// By how many lines they come before the first one's: their place.
    places: Vec<u8>,
}

impl Corners {
    /// They hold from no ring on if the leaps are long.
    pub(super) fn new(geometry: &Geometry, army: usize, side: usize, reach: i64) -> Self {
        if reach > CORNER_REACH {
            return Self { first_ring: i64::MAX, ..Self::default() };
        }
        let sample = geometry.track(1 + 1000 * geometry.sides.len() as u64 + side as u64);
        let at_an_end = |track: &Track, position: i64| {
            let is_last = position > track.len / 2;
            (is_last, 1 << (position - end_of(track.len, is_last)))
        };
        let mut by_line = BTreeMap::<_, Corner>::new();
        each_volley(geometry, army, &sample, &geometry.track(0), |volley| {
            for source in volley.sources.clone() {
                let ring = volley.ring + source * volley.ring_step;
                let Some(line) = geometry.line_at(&geometry.sides[volley.side], ring) else { continue };
                let (from_end, from) = at_an_end(&sample, source);
                let (to_end, to) = at_an_end(&geometry.track(line), volley.position + source * volley.position_step);
                let lines = line as i64 - sample.line as i64;
                let corner =
                    by_line.entry(Reverse(lines)).or_insert(Corner { lines, from_end, to_end, ..Corner::default() });
                corner.leaps.push((from, to));
                corner.sources |= from;
            }
        });
        let corners: Vec<Corner> = by_line.into_values().collect();
        let mut places = Vec::new();
        for (place, corner) in (0..).zip(&corners) {
            places.resize((corners[0].lines - corner.lines) as usize, u8::MAX);
            places.push(place);
        }
        Self { first_ring: 8 * (reach + 1), corners, places }
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Corner] {
        &self.corners
    }

    /// The corner with the line that comes so many later, if a leap reaches that line.
    #[inline(always)]
    pub(super) fn with(&self, lines: i64) -> Option<&Corner> {
        let place = self.places.get((self.corners.first()?.lines - lines) as usize)?;
        self.corners.get(usize::from(*place))
    }
}
