//! A rule as it was typed, and the table of its keys.
//!
//! To add a key, add its row here. The checked rules take these structs apart field by field, and the engines and the
//! prover do the same to the checked rules, so the compiler then shows each place that must handle or decline it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::keys::{is_default, keys, number, read_field};
use super::{Key, Topic, name, tables};
use crate::Result;
use crate::board::{Board, BoardSpec};
use crate::error::bad_input;
use crate::piece::{self, Piece};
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

impl std::str::FromStr for Process {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = [Self::Place, Self::Walk, Self::Mex].into_iter().find(|process| process.name() == text);
        found.ok_or_else(|| bad_input!("{} is no process; write place, walk or mex", quoted(text)).at("process"))
    }
}

keys! {
    /// A rule as the command line, a file, the explorer or Python gives it. Nothing in it is checked yet.
    pub struct RuleSpec at [] {
        /// If absent, the command decides.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub process: Option<Process>,
        /// The piece of each army or walker, in any notation.
        pub pieces: Vec<String>,
        /// The armies' colours in pictures. They are no part of the canonical name.
        #[serde(alias = "colors", skip_serializing_if = "Vec::is_empty")]
        pub colours: Vec<String>,
        /// The name of a set of colours for the armies. Like `colours`, it is no part of the canonical name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub palette: Option<String>,
        /// The colour of empty cells in pictures.
        #[serde(rename = "empty-colour", alias = "empty-color", skip_serializing_if = "Option::is_none")]
        pub empty_colour: Option<String>,
        /// A board of one's own, instead of a named one. In a rule file it is the `[board]` table.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub numbering: Option<BoardSpec>,
        /// How a walk chooses its moves.
        #[serde(skip_serializing_if = "is_default")]
        pub walk: WalkSpec,
        ;
        /// The board: a name, or a rule file that has one [default: spiral].
        Board "board" "BOARD" => board: Option<String>,
        /// Rotate the board anticlockwise.
        Board "rotate" "DEGREES" => rotate: Option<i64>,
        /// Mirror the board in the x axis, before any rotation.
        Board "mirror" => mirror: bool,
        /// The lowest label [default: 0].
        Board "first" "LABEL" => first: Option<u64>,
        /// Let expressions call the terms of a file by name, as in v(label); repeat it for more tables.
        Board "table" "v=FILE" => table: Option<String>,
        /// Who bars whom: a matrix like 011,001,100, edges like '1>2,2>3', or cycle [default: all bar all others].
        Placement "bars" "MATRIX" => bars: Option<String>,
        /// The armies of one round, in order, like 1,2,2,1,2 [default: each once].
        Placement "turns" "LIST" => turns: Option<String>,
        /// Give each army its own copy of the numbering, turned to start this way, like east,west:cw.
        Placement "facing" "LIST" => facing: Option<String>,
        /// A rider's attack ends at the first piece in its way.
        Placement "blocked" => blocked: bool,
    }
}

keys! {
    /// The `[walk]` table of a rule. Numbers are kept as text, so that they may hold a sweep's `{n}`.
    pub struct WalkSpec at [walk] {
        ;
        /// Start on this label [default: the lowest].
        Walk "start" "LABEL" replaces "start-cell" written_by "number" => start: Option<String>,
        /// Start on this cell.
        Walk "start-cell" "X,Y" replaces "start" => start_cell: Option<String>,
        /// Cut the board down to its first N labels.
        Walk "cells" "N" replaces "radius" written_by "number" => cells: Option<String>,
        /// Cut the board down to rings 0 to R.
        Walk "radius" "R" replaces "cells" written_by "number" => radius: Option<String>,
        /// Expressions separated by commas: the least tuple wins, and the label breaks any tie.
        Walk "prefer" "KEYS" => prefer: Option<String>,
        /// A condition that every move must meet.
        Walk "allow" "TEST" => allow: Option<String>,
        /// Riders take at most N steps, and `anywhere` looks at most N cells each way.
        Walk "range" "N" written_by "number" => range: Option<String>,
        /// A cell may be visited N times [default: 1; no limit if an expression uses `visits`].
        Walk "visits" "N" written_by "number" => visits: Option<String>,
        /// After each move, push the piece on by this much; both cells count as visited.
        Walk "shift" "DX,DY" => shift: Option<String>,
        /// The shortest move wins, before any preference.
        Walk "nearest" => nearest: bool,
        /// Riders cannot pass over visited cells.
        Walk "blocked" => blocked: bool,
        /// Riders stop at the first cell that they may land on.
        Walk "stop-first" => stop_first: bool,
        /// With no move left, retreat along the route.
        Walk "backtrack" => backtrack: bool,
        /// Head for the lowest unvisited label, by a shortest route through unvisited cells.
        Walk "seek" => seek: bool,
        /// Head for each number n that passes this test, in turn, by a shortest route that may cross visited cells.
        Walk "targets" "TEST" => targets: Option<String>,
        /// The number on a cell, for the targets [default: label].
        Walk "value" "EXPR" => value: Option<String>,
    }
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

    /// [`from_words`](Self::from_words) for words that a person typed, who may mean two armies by `knight+knight`.
    pub fn from_typed_words(words: &[impl AsRef<str>]) -> Result<Self> {
        let spec = Self::from_words(words)?;
        spec.each_piece(refuse_doubled)?;
        Ok(spec)
    }

    /// Takes over the board of another rule, with its orientation, first label and tables.
    pub fn take_board(&mut self, other: &Self) -> Result<()> {
        if other.pieces.is_empty() && other.board.is_none() && other.numbering.is_none() {
            return Err(bad_input!("the file has no board; give it a [board] table, or board = \"NAME\"").at("board"));
        }
        let keys = Key::all().filter(|key| key.topic == Topic::Board);
        let changes =
            keys.map(|key| (key, key.get(other))).filter(|(key, value)| value.is_some() || key.name == "board");
        self.amend(&changes.collect::<Vec<_>>())?;
        self.numbering.clone_from(&other.numbering);
        Ok(())
    }

    /// Spells out stored pieces like `fQ`, which may no longer be typed. Says what each now reads.
    pub(super) fn respell_pieces(&mut self) -> Vec<String> {
        let note = |text: &mut String| {
            let plain = piece::respelt(text)?;
            let note = format!("{} is read as {plain}; XBoard gives it other moves", quoted(text));
            *text = plain;
            Some(note)
        };
        self.pieces.iter_mut().filter_map(note).collect()
    }

    /// The board that it describes.
    pub fn checked_board(&self) -> Result<Board> {
        let tables = self.checked_tables()?;
        let board = match (&self.board, &self.numbering) {
            (None, None) => Ok(Board::default()),
            (Some(name), None) => Board::named(name),
            (None, Some(own)) => Board::custom_with(own, &tables),
            (Some(_), Some(_)) => Err(bad_input!("the rule names a board and defines one too; keep one")),
        };
        let board = board.map_err(|error| error.at("board"))?.with_tables(tables);
        board.starting_at(self.first.unwrap_or(0))?.oriented(self.rotate.unwrap_or(0), self.mirror)
    }

    /// The board, for a process that needs each cell to have a number of its own.
    pub(super) fn board_without_repeats(&self) -> Result<Board> {
        let board = self.checked_board()?;
        if board.overlay().is_some() {
            let name = board.name();
            return Err(bad_input!("the {name} board repeats numbers, so only walks take it; try spiral").at("board"));
        }
        Ok(board)
    }

    /// Reads each of the pieces. An error blames the one at fault.
    pub(super) fn each_piece<P>(&self, read: impl Fn(&str) -> Result<P>) -> Result<Vec<P>> {
        let pieces = self.pieces.iter().enumerate();
        pieces.map(|(item, text)| read(text).map_err(|error| error.at_item("pieces", item))).collect()
    }

    /// The spec of a checked rule: canonical spellings, and no key that holds its default.
    pub(crate) fn canonical(process: Process, board: &Board, pieces: Vec<String>) -> Self {
        let (rotation, mirror) = board.orientation();
        let numbering = board.definition();
        Self {
            process: Some(process),
            pieces,
            board: (numbering.is_none() && board.name() != Board::default().name()).then(|| board.name().to_owned()),
            numbering,
            rotate: (rotation != 0).then_some(rotation.into()),
            mirror,
            table: tables::called(board.tables(), |table| board.is_defined_by(table)),
            first: (board.first() != 0).then_some(board.first() as u64),
            ..Self::default()
        }
    }
}

/// Other programs join armies with a plus, so a union that adds nothing is probably meant as several armies.
fn refuse_doubled(text: &str) -> Result<()> {
    let parts: Vec<&str> = text.split('+').map(str::trim).collect();
    let mut seen = HashSet::new();
    match parts
        .iter()
        .find(|part| !part.is_empty() && !part.contains('{') && !seen.insert(part.parse::<Piece>().map_err(|_| **part)))
    {
        None => Ok(()),
        Some(part) => Err(bad_input!(
            "{} is one piece with the moves of {part} twice; for {} armies, put spaces between them: {}",
            quoted(text),
            parts.len(),
            parts.join(" ")
        )),
    }
}
