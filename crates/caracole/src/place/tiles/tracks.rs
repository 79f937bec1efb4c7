//! The tracks that riders hold, where nothing blocks them.

use std::collections::hash_map::Entry;

use super::bits::Bits;
use crate::board::{Cell, Rect};
use crate::hash::{HashMap, table_bytes};
use crate::piece::Ride;

/// The tracks of one ride on which one kind of piece stands.
pub(super) struct Tracks {
    pub ride: Ride,
    held: Bits,
    /// For a ride that goes both ways, the first piece on each track.
    first: Vec<Cell>,
    /// For a one-way ride, the rearmost piece on each track, and a distance that none of those passes.
    rearmost: HashMap<i64, Cell>,
    foremost: i64,
}

impl Tracks {
    pub(super) fn new(ride: Ride) -> Self {
        Self { ride, held: Bits::default(), first: Vec::new(), rearmost: HashMap::default(), foremost: i64::MIN }
    }

    /// Takes in a rider, and says whether it attacks any cell that the others do not.
    #[inline(always)]
    pub(super) fn add(&mut self, rider: Cell) -> bool {
        let track = self.ride.track(rider);
        !(self.ride.both_ways && self.held.contains(track)) && self.add_to(track, rider)
    }

    #[inline(never)]
    fn add_to(&mut self, track: i64, rider: Cell) -> bool {
        if self.ride.both_ways {
            self.first.push(rider);
        } else {
            let distance = self.ride.distance(rider);
            match self.rearmost.entry(track) {
                Entry::Occupied(rearmost) if self.ride.distance(*rearmost.get()) < distance => return false,
                entry => entry.insert_entry(rider),
            };
            self.foremost = self.foremost.max(distance);
        }
        self.held.insert(track);
        true
    }

    #[inline(always)]
    pub(super) fn attack(&self, cell: Cell) -> bool {
        let track = self.ride.track(cell);
        self.held.contains(track)
            && (self.ride.both_ways || self.ride.distance(self.rearmost[&track]) < self.ride.distance(cell))
    }

    /// If it says so, they attack every cell of a rectangle.
    pub(super) fn cover(&self, rect: Rect) -> bool {
        let tracks = self.ride.tracks_meeting(rect);
        self.held.next_absent(*tracks.start()) > *tracks.end()
            && rect.corners().iter().all(|&corner| self.ride.distance(corner) > self.foremost)
    }

    /// Riders that attack all that the others do.
    pub(super) fn witnesses(&self) -> impl Iterator<Item = Cell> {
        self.first.iter().chain(self.rearmost.values()).copied()
    }

    pub(super) fn bytes(&self) -> usize {
        self.held.bytes()
            + self.first.capacity() * size_of::<Cell>()
            + table_bytes::<(i64, Cell)>(self.rearmost.len()) as usize
    }
}
