//! `caracole piece`.

use serde_json::json;

use crate::support::Shell;

#[test]
fn a_piece_is_drawn_and_spelled() {
    let shell = Shell::new();
    assert!(shell.ok("piece fN").starts_with(". x . x .\n. . . . .\n. . O . .\n"));
    let king = shell.json("piece WF");
    let spellings = ["name", "vectors", "betza", "code"].map(|key| king[key].clone());
    assert_eq!(spellings, [json!("king"), json!("0,1+1,1"), json!("WF"), json!(3)]);
    assert_eq!(shell.json("piece knight --board hex")["leaps"].as_array().unwrap().len(), 12);
    shell.ok("piece amazon -o amazon.png");
    assert!(shell.read("amazon.png").starts_with(b"\x89PNG"));
}

#[test]
fn the_names_are_listed() {
    assert!(Shell::new().ok("piece").lines().any(|line| line.starts_with("king ") && line.contains("mann, commoner")));
}

#[test]
fn a_long_leap_is_spelled_but_not_drawn() {
    let shell = Shell::new();
    assert!(shell.ok("piece 1,1000").starts_with("moves"));
    shell.refuses("piece 1,1000 -o far.png", "too many");
}
