//! Pictures and tables of a placement.

mod axis;
mod bands;
mod bits;
mod clip;
mod drawing;
mod magnify;
mod overview;
mod page;
mod plan;
mod player;
mod proved;
mod pyramid;
mod settings;
mod shading;
mod sheet;
mod small;
mod table;
mod tiles;
mod window;

pub use drawing::{Drawing, draw};
pub use overview::Overview;
pub use player::{Player, Simulator};
pub use settings::{Look, Settings};
pub use table::{write_csv, write_npy};
pub use window::Window;
