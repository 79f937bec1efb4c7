//! Evaluates a tree for sixteen cells at once, in 64 bits.
//!
//! Each node is visited once for all the cells, and sums and products are plain loops without checks. In their place a
//! column carries a bound on its values. Where a bound passes 63 bits, or a value is missing, there is no answer, and
//! the caller asks [`Expr::eval`], which is exact and names the fault.

use std::ops::{Deref, DerefMut};

use fearless_simd::{Simd, f64x8, i64x8, mask64x8, prelude::*};

use super::Expr;
use super::functions::Function;
use super::tree::{Comparison, Node, Operator};
use super::vocabulary::MAX_ARGUMENTS;
use crate::bits::ones;

pub(crate) const LANES: usize = 16;

/// One value a lane. Lanes that are not *live* may hold anything. A vector that straddled two cache lines would be
/// slow to read back.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Column(pub [i64; LANES]);

impl Deref for Column {
    type Target = [i64; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Column {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// One bit a lane.
pub(crate) type Live = u32;

/// No live value of a column is further from 0.
pub(crate) type Bound = i64;

/// The values of a vocabulary's names in each lane.
pub(crate) trait LaneScope {
    fn variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound>;

    fn call(&mut self, slot: usize, lane: usize, arguments: &[i128]) -> Option<i128>;
}

/// The value of one `let`, and those around it.
struct Local<'a> {
    column: &'a Column,
    bound: Bound,
    outer: Option<&'a Local<'a>>,
}

impl Expr {
    /// Its value in the live lanes; `None` if one is large or missing.
    #[inline(always)]
    pub(crate) fn eval_lanes<S: Simd>(
        &self,
        simd: S,
        scope: &mut impl LaneScope,
        live: Live,
        column: &mut Column,
    ) -> Option<Bound> {
        value(simd, &self.root, scope, None, live, column)
    }

    /// The live lanes in which it holds.
    #[inline(always)]
    pub(crate) fn holds_in_lanes<S: Simd>(&self, simd: S, scope: &mut impl LaneScope, live: Live) -> Option<Live> {
        holds(simd, &self.root, scope, None, live)
    }
}

/// Fills the live lanes one by one.
#[inline(always)]
pub(crate) fn each_lane(
    live: Live,
    column: &mut Column,
    mut value: impl FnMut(usize, i64) -> Option<i128>,
) -> Option<Bound> {
    let mut bound = 0;
    for lane in ones(live).map(|lane| lane % LANES) {
        column[lane] = value(lane, column[lane])?.try_into().ok()?;
        bound |= column[lane].checked_abs()?;
    }
    Some(bound)
}

/// An array's own `map` is not inlined here, and copies the column twice.
#[inline(always)]
fn apply(column: &mut Column, operation: impl Fn(i64) -> i64) {
    column.iter_mut().for_each(|value| *value = operation(*value));
}

#[inline(always)]
fn combine(left: &mut Column, right: &Column, operation: impl Fn(i64, i64) -> i64) {
    left.iter_mut().zip(&right.0).for_each(|(left, &right)| *left = operation(*left, right));
}

/// A column as two vectors.
#[inline(always)]
pub(crate) fn halves<S: Simd>(simd: S, column: &Column) -> [i64x8<S>; 2] {
    [i64x8::from_slice(simd, &column[..8]), i64x8::from_slice(simd, &column[8..])]
}

#[inline(always)]
fn lanes_of<S: Simd>(low: mask64x8<S>, high: mask64x8<S>) -> Live {
    (low.to_bitmask() | high.to_bitmask() << 8) as Live
}

#[inline(always)]
fn lanes_below<S: Simd>(simd: S, left: &Column, right: &Column) -> Live {
    let (left, right) = (halves(simd, left), halves(simd, right));
    lanes_of(left[0].simd_lt(right[0]), left[1].simd_lt(right[1]))
}

#[inline(always)]
pub(crate) fn lanes_equal<S: Simd>(simd: S, left: &Column, right: &Column) -> Live {
    let (left, right) = (halves(simd, left), halves(simd, right));
    lanes_of(left[0].simd_eq(right[0]), left[1].simd_eq(right[1]))
}

/// The lanes whose values share a bit with a word.
#[inline(always)]
pub(crate) fn lanes_meeting<S: Simd>(simd: S, column: &Column, word: i64) -> Live {
    let [low, high] = halves(simd, column);
    lanes_of((low & word).simd_ne(0), (high & word).simd_ne(0))
}

/// Half of all nodes are leaves, and inlining spares each of them a call.
#[inline(always)]
fn value<S: Simd>(
    simd: S,
    node: &Node,
    scope: &mut impl LaneScope,
    locals: Option<&Local<'_>>,
    live: Live,
    out: &mut Column,
) -> Option<Bound> {
    match *node {
        Node::Number(number) => {
            let number: i64 = number.try_into().ok()?;
            out.fill(number);
            number.checked_abs()
        }
        Node::Variable { slot, .. } => scope.variable(slot, live, out),
        _ => branch(simd, node, scope, locals, live, out),
    }
}

fn branch<S: Simd>(
    simd: S,
    node: &Node,
    scope: &mut impl LaneScope,
    locals: Option<&Local<'_>>,
    live: Live,
    out: &mut Column,
) -> Option<Bound> {
    vectorized!(simd, { branch_inline(simd, node, scope, locals, live, out) })
}

/// This and [`holds_inline`] are slower when written inside the closures that call them.
#[inline(always)]
fn branch_inline<S: Simd>(
    simd: S,
    node: &Node,
    scope: &mut impl LaneScope,
    locals: Option<&Local<'_>>,
    live: Live,
    out: &mut Column,
) -> Option<Bound> {
    match node {
        Node::Number(_) | Node::Variable { .. } => unreachable!("leaves are evaluated in place"),
        Node::Local { hidden_by, .. } => {
            let local = std::iter::successors(locals, |local| local.outer).nth(*hidden_by)?;
            *out = *local.column;
            Some(local.bound)
        }
        Node::Let(_, parts) => {
            let mut column = Column::default();
            let bound = value(simd, &parts[0], scope, locals, live, &mut column)?;
            value(simd, &parts[1], scope, Some(&Local { column: &column, bound, outer: locals }), live, out)
        }
        Node::Negate(inner) => {
            let bound = value(simd, inner, scope, locals, live, out)?;
            apply(out, i64::wrapping_neg);
            Some(bound)
        }
        Node::Not(_) | Node::Compare(..) | Node::Binary(Operator::And | Operator::Or, _) => {
            let lanes = holds(simd, node, scope, locals, live)?;
            out.iter_mut().zip(0..).for_each(|(value, lane)| *value = i64::from(lanes) >> lane & 1);
            Some(1)
        }
        Node::Binary(operator, operands) => {
            let bound = value(simd, &operands[0], scope, locals, live, out)?;
            match (operator, &operands[1]) {
                (Operator::Power, Node::Number(2)) => {
                    apply(out, |base| base.wrapping_mul(base));
                    bound.checked_mul(bound)
                }
                (Operator::Modulo, &Node::Number(divisor @ 1..0x1_0000_0000)) if divisor.count_ones() == 1 => {
                    apply(out, |number| number & (divisor as i64 - 1));
                    Some(divisor as i64)
                }
                // Below 2^52 the floating quotient rounds down to the exact one, and all lanes can divide at once.
                (Operator::Modulo | Operator::Divide, &Node::Number(divisor @ 1..0x1_0000_0000)) if bound < 1 << 52 => {
                    for half in out.as_chunks_mut::<8>().0 {
                        let numbers = i64x8::from_slice(simd, half);
                        let floats: f64x8<S> = numbers.to_float();
                        let quotients = (floats / divisor as f64).floor();
                        let results =
                            if *operator == Operator::Divide { quotients } else { floats - quotients * divisor as f64 };
                        results.to_int::<i64x8<S>>().store_slice(half);
                    }
                    Some(if *operator == Operator::Divide { bound } else { divisor as i64 })
                }
                (_, operand) => {
                    let mut right = Column::default();
                    let right_bound = value(simd, operand, scope, locals, live, &mut right)?;
                    arithmetic(*operator, (out, bound), (&right, right_bound), live)
                }
            }
        }
        Node::If(arguments) => {
            let (cases, otherwise) = arguments.as_chunks();
            let mut undecided = live;
            let mut bound = 0;
            for (test, then) in cases.iter().map(|[test, then]| (Some(test), then)).chain([(None, &otherwise[0])]) {
                let chosen = test.map_or(Some(undecided), |test| holds(simd, test, scope, locals, undecided))?;
                let mut column = Column::default();
                if chosen != 0 {
                    bound |= value(simd, then, scope, locals, chosen, &mut column)?;
                }
                ones(chosen).for_each(|lane| out[lane % LANES] = column[lane % LANES]);
                undecided &= !chosen;
            }
            Some(bound)
        }
        Node::Builtin(function, arguments) => {
            let mut bound = value(simd, &arguments[0], scope, locals, live, out)?;
            match (function, &arguments[1..]) {
                (Function::Abs, _) => apply(out, i64::wrapping_abs),
                (_, []) => bound = each_lane(live, out, |_, first| function.of_one(first.into()).ok())?,
                (Function::Min | Function::Max, rest) => {
                    for argument in rest {
                        let mut next = Column::default();
                        bound = bound.max(value(simd, argument, scope, locals, live, &mut next)?);
                        match function {
                            Function::Min => combine(out, &next, i64::min),
                            _ => combine(out, &next, i64::max),
                        }
                    }
                }
                (Function::Gcd, rest) | (_, rest @ [_]) => {
                    for argument in rest {
                        let mut next = Column::default();
                        value(simd, argument, scope, locals, live, &mut next)?;
                        bound =
                            each_lane(live, out, |lane, left| function.of_two(left.into(), next[lane].into()).ok())?;
                    }
                }
                (_, [second, third, ..]) => {
                    let mut rest = [Column::default(); 2];
                    value(simd, second, scope, locals, live, &mut rest[0])?;
                    value(simd, third, scope, locals, live, &mut rest[1])?;
                    let of_lane = |lane: usize, first: i64| {
                        function.of_three(first.into(), rest[0][lane].into(), rest[1][lane].into()).ok()
                    };
                    bound = each_lane(live, out, of_lane)?;
                }
            }
            Some(bound)
        }
        Node::Lookup(table, index) => {
            value(simd, index, scope, locals, live, out)?;
            each_lane(live, out, |_, index| table.terms.term(index.into()).ok())
        }
        Node::Call { slot, arguments, .. } => {
            let mut columns = [Column::default(); MAX_ARGUMENTS];
            for (column, argument) in columns.iter_mut().zip(arguments) {
                value(simd, argument, scope, locals, live, column)?;
            }
            let of_lane = |lane: usize| columns.each_ref().map(|column| i128::from(column[lane]));
            each_lane(live, out, |lane, _| scope.call(*slot, lane, &of_lane(lane)[..arguments.len()]))
        }
    }
}

#[inline(always)]
fn arithmetic(
    operator: Operator,
    (left, bound): (&mut Column, Bound),
    (right, right_bound): (&Column, Bound),
    live: Live,
) -> Option<Bound> {
    match operator {
        Operator::Add => combine(left, right, i64::wrapping_add),
        Operator::Subtract => combine(left, right, i64::wrapping_sub),
        Operator::Multiply => combine(left, right, i64::wrapping_mul),
        // Dividing 64 bits is several times faster than dividing 128.
        _ => {
            return each_lane(live, left, |lane, left| match (operator, right[lane]) {
                (Operator::Divide, right @ 1..) => Some(left.div_euclid(right).into()),
                (Operator::Modulo, right @ 1..) => Some(left.rem_euclid(right).into()),
                (_, right) => operator.apply(left.into(), right.into()).ok(),
            });
        }
    }
    if operator == Operator::Multiply { bound.checked_mul(right_bound) } else { bound.checked_add(right_bound) }
}

/// As in the exact evaluator, what is settled already is not evaluated further.
fn holds<S: Simd>(
    simd: S,
    node: &Node,
    scope: &mut impl LaneScope,
    locals: Option<&Local<'_>>,
    live: Live,
) -> Option<Live> {
    vectorized!(simd, { holds_inline(simd, node, scope, locals, live) })
}

#[inline(always)]
fn holds_inline<S: Simd>(
    simd: S,
    node: &Node,
    scope: &mut impl LaneScope,
    locals: Option<&Local<'_>>,
    live: Live,
) -> Option<Live> {
    if live == 0 {
        return Some(0);
    }
    let mut left = Column::default();
    match node {
        Node::Not(inner) => Some(live & !holds(simd, inner, scope, locals, live)?),
        Node::Binary(Operator::And, operands) => {
            let first = holds(simd, &operands[0], scope, locals, live)?;
            holds(simd, &operands[1], scope, locals, first)
        }
        Node::Binary(Operator::Or, operands) => {
            let first = holds(simd, &operands[0], scope, locals, live)?;
            Some(first | holds(simd, &operands[1], scope, locals, live & !first)?)
        }
        Node::Compare(first, chain) => {
            value(simd, first, scope, locals, live, &mut left)?;
            let mut live = live;
            for (comparison, next) in chain {
                let mut right = Column::default();
                value(simd, next, scope, locals, live, &mut right)?;
                live &= match comparison {
                    Comparison::Less => lanes_below(simd, &left, &right),
                    Comparison::AtMost => !lanes_below(simd, &right, &left),
                    Comparison::Equal => lanes_equal(simd, &left, &right),
                    Comparison::Unequal => !lanes_equal(simd, &left, &right),
                    Comparison::AtLeast => !lanes_below(simd, &left, &right),
                    Comparison::Greater => lanes_below(simd, &right, &left),
                };
                left = right;
            }
            Some(live)
        }
        _ => {
            value(simd, node, scope, locals, live, &mut left)?;
            Some(live & lanes_meeting(simd, &left, !0))
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fearless_simd::dispatch;

    use super::*;
    use crate::expr::Vocabulary;

    impl LaneScope for [Column; 2] {
        fn variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
            each_lane(live, column, |lane, _| Some(self[slot][lane].into()))
        }

        fn call(&mut self, _: usize, _: usize, _: &[i128]) -> Option<i128> {
            None
        }
    }

    fn random_text(random: &mut Rng, depth: u32) -> String {
        const LEAVES: [&str; 8] = ["x", "y", "x", "y", "0", "2", "3", "3037000500"];
        const FORMS: [&str; 27] = [
            "@+@",
            "@-@",
            "@*@",
            "@/@",
            "@%@",
            "@%4",
            "@%7",
            "@/10",
            "@^2",
            "@^@",
            "-@",
            "not @",
            "@ and @",
            "@ or @",
            "@<@<=@",
            "@==@",
            "@>=@",
            "@!=@>@",
            "if(@,@,@,@,@)",
            "abs(@)",
            "min(@,@,@)",
            "max(@,@)",
            "gcd(@,@)",
            "isqrt(@)",
            "digit_sum(@,@)",
            "digit_at(@,@,@)",
            "shared_digits(@,@)",
        ];
        if depth == 0 {
            return LEAVES[random.usize(..LEAVES.len())].to_owned();
        }
        let mut parts = FORMS[random.usize(..FORMS.len())].split('@');
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| {
            let inner = random.u32(..depth);
            format!("{text}({}){part}", random_text(random, inner))
        })
    }

    #[test]
    fn an_answer_is_always_that_of_the_exact_evaluator() {
        let mut random = Rng::with_seed(1);
        let names = Vocabulary::new().variable("x").variable("y");
        let (levels, mut answered) = (crate::vector::levels(), 0);
        for _ in 0..4000 {
            let expr = Expr::parse(&random_text(&mut random, 3), &names).unwrap();
            let most = 1 << [2, 2, 8, 31, 51, 62][random.usize(..6)];
            let mut scope = [(); 2].map(|()| Column([0; LANES].map(|_| random.i64(-most..=most))));
            let live = random.u32(..1 << LANES) & random.u32(..);
            let mut column = Column::default();
            let level = levels[random.usize(..levels.len())];
            let answer = dispatch!(level, simd => expr.eval_lanes(simd, &mut scope, live, &mut column));
            let Some(bound) = answer else { continue };
            answered += 1;
            for lane in ones(live) {
                assert_eq!(expr.eval(&mut scope.map(|values| values[lane].into())), Ok(column[lane].into()), "{expr}");
                assert!(column[lane].abs() <= bound, "{expr}");
            }
        }
        assert!(answered > 2000);
    }
}
