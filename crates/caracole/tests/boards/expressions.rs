use std::collections::{HashMap, VecDeque};

use caracole::board::{Board, Cell, CellNames};
use caracole::expr::{Expr, Fault, MAX_DEPTH, MAX_TOKENS, Vocabulary};
use caracole::piece::Piece;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{assert_refused, seeded};

fn parse(text: &str) -> caracole::Result<Expr> {
    Expr::parse(text, &Vocabulary::new().variable("x").variable("y").variable("label"))
}

fn value(text: &str) -> Result<i128, Fault> {
    parse(text).unwrap().eval(&mut [7, -2, 0])
}

#[test]
fn operators_and_functions_have_their_usual_values() {
    let values = [
        ("1 + 2*3 - 4 - 5", -2),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("(-1)^-3", -1),
        ("-7/2", -4),
        ("x/y", -4),
        ("-7/3", -3),
        ("-7 % 4", 1),
        ("-7 mod 3", 2),
        ("x % y", -1),
        ("y < 0 < x <= 7", 1),
        ("3 > 2 > 2", 0),
        ("not x = 3 and (0 or 5)", 1),
        ("if(0, 1/0, x > 9, 1/0, 4) + (0 and 1/0) + (1 or 1/0)", 5),
        ("let a = x; let b = y; let a = a*10; a + b", 68),
        ("min(3, y, x) * max(x, 1) * sign(y) + abs(y)", 16),
        ("isqrt(10^38 - 1)", 10_i128.pow(19) - 1),
        ("square(49) + square(50) + square(-1)", 1),
        ("gcd(-12, 18, 0)", 6),
        ("prime(2^61 - 1) + prime(1) + prime(-7) + composite(1) + 2*composite(91)", 3),
        ("divisors(720_720)", 240),
        ("digit_sum(10^30 - 1) + DigitSum(255, 2)", 278),
    ];
    for (text, expected) in values {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn nothing_wraps() {
    let least = "(-2^126 - 2^126)";
    assert_eq!((value(least), value(&format!("{least} % -1"))), (Ok(i128::MIN), Ok(0)));
    for text in ["2^127", "2^126 * 2", "2^(2^40)", "-L", "abs(L)", "L / -1", "L - 1", "gcd(L, 0)"] {
        assert_eq!(value(&text.replace('L', least)), Err(Fault::OVERFLOW), "{text}");
    }
    for text in ["1/0", "1 % 0", "2^-1", "isqrt(-1)", "divisors(0)", "prime(2^64)", "digit_sum(5, 1)"] {
        assert!(value(text).is_err(), "{text}");
    }
}

#[test]
fn errors_point_at_the_character() {
    assert_refused(parse("abs(lable)"), "did you mean 'label'?\n    abs(lable)\n        ^ character 5");
    let faults = [
        ("", "the end"),
        ("(x", "closing bracket"),
        ("x)", "closes nothing"),
        ("2x", "2*x"),
        ("x y", "an operator"),
        ("|x|", "abs(x)"),
        ("1.5", "whole"),
        ("x, y", "only one"),
        ("abs", "is a function"),
        ("x(2)", "not a function"),
        ("min(1)", "2 or more"),
        ("if(1, 2)", "pairs"),
        ("1 + not x", "brackets"),
        ("× é", "character 3"),
    ];
    for (text, cause) in faults {
        assert_refused(parse(text), cause);
    }
}

#[test]
fn the_limits_hold_from_both_sides() {
    let nested = |depth| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(MAX_DEPTH)), Ok(7));
    assert_refused(parse(&nested(MAX_DEPTH + 1)), "too deeply");
    let longest = "-1".repeat(MAX_TOKENS / 2);
    assert_eq!((value(&longest), parse(&longest).unwrap().to_string()), (Ok(-500), longest.clone()));
    assert_refused(parse(&format!("1{longest}")), "too long");
}

#[test]
fn knight_distance_is_that_of_a_search() {
    let (board, knight) = (Board::default(), "knight".parse::<Piece>().unwrap());
    let distance = Expr::parse("knight_distance", &CellNames::vocabulary()).unwrap();
    let (mut found, mut queue) = (HashMap::new(), VecDeque::from([(Cell::ORIGIN, 0)]));
    while let Some((cell, moves)) = queue.pop_front() {
        if moves < 15 && !found.contains_key(&cell) {
            found.insert(cell, moves);
            assert_eq!(CellNames::new(&board, cell).eval(&distance).unwrap(), moves, "{cell}");
            queue.extend(knight.leaps().iter().map(|&leap| (cell + leap, moves + 1)));
        }
    }
}

#[test]
fn the_first_label_shifts_labels_and_nothing_else() {
    let board = Board::default().starting_at(1).unwrap();
    let names = "label, half_zigzag, label(x + 1, y), ring, domino, digit";
    let list = Expr::parse_list(names, &CellNames::vocabulary()).unwrap();
    let values = |cell| list.iter().map(|expr| CellNames::new(&board, cell).eval(expr)).collect::<Result<Vec<_>, _>>();
    assert_eq!(values(Cell::new(1, 1)).unwrap(), [3, 8, 12, 1, 1, 2]);
    assert_refused(values(Cell::new(0, -1)), "at cell (0,-1)");
}

fn any_expression() -> impl Strategy<Value = String> {
    let signs = &["+", "-", "*", "/", "%", "^", "<", "=", " and ", " or "][..];
    select(&["x", "y", "0", "3"][..]).prop_map(String::from).prop_recursive(5, 30, 2, move |inner| {
        let forms = &["(A)S(B)", "(A)SB", "AS(B)", "-(A)", "(not A)", "max(A,B)", "(let x=(A);B)", "if(A,B,1)"][..];
        (select(forms), inner.clone(), select(signs), inner)
            .prop_map(|(form, a, sign, b)| form.replace('S', sign).replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_canonical_form_parses_back(text in any_expression()) {
        let expr = parse(&text).unwrap();
        let again = parse(&expr.to_string()).unwrap();
        prop_assert_eq!(again.eval(&mut [7, -2]), expr.eval(&mut [7, -2]));
        prop_assert_eq!(again, expr);
    }
}

#[test]
fn digits_and_number_theory() {
    let values = |text: &str, to: i128| {
        let expr = Expr::parse(text, &Vocabulary::new().variable("n")).unwrap();
        (1..=to).map(|n| expr.eval(&mut [n]).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(values("digit_at(-9071, n - 1)", 5), [1, 7, 0, 9, 0]);
    assert_eq!(values("digit_at(n, 1, 2) + 10*digits(n - 1, 2)", 5), [10, 11, 21, 20, 30]);
    assert_eq!(values("shared_digits(1123, 10*n + 1)", 4), [1, 2, 2, 1]);
    assert_eq!(values("shared_digits(200*200*3 + 200*3 + 2, n, 200)", 4), [0, 1, 1, 0]);
    assert_eq!(values("perfect_power(n)", 9), [1, 0, 0, 1, 0, 0, 0, 1, 1]);
    assert_eq!(values("collatz(n)", 9), [0, 1, 7, 2, 5, 8, 16, 3, 19]);
    let divisors = (1..).flat_map(|n| (1..=n).filter(move |divisor| n % divisor == 0));
    assert_eq!(values("listed_divisor(n)", 500), divisors.take(500).collect::<Vec<_>>());
}

#[test]
fn angles_order_cells_exactly() {
    let (board, angle) = (Board::default(), Expr::parse("angle", &CellNames::vocabulary()).unwrap());
    let of = |(x, y): (i64, i64)| CellNames::new(&board, Cell::new(x, y)).eval(&angle).unwrap();
    let big = 499_999_999;
    let anticlockwise =
        [(1, 0), (big, big - 1), (big + 1, big), (1, 1), (0, 1), (-2, 1), (-1, 0), (-1, -3), (0, -1), (big, -1)];
    assert!(anticlockwise.map(of).is_sorted_by(|a, b| a < b));
    assert_eq!([(3, 6), (0, 5)].map(of), [of((1, 2)), 10_i128.pow(18)]);
}
