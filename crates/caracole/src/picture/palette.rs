//! The colours of a placement.

use super::Colour;
use crate::Result;
use crate::error::bad_input;
use crate::rule::{MAX_ARMIES, RuleSpec, army_name};
use crate::text::quoted;

/// The first eight follow Okabe and Ito's colour-blind set; the rest alternate dark and light.
const ARMIES: [u32; MAX_ARMIES] = [
    0x111114, 0xe0301e, 0x0a66b7, 0xf5dc3c, 0x009e73, 0x62bdf0, 0xd886b4, 0xf09a12, //
    0x3a2585, 0xa5e0c4, 0x7a1540, 0xc9b8f0, 0x145a32, 0xffc9a8, 0x6e4414, 0x8f9a2a, //
    0x9b3fb5, 0x35d0d6, 0x0d4456, 0xff7f8a, 0x6b7280, 0xc2ea6a, 0x5a6ff0, 0xb8845a, //
    0xc4127a, 0x5cc24a, 0x4a3a48, 0xbfe2ff, 0xa33a0c, 0x4f9aa0, 0xfbc4ec, 0xd4bd7c,
];

/// A palette that has a name. Armies past its eighth keep their usual colours.
struct Named {
    name: &'static str,
    /// Of empty and of undecided cells.
    vacant: [u32; 2],
    /// What the armies are called, and their colours.
    armies: (&'static str, [u32; 8]),
}

const USUAL: &str = "usual";
const NAMED: [Named; 6] = [
    Named {
        name: "night",
        vacant: [0x0d1021, 0x3a4160],
        armies: (
            "gold sky coral mint lilac white rose lime",
            [0xffc94a, 0x3fa9f5, 0xff5f56, 0x4fe3b0, 0xa98bff, 0xf4f4f8, 0xff9ed2, 0xb4e04a],
        ),
    },
    Named {
        name: "paper",
        vacant: [0xf4ecd8, 0xc4bba6],
        armies: (
            "indigo rust ochre teal plum moss slate peach",
            [0x1f3557, 0xc2482b, 0xe3a82b, 0x2a8c8a, 0x7b3f6e, 0x6f8a3a, 0x8fa6bd, 0xeeb092],
        ),
    },
    Named {
        name: "ocean",
        vacant: [0xf2fafb, 0xb7c6cc],
        armies: (
            "navy teal sand coral blue foam violet kelp",
            [0x0b2545, 0x1b9aaa, 0xf2cf85, 0xef6f6c, 0x3a6fd8, 0x9be3d5, 0x7156a5, 0x3d6b3a],
        ),
    },
    Named {
        name: "ember",
        vacant: [0x160b0b, 0x4a3a38],
        armies: (
            "orange crimson yellow plum cream brown steel rose",
            [0xff8a1f, 0xb3132f, 0xffd84d, 0x6d2a7a, 0xfff1d6, 0x8a4b21, 0x5f8fb4, 0xf2718c],
        ),
    },
    Named {
        name: "pastel",
        vacant: [0xffffff, 0xd5d8de],
        armies: (
            "blue pink yellow green lilac peach aqua grey",
            [0x7aa7e0, 0xf4a3b4, 0xf7e08a, 0x93d3a2, 0xb79ce0, 0xf8bb8b, 0x8fdde0, 0x8d93a1],
        ),
    },
    Named {
        name: "grey",
        vacant: [0xffffff, 0xf0f0f0],
        armies: (
            "black grey charcoal silver slate ash soot mist",
            [0x000000, 0x969696, 0x505050, 0xc8c8c8, 0x737373, 0xafafaf, 0x2b2b2b, 0xdedede],
        ),
    },
];

/// What colour each kind of cell takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    armies: [Colour; MAX_ARMIES],
    /// What the first armies are called, if their colours were chosen.
    names: Vec<String>,
    /// Cells that stay vacant.
    pub empty: Colour,
    /// Vacant cells that some cursor has yet to pass.
    pub undecided: Colour,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            armies: ARMIES.map(Colour::hex),
            names: Vec::new(),
            empty: Colour::WHITE,
            undecided: Colour::hex(0xb9c0cb),
        }
    }
}

impl Palette {
    /// The names that [`named`](Self::named) takes, the usual palette's first.
    pub fn names() -> impl Iterator<Item = &'static str> {
        std::iter::once(USUAL).chain(NAMED.iter().map(|named| named.name))
    }

    /// The palette of that name, in any letter case.
    pub fn named(name: &str) -> Result<Self> {
        let wanted = Self::name_of(name);
        let mut palette = Self::default();
        if let Some(Named { vacant, armies: (names, colours), .. }) =
            NAMED.iter().find(|named| Some(named.name) == wanted)
        {
            [palette.empty, palette.undecided] = vacant.map(Colour::hex);
            palette.armies[..colours.len()].copy_from_slice(&colours.map(Colour::hex));
            palette.names = names.split(' ').map(str::to_owned).collect();
        } else if wanted.is_none() {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            return Err(bad_input!("{} is not a palette; there are {names}", quoted(name)).at("palette"));
        }
        Ok(palette)
    }

    /// The one of [`Palette::names`] that a typed name stands for.
    pub fn name_of(typed: &str) -> Option<&'static str> {
        let wanted = typed.trim().to_ascii_lowercase().replace("gray", "grey");
        Self::names().find(|&name| name == wanted)
    }

    /// The palette that a rule names, with the rule's own colours over it.
    pub fn of(spec: &RuleSpec) -> Result<Self> {
        let mut palette = Self::named(spec.palette.as_deref().unwrap_or(USUAL))?.recoloured(&spec.colours)?;
        if let Some(empty) = &spec.empty_colour {
            palette.empty = empty.parse().map_err(|error: crate::Error| error.at("empty-colour"))?;
        }
        Ok(palette)
    }

    /// The usual palette with the first armies' colours replaced. An army's usual name, like `sky`, gives its usual
    /// colour; any other text is read as CSS.
    pub fn with_colours(colours: &[impl AsRef<str>]) -> Result<Self> {
        Self::default().recoloured(colours)
    }

    fn recoloured(mut self, colours: &[impl AsRef<str>]) -> Result<Self> {
        if colours.len() > MAX_ARMIES {
            let error = bad_input!("{} colours were given, but there are at most {MAX_ARMIES} armies", colours.len());
            return Err(error.at("colours"));
        }
        let texts = colours.iter().map(|text| text.as_ref().trim());
        for (slot, text) in self.armies.iter_mut().zip(texts.clone()) {
            let usual = (0..MAX_ARMIES).find(|&army| army_name(army).eq_ignore_ascii_case(text));
            *slot = usual
                .map_or_else(|| text.parse(), |army| Ok(Colour::hex(ARMIES[army])))
                .map_err(|error| error.at("colours"))?;
        }
        self.names.splice(..colours.len().min(self.names.len()), texts.map(str::to_owned));
        Ok(self)
    }

    /// What so many armies are called: each by its colour, unless two would share a name.
    pub fn army_names(&self, armies: usize) -> Vec<String> {
        let names: Vec<_> =
            (0..armies).map(|army| self.names.get(army).cloned().unwrap_or_else(|| army_name(army))).collect();
        let is_ambiguous = (1..armies).any(|army| names[..army].contains(&names[army]));
        if is_ambiguous { (1..=armies).map(|army| format!("army {army}")).collect() } else { names }
    }

    /// The same colours for the same armies in another order.
    pub(super) fn reordered(&self, order: &[usize]) -> Self {
        let mut palette = self.clone();
        palette.armies.iter_mut().zip(order).for_each(|(colour, &army)| *colour = self.army(army));
        palette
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

    /// The colours that the user chose, by name or one by one.
    pub(super) fn chosen(&self) -> &[Colour] {
        &self.armies[..self.names.len()]
    }

    /// The colour of an army, counted from 0. Past the last army the colours repeat.
    pub fn army(&self, army: usize) -> Colour {
        self.armies[army % MAX_ARMIES]
    }
}
