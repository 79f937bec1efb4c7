//! One module a command.

mod at;
mod bench;
mod board;
mod classify;
mod completions;
mod explore;
mod man;
mod mex;
mod oeis;
mod piece;
mod place;
mod presets;
mod prove;
mod self_test;
mod survey;
mod verify;
mod walk;

use crate::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  caracole place knight knight --radius 4000 -o knights.png
  caracole walk knight --first 1 -o trapped.svg
  caracole classify knight ferz --radius 2000
  caracole prove knight knight -o knights.json
  caracole oeis A392177 --terms 20
  caracole explore

Exit status: 0 done; 1 the answer is no, or the run failed; 2 bad input.";

/// Chess pieces on infinite numbered boards
#[derive(Debug, clap::Parser)]
#[command(name = "caracole", bin_name = "caracole", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Building the flags of every command would take as long as a small run.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Let armies take turns on a board; count, list or draw the result
    Place(Box<place::Args>),
    /// Move one piece to the best unvisited cell until it is trapped
    Walk(Box<walk::Args>),
    /// Give each cell the least number that no earlier attacker holds
    Mex(Box<mex::Args>),
    /// Describe the pattern of a placement: sectors, tiles, and when it settled
    Classify(Box<classify::Args>),
    /// Prove that a pattern lasts for ever, and write a certificate
    Prove(Box<prove::Args>),
    /// Check a certificate
    Verify(Box<verify::Args>),
    /// Say what stands on a cell, however far away
    At(Box<at::Args>),
    /// Compute, check and search the published OEIS sequences
    Oeis(Box<oeis::Args>),
    /// Classify many rules into a database, and browse it
    Survey(Box<survey::Args>),
    /// Open a live, zoomable board in the browser
    Explore(Box<explore::Args>),
    /// List and draw the boards; convert between label and cell
    Board(Box<board::Args>),
    /// List the pieces; draw one and spell it in every notation
    Piece(Box<piece::Args>),
    /// List the ready rules
    Presets(Box<presets::Args>),
    /// Check this build against published terms and the plain engine
    SelfTest(Box<self_test::Args>),
    /// Time the fast engine against the plain one
    Bench(Box<bench::Args>),
    /// Print a script that completes commands in a shell
    Completions(Box<completions::Args>),
    /// Print or install the man pages
    Man(Box<man::Args>),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Place(args) => place::run(&args),
            Self::Walk(args) => walk::run(&args),
            Self::Mex(args) => mex::run(&args),
            Self::Classify(args) => classify::run(&args),
            Self::Prove(args) => prove::run(&args),
            Self::Verify(args) => verify::run(&args),
            Self::At(args) => at::run(&args),
            Self::Oeis(args) => oeis::run(&args),
            Self::Survey(args) => survey::run(&args),
            Self::Explore(args) => explore::run(&args),
            Self::Board(args) => board::run(&args),
            Self::Piece(args) => piece::run(&args),
            Self::Presets(args) => presets::run(&args),
            Self::SelfTest(args) => self_test::run(&args),
            Self::Bench(args) => bench::run(&args),
            Self::Completions(args) => completions::run(&args),
            Self::Man(args) => man::run(&args),
        }
    }
}
