//! The `caracole` command, as a function, so that the Python package can offer it too.
//!
//! The command is the promise. This library is not, and may change in any release.

mod args;
mod checkpoints;
mod commands;
mod drafts;
mod drawing;
mod failure;
mod files;
mod listing;
mod placing;
mod progress;
mod signals;
mod stdout;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};

pub use checkpoints::Checkpoints;
pub use drawing::save_film;
pub use files::write_whole;

/// Runs a command line, program name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let mut definition = commands::Cli::command();
    let parsed = definition.try_get_matches_from_mut(arguments);
    let (cli, matches) = match parsed.and_then(|matches| Ok((commands::Cli::from_arg_matches(&matches)?, matches))) {
        Ok(parsed) => parsed,
        Err(error) => {
            // A closed pipe is no reason to change the status.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    failure::Flags::note(&definition, &matches);
    drafts::settle(cli.command.run()).map_or_else(failure::Failure::report, |()| 0)
}
