//! `caracole self-test`.

use crate::failure::{Failure, Outcome};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err(Failure::Failed("this command is not built yet".into()))
}
