//! A classification in progress.

use super::Report;
use super::analysis::Analysis;
use super::record::Record;
use super::shape::Shape;
use crate::error::bad_input;
use crate::job::{Budget, Job, Progress, drive};
use crate::number::grouped;
use crate::place::{Options, Run, Sink, Size};
use crate::rule::PlacementRule;
use crate::{Advice, Claim, Result, Status};

/// What the classifier looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many of the outermost rings are kept whole, but never more than half of all; 1,024 unless set.
    /// An edge whose period is over half of this is not seen to be straight.
    pub depth: u64,
    /// The width of the notebook's strips; 40 unless set.
    pub scan_width: u64,
    /// How many times in a row the notebook's scans must see a block; 10 unless set.
    pub scan_repeats: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { depth: 1024, scan_width: 40, scan_repeats: 10 }
    }
}

impl Settings {
    fn check(&self) -> Result<()> {
        let ranges = [
            ("depth", "the depth", self.depth, 8, 16_384),
            ("scan-width", "the scan's width", self.scan_width, 1, 2000),
            ("scan-repeats", "the scan's number of repeats", self.scan_repeats, 2, 1_000_000),
        ];
        match ranges.into_iter().find(|&(_, _, value, least, most)| !(least..=most).contains(&value)) {
            Some((key, what, value, least, most)) => {
                Err(bad_input!("{what} is {}; it must be from {least} to {}", grouped(value), grouped(most)).at(key))
            }
            None => Ok(()),
        }
    }
}

/// Plays a rule and classifies its pattern, a budget at a time.
///
/// ```
/// use caracole::pattern::Classification;
/// use caracole::place::{Run, Size};
///
/// let mut job = Classification::new(&"knight".parse()?, Size::Radius(100))?;
/// while job.advance(Run::SLICE)? == caracole::Status::Running {}
/// assert_eq!(job.report().and_then(|report| report.limit.as_ref()).unwrap().armies, ["1/3"]);
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Classification {
    run: Run,
    record: Record,
    claim: Claim,
    analysis: Option<Analysis>,
    report: Option<Report>,
}

impl Classification {
    /// Prepares a classification with the usual settings and options.
    pub fn new(rule: &PlacementRule, size: Size) -> Result<Self> {
        Self::with_options(rule, size, &Settings::default(), &Options::default())
    }

    /// Prepares a classification, or refuses one that is past a limit or cannot fit in memory.
    pub fn with_options(rule: &PlacementRule, size: Size, settings: &Settings, options: &Options) -> Result<Self> {
        settings.check()?;
        let shape = Shape::of(rule.board())?;
        size.check(rule.board(), rule.armies())?;
        // Under `Size::Cells` the last ring may be cut short.
        let least_radius = size.radius(rule.board()).map_or(0, |radius| radius.saturating_sub(1));
        let record = Record::new(shape, rule, least_radius, settings);
        let memory = options.account();
        let claim = memory.reserve(record.bytes_at(least_radius), "classifying").map_err(|error| {
            let mut radii = (0..least_radius).rev().step_by(1 + least_radius as usize / 4096);
            // The run itself needs room too.
            let fits = radii.find(|&radius| record.bytes_at(radius) <= memory.room() / 4 * 3);
            error.advise(Advice::Lower("depth")).at_most("radius", fits.unwrap_or(0))
        })?;
        Ok(Self { run: Run::with_options(rule, size, options)?, record, claim, analysis: None, report: None })
    }

    /// Works for very roughly `budget` nanoseconds.
    pub fn advance(&mut self, budget: u64) -> Result<Status> {
        self.advance_with(budget, &mut ())
    }

    /// [`advance`](Self::advance), giving the same lines to another sink too, such as a picture.
    pub fn advance_with(&mut self, budget: u64, sink: &mut dyn Sink) -> Result<Status> {
        if self.report.is_some() {
            return Ok(Status::Done);
        }
        let analysis = match &mut self.analysis {
            Some(analysis) => analysis,
            None => {
                let status = self.run.advance(budget, &mut (&mut self.record, sink))?;
                let radius = self.record.radius().unwrap_or(0);
                if matches!(self.run.size(), Size::Pieces(_)) && !self.claim.try_resize(self.record.bytes_at(radius)) {
                    let overrun = self.claim.memory().overrun("classifying", format!("at radius {}", grouped(radius)));
                    return Err(overrun.advise(Advice::Lower("depth")));
                }
                if status == Status::Running {
                    return Ok(status);
                }
                self.analysis.insert(Analysis::new(&self.record, radius))
            }
        };
        let status = analysis.advance(&self.record, budget);
        if status == Status::Done {
            self.report = Some(analysis.report(&self.record, self.run.rule()));
        }
        Ok(status)
    }

    /// The report, once the work is done.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Works to the end.
    pub fn finish(&mut self) -> Result<Report> {
        drive(self, &mut ())
    }
}

impl Job for Classification {
    type Output = Report;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.advance_with(budget.work, &mut ())
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn output(&mut self) -> Result<Report> {
        Ok(self.report.clone().expect("it is done"))
    }
}
