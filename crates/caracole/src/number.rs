//! Whole numbers as people type and read them.

use std::fmt::Display;

use crate::Result;
use crate::error::bad_input;
use crate::text::quoted;

/// Reads `64000000`, `64_000_000`, `64,000,000`, `64M`, `6.4e7` or `10^7`, exactly.
///
/// ```
/// assert_eq!(caracole::number::parse::<u64>("6.4e7")?, 64_000_000);
/// assert_eq!(caracole::number::parse::<u64>("10^7")?, 10_000_000);
/// assert!(caracole::number::parse::<u64>("-5").is_err());
/// # Ok::<(), caracole::Error>(())
/// ```
pub fn parse<T: TryFrom<i128>>(text: &str) -> Result<T> {
    let value = parse_wide(text)?;
    T::try_from(value).map_err(|_| match T::try_from(-1) {
        Err(_) if value < 0 => bad_input!("{} is negative; give a whole number from 0 up", quoted(text)),
        _ => too_large(text),
    })
}

fn too_large(text: &str) -> crate::Error {
    bad_input!("{} is too large; give a smaller number", quoted(text))
}

fn parse_wide(text: &str) -> Result<i128> {
    let malformed = || bad_input!("{} is not a number; write it like 64000000, 64,000,000, 64M or 6.4e7", quoted(text));
    let trimmed = text.trim();
    let (sign, unsigned) = match trimmed.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (-1, rest),
        None => (1, trimmed.strip_prefix('+').unwrap_or(trimmed)),
    };
    let (mantissa, exponent) = split_exponent(unsigned).ok_or_else(malformed)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // In much of the world 4.000 is four thousand.
    if exponent == 0 && fraction.len() == 3 && fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(bad_input!("{} is ambiguous; write thousands as 4000 or 4,000", quoted(text)));
    }
    let digits = ungrouped(whole).ok_or_else(malformed)? + fraction;
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(malformed());
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros = i64::from(exponent) + (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    if zeros < 0 {
        return Err(bad_input!("{} is not a whole number", quoted(text)));
    }
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10_i128.checked_pow(zeros));
    let value = significant.parse::<i128>().ok().zip(scale).and_then(|(value, scale)| value.checked_mul(scale));
    value.map(|value| sign * value).ok_or_else(|| too_large(text))
}

fn split_exponent(text: &str) -> Option<(&str, i32)> {
    if let Some(power) = text.strip_prefix("10^") {
        return Some(("1", power.parse().ok()?));
    }
    let suffixes = [(['k', 'K'], 3), (['m', 'M'], 6), (['g', 'G'], 9), (['t', 'T'], 12)];
    if let Some(found) = suffixes.iter().find_map(|&(letters, power)| Some((text.strip_suffix(letters)?, power))) {
        return Some(found);
    }
    match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => Some((mantissa, exponent.parse().ok()?)),
        None => Some((text, 0)),
    }
}

/// Commas must mark thousands, so that `1,5` is never read as 15.
fn ungrouped(whole: &str) -> Option<String> {
    let mut groups = whole.split(',');
    let leading = groups.next()?;
    let regular = !whole.contains(',') || ((1..=3).contains(&leading.len()) && groups.all(|group| group.len() == 3));
    regular.then(|| whole.replace([',', '_'], ""))
}

/// Writes an integer with commas between its thousands.
pub fn grouped(value: impl Display) -> String {
    let text = value.to_string();
    let digits = text.trim_start_matches('-');
    let mut result = text[..text.len() - digits.len()].to_owned();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// `1 cell`, `2,016 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Writes a number of bytes in the decimal unit that suits it, such as `22 MB`.
pub fn bytes(count: u128) -> String {
    let units = [("PB", 1e15), ("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)];
    let Some((unit, size)) = units.into_iter().find(|&(_, size)| count as f64 >= size) else {
        return format!("{count} bytes");
    };
    let amount = count as f64 / size;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0))
}

/// The greatest number up to `most` that passes a test, or 0. The test must fail for all numbers above one that fails.
pub(crate) fn last_where(most: u64, mut test: impl FnMut(u64) -> bool) -> u64 {
    let steps = (0..u64::BITS - most.leading_zeros()).rev().map(|bit| 1 << bit);
    steps.fold(0, |last, step| if step <= most - last && test(last + step) { last + step } else { last })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for text in ["64000000", "64_000_000", "64,000,000", "64M", "6.4e7", " 64000k ", "0.064G", "640000000e-1"] {
            assert_eq!(parse::<u64>(text).unwrap(), 64_000_000, "{text}");
        }
        assert_eq!(parse::<u128>("4.000000000000000001e36").unwrap(), 4 * 10_u128.pow(36) + 10_u128.pow(18));
        assert_eq!(parse::<i64>("\u{2212}1e18").unwrap(), -(10_i64.pow(18)));
    }

    #[test]
    fn faults_are_named() {
        let faults = [
            ("-5", "negative"),
            ("1e30", "too large"),
            ("1e2000000000", "too large"),
            ("2.5", "whole"),
            ("4.000", "ambiguous"),
            ("1,5", "not a number"),
            ("", "not a number"),
            ("e5", "not a number"),
        ];
        for (text, cause) in faults {
            assert!(parse::<u64>(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!([grouped(0), grouped(999), grouped(-1000), grouped(31792670)], ["0", "999", "-1,000", "31,792,670"]);
        assert_eq!([counted(1, "cell"), counted(2016, "cell")], ["1 cell", "2,016 cells"]);
        assert_eq!([bytes(12), bytes(1_500_000), bytes(22_000_000)], ["12 bytes", "1.5 MB", "22 MB"]);
    }
}
