//! What a rule says about a walk, as it was typed.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Result;
use crate::error::bad_input;

/// The `[walk]` table of a rule. Numbers are kept as text, so that they may hold a sweep's `{n}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct WalkSpec {
    /// The label of the first cell; the lowest if absent.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_number",
        deserialize_with = "read_number"
    )]
    pub start: Option<String>,
    /// The first cell as `X,Y`, in place of `start`.
    #[serde(skip_serializing_if = "Option::is_none", alias = "start_cell")]
    pub start_cell: Option<String>,
    /// Cuts the board down to its first so many labels.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_number",
        deserialize_with = "read_number"
    )]
    pub cells: Option<String>,
    /// Cuts the board down to the rings up to this one.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_number",
        deserialize_with = "read_number"
    )]
    pub radius: Option<String>,
    /// Integer expressions separated by commas; the candidate with the least tuple wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefer: Option<String>,
    /// A condition that every move must meet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow: Option<String>,
    /// The most steps that a rider takes, or that `anywhere` looks in each direction.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_number",
        deserialize_with = "read_number"
    )]
    pub range: Option<String>,
    /// How often a cell may be visited; once if absent.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_number",
        deserialize_with = "read_number"
    )]
    pub visits: Option<String>,
    /// `DX,DY`: where the piece is pushed after each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shift: Option<String>,
    /// Whether the shortest move wins, before any preference.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub nearest: bool,
    /// Whether visited cells block riders.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blocked: bool,
    /// Whether a rider stops at the first cell that it may land on.
    #[serde(skip_serializing_if = "std::ops::Not::not", alias = "stop_first")]
    pub stop_first: bool,
    /// Whether a piece with no move retreats along its route.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub backtrack: bool,
    /// Whether the piece heads for the lowest unvisited label by a shortest route.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub seek: bool,
}

impl WalkSpec {
    /// The keys that it has in a canonical name, which are also its flags: first the texts, then the switches.
    pub(crate) const KEYS: &[&str] = &[
        "start",
        "start-cell",
        "cells",
        "radius",
        "prefer",
        "allow",
        "range",
        "visits",
        "shift",
        "nearest",
        "blocked",
        "stop-first",
        "backtrack",
        "seek",
    ];

    /// Its fields in the order of [`KEYS`](Self::KEYS).
    pub(crate) fn parts(&mut self) -> ([&mut Option<String>; 9], [&mut bool; 5]) {
        let Self { start, start_cell, cells, radius, prefer, allow, range, visits, shift, .. } = self;
        (
            [start, start_cell, cells, radius, prefer, allow, range, visits, shift],
            [&mut self.nearest, &mut self.blocked, &mut self.stop_first, &mut self.backtrack, &mut self.seek],
        )
    }

    /// Takes over whatever `other` sets. A start or a size replaces either way of giving one.
    #[doc(hidden)]
    pub fn override_with(&mut self, mut other: Self) {
        if other.start.is_some() || other.start_cell.is_some() {
            (self.start, self.start_cell) = (None, None);
        }
        if other.cells.is_some() || other.radius.is_some() {
            (self.cells, self.radius) = (None, None);
        }
        let ((texts, switches), (new_texts, new_switches)) = (self.parts(), other.parts());
        texts.into_iter().zip(new_texts).for_each(|(text, new)| *text = new.take().or(text.take()));
        switches.into_iter().zip(new_switches).for_each(|(switch, new)| *switch |= *new);
    }

    /// Each key that does not hold its default, with its value unless it is a bare flag.
    pub(crate) fn fields(&self) -> Vec<(&'static str, Option<String>)> {
        let mut copy = self.clone();
        let (texts, switches) = copy.parts();
        let values = texts.into_iter().map(|text| text.take().map(Some)).chain(switches.map(|on| on.then_some(None)));
        Self::KEYS.iter().zip(values).filter_map(|(&key, value)| Some((key, value?))).collect()
    }

    /// Reads one of [`KEYS`](Self::KEYS) from a canonical name.
    pub(crate) fn set(&mut self, key: &str, value: Option<&str>) -> Result<()> {
        let (texts, switches) = self.parts();
        match (Self::KEYS.iter().position(|&known| known == key), value) {
            (Some(place), Some(value)) if place < texts.len() => *texts[place] = Some(value.to_owned()),
            (Some(place), None) if place >= texts.len() => *switches[place - texts.len()] = true,
            _ => return Err(bad_input!("cannot read '{key}' in the rule name; copy the name again, whole")),
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or text in quotes")]
enum Typed {
    Number(i64),
    Text(String),
}

fn write_number<S: Serializer>(text: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    text.as_ref()
        .map(|text| text.parse().map_or_else(|_| Typed::Text(text.clone()), Typed::Number))
        .serialize(serializer)
}

fn read_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|typed| match typed {
        Typed::Number(number) => number.to_string(),
        Typed::Text(text) => text,
    }))
}
