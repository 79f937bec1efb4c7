//! A small picture in the terminal.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use caracole::picture::{Colour, Drawing, Look, Raster, Settings};
use caracole::place::Size;
use caracole::source::Source;

use crate::failure::Outcome;
use crate::{progress, stdout};

/// The most pixels a side. A character is one wide and two tall.
const SIDE: u32 = 56;

#[derive(Debug, clap::Args)]
pub struct PreviewArgs {
    /// Draw a small picture in the terminal [default: on a colour terminal, unless there is other output]
    #[arg(long, conflicts_with_all = ["no_preview", "json"])]
    preview: bool,
    /// Print only the counts
    #[arg(long)]
    no_preview: bool,
}

impl PreviewArgs {
    pub fn is_demanded(&self) -> bool {
        self.preview
    }

    /// `alone` says that the counts, as text, are the only other output.
    pub fn is_wanted(&self, alone: bool) -> bool {
        self.preview || (alone && !self.no_preview && io::stdout().is_terminal() && console::colors_enabled())
    }
}

pub fn print(source: &Source, size: Size, asked: &Settings) -> Outcome {
    let mut settings = Settings::default();
    settings.palette = asked.palette.clone();
    settings.crop = asked.crop;
    settings.shade_by_turn = asked.shade_by_turn;
    settings.look = Look::Flat;
    let most = console::Term::stdout().size_checked().map_or(SIDE, |(_, columns)| SIDE.min(columns.into()));
    let (across, down) = progress::run(&mut Drawing::plan(source, size, &settings))?.extent();
    match f64::from(most) / across.max(down) {
        scale if scale >= 1.0 => settings.scale = Some((scale as u32).min(4)),
        scale => settings.width = Some(((across * scale) as u32).max(1)),
    }
    let scene = progress::run(&mut Drawing::scene_of(source, size, &settings))?;
    stdout::say(half_blocks(&progress::run(&mut scene.render())?))
}

fn half_blocks(raster: &Raster) -> String {
    let exact = std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
    let code = |x: u32, y: u32| {
        let [red, green, blue, alpha] = if y < raster.height() { raster.pixel(x, y) } else { Colour::CLEAR }.rgba();
        // The steps of the 256-colour cube are 0, 95, 135, 175, 215 and 255.
        let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        let cube = 16 + 36 * step(red) + 6 * step(green) + step(blue);
        (alpha >= 128).then(|| if exact { format!("2;{red};{green};{blue}") } else { format!("5;{cube}") })
    };
    let mut text = String::new();
    for y in (0..raster.height()).step_by(2) {
        for x in 0..raster.width() {
            // Writing to a string cannot fail.
            let _ = match (code(x, y), code(x, y + 1)) {
                (Some(top), Some(bottom)) => write!(text, "\x1b[38;{top};48;{bottom}m▀"),
                (Some(top), None) => write!(text, "\x1b[0;38;{top}m▀"),
                (None, Some(bottom)) => write!(text, "\x1b[0;38;{bottom}m▄"),
                (None, None) => write!(text, "\x1b[0m "),
            };
        }
        text.push_str("\x1b[0m\n");
    }
    text
}
