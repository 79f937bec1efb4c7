use std::collections::HashMap;

use caracole::Status;
use caracole::board::{Cell, Rect};
use caracole::picture::{Overview, Palette, Window};
use caracole::place::{Run, Size};
use caracole::rule::PlacementRule;

use crate::twin;

fn check_window(rule: &PlacementRule, size: Size, rect: Rect) {
    let (cells, mut window) = (twin::cells(rule, size), Window::new(rule, rect).unwrap());
    let mut run = Run::new(rule, size).unwrap();
    if run.advance(200_000, &mut window).unwrap() == Status::Running {
        // Reading part-way must not disturb it.
        window.bytes();
        run.finish(&mut window).unwrap();
    }
    let byte = |cell| cells.get(cell).copied().unwrap_or(Window::OUTSIDE);
    let expected: Vec<u8> = twin::in_order(rule.board(), rect).iter().map(byte).collect();
    assert!(window.bytes() == expected, "{} {size:?} {rect:?}", rule.name());
}

#[test]
fn a_window_holds_every_cell_on_every_board() {
    let mut random = fastrand::Rng::with_seed(1);
    for rule in [twin::rules(&mut random), twin::rules(&mut random)].concat() {
        check_window(&rule, twin::size(&mut random, &rule), twin::rect(&mut random));
    }
}

#[test]
fn a_window_holds_solid_tiles_and_crops_off_the_origin() {
    let rule = "knight ferz".parse().unwrap();
    check_window(&rule, Size::Radius(260), rule.board().bounds(260));
    check_window(&rule, Size::Radius(260), Rect::between(Cell::new(33, -300), Cell::new(225, -70)));
}

/// Spreads each cell's red light over the four nearest pixels.
fn tent(cells: &HashMap<Cell, u8>, rule: &PlacementRule, rect: Rect, size: (u32, u32)) -> Vec<(f64, f64)> {
    let (palette, width) = (Palette::default(), rect.width() as usize);
    let mut pixels = vec![(0.0, 0.0); (size.0 * size.1) as usize];
    let shares = |cell: usize, cells: u64, pixels: u32| {
        let place = (cell as f64 + 0.5) * f64::from(pixels) / cells as f64 - 0.5;
        let (before, part) = (place.floor() as i64, place - place.floor());
        [(before, 1.0 - part), (before + 1, part)]
            .map(|(at, share)| (at.clamp(0, i64::from(pixels) - 1) as usize, share))
    };
    for (at, cell) in twin::in_order(rule.board(), rect).iter().enumerate().filter(|(_, cell)| cells.contains_key(cell))
    {
        let red = twin::linear(twin::colour(&palette, cells.get(cell)).rgba()[0]);
        for (x, across) in shares(at % width, rect.width(), size.0) {
            for (y, down) in shares(at / width, rect.height(), size.1) {
                let pixel = &mut pixels[y * size.0 as usize + x];
                *pixel = (pixel.0 + red * across * down, pixel.1 + across * down);
            }
        }
    }
    pixels
}

fn check_overview(rule: &PlacementRule, size: Size, rect: Rect, pixels: (u32, u32), tolerance: f64) {
    let mut overview = Overview::new(rule, rect, pixels, &Palette::default()).unwrap();
    let mut run = Run::new(rule, size).unwrap();
    let _ = run.advance(200_000, &mut overview).unwrap();
    overview.raster().unwrap();
    run.finish(&mut overview).unwrap();
    let raster = overview.raster().unwrap();
    let full = (rect.width() * rect.height()) as f64 / f64::from(pixels.0 * pixels.1);
    for (pixel, (red, cover)) in raster.rgba().chunks(4).zip(tent(&twin::cells(rule, size), rule, rect, pixels)) {
        let case = || format!("{} {size:?} {rect:?} {pixels:?}: {pixel:?}, not {}", rule.name(), red / cover);
        if cover > 0.85 * full {
            assert!(pixel[3] == 255 && (twin::linear(pixel[0]) - red / cover).abs() < tolerance, "{}", case());
        } else if cover == 0.0 {
            assert_eq!(pixel[3], 0, "{}", case());
        }
    }
}

#[test]
fn an_overview_is_the_tent_filter_on_every_board() {
    let mut random = fastrand::Rng::with_seed(2);
    for rule in [twin::rules(&mut random), twin::rules(&mut random)].concat() {
        let (size, rect) = (twin::size(&mut random, &rule), twin::rect(&mut random));
        let pixels = (random.u32(1..=rect.width() as u32), random.u32(1..=rect.height() as u32));
        // Slanted lines are weighed at the centre of mass of each part, which is not quite the same.
        let slanted = ["diamond", "hex", "antidiagonal", "zigzag"].contains(&rule.board().name());
        check_overview(&rule, size, rect, pixels, if slanted { 0.09 } else { 0.006 });
    }
}

#[test]
fn an_overview_skips_solid_stretches_without_changing_a_pixel() {
    let rule = "rule:knight,ferz:board=shells".parse().unwrap();
    for (rect, pixels) in [((0, 2290, 2300, 2300), (77, 3)), ((2290, 0, 2300, 2300), (4, 613))] {
        let rect = Rect::between(Cell::new(rect.0, rect.1), Cell::new(rect.2, rect.3));
        let mut window = Window::new(&rule, rect).unwrap();
        let mut overview = Overview::new(&rule, rect, pixels, &Palette::default()).unwrap();
        Run::new(&rule, Size::Radius(2300)).unwrap().finish(&mut (&mut window, &mut overview)).unwrap();
        let cells = twin::in_order(rule.board(), rect).into_iter().zip(window.bytes()).collect();
        for (pixel, (red, cover)) in overview.raster().unwrap().rgba().chunks(4).zip(tent(&cells, &rule, rect, pixels))
        {
            assert!((twin::linear(pixel[0]) - red / cover).abs() < 0.006);
        }
    }
}

#[test]
fn textures_average_to_an_even_colour() {
    // Two ferzes fill the board with a texture of period 2, and the lone knight with ones of period 6 at most.
    for (rule, widths) in [("ferz ferz", [93, 61, 49, 23]), ("knight", [31, 29, 23, 17])] {
        let (rule, rect) = (rule.parse().unwrap(), Rect::between(Cell::new(30, 30), Cell::new(229, 229)));
        for width in widths {
            let mut overview = Overview::new(&rule, rect, (width, width), &Palette::default()).unwrap();
            Run::new(&rule, Size::Radius(229)).unwrap().finish(&mut overview).unwrap();
            let raster = overview.raster().unwrap();
            let reds: Vec<u8> = (width / 2..width - 1).map(|x| raster.pixel(x, width - 3).rgba()[0]).collect();
            assert!(reds.iter().max().unwrap() - reds.iter().min().unwrap() <= 4, "{width}: {reds:?}");
        }
    }
}

#[test]
fn sinks_refuse_what_they_cannot_hold() {
    let rule: PlacementRule = "knight".parse().unwrap();
    assert!(Window::new(&rule, rule.board().bounds(40_000)).is_err());
    assert!(Window::new(&rule, Rect::between(Cell::new(i64::MAX, 0), Cell::new(i64::MAX, 1))).is_err());
    for size in [(0, 5), (22, 5)] {
        assert!(Overview::new(&rule, rule.board().bounds(10), size, &Palette::default()).is_err());
    }
}
