//! A walk that heads for each of some numbers in turn, by a shortest route that may cross visited cells.

use super::field::{Choice, Closed, Field, Stand};
use super::seek::{CELL_COST, MAX_SEARCHED, no_route};
use super::visits::Visits;
use crate::board::{Cell, CellNames, Label};
use crate::hash::{HashMap, HashSet};
use crate::number::grouped;
use crate::rule::{Targets, WalkRule};
use crate::{Result, bad_input, failed};

/// The search for the next target pauses after so many numbers, and gives up after so many pauses.
const NUMBERS_AT_ONCE: u32 = 1000;
const MOST_PAUSES: u32 = 100_000;

/// The best way to a cell. The least wins; the fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    /// Of the values on the route.
    sum: i128,
    /// The cell before, with its label.
    before: (Label, Cell),
}

pub(super) struct Heading {
    rule: WalkRule,
    targets: Targets,
    /// No cell ever closes.
    closed: HashSet<Cell>,
    /// The last number that was tested.
    number: Option<i128>,
    pauses: u32,
    /// What is left of the route, the next cell last.
    ahead: Vec<Cell>,
}

impl Heading {
    pub(super) fn new(rule: &WalkRule, targets: &Targets) -> Self {
        Self {
            rule: rule.clone(),
            targets: targets.clone(),
            closed: HashSet::default(),
            number: None,
            pauses: 0,
            ahead: Vec::new(),
        }
    }

    fn value(&self, cell: Cell) -> Result<i128> {
        CellNames::new(self.rule.board(), cell).eval(&self.targets.value).map_err(|error| error.at("value"))
    }

    /// The next number that passes the test, if it comes soon.
    fn next_target(&mut self) -> Result<Option<i128>> {
        let mut number = self.number.map_or_else(|| self.value(self.rule.start()), Ok)?;
        for _ in 0..NUMBERS_AT_ONCE {
            number = number.saturating_add(1);
            self.number = Some(number);
            let test = &self.targets.test;
            let no_value = |fault| bad_input!("'{test}' has no value at n = {number}: {fault}").at("targets");
            if test.holds(&mut [number]).map_err(no_value)? {
                self.pauses = 0;
                return Ok(Some(number));
            }
        }
        self.pauses += 1;
        if self.pauses == MOST_PAUSES {
            return Err(failed!(
                "none of the {} numbers up to {number} is a target",
                grouped(MOST_PAUSES * NUMBERS_AT_ONCE)
            )
            .at("targets"));
        }
        Ok(None)
    }

    /// Spreads out a move at a time, until it meets the target. The route is empty if it never can.
    fn route(&self, from: Cell, target: i128, work: &mut u64) -> Result<Vec<Cell>> {
        let label = |cell| self.rule.label(cell).map(|label| (label, cell));
        let mut ways = HashMap::from_iter([(from, Way { sum: 0, before: (0, from) })]);
        let mut layer: Vec<_> = label(from).into_iter().collect();
        while !layer.is_empty() {
            let mut next = HashMap::<Cell, Way>::default();
            let mut end = None;
            for &before in &layer {
                let reached = self.rule.mover(0, 0).steps().map(|leap| before.1 + leap);
                for (label, cell) in reached.filter(|cell| !ways.contains_key(cell)).filter_map(label) {
                    let value = self.value(cell)?;
                    let sum = ways[&before.1].sum.checked_add(value);
                    let way = Way { sum: sum.ok_or_else(|| failed!("the sum of a route passes 128 bits"))?, before };
                    next.entry(cell).and_modify(|best| *best = way.min(*best)).or_insert(way);
                    end = end.into_iter().chain((value == target).then_some((way.sum, label, cell))).min();
                }
            }
            *work += next.len() as u64 * CELL_COST;
            layer = next.keys().copied().filter_map(label).collect();
            ways.extend(next);
            if let Some((.., end)) = end {
                return Ok(std::iter::successors(Some(end), |cell| Some(ways[cell].before.1))
                    .take_while(|&cell| cell != from)
                    .collect());
            }
            if ways.len() > MAX_SEARCHED {
                return Err(no_route(from, format!("the number {target}")));
            }
        }
        Ok(Vec::new())
    }
}

impl Field for Heading {
    fn closed(&mut self) -> &mut dyn Closed {
        &mut self.closed
    }

    fn choose(&mut self, stand: &Stand, _: &Visits, work: &mut u64) -> Result<Choice> {
        if self.ahead.is_empty() {
            *work += u64::from(NUMBERS_AT_ONCE) * self.targets.test.cost();
            let Some(target) = self.next_target()? else { return Ok(Choice::Pending) };
            self.ahead = self.route(stand.cell, target, work)?;
        }
        Ok(self.ahead.last().copied().into())
    }

    fn moved(&mut self, _: Cell, _: Cell) {
        self.ahead.pop();
    }
}
