//! The shape of a parsed expression.

use super::NamedTable;
use super::functions::Function;

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Node {
    Number(i128),
    Variable {
        slot: usize,
        name: Box<str>,
    },
    /// A name given by `let`, with the number of later `let`s around it.
    Local {
        hidden_by: usize,
        name: Box<str>,
    },
    /// The value, then the expression that uses it.
    Let(Box<str>, Box<[Node; 2]>),
    Negate(Box<Node>),
    Not(Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    /// A chain such as `0 <= x < 8`.
    Compare(Box<Node>, Vec<(Comparison, Node)>),
    /// Pairs of a test and a value, then the value if no test holds.
    If(Vec<Node>),
    Builtin(Function, Vec<Node>),
    Lookup(Box<NamedTable>, Box<Node>),
    Call {
        slot: usize,
        name: Box<str>,
        arguments: Vec<Node>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// How tightly each form binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Let,
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Negate,
    Power,
    Atom,
}

impl Operator {
    /// Its own level, and the loosest level that its right operand may have without brackets.
    pub(super) fn levels(self) -> (Level, Level) {
        match self {
            Self::Or => (Level::Or, Level::And),
            Self::And => (Level::And, Level::Not),
            Self::Add | Self::Subtract => (Level::Sum, Level::Product),
            Self::Multiply | Self::Divide | Self::Modulo => (Level::Product, Level::Negate),
            Self::Power => (Level::Power, Level::Negate),
        }
    }
}
