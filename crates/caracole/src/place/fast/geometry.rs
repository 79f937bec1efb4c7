//! Leaps in the terms of lines: so many lines on, so many positions along.
//!
//! Sides grow linearly, so what a leap does is the same on every ring. It is measured once, on a far ring.
//! Lines that lie alike form a *class*: one for each side, or two if the rings run back and forth.

use crate::board::{Board, Cell, Lines, Offset, Span};
use crate::rule::PlacementRule;

const FAR_RING: u64 = 1 << 12;

/// What the pieces on one line do to a parallel line.
#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    /// How many lines on the target lies.
    pub lines: i64,
    /// Whether it runs the other way. Positions are then counted from the end of the source before they are shifted.
    pub opposed: bool,
    /// A piece at p hits p + shift. Sorted.
    pub shifts: Vec<i64>,
    /// The same shifts as bits, each word with the shift of its lowest bit.
    pub patterns: Vec<(i64, u64)>,
}

impl Link {
    /// The position to which the shifts of a piece are added.
    #[inline(always)]
    pub(super) fn origin(&self, position: i64, source_len: i64) -> i64 {
        if self.opposed { source_len - 1 - position } else { position }
    }

    fn add(&mut self, shift: i64) {
        self.shifts.push(shift);
        self.shifts.sort_unstable();
        self.patterns.clear();
        for &shift in &self.shifts {
            match self.patterns.last_mut() {
                Some((lowest, bits)) if shift - *lowest < 64 => *bits |= 1 << (shift - *lowest),
                _ => self.patterns.push((shift, 1)),
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Head,
    Tail,
}

impl End {
    pub(super) const BOTH: [Self; 2] = [Self::Head, Self::Tail];

    /// Converts between a position and its distance from this end.
    #[inline(always)]
    pub(super) fn measure(self, len: i64, value: i64) -> i64 {
        if self == Self::Head { value } else { len - 1 - value }
    }

    /// The flag in [`Class::corners`] for leaps from this end of one line to the `target` end of another.
    pub(super) fn flag(self, target: Self) -> u8 {
        1 << (2 * self as u8 + target as u8)
    }
}

/// A leap that lands round a corner.
#[derive(Clone, Copy, Debug)]
struct CornerLeap {
    from: (End, i64),
    lines: i64,
    to: (End, i64),
}

/// What the pieces on 64 cells at one end of a line do to 64 cells at an end of a line round the corner.
#[derive(Clone, Debug)]
pub(super) struct CornerLink {
    /// Where the source cells open, from the start of their zone.
    pub source: i64,
    pub lines: i64,
    pub end: End,
    /// Where the target cells open, from the start of their zone.
    pub target: i64,
    /// The source cells from which a leap lands there.
    pub sources: u64,
    /// What each of them hits.
    pub hits: [u64; 64],
}

/// What one army does from the lines of one class.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    /// Indices into [`Geometry::links`], the outermost target first. A piece's own cell counts as a hit.
    pub links: Vec<usize>,
    /// The same indices by `lines + span`.
    by_lines: Vec<usize>,
    /// By end; the outermost target first.
    pub corner_links: [Vec<CornerLink>; 2],
}

#[derive(Clone, Debug, Default)]
struct Class {
    moves: Vec<Moves>,
    /// By `lines + span`: which ends any army's leaps join.
    corners: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Geometry {
    pub board: Board,
    pub lines: Lines,
    pub links: Vec<Link>,
    classes: Vec<Class>,
    /// No leap crosses more rings.
    pub ring_reach: u64,
    /// No leap crosses more lines.
    pub span: i64,
    /// Leaps round a corner start and land within this many cells of an end.
    pub zone: i64,
    /// Before this line a leap may pass two corners, so corners need coordinates.
    pub first_regular: u64,
}

/// The link that hits nothing.
pub(super) const NO_LINK: usize = 0;
/// The link of an army that does not bar another, on the same line: it only takes cells away.
pub(super) const OCCUPIES: usize = 1;

impl Geometry {
    pub(super) fn new(rule: &PlacementRule, lines: Lines) -> Self {
        let board = rule.board().clone();
        let leaps = rule.pieces().iter().flat_map(|piece| piece.leaps());
        let ring_reach = leaps.map(|&leap| board.ring(Cell::ORIGIN + leap)).max().unwrap_or(0);
        let sides = lines.sides_per_ring();
        let span = ((ring_reach + 1) * sides) as i64;
        let mut links = vec![Link::default(); 2];
        links[OCCUPIES].add(0);
        let mut geometry =
            Self { board, lines, links, classes: Vec::new(), ring_reach, span, zone: 0, first_regular: 0 };
        let period = if lines.sides(1).eq(lines.sides(2)) { sides } else { 2 * sides };
        let mut corner_leaps = Vec::new();
        for class in 0..period {
            let measured =
                rule.pieces().iter().map(|piece| geometry.measure(FAR_RING * sides + 1 + class, piece.leaps()));
            let (moves, leaps): (_, Vec<_>) = measured.unzip();
            geometry.classes.push(Class { moves, corners: vec![0; 2 * span as usize + 1] });
            corner_leaps.push(leaps);
        }
        let depths = corner_leaps.iter().flatten().flatten().map(|leap| leap.from.1.max(leap.to.1) + 1);
        geometry.zone = depths.max().unwrap_or(0);
        for (class, by_army) in corner_leaps.iter().enumerate() {
            by_army.iter().enumerate().for_each(|(army, leaps)| geometry.link_corners(class, army, leaps));
        }
        geometry.first_regular = (2 * geometry.zone as u64 + 2 * ring_reach + 2) * sides + 1;
        geometry
    }

    fn measure(&mut self, line: u64, leaps: &[Offset]) -> (Moves, Vec<CornerLeap>) {
        let mut corner_leaps = Vec::new();
        let source = self.lines.span(line);
        let mut moves = Moves { by_lines: vec![NO_LINK; 2 * self.span as usize + 1], ..Moves::default() };
        for &leap in leaps.iter().chain(&[Offset::default()]) {
            let (len, middle) = (source.len as i64, source.len as i64 / 2);
            let (target, position) = self.landing(&source, middle, leap).expect("the middle of a far line has room");
            let opposed = self.lines.span(target).step != source.step;
            let lines = target as i64 - line as i64;
            let index = &mut moves.by_lines[(lines + self.span) as usize];
            if *index == NO_LINK {
                *index = self.links.len();
                self.links.push(Link { lines, opposed, ..Link::default() });
            }
            self.links[*index].add(position - if opposed { len - 1 - middle } else { middle });
            for end in End::BOTH {
                for distance in 0.. {
                    match self.landing(&source, end.measure(len, distance), leap) {
                        Some((landed, _)) if landed == target => break,
                        Some(landing) => corner_leaps.push(self.corner_leap(line, (end, distance), landing)),
                        None => {}
                    }
                }
            }
        }
        moves.links = moves.by_lines.iter().rev().copied().filter(|&link| link != NO_LINK).collect();
        (moves, corner_leaps)
    }

    fn corner_leap(&self, line: u64, from: (End, i64), (target, position): (u64, i64)) -> CornerLeap {
        let len = self.lines.span(target).len as i64;
        let end = if position < len / 2 { End::Head } else { End::Tail };
        CornerLeap { from, lines: target as i64 - line as i64, to: (end, end.measure(len, position)) }
    }

    /// Gathers the leaps round corners by the lines on which they land. The zone must be known.
    fn link_corners(&mut self, class: usize, army: usize, leaps: &[CornerLeap]) {
        let Class { moves, corners } = &mut self.classes[class];
        for &CornerLeap { from, lines, to } in leaps {
            corners[(lines + self.span) as usize] |= from.0.flag(to.0);
            let [source, target] = [from, to].map(|(end, distance)| end.measure(self.zone, distance));
            let key = (source & !63, lines, to.0, target & !63);
            let links = &mut moves[army].corner_links[from.0 as usize];
            let index = links.iter().position(|link| (link.source, link.lines, link.end, link.target) == key);
            let index = index.unwrap_or_else(|| {
                links.push(CornerLink { source: key.0, lines, end: to.0, target: key.3, sources: 0, hits: [0; 64] });
                links.len() - 1
            });
            links[index].sources |= 1 << (source % 64);
            links[index].hits[source as usize % 64] |= 1 << (target % 64);
        }
        moves[army].corner_links.iter_mut().for_each(|links| links.sort_by_key(|link| -link.lines));
    }

    /// The first position of the zone at one end of a line.
    #[inline(always)]
    pub(super) fn zone_start(&self, end: End, len: i64) -> i64 {
        if end == End::Head { 0 } else { len - self.zone }
    }

    /// The line and position on which a leap lands, unless it leaves the board.
    fn landing(&self, source: &Span, position: i64, leap: Offset) -> Option<(u64, i64)> {
        let cell = source.cell(position as usize) + leap;
        let (line, position) = self.lines.line_on_ring(self.board.index(cell)? as u64, self.board.ring(cell));
        Some((line, position as i64))
    }

    #[inline(always)]
    pub(super) fn class_of(&self, line: u64) -> usize {
        ((line as u32 + self.classes.len() as u32 - 1) % self.classes.len() as u32) as usize
    }

    #[inline(always)]
    pub(super) fn moves(&self, class: usize, army: usize) -> &Moves {
        &self.classes[class].moves[army]
    }

    /// The link from an army's line to the one `lines` on, which is within [`span`](Self::span).
    #[inline(always)]
    pub(super) fn link(&self, class: usize, army: usize, lines: i64) -> usize {
        self.moves(class, army).by_lines[(lines + self.span) as usize]
    }

    #[inline(always)]
    pub(super) fn corner_flags(&self, class: usize, lines: i64) -> u8 {
        self.classes[class].corners[(lines + self.span) as usize]
    }
}
