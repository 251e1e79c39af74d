//! What a guess is made from: the facts and the chances of a position.

use crate::minesweeper::solve::{Chances, Knowledge, Place};

/// A position's facts and chances, with the chance of each cell at hand.
pub(super) struct Situation<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) chances: &'a Chances,
    /// The chance of a mine, by place. It has a meaning only for the unknown cells.
    pub(super) mine_chances: Vec<f64>,
}

impl<'a> Situation<'a> {
    pub(super) fn new(knowledge: &'a Knowledge, chances: &'a Chances) -> Self {
        let mut mine_chances = vec![chances.interior; knowledge.place_count()];
        for &(place, chance) in &chances.frontier {
            mine_chances[place] = chance;
        }
        Self { knowledge, chances, mine_chances }
    }

    /// The share of all boards of this size and mine total that fit the position.
    pub(super) fn share_of_all_boards(&self) -> f64 {
        let cells = self.knowledge.size().area() as u64;
        let binomial_factor = |mine: u64| ((cells - mine) as f64 / (mine + 1) as f64).log2();
        let all_boards: f64 = (0..self.knowledge.total().unwrap_or(0)).map(binomial_factor).sum();
        (self.chances.layouts.log2() - all_boards).exp2()
    }

    /// The first unknown cell with the lowest chance of a mine.
    pub(super) fn safest(&self) -> Option<Place> {
        self.knowledge
            .unknown()
            .min_by(|&a, &b| self.mine_chances[a].total_cmp(&self.mine_chances[b]))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::minesweeper::Position;
    use crate::monitor::Silent;

    /// An expert board that has these `rows` in its top left corner.
    pub(crate) fn expert(rows: &[&str]) -> String {
        let row = |y: usize| format!("{:H<30}\n", rows.get(y).unwrap_or(&""));
        format!("30x16x99\n{}", String::from_iter((0..16).map(row)))
    }

    /// The facts and chances of a position in the `.mine` format, with all that is certain settled.
    pub(crate) fn solved(text: &str) -> (Knowledge, Chances) {
        let mut knowledge =
            Knowledge::of(&Position::read(text.as_bytes(), &Silent).unwrap()).unwrap();
        knowledge.settle_certain(&knowledge.chances().unwrap()).unwrap();
        let chances = knowledge.chances().unwrap();
        (knowledge, chances)
    }
}
