//! SIZE: `--radius`, `--cells` or `--pieces`.

use caracole::place::Size;

use super::number;
use crate::failure::{Failure, Outcome};

#[derive(Debug, clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Size (give one; numbers may be written 64M, 6.4e7 or 64,000,000)")]
pub struct SizeArgs {
    /// Rings 0 to R
    #[arg(long, value_name = "R", value_parser = number::<u64>, allow_hyphen_values = true)]
    radius: Option<u64>,
    /// The first N labels
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    cells: Option<u64>,
    /// N rounds: each army places N pieces
    #[arg(long = "pieces", value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    rounds: Option<u64>,
}

impl SizeArgs {
    pub fn given(&self) -> Option<Size> {
        self.radius.map(Size::Radius).or(self.cells.map(Size::Cells)).or(self.rounds.map(Size::Pieces))
    }

    pub fn required(&self) -> Outcome<Size> {
        self.given()
            .ok_or_else(|| Failure::Input("the size is missing; add --radius R, --cells N or --pieces N".into()))
    }
}
