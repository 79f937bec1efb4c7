//! Which cells can never change again.
//!
//! A cell is final once every army has passed it in its own order. Where a new piece can cut a ray and reopen cells,
//! a vacant cell must also be *sealed*: it belongs to a set of vacant cells, each of which is closed to every army by
//! a leap, or by a ray that crosses only cells of the set. Nobody can be the first to enter such a set.

use std::ops::Range;

use super::{Game, OUT, Obstacle};
use crate::board::{Board, Cell};
use crate::hash::{HashMap, HashSet, table_bytes};
use crate::number::{grouped, last_where};
use crate::place::engine::Goal;
use crate::rule::PlacementRule;
use crate::{Advice, Result, failed};

/// A run gives up on the cell of index n once it is still not sealed after `PATIENCE.0 * n + PATIENCE.1` rounds.
const PATIENCE: (u64, u64) = (16, 1000);

/// About how many nanoseconds it takes to look at a cell.
const COST_OF_A_CELL: u64 = 30;

pub(super) struct Finality {
    rule: PlacementRule,
    goal: Goal,
    /// The final indices that are known, as ranges in order. The first opens at 0.
    ranges: Vec<Range<u64>>,
    /// The indices that it has yet to look at one by one, while the game stands still.
    unsearched: Range<u64>,
    /// Whether the last round is over, so that the search goes on past cells that are not final.
    is_closing: bool,
    /// Only where cells can reopen.
    seals: Option<Seals>,
    next_search: u64,
    /// The cells from `ahead_from` on.
    ahead: Vec<Cell>,
    ahead_from: u64,
}

impl Finality {
    /// The first `known` cells are final.
    pub(super) fn new(rule: &PlacementRule, goal: Goal, known: u64) -> Self {
        Self {
            rule: rule.clone(),
            goal,
            ranges: Vec::from_iter(Some(0..known)),
            unsearched: 0..0,
            is_closing: false,
            seals: rule.can_reopen().then(Seals::default),
            next_search: if rule.can_reopen() { 0 } else { u64::MAX },
            ahead: Vec::new(),
            ahead_from: 0,
        }
    }

    /// How many cells from the start are final.
    pub(super) fn prefix(&self) -> u64 {
        self.ranges[0].end
    }

    pub(super) fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// The round after which the game must stand still for a search.
    pub(super) fn next_search(&self) -> u64 {
        self.next_search
    }

    /// Takes in the turns that were just played.
    pub(super) fn update(&mut self, game: &impl Game) {
        let passed = self.passed_by_all(game).max(self.prefix());
        let rounds = self.rule.turns().rounds_in(game.turns());
        if self.seals.is_none() {
            self.ranges[0].end = passed;
        } else if rounds >= self.next_search {
            // The same rounds in every run, so that all engines give up alike.
            while self.next_search <= rounds {
                self.next_search += self.next_search / 8 + 1;
            }
            self.begin_search(passed.min(self.goal.cells));
        }
    }

    /// After the last round, looks for every final cell.
    pub(super) fn close(&mut self, game: &impl Game) {
        self.is_closing = true;
        let (board, trailing) = (self.rule.board(), self.trailing(game));
        let is_turned = self.rule.facing().is_some() && trailing != OUT;
        self.begin_search(if is_turned { board.end_within(board.radius_holding(trailing)) as u64 } else { trailing });
    }

    fn begin_search(&mut self, end: u64) {
        self.unsearched = self.prefix()..end;
        self.seals.iter_mut().for_each(|seals| seals.unsealed.clear());
    }

    fn trailing(&self, game: &impl Game) -> u64 {
        (0..self.rule.armies()).map(|army| game.cursor(army)).min().unwrap_or(OUT)
    }

    /// How many cells from the start every army has passed; with facing, in whole rings.
    fn passed_by_all(&self, game: &impl Game) -> u64 {
        let (board, trailing) = (self.rule.board(), self.trailing(game));
        if trailing >= self.goal.cursor(&self.rule) {
            return trailing.max(self.goal.cells);
        }
        if self.rule.facing().is_none() {
            return trailing;
        }
        board
            .rings_before(trailing)
            .checked_sub(1)
            .map_or(0, |ring| last_where(board.cells_within(ring) as u64, |cells| board.radius_holding(cells) <= ring))
    }

    /// Goes on with a search, if there is one. Returns the work done.
    pub(super) fn search(&mut self, game: &mut impl Game, budget: u64) -> Result<Option<u64>> {
        if self.unsearched.is_empty() {
            return Ok(None);
        }
        let mut work = 0;
        while work <= budget && !self.unsearched.is_empty() {
            let index = self.unsearched.start;
            work += COST_OF_A_CELL;
            let Some(cell) = self.cell(index) else {
                // A finite board has ended.
                self.extend(index..OUT);
                self.unsearched = 0..0;
                break;
            };
            let Some(is_final) = self.is_final(game, cell, &mut work) else { continue };
            self.unsearched.start += 1;
            if is_final {
                self.extend(index..index + 1);
            } else if !self.is_closing {
                self.unsearched = 0..0;
                self.check_patience(game, index)?;
            }
        }
        Ok(Some(work))
    }

    /// `None` if it must be asked again.
    fn is_final(&mut self, game: &mut impl Game, cell: Cell, work: &mut u64) -> Option<bool> {
        let has_passed = |army| self.rule.board_of(army).index(cell).is_none_or(|own| own < game.cursor(army).into());
        if self.is_closing && self.rule.facing().is_some() && !(0..self.rule.armies()).all(has_passed) {
            return Some(false);
        }
        let is_cropped = self.goal.skips_cells && Some(self.rule.board().ring(cell)) > self.goal.radius;
        match &mut self.seals {
            Some(seals) if !is_cropped => seals.decide(cell, game, &self.rule, work),
            _ => Some(true),
        }
    }

    fn cell(&mut self, index: u64) -> Option<Cell> {
        if !(self.ahead_from..self.ahead_from + self.ahead.len() as u64).contains(&index) {
            self.ahead.resize((self.unsearched.end - index).min(64) as usize, Cell::ORIGIN);
            let found = self.rule.board().cells_from(index, &mut self.ahead);
            self.ahead.truncate(found);
            self.ahead_from = index;
        }
        self.ahead.get((index - self.ahead_from) as usize).copied()
    }

    fn extend(&mut self, range: Range<u64>) {
        match self.ranges.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.ranges.push(range),
        }
    }

    fn check_patience(&self, game: &impl Game, index: u64) -> Result<()> {
        let (board, rounds) = (self.rule.board(), self.rule.turns().rounds_in(game.turns()));
        if self.goal.rounds != u64::MAX || rounds <= index.saturating_mul(PATIENCE.0).saturating_add(PATIENCE.1) {
            return Ok(());
        }
        let error = failed!(
            "the cell of label {} is not final after {} rounds: it is vacant, and a later piece could still cut a ray \
             that closes it, so only the first {} cells are certain",
            u128::from(index) + board.first(),
            grouped(rounds),
            grouped(index)
        );
        Err(error.advise(Advice::SetTo("cells", index.to_string())).advise(Advice::Set("pieces")))
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.ranges.capacity() * size_of::<Range<u64>>() + self.seals.as_ref().map_or(0, Seals::bytes)) as u64
    }
}

/// Finds the greatest set of sealed cells, as far as one cell depends on it. Each cell is assumed to be sealed until
/// it fails, and then those that relied on it are tried again.
#[derive(Default)]
struct Seals {
    /// Sealed cells that some ray crosses. They stay so for ever.
    sealed: HashSet<Cell>,
    /// Cells that are not sealed as the board stands.
    unsealed: HashSet<Cell>,
    /// The cells that are assumed to be sealed, and for each those that rely on it.
    assumed: HashMap<Cell, Vec<Cell>>,
    reliances: usize,
    untried: Vec<Cell>,
}

impl Seals {
    /// Takes one step towards knowing whether a cell is occupied or sealed.
    fn decide(&mut self, cell: Cell, game: &mut impl Game, rule: &PlacementRule, work: &mut u64) -> Option<bool> {
        let tried = self.untried.pop().unwrap_or(cell);
        if !self.unsealed.contains(&tried) && !self.sealed.contains(&tried) {
            match self.crossed_by_rays(tried, game, rule, work) {
                Some(crossed) => crossed.into_iter().for_each(|crossed| self.rely(tried, crossed)),
                None => {
                    self.unsealed.insert(tried);
                    self.untried.extend(self.assumed.remove(&tried).unwrap_or_default());
                }
            }
        }
        let has_failed = self.unsealed.contains(&cell);
        if !has_failed && !self.untried.is_empty() {
            return None;
        }
        if !has_failed {
            self.sealed.extend(self.assumed.keys());
        }
        self.untried.clear();
        self.assumed = HashMap::default();
        self.reliances = 0;
        Some(!has_failed)
    }

    fn rely(&mut self, cell: Cell, on: Cell) {
        self.reliances += 1;
        let reliant = self.assumed.entry(on).or_insert_with(|| {
            self.untried.push(on);
            Vec::new()
        });
        reliant.push(cell);
    }

    /// The cells that must be sealed for this one to be; `None` if it cannot be.
    fn crossed_by_rays(
        &self,
        cell: Cell,
        game: &mut impl Game,
        rule: &PlacementRule,
        work: &mut u64,
    ) -> Option<Vec<Cell>> {
        let mut crossed = Vec::new();
        for army in 0..rule.armies() {
            let mut rays = match game.obstacle(army, cell) {
                Obstacle::Piece => break,
                Obstacle::Leap => continue,
                Obstacle::Rays(rays) => rays,
            };
            rays.sort_unstable_by_key(|&(_, steps)| steps);
            *work += COST_OF_A_CELL * (1 + rays.iter().map(|&(_, steps)| 3 * steps).sum::<u64>());
            let between = |&(step, steps)| (1..steps as i64).map(move |back| cell - step * back);
            let ray = rays.iter().find(|ray| !between(ray).any(|cell| self.unsealed.contains(&cell)))?;
            crossed.extend(between(ray).filter(|cell| !self.sealed.contains(cell) && is_on(rule.board(), *cell)));
        }
        Some(crossed)
    }

    fn bytes(&self) -> usize {
        let cells = 2 * (self.sealed.capacity() + self.unsealed.capacity() + self.reliances) + self.untried.capacity();
        cells * size_of::<Cell>() + table_bytes::<(Cell, Vec<Cell>)>(self.assumed.len()) as usize
    }
}

/// A ray may cross a hole in the board, where no piece can ever stand.
fn is_on(board: &Board, cell: Cell) -> bool {
    board.index(cell).is_some()
}
