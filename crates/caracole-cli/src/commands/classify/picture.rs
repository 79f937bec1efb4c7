//! The pictures of `caracole classify`.

use std::path::PathBuf;

use caracole::pattern::Findings;
use caracole::picture::{Colour, Palette, PatternPictures, Raster};
use caracole::place::Options;
use caracole::rule::PlacementRule;

use crate::drawing::{PictureArgs, PictureFile, refuse_any};
use crate::failure::Outcome;
use crate::progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Subject {
    /// The sectors, edges and bands over the board
    Sectors,
    /// The notebook's eight scans over the board
    Scans,
    /// Each army's lead against the ring
    Lead,
    /// Each army's share against the ring
    Shares,
    /// The turn orders side by side
    Orders,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct DrawArgs {
    /// Write a picture (.png, .svg)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What the picture shows [default: sectors]
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true)]
    draw: Option<Subject>,
    #[command(flatten)]
    picture: PictureArgs,
}

/// A picture that has been asked for, and whose file is open.
pub struct Picture<'a> {
    args: &'a DrawArgs,
    file: PictureFile,
    palette: Palette,
    width: u32,
}

impl DrawArgs {
    pub fn shows_scans(&self) -> bool {
        self.draw == Some(Subject::Scans)
    }

    pub fn shows_orders(&self) -> bool {
        self.draw == Some(Subject::Orders)
    }

    /// Refuses what cannot be drawn before any long work.
    pub fn open(&self, palette: &Palette) -> Outcome<Option<Picture<'_>>> {
        self.picture.check(self.output.is_some())?;
        let Some(path) = &self.output else {
            refuse_any(&[("--draw", self.draw.is_some())], "needs a file; add -o FILE.png or -o FILE.svg")?;
            return Ok(None);
        };
        refuse_any(&[("--scale", self.picture.scale().is_some())], "does not apply to these pictures; use --width")?;
        let width = self.picture.plot_width()?;
        let mut palette = palette.clone();
        Raster::check(width.into(), width.into())?;
        if self.picture.is_transparent() {
            palette.empty = Colour::CLEAR;
        }
        Ok(Some(Picture { args: self, file: PictureFile::create(path)?, palette, width }))
    }
}

impl Picture<'_> {
    pub fn save(self, rule: &PlacementRule, findings: &Findings, options: &Options) -> Outcome {
        let mut pictures = PatternPictures::new(rule, &findings.report);
        pictures.palette = self.palette;
        pictures.width = self.width;
        pictures.options = options.clone();
        let scene = match self.args.draw.unwrap_or(Subject::Sectors) {
            Subject::Sectors => progress::run(&mut pictures.sectors())?,
            Subject::Scans => progress::run(&mut pictures.scans())?,
            Subject::Lead => pictures.lead()?,
            Subject::Shares => pictures.shares()?,
            Subject::Orders => progress::run(&mut pictures.orders(findings.orders.as_deref().unwrap_or_default()))?,
        };
        self.file.save(scene, &self.args.picture)
    }
}
