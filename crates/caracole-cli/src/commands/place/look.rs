//! The flags that say what a picture of a placement shows.

use caracole::board::{Cell, Rect};
use caracole::picture::{Colour, Look, Settings};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::args::number;
use crate::drawing::refuse_any;
use crate::failure::Outcome;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct LookArgs {
    /// Show only the rectangle between two corners; without a size, the run goes just far enough
    #[arg(long, value_name = "X,Y,X,Y", value_parser = rectangle, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// On hexagons, cut the slanted crop down to the largest upright rectangle inside it
    #[arg(long, requires = "crop")]
    upright: bool,
    /// Write the rule, the size and the key under the picture, as on a poster
    #[arg(long)]
    caption: bool,
    /// The armies' colours in turn order, like black,teal,'#f0a000'
    #[arg(long, alias = "colors", value_name = "LIST")]
    pub colours: Option<String>,
    /// The colour of cells that may yet be taken [default: grey]
    #[arg(long, alias = "undecided-color", value_name = "COLOUR")]
    undecided_colour: Option<Colour>,
    /// How cells are drawn [default: auto]
    #[arg(long, value_parser = looks(), ignore_case = true)]
    look: Option<Look>,
    /// Leave the labels off a board
    #[arg(long)]
    no_labels: bool,
    /// Cross the vacant cells that each army attacks
    #[arg(long)]
    attacked: bool,
    /// Frame the cell at which each army will look next; with --pieces, or in a film
    #[arg(long)]
    cursors: bool,
    /// Draw earlier pieces paler
    #[arg(long)]
    shade_by_turn: bool,
}

impl LookArgs {
    pub fn apply(&self, settings: &mut Settings) {
        settings.palette.undecided = self.undecided_colour.unwrap_or(settings.palette.undecided);
        settings.crop = self.crop;
        settings.upright = self.upright;
        settings.caption = self.caption;
        settings.labels = !self.no_labels;
        settings.attacked = self.attacked;
        settings.cursors = self.cursors;
        settings.shade_by_turn = self.shade_by_turn;
        settings.look = self.look.unwrap_or_default();
    }

    /// The flags that only a picture file shows.
    pub fn marks(&self) -> [(&'static str, bool); 6] {
        [
            ("--look", self.look.is_some()),
            ("--no-labels", self.no_labels),
            ("--attacked", self.attacked),
            ("--upright", self.upright),
            ("--caption", self.caption),
            self.cursors(),
        ]
    }

    /// The flags that a preview shows too.
    pub fn tints(&self) -> [(&'static str, bool); 2] {
        [("--undecided-colour", self.undecided_colour.is_some()), ("--shade-by-turn", self.shade_by_turn)]
    }

    pub fn crop(&self) -> (&'static str, bool) {
        ("--crop", self.crop.is_some())
    }

    pub fn cursors(&self) -> (&'static str, bool) {
        ("--cursors", self.cursors)
    }

    pub fn refuse_for_lists(&self) -> Outcome {
        let flags = [&self.marks()[..], &self.tints(), &[self.crop()]].concat();
        refuse_any(&flags, "is for pictures of the board, so it does not go with --list")
    }
}

fn looks() -> impl TypedValueParser<Value = Look> {
    let names = Look::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Look>())
}

fn rectangle(text: &str) -> Result<Rect, String> {
    let parts: Vec<_> = text.split([',', ':']).map(|part| part.trim_matches([' ', '(', ')'])).collect();
    let [left, bottom, right, top] = parts[..] else {
        return Err("give two opposite corners as four numbers, like -50,-20,50,20".into());
    };
    let cell = |x, y| -> caracole::Result<Cell> { Ok(Cell::new(number(x)?, number(y)?)) };
    let rect = || -> caracole::Result<Rect> { Ok(Rect::between(cell(left, bottom)?, cell(right, top)?)) };
    let rect = rect().map_err(|error| error.to_string())?;
    let far = |cell: Cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > caracole::board::MAX_COORDINATE;
    if far(rect.min) || far(rect.max) { Err("coordinates go up to 1e18".into()) } else { Ok(rect) }
}
