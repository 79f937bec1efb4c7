//! The lines along which the pieces of a sparse pattern lie.

use serde::{Deserialize, Serialize};

use super::record::Record;
use super::ring::words;
use crate::board::{Cell, Offset};

/// A line has at least so many pieces on the outer rings.
const LEAST_PIECES: usize = 6;
/// Pieces further apart along the ring than so many cells, and than one part in so many of the ring, are on two lines.
const GAP: f64 = 6.0;
const GAP_PARTS: f64 = 200.0;
/// No piece of a line lies further from it than so many cells.
const THICKNESS: f64 = 8.0;
/// No more pieces are looked at.
const MOST_PIECES: usize = 100_000;

/// A straight line of pieces that runs outwards. Its slope is fitted, and may be irrational.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ray {
    /// Degrees anticlockwise from east, as the board is drawn.
    pub angle: f64,
    /// dy/dx, to three decimals; `None` if it is vertical.
    pub slope: Option<f64>,
    /// Its share of the pieces on the outer rings.
    pub share: f64,
    /// Its outermost piece.
    pub cell: Cell,
}

impl Ray {
    /// Its slope as text.
    pub fn slope_in_words(&self) -> String {
        self.slope.map_or("vertical".to_owned(), |slope| slope.to_string())
    }
}

#[derive(Clone, Copy)]
struct Piece {
    /// How far along its ring, from 0 to 1.
    along: f64,
    ring: u64,
    cell: Cell,
}

pub(super) fn of(record: &Record) -> Vec<Ray> {
    let mut pieces = Vec::new();
    for ring in &record.outer {
        for (first, inside) in words(0..ring.len) {
            let taken = (0..ring.planes).fold(0, |taken, plane| taken | ring.word(plane, first)) & inside;
            pieces.extend(crate::bits::positions(&[taken]).map(|bit| Piece {
                along: (first + bit) as f64 / ring.len as f64,
                ring: ring.number,
                cell: record.shape.cell(ring.number, first + bit),
            }));
        }
        if pieces.len() > MOST_PIECES {
            break;
        }
    }
    pieces.sort_by(|a, b| a.along.total_cmp(&b.along));
    let gap = (GAP / record.outer.back().map_or(1, |ring| ring.len) as f64).max(1.0 / GAP_PARTS);
    let mut groups: Vec<Vec<Piece>> = pieces.chunk_by(|a, b| b.along - a.along <= gap).map(<[_]>::to_vec).collect();
    if groups.len() > 1 && record.shape.is_closed() && pieces[0].along + 1.0 - pieces[pieces.len() - 1].along <= gap {
        let last = groups.pop().unwrap_or_default();
        groups[0].extend(last);
    }
    let mut rays: Vec<Ray> = groups.iter().filter_map(|group| fitted(record, group, pieces.len())).collect();
    rays.sort_by(|a, b| a.angle.total_cmp(&b.angle));
    rays
}

/// Least squares of each coordinate against the ring.
fn fitted(record: &Record, pieces: &[Piece], all: usize) -> Option<Ray> {
    let mean = |value: &dyn Fn(&Piece) -> f64| pieces.iter().map(value).sum::<f64>() / pieces.len() as f64;
    let middle = mean(&|piece| piece.ring as f64);
    let outward = |piece: &Piece| piece.ring as f64 - middle;
    let spread = mean(&|piece| outward(piece).powi(2));
    let fit = |coordinate: fn(&Piece) -> f64| {
        let centre = mean(&coordinate);
        let pace = mean(&|piece| outward(piece) * (coordinate(piece) - centre)) / spread;
        let is_near = |piece: &Piece| (centre + pace * outward(piece) - coordinate(piece)).abs() <= THICKNESS;
        (pieces.len() >= LEAST_PIECES && pieces.iter().all(is_near)).then_some(pace)
    };
    let (dx, dy) = (fit(|piece| piece.cell.x as f64)?, fit(|piece| piece.cell.y as f64)?);
    Some(Ray {
        angle: record.shape.angle(Offset::new((dx * 1e6).round() as i64, (dy * 1e6).round() as i64)),
        slope: (dx.abs() > 1e-3).then(|| (dy / dx * 1e3).round() / 1e3 + 0.0),
        share: pieces.len() as f64 / all as f64,
        cell: pieces.iter().max_by_key(|piece| piece.ring)?.cell,
    })
}
