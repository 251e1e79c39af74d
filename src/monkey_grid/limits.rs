//! The limits on walks, counts and pictures.

use crate::limit::Limit;

const MAY_BE_INFINITE: &str = "the region may be infinite, use --steps to stop sooner";
const SMALLER_PICTURE: &str = "use a smaller N or --scale, or --steps";

/// The length of a walk.
pub const POINTS: Limit =
    Limit { max: 210_000_000, of: "points in a walk", advice: MAY_BE_INFINITE };

/// The memory of a walk, at 512 bytes a tile. The thinnest shapes fill 3 tiles in 64 points.
pub const TILES: Limit =
    Limit { max: 1 << 20, of: "tiles of 64×64 points in a walk", advice: MAY_BE_INFINITE };

/// The work of a walk under a long condition.
pub const EVALUATIONS: Limit = Limit {
    max: 10_000_000_000,
    of: "points times terms of a --where walk",
    advice: MAY_BE_INFINITE,
};

/// How far out a walk starts or searches, so that no step can overflow.
pub const COORDINATE: Limit = Limit {
    max: 1_000_000_000_000_000_000,
    of: "for a coordinate of a walk",
    advice: "use a nearer point",
};

/// The largest digit sum that is counted.
pub const DIGIT_SUM: Limit = Limit {
    max: 25_000,
    of: "for N in a digit-sum count",
    advice: "use a smaller N, --steps or --at",
};

/// The largest circle that is counted.
pub const RADIUS: Limit = Limit {
    max: 100_000_000_000,
    of: "for N in a circle count",
    advice: "use a smaller N, --steps or --at",
};

/// The area of a picture, which is drawn at two bytes a point.
pub const PIXELS: Limit =
    Limit { max: 250_000_000, of: "pixels in a picture", advice: SMALLER_PICTURE };

/// The width and height of a PNG, the most that common viewers open.
pub const PNG_SIDE: Limit =
    Limit { max: 1_000_000, of: "pixels along a picture", advice: SMALLER_PICTURE };

/// The width and height of a GIF, the most that its format holds.
pub const GIF_SIDE: Limit =
    Limit { max: 65_535, of: "pixels along an animation", advice: SMALLER_PICTURE };

/// The length of an animation.
pub const FRAMES: Limit =
    Limit { max: 10_000, of: "frames in an animation", advice: "use fewer --frames" };

/// The work of an animation.
pub const FRAME_PIXELS: Limit = Limit {
    max: 2_000_000_000,
    of: "pixels in all frames",
    advice: "use fewer --frames, a smaller N or --scale, or --steps",
};

/// Every limit of this puzzle.
pub const ALL: &[Limit] = &[
    POINTS,
    TILES,
    EVALUATIONS,
    COORDINATE,
    DIGIT_SUM,
    RADIUS,
    PIXELS,
    PNG_SIDE,
    GIF_SIDE,
    FRAMES,
    FRAME_PIXELS,
];
