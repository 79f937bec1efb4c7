//! The nearest piece each way along a track, where pieces block riders.
//!
//! A track keeps only its two ends and its *gaps*, where one piece is more than [`NEAR`] steps from the next.
//!
//! ```text
//! . . Q N . Q . . . . . . . . . . . . N N . . Q . . .
//!     end   [-----------gap-----------]       end
//! ```
//!
//! A cell beyond an end, or in a gap, sees its neighbours at once. Any other finds them in a few steps over the tiles.

use super::bits::slot;
use crate::board::{Cell, Offset};
use crate::piece::Ride;

/// More would mean fewer gaps, and longer looks.
pub(super) const NEAR: u64 = 8;

/// Behind and ahead.
pub(super) const WAYS: [i64; 2] = [-1, 1];

/// A piece, by how far `along` its track it stands: its x, or its y on a track that runs straight up.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    along: i32,
    pub kind: u16,
}

#[derive(Clone, Default)]
struct Track {
    ends: Option<[Seen; 2]>,
    /// In order.
    gaps: Vec<[Seen; 2]>,
}

impl Track {
    /// The number of the gap that holds a vacant cell, if one does.
    #[inline(always)]
    fn gap_at(&self, along: i32) -> Option<usize> {
        let at = self.gaps.partition_point(|[_, last]| last.along < along);
        (self.gaps.get(at)?[0].along < along).then_some(at)
    }
}

/// The tracks of one step and its opposite.
pub(super) struct Axis {
    /// Its step goes ahead.
    ride: Ride,
    /// How far along each step goes.
    unit: i32,
    tracks: Vec<Track>,
    /// A cell of each track that holds a piece.
    anchors: Vec<Cell>,
    gaps: usize,
}

impl Axis {
    pub(super) fn new(step: Offset) -> Self {
        let step = step.max(-step);
        let unit = if step.dx == 0 { step.dy } else { step.dx } as i32;
        Self { ride: Ride::new(step, true), unit, tracks: Vec::new(), anchors: Vec::new(), gaps: 0 }
    }

    pub(super) fn step(&self) -> Offset {
        self.ride.step
    }

    #[inline(always)]
    fn along(&self, cell: Cell) -> i32 {
        (if self.ride.step.dx == 0 { cell.y } else { cell.x }) as i32
    }

    /// How many steps lead from a cell to a piece on its track.
    #[inline(always)]
    pub(super) fn steps(&self, cell: Cell, piece: Seen) -> u64 {
        (self.along(cell).abs_diff(piece.along) / self.unit as u32).into()
    }

    /// Takes in a piece. Says whether it ends its track, each way, where no piece of its kind did.
    #[inline(always)]
    pub(super) fn add(&mut self, cell: Cell, kind: u16) -> [bool; 2] {
        let piece = Seen { along: self.along(cell), kind };
        let is_gap = |first: Seen, last: Seen| last.along - first.along > NEAR as i32 * self.unit;
        let number = slot(self.ride.track(cell));
        let Some(track @ Track { ends: Some(_), .. }) = self.tracks.get_mut(number) else {
            self.begin(number, cell, piece);
            return [true; 2];
        };
        let [first, last] = track.ends.get_or_insert([piece; 2]);
        if piece.along > last.along {
            let old = std::mem::replace(last, piece);
            if is_gap(old, piece) {
                track.gaps.push([old, piece]);
                self.gaps += 1;
            }
            return [false, old.kind != kind];
        }
        if piece.along < first.along {
            let old = std::mem::replace(first, piece);
            if is_gap(piece, old) {
                track.gaps.insert(0, [piece, old]);
                self.gaps += 1;
            }
            return [old.kind != kind, false];
        }
        let Some(at) = track.gap_at(piece.along) else { return [false; 2] };
        let [before, after] = track.gaps[at];
        match (is_gap(before, piece), is_gap(piece, after)) {
            (true, false) => track.gaps[at][1] = piece,
            (false, true) => track.gaps[at][0] = piece,
            (true, true) => {
                track.gaps[at][1] = piece;
                track.gaps.insert(at + 1, [piece, after]);
                self.gaps += 1;
            }
            (false, false) => {
                track.gaps.remove(at);
                self.gaps -= 1;
            }
        }
        [false; 2]
    }

    #[cold]
    fn begin(&mut self, number: usize, cell: Cell, piece: Seen) {
        self.tracks.resize(self.tracks.len().max(number + 1), Track::default());
        self.tracks[number].ends = Some([piece; 2]);
        self.anchors.push(cell);
    }

    /// The nearest piece each way from a vacant cell. `kind_at` looks at the tiles.
    #[inline(always)]
    pub(super) fn neighbours(&self, cell: Cell, mut kind_at: impl FnMut(Cell) -> Option<u16>) -> [Option<Seen>; 2] {
        let Some(track @ &Track { ends: Some([first, last]), .. }) = self.tracks.get(slot(self.ride.track(cell)))
        else {
            return [None; 2];
        };
        let along = self.along(cell);
        if along > last.along {
            return [Some(last), None];
        }
        if along < first.along {
            return [None, Some(first)];
        }
        if let Some(at) = track.gap_at(along) {
            return [Some(track.gaps[at][0]), Some(track.gaps[at][1])];
        }
        let mut look = |way: i64| {
            let mut cells = (1..NEAR as i64 + 1).map(|steps| cell + self.ride.step * (way * steps));
            cells.find_map(|cell| Some(Seen { kind: kind_at(cell)?, along: self.along(cell) }))
        };
        [look(WAYS[0]), look(WAYS[1])]
    }

    /// The cell and kind of each piece that ends a track or a gap, and whether it ends its track, each way.
    pub(super) fn ends(&self) -> impl Iterator<Item = (Cell, u16, [bool; 2])> {
        self.anchors.iter().flat_map(move |&anchor| {
            let track = &self.tracks[slot(self.ride.track(anchor))];
            let ends = track.ends.iter().flatten().zip([[true, false], [false, true]]);
            ends.chain(track.gaps.iter().flatten().map(|piece| (piece, [false; 2]))).map(move |(piece, ends)| {
                (anchor + self.ride.step * i64::from((piece.along - self.along(anchor)) / self.unit), piece.kind, ends)
            })
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.tracks[..]) + size_of_val(&self.anchors[..]) + 4 * self.gaps * size_of::<[Seen; 2]>()
    }
}
