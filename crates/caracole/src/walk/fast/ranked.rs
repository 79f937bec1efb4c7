//! Leapers that rank or test their moves by expressions, or that take turns.
//!
//! A piece's leaps lie in *fans* of sixteen, and each expression is worked out for a whole fan at once. A mask of live
//! lanes narrows step by step, until one is left:
//!
//! ```text
//! leaps       1 1 1 1 1 1 1 1
//! open        . . 1 . 1 1 1 1
//! allowed     . . 1 . 1 . 1 1
//! least key   . . . . 1 . 1 .
//! least label . . . . 1 . . .
//! ```
//!
//! Within a wedge the leaps are sorted by label, so the last step takes the first lane. An expression that cannot
//! fail is worked out only where it can still decide the move. A move with a value past 64 bits, or with none, is left
//! to the general search.

use fearless_simd::{Level, Simd, dispatch};

use super::candidates::{Candidates, Leaps};
use super::pages::Pages;
use super::ranks::{MOST_FANS, Ranks};
use super::spiral;
use super::zone::Wedge;
use crate::Result;
use crate::bits::ones;
use crate::board::{Cell, CellNames, Offset};
use crate::expr::{Bounds, Column, Expr, LANES, Live, each_lane};
use crate::rule::{Mover, Preference, WalkName, WalkRule};
use crate::walk::field::{Choice, Closed, Field, Sprint, Stand};
use crate::walk::search::{Pruning, Search};
use crate::walk::visits::Visits;

/// Roughly the nanoseconds that a fan takes, without its expressions.
const FAN_COST: u64 = 20;

/// A key that costs no more is worked out for the losers too: that is quicker than finding them.
const CHEAP_KEY: u64 = 60;

/// Values that have passed 64 bits will mostly do so for the next moves too.
const PAUSE: u32 = 64;

/// The most work in one sprint, since an expression can be slow.
const SPRINT: u64 = 100_000;

/// Pieces of more leaps are left to the general search, which can pause within a move.
pub(super) const MOST_LEAPS: usize = MOST_FANS * LANES;

/// Whether an expression can fail is worked out once, for all cells with no greater coordinate.
const NEAR: i64 = 1 << 24;

pub(super) struct Ranked {
    rule: WalkRule,
    level: Level,
    search: Search<Pages>,
    /// By walker, then by piece of its cycle: the fans in the order of each wedge, and last in any order.
    pieces: Vec<Vec<Vec<Vec<Leaps>>>>,
    wedges: Vec<Wedge>,
    reach: i64,
    /// For each walker: a cell, its wedge, and how far from it all cells within two leaps stay in that wedge.
    anchors: Vec<(Cell, usize, i64)>,
    is_spiral: bool,
    /// Whether every expression has a value on every candidate within [`NEAR`].
    is_faultless: bool,
    needs_history: bool,
    cost: u64,
    /// How many more moves are left to the general search without a try.
    pause: u32,
    /// For each key of the preference, whether it is worth sparing the losers.
    costly: Vec<bool>,
    /// Outside the wedges, the labels of each fan's candidates.
    labels: Box<[Column; MOST_FANS]>,
    ranks: Box<Ranks>,
}

/// What a name can be for a candidate within [`NEAR`], if that is known.
fn bounds_of(slot: usize, rule: &WalkRule, reach: i64) -> Option<Bounds> {
    let within = |most: i64| Bounds::around([-most, most].map(i128::from));
    let labels = || {
        rule.board()
            .lines()
            .and_then(|_| Bounds::around([0, (8 * i128::from(NEAR)).pow(2) + rule.board().first() as i128]))
    };
    match (WalkName::in_slot(slot), slot) {
        (None, CellNames::X | CellNames::Y) => within(NEAR),
        (None, CellNames::RING) => within(2 * NEAR),
        (None, CellNames::LABEL) | (Some(WalkName::Here), _) => labels(),
        (Some(WalkName::Dx | WalkName::Dy | WalkName::PreviousDx | WalkName::PreviousDy), _) => within(reach),
        (Some(WalkName::Exits | WalkName::Neighbours), _) => within(MOST_LEAPS as i64),
        _ => None,
    }
}

impl Ranked {
    pub(super) fn new(rule: &WalkRule) -> Self {
        let wedges = Wedge::all(rule);
        let fans = |mover: &Mover, wedge: Option<&Wedge>| {
            let mut leaps = mover.piece.leaps().to_vec();
            leaps.sort_by_key(|&leap| wedge.map(|wedge| wedge.rank(leap)));
            leaps.chunks(LANES).map(|leaps| Leaps::new(rule, leaps)).collect()
        };
        let orders = |mover: &Mover| wedges.iter().map(Some).chain([None]).map(|wedge| fans(mover, wedge)).collect();
        let reach = rule.all_movers().map(|mover| mover.piece.reach()).max().unwrap_or(1) as i64;
        let keys = if let Preference::Keys(keys) = &rule.preference { &keys[..] } else { &[] };
        let is_costly = |key: &Expr| key.cost() > CHEAP_KEY || WalkName::used_in(key).any(WalkName::needs_history);
        Self {
            rule: rule.clone(),
            level: Level::new(),
            search: Search::new(rule, Pages::new(), Pruning::Always),
            pieces: rule.movers.iter().map(|cycle| cycle.iter().map(orders).collect()).collect(),
            reach,
            anchors: vec![(Cell::ORIGIN, 0, -1); rule.walkers()],
            wedges,
            is_spiral: spiral::is_whole_board(rule),
            is_faultless: rule.expressions().all(|expr| expr.is_faultless_within(&|slot| bounds_of(slot, rule, reach))),
            needs_history: rule.expressions().flat_map(WalkName::used_in).any(WalkName::needs_history),
            pause: 0,
            cost: FAN_COST + rule.expressions().map(Expr::cost).sum::<u64>(),
            costly: keys.iter().map(is_costly).collect(),
            labels: Default::default(),
            ranks: Default::default(),
        }
    }

    /// The wedge that holds all cells within two leaps of a walker, if one does.
    #[inline(always)]
    fn wedge_round(&mut self, stand: &Stand) -> Option<usize> {
        let anchor = &mut self.anchors[stand.walker];
        if (stand.cell - anchor.0).reach() as i64 > anchor.2 {
            let mut rooms =
                self.wedges.iter().enumerate().filter_map(|(number, wedge)| Some((number, wedge.room(stand.cell)?)));
            let (wedge, room) = rooms.next()?;
            *anchor = (stand.cell, wedge, room - 2 * self.reach);
        }
        (anchor.2 >= 0).then_some(anchor.1)
    }

    /// `None` if the general search must decide.
    #[inline(always)]
    fn best<S: Simd>(&mut self, simd: S, stand: &Stand, visits: &Visits, work: &mut u64) -> Option<Choice> {
        let wedge = self.wedge_round(stand);
        let piece = &self.pieces[stand.walker][stand.piece][wedge.unwrap_or(self.wedges.len())];
        let (pages, trail) = self.search.history();
        let mut candidates = Candidates {
            simd,
            rule: &self.rule,
            stand,
            piece,
            leaps: piece.first()?,
            reach: self.reach,
            is_spiral: self.is_spiral,
            is_inland: wedge.is_some(),
            pages,
            visits,
            trail,
            work: self.cost * piece.len() as u64,
        };
        let is_faultless = self.is_faultless && stand.cell.chebyshev() as i64 + self.reach <= NEAR;
        let is_by_label = matches!(self.rule.preference, Preference::Nothing) && !self.rule.nearest;
        let best = if is_faultless && is_by_label && wedge.is_some() {
            first_allowed(&mut candidates)
        } else {
            least(
                &mut candidates,
                &mut self.ranks,
                wedge.is_none().then_some(&mut *self.labels),
                &self.costly,
                is_faultless,
            )
        };
        *work += candidates.work;
        self.pause = if best.is_none() { PAUSE } else { 0 };
        best.map(Choice::from)
    }
}

/// The first candidate that is open and allowed, if there is any.
#[inline(always)]
fn first_allowed<S: Simd>(candidates: &mut Candidates<'_, S>) -> Option<Option<Cell>> {
    let Candidates { simd, rule, stand, piece, .. } = *candidates;
    for leaps in piece {
        candidates.leaps = leaps;
        let mut open = candidates.pages.open_among(simd, stand.cell, &leaps.fan);
        while open != 0 {
            let few = open & !(0..4).fold(open, |rest, _| rest & rest.wrapping_sub(1));
            let allowed = match &rule.allow {
                Some(test) => test.holds_in_lanes(simd, candidates, few)?,
                None => few,
            };
            if allowed != 0 {
                return Some(Some(candidates.cell(allowed.trailing_zeros() as usize)));
            }
            open &= !few;
        }
    }
    Some(None)
}

/// The allowed candidate of least rank, if there is any. Without room for `labels`, the leaps must be in their order.
#[inline(always)]
fn least<S: Simd>(
    candidates: &mut Candidates<'_, S>,
    ranks: &mut Ranks,
    mut labels: Option<&mut [Column; MOST_FANS]>,
    costly: &[bool],
    is_faultless: bool,
) -> Option<Option<Cell>> {
    let Candidates { simd, rule, stand, piece, .. } = *candidates;
    let (mut allowed, mut any, mut labels_bound) = ([0; MOST_FANS], 0, 0);
    ranks.begin(piece.len());
    for (fan, (leaps, allowed)) in piece.iter().zip(&mut allowed).enumerate() {
        candidates.leaps = leaps;
        *allowed = candidates.pages.open_among(simd, stand.cell, &leaps.fan);
        if let Some(labels) = &mut labels {
            for lane in ones(*allowed) {
                let label = rule.label(candidates.cell(lane));
                *allowed &= !(Live::from(label.is_none()) << lane);
                labels[fan][lane] = label.unwrap_or(0).try_into().ok()?;
                labels_bound |= labels[fan][lane];
            }
        }
        if let Some(test) = &rule.allow {
            *allowed = test.holds_in_lanes(simd, candidates, *allowed)?;
        }
        ranks.live[fan] = *allowed;
        any |= *allowed;
    }
    if any == 0 {
        return Some(None);
    }
    if rule.nearest {
        ranks.key.iter_mut().zip(piece).for_each(|(key, leaps)| *key = leaps.distances);
        ranks.add_key(simd, 6 * candidates.reach.pow(2));
    }
    match &rule.preference {
        Preference::Nothing => {}
        Preference::Overlay => {
            ranks.narrow(simd);
            let mut bound = 0;
            for (leaps, (key, &live)) in piece.iter().zip(ranks.key.iter_mut().zip(&ranks.live)) {
                candidates.leaps = leaps;
                bound |= each_lane(live, key, |lane, _| {
                    rule.board().overlay_number(candidates.cell(lane))?.try_into().ok()
                })?;
            }
            ranks.add_key(simd, bound);
        }
        Preference::Keys(keys) => {
            for (key, &is_costly) in keys.iter().zip(costly) {
                if is_faultless && is_costly {
                    ranks.narrow(simd);
                }
                let mut bound = 0;
                for (fan, (leaps, column)) in piece.iter().zip(&mut ranks.key).enumerate() {
                    candidates.leaps = leaps;
                    // A key that has no value is a fault even on a candidate that has lost already.
                    let live = if is_faultless { ranks.live[fan] } else { allowed[fan] };
                    bound |= key.eval_lanes(simd, candidates, live, column)?;
                }
                ranks.add_key(simd, bound);
            }
        }
    }
    if let Some(labels) = labels {
        ranks.key[..piece.len()].copy_from_slice(&labels[..piece.len()]);
        ranks.add_key(simd, labels_bound);
    }
    let (fan, lane) = ranks.winner(simd);
    candidates.leaps = &piece[fan];
    Some(Some(candidates.cell(lane)))
}

impl Field for Ranked {
    fn closed(&mut self) -> &mut dyn Closed {
        self.search.closed()
    }

    fn choose(&mut self, stand: &Stand, visits: &Visits, work: &mut u64) -> Result<Choice> {
        self.pause = self.pause.saturating_sub(1);
        let is_due = self.pause == 0 && !self.search.is_pending();
        let quick = if is_due { dispatch!(self.level, simd => self.best(simd, stand, visits, work)) } else { None };
        quick.map_or_else(|| self.search.choose(stand, visits, work), Ok)
    }

    fn sprints(&self) -> bool {
        use WalkName::{Crossings, Moves, PreviousDx, PreviousDy, Turn};
        let looks_back =
            [PreviousDx, PreviousDy, Turn, Moves, Crossings].into_iter().any(|name| self.rule.mentions(name));
        self.pieces[0].len() == 1 && !looks_back
    }

    fn sprint(&mut self, sprint: &mut Sprint) {
        if self.search.is_pending() || self.pause > 0 {
            return;
        }
        let visits = Visits::default();
        let mut unclosed = None;
        dispatch!(self.level, simd => {
            while sprint.left > 0 && sprint.work < SPRINT && sprint.cell.chebyshev() < spiral::NEAR {
                let stand = Stand { walker: 0, piece: 0, cell: sprint.cell, previous: Offset::default(), moves: 0 };
                let Some(Choice::Move(cell)) = self.best(simd, &stand, &visits, &mut sprint.work) else { break };
                // No leap leads to the cell that it starts from, so the next move need not wait for that to be closed.
                let closing = if self.needs_history { Some(cell) } else { unclosed.replace(cell) };
                if let Some(cell) = closing {
                    self.search.history().0.insert(cell);
                }
                sprint.land(cell);
            }
        });
        if let Some(cell) = unclosed {
            self.search.closed().insert(cell);
        }
    }

    fn moved(&mut self, from: Cell, to: Cell) {
        self.search.moved(from, to);
    }

    fn other_bytes(&self) -> u64 {
        self.search.other_bytes()
    }
}
