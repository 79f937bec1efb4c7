//! The line engine, for leapers on boards whose rings are a few straight lines.
//!
//! Each army works on one line at a time, held as one *row* of bits. Before its cursor a 1 is a piece. From the cursor
//! on a 1 is a *candidate*, a cell that is open to the army as far as it knows. An army that is left alone takes one
//! candidate each round, so its turns need not be played: counting bits tells where it is at any time.
//!
//! ```text
//!                        cursor        stop
//!                          v             v
//! black, ring 8  # # . # # o o . o o . o o o . o      # piece    o candidate
//!                                         \
//!                                           \         a leap from red's next candidate
//! red, ring 7    . . . . . . . . . . . . . # o . o
//!                                            ^ cursor
//! ```
//!
//! **The invariant.** Where two armies can take cells from each other, one has a *stop* at the first cell that they
//! contest, and every candidate before an army's nearest stop is certain to be its piece. The clock jumps from one
//! army's arrival at a stop to the next. There the army loses what the other has hit since, and gets a new stop.
//!
//! | where | what happens |
//! | --- | --- |
//! | `field`, `link` | the armies, and the stops between them |
//! | `alongside`, `strike`, `crossing` | finding stops and striking hits, on parallel lines and round a corner |
//! | `march`, `finished`, `attacks` | at the end of a line: its attacks go to the `store`, which gives the next row |
//! | `corners`, `squares` | those of its attacks that go round a corner, by short leaps and by long ones |
//! | `close` | cursors that would stop at every turn do without stops, and strike at once |
//! | `cluster`, `window` | such armies decide many turns ahead, in one register each |
//! | `recall`, `texture` | or look them up, or copy them from a period before |
//! | `seats` | between windows they take single turns, within a forecast |

mod alongside;
mod army;
mod attacks;
mod close;
mod cluster;
mod corners;
mod crossing;
mod field;
mod finished;
mod geometry;
mod leapers;
mod link;
mod march;
mod output;
mod overlap;
mod recall;
mod resume;
mod row;
mod seats;
mod squares;
mod store;
mod strike;
#[cfg(test)]
mod tests;
mod texture;
mod tuning;
mod window;

use fearless_simd::{Level, Simd, dispatch};

use super::checkpoint::{Position, State};
use super::crop::Outlet;
use super::engine::{Goal, Simulation};
use super::{Counts, Options, foresee};
use crate::{Memory, Result, Status};
use army::{Army, RETIRED};
use cluster::Cluster;
use field::Field;
use geometry::Geometry;
pub(super) use leapers::Leapers;
use leapers::Time;
use output::Output;
use store::Store;
pub(super) use tuning::Tuning;
use tuning::cost;

pub(super) struct LineEngine {
    leapers: Leapers,
    goal: Goal,
    level: Level,
    field: Field,
    store: Store,
    cluster: Cluster,
    output: Output,
    /// An army past this line is retired.
    horizon: u64,
}

impl LineEngine {
    /// Starts from `position`. Without checkpoints, the run forgets armies that can no longer touch the goal.
    pub(super) fn new(leapers: Leapers, goal: Goal, position: &Position, options: &Options) -> Result<Self> {
        let level = options.tuning.level;
        let armies = leapers.armies.len();
        let mut field = Field::new(&leapers, leapers.time_after(position.rounds), options.tuning.close);
        check_memory(&leapers, &field.geometry, goal, &options.account())?;
        let mut store = Store::new(&field.geometry, armies, position.first_line);
        dispatch!(level, simd => resume::restore(simd, &mut field, &mut store, position))?;
        let needed = if goal.cells == u64::MAX { RETIRED } else { leapers.lines.line_of(goal.cells - 1).0 + 1 };
        // A change passes from army to army at most once each, and comes one leap nearer each time.
        let horizon = if options.checkpoints { RETIRED } else { needed + armies as u64 * field.geometry.line_reach() };
        let output = Output::new(&leapers, position.final_lines, needed);
        Ok(Self { leapers, goal, level, field, store, cluster: Cluster::new(options.tuning), output, horizon })
    }

    /// Goes from one arrival to the next, and pauses between two rounds.
    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        let end = self.leapers.time_after(self.goal.rounds);
        let mut pause = end;
        let mut held = 0;
        // The costs are those of pieces with few leaps.
        let budget =
            budget / (1 + self.leapers.armies.iter().map(|army| army.leaps.len()).max().unwrap_or(0) as u64 / 32);
        self.field.clock.work = 0;
        while let next = self.field.arrivals.iter().fold(Time::NEVER, |next, &arrival| next.min(arrival))
            && next < pause
        {
            self.field.clock.now = next;
            if self.attend(simd) {
                self.send_final_lines(outlet);
                if self.store.bytes() != held {
                    held = self.store.bytes();
                    outlet.hold(held)?;
                }
            }
            if self.field.clock.work > budget || self.output.sent >= self.output.needed {
                pause = self.leapers.time_after(self.leapers.rounds_begun(next) + 1).min(pause);
            }
        }
        if pause != Time::NEVER {
            self.field.clock.now = pause;
        }
        if self.output.sent >= self.output.needed {
            return Ok(Status::Done);
        }
        if pause < end {
            return Ok(Status::Running);
        }
        self.catch_up(simd);
        self.output.send_undecided(&self.field, &self.store, outlet);
        Ok(Status::Done)
    }

    /// Deals with the army whose turn it is, until its next candidate is certain. Returns whether it changed lines.
    #[inline(always)]
    fn attend<S: Simd>(&mut self, simd: S) -> bool {
        let field = &mut self.field;
        let number = field.clock.now.army();
        let mut marched = false;
        field.catch_up(simd, number);
        field.clock.unscheduled |= 1 << number;
        field.clock.work += cost::STOP;
        loop {
            if field.clock.mistaken != 0 {
                let mistaken = std::mem::take(&mut field.clock.mistaken);
                march::start_afresh(simd, field, &mut self.store, mistaken);
                continue;
            }
            let army = &mut field.armies[number];
            if army.is_retired() {
                break;
            }
            if army.left == 0 {
                army.seek();
                march::march(simd, field, &mut self.store, number, self.horizon);
                marched = true;
                continue;
            }
            army.seek();
            let cursor = army.cursor;
            let (stop, other) = field.nearest_stop(number);
            if stop <= cursor {
                field.review(simd, number, other);
                continue;
            }
            let Army { close, forecast, .. } = &field.armies[number];
            if *close == 0 || field.clock.now < forecast.until {
                break;
            }
            if field.clock.now < forecast.retry || field.awaits_companions() {
                field.take_turn(simd);
                break;
            }
            self.cluster.forecast(simd, field);
        }
        field.schedule(simd);
        marched
    }

    /// Sends the lines that every army has left, and frees those that no checkpoint would need.
    #[inline(always)]
    fn send_final_lines(&mut self, outlet: &mut Outlet<'_>) {
        let trailing = self.field.armies.iter().fold(RETIRED, |trailing, army| trailing.min(army.track.line));
        if self.output.sent < trailing {
            self.field.clock.work += self.output.send_final(&self.field.geometry, &self.store, trailing, outlet);
            self.store.release_before(self.output.sent.saturating_sub(self.field.geometry.line_reach() + 1));
        }
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S) {
        for army in 0..self.field.armies.len() {
            if !self.field.armies[army].is_retired() {
                self.field.catch_up(simd, army);
            }
        }
    }
}

impl Simulation for LineEngine {
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        dispatch!(self.level, simd => self.play_with(simd, budget, outlet))
    }

    fn rounds(&self) -> u64 {
        self.leapers.rounds_begun(self.field.clock.now)
    }

    fn state(&mut self, _: &Counts) -> Option<State> {
        dispatch!(self.level, simd => self.catch_up(simd));
        Some(State::Planes(Position {
            rounds: self.rounds(),
            first_line: self.store.first(),
            // A line that the goal cut short is sent again by a longer run.
            final_lines: self.output.sent.min(self.leapers.lines.line_of(self.goal.cells).0),
            armies: resume::capture(&self.field, &self.store)?,
        }))
    }
}

/// Refuses a goal whose lines would not fit even if the cursors stayed together.
fn check_memory(leapers: &Leapers, geometry: &Geometry, goal: Goal, memory: &Memory) -> Result<()> {
    let lines = &leapers.lines;
    let ring = lines.span(lines.line_of(goal.cells.min(leapers.turns_in(goal.rounds)) - 1).0).ring;
    let reach = geometry.reach as u64;
    foresee(memory, ring, |ring| {
        let sides = lines.sides(ring.max(1));
        let one_ring: u64 = sides.map(|side| Store::record_bytes(leapers.armies.len(), side.len(ring) as i64)).sum();
        one_ring * (reach.min(ring) + reach + 4)
    })
}
