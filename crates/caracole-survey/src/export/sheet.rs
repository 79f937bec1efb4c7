//! A contact sheet: thumbnails in a grid, each over its name and caption.

use std::io::Cursor;

use caracole::picture::{Colour, Metadata, Raster, Scene, Style, Text};
use caracole::{Claim, Memory, Result};

use super::{Rows, title};
use crate::Row;

const MOST_RULES: u64 = 2500;

/// Smaller thumbnails are enlarged by a whole factor to at least this, which leaves room for a name.
const LEAST_SIDE: u32 = 160;
const GAP: u32 = 16;
const LINE: f32 = 15.0;
const NAME_SIZE: f32 = 12.0;

/// The sheet, and the memory that its thumbnails hold.
pub(super) async fn draw(rows: &mut Rows<'_>, memory: &Memory) -> Result<(Scene, Claim)> {
    rows.check_pictures("contact sheet", MOST_RULES)?;
    let count = rows.len();
    let thumbnail = rows.survey.stated().thumbnail.unwrap_or(LEAST_SIDE).max(1);
    let each = 4 * u64::from(thumbnail).pow(2);
    let held =
        memory.reserve(count * each, "the sheet").map_err(|error| error.at_most("limit", memory.room() / each))?;
    let side = thumbnail * LEAST_SIDE.div_ceil(thumbnail);
    let columns = columns(count as u32);
    let pitch = (side + GAP, side + 3 * LINE as u32 + GAP / 2);
    let mut scene = Scene::new(GAP + columns * pitch.0, GAP + (count as u32).div_ceil(columns) * pitch.1)?;
    scene.metadata = Metadata::new(rows.survey.stated().description());
    for place in 0.. {
        let Some(row) = rows.next().await? else { break };
        let corner = ((GAP + place % columns * pitch.0) as f32, (GAP + place / columns * pitch.1) as f32);
        draw_card(&mut scene, corner, side as f32, &row, rows.survey.thumbnail(row.number)?)?;
    }
    Ok((scene, held))
}

/// A little wider than tall, with a full last row if that is possible.
fn columns(count: u32) -> u32 {
    let least = (count - 1).isqrt() + 1;
    (least..=least * 3 / 2).find(|&columns| count.is_multiple_of(columns)).unwrap_or(least)
}

fn draw_card(scene: &mut Scene, corner: (f32, f32), side: f32, row: &Row, png: Option<Vec<u8>>) -> Result<()> {
    if let Some(png) = png {
        let damaged = || bad_input!("the thumbnail of {} is damaged; survey that rule again", row.rule);
        let raster = decode(&png).ok_or_else(damaged)?;
        let scale = side / raster.width().max(raster.height()) as f32;
        let size = (raster.width() as f32 * scale, raster.height() as f32 * scale);
        scene.raster((corner.0 + (side - size.0) / 2.0, corner.1 + (side - size.1) / 2.0), size, raster);
    }
    scene.rect((corner.0 - 0.5, corner.1 - 0.5), (side + 1.0, side + 1.0), Style::stroke(Colour::FAINT, 1.0));
    let line = |number: f32| (corner.0 + side / 2.0, corner.1 + side + LINE * number - 4.0);
    let room = side + GAP as f32 / 2.0;
    let name = wrapped(title(row), room).into_iter().map(|part| Text::new(part, NAME_SIZE));
    for (number, text) in (1..).zip(name.chain([Text::new(row.caption(), 11.0).coloured(Colour::MUTED)])) {
        scene.text(line(number as f32), text.within(room));
    }
    Ok(())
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
