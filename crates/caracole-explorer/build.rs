//! Lists every file under `page/`, for `src/page.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let variable = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let mut entries = String::new();
    list(&variable("CARGO_MANIFEST_DIR").join("page"), "", &mut entries)?;
    fs::write(variable("OUT_DIR").join("files.rs"), format!("&[{entries}]"))
}

fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|ending| name.ends_with(ending)) {
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/page/\", {name:?}))");
            writeln!(entries, "({name:?}, {text}),").expect("a string takes any text");
        }
    }
    Ok(())
}
