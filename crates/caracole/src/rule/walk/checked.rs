//! A checked rule for a walk.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{WalkName, WalkSpec};
use crate::board::{Board, Cell, CellNames, Grid, Label, Offset};
use crate::error::bad_input;
use crate::expr::Expr;
use crate::number::{self, grouped};
use crate::piece::{MAX_REACH, Piece};
use crate::rule::{Process, RuleSpec, name};
use crate::{Error, Result};

/// No more pieces share a board.
const MAX_WALKERS: usize = 32;

/// No move of a rider has a longer leg.
pub(crate) const MAX_RANGE: u64 = 1_000_000;

const ANYWHERE: &str = "anywhere";

/// How one walker moves.
#[derive(Clone, Debug)]
pub(crate) struct Mover {
    /// For `anywhere`, the piece that reaches the adjacent cells.
    pub piece: Piece,
    pub goes_anywhere: bool,
}

impl Mover {
    /// The ways to its neighbours: its leaps, and one step of each ride.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Offset> {
        self.piece.leaps().iter().chain(self.piece.rides()).copied()
    }

    pub(crate) fn only_leaps(&self) -> bool {
        !self.goes_anywhere && self.piece.rides().is_empty()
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
    board: Board,
    start: Cell,
    pub(crate) movers: Vec<Mover>,
    pub(crate) cells: Option<u128>,
    pub(crate) radius: Option<u64>,
    pub(crate) preference: Preference,
    pub(crate) allow: Option<Expr>,
    pub(crate) range: Option<u64>,
    pub(crate) visits: u32,
    pub(crate) shift: Option<Offset>,
    pub(crate) nearest: bool,
    pub(crate) blocked: bool,
    pub(crate) stop_first: bool,
    pub(crate) backtrack: bool,
    pub(crate) seek: bool,
}

impl RuleSpec {
    /// Checks it as a walk.
    pub fn walk_rule(&self) -> Result<WalkRule> {
        let walk = &self.walk;
        if self.pieces.iter().chain(walk.fields().iter().flat_map(|(_, text)| text)).any(|text| text.contains('{')) {
            return Err(bad_input!("braces stand for the parameter of a sweep; add one, like --sweep n=1..10"));
        }
        let (board, movers) = self.movers()?;
        let mut rule = WalkRule {
            start: Cell::ORIGIN,
            movers,
            cells: within("--cells", &walk.cells, 1..=u128::MAX)?,
            radius: within("--radius", &walk.radius, 0..=crate::board::MAX_COORDINATE)?,
            preference: preference(walk, &board)?,
            allow: walk.allow.as_deref().map(|test| Expr::parse(test, WalkName::vocabulary())).transpose()?,
            range: within("--range", &walk.range, 1..=MAX_RANGE)?,
            visits: within("--visits", &walk.visits, 1..=1_000_000)?.unwrap_or(1),
            shift: walk.shift.as_deref().map(shift).transpose()?.filter(|&shift| shift != Offset::default()),
            nearest: walk.nearest,
            blocked: walk.blocked,
            stop_first: walk.stop_first,
            backtrack: walk.backtrack,
            seek: walk.seek,
            board,
        };
        rule.start = rule.checked_start(walk)?;
        rule.check_options_apply(walk)?;
        rule.check_search_ends()?;
        Ok(rule)
    }

    fn movers(&self) -> Result<(Board, Vec<Mover>)> {
        if self.pieces.len() > MAX_WALKERS {
            return Err(bad_input!("{} pieces walk; the limit is {MAX_WALKERS}", self.pieces.len()));
        }
        let anywhere = |text: &String| text.trim().eq_ignore_ascii_case(ANYWHERE);
        let mut spec = self.clone();
        spec.pieces.iter_mut().filter(|text| anywhere(text)).for_each(|text| *text = "0,1".into());
        let (board, pieces) = spec.checked_for(Process::Walk)?;
        let mover = |(piece, text)| match (anywhere(text), board.grid()) {
            (true, Grid::Square) => Ok(Mover { piece: "king".parse()?, goes_anywhere: true }),
            (goes_anywhere, _) => Ok(Mover { piece, goes_anywhere }),
        };
        let movers = pieces.into_iter().zip(&self.pieces).map(mover).collect::<Result<_>>()?;
        Ok((board, movers))
    }
}

fn within<T>(flag: &str, text: &Option<String>, range: RangeInclusive<T>) -> Result<Option<T>>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    let Some(text) = text else { return Ok(None) };
    match number::parse::<T>(text).map_err(|error| bad_input!("{flag}: {error}"))? {
        value if value < *range.start() => Err(bad_input!("{flag} must be at least {}", range.start())),
        value if value > *range.end() => Err(bad_input!("{flag} can be at most {}", grouped(range.end()))),
        value => Ok(Some(value)),
    }
}

fn shift(text: &str) -> Result<Offset> {
    match text.parse::<Cell>()? - Cell::ORIGIN {
        shift if shift.reach() > MAX_REACH => Err(bad_input!("--shift can be at most {MAX_REACH} cells each way")),
        shift => Ok(shift),
    }
}

fn preference(walk: &WalkSpec, board: &Board) -> Result<Preference> {
    let Some(text) = &walk.prefer else {
        return Ok(if board.overlay().is_some() { Preference::Overlay } else { Preference::Nothing });
    };
    let mut keys = Expr::parse_list(text, WalkName::vocabulary())?;
    // The label breaks ties anyway.
    keys.pop_if(|key| key.as_variable() == Some(CellNames::LABEL));
    Ok(if keys.is_empty() { Preference::Nothing } else { Preference::Keys(keys) })
}

impl WalkRule {
    fn checked_start(&self, walk: &WalkSpec) -> Result<Cell> {
        let cell = match (within("--start", &walk.start, 0..=Label::MAX)?, &walk.start_cell) {
            (Some(_), Some(_)) => return Err(bad_input!("the start is given twice; keep --start or --start-cell")),
            (None, Some(cell)) => cell.parse()?,
            (label, None) => self.board.require_cell(label.unwrap_or(self.board.first()))?,
        };
        let label = self.board.require_label(cell)?;
        if self.label(cell).is_none() {
            return Err(bad_input!("the start, label {label} at {cell}, is off the finite board; enlarge the board"));
        }
        Ok(cell)
    }

    fn check_options_apply(&self, walk: &WalkSpec) -> Result<()> {
        if self.cells.is_some() && self.radius.is_some() {
            return Err(bad_input!("the size of the board is given twice; keep --cells or --radius"));
        }
        if (self.blocked || self.stop_first) && !self.has_riders() {
            return Err(bad_input!(
                "--blocked and --stop-first apply to riders, and no piece rides; for a short rook write rook --range 3"
            ));
        }
        if self.range.is_some() && self.movers.iter().all(Mover::only_leaps) {
            return Err(bad_input!("--range applies to riders and to `anywhere`; leave it out for a leaper"));
        }
        if self.seek {
            let fits = |key: &str| ["start", "start-cell", "cells", "radius", "seek"].contains(&key);
            if let Some((key, _)) = walk.fields().into_iter().find(|(key, _)| !fits(key)) {
                return Err(bad_input!("--seek chooses the whole route, so it cannot go with --{key}"));
            }
            if self.movers.len() > 1 || !self.movers[0].only_leaps() || self.board.overlay().is_some() {
                return Err(bad_input!("--seek takes one leaper, on a board that numbers each cell once"));
            }
        }
        Ok(())
    }

    /// A piece of unlimited range has endless candidates, so something must say which of them can win.
    fn check_search_ends(&self) -> Result<()> {
        let by_label = matches!(self.preference, Preference::Nothing);
        for mover in &self.movers {
            let most = if mover.goes_anywhere { MAX_REACH } else { MAX_RANGE / mover.piece.reach() };
            let ends = match self.range {
                _ if mover.only_leaps() => true,
                Some(range) if range > most => return Err(bad_input!("--range can be at most {} here", grouped(most))),
                Some(_) => true,
                None => self.nearest || self.is_finite() || (!mover.goes_anywhere && (by_label || self.stop_first)),
            };
            if !ends {
                return Err(bad_input!(
                    "the piece reaches endlessly many cells, and any of them might be the best; add --range N or --nearest"
                ));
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

    /// The piece of a walker, counted from 0; `None` if it goes anywhere.
    pub fn piece(&self, walker: usize) -> Option<&Piece> {
        self.movers.get(walker).filter(|mover| !mover.goes_anywhere).map(|mover| &mover.piece)
    }

    pub(crate) fn has_riders(&self) -> bool {
        self.movers.iter().any(|mover| !mover.piece.rides().is_empty())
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
        keys.iter().chain(&self.allow)
    }

    /// The rule in canonical spelling, to save or to vary.
    pub fn spec(&self) -> RuleSpec {
        let spelling = |mover: &Mover| if mover.goes_anywhere { ANYWHERE.into() } else { mover.piece.to_string() };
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
            visits: (self.visits != 1).then(|| self.visits.to_string()),
            shift: self.shift.map(|shift| format!("{},{}", shift.dx, shift.dy)),
            nearest: self.nearest,
            blocked: self.blocked,
            stop_first: self.stop_first,
            backtrack: self.backtrack,
            seek: self.seek,
        };
        let pieces = self.movers.iter().map(spelling).collect();
        RuleSpec { pieces, walk, ..RuleSpec::canonical(Process::Walk, &self.board, &[]) }
    }

    /// The canonical name: one shell word that regenerates the rule.
    pub fn name(&self) -> String {
        name::write(&self.spec())
    }
}

impl PartialEq for WalkRule {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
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
