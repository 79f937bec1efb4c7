//! A contact sheet: thumbnails in a grid, each over its name and caption.

use std::io::Cursor;

use caracole::picture::{Colour, Metadata, Portrait, Raster, Scene, Style, Text};
use caracole::place::{Options, Size};
use caracole::source::Source;
use caracole::{Claim, Memory, Result, Script};

use super::{Rows, title};
use crate::Row;

const MOST_RULES: u64 = 2500;

/// This leaves room for a name. A smaller thumbnail is drawn again at this size, since enlarging would blur it.
const LEAST_SIDE: u32 = 192;
/// No more cells are played for that, in all. A thumbnail that would cost too many keeps its size.
const MOST_CELLS: u128 = 2_000_000_000;
const GAP: u32 = 16;
const LINE: f32 = 15.0;
const NAME_SIZE: f32 = 12.0;

/// The sheet, and the memory that its thumbnails hold.
pub(super) async fn draw(rows: &mut Rows<'_>, memory: &Memory) -> Result<(Scene, Claim)> {
    rows.check_pictures("contact sheet", MOST_RULES)?;
    let count = rows.len();
    let side = rows.survey.stated().thumbnail.unwrap_or(0).max(LEAST_SIDE);
    let each = 4 * u64::from(side).pow(2);
    let held =
        memory.reserve(count * each, "the sheet").map_err(|error| error.at_most("limit", memory.room() / each))?;
    let columns = columns(count as u32);
    let pitch = (side + GAP, side + 3 * LINE as u32 + GAP / 2);
    let mut scene = Scene::new(GAP + columns * pitch.0, GAP + (count as u32).div_ceil(columns) * pitch.1)?;
    scene.metadata = Metadata::new(rows.survey.stated().description());
    for place in 0.. {
        let Some(row) = rows.next().await? else { break };
        let corner = ((GAP + place % columns * pitch.0) as f32, (GAP + place / columns * pitch.1) as f32);
        let stored = rows.survey.thumbnail(row.number)?;
        if let Some(png) = stored {
            let raster = rows.pace.run(sharp(&row, &png, side, MOST_CELLS / u128::from(count), memory)).await?;
            draw_thumbnail(&mut scene, corner, side, row.radius, raster);
        }
        draw_card(&mut scene, corner, side as f32, &row);
    }
    Ok((scene, held))
}

/// A little wider than tall, with a full last row if that is possible.
fn columns(count: u32) -> u32 {
    let least = (count - 1).isqrt() + 1;
    (least..=least * 3 / 2).find(|&columns| count.is_multiple_of(columns)).unwrap_or(least)
}

/// The job that gives a row's thumbnail, drawn again if it is smaller than `side` and the run is cheap enough.
fn sharp<'a>(row: &'a Row, png: &'a [u8], side: u32, most_cells: u128, memory: &Memory) -> Script<'a, Raster> {
    let mut options = Options::default();
    options.memory = memory.room();
    Script::new(|pace| async move {
        let damaged = || bad_input!("the thumbnail of {} is damaged; survey that rule again", row.rule);
        let stored = decode(png).ok_or_else(damaged)?;
        let Ok(rule) = row.rule.parse() else { return Ok(stored) };
        let source = Source::new(&rule, &options);
        let size = Size::Radius(row.radius);
        let is_cheap = source.rule().board().cells_within(row.radius) <= most_cells && source.check(size).is_ok();
        if stored.width().max(stored.height()) >= side || !is_cheap {
            return Ok(stored);
        }
        let mut portrait = Portrait::thumbnail(source.rule(), row.radius, side)?;
        pace.run(source.play(size, None, &mut portrait)).await?;
        pace.run(portrait.raster()).await
    })
}

fn draw_thumbnail(scene: &mut Scene, corner: (f32, f32), side: u32, radius: u64, raster: Raster) {
    // Only one with a pixel for each cell stays sharp when it is enlarged.
    let longer = raster.width().max(raster.height());
    let scale = if u64::from(longer) > 2 * radius { (side / longer).max(1) } else { 1 };
    let size = (raster.width() * scale, raster.height() * scale);
    let inset = |length: u32| (side.saturating_sub(length) / 2) as f32;
    scene.raster((corner.0 + inset(size.0), corner.1 + inset(size.1)), (size.0 as f32, size.1 as f32), raster);
}

fn draw_card(scene: &mut Scene, corner: (f32, f32), side: f32, row: &Row) {
    scene.rect((corner.0 - 0.5, corner.1 - 0.5), (side + 1.0, side + 1.0), Style::stroke(Colour::FAINT, 1.0));
    let line = |number: f32| (corner.0 + side / 2.0, corner.1 + side + LINE * number - 4.0);
    let room = side + GAP as f32 / 2.0;
    let name = wrapped(title(row), room).into_iter().map(|part| Text::new(part, NAME_SIZE));
    for (number, text) in (1..).zip(name.chain([Text::new(row.caption(), 11.0).coloured(Colour::MUTED)])) {
        scene.text(line(number as f32), text.within(room));
    }
}

/// A name that is too long for one line breaks after the comma or colon nearest to its middle.
fn wrapped(name: &str, room: f32) -> Vec<&str> {
    let breaks = name.match_indices([',', ':']).map(|(at, _)| at + 1);
    match breaks.min_by_key(|at| at.abs_diff(name.len() / 2)) {
        Some(at) if Text::new(name, NAME_SIZE).width() > room => vec![&name[..at], &name[at..]],
        _ => vec![name],
    }
}

fn decode(file: &[u8]) -> Option<Raster> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    let (width, height) = reader.info().size();
    let mut raster = Raster::new(width, height, Colour::CLEAR).ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut bytes).ok().filter(|frame| frame.color_type == png::ColorType::Rgba)?;
    for (place, &[red, green, blue, opacity]) in (0..).zip(bytes.as_chunks().0) {
        let on_white =
            Colour::WHITE.towards(Colour::hex(u32::from_be_bytes([0, red, green, blue])), f32::from(opacity) / 255.0);
        raster.set(place % width, place / width, on_white);
    }
    Some(raster)
}
