//! Plays the rule for whatever the command writes, with progress, and keeps the counts.

use std::ops::RangeInclusive;

use caracole::board::Rect;
use caracole::picture::Player;
use caracole::place::{Counts, Options, Run, Sink, Size};
use caracole::proof::{Theorem, Totals};
use caracole::rule::PlacementRule;

use crate::failure::{Failure, Outcome};
use crate::placing::{self, RunArgs};
use crate::progress::{Meter, check_interrupt};

pub struct Job<'a> {
    pub rule: &'a PlacementRule,
    pub size: Size,
    args: &'a RunArgs,
    options: Options,
    theorem: Option<Theorem>,
    /// Those of `size`, once it has been played.
    counts: Option<Counts>,
    writing: Option<Meter>,
}

impl<'a> Job<'a> {
    pub fn new(rule: &'a PlacementRule, size: Size, args: &'a RunArgs) -> Self {
        Self { rule, size, args, options: args.engine.options(), theorem: None, counts: None, writing: None }
    }

    /// Refuses a size that cannot be simulated.
    pub fn check(&self) -> Outcome {
        Ok(Run::with_options(self.rule, self.size, &self.options).map(drop)?)
    }

    pub fn use_theorem(&mut self, theorem: Theorem) {
        self.theorem = Some(theorem);
    }

    pub fn totals(&mut self) -> Outcome<Totals> {
        match &self.theorem {
            Some(theorem) if theorem.covers(self.size) => Ok(theorem.counts(self.size)?),
            _ => Ok(self.count(self.size)?.into()),
        }
    }

    fn run(&mut self, size: Size, rings: Option<RangeInclusive<u64>>, sink: &mut dyn Sink) -> Outcome<Counts> {
        self.writing = None;
        if size != self.size {
            return placing::drive(&mut Run::with_options(self.rule, size, &self.options)?, sink);
        }
        let mut run = self.args.start(self.rule, size, rings)?;
        if self.counts.is_some() {
            return run.drive(sink);
        }
        // The counts need the whole run, even once the sink is full.
        Ok(self.counts.insert(run.drive(&mut (sink, &mut ()))?).clone())
    }
}

impl Player for Job<'_> {
    type Error = Failure;

    fn count(&mut self, size: Size) -> Outcome<Counts> {
        self.counts.clone().filter(|_| size == self.size).map_or_else(|| self.run(size, None, &mut ()), Ok)
    }

    fn play(&mut self, size: Size, region: Option<Rect>, sink: &mut dyn Sink) -> Outcome {
        let rings = region.map_or(0..=u64::MAX, |region| self.rule.board().rings_meeting(region));
        self.run(size, Some(rings), sink).map(drop)
    }

    fn wrote(&mut self, rows: u64, total: u64) -> Outcome {
        self.writing.get_or_insert_with(|| Meter::resumed("rows", rows)).update(rows, Some(total))?;
        self.writing.take_if(|_| rows == total);
        Ok(())
    }

    fn theorem(&self) -> Option<(&Theorem, &Options)> {
        Some((self.theorem.as_ref()?, &self.options))
    }

    fn waiting(&mut self) -> Outcome {
        check_interrupt()
    }
}
