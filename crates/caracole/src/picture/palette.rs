//! The colours of a placement.

use super::Colour;
use crate::Result;
use crate::error::bad_input;
use crate::rule::{MAX_ARMIES, army_name};

/// The first eight follow Okabe and Ito's colour-blind set; the rest alternate dark and light.
const ARMIES: [u32; MAX_ARMIES] = [
    0x111114, 0xe0301e, 0x0a66b7, 0xf5dc3c, 0x009e73, 0x62bdf0, 0xd886b4, 0xf09a12, //
    0x3a2585, 0xa5e0c4, 0x7a1540, 0xc9b8f0, 0x145a32, 0xffc9a8, 0x6e4414, 0x8f9a2a, //
    0x9b3fb5, 0x35d0d6, 0x0d4456, 0xff7f8a, 0x6b7280, 0xc2ea6a, 0x5a6ff0, 0xb8845a, //
    0xc4127a, 0x5cc24a, 0x4a3a48, 0xbfe2ff, 0xa33a0c, 0x4f9aa0, 0xfbc4ec, 0xd4bd7c,
];

/// What colour each kind of cell takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    armies: [Colour; MAX_ARMIES],
    /// Cells that stay vacant.
    pub empty: Colour,
    /// Vacant cells that some cursor has yet to pass.
    pub undecided: Colour,
}

impl Default for Palette {
    fn default() -> Self {
        Self { armies: ARMIES.map(Colour::hex), empty: Colour::WHITE, undecided: Colour::hex(0xb9c0cb) }
    }
}

impl Palette {
    /// The usual palette with the first armies' colours replaced. An army's usual name, like `sky`, gives its usual
    /// colour; any other text is read as CSS.
    pub fn with_colours(colours: &[impl AsRef<str>]) -> Result<Self> {
        if colours.len() > MAX_ARMIES {
            return Err(bad_input!("{} colours were given, but there are at most {MAX_ARMIES} armies", colours.len()));
        }
        let mut palette = Self::default();
        for (slot, text) in palette.armies.iter_mut().zip(colours) {
            let text = text.as_ref().trim();
            let usual = (0..MAX_ARMIES).find(|&army| army_name(army).eq_ignore_ascii_case(text));
            *slot = usual.map_or_else(|| text.parse(), |army| Ok(Colour::hex(ARMIES[army])))?;
        }
        Ok(palette)
    }

    /// The average, in linear light, of cells of which each army holds a share. The rest are empty.
    #[doc(hidden)]
    pub fn mix(&self, shares: &[f32]) -> Colour {
        let empty = self.empty.light();
        let add = |sum: [f32; 4], (share, colour): (&f32, &Colour)| {
            let light = colour.light();
            std::array::from_fn(|channel| sum[channel] + share * (light[channel] - empty[channel]))
        };
        Colour::from_light(shares.iter().zip(&self.armies).fold(empty, add))
    }

    /// The colour of an army, counted from 0. Past the last army the colours repeat.
    pub fn army(&self, army: usize) -> Colour {
        self.armies[army % MAX_ARMIES]
    }
}
