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

#[test]
fn a_file_lends_its_board_or_takes_other_pieces() {
    let shell = Shell::new();
    let file = "pieces = ['knight']\nfirst = 1\n[board]\nregion = 'y >= abs(x)'\nlabel = 'y^2 + y + x'";
    std::fs::write(shell.path("own.toml"), file).unwrap();
    let built_in = shell.json("walk camel --board wedge --first 1 --max-moves 300");
    for flag in ["--rule", "--board"] {
        assert_eq!(shell.json(&format!("walk camel {flag} own.toml --max-moves 300"))["last"], built_in["last"]);
    }
    shell.refuses("place knight+knight --radius 3", "knight knight");
    shell.refuses("place knight,knight --radius 3", "knight knight");
}

#[test]
fn a_saved_rule_finds_its_table_or_names_the_file() {
    let shell = Shell::new();
    let terms: String = (0..200).map(|index| format!("{index} {}\n", -index)).collect();
    std::fs::create_dir(shell.path("saved")).unwrap();
    std::fs::write(shell.path("saved/v.txt"), &terms).unwrap();
    let last = |rule: &str| shell.json(&format!("walk {rule} --max-moves 4"))["last"].clone();
    let expected = last("king --prefer -label");
    assert_eq!(last("king --table v=saved/v.txt --prefer 'v(label)' --save-rule saved/rule.toml"), expected);
    std::fs::rename(shell.path("saved"), shell.path("moved")).unwrap();
    assert_eq!(last("--rule moved/rule.toml"), expected);
    shell.refuses("walk --rule moved/rule.toml", "the table has 200 terms");
    std::fs::write(shell.path("moved/v.txt"), terms + "200 0\n").unwrap();
    shell.refuses("walk --rule moved/rule.toml", "other terms");
    std::fs::remove_file(shell.path("moved/v.txt")).unwrap();
    shell.refuses("walk --rule moved/rule.toml", "cannot read moved/v.txt");
}

#[test]
fn a_board_file_without_a_board_is_not_the_spiral() {
    let shell = Shell::new();
    shell.write("mine.toml", "# to do\n");
    shell.refuses("walk knight --board mine.toml", "no board");
}
