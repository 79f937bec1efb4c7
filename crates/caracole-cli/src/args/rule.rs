//! The ways to give a rule: pieces, a canonical name, a file or a preset. Flags override what those hold.

use std::path::{Path, PathBuf};

use caracole::picture::Palette;
use caracole::rule::{PlacementRule, Process, RuleSpec};

use super::number;
use crate::drawing::colour_names;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};

const LARGEST_RULE_FILE: u64 = 1_000_000;

pub fn read_rule(path: &Path) -> Outcome<RuleSpec> {
    RuleSpec::from_toml(&files::read(path, LARGEST_RULE_FILE)?).map_err(|error| Failure::from(error).about(path))
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rule")]
pub struct BoardArgs {
    /// The board; `caracole board` lists them [default: spiral]
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,
    /// Rotate the board anticlockwise
    #[arg(long, value_name = "DEGREES", value_parser = number::<i64>, allow_hyphen_values = true)]
    rotate: Option<i64>,
    /// Mirror the board in the x axis, before any rotation
    #[arg(long)]
    mirror: bool,
    /// The lowest label [default: 0]
    #[arg(long, value_name = "LABEL", value_parser = number::<u64>, allow_hyphen_values = true)]
    first: Option<u64>,
}

impl BoardArgs {
    pub fn apply(&self, spec: &mut RuleSpec) {
        if self.board.is_some() {
            (spec.board, spec.numbering) = (self.board.clone(), None);
        }
        spec.rotate = self.rotate.or(spec.rotate);
        spec.mirror |= self.mirror;
        spec.first = self.first.or(spec.first);
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rule")]
pub struct RuleArgs {
    /// A name (knight), leap (1,2), union (knight+wazir), Betza (WF), moves:1,2/-1,2 or code:8; or one rule:... name
    #[arg(value_name = "PIECE", help_heading = None::<&str>)]
    pieces: Vec<String>,
    /// Read the rule from a TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pieces", "preset"])]
    rule: Option<PathBuf>,
    /// Use a ready rule; `caracole presets` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "pieces")]
    preset: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// Also write the rule to a TOML file
    #[arg(long, value_name = "FILE")]
    save_rule: Option<PathBuf>,
}

impl RuleArgs {
    pub fn spec(&self) -> Outcome<RuleSpec> {
        let mut spec = match (&self.rule, &self.preset) {
            (Some(path), _) => read_rule(path)?,
            (_, Some(name)) => RuleSpec::preset(name)?,
            _ => RuleSpec::from_words(&self.pieces)?,
        };
        self.board.apply(&mut spec);
        Ok(spec)
    }

    /// Writes `--save-rule`, if it was given. Call this once the rule has been checked.
    pub fn save(&self, spec: &RuleSpec, process: Process) -> Outcome {
        let Some(path) = &self.save_rule else { return Ok(()) };
        let mut spec = spec.clone();
        spec.process = Some(process);
        OutputFile::create(path)?.finish(|file| file.write_all(spec.to_toml().as_bytes()))
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rule")]
pub struct PlacementArgs {
    #[command(flatten)]
    rule: RuleArgs,
    /// Who bars whom, like 011,001,100: digit j of group i says that army i bars army j [default: all bar all others]
    #[arg(long, value_name = "MATRIX")]
    bars: Option<String>,
}

impl PlacementArgs {
    /// The checked rule, and the colours that its file asks for.
    pub fn checked(&self) -> Outcome<(PlacementRule, Vec<String>)> {
        self.recoloured(None)
    }

    /// The same, for a command that has `--colours`.
    pub fn recoloured(&self, colours: Option<&str>) -> Outcome<(PlacementRule, Vec<String>)> {
        let mut spec = self.rule.spec()?;
        spec.bars = self.bars.clone().or(spec.bars);
        let rule = spec.placement_rule()?;
        recolour(&mut spec, colours)?;
        self.rule.save(&spec, Process::Place)?;
        Ok((rule, spec.colours))
    }
}

/// Puts `--colours`, one for each piece, in place of the rule's own.
pub fn recolour(spec: &mut RuleSpec, colours: Option<&str>) -> Outcome {
    let Some(colours) = colours.map(colour_names) else { return Ok(()) };
    let (given, pieces) = (colours.len(), spec.pieces.len());
    if given > pieces {
        return Err(Failure::Input(format!("--colours names {given} colours; give at most {pieces}, one an army")));
    }
    Palette::with_colours(&colours)?;
    spec.colours = colours;
    Ok(())
}
