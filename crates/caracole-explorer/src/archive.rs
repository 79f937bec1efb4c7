//! Several files as one download.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// A zip file, written front to back.
pub(crate) struct Archive<W> {
    zip: ZipArchiveWriter<W>,
    date: UtcDateTime,
}

impl<W: Write> Archive<W> {
    /// Web hosts and the tools that upload to them tell a changed file by its date, here in seconds since 1970.
    pub(crate) fn new(out: W, date: i64) -> Self {
        Self { zip: ZipArchiveWriter::new(out), date: UtcDateTime::from_unix(date) }
    }

    pub(crate) fn add(&mut self, path: &str, contents: &[u8]) -> io::Result<()> {
        let file = self.zip.new_file(path).compression_method(CompressionMethod::DEFLATE).last_modified(self.date);
        let (mut entry, checks) = file.start().map_err(io::Error::other)?;
        // A PNG file is compressed already.
        let effort = if path.ends_with(".png") { Compression::none() } else { Compression::fast() };
        let mut writer = checks.wrap(DeflateEncoder::new(&mut entry, effort));
        writer.write_all(contents)?;
        let (encoder, descriptor) = writer.finish().map_err(io::Error::other)?;
        encoder.finish()?;
        entry.finish(descriptor).map(drop).map_err(io::Error::other)
    }

    pub(crate) fn finish(self) -> io::Result<W> {
        self.zip.finish().map_err(io::Error::other)
    }
}
