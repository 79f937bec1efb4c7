//! A walk in progress: turns, visits, shifts and retreats.

use super::field::{Choice, Field, Sprint, Stand};
use super::search::{Pruning, Search};
use super::seek::Seek;
use super::targets::Heading;
use super::visits::Visits;
use super::{Engine, Options, Outcome, Sink, Spot, Step, StepKind, WalkerOutcome, fast};
use crate::board::{Cell, MAX_COORDINATE, Offset, Rect};
use crate::hash::HashSet;
use crate::job::{self, Budget, Job, Progress};
use crate::number::counted;
use crate::rule::{MAX_RANGE, WalkRule};
use crate::{Advice, Claim, Error, Result, Script, Status};

/// The sink is fed and memory is checked after at most this many moves. Their steps fit in the processor's cache.
const BATCH: u64 = 4096;

/// Roughly the nanoseconds that it takes to hand on one step, or to keep the books of one move.
const STEP_COST: u64 = 10;

struct Walker {
    stand: Stand,
    moves: u64,
    trapped: bool,
    /// The cells that it can retreat to.
    behind: Vec<Cell>,
}

/// Plays a rule, a budget at a time.
pub struct Run {
    rule: WalkRule,
    max_moves: u64,
    /// Where it stops next: at `max_moves`, or before that to try the `proof`.
    stop: u64,
    proof: Option<Script<'static, Option<String>>>,
    theorem: Option<String>,
    claim: Claim,
    field: Box<dyn Field>,
    walkers: Vec<Walker>,
    turn: usize,
    moved_last: usize,
    moves: u64,
    cells_visited: u64,
    /// The least rectangle round them.
    bounds: Rect,
    visits: Visits,
    /// A user's board may turn out to be broken.
    checks_board: bool,
    can_sprint: bool,
    /// Whether the sink looks at `steps`.
    keeps_steps: bool,
    steps: Vec<Step>,
    landings: Vec<Cell>,
    work: u64,
    status: Status,
}

impl Run {
    /// Prepares a walk that stops after `max_moves` moves; `u64::MAX` lifts the limit.
    pub fn new(rule: &WalkRule, max_moves: u64) -> Result<Self> {
        Self::with_options(rule, max_moves, &Options::default())
    }

    /// The same, with a choice of engine and memory ceiling.
    pub fn with_options(rule: &WalkRule, max_moves: u64, options: &Options) -> Result<Self> {
        // Each key is named, so that a new one cannot be passed over. The field deals with those that are not used.
        let WalkRule {
            board,
            start,
            movers,
            visits,
            shift,
            seek,
            targets,
            backtrack: _,
            cells: _,
            radius: _,
            preference: _,
            allow: _,
            range: _,
            nearest: _,
            blocked: _,
            stop_first: _,
        } = rule;
        let start = *start;
        let checks_board = board.definition().is_some();
        rule.board().draw_on(&options.account());
        let field: Box<dyn Field> = match (targets, options.engine) {
            (Some(targets), _) => Box::new(Heading::new(rule, targets)),
            (_, Engine::Fast) => fast::field(rule),
            (_, Engine::Plain) if *seek => Box::new(Seek::new(rule, HashSet::default())),
            (_, Engine::Plain) => Box::new(Search::new(rule, HashSet::default(), Pruning::WhereEndless)),
        };
        let stand = |walker| Stand { walker, piece: 0, cell: start, previous: Offset::default(), moves: 0 };
        let walker = |walker| Walker { stand: stand(walker), moves: 0, trapped: false, behind: Vec::new() };
        let step = |walker| Step { from: start, to: start, moves: 0, walker, kind: StepKind::Start };
        let mut run = Self {
            rule: rule.clone(),
            max_moves,
            stop: max_moves,
            proof: None,
            theorem: None,
            claim: options.account().claim(),
            walkers: (0..rule.walkers()).map(walker).collect(),
            turn: 0,
            moved_last: 0,
            moves: 0,
            cells_visited: 0,
            bounds: Rect::between(start, start),
            visits: Visits::default(),
            checks_board,
            can_sprint: field.sprints() && movers.len() == 1 && *visits == Some(1) && shift.is_none() && !checks_board,
            keeps_steps: true,
            field,
            steps: (0..rule.walkers()).map(step).collect(),
            landings: Vec::new(),
            work: 0,
            status: Status::Running,
        };
        run.visit(start)?;
        Ok(run)
    }

    /// If it is still moving after `moves`, it runs `proof`, and stops there if that says why it is never trapped.
    pub(crate) fn proving(self, moves: u64, proof: Script<'static, Option<String>>) -> Self {
        Self { stop: moves.min(self.max_moves), proof: Some(proof), ..self }
    }

    /// Works for very roughly `budget` nanoseconds, and gives the sink the steps. Those before an error are right.
    pub fn advance<S: Sink + ?Sized>(&mut self, budget: u64, sink: &mut S) -> Result<Status> {
        self.work = 0;
        self.keeps_steps = sink.wants_steps();
        while self.status == Status::Running && self.work < budget.max(1) {
            let played = self.play_batch(budget.max(1));
            self.work += self.steps.len() as u64 * STEP_COST;
            let received = sink.steps(&self.steps);
            self.steps.clear();
            played.and(received)?;
            self.check_memory(sink.bytes())?;
        }
        let is_moving = self.walkers.iter().any(|walker| !walker.trapped);
        let Some(proof) = self.proof.as_mut().filter(|_| self.status == Status::Done && is_moving) else {
            return Ok(self.status);
        };
        self.work = self.work.max(budget);
        if proof.advance(budget.into())? == Status::Done {
            self.theorem = proof.output()?;
            self.proof = None;
            if self.theorem.is_none() {
                self.stop = self.max_moves;
                self.status = Status::Running;
            }
        }
        Ok(Status::Running)
    }

    /// The run and a sink as one job.
    pub fn feeding<'a, S: Sink + ?Sized>(&'a mut self, sink: &'a mut S) -> impl Job<Output = Outcome> + 'a {
        Feeding { run: self, sink }
    }

    /// Runs to the end.
    pub fn finish(&mut self, sink: &mut dyn Sink) -> Result<Outcome> {
        job::drive(&mut self.feeding(sink), &mut ())
    }

    /// The moves so far. The limit is no forecast, since the walk may be trapped at any time.
    pub fn progress(&self) -> Progress {
        Progress::new(self.moves, Some(self.max_moves).filter(|&limit| limit < u64::MAX), "moves")
    }

    /// The rule that it plays.
    pub fn rule(&self) -> &WalkRule {
        &self.rule
    }

    /// The moves made so far.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Where the walk stands.
    pub fn outcome(&self) -> Outcome {
        let part = |walker: &Walker| {
            let cell = walker.stand.cell;
            let label = self.rule.label(cell).expect("a walker stands on the board");
            WalkerOutcome { moves: walker.moves, trapped: walker.trapped, last: Spot { label, x: cell.x, y: cell.y } }
        };
        let walkers: Vec<_> = self.walkers.iter().map(part).collect();
        Outcome {
            cells_visited: self.cells_visited,
            moves: self.moves,
            trapped: walkers.iter().all(|walker| walker.trapped),
            theorem: self.theorem.clone(),
            last: walkers[self.moved_last].last,
            width: self.bounds.width(),
            height: self.bounds.height(),
            walkers,
        }
    }

    /// Whether any walker has stood on a cell so far.
    pub fn has_visited(&mut self, cell: Cell) -> bool {
        self.rule.label(cell).is_some() && (self.visits.count(cell) > 0 || self.field.closed().contains(cell))
    }

    /// Roughly the nanoseconds that the last call of [`advance`](Self::advance) took.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    fn play_batch(&mut self, budget: u64) -> Result<()> {
        let end = self.moves.saturating_add(BATCH.min(budget));
        while self.status == Status::Running && self.moves < end && self.work < budget {
            if !(self.can_sprint && self.sprint(end.min(self.stop) - self.moves)) {
                self.take_turn()?;
            }
        }
        Ok(())
    }

    /// Whether it made any move.
    fn sprint(&mut self, most: u64) -> bool {
        let walker = &mut self.walkers[0];
        let mut from = walker.stand.cell;
        let landings = (self.keeps_steps || self.rule.backtrack).then_some(&mut self.landings);
        let mut sprint = Sprint { cell: from, left: most as u32, landings, bounds: self.bounds, work: 0 };
        self.field.sprint(&mut sprint);
        let made = most - u64::from(sprint.left);
        walker.stand.cell = sprint.cell;
        self.bounds = sprint.bounds;
        self.work += sprint.work;
        for (to, moves) in self.landings.drain(..).zip(self.moves + 1..) {
            self.steps.push(Step { from, to, moves, walker: 0, kind: StepKind::Move });
            walker.behind.extend(self.rule.backtrack.then_some(from));
            from = to;
        }
        walker.moves += made;
        self.moves += made;
        self.cells_visited += made;
        made > 0
    }

    fn take_turn(&mut self) -> Result<()> {
        let walker = &mut self.walkers[self.turn];
        walker.stand.moves = self.moves;
        check_room(&walker.stand)?;
        self.work += STEP_COST;
        let choice = self.field.choose(&walker.stand, &self.visits, &mut self.work);
        // A broken or exhausted user's board looks like an edge.
        if self.checks_board {
            self.rule.board().check()?;
        }
        let next = match choice? {
            Choice::Pending => return Ok(()),
            Choice::Move(cell) => Some((cell, StepKind::Move)),
            Choice::NoMove => walker.behind.last().map(|&cell| (cell, StepKind::Retreat)),
        };
        match next {
            None => walker.trapped = true,
            Some(_) if self.moves == self.stop => {
                self.status = Status::Done;
                return Ok(());
            }
            Some((cell, kind)) => self.make_move(cell, kind)?,
        }
        let mut later = (self.turn + 1..self.walkers.len()).chain(0..=self.turn);
        match later.find(|&walker| !self.walkers[walker].trapped) {
            Some(next) => self.turn = next,
            None => self.status = Status::Done,
        }
        Ok(())
    }

    #[inline]
    fn make_move(&mut self, to: Cell, kind: StepKind) -> Result<()> {
        let walker = &mut self.walkers[self.turn];
        let from = walker.stand.cell;
        walker.stand.previous = to - from;
        walker.stand.piece += 1;
        if walker.stand.piece == self.rule.movers[self.turn].len() {
            walker.stand.piece = 0;
        }
        walker.moves += 1;
        self.moves += 1;
        self.moved_last = self.turn;
        if kind == StepKind::Retreat {
            walker.behind.pop();
            self.step(to, kind);
            return Ok(());
        }
        if self.rule.backtrack {
            walker.behind.push(from);
        }
        self.field.moved(from, to);
        self.step(to, kind);
        self.visit(to)?;
        let Some(pushed) = self.rule.shift.map(|shift| to + shift) else { return Ok(()) };
        if self.rule.label(pushed).is_some() {
            self.step(pushed, StepKind::Shift);
            if !self.field.closed().contains(pushed) {
                self.visit(pushed)?;
            }
        }
        self.rule.board().check()
    }

    #[inline]
    fn step(&mut self, to: Cell, kind: StepKind) {
        let from = std::mem::replace(&mut self.walkers[self.turn].stand.cell, to);
        if self.keeps_steps {
            self.steps.push(Step { from, to, moves: self.moves, walker: self.turn, kind });
        }
    }

    /// Counts a visit to an open cell.
    #[inline]
    fn visit(&mut self, cell: Cell) -> Result<()> {
        self.bounds = self.bounds.union(Rect::between(cell, cell));
        let count = match self.rule.visits {
            Some(1) => 1,
            limit => self.visits.add(cell, limit.unwrap_or(u32::MAX)),
        };
        self.cells_visited += u64::from(count == 1);
        if Some(count) == self.rule.visits {
            self.field.closed().insert(cell);
        }
        if count == u32::MAX {
            Err(crate::failed!("cell {cell} has had 2^32-1 visits, and no more can be counted"))
        } else {
            Ok(())
        }
    }

    fn check_memory(&mut self, sink_bytes: u64) -> Result<()> {
        let behind: usize = self.walkers.iter().map(|walker| size_of_val(walker.behind.as_slice())).sum();
        let field = self.field.closed().bytes() + self.field.other_bytes();
        if self.claim.try_resize(field + self.visits.bytes() + behind as u64 + sink_bytes) {
            return Ok(());
        }
        let overrun = self.claim.memory().overrun("the walk", format!("after {}", counted(self.moves, "move")));
        Err(overrun.advise(Advice::Lower("max-moves")))
    }
}

struct Feeding<'a, S: ?Sized> {
    run: &'a mut Run,
    sink: &'a mut S,
}

impl<S: Sink + ?Sized> Job for Feeding<'_, S> {
    type Output = Outcome;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.run.advance(budget.work, self.sink)
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn output(&mut self) -> Result<Outcome> {
        Ok(self.run.outcome())
    }
}

/// Cells past the greatest coordinate have no labels, and must not pass for the edge of the board.
#[inline]
fn check_room(stand: &Stand) -> Result<()> {
    if stand.cell.chebyshev() <= MAX_COORDINATE - 2 * MAX_RANGE {
        return Ok(());
    }
    let message = format!("the piece at {} is too near the greatest coordinate, 1e18; start further in", stand.cell);
    Err(if stand.moves == 0 { Error::Input(message.into()).at("start") } else { Error::Failed(message.into()) })
}
