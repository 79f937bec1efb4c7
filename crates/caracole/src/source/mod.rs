//! A rule's cells, from wherever they come cheapest. The choice is made here, once, for every host.
//!
//! ```text
//! is there a theorem, and does the region pass its ring?   yes: paint the cells from the theorem
//! was this small result played before, and kept?           yes: send those lines again
//! does the shelf hold a checkpoint before the region?      yes: play on from there
//!                                                          no:  play from the first turn
//! ```
//!
//! Every way gives the same cells.
//!
//! ```
//! use caracole::place::{Options, Size};
//! use caracole::source::Source;
//!
//! let source = Source::new(&"knight knight".parse()?, &Options::default());
//! assert_eq!(source.totals(Size::Radius(6)).finish()?.cells, 169);
//! # Ok::<(), caracole::Error>(())
//! ```

mod framed;
mod played;
mod recording;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use framed::Framed;
use played::Played;
use recording::Recording;

use crate::board::Rect;
use crate::job::{Budget, Progress};
use crate::place::{Checkpoint, Options, Run, Sink, Size};
use crate::proof::{Crop, Theorem, Totals};
use crate::rule::PlacementRule;
use crate::{Error, Pace, Result, Script, Status};

/// Where a host keeps checkpoints: a folder, or a cache.
pub trait Shelf: Send + Sync {
    /// The [`Checkpoint::ring`] of each that it holds for a rule, in any order.
    fn rings(&self, rule: &PlacementRule) -> Result<Vec<u64>>;

    /// One of them, unless it has gone since.
    fn load(&self, rule: &PlacementRule, ring: u64) -> Result<Option<Checkpoint>>;

    /// Takes a new one. A failure becomes a note, and the run goes on.
    fn keep(&self, checkpoint: &Checkpoint) -> Result<()>;

    /// The time between two checkpoints.
    fn interval(&self) -> Duration;
}

/// A rule, and all that is known about it. Clones share what they learn.
#[derive(Clone)]
pub struct Source {
    rule: PlacementRule,
    options: Options,
    theorem: Option<Theorem>,
    shelf: Option<Arc<dyn Shelf>>,
    /// The size whose counts will be asked for.
    to_count: Option<Size>,
    /// The size whose lines are kept, if they are few.
    to_keep: Option<Size>,
    learnt: Arc<Mutex<Learnt>>,
}

#[derive(Default)]
struct Learnt {
    totals: Vec<(Size, Totals)>,
    recording: Option<Arc<Recording>>,
    runs: u64,
}

impl Source {
    /// One that plays the rule from its first turn.
    pub fn new(rule: &PlacementRule, options: &Options) -> Self {
        Self {
            rule: rule.clone(),
            options: options.clone(),
            theorem: None,
            shelf: None,
            to_count: None,
            to_keep: None,
            learnt: Arc::default(),
        }
    }

    /// Takes the cells beyond the ring of a theorem about the rule from that theorem, if there is one.
    #[must_use]
    pub fn with_theorem(self, theorem: Option<Theorem>) -> Self {
        Self { theorem: theorem.filter(|theorem| *theorem.rule() == self.rule), ..self }
    }

    /// Goes on from the checkpoints on a shelf, and adds to them.
    ///
    /// Under [`Options::checkpoints`] a run also leaves one where it ends or is dropped. Otherwise they are a cache:
    /// they are taken only beyond the furthest, where the rule allows them, in at most a tenth of the time.
    #[must_use]
    pub fn with_shelf(self, shelf: Arc<dyn Shelf>) -> Self {
        Self { shelf: Some(shelf), ..self }
    }

    /// Says that the totals of a size will be wanted. Its first run then goes to its end, even once its sink is full.
    #[must_use]
    pub fn counting(self, size: Size) -> Self {
        Self { to_count: Some(size), ..self }
    }

    /// Says that a size will be asked about again and again. If its result is small, one run then serves for all.
    #[must_use]
    pub fn keeping(self, size: Size) -> Self {
        Self { to_keep: Some(size), ..self }
    }

    /// How many runs it has started.
    pub fn runs(&self) -> u64 {
        self.learnt().runs
    }

    /// The same rule, always played from its first turn.
    pub(crate) fn bare(&self) -> Self {
        let mut options = self.options.clone();
        options.checkpoints = false;
        Self::new(&self.rule, &options)
    }

    /// The rule.
    pub fn rule(&self) -> &PlacementRule {
        &self.rule
    }

    /// How it plays, and in how much memory.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The theorem that it draws on.
    pub fn theorem(&self) -> Option<&Theorem> {
        self.theorem.as_ref()
    }

    /// Refuses at once a size that it could not count.
    pub fn check(&self, size: Size) -> Result<()> {
        match self.theorem().filter(|theorem| theorem.covers(size)) {
            Some(theorem) => theorem.counts(size).map(drop),
            None => Run::with_options(&self.rule, size, &self.options).map(drop),
        }
    }

    /// Counts the result of a size, unless a run has done so already.
    pub fn totals(&self, size: Size) -> Script<'static, Totals> {
        let source = self.clone().counting(size);
        Script::new(|pace| async move {
            if let Some(theorem) = source.theorem().filter(|theorem| theorem.covers(size)) {
                return theorem.counts(size);
            }
            if source.known_totals(size).is_none() {
                Feed(Origin::Played(Played::new(&source, size, None)?.into())).pour(&mut (), 1, &pace).await?;
            }
            Ok(source.known_totals(size).expect("a run that counts goes to its end"))
        })
    }

    /// Prepares to send the lines of a result. If there is a `region`, lines that miss it may be left out.
    pub fn feed(&self, size: Size, region: Option<Rect>) -> Result<Feed> {
        if let Some(recording) = self.learnt().recording.clone().filter(|_| self.to_keep == Some(size)) {
            return Ok(Feed(Origin::Recorded { recording, next: 0 }));
        }
        let board = self.rule.board();
        let rings = region.map_or(0..=u64::MAX, |region| board.rings_meeting(region));
        let Some(radius) = size.radius(board) else {
            return Ok(Feed(Origin::Played(Played::new(self, size, Some(rings))?.into())));
        };
        let last_ring = radius.min(*rings.end());
        if let Some(theorem) = self.theorem().filter(|theorem| last_ring > theorem.ring()) {
            let rect = region.map_or(Some(board.bounds(radius)), |region| region.overlap(board.bounds(radius)));
            let crop = rect.map(|rect| theorem.crop(rect, &self.options)).transpose()?;
            return Ok(Feed(Origin::Proved {
                crop: crop.map(Box::new),
                rule: Box::new(self.rule.clone()),
                size,
                radius,
            }));
        }
        let is_to_count = self.to_count == Some(size) && self.theorem.is_none() && self.known_totals(size).is_none();
        let size = if last_ring < radius && !is_to_count { Size::Radius(last_ring) } else { size };
        Ok(Feed(Origin::Played(Played::new(self, size, Some(rings))?.into())))
    }

    /// [`feed`](Self::feed) for a viewer, which would rather show the inner part of a region than nothing: it goes to
    /// `radius`, or as far towards it as fits in memory. Also gives the radius that it chose.
    pub fn feed_what_fits(&self, mut radius: u64, region: Rect) -> Result<(Feed, u64)> {
        let rings = self.rule.board().rings_meeting(region);
        loop {
            let less = radius.min(*rings.end()) / 4 * 3;
            match self.feed(Size::Radius(radius), Some(region)) {
                Err(Error::Input(_)) if less > *rings.start() => radius = less,
                feed => return Ok((feed?, radius)),
            }
        }
    }

    /// A job that gives a sink all of a [`feed`](Self::feed).
    pub fn play<'a>(&self, size: Size, region: Option<Rect>, sink: &'a mut (dyn Sink + Send)) -> Script<'a, ()> {
        let feed = self.feed(size, region);
        Script::new(|pace| async move { feed?.pour(sink, 1, &pace).await })
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn known_totals(&self, size: Size) -> Option<Totals> {
        self.learnt().totals.iter().find(|(own, _)| *own == size).map(|(_, totals)| totals.clone())
    }
}

/// Lines on their way to a sink, a budget at a time.
pub struct Feed(Origin);

enum Origin {
    Played(Box<Played>),
    Recorded {
        recording: Arc<Recording>,
        next: usize,
    },
    /// There is no crop if the region misses the result.
    Proved {
        crop: Option<Box<Crop>>,
        rule: Box<PlacementRule>,
        size: Size,
        radius: u64,
    },
}

impl Feed {
    /// Works for about the budget. It is done when it has sent every line, or when the sink is full.
    pub fn advance(&mut self, budget: Budget, sink: &mut dyn Sink) -> Result<Status> {
        match &mut self.0 {
            Origin::Played(played) => played.advance(budget, sink),
            Origin::Recorded { recording, next } => Ok(recording.replay(next, budget.work, sink)),
            Origin::Proved { crop: None, .. } => Ok(Status::Done),
            Origin::Proved { crop: Some(crop), rule, size, radius } => {
                crop.advance(budget.work, &mut Framed::new(rule, *radius, *size, sink))
            }
        }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        match &self.0 {
            Origin::Played(played) => played.progress(),
            Origin::Recorded { recording, next } => Progress::new(*next as u64, recording.len() as u64, "lines"),
            Origin::Proved { .. } => Progress::new(0, None, "rings"),
        }
    }

    /// The ring that a simulation has reached; `None` if the cells come from elsewhere.
    pub fn ring(&self) -> Option<u64> {
        if let Origin::Played(played) = &self.0 { Some(played.ring()) } else { None }
    }

    /// Sends every line to a sink that makes the work `cost` times as much.
    pub(crate) async fn pour(mut self, sink: &mut (dyn Sink + Send), cost: u64, pace: &Pace) -> Result<()> {
        loop {
            let status = self.advance(Budget { work: pace.budget().work / cost, ..pace.budget() }, sink);
            if let Origin::Played(played) = &mut self.0 {
                played.notes.drain(..).for_each(|note| pace.note(note));
            }
            if status? == Status::Done {
                return Ok(());
            }
            pace.spend(u64::MAX, self.progress()).await;
        }
    }
}
