//! The limits on fields, games and searches.

use crate::util::limit::Limit;

const SMALLER: &str = "use a smaller board";

/// The width of a streamed field, which is all that its memory depends on.
pub const WIDTH: Limit =
    Limit { max: 10_000_000, of: "cells in a row", advice: "use a narrower field" };

/// The area of a streamed field.
pub const FIELD: Limit =
    Limit { max: 1_000_000_000_000_000_000, of: "cells in a generated field", advice: SMALLER };

/// The area of a board that is held in memory, to be solved or played.
pub const BOARD: Limit = Limit { max: 4_000_000, of: "cells in a game", advice: SMALLER };

/// Every limit of this puzzle.
pub const ALL: &[Limit] = &[WIDTH, FIELD, BOARD];
