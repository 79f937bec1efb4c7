//! The nearest piece each way along a track, where pieces block riders.
//!
//! The pieces of a track are kept as *clusters*, within which each is at most [`NEAR`] steps from the next.
//!
//! ```text
//! track      . . Q N . Q . . . . . . . . . . . . N N . . Q . . .
//! clusters       [-----]                         [-------]
//! ```
//!
//! A cell outside the clusters sees their ends. A cell inside one finds its neighbours in a few steps over the tiles.

use super::bits::slot;
use crate::board::{Cell, Offset};
use crate::piece::Ride;

/// More would mean fewer clusters, and longer looks.
pub(super) const NEAR: u64 = 8;

/// A piece, by its *place* along its track: its x, or its y on a track that runs straight up.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub place: i32,
    pub kind: u16,
}

#[derive(Clone, Copy)]
struct Cluster {
    first: Seen,
    last: Seen,
}

/// The tracks of one step and its opposite.
pub(super) struct Axis {
    /// Its step goes *ahead*, to greater places.
    ride: Ride,
    /// The places from each cell to the next.
    unit: i32,
    /// The clusters of each track, in order.
    tracks: Vec<Vec<Cluster>>,
    /// A cell of each track that has any.
    anchors: Vec<Cell>,
    clusters: usize,
}

/// Behind and ahead.
pub(super) const WAYS: [i64; 2] = [-1, 1];

impl Axis {
    pub(super) fn new(step: Offset) -> Self {
        let step = step.max(-step);
        let unit = if step.dx == 0 { step.dy } else { step.dx } as i32;
        Self { ride: Ride::new(step, true), unit, tracks: Vec::new(), anchors: Vec::new(), clusters: 0 }
    }

    pub(super) fn step(&self) -> Offset {
        self.ride.step
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> i32 {
        (if self.ride.step.dx == 0 { cell.y } else { cell.x }) as i32
    }

    /// How many steps lead from a cell to a piece on its track.
    #[inline(always)]
    pub(super) fn steps(&self, cell: Cell, piece: Seen) -> u64 {
        let places = self.place(cell).abs_diff(piece.place);
        (if self.unit == 1 { places } else { places / self.unit as u32 }).into()
    }

    /// Takes in a piece. Says whether it ends its track, each way, where no piece of its kind did.
    #[inline(always)]
    pub(super) fn add(&mut self, cell: Cell, kind: u16) -> [bool; 2] {
        let piece = Seen { place: self.place(cell), kind };
        let near = NEAR as i32 * self.unit;
        let track = slot(self.ride.track(cell));
        // Where the board fills, nearly every piece lengthens a track that has one cluster.
        if let Some([Cluster { first, last }]) = self.tracks.get_mut(track).map(|clusters| &mut clusters[..])
            && (first.place - near..=last.place + near).contains(&piece.place)
        {
            let replace = |end: &mut Seen| std::mem::replace(end, piece).kind != kind;
            return [piece.place < first.place && replace(first), piece.place > last.place && replace(last)];
        }
        self.add_to(track, cell, piece)
    }

    fn add_to(&mut self, track: usize, cell: Cell, piece: Seen) -> [bool; 2] {
        if track >= self.tracks.len() {
            self.tracks.resize_with(track + 1, Vec::new);
        }
        let near = NEAR as i32 * self.unit;
        let clusters = &mut self.tracks[track];
        if clusters.is_empty() {
            self.anchors.push(cell);
            clusters.reserve_exact(1);
        }
        let ends = [
            clusters.first().is_none_or(|end| piece.place < end.first.place && piece.kind != end.first.kind),
            clusters.last().is_none_or(|end| piece.place > end.last.place && piece.kind != end.last.kind),
        ];
        let at = clusters.partition_point(|cluster| cluster.last.place + near < piece.place);
        match &mut clusters[at..] {
            [this, next, ..] if next.first.place - near <= piece.place && piece.place > this.last.place => {
                this.last = next.last;
                clusters.remove(at + 1);
                self.clusters -= 1;
            }
            [this, ..] if piece.place > this.last.place => this.last = piece,
            [this, ..] if piece.place >= this.first.place => {}
            [this, ..] if piece.place >= this.first.place - near => this.first = piece,
            _ => {
                clusters.insert(at, Cluster { first: piece, last: piece });
                self.clusters += 1;
            }
        }
        ends
    }

    /// The nearest piece each way from a vacant cell. `kind_at` looks at the tiles.
    #[inline(always)]
    pub(super) fn neighbours(&self, cell: Cell, mut kind_at: impl FnMut(Cell) -> Option<u16>) -> [Option<Seen>; 2] {
        let Some(clusters) = self.tracks.get(slot(self.ride.track(cell))) else { return [None; 2] };
        let place = self.place(cell);
        let at = clusters.partition_point(|cluster| cluster.last.place < place);
        let ahead = clusters.get(at).map(|cluster| cluster.first);
        if ahead.is_none_or(|ahead| ahead.place > place) {
            return [at.checked_sub(1).map(|behind| clusters[behind].last), ahead];
        }
        WAYS.map(|way| {
            (1..=NEAR as i64).find_map(|steps| {
                let cell = cell + self.ride.step * (way * steps);
                Some(Seen { kind: kind_at(cell)?, place: self.place(cell) })
            })
        })
    }

    /// The cell and kind of each piece that ends a cluster, and whether it ends its track, each way.
    pub(super) fn ends(&self) -> impl Iterator<Item = (Cell, u16, [bool; 2])> {
        self.anchors.iter().flat_map(move |&anchor| {
            let clusters = &self.tracks[slot(self.ride.track(anchor))];
            let cell =
                move |piece: Seen| anchor + self.ride.step * i64::from((piece.place - self.place(anchor)) / self.unit);
            clusters.iter().enumerate().flat_map(move |(at, &Cluster { first, last })| {
                [
                    (cell(first), first.kind, [at == 0, false]),
                    (cell(last), last.kind, [false, at + 1 == clusters.len()]),
                ]
            })
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let anchors = self.anchors.capacity() * size_of::<Cell>();
        size_of_val(&self.tracks[..]) + anchors + 2 * self.clusters * size_of::<Cluster>()
    }
}
