//! Pictures and tables of a placement.
//!
//! ```text
//! Source --lines--> Window    (every cell, in bit planes)  --> blocks, or magnified cells --+
//!              +--> Overview  (cells averaged into pixels) ---------------------------------+--> a Scene's layer
//!              +--> look::Sieve (some rows and columns) --> the tile at each point ---------+
//!              +--> SmallBoard (cell by cell) ---------------------------------------------------> a Scene's shapes
//! ```
//!
//! No sink works cell by cell on a large board, and none holds more than a strip of the picture.

mod axis;
mod bits;
mod clip;
mod drawing;
mod flat;
mod gather;
mod geometry;
mod look;
mod magnify;
mod overview;
mod page;
mod proved;
mod shading;
mod small;
mod table;
mod tiles;
mod window;

use super::{Look, Settings};
pub use drawing::{Drawing, draw};
pub use look::{Portrait, Textures};
pub use overview::Overview;
pub use table::{array, write_csv, write_npy};
pub use window::Window;
