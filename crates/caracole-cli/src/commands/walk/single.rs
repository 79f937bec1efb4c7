//! One walk: its outcome, and its picture or its steps.

use std::io::Write;

use caracole::picture::{Film, Palette, Route};
use caracole::piece::Piece;
use caracole::proof::endless;
use caracole::rule::{Process, RuleSpec, WalkRule};
use caracole::walk::{self, Path, Sink, Step};

use super::Args;
use crate::drawing::{self, FilmFile, PictureFile};
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::{self, note};
use crate::stdout;

enum Target {
    Steps(OutputFile),
    Still(PictureFile),
    Film(FilmFile),
}

fn target(args: &Args) -> Outcome<Option<Target>> {
    let kinds = drawing::extensions(true, &[("csv", false)]);
    let draws = args.output.as_deref().map(|path| files::format(path, &kinds)).transpose()?.unwrap_or(false);
    args.style.check(draws)?;
    args.picture.check(draws)?;
    Ok(match (args.film.open(args.output.as_deref())?, &args.output) {
        (Some(film), _) => Some(Target::Film(film)),
        (None, Some(path)) if draws => Some(Target::Still(PictureFile::create(path)?)),
        (None, Some(path)) => Some(Target::Steps(OutputFile::create(path)?)),
        (None, None) => None,
    })
}

pub fn run(args: &Args, spec: &RuleSpec) -> Outcome {
    let rule = spec.walk_rule()?;
    let settings = args.style.settings(Palette::of(spec)?, &args.picture, args.output.as_deref());
    let target = target(args)?;
    args.rule.save(spec, Process::Walk)?;
    let outcome = match target {
        None => drive(args, &rule, &mut ())?,
        Some(Target::Steps(mut file)) => {
            writeln!(file, "move,walker,kind,label,x,y")?;
            let outcome = drive(args, &rule, &mut Rows(&rule, &mut file))?;
            file.commit().map(|()| outcome)?
        }
        Some(picture) => {
            let mut path = Path::default();
            let outcome = drive(args, &rule, &mut path)?;
            draw(args, Route::new(&rule, path, &outcome, &settings, &args.engine.options().account())?, picture)?;
            outcome
        }
    };
    if args.json { stdout::json(&outcome.report(&rule)) } else { print_text(args, &rule, &outcome) }
}

fn drive(args: &Args, rule: &WalkRule, sink: &mut dyn Sink) -> Outcome<walk::Outcome> {
    let mut run = endless::run(rule, &args.plan(), &args.engine.options())?;
    let outcome = progress::run(&mut run.feeding(sink));
    if matches!(outcome, Err(Failure::Interrupted)) {
        note(run.outcome());
    }
    outcome
}

fn draw(args: &Args, route: Route, target: Target) -> Outcome {
    match target {
        Target::Still(file) => file.save(route.scene(route.steps())?, &args.picture),
        Target::Film(file) => file.save(Film::of_walk(route, args.film.settings())?),
        Target::Steps(_) => unreachable!("steps are written as they come"),
    }
}

fn print_text(args: &Args, rule: &WalkRule, outcome: &walk::Outcome) -> Outcome {
    let moves = |walker| {
        let pieces = rule.pieces(walker).map(|piece| piece.map_or_else(|| "anywhere".to_owned(), Piece::vectors));
        pieces.collect::<Vec<_>>().join(", then ")
    };
    if let [_] = outcome.walkers[..] {
        stdout::say(format!("{}: {}", rule.name(), moves(0)))?;
    } else {
        stdout::say(rule.name())?;
        for (number, walker) in outcome.walkers.iter().enumerate() {
            stdout::say(format!("walker {}, {}: {walker}", number + 1, moves(number)))?;
        }
    }
    stdout::say(outcome)?;
    stdout::say(outcome.extent())?;
    if let Some(theorem) = &outcome.theorem {
        stdout::say(format!("proved: {theorem}"))?;
    } else if !outcome.trapped && args.max_moves.is_none() {
        note("note: that is the default limit; --max-moves N raises it, and --max-moves none lifts it");
    }
    Ok(())
}

/// Writes each step as a row of CSV.
struct Rows<'a>(&'a WalkRule, &'a mut OutputFile);

impl Sink for Rows<'_> {
    fn steps(&mut self, steps: &[Step]) -> caracole::Result<()> {
        for step in steps {
            let (label, kind) = (self.0.board().require_label(step.to)?, step.kind.name());
            writeln!(self.1, "{},{},{kind},{label},{},{}", step.moves, step.walker + 1, step.to.x, step.to.y)?;
        }
        Ok(())
    }
}
