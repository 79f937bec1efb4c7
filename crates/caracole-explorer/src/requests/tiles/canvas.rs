//! Tiles that are being filled from lines of cells.

use std::collections::BTreeMap;

use caracole::Result;
use caracole::board::{Rect, Span};
use caracole::picture::{Overview, Palette, Window};
use caracole::place::{Line, Sink};
use caracole::rule::PlacementRule;

use super::grid::{Grid, Patch};

/// Averaging blends neighbouring pixels, so a tile needs this many beyond its edge to join the next without a seam.
const MARGIN: i64 = 1;

/// A tile's column and row.
pub(crate) type Place = (i64, i64);

enum Sheet {
    /// One byte a cell, which the page colours.
    Cells(Box<Window>),
    /// Red, green, blue and opacity.
    Averaged(Box<Overview>),
}

struct Draft {
    patch: Patch,
    /// Made when the first line arrives, so that only the tiles at the front of a run take memory.
    sheet: Option<Sheet>,
    has_news: bool,
}

pub(crate) struct Canvas {
    rule: PlacementRule,
    palette: Palette,
    grid: Grid,
    drafts: BTreeMap<Place, Draft>,
}

impl Sheet {
    fn new(rule: &PlacementRule, palette: &Palette, level: u32, patch: &Patch) -> Result<Self> {
        Ok(match level {
            0 => Self::Cells(Box::new(Window::new(rule, patch.cells)?)),
            _ => Self::Averaged(Box::new(Overview::new(rule, patch.cells, patch.size, palette)?)),
        })
    }

    fn sink(&mut self) -> &mut dyn Sink {
        match self {
            Self::Cells(window) => window.as_mut(),
            Self::Averaged(overview) => overview.as_mut(),
        }
    }
}

impl Draft {
    fn meets(&self, reach: Rect) -> bool {
        self.patch.cells.overlap(reach).is_some()
    }

    fn is_full(&mut self) -> bool {
        self.sheet.as_mut().is_some_and(|sheet| sheet.sink().is_full())
    }

    /// No bytes stand for a tile with no cells.
    fn bytes(&mut self) -> Result<Vec<u8>> {
        self.has_news = false;
        Ok(match &mut self.sheet {
            None => Vec::new(),
            Some(Sheet::Cells(window)) => self.patch.tile(&window.bytes(), &[Window::OUTSIDE]),
            Some(Sheet::Averaged(overview)) => self.patch.tile(overview.raster()?.rgba(), &[0; 4]),
        })
    }
}

impl Canvas {
    pub(crate) fn new(rule: &PlacementRule, palette: &Palette, grid: Grid) -> Self {
        Self { rule: rule.clone(), palette: palette.clone(), grid, drafts: BTreeMap::new() }
    }

    pub(crate) fn patch(&self, place: Place) -> Option<Patch> {
        self.grid.patch(place, self.margin())
    }

    pub(crate) fn add(&mut self, place: Place, patch: Patch) {
        self.drafts.insert(place, Draft { patch, sheet: None, has_news: false });
    }

    pub(crate) fn len(&self) -> usize {
        self.drafts.len()
    }

    /// Removes the tiles that have all their cells, or every tile.
    pub(crate) fn take_finished(&mut self, all: bool) -> Result<Vec<(Place, Vec<u8>)>> {
        let finished = self.drafts.extract_if(.., |_, draft| all || draft.is_full());
        finished.map(|(place, mut draft)| Ok((place, draft.bytes()?))).collect()
    }

    /// The unfinished tiles that have grown since they were last shown.
    pub(crate) fn previews(&mut self) -> Result<Vec<(Place, Vec<u8>)>> {
        let grown = self.drafts.iter_mut().filter(|(_, draft)| draft.has_news);
        grown.map(|(&place, draft)| Ok((place, draft.bytes()?))).collect()
    }

    fn margin(&self) -> i64 {
        if self.grid.level == 0 { 0 } else { MARGIN }
    }

    /// The rectangle around a span, and the tiles of the columns that it may touch.
    fn reach(&self, span: &Span) -> (Rect, std::ops::RangeInclusive<Place>) {
        let rect = Rect::between(span.start, span.cell(span.len.saturating_sub(1)));
        let (left, right) = (self.grid.tile_of(rect.min, -self.margin()), self.grid.tile_of(rect.max, self.margin()));
        (rect, (left.0, i64::MIN)..=(right.0, i64::MAX))
    }
}

impl Sink for Canvas {
    fn line(&mut self, line: &Line<'_>) {
        let (rect, columns) = self.reach(line.span());
        for (_, draft) in self.drafts.range_mut(columns).filter(|(_, draft)| draft.meets(rect)) {
            let start = || Sheet::new(&self.rule, &self.palette, self.grid.level, &draft.patch);
            let sheet = draft.sheet.get_or_insert_with(|| start().expect("a tile is small, and has coordinates"));
            sheet.sink().line(line);
            draft.has_news = true;
        }
    }

    fn wants(&self, span: &Span) -> bool {
        let (rect, columns) = self.reach(span);
        self.drafts.range(columns).any(|(_, draft)| draft.meets(rect))
    }

    fn is_full(&self) -> bool {
        self.drafts.is_empty()
    }
}
