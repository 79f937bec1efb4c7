//! The lists of a placement. They follow from its final lines, as a piece's rank in its army gives its turn.
//! Only where armies do not place in label order must the engine tell of each turn.

use std::collections::VecDeque;
use std::ops::Range;

use super::view::View;
use super::{Ending, List, Request, Sequence, Source, Term};
use crate::bits::ones;
use crate::board::{Board, Label, Span};
use crate::error::bad_input;
use crate::hash::{HashMap, table_bytes};
use crate::job::Progress;
use crate::place::{Line, Needs, Placed, Run, Sink, Size};
use crate::rule::{PlacementRule, Turns};
use crate::{Result, Status, number, text};

/// What an expression may ask of a cell's piece. All are 0 on an empty cell.
const NAMES: [&str; 5] = ["army", "sign", "rank", "turn", "record"];
const OF_THE_ARMY: Range<usize> = 0..2;
const OF_THE_RANK: Range<usize> = 2..5;
const RECORD: Range<usize> = 4..5;
const VACANT: [Term; 5] = [0; 5];

const SOURCES: [&str; 6] = ["army", "empty", "occupied", "cells", "turns", "rings"];

/// How many cells the reader should get in one slice: few enough for their terms to stay in the cache.
const BATCH: u64 = 1 << 15;

/// The cells that a list looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pick {
    All,
    Empty,
    Occupied,
    Army(usize),
    /// The occupied cells in the order that they were taken.
    Turns,
}

impl Sequence {
    /// A list of a placement: `army:K`, `empty`, `occupied`, `cells`, `turns` or `rings`, with any steps.
    pub fn of_placement(rule: &PlacementRule, list: &List, request: &Request) -> Result<Self> {
        let (pick, value) = pick(rule, list)?;
        let mut view = View::new(rule.board(), list, value, &NAMES)?;
        if view.uses(RECORD) && view.all_cells().is_some() && pick != Pick::Turns {
            return Err(bad_input!("on a finite board only `turns` can tell a record; list turns:record"));
        }
        let needed = list.source_terms(request.terms).filter(|&needed| needed > 0 && view.takes_all());
        let round = rule.turns().round().len() as u64;
        let size = match (request.size.or(view.all_cells().map(Size::Cells)), pick, needed) {
            (Some(size), ..) => size,
            (None, Pick::Army(army), Some(pieces)) if rule.places_in_label_order() => {
                Size::Pieces(pieces.div_ceil(rule.turns().taken_by(army, round)))
            }
            (None, Pick::Turns, Some(turns)) => Size::Pieces(turns.div_ceil(round)),
            (None, Pick::All, Some(cells)) => Size::Cells(cells),
            (None, ..) => Size::Cells(view.default_cells(list, request, rule.has_riders() && pick != Pick::Empty)?),
        };
        let ending = view.searched(size);
        let played = match size {
            // A rank counts the pieces on all lower labels, and on some boards those are not all within the radius.
            Size::Radius(radius) if (view.uses(OF_THE_RANK) || pick == Pick::Turns) && has_gaps(rule, radius)? => {
                view.stop_at_ring(radius);
                Size::Cells(u64::try_from(rule.board().end_within(radius)).unwrap_or(u64::MAX))
            }
            _ => size,
        };
        let reader = Reader::new(rule, pick, view, played);
        let options = if reader.heard.is_some() { request.options.by_turns() } else { request.options.clone() };
        Self::new(
            Placement { run: Run::with_options(rule, played, &options)?, reader, ending, budget: 1000 },
            list,
            request,
        )
    }
}

/// The board is asked only about a radius that can be played.
fn has_gaps(rule: &PlacementRule, radius: u64) -> Result<bool> {
    Size::Radius(radius).check(rule.board(), rule.armies())?;
    Ok(rule.board().has_gaps_within(radius))
}

/// The cells that a list's source looks at, and the expression that each gives.
fn pick<'a>(rule: &PlacementRule, list: &'a List) -> Result<(Pick, Option<&'a str>)> {
    let (name, argument) = list.source();
    Ok(match name {
        "army" => {
            let typed = list.source.required("1")?;
            let (army, value) = typed.split_once(':').map_or((typed, None), |(army, value)| (army, Some(value)));
            match number::parse::<usize>(army) {
                Ok(army) if (1..=rule.armies()).contains(&army) => (Pick::Army(army - 1), value),
                _ => {
                    return Err(bad_input!(
                        "there is no army {}; they count from 1 to {}",
                        text::quoted(army),
                        rule.armies()
                    ));
                }
            }
        }
        "empty" => (Pick::Empty, argument),
        "occupied" => (Pick::Occupied, argument),
        "turns" => (Pick::Turns, argument),
        "cells" => (Pick::All, Some(argument.unwrap_or("army"))),
        "rings" => (Pick::All, Some(argument.unwrap_or("army>0"))),
        _ => {
            let hint = "a placement has army:K, empty, occupied, cells, turns and rings";
            return Err(text::unknown("list", name, SOURCES, hint));
        }
    })
}

struct Placement {
    run: Run,
    reader: Reader,
    /// The engine's budget counts its own work only, and it can outrun the reader a hundredfold.
    budget: u64,
    ending: Ending,
}

impl Source for Placement {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        self.budget =
            if self.reader.work > BATCH { self.budget.div_ceil(2) } else { self.budget.saturating_mul(2) }.min(budget);
        self.reader.work = 0;
        std::mem::swap(terms, &mut self.reader.terms);
        let status = self.run.advance(self.budget.max(1), &mut self.reader);
        if matches!(status, Ok(Status::Done)) && self.reader.outcome.is_ok() && self.ending == Ending::Whole {
            self.reader.outcome = self.reader.give_last_turns();
        }
        std::mem::swap(terms, &mut self.reader.terms);
        std::mem::replace(&mut self.reader.outcome, Ok(()))?;
        Ok((status? == Status::Done).then(|| self.ending.clone()))
    }

    fn progress(&self) -> Option<Progress> {
        Some(self.run.progress())
    }

    fn bytes(&self) -> u64 {
        let waiting: usize = self.reader.waiting.iter().map(VecDeque::capacity).sum();
        let heard = self.reader.heard.as_ref().map_or(0, |heard| table_bytes::<(Label, [Term; 5])>(heard.pieces.len()));
        self.reader.view.bytes() + heard + (waiting * size_of::<u64>()) as u64
    }

    fn waits_for(&self) -> Option<String> {
        self.reader.view.waits_for()
    }
}

/// Turns lines into terms.
struct Reader {
    board: Board,
    order: Turns,
    pick: Pick,
    view: View,
    uses_ranks: bool,
    uses_records: bool,
    sums_by_army: bool,
    /// How many pieces of each army lie on earlier lines.
    earlier: Vec<u64>,
    /// For turn order: the labels of each army's pieces whose turn has not come.
    waiting: Vec<VecDeque<u64>>,
    heard: Option<Heard>,
    needs: Needs,
    /// Whether an undecided cell has gone by. With facing or blocking, final ones may follow it.
    is_past_the_final: bool,
    turns: u64,
    highest: Option<u64>,
    terms: Vec<Term>,
    work: u64,
    outcome: Result<()>,
}

/// What the engine has told of its turns.
struct Heard {
    size: Size,
    /// How many pieces each army has placed.
    ranks: Vec<u64>,
    /// The values of [`NAMES`] for the pieces whose lines have not come.
    pieces: HashMap<Label, [Term; 5]>,
}

impl Sink for Reader {
    fn line(&mut self, line: &Line<'_>) {
        if self.outcome.is_ok() {
            self.outcome = match self.pick {
                Pick::Turns if self.heard.is_some() => Ok(()),
                Pick::Turns => self.read_turns(line),
                Pick::All | Pick::Empty | Pick::Occupied if self.is_past_the_final => Ok(()),
                _ if self.sums_by_army && line.decided() == line.span().len => self.read_counts(line),
                _ => self.read_cells(line),
            };
        }
        self.earlier.iter_mut().enumerate().for_each(|(army, earlier)| *earlier += line.count(army));
        self.is_past_the_final |= line.decided() < line.span().len;
        if let Some(heard) = &mut self.heard {
            let positions = (0..line.armies()).flat_map(|army| line.positions(army));
            positions.for_each(|position| _ = heard.pieces.remove(&(line.span().label + position as Label)));
        }
    }

    fn needs(&self) -> Needs {
        self.needs
    }

    fn turn(&mut self, &Placed { turn, army, cell, label, .. }: &Placed) {
        let Some(heard) = &mut self.heard else { return };
        heard.ranks[army] += 1;
        let is_record = Some(label as u64) > self.highest;
        self.highest = self.highest.max(Some(label as u64));
        let own = values(army, heard.ranks[army], turn, is_record);
        let (is_inside, may_pass) = match heard.size {
            Size::Radius(radius) => {
                (self.board.ring(cell) <= radius, self.board.last_ring().is_some_and(|last| last <= radius))
            }
            Size::Cells(cells) => {
                (label - self.board.first() < cells.into(), self.view.all_cells().is_some_and(|all| all <= cells))
            }
            Size::Pieces(_) => (true, true),
        };
        self.work += 1;
        if self.pick != Pick::Turns {
            heard.pieces.extend(is_inside.then_some((label, own)));
        } else if !is_inside || (turn != self.turns && !may_pass) {
            self.is_past_the_final = true;
        } else if !self.is_past_the_final && self.outcome.is_ok() {
            self.outcome = self.view.visit(cell, label, &own, &mut self.terms);
            self.turns = turn + 1;
        }
    }

    fn wants(&self, span: &Span) -> bool {
        self.uses_ranks || self.pick == Pick::Turns || !self.view.positions(span).is_empty()
    }
}

impl Reader {
    fn new(rule: &PlacementRule, pick: Pick, view: View, size: Size) -> Self {
        let must_hear = !rule.places_in_label_order() && (pick == Pick::Turns || view.uses(OF_THE_RANK));
        Self {
            heard: must_hear.then(|| Heard { size, ranks: vec![0; rule.armies()], pieces: HashMap::default() }),
            needs: match pick {
                Pick::Turns if must_hear => Needs::Nothing,
                Pick::Turns | Pick::Army(_) => Needs::Pieces,
                Pick::Occupied if rule.places_in_label_order() => Needs::Pieces,
                _ => Needs::Cells,
            },
            is_past_the_final: false,
            board: rule.board().clone(),
            order: rule.turns().clone(),
            pick,
            uses_ranks: view.uses(OF_THE_RANK),
            uses_records: view.uses(RECORD),
            sums_by_army: view.sums_only(OF_THE_ARMY),
            view,
            earlier: vec![0; rule.armies()],
            waiting: vec![VecDeque::new(); rule.armies()],
            turns: 0,
            highest: None,
            terms: Vec::new(),
            work: 0,
            outcome: Ok(()),
        }
    }

    /// [`values`] where armies place in label order.
    fn piece(&self, army: usize, rank: u64, record: bool) -> [Term; 5] {
        values(army, rank, self.order.of(army, rank - 1), record)
    }

    fn read_counts(&mut self, line: &Line<'_>) -> Result<()> {
        let span = line.span();
        let mut vacant = span.len as u64;
        for army in (0..line.armies()).filter(|&army| line.count(army) > 0) {
            vacant -= line.count(army);
            let own = self.piece(army, 1, false);
            self.view.visit_alike(line.count(army), span.start, span.label, &own, &mut self.terms)?;
        }
        if vacant > 0 {
            self.view.visit_alike(vacant, span.start, span.label, &VACANT, &mut self.terms)?;
        }
        Ok(())
    }

    fn read_cells(&mut self, line: &Line<'_>) -> Result<()> {
        let (span, armies) = (line.span(), 0..line.armies());
        let Range { start, end } = self.view.positions(span);
        // An army's own pieces are in their final order even where the cells between them are undecided.
        let end = match self.pick {
            Pick::Army(army) if line.count(army) == 0 => 0,
            Pick::Occupied if armies.clone().all(|army| line.count(army) == 0) => 0,
            Pick::Army(_) => end,
            _ => end.min(line.decided()),
        };
        if start >= end {
            return Ok(());
        }
        let words = if self.uses_ranks { 0 } else { start / 64 }..end.div_ceil(64);
        let mut before = self.earlier.clone();
        for word in words {
            let below = |position: usize| u64::MAX.unbounded_shl(position.saturating_sub(word * 64).min(64) as u32);
            let picked = self.picked(line, word) & below(start) & !below(end);
            self.work += u64::from(picked.count_ones());
            if self.view.gives_labels() {
                let first = span.label as Term + word as Term * 64;
                self.terms.extend(ones(picked).map(|bit| first + bit as Term));
                continue;
            }
            for position in ones(picked).map(|bit| word * 64 + bit) {
                let own = line.army_at(position).map_or(VACANT, |army| self.piece_at(line, army, position, &before));
                self.view.visit(span.cell(position), span.label + position as Label, &own, &mut self.terms)?;
            }
            if self.uses_ranks {
                armies.clone().for_each(|army| before[army] += u64::from(line.plane(army)[word].count_ones()));
            }
        }
        Ok(())
    }

    fn picked(&self, line: &Line<'_>, word: usize) -> u64 {
        let occupied = || (0..line.armies()).fold(0, |bits, army| bits | line.plane(army)[word]);
        match self.pick {
            Pick::All => u64::MAX,
            Pick::Empty => !occupied(),
            Pick::Occupied | Pick::Turns => occupied(),
            Pick::Army(army) => line.plane(army)[word],
        }
    }

    /// `before` counts each army's pieces up to the word that holds the position.
    fn piece_at(&self, line: &Line<'_>, army: usize, position: usize, before: &[u64]) -> [Term; 5] {
        if let Some(heard) = &self.heard {
            return heard.pieces[&(line.span().label + position as Label)];
        }
        let in_word = |army: usize| (line.plane(army)[position / 64] & !(u64::MAX << (position % 64))).count_ones();
        let lower = |army: usize| before[army] + u64::from(in_word(army));
        let rank = lower(army) + 1;
        // A record is a cell above those of all earlier turns.
        let all_lower = |other: usize| lower(other) >= self.order.taken_by(other, self.order.of(army, rank - 1));
        self.piece(army, rank, self.uses_records && (0..line.armies()).all(all_lower))
    }

    fn read_turns(&mut self, line: &Line<'_>) -> Result<()> {
        for (army, waiting) in self.waiting.iter_mut().enumerate() {
            waiting.extend(line.positions(army).map(|position| line.span().label as u64 + position as u64));
            self.work += line.count(army);
        }
        self.give_turns()
    }

    /// Once a finite board has no cell left for an army, its turns go by.
    fn give_last_turns(&mut self) -> Result<()> {
        while self.waiting.iter().any(|waiting| !waiting.is_empty()) {
            self.turns += 1;
            self.give_turns()?;
        }
        Ok(())
    }

    /// Gives the turns up to the first whose piece has not come.
    fn give_turns(&mut self) -> Result<()> {
        let army_of = |order: &Turns, turn: u64| order.round()[(turn % order.round().len() as u64) as usize];
        while let Some(label) = self.waiting[army_of(&self.order, self.turns)].pop_front() {
            if self.view.gives_labels() {
                self.terms.push(label.into());
            } else {
                let army = army_of(&self.order, self.turns);
                let own = self.piece(army, self.order.taken_by(army, self.turns) + 1, Some(label) > self.highest);
                self.view.visit(self.board.require_cell(label.into())?, label.into(), &own, &mut self.terms)?;
            }
            self.highest = self.highest.max(Some(label));
            self.turns += 1;
        }
        Ok(())
    }
}

/// The values of [`NAMES`] for an army's piece of some rank, counted from 1, that came after so many turns.
fn values(army: usize, rank: u64, turns: u64, record: bool) -> [Term; 5] {
    [army as Term + 1, 1 - army as Term % 2 * 2, rank.into(), Term::from(turns) + 1, record.into()]
}
