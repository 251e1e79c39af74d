//! Pictures of a walk: one pixel a point, spanning every point that was tested.
//!
//! A walk is cheap and repeats exactly, so it is taken twice. The first time, in `Picture::new`, it
//! is only measured, so that a picture that is too large is refused before any of it exists. The
//! second time it is painted, for `Picture::write_png`, `write_gif` or `thumbnail`.

mod gif;
mod measure;
mod options;
mod painting;
mod png;
mod thumbnail;

pub use options::{PictureFormat, PictureOptions};
pub use painting::Picture;
pub use thumbnail::Patch;
