//! Which engine runs, and in how much memory.

use caracole::place::{Engine, Options};
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct MemoryArgs {
    /// The memory ceiling, like 500MB or 8GB [default: half of what this process may use]
    #[arg(long, value_name = "BYTES", value_parser = bytes, allow_hyphen_values = true)]
    memory: Option<u64>,
}

impl MemoryArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory = self.ceiling();
        options
    }

    pub fn ceiling(&self) -> u64 {
        self.memory.or_else(|| Some(machine_memory()? / 2)).unwrap_or(Options::default().memory)
    }
}

/// What this process may use: the limit of its own cgroup, as a container or Slurm sets it, or else all there is.
fn machine_memory() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(ram).ok()?;
    let limit = sysinfo::get_current_pid().ok().and_then(|own| {
        let _ =
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
        Some(system.process(own)?.cgroup_limits()?.total_memory)
    });
    Some(limit.unwrap_or(system.total_memory())).filter(|&total| total > 0)
}

fn bytes(text: &str) -> caracole::Result<u64> {
    caracole::number::parse(text.replace(' ', "").trim_end_matches(['b', 'B']))
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum EngineName {
    /// The fastest that can run the rule
    #[default]
    Fast,
    /// The definition, one piece at a time
    Plain,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// Both engines give the same result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineName,
    #[command(flatten)]
    pub memory: MemoryArgs,
}

impl EngineArgs {
    pub fn options(&self) -> Options {
        let mut options = self.memory.options();
        options.engine = match self.engine {
            EngineName::Fast => Engine::Fast,
            EngineName::Plain => Engine::Plain,
        };
        options
    }
}
