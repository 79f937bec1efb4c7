//! The built-in boards, one file each.

mod antidiagonal;
mod arms;
mod diamond;
mod gnomon;
mod half_rings;
mod half_zigzag;
mod hex;
mod hilbert;
mod shells;
mod spiral;
mod wedge;
mod zigzag;

use std::sync::Arc;

pub(super) use spiral::SPIRAL;

use super::{Numbering, Overlay};

pub(super) struct Builtin {
    pub name: &'static str,
    pub description: &'static str,
    pub numbering: fn() -> Arc<dyn Numbering>,
    pub overlay: Option<Overlay>,
}

const fn board(name: &'static str, description: &'static str, numbering: fn() -> Arc<dyn Numbering>) -> Builtin {
    Builtin { name, description, numbering, overlay: None }
}

const fn over_spiral(name: &'static str, description: &'static str, overlay: Overlay) -> Builtin {
    Builtin { name, description, numbering: || Arc::new(SPIRAL), overlay: Some(overlay) }
}

pub(super) const BUILTINS: &[Builtin] = &[
    board("spiral", "the square spiral: east first, then anticlockwise", || Arc::new(SPIRAL)),
    board("diamond", "a spiral of diamonds", || Arc::new(diamond::DIAMOND)),
    board("antidiagonal", "a quadrant by antidiagonals", || Arc::new(antidiagonal::ANTIDIAGONAL)),
    board("zigzag", "a quadrant by antidiagonals, back and forth", || Arc::new(zigzag::ZIGZAG)),
    board("half-zigzag", "a half-plane by V-shaped rings, back and forth", || Arc::new(half_zigzag::HALF_ZIGZAG)),
    board("half-rings", "a half-plane by halves of square rings", || Arc::new(half_rings::HALF_RINGS)),
    board("gnomon", "a quadrant by L-shaped rings", || Arc::new(gnomon::GNOMON)),
    board("shells", "a quadrant by L-shaped rings, back and forth", || Arc::new(shells::SHELLS)),
    board("hilbert", "a quadrant along the Hilbert curve", || Arc::new(hilbert::Hilbert)),
    board("spiral2", "a square spiral with two arms", || Arc::new(arms::Arms(2))),
    board("spiral4", "a square spiral with four arms", || Arc::new(arms::Arms(4))),
    board("hex", "a spiral of hexagons", || Arc::new(hex::HEX)),
    board("wedge", "the wedge y >= abs(x), by rows", || Arc::new(wedge::WEDGE)),
    board("folded-wedge", "the wedge y >= abs(x), by rows, back and forth", || Arc::new(wedge::FOLDED_WEDGE)),
    over_spiral("domino", "the spiral under a diamond spiral of numbered dominoes", Overlay::Domino),
    over_spiral("digits", "the spiral with one digit of 0123456789101112... a cell", Overlay::Digits),
];
