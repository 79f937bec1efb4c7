//! Programs for a board alone, and for a mex labelling.

use super::names::Names;
use super::reading::{Reading, vocabulary};
use super::{Pieces, lines, python_only, when};
use crate::Result;
use crate::rule::MexRule;
use crate::sequence::List;

pub(super) fn board(list: &List, names: &Names) -> Result<String> {
    let value = match list.source() {
        ("cells", value) => value.unwrap_or("label"),
        ("rings", value) => value.unwrap_or("1"),
        (name, _) => name,
    };
    let reading = Reading::new(list, value, "", &vocabulary(&[]), names, &|_, _| None)?;
    Ok(reading.over(names.either("cells()", "[x, y] = cell(n)"), names))
}

pub(super) fn mex(rule: &MexRule, list: &List, names: &Names) -> Result<String> {
    let MexRule { piece, board: _ } = rule;
    python_only(names.language, piece.is_rider(), "a rider")?;
    let (value, test) = match list.source() {
        ("value", Some(only)) => ("label", format!("value == {}", crate::number::parse::<u64>(only)?)),
        (_, value) => (value.unwrap_or("value"), String::new()),
    };
    let own =
        |name: &str, _: &[String]| (name == "value").then(|| names.either("value[x, y]", "at(~value, x, y)").into());
    let reading = Reading::new(list, value, &test, &vocabulary(&["value"]), names, &own)?;
    let pieces = Pieces::new([piece]);
    let name = pieces.name(piece);
    let python = lines([
        &when(piece.is_rider(), pieces.rides(None).trim_end()),
        "value = {}",
        "def valued():  # each cell takes the least value that no earlier cell attacking it holds",
        "    for x, y in cells():",
        &format!("        taken = {{value.get((x - dx, y - dy)) for dx, dy in {name}}}"),
        &when(
            piece.is_rider(),
            format!(
                "        for dx, dy, steps in {name}_rides:  # no earlier cell is further off
            taken.update(value.get((x - k*dx, y - k*dy)) for k in range(1, min(steps, 3*(abs(x) + abs(y))) + 2))"
            ),
        ),
        "        value[x, y] = next(v for v in count() if v not in taken)",
        "        yield x, y",
    ]);
    let gp = format!(
        "value = Map(); \\\\ each cell takes the least value that no earlier cell attacking it holds
{{valued(n) = my(c = cell(n), v = 0, w);
  if(n > #value, my(taken = Set(vector(#{name}, i, if(mapisdefined(value, c - {name}[i], &w), w, -1))));
    while(setsearch(taken, v), v++); mapput(~value, c, v));
  c}};\n"
    );
    let cells = names.either("valued()", "[x, y] = valued(n)");
    Ok(pieces.leaps(names.language) + &names.either(python, gp) + &reading.over(cells, names))
}
