//! The file that `-o` names.

use std::path::Path;

use caracole::picture::{Drawing, Film, Settings, write_csv, write_npy};
use caracole::place::Size;
use caracole::source::Source;

use super::Args;
use crate::drawing::{self, FilmFile, PictureFile, TileFolder, refuse_any};
use crate::failure::Outcome;
use crate::files::{self, OutputFile};
use crate::progress;

#[derive(Clone, Copy)]
enum Kind {
    Picture,
    Tiles,
    Csv,
    Npy,
}

pub enum Output {
    Picture(PictureFile),
    Film(FilmFile),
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
        args.style.check(draws)?;
        args.subject.check(matches!(output, Some(Self::Film(_))), matches!(output, Some(Self::Picture(_))))?;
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
        let kinds = drawing::extensions(Kind::Picture, &[("dzi", Kind::Tiles), ("csv", Kind::Csv), ("npy", Kind::Npy)]);
        Ok(match files::format(path, &kinds)? {
            Kind::Picture => Self::Picture(PictureFile::create(path)?),
            Kind::Tiles => Self::Tiles(TileFolder::create(path)?),
            Kind::Csv => Self::Csv(OutputFile::create(path)?),
            Kind::Npy => Self::Npy(OutputFile::create(path)?),
        })
    }

    pub fn write(self, source: &Source, size: Size, settings: &Settings, args: &Args) -> Outcome {
        match self {
            Self::Picture(file) => {
                let scene = match args.subject.worksheet() {
                    Some(sheet) => progress::run(&mut sheet.scene(source, size, settings))?,
                    None => progress::run(&mut Drawing::scene_of(source, size, settings))?,
                };
                file.save(scene, &args.picture)
            }
            Self::Film(file) => file.save(match args.subject.zoom.clone() {
                Some(radii) => Film::of_zoom(source, radii, settings, args.film.settings())?,
                None => progress::run(&mut Film::of_growth(source, size, settings, args.film.settings()))?,
            }),
            Self::Tiles(folder) => {
                let mut settings = settings.clone();
                let is_unsized = settings.width.or(settings.scale).is_none();
                if is_unsized && progress::run(&mut Drawing::plan(source, size, &settings))?.is_large() {
                    settings.scale = Some(1);
                }
                folder.save(&progress::run(&mut Drawing::scene_of(source, size, &settings))?)
            }
            Self::Csv(file) => file.finish(|out| progress::run(&mut write_csv(source, size, settings.crop, out))),
            Self::Npy(file) => file.finish(|out| progress::run(&mut write_npy(source, size, settings.crop, out))),
        }
    }
}
