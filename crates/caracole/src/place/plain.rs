//! The definition of a placement, with all its variants, one cell at a time. Every other engine is tested against it.

use super::checkpoint::Patch;
use super::engine::Goal;
use super::foresee;
use super::turnwise::{Game, OUT, Obstacle, Pending};
use crate::board::{Cell, Offset};
use crate::piece::Piece;
use crate::rule::{PlacementRule, Turn};
use crate::{Memory, Result};

/// About how many nanoseconds it takes to try one attack.
const COST_OF_A_MOVE: u64 = 8;

pub(super) struct Plain {
    rule: PlacementRule,
    /// It may stop once every cursor has come this far.
    goal: u64,
    /// Every piece of every army.
    kinds: Vec<Turn>,
    /// What stands on each cell, by the board's label from 0: the number of a kind from 1, or 0.
    occupants: Vec<u16>,
    /// The most occupants that fit in memory, and whether a piece has gone beyond them.
    room: u64,
    is_full: bool,
    riders: Vec<(Cell, Turn)>,
    turns: u64,
    /// The first cell that each army has never looked at, in its own order.
    cursors: Vec<u64>,
    /// The next cell that the army on turn looks at, once it has begun.
    looking_at: Option<u64>,
}

/// The rays along which a piece attacks a cell, each as a step and a number of them. With blocking, every cell that a
/// ray lands on before its end must be vacant.
pub(super) fn rays_to(
    cell: Cell,
    (from, piece): (Cell, &Piece),
    is_blocked: bool,
    is_vacant: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = (Offset, u64)> {
    let reaching = piece.rays().filter(move |ray| ray.reaches(cell - from));
    let measured = reaching.map(move |ray| (ray.step, (cell - from).reach() / ray.step.reach()));
    measured.filter(move |&(step, steps)| !is_blocked || (1..steps as i64).all(|times| is_vacant(from + step * times)))
}

impl Plain {
    pub(super) fn new(rule: &PlacementRule, goal: Goal, memory: &Memory) -> Result<Self> {
        let PlacementRule { board, cycles: _, bars: _, turns, facing: _, blocked: _, first_pieces: _ } = rule;
        let least = goal.cells.min(goal.rounds.saturating_mul(turns.round().len() as u64));
        let need = |radius| (board.cells_within(radius) as u64).saturating_mul(size_of::<u16>() as u64);
        foresee(memory, board.radius_holding(least), need)?;
        Ok(Self {
            rule: rule.clone(),
            goal: goal.cursor(rule),
            kinds: rule.kinds().collect(),
            occupants: Vec::new(),
            room: memory.ceiling() / size_of::<u16>() as u64,
            is_full: false,
            riders: Vec::new(),
            turns: 0,
            cursors: vec![0; rule.armies()],
            looking_at: None,
        })
    }

    /// The army on turn looks at one cell, and takes it if it may.
    fn step(&mut self, pending: &mut Pending) {
        let turn = self.rule.turns().at(self.turns);
        let cursor = &mut self.cursors[turn.army];
        // Unless a cell can reopen, none that the army has passed needs another look.
        let own = self.looking_at.take().unwrap_or(if self.rule.can_reopen() { 0 } else { *cursor });
        let Some(cell) = self.rule.board_of(turn.army).cell_at(own.into()).filter(|_| own != OUT) else {
            // A finite board has no cell left for this army.
            *cursor = OUT;
            self.turns += 1;
            return;
        };
        *cursor = (own + 1).max(*cursor);
        let is_open = self.occupant(cell).is_none()
            && !self.is_leapt_on(turn.army, cell)
            && self.rays(turn.army, cell).next().is_none();
        let Some(index) = self.rule.board().index(cell).filter(|_| is_open) else {
            self.looking_at = Some(own + 1);
            return;
        };
        self.restore(cell, index as u64, turn);
        pending.add(turn.army, index as u64, 1);
        pending.log.iter_mut().for_each(|log| log.push((self.turns, cell)));
        self.turns += 1;
    }

    fn is_leapt_on(&self, army: usize, cell: Cell) -> bool {
        let mut enemies = self.kinds.iter().filter(|enemy| self.rule.bars().bars(enemy.army, army));
        enemies
            .any(|&enemy| self.rule.piece(enemy).leaps().iter().any(|&leap| self.occupant(cell - leap) == Some(enemy)))
    }

    fn rays(&self, army: usize, cell: Cell) -> impl Iterator<Item = (Offset, u64)> {
        let enemies = self.riders.iter().filter(move |(_, enemy)| self.rule.bars().bars(enemy.army, army));
        let is_vacant = |cell| self.occupant(cell).is_none();
        enemies.flat_map(move |&(from, enemy)| {
            rays_to(cell, (from, self.rule.piece(enemy)), self.rule.is_blocked(), is_vacant)
        })
    }

    fn occupant(&self, cell: Cell) -> Option<Turn> {
        let number = *self.occupants.get(usize::try_from(self.rule.board().index(cell)?).ok()?)?;
        Some(self.kinds[usize::from(number.checked_sub(1)?)])
    }
}

impl Game for Plain {
    fn play(&mut self, last_turn: u64, budget: u64, pending: &mut Pending) -> Result<u64> {
        let leaps: usize = self.rule.all_pieces().map(|piece| piece.leaps().len()).sum();
        let is_short =
            |plain: &Self| plain.rule.can_reopen() || plain.cursors.iter().any(|&cursor| cursor < plain.goal);
        let mut work = 0;
        while work <= budget && self.turns < last_turn && is_short(self) && !self.is_full {
            self.step(pending);
            work += COST_OF_A_MOVE * (4 + leaps + self.riders.len()) as u64;
        }
        Ok(work)
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn cursor(&self, army: usize) -> u64 {
        self.cursors[army]
    }

    fn obstacle(&mut self, army: usize, cell: Cell) -> Obstacle {
        match self.occupant(cell) {
            Some(_) => Obstacle::Piece,
            None if self.is_leapt_on(army, cell) => Obstacle::Leap,
            None => Obstacle::Rays(self.rays(army, cell).collect()),
        }
    }

    fn tidy(&mut self, _: u64) -> u64 {
        let bytes = size_of_val(&self.occupants[..]) + size_of_val(&self.riders[..]);
        if self.is_full { u64::MAX / 2 } else { bytes as u64 }
    }

    fn patches(&self) -> Option<Vec<Patch>> {
        let cells = (0..).zip(&self.occupants).filter(|&(_, &number)| number > 0);
        let patch =
            |(index, &number)| Some(Patch::of(self.rule.board().cell_at(index)?, self.kinds[usize::from(number) - 1]));
        (!self.is_full).then(|| cells.filter_map(patch).collect())
    }

    fn restore(&mut self, cell: Cell, index: u64, turn: Turn) {
        self.is_full |= index >= self.room;
        if self.is_full {
            return;
        }
        self.occupants.resize(self.occupants.len().max(index as usize + 1), 0);
        self.occupants[index as usize] = self.kinds.iter().position(|&kind| kind == turn).map_or(0, |at| at as u16 + 1);
        if self.rule.piece(turn).is_rider() {
            self.riders.push((cell, turn));
        }
    }

    fn resume(&mut self, turns: u64, cursors: &[u64]) {
        self.turns = turns;
        self.cursors = cursors.to_vec();
    }
}
