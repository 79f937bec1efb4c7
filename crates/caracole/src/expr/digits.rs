//! The digits of a number. A sign is ignored, and 0 has one digit.

use super::Fault;

/// The digits from the units up.
#[inline]
pub(super) fn digits(number: i128, base: i128) -> Result<impl Iterator<Item = u64> + Clone, Fault> {
    let base = match u32::try_from(base) {
        Ok(base @ 2..) => u64::from(base),
        _ => return Err(Fault::new("digits take a base from 2 to 2^32-1")),
    };
    let mut rest = Some(number.unsigned_abs());
    Ok(std::iter::from_fn(move || {
        let (quotient, digit) = match u64::try_from(rest?) {
            // Dividing 64 bits is several times faster, and dividing by a constant faster still.
            Ok(small) if base == 10 => ((small / 10).into(), small % 10),
            Ok(small) => ((small / base).into(), small % base),
            Err(_) => (rest? / u128::from(base), (rest? % u128::from(base)) as u64),
        };
        rest = (quotient > 0).then_some(quotient);
        Some(digit)
    }))
}

/// How many different digits occur in both numbers.
pub(super) fn shared(a: i128, b: i128, base: i128) -> Result<i128, Fault> {
    let (of_a, of_b) = (digits(a, base)?, digits(b, base)?);
    if base <= 128 {
        let add = |set: u128, digit: u64| set | 1_u128 << digit;
        return Ok((of_a.fold(0, add) & of_b.fold(0, add)).count_ones().into());
    }
    let is_new = |&(place, digit): &(usize, u64)| of_a.clone().take(place).all(|earlier| earlier != digit);
    let different = of_a.clone().enumerate().filter(is_new);
    Ok(different.filter(|&(_, digit)| of_b.clone().any(|other| other == digit)).count() as i128)
}
