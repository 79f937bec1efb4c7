//! What the proof of an endless walk tells.

use num_integer::gcd;
use serde::Serialize;

use super::certificate::{Stretch, WalkCertificate};
use super::check::Track;
use crate::board::{Cell, Offset};
use crate::number::{counted, grouped};
use crate::pattern::fraction;
use crate::proof::check::{Growing, Sides, on_line};
use crate::proof::theorem::{board_in_words, sum_with_t};
use crate::rule::WalkRule;

/// A word with more moves is counted, not spelt, unless the statement is in full.
const SHORT_WORD: usize = 12;

/// A walk that is proved never to be trapped.
#[derive(Clone, Debug)]
pub struct WalkTheorem {
    certificate: WalkCertificate,
    share: String,
}

/// A [`WalkTheorem`] as data.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WalkSummary {
    /// The rule's canonical name.
    pub rule: String,
    /// How many moves come before the first lap.
    pub moves: u64,
    /// Lap t has `lap_moves[0] + lap_moves[1] * t` moves.
    pub lap_moves: [u64; 2],
    /// See [`WalkTheorem::share`].
    pub share: String,
    /// See [`WalkTheorem::statement`].
    pub statement: String,
}

impl WalkTheorem {
    /// Only for a certificate that the checker has accepted.
    pub(super) fn new(certificate: WalkCertificate, tracks: &[Track]) -> Self {
        let parts = tracks.iter().map(|track| share_of(track, &certificate.walker.sides));
        let (above, below) = parts.fold((0, 1), |(above, below), (part, whole)| {
            let (above, below) = (above * whole + part * below, below * whole);
            (above / gcd(above, below), below / gcd(above, below))
        });
        Self { certificate, share: fraction(above, below) }
    }

    /// The rule that it is about.
    pub fn rule(&self) -> &WalkRule {
        self.certificate.rule()
    }

    /// The proof, to save and to check.
    pub fn certificate(&self) -> &WalkCertificate {
        &self.certificate
    }

    /// The share of the board's cells that the piece visits, in the limit, as a fraction like `1/2`.
    pub fn share(&self) -> &str {
        &self.share
    }

    /// All that it says, to serialise.
    pub fn summary(&self) -> WalkSummary {
        WalkSummary {
            rule: self.rule().name(),
            moves: self.certificate.moves,
            lap_moves: self.certificate.lap_length(),
            share: self.share.clone(),
            statement: self.statement(),
        }
    }

    /// The claim in one sentence.
    pub fn headline(&self) -> String {
        let course = match self.certificate.lap_length() {
            [moves, 0] => {
                let end = self.certificate.moves_of(0).fold(Cell::ORIGIN, |cell, leap| cell + leap);
                let often = if moves == 1 { "move".to_owned() } else { counted(moves, "move") };
                format!("it escapes along a line, by {end} every {often}")
            }
            _ => format!("it goes on in ever longer laps, and the share of the board that it visits is {}", self.share),
        };
        format!("The piece is never trapped: {course}.")
    }

    /// The theorem with its route. Long words are left out.
    pub fn statement(&self) -> String {
        format!("{}\n\n{}", self.headline(), self.route(SHORT_WORD))
    }

    /// The theorem to quote: it defines its terms, and leaves out no move.
    pub fn full_statement(&self) -> String {
        let walker = &self.certificate.walker;
        let label = if walker.winning.is_lt() { "lowest" } else { "highest" };
        let among = if walker.nearest { ", among the nearest" } else { "" };
        format!(
            "{}\n\n{}\nThe piece starts on {}, and its moves are {}.\n\
             It always moves to the unvisited cell of {label} label{among}.\n\n{}",
            self.headline(),
            board_in_words(self.rule().board(), &walker.sides),
            self.rule().start(),
            spelt(&walker.leaps),
            self.route(usize::MAX)
        )
    }

    fn route(&self, longest_word: usize) -> String {
        let row = |Stretch { word, repeats, growth }: &Stretch| {
            let times =
                if *growth == 0 { repeats.to_string() } else { sum_with_t((*repeats).into(), (*growth).into()) };
            let moves =
                if word.len() > longest_word { format!("[{} moves]", grouped(word.len())) } else { spelt(word) };
            format!("\n  {times:>9} x  {moves}")
        };
        format!(
            "After {} it stands on {}. Then it makes these moves in lap t, for t = 0, 1, 2, ...:{}",
            counted(self.certificate.moves, "move"),
            self.certificate.start,
            self.certificate.lap.iter().map(row).collect::<String>()
        )
    }
}

fn spelt(moves: &[Offset]) -> String {
    moves.iter().map(Offset::to_string).collect::<Vec<_>>().join(" ")
}

/// A track fills the wedge between two rays with a lattice. This is its share of the board, as a fraction.
fn share_of(track: &Track, sides: &Sides) -> (i128, i128) {
    let last_ray = Cell::ORIGIN + track.outward + track.along * track.repeats.step as i64 - Cell::ORIGIN;
    let [(from, from_rings), (to, to_rings)] = [track.outward, last_ray].map(|ray| bearing(ray, sides));
    let whole = sides.growth() * from_rings * to_rings;
    let between = (to * from_rings - from * to_rings).abs();
    // Where rings close, the wedge may lie across their first cell. It is less than half of the plane.
    let ring = sides.of_ring(1);
    let last = ring[ring.len() - 1];
    let is_closed = Cell::ORIGIN + last.corner + last.step * last.growth as i64 == Cell::ORIGIN + ring[0].corner;
    (if is_closed { between.min(whole - between) } else { between }, whole * track.area().abs())
}

/// A ray on the board meets ring r after about r times this fraction of cells.
fn bearing(ray: Offset, sides: &Sides) -> (i128, i128) {
    let mut earlier = 0;
    for side in sides.of_ring(1) {
        let (ring, position) = on_line(side, [ray.dx, ray.dy].map(|step| Growing::new(0, step)));
        if ring.step > 0 && (0..=ring.step * i128::from(side.growth)).contains(&position.step) {
            return (earlier * ring.step + position.step, ring.step);
        }
        earlier += i128::from(side.growth);
    }
    // Only a track with no cells can point off the board.
    (0, 1)
}
