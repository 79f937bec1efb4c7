//! What outlives a task: tiles, checkpoints and proofs, all under the memory ceiling.

use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use caracole::picture::Textures;
use caracole::place::{Checkpoint, Options};
use caracole::proof::Theorem;
use caracole::rule::{PlacementRule, RuleSpec};
use caracole::source::{Shelf, Source};
use caracole::{Result, failed};
use lru::LruCache;

use serde_json::Value;

use crate::reply::Answer;

/// A larger cache would only hold what the page holds already.
const LARGEST_CACHE: u64 = 128_000_000;
const THEOREMS: NonZeroUsize = NonZeroUsize::new(32).unwrap();
const TEXTURED_RULES: NonZeroUsize = NonZeroUsize::new(4).unwrap();

/// A tile: all that decides its pixels, then its column and row.
pub(crate) type TileKey = (Arc<str>, i64, i64);

/// What a host gives the explorer to work with.
pub struct Settings {
    /// The ceiling, in bytes.
    pub memory: u64,
    /// How many slices the host runs at once.
    pub workers: usize,
    /// How many tasks may wait for their next slice.
    pub parked: usize,
    /// The rule that the page shows unless its address names one.
    pub opening: RuleSpec,
    pub survey: Option<Box<dyn SurveyPages>>,
}

/// A survey, which only a host with a database can offer.
pub trait SurveyPages: Send + Sync {
    /// Its name, and the orders that its rows can come in.
    fn describe(&self) -> Value;

    /// Some rows.
    fn page(&self, query: Value) -> Result<Answer>;
}

pub(crate) struct Store {
    pub settings: Settings,
    /// The most bytes for a task's engine, and as many again for its results.
    pub allowance: u64,
    tiles: Mutex<Cache<TileKey>>,
    checkpoints: Arc<Checkpoints>,
    theorems: Mutex<LruCache<String, Theorem>>,
    textures: Mutex<LruCache<String, Textures>>,
}

impl Store {
    pub(crate) fn new(settings: Settings) -> Self {
        let cache = (settings.memory / 8).min(LARGEST_CACHE);
        let most_tasks = (settings.workers + settings.parked) as u64;
        Self {
            allowance: (settings.memory - 2 * cache) / most_tasks / 2,
            settings,
            tiles: Mutex::new(Cache::new(cache)),
            checkpoints: Arc::new(Checkpoints(Mutex::new(Cache::new(cache)))),
            theorems: Mutex::new(LruCache::new(THEOREMS)),
            textures: Mutex::new(LruCache::new(TEXTURED_RULES)),
        }
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory = self.allowance;
        options
    }

    pub(crate) fn tile(&self, key: &TileKey) -> Option<Arc<[u8]>> {
        lock(&self.tiles).entries.get(key).map(|(bytes, _)| bytes.clone())
    }

    pub(crate) fn keep_tile(&self, key: TileKey, bytes: Arc<[u8]>) {
        let key_size = key.0.len();
        lock(&self.tiles).put(key, key_size, bytes);
    }

    /// The repeating tiles that a rule's views have shown, so that each keeps its colour.
    pub(crate) fn textures(&self, rule: &PlacementRule) -> Textures {
        lock(&self.textures).get_or_insert(rule.name(), Textures::default).clone()
    }

    /// A rule's cells: from its checkpoints, and from its theorem if the page relies on one.
    pub(crate) fn source(&self, rule: &PlacementRule, proved: bool) -> Result<Source> {
        let lost = || failed!("the explorer no longer holds this proof; reload the page");
        let theorem = proved.then(|| self.theorem(rule).ok_or_else(lost)).transpose()?;
        Ok(Source::new(rule, &self.options()).with_shelf(self.checkpoints.clone()).with_theorem(theorem))
    }

    pub(crate) fn theorem(&self, rule: &PlacementRule) -> Option<Theorem> {
        lock(&self.theorems).get(&rule.name()).cloned()
    }

    pub(crate) fn keep_theorem(&self, theorem: &Theorem) {
        lock(&self.theorems).put(theorem.rule().name(), theorem.clone());
    }
}

/// By rule name and first ring.
struct Checkpoints(Mutex<Cache<(String, u64)>>);

impl Shelf for Checkpoints {
    fn rings(&self, rule: &PlacementRule) -> Result<Vec<u64>> {
        let name = rule.name();
        Ok(lock(&self.0).entries.iter().filter(|((own, _), _)| *own == name).map(|(&(_, ring), _)| ring).collect())
    }

    fn load(&self, rule: &PlacementRule, ring: u64) -> Result<Option<Checkpoint>> {
        let entry = lock(&self.0).entries.get(&(rule.name(), ring)).cloned();
        entry.map(|(bytes, _)| Checkpoint::from_bytes(&bytes)).transpose()
    }

    fn keep(&self, checkpoint: &Checkpoint) -> Result<()> {
        let name = checkpoint.rule().name();
        let bytes = checkpoint.to_bytes();
        lock(&self.0).put((name.clone(), checkpoint.ring()), name.len(), bytes.into());
        Ok(())
    }

    /// The most work that a view far out repeats.
    fn interval(&self) -> Duration {
        Duration::from_millis(25)
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Forgets what was used longest ago, to stay under a number of bytes.
struct Cache<K> {
    /// The bytes, and what the entry costs.
    entries: LruCache<K, (Arc<[u8]>, u64)>,
    held: u64,
    ceiling: u64,
}

impl<K: Hash + Eq> Cache<K> {
    /// What an entry takes besides its key and its bytes.
    const OVERHEAD: usize = 200;

    fn new(ceiling: u64) -> Self {
        Self { entries: LruCache::unbounded(), held: 0, ceiling }
    }

    fn put(&mut self, key: K, key_size: usize, bytes: Arc<[u8]>) {
        let cost = (Self::OVERHEAD + key_size + bytes.len()) as u64;
        self.held += cost;
        self.held -= self.entries.put(key, (bytes, cost)).map_or(0, |(_, cost)| cost);
        while self.held > self.ceiling
            && let Some((_, (_, cost))) = self.entries.pop_lru()
        {
            self.held -= cost;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_forgets_what_was_used_longest_ago() {
        let mut cache = Cache::new(3000);
        let mut put = |key: u8| cache.put(key, 0, vec![key; 800].into());
        [1, 2, 3, 1, 4].into_iter().for_each(&mut put);
        assert_eq!(cache.entries.iter().map(|(&key, _)| key).collect::<Vec<_>>(), [4, 1, 3]);
        assert_eq!(cache.held, 3000);
    }
}
