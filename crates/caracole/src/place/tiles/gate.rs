//! What one ride bars on one side of the rings.
//!
//! The lines of a side are parallel, and a cursor meets them in order of *height*, their distance from the origin.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::Bits;
use crate::board::{Cell, Offset, Span};
use crate::hash::{HashMap, table_bytes};
use crate::piece::{Ride, cross};

/// The direction of a side's lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    step: Offset,
    /// 1 or -1, so that heights grow outwards.
    outwards: i64,
}

impl Heading {
    /// Lines that run along `step`, and move by `corner` from each ring to the next.
    pub(super) fn new(step: Offset, corner: Offset) -> Self {
        Self { step, outwards: cross(step, corner).signum() }
    }

    fn rise(self, offset: Offset) -> i64 {
        self.outwards * cross(self.step, offset)
    }

    fn height(self, cell: Cell) -> i64 {
        self.rise(cell - Cell::ORIGIN)
    }

    /// How many steps make an offset that lies along the lines.
    fn steps(self, offset: Offset) -> i64 {
        if self.step.dx != 0 { offset.dx / self.step.dx } else { offset.dy / self.step.dy }
    }
}

/// The positions that a ride bars on the latest line of a side.
pub(super) enum Gate {
    Across(Across),
    Along(Along),
}

impl Gate {
    pub(super) fn new(ride: Ride, heading: Heading) -> Self {
        if heading.rise(ride.step) == 0 {
            Self::Along(Along::new(ride, heading))
        } else {
            Self::Across(Across::new(ride, heading))
        }
    }

    /// Takes in a new rider.
    pub(super) fn add(&mut self, rider: Cell) {
        match self {
            Self::Across(across) => across.add(rider),
            Self::Along(along) => along.add(rider),
        }
    }

    /// Moves to the next line of the side.
    pub(super) fn enter(&mut self, span: &Span) {
        match self {
            Self::Across(across) => across.enter(span),
            Self::Along(along) => along.enter(span),
        }
    }

    /// Which of the 64 positions from `first` on are barred.
    #[inline]
    pub(super) fn window(&self, first: i64) -> u64 {
        match self {
            Self::Across(across) => across.classes[across.class].window(across.start + first),
            Self::Along(along) => along.window(first),
        }
    }

    /// A position such that all from `first` up to it are barred.
    #[inline]
    pub(super) fn skip(&self, first: i64) -> i64 {
        match self {
            Self::Across(across) => across.classes[across.class].next_absent(across.start + first) - across.start,
            Self::Along(along) => along.skip(first),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Across(across) => {
                let changes = across.changes.capacity() * size_of::<(i64, Crossing)>();
                across.classes.iter().map(Bits::bytes).sum::<usize>()
                    + changes
                    + table_bytes::<(Crossing, i64)>(across.until.len()) as usize
            }
            Self::Along(along) => along.ahead.capacity() * size_of::<(i64, Cell)>(),
        }
    }
}

/// A ride whose tracks cross the lines. A track that rises by n a step meets every n-th line, so the tracks fall into
/// n classes; those of one class meet a line at consecutive positions, and are one bit each.
pub(super) struct Across {
    ride: Ride,
    heading: Heading,
    /// The height gained in one step.
    rise: i64,
    classes: Vec<Bits>,
    /// The latest line: its height, its class, and the bit of its position 0.
    height: i64,
    class: usize,
    start: i64,
    /// For a one-way ride: the heights from which tracks are barred, if it points outwards, or else free again.
    changes: BinaryHeap<Reverse<(i64, Crossing)>>,
    /// For a ride that points inwards: the height of each track's outermost rider.
    until: HashMap<Crossing, i64>,
}

/// A track, as its class and its bit.
type Crossing = (usize, i64);

impl Across {
    fn new(ride: Ride, heading: Heading) -> Self {
        let rise = heading.rise(ride.step);
        let classes = (0..rise.abs()).map(|_| Bits::default()).collect();
        let (changes, until) = Default::default();
        Self { ride, heading, rise, classes, height: i64::MIN, class: 0, start: 0, changes, until }
    }

    fn crossing(&self, cell: Cell) -> Crossing {
        // This is the same all along a track, and grows by |rise| with each step along a line.
        let across = cross(cell - Cell::ORIGIN, self.ride.step) * self.heading.outwards * self.rise.signum();
        match self.rise.abs() {
            1 => (0, across),
            classes => (self.heading.height(cell).rem_euclid(classes) as usize, across.div_euclid(classes)),
        }
    }

    fn add(&mut self, rider: Cell) {
        let (height, crossing @ (class, bit)) = (self.heading.height(rider), self.crossing(rider));
        if self.ride.both_ways || (self.rise > 0 && height < self.height) {
            self.classes[class].insert(bit);
        } else if self.rise > 0 {
            self.changes.push(Reverse((height + 1, crossing)));
        } else if height > self.height && self.until.get(&crossing).is_none_or(|&until| until < height) {
            self.classes[class].insert(bit);
            self.until.insert(crossing, height);
            self.changes.push(Reverse((height, crossing)));
        }
    }

    fn enter(&mut self, span: &Span) {
        self.height = self.heading.height(span.start);
        (self.class, self.start) = self.crossing(span.start);
        while let Some(&Reverse((height, crossing @ (class, bit)))) = self.changes.peek()
            && height <= self.height
        {
            self.changes.pop();
            if self.rise > 0 {
                self.classes[class].insert(bit);
            } else if self.until.get(&crossing) == Some(&height) {
                self.until.remove(&crossing);
                self.classes[class].remove(bit);
            }
        }
    }
}

/// A ride whose tracks lie along the lines.
pub(super) struct Along {
    ride: Ride,
    heading: Heading,
    /// How many positions one step passes, and a word with every so-manyth bit set.
    stride: i64,
    teeth: u64,
    /// The riders on lines still to come, by height.
    ahead: BinaryHeap<Reverse<(i64, Cell)>>,
    /// The first cell of the latest line.
    start: Option<Cell>,
    combs: Vec<Comb>,
}

/// The positions from `first` to before `end` that leave one remainder.
#[derive(Clone, Copy)]
struct Comb {
    remainder: i64,
    first: i64,
    end: i64,
}

/// Past the end of any line, and safe to do arithmetic on.
const FAR: i64 = 1 << 60;

impl Along {
    fn new(ride: Ride, heading: Heading) -> Self {
        let stride = heading.steps(ride.step).abs();
        let teeth = (0..64).step_by(stride as usize).fold(0, |teeth, bit| teeth | 1 << bit);
        Self { ride, heading, stride, teeth, ahead: BinaryHeap::new(), start: None, combs: Vec::new() }
    }

    fn add(&mut self, rider: Cell) {
        let height = self.heading.height(rider);
        match self.start.map(|start| (start, self.heading.height(start))) {
            Some((_, latest)) if height < latest => {}
            Some((start, latest)) if height == latest => self.bar_from(self.heading.steps(rider - start)),
            _ => self.ahead.push(Reverse((height, rider))),
        }
    }

    fn bar_from(&mut self, position: i64) {
        let (first, end) = match self.heading.steps(self.ride.step) {
            _ if self.ride.both_ways => (-FAR, FAR),
            1.. => (position + 1, FAR),
            _ => (-FAR, position),
        };
        let remainder = position.rem_euclid(self.stride);
        match self.combs.iter_mut().find(|comb| comb.remainder == remainder) {
            Some(comb) => (comb.first, comb.end) = (comb.first.min(first), comb.end.max(end)),
            None => self.combs.push(Comb { remainder, first, end }),
        }
    }

    fn enter(&mut self, span: &Span) {
        self.start = Some(span.start);
        self.combs.clear();
        while let Some(&Reverse((height, rider))) = self.ahead.peek()
            && height <= self.heading.height(span.start)
        {
            self.ahead.pop();
            self.add(rider);
        }
    }

    #[inline]
    fn window(&self, first: i64) -> u64 {
        let from = |position: i64| u64::MAX.unbounded_shl((position - first).clamp(0, 64) as u32);
        self.combs.iter().fold(0, |barred, comb| {
            let teeth = self.teeth.unbounded_shl((comb.remainder - first).rem_euclid(self.stride) as u32);
            barred | (teeth & from(comb.first) & !from(comb.end))
        })
    }

    fn skip(&self, first: i64) -> i64 {
        let is_solid = self.combs.len() as i64 == self.stride && self.combs.iter().all(|comb| comb.first <= first);
        let end = self.combs.iter().map(|comb| comb.end).min().filter(|_| is_solid);
        end.map_or(first, |end| end.max(first))
    }
}
