//! `--list` and its flags, for every command that prints terms.

mod check;
mod output;
mod submission;

use std::path::{Path, PathBuf};

use caracole::place::{Options, Size};
use caracole::rule::{Process, RuleSpec};
use caracole::sequence::catalogue::{Check, Verdict};
use caracole::sequence::{Format, Recipe, Request};

pub use check::{Subject, read_claim};
pub use output::{Destination, Listing};

use self::submission::ProgramFile;
use crate::args::number;
use crate::drawing::refuse_any;
use crate::failure::{Failure, Outcome};
use crate::progress::note;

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
    /// mex: values, value:K, cells:EXPR, rings:EXPR, corners
    /// board: x, y, cells:EXPR, rings:EXPR
    /// walk: labels, x, y, coordinates, cells:EXPR, retreats, unvisited
    /// walk --sweep: cells, moves, last, highest, walks:EXPR, cycles
    /// Steps on cells: where:COND, spoke:east, by:EXPR
    /// Steps on terms: differences, sums, run-lengths, distinct, firsts, sorted, records, inverse,
    /// every:K, skip:K, take:K, map:EXPR, keep:COND, positions:COND
    /// With -o, .txt is a b-file, .csv a table, and .png or .svg a plot
    #[arg(long, value_name = "WHAT", verbatim_doc_comment)]
    list: Option<String>,
    /// Stop after N terms; the size may then be left out [default search: 100M cells, or 100 a term if that is more]
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true, requires = "list")]
    terms: Option<u64>,
    /// The index of the first term [default: 1; with --check, the first index of the file]
    #[arg(long, value_name = "K", value_parser = number::<i64>, allow_hyphen_values = true, requires = "list")]
    offset: Option<i64>,
    /// How the terms are written [default: bfile]
    #[arg(long, value_enum, ignore_case = true, requires = "list")]
    format: Option<FormatName>,
    /// Compare the list with a b-file, DATA line, OEIS entry or search result, and name the first index that differs
    #[arg(long, value_name = "FILE", requires = "list", conflicts_with_all = ["terms", "format", "known", "output"])]
    check: Option<PathBuf>,
    /// Look for the list in the OEIS's `stripped` file, gzipped or not
    #[arg(long, value_name = "FILE", requires = "list")]
    known: Option<PathBuf>,
    /// Also write a short program that prints the same b-file: .py for Python, or .gp for PARI/GP
    #[arg(long, value_name = "FILE", requires = "list", conflicts_with = "check")]
    program: Option<PathBuf>,
    /// Print the numbered board with the armies, values or moves, as text for the EXAMPLE field of an OEIS entry
    #[arg(long, conflicts_with_all = ["list", "output"])]
    diagram: bool,
    /// Write a draft of an OEIS entry into a new folder, with its b-file, programs and a picture [default: 10,000 terms]
    #[arg(long, value_name = "FOLDER", requires = "list", conflicts_with_all = ["check", "format", "program", "output"])]
    draft: Option<PathBuf>,
}

/// What `--terms` and `--format` ask for.
pub fn request(terms: Option<u64>, format: Option<FormatName>, options: &Options) -> Request {
    match (terms, format) {
        (Some(terms), _) => Request::terms(terms),
        (None, Some(FormatName::Data)) => Request::data(),
        (None, _) => Request::default(),
    }
    .with(options)
}

impl ListArgs {
    /// The list of a rule, or with no process of its board, if one is asked for.
    pub fn recipe(&self, process: Option<Process>, rule: &RuleSpec) -> Outcome<Option<Recipe>> {
        // A diagram shows the cells themselves.
        let Some(list) = self.list.as_deref().or(self.diagram.then_some("cells")) else { return Ok(None) };
        let mut recipe = Recipe::new(process, rule, list.parse()?);
        recipe.offset = self.offset.unwrap_or(recipe.offset);
        Ok(Some(recipe))
    }

    /// Computes the terms, and prints, writes or checks them.
    pub fn run(&self, recipe: Recipe, size: Option<Size>, options: &Options, to: Destination) -> Outcome {
        let mut request = request(self.terms, self.format, options);
        request.size = size;
        if let Some(path) = &self.check {
            to.picture.check(false)?;
            return self.check(path, recipe, &request, to.json);
        }
        if self.diagram {
            to.picture.check(false)?;
            return submission::diagram(&recipe, &request, to.json);
        }
        if let Some(folder) = &self.draft {
            to.picture.check(false)?;
            let stripped = self.known.as_deref().map(output::open).transpose()?;
            return submission::draft(folder, &recipe, &request, stripped, to.json);
        }
        let program = self.program.as_deref().map(|path| ProgramFile::create(path, &recipe, &request)).transpose()?;
        let format = self.format.map(Format::from);
        let count = Listing { id: None, recipe: &recipe, request, format, known: self.known.as_deref(), to }.print()?;
        program.map_or(Ok(()), |program| program.finish(count))
    }

    fn check(&self, path: &Path, mut recipe: Recipe, request: &Request, json: bool) -> Outcome {
        let (claim, _) = read_claim(path, None, &request.options)?;
        recipe.offset = self.offset.or(claim.first()).unwrap_or(recipe.offset);
        let check = Check::of_list(&recipe, claim, request)?;
        let subject =
            Subject { id: None, rule: &recipe.rule_name()?, list: &recipe.list.to_string(), offset: recipe.offset };
        match subject.check(check, json)? {
            Verdict::Agrees { .. } => return Ok(()),
            Verdict::Differs { index, claimed: 1, computed: 0 } if index == recipe.offset.into() => {
                note("note: if the file's labels start at 1, add --first 1");
            }
            _ => {}
        }
        Err(Failure::No)
    }
}

/// A text file is where a list goes, so whoever names one has forgotten `--list`.
pub fn refuse_b_file(output: Option<&Path>, usual_list: &str) -> Outcome {
    let is_text = output.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    refuse_any(&[("a b-file", is_text)], &format!("needs a list; add one, such as --list {usual_list}"))
}
