//! The way back from a label to its cell, for a board with a label formula.
//!
//! Most formulas number straight lines, so a page of labels is kept as a few runs. Only a page of many short runs
//! holds each cell.

use foldhash::HashMap;

use super::rings::Segment;
use crate::board::{Cell, Offset};

const PAGE: u64 = 4096;

/// A page with more runs is quicker to search and to fill as a table.
const MOST_RUNS: usize = 128;

/// In a table, a label that no cell has yet.
const MISSING: [i32; 2] = [i32::MIN; 2];

#[derive(Debug, Default)]
pub(super) struct Pages {
    pages: HashMap<u64, Page>,
    /// The bytes of the pages' contents.
    contents: usize,
}

#[derive(Debug)]
enum Page {
    /// Sorted by their first labels.
    Runs(Vec<(u64, Segment)>),
    Table(Box<[[i32; 2]]>),
}

/// What is known from a label on, within its page.
pub(super) enum Stretch {
    Known(Segment),
    Missing(u64),
}

impl Pages {
    pub(super) fn bytes(&self) -> usize {
        self.contents + self.pages.capacity() * size_of::<(u64, Page)>()
    }

    pub(super) fn from(&self, label: u64) -> Stretch {
        let to_the_end = PAGE - label % PAGE;
        match self.pages.get(&(label / PAGE)) {
            None => Stretch::Missing(to_the_end),
            Some(Page::Table(cells)) => match cells[(label % PAGE) as usize] {
                MISSING => Stretch::Missing(1),
                cell => Stretch::Known(Segment { start: unpacked(cell), step: Offset::default(), len: 1 }),
            },
            Some(Page::Runs(runs)) => match runs.get(runs.partition_point(|(first, run)| first + run.len <= label)) {
                Some(&(first, run)) if first <= label => Stretch::Known(run.split_at(label - first).1),
                next => Stretch::Missing(next.map_or(to_the_end, |(first, _)| first - label)),
            },
        }
    }

    /// The cells of the labels from `first` on, all of which are known.
    pub(super) fn read(&self, mut first: u64, mut out: &mut [Cell]) {
        while !out.is_empty() {
            let written = match self.pages.get(&(first / PAGE)) {
                Some(Page::Table(cells)) => fill(out, cells[(first % PAGE) as usize..].iter().copied().map(unpacked)),
                _ => match self.from(first) {
                    Stretch::Known(run) => fill(out, run.cells()),
                    Stretch::Missing(_) => unreachable!("only known labels are read"),
                },
            };
            first += written as u64;
            out = &mut out[written..];
        }
    }

    /// Gives a run's cells the labels from `label` on. Fails with a label that another cell has, and both cells.
    pub(super) fn enter(&mut self, mut label: u64, mut run: Segment) -> Result<(), (u64, Cell, Cell)> {
        while run.len > 0 {
            let len = match self.from(label) {
                Stretch::Known(known) => {
                    let mut pairs = (label..).zip(known.cells().zip(run.cells()));
                    if let Some((label, (old, new))) = pairs.find(|(_, (old, new))| old != new) {
                        return Err((label, old, new));
                    }
                    known.len.min(run.len)
                }
                Stretch::Missing(room) => {
                    self.insert(label, run.split_at(room.min(run.len)).0);
                    room.min(run.len)
                }
            };
            label += len;
            run = run.split_at(len).1;
        }
        Ok(())
    }

    fn insert(&mut self, label: u64, run: Segment) {
        let page = self.pages.entry(label / PAGE).or_insert(Page::Runs(Vec::new()));
        self.contents -= page.bytes();
        if let Page::Runs(runs) = page
            && runs.len() == MOST_RUNS
        {
            let mut table: Box<[_]> = vec![MISSING; PAGE as usize].into();
            runs.iter().for_each(|&(first, run)| write(&mut table, first, run));
            *page = Page::Table(table);
        }
        match page {
            Page::Table(table) => write(table, label, run),
            Page::Runs(runs) => {
                // Far out most pages hold a single run.
                runs.reserve_exact(usize::from(runs.is_empty()));
                runs.insert(runs.partition_point(|&(first, _)| first < label), (label, run));
            }
        }
        self.contents += page.bytes();
    }
}

impl Page {
    fn bytes(&self) -> usize {
        match self {
            Self::Runs(runs) => runs.capacity() * size_of::<(u64, Segment)>(),
            Self::Table(cells) => size_of_val(&**cells),
        }
    }
}

fn write(table: &mut [[i32; 2]], first: u64, run: Segment) {
    fill(&mut table[(first % PAGE) as usize..], run.cells().map(packed));
}

/// Copies as many items as there are and as fit, and says how many.
pub(super) fn fill<T>(out: &mut [T], items: impl Iterator<Item = T>) -> usize {
    out.iter_mut().zip(items).map(|(place, item)| *place = item).count()
}

/// A cell within [`MAX_RING`](super::MAX_RING), in half the space.
pub(super) fn packed(cell: Cell) -> [i32; 2] {
    [cell.x as i32, cell.y as i32]
}

pub(super) fn unpacked([x, y]: [i32; 2]) -> Cell {
    Cell::new(x.into(), y.into())
}
