//! MP4 files, which ffmpeg makes from frames that are piped to it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use caracole::job::{self, Host};
use caracole::picture::{Film, Metadata, Raster};
use caracole::{Error, Result, bad_input, failed};

const PROGRAM: &str = "ffmpeg";
/// Players want this kind of colour, which wants even sides.
const ENCODING: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -pix_fmt yuv420p -movflags +faststart";

pub fn check() -> Result<()> {
    let found = Command::new(PROGRAM).arg("-version").output();
    found
        .map(drop)
        .map_err(|_| bad_input!("an .mp4 file needs ffmpeg, which was not found; install it, or write a .gif"))
}

/// Ends with its owner.
struct Encoder(Child);

impl Drop for Encoder {
    fn drop(&mut self) {
        // It has ended already, unless the film was stopped.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn write(film: &mut Film, out: &mut dyn Write, host: &mut dyn Host) -> Result<()> {
    // An MP4 file is not written front to back.
    let folder = tempfile::tempdir()?;
    let (video, log) = (folder.path().join("film.mp4"), folder.path().join("log"));
    let complaint = || -> Error { failed!("ffmpeg failed: {}", fs::read_to_string(&log).unwrap_or_default().trim()) };
    let rate = film.rate();
    let mut encoder = None;
    let mut take = |_, frame: Raster, metadata: &Metadata| {
        let Encoder(child) = match &mut encoder {
            Some(encoder) => encoder,
            None => encoder.insert(start(&frame, rate, metadata, (&video, &log))?),
        };
        child.stdin.as_mut().expect("it was given a pipe").write_all(frame.rgba()).map_err(|_| complaint())
    };
    job::drive(&mut film.shoot(&mut take), host)?;
    // Waiting closes the pipe.
    if !encoder.as_mut().expect("a film has a frame").0.wait()?.success() {
        return Err(complaint());
    }
    Ok(io::copy(&mut File::open(&video)?, out).map(drop)?)
}

fn start(frame: &Raster, rate: u16, metadata: &Metadata, (video, log): (&Path, &Path)) -> io::Result<Encoder> {
    let size = format!("{}x{}", frame.width(), frame.height());
    let input = format!("-loglevel error -f rawvideo -pix_fmt rgba -s {size} -framerate {rate} -i -");
    let mut command = Command::new(PROGRAM);
    command.args(input.split(' ')).args(ENCODING.split(' '));
    command.args(["-metadata", &format!("title={}", metadata.rule)]).arg(video);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(log)?).spawn().map(Encoder)
}
