//! The text of an entry, in the OEIS's internal format.

use super::draft::{B_FILE, PICTURE};
use crate::sequence::{Format, Term};

/// The letters of the lines that hold the terms, and about how long each is.
const DATA_LINES: [char; 3] = ['S', 'T', 'U'];
const DATA_LINE: usize = 70;

pub(super) struct Entry<'a> {
    pub name: String,
    /// All that the b-file holds.
    pub terms: &'a [Term],
    pub offset: i64,
    pub is_finite: bool,
    /// Whether the b-file holds every term.
    pub is_whole: bool,
    pub comments: Vec<String>,
    pub picture_title: String,
    pub example: String,
    /// Each with the OEIS's name for its language.
    pub programs: Vec<(&'static str, String)>,
    pub related: Vec<&'static str>,
}

impl Entry<'_> {
    pub(super) fn keywords(&self) -> Vec<&'static str> {
        let signs = if self.terms.iter().any(|&term| term < 0) { "sign" } else { "nonn" };
        [Some(signs), self.is_finite.then_some("fini"), self.is_whole.then_some("full")].into_iter().flatten().collect()
    }

    pub(super) fn text(&self) -> String {
        let mut lines = vec![('I', String::new())];
        lines.extend(self.data());
        lines.push(('N', self.name.clone()));
        lines.extend(self.comments.iter().map(|comment| ('C', comment.clone())));
        let last = i128::from(self.offset) + self.terms.len() as i128 - 1;
        let table = format!("Table of n, a(n) for n = {}..{last}", self.offset);
        let link = |file, title| ('H', format!("<a href=\"/A000000/{file}\">{title}</a>"));
        lines.extend([link(B_FILE, &table), link(PICTURE, &self.picture_title)]);
        // The OEIS drops empty lines, and its entries keep one with a full stop.
        let (key, board) = self.example.split_once("\n\n").unwrap_or(("", &self.example));
        lines.extend(key.lines().chain(["."]).map(|line| ('e', line.to_owned())));
        lines.extend(board.lines().map(|line| ('e', if line.is_empty() { ".".into() } else { format!("  {line}") })));
        for (language, program) in &self.programs {
            lines.push(('o', format!("({language})")));
            lines.extend(program.lines().map(|line| ('o', line.to_owned())));
        }
        lines.extend((!self.related.is_empty()).then(|| ('Y', format!("Cf. {}.", self.related.join(", ")))));
        lines.push(('K', self.keywords().join(",")));
        // The second number is the position of the first term beyond 1 in size, or 1 if there is none.
        let position = self.terms.iter().position(|term| term.unsigned_abs() > 1).map_or(1, |at| at + 1);
        lines.extend([('O', format!("{},{position}", self.offset)), ('A', String::new())]);
        let line = |(letter, text): (char, String)| format!("{}\n", format!("%{letter} {text}").trim_end());
        lines.into_iter().map(line).collect::<String>().replace(|c: char| !c.is_ascii(), "?")
    }

    fn data(&self) -> Vec<(char, String)> {
        let mut room = Format::DATA_ROOM;
        let shown = &self.terms[..Format::first_past_data(self.terms, &mut room).unwrap_or(self.terms.len())];
        let mut lines = vec![String::new()];
        for (at, term) in shown.iter().enumerate() {
            let text = format!("{term}{}", if at + 1 < shown.len() { "," } else { "" });
            let is_full = lines.len() < DATA_LINES.len() && lines[lines.len() - 1].len() + text.len() > DATA_LINE;
            lines.extend(is_full.then(String::new));
            lines.last_mut().expect("there is a first line").push_str(&text);
        }
        DATA_LINES.into_iter().zip(lines).collect()
    }
}
