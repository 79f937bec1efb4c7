//! A board as a static page: the explorer's viewer over a Deep Zoom pyramid, in one zip file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{Seek, Write};

use caracole::board::{Grid, Rect};
use caracole::number::{bytes, grouped};
use caracole::picture::{Drawing, Look, Palette, Player, Settings};
use caracole::place::{Counts, Options, Run, Sink, Size};
use caracole::rule::PlacementRule;
use caracole::{Result, Status, bad_input, failed};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::page;
use crate::source::share;

/// Pixels a hexagon: enough to show its shape. A square takes one.
const HEXAGON_SCALE: u32 = 6;
/// What the pyramid holds for each column of pixels: a row of tiles on every level.
const BYTES_A_COLUMN: u64 = 4096;
/// About how much of the time goes into playing the rule, as against making tiles.
const PLAYING_SHARE: f64 = 0.1;

/// The local year, month, day, hour, minute and second.
pub type Date = (u16, u8, u8, u8, u8, u8);

pub struct Zoomable {
    pub rule: PlacementRule,
    pub radius: u64,
    pub palette: Palette,
    pub options: Options,
    pub date: Date,
}

/// Plays the rule, and tells `watch` what share of the work is done. An error from it stops the work.
struct Watched<'a> {
    page: &'a Zoomable,
    watch: &'a mut dyn FnMut(f64) -> Result<()>,
    done: f64,
}

impl Watched<'_> {
    fn run(&mut self, size: Size, sink: &mut dyn Sink) -> Result<Counts> {
        let mut run = Run::with_options(&self.page.rule, size, &self.page.options)?;
        while run.advance(Run::SLICE, sink)? == Status::Running {
            self.report(PLAYING_SHARE * share(run.progress()))?;
        }
        Ok(run.counts().clone())
    }

    fn report(&mut self, done: f64) -> Result<()> {
        self.done = self.done.max(done);
        (self.watch)(self.done)
    }
}

impl Player for Watched<'_> {
    type Error = caracole::Error;

    fn count(&mut self, size: Size) -> Result<Counts> {
        self.run(size, &mut ())
    }

    fn play(&mut self, size: Size, _: Option<Rect>, sink: &mut dyn Sink) -> Result<()> {
        self.run(size, sink).map(drop)
    }

    fn wrote(&mut self, rows: u64, total: u64) -> Result<()> {
        self.report(PLAYING_SHARE + (1.0 - PLAYING_SHARE) * rows as f64 / total as f64)
    }
}

impl Zoomable {
    /// Writes a zip file of at most `largest` bytes.
    pub fn write<W: Write + Seek>(&self, out: W, largest: u64, watch: &mut dyn FnMut(f64) -> Result<()>) -> Result<W> {
        let mut player = Watched { page: self, watch, done: 0.0 };
        let drawing = self.drawing(&mut player)?;
        let (mut zip, mut written) = (ZipWriter::new(out), 0);
        // Tiles are compressed already, and the rest is small.
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        // Web hosts and the tools that upload to them tell a changed file by its date.
        let (year, month, day, hour, minute, second) = self.date;
        let date = DateTime::from_date_and_time(year, month, day, hour, minute, second);
        let stored = stored.last_modified_time(date.unwrap_or_default());
        let mut add = |path: &str, contents: &[u8]| -> Result<()> {
            written += contents.len() as u64;
            if written > largest {
                let largest = bytes(largest.into());
                return Err(failed!("the page is over {largest}; make it on the command line"));
            }
            zip.start_file(path, stored).map_err(std::io::Error::from)?;
            Ok(zip.write_all(contents)?)
        };
        let (index, viewer) = page::zoomable();
        let folder = format!("viewer-{}/", edition(&viewer));
        add("index.html", index.replace("viewer/", &folder).as_bytes())?;
        viewer.iter().try_for_each(|(path, text)| add(&format!("{folder}{path}"), text.as_bytes()))?;
        add("board.json", self.description(&drawing).as_bytes())?;
        add("board.dzi", drawing.descriptor().as_bytes())?;
        drawing.write_tiles(&mut player, &mut |path, tile| add(&format!("board_files/{path}"), tile))?;
        Ok(zip.finish().map_err(std::io::Error::from)?)
    }

    fn drawing(&self, player: &mut Watched<'_>) -> Result<Drawing> {
        let mut settings = Settings::default();
        settings.scale = Some(if self.rule.board().grid() == Grid::Hex { HEXAGON_SCALE } else { 1 });
        (settings.look, settings.palette) = (Look::Flat, self.palette.clone());
        settings.memory = settings.memory.min(self.options.memory / 2);
        let drawing = Drawing::new(&self.rule, Size::Radius(self.radius), &settings, player)?;
        let (width, widest) = (u64::from(drawing.size().0), self.options.memory / 2 / BYTES_A_COLUMN);
        if width > widest {
            let fitting = grouped(self.radius * widest / width);
            return Err(bad_input!("a radius of about {fitting} would fit in memory")
                .at("radius")
                .advise(caracole::Advice::Raise("memory")));
        }
        Ok(drawing)
    }

    fn description(&self, drawing: &Drawing) -> String {
        let (board, (width, height)) = (self.rule.board(), drawing.size());
        let (bounds, downwards) = (board.bounds(self.radius), board.is_drawn_downwards());
        let army = |(army, piece)| json!({ "piece": piece, "colour": self.palette.army(army).to_string() });
        let corner = [bounds.min.x, if downwards { bounds.min.y } else { bounds.max.y }];
        let mut description = json!({
            "rule": self.rule.name(),
            "radius": self.radius,
            "armies": self.rule.spec().pieces.into_iter().enumerate().map(army).collect::<Vec<_>>(),
            "width": width,
            "height": height,
            "corner": (board.grid() == Grid::Square).then_some(corner),
            "downwards": downwards,
        });
        description["edition"] = edition((description.to_string(), env!("CARGO_PKG_VERSION"))).into();
        description.to_string()
    }
}

/// Goes into the address of some contents, so that no cache can answer with others.
fn edition(contents: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(contents))
}
