//! Tells the notations apart, and reads all but Betza's.

use super::{Moves, Range, betza, check_step, code, names};
use crate::board::{Cell, Offset};
use crate::error::bad_input;
use crate::text::{self, after, quoted};
use crate::{Result, number};

const HINT: &str = "give a name, a leap like 1,2, or Betza notation like WF; `caracole piece` lists the names";

pub(super) fn union(text: &str, moves: &mut Moves) -> Result<()> {
    text.split('+').try_for_each(|term| match term.trim() {
        "" => Err(bad_input!("a piece is missing in {}; {HINT}", quoted(text))),
        term => single(term, moves),
    })
}

fn single(term: &str, moves: &mut Moves) -> Result<()> {
    if let Some(definition) = names::definition(term)? {
        return union(definition, moves);
    }
    if after("cycle:", term).is_some() {
        return Err(bad_input!("{} is several pieces in rotation, and here just one is needed", quoted(term)));
    }
    if let Some(digits) = after("code:", term) {
        return code::add(number::parse(digits)?, moves);
    }
    if let Some(list) = after("moves:", term) {
        return list.split('/').try_for_each(|item| ranged_step(item).and_then(|(step, range)| moves.add(step, range)));
    }
    if let Some(item) = after("to", term).filter(|rest| opens_with_number(rest)) {
        return ranged_step(item).and_then(|(step, range)| moves.add(step, range));
    }
    let bracketed = term.starts_with('(') && term.find(')') == Some(term.len() - 1);
    if opens_with_number(term) || bracketed {
        return leap(term, moves);
    }
    if term.contains([',', '/'])
        && term.split([',', '/']).all(|part| names::definition(part).is_ok_and(|found| found.is_some()))
    {
        let parts: Vec<&str> = term.split([',', '/']).map(str::trim).collect();
        return Err(bad_input!(
            "{} is not one piece; put a space between armies: {}; for one army that uses them in turn, write cycle:{}",
            quoted(term),
            parts.join(" "),
            parts.join("/")
        ));
    }
    let unknown = || text::unknown("piece", term, names::all(), HINT);
    if !term.contains(|c: char| c.is_ascii_uppercase() || c == '(') {
        return Err(unknown());
    }
    let is_typo = || term.len() > 3 && text::closest(term, names::all()).is_some();
    betza::read(term, moves).map_err(|error| if is_typo() { unknown() } else { error })
}

fn opens_with_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

fn leap(term: &str, moves: &mut Moves) -> Result<()> {
    if term.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(bad_input!("{} is not a piece; write a leap like 1,2, or a number like code:8", quoted(term)));
    }
    let (step, range) = ranged_step(term)?;
    if step.dx < 0 || step.dy < 0 {
        let one_way = format!("moves:{},{}", step.dx, step.dy);
        return Err(bad_input!("a leap goes every way and takes no sign; for one way only, write {one_way}"));
    }
    moves.add_orbit(step, range)
}

/// Reads `1,2` or `1.2`, then `x3` or `r3` for up to three such steps, or `x` for any number.
fn ranged_step(text: &str) -> Result<(Offset, Range)> {
    let (pair, range) = match text.trim().split_once(['x', 'r']) {
        None => (text, Range::ONCE),
        Some((pair, "")) => (pair, Range::Unlimited),
        Some((pair, times)) => match number::parse(times)? {
            0 => return Err(bad_input!("{} has a range of 0; for no limit, end it with a bare x", quoted(text))),
            times => (pair, Range::UpTo(times)),
        },
    };
    let cell: Cell = if pair.contains(',') { pair.parse()? } else { pair.replacen('.', ",", 1).parse()? };
    Ok((Offset::new(cell.x, cell.y), range))
}

/// Writes out each `0.1x4` of a piece from a canonical name, where it stands for four leaps and not for a rider.
pub(crate) fn runs_as_leaps(text: &str) -> String {
    let written_out = |term: &str| {
        let (prefix, run) = after("to", term).map_or(("", term), |run| ("to", run));
        let (step, range) = ranged_step(run).ok().filter(|_| run.contains('x'))?;
        let Range::UpTo(times) = check_step(step, range).ok().map(|()| range)? else { return None };
        let leaps = (1..=times as i64).map(|times| format!("{prefix}{}.{}", step.dx * times, step.dy * times));
        Some(leaps.collect::<Vec<_>>().join("+"))
    };
    text.split('+').map(|term| written_out(term).unwrap_or_else(|| term.to_owned())).collect::<Vec<_>>().join("+")
}
