//! The checker of walks. Nothing here calls the search or a walking engine.
//!
//! Each letter of a lap's words is a *track*: in repeat i of lap t, the piece makes that move from the cell
//! `cell + outward * t + along * i`. So whether a cell was visited earlier is a pair of linear equations for each track.
//!
//! ```text
//!     o  o  o  o  o      lap 2        The induction: from every cell of every track, the track's move is the
//!      o  o  o  o        lap 1        best one to a cell that no track has visited yet.
//!       o  o  o          lap 0        The base case: the real walk makes the first laps.
//! ```

use std::cmp::Ordering;

use super::certificate::{Stretch, WalkCertificate, Walker};
use super::sliding::{Sliding, Split};
use super::theorem::WalkTheorem;
use crate::board::{Cell, Offset};
use crate::hash::{HashMap, table_bytes};
use crate::job::Progress;
use crate::number::grouped;
use crate::place::Options;
use crate::proof::check::{Doubt, Growing, Place, Varying};
use crate::{Claim, Pace, Result, Script};

/// No patch starts further out, or has a longer stride. With the next limit this keeps the arithmetic from overflow.
const MAX_LAP: i128 = 1_000_000_000;
/// No track has a longer `outward` or `along`.
const MAX_STEP: u64 = 1_000_000;
/// About how many nanoseconds it takes to ask one track about one cell.
const COST_OF_A_QUESTION: u64 = 200;
const TOO_INTRICATE: &str = "the route is too intricate for the checker, which gave up";

/// One letter of a lap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub cell: Cell,
    pub outward: Offset,
    pub along: Offset,
    /// How many values i has in lap t.
    pub repeats: Growing,
    leap: Offset,
    /// Its stretch of the lap, and its place in that stretch's word.
    stretch: usize,
    letter: usize,
}

impl Track {
    /// The area that each of its cells has to itself. It is negative if the track runs clockwise.
    pub(super) fn area(&self) -> i128 {
        i128::from(self.outward.dx * self.along.dy - self.outward.dy * self.along.dx)
    }
}

/// Fails unless each cell moves in a straight line from lap to lap, and no track runs over itself.
fn tracks(certificate: &WalkCertificate) -> Result<Vec<Track>, String> {
    let way = |stretch: &Stretch| stretch.word.iter().fold(Cell::ORIGIN, |cell, &leap| cell + leap) - Cell::ORIGIN;
    let whole = |times: fn(&Stretch) -> u32| {
        certificate.lap.iter().fold(Cell::ORIGIN, |cell, stretch| cell + way(stretch) * times(stretch).into())
    };
    if whole(|stretch| stretch.growth) != Cell::ORIGIN {
        return Err("the moves that each lap adds do not cancel out".to_owned());
    }
    let mut opening = certificate.start;
    let mut drift = whole(|stretch| stretch.repeats);
    let mut tracks = Vec::new();
    for (number, stretch) in certificate.lap.iter().enumerate() {
        let outward = drift - Cell::ORIGIN;
        let repeats = Growing::new(stretch.repeats, stretch.growth);
        // Where i is always 0, any step across the track will do.
        let across = if outward.dx == 0 { Offset::new(1, 0) } else { Offset::new(0, 1) };
        let along = if repeats == Growing::fixed(1) { across } else { way(stretch) };
        if outward.reach().max(along.reach()) > MAX_STEP {
            return Err(TOO_INTRICATE.to_owned());
        }
        let mut cell = opening;
        for (letter, &leap) in stretch.word.iter().enumerate() {
            tracks.push(Track { cell, outward, along, repeats, leap, stretch: number, letter });
            cell = cell + leap;
        }
        opening = opening + way(stretch) * stretch.repeats.into();
        drift = drift + way(stretch) * stretch.growth.into();
    }
    if tracks.iter().any(|track| track.area() == 0) || certificate.lap_length()[0] == 0 {
        return Err("a stretch of the lap is empty, or runs along the line on which it moves outwards".to_owned());
    }
    Ok(tracks)
}

/// Some moves of one track: for each t, in lap `lap(t)`, the `count(t)` repeats `first(t)`, `first(t) + stride`, ...
#[derive(Clone, Copy, Debug)]
struct Patch {
    lap: Growing,
    first: Growing,
    stride: i128,
    count: Growing,
}

impl Patch {
    /// The part whose t is `start + step * t`.
    fn part(self, start: i128, step: i128) -> Self {
        let t = Growing::new(start, step);
        Self { lap: self.lap.of(t), first: self.first.of(t), count: self.count.of(t), ..self }
    }

    /// Smaller patches that cover the same moves, the last to be checked first.
    fn divided(self, split: Split) -> Option<Box<dyn Iterator<Item = Self> + Send>> {
        Some(match split {
            Split::Laps(Doubt::Uneven(classes)) if classes.checked_mul(self.lap.step)? <= MAX_LAP => {
                Box::new((0..classes).map(move |class| self.part(class, classes)))
            }
            Split::Laps(Doubt::Unsettled(number)) => {
                let early = number.settling_time(MAX_LAP / self.lap.step)?;
                Box::new([self.part(early, 1)].into_iter().chain((0..early).map(move |t| self.part(t, 0))))
            }
            Split::After(head) => {
                let tail = Self { first: self.first + head * self.stride, count: self.count - head, ..self };
                Box::new([Self { count: head, ..self }, tail].into_iter())
            }
            Split::Every(classes) if classes.checked_mul(self.stride)? <= MAX_LAP => {
                match self.count.divided(classes) {
                    Ok((each, spare)) => Box::new((0..classes).map(move |class| Self {
                        first: self.first + class * self.stride,
                        stride: self.stride * classes,
                        count: each + i128::from(class < spare),
                        ..self
                    })),
                    Err(doubt) => return self.divided(doubt.into()),
                }
            }
            _ => return None,
        })
    }
}

/// The piece on any cell of a patch.
struct Stand<'a> {
    track: &'a Track,
    lap: Sliding,
    repeat: Sliding,
}

impl Stand<'_> {
    fn cell_at(&self, leap: Offset) -> [Sliding; 2] {
        let Track { cell, outward, along, .. } = *self.track;
        [
            self.lap * outward.dx.into() + self.repeat * along.dx.into() + i128::from(cell.x + leap.dx),
            self.lap * outward.dy.into() + self.repeat * along.dy.into() + i128::from(cell.y + leap.dy),
        ]
    }

    /// Whether another track has had the piece on a cell before now.
    fn comes_after(&self, other: &Track, [x, y]: [Sliding; 2]) -> Result<bool, Split> {
        let (x, y) = (x - i128::from(other.cell.x), y - i128::from(other.cell.y));
        // By Cramer's rule these are the other track's lap and repeat on that cell, times `area`.
        let (area, sign) = (other.area().abs(), other.area().signum());
        let lap = (x * other.along.dy.into() - y * other.along.dx.into()) * sign;
        let repeat = (y * other.outward.dx.into() - x * other.outward.dy.into()) * sign;
        let holds = |number: Sliding| Ok(!number.is_negative()?);
        let laps_ago = self.lap * area - lap;
        let is_earlier = || match other.stretch.cmp(&self.track.stretch) {
            Ordering::Less => holds(laps_ago),
            Ordering::Greater => holds(laps_ago - area),
            Ordering::Equal => {
                let repeats_ago = self.repeat * area - repeat - area * i128::from(other.letter >= self.track.letter);
                Ok(holds(laps_ago - area)? || (holds(laps_ago)? && holds(repeats_ago)?))
            }
        };
        let conditions: [&dyn Fn() -> Result<bool, Split>; 6] = [
            &|| holds(repeat),
            &|| holds(lap * other.repeats.step + (other.repeats.start - 1) * area - repeat),
            &|| holds(lap),
            &is_earlier,
            &|| Ok(lap.remainder(area)? == 0),
            &|| Ok(repeat.remainder(area)? == 0),
        ];
        any(conditions.into_iter().map(|condition| Ok(!condition()?))).map(|fails| !fails)
    }

    /// Whether the track's move is the walk's, from every cell of the patch.
    fn obeys(&self, certificate: &WalkCertificate, tracks: &[Track]) -> Result<bool, Split> {
        let WalkCertificate { walker, ring, .. } = certificate;
        let is_visited = |leap| {
            let cell = self.cell_at(leap);
            any(tracks.iter().map(|other| self.comes_after(other, cell)))
        };
        let chosen = self.track.leap;
        let Some(target) = walker.sides.locate(self.cell_at(chosen), 0)? else { return Ok(false) };
        // Out here no cell was visited before the first lap, and no leap reaches the origin.
        if (target.ring - i128::from(*ring.max(&(2 * walker.depth + 1)))).is_negative()? || is_visited(chosen)? {
            return Ok(false);
        }
        for &leap in walker.leaps.iter().filter(|&&leap| leap != chosen) {
            let Some(rival) = walker.sides.locate(self.cell_at(leap), target.side)? else { continue };
            let wins = match walker.distance(leap).cmp(&walker.distance(chosen)) {
                Ordering::Equal => compare_labels(rival, target)? == walker.winning,
                order => order == Ordering::Less,
            };
            if wins && !is_visited(leap)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// One sure yes is enough, so doubts about the other answers matter only if there is none.
fn any(answers: impl Iterator<Item = Result<bool, Split>>) -> Result<bool, Split> {
    let mut so_far = Ok(false);
    for answer in answers {
        match answer {
            Ok(true) => return Ok(true),
            other => so_far = so_far.and(other),
        }
    }
    so_far
}

/// How the labels of two different cells compare.
fn compare_labels(one: Place<Sliding>, other: Place<Sliding>) -> Result<Ordering, Split> {
    let compare = |one: Sliding, other: Sliding| -> Result<Ordering, Split> {
        Ok((other - one).is_negative()?.cmp(&(one - other).is_negative()?))
    };
    match compare(one.ring, other.ring)?.then(one.side.cmp(&other.side)) {
        Ordering::Equal => compare(one.position, other.position),
        order => Ok(order),
    }
}

/// Checks every move of every lap that is not replayed, and gives up after `most_work` nanoseconds or so.
async fn induction(certificate: &WalkCertificate, tracks: &[Track], most_work: u64, pace: &Pace) -> Result<(), String> {
    let cost = COST_OF_A_QUESTION * (tracks.len() * certificate.walker.leaps.len().div_ceil(2) + 10) as u64;
    let mut work = 0;
    for (number, track) in (0..).zip(tracks) {
        let lap = Growing::new(certificate.replayed_laps, 1);
        let whole = Patch { lap, first: Growing::default(), stride: 1, count: track.repeats.of(lap) };
        let mut open: Vec<Box<dyn Iterator<Item = Patch> + Send>> = vec![Box::new([whole].into_iter())];
        while let Some(patches) = open.last_mut() {
            let Some(patch) = patches.next() else {
                open.pop();
                continue;
            };
            work += cost;
            if work > most_work || patch.lap.start > MAX_LAP || open.len() > 1000 {
                return Err(TOO_INTRICATE.to_owned());
            }
            let last = patch.count - 1;
            let stand = Stand {
                track,
                lap: Sliding { first: patch.lap, gain: 0, last },
                repeat: Sliding {
                    first: patch.first,
                    gain: if last == Growing::default() { 0 } else { patch.stride },
                    last,
                },
            };
            let is_empty = last.is_negative().map_err(Split::from);
            match is_empty.and_then(|is_empty| Ok(is_empty || stand.obeys(certificate, tracks)?)) {
                Ok(true) => {}
                Ok(false) => {
                    return Err(format!("a move of lap {} is not shown to obey the rule", grouped(patch.lap.start)));
                }
                Err(split) => open.push(patch.divided(split).ok_or(TOO_INTRICATE)?),
            }
            pace.spend(cost, Progress::new(number, tracks.len() as u64, "moves of a lap")).await;
        }
    }
    Ok(())
}

/// The walk played from its start, one move at a time.
struct Replay<'a> {
    walker: &'a Walker,
    cell: Cell,
    /// One bit for each label.
    visited: HashMap<u128, u64>,
    claim: Claim,
}

impl Replay<'_> {
    /// Makes a move and returns it, unless the piece is trapped.
    fn step(&mut self) -> Result<Option<Offset>> {
        let Self { walker, cell, visited, claim } = self;
        let board = walker.rule.board();
        let here = board.require_label(*cell)?;
        *visited.entry(here / 64).or_default() |= 1 << (here % 64);
        if visited.len().is_multiple_of(1024) && !claim.try_resize(table_bytes::<(u128, u64)>(visited.len())) {
            return Err(claim.memory().overrun("the replay", format!("at {cell}")));
        }
        let rank = |leap: Offset| {
            let label = board.label(*cell + leap)?;
            let is_open = visited.get(&(label / 64)).is_none_or(|word| word >> (label % 64) & 1 == 0);
            is_open.then(|| (walker.distance(leap), if walker.winning == Ordering::Less { label } else { !label }))
        };
        let best = walker.leaps.iter().filter_map(|&leap| Some((rank(leap)?, leap))).min_by_key(|&(rank, _)| rank);
        Ok(best.map(|(_, leap)| leap).inspect(|&leap| *cell = *cell + leap))
    }
}

/// Plays the opening moves and the first laps.
async fn base_case(certificate: &WalkCertificate, claim: Claim, pace: &Pace) -> Result<Result<(), String>> {
    let walker = &certificate.walker;
    let mut replay = Replay { walker, cell: walker.rule.start(), visited: HashMap::default(), claim };
    let cost = 30 * walker.leaps.len() as u64;
    let total = u64::try_from(certificate.moves_to_replay()).ok();
    for done in 0..certificate.moves {
        if walker.rule.board().ring(replay.cell) >= certificate.ring {
            return Ok(Err(format!("the real walk reaches ring {} before the first lap", grouped(certificate.ring))));
        }
        if replay.step()?.is_none() {
            return Ok(Err(format!("the real walk is trapped after {} moves", grouped(done))));
        }
        pace.spend(cost, Progress::new(done, total, "moves")).await;
    }
    if replay.cell != certificate.start {
        return Ok(Err(format!("the real walk is on {} when the first lap is to begin", replay.cell)));
    }
    let mut done = certificate.moves;
    for lap in 0..certificate.replayed_laps {
        for leap in certificate.moves_of(lap) {
            if replay.step()? != Some(leap) {
                return Ok(Err(format!("move {} of the real walk differs from the route", grouped(done + 1))));
            }
            done += 1;
            pace.spend(cost, Progress::new(done, total, "moves")).await;
        }
    }
    Ok(Ok(()))
}

/// The theorem, or why the certificate proves nothing.
pub(super) async fn decide(
    certificate: WalkCertificate,
    most_work: u64,
    claim: Claim,
    pace: &Pace,
) -> Result<Result<WalkTheorem, String>> {
    let tracks = match tracks(&certificate) {
        Ok(tracks) => tracks,
        Err(reason) => return Ok(Err(reason)),
    };
    if let Err(reason) = induction(&certificate, &tracks, most_work, pace).await {
        return Ok(Err(reason));
    }
    Ok(base_case(&certificate, claim, pace).await?.map(|()| WalkTheorem::new(certificate, &tracks)))
}

/// Checks a certificate. The output is the theorem, or why the certificate proves nothing.
pub fn verify(certificate: WalkCertificate, options: &Options) -> Script<'static, Result<WalkTheorem, String>> {
    /// Some minutes.
    const MOST_WORK: u64 = 200_000_000_000;
    let claim = options.account().claim();
    Script::new(|pace| async move { decide(certificate, MOST_WORK, claim, &pace).await })
}
