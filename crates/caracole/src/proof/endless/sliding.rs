//! Numbers that depend on t = 0, 1, 2, ... and on a second counter, i = 0, 1, ..., last(t).

use std::ops::{Add, Mul, Sub};

use crate::proof::check::{Doubt, Growing, Varying};

/// `first + gain * i`, for every i from 0 to `last`. Numbers that meet in a sum have the same `last`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sliding {
    pub first: Growing,
    pub gain: i128,
    pub last: Growing,
}

/// Why a question has no single answer for all t and i.
#[derive(Clone, Copy, Debug)]
pub(super) enum Split {
    /// It depends on t.
    Laps(Doubt),
    /// A sign changes after so many values of i.
    After(Growing),
    /// A remainder depends on i modulo this number.
    Every(i128),
}

impl From<Doubt> for Split {
    fn from(doubt: Doubt) -> Self {
        Self::Laps(doubt)
    }
}

impl Varying for Sliding {
    type Doubt = Split;

    /// A sign that is the same for the first and the last i is the same for all between.
    fn is_negative(self) -> Result<bool, Split> {
        let at_first = self.first.is_negative()?;
        if self.gain == 0 || at_first == (self.first + self.last * self.gain).is_negative()? {
            return Ok(at_first);
        }
        let distance = if at_first { self.first * -1 - 1 } else { self.first };
        Err(Split::After(distance.divided(self.gain.abs())?.0 + 1))
    }

    fn remainder(self, divisor: i128) -> Result<i128, Split> {
        if self.gain % divisor != 0 {
            return Err(Split::Every(divisor / num_integer::gcd(self.gain, divisor)));
        }
        Ok(self.first.divided(divisor)?.1)
    }
}

impl Add for Sliding {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, gain: self.gain.strict_add(other.gain), ..self }
    }
}

impl Sub for Sliding {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { first: self.first - other.first, gain: self.gain.strict_sub(other.gain), ..self }
    }
}

impl Add<i128> for Sliding {
    type Output = Self;
    fn add(self, number: i128) -> Self {
        Self { first: self.first + number, ..self }
    }
}

impl Sub<i128> for Sliding {
    type Output = Self;
    fn sub(self, number: i128) -> Self {
        Self { first: self.first - number, ..self }
    }
}

impl Mul<i128> for Sliding {
    type Output = Self;
    fn mul(self, by: i128) -> Self {
        Self { first: self.first * by, gain: self.gain.strict_mul(by), ..self }
    }
}
