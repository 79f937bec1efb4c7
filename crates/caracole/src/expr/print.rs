//! The canonical form: one spelling of each sign, and no needless brackets or spaces.

use super::tree::{Comparison, Level, Node, Operator};

pub(super) fn text(node: &Node) -> String {
    match node {
        Node::Number(value) => value.to_string(),
        Node::Variable { name, .. } | Node::Local { name, .. } => name.to_string(),
        Node::Let(name, parts) => format!("let {name}={};{}", within(&parts[0], Level::Or), text(&parts[1])),
        Node::Negate(inner) => format!("-{}", within(inner, Level::Negate)),
        Node::Not(inner) => format!("not {}", within(inner, Level::Not)),
        Node::Binary(operator, operands) => {
            let (own, right) = operator.levels();
            let left = if *operator == Operator::Power { Level::Atom } else { own };
            within(&operands[0], left) + operator_sign(*operator) + &within(&operands[1], right)
        }
        Node::Compare(first, chain) => chain.iter().fold(within(first, Level::Sum), |so_far, (comparison, next)| {
            so_far + comparison_sign(*comparison) + &within(next, Level::Sum)
        }),
        Node::If(arguments) => call("if", arguments),
        Node::Builtin(function, arguments) => call(function.name(), arguments),
        Node::Lookup(table, index) => format!("{}({})", table.name, text(index)),
        Node::Call { name, arguments, .. } => call(name, arguments),
    }
}

fn call(name: &str, arguments: &[Node]) -> String {
    format!("{name}({})", arguments.iter().map(text).collect::<Vec<_>>().join(","))
}

fn within(node: &Node, loosest: Level) -> String {
    let level = match node {
        Node::Let(..) => Level::Let,
        Node::Negate(_) => Level::Negate,
        Node::Not(_) => Level::Not,
        Node::Binary(operator, _) => operator.levels().0,
        Node::Compare(..) => Level::Compare,
        _ => Level::Atom,
    };
    if level < loosest { format!("({})", text(node)) } else { text(node) }
}

fn operator_sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Or => " or ",
        Operator::And => " and ",
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        // A rule name that a URL has decoded once must not hold a stray percent sign.
        Operator::Modulo => " mod ",
        Operator::Power => "^",
    }
}

pub(super) fn comparison_sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Equal => "==",
        Comparison::Unequal => "!=",
        Comparison::AtLeast => ">=",
        Comparison::Greater => ">",
    }
}
