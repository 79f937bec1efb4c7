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
mod ride;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use crate::board::{Grid, Offset, Symmetry};
use crate::error::bad_input;
use crate::number::grouped;
use crate::{Error, Result};

pub(crate) use parse::runs_as_leaps;
pub(crate) use ride::{Ride, cross};

/// No leap, and no step of a rider, has a longer leg.
pub const MAX_REACH: u64 = 1024;

/// No piece has more leaps and riding directions.
const MAX_MOVES: usize = 100_000;

/// How a piece moves.
///
/// Where nothing stops or limits riders, pieces that reach the same cells are equal, however they were written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    grid: Grid,
    leaps: Vec<Offset>,
    rides: Vec<Offset>,
    /// Steps that it repeats a limited number of times. Where nothing can stop a rider, they are leaps instead.
    short_rides: Vec<(Offset, u64)>,
    /// Whether its rule tells a short rider from a row of leaps.
    riders_differ: bool,
}

/// What a rule does to riders. It decides which moves differ: a rook covers a dabbaba's leap, unless it is stopped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Riding {
    /// Whether something on the way can end a ride.
    pub can_be_stopped: bool,
    /// The most steps of any ride.
    pub range: Option<u64>,
}

/// A step that a piece repeats in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// One step.
    pub step: Offset,
    /// How many it takes at most; `None` if there is no end.
    pub steps: Option<u64>,
}

impl Piece {
    /// Reads a piece in any notation. On the hexagonal grid the chess names mean Glinski's pieces.
    pub fn parse(text: &str, grid: Grid) -> Result<Self> {
        Self::parse_for(text, grid, Riding::default())
    }

    pub(crate) fn parse_for(text: &str, grid: Grid, riding: Riding) -> Result<Self> {
        let mut moves = Moves::on(grid);
        parse::union(text, &mut moves)?;
        moves.into_piece(riding)
    }

    /// Every name that a piece goes by, aliases included.
    pub fn names() -> impl Iterator<Item = &'static str> {
        names::all()
    }

    /// The grid that it moves on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its leaps, sorted. Where nothing can stop it, a rider of limited range is a set of leaps.
    pub fn leaps(&self) -> &[Offset] {
        &self.leaps
    }

    /// The steps that it repeats without limit, sorted.
    pub fn rides(&self) -> &[Offset] {
        &self.rides
    }

    /// Its [`rides`](Self::rides), and in a rule that can stop riders also those of limited range.
    /// In such a rule two rays, or a ray and a leap, may reach the same cell.
    pub fn rays(&self) -> impl Iterator<Item = Ray> {
        let short = self.short_rides.iter().map(|&(step, steps)| Ray { step, steps: Some(steps) });
        self.rides.iter().map(|&step| Ray { step, steps: None }).chain(short)
    }

    /// Whether it has any [`rays`](Self::rays).
    pub fn is_rider(&self) -> bool {
        self.rays().next().is_some()
    }

    /// The longest leg of any leap, any step of an endless ride, or any whole ride of limited range.
    pub fn reach(&self) -> u64 {
        let rays = self.rays().map(|ray| ray.step.reach() * ray.steps.unwrap_or(1));
        self.leaps.iter().map(|leap| leap.reach()).chain(rays).max().unwrap_or(0)
    }

    /// Whether it attacks the cell that lies `offset` away, on an empty board.
    pub fn attacks(&self, offset: Offset) -> bool {
        self.leaps.binary_search(&offset).is_ok() || self.rays().any(|ray| ray.reaches(offset))
    }

    /// Whether every rotation and reflection leaves it as it is.
    pub fn is_symmetric(&self) -> bool {
        self.grid.symmetries().all(|symmetry| self.turned(symmetry) == *self)
    }

    /// The piece whose moves are the images of this one's.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let mut image = self.clone();
        let short_steps = image.short_rides.iter_mut().map(|(step, _)| step);
        for offset in image.leaps.iter_mut().chain(&mut image.rides).chain(short_steps) {
            *offset = symmetry.offset(*offset);
        }
        image.leaps.sort_unstable();
        image.rides.sort_unstable();
        image.short_rides.sort_unstable();
        image
    }
}

impl Ray {
    /// Whether it passes over the cell that lies `offset` away, or ends there.
    pub fn reaches(self, offset: Offset) -> bool {
        offset.repeats(self.step) && self.steps.is_none_or(|steps| offset.reach() <= steps * self.step.reach())
    }
}

impl FromStr for Piece {
    type Err = Error;

    /// Reads a piece of the square grid.
    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, Grid::Square)
    }
}

/// A plain spelling of a stored piece, if it has Betza directions that may no longer be typed. It keeps its moves.
pub(crate) fn respelt(text: &str) -> Option<String> {
    text.parse::<Piece>().err()?;
    let mut moves = Moves { refuses_disputed: false, ..Moves::on(Grid::Square) };
    parse::union(text, &mut moves).ok()?;
    Some(moves.into_piece(Riding { can_be_stopped: true, range: None }).ok()?.vectors())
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
    /// The longest range of each step.
    ranges: BTreeMap<Offset, Range>,
    /// Whether Betza spellings that XBoard reads otherwise are refused.
    refuses_disputed: bool,
}

impl Moves {
    fn on(grid: Grid) -> Self {
        Self { grid, ranges: BTreeMap::new(), refuses_disputed: true }
    }

    fn add(&mut self, step: Offset, range: Range) -> Result<()> {
        check_step(step, range)?;
        let longest = self.ranges.entry(step).or_insert(range);
        *longest = range.max(*longest);
        check_count(self.ranges.len())
    }

    /// Adds a step with all its rotations and reflections.
    fn add_orbit(&mut self, step: Offset, range: Range) -> Result<()> {
        check_step(step, range)?;
        orbit(self.grid, step).into_iter().try_for_each(|image| self.add(image, range))
    }

    /// Drops what a rider covers anyway, so that pieces which always move alike compare equal.
    fn into_piece(self, riding: Riding) -> Result<Piece> {
        let Riding { can_be_stopped, range: longest } = riding;
        // Whether a rider with a shorter step reaches all of the first `steps` multiples of `step`.
        let is_covered = |step: Offset, steps: Option<u64>, least_times: i64| {
            let most = num_integer::gcd(step.dx, step.dy);
            let mut divisors = (least_times..=most).filter(|times| most % times == 0);
            !can_be_stopped
                && divisors.any(|times| {
                    self.ranges.get(&Offset::new(step.dx / times, step.dy / times)) == Some(&Range::Unlimited)
                        && longest.is_none_or(|longest| steps.is_some_and(|steps| steps * times as u64 <= longest))
                })
        };
        let mut leaps = BTreeSet::new();
        let riders_differ = can_be_stopped || longest.is_some();
        let mut piece = Piece { grid: self.grid, leaps: vec![], rides: vec![], short_rides: vec![], riders_differ };
        for (&step, &range) in &self.ranges {
            match range {
                Range::Unlimited => piece.rides.extend((!is_covered(step, longest, 2)).then_some(step)),
                Range::UpTo(steps) => match steps.min(longest.unwrap_or(steps)) {
                    steps @ 2.. if can_be_stopped => piece.short_rides.push((step, steps)),
                    steps => leaps.extend((1..=steps as i64).map(|times| step * times)),
                },
            }
            check_count(leaps.len() + piece.rides.len())?;
        }
        piece.leaps = leaps.into_iter().filter(|&leap| !is_covered(leap, Some(1), 1)).collect();
        Ok(piece)
    }
}

fn check_count(moves: usize) -> Result<()> {
    if moves > MAX_MOVES {
        return Err(bad_input!("the piece has too many moves; the limit is {}", grouped(MAX_MOVES)));
    }
    Ok(())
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
