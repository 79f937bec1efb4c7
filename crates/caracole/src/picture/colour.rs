//! Colours, and the linear light in which they mix.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::error::bad_input;
use crate::text::quoted;
use crate::{Error, Result};

/// An sRGB colour with an opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub(super) [u8; 4]);

impl Colour {
    /// Nothing at all.
    pub const CLEAR: Self = Self([255, 255, 255, 0]);
    /// Pure white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// The near-black of text and outlines.
    #[doc(hidden)]
    pub const INK: Self = Self::hex(0x1f2328);
    /// The grey of captions and axes.
    #[doc(hidden)]
    pub const MUTED: Self = Self::hex(0x6b7078);
    /// The pale grey of grid lines.
    #[doc(hidden)]
    pub const FAINT: Self = Self::hex(0xe3e4e6);
    /// The light cells of a chequered board.
    pub(crate) const LIGHT_CELL: Self = Self::hex(0xfbf8f1);
    /// The dark cells of a chequered board.
    pub(crate) const DARK_CELL: Self = Self::hex(0xe6dfd0);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// Red, green, blue and opacity.
    pub const fn rgba(self) -> [u8; 4] {
        self.0
    }

    /// The same colour with an opacity from 0 to 1.
    pub(crate) fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }

    /// The colour that looks `share` of the way from this one to `other`.
    #[doc(hidden)]
    pub fn towards(self, other: Self, share: f32) -> Self {
        let between = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Self(std::array::from_fn(|channel| between(self.0[channel], other.0[channel])))
    }

    /// The colour `share` of the way from violet through teal to yellow. It also reads in grey.
    pub(crate) fn ramp(share: f64) -> Self {
        const STOPS: [u32; 7] = [0x40105f, 0x45408f, 0x2f6c9c, 0x1d958f, 0x3fb972, 0x9ed33f, 0xf6d91e];
        let place = share.clamp(0.0, 1.0) as f32 * (STOPS.len() - 1) as f32;
        let stop = (place as usize).min(STOPS.len() - 2);
        Self::hex(STOPS[stop]).towards(Self::hex(STOPS[stop + 1]), place - stop as f32)
    }

    /// Ink or white, whichever reads better on this colour.
    pub(crate) fn contrasting(self) -> Self {
        if self.luminance() > 0.26 { Self::INK } else { Self::WHITE }
    }

    /// How many times as bright as the darker of two colours the lighter is, from 1 to 21, as WCAG counts it.
    pub(super) fn contrast(self, other: Self) -> f32 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(1.0 / ratio)
    }

    /// On white.
    fn luminance(self) -> f32 {
        let [red, green, blue, alpha] = self.light();
        0.2126 * red + 0.7152 * green + 0.0722 * blue + (1.0 - alpha)
    }

    /// The average of some colours, in linear light.
    pub(super) fn mean(colours: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = [0.0; 4];
        let mut count = 0.0;
        for colour in colours {
            sum.iter_mut().zip(colour.light()).for_each(|(sum, light)| *sum += light);
            count += 1.0;
        }
        Self::from_light(sum.map(|sum| sum / count))
    }

    /// As it looks when it lies on another.
    #[inline]
    pub(super) fn over(self, below: Self) -> Self {
        if self.is_opaque() || below.0[3] == 0 {
            return self;
        }
        let own = u32::from(self.0[3]) * 255;
        let other = u32::from(below.0[3]) * u32::from(255 - self.0[3]);
        let mixed = |at: usize| (u32::from(self.0[at]) * own + u32::from(below.0[at]) * other) / (own + other);
        Self([mixed(0), mixed(1), mixed(2), (own + other) / 255].map(|channel| channel as u8))
    }

    pub(super) fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    /// Linear light multiplied by opacity, and the opacity: the form in which averages are right.
    pub(super) fn light(self) -> [f32; 4] {
        static DECODED: LazyLock<[f32; 256]> = LazyLock::new(|| {
            let curve = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
            std::array::from_fn(|step| curve(step as f32 / 255.0))
        });
        let (table, alpha) = (&*DECODED, f32::from(self.0[3]) / 255.0);
        let linear = |channel: usize| table[usize::from(self.0[channel])] * alpha;
        [linear(0), linear(1), linear(2), alpha]
    }

    pub(super) fn from_light([red, green, blue, alpha]: [f32; 4]) -> Self {
        const STEPS: usize = 8191;
        static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let curve =
                |value: f32| if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
            (0..=STEPS).map(|step| (curve(step as f32 / STEPS as f32) * 255.0).round() as u8).collect()
        });
        let opacity = (alpha * 255.0 + 0.5) as u8;
        if opacity == 0 {
            return Self::CLEAR;
        }
        let (table, scale) = (&*ENCODED, STEPS as f32 / alpha);
        let encode = |value: f32| table[((value * scale + 0.5) as usize).min(STEPS)];
        Self([encode(red), encode(green), encode(blue), opacity])
    }
}

impl fmt::Display for Colour {
    /// `#rrggbb`, or `#rrggbbaa` unless it is opaque.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#")?;
        self.0[..if self.is_opaque() { 3 } else { 4 }].iter().try_for_each(|channel| write!(f, "{channel:02x}"))
    }
}

impl FromStr for Colour {
    type Err = Error;

    /// Reads any CSS colour: `teal`, `#d62828`, `rgb(0 80 160)`, `transparent`.
    fn from_str(text: &str) -> Result<Self> {
        let colour = csscolorparser::parse(text)
            .map_err(|_| bad_input!("{} is not a colour; write a CSS name like teal, or '#d62828'", quoted(text)))?;
        Ok(Self(colour.to_rgba8()))
    }
}
