//! `caracole oeis`.

use std::path::{Path, PathBuf};

use caracole::number::grouped;
use caracole::place::Options;
use caracole::sequence::catalogue::{self, Check, Entry};
use caracole::sequence::{Claim, Format, Request, Term};
use serde::Serialize;

use crate::args::{EngineArgs, number};
use crate::drawing::{PictureArgs, refuse_any};
use crate::failure::{Failure, Outcome};
use crate::listing::{self, Destination, FormatName, Listing, Subject};
use crate::progress::{self, note};
use crate::stdout;

const EXAMPLES: &str = "Examples:
  caracole oeis                              # list the catalogue
  caracole oeis queen hex                    # search by words
  caracole oeis 0,2,5,9,11                   # search by terms
  caracole oeis A392177 --show               # the entry, and the ordinary command for it
  caracole oeis A392177 -o b392177.txt       # write a b-file
  caracole oeis A392177 --format data        # the DATA line
  caracole oeis A392180 -o plot.png          # plot it
  caracole oeis A392177 --check b392177.txt  # check a file against the rule";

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
    /// Check a b-file, DATA line, OEIS entry, search result or Git LFS pointer; - is standard input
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
    let id = match &args.query[..] {
        [] => file_name.as_deref().and_then(catalogue::a_number),
        [word] => catalogue::a_number(word),
        _ => None,
    };
    let (claim, own_id) =
        args.check.as_deref().map(|path| listing::read_claim(path, id.as_deref(), &options)).transpose()?.unzip();
    let Some(id) = id.or(own_id.flatten().filter(|_| args.query.is_empty())) else { return search(args, &options) };
    let entry = catalogue::entry(&id)?;
    match claim {
        Some(claim) => check(entry, claim, &options, args.json),
        None if args.show && args.json => stdout::json(&Summary::new(entry, args.terms, None)),
        None if args.show => show(entry, args.terms),
        None => give(entry, args, options),
    }
}

fn give(entry: &Entry, args: &Args, options: Options) -> Outcome {
    let usual = entry.default_terms();
    let mut request = listing::request(args.terms, args.format, &options);
    let fills_data = request.fills_data;
    request.terms = args.terms.or(Some(request.terms.map_or(usual, |most| most.min(usual))));
    let to = Destination::new(args.output.as_deref(), &args.picture, args.json);
    let format = args.format.map(Format::from);
    Listing { id: Some(&entry.id), recipe: &entry.recipe()?, request, format, known: None, to }.print()?;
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
        let request = Request::terms(entry.quick_terms(depth.min(entry.default_terms()))).with(options);
        let terms = match request.terms > Some(entry.published.len() as u64) {
            true => progress::run(&mut entry.sequence(&request)?.collecting(size_of::<Term>() as u64))?.terms,
            false => entry.published.clone(),
        };
        found.extend(entry.index_of(sought, &terms).map(|index| (entry, index)));
    }
    Ok(found)
}

fn check(entry: &Entry, claim: Claim, options: &Options, json: bool) -> Outcome {
    let shifted = match &claim {
        Claim::Terms { first: Some(first), terms } if *first > entry.offset => {
            terms.iter().zip(&entry.published).all(|(claimed, published)| claimed == published)
        }
        _ => false,
    };
    let subject =
        Subject { id: Some(&entry.id), rule: &entry.recipe()?.rule_name()?, list: &entry.list, offset: entry.offset };
    let verdict = subject.check(Check::new(entry, claim, options)?, json)?;
    if shifted && !verdict.agrees() {
        note(format!("the file opens with the entry's first terms; its indices should start at {}", entry.offset));
    }
    if verdict.agrees() { Ok(()) } else { Err(Failure::No) }
}
