//! Files of rules.

use caracole::rule::RuleSpec;
use caracole::{Result, text};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Reads the bytes of a list of rules, in any common encoding, and gives their canonical names.
///
/// A line holds a canonical name, or pieces separated by spaces or commas; `#` starts a comment. A table with a
/// column headed `rule`, such as a survey's own CSV, works too.
///
/// ```
/// let rules = caracole_survey::read_rules(b"# to try\r\nKnight 1,1\r\n\r\nzebra, camel\r\n")?;
/// assert_eq!(rules, ["rule:knight,ferz", "rule:zebra,camel"]);
/// # Ok::<(), caracole::Error>(())
/// ```
pub fn read_rules(bytes: &[u8]) -> Result<Vec<String>> {
    let text = text::decode(bytes)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.chars().all(is_padding) && !line.starts_with("sep="));
    let (mut column, mut rules) = (None, Vec::new());
    for (number, line) in lines {
        if let Some(found) = Column::headed_rule(line) {
            // Words above a header that hold no rule are the table's title.
            if rules.iter().all(Result::is_err) {
                rules.clear();
            }
            column = found;
        } else if let Some(cell) = rule_in(line, column) {
            let rule = RuleSpec::from_words(&words(&cell)).and_then(|spec| spec.placement_rule());
            rules.push(rule.map(|rule| rule.name()).map_err(|error| caracole::bad_input!("line {number}: {error}")));
        }
    }
    rules.into_iter().collect()
}

/// The part of a line that should hold a rule; `None` for a comment. A table's other cells may hold a `#`, as in `#N/A`.
fn rule_in(line: &str, column: Option<Column>) -> Option<String> {
    let is_row = |column: &Column| line.contains(column.separator) && !line.trim_start().starts_with("# ");
    let cell = column.filter(is_row).map_or_else(|| line.to_owned(), |column| column.cell(line));
    match cell.split_once('#') {
        Some((rule, _)) => (!rule.chars().all(is_padding)).then(|| rule.to_owned()),
        None => Some(cell),
    }
}

#[derive(Clone, Copy)]
struct Column {
    separator: char,
    position: usize,
}

impl Column {
    /// `Some(None)` for a header with no other column: then the whole of each line is a rule.
    fn headed_rule(line: &str) -> Option<Option<Self>> {
        let line = Some(line).filter(|line| !line.trim_start().starts_with("# "))?;
        let is_title = |cell: &str| ["rule", "rules"].contains(&&*cell.trim_matches(is_padding).to_lowercase());
        if is_title(line) {
            return Some(None);
        }
        let with = |separator: char| Some(Self { separator, position: line.split(separator).position(is_title)? });
        SEPARATORS.into_iter().find_map(with).map(Some)
    }

    fn cell(self, line: &str) -> String {
        // The reader takes a quote for text if a space comes before it.
        let line = line.replace(&format!("{} \"", self.separator), &format!("{}\"", self.separator));
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.has_headers(false).delimiter(self.separator as u8).from_reader(line.as_bytes());
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        record.get(self.position).unwrap_or_default().to_owned()
    }
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(&character) || character == '"' || character == '\''
}

/// One canonical name, or the pieces of a line.
fn words(line: &str) -> Vec<&str> {
    let line = line.trim_matches(is_padding);
    if line.get(..5).is_some_and(|head| head.eq_ignore_ascii_case("rule:")) {
        return vec![line];
    }
    let cells = split(line, |character| SEPARATORS.contains(&character));
    if cells.len() > 1 { cells } else { split(line, char::is_whitespace) }
}

/// Never splits within brackets, nor at the comma of a leap like `1,2` or `2,-1`.
fn split(line: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut words, mut start, mut bracketed) = (Vec::new(), 0, false);
    for (at, character) in line.char_indices() {
        let after = at + character.len_utf8();
        bracketed = (bracketed || character == '(') && character != ')';
        let in_leap = character == ','
            && line[..at].ends_with(|digit: char| digit.is_ascii_digit())
            && line[after..].starts_with(|digit: char| digit.is_ascii_digit() || digit == '-');
        if is_separator(character) && !bracketed && !in_leap {
            words.push(&line[start..at]);
            start = after;
        }
    }
    words.push(&line[start..]);
    words.into_iter().map(|word| word.trim_matches(is_padding)).filter(|word| !word.is_empty()).collect()
}
