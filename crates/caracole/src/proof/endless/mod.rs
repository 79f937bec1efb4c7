//! Proofs that a walk is never trapped.
//!
//! After some moves an endless walk goes in *laps*: the same words of moves each time, some of them repeated more
//! often than in the lap before. A walk that winds round the origin has growing laps; one that escapes along a line
//! has equal ones. `search` guesses the laps, and `check` decides; only `check` and `certificate` need be trusted.
//!
//! ```
//! use caracole::place::Options;
//! use caracole::proof::endless;
//!
//! let found = endless::prove(&"rule:ferz:walk".parse()?, 1_000_000, &Options::default())?.finish()?;
//! assert_eq!(found.expect("the ferz winds round for ever").share(), "1/2");
//! # Ok::<(), caracole::Error>(())
//! ```

mod attempt;
mod certificate;
mod check;
mod search;
mod sliding;
mod theorem;

pub use attempt::{run, sweep};
pub use certificate::WalkCertificate;
pub use check::verify;
pub use search::{MAX_MOVES, NotEndless, prove};
pub use theorem::{WalkSummary, WalkTheorem};
