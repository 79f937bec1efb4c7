//! Which cells a user's board has, and how many.

use std::collections::BTreeMap;

use super::definition::Definition;
use super::rings::Segment;
use super::{MAX_RING, too_far};
use crate::board::{Cell, CellNames, Rect};
use crate::expr::{Bounds, Expr};
use crate::number::last_where;
use crate::{Result, bad_input};

/// So many rings without a cell, and the board has probably ended.
const LONGEST_GAP: u64 = 50;

/// Up to this many cells in a line are tested one by one, unless bounds settle them all.
const SHORT: u64 = 32;

/// One count tests no more cells, which takes some seconds. Only a region that bounds cannot follow comes near it.
const MOST_TESTS: u64 = 1 << 29;

impl Definition {
    /// The cells of the board on one ring, after those in `cells`.
    pub(super) fn gather(&self, ring: u64, cells: &mut Vec<Cell>) -> Result<()> {
        // Most segments of a circle have one cell, for which `extend` is slow.
        let mut take = |part: Segment| part.cells().for_each(|cell| cells.push(cell));
        self.rings.each_segment(
            ring,
            #[inline(always)]
            |segment| self.clip(segment, &mut take).map(drop),
        )
    }

    /// Hands on the parts of a segment that lie in the region, and says how many cells it had to test.
    #[inline(always)]
    fn clip(&self, segment: Segment, take: &mut impl FnMut(Segment)) -> Result<u64> {
        match &self.region {
            _ if segment.len == 0 => return Ok(0),
            None => take(segment),
            Some(region) => return self.clip_to(region, segment, take),
        }
        Ok(1)
    }

    fn clip_to(&self, region: &Expr, segment: Segment, take: &mut impl FnMut(Segment)) -> Result<u64> {
        let ends = [segment.start, segment.last()];
        let bounds = |slot| match slot {
            CellNames::X => Bounds::around(ends.map(|cell| cell.x.into())),
            CellNames::Y => Bounds::around(ends.map(|cell| cell.y.into())),
            _ => None,
        };
        match (segment.len > 2).then(|| region.holds_within(&bounds)).flatten() {
            Some(true) => take(segment),
            Some(false) => {}
            None if segment.len > SHORT => {
                let (head, tail) = segment.split_at(segment.len / 2);
                return Ok(self.clip(head, take)? + self.clip(tail, take)?);
            }
            None => {
                for start in segment.cells() {
                    if self.holds(start)? {
                        take(Segment { start, len: 1, ..segment });
                    }
                }
                return Ok(segment.len);
            }
        }
        Ok(1)
    }
}

/// What the rings out to some radius hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub cells: u64,
    pub bounds: Option<Rect>,
}

impl Extent {
    #[inline(always)]
    fn add(&mut self, segment: Segment) {
        let new = Rect::between(segment.start, segment.last());
        let old = self.bounds.unwrap_or(new);
        self.bounds = Some(Rect { min: Rect::between(old.min, new.min).min, max: Rect::between(old.max, new.max).max });
        self.cells += segment.len;
    }
}

/// The extents that have been asked for.
#[derive(Debug, Default)]
pub(super) struct Census(BTreeMap<u64, Extent>);

impl Census {
    pub(super) fn bytes(&self) -> usize {
        2 * self.0.len() * size_of::<(u64, Extent)>()
    }

    /// Adds a few rings to a known extent, or else counts row by row.
    pub(super) fn within(&mut self, definition: &Definition, radius: u64) -> Result<Extent> {
        let radius = radius.min(definition.radius.unwrap_or(radius));
        if radius > MAX_RING {
            return Err(too_far());
        }
        let inner = self.0.range(..=radius).next_back().map(|(&ring, &extent)| (ring, extent));
        // A region may need each cell tested, and one ring has far fewer than all the rows.
        let most_segments = if definition.region.is_some() { 8 * radius } else { 2 * radius };
        let inner = inner.filter(|&(ring, _)| (radius - ring) * definition.rings.segments_on(radius) <= most_segments);
        let mut extent = inner.map(|(_, extent)| extent).unwrap_or_default();
        let mut tests = 0;
        let mut count = |segment| {
            tests += definition.clip(segment, &mut |part| extent.add(part))?;
            if tests > MOST_TESTS {
                return Err(bad_input!(
                    "the board's region is too intricate to count out to ring {radius}; ask for less"
                ));
            }
            Ok(())
        };
        match inner {
            Some((ring, _)) => (ring + 1..=radius).try_for_each(|ring| definition.rings.each_segment(ring, &mut count)),
            None if definition.region.is_none() => {
                definition.rings.rows(radius).for_each(|row| extent.add(row));
                Ok(())
            }
            None => definition.rings.rows(radius).try_for_each(count),
        }?;
        self.0.insert(radius, extent);
        Ok(extent)
    }

    /// How many cells lie inside a ring.
    pub(super) fn before(&mut self, definition: &Definition, ring: u64) -> Result<u64> {
        ring.checked_sub(1).map_or(Ok(0), |inner| Ok(self.within(definition, inner)?.cells))
    }

    /// The first ring by which the board has more than `cells` cells, which is known to be `from` or later.
    /// `None` if a finite board has no more.
    pub(super) fn ring_past(&mut self, definition: &Definition, cells: u64, from: u64) -> Result<Option<u64>> {
        let last = definition.radius.unwrap_or(MAX_RING);
        if u128::from(cells) >= (2 * u128::from(last) + 1).pow(2) {
            return if definition.radius.is_some() { Ok(None) } else { Err(too_far()) };
        }
        let (mut low, mut high) = (from.min(last), from.min(last));
        while self.within(definition, high)?.cells <= cells {
            self.check_gap(definition, high)?;
            if high == last {
                return if definition.radius.is_some() { Ok(None) } else { Err(too_far()) };
            }
            low = high + 1;
            high = (2 * high - from + 1).min(last);
        }
        // Counting has just succeeded further out, so it cannot fail here.
        let is_short = |rings| self.before(definition, low + rings).is_ok_and(|before| before <= cells);
        Ok(Some(low + last_where(high - low, is_short)))
    }

    /// Refuses a board that has no cell, or that seems to have ended by a ring without saying so.
    pub(super) fn check_gap(&mut self, definition: &Definition, ring: u64) -> Result<()> {
        let is_due = definition.radius.map_or(ring >= LONGEST_GAP, |radius| ring >= radius);
        let cells = self.within(definition, ring)?.cells;
        if is_due && cells == 0 {
            return Err(bad_input!("the board's region holds no cell out to ring {ring}; move it to the origin"));
        }
        if !is_due || definition.radius.is_some() || self.within(definition, ring - LONGEST_GAP)?.cells < cells {
            return Ok(());
        }
        let filled = last_where(ring, |inner| self.before(definition, inner).is_ok_and(|before| before < cells));
        Err(bad_input!(
            "the board's region holds no cell on rings {} to {ring}; if it ends there, give it radius = {filled}",
            filled + 1
        ))
    }
}
