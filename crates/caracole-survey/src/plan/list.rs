//! Files of rules.

use caracole::rule::RuleSpec;
use caracole::{Result, text};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Reads the bytes of a list of rules, and gives their canonical names.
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
    let headed = |&separator: &char| records(&text, separator).iter().any(|record| record.rule_column().is_some());
    let separator = SEPARATORS.into_iter().find(headed).unwrap_or(',');
    let mut column = None;
    let mut rules = Vec::new();
    for record in records(&text, separator) {
        // Below a header, the word is a header again only in the same column.
        if is_title(&record.text) || record.rule_column().is_some_and(|found| column.is_none_or(|own| own == found)) {
            // Words above a header that hold no rule are the table's title.
            if rules.iter().all(Result::is_err) {
                rules.clear();
            }
            column = record.rule_column().filter(|_| !is_title(&record.text));
        } else if let Some(rule) = record.rule(column).transpose() {
            rules.push(rule.map_err(|error| error.within(format!("line {}", record.line))));
        }
    }
    rules.into_iter().collect()
}

/// A row of a table, which quoted cells can spread over several lines.
struct Record {
    line: usize,
    text: String,
    cells: csv::StringRecord,
}

/// All but the blank records, and a spreadsheet's `sep=` line.
fn records(text: &str, separator: char) -> Vec<Record> {
    // The reader takes a quote for text if a space comes before it.
    let text = text.replace(&format!("{separator} \""), &format!("{separator}\""));
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.has_headers(false).flexible(true).delimiter(separator as u8).from_reader(text.as_bytes());
    let mut records = Vec::new();
    let mut cells = csv::StringRecord::new();
    let mut start = reader.position().clone();
    while reader.read_record(&mut cells).unwrap_or(false) {
        let whole = &text[start.byte() as usize..reader.position().byte() as usize];
        let blank_lines = whole[..whole.len() - whole.trim_start().len()].matches('\n').count();
        if !whole.chars().all(is_padding) && !whole.starts_with("sep=") {
            let line = start.line() as usize + blank_lines;
            records.push(Record { line, text: whole.trim().to_owned(), cells: cells.clone() });
        }
        start = reader.position().clone();
    }
    records
}

impl Record {
    /// A table's other cells may hold a `#`, as in `#N/A`.
    fn is_row(&self) -> bool {
        self.cells.len() > 1 && !self.text.starts_with("# ")
    }

    fn rule_column(&self) -> Option<usize> {
        self.cells.iter().position(is_title).filter(|_| self.is_row())
    }

    /// The canonical name of its rule; `None` for a comment.
    fn rule(&self, column: Option<usize>) -> Result<Option<String>> {
        if self.text.contains('\n') && self.text.matches('"').count() % 2 == 1 {
            return Err(bad_input!("a quotation mark opens here and never closes; close it"));
        }
        let cell = column.filter(|_| self.is_row()).map_or(&*self.text, |column| self.cells.get(column).unwrap_or(""));
        let rule = cell.split('#').next().unwrap_or_default().trim_matches(is_padding);
        if rule.is_empty() && cell.contains('#') {
            return Ok(None);
        }
        if rule.contains('\n') {
            return Err(bad_input!("this cell has several lines; give each rule a row, and keep it on one line"));
        }
        Ok(Some(RuleSpec::from_words(&words(rule))?.placement_rule()?.name()))
    }
}

fn is_title(cell: &str) -> bool {
    ["rule", "rules"].contains(&&*cell.trim_matches(is_padding).to_lowercase())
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
