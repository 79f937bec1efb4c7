//! `caracole walk`.

use serde_json::json;

use crate::support::Shell;

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The width of a PNG file, its frames if it is animated, and its pixels as they are stored.
fn read_png(bytes: Vec<u8>) -> (u32, Option<u32>, Vec<u8>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    (reader.info().width, reader.info().animation_control.map(|control| control.num_frames), pixels)
}

#[test]
fn it_gives_cells_and_moves() {
    let shell = Shell::new();
    let result = shell.json("walk knight --first 1");
    assert_eq!(result["rule"], "rule:knight:walk:first=1");
    assert_eq!(
        [&result["cells_visited"], &result["moves"], &result["trapped"]],
        [&json!(2016), &json!(2015), &json!(true)]
    );
    assert_eq!(result["last"], json!({ "label": 2084, "x": 10, "y": 23 }));
    assert_eq!(shell.json("walk rule:knight:walk:first=1 --engine plain"), result);
}

#[test]
fn a_walk_at_the_default_limit_is_still_moving() {
    assert!(Shell::new().ok("walk ferz").contains("never trapped"));
    let output = Shell::new().run("walk gnu");
    assert!(output.stdout.contains("still moving") && output.stdout.contains("10,000,000 moves"), "{}", output.stdout);
    assert!(!output.stdout.contains("trapped") && output.stderr.contains("--max-moves"));
}

#[test]
fn labels_past_64_bits_are_exact() {
    let text = Shell::new().ok("walk wazir --start-cell 0,-1e17 --max-moves 0 --json");
    assert!(text.contains("\"label\": 40000000000000000300000000000000000"), "{text}");
}

#[test]
fn the_example_files_give_the_two_entries_without_a_built_in_ranking() {
    let shell = Shell::new();
    for (file, built_in, terms) in [("a341195.toml", "half-zigzag --first 1", 4408), ("a357046.toml", "domino", 2551)] {
        shell.write(file, example(file));
        let labels = shell.ok(&format!("walk --rule {file} --list labels"));
        assert_eq!(labels, shell.ok(&format!("walk knight --board {built_in} --list labels")));
        assert_eq!(labels.lines().count(), terms);
    }
    let dominoes = shell.ok("walk knight --board domino --list domino --terms 12 --format data");
    assert_eq!(dominoes, "0, 1, 2, 0, 3, 2, 8, 3, 4, 5, 1, 4\n");
}

#[test]
fn a_saved_rule_runs_again_and_flags_override_it() {
    let shell = Shell::new();
    let first = shell.json("walk queen --start 7 --blocked --range 3 --prefer -label --radius 9 --save-rule q.toml");
    assert_eq!(shell.json("walk --rule q.toml"), first);
    assert_eq!(shell.json("walk --rule q.toml --start-cell 1,0 --max-moves 0")["last"]["label"], 1);
}

#[test]
fn a_list_that_falls_short_says_so() {
    let shell = Shell::new();
    let short = shell.run("walk knight --list labels --terms 3000");
    assert_eq!((short.status, short.stdout.lines().count()), (1, 2016));
    let unknown = shell.run("walk ferz --list unvisited --terms 3 --max-moves 100");
    assert!(unknown.status == 1 && unknown.stdout.is_empty() && unknown.stderr.contains("still moving"));
}

#[test]
fn steps_go_to_csv() {
    let shell = Shell::new();
    shell.ok("walk knight --shift -1,-1 --max-moves 1 -o steps.csv");
    assert_eq!(
        shell.read("steps.csv"),
        b"move,walker,kind,label,x,y\n0,1,start,0,0,0\n1,1,move,9,2,-1\n1,1,shift,23,1,-2\n"
    );
}

#[test]
fn a_sweep_is_a_table_a_file_or_a_sequence() {
    let (shell, sweep) = (Shell::new(), "walk 1,{n} --sweep n=1..2 --max-moves 5000");
    assert_eq!(shell.ok(&format!("{sweep} --list cells")), "1 -1\n2 2016\n");
    assert_eq!(shell.json(sweep)["walks"][1]["last"]["label"], 2083);
    shell.ok(&format!("{sweep} -o table.csv"));
    let table = String::from_utf8(shell.read("table.csv")).unwrap();
    assert!(table.ends_with("still moving\n2,2016,2015,2083,10,23,trapped\n"), "{table}");
}

#[test]
fn pictures_mark_the_last_cell_and_those_that_trap_it() {
    let shell = Shell::new();
    shell.ok("walk knight --no-key -o knight.svg");
    let svg = String::from_utf8(shell.read("knight.svg")).unwrap();
    assert_eq!([r##"fill="#d7191c""##, r##"stroke="#d7191c""##].map(|mark| svg.matches(mark).count()), [1, 8]);
    shell.ok("walk knight --max-moves 5 -o moving.svg");
    let svg = String::from_utf8(shell.read("moving.svg")).unwrap();
    assert!(!svg.contains("#d7191c") && svg.contains(">still moving<") && svg.contains("on the spiral board"));
    assert_eq!(svg.matches("<polygon").count(), 5);
    shell.ok("walk knight --board domino --max-moves 12 -o small.svg");
    assert!(String::from_utf8(shell.read("small.svg")).unwrap().contains(">8</text>"));
    shell.ok("walk gnu --max-moves 300k --width 300 -o long.png");
    let (width, _, pixels) = read_png(shell.read("long.png"));
    assert_eq!(width, 300);
    assert!(pixels.chunks(4).filter(|pixel| pixel[..3] != [255; 3]).count() > 60_000);
}

#[test]
fn an_animation_ends_on_the_whole_picture() {
    let shell = Shell::new();
    for walk in ["walk knight knight --width 90", "walk knight --board hex --max-moves 40 --width 400"] {
        shell.ok(&format!("{walk} -o whole.png"));
        shell.ok(&format!("{walk} -o frame%d.png --frames 3"));
        assert_eq!(read_png(shell.read("frame3.png")), read_png(shell.read("whole.png")));
        assert_ne!(read_png(shell.read("frame2.png")), read_png(shell.read("whole.png")));
    }
    shell.ok("walk knight -o walk.apng --frames 4 --width 80");
    assert_eq!(read_png(shell.read("walk.apng")).1, Some(4));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let shell = Shell::new();
    for (line, cause) in [
        ("knight --start 0 --first 1", "starts at 1"),
        ("knight --start 1e38", "too far out"),
        ("knight --start-cell 1e18,0", "greatest coordinate"),
        ("knight --board gnomon --start-cell -1,0", "off the gnomon board"),
        ("knight --start 25 --radius 2", "off the finite board"),
        ("knight --start 1 --start-cell 0,0", "twice"),
        ("knight --visits 0", "at least 1"),
        ("knight --max-moves -1", "negative"),
        ("1,5000", "the limit is"),
        ("knight --blocked", "no piece rides"),
        ("knight --range 3", "leave out --range"),
        ("rook --prefer -label", "--range"),
        ("anywhere --prefer x", "--nearest"),
        ("knight --seek --backtrack", "--backtrack"),
        ("knight --prefer 'x + lable'", "label"),
        ("knight --prefer 1/x", "cell (0,"),
        ("knight --allow 1/(moves-3)+2", "on move 4"),
        ("knight --list neighbours", "not known to a list"),
        ("knight --list last", "a sweep has"),
        ("knight --list retreats", "--backtrack"),
        ("1,{n}", "--sweep"),
        ("knight --sweep n=1..3", "does not use n"),
        ("1,{n} --sweep n=3..1", "empty"),
        ("1,{n} --sweep n=2..5000", "n = 5000"),
        ("1,{n} --sweep n=2.. --json", "endless"),
        ("knight -o walk.bmp", "unknown extension"),
        ("knight --width 300", "for pictures"),
    ] {
        shell.refuses(&format!("walk {line}"), cause);
    }
}

#[test]
fn a_walk_is_called_never_trapped_only_with_a_proof() {
    let shell = Shell::new();
    assert!(shell.ok("walk ferz --max-moves 100").contains("never trapped"));
    assert_eq!(shell.json("walk wazir --max-moves none")["never_trapped"], true);
    assert_eq!(shell.json("walk gnu --max-moves 1000")["never_trapped"], false);
    assert_eq!(shell.ok("walk '1,{n}' --sweep n=1..2 --list cells"), "1 -1\n2 2016\n");
}

#[test]
fn a_summary_gives_the_width_height_and_density() {
    let report = Shell::new().json("walk wazir --max-moves 8 --first 1 --cells 11");
    assert_eq!((&report["width"], &report["height"], &report["density"]), (&3.into(), &3.into(), &1.0.into()));
    assert!(Shell::new().ok("walk wazir --max-moves 9").contains("width 4, height 3, density 83.3%"));
}
