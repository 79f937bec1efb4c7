//! Pictures, as PNG and SVG.
//!
//! [`draw`] makes one of a placement in a single call; [`Window`] and [`Overview`] are the sinks behind it.
//! A [`Scene`] holds shapes and text and renders to both. A [`Diagram`] is a scene of a small board, and a [`Plot`]
//! makes one of a sequence.

mod animation;
mod board;
mod colour;
mod diagram;
mod font;
mod metadata;
mod paint;
mod palette;
mod pattern;
mod piece;
mod placement;
mod plot;
mod png_file;
mod raster;
mod route;
mod scene;
mod svg;
mod values;

pub use animation::Animation;
pub use colour::Colour;
pub use diagram::{Diagram, Layout};
pub use metadata::Metadata;
pub use palette::Palette;
pub use placement::{Drawing, Look, Overview, Player, Settings, Simulator, Window, draw, write_csv, write_npy};
pub use plot::{Mark, Plot, Series};
pub use raster::{MAX_SIDE, Raster};
pub use scene::{Align, Format, Point, Scene, Style, Text};
pub use {board::*, pattern::*, piece::*, route::*};
