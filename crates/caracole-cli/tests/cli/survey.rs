use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::Shell;

const SMALL: &str = "survey --reach 1 --radius 40 --thumbnail 16";

fn table(shell: &Shell, file: &str) -> String {
    shell.ok(&format!("survey list {file} --format jsonl"))
}

#[test]
fn it_says_how_many_rules_there_are_before_it_starts() {
    let shell = Shell::new();
    assert_eq!(shell.json("survey --reach 2 --armies 2 --radius 1000 --dry-run -o a.db")["planned"], 961);
    assert!(!shell.path("a.db").exists());
    assert!(shell.run(&format!("{SMALL} -o a.db")).stderr.starts_with("9 rules: 2 armies"));
    assert!(shell.run(&format!("{SMALL} -o a.db")).stderr.contains("\n0 to do"));
    assert_eq!(shell.json("survey totals a.db")["rules"], 9);
}

#[test]
fn four_shards_merge_into_the_rows_of_one_process_and_gaps_are_reported() {
    let shell = Shell::new();
    shell.ok(&format!("{SMALL} -o whole.db --threads 1"));
    (1..=4).for_each(|part| drop(shell.ok(&format!("{SMALL} --shard {part}/4 -o {part}.db"))));
    let partial = shell.run("survey merge 4.db 2.db 3.db -o all.db");
    assert_eq!((partial.status, partial.stdout.lines().last()), (1, Some("shard 1/4 lacks 3 of its 3")));
    assert_eq!(shell.json("survey merge 1.db 2.db -o all.db")["gaps"], serde_json::json!([]));
    assert_eq!(table(&shell, "all.db"), table(&shell, "whole.db"));
}

#[test]
fn shards_can_share_one_file() {
    let shell = Shell::new();
    let start = |part| {
        shell.command(&format!("{SMALL} --shard {part}/3 -o a.db")).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    };
    assert!([1, 2, 3].map(start).into_iter().all(|child| child.unwrap().wait().unwrap().success()));
    assert_eq!(shell.json("survey totals a.db")["rules"], 9);
}

/// Stops a survey once it has saved some rows, and sees that the same command then does the rest.
fn resumes_after(stop: fn(&mut Child)) -> std::process::Output {
    let shell = Shell::new();
    // There are so many rules that it is still running whenever it is stopped.
    let line = "survey --reach 3 --radius 30 --thumbnail 0 --threads 1";
    let mut child = shell.command(&format!("{line} -o a.db")).stderr(Stdio::piped()).spawn().unwrap();
    while shell.run("survey list a.db --limit 1 --format jsonl").stdout.is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(100));
    }
    stop(&mut child);
    let ending = child.wait_with_output().unwrap();

    // To do all the rest would take minutes. One shard has rows from before the stop, and others.
    let saved = table(&shell, "a.db");
    let resumed = shell.run(&format!("{line} --shard 1/2000 -o a.db"));
    shell.ok(&format!("{line} --shard 1/2000 -o fresh.db"));
    let (after, fresh) = (table(&shell, "a.db"), table(&shell, "fresh.db"));
    let new = fresh.lines().filter(|row| !saved.contains(row)).count();
    assert!(resumed.stderr.contains(&format!("\n{new} to do")), "{}", resumed.stderr);
    assert_eq!(after.lines().count(), saved.lines().count() + new);
    assert!(saved.lines().chain(fresh.lines()).all(|row| after.contains(row)));
    ending
}

#[test]
fn a_killed_survey_continues_with_no_row_lost_or_doubled() {
    assert!(!resumes_after(|child| child.kill().unwrap()).status.success());
}

#[cfg(unix)]
#[test]
fn a_signal_to_stop_saves_what_is_done() {
    let ending = resumes_after(|child| crate::support::send(child, "TERM"));
    assert_eq!(ending.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ending.stderr).contains("the same command continues"));
}

#[test]
fn a_list_of_rules_is_deepened_filtered_and_exported() {
    let shell = Shell::new();
    shell.write("mine.txt", "ferz ferz\r\nF F\r\nknight knight\r\nrule:knight:board=hilbert\r\n");
    let started = shell.run("survey --rules mine.txt --radius 50 -o a.db");
    assert!(started.stderr.contains("leaves out 1") && started.stderr.contains("hilbert failed"), "{}", started.stderr);
    let totals = shell.json("survey deepen a.db --radius 80 --prove");
    assert_eq!([&totals["rules"], &totals["failed"], &totals["proved"]], [3, 1, 1]);
    assert_eq!(shell.json("survey list a.db --proved")["rows"][0]["rule"], "rule:ferz,ferz");
    assert_eq!(shell.json("survey list a.db --no-pattern --piece N")["rows"][0]["radius"], 80);
    assert_eq!(shell.json("survey list a.db --verdict Regular,failed --limit 1")["count"], 2);
    for (name, opening) in
        [("a.csv", &b"number,rule,"[..]), ("a.jsonl", b"{"), ("a.png", b"\x89PNG"), ("a.html", b"<!")]
    {
        shell.ok(&format!("survey list a.db -o {name}"));
        assert!(shell.read(name).starts_with(opening), "{name}");
    }
}

#[test]
fn bad_input_is_refused_before_a_file_is_made() {
    let shell = Shell::new();
    shell.write("typo.txt", "knight ferz\nknigth\n");
    for (line, cause) in [
        ("--radius 9 -o a.db", "say what to survey"),
        ("--reach 1 -o a.db", "--radius"),
        ("--reach 1 --radius 0 -o a.db", "from 1 to"),
        ("--reach 1 --radius 9 -o a.db --shard 0/4", "1/4 to 4/4"),
        ("--reach 1 --radius 9 -o a.db --threads 0", "threads"),
        ("--reach 1 --radius 1M -o a.db --memory 10MB", "lower --radius to"),
        ("--reach 1 --radius 9 -o nowhere/a.db", "folder"),
        ("--rules typo.txt --radius 9 -o a.db", "typo.txt: line 2"),
        ("list a.db", "no survey"),
        ("list typo.txt", "not a Caracole survey"),
        ("list a.db --sort setled", "did you mean 'settled'"),
    ] {
        shell.refuses(&format!("survey {line}"), cause);
    }
    assert!(!shell.path("a.db").exists());
}

#[test]
fn the_rules_of_a_survey_share_any_keys() {
    let shell = Shell::new();
    let surveys = [
        ("ferz cycle:knight/wazir --turns 1,2,3,2", 8),
        ("knight ferz --facing east,west:cw --first 1", 4),
        ("knight rook W2 --blocked --board diamond", 9),
    ];
    for (number, (choice, rules)) in surveys.into_iter().enumerate() {
        let totals = shell.json(&format!("survey {choice} --radius 20 --no-orders -o {number}.db"));
        assert_eq!([&totals["rules"], &totals["failed"]], [rules, 0], "{choice}");
        let last = shell.json(&format!("survey list {number}.db --reverse --limit 1"))["rows"][0].clone();
        let alone = shell.json(&format!("classify {} --radius 20", last["rule"].as_str().unwrap()));
        assert_eq!([&last["rule"], &last["description"]], [&alone["rule"], &alone["description"]]);
    }
    assert_eq!(shell.json("survey list 0.db --piece wazir")["count"], 7);
    let blocked = shell.json("place knight W2 --blocked --board diamond --radius 1");
    assert_eq!(shell.json("survey list 2.db")["rows"][2]["rule"], blocked["rule"]);
}

#[test]
fn a_proved_row_gives_its_certificate() {
    let shell = Shell::new();
    shell.ok("survey knight ferz --radius 60 -o a.db");
    assert_eq!(shell.run("survey certificate a.db ferz ferz").status, 1);
    shell.ok("survey deepen a.db --prove");
    let row = shell.json("survey list a.db --proved")["rows"][0].clone();
    shell.ok(&format!("survey certificate a.db {} -o proof.json", row["number"]));
    let checked = shell.json("verify proof.json");
    assert_eq!(
        [&checked["rule"], &checked["ring"], &checked["period"]],
        [&row["rule"], &row["proof_ring"], &row["proof_period"]]
    );
    assert!(shell.ok("survey certificate a.db F F").contains("rule:ferz,ferz"));
    shell.refuses("survey certificate a.db zebra", "has no rule");
    shell.refuses("survey list a.db -o sheet.png --memory 400kB", "lower --limit to 2");
}
