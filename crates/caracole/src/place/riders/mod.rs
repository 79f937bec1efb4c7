//! The engine for riders and for very long leaps, on any board.

mod neighbours;
mod ride;

pub(crate) use neighbours::Neighbours;
pub(crate) use ride::Ride;
