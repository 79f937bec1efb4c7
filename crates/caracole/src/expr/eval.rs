//! Evaluates a tree with checked 128-bit integers.

use super::tree::{Comparison, Node, Operator};
use super::vocabulary::MAX_ARGUMENTS;
use super::{Fault, Scope};

const DIVISION_BY_ZERO: Fault = Fault::new("division by zero");

/// The value of one `let`, and those around it.
pub(super) struct Local<'a> {
    value: i128,
    outer: Option<&'a Local<'a>>,
}

/// Half of all nodes are leaves, and inlining spares each of them a call.
#[inline(always)]
pub(super) fn value(node: &Node, scope: &mut impl Scope, locals: Option<&Local<'_>>) -> Result<i128, Fault> {
    match *node {
        Node::Number(number) => Ok(number),
        Node::Variable { slot, .. } => scope.variable(slot),
        _ => branch(node, scope, locals),
    }
}

fn branch(node: &Node, scope: &mut impl Scope, locals: Option<&Local<'_>>) -> Result<i128, Fault> {
    match node {
        Node::Number(_) | Node::Variable { .. } => value(node, scope, locals),
        Node::Local { hidden_by, .. } => {
            let local = std::iter::successors(locals, |local| local.outer).nth(*hidden_by);
            Ok(local.expect("the parser counted the lets").value)
        }
        Node::Let(_, parts) => {
            let local = Local { value: value(&parts[0], scope, locals)?, outer: locals };
            value(&parts[1], scope, Some(&local))
        }
        Node::Negate(inner) => value(inner, scope, locals)?.checked_neg().ok_or(Fault::OVERFLOW),
        Node::Not(inner) => Ok((value(inner, scope, locals)? == 0).into()),
        Node::Binary(operator, operands) => match (operator, value(&operands[0], scope, locals)?) {
            (Operator::And, 0) => Ok(0),
            (Operator::Or, left) if left != 0 => Ok(1),
            (_, left) => operator.apply(left, value(&operands[1], scope, locals)?),
        },
        Node::Compare(first, chain) => {
            let mut left = value(first, scope, locals)?;
            for (comparison, next) in chain {
                let right = value(next, scope, locals)?;
                if !comparison.holds(left, right) {
                    return Ok(0);
                }
                left = right;
            }
            Ok(1)
        }
        Node::If(arguments) => {
            let (cases, otherwise) = arguments.as_chunks();
            for [test, then] in cases {
                if value(test, scope, locals)? != 0 {
                    return value(then, scope, locals);
                }
            }
            value(&otherwise[0], scope, locals)
        }
        Node::Builtin(function, arguments) => {
            let first = value(&arguments[0], scope, locals)?;
            match &arguments[1..] {
                [] => function.of_one(first),
                [second, third] if function.takes_three() => {
                    function.of_three(first, value(second, scope, locals)?, value(third, scope, locals)?)
                }
                rest => rest.iter().try_fold(first, |left, next| function.of_two(left, value(next, scope, locals)?)),
            }
        }
        Node::Lookup(table, index) => table.terms.term(value(index, scope, locals)?),
        Node::Call { slot, arguments, .. } => {
            let mut values = [0; MAX_ARGUMENTS];
            for (place, argument) in values.iter_mut().zip(arguments) {
                *place = value(argument, scope, locals)?;
            }
            scope.call(*slot, &values[..arguments.len()])
        }
    }
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, left: i128, right: i128) -> Result<i128, Fault> {
        match self {
            // The left operand did not settle it.
            Self::Or | Self::And => Ok((right != 0).into()),
            Self::Add => left.checked_add(right).ok_or(Fault::OVERFLOW),
            Self::Subtract => left.checked_sub(right).ok_or(Fault::OVERFLOW),
            Self::Multiply => product(left, right),
            Self::Divide => Ok(floor_division(left, right)?.0),
            Self::Modulo if right == -1 => Ok(0),
            Self::Modulo => Ok(floor_division(left, right)?.1),
            Self::Power if right == 2 => product(left, left),
            Self::Power => power(left, right),
        }
    }
}

#[inline]
fn product(left: i128, right: i128) -> Result<i128, Fault> {
    match (i64::try_from(left), i64::try_from(right)) {
        (Ok(left), Ok(right)) => Ok(i128::from(left) * i128::from(right)),
        _ => left.checked_mul(right).ok_or(Fault::OVERFLOW),
    }
}

/// The quotient rounded down, and a remainder with the sign of the divisor.
#[inline]
fn floor_division(left: i128, right: i128) -> Result<(i128, i128), Fault> {
    match right {
        0 => Err(DIVISION_BY_ZERO),
        -1 if left == i128::MIN => Err(Fault::OVERFLOW),
        1.. if right & (right - 1) == 0 => Ok((left >> right.trailing_zeros(), left & (right - 1))),
        _ => Ok(num_integer::div_mod_floor(left, right)),
    }
}

fn power(base: i128, exponent: i128) -> Result<i128, Fault> {
    match (base, exponent) {
        (1, _) | (_, 0) => Ok(1),
        (-1, _) => Ok(1 - 2 * (exponent & 1)),
        (_, ..0) => Err(Fault::new("a negative power is not a whole number")),
        (0, _) => Ok(0),
        _ => u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent)).ok_or(Fault::OVERFLOW),
    }
}

impl Comparison {
    #[inline]
    pub(super) fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}
