//! What an OEIS entry needs besides its terms: a [`Program`], a [`diagram`], and all of it together as a [`Draft`].
//!
//! ```
//! use caracole::rule::{Process, RuleSpec};
//! use caracole::sequence::{Recipe, Request};
//! use caracole::sequence::submission::{Language, Program};
//!
//! let recipe = Recipe::new(Some(Process::Walk), &RuleSpec::from_words(&["knight"])?, "labels".parse()?);
//! let program = Program::new(&recipe, &Request::terms(100), Language::Python)?;
//! assert!(program.file(100).contains("def walk():"));
//! # Ok::<(), caracole::Error>(())
//! ```

mod diagram;
mod draft;
mod entry;
mod illustration;
mod program;
mod words;

pub use diagram::diagram;
pub use draft::Draft;
pub use program::Program;

use super::Recipe;
use crate::Result;
use crate::board::Board;
pub use crate::expr::Language;
use crate::rule::{MexRule, PlacementRule, Process, WalkRule};

/// A recipe's rule, checked.
enum Subject {
    Board(Board),
    Placement(PlacementRule),
    Mex(MexRule),
    Walk(Box<WalkRule>),
    /// The board of a family of walks.
    Sweep(Board),
}

impl Subject {
    fn of(recipe: &Recipe) -> Result<Self> {
        let spec = &recipe.rule;
        Ok(match spec.process {
            None => Self::Board(spec.checked_board()?),
            Some(Process::Place) => Self::Placement(spec.placement_rule()?),
            Some(Process::Mex) => Self::Mex(spec.mex_rule()?),
            Some(Process::Walk) if recipe.plan.sweep.is_empty() => Self::Walk(Box::new(spec.walk_rule()?)),
            Some(Process::Walk) => Self::Sweep(spec.checked_board()?),
        })
    }

    fn board(&self) -> &Board {
        match self {
            Self::Board(board) | Self::Sweep(board) => board,
            Self::Placement(rule) => rule.board(),
            Self::Mex(rule) => rule.board(),
            Self::Walk(rule) => rule.board(),
        }
    }
}
