//! Why a command ended early, and the exit status that says so.

use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::{fmt, io};

use caracole::Wording;

use crate::progress::note;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Status 2.
    Input(String),
    /// Status 1.
    Failed(String),
    /// Status 1: the answer is no, and has been printed.
    No,
    /// Status 1, after Ctrl-C.
    Interrupted,
    /// Status 0: the reader of stdout has seen enough.
    PipeClosed,
}

impl Failure {
    pub fn report(self) -> u8 {
        match &self {
            Self::Input(_) | Self::Failed(_) => note(format!("error: {self}")),
            Self::Interrupted => note(&self),
            Self::No | Self::PipeClosed => {}
        }
        match self {
            Self::PipeClosed => 0,
            Self::Input(_) => 2,
            _ => 1,
        }
    }

    /// Says which file the failure is about.
    pub fn about(self, path: &Path) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{}: {message}", path.display())),
            Self::Failed(message) => Self::Failed(format!("{}: {message}", path.display())),
            other => other,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Input(message) | Self::Failed(message) => message,
            Self::No => "the answer is no",
            Self::Interrupted => "interrupted",
            Self::PipeClosed => "the output was closed",
        })
    }
}

impl From<caracole::Error> for Failure {
    fn from(error: caracole::Error) -> Self {
        match error {
            caracole::Error::Input(_) => Self::Input(error.worded(&Flags)),
            caracole::Error::Io(error) => error.into(),
            caracole::Error::Stopped => Self::Interrupted,
            _ => Self::Failed(error.worded(&Flags)),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::PipeClosed } else { Self::Failed(error.to_string()) }
    }
}

static FLAGS: RwLock<Vec<String>> = RwLock::new(Vec::new());

/// Words the library's advice with the flags of the command that is running.
pub struct Flags;

impl Flags {
    pub fn note(definition: &clap::Command, matches: &clap::ArgMatches) {
        match matches.subcommand().and_then(|(name, inner)| Some((definition.find_subcommand(name)?, inner))) {
            Some((subcommand, inner)) => Self::note(subcommand, inner),
            None => {
                let flags = definition.get_arguments().filter_map(|flag| Some(flag.get_long()?.to_owned()));
                *FLAGS.write().unwrap_or_else(PoisonError::into_inner) = flags.collect();
            }
        }
    }
}

impl Wording for Flags {
    fn spell(&self, key: &str) -> Option<String> {
        FLAGS.read().unwrap_or_else(PoisonError::into_inner).iter().any(|flag| flag == key).then(|| format!("--{key}"))
    }

    fn set(&self, name: &str, value: Option<&str>) -> String {
        value.map_or_else(|| format!("add {name}"), |value| format!("use {name} {value}"))
    }
}
