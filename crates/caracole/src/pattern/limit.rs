//! The densities that a regular pattern tends to, as exact fractions.

use num_integer::Integer;

use super::Shares;
use super::outline::Outline;
use super::record::Record;
use crate::board::Offset;

/// A fraction in its lowest terms, like `-1/2` or `3`.
pub(crate) fn fraction(numerator: i128, denominator: i128) -> String {
    let common = numerator.gcd(&denominator) * denominator.signum();
    match (numerator / common, denominator / common) {
        (whole, 1) => whole.to_string(),
        (numerator, denominator) => format!("{numerator}/{denominator}"),
    }
}

/// dy/dx of a direction: `2`, `-1/2`, `0` or `vertical`.
pub(crate) fn slope(direction: Offset) -> String {
    if direction.dx == 0 { "vertical".to_owned() } else { fraction(direction.dy.into(), direction.dx.into()) }
}

/// Each region weighs as much as it widens from ring to ring. `None` if the numbers outgrow 128 bits.
pub(super) fn densities(record: &Record, outlines: &[Outline]) -> Option<Shares<String>> {
    let (mut numerators, mut denominator) = (vec![0_i128; record.armies + 1], 1_i128);
    for (seams, region) in outlines.iter().flat_map(|outline| outline.seams.windows(2).zip(&outline.regions)) {
        let (before, after) = (seams[0].as_ref()?, seams[1].as_ref()?);
        let widening = i128::from(after.along * before.rings as i64 - before.along * after.rings as i64);
        let counts = region.texture.counts(record.armies);
        let parts = (before.rings * after.rings) as i128 * i128::from(counts.iter().sum::<u64>());
        let scale = parts / parts.gcd(&denominator);
        denominator = denominator.checked_mul(scale)?;
        for (numerator, count) in numerators.iter_mut().zip(counts) {
            let added = (denominator / parts).checked_mul(widening * i128::from(count))?;
            *numerator = numerator.checked_mul(scale)?.checked_add(added)?;
        }
    }
    let growth: u64 = record.shape.sides.iter().map(|side| side.growth).sum();
    let denominator = denominator.checked_mul(growth.into())?;
    let mut shares = numerators.into_iter().map(|numerator| fraction(numerator, denominator));
    Some(Shares { empty: shares.next()?, armies: shares.collect() })
}
