//! The square spiral's formula in 64 bits and without branches, for the inner loops.

use std::hint::select_unpredictable;

use crate::board::{Board, Cell};
use crate::rule::WalkRule;

/// The formula holds to four times this coordinate.
pub(super) const NEAR: u64 = 1 << 28;

/// Whether a walk has the whole spiral, neither turned nor mirrored.
pub(super) fn is_whole_board(rule: &WalkRule) -> bool {
    rule.board().name() == Board::default().name() && rule.board().orientation() == (0, false) && !rule.is_finite()
}

/// The label counted from 0.
#[inline(always)]
pub(super) fn index(Cell { x, y }: Cell) -> u64 {
    let (ring, sum) = (x.abs().max(y.abs()), x + y);
    let lower_right = sum + select_unpredictable(sum > 0, -4 * ring, 4 * ring);
    (4 * ring * ring + select_unpredictable(y >= x, -sum, lower_right)) as u64
}

#[test]
fn it_is_the_default_board() {
    let far = 4 * NEAR as i64;
    let coordinates = || (-6..=6).chain([-far, 1 - far, far - 1, far]);
    for cell in coordinates().flat_map(|x| coordinates().map(move |y| Cell::new(x, y))) {
        assert_eq!(Some(index(cell).into()), Board::default().label(cell), "{cell}");
    }
}
