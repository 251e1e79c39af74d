//! How a picture is to look, and how large it may be.

use crate::error::{Error, Result};
use crate::monkey_grid::limits;

/// A kind of file that a picture is written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture.
    Png,
    /// An animation of the region filling in.
    Gif,
}

/// How a [`Picture`](crate::monkey_grid::Picture) looks. Start from the default and change fields.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Colour reached points by their step, from blue to red, on black. By default they are red,
    /// with refused points black and untested ones white.
    pub gradient: bool,
    /// The pixels along each side of a point in a file: 1 or more, and 1 by default.
    pub scale: u64,
    /// The number of frames in a GIF: 1 or more, and 60 by default.
    pub frames: u64,
    /// The files that will be written, so that a picture too large for one of them is refused as
    /// soon as that is seen. Otherwise it is refused when the file is to be written.
    pub formats: Vec<PictureFormat>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { gradient: false, scale: 1, frames: 60, formats: vec![] }
    }
}

impl PictureOptions {
    pub(super) fn check(&self) -> Result<()> {
        let zero = |what| Err(Error::Invalid(format!("found {what}, expected 1 or more")));
        match self {
            Self { scale: 0, .. } => zero("a scale of 0"),
            Self { frames: 0, .. } => zero("0 frames"),
            _ => Ok(limits::FRAMES.check(self.frames)?),
        }
    }

    /// Refuses a picture of `width` × `height` points that is too large, or too large for any of
    /// the `formats`.
    pub(super) fn check_size(
        &self,
        width: u64,
        height: u64,
        formats: &[PictureFormat],
    ) -> Result<()> {
        let (width, height) = (width.saturating_mul(self.scale), height.saturating_mul(self.scale));
        limits::PIXELS.check(width.saturating_mul(height))?;
        if formats.contains(&PictureFormat::Png) {
            limits::PNG_SIDE.check(width.max(height))?;
        }
        if formats.contains(&PictureFormat::Gif) {
            limits::GIF_SIDE.check(width.max(height))?;
            limits::FRAME_PIXELS.check(width * height * self.frames)?;
        }
        Ok(())
    }
}
