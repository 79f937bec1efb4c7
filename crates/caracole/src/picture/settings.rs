//! What a picture should look like.

use super::caption::Caption;
use super::raster::check_sides;
use super::{Colour, Layout, Palette, Scene};
use crate::board::Rect;
use crate::{Result, bad_input};

/// The margin of a poster, in hundredths of its width.
pub const POSTER_MARGIN: f64 = 6.0;
/// A narrower picture has no room for a key, in pixels.
const KEY_FROM: u32 = 280;

/// How cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// As a board if it is small enough to read, and else flat, unless that would come out blank or hide the regions.
    #[default]
    Auto,
    /// A chequered board with labels, and a disc for each piece.
    Board,
    /// Each cell in its army's colour.
    Flat,
    /// Flat, but sparse pieces are dots, and a faint picture is darkened.
    Bold,
    /// Each repeating tile in a colour of its own.
    Texture,
    /// The borders between the regions that tiles fill, as lines.
    Outline,
    /// Each place in the colour of the army that reached it first, the stronger the greater its lead.
    Lead,
}

impl Look {
    /// Each with its name and a line about it.
    pub const ALL: &[(Self, &str, &str)] = &[
        (Self::Auto, "auto", "Whichever of the others shows the structure"),
        (Self::Board, "board", "A chequered board with labels, and a disc for each piece"),
        (Self::Flat, "flat", "Each cell in its army's colour, averaged exactly where cells share a pixel"),
        (Self::Bold, "bold", "Sparse pieces as dots, and faint ones darkened"),
        (Self::Texture, "texture", "Each repeating tile in a colour of its own"),
        (Self::Outline, "outline", "The borders between regions, as lines"),
        (Self::Lead, "lead", "The army that reached each place first, stronger the greater its lead"),
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(look, ..)| *look == self).map_or("", |(_, name, _)| name)
    }
}

impl std::str::FromStr for Look {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(look, ..)| look).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|&(_, name, _)| name).collect();
            bad_input!("unknown look {}; there are {}", crate::text::quoted(text), names.join(", ")).at("look")
        })
    }
}

/// How a picture is drawn. The default suits every size. Walks and labellings use what applies to them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The width in pixels. Cells are averaged if there are more of them.
    pub width: Option<u32>,
    /// Pixels a cell, instead of a width.
    pub scale: Option<u32>,
    /// The cells to show; all of the result if absent.
    pub crop: Option<Rect>,
    /// Whether a crop of hexagons, which is slanted, is cut down to the largest upright rectangle inside it.
    pub upright: bool,
    /// The colours. For transparent empty cells, set its `empty` to [`Colour::CLEAR`](crate::picture::Colour).
    pub palette: Palette,
    /// How cells are drawn.
    pub look: Look,
    /// The tiles that other pictures of the rule have shown, to give them the same colours.
    #[doc(hidden)]
    pub textures: Option<super::Textures>,
    /// Whether a board shows its labels.
    pub labels: bool,
    /// Whether a board marks the vacant cells that the result's pieces attack.
    pub attacked: bool,
    /// Whether a board marks the cell at which each army will look next, under [`Size::Pieces`](crate::place::Size).
    pub cursors: bool,
    /// Whether earlier pieces are paler.
    pub shade_by_turn: bool,
    /// Whether the rule, the size and the armies' colours stand under a placement.
    pub caption: bool,
    /// Whether a key stands under a picture that needs one; if absent, unless a scale is given.
    pub key: Option<bool>,
    /// The margin on each side, in hundredths of the width; if absent, none without a caption.
    pub margin: Option<f64>,
    /// Pixels an inch on paper.
    pub dpi: Option<f64>,
    /// The width on paper in inches, instead of that.
    pub print_width: Option<f64>,
    /// The most bytes of cells or pixels to hold; 640 MB unless set. A picture that needs more is drawn in strips,
    /// with one run for each.
    pub memory: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: None,
            scale: None,
            crop: None,
            upright: false,
            textures: None,
            palette: Palette::default(),
            look: Look::Auto,
            labels: true,
            attacked: false,
            cursors: false,
            shade_by_turn: false,
            caption: false,
            key: None,
            margin: None,
            dpi: None,
            print_width: None,
            memory: 640_000_000,
        }
    }
}

impl Settings {
    /// The share of the width that each margin takes.
    fn margin_share(&self) -> f64 {
        self.margin.unwrap_or(if self.caption { POSTER_MARGIN } else { 0.0 }) / 100.0
    }

    /// The width of the picture between its margins, if the page's is given.
    pub(super) fn inner_width(&self) -> Option<u32> {
        self.width.map(|width| width - 2 * (f64::from(width) * self.margin_share()) as u32)
    }

    /// Scales a layout as asked. Refuses a page that is too large.
    pub fn sized(&self, usual: Layout) -> Result<Layout> {
        if !(0.0..=0.4).contains(&self.margin_share()) {
            return Err(bad_input!("a margin takes 0 to 40 hundredths of the width").at("margin"));
        }
        let layout = match (self.inner_width(), self.scale) {
            (Some(_), Some(_)) => return Err(bad_input!("a picture takes a width or a scale, not both").at("scale")),
            (Some(0), _) | (_, Some(0)) => return Err(bad_input!("the width and the scale must be at least 1 pixel")),
            (Some(width), _) => usual.fitted(width),
            (_, Some(scale)) => usual.scaled(scale.into()),
            _ => usual,
        };
        check_sides(layout.size().0, layout.size().1)?;
        Ok(layout)
    }

    /// Whether a picture that needs a key, and is so wide, gets one.
    pub(super) fn has_key(&self, width: u32) -> bool {
        self.key.unwrap_or(self.caption || (self.scale.is_none() && width >= KEY_FROM))
    }

    /// Gives a picture its caption, its margins and its size on paper.
    pub(super) fn framed(&self, mut scene: Scene, caption: Option<Caption>) -> Result<Scene> {
        let share = self.margin_share();
        let margin = match self.width {
            Some(width) => width.saturating_sub(scene.width()) / 2,
            None => (f64::from(scene.width()) * share / (1.0 - 2.0 * share)) as u32,
        };
        if scene.background == Colour::CLEAR && (margin > 0 || caption.is_some()) {
            scene.background = self.palette.empty;
        }
        if let Some(caption) = caption {
            scene.add_caption(&caption, if margin > 0 { 0.0 } else { 1.0 })?;
        }
        if margin > 0 {
            scene.indent(margin, margin)?;
            scene.grow(margin, margin)?;
        }
        scene.metadata.dpi = self.dpi.or(self.print_width.map(|inches| f64::from(scene.width()) / inches));
        Ok(scene)
    }
}
