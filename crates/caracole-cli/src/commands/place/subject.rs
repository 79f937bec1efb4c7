//! The flags that ask for another kind of picture: a zoom, or a worksheet.

use std::ops::RangeInclusive;

use caracole::picture::Worksheet;

use crate::args::number;
use crate::drawing::{FILM_HEADING, refuse_any};
use crate::failure::Outcome;

/// A worksheet has its own look.
const NOT_ON_WORKSHEETS: [&str; 17] = [
    "zoom",
    "look",
    "crop",
    "scale",
    "caption",
    "margin",
    "attacked",
    "cursors",
    "shade_by_turn",
    "no_labels",
    "colours",
    "palette",
    "empty_colour",
    "undecided_colour",
    "key",
    "no_key",
    "from_proof",
];

#[derive(Debug, clap::Args)]
pub struct SubjectArgs {
    /// Fly from one radius to another, like 10..1e9, instead of showing the turns; it stands for the size
    #[arg(long, value_name = "R..R", value_parser = radii, conflicts_with_all = ["radius", "cells", "rounds"],
        help_heading = FILM_HEADING)]
    pub zoom: Option<RangeInclusive<u64>>,
    /// Draw a sheet for a class, with the first rounds played and the rest to fill in [default: 3 rounds]
    #[arg(long, value_name = "ROUNDS", value_parser = number::<u64>, num_args = 0..=1,
        conflicts_with_all = NOT_ON_WORKSHEETS, help_heading = "Picture")]
    worksheet: Option<Option<u64>>,
    /// Draw the answers to that sheet
    #[arg(long, conflicts_with_all = NOT_ON_WORKSHEETS, help_heading = "Picture")]
    answers: bool,
}

impl SubjectArgs {
    pub fn worksheet(&self) -> Option<Worksheet> {
        let task = self.worksheet.map(|rounds| Worksheet::Task(rounds.unwrap_or(Worksheet::USUAL_ROUNDS)));
        if self.answers { Some(Worksheet::Answers) } else { task }
    }

    /// Refuses what the output would not show.
    pub fn check(&self, is_film: bool, is_still: bool) -> Outcome {
        refuse_any(&[("--zoom", self.zoom.is_some() && !is_film)], "makes a film; add -o FILE.gif or -o FILE.mp4")?;
        let flags = [("--worksheet", self.worksheet.is_some() && !is_still), ("--answers", self.answers && !is_still)];
        refuse_any(&flags, "makes a page; add -o FILE.pdf, -o FILE.png or -o FILE.svg")
    }
}

fn radii(text: &str) -> caracole::Result<RangeInclusive<u64>> {
    let (from, to) = text.split_once("..").ok_or_else(|| caracole::bad_input!("give two radii, like 10..1e9"))?;
    Ok(number(from)?..=number(to)?)
}
