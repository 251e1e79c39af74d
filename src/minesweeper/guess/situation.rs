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

    /// The facts and chances of a position in the `.mine` format, with all that is certain settled.
    pub(crate) fn solved(text: &str) -> (Knowledge, Chances) {
        let mut knowledge =
            Knowledge::of(&Position::read(text.as_bytes(), &Silent).unwrap()).unwrap();
        knowledge.settle_certain(&knowledge.chances().unwrap()).unwrap();
        let chances = knowledge.chances().unwrap();
        (knowledge, chances)
    }
}
