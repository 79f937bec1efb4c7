//! `caracole classify`.

use serde_json::json;

use crate::support::Shell;

#[test]
fn the_json_holds_the_verdict_the_sectors_and_the_scan() {
    let report = Shell::new().json("classify ferz knight --radius 75");
    assert_eq!((&report["verdict"], &report["scan"]["verdict"]), (&json!("regular"), &json!("cross")));
    assert_eq!((&report["radius"], &report["settled_ring"]), (&json!(75), &json!(15)));
    assert_eq!(report["sectors"].as_array().unwrap().len(), 8);
    assert_eq!(report["sectors"][0]["edges"][0]["slope"], "1/2");
    assert_eq!(report["sectors"][0]["tile"]["rows"], json!(["1"]));
    assert_eq!((report.get("proved"), report.get("orders")), (None, None));
}

#[test]
fn the_text_says_that_it_is_evidence_and_draws_the_tile() {
    let text = Shell::new().ok("classify knight --pieces 10000");
    for expected in ["Regular so far", "not a proof", "black 1/3, empty 2/3", "1 1 1 . 1 . "] {
        assert!(text.replace('\n', " ").contains(expected), "{expected:?} is missing from\n{text}");
    }
}

#[test]
fn the_scan_takes_a_width_and_a_number_of_repeats() {
    let verdict =
        |flags| Shell::new().json(&format!("classify knight ferz --radius 75 {flags}"))["scan"]["verdict"].clone();
    assert_eq!(["", "--scan-repeats 3", "--scan-width 10"].map(verdict), ["none", "cross", "strong"]);
}

#[test]
fn orders_are_compared_when_asked() {
    let shell = Shell::new();
    let orders = shell.json("classify knight ferz --radius 500 --orders")["orders"].clone();
    assert_eq!(orders[0]["order"], json!([2, 1]));
    assert!(orders[0]["agreement"].as_f64().unwrap() > 0.97);
    assert!(shell.ok("classify knight knight --radius 20 --orders").contains("No other turn order"));
}

#[test]
fn a_proof_is_added_and_its_absence_is_a_no() {
    let shell = Shell::new();
    assert_eq!(shell.json("classify knight ferz --radius 100 --prove")["proved"], true);
    for (rule, why) in [("knight zebra --max-ring 100", "no proof found"), ("queen", "rider")] {
        let output = shell.run(&format!("classify {rule} --radius 50 --prove --json"));
        let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
        assert_eq!((output.status, &report["proved"]), (1, &json!(false)));
        assert!(report["proof_description"].as_str().unwrap().contains(why), "{report}");
    }
}

#[test]
fn a_proof_sets_the_verdict_and_its_words() {
    let shell = Shell::new();
    let line = "classify knight threeleaper --radius 40";
    assert_ne!(shell.json(line)["verdict"], "regular");
    let report = shell.json(&format!("{line} --prove"));
    assert_eq!([&report["verdict"], &report["settled_ring"]], [&json!("regular"), &report["proof"]["ring"]]);
    let text = shell.ok(&format!("{line} --prove --width 300 -o out.svg"));
    assert!(text.contains("Proved: from ring 54 on") && text.contains("in the limit"), "{text}");
    for words in [text, report.to_string(), String::from_utf8(shell.read("out.svg")).unwrap()] {
        assert!(!words.contains("so far") && !words.contains("not a proof"), "{words}");
    }
}

#[test]
fn every_picture_is_drawn_at_any_radius() {
    let shell = Shell::new();
    let subjects = [
        ("sectors", "so far"),
        ("scans", "from the top left"),
        ("lead", "greatest lead"),
        ("shares", "share"),
        ("orders", "% agree"),
    ];
    for ((subject, words), radius) in subjects.into_iter().flat_map(|subject| [(subject, 0), (subject, 60)]) {
        shell.ok(&format!("classify knight ferz --radius {radius} --draw {subject} --width 300 -o out.svg"));
        let svg = String::from_utf8(shell.read("out.svg")).unwrap();
        assert!(svg.contains(words) && !svg.contains("NaN"), "{subject} at radius {radius}");
    }
    shell.ok("classify 1,2 0,1 --board hex --radius 40 --width 300 -o out.png");
    assert!(shell.read("out.png").starts_with(b"\x89PNG"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let shell = Shell::new();
    shell.refuses("classify knight", "size is missing");
    shell.refuses("classify knight --radius 50 --board hilbert", "straight sides");
    shell.refuses("classify knight --radius 50 --scan-repeats 1", "from 2 to");
    shell.refuses("classify knight --radius 50 --depth 0", "from 8 to");
    shell.refuses("classify knight --radius 50 --draw lead", "add -o");
    shell.refuses("classify knight --radius 50 -o out.gif", ".png");
    shell.refuses("classify knight --radius 50 --budget 5", "add --prove");
    shell.refuses("classify knight --radius 50 --board diamond --draw scans -o out.png", "square rings");
    shell.refuses("classify knight --radius 1M --memory 100MB", "lower --radius to");
}
