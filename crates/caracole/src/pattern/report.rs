//! What a classification finds.

use serde::{Deserialize, Serialize};

use super::analysis::radius_to_confirm;
use super::{Character, Kind, Lead, Ray, Scan, Tile, description};
use crate::board::{Cell, Offset};
use crate::proof::Theorem;

/// The pattern of a placement, as far as it was examined. It is evidence, unless [`Report::proved_period`] is set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The rule's canonical name.
    pub rule: String,
    /// The pattern in one word.
    pub verdict: Verdict,
    /// Its kind, which tells order from chaos.
    #[serde(flatten)]
    pub character: Character,
    /// The outermost ring examined: the last that is whole and final.
    pub radius: u64,
    /// From this ring to `radius`, the sectors and bands account for every cell.
    /// It equals `radius` when some part of the pattern is still changing.
    pub settled_ring: u64,
    /// Set if a proof shows that the pattern lasts for ever from `settled_ring`, which may then lie beyond `radius`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proved_period: Option<u64>,
    /// About where two straight edges will meet, if they are closing in on each other.
    pub next_change: Option<u64>,
    /// The share of the outermost ring that lies in tiled sectors and repeating bands.
    pub tiled: f64,
    /// The findings in plain words.
    pub description: String,
    /// The sectors, anticlockwise as the board is drawn.
    pub sectors: Vec<Sector>,
    /// The strips of constant width that run along rays, anticlockwise.
    pub bands: Vec<Band>,
    /// The lines of pieces of a sparse pattern, anticlockwise.
    pub rays: Vec<Ray>,
    /// The shares of all cells within `radius`.
    pub densities: Shares,
    /// What the densities tend to if a regular pattern lasts.
    pub limit: Option<Shares<String>>,
    /// The notebook's method; only for boards whose rings are squares around the origin.
    pub scan: Option<Scan>,
    /// Which army is ahead.
    pub lead: Lead,
}

impl Report {
    /// Lets a proof of the same rule set the verdict and its words, whatever was seen within the radius.
    pub fn heed(&mut self, theorem: &Theorem) {
        let is_seen = self.verdict == Verdict::Regular && self.radius >= radius_to_confirm(theorem.ring());
        self.verdict = Verdict::Regular;
        let densities = theorem.densities();
        self.character = Character::of(if densities.empty == "1" { Kind::Sparse } else { Kind::Periodic });
        self.settled_ring = theorem.ring();
        self.proved_period = Some(theorem.period());
        self.next_change = None;
        self.limit = Some(densities);
        self.description = description::proved(self, theorem, is_seen);
    }

    /// The verdict as a heading: `proved regular`, or `mixed so far`.
    pub fn heading(&self) -> String {
        let verdict = self.verdict.name();
        if self.proved_period.is_some() { format!("proved {verdict}") } else { format!("{verdict} so far") }
    }
}

/// A pattern in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every sector is tiled and every edge straight, and nothing has changed for long.
    Regular,
    /// Much is tiled, but some part does not repeat, or has not done so for long.
    Mixed,
    /// Little or nothing repeats.
    Irregular,
}

impl Verdict {
    /// The word that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Regular => "regular",
            Self::Mixed => "mixed",
            Self::Irregular => "irregular",
        }
    }
}

/// How some cells are divided: as numbers from 0 to 1, or as exact fractions like `1/3`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shares<T = f64> {
    /// The share that stays vacant.
    pub empty: T,
    /// Each army's share, in turn order.
    pub armies: Vec<T>,
}

impl Shares {
    /// From the number of vacant cells, followed by each army's.
    pub(super) fn of(counts: &[u64]) -> Self {
        let total = counts.iter().sum::<u64>().max(1) as f64;
        let share = |&count: &u64| count as f64 / total;
        Self { empty: share(&counts[0]), armies: counts[1..].iter().map(share).collect() }
    }
}

/// A wedge of the outer board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sector {
    /// It runs anticlockwise from the first to the second. `None` if it goes all the way round.
    pub edges: Option<[Edge; 2]>,
    /// What repeats in it; `None` if it is irregular.
    pub tile: Option<Tile>,
    /// Those of the tile, or those counted on the outer rings of an irregular sector.
    pub shares: Shares,
    /// Its share of the outermost ring, with the bands that lie inside it.
    pub fraction: f64,
}

/// Where a sector ends, or the middle of a band.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
    /// Whether it repeats exactly along a line. If not, only `angle` and `cell` say where it is.
    pub straight: bool,
    /// The shortest whole step along it, outwards.
    pub direction: Option<Offset>,
    /// dy/dx of the direction: `2`, `-1/2`, `0` or `vertical`.
    pub slope: Option<String>,
    /// Degrees anticlockwise from east, as the board is drawn.
    pub angle: f64,
    /// After how many rings it repeats.
    pub period: Option<u64>,
    /// Where it meets the outermost ring.
    pub cell: Cell,
    /// The innermost cell to which it was followed, or roughly that if it is not straight.
    pub inner: Cell,
}

/// A strip along a ray that does not widen: between two sectors, or inside one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Band {
    /// Its middle line. If that is not straight, the band does not repeat.
    #[serde(flatten)]
    pub line: Edge,
    /// How many cells of a ring it takes.
    pub width: u64,
    /// Its first and last cell on the outermost ring.
    pub ends: [Cell; 2],
}
