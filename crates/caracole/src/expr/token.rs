//! Splits an expression into numbers, names and signs.

use winnow::Parser;
use winnow::combinator::{alt, dispatch, empty, fail, opt, peek};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_while};

use super::MAX_TOKENS;
use super::tree::{Comparison, Operator};
use crate::error::bad_input;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Name,
    Operator(Operator),
    Comparison(Comparison),
    Not,
    Let,
    Open,
    Close,
    Comma,
    Semicolon,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its place in the expression, in bytes.
    pub at: usize,
}

/// The tokens of `text`, the last of which is [`Kind::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let (mut rest, mut tokens) = (text, Vec::new());
    loop {
        rest = rest.trim_start();
        let at = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push(Token { kind: Kind::End, text: "", at });
            return Ok(tokens);
        };
        if tokens.len() == MAX_TOKENS {
            let cause = format!("the expression is too long: the limit is {MAX_TOKENS} numbers, names and signs");
            return Err(pointing(text, at, &cause));
        }
        let (kind, taken) = token.with_taken().parse_next(&mut rest).map_err(|_| pointing(text, at, &stray(first)))?;
        tokens.push(Token { kind, text: taken, at });
    }
}

fn token(input: &mut &str) -> Result<Kind, EmptyError> {
    let word = || take_while(1.., |c: char| c.is_ascii_alphanumeric() || c == '_');
    dispatch! {peek(any);
        '0'..='9' => word().value(Kind::Number),
        'a'..='z' | 'A'..='Z' => word().map(keyword),
        '(' => any.value(Kind::Open),
        ')' => any.value(Kind::Close),
        ',' => any.value(Kind::Comma),
        ';' => any.value(Kind::Semicolon),
        _ => alt((operator.map(Kind::Operator), comparison.map(Kind::Comparison))),
    }
    .parse_next(input)
}

fn keyword(word: &str) -> Kind {
    match word.to_ascii_lowercase().as_str() {
        "or" => Kind::Operator(Operator::Or),
        "and" => Kind::Operator(Operator::And),
        "mod" => Kind::Operator(Operator::Modulo),
        "not" => Kind::Not,
        "let" => Kind::Let,
        _ => Kind::Name,
    }
}

fn operator(input: &mut &str) -> Result<Operator, EmptyError> {
    dispatch! {any;
        '+' => empty.value(Operator::Add),
        '-' | '\u{2212}' | '\u{2013}' => empty.value(Operator::Subtract),
        '*' => alt(('*'.value(Operator::Power), empty.value(Operator::Multiply))),
        '×' | '·' => empty.value(Operator::Multiply),
        '/' => opt('/').value(Operator::Divide),
        '%' => empty.value(Operator::Modulo),
        '^' => empty.value(Operator::Power),
        '&' => '&'.value(Operator::And),
        '|' => '|'.value(Operator::Or),
        _ => fail,
    }
    .parse_next(input)
}

fn comparison(input: &mut &str) -> Result<Comparison, EmptyError> {
    alt((
        alt(("<=", "≤")).value(Comparison::AtMost),
        alt((">=", "≥")).value(Comparison::AtLeast),
        alt(("!=", "<>", "≠")).value(Comparison::Unequal),
        ('=', opt('=')).value(Comparison::Equal),
        one_of('<').value(Comparison::Less),
        one_of('>').value(Comparison::Greater),
    ))
    .parse_next(input)
}

fn stray(character: char) -> String {
    let fix = match character {
        '|' => "write abs(x) for |x|, and `or` between tests",
        '&' => "write `and` between tests",
        '!' | '~' => "write `not` before a test, or != between values",
        '.' => "all numbers are whole",
        '?' | ':' => "write if(test, then, otherwise)",
        '[' | ']' | '{' | '}' => "use round brackets",
        '²' | '³' => "write powers with ^",
        _ => "remove it",
    };
    format!("unexpected {}; {fix}", crate::text::quoted(&character.to_string()))
}

/// An error that shows the part of `text` around byte `at`, with a caret under it.
pub(super) fn pointing(text: &str, at: usize, cause: &str) -> Error {
    const CONTEXT: usize = 36;
    let position = text[..at].chars().count();
    let skipped = position.saturating_sub(CONTEXT);
    let visible = |c: char| if c.is_control() || c.is_whitespace() { ' ' } else { c };
    let shown: String = text.chars().skip(skipped).take(2 * CONTEXT).map(visible).collect();
    let before = if skipped > 0 { "..." } else { "" };
    let after = if text.chars().nth(skipped + 2 * CONTEXT).is_some() { "..." } else { "" };
    let indent = " ".repeat(before.len() + position - skipped);
    bad_input!("{cause}\n    {before}{shown}{after}\n    {indent}^ character {}", position + 1)
}
