//! A walk that heads for the lowest unvisited label, by a shortest route through unvisited cells.

use std::collections::BTreeMap;

use super::field::{Choice, Closed, Field, Stand};
use super::visits::Visits;
use crate::Result;
use crate::board::{Cell, Label, Offset};
use crate::hash::HashSet;
use crate::number::grouped;
use crate::rule::WalkRule;

/// A search gives up after so many cells: two endless regions may never meet.
pub(super) const MAX_SEARCHED: usize = 200_000;

/// Roughly the nanoseconds that a search spends on a cell.
pub(super) const CELL_COST: u64 = 500;

/// Among routes of one length the least wins: by the sum of the labels, then by the labels in ascending order.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    sum: Label,
    labels: Vec<Label>,
    /// From the target backwards.
    cells: Vec<Cell>,
}

pub(super) struct Seek<C> {
    rule: WalkRule,
    closed: C,
    /// Every lower label is visited.
    target: Label,
    /// What is left of the route, the next cell last.
    ahead: Vec<Cell>,
}

impl<C: Closed> Seek<C> {
    pub(super) fn new(rule: &WalkRule, closed: C) -> Self {
        Self { rule: rule.clone(), closed, target: rule.board().first(), ahead: Vec::new() }
    }

    fn next_target(&mut self) -> Option<Cell> {
        while self.rule.end().is_none_or(|end| self.target < end) {
            let cell = self.rule.board().cell(self.target)?;
            if self.rule.label(cell).is_some() && !self.closed.contains(cell) {
                return Some(cell);
            }
            self.target += 1;
        }
        None
    }

    /// The open cells that the moves lead to from a layer, and that no earlier layer holds.
    fn spread(&mut self, layer: &[Cell], moves: &[Offset], seen: &mut HashSet<Cell>) -> Vec<Cell> {
        let reached = layer.iter().flat_map(|&cell| moves.iter().map(move |&way| cell + way));
        reached
            .filter(|&cell| self.rule.label(cell).is_some() && !self.closed.contains(cell) && seen.insert(cell))
            .collect()
    }

    /// The cells by their distance from the piece, up to the target's. Empty if it cannot be reached.
    fn layers(&mut self, stand: &Stand, target: Cell, work: &mut u64) -> Result<Vec<Vec<Cell>>> {
        let leaps = self.rule.mover(0, 0).piece.leaps().to_vec();
        let backwards: Vec<Offset> = leaps.iter().map(|&leap| -leap).collect();
        let (mut seen, mut seen_backwards) = (HashSet::default(), HashSet::from_iter([target]));
        let (mut layers, mut round_target) = (vec![vec![stand.cell]], vec![target]);
        while !HashSet::contains(&seen, &target) {
            // The search from the target ends early if the target is walled in.
            let layer = self.spread(&layers[layers.len() - 1], &leaps, &mut seen);
            if layer.is_empty() || round_target.is_empty() {
                return Ok(Vec::new());
            }
            round_target = self.spread(&round_target, &backwards, &mut seen_backwards);
            if seen.len() + seen_backwards.len() > MAX_SEARCHED {
                return Err(no_route(stand.cell, format!("label {}", self.target)));
            }
            layers.push(layer);
        }
        *work += seen.len() as u64 * CELL_COST;
        Ok(layers)
    }

    /// Works back from the target, keeping the best way on from each cell that lies on a shortest route.
    fn best_route(&self, layers: &[Vec<Cell>], target: Cell) -> Vec<Cell> {
        let mut routes = BTreeMap::from([(target, Route::default())]);
        for layer in layers.iter().rev().skip(1) {
            let best_from = |&cell: &Cell| {
                let onward = self.rule.mover(0, 0).steps().filter_map(|leap| routes.get_key_value(&(cell + leap)));
                Some((cell, onward.map(|(&next, route)| self.lengthened(route, next)).min()?))
            };
            routes = layer.iter().filter_map(best_from).collect();
        }
        routes.into_values().next().map_or_else(Vec::new, |route| route.cells)
    }

    fn lengthened(&self, route: &Route, cell: Cell) -> Route {
        let (mut route, label) = (route.clone(), self.rule.label(cell).expect("layers lie on the board"));
        route.sum += label;
        route.labels.insert(route.labels.partition_point(|&lower| lower < label), label);
        route.cells.push(cell);
        route
    }
}

impl<C: Closed> Field for Seek<C> {
    fn closed(&mut self) -> &mut dyn Closed {
        &mut self.closed
    }

    fn choose(&mut self, stand: &Stand, _: &Visits, work: &mut u64) -> Result<Choice> {
        if self.ahead.is_empty()
            && let Some(target) = self.next_target()
        {
            let layers = self.layers(stand, target, work)?;
            self.ahead = self.best_route(&layers, target);
        }
        Ok(self.ahead.last().copied().into())
    }

    fn moved(&mut self, _: Cell, _: Cell) {
        self.ahead.pop();
    }
}

pub(super) fn no_route(from: Cell, to: String) -> crate::Error {
    crate::failed!(
        "no route from {from} to {to} turned up among {} cells; the piece may never reach it",
        grouped(MAX_SEARCHED)
    )
}
