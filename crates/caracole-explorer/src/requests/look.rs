//! A whole view in one of the library's looks, as the command would draw it.

use caracole::board::Rect;
use caracole::job::{Budget, Job};
use caracole::picture::{Drawing, Look, Raster, Settings};
use caracole::place::Size;
use caracole::rule::PlacementRule;
use caracole::{Result, Script, Status};
use serde::Deserialize;
use serde_json::json;

use super::colouring::Colouring;
use super::{Answer, Store, Task};
use crate::source::{horizon, share};

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    #[serde(flatten)]
    colouring: Colouring,
    proved: bool,
    look: String,
    corners: [String; 2],
    width: u32,
}

/// The pixels with the key below them, and the width and height of the cells in cell widths.
type Drawn = (Raster, (f64, f64));

pub(crate) struct Picture {
    /// It gives nothing where the flat look, which the page has already, hides nothing.
    script: Script<'static, Option<Drawn>>,
    is_done: bool,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Picture> {
        let rule: PlacementRule = self.rule.parse()?;
        let rect = Rect::between(self.corners[0].parse()?, self.corners[1].parse()?);
        let mut settings = Settings::default();
        settings.look = self.look.parse()?;
        settings.crop = Some(rect);
        settings.width = Some(self.width);
        settings.palette = self.colouring.palette()?;
        settings.textures = Some(store.textures(&rule));
        settings.memory = store.allowance;
        settings.key = Some(true);
        // A lead is counted from the turns, which a proof does not play.
        let proved = self.proved && settings.look != Look::Lead;
        let last_ring = *rule.board().rings_meeting(rect).end();
        let size = Size::Radius(if proved { last_ring } else { last_ring.min(horizon(rule.board())) });
        let plan = Drawing::plan(&store.source(&rule, proved)?, size, &settings);
        let script = Script::new(|pace| async move {
            let drawing = pace.run(plan).await?;
            let Some(scene) = pace.run(drawing.scene_unless_flat()).await? else { return Ok(None) };
            Ok(Some((pace.run(scene.render()).await?, drawing.extent())))
        });
        Ok(Picture { script, is_done: false })
    }
}

impl Task for Picture {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        let status = self.script.advance(budget)?;
        self.is_done = status == Status::Done;
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        if !self.is_done {
            return Ok(json!({ "share": share(self.script.progress()).min(0.99) }).into());
        }
        let Some((raster, (across, down))) = self.script.output()? else { return Ok(json!({ "share": 1 }).into()) };
        let height = ((f64::from(raster.width()) * down / across).round() as u32).clamp(1, raster.height());
        let value = json!({ "share": 1, "width": raster.width(), "height": height, "extent": [across, down] });
        Ok(Answer { value, bytes: raster.rgba().to_vec() })
    }
}
