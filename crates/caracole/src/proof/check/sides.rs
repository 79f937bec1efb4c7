//! Where the cells of a board of straight lines lie, on infinitely many rings at once.
//!
//! ```text
//!        side 1                    A side of ring r opens at corner * r + shift,
//!     <----------o                 and runs by step for growth * r + extra cells.
//!                ^                 Corner and step span the grid, so every cell has
//!         0      | side 0          one ring and one position on the side's endless line.
//!                o corner * r
//! ```

use super::growing::{Growing, Varying};
use crate::board::{Board, Cell, Lines, Offset, Side};

/// A cell's ring, its side of that ring in label order, and its position along that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::proof) struct Place<N = i128> {
    pub ring: N,
    pub side: usize,
    pub position: N,
}

#[derive(Clone, Debug)]
pub(in crate::proof) struct Sides {
    lines: Lines,
    /// Those of the even rings, and those of the odd rings if they differ.
    kinds: Vec<Vec<Side>>,
}

impl Sides {
    /// `None` unless the board's rings are straight sides.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        let lines = board.lines()?;
        let mut kinds: Vec<Vec<Side>> = vec![lines.sides(2).collect(), lines.sides(1).collect()];
        kinds.dedup();
        let spans_the_grid = |side: &Side| cross(side.corner, side.step).abs() == 1;
        kinds.iter().flatten().all(spans_the_grid).then_some(Self { lines, kinds })
    }

    /// How many sides a ring has.
    pub(crate) fn count(&self) -> usize {
        self.kinds[0].len()
    }

    /// After how many rings the sides come again: 2 on a board that runs back and forth, and otherwise 1.
    pub(crate) fn period(&self) -> usize {
        self.kinds.len()
    }

    pub(crate) fn of_ring(&self, ring: i128) -> &[Side] {
        &self.kinds[ring as usize % self.period()]
    }

    /// How many more cells each ring has than the one before.
    pub(crate) fn growth(&self) -> i128 {
        self.kinds[0].iter().map(|side| i128::from(side.growth)).sum()
    }

    /// The most rings that one of these leaps can cross, or 1. Rings are convex, so it crosses most at some side.
    pub(crate) fn depth(&self, leaps: impl Iterator<Item = Offset>) -> u64 {
        let crossed = |leap| self.kinds.iter().flatten().map(move |side| cross(leap, side.step).unsigned_abs());
        leaps.flat_map(crossed).fold(1, u64::max)
    }

    /// Where a cell lies for every t, or `None` if it is always the origin or off the board.
    /// The search starts at the side `likely`.
    pub(crate) fn locate<N: Varying>(&self, point: [N; 2], likely: usize) -> Result<Option<Place<N>>, N::Doubt> {
        for number in (likely..self.count()).chain(0..likely) {
            for (kind, sides) in (0..).zip(&self.kinds) {
                let (ring, position) = on_line(&sides[number], point);
                if !position.is_negative()?
                    && (position - length(&sides[number], ring)).is_negative()?
                    && !(ring - 1).is_negative()?
                    && ring.remainder(self.period() as i128)? == kind
                {
                    return Ok(Some(Place { ring, side: number, position }));
                }
            }
        }
        Ok(None)
    }

    /// [`locate`](Self::locate), for a cell that stays where it is.
    pub(crate) fn place(&self, cell: Cell) -> Option<Place> {
        let place = self.locate([cell.x, cell.y].map(Growing::fixed), 0).expect("fixed numbers leave no doubt")?;
        Some(Place { ring: place.ring.start, side: place.side, position: place.position.start })
    }

    /// The cell of a label counted from 0.
    pub(crate) fn cell(&self, index: u128) -> Cell {
        self.lines.cell(index).expect("proofs end within the board's last coordinate")
    }

    /// The place of a label counted from 0. The origin has none.
    pub(crate) fn place_of(&self, index: u128) -> Option<Place> {
        self.place(self.cell(index))
    }

    /// The label of a place, counted from 0.
    pub(crate) fn index(&self, Place { ring, side, position }: Place) -> u128 {
        let earlier: u64 = self.of_ring(ring)[..side].iter().map(|side| side.len(ring as u64)).sum();
        self.lines.cells_within(ring as u64 - 1) + u128::from(earlier) + position as u128
    }
}

fn cross(a: Offset, b: Offset) -> i64 {
    a.dx * b.dy - a.dy * b.dx
}

pub(in crate::proof) fn length<N: Varying>(side: &Side, ring: N) -> N {
    ring * side.growth.into() + i128::from(side.extra)
}

/// The cell at a position of a side, moved by an offset.
pub(in crate::proof) fn point_at(side: &Side, ring: Growing, position: Growing, offset: Offset) -> [Growing; 2] {
    let Side { corner, shift, step, .. } = *side;
    [
        ring * corner.dx.into() + position * step.dx.into() + i128::from(shift.dx + offset.dx),
        ring * corner.dy.into() + position * step.dy.into() + i128::from(shift.dy + offset.dy),
    ]
}

/// The ring and the position that a cell would have if a side had no ends.
pub(in crate::proof) fn on_line<N: Varying>(side: &Side, [x, y]: [N; 2]) -> (N, N) {
    let Side { corner, shift, step, .. } = *side;
    let (x, y) = (x - i128::from(shift.dx), y - i128::from(shift.dy));
    let sign = cross(corner, step);
    let ring = x * (step.dy * sign).into() - y * (step.dx * sign).into();
    (ring, y * (corner.dx * sign).into() - x * (corner.dy * sign).into())
}

/// How a position on `other` changes when a cell takes a step along `side`: by 1, by -1, or (0) to another ring.
pub(in crate::proof) fn heading(side: &Side, other: &Side) -> i128 {
    i128::from(other.step == side.step) - i128::from(other.step == side.step * -1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_agree_with_every_board_and_no_leap_passes_its_depth() {
        let boards = Board::catalogue().map(|(name, _)| Board::named(name).unwrap());
        let boards = boards.flat_map(|board| [board.clone(), board.oriented(180, true).unwrap()]);
        let lined: Vec<(Sides, Board)> = boards.filter_map(|board| Some((Sides::of(&board)?, board))).collect();
        assert!(lined.len() >= 22);
        let square = |reach: i64| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| Cell::new(x, y)));
        for (sides, board) in &lined {
            for cell in square(9).filter(|&cell| cell != Cell::ORIGIN) {
                let place = sides.place(cell);
                assert_eq!(place.map(|place| sides.index(place)), board.label(cell), "{} {cell}", board.name());
                let Some(place) = place else { continue };
                assert_eq!(place.ring, board.ring(cell).into());
                for target in square(9).filter(|&target| board.label(target).is_some()) {
                    assert!(board.ring(target).abs_diff(board.ring(cell)) <= sides.depth([target - cell].into_iter()));
                }
            }
        }
    }
}
