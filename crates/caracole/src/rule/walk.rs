//! Rules for walks: what was checked, and the names that their expressions may use.

mod checked;
mod names;

pub use checked::WalkRule;
pub(crate) use checked::{MAX_RANGE, Mover, Preference, Targets};
pub(crate) use names::WalkName;
