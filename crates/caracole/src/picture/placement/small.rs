//! A small placement as a chequered board with pieces on it.

use super::geometry::Geometry;
use super::shading::{Shading, shaded};
use super::{Settings, clip::clip};
use crate::Result;
use crate::board::{Cell, Label, MAX_COORDINATE, Rect, Span};
use crate::hash::HashMap;
use crate::picture::{Colour, Diagram, Scene, Style};
use crate::place::{History, Line, Sink};
use crate::rule::PlacementRule;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Empty,
    Undecided,
    Piece(Colour),
}

/// The sink that gathers what a small board shows.
pub(super) struct SmallBoard<'a> {
    rule: &'a PlacementRule,
    settings: &'a Settings,
    geometry: &'a Geometry,
    shading: Option<Shading>,
    cells: Vec<(Cell, Content)>,
    /// One bit for each army that attacks a cell.
    attackers: HashMap<Cell, u32>,
    /// How many pieces of each army have gone by.
    placed: Vec<u64>,
    /// The cell after each army's last piece.
    cursors: Vec<Option<Cell>>,
}

impl<'a> SmallBoard<'a> {
    pub(super) fn new(
        rule: &'a PlacementRule,
        settings: &'a Settings,
        geometry: &'a Geometry,
        shading: Option<Shading>,
    ) -> Self {
        let placed = vec![0; rule.armies()];
        let cursors = vec![rule.board().cell_at(0); rule.armies()];
        Self { rule, settings, geometry, shading, cells: Vec::new(), attackers: HashMap::default(), placed, cursors }
    }

    /// Whether its marks depend on the order of the turns in a way that the lines do not show.
    pub(super) fn needs_history(rule: &PlacementRule, settings: &Settings) -> bool {
        let is_attack_in_doubt = rule.is_blocked() || (has_cycles(rule) && !rule.places_in_label_order());
        (settings.attacked && is_attack_in_doubt) || (settings.cursors && !rule.places_in_label_order())
    }

    /// Takes its marks from the history of so many turns instead.
    pub(super) fn mark_from(&mut self, history: &History, turns: u64) {
        self.cursors = (0..self.rule.armies()).map(|army| history.cursor(army, turns)).collect();
        for &(cell, _) in self.cells.iter().filter(|_| self.settings.attacked) {
            let armies = history.attackers(cell, turns).fold(0, |armies, piece| armies | 1 << piece.army);
            self.attackers.insert(cell, armies);
        }
    }

    /// The cells that bear on the picture, unless all do.
    pub(super) fn region(&self) -> Option<Rect> {
        let attacked = self.settings.attacked;
        if self.settings.cursors
            || self.shading.is_some()
            || (attacked && (self.rule.has_riders() || has_cycles(self.rule)))
        {
            return None;
        }
        let (Rect { min, max }, reach) = (self.geometry.rect, if attacked { self.rule.reach() as i64 } else { 0 });
        let moved = |value: i64, by: i64| (value + by).clamp(-(MAX_COORDINATE as i64), MAX_COORDINATE as i64);
        let corner = |cell: Cell, by: i64| Cell::new(moved(cell.x, by), moved(cell.y, by));
        Some(Rect::between(corner(min, -reach), corner(max, reach)))
    }

    /// `before` of the army's pieces were placed earlier.
    fn attack(&mut self, army: usize, before: u64, from: Cell) {
        let piece = self.rule.cycles()[army].after(before);
        let rect = self.geometry.rect;
        let mut mark = |cell| *self.attackers.entry(cell).or_default() |= 1 << army;
        piece.leaps().iter().map(|&leap| from + leap).filter(|&cell| rect.contains(cell)).for_each(&mut mark);
        for &step in piece.rides() {
            let ray = Span { start: from + step, step, len: isize::MAX as usize, label: 0, ring: 0 };
            clip(&ray, rect).for_each(|position| mark(ray.cell(position)));
        }
    }

    pub(super) fn scene(&self, cursors: bool, labelled: bool) -> Result<Scene> {
        let (board, palette) = (self.rule.board(), &self.settings.palette);
        let mut diagram = Diagram::new(self.geometry.layout, Vec::new())?;
        diagram.scene.background = Colour::CLEAR;
        diagram.empty = palette.empty;
        for &(cell, content) in &self.cells {
            let ground = self.ground(&diagram, cell, content);
            if ground != Colour::CLEAR {
                diagram.fill(cell, ground);
            }
        }
        for &(cell, content) in &self.cells {
            let ink = if let Content::Piece(colour) = content {
                diagram.disc(cell, 0.84, colour);
                colour.contrasting()
            } else {
                self.mark_attackers(&mut diagram, cell, labelled);
                self.ground(&diagram, cell, content).contrasting().faded(0.62)
            };
            if let Some(label) = board.label(cell).filter(|_| labelled) {
                diagram.label(cell, label, ink);
            }
        }
        for (army, &cursor) in self.cursors.iter().enumerate().filter(|_| cursors) {
            let Some(cell) = cursor.filter(|cell| self.cells.iter().any(|(own, _)| own == cell)) else { continue };
            // Cursors on one cell nest.
            let earlier = self.cursors[..army].iter().filter(|&&other| other == cursor).count();
            let corners = diagram.layout.corners(cell, 0.93 * 0.85_f32.powi(earlier as i32));
            diagram.scene.polygon(corners, Style::stroke(palette.army(army), diagram.layout.scale() * 0.07));
        }
        Ok(diagram.scene)
    }

    fn ground(&self, diagram: &Diagram, cell: Cell, content: Content) -> Colour {
        let shade = diagram.shade(cell);
        if content == Content::Undecided { shade.towards(self.settings.palette.undecided, 0.62) } else { shade }
    }

    /// A small cross for each army that attacks the cell, below its label.
    fn mark_attackers(&self, diagram: &mut Diagram, cell: Cell, labelled: bool) {
        let Some(&attackers @ 1..) = self.attackers.get(&cell) else { return };
        let ((x, y), scale, count) =
            (diagram.layout.centre(cell), diagram.layout.scale(), attackers.count_ones() as f32);
        let room = scale * (0.72 / count).min(if labelled { 0.23 } else { 0.4 });
        let (y, arm) = (if labelled { y + 0.29 * scale } else { y }, 0.28 * room);
        for (place, army) in (0..self.rule.armies()).filter(|army| (attackers >> army) & 1 == 1).enumerate() {
            let (x, colour) = (x + room * (place as f32 - (count - 1.0) / 2.0), self.settings.palette.army(army));
            diagram.scene.line([(x - arm, y - arm), (x + arm, y + arm)], colour, 0.2 * room);
            diagram.scene.line([(x - arm, y + arm), (x + arm, y - arm)], colour, 0.2 * room);
        }
    }
}

impl Sink for SmallBoard<'_> {
    fn line(&mut self, line: &Line<'_>) {
        let span = line.span();
        let near = self.region().map_or(0..span.len, |region| clip(span, region));
        for position in clip(span, self.geometry.rect) {
            let vacant = if position < line.decided() { Content::Empty } else { Content::Undecided };
            let content = line.army_at(position).map_or(vacant, |army| {
                let colour = self.settings.palette.army(army);
                Content::Piece(self.shading.as_ref().map_or(colour, |shading| {
                    let before = self.placed[army] + super::bits::weigh(Some(line.plane(army)), 0..position).0;
                    shaded(colour, shading.shade(army, before))
                }))
            });
            self.cells.push((span.cell(position), content));
        }
        for army in (0..line.armies()).filter(|&army| line.count(army) > 0) {
            if self.settings.cursors {
                let last = super::bits::select(line.plane(army), line.count(army) - 1);
                self.cursors[army] = self.rule.board().cell(span.label + last as Label + 1);
            }
            if self.settings.attacked {
                let held =
                    (self.placed[army]..).zip(line.positions(army)).filter(|(_, position)| near.contains(position));
                held.for_each(|(before, position)| self.attack(army, before, span.cell(position)));
            }
            self.placed[army] += line.count(army);
        }
    }

    fn wants(&self, span: &Span) -> bool {
        self.region().is_none_or(|region| !clip(span, region).is_empty())
    }
}

fn has_cycles(rule: &PlacementRule) -> bool {
    rule.cycles().iter().any(|cycle| cycle.len() > 1)
}
