//! How the page colours a placement.

use caracole::Result;
use caracole::picture::Palette;
use caracole::rule::{MAX_ARMIES, RuleSpec};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The armies' colours and the empty colour are laid over the named palette.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Colouring {
    colours: Vec<String>,
    palette: Option<String>,
    empty: Option<String>,
}

impl Colouring {
    /// With every colour spelt out.
    pub(super) fn of(spec: &RuleSpec, palette: &Palette) -> Self {
        Self {
            colours: (0..spec.pieces.len()).map(|army| palette.army(army).to_string()).collect(),
            palette: spec.palette.as_deref().and_then(Palette::name_of).or(Palette::names().next()).map(str::to_owned),
            empty: Some(palette.empty.to_string()),
        }
    }

    pub(super) fn apply(&self, mut spec: RuleSpec) -> RuleSpec {
        spec.colours.clone_from(&self.colours);
        spec.palette.clone_from(&self.palette);
        spec.empty_colour.clone_from(&self.empty);
        spec
    }

    pub(super) fn palette(&self) -> Result<Palette> {
        Palette::of(&self.apply(RuleSpec::default()))
    }
}

/// Every named palette, with what it calls each army.
pub(super) fn palettes() -> Value {
    let described = |name| {
        let palette = Palette::named(name).ok()?;
        let names = palette.army_names(MAX_ARMIES).into_iter().enumerate();
        let armies = names.map(|(army, name)| json!({ "name": name, "colour": palette.army(army).to_string() }));
        Some(json!({ "name": name, "empty": palette.empty.to_string(), "armies": armies.collect::<Value>() }))
    };
    Palette::names().filter_map(described).collect()
}
