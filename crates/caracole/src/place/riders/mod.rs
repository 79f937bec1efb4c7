//! The engine for riders and for very long leaps, on any board.
//!
//! A rider bars whole tracks of the plane. Each cursor keeps those that bar it as bits in the order that its lines
//! cross them, so it tests 64 cells at a time and jumps over solid stretches. Leaps and pieces are sparse marks.

mod bits;
mod cursor;
mod engine;
mod gate;
mod neighbours;
mod pending;
mod retire;
mod ride;

pub(super) use engine::Riders;
pub(crate) use neighbours::Neighbours;
pub(crate) use ride::Ride;
