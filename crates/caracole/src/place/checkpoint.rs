//! The state of a run, to resume or extend it, and its file format.
//!
//! A file is the line `caracole checkpoint 1`, a line of JSON, the armies' planes as one zlib stream of
//! little-endian words, and the CRC-32 of all that, little-endian.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::{Counts, MAX_RADIUS, Size};
use crate::board::Lines;
use crate::error::bad_input;
use crate::rule::PlacementRule;
use crate::{Error, Result};

const MAGIC: &str = "caracole checkpoint ";
const VERSION: u64 = 1;

/// Deflate never shrinks anything more than this many times.
const BEST_COMPRESSION: usize = 1100;

/// The pieces that can still affect a run, between two rounds.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub rounds: u64,
    /// The line with which every army's words begin.
    pub first_line: u64,
    /// How many lines have been sent on.
    pub final_lines: u64,
    pub armies: Vec<ArmyPosition>,
}

#[derive(Clone, Debug)]
pub(crate) struct ArmyPosition {
    /// The line that holds its cursor.
    pub line: u64,
    /// Its planes up to that line, one after the other.
    pub words: Vec<u64>,
}

impl Position {
    /// The empty board.
    pub(super) fn start(armies: usize) -> Self {
        Self {
            rounds: 0,
            first_line: 0,
            final_lines: 0,
            armies: vec![ArmyPosition { line: 0, words: vec![0] }; armies],
        }
    }

    /// An army's plane on each line up to its own.
    pub(super) fn planes(&self, lines: Lines, army: usize) -> impl Iterator<Item = (u64, &[u64])> {
        let mut rest = &self.armies[army].words[..];
        let next = move |line| Some((line, rest.split_off(..lines.span(line).len.div_ceil(64))?));
        (self.first_line..=self.armies[army].line).map_while(next)
    }

    /// The counts of the lines that were sent on; `None` if the numbers cannot be.
    fn counts(&self, lines: Lines) -> Option<Counts> {
        let count = |army| {
            let later = self.planes(lines, army).filter(|&(line, _)| line >= self.final_lines);
            self.rounds.checked_sub(later.flat_map(|(_, plane)| plane).map(|word| u64::from(word.count_ones())).sum())
        };
        let armies: Vec<u64> = (0..self.armies.len()).map(count).collect::<Option<_>>()?;
        let cells = lines.span(self.final_lines).label as u64;
        let empty = armies.iter().try_fold(cells, |rest, &count| rest.checked_sub(count))?;
        Some(Counts { cells, empty, armies, radius: lines.span(self.final_lines.saturating_sub(1)).ring })
    }

    /// Whether every piece lies on its line, and no two share a cell.
    fn is_possible(&self, lines: Lines) -> bool {
        let mut taken = vec![0; self.armies.iter().map(|army| army.words.len()).max().unwrap_or(0)];
        let fits = |(line, plane): (u64, &[u64])| {
            plane.last().is_some_and(|word| word >> ((lines.span(line).len - 1) % 64) <= 1)
        };
        let mut is_alone = |words: &[u64]| {
            taken.iter_mut().zip(words).all(|(taken, word)| std::mem::replace(taken, *taken | word) & word == 0)
        };
        (0..self.armies.len()).all(|army| self.planes(lines, army).all(fits) && is_alone(&self.armies[army].words))
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    rule: String,
    rounds: u64,
    first_line: u64,
    final_lines: u64,
    cursor_lines: Vec<u64>,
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
    pub(super) position: Position,
}

fn damaged(cause: &str) -> Error {
    bad_input!("the checkpoint is damaged: {cause}; delete it, and the run starts from an earlier one")
}

impl Checkpoint {
    pub(super) fn new(rule: PlacementRule, position: Position) -> Result<Self> {
        let counts = rule.board().lines().and_then(|lines| position.counts(lines));
        Ok(Self { counts: counts.ok_or_else(|| damaged("its counts do not add up"))?, rule, position })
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
    #[doc(hidden)]
    pub fn leads_to(&self, size: Size) -> bool {
        match size {
            Size::Radius(radius) => self.counts.radius <= radius,
            Size::Cells(cells) => self.counts.cells <= cells,
            Size::Pieces(rounds) => self.position.rounds < rounds,
        }
    }

    /// The contents of a checkpoint file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Position { rounds, first_line, final_lines, ref armies } = self.position;
        let cursor_lines = armies.iter().map(|army| army.line).collect();
        let header = Header { rule: self.rule.name(), rounds, first_line, final_lines, cursor_lines };
        let write = || -> std::io::Result<Vec<u8>> {
            let opening = format!("{MAGIC}{VERSION}\n{}\n", serde_json::to_string(&header)?);
            let mut encoder = ZlibEncoder::new(opening.into_bytes(), Compression::fast());
            for words in armies.iter().flat_map(|army| army.words.chunks(1 << 13)) {
                encoder.write_all(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())?;
            }
            encoder.finish()
        };
        let mut bytes = write().expect("writing to memory cannot fail");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a checkpoint file, and refuses one that is damaged or comes from a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (header, compressed) = checked_parts(bytes)?;
        let rule: PlacementRule = header.rule.parse()?;
        let lines = rule.board().lines().ok_or_else(|| damaged("its board has no lines"))?;
        let last_line = 2 * MAX_RADIUS * lines.sides_per_ring();
        let in_order =
            |&line: &u64| header.first_line <= header.final_lines && (header.final_lines..last_line).contains(&line);
        if header.cursor_lines.len() != rule.armies() || !header.cursor_lines.iter().all(in_order) {
            return Err(damaged("its cursors are out of place"));
        }
        let (mut decoder, mut allowance) = (ZlibDecoder::new(compressed), compressed.len() * BEST_COMPRESSION);
        let mut read_army = |line: u64| {
            let mut words = Vec::new();
            for len in (header.first_line..=line).map(|line| lines.span(line).len.div_ceil(64) * 8) {
                allowance = allowance.checked_sub(len)?;
                let mut plane = vec![0; len];
                decoder.read_exact(&mut plane).ok()?;
                words.extend(plane.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
            }
            Some(ArmyPosition { line, words })
        };
        let armies = header.cursor_lines.iter().map(|&line| read_army(line)).collect::<Option<_>>();
        let armies = armies.ok_or_else(|| damaged("some of its lines are missing"))?;
        let position =
            Position { rounds: header.rounds, first_line: header.first_line, final_lines: header.final_lines, armies };
        if !position.is_possible(lines) {
            return Err(damaged("its pieces are out of place"));
        }
        Self::new(rule, position)
    }
}

/// The header and the compressed planes, once the version and the checksum are right.
fn checked_parts(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let split_line = |bytes: &'_ [u8]| bytes.iter().position(|&byte| byte == b'\n');
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or_else(|| damaged("it does not open as a checkpoint does"))?;
    let cut_short = || damaged("it is cut short");
    let (version, rest) = rest.split_at(split_line(rest).ok_or_else(cut_short)?);
    match str::from_utf8(version).ok().and_then(|version| version.parse::<u64>().ok()) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(bad_input!(
                "this checkpoint has version {newer}, and this Caracole reads {VERSION}; upgrade it"
            ));
        }
        _ => return Err(damaged("its version is unreadable")),
    }
    let (rest, &checksum) = rest[1..].split_last_chunk().ok_or_else(cut_short)?;
    if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(checksum) {
        return Err(damaged("its checksum does not match"));
    }
    let (header, rest) = rest.split_at(split_line(rest).ok_or_else(cut_short)?);
    Ok((serde_json::from_slice(header).map_err(|_| damaged("its header is unreadable"))?, &rest[1..]))
}
