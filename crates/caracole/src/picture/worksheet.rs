//! A sheet for a class, and its answers. Both are black and white, so that they survive a photocopier.

use super::caption::{title, wrapped};
use super::{Align, Colour, Diagram, Layout, Metadata, Point, Scene, Settings, Style, Text};
use crate::board::{Cell, Offset};
use crate::job::Progress;
use crate::number::counted;
use crate::piece::Piece;
use crate::place::{History, Placed, Size};
use crate::rule::PlacementRule;
use crate::source::Source;
use crate::{Result, Script, bad_input};

const BLACK: Colour = Colour::hex(0);
/// The width and height of the page in ems, as A4's are, and its margin.
const PAGE: Point = (50.0, 70.7);
const MARGIN: f32 = 3.5;
/// A4 at 200 pixels an inch.
const USUAL_WIDTH: u32 = 1654;
const A4_INCHES: f64 = 210.0 / 25.4;
/// More would leave no room to write in a cell, or to show each army.
const MOST_CELLS_A_SIDE: f64 = 25.0;
const MOST_PIECES: usize = 6;
/// The white and the black symbol of each piece that has them.
const SYMBOLS: [(&str, [char; 2]); 5] =
    [("king", ['♔', '♚']), ("queen", ['♕', '♛']), ("rook", ['♖', '♜']), ("bishop", ['♗', '♝']), ("knight", ['♘', '♞'])];

/// Which of the two sheets is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worksheet {
    /// So many rounds are played, and the other cells are left to fill in.
    Task(u64),
    /// Every cell.
    Answers,
}

impl Worksheet {
    /// The rounds that are played for the class, unless told.
    pub const USUAL_ROUNDS: u64 = 3;

    /// A job that draws the sheet for a size. Of the settings, only the width and the size on paper matter.
    pub fn scene<'a>(self, source: &'a Source, size: Size, settings: &'a Settings) -> Script<'a, Scene> {
        Script::new(|pace| async move {
            let rule = source.rule();
            let cells = cells_of(rule, size)?;
            let counts = pace.run(source.totals(size)).await?.armies;
            // An army that faces another way may place pieces off the sheet before it is done with it.
            let mut rounds = counts.iter().max().map_or(1, |&most| most as u64 + 1);
            let is_shown = |piece: &&Placed| cells.contains(&piece.cell);
            let pieces: Vec<Placed> = loop {
                let played = if let Self::Task(given) = self { given.min(100_000) } else { rounds };
                let turns = played * rule.turns().round().len() as u64;
                let history = pace.run(History::record(rule, turns, source.options())?).await?;
                let pieces: Vec<_> = history.pieces().iter().filter(is_shown).copied().collect();
                if self != Self::Answers || pieces.len() as u128 == counts.iter().sum() {
                    break pieces;
                }
                rounds *= 2;
                pace.spend(u64::MAX, Progress::new(rounds, None, "rounds")).await;
            };
            let mut page = Page::new(rule, settings)?;
            page.write_heading(self);
            page.draw_moves();
            page.draw_board(&cells, &pieces, self)?;
            page.write_tally(&counts, cells.len(), self);
            Ok(page.scene)
        })
    }
}

fn cells_of(rule: &PlacementRule, size: Size) -> Result<Vec<Cell>> {
    let board = rule.board();
    let radius =
        size.radius(board).ok_or_else(|| bad_input!("a worksheet shows a radius or a number of cells").at("pieces"))?;
    let fits = |radius: &u64| {
        let (across, down) = super::Drawing::layout_of(board, *radius, None).extent();
        across.max(down) <= MOST_CELLS_A_SIDE
    };
    if radius > 100 || !fits(&radius) {
        let most = (0..radius.min(100)).rfind(fits).unwrap_or(0);
        return Err(bad_input!("so many cells leave no room to write on a worksheet").at_most("radius", most));
    }
    if rule.all_pieces().count() > MOST_PIECES {
        return Err(bad_input!("a worksheet has room for the moves of {MOST_PIECES} pieces"));
    }
    let mut cells = Diagram::cells_within(board, radius)?;
    if let Size::Cells(count) = size {
        cells.retain(|&cell| board.index(cell).is_some_and(|index| index < count.into()));
    }
    Ok(cells)
}

struct Page<'a> {
    rule: &'a PlacementRule,
    scene: Scene,
    em: f32,
    /// How many ems are taken, from the top.
    depth: f32,
    names: Vec<String>,
}

impl<'a> Page<'a> {
    fn new(rule: &'a PlacementRule, settings: &Settings) -> Result<Self> {
        let width = settings.width.unwrap_or(USUAL_WIDTH);
        let em = width as f32 / PAGE.0;
        let mut scene = Scene::new(width, (width as f32 * 297.0 / 210.0).round() as u32)?;
        scene.metadata = Metadata::new(rule.name());
        scene.metadata.dpi = settings.dpi.or(Some(f64::from(width) / settings.print_width.unwrap_or(A4_INCHES)));
        let names = match rule.armies() {
            ..=2 => ["Black", "White"][..rule.armies()].iter().map(|&name| name.to_owned()).collect(),
            armies => (1..=armies).map(|army| format!("Army {army}")).collect(),
        };
        Ok(Self { rule, scene, em, depth: MARGIN, names })
    }

    fn write(&mut self, words: &str, size: f32) {
        let room = PAGE.0 - 2.0 * MARGIN;
        for line in wrapped(words, room / size) {
            let text = Text::new(line, size * self.em).coloured(BLACK).aligned(Align::Start).within(room * self.em);
            self.scene.text((MARGIN * self.em, (self.depth + 0.7 * size) * self.em), text);
            self.depth += 1.45 * size;
        }
        self.depth += 0.45;
    }

    fn write_heading(&mut self, sheet: Worksheet) {
        let (rule, names) = (self.rule, self.names.clone());
        let kind = if sheet == Worksheet::Answers { "Answers" } else { "Worksheet" };
        self.write(&format!("{kind}: {}", title(&rule.spec(), rule.board())), 1.5);
        let order: Vec<_> = rule.turns().round().iter().map(|&army| names[army].as_str()).collect();
        let lowest = "the free cell with the lowest number that";
        let mut rules = match (rule.armies(), rule.spec().bars.is_none()) {
            (1, true) => format!("Place one piece after another, each on {lowest} no earlier piece attacks."),
            (_, true) => format!(
                "The turns go {}, and round again. Each piece goes on {lowest} no enemy attacks.",
                order.join(", ")
            ),
            _ => {
                let bars = rule.bars().in_words_for(&names);
                format!(
                    "The turns go {}, and round again. Each piece goes on {lowest} is not attacked by an army that bars its own: {bars}.",
                    order.join(", ")
                )
            }
        };
        if rule.armies() > 1 {
            rules += " The new piece may itself attack others.";
        }
        if rule.cycles().iter().any(|cycle| cycle.len() > 1) {
            rules += " An army with several pieces places them in rotation.";
        }
        if let Some(facing) = rule.spec().facing {
            rules += &format!(" Each army turns the numbering its own way: {}.", facing.replace(',', ", "));
        }
        if rule.all_pieces().any(Piece::is_rider) {
            rules += if rule.is_blocked() {
                " A line of attack ends at the first piece."
            } else {
                " Lines of attack pass through pieces."
            };
        }
        self.write(&rules, 0.95);
        match sheet {
            Worksheet::Task(0) => self.write("Fill in the board. Cross out the cells that stay empty.", 0.95),
            Worksheet::Task(rounds) => {
                let played = counted(rounds * rule.turns().round().len() as u64, "turn");
                self.write(
                    &format!("The board shows the first {played}. Go on, and cross out the cells that stay empty."),
                    0.95,
                );
            }
            Worksheet::Answers => {
                self.write("The number at the foot of a cell is the turn on which it was taken.", 0.95)
            }
        }
    }

    /// For each piece, a small board with a dot on each cell that it attacks.
    fn draw_moves(&mut self) {
        let (board, em) = (self.rule.board(), self.em);
        let charts: Vec<_> = self
            .rule
            .cycles()
            .iter()
            .enumerate()
            .flat_map(|(army, cycle)| cycle.iter().map(move |piece| (army, piece)))
            .collect();
        let pitch = (PAGE.0 - 2.0 * MARGIN) / charts.len() as f32;
        let side = (pitch - 1.0).min(8.0);
        for (number, (army, piece)) in charts.into_iter().enumerate() {
            let reach = (piece.reach() as i64).clamp(if piece.is_rider() { 3 } else { 2 }, 6);
            let offsets = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| Offset::new(dx, dy)));
            let is_near =
                |offset: &Offset| board.grid() == crate::board::Grid::Square || (offset.dx + offset.dy).abs() <= reach;
            let cells: Vec<Cell> = offsets.filter(is_near).map(|offset| Cell::ORIGIN + offset).collect();
            let middle = MARGIN + pitch * (number as f32 + 0.5);
            let layout = Layout::of(board, cells.iter().copied())
                .within(((middle - side / 2.0) * em, self.depth * em), (side * em, side * em));
            for &cell in &cells {
                self.scene.polygon(layout.corners(cell, 1.0), Style::stroke(BLACK, em / 28.0));
                if cell != Cell::ORIGIN && piece.attacks(cell - Cell::ORIGIN) {
                    self.scene.circle(layout.centre(cell), 0.2 * layout.scale(), Style::fill(BLACK));
                }
            }
            self.draw_piece(layout.centre(Cell::ORIGIN), layout.scale(), army, piece);
            let name = Text::new(format!("{}: {piece}", self.names[army]), 0.9 * em).coloured(BLACK);
            self.scene.text((middle * em, (self.depth + side + 0.9) * em), name.within((pitch - 0.5) * em));
        }
        self.depth += side + 2.6;
    }

    fn draw_board(&mut self, cells: &[Cell], pieces: &[Placed], sheet: Worksheet) -> Result<()> {
        let (board, em) = (self.rule.board(), self.em);
        let room = ((PAGE.0 - 2.0 * MARGIN) * em, (PAGE.1 - MARGIN - 2.5 - self.depth).max(5.0) * em);
        let layout = Layout::of(board, cells.iter().copied()).within((MARGIN * em, self.depth * em), room);
        let scale = layout.scale();
        let small = |words: String| Text::new(words, (0.25 * scale).min(1.1 * em)).coloured(BLACK).within(0.6 * scale);
        for &cell in cells {
            self.scene.polygon(layout.corners(cell, 1.0), Style::stroke(BLACK, em / 18.0));
            let (x, y) = layout.centre(cell);
            let label = board.require_label(cell)?;
            let inset = if board.grid() == crate::board::Grid::Square { 0.33 } else { 0.22 };
            self.scene.text((x - 0.44 * scale, y - inset * scale), small(label.to_string()).aligned(Align::Start));
            match pieces.iter().find(|piece| piece.cell == cell) {
                Some(placed) => {
                    let piece = &self.rule.cycles()[placed.army][placed.piece];
                    self.draw_piece((x + 0.04 * scale, y + 0.07 * scale), 0.7 * scale, placed.army, piece);
                    let turn =
                        Text::new((placed.turn + 1).to_string(), 0.15 * scale).coloured(BLACK).aligned(Align::Start);
                    if sheet == Worksheet::Answers {
                        self.scene.text((x - 0.45 * scale, y + (inset + 0.07) * scale), turn.within(0.24 * scale));
                    }
                }
                None if sheet == Worksheet::Answers => {
                    let (y, arm) = (y + 0.08 * scale, 0.12 * scale);
                    self.scene.line([(x - arm, y - arm), (x + arm, y + arm)], BLACK, em / 16.0);
                    self.scene.line([(x - arm, y + arm), (x + arm, y - arm)], BLACK, em / 16.0);
                }
                None => {}
            }
            // A heavy wall wherever the numbers do not run on shows their way.
            for (step, ends) in walls(&layout, cell) {
                let next = board.label(cell + step).filter(|_| cells.contains(&(cell + step)));
                if next.is_none_or(|next| {
                    next.abs_diff(label) != board.arms() && next.min(label) != board.first()
                        || next.abs_diff(label) > board.arms()
                }) {
                    self.scene.line(ends, BLACK, em / 6.0);
                }
            }
        }
        self.depth += room.1 / em + 1.0;
        Ok(())
    }

    /// Armies are black and white in turn. From three on they are numbered too.
    fn draw_piece(&mut self, (x, y): Point, side: f32, army: usize, piece: &Piece) {
        let is_black = army.is_multiple_of(2);
        let symbol = SYMBOLS.iter().find(|(name, _)| piece.name() == Some(name));
        let is_numbered = self.rule.armies() > 2;
        if let Some((_, symbols)) = symbol {
            self.scene.text((x, y), Text::new(symbols[usize::from(is_black)], side).coloured(BLACK));
            if is_numbered {
                let text = Text::new((army + 1).to_string(), 0.34 * side).coloured(BLACK);
                self.scene.text((x + 0.45 * side, y - 0.25 * side), text);
            }
            return;
        }
        let (fill, ink) = if is_black { (BLACK, Colour::WHITE) } else { (Colour::WHITE, BLACK) };
        self.scene.circle((x, y), 0.38 * side, Style::fill(fill).outlined(BLACK, side / 20.0));
        let initial = piece.name().map_or(String::new(), |name| name[..1].to_uppercase());
        let number = if is_numbered { (army + 1).to_string() } else { String::new() };
        self.scene.text((x, y), Text::new(initial + &number, 0.46 * side).coloured(ink).within(0.58 * side));
    }

    fn write_tally(&mut self, counts: &[u128], cells: usize, sheet: Worksheet) {
        let empty = cells as u128 - counts.iter().sum::<u128>();
        let names = self.names.iter().map(String::as_str).chain(["Empty"]);
        let entry = |(name, count): (&str, &u128)| match sheet {
            Worksheet::Answers => format!("{name}: {count}."),
            Worksheet::Task(_) => format!("{name}: ______"),
        };
        let tally: Vec<_> = names.zip(counts.iter().chain([&empty])).map(entry).collect();
        self.write(&format!("How many cells? {}", tally.join(" ")), 0.95);
    }
}

/// Each neighbour of a cell, and the side between them.
fn walls(layout: &Layout, cell: Cell) -> Vec<(Offset, [Point; 2])> {
    let (corners, centre) = (layout.corners(cell, 1.0), layout.centre(cell));
    let side = |at: usize| {
        let ends = [corners[at], corners[(at + 1) % corners.len()]];
        let beyond = (f64::from(ends[0].0 + ends[1].0 - centre.0), f64::from(ends[0].1 + ends[1].1 - centre.1));
        let (dx, dy) = layout.cells_from(cell, beyond);
        (Offset::new(dx.round() as i64, dy.round() as i64), ends)
    };
    (0..corners.len()).map(side).collect()
}
