//! What the turn order changes.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::ring::Ring;
use super::shape::{Joiner, Shape};
use crate::board::{Cell, Offset, Symmetry};
use crate::job::{Budget, Job, Progress, drive};
use crate::place::{Line, Options, Run, Sink, Size};
use crate::rule::PlacementRule;
use crate::{Result, Status};

/// Up to this many armies every order is tried. Beyond it, each army takes a turn at going first.
const MOST_ARMIES_PERMUTED: usize = 4;
/// One run gets ahead of the others by at most this budget, which bounds the rings that wait to be compared.
const STRIDE: u64 = Run::SLICE / 10;

/// The same armies taking their turns in some order. Each still bars the armies that it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TurnOrder {
    /// The armies of the given rule, counted from 0, in their new order.
    pub order: Vec<usize>,
    /// The rule that results.
    pub rule: PlacementRule,
}

/// The orders that give different rules, the given one first: all of them for up to four armies with one turn each,
/// and otherwise those in which another turn opens the round.
pub fn turn_orders(rule: &PlacementRule) -> Vec<TurnOrder> {
    let given = rule.turns().round();
    let rounds = if given.len() == rule.armies() && given.len() <= MOST_ARMIES_PERMUTED {
        permutations(given)
    } else {
        (0..given.len()).map(|first| [&given[first..], &given[..first]].concat()).collect()
    };
    let mut distinct = vec![TurnOrder { order: (0..rule.armies()).collect(), rule: rule.clone() }];
    let as_given = reordered(rule, given).rule;
    for other in rounds.iter().map(|round| reordered(rule, round)) {
        if other.rule != as_given && distinct.iter().all(|known| known.rule != other.rule) {
            distinct.push(other);
        }
    }
    distinct
}

fn permutations(armies: &[usize]) -> Vec<Vec<usize>> {
    if armies.is_empty() {
        return vec![Vec::new()];
    }
    let opening_with = |first: usize| {
        let rest = permutations(&[&armies[..first], &armies[first + 1..]].concat());
        rest.into_iter().map(move |rest| [&[armies[first]], &rest[..]].concat())
    };
    (0..armies.len()).flat_map(opening_with).collect()
}

/// The rule that plays this round, with its armies numbered as they first appear there.
fn reordered(rule: &PlacementRule, round: &[usize]) -> TurnOrder {
    let PlacementRule { cycles, bars, facing, turns: _, board: _, blocked: _, first_pieces: _ } = rule;
    let mut order: Vec<usize> = (0..rule.armies()).collect();
    order.sort_by_key(|army| round.iter().position(|own| own == army));
    let number = |army: &usize| (1 + order.iter().take_while(|&own| own != army).count()).to_string();
    let mut spec = rule.spec();
    spec.pieces = order.iter().map(|&army| cycles[army].to_string()).collect();
    spec.bars = Some(bars.among(&order).to_string());
    spec.turns = Some(round.iter().map(number).collect::<Vec<_>>().join(","));
    spec.facing =
        facing.as_ref().map(|all| order.iter().map(|&army| all[army].to_string()).collect::<Vec<_>>().join(","));
    TurnOrder { rule: spec.placement_rule().expect("a checked rule's own parts"), order }
}

/// How closely another turn order gives the same board, when each army keeps its colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The canonical name of the reordered rule.
    pub rule: String,
    /// The armies of the given rule, from 1, in their new order.
    pub order: Vec<usize>,
    /// The outermost ring compared.
    pub radius: u64,
    /// The share of cells that agree under the best symmetry of the board.
    pub agreement: f64,
    /// That symmetry in words, like `as it is` or `mirrored in the x axis, then turned 90 degrees`.
    /// It takes each cell of the given rule's board to the cell that it is compared with.
    pub symmetry: String,
    /// The share of cells that agree without turning or mirroring.
    pub unturned: f64,
}

/// Advances some job that plays the given order, and passes its lines to a sink.
type Given<'a> = &'a mut dyn FnMut(u64, &mut dyn Sink) -> Result<Status>;

/// One of the runs, and its rings that wait for the others.
struct Runner {
    order: TurnOrder,
    run: Run,
    status: Status,
    joiner: Joiner,
    rings: VecDeque<Ring>,
    /// By symmetry.
    differences: Vec<u64>,
}

/// Plays every turn order of a rule in step, and compares each with the given one.
///
/// ```
/// use caracole::{pattern::Comparison, place::Size};
///
/// let others = Comparison::new(&"knight ferz".parse()?, Size::Radius(200))?.finish()?;
/// assert_eq!(others[0].order, [2, 1]);
/// assert!(others[0].agreement > 0.9);
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Comparison {
    shape: Shape,
    symmetries: Vec<Symmetry>,
    runners: Vec<Runner>,
    rings: u64,
    cells: u64,
    agreements: Option<Vec<Agreement>>,
}

impl Comparison {
    /// Prepares a comparison with the usual options.
    pub fn new(rule: &PlacementRule, size: Size) -> Result<Self> {
        Self::with_options(rule, size, &Options::default())
    }

    /// Prepares a comparison. The runs share the memory ceiling.
    pub fn with_options(rule: &PlacementRule, size: Size, options: &Options) -> Result<Self> {
        let (shape, orders) = (Shape::of(rule.board())?, turn_orders(rule));
        let symmetries: Vec<_> =
            rule.board().grid().symmetries().filter(|&symmetry| keeps_rings(&shape, symmetry)).collect();
        let runner = |order: TurnOrder| {
            Ok(Runner {
                run: Run::with_options(&order.rule, size, options)?,
                status: Status::Running,
                joiner: Joiner::new(shape.clone(), order.order.iter().map(|army| army + 1).collect()),
                rings: VecDeque::new(),
                differences: vec![0; symmetries.len()],
                order,
            })
        };
        let runners: Vec<Runner> = orders.into_iter().map(runner).collect::<Result<_>>()?;
        let agreements = (runners.len() == 1).then(Vec::new);
        Ok(Self { shape, symmetries, runners, rings: 0, cells: 0, agreements })
    }

    /// Works for a budget, taking the given order from a job that has to play it anyway.
    pub(super) fn advance_beside(&mut self, budget: u64, given: Given<'_>) -> Result<Status> {
        self.play(budget, Some(given))
    }

    fn play(&mut self, budget: u64, mut given: Option<Given<'_>>) -> Result<Status> {
        for _ in 0..=budget / STRIDE {
            if self.agreements.is_some() {
                break;
            }
            match self.runners.iter_mut().enumerate().find(|(_, runner)| runner.rings.is_empty()) {
                Some((number, Runner { run, status: status @ Status::Running, joiner, rings, .. })) => {
                    let mut sink = |line: &Line| rings.extend(joiner.add(line).map(std::mem::take));
                    *status = match &mut given {
                        Some(given) if number == 0 => given(budget.min(STRIDE), &mut sink)?,
                        _ => run.advance(budget.min(STRIDE), &mut sink)?,
                    };
                }
                _ => self.agreements = Some(self.runners[1..].iter().map(|runner| self.agreement(runner)).collect()),
            }
            while self.runners.iter().all(|runner| !runner.rings.is_empty()) {
                // For the processor's own bit count.
                dispatch!(Level::new(), _simd => self.compare_next_ring());
            }
        }
        Ok(if self.agreements.is_some() { Status::Done } else { Status::Running })
    }

    /// One for each order other than the given one, once the work is done.
    pub fn agreements(&self) -> Option<&[Agreement]> {
        self.agreements.as_deref()
    }

    /// Works to the end.
    pub fn finish(&mut self) -> Result<Vec<Agreement>> {
        drive(self, &mut ())
    }

    #[inline(always)]
    fn compare_next_ring(&mut self) {
        let rings: Vec<Ring> = self.runners.iter_mut().filter_map(|runner| runner.rings.pop_front()).collect();
        let (given, mirrored) = (&rings[0], rings[0].reversed());
        for (number, &symmetry) in self.symmetries.iter().enumerate() {
            let first = image(&self.shape, symmetry, given.number, 0).unwrap_or(0);
            // A mirror reverses the ring, so that its last cell comes first.
            let (source, start) =
                if is_mirror(symmetry) { (&mirrored, (first + 1) % given.len) } else { (given, first) };
            for (runner, other) in self.runners.iter_mut().zip(&rings).skip(1) {
                let split = given.len - start;
                runner.differences[number] +=
                    source.unequal(0..split, other, start) + source.unequal(split..given.len, other, 0);
            }
        }
        self.rings += 1;
        self.cells += given.len as u64;
    }

    fn agreement(&self, runner: &Runner) -> Agreement {
        let best = (0..self.symmetries.len()).min_by_key(|&number| runner.differences[number]).unwrap_or(0);
        let share = |number: usize| (self.cells - runner.differences[number]) as f64 / self.cells.max(1) as f64;
        Agreement {
            rule: runner.order.rule.name(),
            order: runner.order.order.iter().map(|army| army + 1).collect(),
            radius: self.rings.saturating_sub(1),
            agreement: share(best),
            symmetry: in_words(&self.shape, self.symmetries[best]),
            unturned: share(0),
        }
    }
}

impl Job for Comparison {
    /// One for each order other than the given one.
    type Output = Vec<Agreement>;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.play(budget.work, None)
    }

    fn progress(&self) -> Progress {
        let all = self.runners.iter().map(|runner| runner.run.progress());
        all.min_by_key(|progress| progress.done).expect("the given order is always there")
    }

    fn output(&mut self) -> Result<Vec<Agreement>> {
        Ok(self.agreements.clone().unwrap_or_default())
    }
}

fn is_mirror(symmetry: Symmetry) -> bool {
    super::shape::cross(symmetry.offset(Offset::new(1, 0)), symmetry.offset(Offset::new(0, 1))) < 0
}

/// Where on its ring a symmetry takes a cell; `None` if it leaves the ring.
fn image(shape: &Shape, symmetry: Symmetry, ring: u64, at: usize) -> Option<usize> {
    shape.position(ring, symmetry.cell(shape.cell(ring, at)))
}

fn keeps_rings(shape: &Shape, symmetry: Symmetry) -> bool {
    (0..shape.len(2)).all(|at| image(shape, symmetry, 2, at).is_some())
}

fn in_words(shape: &Shape, symmetry: Symmetry) -> String {
    let east = Cell::new(1, 0);
    match (is_mirror(symmetry), shape.angle(symmetry.cell(east) - Cell::ORIGIN).round() as u32) {
        (false, 0) => "as it is".to_owned(),
        (false, degrees) => format!("turned {degrees} degrees"),
        (true, 0) => "mirrored in the x axis".to_owned(),
        (true, degrees) => format!("mirrored in the x axis, then turned {degrees} degrees"),
    }
}
