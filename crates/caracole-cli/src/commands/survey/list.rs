//! Filtering, sorting and exporting.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use caracole::number::grouped;
use caracole::pattern::ScanVerdict;
use caracole_survey::{Format, Query, Row, Sort, Survey, Verdict, scan_named};
use serde::Serialize;

use crate::args::number;
use crate::failure::Outcome;
use crate::files::{self, OutputFile};
use crate::progress::{Meter, note};
use crate::stdout;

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
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filter and order")]
struct QueryArgs {
    /// Any of regular, mixed, irregular and failed, separated by commas
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    verdict: Vec<Verdict>,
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
    /// disorder (least tiled) or period (longest proved)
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
        query.scans = if self.no_pattern { vec![ScanVerdict::None] } else { self.scan.clone() };
        query.proved = (self.proved || self.unproved).then_some(self.proved);
        (query.piece, query.sort, query.reverse) = (self.piece.clone(), self.sort, self.reverse);
        (query.limit, query.skip) = (self.limit, self.skip.unwrap_or(0));
        query
    }
}

#[derive(Serialize)]
struct Page {
    /// How many pass the filter, on this page or not.
    count: u64,
    rows: Vec<Row>,
}

pub fn run(args: &ListArgs) -> Outcome {
    let (survey, query) = (Survey::open(&args.file)?, args.query.query());
    let export = |format: Format, out: &mut dyn Write| {
        let mut meter = Meter::new("rules");
        survey.export(&query, format, out, |done, total| meter.update(done, Some(total)))
    };
    if let Some(path) = &args.output {
        let (format, mut file) = (files::format(path, &Format::EXTENSIONS)?, OutputFile::create(path)?);
        let count = export(format, &mut file)?;
        file.commit()?;
        note(format!("wrote {} to {}", grouped(count), path.display()));
        return Ok(());
    }
    match &args.format {
        Some(format) => {
            let mut out = BufWriter::new(io::stdout().lock());
            export(Format::named(format)?, &mut out)?;
            Ok(out.flush()?)
        }
        None if args.json => stdout::json(&Page { count: survey.count(&query)?, rows: survey.rows(&query)? }),
        None => {
            let titles = ["rule", "radius", "verdict", "scan", "sectors", "settled", "order", "proof"];
            let lines = survey.stream(&query)?.map(|row| row.map(cells));
            let table = [Ok(titles.map(str::to_owned).to_vec())].into_iter().chain(lines);
            stdout::table(&table.collect::<Result<Vec<_>, _>>()?, &[1, 4, 5, 6])
        }
    }
}

fn cells(row: Row) -> Vec<String> {
    let proof = row.proof_ring.zip(row.proof_period);
    let proof = proof.map(|(ring, period)| format!("ring {}, period {}", grouped(ring), grouped(period)));
    let cells = [
        Some(row.rule),
        Some(grouped(row.radius)),
        Some(row.verdict.name().to_owned()),
        row.scan.map(|scan| scan.name().to_owned()),
        row.sector_count.map(grouped),
        row.settled_ring.map(grouped),
        row.order_change.map(|share| format!("{:.1}%", 100.0 * share)),
        proof.or(row.error.map(|error| format!("failed: {error}"))),
    ];
    cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned())).to_vec()
}
