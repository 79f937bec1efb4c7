//! A sweep as a table: one row a walk, printed as soon as it is known.

use std::io::Write;

use caracole::Status;
use caracole::rule::Process;
use caracole::rule::RuleSpec;
use caracole::walk::{Family, Member, Run, Sweep};
use serde::Serialize;

use super::Args;
use super::single::Report;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::Meter;
use crate::stdout;

/// The columns after the parameters, and how wide they are on the terminal.
const COLUMNS: [(&str, usize); 6] = [("cells", 11), ("moves", 11), ("last", 11), ("x", 7), ("y", 7), ("state", 0)];
const PARAMETER_WIDTH: usize = 4;

/// JSON is printed whole, so it holds no more walks.
const MOST_JSON_WALKS: usize = 1_000_000;

#[derive(Serialize)]
struct Table<'a> {
    rule: String,
    parameters: Vec<&'a str>,
    walks: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    values: &'a [i128],
    #[serde(flatten)]
    report: Report<'a>,
}

pub fn run(args: &Args, spec: &RuleSpec) -> Outcome {
    let family = Family::new(spec, &args.sweep)?;
    args.picture.check(false)?;
    args.film.open(None)?;
    if family.is_endless() && (args.json || args.output.is_some()) {
        return Err(Failure::Input(
            "an endless sweep never completes its output; give it an end, like n=1..100".into(),
        ));
    }
    args.output.as_deref().map(|path| files::format(path, &[("csv", ())])).transpose()?;
    let mut file = args.output.as_deref().map(OutputFile::create).transpose()?;
    args.rule.save(spec, Process::Walk)?;
    let mut write = |row: Vec<String>| match &mut file {
        Some(file) => Ok(writeln!(file, "{}", row.join(","))?),
        None if args.json => Ok(()),
        None => stdout::say(aligned(&row)),
    };
    write(family.names().chain(COLUMNS.map(|(name, _)| name)).map(str::to_owned).collect())?;
    let mut sweep = Sweep::new(family.clone(), args.plan().limit(&family.first()?), &args.engine.options());
    let (mut members, mut meter, mut status) = (Vec::new(), Meter::new("walks"), Status::Running);
    while status == Status::Running {
        let known = members.len();
        let advanced = sweep.advance(Run::SLICE, &mut members);
        members[known..].iter().try_for_each(|member| write(row(member)))?;
        members.retain(|_| args.json);
        if members.len() > MOST_JSON_WALKS {
            return Err(Failure::Failed("--json holds at most 1,000,000 walks; use -o FILE.csv".into()));
        }
        status = advanced?;
        let (done, total) = sweep.progress();
        meter.update(done, total)?;
    }
    file.map(OutputFile::commit).transpose()?;
    if args.json { print_json(&family, &members) } else { Ok(()) }
}

fn row(Member { values, outcome, .. }: &Member) -> Vec<String> {
    let last = outcome.last;
    let numbers =
        [outcome.cells_visited.into(), outcome.moves.into(), last.label as i128, last.x.into(), last.y.into()];
    let state = if outcome.trapped { "trapped" } else { "still moving" };
    values.iter().chain(&numbers).map(i128::to_string).chain([state.to_owned()]).collect()
}

fn aligned(row: &[String]) -> String {
    let widths = std::iter::repeat_n(PARAMETER_WIDTH, row.len() - COLUMNS.len()).chain(COLUMNS.map(|(_, width)| width));
    row.iter().zip(widths).map(|(text, width)| format!("{text:>width$}")).collect::<Vec<_>>().join("  ")
}

fn print_json(family: &Family, members: &[Member]) -> Outcome {
    let rows =
        members.iter().map(|member| Row { values: &member.values, report: Report::new(&member.rule, &member.outcome) });
    stdout::json(&Table { rule: family.name(), parameters: family.names().collect(), walks: rows.collect() })
}
