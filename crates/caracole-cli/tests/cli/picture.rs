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
