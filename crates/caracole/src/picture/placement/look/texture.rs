//! Tells which tile repeats at each point of a picture.
//!
//! Finding a tile takes a large square of cells, so it is done at few points, the probes. Recognising it takes only
//! a patch of 8 by 8, which is looked up at every point.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::mesh::{Lattice, Mesh, Sieve};
use super::tile::{PATCH, PROBE, Patch, Repeat};
use crate::board::Cell;
use crate::hash::HashMap;
use crate::picture::caption::Sign;
use crate::picture::{Colour, Palette, Raster};
use crate::proof::Theorem;
use crate::rule::PlacementRule;

/// What lies at a point: one of these three, or else a tile.
pub(super) type Kind = u16;
pub(super) const OUTSIDE: Kind = 0;
const UNDECIDED: Kind = 1;
const IRREGULAR: Kind = 2;
const FIRST_TILE: Kind = 3;

/// No more tiles are told apart, nor more patches remembered.
const MOST_TILES: usize = 1000;
const MOST_PATCHES: usize = 100_000;
/// The key shows no more tiles, and none with less than this share of the picture.
const KEY: (usize, f64) = (12, 0.001);
/// Hues, in degrees of OKLCH, that lie well apart and away from the usual red. Families take them in turn.
const HUES: [f32; 8] = [250.0, 75.0, 175.0, 325.0, 130.0, 290.0, 215.0, 50.0];
/// The lightness of each member of a family, and how far its hue is turned.
const MEMBERS: [(f32, f32); 8] =
    [(0.66, 0.0), (0.82, -10.0), (0.50, 8.0), (0.74, 14.0), (0.58, -14.0), (0.89, 4.0), (0.42, -4.0), (0.70, -22.0)];

/// The tiles that have been found in one rule. Pictures that share a clone give each tile the same colour.
#[derive(Clone, Debug, Default)]
pub struct Textures(Arc<RwLock<Known>>);

#[derive(Debug, Default)]
pub(super) struct Known {
    tiles: Vec<Tile>,
    kinds: HashMap<Patch, Kind>,
    /// Each family's number, and how many members it has.
    families: Vec<(u64, usize)>,
}

#[derive(Debug)]
struct Tile {
    repeat: Repeat,
    /// `None` if it is all one army, or empty.
    colour: Option<Colour>,
}

/// Where codes are read: a sieve, or a theorem.
pub(super) trait Cells: Sync {
    /// Fills the rows of a square, from the least y, with [`PATCH`] codes a word.
    fn square(&self, corner: Cell, side: usize, words: &mut [u64]);

    fn patch(&self, corner: Cell) -> Patch {
        let mut patch = [0; PATCH];
        self.square(corner, PATCH, &mut patch);
        patch
    }
}

impl Cells for Sieve {
    fn square(&self, corner: Cell, side: usize, words: &mut [u64]) {
        let corner = self.mesh.closed(corner).expect("the mesh keeps each square");
        for (y, row) in (corner.y..).zip(words.chunks_mut(side / PATCH)) {
            (corner.x..).step_by(PATCH).zip(row).for_each(|(x, word)| *word = self.window.eight_codes(Cell::new(x, y)));
        }
    }
}

/// The cells beyond a theorem's ring and within a radius. All others count as outside.
pub(super) struct Proved<'a>(pub &'a Theorem, pub u64);

impl Cells for Proved<'_> {
    fn square(&self, corner: Cell, side: usize, words: &mut [u64]) {
        let Self(theorem, radius) = *self;
        let (board, vacant) = (theorem.rule().board(), Sieve::coding(theorem.rule().armies()).vacant());
        let code = |cell: Cell| {
            let is_proved = board.label(cell).is_some() && (theorem.ring()..=radius).contains(&board.ring(cell));
            let army = is_proved.then(|| theorem.army_at(cell).ok()).flatten();
            army.map_or(0, |army| army.map_or(vacant, |army| army as u8 + 1))
        };
        for (y, row) in (corner.y..).zip(words.chunks_mut(side / PATCH)) {
            for (x, word) in (corner.x..).step_by(PATCH).zip(row) {
                *word = u64::from_le_bytes(std::array::from_fn(|at| code(Cell::new(x + at as i64, y))));
            }
        }
    }
}

/// The side of the probes of a lattice.
fn probe_side(probes: Lattice) -> usize {
    (probes.rect.width().min(probes.rect.height()).min(PROBE as u64) as usize / PATCH).max(1) * PATCH
}

/// The mesh that holds some probes, and the patch at each of some points.
pub(super) fn mesh(probes: Lattice, points: Lattice) -> Mesh {
    Mesh::new(&[(probes, probe_side(probes)), (probes, PATCH), (points, PATCH)])
}

impl Textures {
    pub(super) fn known(&self) -> RwLockReadGuard<'_, Known> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches each probe of a row whose tile is not known yet.
    pub(super) fn probe(&self, rule: &PlacementRule, cells: &dyn Cells, probes: Lattice, row: usize) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let vacant = Sieve::coding(rule.armies()).vacant();
        if known.tiles.is_empty() {
            (1..=rule.armies() as u8).chain([vacant]).for_each(|code| known.add(Repeat::solid(code), rule));
        }
        let side = probe_side(probes);
        let mut words = vec![0; side * side / PATCH];
        for column in 0..probes.columns {
            let is_open = known.kind(&cells.patch(probes.corner(column, row, PATCH)), vacant) == IRREGULAR;
            if is_open && known.tiles.len() < MOST_TILES && known.kinds.len() < MOST_PATCHES {
                cells.square(probes.corner(column, row, side), side, &mut words);
                let codes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
                let is_final = |repeat: &Repeat| repeat.codes.iter().all(|code| (1..=vacant).contains(code));
                Repeat::find(&codes, side).filter(is_final).into_iter().for_each(|repeat| known.add(repeat, rule));
            }
        }
    }
}

impl Known {
    fn add(&mut self, repeat: Repeat, rule: &PlacementRule) {
        let new: Vec<Patch> = repeat.patches().filter(|patch| !self.kinds.contains_key(patch)).collect();
        if new.is_empty() {
            return;
        }
        self.kinds.extend(new.into_iter().map(|patch| (patch, FIRST_TILE + self.tiles.len() as Kind)));
        let colour = (repeat.codes.len() > 1).then(|| self.next_colour(repeat.family(rule.board().grid())));
        self.tiles.push(Tile { repeat, colour });
    }

    fn next_colour(&mut self, family: u64) -> Colour {
        let number = self.families.iter().position(|&(own, _)| own == family).unwrap_or_else(|| {
            self.families.push((family, 0));
            self.families.len() - 1
        });
        let members = &mut self.families[number].1;
        let (lap, place) = (number / HUES.len(), number % HUES.len());
        // Each lap of the hues is turned a little, and starts from another lightness.
        let (lightness, turn) = MEMBERS[(*members + 3 * lap) % MEMBERS.len()];
        *members += 1;
        let hue = HUES[place] + turn + (17 * lap % 40) as f32;
        let chroma = (0.3 * (1.0 - lightness) + 0.05).min(0.14);
        format!("oklch({lightness} {chroma} {hue})").parse().expect("a colour in CSS")
    }

    /// `vacant` is the code of an empty cell. Any greater one is undecided.
    pub(super) fn kind(&self, patch: &Patch, vacant: u8) -> Kind {
        self.kinds.get(patch).copied().unwrap_or(match patch[PATCH / 2].to_le_bytes()[PATCH / 2] {
            0 => OUTSIDE,
            code if code > vacant => UNDECIDED,
            _ => IRREGULAR,
        })
    }

    /// That of each kind.
    pub(super) fn colours(&self, palette: &Palette, armies: usize) -> Vec<Colour> {
        let ground = palette.empty.over(Colour::WHITE);
        let plain = Sieve::coding(armies).colours(palette);
        let tiles = self.tiles.iter().map(|tile| tile.colour.unwrap_or(plain[usize::from(tile.repeat.codes[0])]));
        [Colour::CLEAR, palette.undecided, ground.towards(ground.contrasting(), 0.14)]
            .into_iter()
            .chain(tiles)
            .collect()
    }

    /// Whether averaging would make one colour of tiles that fill much of a picture, given the kinds of some points.
    pub(super) fn are_hidden(&self, kinds: &[Kind], palette: &Palette, armies: usize) -> bool {
        let plain = Sieve::coding(armies).colours(palette);
        let mean = |tile: &Tile| Colour::mean(tile.repeat.codes.iter().map(|&code| plain[usize::from(code)]));
        let shares = shares(kinds).into_iter().filter(|&(kind, share)| kind >= FIRST_TILE && share >= 0.03);
        let common: Vec<_> = shares.map(|(kind, share)| (mean(self.tile(kind)).over(Colour::WHITE), share)).collect();
        let is_like = |a: Colour, b: Colour| a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= 10);
        let has_twin = |colour: Colour| common.iter().filter(|&&(other, _)| is_like(colour, other)).count() > 1;
        common.iter().filter(|&&(colour, _)| has_twin(colour)).map(|(_, share)| share).sum::<f64>() >= 0.4
    }

    fn tile(&self, kind: Kind) -> &Tile {
        &self.tiles[usize::from(kind - FIRST_TILE)]
    }

    /// The kinds that fill the most of a picture, each with a sample of its cells.
    pub(super) fn key(&self, kinds: &[Kind], palette: &Palette, rule: &PlacementRule) -> Vec<(Sign, String)> {
        const SIDE: i64 = 12;
        let colours = self.colours(palette, rule.armies());
        let plain = Sieve::coding(rule.armies()).colours(palette);
        let shares = shares(kinds);
        let percent = |share: f64| format!("{:.*}%", usize::from(share < 0.1), 100.0 * share);
        let entry = |&(kind, share): &(Kind, f64)| {
            let cell = |at: i64| {
                Cell::new(at % SIDE, if rule.board().is_drawn_downwards() { at / SIDE } else { -(at / SIDE) })
            };
            let rgba = (0..SIDE * SIDE).flat_map(|at| plain[usize::from(self.tile(kind).repeat.at(cell(at)))].0);
            (Sign::Tile(colours[usize::from(kind)], Raster::from_rgba(SIDE as u32, rgba.collect())), percent(share))
        };
        let tiles = shares.iter().filter(|(kind, _)| *kind >= FIRST_TILE);
        let mut key: Vec<_> = tiles.clone().take(KEY.0).filter(|(_, share)| *share >= KEY.1).map(entry).collect();
        let rest = tiles.count() - key.len();
        if let Some(&(_, share)) = shares.iter().find(|(kind, _)| *kind == IRREGULAR) {
            key.push((Sign::Square(colours[usize::from(IRREGULAR)]), format!("no tile, {}", percent(share))));
        }
        if rest > 0 {
            key.push((Sign::Words, format!("and {}", crate::number::counted(rest as u64, "rarer tile"))));
        }
        key
    }
}

/// Each kind's share of the points inside the result, the greatest first.
fn shares(kinds: &[Kind]) -> Vec<(Kind, f64)> {
    let mut counts = vec![0_usize; usize::from(FIRST_TILE) + MOST_TILES + 1];
    kinds.iter().for_each(|&kind| counts[usize::from(kind)] += 1);
    let inside = (kinds.len() - std::mem::take(&mut counts[usize::from(OUTSIDE)])) as f64;
    let present = (0..).zip(counts).filter(|&(_, count)| count > 0);
    let mut shares: Vec<(Kind, f64)> = present.map(|(kind, count)| (kind, count as f64 / inside)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}
