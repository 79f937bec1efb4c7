//! `caracole oeis`.

use std::path::{Path, PathBuf};

use caracole::number::grouped;
use caracole::picture::Colour;
use caracole::place::Options;
use caracole::sequence::catalogue::{self, Entry, Verdict};
use caracole::sequence::{Claim, Format, Request, Term};
use serde::Serialize;

use crate::args::{EngineArgs, number};
use crate::drawing::{PictureArgs, refuse_any};
use crate::failure::{Failure, Outcome};
use crate::listing::{self, FormatName, Listing};
use crate::progress::note;
use crate::{files, stdout};

const LARGEST_FILE: u64 = 1_000_000_000;

const EXAMPLES: &str = "Examples:
  caracole oeis                              list the catalogue
  caracole oeis queen hex                    search by words
  caracole oeis 0,2,5,9,11                   search by terms
  caracole oeis A392177 --show               the entry, and the ordinary command for it
  caracole oeis A392177 -o b392177.txt       write a b-file
  caracole oeis A392177 --format data        the DATA line
  caracole oeis A392180 -o plot.png          plot it
  caracole oeis A392177 --check b392177.txt  check a file against the rule";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An A-number; or words or terms to search for; or nothing, to list all entries
    #[arg(value_name = "A-NUMBER | WORDS | TERMS", allow_negative_numbers = true)]
    query: Vec<String>,
    /// How many terms [default: all if finite, else 10,000]; in a search by terms, how many of each entry to compute
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    terms: Option<u64>,
    /// Describe the entry, with the ordinary command that gives the same terms
    #[arg(long, conflicts_with_all = ["format", "output"])]
    show: bool,
    /// Check a b-file, DATA line, spreadsheet column or Git LFS pointer; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["show", "terms", "format", "output"])]
    check: Option<PathBuf>,
    /// How the terms are written [default: bfile]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,
    /// Write a file: .txt (a b-file), .csv, or .png or .svg (a plot)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Outcome {
    let options = args.engine.options();
    if args.output.is_none() {
        args.picture.check(false)?;
    }
    let file_name = args.check.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
    let word = match &args.query[..] {
        [] => file_name.as_deref(),
        [word] => Some(word.as_str()),
        _ => None,
    };
    let Some(id) = word.and_then(catalogue::a_number) else { return search(args, &options) };
    let entry = catalogue::entry(&id)?;
    match &args.check {
        Some(path) => check(entry, path, &options, args.json),
        None if args.show && args.json => stdout::json(&Summary::new(entry, args.terms, None)),
        None if args.show => show(entry, args.terms),
        None => give(entry, args, options),
    }
}

fn give(entry: &Entry, args: &Args, options: Options) -> Outcome {
    let (format, usual) = (args.format.map(Format::from), entry.default_terms());
    let fills_data = args.terms.is_none() && format == Some(Format::Data);
    let mut request =
        Request::terms(args.terms.unwrap_or(if fills_data { usual.min(listing::MOST_DATA_TERMS) } else { usual }));
    request.options = options;
    let (id, rule, list, offset) = (Some(entry.id.as_str()), &entry.rule_name()?, &entry.list, entry.offset);
    let (output, picture, json) = (args.output.as_deref(), &args.picture, args.json);
    Listing { id, rule, list, offset, format, fills_data, sized: false, output, picture, colour: Colour::INK, json }
        .print(entry.sequence(&request)?)?;
    match entry.length {
        _ if args.terms.is_some() || fills_data => {}
        Some(length) if length > usual => note(format!(
            "these are the first {} of the {} terms of {}; --terms {length} gives them all",
            grouped(usual),
            grouped(length),
            entry.id
        )),
        Some(_) => {}
        None => note(format!("these are the first {} terms of {}; --terms N gives more", grouped(usual), entry.id)),
    }
    Ok(())
}

fn show(entry: &Entry, terms: Option<u64>) -> Outcome {
    stdout::say(format!("{}: {}", entry.id, entry.description))?;
    let fields = [
        ("author", Some(entry.author.clone())),
        ("offset", Some(entry.offset.to_string())),
        ("length", entry.length.map(|length| format!("{} terms", grouped(length)))),
        ("formerly", entry.former_id.clone()),
        ("command", Some(entry.command(terms))),
        ("note", entry.note.clone()),
        ("source", Some(format!("https://oeis.org/{}", entry.id))),
    ];
    let rows: Vec<_> = fields.into_iter().filter_map(|(name, value)| Some(vec![name.to_owned(), value?])).collect();
    stdout::table(&rows, &[])
}

#[derive(Serialize)]
struct Summary<'a> {
    id: &'a str,
    description: &'a str,
    author: &'a str,
    offset: i64,
    length: Option<u64>,
    command: String,
    note: Option<&'a str>,
    /// Where the terms that were searched for start.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<i64>,
}

impl<'a> Summary<'a> {
    fn new(entry: &'a Entry, terms: Option<u64>, index: Option<i64>) -> Self {
        let Entry { id, description, author, offset, length, note, .. } = entry;
        Self {
            id,
            description,
            author,
            offset: *offset,
            length: *length,
            command: entry.command(terms),
            note: note.as_deref(),
            index,
        }
    }
}

fn search(args: &Args, options: &Options) -> Outcome {
    let flags = [
        ("--check", args.check.is_some()),
        ("--show", args.show),
        ("--format", args.format.is_some()),
        ("-o", args.output.is_some()),
    ];
    refuse_any(&flags, "needs one A-number, like `caracole oeis A392177`")?;
    let query = args.query.join(" ");
    let is_terms = query.contains(|c: char| c.is_ascii_digit()) && !query.contains(char::is_alphabetic);
    let found: Vec<Summary> = if is_terms {
        let terms = query
            .split([',', ' '])
            .map(|term| term.trim_end_matches('.'))
            .filter(|term| !term.is_empty())
            .map(number::<Term>);
        let found = containing(&terms.collect::<caracole::Result<Vec<_>>>()?, args.terms, options)?;
        found.into_iter().map(|(entry, index)| Summary::new(entry, None, Some(index))).collect()
    } else {
        refuse_any(&[("--terms", args.terms.is_some())], "needs an A-number, or terms to search for")?;
        catalogue::search(&args.query).into_iter().map(|entry| Summary::new(entry, None, None)).collect()
    };
    if args.json {
        stdout::json(&serde_json::json!({ "entries": found, "credit": catalogue::CREDIT }))?;
    } else {
        let index = |entry: &Summary| entry.index.map(|index| format!("from index {index}"));
        let row = |entry: &Summary| {
            [entry.id.to_owned()].into_iter().chain(index(entry)).chain([entry.description.to_owned()]).collect()
        };
        stdout::table(&found.iter().map(row).collect::<Vec<_>>(), &[])?;
    }
    if found.is_empty() {
        let further = is_terms && args.terms.is_none();
        note(if further {
            "no entry's first published terms hold these; --terms 10000 computes and searches more"
        } else {
            "no entry matches"
        });
        return Err(Failure::No);
    }
    Ok(())
}

/// With a depth, it also searches that many computed terms of each entry, or as many of them as are quick.
fn containing(sought: &[Term], depth: Option<u64>, options: &Options) -> Outcome<Vec<(&'static Entry, i64)>> {
    let Some(depth) = depth else { return Ok(catalogue::containing(sought)) };
    let mut found = Vec::new();
    for entry in catalogue::entries() {
        let mut request = Request::terms(entry.quick_terms(depth.min(entry.default_terms())));
        request.options = options.clone();
        let is_deeper = request.terms > Some(entry.published.len() as u64);
        let terms = if is_deeper { listing::gather(entry.sequence(&request)?)? } else { entry.published.clone() };
        found.extend(entry.index_of(sought, &terms).map(|index| (entry, index)));
    }
    Ok(found)
}

#[derive(Serialize)]
struct Checked<'a> {
    id: &'a str,
    agrees: bool,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

fn check(entry: &Entry, path: &Path, options: &Options, json: bool) -> Outcome {
    let claim = Claim::read(&files::read(path, LARGEST_FILE)?).map_err(|error| Failure::from(error).about(path))?;
    let shifted = match &claim {
        Claim::Terms { first: Some(first), terms } if *first > entry.offset => {
            terms.iter().zip(&entry.published).all(|(claimed, published)| claimed == published)
        }
        _ => false,
    };
    let verdict = listing::check(entry, claim, options)?;
    if json {
        stdout::json(&Checked { id: &entry.id, agrees: verdict.agrees(), verdict: &verdict })?;
    } else {
        stdout::say(format!("{}: {verdict}", entry.id))?;
    }
    if shifted && !verdict.agrees() {
        note(format!("the file opens with the entry's first terms; its indices should start at {}", entry.offset));
    }
    if verdict.agrees() { Ok(()) } else { Err(Failure::No) }
}
