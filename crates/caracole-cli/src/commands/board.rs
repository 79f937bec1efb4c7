//! `caracole board`.

use std::path::PathBuf;

use caracole::board::{Board, Cell, Label};
use caracole::picture::{BoardChart, Highlight};
use caracole::rule::RuleSpec;
use serde::Serialize;
use serde_json::json;

use crate::args::{BoardArgs, MemoryArgs, is_file, number, read_rule};
use crate::drawing::{PictureArgs, PictureFile};
use crate::failure::Outcome;
use crate::listing::{Destination, ListArgs};
use crate::stdout;

const EXAMPLES: &str = "\
Examples:
  caracole board                              # list the boards
  caracole board hex --radius 3 -o hex.svg
  caracole board spiral --cell -3,5
  caracole board spiral --first 1 --radius 200 --highlight 'prime(label)' -o ulam.png
  caracole board spiral --list x --terms 75
  caracole board examples/chessboard.toml";

const DRAWING: [&str; 4] = ["radius", "highlight", "output", "list"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board, or a rule file or rule:... name that holds one; with no arguments, list the boards
    #[arg(value_name = "BOARD", conflicts_with_all = ["board", "rule"])]
    name: Option<String>,
    /// Print the label of this cell
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with = "label", conflicts_with_all = DRAWING)]
    cell: Option<Cell>,
    /// Print the cell of this label
    #[arg(long, value_name = "N", value_parser = number::<Label>, allow_hyphen_values = true, conflicts_with_all = DRAWING)]
    label: Option<Label>,
    /// Draw rings 0 to R [default: some fifty cells]
    #[arg(long, value_name = "R", value_parser = number::<u64>, allow_hyphen_values = true, conflicts_with = "list")]
    radius: Option<u64>,
    /// Mark the cells that pass a test, like 'square(label)'; up to four times, each in its own colour
    #[arg(long, value_name = "TEST", allow_hyphen_values = true, conflicts_with = "list")]
    highlight: Vec<String>,
    /// Draw to a .png or .svg file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Take the board from a rule file
    #[arg(long, value_name = "FILE", help_heading = "Rule")]
    rule: Option<PathBuf>,
    #[command(flatten)]
    flags: BoardArgs,
    #[command(flatten)]
    terms: ListArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

/// A cell with its numbers.
#[derive(Serialize)]
struct Numbered {
    label: Label,
    x: i64,
    y: i64,
    ring: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    domino: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digit: Option<u128>,
}

impl Numbered {
    fn new(board: &Board, label: Label, cell: Cell) -> Self {
        let second = |name| board.overlay_number(cell).filter(|_| board.name() == name);
        Self { label, x: cell.x, y: cell.y, ring: board.ring(cell), domino: second("domino"), digit: second("digits") }
    }
}

#[derive(Serialize)]
struct Conversion<'a> {
    board: &'a str,
    #[serde(flatten)]
    cell: Numbered,
}

#[derive(Serialize)]
struct Rings<'a> {
    board: &'a str,
    radius: u64,
    cells: Vec<Numbered>,
    highlights: &'a [Highlight],
}

pub fn run(args: &Args) -> Outcome {
    let spec = args.spec()?;
    let board = spec.checked_board()?;
    if let Some(recipe) = args.terms.recipe(None, &spec)? {
        let to = Destination::new(args.output.as_deref(), &args.picture, args.json);
        return args.terms.run(recipe, None, &args.memory.options(), to);
    }
    board.draw_on(&args.memory.options().account());
    args.picture.check(args.output.is_some())?;
    let draws = args.radius.is_some() || !args.highlight.is_empty() || args.output.is_some();
    match (args.cell, args.label) {
        (Some(cell), _) => convert(&board, board.require_label(cell)?, cell, args.json),
        (_, Some(label)) => convert(&board, label, board.require_cell(label)?, args.json),
        _ if draws || args.rule.is_some() || spec != RuleSpec::default() => draw(&board, args),
        _ => catalogue(args.json),
    }
}

impl Args {
    fn spec(&self) -> Outcome<RuleSpec> {
        let mut spec = self.rule.as_deref().map_or_else(|| Ok(RuleSpec::default()), read_rule)?;
        if let Some(name) = &self.name {
            spec = RuleSpec::from_words(&[name])?;
            // Only a canonical name says which process it is for.
            if spec.process.is_none() && is_file(name) {
                spec = read_rule(name.as_ref())?;
            } else if spec.process.is_none() {
                spec.board = spec.pieces.pop();
            }
        }
        self.flags.apply(&mut spec)?;
        Ok(spec)
    }
}

fn catalogue(json: bool) -> Outcome {
    if json {
        let boards = Board::catalogue().map(|(name, description)| json!({ "name": name, "description": description }));
        return stdout::json(&json!({ "boards": boards.collect::<Vec<_>>() }));
    }
    let rows = Board::catalogue().map(|(name, description)| vec![name.to_owned(), description.to_owned()]);
    stdout::table(&rows.collect::<Vec<_>>(), &[])
}

fn convert(board: &Board, label: Label, cell: Cell, json: bool) -> Outcome {
    let numbered = Numbered::new(board, label, cell);
    if json {
        return stdout::json(&Conversion { board: board.name(), cell: numbered });
    }
    let domino = numbered.domino.map(|number| format!(", on domino {number}"));
    let second = domino.or(numbered.digit.map(|digit| format!(", with the digit {digit}"))).unwrap_or_default();
    stdout::say(format!("label {label} is cell {cell}, on ring {}{second}", numbered.ring))
}

fn draw(board: &Board, args: &Args) -> Outcome {
    let file = args.output.as_deref().map(PictureFile::create).transpose()?;
    let mut chart = BoardChart::new(board, args.radius)?;
    args.highlight.iter().try_for_each(|test| chart.highlight(test))?;
    if let Some(file) = file {
        let layout = chart.layout();
        file.save(chart.scene(args.picture.sized(layout, layout.scale().into()))?, &args.picture)?;
    }
    if args.json {
        let cells = chart.cells().iter().map(|&(label, cell)| Numbered::new(board, label, cell)).collect();
        return stdout::json(&Rings {
            board: board.name(),
            radius: chart.radius(),
            cells,
            highlights: chart.highlights(),
        });
    }
    if args.output.is_none() { stdout::say(chart.text()) } else { Ok(()) }
}
