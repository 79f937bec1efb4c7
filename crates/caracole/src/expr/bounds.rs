//! Interval arithmetic: what an expression can be when each name is known only to lie between two values.
//!
//! It lets a board find the cells of its region without testing each of them, and a walk skip the candidates that
//! have lost already.

use super::Expr;
use super::functions::Function;
use super::tree::{Comparison, Node, Operator};

/// The least and the greatest value. Both fit in 64 bits, so that the product of two cannot overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(i128, i128);

const FALSE: Bounds = Bounds(0, 0);
const TRUE: Bounds = Bounds(1, 1);
const EITHER: Bounds = Bounds(0, 1);

impl Bounds {
    /// The least bounds that hold all the values.
    pub(crate) fn around(values: impl IntoIterator<Item = i128>) -> Option<Self> {
        let widen = |Self(least, most), value: i128| Self(least.min(value), most.max(value));
        let bounds = values.into_iter().fold(Self(i128::MAX, i128::MIN), widen);
        (i64::try_from(bounds.0).is_ok() && i64::try_from(bounds.1).is_ok()).then_some(bounds)
    }

    fn truth(self) -> Option<bool> {
        if self == FALSE { Some(false) } else { (self.0 > 0 || self.1 < 0).then_some(true) }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(EITHER, |holds| if holds { TRUE } else { FALSE })
    }

    fn abs(self) -> Option<Self> {
        Self::around([0.clamp(self.0, self.1).abs(), self.0.abs(), self.1.abs()])
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Option<Self> {
        Self::around(
            [(self.0, other.0), (self.0, other.1), (self.1, other.0), (self.1, other.1)].map(|(a, b)| operation(a, b)),
        )
    }
}

impl Expr {
    /// Whether it holds, if that is the same for all values of its names within their bounds, and none is a fault.
    pub(crate) fn holds_within(&self, name: &dyn Fn(usize) -> Option<Bounds>) -> Option<bool> {
        Estimate { name, locals: Vec::new() }.of(&self.root)?.truth()
    }

    /// If it says so, it has a value wherever its names are within their bounds.
    pub(crate) fn is_faultless_within(&self, name: &dyn Fn(usize) -> Option<Bounds>) -> bool {
        Estimate { name, locals: Vec::new() }.of(&self.root).is_some()
    }
}

struct Estimate<'a> {
    name: &'a dyn Fn(usize) -> Option<Bounds>,
    locals: Vec<Bounds>,
}

impl Estimate<'_> {
    /// `None` where nothing is known, or there may be a fault.
    fn of(&mut self, node: &Node) -> Option<Bounds> {
        match node {
            Node::Number(number) => Bounds::around([*number]),
            Node::Variable { slot, .. } => (self.name)(*slot),
            Node::Local { hidden_by, .. } => self.locals.iter().rev().nth(*hidden_by).copied(),
            Node::Let(_, parts) => {
                let value = self.of(&parts[0])?;
                self.locals.push(value);
                let body = self.of(&parts[1]);
                self.locals.pop();
                body
            }
            Node::Negate(inner) => FALSE.corners(self.of(inner)?, |_, value| -value),
            Node::Not(inner) => Some(Bounds::of_truth(self.of(inner)?.truth().map(|holds| !holds))),
            Node::Binary(operator, operands) => self.binary(*operator, operands),
            Node::Compare(first, chain) => {
                let mut left = self.of(first)?;
                let mut all = TRUE;
                for (comparison, next) in chain {
                    let right = self.of(next)?;
                    match compare(*comparison, left, right) {
                        Some(false) => return Some(FALSE),
                        Some(true) => {}
                        None => all = EITHER,
                    }
                    left = right;
                }
                Some(all)
            }
            Node::Builtin(Function::Abs, arguments) => self.of(&arguments[0])?.abs(),
            Node::Builtin(function @ (Function::Min | Function::Max), arguments) => {
                let pick = if *function == Function::Min { i128::min } else { i128::max };
                let first = self.of(&arguments[0])?;
                arguments[1..].iter().try_fold(first, |left, next| left.corners(self.of(next)?, pick))
            }
            Node::Builtin(Function::Sign, arguments) => {
                FALSE.corners(self.of(&arguments[0])?, |_, value| value.signum())
            }
            Node::Builtin(
                Function::Square | Function::Prime | Function::Composite | Function::PerfectPower,
                arguments,
            ) => self.of(&arguments[0]).map(|_| EITHER),
            // The tests count among the values, which is loose but never wrong.
            Node::Builtin(Function::Gcd, parts) | Node::If(parts) => {
                let most = parts.iter().try_fold(0, |most, part| Some(self.of(part)?.abs()?.1.max(most)))?;
                Some(Bounds(-most, most))
            }
            Node::Builtin(..) | Node::Call { .. } | Node::Lookup(..) => None,
        }
    }

    fn binary(&mut self, operator: Operator, [left, right]: &[Node; 2]) -> Option<Bounds> {
        let left = self.of(left)?;
        match (operator, left.truth()) {
            (Operator::And, Some(false)) => return Some(FALSE),
            (Operator::Or, Some(true)) => return Some(TRUE),
            _ => {}
        }
        let right = self.of(right)?;
        let truths = [left, right].map(|side| Bounds::of_truth(side.truth()));
        match operator {
            Operator::And => truths[0].corners(truths[1], i128::min),
            Operator::Or => truths[0].corners(truths[1], i128::max),
            Operator::Add => left.corners(right, |a, b| a + b),
            Operator::Subtract => left.corners(right, |a, b| a - b),
            Operator::Multiply => left.corners(right, |a, b| a * b),
            Operator::Divide if right.0 > 0 => left.corners(right, i128::div_euclid),
            Operator::Modulo if right.0 > 0 => Some(Bounds(0, right.1 - 1)),
            Operator::Power if right == Bounds(2, 2) => left.abs()?.corners(FALSE, |size, _| size * size),
            Operator::Divide | Operator::Modulo | Operator::Power => None,
        }
    }
}

fn compare(comparison: Comparison, left: Bounds, right: Bounds) -> Option<bool> {
    // A comparison depends only on the sign of the difference.
    let mut outcomes =
        ((left.0 - right.1).signum()..=(left.1 - right.0).signum()).map(|sign| comparison.holds(sign, 0));
    let first = outcomes.next()?;
    outcomes.all(|other| other == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Vocabulary;

    #[test]
    fn what_is_said_of_a_rectangle_is_true_of_each_cell() {
        let tests = [
            "y >= abs(x)",
            "0 <= y < 4 and x >= 0",
            "not (x == 3 or y != 2)",
            "let s = x*y; s - x/3 > -y",
            "x^2 + y^2 <= 50 and (x + y) mod 3",
            "min(x, y, 4) > max(-2, x - 7)",
            "x > 0 and 12/x > y",
            "sign(x) + prime(y) + square(x) > 0",
            "gcd(x, y) + if(x > y, 3, 12/x) < x + 20",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for text in tests {
            let test = Expr::parse(text, &Vocabulary::new().variable("x").variable("y")).unwrap();
            let mut decided = 0;
            for _ in 0..500 {
                let sides = [(); 2].map(|()| random.i128(-9..9)).map(|least| [least, least + random.i128(0..5)]);
                let Some(holds) = test.holds_within(&|slot| Bounds::around(sides[slot])) else { continue };
                decided += 1;
                for x in sides[0][0]..=sides[0][1] {
                    assert!((sides[1][0]..=sides[1][1]).all(|y| test.holds(&mut [x, y]) == Ok(holds)), "{text}");
                }
            }
            assert!(decided > 100, "{text}");
        }
    }
}
