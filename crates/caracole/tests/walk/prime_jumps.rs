//! A second route to A336494 and A336576, which shares no code and no method with the library's engines.
//!
//! It has its own sieve and its own spiral. The unvisited primes are kept as lists in square tiles, lowest first.

use std::collections::HashMap;

/// No range is over half of this, so the cells in range lie on at most four tiles.
const TILE: i32 = 32;

/// A prime, and the cell that it is on.
type Prime = (u64, i32, i32);

#[derive(Default)]
struct Board {
    tiles: HashMap<(i32, i32), Vec<Prime>, foldhash::fast::FixedState>,
    /// The last ring whose primes are on the tiles.
    ring: i32,
    /// The odd primes that sieve, each with its next odd multiple.
    sievers: Vec<(u64, u64)>,
}

impl Board {
    /// Ring r holds the labels after (2r-1)^2 up to (2r+1)^2, and runs up the right side first.
    fn add_ring(&mut self) {
        self.ring += 1;
        let ring = self.ring;
        let inner = 2 * ring as u64 - 1;
        let (before, root) = (inner * inner, inner + 2);
        if self.sievers.iter().all(|&(prime, _)| root % prime != 0) {
            self.sievers.push((root, root * root));
        }
        // Place k stands for the odd label before + 2 + 2k.
        let mut is_prime = vec![true; 4 * ring as usize];
        for (prime, multiple) in &mut self.sievers {
            while *multiple <= root * root {
                is_prime[(*multiple - before - 2) as usize / 2] = false;
                *multiple += 2 * *prime;
            }
        }
        let odd = (1..).zip(is_prime).filter(|&(_, is_prime)| is_prime).map(|(place, _)| 2 * place);
        for steps in (ring == 1).then_some(1).into_iter().chain(odd) {
            let along = (steps - 1) % (2 * ring) + 1 - ring;
            let (x, y) =
                [(ring, along), (-along, ring), (-ring, -along), (along, -ring)][((steps - 1) / (2 * ring)) as usize];
            self.tiles.entry((x.div_euclid(TILE), y.div_euclid(TILE))).or_default().push((before + steps as u64, x, y));
        }
    }

    /// Takes the lowest prime within range of a cell off the board.
    fn take_lowest(&mut self, (_, x, y): Prime, range: i32) -> Option<Prime> {
        while self.ring < x.abs().max(y.abs()) + range {
            self.add_ring();
        }
        let span = |at: i32| (at - range).div_euclid(TILE)..=(at + range).div_euclid(TILE);
        let is_in_range = |&(_, to_x, to_y): &Prime| (to_x - x).abs() <= range && (to_y - y).abs() <= range;
        let lowest_on = |tile| {
            let primes = self.tiles.get(&tile)?;
            primes.iter().position(is_in_range).map(|place| (primes[place], tile, place))
        };
        let (prime, tile, place) =
            span(x).flat_map(|column| span(y).map(move |row| (column, row))).filter_map(lowest_on).min()?;
        let primes = self.tiles.get_mut(&tile)?;
        primes.remove(place);
        if primes.is_empty() {
            self.tiles.remove(&tile);
        } else if primes.capacity() > 8 * primes.len() {
            primes.shrink_to_fit();
        }
        Some(prime)
    }
}

/// How many moves the piece makes from label 1, and the label that it is trapped on.
fn jumps(range: i32) -> (u64, u64) {
    let mut board = Board::default();
    let mut here = (1, 0, 0);
    let mut moves = 0;
    while let Some(next) = board.take_lowest(here, range) {
        here = next;
        moves += 1;
    }
    (moves, here.0)
}

#[test]
fn it_gives_the_published_terms() {
    let published =
        |id, range: i32| caracole::sequence::catalogue::entry(id).unwrap().published[range as usize - 1] as u64;
    for range in 1..=8 {
        assert_eq!(jumps(range), (published("A336494", range), published("A336576", range)));
    }
}

#[test]
#[ignore = "minutes"]
fn it_confirms_the_two_terms_beyond_them() {
    assert_eq!(jumps(14), (124_012_861, 2_551_091_747));
    assert_eq!(jumps(15), (641_759_721, 14_342_746_063));
}
