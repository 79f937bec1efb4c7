//! What must hold of any input.

use std::io::Write;
use std::str::from_utf8;

use caracole::board::{Cell, Grid};
use caracole::expr::{Expr, Vocabulary};
use caracole::picture::Colour;
use caracole::piece::Piece;
use caracole::place::{self, Checkpoint, Engine, Size};
use caracole::proof::{Certificate, Replay, Verification};
use caracole::rule::{Process, RuleSpec};
use caracole::sequence::{Claim, List, Request, Sequence};
use caracole::{Status, number, walk};
use flate2::Compression;
use flate2::write::ZlibEncoder;

const MEMORY: u64 = 200_000_000;

fn options(engine: Engine) -> place::Options {
    let mut options = place::Options::default();
    (options.engine, options.memory) = (engine, MEMORY);
    options
}

/// Gives a job a few slices of work.
fn briefly(mut advance: impl FnMut() -> caracole::Result<Status>) -> Option<()> {
    for _ in 0..3 {
        if advance().ok()? == Status::Done {
            break;
        }
    }
    Some(())
}

pub fn piece(input: &[u8]) -> Option<()> {
    let text = from_utf8(input).ok()?;
    let pieces: Vec<_> = [Grid::Square, Grid::Hex].iter().filter_map(|&grid| Piece::parse(text, grid).ok()).collect();
    for piece in &pieces {
        for spelling in [Some(piece.to_string()), Some(piece.vectors()), piece.betza()].into_iter().flatten() {
            assert_eq!(Piece::parse(&spelling, piece.grid()).as_ref().ok(), Some(piece), "{spelling}");
        }
    }
    pieces.first().map(drop)
}

/// Numbers, and the cells and colours that are made of them.
pub fn number(input: &[u8]) -> Option<()> {
    let text = from_utf8(input).ok()?;
    let is_other =
        text.parse::<Cell>().is_ok() | text.parse::<Colour>().is_ok() | text.parse::<caracole::picture::Look>().is_ok();
    let Ok(value) = number::parse::<i128>(text) else { return is_other.then_some(()) };
    assert_eq!(number::parse(&value.to_string()).ok(), Some(value));
    assert_eq!(number::parse::<u64>(text).ok(), u64::try_from(value).ok());
    Some(())
}

pub fn expression(input: &[u8]) -> Option<()> {
    let names = Vocabulary::new().variable("x").variable("y");
    let typed = Expr::parse(from_utf8(input).ok()?, &names).ok()?;
    let printed = Expr::parse(&typed.to_string(), &names).expect("a printed expression parses");
    assert_eq!(printed.to_string(), typed.to_string());
    for mut values in [[0, 0], [7, -3], [-1, 64], [i128::MIN, -1], [i128::MAX, 2]] {
        assert_eq!(printed.eval(&mut values), typed.eval(&mut values));
    }
    Some(())
}

/// A rule's name, or a file of them.
pub fn rule_names(input: &[u8]) -> Option<()> {
    let listed = caracole_survey::read_rules(input).ok().map(drop);
    from_utf8(input).ok().and_then(named).and_then(|spec| play(&spec)).or(listed)
}

pub fn rule_file(input: &[u8]) -> Option<()> {
    play(&RuleSpec::from_toml(input).ok()?)
}

fn named(name: &str) -> Option<RuleSpec> {
    RuleSpec::from_words(&name.split_whitespace().collect::<Vec<_>>()).ok()
}

/// The canonical name of the rule, if it is one.
pub fn name(spec: &RuleSpec) -> Option<String> {
    match spec.process {
        Some(Process::Mex) => spec.mex_rule().map(|rule| rule.name()),
        Some(Process::Walk) => spec.walk_rule().map(|rule| rule.name()),
        _ => spec.placement_rule().map(|rule| rule.name()).or_else(|_| spec.walk_rule().map(|rule| rule.name())),
    }
    .ok()
}

/// A rule must survive its name and its file, and both engines must agree on its beginning.
fn play(spec: &RuleSpec) -> Option<()> {
    let canonical = Some(name(spec)?);
    assert_eq!(canonical.as_deref().and_then(named).as_ref().and_then(name), canonical);
    assert_eq!(RuleSpec::from_toml(spec.to_toml().as_bytes()).ok().as_ref().and_then(name), canonical);
    if let Ok(rule) = spec.placement_rule() {
        let counts = |engine| place::Run::with_options(&rule, Size::Cells(100), &options(engine))?.finish(&mut ());
        if let (Ok(fast), Ok(plain)) = (counts(Engine::Fast), counts(Engine::Plain)) {
            assert_eq!(fast, plain);
        }
    } else if let Ok(rule) = spec.walk_rule() {
        // A walk may go wrong at some move, and its rule is a rule all the same.
        let _ = walk::Run::new(&rule, 30).map(|mut run| briefly(|| run.advance(1000, &mut ())));
    }
    Some(())
}

pub fn list(input: &[u8]) -> Option<()> {
    let list: List = from_utf8(input).ok()?.parse().ok()?;
    let request = Request::terms(12);
    let placed = Sequence::of_placement(&"knight zebra".parse().ok()?, &list, &request);
    let walked = Sequence::of_walk(&named("knight")?, &walk::Plan::default(), &list, &request);
    let mut sequence = placed.or(walked).ok()?;
    briefly(|| sequence.advance(2000, &mut Vec::new()))
}

pub fn b_file(input: &[u8]) -> Option<()> {
    Claim::read(input).ok().map(drop)
}

/// The terms of a file must make a table when they stand in its place.
pub fn table(input: &[u8]) -> Option<()> {
    let mut spec = named("king")?;
    spec.table = Some(format!("v={}", caracole::rule::table_in_place(input).ok()?));
    spec.walk.prefer = Some("v(label mod 2 + 1)".into());
    play(&spec).expect("a table that was read is accepted");
    Some(())
}

/// The OEIS's file of all sequences, gzipped or not.
pub fn stripped(input: &[u8]) -> Option<()> {
    use caracole::sequence::{Known, Recipe};
    let recipe = Recipe::new(Some(Process::Walk), &named("knight")?, "cells:label^2+7".parse().ok()?);
    let listed = recipe.sequence(&Request::terms(20)).ok()?.collecting(16).finish().ok()?;
    Known::search(&recipe, &listed, Some(Box::new(input)), &options(Engine::Fast)).finish().ok().map(drop)
}

/// The input is a checkpoint before compression and checksum, which no mutation would get past.
pub fn checkpoint(input: &[u8]) -> Option<()> {
    let _ = Checkpoint::from_bytes(input);
    let (head, planes) = split_checkpoint(input)?;
    let mut file = ZlibEncoder::new(head.to_vec(), Compression::none());
    file.write_all(planes).ok()?;
    let mut file = file.finish().ok()?;
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let checkpoint = Checkpoint::from_bytes(&file).ok()?;
    let size = Size::Radius(checkpoint.ring() + 40);
    let mut run = place::Run::resume(&checkpoint, size, &options(Engine::Fast)).ok()?;
    briefly(|| run.advance(100_000, &mut ()))
}

/// The two lines of text, and the rest.
pub fn split_checkpoint(file: &[u8]) -> Option<(&[u8], &[u8])> {
    Some(file.split_at((0..file.len()).filter(|&at| file[at] == b'\n').nth(1)? + 1))
}

pub fn certificate(input: &[u8]) -> Option<()> {
    let certificate = Certificate::from_json(input).ok()?;
    let written = certificate.to_json();
    assert_eq!(Certificate::from_json(written.as_bytes()).expect("a written certificate reads").to_json(), written);
    let mut verification = Verification::new(certificate, Replay::Own, &options(Engine::Fast)).ok()?;
    briefly(|| caracole::job::Job::advance(&mut verification, 100_000.into()))
}

/// A clock that gains ten milliseconds at each look, so that a slice is a few budgets long.
#[derive(Default)]
struct Hurried(std::cell::Cell<std::time::Duration>);

impl caracole_explorer::Clock for Hurried {
    fn now(&self) -> std::time::Duration {
        self.0.replace(self.0.get() + std::time::Duration::from_millis(10))
    }

    fn longest_slice(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

pub fn request(input: &[u8]) -> Option<()> {
    use caracole_explorer::{Explorer, Settings, Ticket};
    let explorer = Explorer::new(Settings {
        memory: 5 * MEMORY,
        workers: 4,
        parked: 12,
        opening: Default::default(),
        survey: None,
    });
    for (serial, order) in (1..).zip(serde_json::Deserializer::from_slice(input).into_iter::<serde_json::Value>()) {
        let reply =
            explorer.answer(Ticket { slot: 0, serial }, order.ok()?.to_string().as_bytes(), &Hurried::default());
        if reply[4..].starts_with(br#"{"status":"failed""#) {
            return None;
        }
    }
    Some(())
}
