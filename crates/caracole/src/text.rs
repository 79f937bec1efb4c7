//! Text as people save it, and words for error messages.

use crate::Result;
use crate::error::bad_input;

/// Turns the bytes of a text file into a string with LF line ends.
///
/// It is UTF-8 unless a byte-order mark says UTF-16. Curly quotes, no-break spaces and the Unicode minus become their
/// ASCII twins.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(bad_input!("this is not a text file, or it is damaged; save it as plain UTF-8 text"));
    }
    Ok(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        '\r' => '\n',
        '\u{201c}' | '\u{201d}' | '\u{201e}' => '"',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '\u{2212}' | '\u{2013}' => '-',
        '\u{feff}' | '\u{200b}' | '\u{1a}' => return None,
        other => other,
    })
}

/// Quotes what a user typed for a message: shortened, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let undecoded = if text.contains(char::REPLACEMENT_CHARACTER) { " (save the file as UTF-8)" } else { "" };
    format!("'{shown}{}'{undecoded}", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

/// Lower case without spaces, hyphens or underscores, so that `Dragon King` finds `dragon-king`.
pub(crate) fn folded(name: &str) -> String {
    name.chars().filter(|&c| !c.is_whitespace() && c != '-' && c != '_').flat_map(char::to_lowercase).collect()
}

/// What follows `prefix`, in any letter case, at the start of `text`.
pub(crate) fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// The known name that `typed` most likely meant, if one is close.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(typed).chars().take(64).collect();
    let distances = known.into_iter().map(|name| (strsim::damerau_levenshtein(&typed, &folded(name)), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= typed.chars().count().div_ceil(3)).then_some(name)
}

/// The error for a name that is not known: it suggests the closest one, or else gives `hint`.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>, hint: &str) -> crate::Error {
    match closest(typed, known) {
        Some(name) => bad_input!("unknown {what} {}; did you mean '{name}'?", quoted(typed)),
        None => bad_input!("unknown {what} {}; {hint}", quoted(typed)),
    }
}

/// Joins words as a sentence does: `a`, `a and b`, `a, b and c`.
pub fn listed(words: &[impl AsRef<str>]) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_honoured() {
        let typed = "a = \u{201c}é\u{201d}\r\n";
        let little: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = typed.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let files = [
            typed.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", typed.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), "a = \"é\"\n");
        }
        assert!(decode(&little).is_err());
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0").is_err());
    }

    #[test]
    fn only_close_names_are_suggested() {
        assert_eq!(closest("knigth", ["king", "knight"]), Some("knight"));
        assert_eq!(closest("teapot", ["king", "knight"]), None);
    }
}
