//! A user's board as it was typed, and with its expressions parsed.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::MAX_RING;
use super::rings::Rings;
use crate::board::{Board, Cell, CellNames, Grid};
use crate::error::bad_input;
use crate::expr::{Bound, Column, Expr, Fault, LANES, LaneScope, Live, NamedTable, Scope, Vocabulary, each_lane};
use crate::number::grouped;
use crate::{Result, text};

/// A board of one's own, as typed. It needs either `label` or `order`.
///
/// The expressions may use the names of a cell, such as `x`, `y` and `ring`, but not `label` itself.
///
/// ```
/// use caracole::board::{Board, BoardSpec, Cell};
///
/// let mut chessboard = BoardSpec::default();
/// chessboard.region = Some("x >= 0 and y >= 0".into());
/// chessboard.radius = Some(7);
/// chessboard.label = Some("8*y + x".into());
/// assert_eq!(Board::custom(&chessboard)?.cell(63), Some(Cell::new(7, 7)));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BoardSpec {
    /// `square`, the default, or `hex`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// Whether y grows down the page. Unless this is given, it does on hexagons only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub downwards: Option<bool>,
    /// The shape of the rings on squares: `square`, the default, `diamond` or `circle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rings: Option<String>,
    /// The last ring of a finite board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<u64>,
    /// The test that the cells of the board pass; every cell if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    /// The label of a cell, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Keys separated by commas; the cell with the lesser tuple gets the lower label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
}

#[derive(Debug)]
pub(super) enum Labelling {
    Formula(Expr),
    Order(Vec<Expr>),
}

#[derive(Debug)]
pub(super) struct Definition {
    pub rings: Rings,
    pub radius: Option<u64>,
    pub downwards: bool,
    pub labelling: Labelling,
    pub region: Option<Expr>,
    /// Supplies the built-in numberings, counted from 0.
    spiral: Board,
}

const GRIDS: [(&str, Grid); 2] = [("square", Grid::Square), ("hex", Grid::Hex)];

impl Definition {
    pub(super) fn new(spec: &BoardSpec, tables: &[NamedTable]) -> Result<Self> {
        let names = CellNames::vocabulary().with_tables(tables);
        let grid = choice("grid", spec.grid.as_deref(), &GRIDS)?;
        let rings = choice("shape of rings", spec.rings.as_deref(), Rings::on(grid))?;
        if spec.radius.is_some_and(|radius| radius > MAX_RING) {
            return Err(bad_input!("the board's radius can be at most {}", grouped(MAX_RING)));
        }
        let region = spec.region.as_deref().map(|text| single("region", text, &names)).transpose()?;
        let labelling = match (&spec.label, &spec.order) {
            (Some(formula), None) => Labelling::Formula(single("label", formula, &names)?),
            (None, Some(keys)) => Labelling::Order(checked("order", Expr::parse_list(keys, &names))?),
            _ => return Err(bad_input!("a board of your own needs either `label` or `order`; give just one")),
        };
        let downwards = spec.downwards.unwrap_or(grid == Grid::Hex);
        Ok(Self { rings, radius: spec.radius, downwards, labelling, region, spiral: Board::default() })
    }

    /// The canonical spelling, without defaults.
    pub(super) fn spec(&self) -> BoardSpec {
        let grid = self.rings.grid();
        let (label, order) = match &self.labelling {
            Labelling::Formula(formula) => (Some(formula.to_string()), None),
            Labelling::Order(keys) => (None, Some(Expr::list_to_string(keys))),
        };
        BoardSpec {
            grid: name_unless_usual(grid, &GRIDS),
            downwards: (self.downwards != (grid == Grid::Hex)).then_some(self.downwards),
            rings: name_unless_usual(self.rings, Rings::on(grid)),
            radius: self.radius,
            region: self.region.as_ref().map(Expr::to_string),
            label,
            order,
        }
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let labelling = match &self.labelling {
            Labelling::Formula(formula) => std::slice::from_ref(formula),
            Labelling::Order(keys) => keys,
        };
        labelling.iter().chain(&self.region)
    }

    pub(super) fn label(&self, formula: &Expr, cell: Cell) -> Result<u128> {
        let label = self.value("label", formula, cell)?;
        label.try_into().map_err(|_| bad_input!("the board's label formula gives {label} to {cell}; labels start at 0"))
    }

    /// The values for many cells within [`MAX_RING`], which may all lie on one `ring`.
    /// `None` if one is a fault or passes 64 bits.
    pub(super) fn column(&self, expr: &Expr, cells: &[Cell], ring: Option<u64>) -> Option<Vec<i64>> {
        dispatch!(Level::new(), simd => {
            let mut values = vec![0; cells.len().next_multiple_of(LANES)];
            let mut column = Column::default();
            for (cells, values) in cells.chunks(LANES).zip(values.as_chunks_mut().0) {
                expr.eval_lanes(simd, &mut LaneNames { definition: self, cells, ring }, (1 << cells.len()) - 1, &mut column)?;
                *values = column.0;
            }
            values.truncate(cells.len());
            Some(values)
        })
    }

    /// Whether a cell passes the region test.
    pub(super) fn holds(&self, cell: Cell) -> Result<bool> {
        self.region.as_ref().map_or(Ok(true), |region| Ok(self.value("region", region, cell)? != 0))
    }

    pub(super) fn value(&self, key: &str, expr: &Expr, cell: Cell) -> Result<i128> {
        expr.eval(&mut Names { definition: self, cell })
            .map_err(|fault| bad_input!("the board's {key} has no value at cell {cell}: {fault}"))
    }
}

/// The first of `known` is the default.
fn choice<T: Copy>(what: &str, typed: Option<&str>, known: &[(&str, T)]) -> Result<T> {
    let typed = typed.unwrap_or(known[0].0);
    let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
    let found = known.iter().find(|(name, _)| *name == text::folded(typed)).map(|&(_, value)| value);
    found.ok_or_else(|| text::unknown(what, typed, names.clone(), &format!("write {}", names.join(" or "))))
}

fn name_unless_usual<T: PartialEq>(value: T, known: &[(&str, T)]) -> Option<String> {
    known[1..].iter().find(|(_, other)| *other == value).map(|&(name, _)| name.to_owned())
}

fn single(key: &str, text: &str, names: &Vocabulary) -> Result<Expr> {
    Ok(checked(key, Expr::parse(text, names).map(|expr| vec![expr]))?.swap_remove(0))
}

fn checked(key: &str, parsed: Result<Vec<Expr>>) -> Result<Vec<Expr>> {
    let list = parsed.map_err(|error| error.within(format!("in the board's {key}")))?;
    if list.iter().any(|expr| expr.uses(CellNames::LABEL) || expr.uses(CellNames::VARIABLES + CellNames::LABEL)) {
        return Err(bad_input!(
            "the board's {key} cannot use `label`, which it decides; for the spiral's, write spiral"
        ));
    }
    Ok(list)
}

/// The names of a cell, with the user's own rings.
struct Names<'a> {
    definition: &'a Definition,
    cell: Cell,
}

impl Scope for Names<'_> {
    #[inline]
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        match slot {
            CellNames::RING => Ok(self.definition.rings.of(self.cell).into()),
            _ => CellNames::new(&self.definition.spiral, self.cell).variable(slot),
        }
    }

    fn call(&mut self, slot: usize, arguments: &[i128]) -> Result<i128, Fault> {
        Self { cell: Cell::from_arguments(arguments)?, ..*self }.variable(slot - CellNames::VARIABLES)
    }
}

/// The names of several cells, one a lane.
struct LaneNames<'a> {
    definition: &'a Definition,
    cells: &'a [Cell],
    ring: Option<u64>,
}

impl LaneNames<'_> {
    #[inline(never)]
    fn one_by_one(&self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
        each_lane(live, column, |lane, _| {
            Names { definition: self.definition, cell: self.cells[lane] }.variable(slot).ok()
        })
    }
}

impl LaneScope for LaneNames<'_> {
    #[inline(always)]
    fn variable(&mut self, slot: usize, live: Live, column: &mut Column) -> Option<Bound> {
        let Ok(cells) = <&[Cell; LANES]>::try_from(self.cells) else {
            return self.one_by_one(slot, live, column);
        };
        let cells = *cells;
        let lanes = column.iter_mut().zip(&cells);
        match slot {
            CellNames::X => lanes.for_each(|(value, cell)| *value = cell.x),
            CellNames::Y => lanes.for_each(|(value, cell)| *value = cell.y),
            CellNames::RING if self.ring.is_some() => column.fill(self.ring? as i64),
            _ => return self.one_by_one(slot, live, column),
        }
        Some(MAX_RING as Bound)
    }

    fn call(&mut self, slot: usize, lane: usize, arguments: &[i128]) -> Option<i128> {
        Names { definition: self.definition, cell: self.cells[lane] }.call(slot, arguments).ok()
    }
}
