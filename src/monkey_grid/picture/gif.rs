//! The region filling in, as an animated GIF. After the first, a frame holds only the rectangle
//! that changed, and is transparent wherever that did not.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::options::PictureFormat;
use super::painting::{Paint, Picture, enlarge};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid};

/// How long a frame shows, and the last one, in hundredths of a second.
const DELAY: u16 = 6;
const LAST_DELAY: u16 = 200;

// The 256 entries of the palette. The shades of reached points take all that the others leave.
const UNCHANGED: u8 = 0;
const UNTESTED: u8 = 1;
const REFUSED: u8 = 2;
const FIRST_SHADE: u8 = 3;
/// This entry is the last shade if there is no path.
const ON_PATH: u8 = u8::MAX;

impl Picture<'_> {
    /// Writes the region filling in as a GIF file, with an equal share of the steps in each frame.
    pub fn write_gif(&self, out: &mut dyn Write, monitor: &dyn Monitor) -> Result<()> {
        self.check_fits(PictureFormat::Gif)?;
        let frames = self.options.frames;
        let mut animation = Animation::new(self, out).map_err(to_io)?;
        let mut written = 0;
        self.replay(monitor, &mut |cell, paint, steps| {
            let last_step_of = |frame: u64| (frame * self.outcome.points).div_ceil(frames);
            while written + 1 < frames
                && (steps > last_step_of(written + 1) || paint == Paint::OnPath)
            {
                animation.write_frame(DELAY).map_err(to_io)?;
                written += 1;
            }
            animation.paint(cell, paint);
            Ok(())
        })?;
        for left in (0..frames - written).rev() {
            animation.write_frame(if left == 0 { LAST_DELAY } else { DELAY }).map_err(to_io)?;
        }
        animation.encoder.into_inner().map_err(to_io)?;
        Ok(())
    }
}

/// A GIF file that is being written.
struct Animation<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    scale: u64,
    /// The shade of the last step. The first step has shade 0.
    last_shade: u16,
    /// What has changed since the last frame, and the corners of the rectangle around it.
    changes: Grid<u8>,
    corners: Option<(Cell, Cell)>,
}

impl<'a> Animation<'a> {
    fn new(picture: &Picture<'_>, out: &'a mut dyn Write) -> Result<Self, EncodingError> {
        let size = picture.size();
        let scale = picture.options.scale;
        let path = picture.path.map(|_| Paint::OnPath);
        let last_shade = u16::from(u8::MAX - FIRST_SHADE) - u16::from(path.is_some());
        let lateness_of = |shade| (shade * u16::from(u8::MAX) / last_shade) as u8;
        let shades = (0..=last_shade).map(|shade| Paint::Reached(lateness_of(shade)));
        let paints = [Paint::Untested, Paint::Untested, Paint::Refused].into_iter().chain(shades);
        let palette: Vec<u8> =
            paints.chain(path).flat_map(|paint| paint.colour(picture.options.gradient)).collect();
        let mut encoder =
            Encoder::new(out, pixels(size.width, scale), pixels(size.height, scale), &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let corners = Some((Cell { x: 0, y: 0 }, Cell { x: size.width - 1, y: size.height - 1 }));
        Ok(Self { encoder, scale, last_shade, changes: Grid::filled(size, UNTESTED), corners })
    }

    fn paint(&mut self, cell: Cell, paint: Paint) {
        self.changes[cell] = match paint {
            Paint::Untested => UNTESTED,
            Paint::Refused => REFUSED,
            Paint::Reached(lateness) => {
                FIRST_SHADE + (u16::from(lateness) * self.last_shade / u16::from(u8::MAX)) as u8
            }
            Paint::OnPath => ON_PATH,
        };
        let (low, high) = self.corners.unwrap_or((cell, cell));
        let low = Cell { x: low.x.min(cell.x), y: low.y.min(cell.y) };
        self.corners = Some((low, Cell { x: high.x.max(cell.x), y: high.y.max(cell.y) }));
    }

    /// Writes what has changed. If nothing has, the frame is one transparent point.
    fn write_frame(&mut self, delay: u16) -> Result<(), EncodingError> {
        let origin = Cell { x: 0, y: 0 };
        let (low, high) = self.corners.take().unwrap_or((origin, origin));
        let mut buffer = vec![];
        for y in low.y..=high.y {
            let row = (low.x..=high.x)
                .map(|x| std::mem::replace(&mut self.changes[Cell { x, y }], UNCHANGED));
            let start = buffer.len();
            buffer.extend(enlarge(row, self.scale));
            let row = start..buffer.len();
            (1..self.scale).for_each(|_| buffer.extend_from_within(row.clone()));
        }
        self.encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: pixels(low.x, self.scale),
            top: pixels(low.y, self.scale),
            width: pixels(high.x - low.x + 1, self.scale),
            height: pixels(high.y - low.y + 1, self.scale),
            buffer: buffer.into(),
            ..Frame::default()
        })
    }
}

fn pixels(points: usize, scale: u64) -> u16 {
    u16::try_from(points as u64 * scale).expect("the sides were compared with the limit")
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
