//! Which engine runs, and in how much memory.

use caracole::place::{Engine, Options};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct MemoryArgs {
    /// The memory ceiling, like 500MB or 8GB [default: half of this machine's memory]
    #[arg(long, value_name = "BYTES", value_parser = bytes, allow_hyphen_values = true)]
    memory: Option<u64>,
}

impl MemoryArgs {
    pub fn ceiling(&self) -> u64 {
        self.memory.or_else(|| Some(machine_memory()? / 2)).unwrap_or(Options::default().memory)
    }
}

fn machine_memory() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram).ok()?;
    let total = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (total > 0).then_some(total)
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
        let mut options = Options::default();
        options.memory = self.memory.ceiling();
        options.engine = match self.engine {
            EngineName::Fast => Engine::Fast,
            EngineName::Plain => Engine::Plain,
        };
        options
    }
}
