//! Chess pieces on infinite numbered boards.
//!
//! Armies take turns placing a piece on the lowest cell that no enemy attacks ([`place`]), or one
//! piece keeps moving to the lowest cell that it has not visited ([`walk`]).
//!
//! ```
//! use caracole::place::{Run, Size};
//! use caracole::rule::PlacementRule;
//!
//! let rule: PlacementRule = "knight knight".parse()?;
//! let counts = Run::new(&rule, Size::Radius(6))?.finish(&mut ())?;
//! assert_eq!(counts.cells, 169);
//! # Ok::<(), caracole::Error>(())
//! ```
#![warn(missing_docs)]

mod error;
pub mod number;
pub mod text;

pub mod expr;

pub mod board;
pub mod piece;

pub mod rule;

pub mod mex;
pub mod place;
pub mod walk;

pub mod pattern;
pub mod proof;

pub mod picture;
pub mod sequence;

pub use error::{Error, Result};

/// Where a job stands after it has used its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// There is more to do: call again.
    Running,
    /// The result is complete.
    Done,
}
