//! Programs for walks. In them the piece stands on `px`, `py` and looks at `x`, `y`; its last move was `ux`, `uy`.

use super::helpers::mentions;
use super::names::Names;
use super::reading::Reading;
use super::{Language, Pieces, declined, lines, listed, python_only, when};
use crate::Result;
use crate::board::{Cell, Grid, Offset, Overlay};
use crate::rule::{Preference, WalkName, WalkRule};
use crate::sequence::List;

/// What both languages need to know of a rule, as code.
struct Walk {
    start: Cell,
    /// Whether the piece may move to a cell.
    is_free: String,
    /// What ranks the candidates.
    keys: String,
    /// The variable of the piece that moves.
    piece: String,
    /// Whether a shift leads to a cell of the board.
    shift: Option<(Offset, String)>,
    backtracks: bool,
    keeps_last_move: bool,
    reading: Reading,
}

pub(super) fn code(rule: &WalkRule, list: &List, names: &Names) -> Result<String> {
    let WalkRule {
        board,
        start,
        movers,
        preference,
        allow,
        visits,
        shift,
        nearest,
        backtrack,
        seek,
        targets,
        // `on_board` and `reached` deal with these.
        cells: _,
        radius: _,
        range: _,
        blocked: _,
        stop_first: _,
    } = rule;
    let [cycle] = movers.as_slice() else { return Err(declined("several pieces that walk together")) };
    let refusals = [
        (*seek, "a piece that seeks"),
        (targets.is_some(), "a piece with targets"),
        (*backtrack && shift.is_some(), "a piece that both backtracks and is shifted"),
        (cycle.len() > 1 && cycle.iter().any(|mover| mover.goes_anywhere), "`anywhere` in a cycle"),
    ];
    refusals.into_iter().try_for_each(|(is_used, what)| if is_used { Err(declined(what)) } else { Ok(()) })?;
    let only_leaps = cycle.iter().all(|mover| mover.only_leaps());
    python_only(names.language, !only_leaps, "a rider or `anywhere`")?;

    let pieces = Pieces::new(cycle.iter().map(|mover| &mover.piece));
    let in_turn = |suffix: &str| match &cycle[..] {
        [mover] => pieces.name(&mover.piece) + suffix,
        _ => {
            let all = listed(cycle.iter().map(|mover| pieces.name(&mover.piece) + suffix));
            format!("{all}[moves % {}{}]", cycle.len(), names.either("", " + 1"))
        }
    };
    let count = |x: &str, y: &str| names.either(format!("visits[{x}, {y}]"), format!("at(~visits, {x}, {y})"));
    let is_visited = |x: &str, y: &str| format!("{} >= {}", count(x, y), visits.unwrap_or(1));
    let around = |test: String| {
        let piece = in_turn("");
        let python = format!("sum({test} for d in {piece})");
        (only_leaps && cycle.len() == 1).then(|| names.either(python, format!("#[d | d <- {piece}, {test}]")))
    };
    let (near_x, near_y) = names.either(("x + d[0]", "y + d[1]"), ("x + d[1]", "y + d[2]"));
    let own = |name: &str, arguments: &[String]| match (name, arguments) {
        ("here", []) => Some("label(px, py)".into()),
        ("dx", []) => Some("(x - px)".into()),
        ("dy", []) => Some("(y - py)".into()),
        ("previous_dx", []) => Some("ux".into()),
        ("previous_dy", []) => Some("uy".into()),
        ("moves", []) => Some("moves".into()),
        ("walker", []) => Some("1".into()),
        ("visits", []) if shift.is_none() => Some(count("x", "y")),
        ("visited", [x, y]) => Some(format!("({})", is_visited(x, y))),
        ("neighbours" | "neighbors", []) => around(is_visited(near_x, near_y)),
        ("exits", []) => {
            let is_unvisited = format!("{} < {}", count(near_x, near_y), visits.unwrap_or(1));
            around(names.all([on_board(rule, names, near_x, near_y), is_unvisited]))
        }
        _ => None,
    };

    let is_open = visits.map_or_else(String::new, |most| format!("{} < {most}", count("x", "y")));
    let is_allowed = allow.as_ref().map(|test| names.test(test, &own)).transpose()?.unwrap_or_default();
    let mut keys = Vec::new();
    if *nearest {
        let skew = when(board.grid() == Grid::Hex, " + (x - px)*(y - py)");
        keys.push(format!("(x - px){0} + (y - py){0}{skew}", names.either("**2", "^2")));
    }
    match preference {
        Preference::Nothing => {}
        Preference::Overlay => {
            keys.extend(names.of_cell(
                if board.overlay() == Some(Overlay::Domino) { "domino" } else { "digit" },
                "x",
                "y",
            ));
        }
        Preference::Keys(all) => all.iter().try_for_each(|key| names.value(key, &own).map(|key| keys.push(key)))?,
    }
    keys.push("label(x, y), x, y".into());

    let source = list.source();
    let value = match source {
        ("labels" | "unvisited" | "coordinates", None) => "label",
        ("retreats", None) => "here",
        ("cells", Some(value)) => value,
        (name, _) => name,
    };
    let mut reading = Reading::new(list, value, "", &WalkName::vocabulary(board), names, &own)?;
    match source.0 {
        "retreats" => reading.test = names.all(["went_back".into(), reading.test]),
        "coordinates" => reading.value = names.either("x, y", "[x, y]").into(),
        _ => {}
    }
    python_only(names.language, matches!(source.0, "unvisited" | "coordinates"), &format!("the list `{}`", source.0))?;

    let is_free = names.all([on_board(rule, names, "x", "y"), is_open.clone(), is_allowed]);
    let keys = keys.join(", ");
    let pushed = |by: Offset| {
        let [x, y] = [("x", by.dx), ("y", by.dy)].map(|(axis, amount)| super::plus(axis, amount.into()));
        (by, on_board(rule, names, &x, &y))
    };
    let walk = Walk {
        start: *start,
        keeps_last_move: ["ux", "uy"]
            .iter()
            .any(|name| mentions(&format!("{is_free} {keys} {}", reading.code()), name)),
        is_free: if is_free.is_empty() { names.either("True", "1").into() } else { is_free },
        keys,
        piece: in_turn(""),
        shift: shift.map(pushed),
        backtracks: *backtrack,
        reading,
    };
    if names.language == Language::Gp {
        return Ok(pieces.leaps(Language::Gp) + &walk.gp());
    }
    let reached = reached(rule, &walk, &in_turn("_rides"), &is_open, names)?;
    let terms = match source.0 {
        "unvisited" => "list(walk())\nterms = (label(x, y) for x, y in cells() if not visits[x, y])\n",
        "coordinates" => "terms = chain.from_iterable(walk())\n",
        _ => "terms = walk()\n",
    };
    let moves = match cycle[0].goes_anywhere {
        true => String::new(),
        false => pieces.leaps(Language::Python) + &when(!only_leaps, pieces.rides(rule.range)),
    };
    Ok(moves + &walk.python(&reached, names) + terms)
}

/// The test for a cell of the board, as far as the rule cuts it down. It is empty on the whole plane.
fn on_board(rule: &WalkRule, names: &Names, x: &str, y: &str) -> String {
    names.all([
        when(!names.formula.region.is_empty(), format!("label({x}, {y}) >= 0")),
        rule.cells.map_or_else(String::new, |cells| format!("label({x}, {y}) < {}", cells + rule.board.first())),
        rule.radius
            .zip(names.of_cell("ring", x, y))
            .map_or_else(String::new, |(radius, ring)| format!("{ring} <= {radius}")),
    ])
}

/// The Python that lists the cells that the piece reaches.
fn reached(rule: &WalkRule, walk: &Walk, rides: &str, is_open: &str, names: &Names) -> Result<String> {
    if rule.mover(0, 0).goes_anywhere {
        let range = rule.range.ok_or_else(|| declined("`anywhere` without a range"))?;
        let is_near = when(rule.board.grid() == Grid::Hex, format!(" and abs(dx + dy) <= {range}"));
        return Ok(format!(
            "        steps = range(-{range}, {range} + 1)
        reached = [(px + dx, py + dy) for dx in steps for dy in steps if (dx or dy){is_near}]"
        ));
    }
    let leaps = format!("        reached = [(px + dx, py + dy) for dx, dy in {}]", walk.piece);
    if !rule.has_riders() {
        return Ok(leaps);
    }
    let is_endless = rule.range.is_none() && rule.all_movers().any(|mover| !mover.piece.rides().is_empty());
    let on_board = on_board(rule, names, "x", "y");
    // Rings are convex. So beyond those visited a ray climbs through them, and its first cell there is its best.
    let is_settled = rule.allow.is_none()
        && (rule.stop_first || rule.nearest || (rule.ranks_by_label() && !rule.board.has_gaps_within(2)));
    let is_bounded = is_endless && !rule.is_finite();
    if is_bounded && !is_settled {
        return Err(declined("a rider whose best move may lie at any distance").advise(crate::Advice::Set("range")));
    }
    let ring = names.of_cell("ring", "px", "py").unwrap_or_default();
    Ok(lines([
        leaps.as_str(),
        &when(
            is_bounded,
            format!("        far = max(far, {ring}) if moves else {ring}  # no visited cell is further out"),
        ),
        &format!("        for dx, dy, steps in {rides}:"),
        "            for k in count(1):",
        "                x, y = px + k*dx, py + k*dy",
        &format!(
            "                if k > {}{}: break",
            if is_bounded { "min(steps, 2*far + 1)" } else { "steps" },
            when(!on_board.is_empty(), format!(" or not ({on_board})"))
        ),
        &when(rule.blocked && !is_open.is_empty(), format!("                if not {is_open}: break")),
        "                reached.append((x, y))",
        &when(rule.stop_first, format!("                if {}: break", walk.is_free)),
    ])
    .trim_end()
    .to_owned())
}

impl Walk {
    fn python(&self, reached: &str, names: &Names) -> String {
        let Self { start, is_free, keys, reading, .. } = self;
        let shift = self.shift.as_ref().map_or_else(String::new, |(Offset { dx, dy }, fits)| {
            let test = names.all(["moves".into(), fits.clone()]);
            format!("        if {test}:\n            x, y = x + {dx}, y + {dy}\n            visits[x, y] += 1")
        });
        let ending = match self.backtracks {
            true => {
                "        went_back = not options
        if went_back and not behind: return
        x, y = behind.pop() if went_back else min(options)[-2:]
        if not went_back:
            behind.append((px, py))
            visits[x, y] += 1"
            }
            false => "        if not options: return\n        x, y = min(options)[-2:]\n        visits[x, y] += 1",
        };
        lines([
            "visits = Counter()",
            "def walk():  # the piece moves from px, py to x, y",
            &format!("    x, y = px, py = {}, {}", start.x, start.y),
            "    visits[x, y] = 1",
            &when(self.keeps_last_move, "    ux, uy = 0, 0  # its move before"),
            &when(self.backtracks, "    behind, went_back = [], False"),
            "    for moves in count():",
            &format!(
                "        {}yield {}",
                when(!reading.test.is_empty(), format!("if {}: ", reading.test)),
                reading.value
            ),
            &when(self.keeps_last_move, "        ux, uy = x - px, y - py"),
            &shift,
            "        px, py = x, y",
            reached,
            &format!("        options = [({keys}) for x, y in reached if {is_free}]"),
            ending,
        ])
    }

    fn gp(&self) -> String {
        let Self { start, is_free, keys, piece, reading, .. } = self;
        let visit = "mapput(~visits, [x, y], at(~visits, x, y) + 1)";
        let shift = self.shift.as_ref().map_or_else(String::new, |(Offset { dx, dy }, fits)| {
            format!(
                "    if(moves{}, [x, y] = [x, y] + [{dx}, {dy}]; {visit});",
                when(!fits.is_empty(), format!(" && {fits}"))
            )
        });
        let advance = format!("[x, y] = vecsort(Vec(options))[1][-2..-1]; {visit}");
        let ending = match self.backtracks {
            true => format!(
                "    if(went_back = !#options, if(!#behind, break); [x, y] = behind[#behind]; listpop(~behind),
      listput(~behind, [px, py]); {advance}));"
            ),
            false => format!("    if(!#options, break);\n    {advance});"),
        };
        let more = when(self.keeps_last_move, ", ux, uy") + &when(self.backtracks, ", behind = List(), went_back");
        lines([
            "\\\\ the piece moves from px, py to x, y, at most m times",
            &format!("{{source(m) = my(v = List(), x = {}, y = {}, px = x, py = y, options{more});", start.x, start.y),
            &format!("  visits = Map(); {visit};"),
            &format!("  for(moves = 0, m, {};", reading.put()),
            &when(self.keeps_last_move, "    ux = x - px; uy = y - py;"),
            &shift,
            "    px = x; py = y; options = List();",
            &format!("    foreach({piece}, leap, [x, y] = [px, py] + leap;"),
            &format!("      if({is_free}, listput(~options, [{keys}])));"),
            &ending,
            "  Vec(v)};",
        ])
    }
}
