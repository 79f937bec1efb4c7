//! A checked rule for a walk.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::WalkName;
use crate::board::{Board, Cell, CellNames, Grid, Label, Offset};
use crate::error::bad_input;
use crate::expr::{Expr, Vocabulary};
use crate::number::{self, grouped};
use crate::piece::{MAX_REACH, Piece, Riding};
use crate::rule::{Cycle, Process, RuleSpec, Topic, WalkSpec, name, tables};
use crate::{Advice, Error, Result};

/// No more pieces share a board.
const MAX_WALKERS: usize = 32;

/// No move of a rider has a longer leg.
pub(crate) const MAX_RANGE: u64 = 1_000_000;

const ANYWHERE: &str = "anywhere";

/// How one piece of a walker moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mover {
    /// For `anywhere`, the piece that reaches the adjacent cells.
    pub piece: Piece,
    pub goes_anywhere: bool,
}

impl Mover {
    fn parse(text: &str, grid: Grid, riding: Riding) -> Result<Self> {
        let goes_anywhere = text.trim().eq_ignore_ascii_case(ANYWHERE);
        let adjacent = if grid == Grid::Square { "king" } else { "wazir" };
        Ok(Self { piece: Piece::parse_for(if goes_anywhere { adjacent } else { text }, grid, riding)?, goes_anywhere })
    }

    /// The ways to its neighbours: its leaps, and one step of each ride.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Offset> {
        self.piece.leaps().iter().copied().chain(self.piece.rays().map(|ray| ray.step))
    }

    pub(crate) fn only_leaps(&self) -> bool {
        !self.goes_anywhere && !self.piece.is_rider()
    }

    /// Whether only a range would end its moves.
    fn is_endless(&self) -> bool {
        self.goes_anywhere || !self.piece.rides().is_empty()
    }
}

/// What ranks the candidates before their labels do.
#[derive(Clone, Debug)]
pub(crate) enum Preference {
    Nothing,
    /// The board's second numbering.
    Overlay,
    Keys(Vec<Expr>),
}

/// Numbers that a piece heads for in turn.
#[derive(Clone, Debug)]
pub(crate) struct Targets {
    /// Holds for each of them, as `n`.
    pub test: Expr,
    /// The number on a cell.
    pub value: Expr,
}

impl Targets {
    fn parse(test: Option<&str>, value: Option<&str>, board: &Board) -> Result<Option<Self>> {
        let Some(test) = test else {
            let needless =
                bad_input!("only a piece with targets reads values").at("value").advise(Advice::Set("targets"));
            return value.map_or(Ok(None), |_| Err(needless));
        };
        let test = Expr::parse(test, &Vocabulary::new().variable("n").with_tables(board.tables()))
            .map_err(|error| error.at("targets"))?;
        let value = Expr::parse(value.unwrap_or("label"), &CellNames::vocabulary().with_tables(board.tables()))
            .map_err(|error| error.at("value"))?;
        Ok(Some(Self { test, value }))
    }
}

/// Pieces on a board, and how they choose their moves.
///
/// ```
/// use caracole::rule::{RuleSpec, WalkRule};
///
/// let mut spec = RuleSpec::from_words(&["N"])?;
/// spec.walk.prefer = Some("- LABEL".into());
/// let rule = spec.walk_rule()?;
/// assert_eq!(rule.name(), "rule:knight:walk:prefer=-label");
/// assert_eq!(rule.name().parse::<WalkRule>()?, rule);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WalkRule {
    pub(crate) board: Board,
    pub(crate) start: Cell,
    /// For each walker, the pieces that it is in turn.
    pub(crate) movers: Vec<Cycle<Mover>>,
    pub(crate) cells: Option<u128>,
    pub(crate) radius: Option<u64>,
    pub(crate) preference: Preference,
    pub(crate) allow: Option<Expr>,
    pub(crate) range: Option<u64>,
    /// How many visits close a cell; `None` if no number does.
    pub(crate) visits: Option<u32>,
    pub(crate) shift: Option<Offset>,
    pub(crate) nearest: bool,
    pub(crate) blocked: bool,
    pub(crate) stop_first: bool,
    pub(crate) backtrack: bool,
    pub(crate) seek: bool,
    pub(crate) targets: Option<Targets>,
}

impl RuleSpec {
    /// Checks it as a walk.
    pub fn walk_rule(&self) -> Result<WalkRule> {
        let spec = self.meant_for(Process::Walk)?;
        let WalkSpec {
            start,
            start_cell,
            cells,
            radius,
            prefer,
            allow,
            range,
            visits,
            shift,
            nearest,
            blocked,
            stop_first,
            backtrack,
            seek,
            targets,
            value,
        } = &spec.walk;
        if spec.pieces.iter().cloned().chain(spec.settings().map(|(_, text)| text)).any(|text| text.contains('{')) {
            let error = bad_input!("braces stand for the parameter of a sweep, and there is none");
            return Err(error.advise(Advice::SetTo("sweep", "n=1..10".into())));
        }
        if spec.pieces.len() > MAX_WALKERS {
            return Err(bad_input!("{} pieces walk; the limit is {MAX_WALKERS}", spec.pieces.len()).at("pieces"));
        }
        let board = spec.checked_board()?;
        let allow = allow.as_deref().map(|test| Expr::parse(test, &WalkName::vocabulary(&board))).transpose();
        let shift = shift.as_deref().map(checked_shift).transpose().map_err(|error| error.at("shift"))?;
        let movers =
            |riding| spec.each_piece(|text| Cycle::parse(text, |text| Mover::parse(text, board.grid(), riding)));
        let mut rule = WalkRule {
            start: Cell::ORIGIN,
            // Every rider stays one until the options have been checked against it.
            movers: movers(Riding { can_be_stopped: true, range: None })?,
            cells: within("cells", cells, 1..=u128::MAX)?,
            radius: within("radius", radius, 0..=crate::board::MAX_COORDINATE)?,
            preference: preference(prefer.as_deref(), &board).map_err(|error| error.at("prefer"))?,
            allow: allow.map_err(|error| error.at("allow"))?,
            range: within("range", range, 1..=MAX_RANGE)?,
            visits: within("visits", visits, 1..=1_000_000)?,
            shift: shift.filter(|&shift| shift != Offset::default()),
            nearest: *nearest,
            blocked: *blocked,
            stop_first: *stop_first,
            backtrack: *backtrack,
            seek: *seek,
            targets: Targets::parse(targets.as_deref(), value.as_deref(), &board)?,
            board: board.clone(),
        };
        rule.visits = rule.visits.or(rule.default_visits());
        let start_key = if start_cell.is_some() { "start-cell" } else { "start" };
        rule.start = rule.checked_start(start, start_cell).map_err(|error| error.at(start_key))?;
        rule.check_options_apply(&spec)?;
        rule.movers = movers(Riding { can_be_stopped: *blocked || *stop_first, range: rule.range })?;
        rule.range = rule.range.filter(|_| rule.all_movers().any(Mover::is_endless));
        rule.blocked &= rule.has_riders();
        rule.stop_first &= rule.has_riders();
        rule.check_search_ends()?;
        Ok(rule)
    }
}

fn within<T>(key: &'static str, text: &Option<String>, range: RangeInclusive<T>) -> Result<Option<T>>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    let Some(text) = text else { return Ok(None) };
    match number::parse::<T>(text).map_err(|error| error.within(key).at(key))? {
        value if value < *range.start() => Err(bad_input!("`{key}` must be at least {}", range.start()).at(key)),
        value if value > *range.end() => Err(bad_input!("`{key}` can be at most {}", grouped(range.end())).at(key)),
        value => Ok(Some(value)),
    }
}

/// Blames one of two keys that cannot go together.
fn either(error: Error, key: &'static str, other: &'static str) -> Error {
    error.at(key).advise(Advice::Drop(key)).advise(Advice::Drop(other))
}

fn checked_shift(text: &str) -> Result<Offset> {
    match text.parse::<Cell>()? - Cell::ORIGIN {
        shift if shift.reach() > MAX_REACH => Err(bad_input!("the shift can be at most {MAX_REACH} cells each way")),
        shift => Ok(shift),
    }
}

fn preference(keys: Option<&str>, board: &Board) -> Result<Preference> {
    let Some(text) = keys else {
        return Ok(if board.overlay().is_some() { Preference::Overlay } else { Preference::Nothing });
    };
    let mut keys = Expr::parse_list(text, &WalkName::vocabulary(board))?;
    // The label breaks ties anyway.
    keys.pop_if(|key| key.as_variable() == Some(CellNames::LABEL));
    Ok(if keys.is_empty() { Preference::Nothing } else { Preference::Keys(keys) })
}

impl WalkRule {
    fn checked_start(&self, label: &Option<String>, cell: &Option<String>) -> Result<Cell> {
        let cell = match (within("start", label, 0..=Label::MAX)?, cell) {
            (Some(_), Some(_)) => return Err(either(bad_input!("the start is given twice"), "start", "start-cell")),
            (None, Some(cell)) => cell.parse()?,
            (label, None) => self.board.require_cell(label.unwrap_or(self.board.first()))?,
        };
        let label = self.board.require_label(cell)?;
        if self.label(cell).is_none() {
            return Err(bad_input!("the start, label {label} at {cell}, is off the finite board; enlarge the board"));
        }
        Ok(cell)
    }

    fn check_options_apply(&self, spec: &RuleSpec) -> Result<()> {
        if self.cells.is_some() && self.radius.is_some() {
            return Err(either(bad_input!("the size of the board is given twice"), "cells", "radius"));
        }
        let needless = |error: Error, key| Err(error.at(key).advise(Advice::Drop(key)));
        if (self.blocked || self.stop_first) && !self.has_riders() {
            let key = if self.blocked { "blocked" } else { "stop-first" };
            return needless(bad_input!("no piece rides, so none can be stopped on its way"), key);
        }
        if self.range.is_some() && self.all_movers().all(Mover::only_leaps) {
            return needless(bad_input!("a range applies to riders and to `anywhere`, not to leapers"), "range");
        }
        if let Some(seeking) = self.seek.then_some("seek").or(self.targets.as_ref().map(|_| "targets")) {
            let fits = |key: &str| ["start", "start-cell", "cells", "radius", "value", seeking].contains(&key);
            if let Some((key, _)) = spec.settings().find(|(key, _)| key.topic == Topic::Walk && !fits(key.name)) {
                return Err(either(bad_input!("a piece that seeks chooses its whole route"), key.name, seeking));
            }
            if self.all_movers().count() > 1 || !self.mover(0, 0).only_leaps() || self.board.overlay().is_some() {
                return needless(
                    bad_input!("only one leaper can seek, on a board that numbers each cell once"),
                    seeking,
                );
            }
        }
        Ok(())
    }

    /// A piece of unlimited range has endless candidates, so something must say which of them can win.
    fn check_search_ends(&self) -> Result<()> {
        let by_label = matches!(self.preference, Preference::Nothing);
        for mover in self.all_movers() {
            let longest_step = mover.piece.rides().iter().map(|step| step.reach()).max();
            let most = longest_step.map_or(MAX_REACH, |step| MAX_RANGE / step);
            let ends = match self.range {
                _ if !mover.is_endless() => true,
                Some(range) if range > most => return Err(bad_input!("the range is too long").at_most("range", most)),
                Some(_) => true,
                None => self.nearest || self.is_finite() || by_label || (!mover.goes_anywhere && self.stop_first),
            };
            if !ends {
                let error = bad_input!("the piece reaches endlessly many cells, and any of them might be the best");
                return Err(error.at("range").advise(Advice::Set("range")).advise(Advice::Set("nearest")));
            }
        }
        Ok(())
    }

    /// The board, before `cells` or `radius` cuts it down.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where every walker begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// How many pieces walk.
    pub fn walkers(&self) -> usize {
        self.movers.len()
    }

    /// The pieces that a walker, counted from 0, is in turn; `None` for one that goes anywhere.
    pub fn pieces(&self, walker: usize) -> impl Iterator<Item = Option<&Piece>> {
        self.movers[walker].iter().map(|mover| (!mover.goes_anywhere).then_some(&mover.piece))
    }

    /// A walker's piece once it has made so many moves.
    #[inline]
    pub(crate) fn mover(&self, walker: usize, moves: usize) -> &Mover {
        self.movers[walker].get(moves).unwrap_or_else(|| self.movers[walker].after(moves as u64))
    }

    pub(crate) fn all_movers(&self) -> impl Iterator<Item = &Mover> {
        self.movers.iter().flat_map(|cycle| cycle.iter())
    }

    pub(crate) fn has_riders(&self) -> bool {
        self.all_movers().any(|mover| mover.piece.is_rider())
    }

    /// Whether the candidate of lowest label always wins.
    pub(crate) fn ranks_by_label(&self) -> bool {
        matches!(self.preference, Preference::Nothing) && !self.nearest
    }

    pub(crate) fn mentions(&self, name: WalkName) -> bool {
        self.expressions().flat_map(WalkName::used_in).any(|used| used == name)
    }

    /// A rule that asks how often a cell was visited, or that has targets, means to return to cells.
    fn default_visits(&self) -> Option<u32> {
        (!self.mentions(WalkName::Visits) && self.targets.is_none()).then_some(1)
    }

    /// Whether the board is finite, or cut down to be.
    pub(crate) fn is_finite(&self) -> bool {
        self.cells.is_some() || self.radius.is_some() || self.board.last_ring().is_some()
    }

    /// One more than the highest label of a finite board.
    pub(crate) fn end(&self) -> Option<Label> {
        let cut = self.cells.or(self.radius.map(|radius| self.board.end_within(radius)));
        Some(self.board.first() + cut.or_else(|| self.board.cell_count())?)
    }

    /// The label of a cell; `None` off the board, or off the part that it is cut down to.
    #[inline]
    pub fn label(&self, cell: Cell) -> Option<Label> {
        let index = self.board.index(cell)?;
        let inside = self.cells.is_none_or(|cells| index < cells)
            && self.radius.is_none_or(|most| self.board.ring(cell) <= most);
        inside.then(|| index + self.board.first())
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let keys = if let Preference::Keys(keys) = &self.preference { keys.as_slice() } else { &[] };
        keys.iter().chain(&self.allow).chain(self.targets.iter().flat_map(|targets| [&targets.test, &targets.value]))
    }

    /// The rule in canonical spelling, to save or to vary.
    pub fn spec(&self) -> RuleSpec {
        self.spelt(Piece::to_string)
    }

    fn spelt(&self, spell: fn(&Piece) -> String) -> RuleSpec {
        let spelling = |mover: &Mover| if mover.goes_anywhere { ANYWHERE.into() } else { spell(&mover.piece) };
        let start = self.label(self.start).filter(|&label| label != self.board.first());
        let walk = WalkSpec {
            start: start.map(|label| label.to_string()),
            start_cell: None,
            cells: self.cells.map(|cells| cells.to_string()),
            radius: self.radius.map(|radius| radius.to_string()),
            prefer: match &self.preference {
                Preference::Keys(keys) => Some(Expr::list_to_string(keys)),
                Preference::Nothing if self.board.overlay().is_some() => Some("label".into()),
                _ => None,
            },
            allow: self.allow.as_ref().map(Expr::to_string),
            range: self.range.map(|range| range.to_string()),
            visits: self.visits.filter(|_| self.visits != self.default_visits()).map(|visits| visits.to_string()),
            shift: self.shift.map(|shift| format!("{},{}", shift.dx, shift.dy)),
            nearest: self.nearest,
            blocked: self.blocked,
            stop_first: self.stop_first,
            backtrack: self.backtrack,
            seek: self.seek,
            targets: self.targets.as_ref().map(|targets| targets.test.to_string()),
            value: self.targets.as_ref().map(|targets| targets.value.to_string()).filter(|value| value != "label"),
        };
        let pieces = self.movers.iter().map(|cycle| cycle.spelt(spelling)).collect();
        let is_called = |table: &_| self.board.is_defined_by(table) || self.expressions().any(|expr| expr.calls(table));
        RuleSpec {
            walk,
            table: tables::called(self.board.tables(), is_called),
            ..RuleSpec::canonical(Process::Walk, &self.board, pieces)
        }
    }

    /// The canonical name: one shell word that regenerates the rule.
    pub fn name(&self) -> String {
        name::write(&self.spelt(Piece::in_name))
    }
}

impl PartialEq for WalkRule {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for WalkRule {}

impl FromStr for WalkRule {
    type Err = Error;

    /// Reads pieces separated by blanks, or a canonical name.
    fn from_str(text: &str) -> Result<Self> {
        RuleSpec::from_words(&text.split_whitespace().collect::<Vec<_>>())?.walk_rule()
    }
}
