//! `caracole board`.

use crate::support::Shell;

#[test]
fn every_listed_board_draws() {
    let shell = Shell::new();
    let boards = shell.json("board")["boards"].as_array().unwrap().clone();
    assert_eq!(boards.len(), 16);
    for name in boards.iter().map(|board| board["name"].as_str().unwrap()) {
        assert!(shell.ok(&format!("board {name}")).contains('0'));
        shell.ok(&format!("board {name} --radius 2 --highlight x==y -o board.svg"));
        assert!(String::from_utf8(shell.read("board.svg")).unwrap().contains("x==y"));
    }
}

#[test]
fn the_spiral_has_its_line_and_highlights() {
    let drawn = Shell::new().ok("board spiral --radius 1 --highlight 'square(label)' --highlight label==2");
    assert!(drawn.starts_with("[4]──3──(2)\n │       │\n 5  [0]─[1]\n │\n 6───7───8\n"), "{drawn}");
}

#[test]
fn conversions_are_exact_at_the_limit() {
    let shell = Shell::new();
    let corner = "label 4000000000000000004000000000000000000 is cell (1000000000000000000,-1000000000000000000)";
    assert!(shell.ok("board --cell 1e18,-1e18").starts_with(corner));
    assert!(shell.ok("board --label 4.000000000000000004e36").starts_with(corner));
    assert!(shell.ok("board --cell 1e18,-1e18 --json").contains(": 4000000000000000004000000000000000000,"));
    shell.refuses("board --label 4.000000000000000004000000000000000001e36", "too far out");
    assert_eq!(shell.json("board domino --cell 28,4")["domino"], 964);
}

#[test]
fn bad_input_is_refused() {
    let shell = Shell::new();
    shell.refuses("board sprial", "did you mean 'spiral'");
    shell.refuses("board gnomon --cell -3,5", "off the gnomon board");
    shell.refuses("board --first 1 --label 0", "starts at 1");
    shell.refuses("board --cell 1,1 --label 2", "cannot be used with");
    shell.refuses("board --radius 1e9", "too many");
    shell.refuses("board hex --rotate 90", "multiples of 60");
    shell.refuses("board --highlight 1/x", "division by zero");
    shell.refuses("board spiral -o board.jpg", "unknown extension");
}
