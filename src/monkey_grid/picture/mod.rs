//! Pictures of a walk: one pixel a point, spanning every point that was tested.
//!
//! A walk is cheap and repeats exactly, so it is taken twice. The first time, in [`Picture::new`],
//! it is only measured, so that a picture that is too large is refused before any of it exists. The
//! second time it is painted, into one of the [`files`] or into a [`thumbnail`].

mod files;
mod thumbnail;

use std::ops::ControlFlow::{self, Break, Continue};

pub use self::thumbnail::Patch;
use super::path::Path;
use super::plane::{Point, Rectangle};
use super::rule::{Kind, saturate};
use super::walk::{Count, Event, Walk};
use super::{foresight, limits};
use crate::error::{Error, Result};
use crate::limit::LimitError;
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

impl Default for PictureOptions {
    fn default() -> Self {
        Self { gradient: false, scale: 1, frames: 60, formats: vec![] }
    }
}

impl PictureOptions {
    /// Refuses an `area` that is too large for any of the `formats`.
    fn check_size(&self, area: Rectangle, formats: &[PictureFormat]) -> Result<(), LimitError> {
        let [width, height] =
            [area.width(), area.height()].map(|side| side.saturating_mul(self.scale));
        for format in formats {
            limits::PIXELS.check(width.saturating_mul(height))?;
            match format {
                PictureFormat::Png => limits::PNG_SIDE.check(width.max(height))?,
                PictureFormat::Gif => {
                    limits::GIF_SIDE.check(width.max(height))?;
                    limits::FRAME_PIXELS.check(width * height * self.frames)?;
                }
            }
        }
        Ok(())
    }

    /// Widens `area` to hold `point`, unless that is too large for the files that will be written.
    #[inline]
    fn widen(&self, area: &mut Rectangle, point: Point) -> Result<(), LimitError> {
        if area.contains(point) {
            return Ok(());
        }
        *area = area.including(point);
        self.check_size(*area, &self.formats)
    }
}

impl<'a> Picture<'a> {
    /// Measures `walk`, and refuses it if its picture would be too large.
    ///
    /// A region that is too large to walk may still have a [`thumbnail`](Self::thumbnail), if its
    /// rule has a formula and no gradient is wanted.
    pub fn new(walk: &'a Walk, options: PictureOptions, monitor: &dyn Monitor) -> Result<Self> {
        if options.scale == 0 || options.frames == 0 {
            return Err(Error::Invalid(
                "found 0 for the scale or the frames, expected 1 or more".into(),
            ));
        }
        limits::FRAMES.check(options.frames)?;
        let outline = outline(walk)?;
        options.check_size(outline.unwrap_or(Rectangle::at(walk.start)), &options.formats)?;
        let needs_walk =
            options.gradient || !options.formats.is_empty() || !walk.rule.has_formula();
        let (count, area) = match outline {
            _ if !is_too_long(walk, monitor)? => measure(walk, &options, monitor)?,
            Some(area) if !needs_walk => (walk.count(monitor)?, area),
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

    /// Takes the walk again, and gives `paint` each point as it is tested, with the number of steps
    /// so far.
    fn paint_walk(
        &self,
        monitor: &dyn Monitor,
        mut paint: impl FnMut(Cell, Paint, u64) -> Result<()>,
    ) -> Result<()> {
        let last_step = self.last_step();
        let mut steps = 0;
        let ending = self.walk.observe(limits::WORK.max, monitor, |event| {
            let (point, outcome) = match event {
                Event::Dequeued => return Continue(()),
                // What a walk tests after its last step, to see whether it could go on, is not drawn.
                _ if steps == last_step && !self.count.complete => return Break(Ok(())),
                Event::Refused(point) => (point, Paint::Refused),
                Event::Entered(point, _) => {
                    steps += 1;
                    // Adding half of the divisor rounds to the nearest.
                    let lateness = (u64::from(u8::MAX) * steps + last_step / 2) / last_step.max(1);
                    (point, Paint::Reached(lateness as u8))
                }
            };
            break_on_error(self.cell(point).and_then(|cell| paint(cell, outcome, steps)))
                .map_break(Err)
        })?;
        ending.break_value().unwrap_or(Ok(()))
    }

    /// The cells of the path, if there is one.
    fn path_cells(&self) -> impl Iterator<Item = Cell> {
        let points = self.path.into_iter().flat_map(Path::big_points);
        points.map(|point| self.cell(point.clamped()).expect("the area was widened for the path"))
    }

    #[inline]
    fn cell(&self, point: Point) -> Result<Cell> {
        if !self.area.contains(point) {
            return Err(Error::Invalid("the rule changed its answers while it was drawn".into()));
        }
        Ok(Cell {
            x: (point.x - self.area.low.x) as usize,
            y: (point.y - self.area.low.y) as usize,
        })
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

/// How `walk` ends, and the rectangle around the points that it tests on the way there.
fn measure(
    walk: &Walk,
    options: &PictureOptions,
    monitor: &dyn Monitor,
) -> Result<(Count, Rectangle)> {
    let mut tested = Rectangle::at(walk.start);
    let mut at_last_step = tested;
    let ending = walk.observe(limits::WORK.max, monitor, |event| {
        if let Event::Entered(point, _) | Event::Refused(point) = event {
            break_on_error(options.widen(&mut tested, point))?;
        }
        if let Event::Entered(..) = event {
            at_last_step = tested;
        }
        Continue(())
    })?;
    match ending {
        Continue(count) if count.complete => Ok((count, tested)),
        Continue(count) => Ok((count, at_last_step)),
        Break(limit) => Err(limit.into()),
    }
}

/// The rectangle around the points that `walk` tests, if that is known without taking it.
fn outline(walk: &Walk) -> Result<Option<Rectangle>> {
    let start = walk.exact_start();
    if walk.steps.is_some() || start.walkable().is_err() || !walk.start_is_allowed()? {
        return Ok(None);
    }
    // Each region reaches from its corner to the first refused point along each axis.
    let (corner, first_refused) = match &walk.rule.0 {
        Kind::DigitSum(rule, _) => {
            let region = rule.region(&start).expect("the start is allowed");
            (region.corner.clamped(), rule.within(&region).saturating_half_axis())
        }
        Kind::Circle(n) | Kind::Square(n) => (Point::default(), saturate(n).saturating_add(1)),
        Kind::Primes(_, Some(n)) if walk.start == Point::default() => {
            (walk.start, saturate(n).saturating_add(1))
        }
        _ => return Ok(None),
    };
    let reach = first_refused as i64;
    let ends = |corner: i64| match corner.signum() {
        0 => (-reach, reach),
        sign => (corner - sign, corner + sign * reach),
    };
    Ok((first_refused <= limits::COORDINATE.max).then(|| {
        let (x, y) = (ends(corner.x), ends(corner.y));
        Rectangle::at(Point { x: x.0, y: y.0 }).including(Point { x: x.1, y: y.1 })
    }))
}

/// Whether `walk` is sure to pass the limit on its length, where that can be told quickly.
fn is_too_long(walk: &Walk, monitor: &dyn Monitor) -> Result<bool> {
    let longest = limits::POINTS.max;
    Ok(match walk.rule.0 {
        _ if walk.stops_in_time() => false,
        Kind::Condition(_) | Kind::Closure(_) | Kind::Squiggle { .. } => {
            foresight::has_line(walk, longest)
        }
        _ => !walk.varied(walk.order, Some(longest)).count(monitor)?.complete,
    })
}

#[inline(always)]
fn break_on_error<E>(result: Result<(), E>) -> ControlFlow<E> {
    result.map_or_else(Break, Continue)
}
