//! Filtering, sorting and exporting.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use caracole::number::grouped;
use caracole::pattern::{Kind, ScanVerdict};
use caracole_survey::{Format, Query, Sort, Survey, Verdict, kind_named, scan_named};

use crate::args::{MemoryArgs, number};
use crate::failure::Outcome;
use crate::files::{self, OutputFile};
use crate::progress::{self, note};

#[derive(Debug, clap::Args)]
#[command(after_help = super::COLUMNS)]
pub struct ListArgs {
    /// The survey's database
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Write a table (.csv, .jsonl), a contact sheet (.png, .svg) or a gallery (.html)
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["format", "json"])]
    output: Option<PathBuf>,
    /// Print the table as csv or jsonl
    #[arg(long, value_name = "FORMAT", value_parser = ["csv", "jsonl"], ignore_case = true, conflicts_with = "json")]
    format: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filter and order")]
struct QueryArgs {
    /// Any of regular, mixed, irregular and failed, separated by commas
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    verdict: Vec<Verdict>,
    /// Any of periodic, settling, self-similar, chaotic and sparse, separated by commas
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = kind_named)]
    kind: Vec<Kind>,
    /// Only rules in which this army leads, counted from 1
    #[arg(long, value_name = "ARMY", value_parser = clap::value_parser!(u32).range(1..))]
    leader: Option<u32>,
    /// What the notebook's scans found: any of strong, cross, diagonal and none
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', value_parser = scan_named)]
    scan: Vec<ScanVerdict>,
    /// The notebook's "no pattern detected": the same as --scan none
    #[arg(long, conflicts_with = "scan")]
    no_pattern: bool,
    /// Only rules with a proof
    #[arg(long, conflicts_with = "unproved")]
    proved: bool,
    /// Only rules without one
    #[arg(long)]
    unproved: bool,
    /// Only rules in which some army has this piece
    #[arg(long, value_name = "PIECE")]
    piece: Option<String>,
    /// What comes first: number, settled (latest to settle), sectors (most), order (most changed by turn order),
    /// disorder (least tiled), period (longest proved), kind or leader
    #[arg(long, value_name = "ORDER", default_value = "number")]
    sort: Sort,
    /// Reverse the order
    #[arg(long)]
    reverse: bool,
    /// At most N rules
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    limit: Option<u64>,
    /// Leave out the first N
    #[arg(long, value_name = "N", value_parser = number::<u64>, allow_hyphen_values = true)]
    skip: Option<u64>,
}

impl QueryArgs {
    fn query(&self) -> Query {
        let mut query = Query::default();
        query.verdicts = self.verdict.clone();
        query.kinds = self.kind.clone();
        query.leader = self.leader;
        query.scans = if self.no_pattern { vec![ScanVerdict::None] } else { self.scan.clone() };
        query.proved = (self.proved || self.unproved).then_some(self.proved);
        query.piece = self.piece.clone();
        query.sort = self.sort;
        query.reverse = self.reverse;
        query.limit = self.limit;
        query.skip = self.skip.unwrap_or(0);
        query
    }
}

pub fn run(args: &ListArgs) -> Outcome {
    let mut survey = Survey::open(&args.file)?;
    let query = args.query.query();
    let memory = args.memory.options().account();
    if let Some(path) = &args.output {
        let format = files::format(path, &Format::EXTENSIONS)?;
        let mut file = OutputFile::create(path)?;
        let count = progress::run(&mut survey.export(&query, format, memory, &mut file))?;
        file.commit()?;
        note(format!("wrote {} to {}", grouped(count), path.display()));
        return Ok(());
    }
    let format = match &args.format {
        Some(name) => Format::named(name)?,
        None if args.json => Format::Json,
        None => Format::Text,
    };
    let mut out = BufWriter::new(io::stdout());
    progress::run(&mut survey.export(&query, format, memory, &mut out))?;
    Ok(out.flush()?)
}
