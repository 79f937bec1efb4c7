//! Where a placement's cells come from: the engine's flags, and a folder of checkpoints.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use caracole::rule::PlacementRule;
use caracole::source::Source;

use crate::args::{EngineArgs, number};
use crate::checkpoints::Checkpoints;
use crate::failure::Outcome;
use crate::progress::note;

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
    /// Does some work with the rule's source. If that fails, it says where the last checkpoint is.
    pub fn with_source(&self, rule: &PlacementRule, work: impl FnOnce(Source) -> Outcome) -> Outcome {
        let mut options = self.engine.options();
        let Some(folder) = &self.checkpoints else { return work(Source::new(rule, &options)) };
        options.checkpoints = true;
        let source = Source::new(rule, &options);
        // A rule that can have no checkpoints gets no folder.
        source.check(caracole::place::Size::Cells(1))?;
        let interval = self.checkpoint_every.map(Duration::from_secs);
        let checkpoints = Arc::new(Checkpoints::open(folder, rule, options.memory, interval)?);
        // From here on a signal must leave time for the last checkpoint.
        let _ = crate::signals::check_interrupt();
        let outcome = work(source.with_shelf(checkpoints.clone()));
        if let Some(path) = checkpoints.last_written().filter(|_| outcome.is_err()) {
            note(format!("saved {}; the same command goes on from there", path.display()));
        }
        outcome
    }
}
