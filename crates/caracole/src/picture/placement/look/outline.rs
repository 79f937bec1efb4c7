//! The borders between regions, as lines.
//!
//! A pen should draw a seam once, and no dust. So only the cores of regions are kept, and they grow until they meet.

use std::collections::VecDeque;

use super::map::Map;
use super::regions::Regions;
use super::texture::{Kind, OUTSIDE};
use crate::Pace;
use crate::board::Offset;
use crate::job::Progress;
use crate::picture::{Colour, Layout, Point};

/// A core lies at least so many cells, and so many points, inside its region.
const DEPTH: (f64, usize) = (5.0, 2);
/// How far a line may stray from the steps that it replaces, in points.
const TOLERANCE: f64 = 1.3;

/// Where four points meet: (0, 0) lies before the first.
type Corner = (i32, i32);
const STEPS: [Corner; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

impl Regions {
    /// Each border once, from one meeting of borders to the next.
    pub(super) async fn outline(mut self, layout: &Layout, pace: &Pace) -> Vec<Vec<Point>> {
        let rect = self.points.rect;
        let cells = (rect.width() as f64 / self.points.columns as f64, rect.height() as f64 / self.points.rows as f64);
        self.simplify(DEPTH.1.max((DEPTH.0 / cells.0) as usize), pace).await;
        let [across, up] = [Offset::new(1, 0), Offset::new(0, 1)].map(|step| layout.exact_step(step));
        let first = layout.exact_centre(rect.min);
        let on_page = |(column, row): Corner| {
            let (x, y) = (f64::from(column) * cells.0 - 0.5, f64::from(row) * cells.1 - 0.5);
            ((first.0 + x * across.0 + y * up.0) as f32, (first.1 + x * across.1 + y * up.1) as f32)
        };
        let mut borders = Borders::new(&self);
        let mut lines = Vec::new();
        // What is left once the lines between meetings are gone is closed loops.
        for wants_meetings in [true, false] {
            for row in 0..=self.points.rows as i32 {
                for corner in (0..=self.points.columns as i32).map(|column| (column, row)) {
                    while borders.left(corner) != 0 && (borders.is_meeting(corner) || !wants_meetings) {
                        lines.push(straightened(&borders.follow(corner)).into_iter().map(on_page).collect());
                    }
                }
                pace.spend(20 * self.points.columns as u64, Progress::new(row as u64, self.points.rows as u64, "rows"))
                    .await;
            }
        }
        lines
    }

    /// The same borders as pixels, without the frame round them all.
    pub(super) async fn borders(mut self, ground: Colour, layout: Layout, pace: &Pace) -> Map {
        self.simplify(DEPTH.1, pace).await;
        let columns = self.points.columns;
        let colour = |(at, &kind): (usize, &Kind)| {
            let right = self.kinds.get(at + 1).filter(|_| (at + 1) % columns != 0);
            match kind {
                _ if [right, self.kinds.get(at + columns)].into_iter().flatten().any(|&other| other != kind) => {
                    ground.contrasting()
                }
                OUTSIDE => Colour::CLEAR,
                _ => ground,
            }
        };
        Map { points: self.points, colours: self.kinds.iter().enumerate().map(colour).collect(), layout }
    }

    /// Gives each point the kind of the nearest core.
    async fn simplify(&mut self, depth: usize, pace: &Pace) {
        let (columns, rows) = (self.points.columns, self.points.rows);
        let around = |at: usize| {
            let near = |at: usize, len: usize| at.saturating_sub(1)..len.min(at + 2);
            near(at / columns, rows)
                .flat_map(move |row| near(at % columns, columns).map(move |column| row * columns + column))
        };
        let mut is_core = vec![true; self.kinds.len()];
        let mut rim: Vec<usize> = Vec::new();
        for row in 0..rows {
            let points = row * columns..(row + 1) * columns;
            rim.extend(points.filter(|&at| around(at).any(|other| self.kinds[other] != self.kinds[at])));
            pace.spend(50 * columns as u64, Progress::new(row as u64, rows as u64, "rows")).await;
        }
        rim.iter().for_each(|&at| is_core[at] = false);
        for _ in 1..depth {
            rim = rim.into_iter().flat_map(around).filter(|&at| std::mem::take(&mut is_core[at])).collect();
            pace.spend(u64::MAX, Progress::new(0, None, "rows")).await;
        }
        let mut front: VecDeque<usize> = rim.into_iter().flat_map(around).filter(|&at| is_core[at]).collect();
        while let Some(at) = front.pop_front() {
            for other in around(at).filter(|&other| !std::mem::replace(&mut is_core[other], true)) {
                self.kinds[other] = self.kinds[at];
                front.push_back(other);
            }
            if at % 256 == 0 {
                pace.spend(20_000, Progress::new(0, None, "rows")).await;
            }
        }
    }

    fn kind_at(&self, column: i32, row: i32) -> Kind {
        let is_inside =
            (0..self.points.columns as i32).contains(&column) && (0..self.points.rows as i32).contains(&row);
        if is_inside { self.kinds[row as usize * self.points.columns + column as usize] } else { OUTSIDE }
    }
}

/// For each corner: in the low four bits, the [`STEPS`] along a border that is not drawn yet; then whether it is a
/// meeting of more than two.
struct Borders {
    stride: usize,
    corners: Vec<u8>,
}

impl Borders {
    const MEETING: u8 = 16;

    fn new(regions: &Regions) -> Self {
        let (columns, rows) = (regions.points.columns as i32, regions.points.rows as i32);
        let corner = |x: i32, y: i32| {
            let kinds = [(x, y - 1), (x, y), (x - 1, y), (x - 1, y - 1)].map(|(x, y)| regions.kind_at(x, y));
            let steps = (0..4).map(|step| u8::from(kinds[step] != kinds[(step + 1) % 4]) << step).sum::<u8>();
            steps | if steps.count_ones() > 2 { Self::MEETING } else { 0 }
        };
        Self {
            stride: columns as usize + 1,
            corners: (0..=rows).flat_map(|y| (0..=columns).map(move |x| corner(x, y))).collect(),
        }
    }

    fn at(&mut self, (x, y): Corner) -> &mut u8 {
        &mut self.corners[y as usize * self.stride + x as usize]
    }

    fn left(&mut self, corner: Corner) -> u8 {
        *self.at(corner) & !Self::MEETING
    }

    fn is_meeting(&mut self, corner: Corner) -> bool {
        *self.at(corner) & Self::MEETING != 0
    }

    fn follow(&mut self, mut corner: Corner) -> Vec<Corner> {
        let mut line = vec![corner];
        while self.left(corner) != 0 && (line.len() == 1 || !self.is_meeting(corner)) {
            let step = self.left(corner).trailing_zeros() as usize;
            *self.at(corner) &= !(1 << step);
            corner = (corner.0 + STEPS[step].0, corner.1 + STEPS[step].1);
            *self.at(corner) &= !(1 << ((step + 2) % 4));
            line.push(corner);
        }
        line
    }
}

/// The method of Douglas and Peucker: a stretch is split at its furthest corner until none is far.
fn straightened(line: &[Corner]) -> Vec<Corner> {
    let mut kept = vec![line[0]];
    let mut stretches = vec![(0, line.len() - 1)];
    while let Some((from, to)) = stretches.pop() {
        let from_start = |at: usize| (f64::from(line[at].0 - line[from].0), f64::from(line[at].1 - line[from].1));
        let (dx, dy) = from_start(to);
        let distance = |at: usize| {
            let (x, y) = from_start(at);
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
            (x - along * dx).hypot(y - along * dy)
        };
        let furthest = (from + 1..to).map(|at| (at, distance(at))).max_by(|a, b| a.1.total_cmp(&b.1));
        match furthest.filter(|&(_, distance)| distance > TOLERANCE) {
            Some((middle, _)) => stretches.extend([(middle, to), (from, middle)]),
            None => kept.push(line[to]),
        }
    }
    kept
}
