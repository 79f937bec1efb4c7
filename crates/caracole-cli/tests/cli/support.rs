//! Runs the binary in a scratch folder.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Shell {
    folder: TempDir,
}

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `line` is what follows `caracole`, quoted as for a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_caracole"));
        command.args(shlex::split(line).unwrap()).current_dir(self.folder.path());
        command
    }

    pub fn run(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The stdout of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status, 0, "caracole {line}\n{}", output.stderr);
        output.stdout
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that the input is refused, with a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let output = self.run(line);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "caracole {line}\n{}", output.stderr);
        assert!(output.stderr.contains(cause), "caracole {line}\nexpected {cause:?} in {}", output.stderr);
    }
}

/// Sends a signal, named as `kill` names it.
#[cfg(unix)]
pub fn send(child: &std::process::Child, signal: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
}
