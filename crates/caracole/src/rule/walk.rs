//! Rules for walks: what was typed, what was checked, and the names that their expressions may use.

mod checked;
mod names;
mod spec;

pub use checked::WalkRule;
pub(crate) use checked::{MAX_RANGE, Mover, Preference};
pub(crate) use names::WalkName;
pub use spec::WalkSpec;
