//! Which rows are wanted, and in what order.

use std::str::FromStr;

use caracole::pattern::{Kind, ScanVerdict};
use caracole::piece::Piece;
use caracole::{Error, Result};
use rusqlite::types::Value;
use serde::Deserialize;

use crate::Verdict;

/// A filter, an order and a page. The default is every row, by number.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Query {
    /// Rows with any of these verdicts; all if there are none.
    pub verdicts: Vec<Verdict>,
    /// Rows of any of these kinds; all if there are none.
    pub kinds: Vec<Kind>,
    /// Only rules in which this army, from 1, leads.
    pub leader: Option<u32>,
    /// Rows with any of these verdicts of the notebook's scans. Its "no pattern" is [`ScanVerdict::None`].
    pub scans: Vec<ScanVerdict>,
    /// Only rows with a proof, or only those without.
    pub proved: Option<bool>,
    /// Only rules in which some army has this piece, in any notation.
    pub piece: Option<String>,
    /// The order. Ties go by number, and rows that lack the value come last.
    pub sort: Sort,
    /// Whether the order is reversed.
    pub reverse: bool,
    /// How many rows to skip.
    pub skip: u64,
    /// The most rows to give.
    pub limit: Option<u64>,
}

/// The orders in which rows can come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sort {
    /// As the plan numbers them.
    #[default]
    Number,
    /// Latest to settle first.
    Settled,
    /// Most sectors first.
    Sectors,
    /// Most changed by the turn order first.
    Order,
    /// Least tiled first.
    Disorder,
    /// Longest proved period first.
    Period,
    /// By kind, from periodic to sparse.
    Kind,
    /// By the army that leads.
    Leader,
}

impl Sort {
    /// Every order.
    pub const ALL: [Self; 8] = [
        Self::Number,
        Self::Settled,
        Self::Sectors,
        Self::Order,
        Self::Disorder,
        Self::Period,
        Self::Kind,
        Self::Leader,
    ];

    /// Its name, its description, its column, and whether the greatest come first.
    fn facts(self) -> (&'static str, &'static str, &'static str, bool) {
        match self {
            Self::Number => ("number", "in the order surveyed", "number", false),
            Self::Settled => ("settled", "latest to settle", "settled_ring", true),
            Self::Sectors => ("sectors", "most sectors", "sector_count", true),
            Self::Order => ("order", "most changed by turn order", "order_change", true),
            Self::Disorder => ("disorder", "least tiled", "tiled", false),
            Self::Period => ("period", "longest proved period", "proof_period", true),
            Self::Kind => ("kind", "by kind, from order to chaos", KIND_RANK, false),
            Self::Leader => ("leader", "by the army that leads", "leader", false),
        }
    }

    /// The word that `--sort` takes.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// What comes first, in a few words.
    pub fn description(self) -> &'static str {
        self.facts().1
    }
}

impl FromStr for Sort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::named("order", text, &Self::ALL, Self::name)
    }
}

/// The verdict of the notebook's scans that has this name.
pub fn scan_named(text: &str) -> Result<ScanVerdict> {
    let all = [ScanVerdict::Strong, ScanVerdict::Cross, ScanVerdict::Diagonal, ScanVerdict::None];
    crate::named("scan verdict", text, &all, ScanVerdict::name)
}

/// The kind that has this name.
pub fn kind_named(text: &str) -> Result<Kind> {
    crate::named("kind", text, &Kind::ALL, Kind::name)
}

/// The place of a row's kind in [`Kind::ALL`].
const KIND_RANK: &str = "instr('periodic settling self-similar chaotic sparse', kind)";

/// The pieces of a row's canonical name, those of cycles too, with a comma on either side of each.
const PIECES_SQL: &str = "',' || replace(substr(rule, 6, instr(substr(rule, 6) || ':', ':') - 1), '/', ',') || ','";

impl Query {
    /// An SQL condition and its parameters. Nothing that a user typed becomes part of the condition itself.
    pub(crate) fn condition(&self) -> Result<(String, Vec<Value>)> {
        let mut terms = vec!["TRUE".to_owned()];
        let mut values = Vec::new();
        let verdicts: Vec<_> = self.verdicts.iter().map(|verdict| verdict.name()).collect();
        let scans: Vec<_> = self.scans.iter().map(|scan| scan.name()).collect();
        let kinds: Vec<_> = self.kinds.iter().map(|kind| kind.name()).collect();
        for (column, names) in [("verdict", verdicts), ("kind", kinds), ("scan", scans)] {
            if !names.is_empty() {
                terms.push(format!("{column} IN ({})", vec!["?"; names.len()].join(",")));
                values.extend(names.into_iter().map(|name| Value::Text(name.to_owned())));
            }
        }
        terms.extend(self.leader.map(|army| format!("leader = {army}")));
        if let Some(proved) = self.proved {
            terms.push(format!("proof_ring IS {}NULL", if proved { "NOT " } else { "" }));
        }
        if let Some(piece) = &self.piece {
            // The same words can mean another piece on hexagons.
            let hexagonal = Piece::parse(piece, caracole::board::Grid::Hex);
            let square = piece.parse::<Piece>().or_else(|error| hexagonal.as_ref().cloned().map_err(|_| error))?;
            terms.push(format!("instr({PIECES_SQL}, iif(instr(rule, ':board=hex'), ?, ?))"));
            let both = [hexagonal.as_ref().unwrap_or(&square), &square];
            values.extend(both.map(|piece| Value::Text(format!(",{piece},"))));
        }
        Ok((terms.join(" AND "), values))
    }

    /// The SQL that orders and pages.
    pub(crate) fn ordering(&self) -> String {
        let (_, _, column, descending) = self.sort.facts();
        let direction = if descending == self.reverse { "ASC" } else { "DESC" };
        // No table has more rows than SQLite's integers can count.
        let [limit, offset] = [self.limit.unwrap_or(u64::MAX), self.skip].map(|rows| rows.min(i64::MAX as u64));
        format!("ORDER BY {column} {direction} NULLS LAST, number LIMIT {limit} OFFSET {offset}")
    }
}
