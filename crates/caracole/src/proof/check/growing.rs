//! Numbers that depend on t = 0, 1, 2, ..., and comparisons that hold for every t at once.

use std::ops::{Add, Mul, Sub};

/// `start + step * t + bend * t * (t - 1) / 2`. Positions have no bend; counts of pieces do.
///
/// Arithmetic panics rather than wraps. It never has to: the induction stays within ring 10^12, and theorems are
/// asked about rings up to 10^18, where counts are below 10^37.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::proof) struct Growing {
    pub start: i128,
    pub step: i128,
    pub bend: i128,
}

/// Why a question has no single answer for all t.
#[derive(Clone, Copy, Debug)]
pub(in crate::proof) enum Doubt {
    /// The sign of this number may change as t grows.
    Unsettled(Growing),
    /// A remainder depends on t modulo this number.
    Uneven(i128),
}

/// A number that stands for many values, and answers a question only if they all agree.
pub(in crate::proof) trait Varying:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Add<i128, Output = Self>
    + Sub<i128, Output = Self>
    + Mul<i128, Output = Self>
{
    /// Why they do not.
    type Doubt;

    fn is_negative(self) -> Result<bool, Self::Doubt>;

    fn remainder(self, divisor: i128) -> Result<i128, Self::Doubt>;
}

impl Varying for Growing {
    type Doubt = Doubt;

    fn is_negative(self) -> Result<bool, Doubt> {
        self.is_negative()
    }

    fn remainder(self, divisor: i128) -> Result<i128, Doubt> {
        Ok(self.divided(divisor)?.1)
    }
}

impl Growing {
    pub(crate) fn new(start: impl Into<i128>, step: impl Into<i128>) -> Self {
        Self { start: start.into(), step: step.into(), bend: 0 }
    }

    pub(crate) fn fixed(value: impl Into<i128>) -> Self {
        Self::new(value, 0)
    }

    pub(crate) fn at(self, t: i128) -> i128 {
        let straight = self.start.strict_add(self.step.strict_mul(t));
        if self.bend == 0 { straight } else { straight.strict_add(self.bend.strict_mul(t.strict_mul(t - 1) / 2)) }
    }

    /// This number with `inner`, which has no bend, in place of t. Three values fix a quadratic.
    pub(crate) fn of(self, inner: Self) -> Self {
        if inner == Self::new(0, 1) {
            return self;
        }
        let [first, second, third] = [0, 1, 2].map(|t| self.at(inner.at(t)));
        let step = second.strict_sub(first);
        Self { start: first, step, bend: third.strict_sub(second).strict_sub(step) }
    }

    /// Whether it is negative for every t (true) or for none (false).
    pub(crate) fn is_negative(self) -> Result<bool, Doubt> {
        if self.start >= 0 && self.step >= 0 && self.bend >= 0 {
            Ok(false)
        } else if self.start < 0 && self.step <= 0 && self.bend <= 0 {
            Ok(true)
        } else {
            Err(Doubt::Unsettled(self))
        }
    }

    /// The least t from 1 to `most` from which its sign is settled.
    pub(crate) fn settling_time(self, most: i128) -> Option<i128> {
        let is_settled = |t: i128| self.of(Self::new(t, 1)).is_negative().is_ok();
        let (mut low, mut high) = (0, most);
        while high - low > 1 {
            let middle = (low + high) / 2;
            if is_settled(middle) { high = middle } else { low = middle }
        }
        is_settled(high).then_some(high)
    }

    pub(crate) fn is_below(self, other: Self) -> Result<bool, Doubt> {
        (self - other).is_negative()
    }

    /// The quotient, rounded down, and the remainder, if that is the same for every t.
    pub(crate) fn divided(self, divisor: i128) -> Result<(Self, i128), Doubt> {
        if divisor == 1 {
            return Ok((self, 0));
        }
        if self.step % divisor != 0 || self.bend % divisor != 0 {
            return Err(Doubt::Uneven((divisor / num_integer::gcd(self.step, divisor)).max(2)));
        }
        let (start, step, bend) = (self.start.div_euclid(divisor), self.step / divisor, self.bend / divisor);
        Ok((Self { start, step, bend }, self.start.rem_euclid(divisor)))
    }
}

impl Add for Growing {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            start: self.start.strict_add(other.start),
            step: self.step.strict_add(other.step),
            bend: self.bend.strict_add(other.bend),
        }
    }
}

impl Sub for Growing {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            start: self.start.strict_sub(other.start),
            step: self.step.strict_sub(other.step),
            bend: self.bend.strict_sub(other.bend),
        }
    }
}

impl Add<i128> for Growing {
    type Output = Self;
    fn add(self, number: i128) -> Self {
        Self { start: self.start.strict_add(number), ..self }
    }
}

impl Sub<i128> for Growing {
    type Output = Self;
    fn sub(self, number: i128) -> Self {
        Self { start: self.start.strict_sub(number), ..self }
    }
}

impl Mul<i128> for Growing {
    type Output = Self;
    fn mul(self, by: i128) -> Self {
        Self { start: self.start.strict_mul(by), step: self.step.strict_mul(by), bend: self.bend.strict_mul(by) }
    }
}
