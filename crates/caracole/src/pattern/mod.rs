//! Says what the pattern of a placement is: its sectors, their edges and tiles, and when it settled.
//!
//! ```
//! use caracole::pattern::{Verdict, classify};
//! use caracole::place::Size;
//!
//! let report = classify(&"knight ferz".parse()?, Size::Radius(200))?;
//! assert_eq!((report.verdict, report.sectors.len()), (Verdict::Regular, 8));
//! # Ok::<(), caracole::Error>(())
//! ```
//!
//! A run leaves a record: its outermost rings, and a fingerprint of every other. Each side of those outer rings is
//! outlined as regions, which a texture fills, and seams, which repeat along a line. The outlines predict every ring
//! further in, and the fingerprints say how far in they are right.

mod analysis;
mod classification;
mod description;
mod kind;
mod layout;
mod lead;
mod limit;
mod orders;
mod outline;
mod rays;
mod record;
mod region;
mod report;
mod ring;
mod scan;
mod seam;
mod shape;
mod study;
mod texture;
mod tile;
mod wedge;

pub use classification::{Classification, Settings};
pub(crate) use description::side_name;
pub use kind::{Character, Kind};
pub use lead::{Lead, LeadPoint};
pub(crate) use limit::{fraction, slope};
pub use orders::{Agreement, Comparison, TurnOrder, turn_orders};
pub use rays::Ray;
pub use report::{Band, Edge, Report, Sector, Shares, Verdict};
pub use scan::{Scan, ScanVerdict, Strip};
pub use study::{Findings, Proof, Questions, Study};
pub use tile::Tile;

use crate::Result;
use crate::place::Size;
use crate::rule::PlacementRule;

/// Plays a rule and classifies its pattern, with the usual settings.
pub fn classify(rule: &PlacementRule, size: Size) -> Result<Report> {
    Classification::new(rule, size)?.finish()
}

/// Whether a rule's report holds the notebook's scans, which need square rings around the origin.
pub fn has_scans(rule: &PlacementRule) -> bool {
    shape::Shape::of(rule.board()).is_ok_and(|shape| shape.is_square())
}

/// Says why not, if a rule's board cannot be classified.
pub fn supports(rule: &PlacementRule) -> Result<()> {
    shape::Shape::of(rule.board()).map(drop)
}
