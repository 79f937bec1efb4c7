//! Plays the rule for whatever the command writes, with progress, and keeps the counts.

use caracole::board::Rect;
use caracole::picture::Player;
use caracole::place::{Counts, Options, Run, Sink, Size};
use caracole::rule::PlacementRule;

use crate::failure::{Failure, Outcome};
use crate::placing;
use crate::progress::Meter;

pub struct Job {
    pub rule: PlacementRule,
    pub size: Size,
    options: Options,
    /// The run whose counts are printed, until it is played.
    first: Option<Run>,
    counts: Option<Counts>,
    writing: Option<Meter>,
}

impl Job {
    /// Refuses a size that cannot be simulated.
    pub fn new(rule: &PlacementRule, size: Size, options: Options) -> Outcome<Self> {
        let first = Some(Run::with_options(rule, size, &options)?);
        Ok(Self { rule: rule.clone(), size, options, first, counts: None, writing: None })
    }
}

impl Player for Job {
    type Error = Failure;

    fn count(&mut self, size: Size) -> Outcome<Counts> {
        if size == self.size && self.counts.is_none() {
            self.play(size, None, &mut ())?;
        }
        match &self.counts {
            Some(counts) if size == self.size => Ok(counts.clone()),
            _ => placing::drive(&mut Run::with_options(&self.rule, size, &self.options)?, &mut ()),
        }
    }

    fn play(&mut self, size: Size, _: Option<Rect>, sink: &mut dyn Sink) -> Outcome {
        self.writing = None;
        match self.first.take_if(|_| size == self.size) {
            // The counts need the whole run, even once the sink is full.
            Some(mut run) => self.counts = Some(placing::drive(&mut run, &mut (sink, &mut ()))?),
            None => drop(placing::drive(&mut Run::with_options(&self.rule, size, &self.options)?, sink)?),
        }
        Ok(())
    }

    fn wrote(&mut self, rows: u64, total: u64) -> Outcome {
        self.writing.get_or_insert_with(|| Meter::resumed("rows", rows)).update(rows, Some(total))?;
        self.writing.take_if(|_| rows == total);
        Ok(())
    }
}
