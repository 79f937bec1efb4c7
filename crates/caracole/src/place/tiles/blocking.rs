//! The tile engine's part for riders that pieces block.

use std::cmp::Reverse;

use super::TileEngine;
use super::army::ENDLESS;
use super::sight::{Seen, WAYS};
use super::word::Word;
use crate::board::{Cell, Offset};
use crate::piece::Ride;

impl<W: Word> TileEngine<W> {
    #[inline(always)]
    fn neighbours(&mut self, axis: usize, cell: Cell) -> [Option<Seen>; 2] {
        let kind_at = |cell| (self.store.read(cell) >> self.armies.len()).checked_sub(1).map(|kind| kind as u16);
        self.axes[axis].neighbours(cell, kind_at)
    }

    /// Whether a ray bars an army from a vacant cell.
    #[inline(always)]
    pub(super) fn is_in_sight(&mut self, army: usize, cell: Cell) -> bool {
        (0..self.axes.len()).any(|axis| {
            let [behind, ahead] = self.neighbours(axis, cell);
            self.ray_from(behind, 0, axis, army, cell).is_some() || self.ray_from(ahead, 1, axis, army, cell).is_some()
        })
    }

    /// The rays that bar an army from a vacant cell, each as a step and a number of them.
    pub(super) fn rays_to(&mut self, army: usize, cell: Cell) -> Vec<(Offset, u64)> {
        let mut rays = Vec::new();
        for axis in 0..self.axes.len() {
            for (side, piece) in self.neighbours(axis, cell).into_iter().enumerate() {
                let steps = self.ray_from(piece, side, axis, army, cell);
                rays.extend(steps.map(|steps| (self.axes[axis].step() * -WAYS[side], steps)));
            }
        }
        rays
    }

    /// How many steps the nearest piece on one side of a cell takes to reach it, if it does and bars the army.
    #[inline(always)]
    fn ray_from(&self, piece: Option<Seen>, side: usize, axis: usize, army: usize, cell: Cell) -> Option<u64> {
        let kind = &self.kinds[usize::from(piece?.kind)];
        if kind.bars.into() >> army & 1 == 0 {
            return None;
        }
        // A rider behind the cell rides ahead to reach it.
        Some(self.axes[axis].steps(cell, piece?)).filter(|&steps| steps <= kind.ranges[axis][1 - side])
    }

    /// Takes in a piece that is about to stand on a cell.
    #[inline(always)]
    pub(super) fn block(&mut self, cell: Cell, kind: usize) {
        if self.can_reopen {
            (0..self.axes.len()).for_each(|axis| self.cut_rays(axis, cell, kind));
        }
        for axis in 0..self.axes.len() {
            let ends = self.axes[axis].add(cell, kind as u16);
            if ends != [false; 2] && !self.can_reopen {
                self.bar_beyond(axis, cell, kind, ends);
            }
        }
    }

    /// Where no cell reopens, the ray of a rider that ends its track bars the rest of it for ever: gates can hold it.
    #[inline(never)]
    fn bar_beyond(&mut self, axis: usize, rider: Cell, kind: usize, ends: [bool; 2]) {
        let kind = &self.kinds[kind];
        for side in (0..2).filter(|&side| ends[side] && kind.ranges[axis][side] == ENDLESS) {
            let ride = Ride::new(self.axes[axis].step() * WAYS[side], false);
            kind.targets.iter().for_each(|&target| self.armies[target].cursor.bar(&ride, rider));
        }
    }

    /// Sets the gates again, once the pieces of a checkpoint are back.
    pub(super) fn bar_from_the_ends(&mut self) {
        for axis in 0..self.axes.len() {
            for (cell, kind, ends) in self.axes[axis].ends().collect::<Vec<_>>() {
                self.bar_beyond(axis, cell, kind.into(), ends);
            }
        }
    }

    /// Finds the rays that a new piece cuts along an axis, and has each army that they barred look again at the cells
    /// in its shadow.
    fn cut_rays(&mut self, axis: usize, cell: Cell, kind: usize) {
        let neighbours = self.neighbours(axis, cell);
        for (side, rider) in (0..2).filter_map(|side| Some((side, neighbours[side]?))) {
            let (old, new, way) = (&self.kinds[usize::from(rider.kind)], &self.kinds[kind], 1 - side);
            let steps_to = |piece| self.axes[axis].steps(cell, piece);
            let gap = neighbours[way].map_or(ENDLESS, |next| steps_to(next) - 1);
            let shadow = old.ranges[axis][way].saturating_sub(steps_to(rider)).min(gap);
            let step = self.axes[axis].step() * WAYS[way];
            for &target in old.targets.iter().filter(|_| shadow > 0) {
                let army = &mut self.armies[target];
                let still_barred = new.ranges[axis][way] * (new.bars.into() >> target & 1);
                if new.ranges[axis][way] == ENDLESS && still_barred > 0 {
                    continue;
                }
                let cells = (still_barred + 1..=shadow).map(|steps| cell + step * steps as i64);
                // Beyond this the track has left all that the army has passed.
                let reach = army.cursor.reach.max(cell.chebyshev());
                for cell in cells.take_while(|cell| cell.chebyshev() <= reach) {
                    self.shadowed += 1;
                    if self.store.read(cell) >> target & 1 == 0
                        && let Some(own) = army.cursor.board.index(cell).filter(|&own| own < army.cursor.index.into())
                    {
                        army.reopened.push(Reverse((own as u64, cell)));
                    }
                }
            }
        }
    }
}
