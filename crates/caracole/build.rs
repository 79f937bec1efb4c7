//! Takes the letters that pictures need out of DejaVu Sans. The whole font would be a sixth of the explorer's page.

use std::fmt::Write;
use std::path::Path;

use ttf_parser::{Face, OutlineBuilder};

/// The steps of an outline, as the source of `picture/font.rs` would write them.
struct Steps(String);

impl OutlineBuilder for Steps {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("Move({x:?}, {y:?}),");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("Line({x:?}, {y:?}),");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Curve({x1:?}, {y1:?}, {x:?}, {y:?}),");
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType has no cubic curves");
    }

    fn close(&mut self) {
        self.0 += "Close,";
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let face = Face::parse(dejavu::sans::regular(), 0)?;
    let letters = [' '..='~', '¡'..='ÿ', '‐'..='…', '♔'..='♟', '\u{fffd}'..='\u{fffd}'].into_iter().flatten();
    let mut source = format!("const UNITS_AN_EM: f32 = {}.0;\nconst GLYPHS: &[Glyph] = &[\n", face.units_per_em());
    for (letter, glyph) in letters.filter_map(|letter| Some((letter, face.glyph_index(letter)?))) {
        let mut steps = Steps(String::new());
        face.outline_glyph(glyph, &mut steps);
        let advance = face.glyph_hor_advance(glyph).unwrap_or(0);
        writeln!(source, "Glyph {{ letter: {letter:?}, advance: {advance}.0, steps: &[{}] }},", steps.0)?;
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("glyphs.rs"), source + "];\n")?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
