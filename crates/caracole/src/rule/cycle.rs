//! Pieces that an army or a walker uses in rotation.

use std::fmt;
use std::ops::Deref;

use super::MAX_TURNS;
use crate::text::{after, quoted};
use crate::{Result, bad_input};

pub(super) const PREFIX: &str = "cycle:";

/// One or more pieces, used in turn. It is never a shorter cycle repeated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cycle<P>(Vec<P>);

impl<P: PartialEq> Cycle<P> {
    /// Reads `cycle:knight/camel`, or a single piece.
    pub(crate) fn parse(text: &str, piece: impl Fn(&str) -> Result<P>) -> Result<Self> {
        let Some(list) = after(PREFIX, text.trim()) else { return Ok(Self(vec![piece(text)?])) };
        if list.to_lowercase().contains("moves:") {
            return Err(bad_input!("in {}, / parts the pieces; write one-way moves like to1,2+to-1,2", quoted(text)));
        }
        if list.split('/').count() > MAX_TURNS {
            return Err(bad_input!("the cycle has too many pieces; the limit is {MAX_TURNS}"));
        }
        let mut pieces = list.split('/').map(piece).collect::<Result<Vec<_>>>()?;
        let repeats = |&length: &usize| pieces.chunks(length).all(|chunk| *chunk == pieces[..length]);
        pieces.truncate((1..pieces.len()).find(repeats).unwrap_or(pieces.len()));
        Ok(Self(pieces))
    }
}

impl<P> Cycle<P> {
    /// The piece to use when `before` have been used.
    pub fn after(&self, before: u64) -> &P {
        &self.0[(before % self.0.len() as u64) as usize]
    }

    /// As it is typed, given a spelling of each piece.
    pub fn spelt(&self, spell: impl Fn(&P) -> String) -> String {
        let prefix = if self.0.len() > 1 { PREFIX } else { "" };
        format!("{prefix}{}", self.0.iter().map(spell).collect::<Vec<_>>().join("/"))
    }
}

impl<P> Deref for Cycle<P> {
    type Target = [P];

    fn deref(&self) -> &[P] {
        &self.0
    }
}

impl<P: fmt::Display> fmt::Display for Cycle<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelt(P::to_string))
    }
}
