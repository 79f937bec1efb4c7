//! Guesses the laps of a walk. Nothing becomes a theorem unless the checker accepts it.

use std::fmt;

use super::certificate::{MOST_LETTERS, Stretch, WalkCertificate, Walker};
use super::{WalkTheorem, check};
use crate::board::{Cell, Offset};
use crate::number::grouped;
use crate::place::Options;
use crate::proof::search::{Parsed, Repeated};
use crate::rule::WalkRule;
use crate::walk::{Run, Sink, Step, StepKind};
use crate::{Claim, Result, Script, Status};

/// No search follows a walk further.
pub const MAX_MOVES: u64 = 32_000_000;
/// The first guess comes after so many moves, and another each time they have doubled.
const FIRST_GUESS: usize = 256;
/// A guess looks at the last half of the moves, but at no more than these.
const WINDOW: usize = 2_000_000;
/// The checker's work on one guess, in nanoseconds for each move so far, and at the least.
const WORK_A_MOVE: u64 = 1000;
const LEAST_WORK: u64 = 200_000_000;

/// Why there is no proof that a walk is endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotEndless {
    /// How far it was followed.
    pub moves: u64,
    /// Whether it was trapped there. If not, nothing is decided.
    pub trapped: bool,
}

impl fmt::Display for NotEndless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.trapped { "the piece is trapped after" } else { "no proof found in" };
        write!(f, "{what} {} moves", grouped(self.moves))
    }
}

/// Follows a walk for up to `max_moves` or [`MAX_MOVES`], until its laps can be proved to go on for ever.
/// It declines a rule that the method does not cover.
pub fn prove(
    rule: &WalkRule,
    max_moves: u64,
    options: &Options,
) -> Result<Script<'static, Result<WalkTheorem, NotEndless>>> {
    let memory = options.account();
    let mut log = Log { walker: Walker::of(rule)?, moves: Vec::new(), claim: memory.claim() };
    let mut run = Run::with_options(rule, max_moves.min(MAX_MOVES), options)?;
    Ok(Script::new(|pace| async move {
        let mut guessed_at = FIRST_GUESS / 2;
        loop {
            let work = (guessed_at as u64).min(pace.budget().work);
            let status = run.advance(work, &mut log)?;
            pace.spend(work, run.progress()).await;
            let is_done = status == Status::Done;
            let trapped = is_done && run.outcome().trapped;
            // Guesses come at fixed moves, so that the result does not depend on how the work is sliced.
            while !trapped && guessed_at < log.moves.len() && (is_done || 2 * guessed_at <= log.moves.len()) {
                guessed_at = log.moves.len().min(2 * guessed_at);
                let guess = guess(&log.walker, &log.moves[..guessed_at]);
                pace.spend(10 * guessed_at as u64, run.progress()).await;
                let most_work = LEAST_WORK.max(WORK_A_MOVE * guessed_at as u64);
                if let Some(certificate) = guess
                    && let Ok(theorem) = check::decide(certificate, most_work, memory.claim(), &pace).await?
                {
                    return Ok(Ok(theorem));
                }
            }
            if is_done {
                return Ok(Err(NotEndless { moves: run.moves(), trapped }));
            }
        }
    }))
}

/// Every move so far, as the number of its leap.
struct Log {
    walker: Walker,
    moves: Vec<u8>,
    claim: Claim,
}

impl Sink for Log {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        let number = |step: &Step| self.walker.leaps.iter().position(|&leap| leap == step.to - step.from);
        let made = steps.iter().filter(|step| step.kind == StepKind::Move);
        self.moves.extend(made.map(|step| number(step).expect("a leaper makes only its leaps") as u8));
        if self.claim.try_resize(self.moves.capacity() as u64) {
            return Ok(());
        }
        Err(self.claim.memory().overrun("the search", format!("after {} moves", grouped(self.moves.len()))))
    }
}

/// A lap in the numbers of its leaps, and the move at which it begins.
struct Lap<'a> {
    opening: usize,
    /// Each word, its repeats and their growth.
    words: Vec<(&'a [u8], u32, u32)>,
}

impl Lap<'_> {
    /// Makes it the lap before, if the moves bear that out.
    fn step_back(&mut self, moves: &[u8]) -> Option<()> {
        let mut rest = &moves[..self.opening];
        for &(word, repeats, growth) in self.words.iter().rev() {
            rest = (0..repeats.checked_sub(growth)?).try_fold(rest, |rest, _| rest.strip_suffix(word))?;
        }
        (rest.len() < self.opening).then(|| {
            self.opening = rest.len();
            self.words.iter_mut().for_each(|(_, repeats, growth)| *repeats -= *growth);
        })
    }
}

fn guess(walker: &Walker, moves: &[u8]) -> Option<WalkCertificate> {
    let from = moves.len() - WINDOW.min(moves.len() / 2);
    let window = &moves[from..];
    let parsed;
    let mut lap = if let Some(period) = period_of(window) {
        Lap { opening: from, words: vec![(&window[..period], 1, 0)] }
    } else if is_novel(window) {
        return None;
    } else {
        parsed = Parsed::of_symbols(window, (window.len() / 2).min(200_000))?;
        growing_lap(&parsed.runs().collect::<Vec<_>>(), from)?
    };
    while lap.step_back(moves).is_some() {}
    certificate(walker, &lap, moves)
}

/// Whether many of the last moves form patterns that have not come before, so that they cannot be a lap. This is much
/// quicker than looking for laps.
fn is_novel(moves: &[u8]) -> bool {
    const PATTERN: usize = 32;
    let Some(last) = moves.len().checked_sub(PATTERN).filter(|_| moves.len() >= 100 * PATTERN) else { return false };
    let is_new = |&at: &usize| {
        let pattern = moves[at..].first_chunk::<PATTERN>();
        !moves[..at + PATTERN - 1].array_windows().rev().any(|earlier| Some(earlier) == pattern)
    };
    (0..8).map(|sample| last - sample * (last / 61)).filter(is_new).nth(3).is_some()
}

/// The least period that fits at least four times. It is the length less the longest border (Morris and Pratt).
fn period_of(moves: &[u8]) -> Option<usize> {
    let mut borders = vec![0_u32; moves.len()];
    let mut border = 0;
    for (at, leap) in moves.iter().enumerate().skip(1) {
        while border > 0 && moves[border] != *leap {
            border = borders[border - 1] as usize;
        }
        border += usize::from(moves[border] == *leap);
        borders[at] = border as u32;
    }
    Some(moves.len() - border).filter(|&period| (1..=MOST_LETTERS.min(moves.len() / 4)).contains(&period))
}

/// The fewest runs that come again with their repeats growing steadily. The runs open at move `from`.
fn growing_lap<'a>(runs: &[Repeated<'a>], from: usize) -> Option<Lap<'a>> {
    // The runs at both ends are cut short, or read out of step.
    let (first, end) = (runs.len() / 4, runs.len() - runs.len().div_ceil(8));
    let is_steady = |at: usize, period: usize| {
        let [(word, early), (next_word, middle), (last_word, late)] = [0, 1, 2].map(|laps| runs[at + laps * period]);
        word == next_word && word == last_word && early <= middle && early + late == 2 * middle
    };
    let period = (1..=(end - first) / 3).find(|&period| (first..end - 2 * period).all(|at| is_steady(at, period)))?;
    let skipped: usize = runs[..first].iter().map(|&(word, repeats)| word.len() * repeats as usize).sum();
    let word = |at: usize| (runs[at].0, runs[at].1, runs[at + period].1 - runs[at].1);
    Some(Lap { opening: from + skipped, words: (first..first + period).map(word).collect() })
}

fn certificate(walker: &Walker, lap: &Lap<'_>, moves: &[u8]) -> Option<WalkCertificate> {
    let leap = |&number: &u8| walker.leaps[usize::from(number)];
    let mut stretches: Vec<Stretch> = Vec::new();
    for &(word, repeats, growth) in &lap.words {
        let word: Vec<Offset> = word.iter().map(leap).collect();
        match stretches.last_mut() {
            _ if growth > 0 => stretches.push(Stretch { word, repeats, growth }),
            Some(last) if last.growth == 0 => last.word.extend(word.repeat(repeats as usize)),
            _ => stretches.push(Stretch { word: word.repeat(repeats as usize), repeats: 1, growth }),
        }
    }
    let ring_of = |cell: Cell| walker.rule.board().ring(cell);
    let mut cell = walker.rule.start();
    let mut ring = 0;
    for number in &moves[..lap.opening] {
        ring = ring.max(ring_of(cell) + 1);
        cell = cell + leap(number);
    }
    let mut certificate = WalkCertificate {
        walker: walker.clone(),
        moves: lap.opening as u64,
        start: cell,
        ring,
        replayed_laps: 0,
        lap: stretches,
    };
    certificate.check_limits().ok()?;
    // The replay takes each lap that comes within a leap of the opening's rings, or near the origin.
    let near = ring.max(2 * walker.depth + 1) + walker.depth;
    let mut made = lap.opening;
    let mut laps = 0;
    let mut replayed_laps = 0;
    while made < moves.len() {
        for leap in certificate.moves_of(laps) {
            if ring_of(cell) < near {
                replayed_laps = laps + 1;
            }
            cell = cell + leap;
            made += 1;
        }
        laps += 1;
    }
    certificate.replayed_laps = replayed_laps;
    (replayed_laps < laps).then_some(certificate)
}
