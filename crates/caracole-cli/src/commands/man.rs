//! `caracole man`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::Cli;
use crate::failure::{Failure, Outcome};
use crate::files::OutputFile;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  caracole man | man -l -\n  caracole man ~/.local/share/man/man1")]
pub struct Args {
    /// Write a page for every command into this folder [default: print the main page]
    folder: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let Some(folder) = &args.folder else { return Ok(Man::new(command).render(&mut io::stdout())?) };
    fs::create_dir_all(folder)
        .map_err(|error| Failure::Input(format!("cannot create {}: {error}", folder.display())))?;
    write_pages(&command, folder)
}

fn write_pages(command: &Command, folder: &Path) -> Outcome {
    let page = Man::new(command.clone());
    OutputFile::create(&folder.join(page.get_filename()))?.finish(|file| page.render(file))?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
