//! The inner loop for long leaps on the spiral, which cross from side to side: one flat bitmap round the origin.

use super::spiral;
use crate::board::{Cell, Offset, Rect};
use crate::piece::Piece;
use crate::rule::WalkRule;
use crate::walk::field::Sprint;

/// The bitmap reaches at least this many leaps from the origin, which is enough for most walks that end.
const LEAPS_OUT: u64 = 16;
const LEAST_RADIUS: u64 = 1024;

/// A rank holds the number of its leap in this many low bits. No piece has more leaps.
const LEAP_BITS: u32 = 17;

/// Roughly the nanoseconds of one look at a cell.
const LOOK_COST: u64 = 3;

/// Four linear forms, one for each side of the spiral. Their greatest sorts cells as their labels do: the ring
/// counts far more than the rest, which is the label less four times the square of the ring.
#[inline(always)]
fn forms(x: i64, y: i64) -> [i64; 4] {
    const RING: i64 = 1 << 20;
    [RING * x - 3 * x + y, RING * y - x - y, -RING * x - x - y, -RING * y - 3 * y + x].map(|form| form << LEAP_BITS)
}

struct Leap {
    way: Offset,
    /// What it adds to each form, with its own number.
    forms: [i64; 4],
}

/// The closed cells with both coordinates from `-radius` to `radius - 1`.
pub(super) struct Centre {
    radius: i64,
    /// Strips 32 cells wide, so that a cache line is nearly square. The system supplies only the parts that are used.
    words: Vec<u32>,
    leaps: Vec<Leap>,
    reach: u64,
    /// The greatest coordinate so far, and the number of cells.
    used: u64,
    count: u64,
}

impl Centre {
    /// `None` unless the board is the whole plain spiral.
    pub(super) fn new(rule: &WalkRule, piece: &Piece) -> Option<Self> {
        let radius = (piece.reach() * LEAPS_OUT).max(LEAST_RADIUS).next_power_of_two() as i64;
        let leap =
            |(&way, number): (&Offset, i64)| Leap { way, forms: forms(way.dx, way.dy).map(|form| form + number) };
        spiral::is_whole_board(rule).then(|| Self {
            radius,
            words: vec![0; (radius * radius / 8) as usize],
            leaps: piece.leaps().iter().zip(0..).map(leap).collect(),
            reach: piece.reach(),
            used: 0,
            count: 0,
        })
    }

    pub(super) fn holds(&self, cell: Cell) -> bool {
        cell.chebyshev() < self.radius as u64
    }

    #[inline(always)]
    fn word(&self, cell: Cell) -> usize {
        // The radius is a multiple of 32, so the bit within the word needs no such shift.
        (((cell.x + self.radius) >> 5) * 2 * self.radius + cell.y + self.radius) as usize
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.words[self.word(cell)].wrapping_shr(cell.x as u32) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, cell: Cell) {
        let word = self.word(cell);
        self.words[word] |= 1_u32.wrapping_shl(cell.x as u32);
        self.used = self.used.max(cell.chebyshev());
        self.count += 1;
    }

    /// What the system has had to supply: the square that is in use, but at most one of its pages for each cell.
    pub(super) fn bytes(&self) -> u64 {
        (self.used * self.used / 2).min(self.count * 4096)
    }

    /// Moves the piece until it is trapped, has no moves left or nears the edge.
    #[inline]
    pub(super) fn run(&mut self, sprint: &mut Sprint) {
        let mut at = sprint.cell;
        let mut made = 0;
        while made < sprint.left && at.chebyshev() + self.reach < self.radius as u64 {
            let Some(leap) = self.best(at) else { break };
            at = at + leap;
            let word = self.word(at);
            self.words[word] |= 1_u32.wrapping_shl(at.x as u32);
            // The bounds seldom grow, so the branch is cheaper than four comparisons that must be kept.
            if !sprint.bounds.contains(at) {
                sprint.bounds = sprint.bounds.union(Rect::between(at, at));
                self.used = self.used.max(at.chebyshev());
            }
            sprint.landings.iter_mut().for_each(|landings| landings.push(at));
            made += 1;
        }
        self.count += u64::from(made);
        sprint.cell = at;
        sprint.left -= made;
        sprint.work += u64::from(made) * self.leaps.len() as u64 * LOOK_COST;
    }

    #[inline(always)]
    fn best(&self, from: Cell) -> Option<Offset> {
        let here = forms(from.x, from.y);
        let rank = |leap: &Leap| {
            let [right, top, left, bottom] = std::array::from_fn(|side| here[side] + leap.forms[side]);
            right.max(top).max(left.max(bottom)) as u64 | u64::from(self.contains(from + leap.way)).wrapping_neg()
        };
        // Most pieces have eight leaps, and the compiler unrolls those.
        let best = match <&[Leap; 8]>::try_from(&self.leaps[..]) {
            Ok(leaps) => leaps.iter().map(rank).fold(u64::MAX, u64::min),
            Err(_) => self.leaps.iter().map(rank).fold(u64::MAX, u64::min),
        };
        self.leaps.get(best as usize % (1 << LEAP_BITS)).map(|leap| leap.way)
    }
}
