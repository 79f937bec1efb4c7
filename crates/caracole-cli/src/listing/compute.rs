//! Drives sequences and checks, with a progress bar.

use caracole::Status;
use caracole::place::{Options, Run};
use caracole::sequence::catalogue::{Check, Entry, Verdict};
use caracole::sequence::{Claim, Sequence, Term};

use crate::failure::Outcome;
use crate::progress::Meter;

/// Hands on the terms as they come. `take` returns whether it wants more.
pub fn drain(sequence: &mut Sequence, mut take: impl FnMut(&[Term]) -> Outcome<bool>) -> Outcome {
    let mut meter = Meter::new("terms");
    let mut terms = Vec::new();
    loop {
        terms.clear();
        let status = sequence.advance(Run::SLICE, &mut terms);
        if !take(&terms)? || status? == Status::Done {
            return Ok(());
        }
        meter.update(sequence.given(), sequence.expected())?;
    }
}

/// All the terms.
pub fn gather(mut sequence: Sequence) -> Outcome<Vec<Term>> {
    let mut all = Vec::new();
    drain(&mut sequence, |terms| {
        all.extend_from_slice(terms);
        Ok(true)
    })?;
    Ok(all)
}

/// Compares a claim with the terms that an entry's rule gives.
pub fn check(entry: &Entry, claim: Claim, options: &Options) -> Outcome<Verdict> {
    let (mut check, mut meter) = (Check::new(entry, claim, options)?, Meter::new("terms"));
    loop {
        if let Some(verdict) = check.advance(Run::SLICE)? {
            return Ok(verdict);
        }
        meter.update(check.sequence().given(), check.sequence().expected())?;
    }
}
