//! A board that is ordered by keys. It is sorted a ring at a time, or whole if it is finite and its keys cut across
//! the rings. Sorted rings are kept while there is room, and sorted again when they are needed again.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;

use super::definition::Definition;
use super::pages::{fill, packed, unpacked};
use super::{Books, Labels, sorting};
use crate::board::Cell;
use crate::expr::Expr;
use crate::number::grouped;
use crate::{Error, Result, bad_input};

/// Sorting more cells at once would take many seconds, and nothing can interrupt it.
const MOST_SORTED: u64 = 1 << 24;

/// Sorted rings take at most an eighth of the memory ceiling, and at most this many bytes.
const MOST_KEPT: u64 = 256 << 20;

/// Most runs never come back to a ring, so they keep no more than this until one has to be sorted again.
const FIRST_KEPT: usize = 2 << 20;

#[derive(Debug)]
pub(super) struct ByOrder {
    keys: Vec<Expr>,
    /// If the board is sorted whole, one more than the highest index within each ring. Empty until it is sorted.
    whole: Option<Vec<u64>>,
    /// By first index.
    kept: BTreeMap<u64, Sorted>,
    oldest_first: VecDeque<u64>,
    kept_bytes: usize,
    worth_keeping: usize,
    /// The first and the last cell of each ring that has ever been sorted.
    ends: BTreeMap<u64, [Cell; 2]>,
}

#[derive(Debug)]
struct Sorted {
    ring: u64,
    cells: Vec<[i32; 2]>,
    /// Empty until a label is asked for.
    places: HashMap<[i32; 2], u32>,
}

impl Sorted {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.cells) + self.places.capacity() * 16
    }
}

impl ByOrder {
    pub(super) fn new(keys: Vec<Expr>, is_sorted_whole: bool) -> Self {
        let whole = is_sorted_whole.then(Vec::new);
        Self {
            keys,
            whole,
            kept: BTreeMap::new(),
            oldest_first: VecDeque::new(),
            kept_bytes: 0,
            worth_keeping: FIRST_KEPT,
            ends: BTreeMap::new(),
        }
    }

    /// Makes sure that a ring is kept, and gives the first index of what holds it.
    pub(super) fn keep(&mut self, books: &mut Books, ring: u64) -> Result<u64> {
        let last = books.definition.radius.filter(|_| self.whole.is_some());
        let rings = last.map_or(ring..=ring, |last| 0..=last);
        let first = books.census.before(&books.definition, *rings.start())?;
        let count = books.census.within(&books.definition, *rings.end())?.cells - first;
        if count == 0 || self.kept.contains_key(&first) {
            return Ok(first);
        }
        if count > MOST_SORTED {
            let most = grouped(MOST_SORTED);
            return Err(bad_input!(
                "the board has too many cells to sort at once: the limit is {most}; give a label formula"
            ));
        }
        if self.whole.is_some() || self.ends.contains_key(&ring) {
            self.worth_keeping = self.worth_keeping.saturating_add(count as usize * 64);
        }
        self.make_room(books, count as usize * (64 + 16 * self.keys.len()), ring)?;
        let mut cells = Vec::with_capacity(count as usize);
        rings.into_iter().try_for_each(|ring| books.definition.gather(ring, &mut cells))?;
        let cells = self.sorted(&books.definition, &cells, last.is_none().then_some(ring))?;
        match (&mut self.whole, last) {
            (Some(ends), Some(last)) => {
                *ends = vec![0; last as usize + 1];
                (1..)
                    .zip(&cells)
                    .for_each(|(end, &cell)| ends[books.definition.rings.of(unpacked(cell)) as usize] = end);
                (1..ends.len()).for_each(|ring| ends[ring] = ends[ring].max(ends[ring - 1]));
            }
            _ => self.check_between_rings(&books.definition, ring, [cells[0], cells[cells.len() - 1]].map(unpacked))?,
        }
        self.store(books, first, Sorted { ring, cells, places: HashMap::default() })?;
        Ok(first)
    }

    fn store(&mut self, books: &mut Books, first: u64, sorted: Sorted) -> Result<()> {
        let ring = sorted.ring;
        self.kept_bytes += sorted.bytes();
        self.kept.insert(first, sorted);
        self.oldest_first.push_back(first);
        books.claim(self.bytes(), ring)
    }

    fn bytes(&self) -> usize {
        self.kept_bytes + self.ends.len() * 2 * size_of::<(u64, [Cell; 2])>()
    }

    fn make_room(&mut self, books: &mut Books, needed: usize, ring: u64) -> Result<()> {
        let most = (books.claim.memory().ceiling() / 8).min(MOST_KEPT) as usize;
        let most = most.min(self.worth_keeping);
        while (self.kept_bytes > most || books.claim(self.bytes() + needed, ring).is_err())
            && let Some(oldest) = self.oldest_first.pop_front().and_then(|first| self.kept.remove(&first))
        {
            self.kept_bytes -= oldest.bytes();
        }
        books.claim(self.bytes() + needed, ring)
    }

    fn tuple(&self, definition: &Definition, cell: Cell) -> Result<Vec<i128>> {
        self.keys.iter().map(|key| definition.value("order", key, cell)).collect()
    }

    fn check_between_rings(&mut self, definition: &Definition, ring: u64, ends: [Cell; 2]) -> Result<()> {
        let inner = self.ends.range(..ring).next_back().map(|(_, inner)| (inner[1], ends[0]));
        let outer = self.ends.range(ring + 1..).next().map(|(_, outer)| (ends[1], outer[0]));
        for (earlier, later) in inner.into_iter().chain(outer) {
            match self.tuple(definition, earlier)?.cmp(&self.tuple(definition, later)?) {
                std::cmp::Ordering::Less => {}
                std::cmp::Ordering::Equal => return Err(tie(earlier, later)),
                std::cmp::Ordering::Greater => {
                    return Err(bad_input!(
                        "the board's order puts {later} before {earlier}, which is on an inner ring; an infinite board \
                         is ordered ring by ring, so make `ring` the first key, or set `rings` to the shape that the \
                         keys follow"
                    ));
                }
            }
        }
        self.ends.insert(ring, ends);
        Ok(())
    }

    fn sorted(&self, definition: &Definition, cells: &[Cell], ring: Option<u64>) -> Result<Vec<[i32; 2]>> {
        let columns: Option<Vec<_>> = self.keys.iter().map(|key| definition.column(key, cells, ring)).collect();
        if let Some(sorted) = columns.and_then(|columns| sorting::by_columns(&columns, cells)) {
            return sorted.map_err(|[one, other]| tie(one, other));
        }
        let values =
            cells.iter().flat_map(|&cell| self.keys.iter().map(move |key| definition.value("order", key, cell)));
        let values = values.collect::<Result<Vec<_>>>()?;
        sorting::by_tuples(values.chunks(self.keys.len()), cells).map_err(|[one, other]| tie(one, other))
    }
}

fn tie(one: Cell, other: Cell) -> Error {
    bad_input!("the board's order ties {one} with {other}; add a key that tells them apart")
}

impl Labels for ByOrder {
    fn index(&mut self, books: &mut Books, cell: Cell, ring: u64) -> Result<u128> {
        let first = self.keep(books, ring)?;
        if self.kept[&first].places.is_empty() {
            // It is set aside, so that the room is not made by dropping it.
            let mut sorted = self.kept.remove(&first).expect("it has just been kept");
            self.oldest_first.retain(|&other| other != first);
            self.kept_bytes -= sorted.bytes();
            self.make_room(books, sorted.bytes() + 40 * sorted.cells.len(), ring)?;
            sorted.places = sorted.cells.iter().copied().zip(0..).collect();
            self.store(books, first, sorted)?;
        }
        Ok((first + u64::from(self.kept[&first].places[&packed(cell)])).into())
    }

    fn cells(&mut self, books: &mut Books, first: u64, out: &mut [Cell]) -> Result<usize> {
        let start = match self.kept.range(..=first).next_back() {
            Some((&start, sorted)) if first - start < sorted.cells.len() as u64 => start,
            inner => {
                let from = inner.filter(|_| self.whole.is_none()).map_or(0, |(_, sorted)| sorted.ring + 1);
                let Some(ring) = books.census.ring_past(&books.definition, first, from)? else { return Ok(0) };
                self.keep(books, ring)?
            }
        };
        Ok(fill(out, self.kept[&start].cells[(first - start) as usize..].iter().copied().map(unpacked)))
    }

    fn end_within(&mut self, books: &mut Books, radius: u64) -> Result<u64> {
        if self.whole.is_some() {
            self.keep(books, 0)?;
        }
        match &self.whole {
            Some(ends) => Ok(ends[radius as usize]),
            None => Ok(books.census.within(&books.definition, radius)?.cells),
        }
    }

    fn radius_holding(&mut self, books: &mut Books, cells: u64) -> Result<u64> {
        if self.whole.is_none() {
            let ring = books.census.ring_past(&books.definition, cells - 1, 0)?;
            return Ok(ring.or(books.definition.radius).unwrap_or(0));
        }
        self.keep(books, 0)?;
        let held = self.kept[&0].cells.iter().take(usize::try_from(cells).unwrap_or(usize::MAX));
        Ok(held.map(|&cell| books.definition.rings.of(unpacked(cell))).max().unwrap_or(0))
    }
}
