//! `--list` and its flags, for every command that prints terms.

mod compute;
mod output;

use std::path::Path;

use caracole::picture::{Colour, Palette};
use caracole::place::{Options, Size};
use caracole::rule::PlacementRule;
use caracole::sequence::{Format, List, Request, Sequence};

pub use compute::{check, gather};
pub use output::{Listing, MOST_DATA_TERMS};

use crate::args::number;
use crate::drawing::PictureArgs;
use crate::failure::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum FormatName {
    /// Index and term on each line, as the OEIS takes them
    #[value(alias = "b-file")]
    Bfile,
    /// One line, joined by commas; without --terms, as many as fit the DATA field of an OEIS entry
    Data,
    /// One term a line
    Terms,
    /// The columns n and term
    Csv,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Bfile => Self::BFile,
            FormatName::Data => Self::Data,
            FormatName::Terms => Self::Terms,
            FormatName::Csv => Self::Csv,
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "List")]
pub struct ListArgs {
    /// Print a sequence: a source, then any steps, joined by commas
    ///
    /// place: army:K, empty, occupied, turns, cells:EXPR, rings:EXPR
    /// mex: values, value:K, cells:EXPR, rings:EXPR
    /// board: x, y, cells:EXPR, rings:EXPR
    /// walk: labels, x, y, coordinates, cells:EXPR, retreats, unvisited
    /// walk --sweep: cells, moves, last, highest, walks:EXPR, cycles
    /// Steps on cells: where:COND, spoke:east, by:EXPR
    /// Steps on terms: differences, sums, run-lengths, distinct, sorted, records, inverse,
    /// every:K, skip:K, take:K, map:EXPR, keep:COND, positions:COND
    /// With -o, .txt is a b-file, .csv a table, and .png or .svg a plot
    #[arg(long, value_name = "WHAT", verbatim_doc_comment)]
    list: Option<String>,
    /// Stop after N terms; the size may then be left out [default search: 100M cells, or 100 a term if that is more]
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true, requires = "list")]
    terms: Option<u64>,
    /// The index of the first term [default: 1]
    #[arg(long, value_name = "K", value_parser = number::<i64>, allow_hyphen_values = true, requires = "list")]
    offset: Option<i64>,
    /// How the terms are written [default: bfile]
    #[arg(long, value_enum, ignore_case = true, requires = "list")]
    format: Option<FormatName>,
}

impl ListArgs {
    /// The list, if one is asked for.
    pub fn list(&self) -> Outcome<Option<List>> {
        Ok(self.list.as_deref().map(str::parse).transpose()?)
    }

    /// The most terms to compute.
    pub fn terms(&self) -> Option<u64> {
        self.terms.or(self.fills_data().then_some(output::MOST_DATA_TERMS))
    }

    fn fills_data(&self) -> bool {
        self.terms.is_none() && self.format == Some(FormatName::Data)
    }

    /// What to ask the library for.
    pub fn request(&self, size: Option<Size>, options: &Options) -> Request {
        let mut request = Request::default();
        (request.terms, request.size, request.options) = (self.terms(), size, options.clone());
        request
    }

    /// Computes the terms, and prints them or writes them to `output`. `rule` is the canonical name.
    pub fn print(
        &self,
        sequence: Sequence,
        rule: &str,
        output: Option<&Path>,
        picture: &PictureArgs,
        json: bool,
    ) -> Outcome {
        self.listing(rule, output, picture, json).print(sequence)
    }

    /// What [`print`](Self::print) would print, for a command to adjust.
    pub fn listing<'a>(
        &'a self,
        rule: &'a str,
        output: Option<&'a Path>,
        picture: &'a PictureArgs,
        json: bool,
    ) -> Listing<'a> {
        let list = self.list.as_deref().unwrap_or_default();
        let (offset, format, fills_data) = (self.offset.unwrap_or(1), self.format.map(Format::from), self.fills_data());
        Listing {
            id: None,
            rule,
            list,
            offset,
            format,
            fills_data,
            sized: false,
            output,
            picture,
            colour: Colour::INK,
            json,
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct PlacementListArgs {
    #[command(flatten)]
    list: ListArgs,
}

impl PlacementListArgs {
    pub fn is_asked(&self) -> bool {
        self.list.list.is_some()
    }

    /// The whole job of `place --list`.
    pub fn run(
        &self,
        rule: &PlacementRule,
        size: Option<Size>,
        options: &Options,
        output: Option<&Path>,
        (picture, palette): (&PictureArgs, &Palette),
        json: bool,
    ) -> Outcome {
        let Some(list) = self.list.list()? else { return Ok(()) };
        let sequence = Sequence::of_placement(rule, &list, &self.list.request(size, options))?;
        let army = match list.source() {
            ("army", Some(army)) => army.parse::<usize>().ok(),
            _ => None,
        };
        let colour = army.map_or(Colour::INK, |army| palette.army(army - 1));
        Listing { colour, sized: size.is_some(), ..self.list.listing(&rule.name(), output, picture, json) }
            .print(sequence)
    }
}

/// A text file is where a list goes, so whoever names one has forgotten `--list`.
pub fn refuse_b_file(output: Option<&Path>, usual_list: &str) -> Outcome {
    let is_text = output.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    crate::drawing::refuse_any(&[("a b-file", is_text)], &format!("needs a list; add one, such as --list {usual_list}"))
}
