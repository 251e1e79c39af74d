//! The limits on walks, counts and pictures.

use crate::limit::Limit;

/// The advice for a region that exceeds a limit. It says only that the region goes on, because it
/// is not known whether the region ever ends.
const GOES_ON: &str = "the region goes on beyond that";
const SMALLER_PICTURE: &str = "draw fewer points, or at a smaller scale";

/// The most points that a walk or a breadth-first search may visit.
pub const POINTS: Limit = Limit { max: 210_000_000, of: "points in a walk", advice: GOES_ON };

/// The memory of a walk, which keeps 512 bytes for each square of 64×64 points that it touches.
/// Only a long, thin region meets this limit before [`POINTS`].
pub const TILES: Limit =
    Limit { max: 1 << 20, of: "tiles of 64×64 points in a walk", advice: GOES_ON };

/// The memory of a count that has no formula, which keeps about 150 bytes for each square of 64×64
/// points that it touches.
pub const COUNTED_TILES: Limit =
    Limit { max: 1 << 21, of: "tiles of 64×64 points in a count", advice: GOES_ON };

/// The work of testing points. A unit is one term of a rule at one point, and takes about a
/// nanosecond.
pub const WORK: Limit =
    Limit { max: 10_000_000_000, of: "units of work on a rule", advice: GOES_ON };

/// How far from the origin a walk may start or search, so that no step can overflow.
pub const COORDINATE: Limit =
    Limit { max: 10u64.pow(18), of: "for a coordinate of a walk", advice: "use a nearer point" };

/// The largest N for a count of decimal digit sums. In another base, the largest N is the one that
/// takes as much work.
pub const DIGIT_SUM: Limit =
    Limit { max: 25_000, of: "for N in a decimal digit-sum count", advice: "use a smaller N" };

/// The radius of the largest circle that is counted.
pub const RADIUS: Limit =
    Limit { max: 100_000_000_000, of: "for N in a circle count", advice: "use a smaller N" };

/// The area of a picture in a file, which is drawn at two bytes a point.
pub const PIXELS: Limit =
    Limit { max: 250_000_000, of: "pixels in a picture", advice: SMALLER_PICTURE };

/// The width or height of a PNG. Common viewers open nothing larger.
pub const PNG_SIDE: Limit =
    Limit { max: 1_000_000, of: "pixels on a side of a picture", advice: SMALLER_PICTURE };

/// The width or height of a GIF. The format holds nothing larger.
pub const GIF_SIDE: Limit =
    Limit { max: 65_535, of: "pixels on a side of an animation", advice: SMALLER_PICTURE };

/// The number of frames in an animation.
pub const FRAMES: Limit =
    Limit { max: 10_000, of: "frames in an animation", advice: "use fewer frames" };

/// The area of an animation times its number of frames, which bounds the work of compressing it.
pub const FRAME_PIXELS: Limit =
    Limit { max: 2_000_000_000, of: "pixels in all frames", advice: "use fewer or smaller frames" };

/// Every limit of this puzzle.
pub const ALL: &[Limit] = &[
    POINTS,
    TILES,
    COUNTED_TILES,
    WORK,
    COORDINATE,
    DIGIT_SUM,
    RADIUS,
    PIXELS,
    PNG_SIDE,
    GIF_SIDE,
    FRAMES,
    FRAME_PIXELS,
];
