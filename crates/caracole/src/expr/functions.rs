//! The functions that every expression has.

use std::ops::RangeInclusive;

use super::digits::{digits, shared};
use super::{Fault, primes};
use crate::number::last_where;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Abs,
    Sign,
    Min,
    Max,
    Isqrt,
    Square,
    Gcd,
    Prime,
    Composite,
    Divisors,
    DigitSum,
    Digits,
    DigitAt,
    SharedDigits,
    PerfectPower,
    Collatz,
    ListedDivisor,
}

/// Each function's name, and how many arguments it takes.
pub(super) const FUNCTIONS: &[(&str, Function, RangeInclusive<usize>)] = &[
    ("abs", Function::Abs, 1..=1),
    ("sign", Function::Sign, 1..=1),
    ("min", Function::Min, 2..=usize::MAX),
    ("max", Function::Max, 2..=usize::MAX),
    ("isqrt", Function::Isqrt, 1..=1),
    ("square", Function::Square, 1..=1),
    ("gcd", Function::Gcd, 2..=usize::MAX),
    ("prime", Function::Prime, 1..=1),
    ("composite", Function::Composite, 1..=1),
    ("divisors", Function::Divisors, 1..=1),
    ("digit_sum", Function::DigitSum, 1..=2),
    ("digits", Function::Digits, 1..=2),
    ("digit_at", Function::DigitAt, 2..=3),
    ("shared_digits", Function::SharedDigits, 2..=3),
    ("perfect_power", Function::PerfectPower, 1..=1),
    ("collatz", Function::Collatz, 1..=1),
    ("listed_divisor", Function::ListedDivisor, 1..=1),
];

impl Function {
    pub(super) fn name(self) -> &'static str {
        FUNCTIONS.iter().find(|(_, function, _)| *function == self).expect("every function is listed").0
    }

    #[inline]
    pub(super) fn of_one(self, n: i128) -> Result<i128, Fault> {
        match self {
            Self::Abs => n.checked_abs().ok_or(Fault::OVERFLOW),
            Self::Sign => Ok(n.signum()),
            Self::Isqrt => n.checked_isqrt().ok_or(Fault::new("isqrt of a negative number")),
            Self::Square => Ok(n.checked_isqrt().is_some_and(|root| root * root == n).into()),
            Self::Prime => Ok((n > 1 && primes::is_prime(narrow(n)?)).into()),
            Self::Composite => Ok((n > 1 && !primes::is_prime(narrow(n)?)).into()),
            Self::Divisors if n == 0 => Err(Fault::new("divisors of 0, which every number divides")),
            Self::Divisors => Ok(primes::divisors(narrow(n)?).into()),
            Self::DigitSum | Self::Digits => self.of_two(n, 10),
            Self::PerfectPower => Ok(is_perfect_power(n).into()),
            Self::Collatz => collatz(n),
            Self::ListedDivisor => listed_divisor(n),
            Self::Min | Self::Max | Self::Gcd | Self::DigitAt | Self::SharedDigits => {
                unreachable!("the parser counted the arguments")
            }
        }
    }

    /// With more arguments it is applied again, from the left.
    #[inline]
    pub(super) fn of_two(self, a: i128, b: i128) -> Result<i128, Fault> {
        match self {
            Self::Min => Ok(a.min(b)),
            Self::Max => Ok(a.max(b)),
            Self::Gcd => num_integer::gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().map_err(|_| Fault::OVERFLOW),
            Self::DigitSum => Ok(digits(a, b)?.sum::<u64>().into()),
            Self::Digits => Ok(digits(a, b)?.count() as i128),
            Self::DigitAt | Self::SharedDigits => self.of_three(a, b, 10),
            _ => unreachable!("the parser counted the arguments"),
        }
    }

    /// Whether a third argument is a base, and not one more value to fold in.
    pub(super) fn takes_three(self) -> bool {
        matches!(self, Self::DigitAt | Self::SharedDigits)
    }

    pub(super) fn of_three(self, a: i128, b: i128, base: i128) -> Result<i128, Fault> {
        match self {
            Self::DigitAt if b < 0 => Err(Fault::new("digit_at counts places from 0, the units")),
            Self::DigitAt => Ok(digits(a, base)?.nth(b.try_into().unwrap_or(usize::MAX)).unwrap_or(0).into()),
            _ => shared(a, b, base),
        }
    }
}

fn narrow(n: i128) -> Result<u64, Fault> {
    n.unsigned_abs().try_into().map_err(|_| Fault::new("prime, composite and divisors take numbers below 2^64"))
}

/// Whether it is m^k for some m >= 1 and k >= 2.
fn is_perfect_power(n: i128) -> bool {
    n == 1 || (n > 1 && (2..=n.ilog2()).any(|power| num_integer::Roots::nth_root(&n, power).pow(power) == n))
}

/// How often n must be halved, or tripled and raised by 1, to reach 1.
fn collatz(mut n: i128) -> Result<i128, Fault> {
    if !(1..=u64::MAX.into()).contains(&n) {
        return Err(Fault::new("collatz takes numbers from 1 to 2^64-1"));
    }
    let mut steps = 0;
    loop {
        steps += i128::from(n.trailing_zeros());
        n >>= n.trailing_zeros();
        if n == 1 {
            return Ok(steps);
        }
        n = n.checked_mul(3).and_then(|triple| triple.checked_add(1)).ok_or(Fault::OVERFLOW)?;
        steps += 1;
    }
}

/// Term n, from 1, of the list of the divisors of 1, 2, 3, ...: 1, 1, 2, 1, 3, 1, 2, 4, ...
fn listed_divisor(n: i128) -> Result<i128, Fault> {
    let Ok(n @ 1..) = u32::try_from(n).map(u64::from) else {
        return Err(Fault::new("listed_divisor takes numbers from 1 to 2^32-1"));
    };
    // The divisors of 1 to m are the lattice points under the hyperbola xy = m.
    let listed_by = |m: u64| 2 * (1..=m.isqrt()).map(|divisor| m / divisor).sum::<u64>() - m.isqrt().pow(2);
    let done = last_where(n, |m| listed_by(m) < n);
    let number = done + 1;
    let small = (1..=number.isqrt()).filter(|&divisor| number.is_multiple_of(divisor));
    let large = small.clone().rev().map(|divisor| number / divisor).filter(|divisor| divisor * divisor > number);
    Ok(small.chain(large).nth((n - listed_by(done) - 1) as usize).expect("the count includes this divisor").into())
}
