//! Betza notation: groups of directions, one atom and a range.

use std::collections::BTreeSet;

use super::{Moves, Range, check_step, orbit};
use crate::board::{Cell, Grid, Offset};
use crate::error::bad_input;
use crate::text::quoted;
use crate::{Error, Result};

const WAZIR: Offset = Offset::new(0, 1);
const FERZ: Offset = Offset::new(1, 1);

/// The letters that are printed come before their synonyms.
pub(super) const LEAPERS: [(char, Offset); 11] = [
    ('W', WAZIR),
    ('F', FERZ),
    ('D', Offset::new(0, 2)),
    ('N', Offset::new(1, 2)),
    ('A', Offset::new(2, 2)),
    ('H', Offset::new(0, 3)),
    ('C', Offset::new(1, 3)),
    ('Z', Offset::new(2, 3)),
    ('G', Offset::new(3, 3)),
    ('L', Offset::new(1, 3)),
    ('J', Offset::new(2, 3)),
];

pub(super) fn read(text: &str, moves: &mut Moves) -> Result<()> {
    let mut reader = Reader { text, rest: text };
    while !reader.rest.is_empty() {
        reader.group(moves)?;
    }
    Ok(())
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// An error at the character that opens `place`.
    fn fault(&self, place: &str, reason: &str) -> Error {
        let position = self.text[..self.text.len() - place.len()].chars().count() + 1;
        bad_input!("cannot read the piece {} as Betza notation at position {position}: {reason}", quoted(self.text))
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn group(&mut self, moves: &mut Moves) -> Result<()> {
        let start = self.rest;
        let directions = self.take_while(|c| "fblrvsh".contains(c));
        let atom_start = self.rest;
        let (steps, usual_range) = self.atom()?;
        let atom = &atom_start[..atom_start.len() - self.rest.len()];
        let range = self.range(atom)?.unwrap_or(usual_range);
        if !directions.is_empty() && atom == "K" {
            return Err(self.fault(start, "dialects disagree on directions of K; direct W and F separately"));
        }
        if !directions.is_empty() && moves.grid != Grid::Square {
            return Err(self.fault(start, "directions need square cells; list the moves, like moves:1,2/2,1"));
        }
        if moves.refuses_disputed && !directions.is_empty() {
            if atom == "Q" {
                let reason = format!(
                    "XBoard reads directions of Q otherwise; write {directions}R{directions}B, or direct R and B as you mean"
                );
                return Err(self.fault(start, &reason));
            }
            let opens_both_ways = |&(first, second): &(char, Option<char>)| {
                "sv".contains(first) && second.is_some_and(|second| second != 'h' && second != first)
            };
            if let Some((first, Some(second))) =
                pairs(directions, true).find(opens_both_ways).filter(|_| is_oblique(steps[0]))
            {
                let reason = format!(
                    "XBoard reads {first}{second}{atom} otherwise; write {second}{atom} for the moves that both letters \
                     allow, or {first}{atom}{second}{atom} for those of either"
                );
                return Err(self.fault(start, &reason));
            }
        }
        for step in steps {
            check_step(step, range)?;
            let chosen = directed(moves.grid, step, directions).ok_or_else(|| {
                self.fault(start, "h needs an oblique or diagonal atom and a partner, as in fhN or hrN")
            })?;
            chosen.into_iter().try_for_each(|step| moves.add(step, range))?;
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<(Vec<Offset>, Range)> {
        let start = self.rest;
        let mut characters = start.chars();
        let letter = characters.next().ok_or_else(|| self.fault(start, "a capital letter must follow, as in fN"))?;
        self.rest = characters.as_str();
        match letter {
            'K' => Ok((vec![WAZIR, FERZ], Range::ONCE)),
            'R' => Ok((vec![WAZIR], Range::Unlimited)),
            'B' => Ok((vec![FERZ], Range::Unlimited)),
            'Q' => Ok((vec![WAZIR, FERZ], Range::Unlimited)),
            '(' => {
                let malformed = self.fault(start, "a step is written like (4,1)");
                let Some((pair, rest)) = self.rest.split_once(')') else { return Err(malformed) };
                self.rest = rest;
                let cell = pair.parse::<Cell>().ok().filter(|cell| cell.x >= 0 && cell.y >= 0).ok_or(malformed)?;
                Ok((vec![cell - Cell::ORIGIN], Range::ONCE))
            }
            'm' | 'c' | 'n' | 'p' | 'g' | 'i' => {
                Err(self.fault(start, &format!("the modifier '{letter}' has no meaning here; leave it out")))
            }
            _ => match LEAPERS.iter().find(|(known, _)| *known == letter) {
                Some(&(_, step)) => Ok((vec![step], Range::ONCE)),
                None => Err(self.fault(start, &format!("{letter:?} is no atom; they are W F D N A H C Z G K R B Q"))),
            },
        }
    }

    fn range(&mut self, atom: &str) -> Result<Option<Range>> {
        if let Some(rest) = self.rest.strip_prefix(atom) {
            self.rest = rest;
            return Ok(Some(Range::Unlimited));
        }
        let start = self.rest;
        match self.take_while(|c| c.is_ascii_digit()) {
            "" => Ok(None),
            "0" => Ok(Some(Range::Unlimited)),
            digits if digits.starts_with('0') => {
                Err(self.fault(start, "dialects disagree on a range with a leading 0; leave the 0 out"))
            }
            digits => {
                digits.parse().map(|n| Some(Range::UpTo(n))).map_err(|_| self.fault(start, "the range is too long"))
            }
        }
    }
}

/// The images of `step` that the direction letters select; `None` if an `h` has no meaning.
pub(super) fn directed(grid: Grid, step: Offset, directions: &str) -> Option<BTreeSet<Offset>> {
    let images = orbit(grid, step);
    if directions.is_empty() {
        return Some(images);
    }
    let oblique = is_oblique(step);
    let mut chosen = BTreeSet::new();
    for (first, second) in pairs(directions, step.dx != 0 && step.dy != 0) {
        let selects: &dyn Fn(Offset) -> bool = match (first, second) {
            ('h', Some(hand)) if oblique => &move |m| (m.dx * m.dy > 0) == (along_long_leg('v', m) == (hand == 'r')),
            ('h', _) => return None,
            (side, Some('h')) => &move |m| towards(side, m),
            (short, Some(long)) => &move |m| towards(short, m) && along_long_leg(long, m),
            (long, None) => &move |m| along_long_leg(long, m),
        };
        chosen.extend(images.iter().copied().filter(|&image| selects(image)));
    }
    Some(chosen)
}

fn is_oblique(step: Offset) -> bool {
    step.dx != 0 && step.dy != 0 && step.dx.abs() != step.dy.abs()
}

/// Each direction letter, with the next one if the two narrow each other.
fn pairs(directions: &str, can_pair: bool) -> impl Iterator<Item = (char, Option<char>)> {
    let mut letters = directions.chars().peekable();
    std::iter::from_fn(move || {
        let first = letters.next()?;
        Some((first, letters.next_if(|&second| can_pair && pairs_up(first, second))))
    })
}

fn is_vertical(letter: char) -> bool {
    "fbv".contains(letter)
}

fn pairs_up(first: char, second: char) -> bool {
    match (first, second) {
        ('h', hand) => "lr".contains(hand),
        (_, 'h') => true,
        _ => first == second || is_vertical(first) != is_vertical(second),
    }
}

fn towards(letter: char, Offset { dx, dy }: Offset) -> bool {
    match letter {
        'f' => dy > 0,
        'b' => dy < 0,
        'v' => dy != 0,
        'r' => dx > 0,
        'l' => dx < 0,
        _ => dx != 0,
    }
}

fn along_long_leg(letter: char, offset: Offset) -> bool {
    let leg = if is_vertical(letter) { offset.dy } else { offset.dx };
    towards(letter, offset) && leg.unsigned_abs() == offset.reach()
}
