//! The region filling in, as an animated GIF. After the first, a frame holds only the rectangle
//! that changed, and is transparent wherever that did not.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{Paint, Picture, enlarge};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid};

/// How long a frame shows, and the last one, in hundredths of a second.
const DELAY: u16 = 6;
const LAST_DELAY: u16 = 200;

// The palette: these three, and then the ages of reached points.
const UNCHANGED: u8 = 0;
const UNTESTED: u8 = 1;
const REFUSED: u8 = 2;
const AGES: u16 = 253;

impl Picture<'_> {
    /// Writes the animation, with an equal share of the steps in each frame.
    pub fn write_gif(&self, out: &mut dyn Write, monitor: &dyn Monitor) -> Result<()> {
        let (frames, points) = (self.look.frames.unwrap_or(1), self.tally().points);
        let mut film = Film::new(self, out).map_err(to_io)?;
        let mut shot = 0;
        self.replay(monitor, &mut |cell, paint, steps| {
            while shot + 1 < frames && steps > ((shot + 1) * points).div_ceil(frames) {
                film.shoot(DELAY).map_err(to_io)?;
                shot += 1;
            }
            film.paint(cell, paint);
            Ok(())
        })?;
        for left in (0..frames - shot).rev() {
            film.shoot(if left == 0 { LAST_DELAY } else { DELAY }).map_err(to_io)?;
        }
        film.encoder.into_inner().map_err(to_io)?;
        Ok(())
    }
}

struct Film<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    scale: u64,
    /// What has changed since the last frame, and the corners of the rectangle around it.
    changes: Grid<u8>,
    corners: Option<(Cell, Cell)>,
}

impl<'a> Film<'a> {
    fn new(picture: &Picture<'_>, out: &'a mut dyn Write) -> Result<Self, EncodingError> {
        let (size, scale) = (picture.survey.size(), picture.look.scale);
        let ages = (0..AGES).map(|shade| Paint::Reached((shade * 255 / (AGES - 1)) as u8));
        let paints = [Paint::Untested, Paint::Untested, Paint::Refused].into_iter().chain(ages);
        let palette: Vec<u8> =
            paints.flat_map(|paint| paint.colour(picture.look.gradient)).collect();
        let mut encoder =
            Encoder::new(out, pixels(size.width, scale), pixels(size.height, scale), &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let corners = Some((Cell { x: 0, y: 0 }, Cell { x: size.width - 1, y: size.height - 1 }));
        Ok(Self { encoder, scale, changes: Grid::filled(size, UNTESTED), corners })
    }

    fn paint(&mut self, cell: Cell, paint: Paint) {
        self.changes[cell] = match paint {
            Paint::Untested => UNTESTED,
            Paint::Refused => REFUSED,
            Paint::Reached(age) => REFUSED + 1 + (u16::from(age) * (AGES - 1) / 255) as u8,
        };
        let (low, high) = self.corners.unwrap_or((cell, cell));
        let low = Cell { x: low.x.min(cell.x), y: low.y.min(cell.y) };
        self.corners = Some((low, Cell { x: high.x.max(cell.x), y: high.y.max(cell.y) }));
    }

    fn shoot(&mut self, delay: u16) -> Result<(), EncodingError> {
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
    u16::try_from(points as u64 * scale).expect("the plan held the sides against the limit")
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
