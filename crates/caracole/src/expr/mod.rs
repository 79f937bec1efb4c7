//! Integer expressions, such as `if(prime(label), 0, x^2 + y^2)`.
//!
//! The caller chooses the names ([`Vocabulary`]) and gives them values when they are needed ([`Scope`]).
//! Every step is checked: a result is exact, or it is a [`Fault`].
//!
//! ```
//! use caracole::expr::{Expr, Vocabulary};
//!
//! let names = Vocabulary::new().variable("x").variable("y");
//! let distance = Expr::parse("(X**2) + y^2", &names)?;
//! assert_eq!(distance.eval(&mut [3, -4]), Ok(25));
//! assert_eq!(distance.to_string(), "x^2+y^2");
//! # Ok::<(), caracole::Error>(())
//! ```

mod bounds;
mod digits;
mod eval;
mod functions;
mod lanes;
mod parse;
mod primes;
mod print;
mod table;
mod token;
mod translate;
mod tree;
mod vocabulary;

use std::fmt;

pub(crate) use bounds::Bounds;
pub(crate) use lanes::{Bound, Column, LANES, LaneScope, Live, each_lane, halves, lanes_equal, lanes_meeting};
pub(crate) use table::{NamedTable, Table};
pub use translate::Language;
pub use vocabulary::Vocabulary;

use crate::Result;
use crate::number::grouped;
use tree::Node;

/// An expression, or a list of them, holds at most this many numbers, names and signs.
pub const MAX_TOKENS: usize = 1000;

/// Brackets, calls and operators nest at most this deep.
pub const MAX_DEPTH: usize = 64;

/// Why an expression has no value. The caller knows where, and adds that to the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Phrase(&'static str),
    OffTable { index: i64, first: i64, terms: u32 },
}

impl Fault {
    /// A value does not fit in 128 bits.
    pub const OVERFLOW: Self = Self::new("overflow: a value passes 1.7e38");

    /// A fault of the caller's own, described by a phrase such as `the cell is off the board`.
    pub const fn new(cause: &'static str) -> Self {
        Self(Cause::Phrase(cause))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Phrase(cause) => f.write_str(cause),
            Cause::OffTable { index, first, .. } if index < first => {
                write!(f, "the table has no term {index}: its first has index {first}")
            }
            Cause::OffTable { index, first, terms } => {
                let needed = grouped(i128::from(index) - i128::from(first) + 1);
                write!(f, "the table has {} terms, and index {index} needs at least {needed} terms", grouped(terms))
            }
        }
    }
}

impl std::error::Error for Fault {}

/// The values of a [`Vocabulary`]'s names. It is asked only for those that the result depends on.
pub trait Scope {
    /// The value of the variable in `slot`.
    fn variable(&mut self, slot: usize) -> Result<i128, Fault>;

    /// The value of the function in `slot`. It has as many arguments as the vocabulary allows.
    fn call(&mut self, slot: usize, arguments: &[i128]) -> Result<i128, Fault> {
        let _ = (slot, arguments);
        Err(Fault::new("a function has no value here"))
    }
}

/// Variables whose values are all known, by slot.
impl<const N: usize> Scope for [i128; N] {
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        self.get(slot).copied().ok_or(Fault::new("a name has no value here"))
    }
}

/// A parsed expression. It prints in a canonical form, which parses back to an equal expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    root: Node,
    slots: Vec<usize>,
    tables: Vec<NamedTable>,
}

impl Expr {
    /// Reads one expression. An error points at the character at fault.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        Ok(parse::list(text, vocabulary, false)?.swap_remove(0))
    }

    /// Reads one or more expressions separated by commas.
    pub fn parse_list(text: &str, vocabulary: &Vocabulary) -> Result<Vec<Self>> {
        parse::list(text, vocabulary, true)
    }

    /// The canonical form of a list.
    pub(crate) fn list_to_string(list: &[Self]) -> String {
        list.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
    }

    /// Its value. Comparisons and tests give 1 or 0.
    #[inline]
    pub fn eval(&self, scope: &mut impl Scope) -> Result<i128, Fault> {
        eval::value(&self.root, scope, None)
    }

    /// Whether its value is other than 0.
    #[inline]
    pub fn holds(&self, scope: &mut impl Scope) -> Result<bool, Fault> {
        Ok(self.eval(scope)? != 0)
    }

    /// Very roughly the nanoseconds that a value takes, at worst.
    pub(crate) fn cost(&self) -> u64 {
        let text = self.to_string();
        let calls = |name| text.matches(name).count() as u64;
        2 * text.len() as u64
            + 200 * (calls("prime") + calls("composite"))
            + 3000 * (calls("divisor") + calls("collatz") + calls("perfect_power"))
    }

    /// The slots of the vocabulary's names that it mentions, each once.
    pub fn slots(&self) -> &[usize] {
        &self.slots
    }

    /// Whether it mentions the name in `slot`.
    pub(crate) fn uses(&self, slot: usize) -> bool {
        self.slots.contains(&slot)
    }

    pub(crate) fn calls(&self, table: &NamedTable) -> bool {
        self.tables.iter().any(|called| called.name == table.name)
    }

    /// The slot, if the whole expression is one variable.
    pub(crate) fn as_variable(&self) -> Option<usize> {
        match self.root {
            Node::Variable { slot, .. } => Some(slot),
            _ => None,
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&print::text(&self.root))
    }
}
