//! The functions that every expression has.

use std::ops::RangeInclusive;

use super::{Fault, primes};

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
            Self::Isqrt => n.checked_isqrt().ok_or(Fault("isqrt of a negative number")),
            Self::Square => Ok(n.checked_isqrt().is_some_and(|root| root * root == n).into()),
            Self::Prime => Ok((n > 1 && primes::is_prime(narrow(n)?)).into()),
            Self::Composite => Ok((n > 1 && !primes::is_prime(narrow(n)?)).into()),
            Self::Divisors if n == 0 => Err(Fault("divisors of 0, which every number divides")),
            Self::Divisors => Ok(primes::divisors(narrow(n)?).into()),
            Self::DigitSum => Ok(digit_sum(n.unsigned_abs(), 10)),
            Self::Min | Self::Max | Self::Gcd => unreachable!("the parser counted the arguments"),
        }
    }

    /// With more arguments it is applied again, from the left.
    #[inline]
    pub(super) fn of_two(self, a: i128, b: i128) -> Result<i128, Fault> {
        match self {
            Self::Min => Ok(a.min(b)),
            Self::Max => Ok(a.max(b)),
            Self::Gcd => num_integer::gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().map_err(|_| Fault::OVERFLOW),
            Self::DigitSum => match u32::try_from(b) {
                Ok(base @ 2..) => Ok(digit_sum(a.unsigned_abs(), base.into())),
                _ => Err(Fault("digit_sum takes a base from 2 to 2^32-1")),
            },
            _ => unreachable!("the parser counted the arguments"),
        }
    }
}

fn narrow(n: i128) -> Result<u64, Fault> {
    n.unsigned_abs().try_into().map_err(|_| Fault("prime, composite and divisors take numbers below 2^64"))
}

#[inline]
fn digit_sum(mut n: u128, base: u64) -> i128 {
    let mut sum = 0;
    while n > u64::MAX.into() {
        sum += (n % u128::from(base)) as u64;
        n /= u128::from(base);
    }
    // Dividing 64 bits is several times faster.
    let mut n = n as u64;
    while n > 0 {
        sum += n % base;
        n /= base;
    }
    sum.into()
}
