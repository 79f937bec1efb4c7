//! Proofs that a pattern lasts for ever.
//!
//! A [`Search`] guesses the pattern and has the checker confirm it. The result is a [`Theorem`], which answers for any
//! cell, and whose [`Certificate`] anyone can put to a [`Verification`]. A [`Query`] says what stands on one cell.
//! [`endless`] proves that a walk is never trapped.
//!
//! ```
//! use caracole::board::Cell;
//! use caracole::proof::Search;
//!
//! let theorem = Search::new(&"ferz ferz".parse()?, 1000)?.finish()?.expect("two ferzes settle early");
//! assert!(theorem.army_at(Cell::new(5, 1_000_000_000_000))?.is_some());
//! # Ok::<(), caracole::Error>(())
//! ```

mod attempt;
mod certificate;
mod check;
pub mod endless;
mod paint;
mod query;
mod search;
mod theorem;

pub use attempt::{Attempt, Effort, Unproved};
pub use certificate::Certificate;
pub use check::{Replay, Validity, Verification};
pub use query::{Answer, Query};
pub use search::Search;
pub use theorem::{Crop, Formula, Overview, Sector, Summary, Theorem, Totals};

use crate::Result;
use crate::rule::PlacementRule;

/// [`Validity`], by the name that the first release promised.
pub type Verdict = Validity;

/// Whether the method applies to a rule. The error says why it does not.
pub fn supports(rule: &PlacementRule) -> Result<()> {
    check::Game::of(rule).map(drop)
}
