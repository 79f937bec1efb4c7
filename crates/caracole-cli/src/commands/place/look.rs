//! The flags that say what a picture of a placement shows.

use caracole::board::{Cell, Rect};
use caracole::picture::{Colour, Look, Palette, Settings};

use crate::args::number;
use crate::drawing::{PictureArgs, refuse_any};
use crate::failure::Outcome;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum LookName {
    /// A chequered board with labels, and a disc for each piece
    Board,
    /// Each cell in its army's colour
    Flat,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct LookArgs {
    /// Show only the rectangle between two corners; without a size, the run goes just far enough
    #[arg(long, value_name = "X,Y,X,Y", value_parser = rectangle, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// The armies' colours in turn order, like black,teal,'#f0a000'
    #[arg(long, alias = "colors", value_name = "LIST")]
    pub colours: Option<String>,
    /// The colour of empty cells [default: white]
    #[arg(long, alias = "empty-color", value_name = "COLOUR", conflicts_with = "transparent")]
    empty_colour: Option<Colour>,
    /// The colour of cells that may yet be taken [default: grey]
    #[arg(long, alias = "undecided-color", value_name = "COLOUR")]
    undecided_colour: Option<Colour>,
    /// How cells are drawn [default: board up to 41 cells a side, flat beyond]
    #[arg(long, value_enum, ignore_case = true)]
    look: Option<LookName>,
    /// Leave the labels off a board
    #[arg(long)]
    no_labels: bool,
    /// Cross the vacant cells that each army attacks
    #[arg(long)]
    attacked: bool,
    /// Frame the cell at which each army will look next; with --pieces, or in an animation
    #[arg(long)]
    cursors: bool,
    /// Draw earlier pieces paler
    #[arg(long)]
    shade_by_turn: bool,
}

impl LookArgs {
    pub fn settings(&self, colours: &[String], picture: &PictureArgs, memory: u64) -> Outcome<Settings> {
        let mut settings = Settings::default();
        let mut palette = Palette::with_colours(colours)?;
        palette.empty =
            if picture.is_transparent() { Colour::CLEAR } else { self.empty_colour.unwrap_or(palette.empty) };
        palette.undecided = self.undecided_colour.unwrap_or(palette.undecided);
        (settings.palette, settings.crop) = (palette, self.crop);
        (settings.width, settings.scale) = (picture.width(), picture.scale());
        (settings.labels, settings.attacked, settings.cursors) = (!self.no_labels, self.attacked, self.cursors);
        (settings.shade_by_turn, settings.memory) = (self.shade_by_turn, settings.memory.min(memory));
        settings.look = match self.look {
            None => Look::Auto,
            Some(LookName::Board) => Look::Board,
            Some(LookName::Flat) => Look::Flat,
        };
        Ok(settings)
    }

    /// The flags that only a picture file shows.
    pub fn marks(&self) -> [(&'static str, bool); 4] {
        let (look, labels) = (("--look", self.look.is_some()), ("--no-labels", self.no_labels));
        [look, labels, ("--attacked", self.attacked), self.cursors()]
    }

    /// The flags that a preview shows too.
    pub fn tints(&self) -> [(&'static str, bool); 3] {
        let empty = ("--empty-colour", self.empty_colour.is_some());
        [empty, ("--undecided-colour", self.undecided_colour.is_some()), ("--shade-by-turn", self.shade_by_turn)]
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
