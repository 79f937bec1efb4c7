//! An expression in another language, with the same value.

use super::Expr;
use super::print::comparison_sign;
use super::tree::{Level, Node, Operator};
use crate::{Result, bad_input};

/// A language that programs are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.10 or later, with its standard library alone.
    Python,
    /// PARI/GP 2.13 or later.
    Gp,
}

/// Writes a variable, or a function of some arguments, so that it needs no brackets round it.
pub(crate) type Namer<'a> = &'a dyn Fn(&str, &[String]) -> Result<String>;

impl Expr {
    /// Code for its value. The namer also writes the functions that every expression has.
    pub(crate) fn value_in(&self, language: Language, namer: Namer) -> Result<String> {
        Translator { language, namer }.value(&self.root, Level::Let)
    }

    /// Code that is true where it holds, and can stand beside an `and`.
    pub(crate) fn test_in(&self, language: Language, namer: Namer) -> Result<String> {
        Translator { language, namer }.test(&self.root, Level::And)
    }
}

struct Translator<'a> {
    language: Language,
    namer: Namer<'a>,
}

impl Translator<'_> {
    fn value(&self, node: &Node, loosest: Level) -> Result<String> {
        match node {
            // Python's `and` and `or` give an operand, and not 1 or 0.
            Node::Binary(Operator::And | Operator::Or, _) if self.language == Language::Python => {
                Ok(format!("bool({})", self.test(node, Level::Let)?))
            }
            _ => self.test(node, loosest),
        }
    }

    fn test(&self, node: &Node, loosest: Level) -> Result<String> {
        let (text, level) = self.written(node)?;
        Ok(if level < loosest { format!("({text})") } else { text })
    }

    fn values(&self, nodes: &[Node]) -> Result<Vec<String>> {
        nodes.iter().map(|node| self.value(node, Level::Let)).collect()
    }

    fn written(&self, node: &Node) -> Result<(String, Level)> {
        let is_python = self.language == Language::Python;
        Ok(match node {
            Node::Number(value) => (value.to_string(), Level::Atom),
            Node::Variable { name, .. } => ((self.namer)(name, &[])?, Level::Atom),
            Node::Call { name, arguments, .. } => ((self.namer)(name, &self.values(arguments)?)?, Level::Atom),
            Node::Builtin(function, arguments) => {
                ((self.namer)(function.name(), &self.values(arguments)?)?, Level::Atom)
            }
            Node::Lookup(..) => return Err(bad_input!("no program can be written for a table").at("program")),
            // The prefix keeps a user's name clear of the program's own.
            Node::Local { name, .. } => (format!("let_{name}"), Level::Atom),
            Node::Let(name, parts) => {
                let value = self.value(&parts[0], Level::Let)?;
                let body = self.value(&parts[1], Level::Let)?;
                let head = if is_python { format!("lambda let_{name}:") } else { format!("let_{name} ->") };
                (format!("({head} {body})({value})"), Level::Atom)
            }
            // GP ignores blanks, and `--` and `<-` are signs of its own.
            Node::Negate(inner) => {
                (format!("-{}", self.value(inner, Level::Power)?), if is_python { Level::Negate } else { Level::Let })
            }
            Node::Not(inner) if is_python => (format!("not {}", self.test(inner, Level::Not)?), Level::Not),
            Node::Not(inner) => (format!("!{}", self.test(inner, Level::Atom)?), Level::Not),
            Node::Binary(operator, operands) => self.binary(*operator, operands)?,
            Node::Compare(first, chain) => {
                let mut left = self.value(first, Level::Sum)?;
                let mut text = left.clone();
                for (link, (comparison, next)) in chain.iter().enumerate() {
                    if link > 0 && !is_python {
                        text += &format!(" && {left}");
                    }
                    left = self.value(next, Level::Sum)?;
                    text += &format!(" {} {left}", comparison_sign(*comparison));
                }
                (text, if chain.len() > 1 && !is_python { Level::And } else { Level::Compare })
            }
            Node::If(arguments) if is_python => {
                let (pairs, last) = arguments.as_chunks();
                let mut text = String::new();
                for [test, value] in pairs {
                    text += &format!("{} if {} else ", self.value(value, Level::Or)?, self.test(test, Level::Or)?);
                }
                (text + &self.value(&last[0], Level::Or)?, Level::Let)
            }
            Node::If(arguments) => (format!("if({})", self.values(arguments)?.join(", ")), Level::Atom),
        })
    }

    fn binary(&self, operator: Operator, [left, right]: &[Node; 2]) -> Result<(String, Level)> {
        let (own, right_level) = operator.levels();
        let is_python = self.language == Language::Python;
        if let Operator::And | Operator::Or = operator {
            let signs = if operator == Operator::And { ["and", "&&"] } else { ["or", "||"] };
            let sign = signs[usize::from(!is_python)];
            return Ok((format!("{} {sign} {}", self.test(left, own)?, self.test(right, Level::Not)?), own));
        }
        let a = self.value(left, if operator == Operator::Power { Level::Atom } else { own })?;
        let b = self.value(right, right_level)?;
        // GP rounds a quotient down only if the divisor is positive.
        let rounds_down = is_python || matches!(right, Node::Number(1..));
        let sign = match operator {
            Operator::Add => " + ",
            Operator::Subtract => " - ",
            Operator::Multiply => "*",
            Operator::Divide if !rounds_down => return Ok((format!("floor({a}/{b})"), Level::Atom)),
            Operator::Modulo if !rounds_down => return Ok((format!("{a} - {b}*floor({a}/{b})"), Level::Sum)),
            Operator::Divide if is_python => "//",
            Operator::Divide => "\\",
            Operator::Modulo => "%",
            _ if is_python => "**",
            _ => "^",
        };
        Ok((format!("{a}{sign}{b}"), own))
    }
}
