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
        ("--list empty --terms 1e9 -o a.png --memory 1GB", "lower --terms to 20,833,333"),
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

#[test]
fn a_list_that_falls_short_replaces_no_file() {
    let shell = Shell::new();
    for name in ["b.txt", "t.csv", "p.png", "p.svg"] {
        shell.write(name, "old");
        assert_eq!(shell.run(&format!("place ferz ferz --list empty --terms 10 --radius 50 -o {name}")).status, 1);
        assert_eq!(shell.read(name), b"old");
    }
}

#[test]
fn only_the_users_own_limit_makes_a_walk_count_as_never_trapped() {
    let shell = Shell::new();
    let sweep = "walk 'rook+{n},{n}' --cells '{10^(3*n)}' --sweep n=1..2 --list moves";
    let stopped = shell.run(sweep);
    assert_eq!((stopped.status, stopped.stdout.lines().count()), (1, 1));
    assert!(
        stopped.stderr.contains("n = 2 is still moving") && stopped.stderr.contains("--max-moves"),
        "{}",
        stopped.stderr
    );
    assert!(shell.ok(&format!("{sweep} --max-moves 2000")).ends_with("2 -1\n"));
}

#[test]
fn any_list_can_be_checked_and_takes_its_offset_from_the_file() {
    let shell = Shell::new();
    for list in
        ["place knight zebra --list army:2", "walk camel --list x", "mex king --list values", "board hex --list y"]
    {
        shell.ok(&format!("{list} --terms 30 --offset 0 -o b.txt"));
        assert!(shell.ok(&format!("{list} --check b.txt")).ends_with("all 30 terms agree\n"));
        shell.write("b.txt", [shell.read("b.txt"), b"30 -77\n".to_vec()].concat());
        let wrong = shell.run(&format!("{list} --check b.txt"));
        assert!(wrong.status == 1 && wrong.stdout.contains("at index 30: -77 is given"), "{}", wrong.stdout);
    }
    shell.write("tail.txt", "3 5\n4 9\n");
    assert_eq!(shell.json("place knight knight --list army:1 --offset 1 --check tail.txt")["agrees"], true);
    shell.write("entry", "%I A392177\n%S A392177 0,2,5\n%O A392177 1,2\n");
    assert_eq!(shell.ok("oeis --check entry"), "A392177: all 3 terms agree\n");
}

#[test]
fn a_known_list_is_named_and_no_list_is_called_new() {
    let shell = Shell::new();
    let notes = |line: &str| shell.run(line).stderr;
    assert!(notes("place knight knight --list army:1 --terms 500").starts_with("A392177 agrees on the 500 terms"));
    let shifted = notes("place knight knight --first 7 --list army:1,skip:2 --terms 50");
    assert!(shifted.contains("its terms are 7 less, it opens with 2 terms more and its offset is 1"), "{shifted}");
    // Other knights go the same way for a while.
    let knights = shell.json("walk knight --first 1 --list labels")["known"]["matches"].clone();
    assert!(knights.as_array().unwrap().iter().all(|found| found["terms"] == 2016), "{knights}");
    assert_eq!(knights[0]["id"], "A316667");

    let list = "place zebra camel ferz --list army:3 --terms 40";
    assert_eq!(notes(list), "");
    let terms = shell.ok(&format!("{list} --first 1 --format data")).trim().replace(' ', "");
    let others = format!("# Header\nA000001 ,1,{},\nA000002 ,\n", "9".repeat(60));
    shell.write("without", &others);
    assert!(notes(&format!("{list} --known without")).contains("none of the 2 entries"));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, format!("{others}A999999 ,0,{terms},\n").as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    shell.write("stripped.gz", &packed);
    assert!(notes(&format!("{list} --known stripped.gz")).starts_with("A999999 agrees on the 40 terms compared, but"));
    shell.write("cut.gz", &packed[..packed.len() - 20]);
    assert_eq!(shell.run(&format!("{list} --known cut.gz")).status, 2);
}

#[test]
fn what_a_list_holds_back_stays_under_the_ceiling() {
    let shell = Shell::new();
    let waiting = shell.run("board spiral --first 1 --list x,by:label --terms 3 --memory 10MB");
    assert!(waiting.status == 1 && waiting.stderr.contains("`by:label` waited for the number 0"), "{}", waiting.stderr);
    assert_eq!(shell.ok("walk king --list labels,distinct,skip:999,999 --terms 1 --memory 5MB"), "1 999999\n");
}
