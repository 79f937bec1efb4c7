//! Whose turn it is, and with which piece.

use std::fmt;

use super::army_name;
use crate::text::quoted;
use crate::{Result, bad_input, number};

/// No round has more turns, and no cycle more pieces.
pub const MAX_TURNS: usize = 256;

/// One army's go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Whose it is, counted from 0.
    pub army: usize,
    /// Which piece of that army's cycle it places, counted from 0.
    pub piece: usize,
}

/// The endless sequence of turns, which are counted from 0.
///
/// With the round `1,2,2` and two pieces in the cycle of army 1:
///
/// ```text
/// turn    0 1 2   3 4 5   6 ...
/// army    0 1 1   0 1 1   0
/// piece   0 0 0   1 0 0   0
///         round
///         ----period---
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turns {
    round: Vec<usize>,
    /// For each army, its places in the round.
    places: Vec<Vec<u64>>,
    /// For each army, how many pieces its cycle has.
    cycles: Vec<u64>,
}

impl Turns {
    /// `round` lists armies from 1, like `1,2,2`. Without it each army has one turn, in order.
    pub(super) fn new(round: Option<&str>, cycles: impl Iterator<Item = usize>) -> Result<Self> {
        let cycles: Vec<u64> = cycles.map(|pieces| pieces as u64).collect();
        let armies = 0..cycles.len();
        let round = round.map_or_else(|| Ok(armies.clone().collect()), |text| parse_round(text, cycles.len()))?;
        let places_of = |army| (0..).zip(&round).filter(|&(_, &own)| own == army).map(|(place, _)| place).collect();
        Ok(Self { places: armies.map(places_of).collect(), round, cycles })
    }

    /// The army of each turn of a round.
    pub fn round(&self) -> &[usize] {
        &self.round
    }

    /// Whether each army has one turn a round, in order.
    pub fn are_in_order(&self) -> bool {
        self.round.iter().copied().eq(0..self.cycles.len())
    }

    /// Who plays what on a turn.
    pub fn at(&self, turn: u64) -> Turn {
        let army = self.round[(turn % self.round.len() as u64) as usize];
        Turn { army, piece: (self.taken_by(army, turn) % self.cycles[army]) as usize }
    }

    /// How many of the first `turns` turns are an army's.
    pub fn taken_by(&self, army: usize, turns: u64) -> u64 {
        let places = &self.places[army];
        let length = self.round.len() as u64;
        turns / length * places.len() as u64 + places.partition_point(|&place| place < turns % length) as u64
    }

    /// The turn on which an army places a piece, when it has placed `before` already.
    pub fn of(&self, army: usize, before: u64) -> u64 {
        let places = &self.places[army];
        let each = places.len() as u64;
        before / each * self.round.len() as u64 + places[(before % each) as usize]
    }

    /// How many whole rounds the first `turns` turns make.
    pub fn rounds_in(&self, turns: u64) -> u64 {
        turns / self.round.len() as u64
    }

    /// The turns of the fewest rounds after which everything repeats, unless they are more than `most`.
    pub fn period(&self, most: usize) -> Option<Vec<Turn>> {
        let mut turns = self.round.len();
        for (places, &pieces) in self.places.iter().zip(&self.cycles) {
            let rounds = pieces / num_integer::gcd(pieces, places.len() as u64);
            turns = Some(num_integer::lcm(turns, rounds as usize * self.round.len())).filter(|&turns| turns <= most)?;
        }
        Some((0..turns as u64).map(|turn| self.at(turn)).collect())
    }
}

fn parse_round(text: &str, armies: usize) -> Result<Vec<usize>> {
    let army = |word: &str| match number::parse::<usize>(word) {
        Ok(army) if (1..=armies).contains(&army) => Ok(army - 1),
        _ => Err(bad_input!("{} in the turns is no army; list armies from 1 to {armies}, like 1,2,2", quoted(word))),
    };
    let round = text.split([',', ' ']).filter(|word| !word.is_empty()).map(army).collect::<Result<Vec<_>>>()?;
    if round.len() > MAX_TURNS {
        return Err(bad_input!("a round has {} turns; the limit is {MAX_TURNS}", round.len()));
    }
    match (0..armies).find(|army| !round.contains(army)) {
        Some(idle) => Err(bad_input!("{} never has a turn; list {} in the turns too", army_name(idle), idle + 1)),
        None => Ok(round),
    }
}

/// The round, with armies counted from 1.
impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.round.iter().map(|army| (army + 1).to_string()).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_army_steps_through_its_cycle_on_its_own_turns() {
        let turns = Turns::new(Some("2,1,2,2"), [2, 2].into_iter()).unwrap();
        let period: Vec<_> = turns.period(8).unwrap().iter().map(|turn| (turn.army, turn.piece)).collect();
        assert_eq!(period, [(1, 0), (0, 0), (1, 1), (1, 0), (1, 1), (0, 1), (1, 0), (1, 1)]);
        assert_eq!(turns.period(7), None);
        for turn in 0..40 {
            let army = turns.at(turn).army;
            assert_eq!(turns.of(army, turns.taken_by(army, turn)), turn);
        }
    }
}
