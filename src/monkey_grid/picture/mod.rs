//! Pictures of a walk: one pixel a point, spanning every point that was tested.
//!
//! A walk is cheap and repeats exactly, so it is taken twice. The first time, in [`Picture::new`],
//! it is only measured, so that a picture that is too large is refused before any of it exists. The
//! second time it is painted, into one of the [`files`] or into a [`thumbnail`].

mod files;
mod thumbnail;

use std::io;

pub use self::thumbnail::Patch;
use super::path::Path;
use super::plane::{Point, Rectangle};
use super::rule::{Kind, saturate};
use super::walk::{Count, Event, Stop, Walk};
use super::{foresight, limits};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Size};

/// A kind of file that a picture is written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture.
    Png,
    /// An animation of the region filling in.
    Gif,
}

/// How a [`Picture`] looks. Start from the default and change fields.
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

/// A walk that has been measured, and is ready to be drawn.
///
/// ```
/// use puzl::Silent;
/// use puzl::monkey_grid::{Picture, PictureOptions, Rule, Walk};
///
/// let walk = Walk::new(Rule::digit_sum(10)?);
/// let mut options = PictureOptions::default();
/// options.scale = 4;
/// let picture = Picture::new(&walk, options.clone(), &Silent)?;
/// assert_eq!(picture.count().points.to_u64(), Some(1_121));
///
/// let (mut png, mut gif) = (vec![], vec![]);
/// picture.write_png(&mut png, &Silent)?;
/// picture.write_gif(&mut gif, &Silent)?;
/// assert!(png.starts_with(b"\x89PNG") && gif.starts_with(b"GIF89a"));
///
/// options.scale = 0;
/// assert!(Picture::new(&walk, options, &Silent).is_err());
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    walk: &'a Walk,
    options: PictureOptions,
    count: Count,
    /// The points that are drawn.
    area: Rectangle,
    path: Option<&'a Path>,
}

/// What became of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Paint {
    Untested,
    Refused,
    /// With its *lateness*: how far into the walk it was reached, from 0 to 255.
    Reached(u8),
    OnPath,
}

/// Is given each cell, its paint, and the number of steps so far.
type Painter<'a> = dyn FnMut(Cell, Paint, u64) -> io::Result<()> + 'a;

impl Default for PictureOptions {
    fn default() -> Self {
        Self { gradient: false, scale: 1, frames: 60, formats: vec![] }
    }
}

impl PictureOptions {
    /// Refuses an `area` that is too large for any of the `formats`.
    fn check_size(&self, area: Rectangle, formats: &[PictureFormat]) -> Result<()> {
        let width = area.width().saturating_mul(self.scale);
        let height = area.height().saturating_mul(self.scale);
        for format in formats {
            let (side_limit, frames) = match format {
                PictureFormat::Png => (&limits::PNG_SIDE, 1),
                PictureFormat::Gif => (&limits::GIF_SIDE, self.frames),
            };
            limits::PIXELS.check(width.saturating_mul(height))?;
            side_limit.check(width.max(height))?;
            limits::FRAME_PIXELS.check(width * height * frames)?;
        }
        Ok(())
    }

    /// How `walk` ends, and the rectangle around the points that it tests on the way there.
    fn measure(&self, walk: &Walk, monitor: &dyn Monitor) -> Result<(Count, Rectangle)> {
        let mut tested = Rectangle::at(walk.start);
        let mut at_last_step = tested;
        let count = walk.observe(monitor, |event| {
            if let Event::Entered(point, _) | Event::Refused(point) = event {
                self.widen(&mut tested, point)?;
            }
            if let Event::Entered(..) = event {
                at_last_step = tested;
            }
            Ok(())
        })?;
        let area = if count.complete { tested } else { at_last_step };
        Ok((count, area))
    }

    /// Widens `area` to hold `point`, unless that is too large for the files that will be written.
    fn widen(&self, area: &mut Rectangle, point: Point) -> Result<()> {
        let before = std::mem::replace(area, area.including(point));
        if *area == before { Ok(()) } else { self.check_size(*area, &self.formats) }
    }
}

impl<'a> Picture<'a> {
    /// Measures `walk`, and refuses it if its picture would be too large.
    ///
    /// A region that is too large to walk may still have a [`thumbnail`](Self::thumbnail), if its
    /// rule has a formula and no gradient is wanted.
    pub fn new(walk: &'a Walk, options: PictureOptions, monitor: &dyn Monitor) -> Result<Self> {
        if options.scale == 0 || options.frames == 0 {
            return Err(Error::Invalid("the scale and the frames must be 1 or more".into()));
        }
        limits::FRAMES.check(options.frames)?;
        let outline = outline(walk)?;
        options.check_size(outline.unwrap_or(Rectangle::at(walk.start)), &options.formats)?;
        // Of the rules with an outline, only the prime ones have no formula to sample.
        let has_formula = !matches!(walk.rule.0, Kind::Primes(..));
        let can_sample = has_formula && !options.gradient && options.formats.is_empty();
        let (count, area) = match outline {
            _ if !is_too_long(walk, monitor)? => options.measure(walk, monitor)?,
            Some(area) if can_sample => (walk.count(monitor)?, area),
            _ => return Err(limits::POINTS.exceeded().into()),
        };
        Ok(Self { walk, options, count, area, path: None })
    }

    /// The same picture with `path` on it in yellow, and widened if the path leaves it. An
    /// animation shows the path in its last frame.
    ///
    /// ```
    /// use puzl::monkey_grid::{Picture, PictureOptions, Rule, Walk};
    /// use puzl::{Silent, Size};
    ///
    /// let walk = Walk::new(Rule::digit_sum(4)?);
    /// let path = walk.shortest_path(&3.into(), &1.into(), &Silent)?.expect("3 + 1 is within 4");
    /// let picture = Picture::new(&walk, PictureOptions::default(), &Silent)?.with_path(&path)?;
    /// let patches = picture.thumbnail(Size { width: 80, height: 40 }, &Silent)?.concat();
    /// assert_eq!(patches.iter().filter(|patch| patch.has_path).count(), 5);
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn with_path(mut self, path: &'a Path) -> Result<Self> {
        limits::POINTS.check(path.distance().big())?;
        for point in path.big_points() {
            self.options.widen(&mut self.area, point.walkable()?)?;
        }
        Ok(Self { path: Some(path), ..self })
    }

    /// The number of points that the walk reached.
    pub fn count(&self) -> Count {
        self.count.clone()
    }

    /// Its width and height in points.
    fn size(&self) -> Size {
        Size { width: self.area.width() as usize, height: self.area.height() as usize }
    }

    /// The number of steps in the walk, or `u64::MAX` if there are more.
    fn last_step(&self) -> u64 {
        self.count.points.to_u64().unwrap_or(u64::MAX)
    }

    /// Takes the walk again, and gives `paint` each point as it is tested.
    fn paint_walk(&self, monitor: &dyn Monitor, paint: &mut Painter<'_>) -> Result<()> {
        let last_step = self.last_step();
        let mut steps = 0;
        let observer = |event| match event {
            Event::Dequeued => Ok(()),
            // What a walk tests after its last step, to see whether it could go on, is not drawn.
            _ if steps == last_step && !self.count.complete => Err(Stop::Enough),
            Event::Refused(point) => Ok(paint(self.cell(point)?, Paint::Refused, steps)?),
            Event::Entered(point, _) => {
                steps += 1;
                // Adding half of the divisor rounds to the nearest.
                let lateness = (u64::from(u8::MAX) * steps + last_step / 2) / last_step.max(1);
                Ok(paint(self.cell(point)?, Paint::Reached(lateness as u8), steps)?)
            }
        };
        self.walk.observe(monitor, observer).map(drop)
    }

    /// The cells of the path, if there is one.
    fn path_cells(&self) -> impl Iterator<Item = Cell> {
        let points = self.path.into_iter().flat_map(Path::big_points);
        points.map(|point| self.cell(point.clamped()).expect("the area was widened for the path"))
    }

    fn cell(&self, point: Point) -> Result<Cell> {
        if self.area.including(point) != self.area {
            return Err(Error::Invalid("the rule changed its answers while it was drawn".into()));
        }
        let Point { x, y } = point.shifted(-self.area.low.x, -self.area.low.y);
        Ok(Cell { x: x as usize, y: y as usize })
    }
}

impl Paint {
    /// Its red, green and blue.
    fn colour(self, gradient: bool) -> [u8; 3] {
        match (self, gradient) {
            (Self::OnPath, _) => [255, 255, 0],
            (Self::Reached(lateness), true) => [lateness, 0, 255 - lateness],
            (Self::Reached(_), false) => [255, 0, 0],
            (Self::Untested, false) => [255, 255, 255],
            (Self::Refused, _) | (Self::Untested, true) => [0, 0, 0],
        }
    }
}

/// The rectangle around the points that `walk` tests, if that is known without taking it.
fn outline(walk: &Walk) -> Result<Option<Rectangle>> {
    let start = walk.exact_start();
    if walk.steps.is_some() || start.walkable().is_err() || !walk.start_is_allowed()? {
        return Ok(None);
    }
    // Each region spreads from its corner, away from the axes, as far as its first refused point.
    let (corner, reach) = match &walk.rule.0 {
        Kind::DigitSum(rule, _) => {
            let region = rule.region(&start).expect("the start is allowed");
            (region.corner.clamped(), region.offset_rule.saturating_half_axis())
        }
        Kind::Circle(n) | Kind::Square(n) => (Point::default(), saturate(&(n + 1u8))),
        Kind::Primes(_, Some(n)) if start.extent().is_zero() => (walk.start, saturate(&(n + 1u8))),
        _ => return Ok(None),
    };
    Ok((reach <= limits::COORDINATE.max).then(|| {
        let back = |corner: i64| if corner > 0 { 1 } else { reach as i64 };
        let low = corner.shifted(-back(corner.x), -back(corner.y));
        Rectangle { low, high: corner.shifted(back(-corner.x), back(-corner.y)) }
    }))
}

/// Whether `walk` is sure to pass the limit on its length, where that can be told quickly.
fn is_too_long(walk: &Walk, monitor: &dyn Monitor) -> Result<bool> {
    let longest = limits::POINTS.max;
    Ok(match walk.rule.0 {
        _ if walk.stops_in_time() || walk.rule.is_random() => false,
        Kind::Condition(_) | Kind::Closure(_) => foresight::has_line(walk, longest),
        _ => !walk.varied(walk.order, Some(longest)).count(monitor)?.complete,
    })
}
