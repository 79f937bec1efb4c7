//! A sweep as a table: one row a walk, printed as soon as it is known.

use std::io::{self, Write};

use caracole::proof::endless;
use caracole::rule::{Process, RuleSpec};
use caracole::walk::{Family, Member};
use serde_json::json;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress;
use crate::stdout::JsonArray;

/// The columns after the parameters, and how wide they are on the terminal.
const COLUMNS: [(&str, usize); 6] = [("cells", 11), ("moves", 11), ("last", 11), ("x", 7), ("y", 7), ("state", 0)];
const PARAMETER_WIDTH: usize = 4;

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
    let mut walks = args.json.then(|| JsonArray::new("walks"));
    let mut write = |row: Vec<String>| match &mut file {
        Some(file) => writeln!(file, "{}", row.join(",")),
        None if args.json => Ok(()),
        None => writeln!(io::stdout(), "{}", aligned(&row)),
    };
    write(family.names().chain(COLUMNS.map(|(name, _)| name)).map(str::to_owned).collect())?;
    let mut comma = "";
    let take = |member: Member| {
        if let Some(walks) = &mut walks {
            walks.write_all(std::mem::replace(&mut comma, ",\n    ").as_bytes())?;
            serde_json::to_writer(&mut *walks, &member.report()).map_err(io::Error::from)?;
        }
        Ok(write(row(&member))?)
    };
    progress::run(&mut endless::sweep(family.clone(), &args.plan(), &args.engine.options()).feeding(take))?;
    file.map(OutputFile::commit).transpose()?;
    let table = json!({ "rule": family.name(), "parameters": family.names().collect::<Vec<_>>() });
    walks.map_or(Ok(()), |mut walks| writeln!(walks).map_err(Failure::from).and_then(|()| walks.print_within(&table)))
}

fn row(Member { values, outcome, .. }: &Member) -> Vec<String> {
    let last = outcome.last;
    let numbers =
        [outcome.cells_visited.into(), outcome.moves.into(), last.label as i128, last.x.into(), last.y.into()];
    values.iter().chain(&numbers).map(i128::to_string).chain([outcome.state().to_owned()]).collect()
}

fn aligned(row: &[String]) -> String {
    let widths = std::iter::repeat_n(PARAMETER_WIDTH, row.len() - COLUMNS.len()).chain(COLUMNS.map(|(_, width)| width));
    row.iter().zip(widths).map(|(text, width)| format!("{text:>width$}")).collect::<Vec<_>>().join("  ")
}
