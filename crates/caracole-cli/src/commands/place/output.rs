//! The file that `-o` names.

use std::path::Path;

use caracole::number::grouped;
use caracole::picture::{Drawing, Format, Look, Player, Settings, write_csv, write_npy};
use caracole::place::Size;

use super::{Args, Job};
use crate::drawing::{Film, PictureArgs, TileFolder, refuse_any};
use crate::failure::Outcome;
use crate::files::{self, OutputFile};
use crate::progress::note;

/// An animation of more rounds than this speeds up, so that its radius grows evenly.
const STEADY_ROUNDS: u64 = 2000;

#[derive(Clone, Copy)]
enum Kind {
    Picture(Format),
    Film,
    Tiles,
    Csv,
    Npy,
}

const KINDS: [(&str, Kind); 6] = [
    ("png", Kind::Picture(Format::Png)),
    ("svg", Kind::Picture(Format::Svg)),
    ("apng", Kind::Film),
    ("dzi", Kind::Tiles),
    ("csv", Kind::Csv),
    ("npy", Kind::Npy),
];

pub enum Output {
    Picture(OutputFile, Format),
    Film(Film),
    Tiles(TileFolder),
    Csv(OutputFile),
    Npy(OutputFile),
}

impl Output {
    /// Refuses an unknown extension, an unwritable path, and every flag that the output would not use.
    pub fn open(args: &Args, size: Size, previews: bool) -> Outcome<Option<Self>> {
        let path = args.output.as_deref();
        let output = match args.film.open(path)? {
            Some(film) => Some(Self::Film(film)),
            None => path.map(Self::still).transpose()?,
        };
        let draws = matches!(output, Some(Self::Picture(..) | Self::Film(_) | Self::Tiles(_)));

        args.picture.check(draws)?;
        let why = "is for pictures; add -o FILE.png or -o FILE.svg";
        if !draws {
            refuse_any(&args.look.marks(), why)?;
        }
        if !draws && !previews {
            refuse_any(&args.look.tints(), why)?;
            refuse_any(&[args.look.crop()][..usize::from(output.is_none())], why)?;
        }
        if matches!(output, Some(Self::Tiles(_))) {
            refuse_any(&[("--dpi", args.picture.dpi(1).is_some())], "and --print-width do not apply to tiles")?;
        }
        if !matches!(size, Size::Pieces(_)) && !matches!(output, Some(Self::Film(_))) {
            refuse_any(
                &[args.look.cursors()],
                "needs --pieces N or an animation: otherwise every cursor has left the picture",
            )?;
        }
        Ok(output)
    }

    fn still(path: &Path) -> Outcome<Self> {
        Ok(match files::format(path, &KINDS)? {
            Kind::Picture(format) => Self::Picture(OutputFile::create(path)?, format),
            Kind::Tiles => Self::Tiles(TileFolder::create(path)?),
            Kind::Csv => Self::Csv(OutputFile::create(path)?),
            Kind::Npy => Self::Npy(OutputFile::create(path)?),
            Kind::Film => unreachable!("an animation has been opened as one"),
        })
    }

    pub fn write(self, job: &mut Job, settings: &Settings, picture: &PictureArgs) -> Outcome {
        let (rule, size) = (job.rule, job.size);
        match self {
            Self::Picture(file, format) => {
                let drawing = plan(job, settings, picture)?;
                if format == Format::Png {
                    picture.note_print_size(drawing.size());
                }
                file.finish(|out| drawing.write(format, job, out))
            }
            Self::Film(film) => shoot(film, job, settings, picture),
            Self::Tiles(mut folder) => {
                let mut settings = settings.clone();
                settings.scale = settings.scale.or((settings.width.is_none() && is_large(job, &settings)).then_some(1));
                let drawing = plan(job, &settings, picture)?;
                drawing.write_tiles(job, &mut |path, tile| folder.store(path, tile))?;
                folder.finish(&drawing.descriptor())
            }
            Self::Csv(file) => file.finish(|out| write_csv(rule, size, settings, job, out)),
            Self::Npy(file) => file.finish(|out| write_npy(rule, size, settings, job, out)),
        }
    }
}

fn plan(job: &mut Job, settings: &Settings, picture: &PictureArgs) -> Outcome<Drawing> {
    let mut drawing = Drawing::new(job.rule, job.size, settings, job)?;
    drawing.metadata.dpi = picture.dpi(drawing.size().0);
    if drawing.runs() > 1 {
        note(format!("note: the picture is too large to hold, so it takes {} runs", grouped(drawing.runs())));
    }
    Ok(drawing)
}

/// Whether the picture spans more cells than a screen has pixels, as far as can be told before the run.
fn is_large(job: &Job, settings: &Settings) -> bool {
    let board = job.rule.board();
    let rect = settings.crop.or_else(|| job.size.radius(board).map(|radius| board.bounds(radius)));
    let is_board = settings.look == Look::Board || settings.attacked || settings.cursors;
    !is_board
        && rect.map_or(matches!(job.size, Size::Pieces(1_000_000..)), |rect| rect.width().max(rect.height()) > 1000)
}

fn shoot(film: Film, job: &mut Job, settings: &Settings, picture: &PictureArgs) -> Outcome {
    let mut settings = settings.clone();
    if settings.width.is_none() && settings.scale.is_none() && is_large(job, &settings) {
        settings.width = Some(1000);
    }
    let drawing = plan(job, &settings, picture)?;
    let (width, height) = drawing.size();
    caracole::picture::Raster::check(width.into(), height.into())?;
    let rounds = drawing.rounds(job)?.max(1);
    job.count(job.size)?;
    film.shoot(rounds, &drawing.metadata, |shown| match shown {
        _ if shown == rounds => drawing.raster(job),
        _ if rounds <= STEADY_ROUNDS => drawing.after(shown).raster(job),
        _ => drawing.after(u128::from(shown).pow(2).div_ceil(rounds.into()) as u64).raster(job),
    })
}
