//! The colours, the key and the margin of a picture of a rule.

use std::path::Path;

use caracole::picture::{POSTER_MARGIN, Palette, Settings};
use caracole::rule::RuleSpec;
use clap::builder::PossibleValuesParser;

use super::{PictureArgs, refuse_any};
use crate::failure::Outcome;
use crate::files;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct StyleArgs {
    /// A set of colours for the armies and the empty cells
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Palette::names()), ignore_case = true)]
    palette: Option<String>,
    /// The colour of empty cells [default: the palette's]
    #[arg(long, alias = "empty-color", value_name = "COLOUR", conflicts_with = "transparent")]
    empty_colour: Option<String>,
    /// The margin on each side, in hundredths of the width [default: 6 in a PDF or with a caption, else 0]
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_hyphen_values = true)]
    margin: Option<f64>,
    /// Keep the key under a picture that has one, even with --scale
    #[arg(long, conflicts_with = "no_key")]
    key: bool,
    /// Leave the title and the key out
    #[arg(long)]
    no_key: bool,
}

impl StyleArgs {
    /// Puts the colours in the rule, so that `--save-rule` keeps them. A new palette replaces the rule's own colours.
    pub fn apply(&self, spec: &mut RuleSpec) {
        if self.palette.is_some() {
            spec.palette = self.palette.as_ref().map(|name| name.to_lowercase());
            spec.colours.clear();
            spec.empty_colour = None;
        }
        spec.empty_colour = self.empty_colour.clone().or(spec.empty_colour.take());
    }

    /// `path` is that of the picture, if there is one.
    pub fn settings(&self, palette: Palette, picture: &PictureArgs, path: Option<&Path>) -> Settings {
        let is_poster = path.is_some_and(|path| files::format(path, &[("pdf", ())]).is_ok());
        let mut settings = picture.settings(palette);
        settings.margin = self.margin.or(is_poster.then_some(POSTER_MARGIN));
        settings.key = (self.key || self.no_key).then_some(self.key);
        settings
    }

    /// Refuses the flags that only a picture file shows.
    pub fn check(&self, draws: bool) -> Outcome {
        let given = [("--margin", self.margin.is_some()), ("--key", self.key), ("--no-key", self.no_key)];
        if draws { Ok(()) } else { refuse_any(&given, "is for pictures of the board; add -o FILE.png") }
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse().ok();
    percent.filter(|percent| (0.0..=40.0).contains(percent)).ok_or("give 0 to 40 hundredths of the width, like 6")
}
