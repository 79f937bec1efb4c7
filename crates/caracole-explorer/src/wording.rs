//! The library's keys in the page's words.

use caracole::Wording;
use caracole::rule::Key;

/// The fields that are not labelled with the name of their key, and those that are no part of a rule.
const LABELS: &[(&str, &str)] = &[
    ("allow", "Allow a move only if"),
    ("blocked", "Blocked riders"),
    ("first", "First label"),
    ("max-moves", "Move limit"),
    ("prefer", "Prefer the least"),
    ("start-cell", "Start"),
    ("terms", "Terms"),
    ("turn", "Turn"),
];

/// The label of a key's field.
pub(crate) fn label(key: &str) -> String {
    let own = LABELS.iter().find(|(name, _)| *name == key).map(|(_, label)| (*label).to_owned());
    own.unwrap_or_else(|| key[..1].to_uppercase() + &key[1..].replace('-', " "))
}

pub(crate) struct Fields;

impl Wording for Fields {
    fn spell(&self, key: &str) -> Option<String> {
        let mut keys = LABELS.iter().map(|(name, _)| *name).chain(Key::all().map(|key| key.name));
        keys.any(|name| name == key).then(|| format!("“{}”", label(key)))
    }
}
