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
//! 2. `finish` runs it to its end. To show progress or stop, give it to [`job::drive`] with a [`job::Host`].
//! 3. [`pattern`] and [`proof`] say what a result means; [`sequence`] and [`picture`] turn it into terms or a picture.
//!
//! Armies are counted from 0 here, and from 1 in JSON and on the command line.
//!
//! A program that follows the manual or the examples on these pages keeps working in later releases, or else finds
//! its upgrade step in the changelog. Every other public item serves Caracole's own hosts, and may change.
#![warn(missing_docs, unreachable_pub)]

#[macro_use]
mod vector;

mod bits;
mod error;
mod hash;
pub mod job;
mod memory;
#[doc(hidden)]
pub mod number;
mod parallel;
mod script;
mod terms;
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
pub mod source;

pub mod picture;
pub mod sequence;

pub use error::{Advice, Error, Fault, Result, Wording};
pub use job::Status;
pub use memory::{Claim, Memory};
pub use script::{Pace, Script};
