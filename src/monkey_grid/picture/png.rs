//! A picture as a PNG file.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder, EncodingError, Filter};

use super::options::PictureFormat;
use super::painting::{Picture, enlarge};
use crate::error::Result;
use crate::monitor::Monitor;

/// A picture of more pixels than this is compressed quickly, since compressing it well takes
/// seconds.
const MAX_PIXELS_TO_PACK_WELL: usize = 16 << 20;

impl Picture<'_> {
    /// Writes the picture as a PNG file, in 8-bit RGB.
    pub fn write_png(&self, out: &mut dyn Write, monitor: &dyn Monitor) -> Result<()> {
        self.check_fits(PictureFormat::Png)?;
        let canvas = self.canvas(monitor)?;
        let scale = self.options.scale;
        let (width, height) =
            (canvas.size().width * scale as usize, canvas.size().height * scale as usize);
        let mut encoder = Encoder::new(out, width as u32, height as u32);
        encoder.set_color(ColorType::Rgb);
        if width * height > MAX_PIXELS_TO_PACK_WELL {
            encoder.set_compression(Compression::Fast);
        } else {
            // Flat colours in repeating shapes pack best as they are.
            encoder.set_filter(Filter::NoFilter);
        }
        let mut writer = encoder.write_header().map_err(to_io)?;
        let mut stream = writer.stream_writer().map_err(to_io)?;
        for (done, row) in canvas.rows().enumerate() {
            let colours = row.iter().map(|paint| paint.colour(self.options.gradient));
            let pixels: Vec<[u8; 3]> = enlarge(colours, scale).collect();
            (0..scale).try_for_each(|_| stream.write_all(pixels.as_flattened()))?;
            monitor.progress(done as u64, Some(canvas.size().height as u64));
        }
        stream.finish().map_err(to_io)?;
        Ok(writer.finish().map_err(to_io)?)
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
