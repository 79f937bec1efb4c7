//! Drives a placement, with a progress bar and checkpoints.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use caracole::Status;
use caracole::number::grouped;
use caracole::place::{Counts, Options, Run, Sink, Size};
use caracole::rule::PlacementRule;

use crate::args::{EngineArgs, number};
use crate::checkpoints::Checkpoints;
use crate::failure::Outcome;
use crate::progress::{Meter, note};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct RunArgs {
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Keep checkpoints in this folder, and go on from those that it holds: to resume, extend, or redraw a crop
    #[arg(long, value_name = "FOLDER")]
    pub checkpoints: Option<PathBuf>,
    /// How often to write one; Ctrl-C and the end of the run also do [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = number::<u64>, requires = "checkpoints", allow_hyphen_values = true)]
    checkpoint_every: Option<u64>,
}

impl RunArgs {
    /// Prepares a run whose sink needs the given rings. Checkpoints let it skip the others.
    pub fn start(&self, rule: &PlacementRule, size: Size, rings: Option<RangeInclusive<u64>>) -> Outcome<Job> {
        let mut options = self.engine.options();
        options.checkpoints = self.checkpoints.is_some();
        let mut job = Job { run: Run::with_options(rule, size, &options)?, saving: None };
        if let Some(folder) = &self.checkpoints {
            let saving = Saving {
                checkpoints: Checkpoints::open(folder, rule, options.memory)?,
                options,
                interval: Duration::from_secs(self.checkpoint_every.unwrap_or(30)),
                saved_at: Instant::now(),
                last_ring: rings.as_ref().map(|rings| *rings.end()),
            };
            saving.skip(&mut job.run, rings.map_or(u64::MAX, |rings| *rings.start()))?;
            job.saving = Some(saving);
        }
        Ok(job)
    }
}

pub struct Job {
    run: Run,
    saving: Option<Saving>,
}

impl Job {
    /// Runs to the end, or until the sink is full or Ctrl-C is pressed.
    pub fn drive(&mut self, sink: &mut dyn Sink) -> Outcome<Counts> {
        let outcome = play(&mut self.run, sink, self.saving.as_mut());
        if let Some(path) = self.saving.as_mut().and_then(|saving| saving.save(&mut self.run))
            && outcome.is_err()
        {
            note(format!("saved {}; the same command goes on from there", path.display()));
        }
        outcome
    }
}

/// Runs without checkpoints to the end, or until the sink is full or Ctrl-C is pressed.
pub fn drive(run: &mut Run, sink: &mut dyn Sink) -> Outcome<Counts> {
    play(run, sink, None)
}

fn play(run: &mut Run, sink: &mut dyn Sink, mut saving: Option<&mut Saving>) -> Outcome<Counts> {
    let unit = if matches!(run.size(), Size::Pieces(_)) { "rounds" } else { "cells" };
    let mut meter = Meter::resumed(unit, run.progress().done);
    while run.advance(Run::SLICE, sink)? == Status::Running {
        if let Some(saving) = &mut saving {
            if saving.saved_at.elapsed() >= saving.interval {
                saving.save(run);
            }
            if saving.last_ring.take_if(|ring| *ring < run.counts().radius).is_some() {
                saving.skip(run, u64::MAX)?;
                meter = Meter::resumed(unit, run.progress().done);
            }
        }
        let progress = run.progress();
        meter.update(progress.done, progress.total)?;
    }
    Ok(run.counts().clone())
}

struct Saving {
    checkpoints: Checkpoints,
    options: Options,
    interval: Duration,
    saved_at: Instant,
    /// Once the run is past this ring, the sink needs no more and the run may skip ahead.
    last_ring: Option<u64>,
}

impl Saving {
    /// Moves the run on to the latest checkpoint before `ring`, if there is one ahead of it.
    fn skip(&self, run: &mut Run, ring: u64) -> Outcome {
        let latest = self.checkpoints.latest(run.size(), ring)?;
        if let Some(checkpoint) = latest.filter(|checkpoint| checkpoint.counts().cells > run.counts().cells) {
            *run = Run::resume(&checkpoint, run.size(), &self.options)?;
            note(format!("going on from the checkpoint at ring {}", grouped(checkpoint.ring())));
        }
        Ok(())
    }

    /// A full disk must not cost the run itself, so a failure is only reported.
    fn save(&mut self, run: &mut Run) -> Option<PathBuf> {
        let saved = run.checkpoint().map_err(Into::into).and_then(|checkpoint| self.checkpoints.save(&checkpoint));
        self.saved_at = Instant::now();
        saved.inspect_err(|failure| note(format!("warning: no checkpoint was written: {failure}"))).ok()
    }
}
