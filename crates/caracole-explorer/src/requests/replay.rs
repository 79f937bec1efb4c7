//! A cell's story, heard turn by turn.
//!
//! Finished lines say only which army stands where. That does not say which piece of a cycle it is, nor whether a
//! ray was blocked, so such rules are replayed.

use caracole::board::{Cell, Offset};
use caracole::job::Budget;
use caracole::piece::Ray;
use caracole::place::{Line, Needs, Placed, Run, Sink, Size};
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde_json::{Value, json};

use super::{Answer, Store, Task, spot};

/// A replay is too slow for cells further out.
const LAST_RING: u64 = 1000;

pub(super) struct Replay {
    run: Run,
    witness: Witness,
    is_done: bool,
}

struct Witness {
    rule: PlacementRule,
    cell: Cell,
    occupant: Option<Placed>,
    /// The pieces that would attack the cell on an empty board, and those that may stand in their way.
    bystanders: Vec<Placed>,
    rays: Vec<Ray>,
}

/// Whether finished lines would leave something unsaid.
pub(super) fn is_needed(rule: &PlacementRule) -> bool {
    rule.is_blocked() || rule.cycles().iter().any(|cycle| cycle.len() > 1)
}

impl Replay {
    /// There is none for a cell that is off the board or far out.
    pub(super) fn new(rule: &PlacementRule, cell: Cell, store: &Store) -> Result<Option<Self>> {
        let ring = rule.board().ring(cell);
        if ring > LAST_RING || rule.board().label(cell).is_none() {
            return Ok(None);
        }
        let run = Run::with_options(rule, Size::Radius(ring), &store.options().by_turns())?;
        let rays = rule.all_pieces().flat_map(|piece| piece.rays()).collect();
        let witness = Witness { rule: rule.clone(), cell, occupant: None, bystanders: Vec::new(), rays };
        Ok(Some(Self { run, witness, is_done: false }))
    }
}

impl Witness {
    fn attacks(&self, placed: &Placed) -> bool {
        let piece = &self.rule.cycles()[placed.army][placed.piece];
        let way = self.cell - placed.cell;
        let is_clear = |ray: Ray| {
            let is_between =
                |other: &Placed| ray.reaches(other.cell - placed.cell) && ray.reaches(self.cell - other.cell);
            !self.rule.is_blocked() || !self.bystanders.iter().any(is_between)
        };
        piece.leaps().contains(&way) || piece.rays().any(|ray| ray.reaches(way) && is_clear(ray))
    }
}

impl Sink for Witness {
    fn line(&mut self, _: &Line<'_>) {}

    fn needs(&self) -> Needs {
        Needs::Nothing
    }

    fn turn(&mut self, placed: &Placed) {
        let way: Offset = self.cell - placed.cell;
        let leaps = self.rule.cycles()[placed.army][placed.piece].leaps();
        if placed.cell == self.cell {
            self.occupant = Some(*placed);
        } else if leaps.contains(&way) || self.rays.iter().any(|ray| ray.reaches(way)) {
            self.bystanders.push(*placed);
        }
    }

    fn is_full(&self) -> bool {
        self.occupant.is_some()
    }
}

impl Task for Replay {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        let status = self.run.advance(budget.work, &mut self.witness)?;
        self.is_done = status == Status::Done;
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        let Witness { rule, cell, occupant, bystanders, .. } = &self.witness;
        let of_army = |army| {
            let attackers = bystanders.iter().filter(|placed| placed.army == army && self.witness.attacks(placed));
            attackers
                .take(super::cell::MOST_ATTACKERS)
                .map(|placed| spot(placed.cell, Some(placed.label)))
                .collect::<Value>()
        };
        Ok(Answer::from(json!({
            "spot": spot(*cell, rule.board().label(*cell)),
            "army": occupant.map_or(0, |placed| placed.army + 1),
            "piece": occupant.map(|placed| placed.piece),
            "attackers": self.is_done.then(|| (0..rule.armies()).map(of_army).collect::<Value>()),
        })))
    }
}
