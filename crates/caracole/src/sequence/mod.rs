//! Integer sequences read off placements, mex labellings, boards and walks, and the OEIS catalogue.
//!
//! A [`List`] says which terms are wanted, in the notation of `--list`. A [`Sequence`] computes them.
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
mod labelling;
mod list;
mod placement;
mod read;
mod stream;
mod transform;
mod view;
mod walk;
mod write;

pub use list::List;
pub use read::Claim;
use stream::Source;
pub use stream::{Ending, Request, Sequence};
pub use write::{Format, Writer};

/// One number of a sequence.
pub type Term = i128;
