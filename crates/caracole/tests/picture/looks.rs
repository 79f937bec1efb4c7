//! Looks and palettes.

use std::collections::{HashMap, HashSet};

use caracole::board::{Cell, Grid, Rect};
use caracole::picture::{Colour, Drawing, Format, Look, Palette, Portrait, Raster, Settings, draw};
use caracole::place::{Options, Run, Size};
use caracole::proof::Search;
use caracole::rule::PlacementRule;
use caracole::source::Source;

use crate::twin;

const SIX_KNIGHTS: &str = "knight knight knight knight knight knight";

fn settings(look: Look, width: u32) -> Settings {
    let mut settings = Settings::default();
    settings.look = look;
    settings.width = Some(width);
    settings.key = Some(false);
    settings
}

fn source(rule: &str) -> Source {
    Source::new(&rule.parse().unwrap(), &Options::default())
}

fn raster(source: &Source, radius: u64, settings: &Settings) -> Raster {
    Drawing::scene_of(source, Size::Radius(radius), settings).finish().unwrap().render().finish().unwrap()
}

/// The colours that each fill a twentieth of a picture.
fn main_colours(raster: &Raster) -> Vec<[u8; 4]> {
    let mut counts: HashMap<[u8; 4], usize> = HashMap::new();
    raster.rgba().as_chunks().0.iter().for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    counts.into_iter().filter(|&(_, count)| 80 * count > raster.rgba().len()).map(|(colour, _)| colour).collect()
}

#[test]
fn the_usual_look_shows_regions_that_an_average_hides_and_leaves_others_exact() {
    let six = source(SIX_KNIGHTS);
    let usual = raster(&six, 900, &settings(Look::Auto, 120));
    assert!(usual == raster(&six, 900, &settings(Look::Texture, 120)));
    assert!(main_colours(&usual).len() >= 4, "{:?}", main_colours(&usual));
    let two = source("knight knight");
    assert!(raster(&two, 900, &settings(Look::Auto, 120)) == raster(&two, 900, &settings(Look::Flat, 120)));
    assert_eq!(two.runs(), 2);
    let mut portrait = Portrait::thumbnail(six.rule(), 500, 96).unwrap();
    Run::new(six.rule(), Size::Radius(500)).unwrap().finish(&mut portrait).unwrap();
    assert!(main_colours(&portrait.raster().finish().unwrap()).iter().any(|pixel| pixel[0].abs_diff(pixel[2]) > 50));
}

#[test]
fn each_sparse_piece_shows_unless_the_look_or_the_scale_says_otherwise() {
    let queens = source("queen");
    let (rule, radius) = (queens.rule(), 600);
    let usual = raster(&queens, radius, &settings(Look::Auto, 300));
    let flat = raster(&queens, radius, &settings(Look::Flat, 300));
    for (cell, _) in twin::cells(rule, Size::Radius(radius)).into_iter().filter(|&(_, byte)| byte == 1) {
        let [x, y] = [600 + cell.x, 600 - cell.y].map(|at| (at * 300 / 1201) as u32);
        assert!(usual.pixel(x, y).rgba()[0] < 200 && flat.pixel(x, y).rgba()[0] > 220, "{cell}");
    }
    let mut exact = Settings::default();
    exact.scale = Some(1);
    assert_eq!(raster(&queens, radius, &exact).rgba().chunks(4).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn a_solid_region_keeps_its_colour_in_the_texture_look_on_every_board() {
    let mut checked = 0;
    for board in ["spiral", "diamond", "zigzag", "gnomon", "hilbert"] {
        let source = source(&format!("rule:knight,ferz:board={board}"));
        let rect = source.rule().board().bounds(255);
        let cells = twin::cells(source.rule(), Size::Radius(255));
        let order = twin::in_order(source.rule().board(), rect);
        // At 20 pixels the patches leave gaps.
        for width in [20, 100] {
            let drawn = raster(&source, 255, &settings(Look::Texture, width));
            for (x, y) in (0..width).flat_map(|x| (0..drawn.height()).map(move |y| (x, y))) {
                let middle = |pixel: u32| (2 * u64::from(pixel) + 1) * rect.width() / u64::from(2 * width);
                let cell = order[(middle(y).min(rect.height() - 1) * rect.width() + middle(x)) as usize];
                let reach = 6 + rect.width() as i64 / i64::from(width);
                let mut near =
                    (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| Cell::new(cell.x + dx, cell.y + dy)));
                if cells.contains_key(&cell) && near.all(|other| cells.get(&other) == cells.get(&cell)) {
                    assert_eq!(
                        drawn.pixel(x, y),
                        twin::colour(&Palette::default(), cells.get(&cell)),
                        "{board} {cell}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000);
}

#[test]
fn a_theorem_gives_the_textures_that_a_run_gives() {
    let played = source("knight ferz");
    let theorem = Search::new(played.rule(), 2000).unwrap().finish().unwrap();
    let mut settings = settings(Look::Texture, 60);
    settings.textures = Some(Default::default());
    let near = raster(&played, 3000, &settings);
    let far = raster(&source("knight ferz").with_theorem(theorem), 1_000_000_000_000, &settings);
    let agreeing = near.rgba().chunks(4).zip(far.rgba().chunks(4)).filter(|(a, b)| a == b).count();
    assert!(main_colours(&far).len() > 1 && agreeing > 60 * 60 * 8 / 10, "{agreeing}");
}

#[test]
fn the_lead_is_that_of_the_army_with_the_fewest_pieces_before_a_cell() {
    let mut random = fastrand::Rng::with_seed(5);
    let is_race = |rule: &PlacementRule| rule.armies() > 1 && rule.board().grid() == Grid::Square;
    for rule in twin::rules(&mut random).into_iter().filter(is_race) {
        let size = Size::Cells(2000);
        let cells = twin::cells(&rule, size);
        let mut placed = vec![0; rule.armies()];
        let mut leads = HashMap::new();
        for cell in (0..2000).map(|index| rule.board().cell(rule.board().first() + index).unwrap()) {
            let mut turns: Vec<_> =
                placed.iter().enumerate().map(|(army, pieces)| pieces * rule.armies() + army).collect();
            turns.sort_unstable();
            leads.insert(cell, (turns[0] % rule.armies(), (turns[1] - turns[0]) as f32 / rule.armies() as f32));
            usize::from(cells[&cell]).checked_sub(1).into_iter().for_each(|army| placed[army] += 1);
        }
        let rect = Rect::between(Cell::new(-9, -7), Cell::new(20, 16));
        let mut settings = settings(Look::Lead, 30);
        settings.crop = Some(rect);
        let order = twin::in_order(rule.board(), rect);
        let greatest = order.iter().filter_map(|cell| leads.get(cell)).map(|lead| lead.1).fold(1.0, f32::max);
        for (cell, pixel) in order.iter().zip(twin::decode(&draw(&rule, size, &settings, Format::Png).unwrap()).1) {
            let colour = |&(army, lead): &(usize, f32)| {
                Colour::WHITE.towards(settings.palette.army(army), (lead / greatest).sqrt())
            };
            assert_eq!(pixel, leads.get(cell).map_or(Colour::CLEAR, colour).rgba(), "{} {cell}", rule.name());
        }
    }
}

#[test]
fn an_outline_is_a_few_lines_that_run_along_the_borders() {
    let (rule, size) = ("knight knight".parse().unwrap(), Size::Radius(400));
    let svg = String::from_utf8(draw(&rule, size, &settings(Look::Outline, 801), Format::Svg).unwrap()).unwrap();
    assert!(!svg.contains("<image") && svg.len() < 50_000);
    let cells = twin::cells(&rule, size);
    let lines = svg.split("<polyline points=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let points: Vec<_> = lines.flat_map(|line| line.split(' ')).map(|point| point.split_once(',').unwrap()).collect();
    assert!(points.len() > 20);
    for (x, y) in points {
        let cell = Cell::new(x.parse::<f32>().unwrap() as i64 - 400, 400 - y.parse::<f32>().unwrap() as i64);
        let near = (-15..=15).flat_map(|dx| (-15..=15).map(move |dy| Cell::new(cell.x + dx, cell.y + dy)));
        assert!(near.map(|cell| cells.get(&cell)).collect::<HashSet<_>>().len() > 1, "{cell}");
    }
}

/// Full protanopia, deuteranopia and tritanopia in linear light, from Machado, Oliveira and Fernandes (2009).
const BLINDNESSES: [[[f64; 3]; 3]; 3] = [
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
];

/// CIELAB, in which a difference of about 2 can just be seen, and one of 10 is plain.
fn lab(colour: Colour, eye: &[[f64; 3]; 3]) -> [f64; 3] {
    const XYZ: [[f64; 3]; 3] = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let times = |matrix: &[[f64; 3]; 3], light: [f64; 3]| {
        matrix.map(|row| row.iter().zip(light).map(|(a, b)| a * b).sum::<f64>().clamp(0.0, 1.0))
    };
    let seen = times(eye, std::array::from_fn(|channel| twin::linear(colour.rgba()[channel])));
    let [x, y, z] = times(&XYZ, seen).map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn colour_blind_readers_can_tell_the_first_eight_armies_and_the_empty_cells_apart() {
    let palette = Palette::default();
    let colours: Vec<_> = (0..8).map(|army| palette.army(army)).chain([palette.empty]).collect();
    for eye in &BLINDNESSES {
        for (number, &one) in colours.iter().enumerate() {
            for &other in &colours[..number] {
                let distance =
                    lab(one, eye).iter().zip(lab(other, eye)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
                assert!(distance > 12.0, "{one} and {other} differ by {distance:.1} under {eye:?}");
            }
        }
    }
}
