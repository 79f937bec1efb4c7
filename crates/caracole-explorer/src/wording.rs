//! The library's keys in the page's words.

use caracole::Wording;

/// Each key that the page can set, and the label of its field.
const FIELDS: &[(&str, &str)] = &[
    ("allow", "“Allow a move only if”"),
    ("board", "the board"),
    ("first", "the first label"),
    ("max-moves", "the move limit"),
    ("prefer", "“Prefer the least”"),
    ("radius", "the radius"),
    ("start", "the start"),
    ("terms", "the number of terms"),
    ("turn", "the turn"),
];

pub(crate) struct Fields;

impl Wording for Fields {
    fn spell(&self, key: &str) -> Option<String> {
        FIELDS.iter().find(|(own, _)| *own == key).map(|(_, label)| (*label).to_owned())
    }
}
