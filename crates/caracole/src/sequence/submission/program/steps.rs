//! The steps of a list, as code.

use super::names::Names;
use super::{Language, declined, lines, python_only};
use crate::Result;
use crate::sequence::List;
use crate::sequence::transform::{Formula, Transform};

/// Applies the steps to Python's `terms`, or defines GP's `first(N)`. `ends` says that the source may end by itself.
pub(super) fn code(list: &List, mut ends: bool, names: &Names) -> Result<String> {
    let mut steps = Vec::new();
    for transform in &list.transforms {
        steps.push(step(transform, ends, names)?);
        ends |= matches!(transform, Transform::Take(_));
    }
    Ok(match names.language {
        Language::Python => lines(steps.iter().map(|step| format!("terms = {step}"))),
        Language::Gp => {
            let steps: String = steps.iter().map(|step| format!("\n    v = {step};")).collect();
            format!("{{first(N) = my(m = N, v);\n  until(#v >= N, v = source(m);{steps} m *= 2);\n  v[1..N]}};\n")
        }
    })
}

fn step(transform: &Transform, ends: bool, names: &Names) -> Result<String> {
    let own = |name: &str, _: &[String]| match name {
        "term" => Some(names.either("term", "v[n]").to_owned()),
        "n" => Some("n".to_owned()),
        _ => None,
    };
    let test = |formula: &Formula| names.test(&formula.expr, &own);
    let only =
        |python: String, name: &str| python_only(names.language, true, &format!("the step `{name}`")).map(|()| python);
    let numbered = "for n, term in enumerate(terms, 1)";
    let (python, gp): (String, String) = match transform {
        Transform::Differences(_) => {
            ("(b - a for a, b in pairwise(terms))".into(), "vector(max(#v - 1, 0), n, v[n+1] - v[n])".into())
        }
        Transform::Sums(_) => ("accumulate(terms)".into(), "sums(v)".into()),
        Transform::Distinct(_) => ("distinct(terms)".into(), "distinct(v)".into()),
        Transform::Records(_) => ("records(terms)".into(), "records(v)".into()),
        Transform::Every { step, .. } => {
            (format!("islice(terms, 0, None, {step})"), format!("[v[n] | n <- [1..#v], (n - 1) % {step} == 0]"))
        }
        Transform::Skip(count) => {
            (format!("islice(terms, {count}, None)"), format!("[v[n] | n <- [1..#v], n > {count}]"))
        }
        Transform::Take(count) => (format!("islice(terms, {count})"), format!("[v[n] | n <- [1..#v], n <= {count}]")),
        Transform::Map(formula) => {
            let value = names.value(&formula.expr, &own)?;
            (format!("({value} {numbered})"), format!("vector(#v, n, {value})"))
        }
        Transform::Keep(formula) => {
            (format!("(term {numbered} if {})", test(formula)?), format!("[v[n] | n <- [1..#v], {}]", test(formula)?))
        }
        Transform::Positions(formula) => {
            (format!("(n {numbered} if {})", test(formula)?), format!("[n | n <- [1..#v], {}]", test(formula)?))
        }
        Transform::RunLengths(_) => return only("(len(list(run)) for _, run in groupby(terms))".into(), "run-lengths"),
        Transform::Firsts(..) => return only("firsts(terms)".into(), "firsts"),
        Transform::Sorted(_) if ends => return only("sorted(terms)".into(), "sorted"),
        Transform::Sorted(_) => return Err(declined("`sorted` without `take:N` before it")),
        Transform::Inverse(least, _) => {
            return only(format!("in_order(((term, n) for n, term in enumerate(terms, {least})), {least})"), "inverse");
        }
    };
    Ok(names.either(python, gp))
}
