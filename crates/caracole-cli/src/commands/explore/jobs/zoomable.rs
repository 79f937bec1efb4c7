//! The zoomable page, as a download. Drawing cannot pause, so it has a thread of its own.

use std::io::Cursor;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use caracole::Status;
use caracole::picture::Palette;
use caracole::rule::PlacementRule;
use serde::Deserialize;
use serde_json::json;

use super::super::source::horizon;
use super::super::zoomable::Zoomable;
use super::{Answer, Job, Store, limited};
use crate::failure::{Failure, Outcome};

const LARGEST_RADIUS: u64 = 10_000;

#[derive(Deserialize)]
pub struct Order {
    rule: String,
    colours: Vec<String>,
    radius: String,
}

enum News {
    Progress(f64),
    Ended(Outcome<Vec<u8>>),
}

/// Dropping it stops the thread, whose next news then has nobody to go to.
pub struct Export {
    news: Receiver<News>,
    share: f64,
    file: Vec<u8>,
}

impl Order {
    pub fn start(self, store: &Store) -> Outcome<Export> {
        let rule: PlacementRule = self.rule.parse()?;
        let radius = limited(&self.radius, "the radius", 1, LARGEST_RADIUS.min(horizon(rule.board())))?;
        let page = Zoomable { rule, radius, palette: Palette::with_colours(&self.colours)?, options: store.options() };
        // The file is held twice while it is sent.
        let ((sender, news), largest) = (channel(), store.allowance / 2);
        thread::Builder::new().spawn(move || {
            let mut watch = |share| sender.send(News::Progress(share)).map_err(|_| Failure::Interrupted);
            let file = page.write(Cursor::new(Vec::new()), largest, &mut watch).map(Cursor::into_inner);
            // It fails only if nobody wants the file any more.
            let _ = sender.send(News::Ended(file));
        })?;
        Ok(Export { news, share: 0.0, file: Vec::new() })
    }
}

impl Job for Export {
    fn advance(&mut self, _: &Store) -> Outcome<Status> {
        match self.news.recv_timeout(Duration::from_millis(5)) {
            Ok(News::Progress(share)) => self.share = share,
            Ok(News::Ended(file)) => {
                self.file = file?;
                return Ok(Status::Done);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Failure::Failed("the drawing broke off".into())),
        }
        Ok(Status::Running)
    }

    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
        Ok(Answer { value: json!({ "share": self.share }), bytes: std::mem::take(&mut self.file) })
    }
}
