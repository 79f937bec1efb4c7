//! Squares of the board within one side of its rings. There a piece's moves are in the same order by label everywhere.

use crate::board::{Cell, Offset};
use crate::rule::WalkRule;

/// A cell of a side is `shift + corner * ring + step * along`, with `along` from 0 to `growth * ring + extra - 1`.
#[derive(Clone, Copy)]
pub(super) struct Wedge {
    shift: Offset,
    /// The gradients of `ring`, of `along`, and of the distance to the end of the side.
    outward: Offset,
    forward: Offset,
    backward: Offset,
    extra: i64,
    /// The last ring that lies wholly on the board.
    last_ring: i64,
}

fn dot(a: Offset, b: Offset) -> i64 {
    a.dx * b.dx + a.dy * b.dy
}

impl Wedge {
    /// One for each side; none if the rings are not lines, or run back and forth.
    pub(super) fn all(rule: &WalkRule) -> Vec<Self> {
        let board = rule.board();
        let Some(lines) = board.lines().filter(|lines| lines.sides(1).eq(lines.sides(2))) else { return Vec::new() };
        let first_outside = rule.cells.and_then(|cells| board.cell_at(cells)).map(|cell| board.ring(cell) as i64 - 1);
        let last_ring = first_outside.or(rule.radius.map(|radius| radius as i64)).unwrap_or(i64::MAX);
        let wedges = lines.sides(1).filter_map(|side| {
            let sign = side.corner.dx * side.step.dy - side.corner.dy * side.step.dx;
            let outward = Offset::new(side.step.dy, -side.step.dx) * sign;
            let forward = Offset::new(-side.corner.dy, side.corner.dx) * sign;
            let backward = Cell::ORIGIN + outward * side.growth as i64 - forward - Cell::ORIGIN;
            let extra = side.extra as i64;
            (sign.abs() == 1).then_some(Self { shift: side.shift, outward, forward, backward, extra, last_ring })
        });
        wedges.collect()
    }

    /// How far the square round a cell may reach and stay inside; `None` if the cell itself is outside.
    #[inline]
    pub(super) fn room(&self, cell: Cell) -> Option<i64> {
        let place = cell - self.shift - Cell::ORIGIN;
        let ring = dot(self.outward, place);
        let margins = [
            (dot(self.forward, place), self.forward),
            (dot(self.backward, place) + self.extra - 1, self.backward),
            (ring - 1, self.outward),
            (self.last_ring.saturating_sub(ring), self.outward),
        ];
        if margins.iter().any(|&(margin, _)| margin < 0) {
            return None;
        }
        // One king's step changes a margin by at most the two parts of its gradient together.
        // That is 1, 2 or 3, and a shift is quicker than dividing by it.
        let steps = |(margin, gradient): (i64, Offset)| margin >> (gradient.dx.abs() + gradient.dy.abs() - 1);
        margins.into_iter().map(steps).min()
    }

    /// Sorts moves as the labels of the cells that they reach.
    pub(super) fn rank(&self, way: Offset) -> (i64, i64) {
        (dot(self.outward, way), dot(self.forward, way))
    }
}
