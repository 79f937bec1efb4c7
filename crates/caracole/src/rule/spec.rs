//! A rule as it was typed.

use serde::{Deserialize, Serialize};

use super::{WalkSpec, name};
use crate::Result;
use crate::board::{Board, BoardSpec};
use crate::error::bad_input;
use crate::piece::Piece;
use crate::text::quoted;

/// What the pieces of a rule do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Process {
    /// Armies take turns placing pieces.
    Place,
    /// A piece moves until it is trapped.
    Walk,
    /// Cells take Sprague-Grundy values.
    Mex,
}

impl Process {
    /// The command that runs it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Place => "place",
            Self::Walk => "walk",
            Self::Mex => "mex",
        }
    }
}

/// A rule as the command line, a file, the explorer or Python gives it. Nothing in it is checked yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleSpec {
    /// If absent, the command decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process: Option<Process>,
    /// The pieces in turn order, in any notation.
    pub pieces: Vec<String>,
    /// The name of the board; the spiral if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// Degrees by which the board is rotated anticlockwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotate: Option<i64>,
    /// Whether the board is mirrored in the x axis, before any rotation.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub mirror: bool,
    /// The lowest label; 0 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<u64>,
    /// Who bars whom, like `011,001,100`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bars: Option<String>,
    /// The armies' colours in pictures. They are no part of the canonical name.
    #[serde(alias = "colors", skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<String>,
    /// A board of one's own, instead of a named one. In a rule file it is the `[board]` table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbering: Option<BoardSpec>,
    /// How a walk chooses its moves.
    #[serde(skip_serializing_if = "is_default")]
    pub walk: WalkSpec,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl RuleSpec {
    /// Reads pieces, one a word, or a single canonical name.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self> {
        let pieces: Vec<String> = words.iter().map(|word| word.as_ref().trim().to_owned()).collect();
        match pieces.iter().find(|word| name::is_name(word)) {
            None => Ok(Self { pieces, ..Self::default() }),
            Some(word) if pieces.len() == 1 => name::read(word),
            Some(word) => Err(bad_input!("{} is a whole rule; give it alone, without other pieces", quoted(word))),
        }
    }

    /// The board that it describes.
    pub fn checked_board(&self) -> Result<Board> {
        let board = match (&self.board, &self.numbering) {
            (None, None) => Board::default(),
            (Some(name), None) => Board::named(name)?,
            (None, Some(own)) => Board::custom(own)?,
            (Some(_), Some(_)) => return Err(bad_input!("the rule names a board and defines one too; keep one")),
        };
        board.starting_at(self.first.unwrap_or(0))?.oriented(self.rotate.unwrap_or(0), self.mirror)
    }

    /// The board and the pieces, if the rule is meant for `process`.
    pub(crate) fn checked_for(&self, process: Process) -> Result<(Board, Vec<Piece>)> {
        if let Some(other) = self.process.filter(|&own| own != process) {
            return Err(bad_input!("this rule is for `{}`, not `{}`", other.name(), process.name()));
        }
        if self.pieces.is_empty() {
            return Err(bad_input!("the rule has no pieces; name at least one, such as knight"));
        }
        if self.bars.is_some() && process != Process::Place {
            return Err(bad_input!("only placements take `bars`; leave it out"));
        }
        if !is_default(&self.walk) && process != Process::Walk {
            let key = self.walk.fields().first().map_or("walk", |&(key, _)| key);
            return Err(bad_input!("only walks take `{key}`; leave it out"));
        }
        let board = self.checked_board()?;
        if board.overlay().is_some() && process != Process::Walk {
            return Err(bad_input!("the {} board repeats numbers, so only walks take it; try spiral", board.name()));
        }
        let pieces = self.pieces.iter().map(|text| Piece::parse(text, board.grid())).collect::<Result<_>>()?;
        Ok((board, pieces))
    }

    /// The spec of a checked rule: canonical spellings, and no key that holds its default.
    pub(crate) fn canonical(process: Process, board: &Board, pieces: &[Piece]) -> Self {
        let (rotation, mirror) = board.orientation();
        let numbering = board.definition();
        Self {
            process: Some(process),
            pieces: pieces.iter().map(Piece::to_string).collect(),
            board: (numbering.is_none() && board.name() != Board::default().name()).then(|| board.name().to_owned()),
            numbering,
            rotate: (rotation != 0).then_some(rotation.into()),
            mirror,
            first: (board.first() != 0).then_some(board.first() as u64),
            ..Self::default()
        }
    }
}
