//! The functions that a program may need. It gets only those that it mentions.

use super::names::{Names, bracketed};
use super::{Language, lines, plus, when};
use crate::Result;
use crate::expr::{Expr, Vocabulary};

/// A built-in board, in the language of expressions.
pub(super) struct BoardFormula {
    pub name: &'static str,
    /// Which cells it has; empty for all.
    pub region: &'static str,
    ring: &'static str,
    /// The label counted from 0, where `k` is the ring. Assignments may come first.
    label: &'static str,
    /// No coordinate of the first m cells passes the square root of m times this.
    spread: u32,
}

impl BoardFormula {
    pub(super) fn function(&self) -> String {
        format!("{}_label", self.name.replace('-', "_"))
    }
}

const fn board(name: &'static str, region: &'static str, ring: &'static str, label: &'static str) -> BoardFormula {
    BoardFormula { name, region, ring, label, spread: 1 }
}

const SQUARES: &str = "max(abs(x), abs(y))";
const DIAMONDS: &str = "abs(x) + abs(y)";
const QUADRANT: &str = "min(x, y) >= 0";

pub(super) const BOARDS: &[BoardFormula] = &[
    board("spiral", "", SQUARES, "4*k*(k-1) + if(y == -k, 7*k+x, x == -k, 5*k-y, y == k, 3*k-x, k+y)"),
    board("diamond", "", DIAMONDS, "2*k*(k-1) + if(x > 0, k+y, 3*k-y)"),
    BoardFormula { spread: 2, ..board("antidiagonal", QUADRANT, DIAMONDS, "k*(k+1)/2 + y") },
    BoardFormula { spread: 2, ..board("zigzag", QUADRANT, DIAMONDS, "k*(k+1)/2 + if(k%2, x, y)") },
    board("half-zigzag", "y >= 0", DIAMONDS, "k*k + k + if(k%2, -x, x)"),
    board("half-rings", "y >= 0", SQUARES, "2*k*k - k + if(x == k, y, y == k, 2*k-x, 4*k-y)"),
    board("gnomon", QUADRANT, SQUARES, "k*k + if(x == k, y, 2*k-x)"),
    board("shells", QUADRANT, SQUARES, "k*k + k + if(k%2, y-x, x-y)"),
    board("wedge", "y >= abs(x)", SQUARES, "k*k + k + x"),
    board("folded-wedge", "y >= abs(x)", SQUARES, "k*k + k + if(k%2, x, -x)"),
    BoardFormula {
        spread: 4,
        ..board(
            "hilbert",
            QUADRANT,
            SQUARES,
            "m: log2(max(k, 1)); s: 2^m; a: if(min(x, y) >= s, 2, (x >= s) == (m%2 == 0), 1, 3); \
             if(k == 0, 0, a*s*s + if(a == 3, hilbert_label(s-1-x%s, s-1-y%s), hilbert_label(y%s, x%s)))",
        )
    },
    board(
        "spiral2",
        "",
        SQUARES,
        "s: (2*k-1)^2; a: spiral_label(x, y) - s; if(k == 0, 0, s + a%(4*k)*2 + (a/(4*k) - k + 1)%2)",
    ),
    board(
        "spiral4",
        "",
        SQUARES,
        "s: (2*k-1)^2; a: spiral_label(x, y) - s; if(k == 0, 0, s + a%(2*k)*4 + (a/(2*k) - k + 1)%4)",
    ),
    board(
        "hex",
        "",
        "max(abs(x), abs(y), abs(x+y))",
        "3*k*(k-1) + if(y == -k, 5*k+x, x == k or x+y == k, k+y, y == k, 2*k-x, 4*k-y)",
    ),
];

/// Other functions of two numbers, `x` and `y`.
const FORMULAS: [(&str, &str); 4] = [
    ("domino", "a: x - (x+y)%2; spiral_label((a+y)/2, (y-a)/2)"),
    ("digit", "a: spiral_label(x, y); if(a == 0, 0, nth_digit(a-1, 1))"),
    ("nth_digit", "s: 10^(y-1); if(x >= 9*s*y, nth_digit(x - 9*s*y, y+1), (s + x/y)/10^(y-1-x%y)%10)"),
    (
        "knight_distance",
        "k: max(abs(x), abs(y)); s: abs(x) + abs(y); m: max((k+1)/2, (s+2)/3); \
         if(s == 1, 3, k == 2 and s == 4, 4, m + (m+s)%2)",
    ),
];

const PYTHON: [(&str, &str); 12] = [
    (
        "cells",
        "def cells():  # in the order of their labels
    n, r = FIRST, 1
    while True:
        found = {label(x, y): (x, y) for x in range(-r, r+1) for y in range(-r, r+1)}
        while n in found:
            yield found[n]
            n += 1
        r *= 2",
    ),
    ("log2", "def log2(n): return n.bit_length() - 1"),
    ("sign", "def sign(n): return (n > 0) - (n < 0)"),
    ("square", "def square(n): return n >= 0 and isqrt(n)**2 == n"),
    ("prime", "def prime(n): return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))"),
    ("composite", "def composite(n): return n > 1 and not prime(n)"),
    ("divisors", "def divisors(n): return sum(1 + (d*d < abs(n)) for d in range(1, isqrt(abs(n)) + 1) if n % d == 0)"),
    ("digit_sum", "def digit_sum(n, base=10): return n and abs(n) % base + digit_sum(abs(n) // base, base)"),
    (
        "firsts",
        "def firsts(terms):
    seen = set()
    for n, term in enumerate(terms, 1):
        if term not in seen: yield n
        seen.add(term)",
    ),
    (
        "distinct",
        "def distinct(terms):
    seen = set()
    for term in terms:
        if term not in seen: yield term
        seen.add(term)",
    ),
    (
        "records",
        "def records(terms):
    return (term for term, _ in groupby(accumulate(terms, max)))",
    ),
    (
        "in_order",
        "def in_order(pairs, n):  # the terms of the keys n, n+1, ...
    waiting = {}
    for key, term in pairs:
        waiting[key] = term
        while n in waiting:
            yield waiting.pop(n)
            n += 1",
    ),
];

const GP: [(&str, &str); 7] = [
    (
        "cell",
        "C = []; \\\\ the cells in the order of their labels
{cell(n) = if(n > #C, C = vector(2*n); my(r = sqrtint(SPREAD*n) + 1);
  for(x = -r, r, for(y = -r, r, my(i = INDEX); if(i > 0 && i <= #C, C[i] = [x, y]))));
  C[n]};",
    ),
    ("at", "at(~M, x, y) = my(v); if(mapisdefined(M, [x, y], &v), v, 0);"),
    ("log2", "log2(n) = logint(n, 2);"),
    ("sums", "sums(v) = my(s = 0); vector(#v, n, s += v[n]);"),
    ("composite", "composite(n) = n > 1 && !isprime(n);"),
    (
        "distinct",
        "{distinct(v) = my(seen = Map(), w = List());
  foreach(v, t, if(!mapisdefined(seen, t), mapput(~seen, t, 1); listput(~w, t))); Vec(w)};",
    ),
    ("records", "records(v) = my(w = List()); foreach(v, t, if(!#w || t > w[#w], listput(~w, t))); Vec(w);"),
];

const IMPORTS: [(&str, &[&str]); 3] = [
    ("collections", &["Counter"]),
    ("itertools", &["accumulate", "chain", "count", "cycle", "groupby", "islice", "pairwise"]),
    ("math", &["gcd", "inf", "isqrt"]),
];

/// Puts in front of some code whatever it needs.
pub(super) fn around(body: &str, names: &Names) -> Result<String> {
    let mut spare = all(names)?;
    let mut code = body.to_owned();
    while let Some(needed) = spare.iter().rposition(|(name, _)| mentions(&code, name)) {
        code = spare.remove(needed).1 + &code;
    }
    let import = |(module, offered): (&str, &[&str])| {
        // The printing takes a slice.
        let used: Vec<_> = offered.iter().copied().filter(|&name| name == "islice" || mentions(&code, name)).collect();
        when(
            !used.is_empty() && names.language == Language::Python,
            format!("from {module} import {}", used.join(", ")),
        )
    };
    Ok(lines(IMPORTS.map(import)) + &code)
}

/// Whether the name stands in the code as a whole word, outside comments.
pub(super) fn mentions(code: &str, name: &str) -> bool {
    let statements = code.lines().filter_map(|line| line.split("  # ").next()?.split("\\\\ ").next());
    statements.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')).any(|word| word == name)
}

fn all(names: &Names) -> Result<Vec<(String, String)>> {
    let first = names.board.first() as i128;
    let mut helpers = Vec::new();
    for board in BOARDS {
        let steps = format!("k: {}; {}", board.ring, board.label);
        helpers.push((board.function(), function(&board.function(), &steps, "", names, false)?));
    }
    for (name, steps) in FORMULAS.into_iter().chain([("ring", names.formula.ring)]) {
        helpers.push((name.to_owned(), function(name, steps, "", names, false)?));
    }
    let label = plus(&format!("{}(x, y)", names.formula.function()), first);
    helpers.push(match names.formula.region {
        "" => ("label".into(), function("label", &label, "", names, true)?),
        region => {
            ("label".into(), function("label", &format!("if({region}, {label}, -1)"), "-1 off the board", names, true)?)
        }
    });
    for (name, text) in names.either(&PYTHON[..], &GP[..]) {
        let text = text.replace("FIRST", &first.to_string()).replace("INDEX", &plus("label(x, y)", 1 - first));
        helpers.push(((*name).to_owned(), text.replace("SPREAD", &(2 * names.formula.spread).to_string()) + "\n"));
    }
    Ok(helpers)
}

/// A function of `x` and `y`, from steps like `k: x+y; k*k`. One that is `turned` takes the user's coordinates.
fn function(name: &str, steps: &str, remark: &str, names: &Names, turned: bool) -> Result<String> {
    let variables = ["x", "y", "k", "m", "s", "a"];
    let vocabulary = variables.into_iter().fold(Vocabulary::new(), Vocabulary::variable);
    let functions = BOARDS.iter().map(BoardFormula::function).chain(["nth_digit".into(), "log2".into()]);
    let vocabulary = functions.clone().fold(vocabulary, |vocabulary, name| vocabulary.function(&name, 1..=2));
    let [x, y] = names.native("x", "y").map(|coordinate| bracketed(&coordinate));
    let own = |word: &str, arguments: &[String]| match word {
        "x" if turned => Some(x.clone()),
        "y" if turned => Some(y.clone()),
        _ if variables.contains(&word) => Some(word.to_owned()),
        _ => functions.clone().any(|own| own == word).then(|| format!("{word}({})", arguments.join(", "))),
    };
    let mut assignments = Vec::new();
    let mut value = String::new();
    for step in steps.split("; ") {
        let (variable, text) = step.split_once(": ").unwrap_or(("", step));
        value = names.value(&Expr::parse(text, &vocabulary)?, &own)?;
        assignments.extend((!variable.is_empty()).then(|| format!("{variable} = {value}")));
    }
    let remark = when(!remark.is_empty(), format!("{} {remark}", names.either("  #", " \\\\")));
    Ok(match names.language {
        Language::Python if assignments.is_empty() => format!("def {name}(x, y): return {value}{remark}\n"),
        Language::Python => format!("def {name}(x, y):\n    {}\n    return {value}\n", assignments.join("\n    ")),
        Language::Gp if assignments.is_empty() => format!("{name}(x, y) = {value};{remark}\n"),
        Language::Gp => format!("{{{name}(x, y) = my({});\n  {value}}};\n", assignments.join(", ")),
    })
}
