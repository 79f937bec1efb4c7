//! Attacks that long leaps make round a corner, on their way to the store.
//!
//! The pieces of one line hit one cell on each of many lines across it. Setting those bits one by one would touch
//! a different page of memory each time. So they are gathered in squares, in which a row of pieces is a column, and
//! each line takes its word out of the squares when an army enters it.

use std::collections::VecDeque;

use super::attacks::Attacks;
use super::corners::Volley;
use super::finished::Finished;
use super::geometry::{Geometry, Track};
use crate::bits::{below, ones};

/// What one army hits on 64 rings of one side, in 64 columns.
#[derive(Debug)]
struct Square {
    army: usize,
    /// The side whose lines are the columns, and the first of those lines' rings, over 64.
    across: usize,
    columns: i64,
    /// By ring: a bit for each column.
    words: Box<[u64; 64]>,
}

#[derive(Debug)]
pub(super) struct Squares {
    /// By side, then by ring over 64, from `first` on.
    sides: Vec<VecDeque<Vec<Square>>>,
    first: i64,
    pub bytes: u64,
}

const SQUARE_BYTES: u64 = (size_of::<Square>() + size_of::<[u64; 64]>()) as u64;

impl Squares {
    pub(super) fn new(geometry: &Geometry, first_ring: i64) -> Self {
        Self { sides: geometry.sides.iter().map(|_| VecDeque::new()).collect(), first: first_ring >> 6, bytes: 0 }
    }

    /// Takes in the hits of a volley. They all lie on the ring `column` of the side that it comes from.
    #[inline(always)]
    pub(super) fn add(&mut self, from: &Finished<'_>, volley: &Volley, column: i64) {
        let (pieces, &Volley { ref sources, ring, ring_step, side, .. }) = (from.pieces, volley);
        let ends = [sources.start, sources.end - 1].map(|source| ring + source * ring_step);
        let rings = ends[0].min(ends[1])..ends[0].max(ends[1]) + 1;
        for lowest in (rings.start & !63..rings.end).step_by(64) {
            let hit = match ring_step {
                1 => pieces.word_from(lowest - ring),
                -1 => pieces.word_from(ring - lowest - 63).reverse_bits(),
                2 => spaced(pieces.word_from((lowest - ring + 1) >> 1)) << (ring & 1),
                _ => spaced(pieces.word_from(((ring - lowest) >> 1) - 63).reverse_bits()) << (ring & 1),
            } & below(rings.end - lowest)
                & !below(rings.start - lowest);
            if hit != 0 {
                for (ring, word) in self.square(from, side, lowest, column >> 6).iter_mut().enumerate() {
                    *word |= (hit >> ring & 1) << (column & 63);
                }
            }
        }
    }

    #[inline(always)]
    fn square(&mut self, from: &Finished<'_>, side: usize, ring: i64, columns: i64) -> &mut [u64; 64] {
        let (army, across) = (from.army, from.track.side);
        let side = &mut self.sides[side];
        let index = ((ring >> 6) - self.first) as usize;
        side.resize_with(side.len().max(index + 1), Vec::new);
        let squares = &mut side[index];
        let found =
            squares.iter().rposition(|square| (square.columns, square.army, square.across) == (columns, army, across));
        let index = found.unwrap_or_else(|| {
            self.bytes += SQUARE_BYTES;
            squares.push(Square { army, across, columns, words: Box::new([0; 64]) });
            squares.len() - 1
        });
        &mut squares[index].words
    }

    /// Moves the attacks on one line into its record.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, geometry: &Geometry, track: &Track, attacks: &mut Attacks) {
        let squares = self.sides[track.side].get_mut(((track.ring >> 6) - self.first) as usize);
        for square in squares.into_iter().flatten() {
            let word = std::mem::take(&mut square.words[track.ring as usize % 64]);
            if word == 0 {
                continue;
            }
            let view = geometry.view(track, &geometry.sides[square.across]);
            let first_column = 64 * square.columns - view.ring;
            let mut set_from = |position, bits| attacks.set_from(square.army, position, bits);
            match view.ring_step {
                1 => set_from(first_column, word),
                -1 => set_from(-first_column - 63, word.reverse_bits()),
                step => ones(word).for_each(|column| set_from((first_column + column as i64) / step, 1)),
            }
        }
    }

    pub(super) fn release_before(&mut self, ring: i64) {
        while self.first < ring >> 6 {
            let released: usize =
                self.sides.iter_mut().filter_map(VecDeque::pop_front).map(|squares| squares.len()).sum();
            self.bytes -= released as u64 * SQUARE_BYTES;
            self.first += 1;
        }
    }
}

/// The low 32 bits, with a 0 after each.
#[inline(always)]
fn spaced(word: u64) -> u64 {
    let masks = [
        0x0000_ffff_0000_ffff,
        0x00ff_00ff_00ff_00ff,
        0x0f0f_0f0f_0f0f_0f0f,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    (0..5).fold(word & 0xffff_ffff, |word, step| (word | word << (16 >> step)) & masks[step])
}
