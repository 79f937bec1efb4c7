//! Pictures, as PNG and SVG.
//!
//! [`draw`] makes one of a placement, as its [`Settings`] say.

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

pub use colour::Colour;
pub use palette::Palette;
pub use placement::{Look, Settings, draw};
pub use scene::Format;

// A `Scene` holds shapes and text, and renders to both formats. `Diagram`, `Plot` and the charts make scenes.
// Placements are too large for that: a `Drawing` fills a `Window` or an `Overview` from the lines.
#[doc(hidden)]
pub use self::{
    animation::Animation,
    board::{BoardChart, Highlight},
    diagram::{Diagram, Layout},
    metadata::Metadata,
    pattern::PatternPictures,
    piece::MoveChart,
    placement::{Drawing, Overview, Player, Simulator, Window, write_csv, write_npy},
    plot::{Mark, Plot, Series},
    raster::{MAX_SIDE, Raster},
    route::Route,
    scene::{Align, Point, Scene, Style, Text},
};
