//! The per-cell twin of the picture sinks, and random cases for them.

use std::collections::HashMap;
use std::io::Cursor;

use caracole::board::{Board, Cell, Rect};
use caracole::picture::{Colour, Palette, Window};
use caracole::place::{Line, Run, Size};
use caracole::rule::{PlacementRule, RuleSpec};

/// The byte of every cell of a result.
pub fn cells(rule: &PlacementRule, size: Size) -> HashMap<Cell, u8> {
    let mut cells = HashMap::new();
    let mut sink = |line: &Line| {
        for at in 0..line.span().len {
            let vacant = if at < line.decided() { 0 } else { Window::UNDECIDED };
            cells.insert(line.span().cell(at), line.army_at(at).map_or(vacant, |army| army as u8 + 1));
        }
    };
    Run::new(rule, size).unwrap().finish(&mut sink).unwrap();
    cells
}

/// The cells of a rectangle as they are drawn, by rows from the top.
pub fn in_order(board: &Board, rect: Rect) -> Vec<Cell> {
    let mut rows: Vec<i64> = (rect.min.y..=rect.max.y).collect();
    if !board.is_drawn_downwards() {
        rows.reverse();
    }
    rows.into_iter().flat_map(|y| (rect.min.x..=rect.max.x).map(move |x| Cell::new(x, y))).collect()
}

pub fn colour(palette: &Palette, byte: Option<&u8>) -> Colour {
    match byte {
        None => Colour::CLEAR,
        Some(0) => palette.empty,
        Some(&Window::UNDECIDED) => palette.undecided,
        Some(&army) => palette.army(usize::from(army) - 1),
    }
}

pub fn linear(channel: u8) -> f64 {
    let value = f64::from(channel) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// A rule on each board that takes placements, turned at random.
pub fn rules(random: &mut fastrand::Rng) -> Vec<PlacementRule> {
    let rule = |(name, _): (&str, &str)| {
        let pieces: &[&str] =
            if name == "hex" { &["0,1", "1,1", "1,2"] } else { &["knight", "ferz", "wazir", "zebra"] };
        let armies = random.choice([1, 2, 2, 3, 6, 7, 15, 32]).unwrap();
        let pieces: Vec<_> = (0..armies).map(|_| *random.choice(pieces).unwrap()).collect();
        let mut spec = RuleSpec::from_words(&pieces).unwrap();
        spec.rotate = Some(random.i64(0..4) * if name == "hex" { 60 } else { 90 });
        (spec.board, spec.mirror, spec.first) = (Some(name.into()), random.bool(), Some(random.u64(0..2)));
        spec.placement_rule().ok()
    };
    let rules: Vec<_> = Board::catalogue().filter_map(rule).collect();
    assert!(rules.len() >= 10 && rules.iter().any(|rule| rule.board().name() == "hex"));
    rules
}

pub fn size(random: &mut fastrand::Rng, rule: &PlacementRule) -> Size {
    let cells = random.u64(3000..30_000) / (1 + rule.armies() as u64 / 8);
    let radius = Size::Cells(cells).radius(rule.board()).unwrap();
    random.choice([Size::Radius(radius), Size::Cells(cells), Size::Pieces(cells / 4 / rule.armies() as u64)]).unwrap()
}

/// A rectangle around the origin that cuts through a result, or passes it.
pub fn rect(random: &mut fastrand::Rng) -> Rect {
    let mut reach = || random.i64(2..130);
    Rect::between(Cell::new(-reach(), -reach()), Cell::new(reach(), reach()))
}

/// The width, and the pixels, as another library reads them.
pub fn decode(file: &[u8]) -> (u32, Vec<[u8; 4]>) {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    let mut decoder = png::Decoder::new_with_options(Cursor::new(file), options);
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    reader.finish().unwrap();
    (frame.width, bytes.as_chunks().0.to_vec())
}
