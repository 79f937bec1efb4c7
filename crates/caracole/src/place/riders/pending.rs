//! The pieces whose lines have not been sent.

use std::collections::VecDeque;

use crate::board::Span;
use crate::place::Line;
use crate::place::Planes;
use crate::place::crop::Outlet;

/// The planes stay all zero between lines, so a long line with few pieces costs only as much as they do.
pub(super) struct Pending {
    /// Each army's pieces in label order, as the number of a word of indices and its bits.
    words: Vec<VecDeque<(u64, u64)>>,
    planes: Vec<u64>,
    counts: Vec<u64>,
    touched: Vec<usize>,
}

impl Pending {
    pub(super) fn new(armies: usize) -> Self {
        Self { words: vec![VecDeque::new(); armies], planes: Vec::new(), counts: vec![0; armies], touched: Vec::new() }
    }

    pub(super) fn push(&mut self, army: usize, index: u64) {
        match self.words[army].back_mut() {
            Some((word, bits)) if *word == index / 64 => *bits |= 1 << (index % 64),
            _ => self.words[army].push_back((index / 64, 1 << (index % 64))),
        }
    }

    /// Sends the first line that has not been sent.
    pub(super) fn send(&mut self, span: Span, decided: usize, outlet: &mut Outlet<'_>) {
        let (start, end) = (span.label as u64, span.label as u64 + span.len as u64);
        let stride = span.len.div_ceil(64);
        self.planes.resize(self.planes.len().max(self.words.len() * stride), 0);
        for (army, words) in self.words.iter_mut().enumerate() {
            self.counts[army] = 0;
            while let Some((word, bits)) = words.front_mut() {
                let index = *word * 64 + u64::from(bits.trailing_zeros());
                if index >= end {
                    break;
                }
                let position = (index - start) as usize;
                let at = army * stride + position / 64;
                if self.planes[at] == 0 {
                    self.touched.push(at);
                }
                self.planes[at] |= 1 << (position % 64);
                self.counts[army] += 1;
                *bits &= *bits - 1;
                if *bits == 0 {
                    words.pop_front();
                }
            }
        }
        outlet.send(&Line {
            span,
            decided,
            planes: Planes::Strided { words: &self.planes, stride },
            counts: &self.counts,
        });
        self.touched.drain(..).for_each(|at| self.planes[at] = 0);
    }

    pub(super) fn bytes(&self) -> usize {
        let words: usize = self.words.iter().map(VecDeque::capacity).sum();
        words * size_of::<(u64, u64)>() + (self.planes.capacity() + self.touched.capacity()) * size_of::<u64>()
    }
}
