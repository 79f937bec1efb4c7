//! Pictures, as PNG, SVG and PDF, and films.
//!
//! [`draw`] makes one of a placement, as its [`Settings`] say.

mod board;
mod caption;
mod colour;
mod diagram;
mod film;
mod font;
mod held;
mod layer;
mod metadata;
mod paint;
mod palette;
mod pattern;
#[cfg(feature = "pdf")]
mod pdf;
mod piece;
mod placement;
mod plot;
mod png_file;
mod pyramid;
mod raster;
mod route;
mod scene;
mod settings;
mod svg;
mod values;
mod worksheet;

pub use colour::Colour;
pub use palette::Palette;
pub use placement::draw;
pub use scene::Format;
pub use settings::{Look, Settings};

// Every picture is a `Scene`: shapes and text over a layer of pixels, which are made as the file is written.
// `Drawing`, `Route`, `Diagram`, `Plot` and the charts make scenes, and a `Film` is a run of them.
#[doc(hidden)]
pub use self::{
    board::{BoardChart, Highlight},
    diagram::{Diagram, Layout},
    film::{Film, FilmFormat, FilmSettings},
    metadata::Metadata,
    pattern::PatternPictures,
    piece::MoveChart,
    placement::{Drawing, Overview, Portrait, Textures, Window, array, write_csv, write_npy},
    plot::{Mark, Plot, Series},
    raster::{MAX_SIDE, Raster},
    route::Route,
    scene::{Align, Out, Point, Scene, Style, Text},
    settings::POSTER_MARGIN,
    worksheet::Worksheet,
};
