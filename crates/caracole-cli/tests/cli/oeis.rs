//! `caracole oeis` and `caracole self-test`.

use caracole::sequence::catalogue;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::Shell;

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_command_shown_for_every_entry_gives_its_published_terms() {
    let shell = Shell::new();
    for entry in catalogue::entries() {
        let terms = entry.quick_terms(entry.published.len().min(20) as u64);
        let lines = (entry.offset..).zip(&entry.published[..terms as usize]).map(|(n, term)| format!("{n} {term}\n"));
        if terms > 0 {
            let command = entry.command(Some(terms));
            assert_eq!(shell.ok(command.strip_prefix("caracole ").unwrap()), lines.collect::<String>(), "{command}");
        }
    }
}

#[test]
fn an_entry_is_shown_with_its_command() {
    let shell = Shell::new();
    let command = "caracole place knight knight --list rings:army==1 --terms 10000 --offset 0";
    assert!(shell.ok("oeis A395358 --show").contains(command));
    assert_eq!(shell.json("oeis a395358 --show")["command"], command);
}

#[test]
fn an_entry_is_its_published_b_file() {
    let bfile = Shell::new().ok("oeis A392177 --terms 45763");
    assert_eq!(sha256(&bfile), "02e369d29acfb0b200cb65426cd15218ca1227eeaf5a1427e9a4b4edb6433d3b");
}

#[test]
fn an_endless_entry_says_how_to_go_on() {
    let output = Shell::new().run("oeis A392180");
    assert_eq!((output.status, output.stdout.lines().count()), (0, 10_000));
    assert!(output.stdout.starts_with("0 1\n1 0\n") && output.stderr.contains("--terms N gives more"));
}

#[test]
fn entries_are_found_by_words_and_by_terms() {
    let shell = Shell::new();
    assert_eq!(shell.ok("oeis").lines().count(), catalogue::entries().len());
    let found = |query: &str| {
        let report = shell.json(&format!("oeis {query}"));
        report["entries"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| json!([entry["id"], entry["index"]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(found("MEX hexagonal rook"), [json!(["A274821", null])]);
    assert_eq!(found("9,11,15,20,21,30"), [json!(["A392177", 4])]);
    assert_eq!(found("-1 2 -3 5 -4"), [json!(["A395355", 1])]);
    assert_eq!(shell.run("oeis 987654,3,1").status, 1);
}

#[test]
fn a_check_names_the_first_difference_or_counts_the_terms() {
    let shell = Shell::new();
    let check = |contents: &str| {
        shell.write("b392177.txt", contents);
        let output = shell.run("oeis --check b392177.txt");
        (output.status, output.stdout + &output.stderr)
    };
    let bfile = shell.ok("oeis A392177 --terms 300");
    let pointer = |text: &str| {
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n", sha256(text), text.len())
    };
    let cases = [
        (bfile.clone(), 0, "all 300 terms agree"),
        (pointer(&bfile), 0, "all 300 terms agree"),
        (pointer(&bfile.replace("4 9\n", "4 8\n")), 1, "the digest differs"),
        ("3 5\n4 9\n".into(), 0, "all 2 terms agree"),
        ("0, 2, 5, 8, 10".into(), 1, "at index 4: 8 is given, and the rule gives 9"),
        ("0 0\n1 2\n".into(), 1, "the entry's offset is 1"),
        ("2 0\n3 2\n".into(), 1, "should start at 1"),
        ("1 0\n2 two\n".into(), 2, "b392177.txt: line 2"),
    ];
    for (contents, status, words) in cases {
        let (found, text) = check(&contents);
        assert!(found == status && text.contains(words), "expected {words:?} in {text}");
    }
    shell.write("mine.txt", "0, 3");
    let report: serde_json::Value =
        serde_json::from_str(&shell.run("oeis A392177 --check mine.txt --json").stdout).unwrap();
    assert_eq!(
        report,
        json!({ "id": "A392177", "agrees": false, "verdict": "differs", "index": 2, "claimed": 3, "computed": 2 })
    );
}

#[test]
fn bad_requests_are_refused() {
    let shell = Shell::new();
    shell.refuses("oeis A000045", "not in the catalogue");
    shell.refuses("oeis knight --show", "needs one A-number");
    shell.refuses("oeis knight --terms 5", "needs an A-number");
    shell.refuses("oeis A392177 --check absent.txt", "cannot read absent.txt");
    shell.refuses("self-test knight", "not an A-number");
}

#[test]
fn the_self_test_reports_what_it_checked() {
    let report = Shell::new().json("self-test A392177 A274641");
    assert_eq!([&report["passed"], &report["terms"], &report["digests"]], [&json!(true), &json!(65_764), &json!(2)]);
}

#[test]
#[ignore = "repeats the catalogue's tests, and the engines'"]
fn the_whole_self_test_passes() {
    assert!(Shell::new().ok("self-test").ends_with("passed\n"));
}
