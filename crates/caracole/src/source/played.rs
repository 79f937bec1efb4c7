//! A run that goes on from checkpoints, and leaves new ones.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Recording, Source};
use crate::job::{Budget, Progress};
use crate::number::grouped;
use crate::place::{Checkpoint, Run, Sink, Size};
use crate::{Result, Status};

pub(super) struct Played {
    source: Source,
    run: Run,
    /// Whether it must reach its size, however soon the sink is full.
    is_counting: bool,
    /// Past this ring the sink needs nothing, so the run may skip ahead.
    last_wanted: Option<u64>,
    recording: Option<Recording>,
    saving: Saving,
    /// The ring of the furthest checkpoint that the shelf held at the start.
    shelved_to: u64,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy)]
enum Saving {
    NotBegun,
    DueAt(Duration),
    /// The last budget began at this time, and ended with a checkpoint.
    DoneAt(Duration),
    Over,
}

impl Played {
    /// `rings` are those that the sink needs, if it needs any.
    pub(super) fn new(source: &Source, size: Size, rings: Option<RangeInclusive<u64>>) -> Result<Self> {
        let shelved = source.shelf.as_ref().map(|shelf| shelf.rings(&source.rule)).transpose()?;
        let mut notes = Vec::new();
        let run = match latest(source, size, rings.as_ref().map_or(u64::MAX, |rings| *rings.start()))? {
            Some(checkpoint) if checkpoint.counts().cells > 0 => resume(source, size, &checkpoint, &mut notes)?,
            _ => Run::with_options(&source.rule, size, &source.options)?,
        };
        source.learnt().runs += 1;
        let armies = source.rule.armies();
        let cells = match size {
            Size::Radius(radius) => source.rule.board().cells_within(radius),
            Size::Cells(cells) => cells.into(),
            Size::Pieces(rounds) => u128::from(rounds) * armies as u128,
        };
        let is_kept = source.to_keep == Some(size) && shelved.is_none();
        Ok(Self {
            recording: is_kept.then(|| Recording::new(&source.options.account(), cells, armies)).flatten(),
            run,
            is_counting: source.to_count == Some(size) && source.known_totals(size).is_none(),
            last_wanted: rings.map(|rings| *rings.end()),
            saving: if shelved.is_some() { Saving::NotBegun } else { Saving::Over },
            shelved_to: shelved.into_iter().flatten().max().unwrap_or(0),
            notes,
            source: source.clone(),
        })
    }

    pub(super) fn advance(&mut self, budget: Budget, sink: &mut dyn Sink) -> Result<Status> {
        let status = match &mut self.recording {
            Some(recording) if !self.is_counting => self.run.advance(budget.work, &mut (&mut *sink, recording))?,
            Some(recording) => self.run.advance(budget.work, &mut (&mut (&mut *sink, recording), &mut ()))?,
            None if self.is_counting => self.run.advance(budget.work, &mut (&mut *sink, &mut ()))?,
            None => self.run.advance(budget.work, sink)?,
        };
        let (size, progress) = (self.run.size(), self.progress());
        if status == Status::Done {
            let is_whole = !matches!(size, Size::Pieces(_)) && Some(progress.done) == progress.total;
            let recording = self.recording.take().filter(Recording::is_whole);
            if is_whole || self.is_counting || recording.is_some() || !sink.is_full() {
                let mut learnt = self.source.learnt();
                learnt.totals.retain(|(own, _)| *own != size);
                learnt.totals.push((size, self.run.counts().clone().into()));
                learnt.recording = recording.map(std::sync::Arc::new).or(learnt.recording.take());
            }
            self.save_last();
            return Ok(status);
        }
        self.save_if_due(budget.now);
        let ring = self.ring();
        if self.last_wanted.take_if(|last| *last < ring).is_some()
            && let Some(checkpoint) = latest(&self.source, size, u64::MAX)?
            && checkpoint.counts().cells > self.run.counts().cells
        {
            self.run = resume(&self.source, size, &checkpoint, &mut self.notes)?;
        }
        Ok(status)
    }

    pub(super) fn progress(&self) -> Progress {
        self.run.progress()
    }

    pub(super) fn ring(&self) -> u64 {
        self.run.counts().radius
    }

    fn save_if_due(&mut self, now: Duration) {
        let Some(interval) = self.source.shelf.as_ref().map(|shelf| shelf.interval()) else { return };
        let is_cache = !self.source.options.checkpoints;
        let due = match self.saving {
            Saving::Over => return,
            // An army far ahead makes a checkpoint large.
            Saving::DoneAt(then) if is_cache => now + interval.max(10 * now.saturating_sub(then)),
            Saving::NotBegun | Saving::DoneAt(_) => now.saturating_add(interval),
            Saving::DueAt(due) => due,
        };
        self.saving = Saving::DueAt(due);
        if now >= due && !(is_cache && self.ring() <= self.shelved_to) {
            self.saving = Saving::DoneAt(now);
            self.save();
        }
    }

    fn save_last(&mut self) {
        if !matches!(std::mem::replace(&mut self.saving, Saving::Over), Saving::Over) && self.source.options.checkpoints
        {
            self.save();
        }
    }

    /// A full disk must not cost the run itself, so a failure is only noted.
    fn save(&mut self) {
        let Some(shelf) = &self.source.shelf else { return };
        let saved = self.run.checkpoint().and_then(|checkpoint| shelf.keep(&checkpoint));
        if let (Err(error), true) = (saved, self.source.options.checkpoints) {
            self.notes.push(format!("warning: no checkpoint was written: {error}"));
        }
    }
}

impl Drop for Played {
    /// A run that is stopped, or fails, keeps what it has done.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.save_last();
        }
    }
}

/// The latest checkpoint on the way to `size` that leaves no cell of `ring` behind.
fn latest(source: &Source, size: Size, ring: u64) -> Result<Option<Checkpoint>> {
    let Some(shelf) = &source.shelf else { return Ok(None) };
    let ring = size.radius(source.rule.board()).map_or(ring, |radius| ring.min(radius.saturating_add(1)));
    let mut rings = shelf.rings(&source.rule)?;
    rings.sort_unstable();
    for saved in rings.into_iter().rev().filter(|&saved| saved <= ring) {
        let checkpoint = shelf.load(&source.rule, saved)?;
        if checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.ring() <= ring && checkpoint.leads_to(size)) {
            return Ok(checkpoint);
        }
    }
    Ok(None)
}

fn resume(source: &Source, size: Size, checkpoint: &Checkpoint, notes: &mut Vec<String>) -> Result<Run> {
    if source.options.checkpoints {
        notes.push(format!("going on from the checkpoint at ring {}", grouped(checkpoint.ring())));
    }
    Run::resume(checkpoint, size, &source.options)
}
