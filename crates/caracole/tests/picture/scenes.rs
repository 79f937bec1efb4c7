use std::io::Cursor;

use caracole::picture::{
    Colour, Film, FilmFormat, FilmSettings, Format, Mark, Metadata, Palette, Plot, Raster, Scene, Series, Text,
};

use crate::twin;

#[test]
fn a_png_of_many_strips_reads_back() {
    let (mut random, mut raster) = (fastrand::Rng::with_seed(4), Raster::new(700, 650, Colour::CLEAR).unwrap());
    for at in 0..700 * 600 {
        raster.set(at % 700, at / 700, Colour::hex(random.u32(..)));
    }
    let mut file = Vec::new();
    raster.write_png(&Metadata::new("règle"), &mut file).unwrap();
    assert!(twin::decode(&file).1.as_flattened() == raster.rgba());
}

#[test]
fn text_stays_text_in_svg() {
    let mut scene = Scene::new(100, 20).unwrap();
    scene.metadata = Metadata::new("a<b & c");
    scene.text((50.0, 10.0), Text::new("</svg><script>", 10.0));
    let svg = String::from_utf8(scene.to_bytes(Format::Svg).unwrap()).unwrap();
    assert!(svg.contains("<title>a&lt;b &amp; c</title>") && svg.contains(">&lt;/svg&gt;&lt;script&gt;</text>"));
}

#[test]
fn the_frames_of_an_animation_read_back() {
    let source = caracole::source::Source::new(&"knight zebra".parse().unwrap(), &Default::default());
    let mut settings = caracole::picture::Settings::default();
    settings.scale = Some(1);
    let mut timing = FilmSettings::default();
    timing.frames = Some(60);
    let mut film = Film::of_growth(&source, caracole::place::Size::Radius(4), &settings, timing).finish().unwrap();
    let mut frames = Vec::new();
    film.shoot(&mut |_, frame, _| {
        frames.push(frame);
        Ok(())
    })
    .finish()
    .unwrap();
    assert!(frames[0] != frames[59] && frames.windows(2).any(|pair| pair[0] == pair[1]));
    let mut file = Vec::new();
    film.write(FilmFormat::Apng, &mut file).finish().unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let (mut shown, mut part) = ([0; 9 * 9 * 4], [0; 9 * 9 * 4]);
    for expected in frames {
        let stride = reader.next_frame(&mut part).unwrap().line_size;
        let control = reader.info().frame_control.unwrap();
        for (y, row) in (control.y_offset..).zip(part.chunks(stride).take(control.height as usize)) {
            shown[4 * (9 * y + control.x_offset) as usize..][..stride].copy_from_slice(row);
        }
        assert_eq!(shown, expected.rgba());
    }
}

#[test]
fn a_long_plot_stays_small_and_keeps_its_one_spike() {
    for mark in [Mark::Points, Mark::Line] {
        let points = (0..200_000).map(|n| (f64::from(n), f64::from(n == 77_777))).collect();
        let (mut plot, red) = (Plot::new("", "", ""), Colour::hex(0xff0000));
        plot.series.push(Series::new("", red, mark, points));
        let scene = plot.scene(Plot::WIDTH).unwrap();
        assert!(scene.to_bytes(Format::Svg).unwrap().len() < 100_000);
        let upper = scene.render().finish().unwrap().rgba()[..4 * 1200 * 100].to_vec();
        assert!(upper.chunks(4).any(|pixel| pixel[0] > 240 && pixel[1] < 140));
    }
}

#[test]
fn every_kind_of_cell_has_its_own_colour() {
    let palette = Palette::with_colours(&["sky", "rgb(1, 2, 3)"]).unwrap();
    assert_eq!((palette.army(0), palette.army(1)), (Palette::default().army(5), Colour::hex(0x010203)));
    let palette = Palette::default();
    let colours = (0..32).map(|army| palette.army(army)).chain([palette.empty, palette.undecided]);
    assert_eq!(colours.collect::<std::collections::HashSet<_>>().len(), 34);
    assert!(Palette::with_colours(&["blak"]).unwrap_err().to_string().contains("blak"));
}
