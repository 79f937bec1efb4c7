//! A rule and a list in plain words. The OEIS spells as in the United States, and takes only ASCII.

use super::Subject;
use crate::board::{Board, Grid, Offset};
use crate::piece::Piece;
use crate::rule::{MexRule, PlacementRule, Preference, WalkRule};
use crate::sequence::Recipe;
use crate::sequence::transform::Transform;
use crate::text::listed;

/// One sentence that says what the terms are.
pub(super) fn name(subject: &Subject, recipe: &Recipe) -> String {
    let board = subject.board();
    let place = format!("on {}, numbered from {}", board_name(board), board.first());
    let variant = |is_plain: bool| if is_plain { "" } else { ", by the rule in the comments" };
    let setting = match subject {
        Subject::Board(_) => place,
        Subject::Placement(rule) => {
            let armies: Vec<String> = rule.cycles().iter().map(|cycle| joined(cycle.iter().map(piece_name))).collect();
            let is_plain =
                rule.bars().is_usual() && rule.turns().are_in_order() && rule.facing().is_none() && !rule.is_blocked();
            let who = match armies.len() {
                1 => format!("one army ({}) places its pieces", armies[0]),
                count => format!("{count} armies ({}) take turns placing pieces", armies.join(", ")),
            };
            format!("when {who} {place}{}", variant(is_plain))
        }
        Subject::Mex(rule) => format!("in the greedy labeling for the {} {place}", piece_name(rule.piece())),
        Subject::Walk(rule) => {
            let walkers: Vec<String> = (0..rule.walkers()).map(|walker| walker_name(rule, walker)).collect();
            let is_plain = choices(rule).is_empty() && rule.ranks_by_label() && rule.visits == Some(1);
            let how = if is_plain { ", always to the unvisited cell of lowest label" } else { variant(false) };
            format!("in the walk of the {} {place}{how}", listed(&walkers))
        }
        Subject::Sweep(_) => {
            format!("for the walk of {} {place}, for {}", listed(&recipe.rule.pieces), listed(&recipe.plan.sweep))
        }
    };
    let mut what = source(subject, recipe);
    for part in &recipe.list.selectors {
        let argument = part.argument.as_deref().unwrap_or("");
        what += &match part.name.as_str() {
            "where" => format!(", where {argument},"),
            "spoke" => format!(", along the {argument} spoke,"),
            _ => format!(", in the order of {argument},"),
        };
    }
    let sentence = recipe.list.transforms.iter().fold(format!("{} {setting}", what.replace(",,", ",")), step);
    let sentence = sentence.strip_prefix("the ").unwrap_or(&sentence);
    format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..])
}

fn source(subject: &Subject, recipe: &Recipe) -> String {
    let (name, argument) = recipe.list.source();
    let of = |value: Option<&str>, cells: &str| match value {
        None | Some("label") => format!("the labels of the {cells}"),
        Some(axis @ ("x" | "y")) => format!("the {axis}-coordinates of the {cells}"),
        Some(value) => format!("the values of {value} at the {cells}"),
    };
    match (subject, name, argument) {
        (Subject::Sweep(_), ..) => {
            let what = match name {
                "cells" => "the number of cells visited",
                "moves" => "the number of moves",
                "last" => "the last label",
                "highest" => "the highest label visited",
                "cycles" => "the cycles of the map from the parameter to the last label",
                _ => &format!("the final value of {}", argument.unwrap_or(name)),
            };
            let limit = recipe.plan.max_moves.filter(|&moves| moves < u64::MAX);
            limit.map_or(what.into(), |moves| format!("{what} (or -1 if the piece still moves after {moves} moves)"))
        }
        (Subject::Walk(_), "labels", _) => of(None, "cells visited"),
        (Subject::Walk(_), "coordinates", _) => "the pairs x, y of the cells visited".into(),
        (Subject::Walk(_), "retreats", _) => of(None, "cells retreated from"),
        (Subject::Walk(_), "unvisited", _) => of(None, "cells never visited"),
        (Subject::Walk(_), ..) => of(argument.or(Some(name)), "cells visited"),
        (_, "army", Some(argument)) => {
            let (army, value) = argument.split_once(':').map_or((argument, None), |(army, value)| (army, Some(value)));
            of(value, &format!("cells taken by army {army}"))
        }
        (_, "empty", _) => of(argument, "cells that stay empty"),
        (_, "occupied", _) => of(argument, "cells taken"),
        (_, "turns", _) => of(argument, "cells taken, turn by turn,"),
        (_, "value", Some(value)) => of(None, &format!("cells of value {value}")),
        (_, "rings", Some(value)) => format!("the sums of {value} over each ring, from the center outward,"),
        (Subject::Placement(_), "rings", _) => "the numbers of pieces in each ring, from the center outward,".into(),
        (Subject::Mex(_), "rings", _) => "the sums of the values in each ring, from the center outward,".into(),
        (_, "rings", _) => "the numbers of cells in each ring, from the center outward,".into(),
        (Subject::Placement(_), "cells", None) => "the army on each cell, or 0 if it stays empty,".into(),
        (Subject::Mex(_), _, None) => "the values of the cells".into(),
        (_, "cells", _) => of(argument, "cells"),
        _ => of(Some(name), "cells"),
    }
}

fn step(before: String, transform: &Transform) -> String {
    let what = match transform {
        Transform::Differences(_) => "the first differences of".into(),
        Transform::Sums(_) => "the partial sums of".into(),
        Transform::RunLengths(_) => "the run lengths of".into(),
        Transform::Distinct(_) => "the distinct terms, in order of appearance, of".into(),
        Transform::Firsts(..) => "the positions where a value first appears in".into(),
        Transform::Sorted(_) => "the terms, in increasing order, of".into(),
        Transform::Records(_) => "the record high values of".into(),
        Transform::Inverse(..) => "the inverse permutation to".into(),
        Transform::Every { step, .. } => {
            format!("the terms 1, {}, {}, ... of", u128::from(*step) + 1, 2 * u128::from(*step) + 1)
        }
        Transform::Skip(count) => format!("the terms after the first {count} of"),
        Transform::Take(count) => format!("the first {count} terms of"),
        Transform::Map(formula) => format!("the values of {}, for the n-th term of", formula.expr),
        Transform::Keep(formula) => format!("the terms with {} among", formula.expr),
        Transform::Positions(formula) => format!("the positions n of the terms with {} among", formula.expr),
    };
    format!("{what} {before}")
}

/// Paragraphs that define the board and the process in full.
pub(super) fn definition(subject: &Subject, recipe: &Recipe) -> Vec<String> {
    let mut paragraphs = vec![board_definition(subject.board())];
    match subject {
        Subject::Board(_) => {}
        Subject::Placement(rule) => paragraphs.extend([placing(rule), moves(rule.all_pieces())]),
        Subject::Mex(rule) => paragraphs.extend([labelling(rule), moves([rule.piece()])]),
        Subject::Walk(rule) => {
            let pieces = rule.all_movers().filter(|mover| !mover.goes_anywhere).map(|mover| &mover.piece);
            paragraphs.extend([walking(rule), moves(pieces)]);
        }
        Subject::Sweep(_) => {
            let settings = recipe.rule.settings().filter(|(key, _)| key.topic == crate::rule::Topic::Walk);
            let settings: Vec<String> = settings.map(|(key, value)| format!("{} = {value}", key.name)).collect();
            let changes =
                if settings.is_empty() { String::new() } else { format!(" The walk has {}.", listed(&settings)) };
            paragraphs.push(format!(
                "In each walk the piece keeps moving to the unvisited cell of lowest label that it reaches, until \
                 there is none.{changes} A parameter in braces stands for its value."
            ));
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

fn board_name(board: &Board) -> String {
    let description = Board::catalogue().find(|&(name, _)| name == board.name()).map(|(_, words)| words);
    let description = description.unwrap_or("the board in the example");
    description.split(':').next().unwrap_or(description).to_owned()
}

fn board_definition(board: &Board) -> String {
    let first = board.first();
    let cells: Vec<String> = (first..first + 7).filter_map(|label| Some(board.cell(label)?.to_string())).collect();
    let axes = match (board.grid(), board.is_drawn_downwards()) {
        (Grid::Hex, _) => {
            " The cells are hexagons, and the neighbors of (0,0) are (1,0), (0,1), (-1,1) and their opposites."
        }
        (_, true) => " In the example y grows downward.",
        (_, false) => "",
    };
    let formula = board.definition().and_then(|spec| toml::to_string(&spec).ok());
    let formula =
        formula.map_or_else(String::new, |text| format!(" It is defined by: {}.", text.trim().replace('\n', "; ")));
    format!(
        "The board is {}. The labels {first}, {}, {}, ... lie on the cells (x,y) = {}, ...{axes}{formula}",
        board_name(board),
        first + 1,
        first + 2,
        cells.join(", ")
    )
}

fn placing(rule: &PlacementRule) -> String {
    let PlacementRule { cycles, bars, turns, facing, blocked, board: _, first_pieces: _ } = rule;
    let names: Vec<String> = (1..=cycles.len()).map(|army| format!("army {army}")).collect();
    let mut text = match cycles.len() {
        1 => "The pieces are placed one at a time.".to_owned(),
        _ => format!("The armies take turns in the order {}, over and over.", turns.to_string().replace(',', ", ")),
    };
    for (army, cycle) in (1..).zip(cycles) {
        let rotation = if cycle.len() > 1 { ", in rotation" } else { "" };
        text += &format!(
            " Army {army} places the {}{rotation}.",
            listed(&cycle.iter().map(piece_name).collect::<Vec<_>>())
        );
    }
    let enemies = match (bars.is_usual(), cycles.len()) {
        (true, 1) => "no earlier piece attacks".into(),
        (true, _) => "no piece of another army attacks".into(),
        (false, _) => format!("is not attacked by an army that bars it ({})", bars.in_words_for(&names)),
    };
    text += &format!(" On its turn an army takes the vacant cell of lowest label that {enemies}.");
    if let Some(facing) = facing {
        let way = |(army, own): (usize, &crate::rule::Facing)| {
            let way = own.to_string();
            let (way, sense) = way.strip_suffix(".cw").map_or((&*way, "counterclockwise"), |way| (way, "clockwise"));
            format!("{way} and then {sense} for army {}", army + 1)
        };
        text += &format!(
            " Each army judges which is lowest by its own turned copy of the numbering, which runs {}. The terms use \
             the board's labels.",
            facing.iter().enumerate().map(way).collect::<Vec<_>>().join("; ")
        );
    }
    if rule.all_pieces().any(Piece::is_rider) {
        text += if *blocked { " A ride ends at the first piece in its way." } else { " Pieces never block a ride." };
    }
    text
}

fn labelling(rule: &MexRule) -> String {
    format!(
        "In the order of their labels, each cell takes the least nonnegative value that is not held by an earlier cell \
         from which the {} attacks it.",
        piece_name(rule.piece())
    )
}

fn walking(rule: &WalkRule) -> String {
    let start = rule.label(rule.start).unwrap_or_default();
    let who = if rule.walkers() > 1 { "The pieces take turns and share the visited cells. Each" } else { "The piece" };
    let cell = match rule.visits {
        Some(1) => "unvisited cell".into(),
        Some(most) => format!("cell with fewer than {most} visits"),
        None => "cell".into(),
    };
    let mut keys: Vec<String> = rule.nearest.then(|| "distance".into()).into_iter().collect();
    match &rule.preference {
        Preference::Nothing => {}
        Preference::Overlay => keys.push(format!("number on its {}", rule.board.name().trim_end_matches('s'))),
        Preference::Keys(all) => keys.extend(all.iter().map(|key| format!("value of {key}"))),
    }
    keys.push("label".into());
    let choice = match &rule.targets {
        Some(targets) => format!(
            "heads by a shortest route, which may cross visited cells, for each number n with {} in turn, where the \
             number on a cell is {}",
            targets.test, targets.value
        ),
        None if rule.seek => "heads for the lowest unvisited label by a shortest route through unvisited cells".into(),
        None => {
            format!("keeps moving to the {cell} within its reach that has the least {}", keys.join(", then the least "))
        }
    };
    let mut sentences = vec![format!("{who} starts on label {start}, and {choice}.")];
    sentences.extend(choices(rule).into_iter().filter(|sentence| !sentence.is_empty()));
    if rule.movers.iter().any(|cycle| cycle.len() > 1) {
        sentences.push("After each move a piece changes to the next of its list, in rotation.".into());
    }
    sentences.push("The walk ends when no move is left.".into());
    if rule.expressions().next().is_some() {
        sentences.push("In formulas, label, x and y are those of the cell moved to, and division rounds down.".into());
    }
    sentences.join(" ")
}

/// A sentence for each way in which a walk departs from the usual one.
fn choices(rule: &WalkRule) -> Vec<String> {
    let WalkRule {
        board,
        cells,
        radius,
        allow,
        range,
        shift,
        blocked,
        stop_first,
        backtrack,
        seek,
        targets,
        start,
        movers: _,
        preference: _,
        visits: _,
        nearest: _,
    } = rule;
    let fixed = |is_set: bool, sentence: &str| is_set.then(|| sentence.to_owned());
    let sentences = [
        cells.map(|cells| format!("The board has only its first {cells} cells.")),
        radius.map(|radius| format!("The board ends with ring {radius}.")),
        allow.as_ref().map(|test| format!("A move is allowed only if {test}.")),
        range.map(|range| format!("A move takes at most {range} steps.")),
        shift.map(|shift| {
            format!(
                "After each move the piece is pushed by {}, unless that leaves the board; both cells count as visited.",
                vector(shift)
            )
        }),
        fixed(*blocked, "A ride cannot pass over a visited cell."),
        fixed(*stop_first, "A ride stops at the first cell that it may land on."),
        fixed(*backtrack, "With no other move, the piece retreats one step along its route."),
        fixed(
            *seek,
            "Of equal routes, the one with the least sum of labels wins, then the one with the lowest label that the other lacks.",
        ),
        targets.as_ref().map(|_| {
            "Of equal routes, the one with the least sum of numbers wins, then the one with the lowest labels, from the \
             end back."
                .to_owned()
        }),
        // The first sentence has said where.
        fixed(board.label(*start) != Some(board.first()), ""),
    ];
    sentences.into_iter().flatten().collect()
}

fn moves<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> String {
    let mut sentences: Vec<String> = Vec::new();
    for piece in pieces {
        let is_whole = piece.is_symmetric() && piece.grid() == Grid::Square;
        let is_shown = |way: &Offset| !is_whole || (0 <= way.dx && way.dx <= way.dy);
        let leaps: Vec<String> = piece.leaps().iter().copied().filter(is_shown).map(vector).collect();
        let ride = |ray: crate::piece::Ray| match ray.steps {
            Some(steps) => format!("up to {steps} steps of {}", vector(ray.step)),
            None => format!("any number of steps of {}", vector(ray.step)),
        };
        let rides: Vec<String> = piece.rays().filter(|ray| is_shown(&ray.step)).map(ride).collect();
        let ways = [("leaps by", leaps), ("rides by", rides)].into_iter().filter(|(_, ways)| !ways.is_empty());
        let ways: Vec<String> = ways.map(|(verb, ways)| format!("{verb} {}", ways.join(" or "))).collect();
        let turned = if is_whole { ", with any signs and in either order" } else { "" };
        let sentence = format!("The {} {}{turned}.", piece_name(piece), ways.join(", and "));
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences.join(" ")
}

fn vector(Offset { dx, dy }: Offset) -> String {
    format!("({dx},{dy})")
}

fn piece_name(piece: &Piece) -> String {
    let vectors = piece.vectors();
    match piece.name() {
        Some(name) => name.to_owned(),
        None if vectors.chars().all(|c| c.is_ascii_digit() || c == ',') => format!("({vectors})-leaper"),
        None => format!("piece {}", piece.betza().unwrap_or(vectors)),
    }
}

fn walker_name(rule: &WalkRule, walker: usize) -> String {
    joined(rule.pieces(walker).map(|piece| piece.map_or("piece that can jump anywhere".into(), piece_name)))
}

fn joined(names: impl Iterator<Item = String>) -> String {
    names.collect::<Vec<_>>().join("/")
}
