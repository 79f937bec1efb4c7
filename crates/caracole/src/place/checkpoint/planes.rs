//! Version 1: the band of lines round the cursors, as bit planes. The line engine writes it.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::damaged;
use crate::Result;
use crate::board::Lines;
use crate::place::lines::Leapers;
use crate::place::{Counts, MAX_RADIUS};
use crate::rule::PlacementRule;

/// The pieces that can still affect a run, between two rounds.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub rounds: u64,
    /// The line with which every army's words begin.
    pub first_line: u64,
    /// How many lines have been sent on.
    pub final_lines: u64,
    /// Those of the rule's [`Leapers`].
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
    pub(crate) fn start(armies: usize) -> Self {
        Self {
            rounds: 0,
            first_line: 0,
            final_lines: 0,
            armies: vec![ArmyPosition { line: 0, words: vec![0] }; armies],
        }
    }

    /// An army's plane on each line up to its own.
    pub(crate) fn planes(&self, lines: Lines, army: usize) -> impl Iterator<Item = (u64, &[u64])> {
        let mut rest = &self.armies[army].words[..];
        let next = move |line| Some((line, rest.split_off(..lines.span(line).len.div_ceil(64))?));
        (self.first_line..=self.armies[army].line).map_while(next)
    }

    /// The counts of the lines that were sent on; `None` if the numbers cannot be.
    pub(super) fn counts(&self, rule: &PlacementRule) -> Option<Counts> {
        let leapers = Leapers::of(rule)?;
        let lines = leapers.lines;
        let mut armies = vec![0; rule.armies()];
        for (number, army) in leapers.armies.iter().enumerate() {
            let later = self.planes(lines, number).filter(|&(line, _)| line >= self.final_lines);
            let later = later.flat_map(|(_, plane)| plane).map(|word| u64::from(word.count_ones())).sum();
            armies[army.plays_for] += leapers.time_after(self.rounds).pieces_of(number).checked_sub(later)?;
        }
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
pub(super) struct Header {
    pub rule: String,
    rounds: u64,
    first_line: u64,
    final_lines: u64,
    cursor_lines: Vec<u64>,
}

impl Position {
    pub(super) fn header(&self, rule: &PlacementRule) -> Header {
        let Self { rounds, first_line, final_lines, ref armies } = *self;
        let cursor_lines = armies.iter().map(|army| army.line).collect();
        Header { rule: rule.name(), rounds, first_line, final_lines, cursor_lines }
    }

    pub(super) fn body(&self) -> impl Iterator<Item = Vec<u8>> {
        let chunks = self.armies.iter().flat_map(|army| army.words.chunks(1 << 13));
        chunks.map(|words| words.iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    /// The body holds at most `allowance` bytes.
    pub(super) fn read(
        header: Header,
        rule: &PlacementRule,
        body: &mut impl Read,
        mut allowance: usize,
    ) -> Result<Self> {
        let Leapers { lines, armies, .. } =
            Leapers::of(rule).ok_or_else(|| damaged("its rule does not go by lines"))?;
        let last_line = 2 * MAX_RADIUS * lines.sides_per_ring();
        let in_order =
            |&line: &u64| header.first_line <= header.final_lines && (header.final_lines..last_line).contains(&line);
        if header.cursor_lines.len() != armies.len() || !header.cursor_lines.iter().all(in_order) {
            return Err(damaged("its cursors are out of place"));
        }
        let mut read_army = |line: u64| {
            let mut words = Vec::new();
            for len in (header.first_line..=line).map(|line| lines.span(line).len.div_ceil(64) * 8) {
                allowance = allowance.checked_sub(len)?;
                let mut plane = vec![0; len];
                body.read_exact(&mut plane).ok()?;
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
        Ok(position)
    }
}
