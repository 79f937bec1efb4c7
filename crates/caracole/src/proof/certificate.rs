//! The certificate: a rule, and the pattern that is claimed for it. Reading one checks its form, not its truth.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::check::Game;
use crate::error::bad_input;
use crate::number::{bytes, counted, grouped};
use crate::place::MAX_RADIUS;
use crate::rule::{MAX_ARMIES, PlacementRule};
use crate::text::{self, quoted};
use crate::{Error, Result};

pub(super) const FORMAT: &str = "caracole-certificate";
/// Version 1 is for plain rules on the square spiral. Version 2 adds other boards, turn orders and cycles.
/// This one is for walks.
pub(super) const WALK_VERSION: u64 = 3;

/// What a word is written with: a dot for an empty cell, then one character for each army.
pub(super) const LETTERS: &[u8; 33] = b".123456789abcdefghijklmnopqrstuvw";

/// Bounds the checker's tables, which hold a few numbers for each segment and army.
const MAX_ENTRIES: usize = 8_000_000;
const MAX_WORD: usize = 100_000;

/// A word, written `repeats + growth * t` times over on the ring that lies t periods further out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Segment {
    /// 0 for an empty cell, k for the k-th army.
    pub word: Vec<u8>,
    pub repeats: u32,
    pub growth: u32,
}

impl Segment {
    pub(super) fn spelling(&self) -> String {
        self.word.iter().map(|&cell| char::from(LETTERS[usize::from(cell)])).collect()
    }
}

/// A claim that a rule follows a pattern from some ring on. A [`Verification`](super::Verification) decides it.
#[derive(Clone, Debug, PartialEq)]
pub struct Certificate {
    pub(super) game: Arc<Game>,
    pub(super) ring: u64,
    /// How many cells each army of the plain game holds inside `ring`.
    pub(super) counts: Vec<u64>,
    /// The sides of each ring of one period, in label order.
    pub(super) lines: Arc<[Vec<Segment>]>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Armies {
    counts: Vec<IgnoredAny>,
}

type WrittenSide = Vec<(String, u32, u32)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    rule: String,
    ring: u64,
    period: u64,
    counts: Vec<u64>,
    rings: Vec<Vec<WrittenSide>>,
}

impl Certificate {
    /// No certificate file is larger.
    pub const MAX_BYTES: u64 = 32_000_000;

    /// Reads a certificate from the bytes of its file.
    pub fn from_json(file: &[u8]) -> Result<Self> {
        let (text, version) = opened(file)?;
        if version == WALK_VERSION {
            return Err(bad_input!("this certificate is about a walk, and one about a placement is needed"));
        }
        let written: Written = serde_json::from_str(&text).map_err(malformed)?;
        let game = Arc::new(Game::of(&written.rule.parse()?)?);
        if version != version_for(&game) {
            return Err(bad_input!("a certificate of this rule has version {}, not {version}", version_for(&game)));
        }
        if written.rings.iter().any(|ring| ring.len() != game.sides.count()) {
            return Err(bad_input!("each ring of the certificate must list {}", counted(game.sides.count(), "side")));
        }
        if written.period != written.rings.len() as u64 {
            let (period, rings) = (written.period, written.rings.len());
            return Err(bad_input!(
                "the certificate's period is {period}, but it lists {rings} rings; they must agree"
            ));
        }
        let sides = written.rings.into_iter().flatten();
        let lines = sides.map(|side| side.into_iter().map(|segment| read_segment(segment, &game.plain)).collect());
        let lines = lines.collect::<Result<_>>()?;
        let certificate = Self { game, ring: written.ring, counts: written.counts, lines };
        certificate.check_limits()?;
        Ok(certificate)
    }

    /// The text of its file, with one side of a ring on each line.
    pub fn to_json(&self) -> String {
        let side = |line: &Vec<Segment>| {
            json(&line.iter().map(|segment| (segment.spelling(), segment.repeats, segment.growth)).collect::<Vec<_>>())
        };
        let ring = |sides: &[Vec<Segment>]| sides.iter().map(side).collect::<Vec<_>>().join(",\n     ");
        let fields = [
            ("format", json(&FORMAT)),
            ("version", json(&version_for(&self.game))),
            ("rule", json(&self.rule().name())),
            ("ring", json(&self.ring)),
            ("period", json(&self.period())),
            ("counts", json(&self.counts)),
            (
                "rings",
                format!(
                    "[\n    [{}]\n  ]",
                    self.lines.chunks(self.game.sides.count()).map(ring).collect::<Vec<_>>().join("],\n    [")
                ),
            ),
        ];
        object(&fields)
    }

    /// The rule that it is about.
    pub fn rule(&self) -> &PlacementRule {
        &self.game.rule
    }

    /// The ring from which it claims the pattern.
    pub fn ring(&self) -> u64 {
        self.ring
    }

    /// How many rings one period of the pattern has.
    pub fn period(&self) -> u64 {
        (self.lines.len() / self.game.sides.count()) as u64
    }

    /// The same pattern with the allies of the plain game put together, as the rule's own armies.
    pub(super) fn by_army(&self) -> Self {
        let army_of = &self.game.army_of;
        let mut counts = vec![0; self.rule().armies()];
        army_of.iter().zip(&self.counts).for_each(|(&army, count)| counts[army] += count);
        let cell = |&cell: &u8| usize::from(cell).checked_sub(1).map_or(0, |ally| army_of[ally] as u8 + 1);
        let segment = |segment: &Segment| Segment { word: segment.word.iter().map(cell).collect(), ..*segment };
        let lines = self.lines.iter().map(|line| line.iter().map(segment).collect()).collect();
        Self { counts, lines, ..self.clone() }
    }

    /// About how much memory it takes together with the checker's tables.
    pub(super) fn bytes_to_check(&self) -> u64 {
        let segments = || self.lines.iter().flatten();
        bytes_to_check(segments().count(), segments().map(|segment| segment.word.len()).sum(), self.counts.len())
    }

    /// No less than that, for a file that has not been read.
    pub(super) fn bytes_to_check_file(file: &[u8]) -> u64 {
        let words = file.iter().filter(|&&byte| byte == b'"').count() / 2;
        let armies = serde_json::from_slice(file).map_or(1, |Armies { counts }| counts.len().min(MAX_ARMIES));
        bytes_to_check(words, file.len(), armies)
    }

    /// Whether its file is sure to be one that can be read back.
    pub(super) fn fits_in_a_file(&self) -> bool {
        let words = || self.lines.iter().flatten().map(|segment| segment.word.len());
        let size =
            10_000 + self.rule().name().len() + 10 * self.lines.len() + words().map(|len| len + 24).sum::<usize>();
        size as u64 <= Self::MAX_BYTES && words().all(|len| len <= MAX_WORD)
    }

    /// The checker relies on these bounds.
    pub(super) fn check_limits(&self) -> Result<()> {
        let armies = self.game.plain.armies();
        if !(1..=MAX_RADIUS).contains(&self.ring) {
            return Err(bad_input!("the certificate's ring must be from 1 to {}", grouped(MAX_RADIUS)));
        }
        if !(1..=MAX_RADIUS).contains(&self.period()) {
            return Err(bad_input!("the certificate's period must be from 1 to {}", grouped(MAX_RADIUS)));
        }
        if self.counts.len() != armies {
            return Err(bad_input!("the certificate needs one count for each of its {armies} armies"));
        }
        let most = MAX_ENTRIES / (armies + 4);
        if self.lines.iter().map(Vec::len).sum::<usize>() > most {
            return Err(bad_input!("the certificate has too many segments; the limit is {}", grouped(most)));
        }
        Ok(())
    }
}

/// The text of a certificate of any kind, and its version.
pub(super) fn opened(file: &[u8]) -> Result<(String, u64)> {
    if file.len() as u64 > Certificate::MAX_BYTES {
        return Err(bad_input!("the certificate is over the limit of {}", bytes(Certificate::MAX_BYTES.into())));
    }
    let text = text::decode(file)?;
    let Header { format, version } = serde_json::from_str(&text).map_err(malformed)?;
    if format != FORMAT {
        return Err(bad_input!("this is a {} file, not a certificate; `caracole prove` writes one", quoted(&format)));
    }
    if !(1..=WALK_VERSION).contains(&version) {
        return Err(bad_input!(
            "the certificate has version {version}, and this Caracole reads 1 to {WALK_VERSION}; try a newer Caracole"
        ));
    }
    Ok((text, version))
}

/// The version that a file gives, if it gives one. A clean file is not copied.
pub(super) fn version_of(file: &[u8]) -> Option<u64> {
    serde_json::from_slice(file).ok().map(|header: Header| header.version).or_else(|| Some(opened(file).ok()?.1))
}

fn version_for(game: &Game) -> u64 {
    if game.is_plain() && game.rule.board().name() == "spiral" { 1 } else { 2 }
}

fn bytes_to_check(segments: usize, letters: usize, armies: usize) -> u64 {
    segments as u64 * (450 + 64 * armies as u64) + 3 * letters as u64
}

fn read_segment((spelling, repeats, growth): (String, u32, u32), rule: &PlacementRule) -> Result<Segment> {
    let letters = &LETTERS[..=rule.armies()];
    let cell = |letter| letters.iter().position(|&known| known == letter).map(|cell| cell as u8);
    let word: Option<Vec<u8>> = spelling.bytes().map(cell).collect();
    match word {
        Some(word) if (1..=MAX_WORD).contains(&word.len()) => Ok(Segment { word, repeats, growth }),
        _ => Err(bad_input!(
            "the certificate has the word {}; a word is 1 to {} of the characters {}",
            quoted(&spelling),
            grouped(MAX_WORD),
            String::from_utf8_lossy(letters)
        )),
    }
}

pub(super) fn malformed(error: serde_json::Error) -> Error {
    let fix = if error.is_eof() { "the file is cut off, so copy it again" } else { "`caracole prove` writes one" };
    // The message repeats whatever text stood in the wrong place, however long.
    let cause: String = error.to_string().chars().filter(|letter| !letter.is_control()).take(200).collect();
    bad_input!("this is not a certificate ({cause}); {fix}")
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("numbers and strings can be written")
}

/// A JSON object with one field a line.
pub(super) fn object(fields: &[(&str, String)]) -> String {
    let lines: Vec<_> = fields.iter().map(|(name, value)| format!("  \"{name}\": {value}")).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}
