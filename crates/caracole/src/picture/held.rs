//! A file that is written into memory, under the ceiling.

use std::io::{self, Write};

use crate::number::bytes;
use crate::{Claim, Memory, Result};

pub(super) struct Held {
    contents: Vec<u8>,
    claim: Claim,
    has_overrun: bool,
}

impl Held {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { contents: Vec::new(), claim: memory.claim(), has_overrun: false }
    }

    /// The contents, given how the writing went.
    pub(super) fn finish(self, written: Result<()>) -> Result<Vec<u8>> {
        if self.has_overrun {
            let size = bytes(self.contents.len() as u128);
            return Err(self.claim.memory().overrun("the file", format!("at {size}; saving it would not hold it")));
        }
        written.map(|()| self.contents)
    }
}

impl Write for Held {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.has_overrun = !self.claim.try_resize((self.contents.len() + more.len()) as u64);
        if self.has_overrun { Err(io::ErrorKind::OutOfMemory.into()) } else { self.contents.write(more) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
