//! A command that does not succeed leaves every file as it was.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::Shell;

/// Every output of every command.
const WRITERS: [&str; 24] = [
    "place knight knight --radius 9 -o a.png --save-rule a.toml",
    "place knight knight --radius 9 -o a.svg",
    "place knight knight --radius 9 -o a.csv",
    "place knight knight --radius 9 -o a.npy",
    "place knight knight --radius 9 -o a.dzi",
    "place knight knight --radius 3 --frames 2 -o a.apng",
    "place knight knight --radius 3 --frames 2 -o frame-%d.png",
    "place knight knight --radius 9 --list empty -o a.txt",
    "place knight knight --radius 9 --list empty -o a.png",
    "walk knight --max-moves 9 -o a.png --save-rule a.toml",
    "walk knight --max-moves 9 -o a.csv",
    "walk knight --max-moves 9 --frames 2 -o a.apng",
    "walk knight --max-moves 9 --list labels -o a.txt",
    "walk knight --start {n} --sweep n=1..2 -o a.csv",
    "mex queen --radius 3 -o a.png --save-rule a.toml",
    "mex queen --radius 3 -o a.csv",
    "mex queen --radius 3 -o a.npy",
    "classify ferz ferz --radius 30 -o a.png --save-rule a.toml",
    "prove ferz ferz -o a.json --save-rule a.toml",
    "at ferz ferz --cell 3,3 --save-rule a.toml",
    "oeis A392177 --terms 5 -o a.txt",
    "board spiral -o a.png",
    "piece knight -o a.png",
    "explore ferz ferz --radius 9 -o a.zip",
];

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { files(&path) } else { [(path.clone(), std::fs::read(path).unwrap())].into() },
        )
        .collect()
}

/// The last thing that can fail is the report, when every file has been written.
#[cfg(target_os = "linux")]
#[test]
fn no_output_takes_its_place_before_the_command_has_succeeded() {
    for line in WRITERS {
        let shell = Shell::new();
        shell.ok(line);
        let written = files(&shell.path(""));
        assert!(!written.is_empty(), "{line}");
        for (path, mut contents) in written {
            contents.extend(b"mine");
            std::fs::write(path, contents).unwrap();
        }
        let before = files(&shell.path(""));
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let ending = shell.command(line).stdout(full).output().unwrap();
        let after = files(&shell.path(""));
        assert_eq!(after == before, !ending.status.success(), "{line}");
        assert!(after.keys().eq(before.keys()), "{line}");
    }
}

#[test]
fn a_refusal_or_a_no_leaves_older_files_alone() {
    let shell = Shell::new();
    for name in ["b.txt", "my.toml", "a.png", "a.json", "a.csv"] {
        shell.write(name, "mine");
    }
    let before = files(&shell.path(""));
    for (line, status) in [
        ("place ferz ferz --list empty --terms 10 --radius 50 -o b.txt --save-rule my.toml", 1),
        ("place knight --radius 1e9 --save-rule my.toml -o a.png", 2),
        ("place knight --radius 9 --save-rule my.toml -o nowhere/a.png", 2),
        ("place knight --radius 9 --save-rule a.csv -o a.csv", 2),
        ("walk knight --list labels --terms 3000 -o b.txt --save-rule my.toml", 1),
        ("walk knight --prefer 1/(moves-9) -o a.csv --save-rule my.toml", 2),
        ("mex queen --radius 1e9 --save-rule my.toml -o a.csv", 2),
        ("prove knight zebra --max-ring 50 -o a.json --save-rule my.toml", 1),
        ("classify knight zebra --radius 30 --prove --max-ring 50 -o a.png --save-rule my.toml", 1),
    ] {
        let output = shell.run(line);
        assert_eq!(output.status, status, "{line}\n{}", output.stderr);
        assert!(files(&shell.path("")) == before, "{line}");
    }
}

/// Starts a run of hours with signals as `env` is told to set them, and waits until it has begun its picture.
#[cfg(target_os = "linux")]
fn long_run(shell: &Shell, signals: &str) -> Child {
    let line = "place knight zebra --radius 900000 --width 50 -o a.png --checkpoints saved";
    let mut command = Command::new("env");
    command.args(signals.split(' ')).arg(env!("CARGO_BIN_EXE_caracole")).args(line.split(' '));
    let mut child = command.current_dir(shell.path("")).stderr(Stdio::piped()).spawn().unwrap();
    while !shell.path("saved").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[cfg(target_os = "linux")]
#[test]
fn every_signal_to_stop_saves_a_checkpoint_and_leaves_no_draft() {
    for signals in [&["INT"][..], &["TERM"], &["HUP", "HUP", "HUP"]] {
        let shell = Shell::new();
        shell.write("a.png", "mine");
        let child = long_run(&shell, "--default-signal");
        signals.iter().for_each(|signal| crate::support::send(&child, signal));
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1), "{signals:?}");
        let left: Vec<_> = files(&shell.path("")).into_keys().collect();
        assert!(left.len() == 2 && left[1].starts_with(shell.path("saved")), "{signals:?} left {left:?}");
        assert_eq!(shell.read("a.png"), b"mine");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let shell = Shell::new();
    let child = long_run(&shell, "--default-signal --ignore-signal=HUP,INT");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    crate::support::send(&child, "TERM");
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap().trim();
    assert_eq!(u64::from_str_radix(ignored, 16).unwrap() & 0b11, 0b11);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
}
