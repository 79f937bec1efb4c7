//! The `caracole` command, as a function, so that the Python package can offer it too.
//!
//! The command is the promise. This library is not, and may change in any release.

mod args;
mod checkpoints;
mod commands;
mod drawing;
mod failure;
mod files;
mod listing;
mod placing;
mod progress;
mod stdout;

use std::ffi::OsString;

use clap::Parser;

#[doc(hidden)]
pub use commands::try_requests;

/// Runs a command line, program name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let command = match commands::Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            // A closed pipe is no reason to change the status.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    command.run().map_or_else(failure::Failure::report, |()| 0)
}
