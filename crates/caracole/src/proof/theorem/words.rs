//! The theorem for people, and for programs.

use serde::Serialize;

use super::{Formula, Sector, Theorem};
use crate::number::grouped;
use crate::piece::Piece;
use crate::proof::certificate::{LETTERS, Segment};
use crate::rule::army_name;
use crate::text::listed;

/// A longer period is not written out side by side, nor its counts formula by formula.
const SHORT_PERIOD: usize = 6;
/// Nor is a seam with a longer spelling.
const SHORT_SEAM: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Short,
    Full,
}

/// A theorem as data.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The rule's canonical name.
    pub rule: String,
    /// See [`Theorem::ring`].
    pub ring: u64,
    /// See [`Theorem::period`].
    pub period: u64,
    /// See [`Theorem::earliest_ring`].
    pub earliest_ring: Option<u64>,
    /// See [`Theorem::sectors`].
    pub sectors: Vec<Sector>,
    /// Each army's [`Theorem::formulas`].
    pub formulas: Vec<Vec<Formula>>,
    /// See [`Theorem::statement`].
    pub statement: String,
}

impl Theorem {
    /// All that it says, to serialise.
    pub fn summary(&self) -> Summary {
        Summary {
            rule: self.rule().name(),
            ring: self.ring(),
            period: self.period(),
            earliest_ring: self.earliest_ring(),
            sectors: self.sectors().to_vec(),
            formulas: (0..self.rule().armies()).map(|army| self.formulas(army)).collect(),
            statement: self.statement(),
        }
    }

    /// The claim in one sentence.
    pub fn headline(&self) -> String {
        let (ring, period) = (grouped(self.ring()), grouped(self.period()));
        format!("From ring {ring} on, the pattern repeats for ever, with period {period}.")
    }

    /// The theorem in words and formulas: a few paragraphs, laid out for a fixed-width font. Long parts are left out.
    pub fn statement(&self) -> String {
        self.in_words(Length::Short)
    }

    /// The theorem to quote: it defines its terms, and leaves out no cell and no formula.
    pub fn full_statement(&self) -> String {
        self.in_words(Length::Full)
    }

    fn in_words(&self, length: Length) -> String {
        let (period, headline) = (grouped(self.period()), self.headline());
        let mut opening =
            format!("{headline}\nThat is, ring r+{period} is ring r with some of its repeating stretches longer.");
        if let Some(ring) = self.earliest_ring().filter(|&ring| ring < self.ring()) {
            opening += &format!("\nBy simulation, it reaches back to ring {} and no further.", grouped(ring));
        }
        let setting = (length == Length::Full).then(|| self.setting());
        let parts = [self.sectors_in_words(), self.sides_in_words(length), self.counts_in_words(length)];
        [opening].into_iter().chain(setting).chain(parts).collect::<Vec<_>>().join("\n\n")
    }

    fn setting(&self) -> String {
        let rule = self.rule();
        let army = |(army, piece): (usize, &Piece)| {
            let barred = (0..rule.armies()).filter(|&other| rule.bars().bars(army, other));
            let barred: Vec<_> = barred.map(army_name).collect();
            let barred = if barred.is_empty() { "nobody".to_owned() } else { listed(&barred) };
            let leaps: Vec<_> = piece.leaps().iter().map(|leap| format!("({},{})", leap.dx, leap.dy)).collect();
            format!("\n  {} bars {barred}, and attacks at {}", army_name(army), leaps.join(" "))
        };
        let armies: String = rule.pieces().iter().enumerate().map(army).collect();
        let start = (0..3).filter_map(|index| rule.board().cell_at(index)).map(|cell| cell.to_string());
        format!(
            "The cells of the plane are numbered along the square spiral {}, ...\n\
             Ring r is the cells with max(|x|,|y|) = r. In label order it falls into four sides of 2r cells.\n\
             The armies take turns for ever, in the order below. Each places a piece on the lowest vacant cell\n\
             that is not attacked by a piece of an army that bars it.{armies}",
            start.collect::<Vec<_>>().join(", ")
        )
    }

    fn side_name(&self, side: usize) -> &'static str {
        let outward = self.rule().board().cell_at(2 * side as u128 + 1).expect("the spiral has every label");
        match (outward.x, outward.y) {
            (1, _) => "east",
            (-1, _) => "west",
            (_, 1) => "north",
            _ => "south",
        }
    }

    fn sectors_in_words(&self) -> String {
        let fraction =
            |(above, below): (u64, u64)| if below == 1 { above.to_string() } else { format!("{above}/{below}") };
        let range = |sector: &Sector| format!("{} to {}", fraction(sector.from), fraction(sector.to));
        let width = self.sectors().iter().map(|sector| range(sector).len()).max().unwrap_or(0);
        let row = |sector: &Sector| {
            let side = if sector.from.0 == 0 { self.side_name(sector.side - 1) } else { "" };
            format!("\n  {side:5}  {:width$}  {}", range(sector), shares_in_words(&sector.shares))
        };
        let rows: String = self.sectors().iter().map(row).collect();
        format!("Along each side, in label order, apart from seams of constant width:{rows}")
    }

    fn sides_in_words(&self, length: Length) -> String {
        let lines = &self.certificate().lines;
        if length == Length::Short && lines.len() > 4 * SHORT_PERIOD {
            return "`caracole prove --full` lists every cell of every side.".to_owned();
        }
        let spelled: Vec<String> = lines.iter().map(|line| spell(line, length)).collect();
        let key: Vec<_> = (0..self.rule().armies())
            .map(|army| format!("{} {}", char::from(LETTERS[army + 1]), army_name(army)))
            .collect();
        let mut text =
            format!("Cell by cell, for t = 0, 1, 2, ... ({}, . empty; w^n is w, n times over):", key.join(", "));
        for (number, side) in spelled.iter().enumerate() {
            if number % 4 == 0 {
                text += &format!("\n  ring {}", sum_with_t(self.ring() + number as u64 / 4, self.period()));
            }
            text += &format!("\n    {:5}  {side}", self.side_name(number % 4));
        }
        if spelled.iter().any(|side| side.contains('[')) {
            text += "\nThe cells in brackets are the same for every t; `caracole prove --full` lists them.";
        }
        text
    }

    fn counts_in_words(&self, length: Length) -> String {
        let mut text = format!("Pieces within radius R, for every R >= {}:", self.ring() - 1);
        let width = (0..self.rule().armies()).map(|army| army_name(army).len()).max().unwrap_or(0);
        for army in 0..self.rule().armies() {
            let (name, formulas) = (army_name(army), self.formulas(army));
            let cases = formulas.len();
            let shown = if length == Length::Short && cases > SHORT_PERIOD { 1 } else { cases };
            for (remainder, formula) in formulas.iter().enumerate().take(shown) {
                text += &format!("\n  {:width$}  {formula}", if remainder == 0 { &name } else { "" });
                if cases > 1 {
                    text += &format!("  if R mod {cases} = {remainder}");
                }
            }
            if shown < cases {
                text += "; --full has the other remainders";
            }
        }
        text
    }
}

fn shares_in_words(shares: &[f64]) -> String {
    let held = shares.iter().enumerate().filter(|&(_, &share)| share > 0.0);
    let percent = |share: f64| format!("{:.2}", 100.0 * share).trim_end_matches('0').trim_end_matches('.').to_owned();
    let held: Vec<String> = held.map(|(army, &share)| format!("{}% {}", percent(share), army_name(army))).collect();
    if held.is_empty() { "empty".to_owned() } else { listed(&held) }
}

fn spell(line: &[Segment], length: Length) -> String {
    let power = |segment: &Segment| {
        let word = segment.spelling();
        let base = if word.len() == 1 { word.clone() } else { format!("({word})") };
        match (segment.repeats, segment.growth) {
            (1, 0) => word,
            (repeats, 0) => format!("{base}^{repeats}"),
            (repeats, growth) => format!("{base}^({})", sum_with_t(repeats.into(), growth.into())),
        }
    };
    let stretch = |segments: &[Segment]| {
        let spelling = segments.iter().map(power).collect::<Vec<_>>().join(" ");
        let cells: usize = segments.iter().map(|segment| segment.word.len() * segment.repeats as usize).sum();
        let is_left_out = length == Length::Short && segments[0].growth == 0 && spelling.len() > SHORT_SEAM;
        if is_left_out { format!("[{cells} cells]") } else { spelling }
    };
    line.chunk_by(|left, right| left.growth == 0 && right.growth == 0).map(stretch).collect::<Vec<_>>().join(" ")
}

fn sum_with_t(start: u64, step: u64) -> String {
    let term = if step == 1 { "t".to_owned() } else { format!("{step}t") };
    if start == 0 { term } else { format!("{start}+{term}") }
}
