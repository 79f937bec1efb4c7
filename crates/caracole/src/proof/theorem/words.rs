//! The theorem for people, and for programs.

use serde::Serialize;

use super::{Formula, Sector, Theorem};
use crate::board::{Board, Side};
use crate::number::grouped;
use crate::pattern::{Shares, side_name};
use crate::piece::Piece;
use crate::proof::certificate::{LETTERS, Segment};
use crate::proof::check::{Game, Sides};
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
    /// See [`Theorem::densities`].
    pub densities: Shares<String>,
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
            densities: self.densities(),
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
        let Shares { empty, armies } = self.densities();
        let armies = armies.iter().enumerate().map(|(army, share)| format!("{} {share}", army_name(army)));
        let densities = armies.chain([format!("empty {empty}")]).collect::<Vec<_>>().join(", ");
        let opening = format!(
            "{headline}\nThat is, ring r+{period} is ring r with some of its repeating stretches longer.\n\
             The densities tend to: {densities}."
        );
        let setting = (length == Length::Full).then(|| self.setting());
        let parts = [self.sectors_in_words(), self.sides_in_words(length), self.counts_in_words(length)];
        [opening].into_iter().chain(setting).chain(parts).collect::<Vec<_>>().join("\n\n")
    }

    fn setting(&self) -> String {
        let Game { rule, plain, army_of, .. } = &*self.certificate().game;
        let turn = |(&army, piece): (&usize, &Piece)| {
            let barred = (0..rule.armies()).filter(|&other| rule.bars().bars(army, other));
            let barred: Vec<_> = barred.map(army_name).collect();
            let barred = if barred.is_empty() { "nobody".to_owned() } else { listed(&barred) };
            let leaps: Vec<_> = piece.leaps().iter().map(|leap| format!("({},{})", leap.dx, leap.dy)).collect();
            format!("\n  {} bars {barred}, and attacks at {}", army_name(army), leaps.join(" "))
        };
        let turns: String = army_of.iter().zip(plain.all_pieces()).map(turn).collect();
        format!(
            "{}\nThe armies take turns for ever, in the order below. Each places a piece on the lowest vacant cell\n\
             that is not attacked by a piece of an army that bars it.{turns}",
            board_in_words(rule.board(), &self.layout().sides)
        )
    }

    fn side_name(&self, ring: u64, side: usize) -> &'static str {
        side_name(self.rule().board(), &self.layout().sides.of_ring(ring.into())[side])
    }

    fn widest_side_name(&self) -> usize {
        (0..self.layout().sides.count()).map(|side| self.side_name(1, side).len()).max().unwrap_or(0)
    }

    fn sectors_in_words(&self) -> String {
        let range = |sector: &Sector| sector.slopes.join(" to ");
        let width = self.sectors().iter().map(|sector| range(sector).len()).max().unwrap_or(0);
        let name_width = self.widest_side_name();
        let row = |sector: &Sector| {
            let side = if sector.from.0 == 0 { self.side_name(1, sector.side - 1) } else { "" };
            format!("\n  {side:name_width$}  slope {:width$}  {}", range(sector), shares_in_words(&sector.shares))
        };
        let rows: String = self.sectors().iter().map(row).collect();
        format!("The wedges from the origin, apart from seams of constant width:{rows}")
    }

    fn sides_in_words(&self, length: Length) -> String {
        if length == Length::Short && self.period() > SHORT_PERIOD as u64 {
            return "The full statement lists every cell of every side.".to_owned();
        }
        let key: Vec<_> = (0..self.rule().armies())
            .map(|army| format!("{} {}", char::from(LETTERS[army + 1]), army_name(army)))
            .collect();
        let mut text =
            format!("Cell by cell, for t = 0, 1, 2, ... ({}, . empty; w^n is w, n times over):", key.join(", "));
        let width = self.widest_side_name();
        for (ring, sides) in (self.ring()..).zip(self.pattern().lines.chunks(self.layout().sides.count())) {
            text += &format!("\n  ring {}", sum_with_t(ring, self.period()));
            for (side, line) in sides.iter().enumerate() {
                text += &format!("\n    {:width$}  {}", self.side_name(ring, side), spell(line, length));
            }
        }
        if text.contains('[') {
            text += "\nThe cells in brackets are the same for every t; the full statement lists them.";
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
                text += "; the full statement has the other remainders";
            }
        }
        text
    }
}

/// The numbering, exactly enough to draw the board from.
pub(in crate::proof) fn board_in_words(board: &Board, sides: &Sides) -> String {
    let linear =
        |slope: i64, constant: i64| Formula::linear(slope, constant).to_string().replace('R', "r").replace(' ', "");
    let side = |side: &Side| {
        let (x, y) = (linear(side.corner.dx, side.shift.dx), linear(side.corner.dy, side.shift.dy));
        let cells = linear(side.growth as i64, side.extra as i64);
        format!("\n  {}: {cells} cells from ({x},{y}), in steps of {}", side_name(board, side), side.step)
    };
    let rings = |ring| sides.of_ring(ring).iter().map(side).collect::<String>();
    let opening = format!("The cells of the {} board are numbered ring by ring. Ring 0 is (0,0).", board.name());
    match sides.period() {
        1 => format!("{opening}\nRing r has these sides, in label order:{}", rings(1)),
        _ => format!(
            "{opening}\nAn odd ring r has these sides, in label order:{}\nAn even one has these:{}",
            rings(1),
            rings(2)
        ),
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

pub(in crate::proof) fn sum_with_t(start: u64, step: u64) -> String {
    let term = if step == 1 { "t".to_owned() } else { format!("{step}t") };
    if start == 0 { term } else { format!("{start}+{term}") }
}
