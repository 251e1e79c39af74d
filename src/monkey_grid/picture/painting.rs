//! A measured walk, and the colour that each of its points gets.

use std::ops::ControlFlow;

use super::measure::{measure, widen};
use super::options::{PictureFormat, PictureOptions};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::monkey_grid::point::{Point, Rectangle};
use crate::monkey_grid::reach::Path;
use crate::monkey_grid::walk::{Count, Observer, Outcome, Walk};
use crate::util::grid::{Cell, Grid, Size};

const BLACK: [u8; 3] = [0, 0, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const RED: [u8; 3] = [255, 0, 0];
const YELLOW: [u8; 3] = [255, 255, 0];

/// A walk that has been measured and found small enough to draw.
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
    pub(super) options: PictureOptions,
    pub(super) outcome: Outcome,
    /// The points that are drawn.
    area: Rectangle,
    pub(super) path: Option<&'a Path>,
}

/// What became of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Untested,
    Refused,
    /// With its *lateness*: how far into the walk it was reached, from 0 to 255.
    Reached(u8),
    OnPath,
}

/// Is given each cell, its paint, and the number of steps taken so far.
type PaintCell<'a> = dyn FnMut(Cell, Paint, u64) -> Result<()> + 'a;

impl<'a> Picture<'a> {
    /// Measures `walk`, and refuses it if its picture would be too large.
    pub fn new(walk: &'a Walk, options: PictureOptions, monitor: &dyn Monitor) -> Result<Self> {
        options.check()?;
        let (outcome, area) = measure(walk, &options, monitor)?;
        Ok(Self { walk, options, outcome, area, path: None })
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
        for point in path.spanning_points() {
            self.area = widen(self.area, point.clamped().check_walkable()?, &self.options)?;
        }
        Ok(Self { path: Some(path), ..self })
    }

    /// The number of points that the walk reached.
    pub fn count(&self) -> Count {
        self.outcome.into()
    }

    /// Its width and height in points.
    pub(super) fn size(&self) -> Size {
        Size { width: self.area.width() as usize, height: self.area.height() as usize }
    }

    pub(super) fn check_fits(&self, format: PictureFormat) -> Result<()> {
        self.options.check_size(self.area.width(), self.area.height(), &[format])
    }

    /// The paint of every point, once the walk is over.
    pub(super) fn canvas(&self, monitor: &dyn Monitor) -> Result<Grid<Paint>> {
        let mut canvas = Grid::filled(self.size(), Paint::Untested);
        self.replay(monitor, &mut |cell, paint, _| {
            canvas[cell] = paint;
            Ok(())
        })?;
        Ok(canvas)
    }

    /// Takes the walk again to paint each point as it is tested, and then paints the path.
    pub(super) fn replay(&self, monitor: &dyn Monitor, paint: &mut PaintCell<'_>) -> Result<()> {
        let mut painter = Painter { picture: self, paint, steps: 0 };
        self.walk.observe::<dyn Observer>(&mut painter, monitor)?;
        let mut path = self.path.into_iter().flat_map(Path::big_points);
        path.try_for_each(|point| painter.paint(point.clamped(), Paint::OnPath))
    }
}

impl Paint {
    pub(super) fn colour(self, gradient: bool) -> [u8; 3] {
        match (self, gradient) {
            (Self::OnPath, _) => YELLOW,
            (Self::Reached(lateness), true) => [lateness, 0, u8::MAX - lateness],
            (Self::Reached(_), false) => RED,
            (Self::Untested, false) => WHITE,
            (Self::Refused, _) | (Self::Untested, true) => BLACK,
        }
    }
}

struct Painter<'a, 'b> {
    picture: &'a Picture<'a>,
    paint: &'a mut PaintCell<'b>,
    steps: u64,
}

impl Painter<'_, '_> {
    #[inline]
    fn paint(&mut self, point: Point, paint: Paint) -> Result<()> {
        let area = self.picture.area;
        if area.including(point) != area {
            return Err(Error::Invalid("the rule changed its answers while it was drawn".into()));
        }
        let cell = Cell { x: (point.x - area.low.x) as usize, y: (point.y - area.low.y) as usize };
        (self.paint)(cell, paint, self.steps)
    }
}

impl Observer for Painter<'_, '_> {
    fn enter(&mut self, point: Point, step: u64) -> Result<ControlFlow<()>> {
        let Outcome { points: last_step, complete } = self.picture.outcome;
        // Adding half of the divisor rounds to the nearest.
        let lateness = (u64::from(u8::MAX) * step + last_step / 2) / last_step.max(1);
        self.steps = step;
        self.paint(point, Paint::Reached(lateness as u8))?;
        let is_over = step == last_step && !complete;
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn refuse(&mut self, point: Point) -> Result<()> {
        self.paint(point, Paint::Refused)
    }
}

/// Each of `items`, `scale` times over.
pub(super) fn enlarge<T: Clone>(
    items: impl Iterator<Item = T>,
    scale: u64,
) -> impl Iterator<Item = T> {
    items.flat_map(move |item| std::iter::repeat_n(item, scale as usize))
}
