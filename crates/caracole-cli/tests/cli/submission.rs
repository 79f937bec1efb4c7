//! Programs, diagrams and drafts. The programs are run, in Python and in PARI/GP.

use std::process::{Command, Stdio};

use caracole::board::Board;
use fastrand::Rng;

use crate::support::Shell;

/// What a program prints.
fn printed(shell: &Shell, file: &str) -> String {
    let (program, flags) = if file.ends_with(".py") { ("python3", ["-I", "-S"]) } else { ("gp", ["-q", "-f"]) };
    let output = Command::new(program).args(flags).arg(shell.path(file)).stdin(Stdio::null()).output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/setup installs it"));
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

/// Asserts that the programs of a list print its b-file. Gives false if the list lacks the terms.
fn agrees(shell: &Shell, line: &str, files: &[&str]) -> bool {
    files.iter().all(|file| {
        let output = shell.run(&format!("{line} --program {file}"));
        assert!(output.status < 2, "caracole {line}\n{}", output.stderr);
        if output.status == 0 {
            let code = String::from_utf8(shell.read(file)).unwrap();
            assert_eq!(printed(shell, file), output.stdout, "{code}");
        }
        output.status == 0
    })
}

const BOTH: &[&str] = &["a.py", "a.gp"];
const PYTHON: &[&str] = &["a.py"];

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

fn leaper(random: &mut Rng, board: &str) -> &'static str {
    let on_squares =
        ["knight", "zebra", "king", "camel+wazir", "gold", "2,5", "cycle:knight/camel", "cycle:ferz/king/gnu"];
    pick(random, if board == "hex" { &["knight", "wazir", "king", "cycle:knight/wazir"] } else { &on_squares })
}

fn board_flags(random: &mut Rng, board: &str) -> String {
    let rotation = random.u32(..4) * if board == "hex" { 60 } else { 90 };
    format!("--board {board} --first {} --rotate {rotation} {}", random.u8(..3), pick(random, &["", "--mirror"]))
}

#[test]
fn programs_print_the_b_file_of_random_rules_on_every_board() {
    let (shell, mut random) = (Shell::new(), Rng::with_seed(18));
    let mut whole = 0;
    for (board, _) in Board::catalogue() {
        let options =
            ["", "--visits 2", "--backtrack", "--nearest", "--shift 0,1", "--prefer=exits", "--cells 400", "--start 7"];
        let list =
            pick(&mut random, &["labels", "x", "labels,differences", "cells:moves*dx-previous_dy", "cells:ring,sums"]);
        let (piece, flags) = (leaper(&mut random, board), board_flags(&mut random, board));
        let walk = format!("walk {piece} {flags} {} --list {list} --terms 40", pick(&mut random, &options));
        whole += usize::from(agrees(&shell, &walk, BOTH));
        if ["domino", "digits"].contains(&board) {
            continue;
        }
        let armies = random.usize(2..4);
        let pieces: Vec<_> = (0..armies).map(|_| leaper(&mut random, board)).collect();
        let mut row = || (0..armies).map(|_| pick(&mut random, &["0", "1", "1"])).collect::<String>();
        let bars: Vec<_> = (0..armies).map(|_| row()).collect();
        let turns = pick(&mut random, &["", if armies == 2 { "--turns 2,1,2" } else { "--turns 1,2,3,2,3" }]);
        let list = pick(&mut random, &["army:1", "army:2:x", "turns", "cells", "occupied:sign*rank", "cells:turn"]);
        let flags = board_flags(&mut random, board);
        let place =
            format!("place {} --bars {} {turns} {flags} --list {list} --terms 150", pieces.join(" "), bars.join(","));
        assert!(agrees(&shell, &place, BOTH), "{place}");
    }
    assert!(whole >= 10, "only {whole} walks lasted");
}

#[test]
fn programs_take_each_variant_step_and_function() {
    let shell = Shell::new();
    let formula = "if(prime(label) or square(x), -7/(y-40), not composite(label), divisors(label+1) % -5, \
        let k = x^2; gcd(k, y, 12) + (0 <= x < 3) + (x and y) - -isqrt(k+1) + digit_sum(label, 3) + min(x, -y, 2))";
    for line in [
        "place knight knight --list empty --offset 0",
        "place knight zebra --facing north,west:cw --list army:2",
        "place knight king --board hex --facing north-west,east --list turns:y --offset -3",
        "place knight zebra --list cells,spoke:2,-2,take:9,map:term*n --terms 9",
        "place knight camel --list 'army:1,where:x>0,differences,distinct' --terms 8",
        "walk knight --list 'labels,skip:2,every:3,records,keep:term%2,positions:term%3' --terms 9",
        "walk knight --radius 9 --allow 'dx != 2' --prefer 'neighbours, -abs(here-label), visited(x+1,y)' --list labels --terms 40",
        "walk knight --prefer visits --list labels",
        "walk knight --cells 30 --backtrack --list retreats --terms 20",
        "mex knight --board diamond --list values",
        "board spiral --first 1 --rotate 90 --list 'cells:diamond(x+1,-y)+domino+digit+knight_distance+spiral4'",
        &format!("board spiral --list 'cells:{formula}'"),
    ] {
        let terms = if line.contains("--terms") { "" } else { "--terms 60" };
        assert!(agrees(&shell, &format!("{line} {terms}"), BOTH), "{line}");
    }
    for line in [
        "place queen knight --list army:1",
        "mex queen --list values,firsts",
        "place lance+DD nightrider+wazir --bars 01,11 --list cells",
        "place queen knight --blocked --list cells",
        "place W3+B rook --blocked --turns 1,2,2 --list turns",
        "place knight knight --list rings:army==1",
        "place queen --board antidiagonal --list occupied:x,by:y",
        "place knight zebra --list cells,run-lengths,take:90,sorted",
        "mex queen --board antidiagonal --list value:2 --terms 9",
        "walk rook --list labels,inverse:0",
        "walk queen --board zigzag --blocked --list coordinates",
        "walk F3 --blocked --list labels",
        "walk nightrider --stop-first --range 3 --allow 'label%3' --list labels",
        "walk anywhere --range 3 --board hex --nearest --allow 'label%2' --list labels",
        "walk knight --list unvisited",
    ] {
        let terms = if line.contains("--terms") { "" } else { "--terms 25" };
        assert!(agrees(&shell, &format!("{line} {terms}"), PYTHON), "{line}");
    }
}

#[test]
fn a_program_is_short_or_declined_by_name() {
    let shell = Shell::new();
    shell.ok("place knight knight --list army:1 --terms 9 --program a.py");
    let code = String::from_utf8(shell.read("a.py")).unwrap();
    assert!(code.lines().count() <= 33 && code.is_ascii(), "{code}");
    for (line, cause) in [
        ("place queen queen --list army:1 --program b.gp", "a rider"),
        ("place rook rook --blocked --bars 11,01 --list army:1 --program b.py", "reopen"),
        ("walk knight --prefer crossings --list labels --program b.py", "`crossings`"),
        ("walk knight --seek --list labels --program b.py", "seeks"),
        ("walk knight --start {n} --sweep n=1..9 --list cells --program b.py", "a sweep"),
        ("place knight --list army:2 --program b.py", "no army"),
        ("place knight --list army:1 --program b.c", ".py"),
    ] {
        shell.refuses(&format!("{line} --terms 5"), cause);
    }
    assert!(!shell.path("b.py").exists() && !shell.path("b.gp").exists());
}

#[test]
fn a_diagram_is_narrow_ascii_and_shows_the_engines_cells() {
    let shell = Shell::new();
    let text = shell.ok("place knight zebra --diagram");
    for army in 1..=2 {
        let marked = |word: &str| word.strip_suffix(&format!("[{army}]"))?.parse::<u64>().ok();
        let mut labels: Vec<_> = text.split([' ', '-', '\n']).filter_map(marked).collect();
        labels.sort_unstable();
        assert_eq!(
            serde_json::json!(labels),
            shell.json(&format!("place knight zebra --radius 3 --list army:{army}"))["terms"]
        );
    }
    assert!(shell.ok("walk knight --first 1 --diagram").contains("10[1]"));
    for line in [
        "place knight king --board hex",
        "walk camel --board half-zigzag --first 1000000",
        "mex queen",
        "board hilbert",
    ] {
        let text = shell.ok(&format!("{line} --diagram"));
        assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80), "{text}");
    }
    shell.refuses("place knight knight --diagram --radius 30", "lower --radius to");
}

#[test]
fn a_draft_of_the_trapped_knight_is_the_published_entry() {
    let (shell, list) = (Shell::new(), "walk knight --first 1 --list labels");
    let draft = shell.json(&format!("{list} --draft knight"));
    assert_eq!((&draft["count"], &draft["confirmed"]), (&2016.into(), &2016.into()));
    assert_eq!(draft["known"]["matches"][0]["id"], "A316667");
    let entry = String::from_utf8(shell.read("knight/entry.txt")).unwrap();
    for part in ["\n%S 1,10,3,6,9,", "n = 1..2016<", "\n%o (PARI)\n", "A316667", "\n%K nonn,fini,full\n%O 1,2\n%A\n"] {
        assert!(entry.contains(part), "{part} in {entry}");
    }
    shell.ok("oeis A316667 --check knight/b000000.txt");
    shell.ok("oeis A316667 --check knight/entry.txt");
    assert_eq!(printed(&shell, "knight/a000000.py").as_bytes(), shell.read("knight/b000000.txt"));
    assert!(shell.read("knight/a000000.png").starts_with(b"\x89PNG"));
    shell.refuses(&format!("{list} --draft knight"), "not empty");
    assert_eq!(shell.json(&format!("{list} --terms 99 --draft part"))["keywords"], serde_json::json!(["nonn", "fini"]));
}

#[test]
fn a_draft_takes_any_list_and_says_what_it_lacks() {
    let shell = Shell::new();
    let signed = shell.json("place knight zebra --list army:1:x --terms 300 --offset 0 --draft signed");
    assert_eq!((&signed["keywords"], &signed["confirmed"]), (&serde_json::json!(["sign"]), &300.into()));
    let sweep = shell.ok("walk knight --start {n} --sweep n=1..5 --list cells --draft sweep");
    assert!(
        sweep.contains("no program can be written for a sweep") && !shell.path("sweep/a000000.py").exists(),
        "{sweep}"
    );
    assert_eq!(shell.run("place ferz ferz --list empty --terms 5 --radius 9 --draft none").status, 1);
    assert!(!shell.path("none").exists());
}
