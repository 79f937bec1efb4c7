//! Mex labelling: in label order, each cell gets the least number that no earlier cell attacking it holds.
//!
//! These are the Sprague-Grundy values of the game in which the piece moves to lower cells.
//!
//! ```
//! use caracole::board::Span;
//! use caracole::mex::{Run, Value};
//! use caracole::place::Size;
//! use caracole::rule::RuleSpec;
//!
//! let mut all = Vec::new();
//! let rule = RuleSpec::from_words(&["queen"])?.mex_rule()?;
//! Run::new(&rule, Size::Radius(1))?.finish(&mut |_: &Span, values: &[Value]| all.extend_from_slice(values))?;
//! assert_eq!(all, [0, 1, 2, 3, 1, 2, 3, 4, 5]);
//! # Ok::<(), caracole::Error>(())
//! ```

mod fast;
mod neighbours;
mod plain;
mod run;
mod table;

pub use run::Run;
pub use table::Table;

/// The number that a cell gets.
pub type Value = u32;
