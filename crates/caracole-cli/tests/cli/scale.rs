//! Long runs: checkpoints, the memory ceiling and the benchmark.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::Shell;

fn checkpoints(shell: &Shell) -> Vec<String> {
    let names = fs::read_dir(shell.path("run")).into_iter().flatten().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> =
        names.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".checkpoint")).collect();
    names.sort();
    names
}

fn last_ring(shell: &Shell) -> u64 {
    checkpoints(shell).last().unwrap().trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
}

/// A run that would take days, once it has written some checkpoints.
fn long_run(shell: &Shell) -> Child {
    let line = "place knight zebra --radius 5M --checkpoints run --checkpoint-every 0";
    let mut child = shell.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while checkpoints(shell).len() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn assert_goes_on_like_an_unbroken_run(shell: &Shell) {
    let line = format!("place knight zebra --radius {} --json", last_ring(shell) + 20);
    let resumed = shell.run(&format!("{line} --checkpoints run"));
    assert!(resumed.stderr.contains("going on from the checkpoint"), "{}", resumed.stderr);
    assert_eq!(resumed.stdout, shell.ok(&line));
}

#[test]
fn a_finished_run_is_extended_and_a_smaller_one_is_still_right() {
    let shell = Shell::new();
    shell.ok("place knight zebra --radius 300 --checkpoints run");
    assert_eq!(checkpoints(&shell), ["ring-00000301.checkpoint"]);
    assert_goes_on_like_an_unbroken_run(&shell);
    for size in ["--radius 300", "--radius 299", "--cells 400000", "--pieces 1000", "--pieces 200000"] {
        let line = format!("place knight zebra {size}");
        assert_eq!(shell.json(&format!("{line} --checkpoints run")), shell.json(&line), "{size}");
    }
}

#[test]
fn every_kind_of_rule_is_extended_from_its_checkpoint() {
    for rule in [
        "queen knight --blocked",
        "knight ferz --board spiral2",
        "knight zebra --facing east,west:cw",
        "rook --engine plain",
    ] {
        let shell = Shell::new();
        shell.ok(&format!("place {rule} --radius 20 --checkpoints run"));
        let line = format!("place {rule} --radius 40 --json");
        let extended = shell.run(&format!("{line} --checkpoints run"));
        assert!(extended.stderr.contains("checkpoint at ring 21"), "{rule}: {}", extended.stderr);
        assert_eq!(extended.stdout, shell.ok(&line), "{rule}");
    }
}

#[test]
fn a_killed_run_goes_on() {
    let shell = Shell::new();
    let mut child = long_run(&shell);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_goes_on_like_an_unbroken_run(&shell);
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_a_checkpoint() {
    let shell = Shell::new();
    let child = long_run(&shell);
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -TERM {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains(checkpoints(&shell).last().unwrap()));
    assert_goes_on_like_an_unbroken_run(&shell);
}

/// A limit on the size of files fails writes as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_costs_neither_the_run_nor_the_last_checkpoint() {
    let shell = Shell::new();
    shell.ok("place knight zebra --radius 100 --checkpoints run");
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" place knight zebra --radius 400 --checkpoints run --json";
    let mut command = std::process::Command::new("sh");
    let output =
        command.args(["-c", script, env!("CARGO_BIN_EXE_caracole")]).current_dir(shell.path("")).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("no checkpoint was written"));
    assert_eq!(String::from_utf8(output.stdout).unwrap(), shell.ok("place knight zebra --radius 400 --json"));
    assert_eq!(fs::read_dir(shell.path("run")).unwrap().count(), 1);
    assert_goes_on_like_an_unbroken_run(&shell);
}

#[test]
fn a_far_crop_is_redrawn_from_the_checkpoint_before_it() {
    let shell = Shell::new();
    for radius in [200, 500, 900] {
        shell.ok(&format!("place knight zebra --radius {radius} --checkpoints run"));
    }
    let line = "place knight zebra --radius 900 --crop 510,-20,560,30 --json";
    let redrawn = shell.run(&format!("{line} -o redrawn.npy --checkpoints run"));
    assert!(redrawn.stderr.contains("checkpoint at ring 501"), "{}", redrawn.stderr);
    assert_eq!(redrawn.stdout, shell.ok(&format!("{line} -o fresh.npy")));
    assert_eq!(shell.read("redrawn.npy"), shell.read("fresh.npy"));
}

#[test]
fn checkpoints_that_cannot_serve_are_refused_by_name() {
    let shell = Shell::new();
    shell.ok("place knight zebra --radius 50 --checkpoints run");
    shell.refuses("place knight camel --radius 90 --checkpoints run", "checkpoint of rule:knight,zebra");
    shell.refuses("place knight zebra --radius 90 --checkpoints run --engine plain", "leave out --engine");
    let name = "run/ring-00000051.checkpoint";
    let good = shell.read(name);
    shell.write(name, &good[..good.len() - 9]);
    shell.refuses(
        "place knight zebra --radius 90 --checkpoints run",
        "ring-00000051.checkpoint: the checkpoint is damaged",
    );
}

#[test]
fn the_memory_ceiling_holds() {
    let shell = Shell::new();
    shell.refuses("place knight knight --radius 5M --memory 10MB", "would fit");
    shell.refuses("place knight knight --radius 4000 --engine plain --memory 10MB", "would fit");
    // The squirrel bars itself and runs far ahead, which the band cannot foresee.
    let overrun = shell.run("place squirrel ferz --bars 10,00 --radius 20000 --memory 3MB");
    assert_eq!(overrun.status, 1);
    assert!(overrun.stderr.contains("memory ceiling of 3.0 MB at radius"), "{}", overrun.stderr);
}

#[test]
fn the_benchmark_reports_a_ratio_for_each_rule() {
    let report = Shell::new().json("bench --cells 2000 --plain-cells 1000");
    let rules = report["rules"].as_array().unwrap();
    assert!(rules.len() > 10 && rules.iter().all(|rule| rule["ratio"].as_f64().unwrap() > 0.0));
}

#[test]
fn the_number_of_threads_changes_no_pixel_and_no_term() {
    let shell = Shell::new();
    let with_threads = |line: &str, threads: &str| {
        let output = shell.command(line).env("RAYON_NUM_THREADS", threads).output().unwrap();
        assert!(output.status.success(), "{line}");
        let pixels = fs::read(shell.path("out.png")).map(|file| {
            let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            pixels
        });
        (output.stdout, pixels.ok())
    };
    for line in [
        "walk 1,{n} --sweep n=2..6 --list last",
        "place knight zebra --radius 1500 -o out.png",
        "place knight zebra wazir --radius 900 --width 333 -o out.png",
        "place knight --radius 1e9 --from-proof --width 200 -o out.png",
    ] {
        assert!(with_threads(line, "1") == with_threads(line, "5"), "{line}");
    }
}
