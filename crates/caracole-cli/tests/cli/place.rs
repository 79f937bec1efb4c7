//! `caracole place`: counts, tables and refusals.

use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Shell;

fn counts(report: &Value) -> Vec<u64> {
    let armies = report["armies"].as_array().unwrap().iter().map(|army| &army["count"]);
    [&report["empty"]].into_iter().chain(armies).map(|count| count.as_u64().unwrap()).collect()
}

#[test]
fn counts_agree_with_the_published_ones() {
    let shell = Shell::new();
    assert_eq!(counts(&shell.json("place knight --radius 6")), [116, 53]);
    assert_eq!(counts(&shell.json("place knight knight --radius 4000")), [434_449, 31_792_670, 31_788_882]);
}

#[test]
fn the_text_says_who_bars_whom_and_how_named_pieces_move() {
    let text = Shell::new().ok("place knight zebra --bars 01,00 --cells 2000 --colours 'rgb(0,0,90),gold'");
    assert!(text.contains("rgb(0,0,90) bars gold") && text.contains("2,3") && text.contains("2,000  cells"), "{text}");
}

#[test]
fn a_file_does_not_change_the_counts() {
    let shell = Shell::new();
    for size in ["--radius 90", "--cells 5000", "--pieces 3000"] {
        let alone = shell.json(&format!("place knight zebra {size}"));
        for output in ["-o a.png --crop 0,0,3,3", "-o a.svg --width 30 --shade-by-turn", "-o a.csv", "-o a.npy"] {
            assert_eq!(shell.json(&format!("place knight zebra {size} {output}")), alone, "{size} {output}");
        }
    }
}

#[test]
fn csv_and_npy_hold_the_cells() {
    let shell = Shell::new();
    shell.ok("place knight knight --cells 6 --first 1 -o cells.csv");
    assert_eq!(shell.read("cells.csv"), b"label,x,y,army\n1,0,0,1\n2,1,0,2\n3,1,1,1\n4,0,1,2\n5,-1,1,2\n6,-1,0,1\n");
    shell.ok("place knight knight --cells 6 -o cells.NPY");
    let file = shell.read("cells.NPY");
    assert!(file.starts_with(b"\x93NUMPY\x01\x00\x76\x00{'descr': '|u1', 'fortran_order': False, 'shape': (3, 3), }"));
    assert_eq!(file[127..], [b'\n', 2, 2, 1, 1, 1, 2, 255, 255, 255]);
}

#[test]
fn a_proof_gives_what_a_run_gives() {
    let shell = Shell::new();
    for job in [
        "--radius 70 -o F.npy",
        "--cells 3001 -o F.csv",
        "--crop 90,-20,130,95 -o F.png",
        "--radius 99 --width 40 -o F.png",
    ] {
        let [run, proof] = [("run", ""), ("proof", "--from-proof")].map(|(name, flag)| {
            let report = shell.json(&format!("place ferz ferz {flag} {}", job.replace('F', name)));
            (report, shell.read(&format!("{name}{}", &job[job.len() - 4..])))
        });
        assert!(run == proof, "{job}");
    }
    let far = shell.ok("place ferz ferz --radius 1e18 --from-proof --width 20 -o far.png --json");
    assert!(far.contains(r#""cells": 4000000000000000004000000000000000001"#), "{far}");
    shell.ok("place ferz ferz --crop 999999999999999995,0,1e18,5 --from-proof --attacked -o far.svg");
    let label = (2 * 10_u128.pow(18) - 1).pow(2) + 10_u128.pow(18) - 1;
    assert!(String::from_utf8(shell.read("far.svg")).unwrap().contains(&format!(">{label}<")));
}

#[test]
fn a_crop_from_checkpoints_is_the_same_picture() {
    let shell = Shell::new();
    let whole = shell.json("place knight zebra --radius 400 --crop 300,-50,360,50 -o whole.png");
    shell.ok("place knight zebra --radius 200 --checkpoints saved");
    let resumed =
        shell.run("place knight zebra --radius 400 --crop 300,-50,360,50 --checkpoints saved -o resumed.png --json");
    assert!(resumed.stderr.contains("from the checkpoint"), "{}", resumed.stderr);
    assert_eq!(serde_json::from_str::<Value>(&resumed.stdout).unwrap(), whole);
    assert!(shell.read("whole.png") == shell.read("resumed.png"));
}

#[test]
fn json_names_each_army() {
    let report = Shell::new().json("place knight wazir --radius 1 --colours teal");
    assert_eq!([&report["armies"][0]["colour"], &report["armies"][1]["name"]], [&json!("#008080"), &json!("red")]);
}

/// Each of these runs would take hours, so a late refusal would hang the test.
#[test]
fn bad_input_is_refused_before_the_run() {
    let shell = Shell::new();
    shell.write("kept.png", "old");
    for (flags, cause) in [
        ("--cells 9", "cannot be used with"),
        ("--bars 011,001,100", "wrong size"),
        ("-o a.bmp", "unknown extension"),
        ("-o missing/a.png", "no folder"),
        ("-o missing/%d.png", "no folder"),
        ("-o a.csv", "too many"),
        ("-o a.npy", "too many"),
        ("-o a.dzi", "each side"),
        ("-o kept.png --scale 1", "each side"),
        ("-o a.png --attacked", "crop it"),
        ("-o a.png --crop 3e6,0,3e6,1", "misses the result"),
        ("-o a.png --crop 0,0,1e17,5", "at most"),
        ("-o a.png --crop 1,2,3", "four numbers"),
        ("-o a.png --colours blak", "not a colour"),
        ("-o a.png --colours red,blue,green", "at most 2"),
        ("-o a.png --width 0", "1 to"),
        ("-o a.png --cursors", "--pieces"),
        ("-o a.png --frames 5", "for films"),
        ("-o a.apng --from-proof", "no film"),
        ("-o a.apng --width 90000", "too large"),
        ("-o a.csv --width 9", "for pictures"),
        ("--crop 0,0,1,1", "for pictures"),
        ("--budget 5", "--from-proof"),
        ("--list empty --attacked", "--list"),
    ] {
        shell.refuses(&format!("place knight zebra --radius 2M {flags}"), cause);
    }
    for (line, cause) in [
        ("knight", "size is missing"),
        ("knight --radius -5", "-5"),
        ("knight --radius 1e30", "1e30"),
        ("knigth --radius 5", "knight"),
        ("0,0 --radius 5", "0,0"),
        ("NX --radius 5", "NX"),
    ] {
        shell.refuses(&format!("place {line}"), cause);
    }
    assert_eq!(shell.read("kept.png"), b"old");
    assert_eq!(std::fs::read_dir(shell.path("")).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let shell = Shell::new();
    let mut command = shell.command("place knight knight --radius 900 --list army:1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("pipe"));
}
