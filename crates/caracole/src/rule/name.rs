//! Canonical names: `rule:`, the pieces joined by commas, then `:key=value` for whatever is not the default.

use super::{Process, RuleSpec, WalkSpec, numbering};
use crate::error::bad_input;
use crate::text::{self, quoted};
use crate::{Result, number};

const PREFIX: &str = "rule:";
const KEYS: [&str; 7] = ["walk", "mex", "board", "rotate", "mirror", "first", "bars"];

pub(super) fn is_name(word: &str) -> bool {
    word.get(..PREFIX.len()).is_some_and(|head| head.eq_ignore_ascii_case(PREFIX))
}

/// The name of a spec that a checked rule made.
pub(crate) fn write(spec: &RuleSpec) -> String {
    let fields = [
        Some(spec.pieces.join(",")),
        spec.process.filter(|&process| process != Process::Place).map(|process| process.name().to_owned()),
        spec.board.as_ref().map(|board| format!("board={board}")),
        spec.rotate.map(|degrees| format!("rotate={degrees}")),
        spec.mirror.then(|| "mirror".to_owned()),
        spec.first.map(|first| format!("first={first}")),
        spec.bars.as_ref().map(|bars| format!("bars={bars}")),
    ];
    let free_text =
        spec.numbering.iter().flat_map(numbering::fields).chain(spec.walk.fields()).map(|(key, value)| match value {
            Some(value) => format!("{key}={}", escaped(&value)),
            None => key.to_owned(),
        });
    format!("{PREFIX}{}", fields.into_iter().flatten().chain(free_text).collect::<Vec<_>>().join(":"))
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
    let mut fields = name[PREFIX.len()..].split(':');
    let pieces = fields.next().unwrap_or_default().split(',');
    // In the query of a URL, the + between the parts of a piece arrives as a space.
    let pieces = pieces.map(|piece| Ok(unescaped(piece)?.trim().replace(' ', "+"))).collect::<Result<_>>()?;
    let mut spec = RuleSpec { process: Some(Process::Place), pieces, ..RuleSpec::default() };
    let mut seen = Vec::new();
    for field in fields {
        let (key, value) = field.split_once('=').map_or((field, None), |(key, value)| (key, Some(value)));
        if seen.contains(&key) {
            return Err(bad_input!("the rule name gives {} twice; keep one", quoted(key)));
        }
        seen.push(key);
        let value = value.map(unescaped).transpose()?;
        match (key, value.as_deref()) {
            ("walk", None) if !seen.contains(&"mex") => spec.process = Some(Process::Walk),
            ("mex", None) if !seen.contains(&"walk") => spec.process = Some(Process::Mex),
            ("board", Some(board)) => spec.board = Some(board.to_owned()),
            ("rotate", Some(degrees)) => spec.rotate = Some(number::parse(degrees)?),
            ("mirror", None) => spec.mirror = true,
            ("first", Some(first)) => spec.first = Some(number::parse(first)?),
            ("bars", Some(bars)) => spec.bars = Some(bars.to_owned()),
            (key, value) if WalkSpec::KEYS.contains(&key) => spec.walk.set(key, value)?,
            (key, value) if numbering::KEYS.contains(&key) => {
                if !numbering::set(spec.numbering.get_or_insert_default(), key, value)? {
                    return Err(damaged(field));
                }
            }
            _ if KEYS.contains(&key) => return Err(damaged(field)),
            _ => {
                let known = KEYS.iter().chain(&numbering::KEYS).chain(WalkSpec::KEYS.iter()).copied();
                return Err(text::unknown(
                    "rule key",
                    key,
                    known,
                    "the name may come from a newer version of Caracole",
                ));
            }
        }
    }
    Ok(spec)
}
