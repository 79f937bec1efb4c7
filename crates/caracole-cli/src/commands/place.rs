//! `caracole place`.

mod look;
mod output;
mod preview;
mod report;
mod subject;

use std::path::PathBuf;

use caracole::Advice;
use caracole::board::MAX_COORDINATE;
use caracole::picture::Settings;
use caracole::place::Size;
use caracole::rule::Process;
use caracole::sequence::Recipe;
use caracole::source::Source;

use super::prove::{self, BudgetArgs};
use crate::args::{PlacementArgs, SizeArgs};
use crate::drawing::{FilmArgs, PictureArgs, StyleArgs, refuse_any};
use crate::failure::{Failure, Outcome};
use crate::listing::{Destination, ListArgs, refuse_b_file};
use crate::placing::RunArgs;
use crate::progress;
use look::LookArgs;
use output::Output;
use preview::PreviewArgs;
use subject::SubjectArgs;

const EXAMPLES: &str = "\
Examples:
  caracole place knight knight --radius 4000 -o knights.png
  caracole place knight --pieces 5 --attacked --cursors -o first-five.svg
  caracole place knight zebra --radius 20000 --width 3000 --palette night -o overview.png
  caracole place knight knight --crop 0,4000,300,4200 --scale 4 -o detail.png
  caracole place knight knight knight --radius 3000 --look texture -o tiles.png
  caracole place knight zebra --radius 3000 --print-width A2 --caption -o poster.pdf
  caracole place knight knight --radius 4 --worksheet -o class.pdf
  caracole place knight knight --radius 4 --cursors --counter -o growing.gif
  caracole place knight knight --zoom 10..1e9 --from-proof -o flight.mp4
  caracole place knight knight --list army:1 --terms 20
  caracole place knight ferz wazir --bars 011,001,100 --cells 64M --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write a picture (.png, .svg, .pdf), a film (.gif, .apng, .mp4), a tile pyramid (.dzi) or the cells (.csv, .npy)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Prove the pattern first, and take counts and cells from the proof: at any size up to radius 1e18
    #[arg(long, conflicts_with_all = ["checkpoints", "list", "shade_by_turn", "cursors"])]
    from_proof: bool,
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
    style: StyleArgs,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &Args) -> Outcome {
    let (rule, palette) = args.rule.recoloured(|spec| {
        args.style.apply(spec);
        crate::args::recolour(spec, args.look.colours.as_deref())
    })?;
    let mut settings = args.style.settings(palette, &args.picture, args.output.as_deref());
    args.look.apply(&mut settings);
    refuse_any(&[("--budget or --max-ring", args.budget.is_given() && !args.from_proof)], "needs --from-proof")?;
    if let Some(recipe) = args.list.recipe(Some(Process::Place), &rule.spec())? {
        return list(args, recipe, &settings);
    }
    refuse_b_file(args.output.as_deref(), "army:1")?;
    let size = match (args.size.given(), settings.crop, &args.subject.zoom) {
        (_, _, Some(radii)) => Size::Radius(*radii.start().max(radii.end())),
        (None, Some(crop), _) => Size::Radius(*rule.board().rings_meeting(crop).end()),
        _ => args.size.required()?,
    };
    // A proof knows the counts after some rounds, but not which cells are still undecided.
    let has_cells = !(args.from_proof && matches!(size, Size::Pieces(_)));
    let preview = args.preview.is_wanted(args.output.is_none() && !args.json && has_cells);
    let output = Output::open(args, size, preview)?;
    if args.from_proof {
        let is_film = matches!(output, Some(Output::Film(_))) && args.subject.zoom.is_none();
        let shows_rounds = is_film || (!has_cells && (output.is_some() || preview));
        refuse_any(&[("--from-proof", shows_rounds)], "draws final cells only: no --pieces, and no film but a --zoom")?;
        if matches!(size, Size::Radius(radius) if radius > MAX_COORDINATE) {
            return Err(Failure::Input("the radius is too large; proofs answer up to 1e18".into()));
        }
    }
    args.run.with_source(&rule, |source| {
        let source = prove_if_asked(args, source)?.counting(size);
        source.check(size).map_err(|error| match args.subject.zoom {
            Some(_) if !args.from_proof => error.advise(Advice::Set("from-proof")),
            _ => error,
        })?;
        if let Some(output) = output {
            output.write(&source, size, &settings, args)?;
        }
        if preview {
            preview::print(&source, size, &settings)?;
        }
        report::print(&rule, size, &settings.palette, &progress::run(&mut source.totals(size))?, args.json)
    })
}

fn prove_if_asked(args: &Args, source: Source) -> Outcome<Source> {
    let theorem = args.from_proof.then(|| prove::require(source.rule(), &args.budget, source.options())).transpose()?;
    Ok(source.with_theorem(theorem))
}

fn list(args: &Args, recipe: Recipe, settings: &Settings) -> Outcome {
    args.film.open(None)?;
    args.style.check(false)?;
    args.subject.check(false, false)?;
    args.look.refuse_for_lists()?;
    let strays = [("--preview", args.preview.is_demanded()), ("--checkpoints", args.run.checkpoints.is_some())];
    refuse_any(&strays, "does not go with --list")?;
    let mut to = Destination::new(args.output.as_deref(), &args.picture, args.json);
    to.colour = recipe.list.army().map_or(to.colour, |army| settings.palette.army(army));
    args.list.run(recipe, args.size.given(), &args.run.engine.options(), to)
}
