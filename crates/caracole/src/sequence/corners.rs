//! One term for each square board: the mex value of its last cell.
//!
//! A cell's value depends on which earlier cells exist, so each size is labelled afresh.

use super::{Ending, Source, Term};
use crate::Result;
use crate::board::{Cell, Label, Rect};
use crate::hash::{HashMap, table_bytes};
use crate::rule::MexRule;

/// Roughly the nanoseconds that it takes to look at one attacker.
const LOOK_COST: u64 = 10;

pub(super) struct Corners {
    rule: MexRule,
    /// The board is cut down to the cells with both coordinates nearer to 0 than this.
    size: u64,
    /// Its cells that have no value yet, the next one last.
    waiting: Vec<(Label, Cell)>,
    values: HashMap<Cell, u32>,
}

impl Corners {
    pub(super) fn new(rule: &MexRule) -> Self {
        Self { rule: rule.clone(), size: 0, waiting: Vec::new(), values: HashMap::default() }
    }

    fn square(&self) -> Rect {
        Rect::centred(self.size - 1)
    }

    fn enlarge(&mut self) -> Result<()> {
        self.size += 1;
        let Rect { min, max } = self.square();
        let cells = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| Cell::new(x, y)));
        self.waiting = cells.filter_map(|cell| Some((self.rule.board().label(cell)?, cell))).collect();
        self.waiting.sort_unstable_by(|a, b| b.cmp(a));
        self.values.clear();
        self.rule.board().check()
    }

    /// The least number that no earlier attacker holds, and how many cells were looked at.
    fn mex(&self, cell: Cell) -> (u32, u64) {
        let square = self.square();
        let piece = self.rule.piece();
        let ride = |&step| (1..).map(move |steps| cell - step * steps).take_while(move |&from| square.contains(from));
        let attackers: Vec<Cell> =
            piece.leaps().iter().map(|&leap| cell - leap).chain(piece.rides().iter().flat_map(ride)).collect();
        let mut is_held = vec![false; attackers.len() + 1];
        for value in attackers.iter().filter_map(|from| self.values.get(from)) {
            is_held.get_mut(*value as usize).into_iter().for_each(|is_held| *is_held = true);
        }
        (is_held.iter().take_while(|&&is_held| is_held).count() as u32, attackers.len() as u64)
    }
}

impl Source for Corners {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let mut work = 0;
        while work <= budget {
            let Some((_, cell)) = self.waiting.pop() else {
                return self.enlarge().map(|()| None);
            };
            let (value, looks) = self.mex(cell);
            self.values.insert(cell, value);
            terms.extend(self.waiting.is_empty().then_some(Term::from(value)));
            work += LOOK_COST * (1 + looks);
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        table_bytes::<(Cell, u32)>(self.values.len()) + (self.waiting.capacity() * size_of::<(Label, Cell)>()) as u64
    }
}
