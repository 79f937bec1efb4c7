//! The native part of the Python package. `python/caracole/_native.pyi` states its types, and the modules beside that
//! file are what users call.

mod job;
mod mex;
mod pattern;
mod picture;
mod placement;
mod proof;
mod rule;
mod sequence;
mod survey;
mod walk;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs a command line, program name first, and returns the exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = caracole_cli::run(arguments);
        // Python ends the process without flushing Rust's buffer. A closed pipe is no reason to change the status.
        let _ = std::io::stdout().flush();
        status
    })
}

/// Writes a file so that it appears whole or not at all.
#[pyfunction]
fn write_whole(path: std::path::PathBuf, contents: &[u8]) -> std::io::Result<()> {
    caracole_cli::write_whole(&path, |file| file.write_all(contents))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        main,
        mex::Labelling,
        pattern::{classify, compare_orders},
        picture::{Film, Scene},
        placement::Placement,
        proof::{Theorem, at, prove, prove_walk, verify, verify_walk},
        rule::{
            Numbering, amended, board_picture, keys, piece_picture, presets, spec_of_file, spec_of_preset,
            spec_of_words,
        },
        sequence::{Listing, catalogue},
        survey::{Survey, Work, perform, read_rules},
        walk::{Walk, sweep, sweep_name},
        write_whole,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
