//! A placement turn by turn, with the reason why each turn passed over the cells that it did.

use super::plain::rays_to;
use super::{Line, Needs, Options, Run, Sink, Size};
use crate::board::{Cell, Label};
use crate::hash::HashMap;
use crate::job::{Budget, Job, Progress};
use crate::rule::{PlacementRule, Turn};
use crate::{Claim, Result, Status};

/// A piece, and when and where it was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// How many turns came before.
    pub turn: u64,
    /// Its army, counted from 0.
    pub army: usize,
    /// Which piece of the army's cycle it is, counted from 0.
    pub piece: usize,
    /// Where it stands.
    pub cell: Cell,
    /// The board's label there.
    pub label: Label,
}

/// A cell that an army passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// The cell.
    pub cell: Cell,
    /// The board's label there.
    pub label: Label,
    /// The piece that stood on it, or else the earliest that barred it.
    pub by: Placed,
}

impl Skip {
    /// Whether it was taken, not just attacked.
    pub fn is_taken(&self) -> bool {
        self.by.cell == self.cell
    }
}

/// The first turns of a placement. Turns are counted from 0.
///
/// ```
/// use caracole::job::drive;
/// use caracole::place::{History, Options};
///
/// let history = drive(&mut History::record(&"knight knight".parse()?, 5, &Options::default())?, &mut ())?;
/// assert_eq!(Vec::from_iter(history.pieces().iter().map(|piece| piece.label)), [0, 1, 2, 3, 5]);
/// let skip = history.skips(4).last().unwrap();
/// assert_eq!((skip.label, skip.is_taken(), skip.by.army), (4, false, 1));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct History {
    rule: PlacementRule,
    turns: u64,
    pieces: Vec<Placed>,
    /// The place in `pieces` of the piece on each cell.
    places: HashMap<Cell, usize>,
    _claim: Claim,
}

impl History {
    /// The job of playing so many turns.
    pub fn record(
        rule: &PlacementRule,
        turns: u64,
        options: &Options,
    ) -> Result<impl Job<Output = Self> + Send + use<>> {
        let rounds = turns.div_ceil(rule.turns().round().len() as u64).max(1);
        let run = Run::with_options(rule, Size::Pieces(rounds), &options.by_turns())?;
        let each = 2 * (size_of::<Placed>() + size_of::<(Cell, usize)>()) as u128;
        let _claim = options.account().reserve(u128::from(turns) * each, "a record of so many turns")?;
        let history = Self { rule: rule.clone(), turns, pieces: Vec::new(), places: HashMap::default(), _claim };
        Ok(Recording { run, history: Some(history) })
    }

    /// The rule.
    pub fn rule(&self) -> &PlacementRule {
        &self.rule
    }

    /// The pieces, in the order of their turns. On a finite board a turn may find no cell, and then has no piece.
    pub fn pieces(&self) -> &[Placed] {
        &self.pieces
    }

    /// The pieces that stand on the board when a turn begins.
    pub fn before(&self, turn: u64) -> &[Placed] {
        &self.pieces[..self.pieces.partition_point(|piece| piece.turn < turn)]
    }

    /// The piece of a turn.
    pub fn piece(&self, turn: u64) -> Option<Placed> {
        self.pieces.get(self.before(turn).len()).copied().filter(|piece| piece.turn == turn)
    }

    /// The cell after an army's furthest piece, in its own order, when a turn begins.
    pub fn cursor(&self, army: usize, turn: u64) -> Option<Cell> {
        self.rule.board_of(army).cell_at(self.passed(army, turn))
    }

    /// How many cells a turn passed over.
    pub fn skip_count(&self, turn: u64) -> u64 {
        let skipped = self.skipped(turn);
        (skipped.end - skipped.start) as u64
    }

    /// The cells that a turn passed over, from its army's cursor to its piece. If it went back to a cell that had
    /// reopened, there are none. Each takes a search, so take only as many as are wanted, from either end.
    pub fn skips(&self, turn: u64) -> impl DoubleEndedIterator<Item = Skip> {
        let army = self.rule.turns().at(turn).army;
        self.skipped(turn).filter_map(move |own| {
            let cell = self.rule.board_of(army).cell_at(own)?;
            let bars = |attacker: &Placed| self.rule.bars().bars(attacker.army, army);
            let by = self.occupant(cell, turn).or_else(|| self.attackers(cell, turn).find(bars))?;
            Some(Skip { cell, label: self.rule.board().label(cell)?, by })
        })
    }

    /// The pieces of any army that attack a cell when a turn begins, the earliest first.
    pub fn attackers(&self, cell: Cell, turn: u64) -> impl Iterator<Item = Placed> {
        self.before(turn).iter().copied().filter(move |placed| {
            let piece = self.rule.piece(Turn { army: placed.army, piece: placed.piece });
            let is_vacant = |cell| self.occupant(cell, turn).is_none();
            piece.leaps().binary_search(&(cell - placed.cell)).is_ok()
                || rays_to(cell, (placed.cell, piece), self.rule.is_blocked(), is_vacant).next().is_some()
        })
    }

    /// The piece on a cell when a turn begins.
    pub fn occupant(&self, cell: Cell, turn: u64) -> Option<Placed> {
        Some(self.pieces[*self.places.get(&cell)?]).filter(|piece| piece.turn < turn)
    }

    fn own_index(&self, piece: &Placed) -> u128 {
        self.rule.board_of(piece.army).index(piece.cell).unwrap_or(0)
    }

    fn passed(&self, army: usize, turn: u64) -> u128 {
        let latest_first = self.before(turn).iter().rev().filter(|piece| piece.army == army);
        let candidates = latest_first.take(if self.rule.can_reopen() { usize::MAX } else { 1 });
        candidates.map(|piece| self.own_index(piece) + 1).max().unwrap_or(0)
    }

    fn skipped(&self, turn: u64) -> std::ops::Range<u128> {
        let Some(piece) = self.piece(turn) else { return 0..0 };
        let end = self.own_index(&piece);
        self.passed(piece.army, turn).min(end)..end
    }
}

impl Sink for History {
    fn line(&mut self, _: &Line<'_>) {}

    fn needs(&self) -> Needs {
        Needs::Nothing
    }

    fn turn(&mut self, placed: &Placed) {
        if placed.turn < self.turns {
            self.places.insert(placed.cell, self.pieces.len());
            self.pieces.push(*placed);
        }
    }

    fn is_full(&self) -> bool {
        self.pieces.len() as u64 == self.turns
    }
}

struct Recording {
    run: Run,
    history: Option<History>,
}

impl Job for Recording {
    type Output = History;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.history.as_mut().map_or(Ok(Status::Done), |history| self.run.advance(budget.work, history))
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn output(&mut self) -> Result<History> {
        Ok(self.history.take().expect("the output is taken once"))
    }
}
