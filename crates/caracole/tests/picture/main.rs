//! Pictures, against twins that work one cell at a time.

mod files;
mod looks;
mod scenes;
mod sinks;
mod twin;
