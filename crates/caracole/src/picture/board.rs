//! A board's numbering, as text and as a picture.

mod ascii;
mod typewriter;

pub(super) use typewriter::Typewriter;

use super::{Align, Colour, Diagram, Layout, Metadata, Scene, Style, Text};
use crate::Result;
use crate::board::{Board, Cell, CellNames, Grid, Offset, Overlay};
use crate::error::bad_input;
use crate::expr::Expr;

/// How each highlight shows: orange and green first, as in Christoffer Lamtan's notebook.
const MARKS: [(Colour, [char; 2]); 4] = [
    (Colour::hex(0xffa630), ['[', ']']),
    (Colour::hex(0x5cc689), ['(', ')']),
    (Colour::hex(0x7db8f0), ['{', '}']),
    (Colour::hex(0xe79ac6), ['<', '>']),
];

const PATH: Colour = Colour::hex(0xd9776c);

/// Below this many pixels a cell, numbers cannot be read and only highlights are drawn.
const LEGIBLE: f32 = 18.0;

/// The inner rings of a board, with their labels and the line that runs through them in order.
///
/// ```
/// use caracole::board::Board;
/// use caracole::picture::BoardChart;
///
/// let mut chart = BoardChart::new(&Board::default(), Some(1))?;
/// chart.highlight("square(label)")?;
/// assert_eq!(chart.highlights()[0].labels, [0, 1, 4]);
/// assert!(chart.text().starts_with("[4]──3───2"));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardChart {
    board: Board,
    radius: u64,
    /// In label order.
    cells: Vec<(u128, Cell)>,
    highlights: Vec<Highlight>,
}

/// The cells of a [`BoardChart`] that pass a test.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Highlight {
    /// The test, in canonical spelling.
    pub test: String,
    /// Their labels, in order.
    pub labels: Vec<u128>,
}

impl BoardChart {
    /// Rings 0 to `radius`; without one, some fifty cells, or the whole of a small finite board.
    pub fn new(board: &Board, radius: Option<u64>) -> Result<Self> {
        let enough = || (0..60).find(|&radius| board.cells_within(radius) >= 49).unwrap_or(60);
        let radius = radius.or(board.last_ring().filter(|&ring| ring <= 15)).unwrap_or_else(enough);
        let cells = Diagram::cells_within(board, radius)?;
        let mut cells: Vec<_> = cells.into_iter().filter_map(|cell| Some((board.label(cell)?, cell))).collect();
        board.check()?;
        if cells.is_empty() {
            return Err(bad_input!("the board has no cell out to ring {radius}; give a larger radius"));
        }
        cells.sort_unstable();
        Ok(Self { board: board.clone(), radius, cells, highlights: Vec::new() })
    }

    /// Marks the cells that pass a test of the [names of a cell](CellNames). A cell shows the first test it passes.
    pub fn highlight(&mut self, test: &str) -> Result<()> {
        if self.highlights.len() == MARKS.len() {
            return Err(bad_input!("a board shows at most {} highlights; join tests with `or`", MARKS.len()));
        }
        let test = Expr::parse(test, &self.board.vocabulary())?;
        let mut labels = Vec::new();
        for &(label, cell) in &self.cells {
            labels.extend((CellNames::new(&self.board, cell).eval(&test)? != 0).then_some(label));
        }
        self.highlights.push(Highlight { test: test.to_string(), labels });
        Ok(())
    }

    /// The outermost ring that it shows.
    pub fn radius(&self) -> u64 {
        self.radius
    }

    /// Each label that it shows and its cell, in order.
    pub fn cells(&self) -> &[(u128, Cell)] {
        &self.cells
    }

    /// The highlights, in the order given.
    pub fn highlights(&self) -> &[Highlight] {
        &self.highlights
    }

    /// The board in characters. Highlighted cells stand in brackets, and a key follows.
    pub fn text(&self) -> String {
        let widest = self.cells.iter().map(|&(label, cell)| self.number(label, cell)).max().unwrap_or(0);
        let width = widest.to_string().len() + 2;
        let mut page = Typewriter::new(self.board.grid(), self.board.is_drawn_downwards(), width);
        if self.has_dominoes() {
            for &(_, cell) in &self.cells {
                let right = cell + Offset::new(1, 0);
                if self.shows(right) && self.board.overlay_number(right) == self.board.overlay_number(cell) {
                    page.join(cell, right, '═');
                }
            }
        }
        self.path().for_each(|(from, to)| page.join(from, to, '─'));
        for &(label, cell) in &self.cells {
            let number = self.number(label, cell);
            let marked = self.mark(label).map(|(_, [open, close])| format!("{open}{number}{close}"));
            page.write(cell, &marked.unwrap_or_else(|| number.to_string()));
        }
        let key = self.highlights.iter().zip(MARKS).map(|(highlight, (_, [open, close]))| {
            format!("\n{open} {close} {}: {} of {} cells", highlight.test, highlight.labels.len(), self.cells.len())
        });
        page.finish() + if self.highlights.is_empty() { "" } else { "\n" } + &key.collect::<String>()
    }

    /// Where the cells lie, at a scale that suits their number. It may be scaled again.
    pub fn layout(&self) -> Layout {
        let layout = Layout::of(&self.board, self.cells.iter().map(|&(_, cell)| cell));
        let (width, height) = layout.size();
        layout.scaled((1100 / width.max(height)).clamp(2, 56) as f64)
    }

    /// The picture.
    pub fn scene(&self, layout: Layout) -> Result<Scene> {
        let mut diagram = Diagram::new(layout, self.cells.iter().map(|&(_, cell)| cell).collect())?;
        let (scale, legible) = (layout.scale(), layout.scale() >= LEGIBLE);
        match (legible, self.has_dominoes()) {
            (true, true) => diagram.dominoes(&self.board),
            (true, false) => diagram.chequer(),
            (false, _) => {}
        }
        let marked = self.cells.iter().filter_map(|&(label, cell)| Some((cell, self.mark(label)?.0)));
        for (cell, colour) in marked {
            if legible && self.has_dominoes() { diagram.disc(cell, 0.78, colour) } else { diagram.fill(cell, colour) }
        }
        if legible {
            for (from, to) in self.path() {
                let ((x, y), (next_x, next_y)) = (layout.centre(from), layout.centre(to));
                // The line stops short of the numbers.
                let gap = 0.33 * scale / (next_x - x).hypot(next_y - y);
                let along = |share: f32| (x + (next_x - x) * share, y + (next_y - y) * share);
                diagram.scene.line([along(gap), along(1.0 - gap)], PATH, scale / 20.0);
            }
            for &(label, cell) in &self.cells {
                let text = Text::new(self.number(label, cell).to_string(), scale * 0.34).within(scale * 0.58);
                diagram.scene.text(layout.centre(cell), text);
            }
        }
        diagram.scene.metadata = Metadata::new(self.board.name());
        diagram.scene.metadata.description = format!("radius {}", self.radius);
        self.add_key(&mut diagram.scene)?;
        Ok(diagram.scene)
    }

    fn add_key(&self, scene: &mut Scene) -> Result<()> {
        let (width, size) = (scene.width() as f32, (scene.width() as f32 / 40.0).max(13.0));
        for (highlight, (colour, _)) in self.highlights.iter().zip(MARKS) {
            let top = scene.height() as f32;
            scene.grow(0, (2.0 * size) as u32)?;
            scene.rect((size / 2.0, top + size / 2.0), (size, size), Style::fill(colour));
            let text = Text::new(&highlight.test, size).aligned(Align::Start).within((width - 2.5 * size).max(1.0));
            scene.text((2.0 * size, top + size), text);
        }
        Ok(())
    }

    fn has_dominoes(&self) -> bool {
        self.board.overlay() == Some(Overlay::Domino)
    }

    fn shows(&self, cell: Cell) -> bool {
        self.board.ring(cell) <= self.radius
    }

    /// What is written on a cell.
    fn number(&self, label: u128, cell: Cell) -> u128 {
        self.board.overlay_number(cell).unwrap_or(label)
    }

    fn mark(&self, label: u128) -> Option<(Colour, [char; 2])> {
        let mut marks = self.highlights.iter().zip(MARKS);
        marks.find(|(highlight, _)| highlight.labels.binary_search(&label).is_ok()).map(|(_, mark)| mark)
    }

    /// The steps from each cell to the next on its arm, where the two touch.
    fn path(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let cells = if self.has_dominoes() { &[] } else { &self.cells[..] };
        cells.iter().filter_map(|&(label, cell)| {
            let before = label.saturating_sub(self.board.arms()).max(self.board.first());
            let (_, previous) = cells[cells.binary_search_by_key(&before, |&(label, _)| label).ok()?];
            let step = cell - previous;
            let touch = step.reach() == 1 && (self.board.grid() == Grid::Square || step.dx != step.dy);
            touch.then_some((previous, cell))
        })
    }
}
