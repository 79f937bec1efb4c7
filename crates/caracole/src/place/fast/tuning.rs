//! What the fast engine may try, and when. Nothing here can change a cell.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The vector instructions in use.
    pub level: Level,
    /// The most rounds in one batch.
    pub batch: u64,
    /// Cursors this near each other share a window. Wider clusters leave less of the window to play in.
    pub close: i64,
    /// The most armies that play in windows at once.
    pub window_armies: usize,
    /// Whether windows that were decided before are looked up.
    pub recall: bool,
    /// How many rounds go turn by turn when no batch is possible. More cost less planning, but each is slow.
    pub single_rounds: u64,
    /// Whether the armies always or never play as a crowd. Otherwise the cost of batches decides.
    pub crowd: Option<bool>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            batch: u64::MAX,
            close: 28,
            window_armies: 8,
            recall: true,
            single_rounds: 2,
            crowd: None,
        }
    }
}

/// Close cursors with this many uncontested cells ahead of them need no window.
pub(super) const CLEAR_STRETCH: i64 = 96;

/// Decided windows kept for each number of armies. More cover longer periods, but leave the first-level cache.
pub(super) const RECALL_SLOTS: usize = 512;

/// Lookups pause after this many more misses than hits.
pub(super) const RECALL_CREDIT: i32 = 96;

/// How many windows that pause lasts. Longer pauses waste less on chaos, but notice a texture later.
pub(super) const RECALL_PAUSE: i32 = 1024;

/// The crowd's longest stay, in switches. A longer one wastes less on trying batches, but misses their return.
pub(super) const LONGEST_CROWD: u64 = 64;

/// Rough nanoseconds. They meter the budget, and decide between batches and the crowd.
pub(super) mod cost {
    pub(crate) const LINE: u64 = 200;
    /// For each army in a batch.
    pub(crate) const BATCH: u64 = 40;
    /// For each two armies on parallel lines in a batch.
    pub(crate) const PAIR: u64 = 25;
    /// For each army in a window.
    pub(crate) const WINDOW: u64 = 15;
    /// For each army that a single turn bars.
    pub(crate) const HIT: u64 = 12;
    pub(crate) const CROWD_TURN: u64 = 13;
    /// For going over to the crowd and back, apart from moving the candidates.
    pub(crate) const SWITCH: u64 = 40_000;
}

/// The longest leg of a leap that the engine takes.
pub(crate) const MAX_LEAP: u64 = 32;
