//! Plays one piece at a time, and keeps only what lies ahead of the cursors.

use std::collections::hash_map::Entry;

use super::bits::{Marks, table_bytes};
use super::cursor::Cursor;
use super::pending::Pending;
use super::{Neighbours, Ride, retire};
use crate::board::{Cell, Label};
use crate::error::bad_input;
use crate::hash::HashMap;
use crate::number::grouped;
use crate::place::MAX_RADIUS;
use crate::place::crop::Outlet;
use crate::place::engine::{Goal, Simulation};
use crate::rule::{PlacementRule, army_name};
use crate::{Result, Status};

/// No cursor is followed further, so that labels and the arithmetic of gates stay well within 64 bits.
const FARTHEST_RING: u64 = 10 * MAX_RADIUS;

/// About how many nanoseconds it takes to read a word or make a mark, and to start a line.
const COST_OF_A_WORD: u64 = 5;
const COST_OF_A_LINE: u64 = 100;
/// How long it plays between checks on memory and on armies that may retire.
const SPELL: u64 = 1_000_000;

pub(in crate::place) struct Riders {
    rule: PlacementRule,
    goal: Goal,
    armies: Vec<Army>,
    cursors: Vec<Cursor>,
    occupied: Marks,
    pending: Pending,
    /// Whose turn it is.
    mover: usize,
    rounds: u64,
    /// How many cursors are short of the goal's cells.
    short: usize,
    sent: u64,
}

struct Army {
    /// The armies that it bars, and those that bar it.
    targets: Vec<usize>,
    enemies: Vec<usize>,
    leaps: Neighbours,
    attacked: Marks,
    /// For each ride: the tracks that its pieces stand on, and the distance of the rearmost on each.
    tracks: Vec<(Ride, HashMap<i64, i64>)>,
    /// Whether its pieces can no longer change the result, or the board has no more cells.
    retired: bool,
}

impl Army {
    fn new(rule: &PlacementRule, army: usize) -> Self {
        let (piece, all) = (&rule.pieces()[army], 0..rule.armies());
        let targets: Vec<usize> = all.clone().filter(|&target| rule.bars().bars(army, target)).collect();
        let matters = !targets.is_empty();
        Self {
            targets,
            enemies: all.filter(|&enemy| rule.bars().bars(enemy, army)).collect(),
            leaps: Neighbours::new(rule.board(), piece.leaps().iter().copied().filter(|_| matters)),
            attacked: Marks::default(),
            tracks: Ride::all(piece).into_iter().filter(|_| matters).map(|ride| (ride, HashMap::default())).collect(),
            retired: false,
        }
    }

    fn rides_to(&self, cell: Cell) -> bool {
        self.tracks.iter().any(|(ride, tracks)| {
            tracks.get(&ride.track(cell)).is_some_and(|&rearmost| ride.both_ways || rearmost < ride.distance(cell))
        })
    }
}

impl Riders {
    pub(crate) fn new(rule: &PlacementRule, goal: Goal) -> Result<Self> {
        let first = rule.board().span_at(0).ok_or_else(|| bad_input!("the board has no cells"))?;
        let armies: Vec<Army> = (0..rule.armies()).map(|army| Army::new(rule, army)).collect();
        let cursor = |army: &Army| {
            let mut rides = Vec::new();
            for (ride, _) in army.enemies.iter().flat_map(|&enemy| &armies[enemy].tracks) {
                if !rides.contains(ride) {
                    rides.push(*ride);
                }
            }
            Cursor::new(rule.board(), first, rides)
        };
        Ok(Self {
            rule: rule.clone(),
            goal,
            cursors: armies.iter().map(cursor).collect(),
            armies,
            occupied: Marks::default(),
            pending: Pending::new(rule.armies()),
            mover: 0,
            rounds: 0,
            short: rule.armies(),
            sent: 0,
        })
    }

    fn is_over(&self) -> bool {
        self.short == 0 || self.rounds >= self.goal.rounds
    }

    /// The mover searches the rest of its line, and takes the first free cell. Returns the cost.
    fn step(&mut self) -> Result<u64> {
        let (army, cursor) = (&self.armies[self.mover], &mut self.cursors[self.mover]);
        if army.retired {
            self.end_turn();
            return Ok(1);
        }
        let was_short = cursor.index < self.goal.cells;
        let mut words = 0;
        let mut found = None;
        if cursor.is_past_its_line() {
            self.next_line()?;
            words += COST_OF_A_LINE / COST_OF_A_WORD;
        } else {
            let enemies = || army.enemies.iter().map(|&enemy| &self.armies[enemy]);
            let marked = |index| {
                enemies().fold(self.occupied.word_of(index), |word, enemy| word | enemy.attacked.word_of(index))
            };
            found = cursor.seek(marked, &mut words);
            if found.is_some() && !cursor.sees_riders() && enemies().any(|enemy| !enemy.tracks.is_empty()) {
                Ride::check(&cursor.span)?;
                found = found.filter(|&at| !enemies().any(|enemy| enemy.rides_to(cursor.span.cell(at))));
            }
            words += army.enemies.len() as u64;
        }
        self.short -= usize::from(was_short && self.cursors[self.mover].index >= self.goal.cells);
        if let Some(position) = found {
            words += self.place(position)?;
            self.end_turn();
        }
        Ok(words * COST_OF_A_WORD)
    }

    fn next_line(&mut self) -> Result<()> {
        let cursor = &mut self.cursors[self.mover];
        cursor.next_line(self.rule.board());
        self.armies[self.mover].retired = cursor.index == u64::MAX;
        let farthest = if self.goal.cells == u64::MAX { MAX_RADIUS } else { FARTHEST_RING };
        if cursor.span.ring > farthest && cursor.sees_riders() {
            return Err(crate::failed!(
                "{} has run past ring {}, the limit, after {} rounds, and its pieces still affect the result; \
                 cells are exact within radius {}, so ask for less than that",
                army_name(self.mover),
                grouped(farthest),
                grouped(self.rounds),
                grouped(self.final_ring())
            ));
        }
        Ok(())
    }

    /// Puts the mover's piece on a position of its line. Returns how many words that took.
    fn place(&mut self, position: usize) -> Result<u64> {
        let (army, span) = (&mut self.armies[self.mover], self.cursors[self.mover].span);
        let (index, cell) = (span.label as u64 + position as u64, span.cell(position));
        self.occupied.insert(index);
        if index < self.goal.cells {
            self.pending.push(self.mover, index);
        }
        army.leaps.enter(&span);
        army.leaps.each(position, |target| army.attacked.insert(target));
        for (ride, tracks) in &mut army.tracks {
            Ride::check(&span)?;
            let distance = ride.distance(cell);
            match tracks.entry(ride.track(cell)) {
                Entry::Occupied(rearmost) if ride.both_ways || *rearmost.get() < distance => continue,
                entry => entry.insert_entry(distance),
            };
            army.targets.iter().for_each(|&target| self.cursors[target].add(ride, cell));
        }
        Ok((2 + army.leaps.len() + army.tracks.len() * (1 + army.targets.len())) as u64)
    }

    fn end_turn(&mut self) {
        self.mover += 1;
        if self.mover == self.armies.len() {
            (self.mover, self.rounds) = (0, self.rounds + 1);
        }
    }

    /// The first index that is not final.
    fn trailing(&self) -> u64 {
        self.cursors.iter().map(|cursor| cursor.index).min().unwrap_or(0)
    }

    fn final_ring(&self) -> u64 {
        self.rule.board().span_at(self.trailing()).map_or(0, |span| span.ring)
    }

    /// Retires the armies that can stop, forgets what lies behind the others, and checks the memory.
    fn tidy(&mut self, outlet: &mut Outlet<'_>) -> Result<()> {
        let playing = |(army, cursor): (&Army, &Cursor)| (!army.retired).then_some(cursor.index);
        let mut cursors: Vec<Option<u64>> = self.armies.iter().zip(&self.cursors).map(playing).collect();
        for army in 0..cursors.len() {
            let is_outside = cursors[army].is_some_and(|index| index >= self.goal.cells);
            if is_outside && retire::first_change(&self.rule, &cursors, army) >= self.goal.cells {
                (cursors[army], self.armies[army].retired) = (None, true);
            }
        }
        self.occupied.forget_below(self.trailing());
        for army in &mut self.armies {
            army.targets.retain(|&target| cursors[target].is_some());
            army.attacked
                .forget_below(army.targets.iter().filter_map(|&target| cursors[target]).min().unwrap_or(u64::MAX));
        }
        let tracks = |army: &Army| army.tracks.iter().map(|(_, tracks)| table_bytes(tracks)).sum::<usize>();
        let armies: usize = self.armies.iter().map(|army| army.attacked.bytes() + tracks(army)).sum();
        let gates: usize = self.cursors.iter().map(Cursor::bytes).sum();
        outlet.hold((armies + gates + self.occupied.bytes() + self.pending.bytes()) as u64)
    }

    /// Sends the next line if it is final, or if the game is over and a cursor has reached it. Returns the cost.
    fn send_line(&mut self, outlet: &mut Outlet<'_>) -> Option<u64> {
        let span = self.rule.board().span_at(self.sent).filter(|_| self.sent < self.goal.cells)?;
        let decided = self.trailing().saturating_sub(self.sent).min(span.len as u64) as usize;
        if decided < span.len && !(self.is_over() && self.cursors.iter().any(|cursor| cursor.index > self.sent)) {
            return None;
        }
        self.pending.send(span, decided, outlet);
        self.sent = (span.label + span.len as Label) as u64;
        Some(COST_OF_A_LINE + span.len as u64 / 64)
    }
}

impl Simulation for Riders {
    fn play(&mut self, budget: u64, outlet: &mut Outlet<'_>) -> Result<Status> {
        let mut work = 0;
        while work <= budget {
            if let Some(cost) = self.send_line(outlet) {
                work += cost;
                continue;
            }
            if self.is_over() {
                return Ok(Status::Done);
            }
            self.tidy(outlet)?;
            let spell_end = budget.min(work + SPELL);
            while work <= spell_end && !self.is_over() {
                work += self.step()?;
            }
            self.rule.board().check()?;
        }
        Ok(Status::Running)
    }

    fn rounds(&self) -> u64 {
        self.rounds
    }
}
