//! Writes a piece in each notation.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::OnceLock;

use super::{Piece, Range, betza, names, orbit, representative};
use crate::board::{Grid, Offset};

/// From this many repeats on, a run of leaps is written as one step with a range.
const SHORTEST_RUN: u64 = 4;

/// Moves that are images of one another and have the same range.
struct Group {
    step: Offset,
    range: Range,
    is_short_ride: bool,
    members: BTreeSet<Offset>,
}

/// The pieces of a grid that have a name. Each is read when it is first needed, since reading them all would take
/// as long as a small run.
fn named(grid: Grid) -> impl Iterator<Item = (&'static str, &'static Piece)> {
    static PIECES: [[OnceLock<Option<Piece>>; names::COUNT]; 2] = [const { [const { OnceLock::new() }; _] }; 2];
    names::usual()
        .zip(&PIECES[usize::from(grid == Grid::Hex)])
        .filter_map(move |(name, piece)| Some((name, piece.get_or_init(|| Piece::parse(name, grid).ok()).as_ref()?)))
}

impl Piece {
    /// The pieces of a grid that have a name.
    pub fn catalogue(grid: Grid) -> impl Iterator<Item = &'static Self> {
        named(grid).map(|(_, piece)| piece)
    }

    /// The names that it has besides its usual one.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.name().map_or(&[], names::aliases)
    }

    /// Its usual name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        let moves_alike = |named: &Self| (&named.leaps, &named.rides) == (&self.leaps, &self.rides);
        named(self.grid).find(|(_, named)| self.short_rides.is_empty() && moves_alike(named)).map(|(name, _)| name)
    }

    /// Its Betza notation, with steps that have no letter written like `(1,4)`.
    /// One-way pieces of the hexagonal grid have none.
    pub fn betza(&self) -> Option<String> {
        self.groups(!self.riders_differ).iter().map(|group| group.betza(self.grid)).collect()
    }

    /// Its leaps joined by `+`, like `1,2+0,1`, or a `moves:` list if some go one way only.
    pub fn vectors(&self) -> String {
        let groups = self.groups(!self.riders_differ);
        if groups.iter().all(|group| group.is_whole(self.grid)) {
            return groups.iter().map(|group| ranged(group.step, group.range, ',')).collect::<Vec<_>>().join("+");
        }
        let moves = groups.iter().flat_map(|group| group.members.iter().map(|&step| ranged(step, group.range, ',')));
        format!("moves:{}", moves.collect::<Vec<_>>().join("/"))
    }

    /// Its spelling in a canonical name, where `x4` always means a row of four leaps, and `r4` a short rider.
    pub(crate) fn in_name(&self) -> String {
        self.canonical(true)
    }

    fn canonical(&self, folds_runs: bool) -> String {
        let canonical_name = |piece: &Piece| piece.name().filter(|name| names::CANONICAL.contains(name));
        if let Some(name) = canonical_name(self) {
            return name.to_owned();
        }
        let spell = |group: &Group| {
            let numbers =
                |step| ranged(step, group.range, '.').replace('x', if group.is_short_ride { "r" } else { "x" });
            if !group.is_whole(self.grid) {
                return group.members.iter().map(|&step| format!("to{}", numbers(step))).collect();
            }
            let name = Piece::parse(&numbers(group.step), self.grid).ok().as_ref().and_then(canonical_name);
            vec![name.map_or_else(|| numbers(group.step), str::to_owned)]
        };
        self.groups(folds_runs).iter().flat_map(spell).collect::<Vec<_>>().join("+")
    }

    fn groups(&self, folds_runs: bool) -> Vec<Group> {
        let leaps = if folds_runs { self.runs() } else { self.leaps.iter().map(|&leap| (leap, Range::ONCE)).collect() };
        let rays =
            self.rays().map(|ray| (ray.step, ray.steps.map_or(Range::Unlimited, Range::UpTo), ray.steps.is_some()));
        let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
        for (member, range, is_short_ride) in leaps.into_iter().map(|(leap, range)| (leap, range, false)).chain(rays) {
            let step = representative(self.grid, member);
            groups.entry((step.dy, step.dx, range, is_short_ride)).or_default().insert(member);
        }
        let group = |((dy, dx, range, is_short_ride), members)| Group {
            step: Offset::new(dx, dy),
            range,
            is_short_ride,
            members,
        };
        groups.into_iter().map(group).collect()
    }

    /// The leaps, with long runs of multiples folded into a range.
    fn runs(&self) -> Vec<(Offset, Range)> {
        let mut shortest_first = self.leaps.clone();
        shortest_first.sort_by_key(|leap| leap.reach());
        let mut folded = BTreeSet::new();
        let mut runs = Vec::new();
        for leap in shortest_first {
            if !folded.contains(&leap) {
                let repeats =
                    (1..).take_while(|&times| self.leaps.binary_search(&(leap * times)).is_ok()).count() as u64;
                let times = if repeats >= SHORTEST_RUN { repeats } else { 1 };
                folded.extend((2..=times as i64).map(|times| leap * times));
                runs.push((leap, Range::UpTo(times)));
            }
        }
        runs
    }
}

/// The canonical spelling: one shell word without commas, the same for equal pieces.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.canonical(!self.riders_differ))
    }
}

fn ranged(step: Offset, range: Range, separator: char) -> String {
    let suffix = match range {
        Range::ONCE => String::new(),
        Range::UpTo(times) => format!("x{times}"),
        Range::Unlimited => "x".to_owned(),
    };
    format!("{}{separator}{}{suffix}", step.dx, step.dy)
}

impl Group {
    fn is_whole(&self, grid: Grid) -> bool {
        self.members.len() == orbit(grid, self.step).len()
    }

    fn betza(&self, grid: Grid) -> Option<String> {
        let letter = betza::LEAPERS.iter().find(|(_, step)| *step == self.step).map(|(letter, _)| *letter);
        let atom = letter.map_or_else(|| self.step.to_string(), String::from);
        let body = match (self.range, letter) {
            (Range::ONCE, _) => atom,
            (Range::UpTo(times), _) => format!("{atom}{times}"),
            (Range::Unlimited, Some('W')) => "R".to_owned(),
            (Range::Unlimited, Some('F')) => "B".to_owned(),
            (Range::Unlimited, Some(_)) => atom.repeat(2),
            (Range::Unlimited, None) => format!("{atom}0"),
        };
        if self.is_whole(grid) {
            return Some(body);
        }
        (grid == Grid::Square).then(|| self.directions().iter().map(|letters| format!("{letters}{body}")).collect())
    }

    /// Direction letters that together select just the members, widest first.
    fn directions(&self) -> Vec<&'static str> {
        const CHOICES: [&str; 24] = [
            "v", "s", "f", "b", "l", "r", "fh", "bh", "lh", "rh", "hr", "hl", "fs", "bs", "lv", "rv", "fr", "fl", "br",
            "bl", "rf", "lf", "rb", "lb",
        ];
        let mut options: Vec<_> = CHOICES
            .into_iter()
            .filter_map(|letters| Some((letters, betza::directed(Grid::Square, self.step, letters)?)))
            .collect();
        options.sort_by_key(|(_, selected)| std::cmp::Reverse(selected.len()));
        let mut missing = self.members.clone();
        options
            .retain(|(_, selected)| selected.is_subset(&missing) && selected.iter().all(|step| missing.remove(step)));
        options.into_iter().map(|(letters, _)| letters).collect()
    }
}
