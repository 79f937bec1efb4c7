//! A film as numbered PNG files. An encoder takes every file that fits the pattern, so two runs must never mix.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use caracole::job::{self, Host};
use caracole::picture::{Film, Metadata, Raster};
use caracole::{Result, bad_input};

use crate::drafts::{self, Draft};
use crate::files::{self, OutputFile};

/// Ends the description of each frame, and so tells it from any other picture.
const MARK: &str = "(a frame of a film)";

/// Frames being written beside their places. Dropping them leaves what was there before.
pub struct Frames {
    /// Its file name holds `%d` or `%04d`, as video encoders write it.
    pattern: PathBuf,
    before: String,
    digits: usize,
    after: String,
    draft: Draft,
    count: u32,
    /// The frames of an earlier run that none of these replaces.
    stale: Vec<PathBuf>,
}

impl Frames {
    /// `None` if the path is not numbered.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let parts = || {
            let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
            let (digits, after) = rest.split_once('d')?;
            let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
            Some((before.to_owned(), digits, after.to_owned()))
        };
        let Some((before, digits, after)) = parts() else { return Ok(None) };
        files::format(path, &[("png", ())]).map_err(|failure| bad_input!("{failure}"))?;
        OutputFile::beside(path).map_err(|error| bad_input!("{error}"))?;
        let draft = Draft::folder(path)?;
        Ok(Some(Self { pattern: path.to_owned(), before, digits, after, draft, count: 0, stale: Vec::new() }))
    }

    pub fn first(&self) -> PathBuf {
        self.pattern.with_file_name(self.name(1))
    }

    fn name(&self, number: u32) -> String {
        format!("{}{number:02$}{}", self.before, self.after, self.digits)
    }

    pub fn shoot(&mut self, film: &mut Film, host: &mut dyn Host) -> Result<()> {
        self.count = film.frames();
        self.find_stale()?;
        let mut take = |number, frame: Raster, metadata: &Metadata| {
            let mut metadata = metadata.clone();
            metadata.description = format!("{} {MARK}", metadata.description).trim_start().to_owned();
            let mut file = BufWriter::new(File::create(self.draft.path().join(self.name(number)))?);
            frame.write_png(&metadata, &mut file)?;
            Ok(file.flush()?)
        };
        job::drive(&mut film.shoot(&mut take), host)
    }

    /// Refuses to replace another program's file, or to leave any file among the frames that is not one.
    fn find_stale(&mut self) -> Result<()> {
        for entry in fs::read_dir(drafts::folder_of(&self.pattern))? {
            let name = entry?.file_name();
            let number = || name.to_str()?.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok();
            let Some(number) = number().filter(|&number| name == *self.name(number)) else { continue };
            let path = self.pattern.with_file_name(name);
            let is_replaced = (1..=self.count).contains(&number);
            let is_ours = |text: &str| if is_replaced { text.starts_with("Caracole ") } else { text.ends_with(MARK) };
            if !texts(&path).iter().any(|text| is_ours(text)) {
                let (path, pattern) = (path.display(), self.pattern.display());
                return Err(bad_input!(
                    "{path} fits {pattern}, but is not known as a frame of an earlier run; move it, or choose another name"
                ));
            }
            OutputFile::beside(&path).map_err(|error| bad_input!("{error}"))?;
            self.stale.extend((!is_replaced).then_some(path));
        }
        Ok(())
    }

    pub fn replace(self) -> io::Result<()> {
        for name in (1..=self.count).map(|number| self.name(number)) {
            fs::rename(self.draft.path().join(&name), self.pattern.with_file_name(name))?;
        }
        self.stale.iter().try_for_each(fs::remove_file)
    }
}

/// What a PNG file says about itself; nothing if it is none.
fn texts(path: &Path) -> Vec<String> {
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let reader = file.and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    reader.iter().flat_map(|reader| &reader.info().uncompressed_latin1_text).map(|chunk| chunk.text.clone()).collect()
}
