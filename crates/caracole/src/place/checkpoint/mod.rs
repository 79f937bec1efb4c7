//! The state of a run, to resume or extend it, and its file format.
//!
//! A file is the line `caracole checkpoint` with a version, a line of JSON, one zlib stream, and the CRC-32 of all
//! that, little-endian. The version says what the JSON and the stream hold.

mod pieces;
mod planes;

use std::io::{BufReader, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) use pieces::{Patch, Snapshot};
pub(super) use planes::{ArmyPosition, Position};

use super::{Counts, Size};
use crate::rule::PlacementRule;
use crate::{Error, Result, bad_input};

const MAGIC: &str = "caracole checkpoint ";
const PLANES: u64 = 1;
const PIECES: u64 = 2;

/// Deflate never shrinks anything more than this many times.
const BEST_COMPRESSION: usize = 1100;

/// What an engine needs to go on.
#[derive(Clone, Debug)]
pub(crate) enum State {
    Planes(Position),
    Pieces(Snapshot),
}

/// A run at one moment. [`Run::resume`](super::Run::resume) goes on from it, to any larger size.
///
/// ```
/// use caracole::place::{Checkpoint, Options, Run, Size};
///
/// let rule = "knight zebra".parse()?;
/// let mut short = Run::new(&rule, Size::Radius(100))?;
/// short.finish(&mut ())?;
/// let saved = Checkpoint::from_bytes(&short.checkpoint()?.to_bytes())?;
/// let extended = Run::resume(&saved, Size::Radius(300), &Options::default())?.finish(&mut ())?;
/// assert_eq!(extended, Run::new(&rule, Size::Radius(300))?.finish(&mut ())?);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint {
    rule: PlacementRule,
    counts: Counts,
    pub(super) state: State,
}

fn damaged(cause: &str) -> Error {
    bad_input!("the checkpoint is damaged: {cause}; delete it, and the run starts from an earlier one")
}

impl Checkpoint {
    pub(super) fn new(rule: PlacementRule, state: State) -> Result<Self> {
        let counts = match &state {
            State::Planes(position) => position.counts(&rule),
            State::Pieces(snapshot) => Some(snapshot.counts.clone()),
        };
        Ok(Self { counts: counts.ok_or_else(|| damaged("its counts do not add up"))?, rule, state })
    }

    /// The rule that was being played.
    pub fn rule(&self) -> &PlacementRule {
        &self.rule
    }

    /// The cells that were final. A resumed run sends the lines after them.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The first ring that a resumed run sends whole.
    pub fn ring(&self) -> u64 {
        if self.counts.cells == 0 { 0 } else { self.counts.radius + 1 }
    }

    /// Whether a run of this size passes through it.
    pub fn leads_to(&self, size: Size) -> bool {
        let (rounds, sent, exact_to) = match &self.state {
            State::Planes(position) => (position.rounds, self.counts.cells, None),
            State::Pieces(snapshot) => (self.rule.turns().rounds_in(snapshot.turns), snapshot.sent, snapshot.exact_to),
        };
        let is_exact =
            exact_to.is_none_or(|limit| size.radius(self.rule.board()).is_some_and(|radius| radius <= limit));
        is_exact
            && match size {
                Size::Radius(radius) => self.counts.radius <= radius,
                Size::Cells(cells) => sent == self.counts.cells && sent <= cells,
                Size::Pieces(wanted) => rounds < wanted,
            }
    }

    /// The contents of a checkpoint file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let written = match &self.state {
            State::Planes(position) => write(PLANES, &position.header(&self.rule), position.body()),
            State::Pieces(snapshot) => write(PIECES, &snapshot.header(&self.rule), snapshot.body()),
        };
        written.expect("writing to memory cannot fail")
    }

    /// Reads a checkpoint file, and refuses one that is damaged or comes from a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (version, header, compressed) = checked_parts(bytes)?;
        let mut body = BufReader::new(ZlibDecoder::new(compressed));
        if version == PLANES {
            let header: planes::Header = read_header(header)?;
            let rule = header.rule.parse()?;
            let position = Position::read(header, &rule, &mut body, compressed.len().saturating_mul(BEST_COMPRESSION))?;
            return Self::new(rule, State::Planes(position));
        }
        let header: pieces::Header = read_header(header)?;
        let rule = header.rule.parse()?;
        let snapshot = Snapshot::read(header, &rule, &mut body)?;
        Self::new(rule, State::Pieces(snapshot))
    }
}

fn write(version: u64, header: &impl Serialize, body: impl Iterator<Item = Vec<u8>>) -> std::io::Result<Vec<u8>> {
    let opening = format!("{MAGIC}{version}\n{}\n", serde_json::to_string(header)?);
    let mut encoder = ZlibEncoder::new(opening.into_bytes(), Compression::fast());
    for chunk in body {
        encoder.write_all(&chunk)?;
    }
    let mut bytes = encoder.finish()?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

fn read_header<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|_| damaged("its header is unreadable"))
}

/// The version, the header and the compressed body, once the version and the checksum are right.
fn checked_parts(bytes: &[u8]) -> Result<(u64, &[u8], &[u8])> {
    let split_line = |bytes: &'_ [u8]| bytes.iter().position(|&byte| byte == b'\n');
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or_else(|| damaged("it does not open as a checkpoint does"))?;
    let cut_short = || damaged("it is cut short");
    let (version, rest) = rest.split_at(split_line(rest).ok_or_else(cut_short)?);
    let version = match str::from_utf8(version).ok().and_then(|version| version.parse::<u64>().ok()) {
        Some(version @ (PLANES | PIECES)) => version,
        Some(newer) if newer > PIECES => {
            return Err(bad_input!(
                "this checkpoint has version {newer}, and this Caracole reads up to {PIECES}; upgrade it"
            ));
        }
        _ => return Err(damaged("its version is unreadable")),
    };
    let (rest, &checksum) = rest[1..].split_last_chunk().ok_or_else(cut_short)?;
    if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(checksum) {
        return Err(damaged("its checksum does not match"));
    }
    let (header, rest) = rest.split_at(split_line(rest).ok_or_else(cut_short)?);
    Ok((version, header, &rest[1..]))
}
