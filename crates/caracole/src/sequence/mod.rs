//! Integer sequences read off placements, mex labellings, boards and walks, and the OEIS catalogue.
//!
//! A [`List`] says which terms are wanted, in the notation of `--list`. A [`Sequence`] computes them.
//! A [`Recipe`] is a list together with a rule of any kind, and is all that a host needs.
//!
//! ```
//! use caracole::sequence::{Request, Sequence};
//!
//! let (rule, list) = ("knight knight".parse()?, "army:1,differences".parse()?);
//! let terms = Sequence::of_placement(&rule, &list, &Request::terms(6))?.finish()?;
//! assert_eq!(terms, [2, 3, 4, 2, 4, 5]);
//! # Ok::<(), caracole::Error>(())
//! ```

pub mod catalogue;
mod check;
mod corners;
mod ending;
mod known;
mod labelling;
mod list;
mod placement;
mod recipe;
mod stream;
pub mod submission;
mod transform;
mod view;
mod walk;
mod write;

pub use ending::{Ending, Limit};
pub use known::{Known, Match};
pub use list::List;
pub use recipe::Recipe;
use stream::Source;
pub use stream::{Listed, Request, Sequence};
pub use write::{Format, Writer};

pub use crate::terms::{Claim, Term};
