//! Sends the terms of a sequence where they were asked for.

use std::io::{self, Write};
use std::path::Path;

use caracole::number::{bytes, grouped};
use caracole::picture::{Colour, Metadata, Plot};
use caracole::sequence::{Ending, Format, Sequence, Term, Writer};
use serde::Serialize;

use super::compute::drain;
use crate::drawing::{PictureArgs, PictureFile};
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::note;
use crate::stdout;

/// No more terms fit a DATA line, even of one digit each.
pub const MOST_DATA_TERMS: u64 = (Format::DATA_WIDTH as u64).div_ceil(3);

/// A term, and its text or its point on a plot.
const BYTES_A_KEPT_TERM: u64 = 48;

/// What is listed, and where it goes.
pub struct Listing<'a> {
    /// The A-number, for an entry of the catalogue.
    pub id: Option<&'a str>,
    pub rule: &'a str,
    pub list: &'a str,
    pub offset: i64,
    pub format: Option<Format>,
    /// Whether to give as many terms as fit a DATA line, however many that is.
    pub fills_data: bool,
    /// Whether the user gave a size, and so expects the list to stop there.
    pub sized: bool,
    pub output: Option<&'a Path>,
    pub picture: &'a PictureArgs,
    /// The colour of a plot's points.
    pub colour: Colour,
    pub json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    rule: &'a str,
    list: &'a str,
    offset: i64,
    count: u64,
    /// Left out when they went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Vec<Term>>,
}

impl Listing<'_> {
    pub fn print(&self, mut sequence: Sequence) -> Outcome {
        let mut terms = None;
        if self.output.is_none() {
            self.picture.check(false)?;
        }
        let count = match self.output {
            Some(path) => self.write_file(&mut sequence, path)?,
            None if self.json && self.format.is_some() => {
                return Err(Failure::Input("--json and --format both say what to print; drop one, or add -o".into()));
            }
            None if self.json => terms.insert(self.collect(&mut sequence)?).len() as u64,
            None => self.write(&mut sequence, self.format.unwrap_or_default(), &mut io::stdout().lock())?,
        };
        if self.json {
            stdout::json(&Report { id: self.id, rule: self.rule, list: self.list, offset: self.offset, count, terms })?;
        }
        self.conclude(&sequence)
    }

    fn write_file(&self, sequence: &mut Sequence, path: &Path) -> Outcome<u64> {
        let text = Some(self.format.unwrap_or_default());
        let format = files::format(path, &[("txt", text), ("csv", Some(Format::Csv)), ("png", None), ("svg", None)])?;
        if self.format.is_some() && self.format != format {
            return Err(Failure::Input(format!("--format does not suit {}; end the name with .txt", path.display())));
        }
        let Some(format) = format else { return self.plot(sequence, path) };
        self.picture.check(false)?;
        let mut file = OutputFile::create(path)?;
        let count = self.write(sequence, format, &mut file)?;
        file.commit()?;
        Ok(count)
    }

    fn plot(&self, sequence: &mut Sequence, path: &Path) -> Outcome<u64> {
        let (width, file) = (self.picture.plot_width()?, PictureFile::create(path)?);
        let terms = self.collect(sequence)?;
        let title = self.id.map_or_else(|| format!("{} of {}", self.list, self.rule), str::to_owned);
        let mut scene = Plot::of_terms(title, &terms, self.offset, self.colour).scene(width)?;
        scene.metadata = Metadata::new(self.rule);
        file.save(scene, self.picture)?;
        Ok(terms.len() as u64)
    }

    fn write(&self, sequence: &mut Sequence, format: Format, output: &mut dyn Write) -> Outcome<u64> {
        let mut writer = Writer::new(output, format, self.offset);
        let count = if self.fills_data {
            let terms = self.collect(sequence)?;
            writer.write(&terms)?;
            terms.len() as u64
        } else {
            drain(sequence, |terms| Ok(writer.write(terms).map(|()| true)?))?;
            sequence.given()
        };
        writer.finish()?;
        Ok(count)
    }

    fn collect(&self, sequence: &mut Sequence) -> Outcome<Vec<Term>> {
        let memory = sequence.memory();
        let too_many = format!(
            "JSON and plots keep every term, and about {} fit under the memory ceiling of {}; a b-file takes any number",
            grouped(memory / BYTES_A_KEPT_TERM),
            bytes(memory.into())
        );
        if sequence.wanted().is_some_and(|wanted| wanted > memory / BYTES_A_KEPT_TERM) {
            return Err(Failure::Input(too_many));
        }
        let mut all = Vec::new();
        drain(sequence, |terms| {
            if (all.len() + terms.len()) as u64 > memory / BYTES_A_KEPT_TERM {
                return Err(Failure::Failed(too_many.clone()));
            }
            all.extend_from_slice(terms);
            Ok(!self.fills_data || Format::fitting_data(&all) == all.len())
        })?;
        if self.fills_data {
            all.truncate(Format::fitting_data(&all));
        }
        Ok(all)
    }

    /// Says so if there were fewer terms than asked for, or if a limit ended the list.
    fn conclude(&self, sequence: &Sequence) -> Outcome {
        if let (None, Some(Ending::Cut(reason)), false) = (sequence.wanted(), sequence.ending(), self.sized) {
            note(format!("the list stops after {} terms: {reason}", grouped(sequence.given())));
        }
        let Some(wanted) = sequence.wanted().filter(|_| !self.fills_data) else { return Ok(()) };
        let reason = match sequence.ending() {
            Some(Ending::Cut(reason)) => reason,
            Some(Ending::Whole) => "the list ends there",
            _ => return Ok(()),
        };
        note(format!("found {} of the {} terms asked for: {reason}", grouped(sequence.given()), grouped(wanted)));
        Err(Failure::No)
    }
}
