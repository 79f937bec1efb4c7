//! Symmetric leapers as numbers: bit i stands for the i-th leap of (0,1), (1,1), (0,2), (1,2), ...

use super::{Moves, Piece, Range, Riding, representative};
use crate::Result;
use crate::board::{Grid, Offset};
use crate::error::bad_input;

fn leaps_by_bit() -> impl Iterator<Item = Offset> {
    (1..).flat_map(|long| (0..=long).map(move |short| Offset::new(short, long))).take(u128::BITS as usize - 1)
}

pub(super) fn add(code: u128, moves: &mut Moves) -> Result<()> {
    if code == 0 || code > i128::MAX as u128 {
        return Err(bad_input!("code:{code} is no piece; codes start at 1, the wazir, and have at most 127 bits"));
    }
    let mut leaps = leaps_by_bit().enumerate().filter(|(bit, _)| code >> bit & 1 == 1);
    leaps.try_for_each(|(_, leap)| moves.add_orbit(leap, Range::ONCE))
}

impl Piece {
    /// The piece written `code:N`.
    pub fn from_code(code: u128, grid: Grid) -> Result<Self> {
        let mut moves = Moves::on(grid);
        add(code, &mut moves)?;
        moves.into_piece(Riding::default())
    }

    /// Its number, if it is a symmetric leaper that is short enough to have one.
    pub fn code(&self) -> Option<u128> {
        if self.is_rider() || !self.is_symmetric() {
            return None;
        }
        let bit = |&leap: &Offset| leaps_by_bit().position(|known| known == representative(self.grid, leap));
        self.leaps.iter().try_fold(0, |code, leap| Some(code | 1 << bit(leap)?))
    }
}
