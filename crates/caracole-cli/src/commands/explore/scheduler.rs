//! Shares time and memory between jobs.
//!
//! A request works on its job for one short slice, and then parks it until the page asks again. So nothing holds a
//! connection or a worker for long, and requests take turns in the order that they came.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use caracole::Status;
use serde::Deserialize;
use tokio::sync::Semaphore;

use super::answer::Reply;
use super::jobs::{Job, Order};
use super::store::Store;
use crate::failure::Outcome;

/// How many slices run at once.
const WORKERS: usize = 4;
/// How many jobs may wait for their next slice.
const PARKING_PLACES: usize = 12;
/// No more jobs exist at once, and so each may have this share of the memory.
pub const MOST_JOBS: u64 = (WORKERS + PARKING_PLACES) as u64;

/// The first slice of a job, and any that keeps other requests waiting.
const SHORT_SLICE: Duration = Duration::from_millis(50);
const LONG_SLICE: Duration = Duration::from_millis(200);
/// A slot that nobody has asked about for this long belongs to a closed tab.
const ABANDONED_AFTER: Duration = Duration::from_secs(5);

/// Names a job. A slot is one purpose of one tab, and a higher serial number replaces what it was doing.
#[derive(Clone, Copy, Deserialize)]
pub struct Ticket {
    slot: u64,
    serial: u64,
}

struct Slot {
    /// Shared with the slices that run for it, which stop when it changes.
    serial: Arc<AtomicU64>,
    parked: Option<Box<dyn Job>>,
    asked: Instant,
}

pub struct Scheduler {
    store: Arc<Store>,
    workers: Arc<Semaphore>,
    requests: AtomicUsize,
    slots: Mutex<HashMap<u64, Slot>>,
}

/// Counts a request for as long as it lives.
struct Presence(Arc<Scheduler>);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.requests.fetch_sub(1, Relaxed);
    }
}

impl Scheduler {
    pub fn new(store: Store) -> Self {
        let workers = Arc::new(Semaphore::new(WORKERS));
        Self { store: Arc::new(store), workers, requests: AtomicUsize::new(0), slots: Mutex::default() }
    }

    /// Runs one slice on a worker, and gives the bytes of the reply.
    pub async fn work(self: Arc<Self>, ticket: Ticket, order: Order) -> Vec<u8> {
        self.requests.fetch_add(1, Relaxed);
        let (presence, newest) = (Presence(self.clone()), self.claim(ticket));
        let permit = self.workers.clone().acquire_owned().await;
        let slice = tokio::task::spawn_blocking(move || {
            let _held = (presence, permit);
            let reply = self.slice(ticket, order, &|| newest.load(Relaxed) != ticket.serial);
            reply.unwrap_or_else(|failure| Reply::Failed(failure.to_string())).into_bytes()
        });
        slice.await.unwrap_or_else(|_| Reply::Failed("this is a bug in Caracole; please report it".into()).into_bytes())
    }

    /// Frees what closed tabs left behind.
    pub fn sweep(&self) {
        let is_abandoned =
            |_: &u64, slot: &mut Slot| Arc::strong_count(&slot.serial) == 1 && slot.asked.elapsed() > ABANDONED_AFTER;
        let abandoned: Vec<_> = self.slots().extract_if(is_abandoned).filter_map(|(_, slot)| slot.parked).collect();
        discard(abandoned);
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<u64, Slot>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(&self, ticket: Ticket) -> Arc<AtomicU64> {
        let mut slots = self.slots();
        let vacant = || Slot { serial: Arc::default(), parked: None, asked: Instant::now() };
        let slot = slots.entry(ticket.slot).or_insert_with(vacant);
        if slot.serial.fetch_max(ticket.serial, Relaxed) < ticket.serial {
            discard(slot.parked.take().into_iter().collect());
        }
        slot.asked = Instant::now();
        slot.serial.clone()
    }

    fn slice(&self, ticket: Ticket, order: Order, is_stale: &dyn Fn() -> bool) -> Outcome<Reply> {
        let started = Instant::now();
        let parked = match self.slots().get_mut(&ticket.slot) {
            Some(slot) if !is_stale() => slot.parked.take(),
            _ => return Ok(Reply::Stale),
        };
        let is_new = parked.is_none();
        let mut job = parked.map_or_else(|| order.start(&self.store), Ok)?;
        while job.advance(&self.store)? == Status::Running {
            let is_pressed = is_new || self.requests.load(Relaxed) > WORKERS;
            if is_stale() {
                return Ok(Reply::Stale);
            }
            if job.has_plenty() || started.elapsed() >= if is_pressed { SHORT_SLICE } else { LONG_SLICE } {
                return self.park(ticket, job, is_stale);
            }
        }
        Ok(Reply::Done(job.answer(&self.store)?))
    }

    fn park(&self, ticket: Ticket, mut job: Box<dyn Job>, is_stale: &dyn Fn() -> bool) -> Outcome<Reply> {
        let answer = job.answer(&self.store)?;
        let mut slots = self.slots();
        let has_room = slots.values().filter(|slot| slot.parked.is_some()).count() < PARKING_PLACES;
        Ok(match slots.get_mut(&ticket.slot).filter(|_| !is_stale()) {
            Some(slot) if has_room => {
                (slot.parked, slot.asked) = (Some(job), Instant::now());
                Reply::Running(answer)
            }
            Some(_) => Reply::Waiting(answer),
            None => Reply::Stale,
        })
    }
}

/// Freeing a large job takes time, which the thread that serves all connections cannot spare.
fn discard(jobs: Vec<Box<dyn Job>>) {
    if !jobs.is_empty() {
        tokio::task::spawn_blocking(|| drop(jobs));
    }
}
