//! The explorer: its page, and the answers to the page's requests.
//!
//! A host carries each request to an [`Explorer`], and lends it a clock. The request starts a task, or goes on with
//! one, for a short slice of time. So work that nobody asks for any more simply stops.
//!
//! ```text
//! page/server.js -> host (HTTP, or a worker) -> slots -> requests -> the library's jobs
//!                                                            \-> store: tiles, checkpoints, proofs
//! ```
//!
//! Nothing here is promised to programs: it serves Caracole's own hosts.
#![warn(unreachable_pub)]

mod archive;
pub mod page;
mod reply;
mod requests;
mod slots;
mod source;
mod store;
mod wording;
mod zoomable;

pub use reply::Answer;
pub use requests::rule::Checked;
pub use slots::{Clock, Explorer, Ticket};
pub use store::{Settings, SurveyPages};
pub use zoomable::Zoomable;
