//! What a survey knows of one rule.

use std::str::FromStr;

use caracole::number::{counted, grouped};
use caracole::pattern::{self, Kind, Report, ScanVerdict};
use caracole::{Error, Result};
use serde::{Deserialize, Serialize};

/// The classifier's verdict, or that there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Every sector is tiled and every edge straight, so far.
    Regular,
    /// Much is tiled, but not all.
    Mixed,
    /// Little or nothing repeats.
    Irregular,
    /// The rule could not be classified; [`Row::error`] says why.
    #[default]
    Failed,
}

impl Verdict {
    const ALL: [Self; 4] = [Self::Regular, Self::Mixed, Self::Irregular, Self::Failed];

    /// The word that JSON and the database use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Regular => "regular",
            Self::Mixed => "mixed",
            Self::Irregular => "irregular",
            Self::Failed => "failed",
        }
    }
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::named("verdict", text, &Self::ALL, Self::name)
    }
}

/// One rule's findings. Its fields are the columns of the table `rules`. Shares are rounded to six places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The rule's place in the plan, from 1.
    pub number: u64,
    /// Its canonical name.
    pub rule: String,
    /// The radius at which it was last classified.
    pub radius: u64,
    /// What the classifier saw at that radius.
    pub verdict: Verdict,
    /// What the notebook's scans saw, on boards that they cover.
    pub scan: Option<ScanVerdict>,
    /// How many sectors there are.
    pub sector_count: Option<u64>,
    /// How many bands of constant width there are.
    pub band_count: Option<u64>,
    /// The ring from which a regular pattern has held.
    pub settled_ring: Option<u64>,
    /// About where two straight edges will meet.
    pub next_change: Option<u64>,
    /// The share of the outermost ring that repeats.
    pub tiled: Option<f64>,
    /// The greatest share of cells that another turn order changes, after the best turning and mirroring.
    pub order_change: Option<f64>,
    /// The share of cells that stay vacant.
    pub empty: Option<f64>,
    /// Each army's share of the cells.
    pub densities: Option<Vec<f64>>,
    /// The ring up to which a proof was sought.
    pub proof_limit: Option<u64>,
    /// The ring from which the pattern is proved to last.
    pub proof_ring: Option<u64>,
    /// The period of the proved pattern.
    pub proof_period: Option<u64>,
    /// The sectors, anticlockwise.
    pub sectors: Option<Vec<Sector>>,
    /// The pattern in plain words.
    pub description: Option<String>,
    /// Why the latest work on this rule failed.
    pub error: Option<String>,
    /// The kind of pattern, which is finer than the verdict.
    pub kind: Option<Kind>,
    /// The army, from 1, that reaches most corners of the outer rings first, if one does.
    pub leader: Option<u64>,
}

/// A sector in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sector {
    /// Its edges, in degrees anticlockwise from east; `None` if it goes all the way round.
    pub angles: Option<[f64; 2]>,
    /// Its share of the outermost ring.
    pub fraction: f64,
    /// What fills it, in words.
    pub filling: String,
}

/// Six places survive any trip through text, so rows that travel as JSON stay equal.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

impl Row {
    /// How far its classification went.
    pub(crate) fn depth(&self) -> (bool, u64) {
        (self.verdict != Verdict::Failed, self.radius)
    }

    /// All that two rows know of one rule: the deeper classification, and the proof that either has. So the order in
    /// which rows arrive does not matter.
    pub(crate) fn joined(self, older: Self) -> Self {
        let (mut row, other) = if self.depth() >= older.depth() { (self, older) } else { (older, self) };
        row.proof_limit = row.proof_limit.max(other.proof_limit);
        if other.proof_ring.is_some_and(|ring| row.proof_ring.is_none_or(|own| ring < own)) {
            row.proof_ring = other.proof_ring;
            row.proof_period = other.proof_period;
        }
        row.heed_proof();
        row
    }

    /// A proof sets the verdict and its words, whatever was seen at the row's radius.
    pub(crate) fn heed_proof(&mut self) {
        let Some((ring, period)) = self.proof_ring.zip(self.proof_period) else { return };
        self.verdict = Verdict::Regular;
        self.settled_ring = self.settled_ring.or(Some(ring));
        self.next_change = None;
        self.kind = self.kind.filter(|&kind| kind == Kind::Sparse).or(Some(Kind::Periodic));
        let [ring, period] = [ring, period].map(grouped);
        self.description =
            Some(format!("Proved. From ring {ring} on, the pattern repeats for ever, with period {period}."));
    }

    /// Replaces what an earlier classification found.
    pub(crate) fn record(&mut self, report: Report) {
        self.verdict = match report.verdict {
            pattern::Verdict::Regular => Verdict::Regular,
            pattern::Verdict::Mixed => Verdict::Mixed,
            pattern::Verdict::Irregular => Verdict::Irregular,
        };
        let brief = |sector: &pattern::Sector| Sector {
            angles: sector.edges.as_ref().map(|edges| edges.each_ref().map(|edge| rounded(edge.angle))),
            fraction: rounded(sector.fraction),
            filling: sector.filling(),
        };
        self.kind = Some(report.character.kind);
        self.leader = report.lead.ahead.map(|army| army as u64);
        self.scan = report.scan.map(|scan| scan.verdict);
        self.sector_count = Some(report.sectors.len() as u64);
        self.band_count = Some(report.bands.len() as u64);
        self.settled_ring = (self.verdict == Verdict::Regular).then_some(report.settled_ring);
        self.next_change = report.next_change;
        self.tiled = Some(rounded(report.tiled));
        self.empty = Some(rounded(report.densities.empty));
        self.densities = Some(report.densities.armies.into_iter().map(rounded).collect());
        self.sectors = Some(report.sectors.iter().map(brief).collect());
        self.description = Some(report.description);
        self.heed_proof();
    }

    /// The findings in a few words: `8 sectors, proved from ring 4`.
    pub fn caption(&self) -> String {
        let sectors = counted(self.sector_count.unwrap_or(0), "sector");
        match (self.verdict, self.proof_ring, self.settled_ring) {
            (Verdict::Failed, ..) => "failed".to_owned(),
            (_, Some(ring), _) => format!("{sectors}, proved from ring {}", grouped(ring)),
            (_, _, Some(ring)) => format!("{sectors}, since ring {}", grouped(ring)),
            (verdict, ..) => {
                format!("{} at radius {}", self.kind.map_or(verdict.name(), Kind::name), grouped(self.radius))
            }
        }
    }
}
