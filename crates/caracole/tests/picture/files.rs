use std::collections::HashMap;

use caracole::board::{Cell, Grid};
use caracole::picture::{Colour, Drawing, Format, Layout, Look, Settings, Window, draw, write_npy};
use caracole::place::{Options, Size};
use caracole::rule::PlacementRule;
use caracole::source::Source;

use crate::twin;

fn flat() -> Settings {
    let mut settings = Settings::default();
    settings.look = Look::Flat;
    settings
}

fn source(rule: &PlacementRule) -> Source {
    Source::new(rule, &Options::default())
}

#[test]
fn every_pixel_of_a_png_is_its_cell() {
    let mut random = fastrand::Rng::with_seed(3);
    for rule in twin::rules(&mut random).into_iter().filter(|rule| rule.board().grid() == Grid::Square) {
        let (size, rect, scale) = (twin::size(&mut random, &rule), twin::rect(&mut random), random.u32(0..4).max(1));
        let mut settings = flat();
        (settings.crop, settings.scale, settings.memory) = (Some(rect), Some(scale), 20_000);
        settings.palette.empty = if random.bool() { Colour::CLEAR } else { Colour::WHITE };
        let (width, pixels) = twin::decode(&draw(&rule, size, &settings, Format::Png).unwrap());
        let (cells, order) = (twin::cells(&rule, size), twin::in_order(rule.board(), rect));
        assert_eq!(pixels.len(), order.len() * (scale * scale) as usize);
        for (at, pixel) in (0..).zip(pixels) {
            let cell = order[(at / width / scale * (width / scale) + at % width / scale) as usize];
            let unreached = matches!(size, Size::Pieces(_)) && !cells.contains_key(&cell);
            let expected = twin::colour(&settings.palette, cells.get(&cell)).rgba();
            assert!(
                pixel == expected || (unreached && pixel == settings.palette.undecided.rgba()),
                "{} {cell}",
                rule.name()
            );
        }
    }
}

#[test]
fn strips_never_change_a_picture() {
    for (rule, width) in
        [("knight zebra", 150), ("knight zebra", 700), ("rule:0.1,1.2:board=hex", 170), ("rule:0.1,1.2:board=hex", 900)]
    {
        let (rule, mut settings) = (rule.parse().unwrap(), flat());
        settings.width = Some(width);
        let whole = twin::decode(&draw(&rule, Size::Radius(100), &settings, Format::Png).unwrap()).1;
        settings.memory = if width < 200 { 220_000 } else { 6000 };
        let source = source(&rule);
        let scene = Drawing::scene_of(&source, Size::Radius(100), &settings).finish().unwrap();
        let strips = twin::decode(&scene.to_bytes(Format::Png).unwrap()).1;
        assert!(source.runs() > 1);
        assert_eq!(whole.len(), strips.len());
        assert!(whole.as_flattened().iter().zip(strips.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1), "{width}");
    }
}

#[test]
fn hexagons_and_stretched_squares_have_their_colour_at_their_centre() {
    for (rule, width) in [("rule:0.1,1.1,1.2:board=hex", 610), ("rule:knight,zebra:board=diamond", 333)] {
        let (rule, mut settings): (PlacementRule, _) = (rule.parse().unwrap(), flat());
        settings.width = Some(width);
        let (cells, (_, pixels)) = (
            twin::cells(&rule, Size::Radius(30)),
            twin::decode(&draw(&rule, Size::Radius(30), &settings, Format::Png).unwrap()),
        );
        let layout = Layout::of(rule.board(), cells.keys().copied()).fitted(width);
        for (&cell, byte) in &cells {
            let (x, y) = layout.centre(cell);
            assert_eq!(
                pixels[y as usize * width as usize + x as usize],
                twin::colour(&settings.palette, Some(byte)).rgba()
            );
        }
    }
}

#[test]
fn shades_follow_the_rank_of_each_piece() {
    for rule in ["knight zebra", "knight ferz wazir knight"] {
        let (rule, mut settings): (PlacementRule, _) = (rule.parse().unwrap(), flat());
        (settings.shade_by_turn, settings.scale) = (true, Some(1));
        let (cells, rect) = (twin::cells(&rule, Size::Radius(70)), rule.board().bounds(70));
        let pixels = twin::decode(&draw(&rule, Size::Radius(70), &settings, Format::Png).unwrap()).1;
        let drawn: HashMap<Cell, [u8; 4]> = twin::in_order(rule.board(), rect).into_iter().zip(pixels).collect();
        let in_turn = (0..cells.len() as u128).map(|label| rule.board().cell(label).unwrap());
        let pieces =
            |army: usize| in_turn.clone().filter(|cell| usize::from(cells[cell]) == army + 1).collect::<Vec<_>>();
        let rounds = (0..rule.armies()).map(|army| pieces(army).len()).max().unwrap();
        for army in 0..rule.armies() {
            for (round, cell) in pieces(army).iter().enumerate() {
                let shade = (round * 4096 / rounds).isqrt() as f32 / 63.0;
                assert_eq!(
                    drawn[cell],
                    settings.palette.army(army).towards(Colour::WHITE, 0.72 * (1.0 - shade)).rgba()
                );
            }
        }
    }
}

#[test]
fn a_frame_shows_the_pieces_of_its_rounds_within_the_size() {
    let (rule, mut settings): (PlacementRule, _) = ("knight zebra".parse().unwrap(), flat());
    settings.scale = Some(1);
    let drawing = Drawing::plan(&source(&rule), Size::Cells(150), &settings).finish().unwrap();
    for rounds in [1, 20, 55, 400] {
        let (raster, cells) = (
            drawing.after(rounds).scene().finish().unwrap().render().finish().unwrap(),
            twin::cells(&rule, Size::Pieces(rounds)),
        );
        for (pixel, cell) in raster.rgba().chunks(4).zip(twin::in_order(rule.board(), rule.board().bounds(6))) {
            let byte = (rule.board().label(cell) < Some(150)).then(|| cells.get(&cell).unwrap_or(&Window::UNDECIDED));
            assert_eq!(pixel, twin::colour(&settings.palette, byte).rgba(), "{rounds} {cell}");
        }
    }
}

#[test]
fn an_array_is_the_same_in_strips() {
    for rule in ["knight zebra", "rule:knight,zebra:board=zigzag"] {
        let rule: PlacementRule = rule.parse().unwrap();
        let mut options = Options::default();
        options.memory = 1_000_000;
        let source = Source::new(&rule, &options);
        let mut file = Vec::new();
        let rect = caracole::board::Rect::between(Cell::new(-9000, -90), Cell::new(9000, 90));
        write_npy(&source, Size::Radius(90), Some(rect), &mut file).finish().unwrap();
        assert!(source.runs() > 1);
        let (cells, order) = (twin::cells(&rule, Size::Radius(90)), twin::in_order(rule.board(), rect));
        assert!(file[128..] == order.iter().map(|cell| cells.get(cell).copied().unwrap_or(255)).collect::<Vec<_>>());
    }
}

#[test]
fn a_pyramid_holds_the_picture_and_keeps_its_light_on_every_level() {
    let (rule, mut settings): (PlacementRule, _) = ("knight ferz".parse().unwrap(), flat());
    (settings.scale, settings.memory) = (Some(4), 6000);
    let drawing = Drawing::scene_of(&source(&rule), Size::Radius(140), &settings).finish().unwrap();
    let (whole, mut tiles) = (drawing.render().finish().unwrap(), HashMap::new());
    let mut store = |path: &str, file: &[u8]| {
        assert!(tiles.insert(path.to_owned(), twin::decode(file)).is_none());
        Ok(())
    };
    drawing.write_tiles(&mut store).finish().unwrap();
    assert!(drawing.descriptor().contains(r#"<Size Width="1124" Height="1124"/>"#));
    assert_eq!(tiles.len(), 25 + 9 + 4 + 9);
    let pixel = |level: u32, x: u32, y: u32| {
        let (width, pixels) = &tiles[&format!("{level}/{}_{}.png", x / 256, y / 256)];
        pixels[(y % 256 * width + x % 256) as usize]
    };
    assert!((0..1124).step_by(3).all(|y| (0..1124).step_by(3).all(|x| pixel(11, x, y) == whole.pixel(x, y).rgba())));
    for (x, y) in (1..561).step_by(7).flat_map(|x| [1, 127, 128, 255, 256, 560].map(|y| (x, y))) {
        let weight = |at: u32| [0.125, 0.375, 0.375, 0.125][at as usize];
        let light = |at: u32| {
            weight(at % 4) * weight(at / 4) * twin::linear(pixel(11, 2 * x - 1 + at % 4, 2 * y - 1 + at / 4)[0])
        };
        assert!((twin::linear(pixel(10, x, y)[0]) - (0..16).map(light).sum::<f64>()).abs() < 0.006);
    }
    assert_eq!(tiles["0/0_0.png"].1.len(), 1);
}
