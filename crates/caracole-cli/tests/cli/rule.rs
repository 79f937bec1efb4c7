//! Rule files, canonical names and presets.

use crate::support::Shell;

#[test]
fn a_preset_a_saved_file_and_a_name_give_the_same_run() {
    let shell = Shell::new();
    let first = shell.json("place --preset knight-eland-wazir --first 1 --radius 20 --save-rule saved.toml");
    let name = first["rule"].as_str().unwrap();
    assert_eq!(name, "rule:knight,3.5,wazir:first=1:bars=011,001,100");
    for rule in ["--rule saved.toml", name] {
        assert_eq!(shell.json(&format!("place {rule} --radius 20"))["armies"], first["armies"]);
    }
}

#[test]
fn the_example_files_walk_as_the_built_in_boards_do() {
    let shell = Shell::new();
    shell.write("a341195.toml", include_str!("../../../../examples/a341195.toml"));
    shell.write("a357046.toml", include_str!("../../../../examples/a357046.toml"));
    for (file, flags, cells) in [("a341195", "half-zigzag --first 1", 4408), ("a357046", "domino", 2551)] {
        let labels = shell.ok(&format!("walk knight --board {flags} --list labels"));
        assert_eq!(labels.lines().count(), cells);
        let name = shell.json(&format!("walk --rule {file}.toml"))["rule"].as_str().unwrap().to_owned();
        assert_eq!(shell.ok(&format!("walk {name} --list labels")), labels);
    }
}

#[test]
fn a_board_that_breaks_far_out_gives_no_result() {
    let shell = Shell::new();
    shell.write("own.toml", "pieces = ['wazir']\n[board]\nlabel = 'if(x == 80 and y == 0, 5, spiral)'");
    for command in ["place --radius 90", "walk", "mex --radius 90", "board --radius 90"] {
        shell.refuses(&format!("{command} --rule own.toml"), "gives 5 to both (-1,0) and (80,0)");
    }
}

#[test]
fn a_saved_rule_keeps_its_process_and_colours() {
    let shell = Shell::new();
    shell.ok("place knight zebra --radius 9 --colours teal,gold -o flag.svg --save-rule art.toml");
    shell.ok("place --rule art.toml --radius 9 -o file.svg");
    assert_eq!(shell.read("file.svg"), shell.read("flag.svg"));
    shell.ok("walk zebra --max-moves 9 --colours teal -o flag.svg --save-rule route.toml");
    shell.ok("walk --rule route.toml --max-moves 9 -o file.svg");
    assert_eq!(shell.read("file.svg"), shell.read("flag.svg"));
    shell.refuses("place --rule route.toml --radius 5", "this rule is for `walk`");
}
