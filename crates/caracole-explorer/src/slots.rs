//! Shares time and memory between tasks.
//!
//! A request works on its task for one short slice, and then parks it until the page asks again. So nothing holds a
//! connection or a worker for long, and requests take turns in the order that they came.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use caracole::job::{self, Budget, Host, Job, Progress};
use caracole::{Error, Result, Status, bad_input};
use serde::Deserialize;

use crate::reply::Reply;
use crate::requests::{Order, Task};
use crate::store::{Settings, Store, lock};

/// A task shows something soon, however long its later slices are.
const FIRST_SLICE: Duration = Duration::from_millis(50);
/// A slot that nobody has asked about for this long belongs to a closed tab.
const ABANDONED_AFTER: Duration = Duration::from_secs(5);

/// Names a task. A slot is one purpose of one tab, and a higher serial number replaces what it was doing.
#[derive(Clone, Copy, Deserialize)]
pub struct Ticket {
    pub slot: u64,
    pub serial: u64,
}

/// What the explorer asks of its host while it works.
pub trait Clock {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// How long a request may keep others waiting just now.
    fn longest_slice(&self) -> Duration;
}

#[derive(Default)]
struct Slot {
    /// Shared with the slices that run for it, which stop when it changes.
    newest: Arc<AtomicU64>,
    /// A task that waits for its next slice, and its serial number.
    parked: Option<(Box<dyn Task>, u64)>,
    asked: Duration,
}

/// Answers the page's requests.
pub struct Explorer {
    store: Store,
    slots: Mutex<HashMap<u64, Slot>>,
}

impl Explorer {
    pub fn new(settings: Settings) -> Self {
        Self { store: Store::new(settings), slots: Mutex::default() }
    }

    /// Stops older work in the ticket's slot. A host that queues requests calls this as each arrives.
    pub fn announce(&self, ticket: Ticket, now: Duration) -> Arc<AtomicU64> {
        let mut slots = lock(&self.slots);
        let slot = slots.entry(ticket.slot).or_default();
        slot.newest.fetch_max(ticket.serial, Relaxed);
        slot.asked = now;
        slot.newest.clone()
    }

    /// Works for one slice on an order, which is JSON, and gives the bytes of the reply.
    pub fn answer(&self, ticket: Ticket, order: &[u8], clock: &dyn Clock) -> Vec<u8> {
        self.slice(ticket, order, clock).unwrap_or_else(Reply::Failed).into_bytes()
    }

    /// The reply for a host to give when [`answer`](Self::answer) has panicked.
    pub fn apology() -> Vec<u8> {
        Reply::Failed(caracole::failed!("this is a bug in Caracole; please report it")).into_bytes()
    }

    /// Frees what closed tabs left behind, which can take a while.
    pub fn sweep(&self, now: Duration) {
        let is_abandoned = |_: &u64, slot: &mut Slot| {
            Arc::strong_count(&slot.newest) == 1 && now.saturating_sub(slot.asked) > ABANDONED_AFTER
        };
        let abandoned: Vec<_> = lock(&self.slots).extract_if(is_abandoned).collect();
        drop(abandoned);
    }

    fn slice(&self, ticket: Ticket, order: &[u8], clock: &dyn Clock) -> Result<Reply> {
        let started = clock.now();
        let newest = self.announce(ticket, started);
        let is_stale = || newest.load(Relaxed) != ticket.serial;
        let parked = match lock(&self.slots).get_mut(&ticket.slot) {
            Some(slot) if !is_stale() => slot.parked.take(),
            _ => return Ok(Reply::Stale),
        };
        let parked = parked.filter(|(_, serial)| *serial == ticket.serial);
        let is_new = parked.is_none();
        let mut task = match parked {
            Some((task, _)) => task,
            None => serde_json::from_slice::<Order>(order)
                .map_err(|error| bad_input!("the request is malformed: {error}"))?
                .start(&self.store)?,
        };
        let is_over = || {
            let length = if is_new { FIRST_SLICE } else { clock.longest_slice() };
            is_stale() || clock.now().saturating_sub(started) >= length
        };
        let mut slice = Slice { task: task.as_mut(), store: &self.store, status: Status::Running };
        match job::drive(&mut slice, &mut Timer { clock, is_over: &is_over }) {
            Ok(Status::Done) => Ok(Reply::Done(task.answer(&self.store)?)),
            _ if is_stale() => Ok(Reply::Stale),
            Ok(Status::Running) | Err(Error::Stopped) => self.park(ticket, task, clock.now()),
            Err(error) => Err(error),
        }
    }

    fn park(&self, ticket: Ticket, mut task: Box<dyn Task>, now: Duration) -> Result<Reply> {
        let answer = task.answer(&self.store)?;
        let mut slots = lock(&self.slots);
        let has_room = slots.values().filter(|slot| slot.parked.is_some()).count() < self.store.settings.parked;
        Ok(match slots.get_mut(&ticket.slot).filter(|slot| slot.newest.load(Relaxed) == ticket.serial) {
            Some(slot) if has_room => {
                slot.parked = Some((task, ticket.serial));
                slot.asked = now;
                Reply::Running(answer)
            }
            Some(_) => Reply::Waiting(answer),
            None => Reply::Stale,
        })
    }
}

/// A task's work until it has its next answer. The output says whether that is the last.
struct Slice<'a> {
    task: &'a mut dyn Task,
    store: &'a Store,
    status: Status,
}

impl Job for Slice<'_> {
    type Output = Status;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        // A hand on the mouse notices delays that Ctrl-C would not.
        self.status = self.task.advance(Budget { work: budget.work / 4, ..budget }, self.store)?;
        Ok(if self.task.has_plenty() { Status::Done } else { self.status })
    }

    /// The page learns of progress from the answers.
    fn progress(&self) -> Progress {
        Progress::new(0, None, "answers")
    }

    fn output(&mut self) -> Result<Status> {
        Ok(self.status)
    }
}

/// Ends a slice.
struct Timer<'a> {
    clock: &'a dyn Clock,
    is_over: &'a dyn Fn() -> bool,
}

impl Host for Timer<'_> {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn tick(&mut self, _: Progress) -> ControlFlow<()> {
        if (self.is_over)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
