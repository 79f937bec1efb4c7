//! Terms as text: b-files, DATA lines and tables.

use std::io::{self, Write};

use super::Term;

/// How terms are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An OEIS b-file: index, one space, term and a line feed.
    #[default]
    BFile,
    /// One line of terms joined by a comma and a space.
    Data,
    /// One term a line.
    Terms,
    /// Two columns under the header `n,term`.
    Csv,
}

impl Format {
    /// The OEIS takes about 260 characters in the DATA field. The last term needs no comma and space.
    pub(super) const DATA_ROOM: usize = 260 + ", ".len();

    /// No more terms fit there, even of one digit each.
    pub(super) const MOST_DATA_TERMS: u64 = Self::DATA_ROOM as u64 / 3;

    /// Takes from `room` what the terms need, and returns the position of the first that does not fit.
    pub(super) fn first_past_data(terms: &[Term], room: &mut usize) -> Option<usize> {
        terms.iter().position(|&term| {
            let width = itoa::Buffer::new().format(term).len() + ", ".len();
            room.checked_sub(width).map(|left| *room = left).is_none()
        })
    }
}

/// Writes terms as they come.
///
/// ```
/// use caracole::sequence::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::BFile, 1);
/// writer.write(&[0, 2, 5])?;
/// assert_eq!(writer.finish()?, b"1 0\n2 2\n3 5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    offset: Term,
    index: Term,
    text: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// `offset` is the index of the first term.
    pub fn new(output: W, format: Format, offset: i64) -> Self {
        let text = if format == Format::Csv { b"n,term\n".to_vec() } else { Vec::new() };
        Self { output, format, offset: offset.into(), index: offset.into(), text }
    }

    /// Writes the next terms.
    pub fn write(&mut self, terms: &[Term]) -> io::Result<()> {
        // A chunk's text stays in the processor's cache.
        for chunk in terms.chunks(4096) {
            chunk.iter().for_each(|&term| self.append(term));
            self.output.write_all(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }

    #[inline]
    fn append(&mut self, term: Term) {
        match self.format {
            Format::BFile | Format::Csv => {
                append_number(&mut self.text, self.index);
                self.text.push(if self.format == Format::Csv { b',' } else { b' ' });
            }
            Format::Data if self.index > self.offset => self.text.extend_from_slice(b", "),
            Format::Data | Format::Terms => {}
        }
        append_number(&mut self.text, term);
        if self.format != Format::Data {
            self.text.push(b'\n');
        }
        self.index += 1;
    }

    pub(super) fn output(&self) -> &W {
        &self.output
    }

    /// Ends the text, and returns where it went.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Data {
            self.text.push(b'\n');
        }
        self.output.write_all(&self.text)?;
        self.output.flush()?;
        Ok(self.output)
    }
}

#[inline]
fn append_number(text: &mut Vec<u8>, number: Term) {
    let mut digits = itoa::Buffer::new();
    // 128-bit division is slow, and seldom needed.
    match i64::try_from(number) {
        Ok(small) => text.extend_from_slice(digits.format(small).as_bytes()),
        Err(_) => text.extend_from_slice(digits.format(number).as_bytes()),
    }
}
