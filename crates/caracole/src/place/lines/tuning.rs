//! What the line engine may try, and when. Nothing here can change a cell.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The vector instructions in use.
    pub level: Level,
    /// Cursors this near each other form a cluster. Wider clusters leave less of a window to play in.
    pub close: i64,
    /// The most rounds of a forecast. Longer ones spread the cost of setting up, but waste more if wrong.
    pub forecast: u64,
    /// Whether windows that were decided before are looked up or copied.
    pub recall: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { level: Level::new(), close: 28, forecast: 8192, recall: true }
    }
}

/// Close armies play turn by turn while something is likely to disturb them within this many rounds.
pub(super) const FEW_ROUNDS: u64 = 2;

/// A forecast goes on for at most this many rounds in a row that fit no window,
pub(super) const STRAGGLE: u32 = 16;

/// and ends at once if a straggler has more candidates than this just ahead of it.
pub(super) const STRAGGLE_CELLS: u32 = 28;

/// A forecast ends where an army has no candidate for this many cells.
pub(super) const LONG_JUMP: i64 = 2048;

/// A cluster of this many armies is a crowd.
pub(super) const CROWD: u32 = 4;

/// A follower that has just lost cells to a leader this near stops where the leader is now, without a search.
pub(super) const PURSUIT: i64 = 1024;

/// Close cursors with this many uncontested cells ahead of them need no window.
pub(super) const CONTESTED_SOON: i64 = 48;

/// Leaps up to this far along are played within a window, and shrink it. Longer ones are applied after each window.
pub(super) const WINDOW_LEAP: i64 = 21;

/// A forecast ends after this many windows in which no cell was contested.
pub(super) const PEACEFUL_WINDOWS: u32 = 24;

/// Leaps across at most this many rings go round corners by a table. At most 15, so that they stay within a word.
pub(super) const CORNER_REACH: i64 = 12;

/// A strike on at most this many words goes word by word. A vector would wait for the words that were just written.
pub(super) const FEW_WORDS: i64 = 2;

/// Decided windows kept for each size of cluster. More cover longer periods, but leave the first-level cache.
pub(super) const RECALL_SLOTS: usize = 512;

/// Lookups pause after this many more misses than hits.
pub(super) const RECALL_CREDIT: i32 = 96;

/// How many windows that pause lasts. Longer pauses waste less on chaos, but notice a texture later.
pub(super) const RECALL_PAUSE: i32 = 1024;

/// Rough nanoseconds, which meter the budget.
pub(super) mod cost {
    pub(crate) const LINE: u64 = 200;
    pub(crate) const STOP: u64 = 20;
    pub(crate) const REVIEW: u64 = 40;
    /// For each army that a single turn strikes.
    pub(crate) const HIT: u64 = 8;
    /// For each army in a window.
    pub(crate) const WINDOW: u64 = 25;
}
