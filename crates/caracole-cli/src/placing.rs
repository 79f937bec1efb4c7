//! Drives a placement with a progress bar.

use caracole::Status;
use caracole::place::{Counts, Run, Sink, Size};

use crate::failure::Outcome;
use crate::progress::Meter;

/// Runs to the end, or until the sink is full or Ctrl-C is pressed.
pub fn drive(run: &mut Run, sink: &mut dyn Sink) -> Outcome<Counts> {
    let mut meter = Meter::new(if matches!(run.size(), Size::Pieces(_)) { "rounds" } else { "cells" });
    while run.advance(Run::SLICE, sink)? == Status::Running {
        let progress = run.progress();
        meter.update(progress.done, Some(progress.total))?;
    }
    Ok(run.counts().clone())
}
