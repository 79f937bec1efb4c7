//! The walks that proofs cover, and the certificate of one. Reading it checks its form, not its truth.

use std::cmp::Ordering;

use serde::Deserialize;

use crate::board::{Cell, Grid, Offset};
use crate::number::grouped;
use crate::proof::certificate::{FORMAT, WALK_VERSION, json, malformed, object, opened, version_of};
use crate::proof::check::{Sides, sides_of};
use crate::rule::{Preference, WalkRule};
use crate::{Result, bad_input};

/// A lap is written with no more moves. The check takes time with the square of their number.
pub(super) const MOST_LETTERS: usize = 20_000;
/// No number of a certificate is larger, which keeps the checker's arithmetic far from overflow.
const LARGEST: u64 = 1_000_000_000;

/// A walk as the checker sees it: one leaper, on a board of straight lines.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub rule: WalkRule,
    pub sides: Sides,
    pub leaps: Vec<Offset>,
    /// No leap crosses more rings.
    pub depth: u64,
    /// How a label compares with one that it wins against.
    pub winning: Ordering,
    /// Whether a shorter leap wins, whatever its label.
    pub nearest: bool,
}

impl Walker {
    /// The error says why the method does not apply.
    pub(super) fn of(rule: &WalkRule) -> Result<Self> {
        // A range, blocking and stopping first change only riders.
        let WalkRule {
            board,
            movers,
            cells,
            radius,
            preference,
            allow,
            visits,
            shift,
            nearest,
            backtrack,
            seek,
            targets,
            start: _,
            range: _,
            blocked: _,
            stop_first: _,
        } = rule;
        let winning = match preference {
            Preference::Nothing => Some(Ordering::Less),
            Preference::Keys(keys) if keys.len() == 1 && keys[0].to_string() == "-label" => Some(Ordering::Greater),
            Preference::Keys(_) | Preference::Overlay => None,
        };
        let uncovered = [
            (movers.len() > 1 || movers[0].len() > 1, "pieces", "more than one piece"),
            (!movers[0][0].only_leaps(), "pieces", "a piece that rides"),
            (movers[0][0].steps().count() > 256, "pieces", "a piece of over 256 leaps"),
            (cells.is_some(), "cells", "a finite board"),
            (radius.is_some(), "radius", "a finite board"),
            (winning.is_none(), "prefer", "a preference other than the lowest or the highest label"),
            (allow.is_some(), "allow", "a condition on moves"),
            (targets.is_some(), "targets", "targets"),
            (*visits != Some(1), "visits", "more than one visit to a cell"),
            (shift.is_some(), "shift", "a shift after each move"),
            (*backtrack, "backtrack", "backtracking"),
            (*seek, "seek", "seeking"),
        ];
        if let Some((_, key, what)) = uncovered.into_iter().find(|&(applies, ..)| applies) {
            return Err(bad_input!("proofs of walks do not cover {what}").at(key));
        }
        let sides = sides_of(board)?;
        let leaps: Vec<Offset> = movers[0][0].steps().collect();
        let depth = sides.depth(leaps.iter().copied());
        Ok(Self {
            rule: rule.clone(),
            sides,
            leaps,
            depth,
            winning: winning.unwrap_or(Ordering::Less),
            nearest: *nearest,
        })
    }

    /// What is compared before labels are: the square of a leap's length if the nearest cell wins, or else 0.
    pub(super) fn distance(&self, Offset { dx, dy }: Offset) -> i64 {
        let skew = if self.rule.board().grid() == Grid::Hex { dx * dy } else { 0 };
        if self.nearest { dx * dx + dy * dy + skew } else { 0 }
    }
}

/// Some moves, made `repeats + growth * t` times over in lap t.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stretch {
    pub word: Vec<Offset>,
    pub repeats: u32,
    pub growth: u32,
}

/// A claim that a walk goes on in laps for ever. [`verify`](super::verify) decides it.
#[derive(Clone, Debug)]
pub struct WalkCertificate {
    pub(super) walker: Walker,
    /// How many moves come before the first lap, and where they end.
    pub(super) moves: u64,
    pub(super) start: Cell,
    /// Those moves all leave cells inside this ring.
    pub(super) ring: u64,
    /// How many laps are replayed. The later ones keep outside `ring`, and are left to the induction.
    pub(super) replayed_laps: u64,
    pub(super) lap: Vec<Stretch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    rule: String,
    moves: u64,
    start: (i32, i32),
    ring: u64,
    replayed_laps: u64,
    lap: Vec<WrittenStretch>,
}

type WrittenStretch = (Vec<(i32, i32)>, u32, u32);

impl WalkCertificate {
    /// Whether a certificate's file says that it is about a walk.
    pub fn is_in(file: &[u8]) -> bool {
        version_of(file) == Some(WALK_VERSION)
    }

    /// Reads a certificate from the bytes of its file.
    pub fn from_json(file: &[u8]) -> Result<Self> {
        if file.len() > 100 * MOST_LETTERS {
            return Err(bad_input!("the file is too large for the certificate of a walk"));
        }
        let (text, version) = opened(file)?;
        if version != WALK_VERSION {
            return Err(bad_input!("this certificate is about a placement, and one about a walk is needed"));
        }
        let Written { rule, moves, start, ring, replayed_laps, lap, .. } =
            serde_json::from_str(&text).map_err(malformed)?;
        let stretch = |(word, repeats, growth): WrittenStretch| Stretch {
            word: word.into_iter().map(|(dx, dy)| Offset::new(dx.into(), dy.into())).collect(),
            repeats,
            growth,
        };
        let certificate = Self {
            walker: Walker::of(&rule.parse()?)?,
            moves,
            start: Cell::new(start.0.into(), start.1.into()),
            ring,
            replayed_laps,
            lap: lap.into_iter().map(stretch).collect(),
        };
        certificate.check_limits()?;
        Ok(certificate)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        let stretch = |stretch: &Stretch| {
            let word: Vec<_> = stretch.word.iter().map(|leap| (leap.dx, leap.dy)).collect();
            json(&(word, stretch.repeats, stretch.growth))
        };
        let fields = [
            ("format", json(&FORMAT)),
            ("version", json(&WALK_VERSION)),
            ("rule", json(&self.rule().name())),
            ("moves", json(&self.moves)),
            ("start", json(&(self.start.x, self.start.y))),
            ("ring", json(&self.ring)),
            ("replayed_laps", json(&self.replayed_laps)),
            ("lap", format!("[\n    {}\n  ]", self.lap.iter().map(stretch).collect::<Vec<_>>().join(",\n    "))),
        ];
        object(&fields)
    }

    /// The rule that it is about.
    pub fn rule(&self) -> &WalkRule {
        &self.walker.rule
    }

    /// How many moves the checker replays.
    pub fn moves_to_replay(&self) -> u128 {
        let laps = u128::from(self.replayed_laps);
        let [first, growth] = self.lap_length().map(u128::from);
        u128::from(self.moves) + first * laps + growth * (laps * laps.saturating_sub(1) / 2)
    }

    /// The moves of the first lap, and how many more each further lap has.
    pub(super) fn lap_length(&self) -> [u64; 2] {
        let sum = |times: fn(&Stretch) -> u32| {
            self.lap.iter().map(|each| each.word.len() as u64 * u64::from(times(each))).sum()
        };
        [sum(|stretch| stretch.repeats), sum(|stretch| stretch.growth)]
    }

    /// The moves of one lap.
    pub(super) fn moves_of(&self, lap: u64) -> impl Iterator<Item = Offset> {
        self.lap.iter().flat_map(move |Stretch { word, repeats, growth }| {
            (0..u64::from(*repeats) + u64::from(*growth) * lap).flat_map(|_| word.iter().copied())
        })
    }

    /// The checker relies on these bounds.
    pub(super) fn check_limits(&self) -> Result<()> {
        let letters = || self.lap.iter().flat_map(|stretch| &stretch.word);
        if !(1..=MOST_LETTERS).contains(&letters().count()) || self.lap.iter().any(|stretch| stretch.word.is_empty()) {
            return Err(bad_input!("a lap is written with 1 to {} moves, and no empty word", grouped(MOST_LETTERS)));
        }
        if let Some(leap) = letters().find(|leap| !self.walker.leaps.contains(leap)) {
            return Err(bad_input!("the certificate has the move {leap}, which the piece cannot make"));
        }
        let [first, growth] = self.lap_length();
        if [self.moves, self.ring, self.replayed_laps, first, 100 * growth].into_iter().any(|number| number > LARGEST) {
            return Err(bad_input!("the certificate's moves, ring and laps can be at most {}", grouped(LARGEST)));
        }
        Ok(())
    }
}
