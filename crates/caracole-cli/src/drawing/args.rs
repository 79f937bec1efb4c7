//! How large a picture is, on screen and on paper.

use caracole::number::grouped;
use caracole::picture::{Colour, Layout, MAX_SIDE, Palette, Scene, Settings};

use crate::failure::{Failure, Outcome};
use crate::progress::note;

/// Pixels an inch, when only a print width is given.
const PRINT_DPI: f64 = 300.0;
/// The short sides of ISO 216 paper.
const PAPERS: [(&str, &str); 6] =
    [("a0", "841mm"), ("a1", "594mm"), ("a2", "420mm"), ("a3", "297mm"), ("a4", "210mm"), ("a5", "148mm")];

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// The width of the picture in pixels
    #[arg(long, value_name = "PIXELS", value_parser = pixels, allow_hyphen_values = true)]
    width: Option<u32>,
    /// Pixels a cell
    #[arg(long, value_name = "PIXELS", value_parser = pixels, allow_hyphen_values = true, conflicts_with = "width")]
    scale: Option<u32>,
    /// Leave the background and empty cells transparent
    #[arg(long)]
    transparent: bool,
    /// The width on paper, like 60cm, 24in or A2 (upright); alone, it sets the pixels at 300 an inch
    #[arg(long, value_name = "LENGTH", value_parser = inches, allow_hyphen_values = true)]
    print_width: Option<f64>,
    /// Pixels an inch on paper
    #[arg(long, value_name = "DPI", value_parser = dpi, allow_hyphen_values = true)]
    dpi: Option<f64>,
}

impl PictureArgs {
    /// The width in pixels that `--width` or `--print-width` asks for.
    pub fn width(&self) -> Option<u32> {
        let printed = self.print_width.filter(|_| self.scale.is_none());
        self.width.or(printed.map(|inches| (inches * self.dpi.unwrap_or(PRINT_DPI)).round() as u32))
    }

    pub fn scale(&self) -> Option<u32> {
        self.scale
    }

    /// What these flags say about a picture in some colours.
    pub fn settings(&self, palette: Palette) -> Settings {
        let mut settings = Settings::default();
        settings.palette = palette;
        if self.transparent {
            settings.palette.empty = Colour::CLEAR;
        }
        settings.width = self.width();
        settings.scale = self.scale;
        settings.dpi = self.dpi;
        settings.print_width = self.print_width;
        settings
    }

    pub fn is_transparent(&self) -> bool {
        self.transparent
    }

    /// Pixels an inch, for a picture that came out `width` pixels wide.
    pub fn dpi(&self, width: u32) -> Option<f64> {
        self.dpi.or(self.print_width.map(|inches| f64::from(width) / inches))
    }

    /// Says how large a picture will print, since too few pixels show only on paper.
    pub fn note_print_size(&self, (width, height): (u32, u32)) {
        let Some(dpi) = self.dpi(width) else { return };
        let millimetres = |pixels: u32| grouped((f64::from(pixels) / dpi * 25.4).round());
        let is_coarse = dpi < PRINT_DPI / 2.0 && self.dpi.is_none();
        let advice = if is_coarse { "; without --width or --scale it would have 300" } else { "" };
        let (pixels, paper) = ([width, height].map(grouped).join(" x "), [width, height].map(millimetres).join(" x "));
        note(format!("note: {pixels} pixels print as {paper} mm, at {dpi:.0} DPI{advice}"));
    }

    /// Scales a layout as asked, or else to `usual` pixels a cell.
    pub fn sized(&self, layout: Layout, usual: f64) -> Layout {
        self.width().map_or_else(|| layout.scaled(self.scale.map_or(usual, f64::from)), |width| layout.fitted(width))
    }

    pub fn apply(&self, scene: &mut Scene) {
        scene.metadata.dpi = self.dpi(scene.width()).or(scene.metadata.dpi);
        if self.transparent {
            scene.background = Colour::CLEAR;
        }
    }

    /// Refuses flags that contradict each other, or that no picture would use.
    pub fn check(&self, draws: bool) -> Outcome {
        let given = [
            ("--width", self.width.is_some()),
            ("--scale", self.scale.is_some()),
            ("--transparent", self.transparent),
            ("--print-width", self.print_width.is_some()),
            ("--dpi", self.dpi.is_some()),
        ];
        if !draws {
            refuse_any(&given, "is for pictures; add -o FILE.png or -o FILE.svg")?;
        }
        if self.print_width.is_some() && self.dpi.is_some() {
            refuse_any(&given[..2], "cannot go with both --print-width and --dpi, which fix the pixels; drop one")?;
        }
        Ok(())
    }

    /// [`check`](Self::check) for a plot, which has no cells. Returns its width.
    pub fn plot_width(&self) -> Outcome<u32> {
        self.check(true)?;
        refuse_any(&[("--scale", self.scale.is_some())], "does not apply to a plot; use --width")?;
        Ok(self.width().unwrap_or(caracole::picture::Plot::WIDTH))
    }
}

/// Fails on the first flag that was given, with its name followed by `why`.
pub fn refuse_any(flags: &[(&str, bool)], why: &str) -> Outcome {
    flags.iter().find(|(_, given)| *given).map_or(Ok(()), |(flag, _)| Err(Failure::Input(format!("{flag} {why}"))))
}

pub fn pixels(text: &str) -> Result<u32, String> {
    let pixels: i128 = crate::args::number(text).map_err(|error| error.to_string())?;
    let fitting = u32::try_from(pixels).ok().filter(|pixels| (1..=MAX_SIDE).contains(pixels));
    fitting.ok_or_else(|| format!("give 1 to {} pixels", grouped(MAX_SIDE)))
}

fn dpi(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|dpi| (1.0..=100_000.0).contains(dpi)).ok_or("give 1 to 100,000 pixels an inch")
}

fn inches(text: &str) -> Result<f64, &'static str> {
    let text = text.trim().to_lowercase();
    let text = PAPERS.iter().find(|(name, _)| *name == text).map_or(text.as_str(), |(_, width)| width);
    let read = |(unit, per_inch): (&str, f64)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? / per_inch);
    let inches = [("mm", 25.4), ("cm", 2.54), ("m", 0.0254), ("in", 1.0)].into_iter().find_map(read);
    inches
        .filter(|inches| (1.0 / 2.54..=100.0 / 0.0254).contains(inches))
        .ok_or("give a length from 1cm to 100m with its unit, like 60cm, 841mm or 24in; or A0 to A5")
}
