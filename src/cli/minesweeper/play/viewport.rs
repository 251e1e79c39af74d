//! The part of the board that is on the screen.
//!
//! ```text
//! row 0   the counters
//! row 1   ┌───────┐     A cell is a gap and then its text, and one more gap ends the row.
//!         │ 1[2]■ │     The cursor's brackets go in the gaps.
//!         └───────┘
//!         the message, and then the keys
//! ```

use puzl::{Cell, Size};

/// The rows above the first cell, the rows that are not cells, and the same for columns.
const TOP: usize = 2;
const FRAME_ROWS: usize = 5;
const LEFT: usize = 1;
const FRAME_COLUMNS: usize = 3;

#[derive(Clone, Copy)]
pub struct Viewport {
    /// In characters.
    pub window: Size,
    /// The characters that a cell takes.
    pub pitch: usize,
    /// The cell at the top left, and how many are shown from there.
    pub origin: Cell,
    pub cells: Size,
}

impl Viewport {
    pub fn new(window: Size) -> Self {
        Self { window, pitch: 2, origin: Cell { x: 0, y: 0 }, cells: Size { width: 1, height: 1 } }
    }

    /// Fits `board` in the window, and scrolls as little as will keep `margin` cells around `cursor`.
    pub fn follow(&mut self, board: Size, cursor: Cell, margin: usize) {
        self.cells = Size {
            width: (self.window.width.saturating_sub(FRAME_COLUMNS) / self.pitch)
                .clamp(1, board.width),
            height: self.window.height.saturating_sub(FRAME_ROWS).clamp(1, board.height),
        };
        let scroll = |origin: usize, cursor: usize, shown: usize, all: usize| {
            let margin = margin.min((shown - 1) / 2);
            origin
                .clamp((cursor + margin + 1).saturating_sub(shown), cursor.saturating_sub(margin))
                .min(all - shown)
        };
        self.origin = Cell {
            x: scroll(self.origin.x, cursor.x, self.cells.width, board.width),
            y: scroll(self.origin.y, cursor.y, self.cells.height, board.height),
        };
    }

    /// The cell that is drawn at this `column` and `row` of the window.
    pub fn cell_at(&self, column: usize, row: usize) -> Option<Cell> {
        let shown = Cell { x: column.checked_sub(LEFT)? / self.pitch, y: row.checked_sub(TOP)? };
        self.cells
            .contains(shown)
            .then(|| Cell { x: self.origin.x + shown.x, y: self.origin.y + shown.y })
    }
}
