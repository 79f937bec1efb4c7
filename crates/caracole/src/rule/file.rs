//! Rule files: a [`RuleSpec`] in TOML, with a format version.

use serde::Deserialize;
use toml::{Table, Value};

use super::RuleSpec;
use crate::error::bad_input;
use crate::{Result, text};

const VERSION: i64 = 1;

impl RuleSpec {
    /// Reads the bytes of a rule file, whose keys may be in any letter case.
    pub fn from_toml(bytes: &[u8]) -> Result<Self> {
        Ok(Self::from_toml_with_notes(bytes)?.0)
    }

    /// The same, with a note on each piece that another program would read otherwise.
    pub fn from_toml_with_notes(bytes: &[u8]) -> Result<(Self, Vec<String>)> {
        let table: Table = text::decode(bytes)?.parse().map_err(|error| bad_input!("{error}"))?;
        let mut table = lower_case_keys(table)?;
        match table.remove("version") {
            None | Some(Value::Integer(VERSION)) => {}
            Some(Value::Integer(newer)) if newer > VERSION => {
                return Err(bad_input!(
                    "this rule file has version {newer}, and this Caracole reads {VERSION}; upgrade it"
                ));
            }
            Some(other) => return Err(bad_input!("{other} is no rule file version; write version = {VERSION}")),
        }
        if let Some(Value::String(process)) = table.get_mut("process") {
            *process = text::folded(process);
        }
        if table.get("board").is_some_and(Value::is_table) && !table.contains_key("numbering") {
            let own = table.remove("board");
            table.extend(own.map(|own| ("numbering".to_owned(), own)));
        }
        let in_one_line = |error: toml::de::Error| bad_input!("{}", error.to_string().trim_end().replace('\n', " "));
        let mut spec = Self::deserialize(table).map_err(in_one_line)?;
        let notes = spec.respell_pieces();
        Ok((spec, notes))
    }

    /// The text of a rule file that holds it.
    pub fn to_toml(&self) -> String {
        let fields = toml::to_string(self).expect("every field of a rule has a TOML form");
        let text = format!("version = {VERSION}\n{fields}");
        if self.board.is_none() { text.replacen("\n[numbering]\n", "\n[board]\n", 1) } else { text }
    }
}

fn lower_case_keys(table: Table) -> Result<Table> {
    let mut lowered = Table::new();
    for (key, value) in table {
        let value = if let Value::Table(inner) = value { Value::Table(lower_case_keys(inner)?) } else { value };
        if lowered.insert(key.trim().to_lowercase().replace('_', "-"), value).is_some() {
            return Err(bad_input!("the key {} is given twice; keep one", text::quoted(&key)));
        }
    }
    Ok(lowered)
}
