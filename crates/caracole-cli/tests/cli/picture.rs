//! The picture files of `caracole place`.

use std::io::Cursor;

use crate::support::Shell;

const BLACK: [u8; 4] = [0x11, 0x11, 0x14, 255];
const RED: [u8; 4] = [0xe0, 0x30, 0x1e, 255];

struct Png {
    info: png::Info<'static>,
    pixels: Vec<u8>,
}

impl Png {
    fn read(shell: &Shell, name: &str) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(shell.read(name)));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        Self { info: reader.info().clone(), pixels }
    }

    fn pixels(&self) -> &[[u8; 4]] {
        self.pixels.as_chunks().0
    }

    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels()[(y * self.info.width + x) as usize]
    }
}

#[test]
fn the_famous_picture_is_red_above_and_black_below_in_under_a_megabyte() {
    let shell = Shell::new();
    shell.ok("place knight knight --radius 4000 -o knights.png");
    assert!(shell.read("knights.png").len() < 1_000_000);
    let png = Png::read(&shell, "knights.png");
    assert_eq!((png.info.size(), png.at(2000, 500), png.at(2000, 7500)), ((8001, 8001), RED, BLACK));
    assert_eq!(png.pixels().iter().filter(|&&pixel| pixel == BLACK).count(), 31_792_670);
    assert!(png.info.uncompressed_latin1_text.iter().any(|chunk| chunk.text == "rule:knight,knight"));
}

#[test]
fn flags_set_the_size_the_colours_and_the_print_width() {
    let shell = Shell::new();
    let report =
        shell.json("place knight knight --radius 50 --scale 3 --colors navy --transparent --print-width 3in -o a.png");
    let png = Png::read(&shell, "a.png");
    assert_eq!((png.info.size(), png.at(151, 151), png.at(154, 151)), ((303, 303), [0, 0, 128, 255], RED));
    assert_eq!(png.pixels().iter().filter(|pixel| pixel[3] == 0).count() as u64, 9 * report["empty"].as_u64().unwrap());
    assert_eq!(png.info.pixel_dims.unwrap().xppu, (101.0_f64 / 0.0254).round() as u32);
    shell.ok("place knight knight --radius 500 --print-width 2in --dpi 100 -o b.png");
    assert_eq!(Png::read(&shell, "b.png").info.size(), (200, 200));
}

#[test]
fn a_small_board_shows_labels_pieces_attacks_and_cursors() {
    let shell = Shell::new();
    let count = |flags: &str, tag: &str| {
        shell.ok(&format!("place knight {flags} -o a.svg"));
        String::from_utf8(shell.read("a.svg")).unwrap().matches(tag).count()
    };
    assert_eq!([count("--radius 6", "<circle"), count("--radius 6", "<text")], [53, 169]);
    assert_eq!(count("--radius 6 --no-labels", "<text"), 0);
    assert_eq!(count("--pieces 1 --attacked", "<polyline"), 2 * 8);
    assert_eq!(count("--pieces 5 --cursors", "<polygon"), 1);
    assert_eq!(count("--radius 100", "<image"), 1);
}

#[test]
fn an_animation_ends_on_the_still_picture() {
    let shell = Shell::new();
    let job = "place knight zebra --radius 30 --scale 2";
    for output in ["still.png", "frame-%02d.png --frames 3", "film.apng --frames 7"] {
        shell.ok(&format!("{job} -o {output}"));
    }
    let pieces = |name| Png::read(&shell, name).pixels().iter().filter(|&&pixel| pixel == RED).count();
    assert!(0 < pieces("frame-01.png") && pieces("frame-01.png") < pieces("frame-02.png"));
    assert!(Png::read(&shell, "frame-03.png").pixels == Png::read(&shell, "still.png").pixels);
    assert_eq!(Png::read(&shell, "film.apng").info.animation_control.unwrap().num_frames, 7);
}

#[test]
fn a_pyramid_replaces_only_a_pyramid() {
    let shell = Shell::new();
    shell.ok("place knight knight --radius 150 --scale 1 -o board.dzi");
    assert_eq!(Png::read(&shell, "board_files/9/1_0.png").info.size(), (45, 256));
    shell.ok("place knight knight --radius 50 --scale 1 -o board.dzi");
    assert!(!shell.path("board_files/9").exists() && shell.path("board_files/7/0_0.png").exists());
    shell.write("board_files/7/notes.txt", "mine");
    shell.refuses("place knight knight --radius 50 -o board.dzi", "not a folder of tiles");
}

#[test]
fn only_a_terminal_or_a_request_gets_a_preview() {
    let shell = Shell::new();
    assert!(!shell.ok("place knight knight --radius 300").contains('▀'));
    assert_eq!(shell.ok("place knight knight --radius 300 --preview").matches('▀').count(), 56 * 28);
}

#[test]
fn a_print_size_is_reported_and_a_coarse_one_is_pointed_out() {
    let shell = Shell::new();
    let fine = shell.run("place knight --radius 300 --print-width A5 -o a.png").stderr;
    assert!(fine.contains("1,748 x 1,748 pixels print as 148 x 148 mm, at 300 DPI\n"), "{fine}");
    let coarse = shell.run("place knight --radius 300 --width 100 --print-width 1in -o a.png").stderr;
    assert!(coarse.contains("at 100 DPI; without --width"), "{coarse}");
}

fn text(shell: &Shell, name: &str) -> String {
    String::from_utf8(shell.read(name)).unwrap()
}

#[test]
fn frames_never_mix_with_those_of_an_earlier_run_or_replace_other_files() {
    let shell = Shell::new();
    let job = "place knight knight --radius 5 --scale 1 -o f-%02d.png --frames";
    shell.write("f-7.png", "does not fit the pattern");
    shell.ok(&format!("{job} 9"));
    shell.ok(&format!("{job} 3"));
    assert_eq!((1..=9).filter(|number| shell.path(&format!("f-0{number}.png")).exists()).count(), 3);
    assert!(shell.path("f-7.png").exists());
    shell.ok("place knight --radius 5 --scale 1 -o f-08.png");
    shell.refuses(&format!("{job} 2"), "f-08.png fits");
    std::fs::remove_file(shell.path("f-08.png")).unwrap();
    shell.write("f-02.png", "mine");
    shell.refuses(&format!("{job} 2"), "f-02.png fits");
    assert!(shell.read("f-02.png") == b"mine" && shell.path("f-03.png").exists());
}

#[test]
fn no_attribute_of_an_svg_nears_what_libxml2_refuses() {
    let shell = Shell::new();
    shell.ok("place wazir ferz dabbaba knight alfil zebra camel --radius 2200 --scale 1 -o s.svg");
    let svg = text(&shell, "s.svg");
    assert!(svg.matches("<image").count() > 1 && svg.split('"').all(|part| part.len() < 4_000_000));
    assert!(svg.contains(&format!("/>{:5000}", "")));
}

#[test]
fn a_saved_rule_keeps_its_palette_and_the_armies_take_its_names() {
    let shell = Shell::new();
    let report =
        shell.json("place knight knight --radius 1 --palette Night --empty-colour '#010203' --save-rule r.toml");
    assert_eq!(report["bars"], "gold bars sky; sky bars gold");
    shell.ok("place --rule r.toml --radius 1 --scale 1 -o a.png");
    let png = Png::read(&shell, "a.png");
    assert_eq!((png.at(1, 1), png.at(2, 2)), ([0xff, 0xc9, 0x4a, 255], [1, 2, 3, 255]));
}

#[test]
fn a_crop_after_some_rounds_is_drawn_whole_and_the_counts_are_explained() {
    let shell = Shell::new();
    let output = shell.run("place knight knight --pieces 3 --attacked --crop -4,-4,4,4 --colours white -o a.svg");
    assert!(output.stderr.contains("further on stand 1 white"), "{}", output.stderr);
    let svg = text(&shell, "a.svg");
    assert_eq!(svg.matches("<text").count(), 81);
    assert_eq!(svg.lines().filter(|line| line.starts_with("<circle") && line.contains("stroke")).count(), 3);
}

#[test]
fn a_zoom_ends_on_the_far_pattern_and_its_delays_add_up() {
    let shell = Shell::new();
    let job = "place knight ferz --zoom 3..1e9 --from-proof --width 64 --height 48 --frames 7";
    shell.ok(&format!("{job} --fps 30 --counter -o z.gif"));
    let mut gif = gif::DecodeOptions::new().read_info(Cursor::new(shell.read("z.gif"))).unwrap();
    assert_eq!((gif.width(), gif.height()), (64, 48));
    let delays: Vec<_> = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay)).collect();
    assert_eq!(delays, [3, 4, 3, 3, 4, 3, 200]);
    shell.ok("place knight knight --zoom 400..3 --width 70 --height 42 --frames 2 --look flat -o z%d.png");
    let (far, near) = (Png::read(&shell, "z1.png"), Png::read(&shell, "z2.png"));
    assert_eq!([near.at(35, 21), near.at(45, 21), far.at(5, 18), far.at(5, 28)], [BLACK, RED, RED, BLACK]);
    shell.refuses(&format!("{job} --fps 60 -o z.gif"), "lower --fps to 50");
    shell.refuses("place knight knight --zoom 10..1e9 -o z.gif", "add --from-proof");
    let without = shell.command(&format!("{job} -o z.mp4")).env("PATH", "").output().unwrap();
    assert!(without.status.code() == Some(2) && String::from_utf8_lossy(&without.stderr).contains("needs ffmpeg"));
}

#[test]
fn a_poster_has_its_paper_size_a_margin_and_a_caption() {
    let shell = Shell::new();
    let job = "place knight knight --radius 200 --print-width 5in --dpi 100 --caption";
    shell.ok(&format!("{job} -o a.pdf"));
    let pdf = String::from_utf8_lossy(&shell.read("a.pdf")).into_owned();
    assert!(pdf.starts_with("%PDF") && pdf.contains("/MediaBox [0 0 360 ") && pdf.contains("(rule:knight,knight)"));
    shell.ok(&format!("{job} -o a.svg"));
    let svg = text(&shell, "a.svg");
    assert!(
        svg.contains(r#"<image x="30" y="30" width="440""#)
            && svg.contains("radius 200")
            && svg.contains(">2. knight<")
    );
}

#[test]
fn a_worksheet_shows_the_first_rounds_and_its_answers_every_piece() {
    let shell = Shell::new();
    let symbols = |flag: &str| {
        shell.ok(&format!("place knight knight --radius 3 {flag} -o a.svg"));
        // One of each stands in the chart of its moves.
        ['♞', '♘'].map(|symbol| text(&shell, "a.svg").matches(symbol).count() as u64 - 1)
    };
    let counts = shell.json("place knight knight --radius 3");
    assert_eq!(symbols("--worksheet 2"), [2, 2]);
    assert_eq!(symbols("--answers"), [0, 1].map(|army| counts["armies"][army]["count"].as_u64().unwrap()));
    shell.refuses("place knight knight --radius 30 --worksheet -o a.pdf", "lower --radius to 12");
}

#[test]
fn a_pyramid_that_would_pass_the_ceiling_is_refused_with_what_would_fit() {
    Shell::new().refuses("place knight zebra --radius 500 --scale 200 --memory 40MB -o x.dzi", "would fit");
}
