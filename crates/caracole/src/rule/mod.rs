//! Rules: what was typed ([`RuleSpec`]), and what was checked and can run.
//!
//! ```
//! use caracole::rule::{PlacementRule, RuleSpec};
//!
//! let mut spec = RuleSpec::from_words(&["N", "3,5", "wazir"])?;
//! spec.bars = Some("011,001,100".into());
//! let rule = spec.placement_rule()?;
//! assert_eq!(rule.name(), "rule:knight,3.5,wazir:bars=011,001,100");
//! assert_eq!(rule.name().parse::<PlacementRule>()?, rule);
//! # Ok::<(), caracole::Error>(())
//! ```

mod bars;
mod cycle;
mod facing;
mod file;
mod keys;
mod mex;
pub(crate) mod name;
mod numbering;
mod placement;
mod presets;
mod spec;
mod tables;
mod turns;
mod walk;

pub use bars::Bars;
pub use cycle::Cycle;
pub use facing::Facing;
pub use keys::{Key, Topic};
pub use mex::MexRule;
pub use placement::{MAX_ARMIES, PlacementRule, army_name};
pub use presets::Preset;
pub use spec::{Process, RuleSpec, WalkSpec};
pub use tables::table_in_place;
pub use turns::{MAX_TURNS, Turn, Turns};
pub use walk::*;
