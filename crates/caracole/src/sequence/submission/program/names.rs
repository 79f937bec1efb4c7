//! The names of a cell, and the functions of expressions, in a program's language.

use super::helpers::{BOARDS, BoardFormula};
use super::{Language, declined, plus};
use crate::Result;
use crate::board::{Board, Cell};
use crate::expr::Expr;

/// The code for the names that a process adds to a cell's.
pub(super) type Own<'a> = &'a dyn Fn(&str, &[String]) -> Option<String>;

pub(super) struct Names<'a> {
    pub board: &'a Board,
    pub formula: &'static BoardFormula,
    pub language: Language,
}

impl<'a> Names<'a> {
    pub(super) fn new(board: &'a Board, language: Language) -> Result<Self> {
        let name = if board.overlay().is_some() { "spiral" } else { board.name() };
        let formula =
            BOARDS.iter().find(|formula| formula.name == name).ok_or_else(|| declined("a board of your own"))?;
        Ok(Self { board, formula, language })
    }

    /// One text or the other.
    pub(super) fn either<T>(&self, python: T, gp: T) -> T {
        if self.language == Language::Python { python } else { gp }
    }

    /// The value of an expression about the cell `x`, `y`.
    pub(super) fn value(&self, expr: &Expr, own: Own) -> Result<String> {
        expr.value_in(self.language, &|name, arguments| self.write(name, arguments, own))
    }

    pub(super) fn test(&self, expr: &Expr, own: Own) -> Result<String> {
        expr.test_in(self.language, &|name, arguments| self.write(name, arguments, own))
    }

    /// Tests that must all hold.
    pub(super) fn all(&self, tests: impl IntoIterator<Item = String>) -> String {
        tests.into_iter().filter(|test| !test.is_empty()).collect::<Vec<_>>().join(self.either(" and ", " && "))
    }

    fn write(&self, name: &str, arguments: &[String], own: Own) -> Result<String> {
        let found = own(name, arguments).or_else(|| self.function(name, arguments)).or_else(|| match arguments {
            [] => self.of_cell(name, "x", "y"),
            [x, y] => self.of_cell(name, x, y),
            _ => None,
        });
        found.ok_or_else(|| declined(format!("`{name}` in an expression")))
    }

    fn function(&self, name: &str, arguments: &[String]) -> Option<String> {
        let all = arguments.join(", ");
        let first = arguments.first()?;
        Some(match (name, self.language) {
            ("abs" | "sign" | "composite", _) => format!("{name}({all})"),
            ("min" | "max" | "gcd" | "isqrt" | "square" | "prime" | "divisors" | "digit_sum", Language::Python) => {
                format!("{name}({all})")
            }
            ("min" | "max" | "gcd", Language::Gp) => {
                arguments[1..].iter().fold(first.clone(), |so_far, next| format!("{name}({so_far}, {next})"))
            }
            ("isqrt", _) => format!("sqrtint({all})"),
            ("square", _) => format!("issquare({all})"),
            ("prime", _) => format!("isprime({all})"),
            ("divisors", _) => format!("numdiv({all})"),
            ("digit_sum", _) => format!("sumdigits(abs({first}), {})", arguments.get(1).map_or("10", String::as_str)),
            _ => return None,
        })
    }

    pub(super) fn of_cell(&self, name: &str, x: &str, y: &str) -> Option<String> {
        let native = self.native(x, y).join(", ");
        Some(match name {
            "x" => bracketed(x),
            "y" => bracketed(y),
            "label" | "knight_distance" => format!("{name}({x}, {y})"),
            "ring" | "domino" | "digit" => format!("{name}({native})"),
            _ => {
                let other = BOARDS.iter().find(|board| board.function() == format!("{name}_label"))?;
                bracketed(&plus(&format!("{}({native})", other.function()), self.board.first() as i128))
            }
        })
    }

    /// A cell in the coordinates that the board has before it is turned.
    pub(super) fn native(&self, x: &str, y: &str) -> [String; 2] {
        mapped(|cell| self.board.native(cell), x, y)
    }
}

/// The coordinates of a cell after a symmetry of the grid.
pub(super) fn mapped(symmetry: impl Fn(Cell) -> Option<Cell>, x: &str, y: &str) -> [String; 2] {
    let [east, north] = [Cell::new(1, 0), Cell::new(0, 1)].map(|cell| symmetry(cell).unwrap_or(cell));
    [[east.x, north.x], [east.y, north.y]].map(|factors| match factors {
        [1, 0] => x.to_owned(),
        [0, 1] => y.to_owned(),
        _ => {
            let parts = factors.into_iter().zip([x, y]).filter(|&(factor, _)| factor != 0);
            let sum: String =
                parts.map(|(by, part)| format!("{}{}", if by < 0 { '-' } else { '+' }, bracketed(part))).collect();
            sum.trim_start_matches('+').to_owned()
        }
    })
}

/// In brackets, unless it is one name or one call.
pub(super) fn bracketed(text: &str) -> String {
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let is_call = after_name.starts_with('(') && after_name.find(')') == Some(after_name.len() - 1);
    if after_name.is_empty() || is_call { text.to_owned() } else { format!("({text})") }
}
