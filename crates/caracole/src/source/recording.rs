//! The lines of a small result, kept so that it is played only once.

use crate::board::Span;
use crate::place::{Line, LineBuffer, Sink};
use crate::{Claim, Memory, Status};

/// No recording takes more bytes, nor more than this part of the memory ceiling.
const MOST_BYTES: u64 = 32_000_000;
const PART_OF_CEILING: u64 = 8;

pub(super) struct Recording {
    /// Each with the number of its cells that are decided.
    lines: Vec<(Span, usize, LineBuffer)>,
    bytes: u64,
    claim: Claim,
    is_too_large: bool,
}

impl Recording {
    /// `None` if so many cells are sure not to fit.
    pub(super) fn new(memory: &Memory, cells: u128, armies: usize) -> Option<Self> {
        let fits = cells.saturating_mul(armies as u128) / 8 < Self::most(memory).into();
        fits.then(|| Self { lines: Vec::new(), bytes: 0, claim: memory.claim(), is_too_large: false })
    }

    fn most(memory: &Memory) -> u64 {
        MOST_BYTES.min(memory.ceiling() / PART_OF_CEILING)
    }

    pub(super) fn is_whole(&self) -> bool {
        !self.is_too_large
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// Sends lines from `next` on, for about so much work.
    pub(super) fn replay(&self, next: &mut usize, mut work: u64, sink: &mut dyn Sink) -> Status {
        while let Some((span, decided, buffer)) = self.lines.get(*next).filter(|_| !sink.is_full()) {
            if sink.wants(span) {
                sink.line(&buffer.line(*span, *decided));
            }
            *next += 1;
            let Some(left) = work.checked_sub(100 + span.len as u64) else { return Status::Running };
            work = left;
        }
        Status::Done
    }
}

impl Sink for Recording {
    fn line(&mut self, line: &Line<'_>) {
        let span = *line.span();
        self.bytes += (size_of::<(Span, usize, LineBuffer)>() + 8 * line.armies() * (span.len / 64 + 6)) as u64;
        self.is_too_large = self.bytes > Self::most(self.claim.memory()) || !self.claim.try_resize(self.bytes);
        if self.is_too_large {
            self.lines = Vec::new();
            self.claim = self.claim.memory().claim();
            return;
        }
        let mut buffer = LineBuffer::default();
        buffer.reset(line.armies(), span.len);
        for army in (0..line.armies()).filter(|&army| line.count(army) > 0) {
            line.plane(army).iter().enumerate().for_each(|(word, &bits)| buffer.put_word(army, word, bits));
        }
        self.lines.push((span, line.decided(), buffer));
    }

    fn wants(&self, _: &Span) -> bool {
        !self.is_too_large
    }

    fn is_full(&self) -> bool {
        self.is_too_large
    }
}
