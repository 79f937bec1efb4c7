//! The ways to give a rule: pieces, a canonical name, a file or a preset. Flags override what those hold.

use std::path::{self, Path, PathBuf};

use caracole::bad_input;
use caracole::board::Board;
use caracole::picture::Palette;
use caracole::rule::{Key, PlacementRule, Process, RuleSpec, Topic, WalkRule};

use crate::drawing::colour_names;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::note;

const LARGEST_RULE_FILE: u64 = 1_000_000;

const LARGEST_TABLE_FILE: u64 = 100_000_000;

pub fn read_rule(path: &Path) -> Outcome<RuleSpec> {
    let about = |error| Failure::from(error).about(path);
    let (mut spec, notes) = RuleSpec::from_toml_with_notes(&files::read(path, LARGEST_RULE_FILE)?).map_err(about)?;
    notes.iter().for_each(|remark| note(format!("note: {}: {remark}", path.display())));
    spec.move_tables(|table| path.with_file_name(table).display().to_string()).map_err(about)?;
    Ok(spec)
}

/// Reads the files that a rule's tables name.
pub fn read_tables(spec: &mut RuleSpec) -> caracole::Result<()> {
    spec.read_tables(|path| files::read(Path::new(path), LARGEST_TABLE_FILE).map_err(|failure| bad_input!("{failure}")))
}

/// Whether a board is given as a file, and not by name.
pub fn is_file(board: &str) -> bool {
    Board::named(board).is_err() && (board.contains(['.', '/', '\\']) || Path::new(board).is_file())
}

/// A flag for each key of one topic.
#[derive(Debug)]
pub struct KeyFlags<const TOPIC: u8>(Vec<(&'static Key, Option<String>)>);

pub type BoardArgs = KeyFlags<{ Topic::Board as u8 }>;
pub type ArmyArgs = KeyFlags<{ Topic::Placement as u8 }>;
pub type WalkArgs = KeyFlags<{ Topic::Walk as u8 }>;

impl<const TOPIC: u8> KeyFlags<TOPIC> {
    fn keys() -> impl Iterator<Item = &'static Key> {
        Key::all().filter(|key| key.topic as u8 == TOPIC)
    }

    pub fn apply(&self, spec: &mut RuleSpec) -> Outcome {
        let mut changes = self.0.clone();
        let names_a_file =
            |(key, value): &mut (&Key, Option<String>)| key.name == "board" && value.as_deref().is_some_and(is_file);
        if let Some((_, Some(path))) = changes.extract_if(.., names_a_file).next() {
            spec.take_board(&read_rule(Path::new(&path))?)?;
        }
        spec.amend(&changes)?;
        Ok(read_tables(spec)?)
    }
}

impl<const TOPIC: u8> clap::Args for KeyFlags<TOPIC> {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Self::keys().map(|key| {
            let heading = if key.topic == Topic::Walk { "Walk" } else { "Rule" };
            let flag = clap::Arg::new(key.name).long(key.name).help(key.help()).help_heading(heading);
            match key.value {
                Some(value) if key.name == "table" => flag.value_name(value).action(clap::ArgAction::Append),
                Some(value) => flag.value_name(value).allow_hyphen_values(true),
                None => flag.action(clap::ArgAction::Set).num_args(0).default_missing_value(""),
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<const TOPIC: u8> clap::FromArgMatches for KeyFlags<TOPIC> {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: &'static Key| {
            Some((key, Some(matches.get_many::<String>(key.name)?.cloned().collect::<Vec<_>>().join(","))))
        };
        Ok(Self(Self::keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rule")]
pub struct RuleArgs {
    /// A name (knight), leap (1,2), union (knight+wazir), Betza (WF), moves:1,2/-1,2 or code:8; or one rule:... name
    #[arg(value_name = "PIECE", help_heading = None::<&str>)]
    pieces: Vec<String>,
    /// Read the rule from a TOML file; pieces and flags beside it replace its own
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    rule: Option<PathBuf>,
    /// Use a ready rule; `caracole presets` lists them
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// Also write the rule to a TOML file
    #[arg(long, value_name = "FILE")]
    save_rule: Option<PathBuf>,
}

impl RuleArgs {
    pub fn spec(&self) -> Outcome<RuleSpec> {
        let typed = RuleSpec::from_typed_words(&self.pieces)?;
        let mut spec = match (&self.rule, &self.preset) {
            (None, None) => typed.clone(),
            _ if typed.process.is_some() => {
                return Err(Failure::Input("a rule:... name is a whole rule; leave out --rule and --preset".into()));
            }
            (Some(path), _) => read_rule(path)?,
            (_, Some(name)) => RuleSpec::preset(name)?,
        };
        if !typed.pieces.is_empty() {
            spec.pieces = typed.pieces;
        }
        self.board.apply(&mut spec)?;
        Ok(spec)
    }

    /// Writes `--save-rule`, if it was given. Call this once the rule has been checked.
    pub fn save(&self, spec: &RuleSpec, process: Process) -> Outcome {
        let Some(path) = &self.save_rule else { return Ok(()) };
        let mut spec = spec.clone();
        spec.process = Some(process);
        // A rule file finds its tables from its own folder.
        let folder = path::absolute(path)?.with_file_name("");
        spec.move_tables(|table| {
            let table = path::absolute(table).unwrap_or_else(|_| table.into());
            table.strip_prefix(&folder).unwrap_or(&table).display().to_string()
        })?;
        OutputFile::create(path)?.finish(|file| file.write_all(spec.to_toml().as_bytes()))
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rule")]
pub struct PlacementArgs {
    #[command(flatten)]
    rule: RuleArgs,
    #[command(flatten)]
    armies: ArmyArgs,
}

impl PlacementArgs {
    /// The rule, if its name, file or preset says that it is a walk.
    pub fn walk(&self) -> Outcome<Option<WalkRule>> {
        let mut spec = self.rule.spec()?;
        if spec.process != Some(Process::Walk) {
            return Ok(None);
        }
        self.armies.apply(&mut spec)?;
        let rule = spec.walk_rule()?;
        self.rule.save(&spec, Process::Walk)?;
        Ok(Some(rule))
    }

    /// The checked rule, and the colours that its file asks for.
    pub fn checked(&self) -> Outcome<(PlacementRule, Palette)> {
        self.recoloured(|_| Ok(()))
    }

    /// The same, for a command whose flags can change the colours.
    pub fn recoloured(&self, recolour: impl FnOnce(&mut RuleSpec) -> Outcome) -> Outcome<(PlacementRule, Palette)> {
        let mut spec = self.rule.spec()?;
        self.armies.apply(&mut spec)?;
        let rule = spec.placement_rule()?;
        recolour(&mut spec)?;
        let palette = Palette::of(&spec)?;
        self.rule.save(&spec, Process::Place)?;
        Ok((rule, palette))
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
