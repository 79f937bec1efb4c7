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
//!
//! Every process is used in the same way:
//!
//! 1. A [`rule::RuleSpec`] holds a rule as it was typed. Checking it gives a rule that can run; so does `parse`.
//! 2. `finish` runs a job to its end. `advance` works for a budget and returns a [`Status`], so that the caller can
//!    show progress or stop.
//! 3. [`pattern`] and [`proof`] say what a result means; [`sequence`] and [`picture`] turn it into terms or a picture.
//!
//! Armies are counted from 0 here, and from 1 in JSON and on the command line.
//!
//! What these pages show keeps working in every later release. Items that are hidden from them serve Caracole's own
//! front ends, and may change in any release.
#![warn(missing_docs, unreachable_pub)]

mod error;
mod hash;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod text;

#[doc(hidden)]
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
