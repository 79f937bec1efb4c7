//! Exact counts, as numbers and as formulas.

use std::fmt;

use num_integer::gcd;
use serde::Serialize;

use super::Theorem;
use crate::Result;
use crate::board::MAX_COORDINATE;
use crate::error::bad_input;
use crate::number::grouped;
use crate::pattern::{Shares, fraction};
use crate::place::{Counts, Run, Size};
use crate::proof::check::{Place, pieces_in};

/// [`Counts`] that may be too large for 64 bits. `cells` is always `empty` plus the armies' counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many cells are final.
    pub cells: u128,
    /// How many of them stay vacant.
    pub empty: u128,
    /// How many of them each army holds.
    pub armies: Vec<u128>,
    /// The outermost ring of the result; under [`Size::Pieces`], the outermost that holds a piece.
    pub radius: u64,
}

impl From<Counts> for Totals {
    fn from(counts: Counts) -> Self {
        let armies = counts.armies.into_iter().map(u128::from).collect();
        Self { cells: counts.cells.into(), empty: counts.empty.into(), armies, radius: counts.radius }
    }
}

/// An army's count within radius R: `(square * R^2 + linear * R + constant) / divisor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Formula {
    /// The coefficient of R^2.
    pub square: i128,
    /// The coefficient of R.
    pub linear: i128,
    /// The constant term.
    pub constant: i128,
    /// What the sum is divided by, with no remainder.
    pub divisor: i128,
}

impl Formula {
    pub(super) fn linear(slope: i64, constant: i64) -> Self {
        Self { square: 0, linear: slope.into(), constant: constant.into(), divisor: 1 }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sum = String::new();
        for (factor, power) in [(self.square, "R^2"), (self.linear, "R"), (self.constant, "")] {
            let sign = [["", "-"], [" + ", " - "]][usize::from(!sum.is_empty())][usize::from(factor < 0)];
            match factor.abs() {
                0 => {}
                1 if !power.is_empty() => sum += &format!("{sign}{power}"),
                size => sum += &format!("{sign}{size}{power}"),
            }
        }
        if sum.is_empty() {
            sum.push('0');
        }
        if self.divisor == 1 { f.pad(&sum) } else { f.pad(&format!("({sum})/{}", self.divisor)) }
    }
}

impl Theorem {
    /// The counts that a run of this size would give. A size that ends inside the proof's ring is simulated.
    pub fn counts(&self, size: Size) -> Result<Totals> {
        match size {
            Size::Radius(radius) if radius > MAX_COORDINATE => {
                Err(bad_input!("the radius {} is too large; proofs answer up to 1e18", grouped(radius)))
            }
            _ if !self.covers(size) => Ok(Run::new(self.rule(), size)?.finish(&mut ())?.into()),
            Size::Radius(radius) => Ok(self.totals(self.rule().board().cells_within(radius))),
            Size::Cells(cells) => Ok(self.totals(cells.into())),
            Size::Pieces(rounds) => self.after_rounds(rounds.into()),
        }
    }

    /// The counts of the first so many labels, which may be more than a [`Size`] can hold.
    pub fn counts_of_first(&self, cells: u128) -> Result<Totals> {
        if cells > self.rule().board().cells_within(MAX_COORDINATE) {
            return Err(bad_input!("{} cells are too many; proofs answer up to radius 1e18", grouped(cells)));
        }
        u64::try_from(cells).map_or_else(|_| Ok(self.totals(cells)), |cells| self.counts(Size::Cells(cells)))
    }

    /// Whether [`counts`](Self::counts) answers for this size without simulating.
    pub fn covers(&self, size: Size) -> bool {
        match size {
            Size::Radius(radius) => radius >= self.ring() - 1,
            Size::Cells(cells) => u128::from(cells) >= self.cells_inside(),
            Size::Pieces(rounds) => {
                let mut inside = self.pattern().counts.iter().enumerate();
                inside.all(|(army, &inside)| self.pieces_after(army, rounds.into()) > inside.into())
            }
        }
    }

    /// An army's count within radius R, for every R from `ring() - 1` on.
    /// With n formulas, number i is for the R that leave the remainder i when divided by n.
    pub fn formulas(&self, army: usize) -> Vec<Formula> {
        let layout = self.layout();
        let period = layout.period;
        let formula = |remainder: i128| {
            let least = layout.ring - 1 + (remainder - (layout.ring - 1)).rem_euclid(period);
            let count = layout.line(least + 1, 0).0[0].before[army];
            // Put t = (R - least) / period into the count.
            let slope = period * (2 * count.step - count.bend);
            let linear = slope - 2 * count.bend * least;
            let constant = 2 * period * period * count.start - slope * least + count.bend * least * least;
            let terms = [count.bend, linear, constant, 2 * period * period];
            let common = terms.into_iter().fold(0, gcd);
            let [square, linear, constant, divisor] = terms.map(|term| term / common);
            Formula { square, linear, constant, divisor }
        };
        let mut all: Vec<Formula> = (0..period).map(formula).collect();
        let len = all.len();
        all.truncate((1..len).find(|&n| len.is_multiple_of(n) && all[n..] == all[..len - n]).unwrap_or(len));
        all
    }

    /// The share of all cells that each army holds in the limit, and the share that stays vacant.
    pub fn densities(&self) -> Shares<String> {
        let layout = self.layout();
        // Both an army's count and the number of cells grow as t^2.
        let cells = layout.sides.growth() * layout.period * layout.period;
        let bends = || layout.lines[0][0].before.iter().map(|count| count.bend);
        Shares {
            empty: fraction(cells - bends().sum::<i128>(), cells),
            armies: bends().map(|pieces| fraction(pieces, cells)).collect(),
        }
    }

    pub(super) fn cells_inside(&self) -> u128 {
        self.rule().board().cells_within(self.ring() - 1)
    }

    /// How many pieces an army places in so many rounds.
    fn pieces_after(&self, army: usize, rounds: u128) -> u128 {
        rounds * self.rule().turns().round().iter().filter(|&&own| own == army).count() as u128
    }

    /// How many of an army's pieces come before a place, which may be the one just past the end of its side.
    pub(super) fn rank(&self, army: usize, place: Place) -> i128 {
        let position = place.position;
        let (part, t) = self.layout().part(Place { position: (position - 1).max(0), ..place });
        let (words, phase) = num_integer::div_rem(position - part.start.at(t), part.word.len() as i128);
        part.before[army].at(t) + words * part.tally[army] + pieces_in(&part.word[..phase as usize], army)
    }

    /// An army's pieces among the first `cells` labels, which reach the pattern.
    fn among_first(&self, army: usize, cells: u128) -> u128 {
        self.rank(army, self.layout().sides.place_of(cells).expect("the pattern lies outside the origin")) as u128
    }

    fn ring_of(&self, index: u128) -> u64 {
        self.layout().sides.place_of(index).map_or(0, |place| place.ring as u64)
    }

    fn totals(&self, cells: u128) -> Totals {
        let armies: Vec<u128> = (0..self.rule().armies()).map(|army| self.among_first(army, cells)).collect();
        Totals { cells, empty: cells - armies.iter().sum::<u128>(), armies, radius: self.ring_of(cells - 1) }
    }

    fn after_rounds(&self, rounds: u128) -> Result<Totals> {
        let most = self.rule().board().cells_within(MAX_COORDINATE);
        let (mut behind, mut ahead) = (most, 0);
        for army in 0..self.rule().armies() {
            let pieces = self.pieces_after(army, rounds);
            if self.among_first(army, most) < pieces {
                return Err(bad_input!("{} rounds reach past radius 1e18, where proofs stop", grouped(rounds)));
            }
            let (mut short, mut cursor) = (self.cells_inside(), most);
            while cursor - short > 1 {
                let middle = short.midpoint(cursor);
                if self.among_first(army, middle) < pieces { short = middle } else { cursor = middle }
            }
            (behind, ahead) = (behind.min(cursor), ahead.max(cursor));
        }
        Ok(Totals { radius: self.ring_of(ahead - 1), ..self.totals(behind) })
    }
}
