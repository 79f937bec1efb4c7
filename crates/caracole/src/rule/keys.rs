//! The keys of a rule. Flags, rule files, canonical names, Python and the explorer all follow from one declaration
//! of each, in [`spec`](super::spec).

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Process, RuleSpec, WalkSpec, tables};
use crate::{Result, bad_input, number};

/// What a key is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    /// The board. Every process takes these keys.
    Board,
    /// How armies place their pieces.
    Placement,
    /// How a walk chooses its moves.
    Walk,
}

/// One setting of a rule.
#[derive(Debug, Serialize)]
pub struct Key {
    /// Its name in files and canonical names, and its flag.
    pub name: &'static str,
    /// What it is about.
    pub topic: Topic,
    /// What its value looks like, such as `X,Y`. A switch has none.
    pub value: Option<&'static str>,
    pub(super) help: &'static str,
    /// Another way to say the same thing, which this key replaces.
    #[serde(skip)]
    pub(super) replaces: Option<&'static str>,
    #[serde(skip)]
    pub(super) field: fn(&RuleSpec) -> &dyn Field,
    #[serde(skip)]
    pub(super) field_mut: fn(&mut RuleSpec) -> &mut dyn Field,
}

impl Key {
    /// Every key, in the order of a canonical name.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        RuleSpec::KEYS.iter().chain(WalkSpec::KEYS)
    }

    /// The key of this name that a process takes.
    pub fn find(name: &str, process: Process) -> Option<&'static Self> {
        Self::all().find(|key| key.name == name && key.applies_to(process))
    }

    /// What it does, in a line.
    pub fn help(&self) -> &'static str {
        self.help.trim().trim_end_matches('.')
    }

    /// Whether a process takes it.
    pub fn applies_to(&self, process: Process) -> bool {
        match self.topic {
            Topic::Board => true,
            Topic::Placement => process == Process::Place,
            Topic::Walk => process == Process::Walk,
        }
    }

    /// Its value in a rule, if it has one. A switch that is on has the empty text.
    pub fn get(&self, spec: &RuleSpec) -> Option<String> {
        (self.field)(spec).text()
    }

    pub(crate) fn set(&self, spec: &mut RuleSpec, value: Option<&str>) -> Result<()> {
        (self.field_mut)(spec).set(value).map_err(|error| error.within(self.name).at(self.name))
    }
}

impl RuleSpec {
    /// Overrides keys, as flags do. `None` clears a key, and any text turns a switch on.
    pub fn amend(&mut self, changes: &[(&Key, Option<String>)]) -> Result<()> {
        for (changed, _) in changes.iter().filter(|(_, value)| value.is_some()) {
            if changed.name == "board" {
                self.numbering = None;
            }
            Key::all().filter(|key| Some(key.name) == changed.replaces).try_for_each(|key| key.set(self, None))?;
        }
        changes.iter().try_for_each(|(key, value)| match (key.name, &self.table, value) {
            ("table", Some(old), Some(new)) => key.set(self, Some(&tables::merged(old, new)?)),
            _ => key.set(self, value.as_deref()),
        })
    }

    /// Each key that has a value, with that value.
    pub fn settings(&self) -> impl Iterator<Item = (&'static Key, String)> {
        Key::all().filter_map(|key| Some((key, key.get(self)?)))
    }

    /// The same rule with only keys that `process` takes, or an error that names another.
    pub(super) fn meant_for(&self, process: Process) -> Result<Self> {
        if let Some(other) = self.process.filter(|&own| own != process) {
            return Err(bad_input!("this rule is for `{}`, not `{}`", other.name(), process.name()).at("process"));
        }
        if self.pieces.is_empty() {
            return Err(bad_input!("the rule has no pieces; name at least one, such as knight").at("pieces"));
        }
        let mut spec = self.clone();
        for (key, value) in self.settings().filter(|(key, _)| !key.applies_to(process)) {
            // Placements and walks each have a key called `blocked`.
            let Some(namesake) = Key::find(key.name, process) else {
                let takers = if key.topic == Topic::Walk { "walks" } else { "placements" };
                return Err(bad_input!("only {takers} take `{}`; leave it out", key.name).at(key.name));
            };
            spec.amend(&[(key, None), (namesake, Some(value))])?;
        }
        Ok(spec)
    }
}

/// Declares a struct, and a table `KEYS` with a row for each field after the semicolon.
///
/// `$path` leads to the struct from a [`RuleSpec`]. A row is: one line of help, the topic, the key's name, the look
/// of its value, and the field.
macro_rules! keys {
    (
        $(#[$attribute:meta])*
        pub struct $spec:ident at $path:tt {
            $($(#[$other_attribute:meta])* pub $other:ident: $other_type:ty,)*
            ;
            $(
                #[doc = $help:literal]
                $topic:ident $name:literal $($value:literal)? $(replaces $replaced:literal)? $(written_by $writer:literal)?
                => $field:ident: $type:ty,
            )*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $spec {
            $($(#[$other_attribute])* pub $other: $other_type,)*
            $(
                #[doc = $help]
                #[serde(rename = $name, skip_serializing_if = "is_default", deserialize_with = "read_field")]
                $(#[serde(serialize_with = $writer)])?
                pub $field: $type,
            )*
        }

        impl $spec {
            pub(super) const KEYS: &[Key] = &[$(Key {
                name: $name,
                topic: Topic::$topic,
                value: keys!(@some $($value)?),
                help: $help,
                replaces: keys!(@some $($replaced)?),
                field: |spec| &keys!(@follow spec $path).$field,
                field_mut: |spec| &mut keys!(@follow spec $path).$field,
            }),*];
        }
    };
    (@some) => { None };
    (@some $value:literal) => { Some($value) };
    (@follow $spec:ident [$($step:ident)?]) => { $spec$(.$step)? };
}
pub(super) use keys;

/// The types that hold a key's value.
pub(super) trait Field {
    fn text(&self) -> Option<String>;
    fn set(&mut self, text: Option<&str>) -> Result<()>;

    fn set_typed(&mut self, typed: &Typed) -> Result<()> {
        match typed {
            Typed::Switch(_) => Err(bad_input!("expected a number or text, not true or false")),
            _ => self.set(Some(&typed.text())),
        }
    }
}

impl Field for bool {
    fn text(&self) -> Option<String> {
        self.then(String::new)
    }

    fn set(&mut self, text: Option<&str>) -> Result<()> {
        *self = text.is_some();
        Ok(())
    }

    fn set_typed(&mut self, typed: &Typed) -> Result<()> {
        let Typed::Switch(on) = typed else { return Err(bad_input!("expected true or false, without quotes")) };
        *self = *on;
        Ok(())
    }
}

impl Field for Option<String> {
    fn text(&self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: Option<&str>) -> Result<()> {
        *self = text.map(str::to_owned);
        Ok(())
    }
}

macro_rules! number_field {
    ($($type:ty),*) => {$(
        impl Field for Option<$type> {
            fn text(&self) -> Option<String> {
                self.map(|number| number.to_string())
            }

            fn set(&mut self, text: Option<&str>) -> Result<()> {
                *self = text.map(number::parse).transpose()?;
                Ok(())
            }
        }
    )*};
}
number_field!(u64, i64);

/// A value in a file or in JSON. A list stands for its items with commas between them.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or text in quotes")]
pub(super) enum Typed {
    Switch(bool),
    Number(i64),
    Text(String),
    List(Vec<Typed>),
}

impl Typed {
    fn text(&self) -> String {
        match self {
            Self::Switch(on) => u8::from(*on).to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::List(items) => {
                // The digits of a matrix's row stand side by side.
                let item = |item: &Self| match item {
                    Self::List(row) => row.iter().map(Self::text).collect(),
                    _ => item.text(),
                };
                items.iter().map(item).collect::<Vec<_>>().join(",")
            }
        }
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn read_field<'de, D: Deserializer<'de>, T: Field + Default>(deserializer: D) -> Result<T, D::Error> {
    let mut field = T::default();
    if let Some(typed) = Option::<Typed>::deserialize(deserializer)? {
        field.set_typed(&typed).map_err(serde::de::Error::custom)?;
    }
    Ok(field)
}

/// Writes text that is a number without quotes.
pub(super) fn number<S: Serializer>(text: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let typed = |text: &String| text.parse().map_or_else(|_| Typed::Text(text.clone()), Typed::Number);
    text.as_ref().map(typed).serialize(serializer)
}
