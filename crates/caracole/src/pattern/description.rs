//! A report in plain words.

use super::analysis::{LEAST_RADIUS, radius_to_confirm};
use super::shape::Shape;
use super::{Character, Edge, Kind, Ray, Report, Sector, Verdict};
use crate::board::{Board, Side};
use crate::number::{counted, grouped};
use crate::proof::Theorem;
use crate::rule::army_name;
use crate::text::listed;

/// More sectors, slopes or bands than this are counted, not named.
const MOST_NAMED: usize = 4;

pub(super) fn of(report: &Report) -> String {
    let sentences = match report.character.kind {
        Kind::Sparse => {
            vec![Some("Sparse so far: the pieces take an ever smaller share of the board.".to_owned()), rays(report)]
        }
        _ => vec![Some(verdict(report)), character(report), sectors(report), edges(report), bands(report)],
    };
    let evidence = format!("This is evidence from rings 0 to {}, not a proof.", grouped(report.radius));
    sentences.into_iter().flatten().chain([evidence]).collect::<Vec<_>>().join(" ")
}

/// `is_seen`: whether the rings that were examined show the proved pattern.
pub(super) fn proved(report: &Report, theorem: &Theorem, is_seen: bool) -> String {
    let (ring, period) = (grouped(theorem.ring()), grouped(theorem.period()));
    let claim = format!("Proved: from ring {ring} on, the pattern repeats for ever, with period {period}.");
    let details = if is_seen {
        vec![sectors(report), edges(report), bands(report)]
    } else {
        let radius = grouped(report.radius);
        vec![Some(format!(
            "Rings 0 to {radius} are too few to show all of it; the sectors and bands are those seen there."
        ))]
    };
    [claim].into_iter().chain(details.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

fn verdict(report: &Report) -> String {
    let since = grouped(report.settled_ring);
    match (report.verdict, report.next_change) {
        _ if report.radius < LEAST_RADIUS => {
            format!("Too small to tell: a pattern needs a radius of {LEAST_RADIUS} or more to show.")
        }
        (Verdict::Regular, _) => format!("Regular so far: nothing has changed since ring {since}."),
        (Verdict::Irregular, _) if report.tiled == 0.0 => "Irregular so far: nothing repeats for long.".to_owned(),
        (Verdict::Irregular, _) => format!("Irregular so far: only {} of the ring repeats.", percent(report.tiled)),
        (_, Some(ring)) => format!(
            "Mixed so far: nothing has changed since ring {since}, but two edges will meet near ring {}.",
            grouped(ring)
        ),
        _ if report.settled_ring < report.radius => format!(
            "Mixed so far: it all repeats, but only since ring {since}, too lately to call it settled before radius {}.",
            grouped(radius_to_confirm(report.settled_ring))
        ),
        _ if report.sectors.iter().all(|sector| sector.tile.is_some()) => {
            "Mixed so far: every sector is tiled, but not every edge or band repeats.".to_owned()
        }
        _ => format!("Mixed so far: {} of the ring repeats, and the rest keeps changing.", percent(report.tiled)),
    }
}

/// What the kind adds to the verdict.
fn character(report: &Report) -> Option<String> {
    match report.character {
        _ if report.verdict == Verdict::Regular || report.radius < LEAST_RADIUS => None,
        Character { count_period: Some(period), .. } => {
            Some(format!("Yet it looks periodic: the counts on each side keep to a period of {}.", grouped(period)))
        }
        Character { ratio: Some(ratio), .. } => Some(format!("It looks self-similar, with a ratio of about {ratio}.")),
        Character { kind: Kind::Chaotic, .. } => Some("It looks chaotic.".to_owned()),
        _ => report.next_change.is_none().then(|| "It may still be settling.".to_owned()),
    }
}

fn rays(report: &Report) -> Option<String> {
    let share: f64 = report.rays.iter().map(|ray| ray.share).sum();
    let subject = if share > 0.999 { "They".to_owned() } else { format!("{} of them", percent(share)) };
    let rough =
        |ray: &Ray| ray.slope.map_or(ray.slope_in_words(), |slope| ((slope * 100.0).round() / 100.0 + 0.0).to_string());
    let slopes = match distinct(report.rays.iter().map(rough)).as_slice() {
        [] => return None,
        slopes if slopes.len() <= 2 * MOST_NAMED => format!(", with slopes near {}", listed(slopes)),
        _ => String::new(),
    };
    Some(format!("{subject} lie along {}{slopes}.", counted(report.rays.len(), "line")))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", (share * 100.0).floor())
}

/// The nearest of the eight points of the compass.
fn compass(angle: f64) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    POINTS[(angle / 45.0).round() as usize % 8]
}

/// The point of the compass that a side faces, as its board is drawn.
pub(crate) fn side_name(board: &Board, side: &Side) -> &'static str {
    let shape = Shape::of(board).expect("a board with sides has a shape");
    let along = shape.angle(side.step);
    let is_anticlockwise = (along - shape.angle(side.corner)).rem_euclid(360.0) < 180.0;
    compass(along + if is_anticlockwise { 270.0 } else { 90.0 })
}

impl Sector {
    /// What fills it, in a few words: `solid red`, `black and red in a tile of 2 cells`, `irregular`.
    pub fn filling(&self) -> String {
        let Some(tile) = &self.tile else { return "irregular".to_owned() };
        let present = self.shares.armies.iter().enumerate().filter(|&(_, &share)| share > 0.0);
        let armies: Vec<String> = present.map(|(army, _)| army_name(army)).collect();
        match tile.cells() {
            _ if armies.is_empty() => "empty".to_owned(),
            1 => format!("solid {}", armies[0]),
            cells => format!("{} in a tile of {cells} cells", listed(&armies)),
        }
    }

    /// The angle halfway between its edges, in degrees anticlockwise from east.
    pub fn bearing(&self) -> Option<f64> {
        let [from, to] = self.edges.as_ref()?;
        let turn = (to.angle - from.angle).rem_euclid(360.0);
        // Edges that are parallel, or closing in, enclose next to nothing or next to everything.
        let turn = turn + 360.0 * ((self.fraction * 360.0 - turn) / 360.0).round();
        Some((from.angle + turn / 2.0).rem_euclid(360.0))
    }
}

fn sectors(report: &Report) -> Option<String> {
    if report.tiled == 0.0 {
        return None;
    }
    let mut kinds: Vec<(String, Vec<&Sector>)> = Vec::new();
    for sector in &report.sectors {
        let filling = sector.filling();
        match kinds.iter_mut().find(|(known, _)| *known == filling) {
            Some((_, alike)) => alike.push(sector),
            None => kinds.push((filling, vec![sector])),
        }
    }
    let count = counted(report.sectors.len(), "sector");
    if kinds.len() > MOST_NAMED {
        let tiled = report.sectors.iter().filter(|sector| sector.tile.is_some()).count();
        return Some(format!("It has {count} of {} kinds; {tiled} are tiled.", kinds.len()));
    }
    let phrase = |(filling, alike): &(String, Vec<&Sector>)| {
        let places: Vec<_> = alike.iter().filter_map(|sector| sector.bearing()).map(compass).collect();
        match places.len() {
            _ if kinds.len() == 1 => format!("all {filling}"),
            1..=MOST_NAMED => format!("{filling} to the {}", listed(&distinct(places))),
            count => format!("{filling} in {count} of them"),
        }
    };
    Some(format!("It has {count}: {}.", kinds.iter().map(phrase).collect::<Vec<_>>().join("; ")))
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

fn edges(report: &Report) -> Option<String> {
    let edges: Vec<&Edge> = report.sectors.iter().flat_map(|sector| sector.edges.iter().flatten()).collect();
    let slopes = distinct(edges.iter().filter_map(|edge| edge.slope.as_deref()));
    let subject = if edges.iter().all(|edge| edge.straight) { "The edges" } else { "The straight edges" };
    let course = match slopes.len() {
        0 => return None,
        _ if slopes.iter().all(|slope| ["0", "vertical"].contains(slope)) => "run along the axes".to_owned(),
        1 => format!("have slope {}", slopes[0]),
        count if count <= 2 * MOST_NAMED => format!("have slopes {}", listed(&slopes)),
        count => format!("have {count} different slopes"),
    };
    Some(format!("{subject} {course}{}.", periods(edges.into_iter().filter(|edge| edge.straight))))
}

/// A closing phrase on how some lines repeat.
fn periods<'a>(lines: impl Iterator<Item = &'a Edge>) -> String {
    let mut periods = distinct(lines.map(|line| line.period));
    periods.sort_unstable();
    match periods[..] {
        [None] => ", not repeating".to_owned(),
        [None, ..] => ", not all repeating".to_owned(),
        [Some(period)] => format!(", with period {period}"),
        [Some(least), .., Some(most)] => format!(", with periods from {least} to {most}"),
        _ => String::new(),
    }
}

fn bands(report: &Report) -> Option<String> {
    let lines = || report.bands.iter().map(|band| &band.line);
    let all_point =
        |test: fn(i64, i64) -> bool| lines().all(|line| line.direction.is_some_and(|to| test(to.dx, to.dy)));
    let place = match report.bands.len() {
        0 => return None,
        count if count > 1 && all_point(|dx, dy| dx * dy == 0) => "along the axes".to_owned(),
        count if count > 1 && all_point(|dx, dy| dx.abs() == dy.abs()) => "along the diagonals".to_owned(),
        1..=MOST_NAMED => format!("to the {}", listed(&distinct(lines().map(|line| compass(line.angle))))),
        _ => "outwards".to_owned(),
    };
    let verb = if report.bands.len() == 1 { "runs" } else { "run" };
    Some(format!("{} {verb} {place}{}.", counted(report.bands.len(), "band"), periods(lines())))
}
