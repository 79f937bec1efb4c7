//! A short program that gives a list from the plain definition of its rule.
//!
//! ```text
//! rule -> placing, walking or labelling -> the cells or moves -> reading -> steps -> the b-file
//!                           the helpers that any of these mention stand in front
//! ```
//!
//! Each stage has its Python and its PARI/GP side by side. The programs share nothing with the engines.

mod helpers;
mod labelling;
mod names;
mod placing;
mod reading;
mod steps;
mod walking;

use super::{Language, Subject};
use crate::board::Offset;
use crate::piece::Piece;
use crate::place::Size;
use crate::sequence::{Recipe, Request};
use crate::{Error, Result, bad_input};
use names::Names;

/// A program that prints a list as a b-file.
#[derive(Clone, Debug)]
pub struct Program {
    language: Language,
    /// It defines `terms`.
    code: String,
    recipe: Recipe,
}

impl Program {
    /// Writes it, or says which part of the rule or the list the language cannot take.
    pub fn new(recipe: &Recipe, request: &Request, language: Language) -> Result<Self> {
        // The list's own faults are the more telling.
        recipe.sequence(request)?;
        let subject = Subject::of(recipe)?;
        let board = subject.board();
        if recipe.rule.settings().any(|(key, _)| key.name.starts_with("table")) {
            return Err(declined("a table"));
        }
        if matches!(request.size, Some(Size::Radius(radius)) if board.has_gaps_within(radius)) {
            return Err(declined("a radius that skips some labels").advise(crate::Advice::Drop("radius")));
        }
        let names = Names::new(board, language)?;
        let list = &recipe.list;
        let process = match &subject {
            Subject::Board(_) => labelling::board(list, &names)?,
            Subject::Mex(rule) => labelling::mex(rule, list, &names)?,
            Subject::Placement(rule) => placing::code(rule, list, &names)?,
            Subject::Walk(rule) => walking::code(rule, list, &names)?,
            Subject::Sweep(_) => return Err(declined("a sweep")),
        };
        let ends = matches!(subject, Subject::Walk(_)) && recipe.plan.max_moves.is_none();
        let body = process + &steps::code(list, ends, &names)?;
        Ok(Self { language, code: helpers::around(&body, &names)?, recipe: recipe.clone() })
    }

    /// The text for the PROG field of an entry. It prints so many terms.
    pub fn text(&self, terms: u64) -> String {
        let offset = self.recipe.offset;
        let printing = match self.language {
            Language::Python => {
                format!("for n, term in enumerate(islice(terms, {terms}), {offset}):\n    print(n, int(term))\n")
            }
            Language::Gp => {
                format!(
                    "v = first({terms}); for(n = 1, #v, print({}, \" \", v[n]));\n",
                    plus("n", i128::from(offset) - 1)
                )
            }
        };
        self.code.clone() + &printing
    }

    /// The same as a file of its own, which opens with the command that prints the same terms.
    pub fn file(&self, terms: u64) -> String {
        let command = self.recipe.command(terms).replace(|c: char| !c.is_ascii() || c.is_control(), " ");
        match self.language {
            Language::Python => format!("# Prints the same as: {command}\n{}", self.text(terms)),
            Language::Gp => format!("\\\\ Prints the same as: {command}\n{}quit\n", self.text(terms)),
        }
    }
}

fn declined(what: impl std::fmt::Display) -> Error {
    bad_input!("no program can be written for {what}").at("program")
}

/// Fails in PARI/GP if the rule or the list has something that only Python takes.
fn python_only(language: Language, is_used: bool, what: &str) -> Result<()> {
    match language {
        Language::Gp if is_used => {
            Err(bad_input!("no PARI/GP program can be written for {what}; ask for one in Python").at("program"))
        }
        _ => Ok(()),
    }
}

fn plus(text: &str, amount: i128) -> String {
    match amount {
        0 => text.to_owned(),
        ..0 => format!("{text} - {}", -amount),
        1.. => format!("{text} + {amount}"),
    }
}

/// Drops the lines that are empty, and ends the others.
fn lines<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> String {
    lines.into_iter().filter(|line| !line.as_ref().is_empty()).map(|line| format!("{}\n", line.as_ref())).collect()
}

/// The line, or none.
fn when(is_needed: bool, line: impl Into<String>) -> String {
    if is_needed { line.into() } else { String::new() }
}

fn listed(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn pair(Offset { dx, dy }: Offset, language: Language) -> String {
    if language == Language::Python { format!("({dx}, {dy})") } else { format!("[{dx}, {dy}]") }
}

/// The pieces of a rule, each once, as variables.
struct Pieces<'a>(Vec<&'a Piece>);

impl<'a> Pieces<'a> {
    fn new(all: impl IntoIterator<Item = &'a Piece>) -> Self {
        let mut pieces = Vec::new();
        for piece in all {
            if !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        Self(pieces)
    }

    /// The variable that holds a piece's leaps. With `_rides` after it, it holds the rides.
    fn name(&self, piece: &Piece) -> String {
        let number = self.0.iter().position(|other| *other == piece).unwrap_or(0) + 1;
        piece.name().map_or_else(|| format!("piece{number}"), |name| name.replace('-', "_"))
    }

    fn leaps(&self, language: Language) -> String {
        let end = if language == Language::Gp { ";" } else { "" };
        let leaps = |piece: &Piece| listed(piece.leaps().iter().map(|&leap| pair(leap, language)));
        lines(self.0.iter().map(|piece| format!("{} = {}{end}", self.name(piece), leaps(piece))))
    }

    /// In Python: each ride's step, and how many it may take, at most `range`.
    fn rides(&self, range: Option<u64>) -> String {
        let ride = |ray: crate::piece::Ray| {
            let steps = ray.steps.into_iter().chain(range).min().map_or("inf".to_owned(), |steps| steps.to_string());
            format!("({}, {}, {steps})", ray.step.dx, ray.step.dy)
        };
        lines(self.0.iter().map(|piece| format!("{}_rides = {}", self.name(piece), listed(piece.rays().map(ride)))))
    }
}
