//! `--program`, `--diagram` and `--draft`: what an OEIS entry needs besides its terms.

use std::fs;
use std::io::Read;
use std::path::Path;

use caracole::place::Size;
use caracole::sequence::submission::{self, Draft, Language, Program};
use caracole::sequence::{Recipe, Request};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::{drafts, progress, stdout};

/// A program that waits to hear how many terms its list has.
pub struct ProgramFile {
    program: Program,
    file: OutputFile,
}

impl ProgramFile {
    pub fn create(path: &Path, recipe: &Recipe, request: &Request) -> Outcome<Self> {
        let language = files::format(path, &[("py", Language::Python), ("gp", Language::Gp)])?;
        Ok(Self { program: Program::new(recipe, request, language)?, file: OutputFile::create(path)? })
    }

    pub fn finish(self, terms: u64) -> Outcome {
        self.file.finish(|file| file.write_all(self.program.file(terms).as_bytes()))
    }
}

pub fn diagram(recipe: &Recipe, request: &Request, json: bool) -> Outcome {
    let radius = match request.size {
        None => None,
        Some(Size::Radius(radius)) => Some(radius),
        Some(_) => return Err(Failure::Input("a diagram shows whole rings; give --radius, or no size".into())),
    };
    let text = progress::run(&mut submission::diagram(recipe, radius, &request.options))?;
    if json {
        stdout::json(&json!({ "rule": recipe.rule_name()?, "diagram": text }))
    } else {
        stdout::say(text.trim_end())
    }
}

pub fn draft(
    folder: &Path,
    recipe: &Recipe,
    request: &Request,
    stripped: Option<Box<dyn Read + Send>>,
    json: bool,
) -> Outcome {
    let unusable = |why: String| Failure::Input(format!("cannot write the draft to {}: {why}", folder.display()));
    // An author edits these files, so a second draft must not replace them.
    if folder.exists() && fs::read_dir(folder).map_err(|error| unusable(error.to_string()))?.next().is_some() {
        return Err(unusable("the folder is not empty; name a new one".into()));
    }
    let hidden = drafts::Draft::folder(folder).map_err(|error| unusable(error.to_string()))?;
    let draft = progress::run(&mut Draft::write(recipe, request, stripped))?;
    draft.files.iter().try_for_each(|(name, contents)| fs::write(hidden.path().join(name), contents))?;
    let names: Vec<&str> = draft.files.iter().map(|&(name, _)| name).collect();
    let place = folder.to_owned();
    let moved = names.clone();
    drafts::on_success(folder, move || {
        fs::create_dir_all(&place)?;
        moved.iter().try_for_each(|name| fs::rename(hidden.path().join(name), place.join(name)))
    })?;
    if json {
        let mut report = json!(draft);
        report["files"] = json!(names);
        return stdout::json(&report);
    }
    stdout::say(format!("Wrote {} in {}.\n{draft}", names.join(", "), folder.display()))
}
