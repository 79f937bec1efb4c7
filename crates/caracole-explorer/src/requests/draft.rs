//! A rule as the page's fields hold it: a text for each piece, and for each key of the library's table.

use std::collections::BTreeMap;

use caracole::board::BoardSpec;
use caracole::rule::{Key, Process, RuleSpec};
use caracole::{Result, bad_input, number};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::colouring::Colouring;
use crate::wording::label;

/// What a switch holds when it is on.
const ON: &str = "true";
/// The name of the board that the keys below define.
const OWN_BOARD: &str = "custom";
/// The page has no paths, so it keeps a table's terms in the rule.
const TABLE_HELP: &str =
    "Terms that expressions can call, as in v(label). Type v=0[5,7,9] with the first index, or open a b-file";
/// Their names follow `board.`.
const OWN_KEYS: [(&str, &str); 7] = [
    ("order", "Expressions of x, y and ring: the cell with the lesser values gets the lower label"),
    ("label", "Instead of an order: a formula for the label, counted from 0"),
    ("region", "The test that a cell of the board passes, like y >= 0"),
    ("rings", "square, diamond or circle"),
    ("radius", "The last ring, which makes the board finite"),
    ("grid", "square or hex"),
    ("downwards", "true draws y growing down the page, and false up"),
];

#[derive(Deserialize, Serialize)]
pub(crate) struct Draft {
    process: Process,
    pieces: Vec<String>,
    /// An empty text leaves its key out.
    keys: BTreeMap<String, String>,
    #[serde(flatten)]
    colouring: Colouring,
}

/// Every key that needs a field.
pub(super) fn keys() -> Vec<Value> {
    let processes = [Process::Place, Process::Walk];
    let of_rule = Key::all().map(|key| {
        let takers: Vec<_> = processes.iter().filter(|&&process| key.applies_to(process)).collect();
        let help = if key.name == "table" { TABLE_HELP } else { key.help() };
let help = help.split(" [default").next().unwrap_or_default().replace('`', "");
        json!({ "name": key.name, "label": label(key.name), "help": help, "isSwitch": key.value.is_none(), "processes": takers })
    });
    let of_board = OWN_KEYS.map(|(name, help)| {
        json!({ "name": format!("board.{name}"), "label": label(name), "help": help, "isSwitch": false, "processes": processes })
    });
    of_rule.chain(of_board).collect()
}

impl Draft {
    pub(super) fn of(spec: &RuleSpec, colouring: Colouring) -> Self {
        let shown = |text: String| if text.is_empty() { ON.to_owned() } else { text };
        let mut keys: BTreeMap<_, _> = spec.settings().map(|(key, text)| (key.name.to_owned(), shown(text))).collect();
        if let Value::Object(own) = json!(spec.numbering) {
            keys.insert("board".into(), OWN_BOARD.into());
            for (name, value) in &own {
                keys.insert(format!("board.{name}"), value.as_str().map_or_else(|| value.to_string(), str::to_owned));
            }
        }
        Self { process: spec.process.unwrap_or(Process::Place), pieces: spec.pieces.clone(), keys, colouring }
    }

    fn text(&self, key: &str) -> Option<String> {
        self.keys.get(key).filter(|text| !text.is_empty()).cloned()
    }

    /// The draft with only some of its keys.
    fn spec_with(&self, is_kept: impl Fn(&str) -> bool) -> Result<RuleSpec> {
        let mut spec = self.colouring.apply(RuleSpec::default());
        spec.process = Some(self.process);
        spec.pieces = self.pieces.clone();
        let keys = Key::all().filter(|key| key.applies_to(self.process) && is_kept(key.name));
        spec.amend(&keys.map(|key| (key, self.text(key.name))).collect::<Vec<_>>())?;
        if spec.board.take_if(|name| name == OWN_BOARD).is_some() {
            spec.numbering = Some(self.own_board().map_err(|error| error.at("board"))?);
        }
        Ok(spec)
    }

    pub(super) fn spec(&self) -> Result<RuleSpec> {
        self.spec_with(|_| true)
    }

    /// The pieces on the board, whatever is wrong with the other keys.
    pub(super) fn bare_spec(&self) -> RuleSpec {
        self.spec_with(|key| key == "board").unwrap_or_default()
    }

    fn own_board(&self) -> Result<BoardSpec> {
        let mut fields = json!({});
        for (name, _) in OWN_KEYS {
            let Some(text) = self.text(&format!("board.{name}")) else { continue };
            fields[name] = match name {
                "radius" => json!(number::parse::<u64>(&text)?),
                "downwards" => json!(text.parse::<bool>().map_err(|_| bad_input!("“Downwards” is true or false"))?),
                _ => json!(text),
            };
        }
        serde_json::from_value(fields).map_err(|error| bad_input!("{error}"))
    }
}
