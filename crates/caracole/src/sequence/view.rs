//! From cells to terms: which cells count, what each gives, and in what order.

use std::collections::VecDeque;
use std::ops::Range;

use super::list::Part;
use super::transform::InOrder;
use super::{Ending, Limit, List, Request, Term};
use crate::board::{Board, Cell, CellNames, Grid, Label, Offset, Span};
use crate::error::bad_input;
use crate::expr::{Expr, Fault, Scope};
use crate::place::{Engine, MAX_RADIUS, Size};
use crate::{Advice, Result, text};

/// With no size given, a list is looked for in this many cells, or in [`CELLS_A_TERM`] for each term if that is more.
const LEAST_SEARCH: u64 = 100_000_000;
const CELLS_A_TERM: u64 = 100;
/// Where terms come about one a ring, the search takes in this many rings for each.
const RINGS_A_TERM: u64 = 4;

/// The part of a list that deals with cells.
pub(super) struct View {
    board: Board,
    /// `None` for the label.
    value: Option<Expr>,
    conditions: Vec<Expr>,
    spoke: Option<Offset>,
    /// The outermost ring that counts, if it is shown cells beyond that.
    last_ring: Option<u64>,
    order: Order,
}

enum Order {
    AsTheyCome,
    By(Expr, InOrder),
    /// The first ring that is not complete, and the tallies from there on.
    Rings(u64, VecDeque<Tally>),
}

struct Tally {
    cells_left: u128,
    sum: Term,
}

/// A cell, and the values of the process's own names there.
struct Facts<'a> {
    cell: CellNames<'a>,
    label: Label,
    own: &'a [Term],
}

impl Scope for Facts<'_> {
    #[inline]
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        match slot.checked_sub(CellNames::SLOTS) {
            Some(own) => Ok(self.own[own]),
            None if slot == CellNames::LABEL => Ok(self.label as Term),
            None => self.cell.variable(slot),
        }
    }

    fn call(&mut self, slot: usize, arguments: &[i128]) -> Result<i128, Fault> {
        self.cell.call(slot, arguments)
    }
}

impl View {
    /// `value` is the expression that each cell gives; `own` are the names that the process adds to a cell's.
    pub(super) fn new(board: &Board, list: &List, value: Option<&str>, own: &[&str]) -> Result<Self> {
        let names = own.iter().fold(board.vocabulary(), |names, name| names.variable(name));
        let value = value.map(|text| Expr::parse(text, &names)).transpose()?;
        let value = value.filter(|value| value.as_variable() != Some(CellNames::LABEL));
        let order = if list.source().0 == "rings" { Order::Rings(0, VecDeque::new()) } else { Order::AsTheyCome };
        let mut view =
            Self { board: board.clone(), value, conditions: Vec::new(), spoke: None, last_ring: None, order };
        for part in &list.selectors {
            match (part.name.as_str(), &view.order) {
                ("where", _) => view.conditions.push(Expr::parse(part.required("x>0")?, &names)?),
                (name, Order::Rings(..)) => return Err(bad_input!("`{name}` does not apply to `rings`; try `cells`")),
                ("spoke", _) if view.spoke.is_none() => view.spoke = Some(direction(board, part)?),
                ("by", Order::AsTheyCome) => {
                    view.order = Order::By(Expr::parse(part.required("y")?, &names)?, InOrder::from(0));
                }
                (name, _) => return Err(bad_input!("the list gives `{name}` twice; keep one")),
            }
        }
        Ok(view)
    }

    /// Passes over the cells beyond a ring.
    pub(super) fn stop_at_ring(&mut self, ring: u64) {
        self.last_ring = Some(ring);
    }

    /// Whether every cell that it is shown gives one term, there and then.
    pub(super) fn takes_all(&self) -> bool {
        self.conditions.is_empty() && self.spoke.is_none() && matches!(self.order, Order::AsTheyCome)
    }

    /// Whether the terms are just the labels of those cells.
    pub(super) fn gives_labels(&self) -> bool {
        self.takes_all() && self.value.is_none() && self.last_ring.is_none()
    }

    fn slots(&self) -> impl Iterator<Item = usize> {
        let key = if let Order::By(key, _) = &self.order { Some(key) } else { None };
        self.value.iter().chain(&self.conditions).chain(key).flat_map(Expr::slots).copied()
    }

    /// Whether it uses any of the process's own names in this range.
    pub(super) fn uses(&self, own: Range<usize>) -> bool {
        self.slots().any(|slot| slot.checked_sub(CellNames::SLOTS).is_some_and(|slot| own.contains(&slot)))
    }

    /// Whether it sums over rings, and cannot tell apart cells that agree in this range of own names.
    pub(super) fn sums_only(&self, own: Range<usize>) -> bool {
        let inside = |slot: usize| slot.checked_sub(CellNames::SLOTS).is_some_and(|slot| own.contains(&slot));
        matches!(self.order, Order::Rings(..)) && self.value.is_some() && self.slots().all(inside)
    }

    /// The positions of a span that may count.
    pub(super) fn positions(&self, span: &Span) -> Range<usize> {
        let Some(spoke) = self.spoke else { return 0..span.len };
        let across =
            |way: Offset| i128::from(way.dx) * i128::from(spoke.dy) - i128::from(way.dy) * i128::from(spoke.dx);
        match (across(span.start - Cell::ORIGIN), across(span.step)) {
            (0, 0) => 0..span.len,
            (_, 0) => 0..0,
            (apart, closing) => match usize::try_from(-apart / closing) {
                Ok(position) if position < span.len => position..position + 1,
                _ => 0..0,
            },
        }
    }

    /// Takes a cell, and appends the terms that follow.
    #[inline]
    pub(super) fn visit(&mut self, cell: Cell, label: Label, own: &[Term], terms: &mut Vec<Term>) -> Result<()> {
        self.visit_alike(1, cell, label, own, terms)
    }

    /// Takes `count` cells of one ring at once. More than one is right only where it [`sums_only`](Self::sums_only).
    #[inline]
    pub(super) fn visit_alike(
        &mut self,
        count: u64,
        cell: Cell,
        label: Label,
        own: &[Term],
        terms: &mut Vec<Term>,
    ) -> Result<()> {
        if self.last_ring.is_some_and(|last| self.board.ring(cell) > last) {
            return Ok(());
        }
        let mut facts = Facts { cell: CellNames::new(&self.board, cell), label, own };
        let mut eval = |expr: &Expr| {
            expr.eval(&mut facts).map_err(|fault| bad_input!("'{expr}' has no value at cell {cell}: {fault}"))
        };
        let mut counts = self.spoke.is_none_or(|spoke| cell == Cell::ORIGIN || (cell - Cell::ORIGIN).repeats(spoke));
        for condition in &self.conditions {
            counts = counts && eval(condition)? != 0;
        }
        let term = if counts { Some(self.value.as_ref().map_or(Ok(label as Term), &mut eval)?) } else { None };
        match (&mut self.order, term) {
            (Order::AsTheyCome, _) => terms.extend(term),
            (Order::By(key, waiting), Some(term)) => {
                waiting.put(eval(key)?, term, terms).map_err(|fault| bad_input!("`by:{key}` {fault}"))?;
            }
            (Order::By(..), None) => {}
            (Order::Rings(first, tallies), _) => {
                let ring = self.board.ring(cell);
                for next in *first + tallies.len() as u64..=ring {
                    let inside = next.checked_sub(1).map_or(0, |inner| self.board.cells_within(inner));
                    tallies.push_back(Tally { cells_left: self.board.cells_within(next) - inside, sum: 0 });
                }
                let tally = &mut tallies[(ring - *first) as usize];
                let sum = term.unwrap_or(0).checked_mul(count.into()).and_then(|more| more.checked_add(tally.sum));
                tally.sum = sum.ok_or_else(|| bad_input!("the sum over ring {ring} passes 128 bits"))?;
                tally.cells_left -= u128::from(count);
                while let Some(complete) = tallies.pop_front_if(|tally| tally.cells_left == 0) {
                    terms.push(complete.sum);
                    *first += 1;
                }
            }
        }
        Ok(())
    }

    /// Roughly how much memory it holds.
    pub(super) fn bytes(&self) -> u64 {
        match &self.order {
            Order::AsTheyCome => 0,
            Order::By(_, waiting) => waiting.bytes(),
            Order::Rings(_, tallies) => (tallies.len() * size_of::<Tally>()) as u64,
        }
    }

    /// What it holds terms back for.
    pub(super) fn waits_for(&self) -> Option<String> {
        if let Order::By(key, waiting) = &self.order { waiting.waits_for(&format!("by:{key}")) } else { None }
    }

    /// How many cells to search for a list when no size is given. `sparse` says that terms may come one a ring.
    pub(super) fn default_cells(&self, list: &List, request: &Request, sparse: bool) -> Result<u64> {
        let needed = list.source_terms(request.terms);
        let terms =
            needed.or(request.terms).filter(|_| !list.waits_for_the_end()).ok_or_else(|| match request.terms {
                Some(_) => bad_input!("`sorted` needs all the terms first; give a size, or put take:N before it"),
                None => bad_input!("the list has no end").advise(Advice::Set("terms")).advise(Advice::Set("radius")),
            })?;
        let by_rings = sparse || self.spoke.is_some() || !matches!(self.order, Order::AsTheyCome);
        let rings = if by_rings { terms.saturating_mul(RINGS_A_TERM).min(MAX_RADIUS) } else { 0 };
        let cells = self.board.cells_within(rings).max(terms.saturating_mul(CELLS_A_TERM).max(LEAST_SEARCH).into());
        let cells = u64::try_from(cells.min(self.board.cells_within(MAX_RADIUS))).unwrap_or(u64::MAX);
        // These engines keep every cell, and would refuse a search that the list may never need.
        let keeps_all = request.options.engine == Engine::Plain || self.board.name() == "custom";
        Ok(if keeps_all { cells.min(request.options.memory / 32).max(1) } else { cells })
    }

    /// How many cells the board has, if it is finite.
    pub(super) fn all_cells(&self) -> Option<u64> {
        self.board.cell_count().map(|cells| cells as u64)
    }

    /// The ending of a search that has covered its size.
    pub(super) fn searched(&self, size: Size) -> Ending {
        match size {
            Size::Radius(radius) if self.board.last_ring().is_some_and(|last| radius >= last) => Ending::Whole,
            Size::Cells(cells) if self.all_cells().is_some_and(|all| cells >= all) => Ending::Whole,
            _ => Ending::Cut(Limit::Size(size)),
        }
    }
}

/// The step of a spoke: a point of the compass as the board is drawn, or a pair of numbers.
pub(super) fn direction(board: &Board, part: &Part) -> Result<Offset> {
    const POINTS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    const SQUARE: [(i64, i64); 4] = [(1, 0), (1, 1), (0, 1), (-1, 1)];
    const HEX: [(i64, i64); 4] = [(1, 0), (1, -1), (1, -2), (0, -1)];
    let typed = part.required("east")?;
    if typed.contains(',') {
        let step = typed.parse::<Cell>()? - Cell::ORIGIN;
        let usable = (1..=MAX_RADIUS).contains(&step.reach());
        return if usable { Ok(step) } else { Err(bad_input!("{step} is no step for a spoke; try spoke:2,1")) };
    }
    let point = POINTS.iter().position(|point| text::folded(point) == text::folded(typed));
    let point =
        point.ok_or_else(|| text::unknown("direction", typed, POINTS, "write east, north-west or a step like 2,1"))?;
    let (dx, dy) = if board.grid() == Grid::Hex { HEX[point % 4] } else { SQUARE[point % 4] };
    let flipped = board.grid() == Grid::Square && board.is_drawn_downwards();
    Ok(Offset::new(dx, if flipped { -dy } else { dy }) * if point < 4 { 1 } else { -1 })
}
