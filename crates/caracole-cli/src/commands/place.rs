//! `caracole place`.

mod job;
mod look;
mod output;
mod preview;
mod report;

use std::path::PathBuf;

use caracole::board::{Board, Rect};
use caracole::picture::Player;
use caracole::place::Size;

use crate::args::{EngineArgs, PlacementArgs, SizeArgs};
use crate::drawing::{FilmArgs, PictureArgs, refuse_any};
use crate::failure::Outcome;
use crate::listing::PlacementListArgs;
use job::Job;
use look::LookArgs;
use output::Output;
use preview::PreviewArgs;

const EXAMPLES: &str = "\
Examples:
  caracole place knight knight --radius 4000 -o knights.png
  caracole place knight --pieces 5 --attacked --cursors -o first-five.svg
  caracole place knight zebra --radius 20000 --width 3000 --colours navy,gold -o overview.png
  caracole place knight knight --crop 0,4000,300,4200 --scale 4 -o detail.png
  caracole place knight knight knight --radius 16384 --scale 1 --print-width 120cm -o poster.png
  caracole place knight knight --radius 4 --cursors -o growing.apng
  caracole place knight knight --list army:1 --terms 20
  caracole place knight ferz wazir --bars 011,001,100 --cells 64M --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write a picture (.png, .svg), animation (.apng), tile pyramid (.dzi) or the cells (.csv, .npy)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    preview: PreviewArgs,
    #[command(flatten)]
    rule: PlacementArgs,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    list: PlacementListArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Outcome {
    let (rule, colours) = args.rule.checked()?;
    let colours = args.look.colours(&rule, colours)?;
    let options = args.engine.options();
    let settings = args.look.settings(&colours, &args.picture, options.memory)?;
    if args.list.is_asked() {
        args.film.open(None)?;
        args.look.refuse_for_lists()?;
        refuse_any(&[("--preview", args.preview.is_demanded())], "does not go with --list")?;
        let (output, picture) = (args.output.as_deref(), (&args.picture, &settings.palette));
        return args.list.run(&rule, args.size.given(), &options, output, picture, args.json);
    }
    let size = match (args.size.given(), settings.crop) {
        (None, Some(crop)) => covering(rule.board(), crop),
        _ => args.size.required()?,
    };
    let output = Output::open(args, size)?;
    let mut job = Job::new(&rule, size, options)?;
    let preview = args.preview.is_wanted(output.is_none() && !args.json);
    if let Some(output) = output {
        output.write(&mut job, &settings, &args.picture)?;
    }
    if preview {
        preview::print(&mut job, &settings)?;
    }
    let counts = job.count(size)?;
    report::print(&rule, &colours, &counts.into(), args.json)
}

/// The least radius that holds a crop.
fn covering(board: &Board, crop: Rect) -> Size {
    Size::Radius(crop.corners().map(|corner| board.ring(corner)).into_iter().max().unwrap_or(0))
}
