//! Programs for placements.

use super::helpers::mentions;
use super::names::{Names, mapped};
use super::reading::{Reading, vocabulary};
use super::{Language, Pieces, declined, lines, listed, python_only, when};
use crate::Result;
use crate::board::{Board, Cell};
use crate::rule::PlacementRule;
use crate::sequence::List;

/// A program lists every turn until they repeat.
const LONGEST_PERIOD: usize = 512;

/// What both languages need to know of a rule. Armies count from 1.
struct Game<'a> {
    pieces: Pieces<'a>,
    /// The army and the piece's variable for each turn.
    turns: Vec<(usize, String)>,
    /// For each army, those that it bars.
    bars: Vec<String>,
    /// For each army, the cell that it looks at when the board's own order comes to `x`, `y`.
    facing: Option<Vec<String>>,
    rides: Rides,
    keeps_turns: bool,
    keeps_ranks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rides {
    None,
    Free,
    Blocked,
}

pub(super) fn code(rule: &PlacementRule, list: &List, names: &Names) -> Result<String> {
    let PlacementRule { board, cycles, bars, turns, facing, blocked, first_pieces: _ } = rule;
    if *blocked && (!bars.is_usual() || cycles.iter().any(|cycle| cycle.len() > 1)) {
        return Err(declined(
            "blocked riders under a matrix of your own or in a cycle, where a barred cell can reopen",
        ));
    }
    let has_riders = rule.all_pieces().any(|piece| piece.is_rider());
    python_only(names.language, has_riders, "a rider")?;
    let reading = reading(list, names)?;
    let pieces = Pieces::new(rule.all_pieces());
    let period = turns.period(LONGEST_PERIOD);
    let period = period.ok_or_else(|| declined(format!("turns that take more than {LONGEST_PERIOD} to repeat")))?;
    let armies = 0..cycles.len();
    let barred_by =
        |army| armies.clone().filter(move |&other| bars.bars(army, other)).map(|other| (other + 1).to_string());
    let game = Game {
        turns: period.iter().map(|turn| (turn.army + 1, pieces.name(&cycles[turn.army][turn.piece]))).collect(),
        bars: armies.clone().map(|army| listed(barred_by(army))).collect(),
        facing: facing.as_ref().map(|all| all.iter().map(|own| looked_at(board, own.board())).collect()),
        rides: if *blocked {
            Rides::Blocked
        } else if has_riders {
            Rides::Free
        } else {
            Rides::None
        },
        keeps_turns: mentions(&reading.code(), "turn"),
        keeps_ranks: mentions(&reading.code(), "rank"),
        pieces,
    };
    // An army's pieces come in the order of their labels, unless it has an order of its own.
    let follows_turns = list.source().0 == "turns" || (list.army().is_some() && facing.is_none());
    let (playing, cells) = match names.language {
        Language::Python => game.python(follows_turns),
        _ => game.gp(follows_turns),
    };
    Ok(game.pieces.leaps(names.language) + &playing + &reading.over(&cells, names))
}

fn reading(list: &List, names: &Names) -> Result<Reading> {
    let (name, argument) = list.source();
    let (value, test) = match name {
        "army" => {
            let value = argument.and_then(|argument| Some(argument.split_once(':')?.1));
            (value.unwrap_or("label"), format!("army == {}", list.army().unwrap_or(0) + 1))
        }
        "empty" => (argument.unwrap_or("label"), "army == 0".into()),
        "occupied" => (argument.unwrap_or("label"), "army > 0".into()),
        "turns" => (argument.unwrap_or("label"), String::new()),
        "cells" => (argument.unwrap_or("army"), String::new()),
        "rings" => (argument.unwrap_or("army > 0"), String::new()),
        other => return Err(declined(format!("the list `{other}`"))),
    };
    let at = |table: &str| names.either(format!("{table}.get((x, y), 0)"), format!("at(~{table}, x, y)"));
    let own = |word: &str, arguments: &[String]| match word {
        "army" => Some(at("board")),
        "turn" | "rank" => Some(at(word)),
        "sign" if arguments.is_empty() => Some(format!("(({0} > 0)*({0}%2*2 - 1))", at("board"))),
        _ => None,
    };
    Reading::new(list, value, &test, &vocabulary(&["army", "sign", "rank", "turn", "record"]), names, &own)
}

/// The cell that has the same place in an army's own numbering as `x`, `y` has in the board's.
fn looked_at(board: &Board, own: &Board) -> String {
    let near = || (-1..=1).flat_map(|x| (-1..=1).map(move |y| Cell::new(x, y)));
    mapped(|cell| near().find(|&other| own.native(other) == board.native(cell)), "x", "y").join(", ")
}

impl Game<'_> {
    /// The code that plays, and the cells to read.
    fn python(&self, follows_turns: bool) -> (String, String) {
        let rides = self.rides != Rides::None;
        let turn =
            |(army, name): &(usize, String)| format!("({army}, {name}{})", when(rides, format!(", {name}_rides")));
        let by_army = |entries: &[String]| {
            (1..).zip(entries).map(|(army, entry)| format!("{army}: {entry}")).collect::<Vec<_>>().join(", ")
        };
        let cursors = match &self.facing {
            Some(facing) => {
                by_army(&facing.iter().map(|cell| format!("(({cell}) for x, y in cells())")).collect::<Vec<_>>())
            }
            None => "army: cells() for army in BARS".to_owned(),
        };
        let (ray_helper, ray_test, ray_update) = match self.rides {
            Rides::None => ("", "", ""),
            Rides::Free => (
                "RIDES = {ride[:2] for _, _, rides in TURNS for ride in rides}
nearest = {}  # for each army and line, the step after which the line is barred
def line(x, y, dx, dy):  # the line through a cell, and the cell's step along it
    k = (x*dx + y*dy)//(dx*dx + dy*dy)
    return (x - k*dx, y - k*dy, dx, dy), k",
                " and all(
        k <= nearest.get((army, key), inf) for key, k in (line(x, y, *ride) for ride in RIDES))",
                "            for key, k in (line(x, y, dx, dy) for dx, dy, _ in rides):
                nearest[other, key] = min(k, nearest.get((other, key), inf))",
            ),
            Rides::Blocked => (
                "far = 0  # no piece has a greater coordinate
def first_behind(x, y, dx, dy, steps):  # the army of the first piece on a ray that leads to a cell
    ray = ((x - k*dx, y - k*dy) for k in range(1, min(steps, abs(x) + abs(y) + far) + 1))
    return next((board[c] for c in ray if c in board), 0)",
                " and not any(
        first_behind(x, y, *ride) == enemy for enemy, _, rides in TURNS if army in BARS[enemy] for ride in rides)",
                "        far = max(far, abs(x), abs(y))",
            ),
        };
        let code = lines([
            when(rides, self.pieces.rides(None).trim_end()).as_str(),
            &format!("TURNS = {}  # each turn's army and piece", listed(self.turns.iter().map(turn))),
            &format!("BARS = {{{}}}  # the armies that each army's attacks keep out", by_army(&self.bars)),
            "board, barred = {}, set()",
            &when(self.keeps_turns, "turn = {}"),
            &when(self.keeps_ranks, "rank, placed = {}, Counter()"),
            ray_helper,
            &format!("def is_open(x, y, army): return (x, y) not in board and (x, y, army) not in barred{ray_test}"),
            "def play():  # the cell that each turn takes",
            &when(self.rides == Rides::Blocked, "    global far"),
            &format!("    cursors = {{{cursors}}}"),
            &format!("    for army, leaps{} in cycle(TURNS):", when(rides, ", rides")),
            "        x, y = next(c for c in cursors[army] if is_open(*c, army))",
            "        board[x, y] = army",
            &when(self.keeps_turns, "        turn[x, y] = len(board)"),
            &when(self.keeps_ranks, "        rank[x, y] = placed[army] = placed[army] + 1"),
            "        for other in BARS[army]:",
            "            barred.update((x + dx, y + dy, other) for dx, dy in leaps)",
            ray_update,
            "        yield x, y",
            &when(
                !follows_turns,
                "def final():  # each cell, once no army can take it
    game = play()
    for x, y in cells():
        while any(is_open(x, y, army) for army in BARS): next(game)
        yield x, y",
            ),
        ]);
        (code, if follows_turns { "play()" } else { "final()" }.into())
    }

    fn gp(&self, follows_turns: bool) -> (String, String) {
        let armies = self.bars.len();
        let turns = self.turns.iter().map(|(army, name)| format!("[{army}, {name}]"));
        let facing = self.facing.as_ref().map(|facing| listed(facing.iter().map(|cell| format!("[{cell}]"))));
        let next = if facing.is_some() { "faced(cell(cursor[army]++), army)" } else { "cell(cursor[army]++)" };
        let code = lines([
            format!("TURNS = {}; \\\\ each turn's army and piece", listed(turns)).as_str(),
            &format!("BARS = {}; \\\\ the armies that each army's attacks keep out", listed(self.bars.clone())),
            &format!("board = Map(); barred = Map(); played = List(); cursor = vector({armies});"),
            &when(self.keeps_turns, "turn = Map();"),
            &when(self.keeps_ranks, format!("rank = Map(); placed = vector({armies});")),
            &facing.map_or_else(String::new, |cells| format!("faced(c, army) = my([x, y] = c); {cells}[army];")),
            "is_open(c, army) = !mapisdefined(board, c) && !mapisdefined(barred, [c, army]);",
            "{play() = my([army, leaps] = TURNS[#played % #TURNS + 1], c);",
            &format!("  until(is_open(c, army), c = {next});"),
            "  mapput(~board, c, army); listput(~played, c);",
            &when(self.keeps_turns, "  mapput(~turn, c, #played);"),
            &when(self.keeps_ranks, "  mapput(~rank, c, placed[army]++);"),
            "  foreach(BARS[army], other, foreach(leaps, d, mapput(~barred, [c + d, other], 1)))};",
        ]);
        let cells = match follows_turns {
            true => "if(n > #played, play()); [x, y] = played[n]".into(),
            false => format!("[x, y] = cell(n); while(sum(army = 1, {armies}, is_open([x, y], army)), play())"),
        };
        (code, cells)
    }
}
