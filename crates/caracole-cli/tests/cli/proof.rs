//! `prove`, `verify` and `at`.

use serde_json::json;

use crate::support::Shell;

#[test]
fn a_proof_is_written_and_verified() {
    let shell = Shell::new();
    let proved = shell.json("prove knight knight -o knights.json");
    assert_eq!([&proved["proved"], &proved["ring"], &proved["period"]], [&json!(true), &json!(4111), &json!(2)]);
    let verified = shell.json("verify knights.json --engine fast");
    assert_eq!(
        [&verified["valid"], &verified["ring"], &verified["replayed_by"]],
        [&json!(true), &json!(4111), &json!("fast")]
    );
    assert!(shell.ok("verify knights.json --engine fast").contains("by the fast engine, not by the checker"));
}

#[test]
fn an_endless_walk_is_proved_and_verified() {
    let shell = Shell::new();
    let proved = shell.json("prove rule:ferz:walk -o ferz.json");
    assert_eq!([&proved["proved"], &proved["share"]], [&json!(true), &json!("1/2")]);
    assert!(shell.ok("verify ferz.json").contains("Valid. The piece is never trapped"));
    shell.write("false.json", String::from_utf8(shell.read("ferz.json")).unwrap().replace("rule:ferz", "rule:king"));
    assert_eq!(shell.run("verify false.json").status, 1);
    let trapped = shell.run("prove rule:knight:walk");
    assert_eq!((trapped.status, trapped.stdout.as_str()), (1, "the piece is trapped after 2,015 moves\n"));
}

#[test]
fn verify_says_what_the_replay_costs() {
    let shell = Shell::new();
    assert!(shell.ok("prove knight -o knight.json").contains("(4R^2 - 4)/3  if R mod 6 = 1"));
    let output = shell.run("verify knight.json");
    assert_eq!(output.status, 0);
    assert!(output.stderr.contains("the induction holds; the replay takes 441 cells"), "{}", output.stderr);
    assert!(output.stdout.contains("by its own steps"));
}

#[test]
fn no_proof_is_status_one_and_leaves_the_file_alone() {
    let shell = Shell::new();
    shell.write("old.json", "kept");
    let output = shell.run("prove knight zebra --max-ring 300 -o old.json");
    assert_eq!((output.status, output.stdout.as_str()), (1, "no proof found up to ring 300\n"));
    assert_eq!(shell.read("old.json"), b"kept");
    let output = shell.run("prove knight zebra --budget 0.05 --json");
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("\"proved\": false") && output.stderr.contains("--budget"));
}

#[test]
fn a_false_certificate_is_status_one() {
    let shell = Shell::new();
    shell.ok("prove knight -o knight.json");
    shell.write(
        "false.json",
        String::from_utf8(shell.read("knight.json")).unwrap().replace("rule:knight", "rule:zebra"),
    );
    let output = shell.run("verify false.json --json");
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("\"valid\": false") && output.stdout.contains("breaks the rule"));
}

#[test]
fn a_replay_past_the_budget_is_not_begun() {
    let shell = Shell::new();
    let ring = 1_000_000_u64;
    let counts = [2 * ring * (ring - 1) + 1, 2 * ring * (ring - 1)];
    let late = json!({ "format": "caracole-certificate", "version": 1, "rule": "ferz ferz", "ring": ring, "period": 1,
        "counts": counts, "rings": [vec![[("21", ring, 1)]; 4]] });
    shell.write("late.json", late.to_string());
    let output = shell.run("verify late.json");
    assert_eq!(output.status, 1);
    assert!(output.stdout.starts_with("unfinished: the induction holds") && output.stdout.contains("--engine fast"));
}

#[test]
fn a_certificate_too_large_for_the_memory_is_refused_unread() {
    let shell = Shell::new();
    let rings: Vec<_> = (1..=30_000).map(|ring| vec![[("21", ring, 30_000)]; 4]).collect();
    let long = json!({ "format": "caracole-certificate", "version": 1, "rule": "ferz ferz", "ring": 1,
        "period": rings.len(), "counts": [1, 0], "rings": rings });
    shell.write("long.json", long.to_string());
    shell.refuses("verify long.json --memory 40MB", "raise --memory");
}

#[test]
fn a_certificate_may_be_saved_as_utf_16_with_crlf() {
    let shell = Shell::new();
    shell.ok("prove knight -o knight.json");
    let text = format!("\u{feff}{}", String::from_utf8(shell.read("knight.json")).unwrap().replace('\n', "\r\n"));
    shell.write("saved.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(shell.json("verify saved.json")["valid"], true);
}

#[test]
fn at_answers_near_and_far() {
    let shell = Shell::new();
    let near = shell.json("at knight knight --cell -2,-2");
    assert_eq!([&near["army"], &near["label"], &near["method"]], [&json!(1), &json!(20), &json!("simulation")]);
    assert_eq!(shell.json("at knight knight --label 21 --first 1")["x"], -2);
    let far = shell.ok("at knight knight --cell 146,1000000000000000 --json");
    for field in ["\"army\": 1", "\"label\": 3999999999999998999999999999854", "\"method\": \"proof\""] {
        assert!(far.contains(field), "{far}");
    }
    assert!(shell.ok("at knight knight --label 3999999999999998999999999999854").starts_with("(146,1000000000000000)"));
    assert_eq!(shell.json("at queen --board antidiagonal --label 1")["army"], 0);
}

#[test]
fn at_without_a_proof_says_what_simulating_would_cost() {
    let output = Shell::new().run("at knight zebra --cell 0,1e9 --max-ring 2000");
    assert_eq!((output.status, output.stdout.as_str()), (1, ""));
    assert!(output.stderr.contains("no proof found up to ring 2,000") && output.stderr.contains("4.0e18 cells, about"));
}

#[test]
fn bad_input_is_refused() {
    let shell = Shell::new();
    shell.write("cut.json", "{\"format\": \"caracole-cert");
    for (line, cause) in [
        ("prove queen", "rider"),
        ("prove knight --board hilbert", "straight lines"),
        ("prove knight --budget -3", "above 0"),
        ("prove knight --budget soon", "like 60"),
        ("prove knight --max-ring 1e9", "limit"),
        ("prove knight -o proof.png", ".json"),
        ("prove knight -o missing/proof.json", "no folder"),
        ("verify missing.json", "cannot read"),
        ("verify cut.json", "cut off"),
        ("at knight", "--cell X,Y"),
        ("at knight --cell 1,2 --label 3", "cannot be used"),
        ("at knight --cell 2e18,0", "too far"),
        ("at knight --label 0 --first 1", "starts at 1"),
    ] {
        shell.refuses(line, cause);
    }
}

#[test]
fn the_full_theorem_leaves_nothing_out_and_the_checker_states_the_same() {
    let shell = Shell::new();
    assert!(shell.ok("prove knight knight giraffe").contains("full statement"));
    let full = shell.ok("prove knight knight giraffe --full -o proof.json");
    assert!(!full.contains("full statement") && full.contains("+12t") && full.contains("if R mod 12 = 11"));
    let (_, theorem) = full.split_once("\n\n").unwrap();
    assert!(theorem.contains("east: 2r cells from (r,-r+1), in steps of (0,1)"), "{theorem}");
    assert!(shell.ok("verify proof.json --full").contains(theorem));
}
