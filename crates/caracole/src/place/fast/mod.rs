//! The fast engine, for leapers on boards made of straight lines.
//!
//! Each army works on one line at a time, held as bits. Whole rounds are played in batches (`batch`), in one of
//! three regimes: armies that are apart take all their next cells at once, armies that are close decide their
//! turns in registers (`window`), and windows of a repeating texture are looked up (`recall`). Where batches are
//! short and dear, as with many armies, all play turn by turn in vectors instead (`crowd`). Attacks on other lines
//! are recorded when an army leaves its line (`march`). Only a band of lines around the cursors is kept.

mod army;
mod band;
mod batch;
mod centre;
mod corners;
mod crowd;
mod geometry;
mod march;
mod output;
mod recall;
mod regime;
mod resume;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod window;

use fearless_simd::{Simd, dispatch};

use super::checkpoint::{Position, State};
use super::crop::Outlet;
use super::engine::{Goal, Simulation};
use super::{Counts, Options, foresee};
use crate::board::Lines;
use crate::rule::PlacementRule;
use crate::{Memory, Result, Status};
use army::{Army, RETIRED};
use band::Band;
use batch::Plan;
use centre::Centre;
use geometry::Geometry;
use recall::Recall;
use regime::Regime;
use table::Table;
use tuning::cost;
pub(super) use tuning::{MAX_LEAP, Tuning};

/// What one army's current line can do to another's.
#[derive(Clone, Copy, Debug, Default)]
struct Tie {
    /// An index into [`Geometry::links`].
    link: usize,
    /// Which ends a leap round a corner joins.
    corners: u8,
    /// No candidate of the target before this position is contested.
    calm: i64,
}

pub(super) struct Fast {
    rule: PlacementRule,
    goal: Goal,
    tuning: Tuning,
    geometry: Geometry,
    centre: Centre,
    band: Band,
    armies: Vec<Army>,
    /// By attacker, then target. Meaningful only while the two are neighbours.
    ties: Vec<Tie>,
    plan: Plan,
    recalls: [Recall; 8],
    table: Table,
    regime: Regime,
    rounds: u64,
    /// How many lines have been sent on.
    sent: u64,
    /// How many lines the goal needs.
    needed: u64,
    /// An army past this line is retired.
    horizon: u64,
    work: u64,
}

impl Fast {
    /// Starts from `position`. Without checkpoints, the run forgets armies that can no longer touch the goal.
    pub(super) fn new(
        rule: &PlacementRule,
        lines: Lines,
        goal: Goal,
        position: &Position,
        options: &Options,
    ) -> Result<Self> {
        let tuning = options.tuning;
        let geometry = Geometry::new(rule, lines);
        check_memory(&geometry, rule.armies(), goal, &options.account())?;
        let needed = if goal.cells == u64::MAX { RETIRED } else { lines.line_of(goal.cells - 1).0 + 1 };
        // A change passes from army to army at most once each, and comes one leap nearer each time.
        let horizon = if options.checkpoints { RETIRED } else { needed + rule.armies() as u64 * geometry.span as u64 };
        let bits =
            |test: &dyn Fn(usize) -> bool| (0..rule.armies()).filter(|&army| test(army)).map(|army| 1 << army).sum();
        let army = |number| Army::new(bits(&|target| rule.bars().bars(number, target)));
        let mut fast = Self {
            rule: rule.clone(),
            goal,
            tuning,
            band: Band::new(lines, rule.armies(), position.first_line),
            centre: Centre::new(&lines, geometry.first_regular + geometry.span as u64),
            geometry,
            armies: (0..rule.armies()).map(army).collect(),
            ties: vec![Tie::default(); rule.armies().pow(2)],
            plan: Plan::default(),
            recalls: Default::default(),
            table: Table::default(),
            regime: Regime::default(),
            rounds: position.rounds,
            sent: position.final_lines,
            needed,
            horizon,
            work: 0,
        };
        dispatch!(tuning.level, simd => fast.restore(simd, position))?;
        Ok(fast)
    }

    #[inline(always)]
    fn tie_of(&self, attacker: usize, target: usize) -> Tie {
        self.ties[attacker * self.armies.len() + target]
    }

    #[inline(always)]
    fn trailing_line(&self) -> u64 {
        self.armies.iter().fold(RETIRED, |trailing, army| trailing.min(army.line))
    }

    /// Plays a round or more, in whichever regime suits.
    #[inline(always)]
    fn play_rounds<S: Simd>(&mut self, simd: S, trailing: u64, budget: u64) {
        let (most, work, rounds) = (self.goal.rounds - self.rounds, self.work, self.rounds);
        let (is_regular, armies) = (trailing >= self.geometry.first_regular, self.armies.len() as u64);
        let stay =
            self.tuning.crowd.map_or(self.regime.crowd_until.saturating_sub(rounds), |always| u64::from(always) * most);
        if is_regular && stay > 0 {
            let affordable = budget / cost::CROWD_TURN / armies + 1;
            return self.play_crowd(
                simd,
                most.min(stay).min(affordable),
                trailing + 2 * self.geometry.lines.sides_per_ring(),
            );
        }
        if !is_regular || self.play_batch(simd, most.min(self.tuning.batch)) == 0 {
            for _ in 0..most.min(self.tuning.single_rounds) {
                self.play_single_round(simd);
            }
        }
        self.regime.charge(self.work - work, self.rounds - rounds, self.rounds, armies, self.armies[0].len as u64);
    }

    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        self.work = 0;
        let mut held = 0;
        while self.rounds < self.goal.rounds {
            for army in 0..self.armies.len() {
                self.seek(simd, army);
            }
            let trailing = self.trailing_line();
            if self.sent < trailing {
                self.send_final_lines(trailing, outlet);
            }
            if self.sent >= self.needed {
                return Ok(Status::Done);
            }
            if self.band.bytes != held {
                held = self.band.bytes;
                outlet.hold(held)?;
            }
            if self.work > budget {
                return Ok(Status::Running);
            }
            self.play_rounds(simd, trailing, budget);
        }
        self.armies.iter_mut().for_each(|army| army.settle(simd));
        self.send_final_lines(self.trailing_line(), outlet);
        self.send_undecided_lines(outlet);
        Ok(Status::Done)
    }
}

impl Simulation for Fast {
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        dispatch!(self.tuning.level, simd => self.play_with(simd, budget, outlet))
    }

    fn rounds(&self) -> u64 {
        self.rounds
    }

    fn state(&mut self, _: &Counts) -> Option<State> {
        dispatch!(self.tuning.level, simd => self.armies.iter_mut().for_each(|army| army.settle(simd)));
        self.capture().map(State::Planes)
    }
}

/// Refuses a goal whose band would not fit even if the cursors stayed together.
fn check_memory(geometry: &Geometry, armies: usize, goal: Goal, memory: &Memory) -> Result<()> {
    let lines = &geometry.lines;
    let ring = lines.span(lines.line_of(goal.cells.min(goal.rounds.saturating_mul(armies as u64)) - 1).0).ring;
    let need = |ring: u64| {
        let one_ring: u64 =
            lines.sides(ring.max(1)).map(|side| Band::slot_bytes(armies, side.len(ring) as usize)).sum();
        one_ring * (2 * geometry.ring_reach + 4)
    };
    foresee(memory, ring, need)
}
