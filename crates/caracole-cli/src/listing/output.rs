//! Sends the terms of a list where they were asked for.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use caracole::picture::{Colour, Metadata, Plot};
use caracole::sequence::{Format, Known, Listed, Recipe, Request, Sequence, Writer};
use serde::Serialize;

use super::Subject;
use crate::drawing::{PictureArgs, PictureFile};
use crate::failure::{Failure, Flags, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::{self, note};
use crate::stdout::{self, JsonArray};

/// A term and its point on a plot.
const BYTES_A_POINT: u64 = 48;

/// The flags of a command that say where its list goes.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub output: Option<&'a Path>,
    pub picture: &'a PictureArgs,
    /// The colour of a plot's points.
    pub colour: Colour,
    pub json: bool,
}

impl<'a> Destination<'a> {
    pub fn new(output: Option<&'a Path>, picture: &'a PictureArgs, json: bool) -> Self {
        Self { output, picture, colour: Colour::INK, json }
    }
}

/// What is listed, and where it goes.
pub struct Listing<'a> {
    /// The A-number, for an entry of the catalogue. Any other list is looked up there.
    pub id: Option<&'a str>,
    pub recipe: &'a Recipe,
    pub request: Request,
    pub format: Option<Format>,
    /// The OEIS's `stripped` file.
    pub known: Option<&'a Path>,
    pub to: Destination<'a>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    subject: &'a Subject<'a>,
    count: u64,
    #[serde(skip_serializing_if = "Known::is_silent")]
    known: &'a Known,
}

impl Listing<'_> {
    /// Gives the number of terms.
    pub fn print(&self) -> Outcome<u64> {
        let Self { id, recipe, format, to, .. } = *self;
        let sequence = recipe.sequence(&self.request)?;
        let subject = Subject { id, rule: &recipe.rule_name()?, list: &recipe.list.to_string(), offset: recipe.offset };
        let stripped = self.known.map(open).transpose()?;
        if to.output.is_none() {
            to.picture.check(false)?;
        }
        let mut terms = None;
        let listed = match to.output {
            Some(path) => self.write_file(sequence, &subject, path)?,
            None if to.json && format.is_some() => {
                return Err(Failure::Input("--json and --format both say what to print; drop one, or add -o".into()));
            }
            None if to.json => self.write(sequence, Format::Data, terms.insert(JsonArray::new("terms")))?,
            None => self.write(sequence, format.unwrap_or_default(), &mut io::stdout())?,
        };
        listed.remark.iter().for_each(|remark| note(remark.worded(&Flags)));
        let known = if id.is_none() { self.look_up(&listed, stripped)? } else { Known::default() };
        let report = Report { subject: &subject, count: listed.count, known: &known };
        match terms {
            Some(terms) => terms.print_within(&report)?,
            None if to.json => stdout::json(&report)?,
            None if known.is_silent() => {}
            None => note(known),
        }
        if listed.is_short { Err(Failure::No) } else { Ok(listed.count) }
    }

    fn look_up(&self, listed: &Listed, stripped: Option<Box<dyn Read + Send>>) -> Outcome<Known> {
        let known = progress::run(&mut Known::search(self.recipe, listed, stripped, &self.request.options));
        known.map_err(|failure| match self.known {
            Some(path) => failure.about(path),
            None => failure,
        })
    }

    fn write_file(&self, sequence: Sequence, subject: &Subject, path: &Path) -> Outcome<Listed> {
        let text = Some(self.format.unwrap_or_default());
        let format = files::format(path, &[("txt", text), ("csv", Some(Format::Csv)), ("png", None), ("svg", None)])?;
        if self.format.is_some() && self.format != format {
            return Err(Failure::Input(format!("--format does not suit {}; end the name with .txt", path.display())));
        }
        let Some(format) = format else { return self.plot(sequence, subject, path) };
        self.to.picture.check(false)?;
        let mut file = OutputFile::create(path)?;
        let listed = self.write(sequence, format, &mut file)?;
        file.commit().map(|()| listed)
    }

    fn plot(&self, sequence: Sequence, subject: &Subject, path: &Path) -> Outcome<Listed> {
        let width = self.to.picture.plot_width()?;
        let file = PictureFile::create(path)?;
        let listed = progress::run(&mut sequence.collecting(BYTES_A_POINT))?;
        let mut scene = Plot::of_terms(subject.title(), &listed.terms, subject.offset, self.to.colour).scene(width)?;
        scene.metadata = Metadata::new(subject.rule);
        file.save(scene, self.to.picture).map(|()| listed)
    }

    fn write(&self, sequence: Sequence, format: Format, output: &mut (dyn Write + Send)) -> Outcome<Listed> {
        Ok(progress::run(&mut sequence.writing(Writer::new(output, format, self.recipe.offset)))?.0)
    }
}

pub(super) fn open(path: &Path) -> Outcome<Box<dyn Read + Send>> {
    let unreadable = |error| Failure::Input(format!("cannot read {}: {error}", path.display()));
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) })
}
