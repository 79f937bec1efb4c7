//! Primes and divisor counts. Walks ask about the same few million labels again and again, so those are sieved.

use std::sync::OnceLock;

/// Numbers in one block of the table. A block is sieved when first asked for.
const BLOCK: usize = 1 << 14;

/// The table ends at 2^24, where it would hold 34 MB.
static DIVISOR_COUNTS: [OnceLock<Box<[u16]>>; 1 << 10] = [const { OnceLock::new() }; _];

#[inline]
fn sieved(n: u64) -> Option<u16> {
    let n = usize::try_from(n).ok()?;
    Some(DIVISOR_COUNTS.get(n / BLOCK)?.get_or_init(|| sieve(n - n % BLOCK))[n % BLOCK])
}

fn sieve(start: usize) -> Box<[u16]> {
    let mut counts = vec![0; BLOCK];
    for divisor in 1..=(start + BLOCK - 1).isqrt() {
        let square = divisor * divisor;
        for multiple in (start.next_multiple_of(divisor).max(square)..start + BLOCK).step_by(divisor) {
            counts[multiple - start] += if multiple == square { 1 } else { 2 };
        }
    }
    counts.into()
}

#[inline]
pub(super) fn is_prime(n: u64) -> bool {
    match sieved(n) {
        Some(divisors) => divisors == 2,
        None => [2, 3, 5, 7, 11, 13, 17, 19, 23].iter().all(|&small| !n.is_multiple_of(small)) && primal::is_prime(n),
    }
}

/// How many divisors `n` has. It is not 0.
#[inline]
pub(super) fn divisors(n: u64) -> u32 {
    sieved(n).map_or_else(|| divisors_by_trial(n), u32::from)
}

fn divisors_by_trial(mut n: u64) -> u32 {
    let mut count = 1;
    let candidates = [2, 3].into_iter().chain((1_u64..).flat_map(|k| [6 * k - 1, 6 * k + 1]));
    for factor in candidates {
        if factor.checked_pow(3).is_none_or(|cube| cube > n) {
            break;
        }
        let mut power = 0;
        while n.is_multiple_of(factor) {
            (n, power) = (n / factor, power + 1);
        }
        count *= power + 1;
    }
    // What is left has no factor up to its cube root, so it has at most two.
    match n {
        1 => count,
        _ if primal::is_prime(n) => 2 * count,
        _ if n.isqrt().pow(2) == n => 3 * count,
        _ => 4 * count,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_and_trial_division_agree_with_the_definition() {
        let end = (BLOCK * DIVISOR_COUNTS.len()) as u64;
        for n in (1..2 * BLOCK as u64 + 9).chain(end - 300..end + 300) {
            let pairs = (1..=n.isqrt()).filter(|&divisor| n.is_multiple_of(divisor));
            let count: u32 = pairs.map(|divisor| if divisor * divisor == n { 1 } else { 2 }).sum();
            assert_eq!((divisors(n), divisors_by_trial(n), is_prime(n)), (count, count, count == 2), "{n}");
        }
        assert_eq!([divisors(u64::MAX), divisors(4_294_967_291_u64.pow(2)), divisors(u64::MAX - 58)], [128, 3, 2]);
    }
}
