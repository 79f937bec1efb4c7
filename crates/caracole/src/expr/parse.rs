//! From tokens to a tree, by precedence climbing. Names become slots here.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use super::functions::FUNCTIONS;
use super::token::{Kind, Token, pointing, tokens};
use super::tree::{Comparison, Level, Node, Operator};
use super::vocabulary::same_name;
use super::{Expr, MAX_DEPTH, NamedTable, Vocabulary};
use crate::text::{self, quoted};
use crate::{Error, Result};

struct Reader<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    vocabulary: &'a Vocabulary,
    /// The names given by the `let`s around this place, outermost first.
    locals: Vec<Box<str>>,
    slots: Vec<usize>,
    tables: Vec<NamedTable>,
    depth: usize,
}

/// Reads at least one expression, and only one unless `several`.
pub(super) fn list(text: &str, vocabulary: &Vocabulary, several: bool) -> Result<Vec<Expr>> {
    let tokens = tokens(text)?;
    let mut reader = Reader {
        text,
        tokens,
        next: 0,
        vocabulary,
        locals: Vec::new(),
        slots: Vec::new(),
        tables: Vec::new(),
        depth: 0,
    };
    let mut list = Vec::new();
    loop {
        let root = reader.expression(Level::Let)?;
        list.push(Expr { root, slots: std::mem::take(&mut reader.slots), tables: std::mem::take(&mut reader.tables) });
        let token = reader.take();
        match token.kind {
            Kind::End => return Ok(list),
            Kind::Comma if several => {}
            Kind::Comma => return Err(reader.error(token, "only one expression fits here; join tests with `and`")),
            Kind::Close => return Err(reader.error(token, "this bracket closes nothing; remove it")),
            _ => return Err(reader.expected(token, "an operator such as * or +")),
        }
    }
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    fn take_if(&mut self, kind: Kind) -> bool {
        let found = self.peek().kind == kind;
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, kind: Kind, wanted: &str) -> Result<Token<'a>> {
        let token = self.take();
        if token.kind == kind { Ok(token) } else { Err(self.expected(token, wanted)) }
    }

    fn error(&self, token: Token<'_>, cause: &str) -> Error {
        pointing(self.text, token.at, cause)
    }

    fn expected(&self, token: Token<'_>, wanted: &str) -> Error {
        let found = if token.kind == Kind::End { "the end of the expression".to_owned() } else { quoted(token.text) };
        self.error(token, &format!("expected {wanted}, but found {found}"))
    }

    /// The longest expression that binds at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Level) -> Result<Node> {
        if self.depth > MAX_DEPTH {
            let cause = format!("the expression nests too deeply: the limit is {MAX_DEPTH} levels");
            return Err(self.error(self.peek(), &cause));
        }
        self.depth += 1;
        let mut left = self.operand(loosest)?;
        loop {
            left = match self.peek().kind {
                Kind::Operator(operator) if operator.levels().0 >= loosest => {
                    self.take();
                    Node::Binary(operator, Box::new([left, self.expression(operator.levels().1)?]))
                }
                Kind::Comparison(_) if Level::Compare >= loosest => Node::Compare(Box::new(left), self.comparisons()?),
                _ => break,
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn comparisons(&mut self) -> Result<Vec<(Comparison, Node)>> {
        let mut chain = Vec::new();
        while let Kind::Comparison(comparison) = self.peek().kind {
            self.take();
            chain.push((comparison, self.expression(Level::Sum)?));
        }
        Ok(chain)
    }

    fn operand(&mut self, loosest: Level) -> Result<Node> {
        let token = self.take();
        match token.kind {
            Kind::Number => self.number(token),
            Kind::Name if self.take_if(Kind::Open) => self.call(token),
            Kind::Name => self.variable(token),
            Kind::Operator(Operator::Subtract) => Ok(Node::Negate(Box::new(self.expression(Level::Negate)?))),
            Kind::Operator(Operator::Add) => self.expression(Level::Negate),
            Kind::Not if loosest <= Level::Not => Ok(Node::Not(Box::new(self.expression(Level::Not)?))),
            Kind::Let if loosest == Level::Let => self.binding(),
            Kind::Not | Kind::Let => {
                Err(self.error(token, &format!("{} needs brackets here: ({} ...)", quoted(token.text), token.text)))
            }
            Kind::Open => {
                let inner = self.expression(Level::Let)?;
                self.require(Kind::Close, "an operator or a closing bracket")?;
                Ok(inner)
            }
            _ => Err(self.expected(token, "a number or a name")),
        }
    }

    fn number(&self, token: Token<'_>) -> Result<Node> {
        token.text.replace('_', "").parse::<i128>().map(Node::Number).map_err(|error| {
            let fault = match error.kind() {
                IntErrorKind::PosOverflow => "is too large; numbers go up to 1.7e38",
                _ => "is not a number; write products like 2*x and powers like 10^6",
            };
            self.error(token, &format!("{} {fault}", quoted(token.text)))
        })
    }

    /// What follows `let`: `k = value; body`.
    fn binding(&mut self) -> Result<Node> {
        let name: Box<str> = self.require(Kind::Name, "a name, as in: let k = x+y; k*k")?.text.to_lowercase().into();
        self.require(Kind::Comparison(Comparison::Equal), "=")?;
        let value = self.expression(Level::Or)?;
        self.require(Kind::Semicolon, "a semicolon, as in: let k = x+y; k*k")?;
        self.locals.push(name.clone());
        let body = self.expression(Level::Let)?;
        self.locals.pop();
        Ok(Node::Let(name, Box::new([value, body])))
    }

    fn variable(&mut self, token: Token<'_>) -> Result<Node> {
        let mut locals = self.locals.iter().rev().enumerate();
        if let Some((hidden_by, name)) = locals.find(|(_, name)| same_name(name, token.text)) {
            return Ok(Node::Local { hidden_by, name: name.clone() });
        }
        let slot = self.slot(token.text, false).ok_or_else(|| self.unknown(token, false))?;
        Ok(Node::Variable { slot, name: self.vocabulary.words[slot].name.clone() })
    }

    fn call(&mut self, token: Token<'_>) -> Result<Node> {
        if let Some(table) = self.vocabulary.tables.iter().find(|table| table.is_called(token.text)) {
            self.tables.push(table.clone());
            return Ok(Node::Lookup(Box::new(table.clone()), Box::new(self.arguments(token, 1..=1)?.swap_remove(0))));
        }
        if let Some(slot) = self.slot(token.text, true) {
            let word = &self.vocabulary.words[slot];
            let arguments = self.arguments(token, word.arguments.clone().unwrap_or(0..=0))?;
            return Ok(Node::Call { slot, name: word.name.clone(), arguments });
        }
        if same_name(token.text, "if") {
            let arguments = self.arguments(token, 0..=usize::MAX)?;
            if arguments.len() < 3 || arguments.len().is_multiple_of(2) {
                return Err(self.error(token, "`if` takes pairs of a test and a value, then a last value: if(x>0,1,2)"));
            }
            return Ok(Node::If(arguments));
        }
        let found = FUNCTIONS.iter().find(|(name, ..)| same_name(name, token.text));
        let (_, function, count) = found.ok_or_else(|| self.unknown(token, true))?;
        Ok(Node::Builtin(*function, self.arguments(token, count.clone())?))
    }

    fn arguments(&mut self, function: Token<'_>, count: RangeInclusive<usize>) -> Result<Vec<Node>> {
        let mut arguments = Vec::new();
        while !self.take_if(Kind::Close) {
            if !arguments.is_empty() {
                self.require(Kind::Comma, "an operator, a comma or a closing bracket")?;
            }
            arguments.push(self.expression(Level::Let)?);
        }
        if count.contains(&arguments.len()) {
            return Ok(arguments);
        }
        let wanted = match count.into_inner() {
            (1, 1) => "1 argument".to_owned(),
            (least, usize::MAX) => format!("{least} or more arguments"),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} to {most} arguments"),
        };
        Err(self.error(function, &format!("{} takes {wanted}, not {}", quoted(function.text), arguments.len())))
    }

    /// Finds a name of the caller's, and notes that it is used.
    fn slot(&mut self, name: &str, called: bool) -> Option<usize> {
        let mut words = self.vocabulary.words.iter();
        let slot = words.position(|word| word.arguments.is_some() == called && same_name(&word.name, name))?;
        if !self.slots.contains(&slot) {
            self.slots.push(slot);
        }
        Some(slot)
    }

    fn names(&self, called: bool) -> Vec<&str> {
        let words = self.vocabulary.words.iter().filter(|word| word.arguments.is_some() == called);
        let words = words.map(|word| &*word.name);
        if called {
            FUNCTIONS
                .iter()
                .map(|(name, ..)| *name)
                .chain(["if"])
                .chain(words)
                .chain(self.vocabulary.tables.iter().map(|table| &*table.name))
                .collect()
        } else {
            self.locals.iter().map(|name| &**name).chain(words).collect()
        }
    }

    fn unknown(&self, token: Token<'_>, called: bool) -> Error {
        let typed = quoted(token.text);
        let cause = match (self.names(!called).iter().any(|name| same_name(name, token.text)), called) {
            (true, true) => format!("{typed} is not a function; to multiply, write *"),
            (true, false) => format!("{typed} is a function; give its arguments in brackets"),
            (false, _) => {
                let (what, known) = (if called { "function" } else { "name" }, self.names(called));
                // Every name of one letter is close to every other.
                let close = if token.text.len() > 1 { known.clone() } else { Vec::new() };
                let hint = format!("the {what}s here are {}", text::listed(&known));
                let hint = if called { format!("{hint}, and any table that the rule is given") } else { hint };
                text::unknown(what, token.text, close, &hint).to_string()
            }
        };
        self.error(token, &cause)
    }
}
