//! The limits on fields, games and searches.

use crate::limit::Limit;

const SMALLER: &str = "use a smaller board";

/// The width of a streamed field, which is all that its memory depends on.
pub const WIDTH: Limit =
    Limit { max: 10_000_000, of: "cells in a row", advice: "use a narrower field" };

/// The area of a streamed field.
pub const FIELD: Limit =
    Limit { max: 1_000_000_000_000_000_000, of: "cells in a generated field", advice: SMALLER };

/// The area of a board that is held in memory, to be solved or played.
pub const BOARD: Limit = Limit { max: 4_000_000, of: "cells in a game", advice: SMALLER };

/// The text of a position or of a JSON field, which is held in memory until all of it is read.
pub const HELD_TEXT: Limit =
    Limit { max: 128 << 20, of: "bytes in a position or a JSON field", advice: SMALLER };

const CROP: &str = "crop the screenshot to the game";

/// The area of a screenshot. An 8K screen has 33 million pixels, and each takes up to 11 bytes.
pub const PIXELS: Limit = Limit { max: 50_000_000, of: "pixels in a screenshot", advice: CROP };

/// The file of a screenshot, which is held in memory while it is decoded.
pub const PICTURE_BYTES: Limit =
    Limit { max: 256 << 20, of: "bytes in a screenshot", advice: CROP };

const SIMPLER: &str = "the position is too tangled to count exactly; open or flag more of it";

/// The clues that are partly filled in at one time while a position's layouts are counted. That is
/// about the width of its widest tangle of clues.
pub const OPEN_CLUES: Limit =
    Limit { max: 32, of: "clues across a tangle of clues", advice: SIMPLER };

/// The work of that count, at up to 24 bytes a step.
pub const EDGES: Limit =
    Limit { max: 12_000_000, of: "steps in counting layouts", advice: SIMPLER };

/// The memory of that count, at up to 32 bytes for each partial result.
pub const WEIGHTS: Limit =
    Limit { max: 20_000_000, of: "partial results in counting layouts", advice: SIMPLER };

/// The gap between the fewest and the most mines that the clues allow. The work of joining a
/// position's independent parts is its square. It applies only
/// where the mine total is so near an extreme that it may rule something out.
pub const LEEWAY: Limit = Limit {
    max: 30_000,
    of: "mines that the clues leave undecided, with a total near its lowest or highest",
    advice: "leave out the mine total, or open or flag more of the position",
};

/// The work of finding the certain cells by SAT, where the count has passed one of those limits. A
/// step is one decision of the solver, and a conflict counts as 100. All of them take some seconds.
pub const SAT_STEPS: Limit = Limit {
    max: 40_000_000,
    of: "steps in a search for certain cells",
    advice: "the position is too tangled to search; open or flag more of it",
};

/// The length of a simulation.
pub const SIMULATION: Limit = Limit {
    max: 10_000_000_000,
    of: "cells in all games of a simulation",
    advice: "play fewer games",
};

/// Every limit of this puzzle.
pub const ALL: &[Limit] = &[
    WIDTH,
    FIELD,
    BOARD,
    HELD_TEXT,
    PIXELS,
    PICTURE_BYTES,
    OPEN_CLUES,
    EDGES,
    WEIGHTS,
    LEEWAY,
    SAT_STEPS,
    SIMULATION,
];
