//! `caracole completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::failure::Outcome;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  caracole completions bash > ~/.local/share/bash-completion/completions/caracole")]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "caracole", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
