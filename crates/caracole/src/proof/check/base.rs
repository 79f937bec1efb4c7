//! The base case: the real board has the claimed counts inside the pattern, and the pattern's first rings.

use super::layout::{Layout, place_of, plain_leaps};
use crate::number::{bytes, grouped};
use crate::proof::Certificate;
use crate::rule::army_name;
use crate::{Error, Result, Status};

/// Compares the pieces of the real board with the claim. The rim is the pattern's first rings, twice the reach deep.
#[derive(Debug)]
pub(super) struct BaseCase {
    /// The labels of the rim, counted from 0.
    pub rim: std::ops::Range<u64>,
    /// The last ring of the rim.
    pub radius: u64,
    /// Each army's pieces inside the rim, and on it.
    pub inside: Vec<u64>,
    pub on_rim: Vec<u64>,
    stray: Option<u64>,
}

impl BaseCase {
    pub fn new(certificate: &Certificate) -> Self {
        let (ring, none) = (certificate.ring, vec![0; certificate.rule.armies()]);
        let radius = ring + 2 * certificate.rule.reach() - 1;
        let rim = (2 * ring - 1).pow(2)..(2 * radius + 1).pow(2);
        Self { rim, radius, inside: none.clone(), on_rim: none, stray: None }
    }

    /// Takes a piece of the real board.
    pub fn record(&mut self, layout: &Layout, army: usize, label: u64) {
        if label < self.rim.start {
            self.inside[army] += 1;
        } else if label < self.rim.end {
            self.on_rim[army] += 1;
            let (ring, side, position) = place_of(label.into());
            if layout.army(ring, side, position) != Some(army) {
                self.stray.get_or_insert(ring as u64);
            }
        }
    }

    /// The verdict, once every piece up to the end of the rim has been recorded.
    pub fn conclude(&self, layout: &Layout) -> Result<(), String> {
        if let Some(ring) = self.stray {
            return Err(format!("ring {} of the real board differs from the pattern", grouped(ring)));
        }
        let (inside, within) = (layout.counts_inside(layout.ring), layout.counts_inside(i128::from(self.radius) + 1));
        for (army, &real) in self.inside.iter().enumerate() {
            let (name, ring) = (army_name(army), grouped(layout.ring));
            if inside[army] != real.into() {
                return Err(format!(
                    "{name} has {} pieces inside ring {ring}, not {}",
                    grouped(real),
                    grouped(inside[army])
                ));
            }
            // No real piece strays from the pattern, so equal counts mean equal cells.
            if within[army] - inside[army] != self.on_rim[army].into() {
                return Err(format!("the pattern has {name} pieces near ring {ring} that the real board lacks"));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    label: u64,
    x: i64,
    y: i64,
}

impl Cursor {
    fn next(self) -> Self {
        let (Self { x, y, .. }, ring) = (self, self.x.abs().max(self.y.abs()));
        let (x, y) = match () {
            () if y == -ring => (x + 1, y),
            () if x == -ring => (x, y - 1),
            () if y == ring => (x - 1, y),
            () => (x, y + 1),
        };
        Self { label: self.label + 1, x, y }
    }
}

/// The north-west corner of ring r has the label (2r)^2, and the corners before and after it are 2r apart.
fn label_of(x: i64, y: i64) -> u64 {
    let ring = x.abs().max(y.abs());
    let (north_west, away) = (4 * ring * ring, (x + ring) + (ring - y));
    (if x + y > 0 { north_west - away } else { north_west + away }) as u64
}

/// The rule played from the empty board, one piece at a time, with no code of the engines.
#[derive(Debug)]
pub(super) struct OwnReplay {
    leaps: Vec<Vec<(i64, i64)>>,
    /// Bit j of entry i: army i bars army j.
    bars: Vec<u32>,
    cursors: Vec<Cursor>,
    /// For each label from `forgotten` on, the armies that may not take it.
    closed: Vec<u32>,
    forgotten: u64,
    memory: u64,
}

impl OwnReplay {
    pub fn new(certificate: &Certificate, memory: u64) -> Self {
        let (armies, bars) = (certificate.rule.armies(), certificate.rule.bars());
        let row = |army| (0..armies).filter(|&target| bars.bars(army, target)).map(|target| 1 << target).sum();
        let (leaps, bars) = (plain_leaps(certificate), (0..armies).map(row).collect());
        Self { leaps, bars, cursors: vec![Cursor::default(); armies], closed: Vec::new(), forgotten: 0, memory }
    }

    /// About how many nanoseconds a piece takes.
    pub fn cost_of_a_piece(&self) -> u64 {
        4 + 2 * self.leaps.iter().map(Vec::len).sum::<usize>() as u64 / self.leaps.len() as u64
    }

    /// How many labels every cursor has passed.
    pub fn final_cells(&self) -> u64 {
        self.cursors.iter().map(|cursor| cursor.label).min().unwrap_or(0)
    }

    pub fn advance(&mut self, budget: u64, layout: &Layout, base: &mut BaseCase) -> Result<Status> {
        for _ in 0..=budget / (self.cost_of_a_piece() * self.cursors.len() as u64) {
            let behind = self.final_cells();
            if behind >= base.rim.end {
                return Ok(Status::Done);
            }
            if (behind - self.forgotten) as usize > self.closed.len() / 2 {
                self.closed.drain(..(behind - self.forgotten) as usize);
                self.forgotten = behind;
            }
            for army in 0..self.cursors.len() {
                base.record(layout, army, self.take_turn(army));
            }
            if 8 * self.closed.len() as u64 > self.memory {
                return Err(Error::Failed(format!(
                    "the replay reached the memory ceiling of {}; raise --memory, or add --engine fast",
                    bytes(self.memory.into())
                )));
            }
        }
        Ok(Status::Running)
    }

    fn take_turn(&mut self, army: usize) -> u64 {
        let mut cursor = self.cursors[army];
        while self.closed.get((cursor.label - self.forgotten) as usize).is_some_and(|closed| closed >> army & 1 == 1) {
            cursor = cursor.next();
        }
        let (closed, forgotten) = (&mut self.closed, self.forgotten);
        let mut close = |label: u64, armies: u32| {
            // No cursor will come back to a forgotten label.
            let Some(index) = label.checked_sub(forgotten).map(|index| index as usize) else { return };
            if index >= closed.len() {
                closed.resize(index + 1024, 0);
            }
            closed[index] |= armies;
        };
        close(cursor.label, u32::MAX);
        for &(dx, dy) in &self.leaps[army] {
            close(label_of(cursor.x + dx, cursor.y + dy), self.bars[army]);
        }
        self.cursors[army] = cursor.next();
        cursor.label
    }
}
