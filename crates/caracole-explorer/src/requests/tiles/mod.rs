//! The tiles of a view. One pass over the rings fills them all.

mod canvas;
mod distant;
mod grid;

use std::sync::Arc;

use caracole::board::{Cell, MAX_COORDINATE, Rect};
use caracole::job::Budget;
use caracole::number::{self, grouped};
use caracole::rule::PlacementRule;
use caracole::source::{Feed, Source};
use caracole::{Result, Status, bad_input};
use serde::Deserialize;
use serde_json::json;

use self::canvas::{Canvas, Place};
use self::distant::Distant;
use self::grid::{Grid, Patch, TOP_LEVEL};
use super::colouring::Colouring;
use super::{Answer, Store, Task};
use crate::source::{horizon, is_custom, share, within};

/// What a tile takes while it is filled and sent.
const BYTES_A_TILE: u64 = 2_000_000;
const MOST_TILES: u64 = 96;

/// How many tiles one order may ask for.
pub(crate) fn batch_limit(store: &Store) -> usize {
    (store.allowance / BYTES_A_TILE).min(MOST_TILES) as usize
}

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    #[serde(flatten)]
    colouring: Colouring,
    proved: bool,
    level: u32,
    /// Each tile's column and row, as `3,-2`. They lie close together, as those of one view do.
    tiles: Vec<String>,
}

enum Work {
    Lines { feed: Feed, canvas: Box<Canvas> },
    Shares(Box<Distant>),
    Done,
}

pub(crate) struct Tiles {
    rule: PlacementRule,
    /// All that decides a tile's pixels, besides its place.
    look: Arc<str>,
    work: Work,
    total: usize,
    /// Finished tiles that the page has not had yet.
    outbox: Vec<(Place, Arc<[u8]>)>,
    /// The last ring that fits in memory, if the view needs more.
    cut_at: Option<u64>,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Tiles> {
        let places = self.places(store)?;
        let rule: PlacementRule = self.rule.parse()?;
        let palette = self.colouring.palette()?;
        let source = store.source(&rule, self.proved)?;
        let colours = if self.level == 0 { String::new() } else { format!("{:?}", self.colouring) };
        let look = format!("{} {} {} {colours}", rule.name(), self.proved, self.level).into();
        let mut tiles = Tiles { rule, look, work: Work::Done, total: places.len(), outbox: Vec::new(), cut_at: None };
        let mut missing = Vec::new();
        for (column, row) in places {
            match store.tile(&(tiles.look.clone(), column, row)) {
                Some(bytes) => tiles.outbox.push(((column, row), bytes)),
                None => missing.push((column, row)),
            }
        }
        let grid = Grid { level: self.level, downwards: tiles.rule.board().is_drawn_downwards() };
        tiles.work = match source.theorem().cloned() {
            Some(theorem) if self.level >= distant::LEAST_LEVEL => {
                let queue = tiles.on_board(&missing, MAX_COORDINATE, |place| grid.patch(place, 0)).into();
                Work::Shares(Box::new(Distant {
                    theorem,
                    palette,
                    grid,
                    options: store.options(),
                    queue,
                    overview: None,
                }))
            }
            _ => tiles.plan(&source, Canvas::new(&tiles.rule, &palette, grid), &missing)?,
        };
        Ok(tiles)
    }

    fn places(&self, store: &Store) -> Result<Vec<Place>> {
        if self.level > TOP_LEVEL || self.tiles.len() > batch_limit(store) {
            let most = batch_limit(store);
            return Err(bad_input!("ask for at most {most} tiles, of a level up to {TOP_LEVEL}"));
        }
        self.tiles.iter().map(|text| text.parse::<Cell>().map(|place| (place.x, place.y))).collect()
    }
}

impl Tiles {
    /// The tiles that may hold cells within `reach`. The others go to the page at once, empty.
    fn on_board(
        &mut self,
        places: &[Place],
        reach: u64,
        patch: impl Fn(Place) -> Option<Patch>,
    ) -> Vec<(Place, Patch)> {
        let (board, mut kept) = (self.rule.board(), Vec::new());
        let bounds = (!is_custom(board)).then(|| board.bounds(reach));
        let has_cells = |cells| within(cells, reach).is_some() && bounds.is_none_or(|all| all.overlap(cells).is_some());
        for &place in places {
            match patch(place).filter(|patch| has_cells(patch.cells)) {
                Some(patch) => kept.push((place, patch)),
                None => self.outbox.push((place, Arc::default())),
            }
        }
        kept
    }

    fn plan(&mut self, source: &Source, mut canvas: Canvas, places: &[Place]) -> Result<Work> {
        let reach = if source.theorem().is_some() { MAX_COORDINATE } else { horizon(self.rule.board()) };
        let patches = self.on_board(places, reach, |place| canvas.patch(place));
        let Some(rect) = patches.iter().filter_map(|(_, patch)| within(patch.cells, reach)).reduce(Rect::union) else {
            return Ok(Work::Done);
        };
        patches.into_iter().for_each(|(place, patch)| canvas.add(place, patch));
        let wanted = reach.min(*self.rule.board().rings_meeting(rect).end());
        let (feed, radius) = source.feed_what_fits(wanted, rect)?;
        self.cut_at = (radius < wanted).then_some(radius);
        Ok(Work::Lines { feed, canvas: Box::new(canvas) })
    }

    fn finish_tile(&mut self, store: &Store, (column, row): Place, bytes: Vec<u8>, is_whole: bool) {
        let bytes: Arc<[u8]> = bytes.into();
        if is_whole {
            store.keep_tile((self.look.clone(), column, row), bytes.clone());
        }
        self.outbox.push(((column, row), bytes));
    }
}

impl Task for Tiles {
    fn advance(&mut self, budget: Budget, store: &Store) -> Result<Status> {
        let (finished, is_done) = match &mut self.work {
            Work::Lines { feed, canvas } => {
                let is_done = feed.advance(budget, canvas.as_mut())? == Status::Done;
                (canvas.take_finished(is_done)?, is_done)
            }
            Work::Shares(distant) => (distant.advance(budget)?.into_iter().collect(), distant.queue.is_empty()),
            Work::Done => (Vec::new(), true),
        };
        for (place, bytes) in finished {
            self.finish_tile(store, place, bytes, !is_done || self.cut_at.is_none());
        }
        if is_done {
            self.work = Work::Done;
        }
        Ok(if is_done { Status::Done } else { Status::Running })
    }

    fn answer(&mut self, store: &Store) -> Result<Answer> {
        let (previews, left, progress) = match &mut self.work {
            Work::Lines { feed, canvas } => {
                (canvas.previews()?, canvas.len(), feed.ring().zip(Some(share(feed.progress()))))
            }
            Work::Shares(distant) => (Vec::new(), distant.queue.len(), None),
            Work::Done => (Vec::new(), 0, None),
        };
        let (mut tiles, mut bytes) = (Vec::new(), Vec::new());
        let finished = self.outbox.iter().map(|(place, own)| (place, &own[..], true));
        for ((column, row), own, is_finished) in finished.chain(previews.iter().map(|(at, own)| (at, &own[..], false)))
        {
            tiles.push(json!({ "place": format!("{column},{row}"), "length": own.len(), "finished": is_finished }));
            bytes.extend_from_slice(own);
        }
        self.outbox.clear();
        let allowance = number::bytes(store.allowance.into());
        let value = json!({
            "tiles": tiles,
            "ring": progress.map(|(ring, _)| ring),
            "share": progress.map_or(1.0 - left as f64 / self.total.max(1) as f64, |(_, share)| share),
            "note": self.cut_at.map(|ring| format!(
                "past ring {} this rule needs more than the {allowance} that a view may use",
                grouped(ring)
            )),
        });
        Ok(Answer { value, bytes })
    }
}
