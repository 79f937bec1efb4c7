//! Reads a line as a few repeated words.
//!
//! Every choice depends only on nearby cells and on where the last run ended. So two lines that differ only in the
//! lengths of their long runs are cut into the same words.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use crate::hash::FixedState;
use crate::place::Line;
use crate::proof::paint::bits_from;

/// A run repeats its word at least once, and for at least this many cells. Fewer finds thin wedges sooner, and takes
/// more accidents for runs.
const LEAST_OVERLAP: usize = 12;
/// How far apart runs are looked for where there is none.
const PROBE_GAP: usize = 4;
/// The longest word that a run may have. Looking for a run takes time in proportion.
const LONGEST_WORD: usize = 1024;
/// A long word must fit so many times on its line, or a wedge and its seam could pass for one word.
const LEAST_WORDS: usize = 24;
/// A line that takes more cells than this to describe is not regular yet.
const LONGEST_DESCRIPTION: usize = 8192;

/// A word, and how many times it repeats.
pub(in crate::proof) type Repeated<'a> = (&'a [u8], u32);

/// A line as words, each with the number of times that it repeats.
#[derive(Clone, Debug, Default)]
pub(in crate::proof) struct Parsed {
    /// The words, end to end: 0 for an empty cell, k for the k-th army.
    cells: Vec<u8>,
    /// The length of each word, and its repeats.
    runs: Vec<(u32, u32)>,
}

impl Parsed {
    /// `None` if the line is too irregular.
    pub(super) fn new(line: &Line<'_>) -> Option<Self> {
        let planes = (0..line.armies()).filter(|&army| line.count(army) > 0).map(|army| line.plane(army)).collect();
        let len = line.span().len;
        let symbol = |at| line.army_at(at).map_or(0, |army| army as u8 + 1);
        Self::read(&Cells { planes, len }, symbol, (len / 3).clamp(32, LONGEST_DESCRIPTION))
    }

    /// The same for any symbols, like the moves of a walk. `None` if more than `longest_description` are needed.
    pub(crate) fn of_symbols(symbols: &[u8], longest_description: usize) -> Option<Self> {
        let bits = u8::BITS - symbols.iter().max()?.leading_zeros();
        let word = |chunk: &[u8], bit| chunk.iter().rfold(0, |word, symbol| word << 1 | u64::from(symbol >> bit & 1u8));
        let planes: Vec<Vec<u64>> =
            (0..bits).map(|bit| symbols.chunks(64).map(|chunk| word(chunk, bit)).collect()).collect();
        let cells = Cells { planes: planes.iter().map(Vec::as_slice).collect(), len: symbols.len() };
        Self::read(&cells, |at| symbols[at], longest_description)
    }

    fn read(cells: &Cells<'_>, symbol: impl Fn(usize) -> u8, longest_description: usize) -> Option<Self> {
        let len = cells.len;
        let mut parsed = Self::default();
        let (mut done, mut probe) = (0, 0);
        while probe < len {
            if parsed.cells.len() + probe - done > longest_description {
                return None;
            }
            let Some((word, end)) = cells.best_run(probe) else {
                probe += PROBE_GAP;
                continue;
            };
            let start =
                (done..probe).rev().take_while(|&at| cells.differences(at, word) & 1 == 0).last().unwrap_or(probe);
            let repeats = (end - start) / word;
            parsed.push(&symbol, done..start, 1);
            parsed.push(&symbol, start..start + word, repeats);
            (done, probe) = (start + word * repeats, end);
        }
        parsed.push(&symbol, done..len, 1);
        Some(parsed)
    }

    fn push(&mut self, symbol: impl Fn(usize) -> u8, word: Range<usize>, repeats: usize) {
        if !word.is_empty() {
            self.runs.push((word.len() as u32, repeats as u32));
            self.cells.extend(word.map(symbol));
        }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Repeated<'_>> {
        self.runs.iter().scan(0, |start, &(len, repeats)| {
            *start += len as usize;
            Some((&self.cells[*start - len as usize..*start], repeats))
        })
    }

    /// A hash of the words alone.
    pub(super) fn shape(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        self.runs().for_each(|(word, _)| word.hash(&mut hasher));
        hasher.finish()
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        100 + self.cells.capacity() + 8 * self.runs.capacity()
    }
}

struct Cells<'a> {
    planes: Vec<&'a [u64]>,
    len: usize,
}

impl Cells<'_> {
    /// Bit i: whether cell `at + i` differs from the cell that lies `shift` further on.
    fn differences(&self, at: usize, shift: usize) -> u64 {
        self.planes.iter().fold(0, |bits, plane| bits | bits_from(plane, at) ^ bits_from(plane, at + shift))
    }

    /// Where the run that repeats the `word` cells from `start` ends.
    fn run_end(&self, start: usize, word: usize) -> usize {
        let mut differing = (start..self.len - word).step_by(64).map(|at| (at, self.differences(at, word)));
        let found = differing.find(|&(_, bits)| bits != 0);
        found.map_or(self.len, |(at, bits)| (at + bits.trailing_zeros() as usize + word).min(self.len))
    }

    /// Bit i: whether the first cells from `start` come again `shift + i` cells further on.
    fn recurrences(&self, start: usize, shift: usize) -> u64 {
        let mut alike = u64::MAX;
        for plane in &self.planes {
            let (opening, low, high) =
                (bits_from(plane, start), bits_from(plane, start + shift), bits_from(plane, start + shift + 64));
            let later = u128::from(high) << 64 | u128::from(low);
            for place in 0..LEAST_OVERLAP {
                alike &= (later >> place) as u64 ^ (opening >> place & 1).wrapping_sub(1);
            }
        }
        alike
    }

    /// The length of the word and the end of the run that reaches furthest from `start`.
    fn best_run(&self, start: usize) -> Option<(usize, usize)> {
        let longest = (self.len / LEAST_WORDS).clamp(LEAST_OVERLAP, LONGEST_WORD).min((self.len - start) / 2);
        let mut best: Option<(usize, usize)> = None;
        for shift in (1..=longest).step_by(64) {
            let mut candidates = self.recurrences(start, shift);
            while candidates != 0 {
                let word = shift + candidates.trailing_zeros() as usize;
                candidates &= candidates - 1;
                // Two runs that share the length of both words are one run (Fine and Wilf), so only a long word can
                // reach past a long run.
                if word > longest || best.is_some_and(|(known, end)| end - start >= known + word) {
                    continue;
                }
                let end = self.run_end(start, word);
                if end - start >= word + word.max(LEAST_OVERLAP) && best.is_none_or(|(_, known)| end > known) {
                    if end - start >= word + longest {
                        return Some((word, end));
                    }
                    best = Some((word, end));
                }
            }
        }
        best
    }
}
