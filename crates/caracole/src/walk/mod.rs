//! Walks: a piece keeps moving to the best unvisited cell that it reaches, until it is trapped.
//!
//! ```
//! use caracole::walk::{DEFAULT_MAX_MOVES, Path, Run};
//!
//! let rule = "knight".parse()?;
//! let mut path = Path::default();
//! let outcome = Run::new(&rule, DEFAULT_MAX_MOVES)?.finish(&mut path)?;
//! assert!(outcome.trapped);
//! assert_eq!((outcome.cells_visited, outcome.moves, outcome.last.label), (2016, 2015, 2083));
//! assert_eq!(path.routes()[0].len(), 2016);
//! # Ok::<(), caracole::Error>(())
//! ```
//!
//! [`Run`] keeps the turns and what every rule shares. A *field* holds the visited cells and chooses the moves:
//! `search` is the definition, and `fast` has its twins. All give the same move for the same visited cells.
//!
//! ```text
//! Run --"where to?"--> field          search   any rule: every candidate in turn
//!  |  <---a cell------                seek, targets   whole routes
//!  |                                  fast/leaper   one leaper, by label
//!  +--steps--> Sink                   fast/ranked   other leapers, sixteen candidates at once
//!                                     fast/primes   jumps between primes
//! ```

mod family;
mod fast;
mod field;
mod horizon;
mod outcome;
mod plan;
mod run;
mod runs;
mod scope;
mod search;
mod seek;
mod step;
mod sweep;
mod targets;
mod trail;
mod visits;

pub use family::Family;
pub use outcome::{Outcome, Report, Spot, WalkerOutcome};
pub use plan::{DEFAULT_MAX_MOVES, Plan};
pub use run::Run;
pub(crate) use scope::MoveNames;
pub use step::{Path, Sink, Step, StepKind};
pub use sweep::{Member, Sweep};

pub use crate::place::{Engine, Options};
