//! Pieces: sets of leaps and of riding directions.
//!
//! ```
//! use caracole::piece::Piece;
//!
//! let knight: Piece = "knight".parse()?;
//! assert_eq!(knight, "1,2".parse()?);
//! assert_eq!(knight, "N".parse()?);
//! assert_eq!(knight, "code:8".parse()?);
//! assert_eq!(knight.leaps().len(), 8);
//! # Ok::<(), caracole::Error>(())
//! ```

mod betza;
mod code;
mod names;
mod parse;
mod spelling;

use std::collections::BTreeSet;
use std::str::FromStr;

use crate::board::{Grid, Offset, Symmetry};
use crate::error::bad_input;
use crate::number::grouped;
use crate::{Error, Result};

/// No leap, and no step of a rider, has a longer leg.
pub const MAX_REACH: u64 = 1024;

/// No piece has more leaps and riding directions.
const MAX_MOVES: usize = 100_000;

/// How a piece moves. Pieces that reach the same cells are equal, however they were written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    grid: Grid,
    leaps: Vec<Offset>,
    rides: Vec<Offset>,
}

impl Piece {
    /// Reads a piece in any notation. On the hexagonal grid the chess names mean Glinski's pieces.
    pub fn parse(text: &str, grid: Grid) -> Result<Self> {
        let mut moves = Moves::on(grid);
        parse::union(text, &mut moves)?;
        Ok(moves.into_piece())
    }

    /// Every name that a piece goes by, aliases included.
    pub fn names() -> impl Iterator<Item = &'static str> {
        names::all()
    }

    /// The grid that it moves on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its leaps, sorted. A rider of limited range is a set of leaps.
    pub fn leaps(&self) -> &[Offset] {
        &self.leaps
    }

    /// The steps that it repeats without limit, sorted.
    pub fn rides(&self) -> &[Offset] {
        &self.rides
    }

    /// The longest leg of any leap or riding step.
    pub fn reach(&self) -> u64 {
        self.leaps.iter().chain(&self.rides).map(|offset| offset.reach()).max().unwrap_or(0)
    }

    /// Whether it attacks the cell that lies `offset` away.
    pub fn attacks(&self, offset: Offset) -> bool {
        self.leaps.binary_search(&offset).is_ok() || self.rides.iter().any(|&step| offset.repeats(step))
    }

    /// Whether every rotation and reflection leaves it as it is.
    pub fn is_symmetric(&self) -> bool {
        self.grid.symmetries().all(|symmetry| self.turned(symmetry) == *self)
    }

    /// The piece whose moves are the images of this one's.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let images = |offsets: &[Offset]| offsets.iter().map(|&offset| symmetry.offset(offset)).collect();
        Moves { grid: self.grid, leaps: images(&self.leaps), rides: images(&self.rides) }.into_piece()
    }
}

impl FromStr for Piece {
    type Err = Error;

    /// Reads a piece of the square grid.
    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, Grid::Square)
    }
}

/// How often a step may be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Range {
    UpTo(u64),
    Unlimited,
}

impl Range {
    const ONCE: Self = Self::UpTo(1);
}

/// The moves of a piece while it is being read.
struct Moves {
    grid: Grid,
    leaps: BTreeSet<Offset>,
    rides: BTreeSet<Offset>,
}

impl Moves {
    fn on(grid: Grid) -> Self {
        Self { grid, leaps: BTreeSet::new(), rides: BTreeSet::new() }
    }

    fn add(&mut self, step: Offset, range: Range) -> Result<()> {
        check_step(step, range)?;
        match range {
            Range::UpTo(times) => self.leaps.extend((1..=times as i64).map(|times| step * times)),
            Range::Unlimited => self.rides.extend([step]),
        }
        if self.leaps.len() + self.rides.len() > MAX_MOVES {
            return Err(bad_input!("the piece has too many moves; the limit is {}", grouped(MAX_MOVES)));
        }
        Ok(())
    }

    /// Adds a step with all its rotations and reflections.
    fn add_orbit(&mut self, step: Offset, range: Range) -> Result<()> {
        check_step(step, range)?;
        orbit(self.grid, step).into_iter().try_for_each(|image| self.add(image, range))
    }

    /// Drops what a rider covers anyway, so that equal sets of moves compare equal.
    fn into_piece(self) -> Piece {
        let covered = |offset: Offset, least_times: i64| {
            let most = num_integer::gcd(offset.dx, offset.dy);
            let mut divisors = (least_times..=most).filter(|times| most % times == 0);
            divisors.any(|times| self.rides.contains(&Offset::new(offset.dx / times, offset.dy / times)))
        };
        Piece {
            grid: self.grid,
            leaps: self.leaps.iter().copied().filter(|&leap| !covered(leap, 1)).collect(),
            rides: self.rides.iter().copied().filter(|&step| !covered(step, 2)).collect(),
        }
    }
}

fn check_step(step: Offset, range: Range) -> Result<()> {
    let times = if let Range::UpTo(times) = range { times } else { 1 };
    match step.reach().saturating_mul(times) {
        0 => Err(bad_input!("(0,0) is not a move: the piece would stay where it is; try a leap like 1,2")),
        1..=MAX_REACH => Ok(()),
        reach => Err(bad_input!("the piece reaches {} cells; the limit is {MAX_REACH}", grouped(reach))),
    }
}

fn orbit(grid: Grid, step: Offset) -> BTreeSet<Offset> {
    grid.symmetries().map(|symmetry| symmetry.offset(step)).collect()
}

/// The member (a, b) of a step's orbit with 0 <= a <= b.
fn representative(grid: Grid, step: Offset) -> Offset {
    let mut images = grid.symmetries().map(|symmetry| symmetry.offset(step));
    images.find(|image| 0 <= image.dx && image.dx <= image.dy).expect("the symmetries tile the plane with this wedge")
}
