//! Well-known rules by name.

use std::sync::LazyLock;

use serde::Deserialize;

use super::RuleSpec;
use crate::{Result, text};

/// A ready rule.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Preset {
    /// What `--preset` takes.
    pub name: String,
    /// Its canonical name.
    pub rule: String,
    /// Who found it, or where it was shown.
    pub credit: String,
}

impl Preset {
    /// Every preset, the best known first.
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            presets: Vec<Preset>,
        }
        static FILE: LazyLock<File> =
            LazyLock::new(|| toml::from_str(include_str!("presets.toml")).expect("a test reads the presets"));
        &FILE.presets
    }
}

impl RuleSpec {
    /// The preset of this name.
    pub fn preset(name: &str) -> Result<Self> {
        let names = Preset::all().iter().map(|preset| preset.name.as_str());
        let preset = Preset::all().iter().find(|preset| text::folded(&preset.name) == text::folded(name));
        let preset = preset.ok_or_else(|| text::unknown("preset", name, names, "`caracole presets` lists them"))?;
        Self::from_words(&[&preset.rule])
    }
}
