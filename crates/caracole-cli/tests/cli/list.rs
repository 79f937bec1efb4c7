//! `--list`.

use serde_json::json;

use crate::support::Shell;

#[test]
fn a_list_is_a_b_file_unless_told() {
    let shell = Shell::new();
    let list = |flags: &str| shell.ok(&format!("place knight knight --list army:2 {flags}"));
    assert_eq!(list("--terms 3"), "1 1\n2 3\n3 4\n");
    assert_eq!(list("--radius 1 --offset -1 --first 1"), "-1 2\n0 4\n1 5\n2 7\n");
    assert_eq!(list("--terms 3 --format data"), "1, 3, 4\n");
    assert_eq!(list("--terms 2 --format terms"), "1\n3\n");
    assert!((255..=261).contains(&list("--format data").len()));
    let report = shell.json("place knight knight --list empty --terms 3");
    assert_eq!(
        report,
        json!({ "rule": "rule:knight,knight", "list": "empty", "offset": 1, "count": 3, "terms": [7, 8, 13] })
    );
}

#[test]
fn a_file_takes_its_form_from_its_extension() {
    let shell = Shell::new();
    for name in ["b.txt", "t.csv", "p.png", "p.svg"] {
        assert_eq!(shell.ok(&format!("place knight knight --list army:1 --terms 3 -o {name}")), "");
    }
    assert_eq!(shell.read("b.txt"), b"1 0\n2 2\n3 5\n");
    assert_eq!(shell.read("t.csv"), b"n,term\n1,0\n2,2\n3,5\n");
    assert!(shell.read("p.png").starts_with(b"\x89PNG"));
    assert!(String::from_utf8(shell.read("p.svg")).unwrap().contains("rule:knight,knight"));
}

#[test]
fn a_list_that_falls_short_gives_what_it_found_and_says_so() {
    let shell = Shell::new();
    let short = shell.run("place knight knight --list empty --terms 5 --radius 1");
    assert_eq!((short.status, short.stdout.as_str()), (1, "1 7\n2 8\n"));
    assert!(short.stderr.contains("found 2 of the 5 terms") && short.stderr.contains("radius 1"), "{}", short.stderr);
    let none = shell.run("place ferz ferz --list empty --terms 1");
    assert_eq!((none.status, none.stdout.as_str()), (1, ""));
    assert!(none.stderr.contains("first 100,000,000 cells"), "{}", none.stderr);
}

#[test]
fn a_list_that_a_limit_ends_says_so() {
    let output = Shell::new().run("walk ferz --max-moves 5 --list labels");
    assert!(output.status == 0 && output.stderr.contains("stops after 6 terms"), "{}", output.stderr);
}

#[test]
fn a_failed_list_leaves_the_old_file() {
    let shell = Shell::new();
    shell.write("b.txt", "old");
    shell.refuses("place knight --list cells:1/(label-9) --terms 20 -o b.txt", "at cell (2,-1)");
    assert_eq!(shell.read("b.txt"), b"old");
}

#[test]
fn bad_lists_are_refused() {
    let cases = [
        ("--list army:3 --terms 5", "from 1 to 2"),
        ("--list army --terms 5", "like army:1"),
        ("--list emtpy --terms 5", "empty"),
        ("--list empty,diferences --terms 5", "differences"),
        ("--list empty,sums:2 --terms 5", "takes nothing"),
        ("--list empty,every:0 --terms 5", "from 1 up"),
        ("--list empty,,sums --terms 5", "empty part"),
        ("--list cells,sums,spoke:east --terms 5", "straight after"),
        ("--list cells:rnak --terms 5", "rank"),
        ("--list empty,sorted --terms 5", "take:N"),
        ("--list empty", "--terms"),
        ("--list empty --terms 0", "at least 1"),
        ("--radius 3 --terms 5", "--list"),
        ("--list empty --terms 5 -o a.npy", ".txt"),
        ("--list empty --terms 5 --format data -o a.png", "--format"),
        ("--list empty --terms 5 --width 500", "pictures"),
        ("--list empty --terms 1e9 --json --memory 1GB", "b-file takes any number"),
    ];
    let shell = Shell::new();
    cases.into_iter().for_each(|(flags, cause)| shell.refuses(&format!("place knight knight {flags}"), cause));
}

#[test]
fn a_text_file_without_a_list_is_told_which_to_ask_for() {
    let shell = Shell::new();
    let cases = [("walk knight", "labels"), ("place knight --radius 5", "army:1"), ("mex king --radius 5", "values")];
    for (command, list) in cases {
        shell.refuses(&format!("{command} -o b.txt"), &format!("--list {list}"));
        shell.ok(&format!("{command} -o b.txt --list {list}"));
    }
}
