//! A picture as a file: a still PNG, or a GIF of the region filling in.
//!
//! After the first, a frame of the GIF holds only the rectangle that changed, and is transparent
//! wherever that did not.

use std::io::{self, Write};
use std::{iter, mem};

use super::{Paint, Picture, PictureFormat};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid};

/// A PNG of more pixels than this is compressed quickly, since compressing it well takes seconds.
const MAX_PIXELS_TO_PACK_WELL: usize = 16 << 20;

/// How long a frame shows, and the last one, in hundredths of a second.
const DELAY: u16 = 6;
const LAST_DELAY: u16 = 200;

// The 256 entries of a GIF's palette. The shades of reached points take all that the others leave.
const UNCHANGED: u8 = 0;
const UNTESTED: u8 = 1;
const REFUSED: u8 = 2;
const FIRST_SHADE: u8 = 3;
/// This entry is the last shade if there is no path.
const ON_PATH: u8 = u8::MAX;

impl Picture<'_> {
    /// Writes the picture as a PNG file, in 8-bit RGB.
    pub fn write_png(&self, out: &mut dyn Write, monitor: &dyn Monitor) -> Result<()> {
        self.options.check_size(self.area, &[PictureFormat::Png])?;
        let mut canvas = Grid::filled(self.size(), Paint::Untested);
        self.paint_walk(monitor, &mut |cell, paint, _| {
            canvas[cell] = paint;
            Ok(())
        })?;
        self.path_cells().for_each(|cell| canvas[cell] = Paint::OnPath);
        let scale = self.options.scale as usize;
        let (width, height) = (canvas.size().width * scale, canvas.size().height * scale);
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        if width * height > MAX_PIXELS_TO_PACK_WELL {
            encoder.set_compression(png::Compression::Fast);
        } else {
            // Flat colours in repeating shapes pack best as they are.
            encoder.set_filter(png::Filter::NoFilter);
        }
        let mut writer = encoder.write_header().map_err(png_error)?;
        let mut stream = writer.stream_writer().map_err(png_error)?;
        for (done, row) in canvas.rows().enumerate() {
            let colours = row.iter().map(|paint| paint.colour(self.options.gradient));
            let pixels: Vec<[u8; 3]> = enlarge(colours, scale).collect();
            (0..scale).try_for_each(|_| stream.write_all(pixels.as_flattened()))?;
            monitor.progress(done as u64, Some(self.area.height()));
        }
        stream.finish().map_err(png_error)?;
        Ok(writer.finish().map_err(png_error)?)
    }

    /// Writes the region filling in as a GIF file, with an equal share of the steps in each frame.
    pub fn write_gif(&self, out: &mut dyn Write, monitor: &dyn Monitor) -> Result<()> {
        self.options.check_size(self.area, &[PictureFormat::Gif])?;
        let (frames, last_step) = (self.options.frames, self.last_step());
        let mut animation = Animation::new(self, out).map_err(gif_error)?;
        // The frame that is being painted, counted from 1.
        let mut frame = 1;
        self.paint_walk(monitor, &mut |cell, paint, steps| {
            while frame < frames && steps * frames >= frame * last_step + frames {
                animation.write_frame(DELAY)?;
                frame += 1;
            }
            animation.paint(cell, paint);
            Ok(())
        })?;
        (frame..frames).try_for_each(|_| animation.write_frame(DELAY))?;
        self.path_cells().for_each(|cell| animation.paint(cell, Paint::OnPath));
        animation.write_frame(LAST_DELAY)?;
        animation.encoder.into_inner().map_err(gif_error)?;
        Ok(())
    }
}

/// A GIF file that is being written.
struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    scale: usize,
    /// The shade of the last step. The first step has shade 0.
    last_shade: u16,
    /// What has changed since the last frame, and the corners of the rectangle around it.
    changes: Grid<u8>,
    corners: Option<(Cell, Cell)>,
}

impl<'a> Animation<'a> {
    fn new(picture: &Picture<'_>, out: &'a mut dyn Write) -> Result<Self, gif::EncodingError> {
        let size = picture.size();
        let scale = picture.options.scale as usize;
        let path = picture.path.map(|_| Paint::OnPath);
        let last_shade = u16::from(u8::MAX - FIRST_SHADE) - u16::from(path.is_some());
        let lateness_of = |shade| (shade * 255 / last_shade) as u8;
        let shades = (0..=last_shade).map(|shade| Paint::Reached(lateness_of(shade)));
        let paints = [Paint::Untested, Paint::Untested, Paint::Refused].into_iter().chain(shades);
        let palette: Vec<u8> =
            paints.chain(path).flat_map(|paint| paint.colour(picture.options.gradient)).collect();
        let (width, height) = (pixels(size.width, scale), pixels(size.height, scale));
        let mut encoder = gif::Encoder::new(out, width, height, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let corners = Some((Cell { x: 0, y: 0 }, Cell { x: size.width - 1, y: size.height - 1 }));
        Ok(Self { encoder, scale, last_shade, changes: Grid::filled(size, UNTESTED), corners })
    }

    fn paint(&mut self, cell: Cell, paint: Paint) {
        self.changes[cell] = match paint {
            Paint::Untested => UNTESTED,
            Paint::Refused => REFUSED,
            Paint::Reached(late) => FIRST_SHADE + (u16::from(late) * self.last_shade / 255) as u8,
            Paint::OnPath => ON_PATH,
        };
        let (low, high) = self.corners.unwrap_or((cell, cell));
        let low = Cell { x: low.x.min(cell.x), y: low.y.min(cell.y) };
        self.corners = Some((low, Cell { x: high.x.max(cell.x), y: high.y.max(cell.y) }));
    }

    /// Writes what has changed. If nothing has, the frame is one transparent point.
    fn write_frame(&mut self, delay: u16) -> io::Result<()> {
        let origin = Cell { x: 0, y: 0 };
        let (low, high) = self.corners.take().unwrap_or((origin, origin));
        let mut buffer = vec![];
        for y in low.y..=high.y {
            let take = |x| mem::replace(&mut self.changes[Cell { x, y }], UNCHANGED);
            let start = buffer.len();
            buffer.extend(enlarge((low.x..=high.x).map(take), self.scale));
            let row = start..buffer.len();
            (1..self.scale).for_each(|_| buffer.extend_from_within(row.clone()));
        }
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: pixels(low.x, self.scale),
            top: pixels(low.y, self.scale),
            width: pixels(high.x - low.x + 1, self.scale),
            height: pixels(high.y - low.y + 1, self.scale),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(gif_error)
    }
}

/// Each of `items`, `scale` times over.
fn enlarge<T: Clone>(items: impl Iterator<Item = T>, scale: usize) -> impl Iterator<Item = T> {
    items.flat_map(move |item| iter::repeat_n(item, scale))
}

fn pixels(points: usize, scale: usize) -> u16 {
    u16::try_from(points * scale).expect("the sides were compared with the limit")
}

// A failure to write is passed on as it is, so that the caller can tell a closed pipe from a full
// disk.

fn png_error(error: png::EncodingError) -> io::Error {
    if let png::EncodingError::IoError(error) = error { error } else { io::Error::other(error) }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}
