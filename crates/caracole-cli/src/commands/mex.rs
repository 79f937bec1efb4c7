//! `caracole mex`.

use std::io::Write;
use std::path::{Path, PathBuf};

use caracole::Memory;
use caracole::board::{Grid, Label, Span};
use caracole::mex::{Run, Table, Value};
use caracole::number::grouped;
use caracole::picture::{Palette, Settings};
use caracole::place::Size;
use caracole::rule::MexRule;
use caracole::rule::Process;
use serde_json::json;

use crate::args::{EngineArgs, RuleArgs, SizeArgs};
use crate::drawing::{PictureArgs, PictureFile, StyleArgs, colour_names, refuse_any};
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::listing::refuse_b_file;
use crate::listing::{Destination, ListArgs};
use crate::progress;
use crate::stdout;

/// Up to this radius the values are printed as they lie.
const LARGEST_PRINTED: u64 = 12;
/// Up to this many different values are counted in the text.
const MOST_COUNTED: usize = 32;

const EXAMPLES: &str = "Examples:
  caracole mex knight --radius 5
  caracole mex queen --radius 500 -o queens.png
  caracole mex queen --board antidiagonal --list values --terms 100
  caracole mex knight --list value:4 --terms 20";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("rounds", |rounds| rounds.hide(true)))]
pub struct Args {
    /// Write the values: .png, .svg or .pdf (a picture), .npy (an array) or .csv (label, x, y and value)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleArgs,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    style: StyleArgs,
    /// The colours of values 0, 1, 2, ..., repeated as needed [default: from violet at 0 to yellow at the highest]
    #[arg(long, alias = "colors", value_name = "LIST", help_heading = "Picture")]
    colours: Option<String>,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Picture,
    Npy,
    Csv,
}

const KINDS: [(&str, Kind); 5] =
    [("png", Kind::Picture), ("pdf", Kind::Picture), ("svg", Kind::Picture), ("npy", Kind::Npy), ("csv", Kind::Csv)];

pub fn run(args: &Args) -> Outcome {
    let mut spec = args.rule.spec()?;
    args.style.apply(&mut spec);
    spec.colours = args.colours.as_deref().map_or(spec.colours, colour_names);
    let settings = args.style.settings(Palette::of(&spec)?, &args.picture, args.output.as_deref());
    let (rule, options) = (spec.mex_rule()?, args.engine.options());
    let (list, output) = (args.list.recipe(Some(Process::Mex), &spec)?, args.output.as_deref());
    refuse_b_file(output.filter(|_| list.is_none()), "values")?;
    let kind = output.filter(|_| list.is_none()).map(|path| files::format(path, &KINDS)).transpose()?;
    let stray_colours = args.colours.is_some() && kind != Some(Kind::Picture);
    refuse_any(&[("--colours", stray_colours)], "is for a picture of the board; add -o FILE.png, with no --list")?;
    args.style.check(kind == Some(Kind::Picture))?;
    args.rule.save(&spec, Process::Mex)?;
    if let Some(list) = list {
        return args.list.run(list, args.size.given(), &options, Destination::new(output, &args.picture, args.json));
    }
    args.picture.check(kind == Some(Kind::Picture))?;
    let size =
        args.size.given().ok_or_else(|| Failure::Input("the size is missing; add --radius R or --cells N".into()))?;
    let mut job = Labelling { run: Run::with_options(&rule, size, &options)?, rule, size, memory: options.account() };
    let mut printed = None;
    match kind.zip(output) {
        Some((Kind::Picture, path)) => job.draw(path, &args.picture, &settings)?,
        Some((Kind::Csv, path)) => job.write_csv(OutputFile::create(path)?)?,
        Some((Kind::Npy, path)) => {
            let (file, table) = (OutputFile::create(path)?, job.table()?);
            let table = job.fill(table)?;
            file.finish(|out| table.write_npy(out))?;
        }
        None if job.radius() <= LARGEST_PRINTED => printed = Some(job.fill(job.table()?)?),
        None => job.feed(|_, _| Ok(()))?,
    }
    if args.json { job.print_json() } else { job.print_text(printed.as_ref()) }
}

struct Labelling {
    rule: MexRule,
    size: Size,
    memory: Memory,
    run: Run,
}

impl Labelling {
    fn radius(&self) -> u64 {
        self.size.radius(self.rule.board()).unwrap_or(0)
    }

    fn feed(&mut self, sink: impl FnMut(&Span, &[Value]) -> caracole::Result<()>) -> Outcome {
        progress::run(&mut self.run.feeding(sink))
    }

    fn table(&self) -> Outcome<Table> {
        Ok(Table::new(self.rule.board(), self.size, self.memory.clone())?)
    }

    fn fill(&mut self, mut table: Table) -> Outcome<Table> {
        progress::run(&mut self.run.filling(&mut table))?;
        Ok(table)
    }

    fn draw(&mut self, path: &Path, picture: &PictureArgs, settings: &Settings) -> Outcome {
        let file = PictureFile::create(path)?;
        let table = self.table()?;
        table.layout(settings)?;
        file.save(self.fill(table)?.scene(&self.rule, self.radius(), settings)?, picture)
    }

    fn write_csv(&mut self, mut file: OutputFile) -> Outcome {
        writeln!(file, "label,x,y,value")?;
        self.feed(|span, values| {
            for (at, value) in values.iter().enumerate() {
                writeln!(file, "{},{},{},{value}", span.label + at as Label, span.cell(at).x, span.cell(at).y)?;
            }
            Ok(())
        })?;
        file.commit()
    }

    fn cells(&self) -> u64 {
        self.run.counts().iter().sum()
    }

    fn highest(&self) -> usize {
        self.run.counts().len().saturating_sub(1)
    }

    fn print_json(&self) -> Outcome {
        stdout::json(&json!({
            "rule": self.rule.name(),
            "radius": self.radius(),
            "cells": self.cells(),
            "highest": self.highest(),
            "counts": self.run.counts(),
        }))
    }

    fn print_text(&self, table: Option<&Table>) -> Outcome {
        stdout::say(format!("{}: moves {}", self.rule.name(), self.rule.piece().vectors()))?;
        stdout::say(format!("{} cells, with values 0 to {}", grouped(self.cells()), grouped(self.highest())))?;
        if let Some(table) = table {
            return print_table(table);
        }
        let row = |(value, count)| vec![grouped(count), format!("of value {value}")];
        let rows: Vec<_> = self.run.counts().iter().enumerate().map(row).collect();
        if rows.len() <= MOST_COUNTED { stdout::table(&rows, &[0]) } else { Ok(()) }
    }
}

fn print_table(table: &Table) -> Outcome {
    // An even width lets rows of hexagons shift by half a cell.
    let is_hex = table.board().grid() == Grid::Hex;
    let width = (table.highest().to_string().len() + 2).next_multiple_of(if is_hex { 2 } else { 1 });
    let text = |&value: &Value| if value == Table::OUTSIDE { " ".repeat(width) } else { format!("{value:width$}") };
    let line = |(number, row): (usize, &[Value])| {
        " ".repeat(if is_hex { number * width / 2 } else { 0 }) + &row.iter().map(text).collect::<String>()
    };
    let lines: Vec<String> = table.rows().enumerate().map(line).filter(|line| !line.trim().is_empty()).collect();
    let margin = lines.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines.iter().try_for_each(|line| stdout::say(line[margin..].trim_end()))
}
