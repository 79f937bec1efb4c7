//! Runs every `console` block of the docs, and follows their links.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Shell;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
        .collect()
}

/// Each command of a page, with the lines that it should print.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    let mut lines = page.lines();
    while lines.any(|line| line == "```console") {
        for line in lines.by_ref().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push((command.to_owned(), Vec::new())),
                (None, Some((command, _))) if command.ends_with('\\') => {
                    *command = format!("{}{line}", command.trim_end_matches('\\'))
                }
                (None, Some((_, printed))) => printed.push(line),
                (None, None) => panic!("output before any command: {line}"),
            }
        }
    }
    examples
}

/// A line `...` stands for any lines.
fn matches(expected: &[&str], got: &[&str]) -> bool {
    match expected.split_first() {
        None => got.is_empty(),
        Some((&"...", rest)) => (0..=got.len()).any(|skipped| matches(rest, &got[skipped..])),
        Some((line, rest)) => {
            got.first().is_some_and(|got| got.trim_end() == line.trim_end()) && matches(rest, &got[1..])
        }
    }
}

/// What is wrong with a page's examples.
fn faults(page: &Path) -> Vec<String> {
    let shell = Shell::new();
    fs::create_dir(shell.path("examples")).unwrap();
    for example in
        fs::read_dir(root().join("examples")).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file())
    {
        fs::copy(example.path(), shell.path("examples").join(example.file_name())).unwrap();
    }
    let text = fs::read_to_string(page).unwrap();
    let fault = |(command, expected): (String, Vec<&str>)| {
        let line = command.strip_prefix("caracole ").unwrap_or_else(|| panic!("not our command: {command}"));
        let output = shell.run(line);
        // A refusal prints nothing, so an example that shows nothing must succeed.
        let ran = output.status == 0 || (output.status == 1 && !output.stdout.is_empty());
        let is_right = ran && matches(&expected, &output.stdout.lines().collect::<Vec<_>>());
        (!is_right).then(|| format!("{}\n$ {command}\n{}{}", page.display(), output.stdout, output.stderr))
    };
    examples(&text).into_iter().filter_map(fault).collect()
}

#[test]
fn every_example_prints_what_the_docs_show() {
    let count = |page: &PathBuf| examples(&fs::read_to_string(page).unwrap()).len();
    assert!(pages().iter().map(count).sum::<usize>() > 0);
    let faults: Vec<_> = pages().iter().flat_map(|page| faults(page)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_to_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "the README does not list {name}");
    }
}
