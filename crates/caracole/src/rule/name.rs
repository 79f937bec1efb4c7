//! Canonical names: `rule:`, the pieces joined by commas, then `:key=value` for whatever is not the default.

use super::{Key, Process, RuleSpec, Topic, cycle, numbering};
use crate::text::{self, quoted};
use crate::{Result, bad_input, piece};

const PREFIX: &str = "rule:";

pub(super) fn is_name(word: &str) -> bool {
    text::after(PREFIX, word).is_some()
}

/// The name of a spec that a checked rule made.
pub(crate) fn write(spec: &RuleSpec) -> String {
    let pieces: Vec<&str> = spec.pieces.iter().map(|piece| piece.trim_start_matches(cycle::PREFIX)).collect();
    let process = spec.process.filter(|&process| process != Process::Place).map(|process| (process.name(), None));
    let settings = |of_walk: bool| {
        let chosen = spec.settings().filter(move |(key, _)| (key.topic == Topic::Walk) == of_walk);
        chosen.map(|(key, value)| (key.name, key.value.map(|_| value)))
    };
    let own_board = spec.numbering.iter().flat_map(numbering::fields);
    let fields = process.into_iter().chain(settings(false)).chain(own_board).chain(settings(true));
    fields.fold(format!("{PREFIX}{}", pieces.join(",")), |name, (key, value)| match value {
        Some(value) => format!("{name}:{key}={}", escaped(&value)),
        None => format!("{name}:{key}"),
    })
}

/// Percent-escapes whatever a shell or a URL would take for its own.
fn escaped(value: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'_' | b'.' | b',' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    value.bytes().map(escape).collect()
}

fn damaged(part: &str) -> crate::Error {
    bad_input!("cannot read {} in the rule name; copy the name again, whole", quoted(part))
}

fn unescaped(value: &str) -> Result<String> {
    let damaged = || damaged(value);
    let mut parts = value.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2).ok_or_else(damaged)?;
        let byte = u8::from_str_radix(code, 16).ok().filter(|_| !code.starts_with('+'));
        bytes.push(byte.ok_or_else(damaged)?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).map_err(|_| damaged())
}

pub(super) fn read(name: &str) -> Result<RuleSpec> {
    // A name spells these two without their colons, but people who write one by hand do not.
    let name = name[PREFIX.len()..].replace(cycle::PREFIX, "").replace(":cw", ".cw");
    let (pieces, fields) = name.split_once(':').map_or((&*name, None), |(pieces, fields)| (pieces, Some(fields)));
    let fields: Vec<&str> = fields.into_iter().flat_map(|fields| fields.split(':')).collect();
    let process = [Process::Walk, Process::Mex].into_iter().find(|process| fields.contains(&process.name()));
    let mut spec = RuleSpec { process: process.or(Some(Process::Place)), ..RuleSpec::default() };
    let mut seen = Vec::new();
    for field in fields {
        let key = field.split_once('=').map_or(field, |(key, _)| key);
        if seen.contains(&key) {
            return Err(bad_input!("the rule name gives {} twice; keep one", quoted(key)));
        }
        seen.push(key);
        if process.is_none_or(|process| process.name() != field) {
            read_field(&mut spec, field)?;
        }
    }
    let runs_differ_from_riders =
        spec.blocked || spec.walk.blocked || spec.walk.stop_first || spec.walk.range.is_some();
    for text in pieces.split(',') {
        // In the query of a URL, the + between the parts of a piece arrives as a space.
        let mut text = unescaped(text)?.trim().replace(' ', "+");
        let is_cycle = text.contains('/') && !text.contains(':');
        if runs_differ_from_riders {
            text = text.split('/').map(piece::runs_as_leaps).collect::<Vec<_>>().join("/");
        }
        spec.pieces.push(if is_cycle { format!("{}{text}", cycle::PREFIX) } else { text });
    }
    spec.respell_pieces();
    Ok(spec)
}

fn read_field(spec: &mut RuleSpec, field: &str) -> Result<()> {
    let (name, value) = field.split_once('=').map_or((field, None), |(name, value)| (name, Some(value)));
    let value = value.map(unescaped).transpose()?;
    let of_this_process = spec.process.and_then(|process| Key::find(name, process));
    let is_well_formed = match of_this_process.or_else(|| Key::all().find(|key| key.name == name)) {
        Some(key) if key.value.is_some() == value.is_some() => return key.set(spec, Some(&value.unwrap_or_default())),
        None if numbering::KEYS.contains(&name) => {
            numbering::set(spec.numbering.get_or_insert_default(), name, value.as_deref())?
        }
        None if !["walk", "mex"].contains(&name) => {
            let known = Key::all().map(|key| key.name).chain(numbering::KEYS).chain(["walk", "mex"]);
            return Err(text::unknown("rule key", name, known, "the name may come from a newer version of Caracole"));
        }
        _ => false,
    };
    if is_well_formed { Ok(()) } else { Err(damaged(field)) }
}
