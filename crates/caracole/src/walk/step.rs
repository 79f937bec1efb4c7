//! The steps of a walk, and what receives them.

use crate::Result;
use crate::board::Cell;

/// How a piece came to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// It began there.
    Start,
    /// It chose the cell.
    Move,
    /// It had no move, and went back.
    Retreat,
    /// It was pushed there after a move. This does not count as a move.
    Shift,
}

impl StepKind {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Move => "move",
            Self::Retreat => "retreat",
            Self::Shift => "shift",
        }
    }
}

/// A piece going from one cell to another. At the start the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cell that it left.
    pub from: Cell,
    /// The cell that it reached.
    pub to: Cell,
    /// How many moves all walkers have made, this one included.
    pub moves: u64,
    /// Which piece it is, counted from 0.
    pub walker: usize,
    /// How it came there.
    pub kind: StepKind,
}

/// Receives the steps of a walk in order. `()` wants none, which is fastest.
pub trait Sink {
    /// Takes the next steps.
    fn steps(&mut self, steps: &[Step]) -> Result<()>;

    /// Whether it looks at steps at all.
    fn wants_steps(&self) -> bool {
        true
    }

    /// The bytes that it holds. They count towards the run's memory ceiling.
    fn bytes(&self) -> u64 {
        0
    }
}

impl Sink for () {
    fn steps(&mut self, _: &[Step]) -> Result<()> {
        Ok(())
    }

    fn wants_steps(&self) -> bool {
        false
    }
}

impl Sink for Vec<Step> {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        self.extend_from_slice(steps);
        Ok(())
    }

    fn bytes(&self) -> u64 {
        size_of_val(self.as_slice()) as u64
    }
}

/// Every cell that each walker stood on, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    routes: Vec<Vec<Cell>>,
}

impl Path {
    /// One route for each walker, from the start on, with retreats and shifts.
    pub fn routes(&self) -> &[Vec<Cell>] {
        &self.routes
    }
}

impl Sink for Path {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps {
            if step.walker >= self.routes.len() {
                self.routes.resize(step.walker + 1, Vec::new());
            }
            self.routes[step.walker].push(step.to);
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.routes.iter().map(|route| size_of_val(route.as_slice()) as u64).sum()
    }
}
