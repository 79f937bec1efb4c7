//! Groups of options that several commands share.

mod engine;
mod rule;
mod size;

pub use engine::{EngineArgs, MemoryArgs};
pub use rule::{ArmyArgs, BoardArgs, PlacementArgs, RuleArgs, WalkArgs, is_file, read_rule, recolour};
pub use size::SizeArgs;

/// A value parser for numbers as people write them: `64M`, `6.4e7`, `64,000,000`.
pub fn number<T: TryFrom<i128>>(text: &str) -> caracole::Result<T> {
    caracole::number::parse(text)
}
