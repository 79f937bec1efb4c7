//! A board as a static page: the explorer's viewer over a Deep Zoom pyramid, in one zip file.

use std::hash::{DefaultHasher, Hasher};
use std::io::Write;

use caracole::board::Grid;
use caracole::number::bytes;
use caracole::picture::{Drawing, Look, Palette, Scene, Settings};
use caracole::place::{Options, Size};
use caracole::rule::PlacementRule;
use caracole::source::Source;
use caracole::{Pace, Result, Script, failed};
use serde_json::json;

use crate::archive::Archive;
use crate::page;

/// Pixels a hexagon: enough to show its shape. A square takes one.
const HEXAGON_SCALE: u32 = 6;

pub struct Zoomable {
    pub rule: PlacementRule,
    pub radius: u64,
    pub palette: Palette,
    pub options: Options,
    /// In seconds since 1970.
    pub date: i64,
}

impl Zoomable {
    /// A job that writes a zip file of at most `largest` bytes.
    pub fn write<'a, W: Write + Send + 'a>(self, out: W, largest: u64) -> Script<'a, W> {
        Script::new(|pace| async move { self.pack(out, largest, &pace).await })
    }

    async fn pack<W: Write + Send>(&self, out: W, largest: u64, pace: &Pace) -> Result<W> {
        let scene = pace.run(self.scene()).await?;
        let mut zip = Archive::new(out, self.date);
        let mut written = 0;
        let mut add = |path: &str, contents: &[u8]| -> Result<()> {
            written += contents.len() as u64;
            if written > largest {
                let largest = bytes(largest.into());
                return Err(failed!(
                    "the page is over the {largest} that memory allows here; make it on the command line"
                )
                .at("radius"));
            }
            Ok(zip.add(path, contents)?)
        };
        let (index, viewer) = page::zoomable();
        let folder = format!("viewer-{}/", edition(viewer.iter().map(|(_, text)| &**text)));
        add("index.html", index.replace("viewer/", &folder).as_bytes())?;
        viewer.iter().try_for_each(|(path, text)| add(&format!("{folder}{path}"), text.as_bytes()))?;
        add("board.json", self.description(&scene).as_bytes())?;
        add("board.dzi", scene.descriptor().as_bytes())?;
        pace.run(scene.write_tiles(&mut |path, tile| add(&format!("board_files/{path}"), tile))).await?;
        Ok(zip.finish()?)
    }

    fn scene(&self) -> Script<'static, Scene> {
        let mut settings = Settings::default();
        settings.scale = Some(if self.rule.board().grid() == Grid::Hex { HEXAGON_SCALE } else { 1 });
        settings.look = Look::Flat;
        settings.palette = self.palette.clone();
        Drawing::scene_of(&Source::new(&self.rule, &self.options), Size::Radius(self.radius), &settings)
    }

    fn description(&self, scene: &Scene) -> String {
        let board = self.rule.board();
        let (bounds, downwards) = (board.bounds(self.radius), board.is_drawn_downwards());
        let army = |(army, piece)| json!({ "piece": piece, "colour": self.palette.army(army).to_string() });
        let corner = [bounds.min.x, if downwards { bounds.min.y } else { bounds.max.y }];
        let mut description = json!({
            "rule": self.rule.name(),
            "radius": self.radius,
            "armies": self.rule.spec().pieces.into_iter().enumerate().map(army).collect::<Vec<_>>(),
            "width": scene.width(),
            "height": scene.height(),
            "corner": (board.grid() == Grid::Square).then_some(corner),
            "downwards": downwards,
        });
        description["edition"] = edition([&description.to_string(), env!("CARGO_PKG_VERSION")]).into();
        description.to_string()
    }
}

/// Goes into the address of some contents, so that no cache can answer with others.
fn edition<'a>(contents: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = DefaultHasher::new();
    // Bytes alone, since a length would hash otherwise in a browser.
    contents.into_iter().for_each(|text| hasher.write(text.as_bytes()));
    format!("{:016x}", hasher.finish())
}
