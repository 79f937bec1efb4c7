//! Armies take turns placing a piece on the lowest cell that no enemy attacks.
//!
//! A [`Run`] plays a rule up to a [`Size`] and hands the final cells to a [`Sink`], one [`Line`] at a time.
//!
//! ```
//! use caracole::place::{Line, Run, Size};
//!
//! let mut black = Vec::new();
//! let mut sink = |line: &Line| black.extend(line.positions(0).map(|at| line.span().label + at as u128));
//! Run::new(&"knight knight".parse()?, Size::Cells(22))?.finish(&mut sink)?;
//! assert_eq!(black, [0, 2, 5, 9, 11, 15, 20, 21]);
//! # Ok::<(), caracole::Error>(())
//! ```

mod checkpoint;
mod crop;
mod engine;
mod history;
mod line;
mod lines;
mod plain;
mod run;
mod size;
mod tiles;
mod turnwise;

pub use checkpoint::Checkpoint;
pub use crop::Counts;
pub use engine::Engine;
pub use history::{History, Placed, Skip};
pub use line::{Line, Needs, Sink};
pub(crate) use line::{LineBuffer, Planes};
pub use run::{Options, Run};
pub(crate) use size::foresee;
pub use size::{MAX_RADIUS, Size};
