//! 3BV (Bechtel's Board Benchmark Value), the usual measure of how much work a field is.

use super::field::Field;
use super::game::{Game, Move};

impl Field {
    /// The fewest left clicks that clear the field: one for each patch of zeros, which opens the
    /// clues around it too, and one for each safe cell that touches no zero.
    ///
    /// ```
    /// use puzl::Silent;
    /// use puzl::minesweeper::Field;
    ///
    /// // 01*1   One click opens the left half. The other three 1s touch no zero.
    /// // 0111
    /// let field = Field::read("..*.\n....\n".as_bytes(), None, &Silent)?;
    /// assert_eq!(field.three_bv(), 4);
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn three_bv(&self) -> usize {
        let safe = self.size().cells().filter(|&cell| !self.is_mine(cell));
        let zeros = safe.clone().filter(|&cell| self.clue(cell) == 0);
        // Play that shortest game. A click on a cell that is already open is refused.
        let mut game = Game::new(self.clone());
        zeros.chain(safe).filter(|&cell| game.play(Move::Open(cell)).is_ok()).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;

    fn three_bv(rows: &str) -> usize {
        Field::read(rows.replace('/', "\n").as_bytes(), None, &Silent).unwrap().three_bv()
    }

    #[test]
    fn zeros_that_touch_by_a_corner_are_one_click() {
        assert_eq!(three_bv("...*/..../..../*..."), 1);
        assert_eq!(three_bv("..*.."), 2);
    }

    #[test]
    fn each_cell_that_touches_no_zero_is_a_click() {
        assert_eq!(three_bv(".../.*./..."), 8);
        let beginner = "..*..*.../........./*...*..../.......*./........./...*...../*.*.*..../.....*.../.........";
        assert_eq!(three_bv(beginner), 14);
    }
}
