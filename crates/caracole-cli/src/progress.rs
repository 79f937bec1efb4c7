//! Notes and progress on stderr: the terminal as a host of jobs.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use caracole::job::{self, Host, Job, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::failure::Outcome;
pub use crate::signals::check_interrupt;

/// Work that ends sooner shows nothing.
const QUIET_START: Duration = Duration::from_millis(500);
/// How often a log file, which cannot be redrawn, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// The rate is trusted after this long.
const FORECAST_AFTER: Duration = Duration::from_secs(2);
const LONG_JOB: Duration = Duration::from_secs(3600);

/// Prints a line on stderr.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Runs a job to its end, with progress, or until Ctrl-C.
pub fn run<J: Job + ?Sized>(job: &mut J) -> Outcome<J::Output> {
    Ok(job::drive(job, &mut Terminal::new())?)
}

/// The command's host. Jobs that follow each other may share one, and then share a bar.
pub struct Terminal {
    started: Instant,
    meter: Option<Meter>,
    done: u64,
}

impl Terminal {
    pub fn new() -> Self {
        // The handlers must be in place before the work starts; `tick` reports an interrupt.
        let _ = check_interrupt();
        Self { started: Instant::now(), meter: None, done: 0 }
    }
}

impl Host for Terminal {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn tick(&mut self, Progress { done, total, unit }: Progress) -> ControlFlow<()> {
        // Each stage of a job has its own rate.
        self.meter.take_if(|meter| meter.unit != unit || done < self.done);
        self.done = done;
        let shown = self.meter.get_or_insert_with(|| Meter::new(unit, done)).update(done, total);
        if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn note(&mut self, text: &str) {
        match &self.meter {
            Some(meter) => meter.say(text),
            None => note(text),
        }
    }
}

/// Shows the rate and the time left of one job.
struct Meter {
    unit: &'static str,
    started: Instant,
    /// What was done before this job began, as in a resumed run.
    head_start: u64,
    logged: Instant,
    warned: bool,
    bar: Option<ProgressBar>,
}

impl Meter {
    fn new(unit: &'static str, head_start: u64) -> Self {
        Self { unit, started: Instant::now(), head_start, logged: Instant::now(), warned: false, bar: None }
    }

    /// Call this every few milliseconds. Fails with [`Failure::Interrupted`] after Ctrl-C.
    fn update(&mut self, done: u64, total: Option<u64>) -> Outcome {
        check_interrupt()?;
        let elapsed = self.started.elapsed();
        if elapsed < QUIET_START {
            return Ok(());
        }
        let rate = done.saturating_sub(self.head_start) as f64 / elapsed.as_secs_f64();
        let left = total.and_then(|total| Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate).ok());
        if let Some(left) = left.filter(|&left| left > LONG_JOB && elapsed > FORECAST_AFTER && !self.warned) {
            self.warned = true;
            self.say(format!("note: at this rate the job takes about {}; Ctrl-C stops it", HumanDuration(left)));
        }
        let left = left.map_or_else(String::new, |left| format!(", {} left", HumanDuration(left)));
        self.show(done, total, format!("{} {}, {}/s{left}", brief(done as f64), self.unit, brief(rate)));
        Ok(())
    }

    /// Prints a note without tearing the bar.
    fn say(&self, text: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| note(text)),
            None => note(text),
        }
    }

    fn show(&mut self, done: u64, total: Option<u64>, message: String) {
        if io::stderr().is_terminal() {
            let bar = self.bar.get_or_insert_with(|| {
                let template =
                    if total.is_some() { "{bar:24} {percent:>3}% {wide_msg}" } else { "{spinner} {wide_msg}" };
                ProgressBar::new(0).with_style(ProgressStyle::with_template(template).expect("a fixed template"))
            });
            bar.set_length(total.unwrap_or(u64::MAX));
            bar.set_position(done);
            bar.set_message(message);
        } else if self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            note(message);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

fn brief(amount: f64) -> String {
    let units = [("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)];
    let found = units.into_iter().find(|&(_, size)| amount >= size);
    found.map_or_else(|| format!("{amount:.0}"), |(unit, size)| format!("{:.1}{unit}", amount / size))
}
