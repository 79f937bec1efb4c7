//! From cells to terms: which cells count, what each gives, and in what order.

use super::names::{Names, Own};
use super::{Language, declined, lines, python_only, when};
use crate::Result;
use crate::board::{CellNames, Offset};
use crate::expr::{Expr, Vocabulary};
use crate::sequence::List;
use crate::sequence::view::direction;

/// A list's way with cells, as code about `x` and `y`.
pub(super) struct Reading {
    pub value: String,
    /// Empty if every cell counts.
    pub test: String,
    key: Option<String>,
    sums_rings: bool,
    language: Language,
}

impl Reading {
    /// `value` and `test` are the expressions that the list's source stands for; `test` may be empty.
    pub(super) fn new(
        list: &List,
        value: &str,
        test: &str,
        vocabulary: &Vocabulary,
        names: &Names,
        own: Own,
    ) -> Result<Self> {
        let parse = |text: &str| Expr::parse(text, vocabulary);
        let mut tests: Vec<String> = [test.to_owned()].into_iter().filter(|test| !test.is_empty()).collect();
        let mut key = None;
        for part in &list.selectors {
            match part.name.as_str() {
                "where" => tests.push(part.required("x>0")?.to_owned()),
                "spoke" => tests.push(on_spoke(direction(names.board, part)?)),
                "by" => key = Some(names.value(&parse(part.required("y")?)?, own)?),
                other => return Err(declined(format!("the step `{other}`"))),
            }
        }
        let sums_rings = list.source().0 == "rings";
        if sums_rings && names.board.has_gaps_within(2) {
            return Err(declined("`rings` on a board that leaves a ring before it is full"));
        }
        python_only(names.language, key.is_some(), "the step `by`")?;
        python_only(names.language, sums_rings, "the list `rings`")?;
        let tests = tests.iter().map(|test| names.test(&parse(test)?, own)).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            value: names.value(&parse(value)?, own)?,
            test: names.all(tests),
            key,
            sums_rings,
            language: names.language,
        })
    }

    /// Everything that it asks about a cell.
    pub(super) fn code(&self) -> String {
        format!("{} {} {}", self.value, self.test, self.key.as_deref().unwrap_or(""))
    }

    /// Defines the list before its steps. In Python `cells` is an iterator, and the list is `terms`. In GP `cells`
    /// sets `x` and `y` to the n-th cell, and the list is `source(m)`, from the first m cells.
    pub(super) fn over(&self, cells: &str, names: &Names) -> String {
        let Self { value, test, .. } = self;
        if self.language == Language::Gp {
            return format!(
                "{{source(m) = my(v = List(), x, y);\n  for(n = 1, m, {cells};\n    {});\n  Vec(v)}};\n",
                self.put()
            );
        }
        let filter = when(!test.is_empty(), format!(" if {test}"));
        lines([match &self.key {
            Some(key) => format!("terms = in_order((({key}, {value}) for x, y in {cells}{filter}), 0)"),
            None if self.sums_rings => {
                let ring = names.of_cell("ring", "c[0]", "c[1]").unwrap_or_default();
                format!(
                    "terms = (sum({value} for x, y in group{filter}) for _, group in groupby({cells}, lambda c: {ring}))"
                )
            }
            None => format!("terms = ({value} for x, y in {cells}{filter})"),
        }])
    }

    /// The GP statement that adds the term of a cell to `v`, if it has one.
    pub(super) fn put(&self) -> String {
        let put = format!("listput(~v, {})", self.value);
        if self.test.is_empty() { put } else { format!("if({}, {put})", self.test) }
    }
}

/// The names of a cell, and some more.
pub(super) fn vocabulary(own: &[&str]) -> Vocabulary {
    own.iter().fold(CellNames::vocabulary(), |vocabulary, name| vocabulary.variable(name))
}

/// The test for a whole number of steps from the origin.
fn on_spoke(Offset { dx, dy }: Offset) -> String {
    let (along, step) = if dx == 0 { ("y", dy) } else { ("x", dx) };
    let is_whole = when(num_integer::gcd(dx, dy) > 1, format!(" and {along} % {} == 0", step.abs()));
    format!("{dy}*x == {dx}*y and {along} {} 0{is_whole}", if step > 0 { ">=" } else { "<=" })
}
