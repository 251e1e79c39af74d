//! What is worked out once for a situation, and serves for judging each of its cells.

use super::playable::Playable;
use super::pockets::Pockets;
use crate::minesweeper::guess::fifty_fifty::{self, FiftyFifty};
use crate::minesweeper::guess::sample::{SAMPLE_SIZE, Sample};
use crate::minesweeper::guess::situation::Situation;
use crate::util::random::Random;

/// The most work for the search of one guess, and as much again for its 50/50s and for its samples,
/// in the steps of [`Chances::work`](crate::minesweeper::solve::Chances::work). An expert game
/// hardly ever needs so much. It bounds the time on a vast board, and the memory: up to four bytes
/// a step for the search, and about two for the samples.
pub(super) const MAX_WORK: usize = 20_000_000;

/// Drawing one layout and playing it out takes about this share of a count's work, or this many
/// steps for each mine if that is more.
const WORK_SHARE_PER_LAYOUT: f64 = 0.25;
const STEPS_PER_MINE: f64 = 5.0;

/// A position gets one more sample for every 1 in 500 boards that fit it, up to [`MAX_SAMPLES`].
/// Otherwise the luck of one sample would decide the opening of a large share of all games. The
/// opening book keeps that from costing much.
const BOARDS_PER_FURTHER_SAMPLE: f64 = 500.0;
const MAX_SAMPLES: usize = 16;

/// A situation, and what has been found out about it as a whole.
pub(super) struct Context<'a> {
    pub(super) situation: &'a Situation<'a>,
    pub(super) playable: Playable,
    /// By place, whether the cell is on the frontier or beside it.
    pub(super) is_near_frontier: Vec<bool>,
    pub(super) fifty_fifties: Vec<FiftyFifty>,
    /// The pockets of each sample. There are none if the board is too large to sample.
    pub(super) pockets: Vec<Pockets<'a>>,
}

impl<'a> Context<'a> {
    pub(super) fn new(situation: &'a Situation<'a>, samples: &'a [Sample<'a>]) -> Self {
        let playable = Playable::of(situation.knowledge);
        let mut is_near_frontier = vec![false; situation.knowledge.place_count()];
        for &(place, _) in &situation.chances.frontier {
            let near = situation.knowledge.unknown_around(place).chain([place]);
            near.for_each(|near| is_near_frontier[near] = true);
        }
        let fifty_fifties = fifty_fifty::find(situation, MAX_WORK / situation.chances.work);
        let pockets = samples.iter().map(|sample| Pockets::find(situation, &playable, sample));
        Self { situation, is_near_frontier, fifty_fifties, pockets: pockets.collect(), playable }
    }
}

/// The samples for a situation: usually one, and none on a vast board. The seed is fixed, so a
/// position always gets the same ones, and so the same guess.
pub(super) fn samples<'a>(situation: &Situation<'a>) -> Vec<Sample<'a>> {
    let mines = situation.knowledge.mines_left().unwrap_or(0) as f64;
    let work_per_layout =
        f64::max(situation.chances.work as f64 * WORK_SHARE_PER_LAYOUT, mines * STEPS_PER_MINE);
    let affordable = (MAX_WORK as f64 / (work_per_layout * SAMPLE_SIZE as f64)) as usize;
    let wanted = || 1 + (situation.share_of_all_boards() * BOARDS_PER_FURTHER_SAMPLE) as usize;
    let count = if affordable == 0 { 0 } else { wanted().min(MAX_SAMPLES).min(affordable) };
    let mut random = Random::new(0);
    (0..count).filter_map(|_| Sample::draw(situation.knowledge, &mut random)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::guess::situation::tests::{expert, solved};

    #[test]
    fn a_common_position_gets_many_samples_and_a_vast_board_none() {
        let sample_count = |text: &str| {
            let (knowledge, chances) = solved(text);
            samples(&Situation::new(&knowledge, &chances)).len()
        };
        assert_eq!(sample_count(&expert(&["1"])), MAX_SAMPLES);
        assert_eq!(sample_count(&expert(&["", "", "HH7"])), 1);
        assert_eq!(sample_count(&format!("200000x1x9\n1{}\n", "H".repeat(199_999))), 0);
    }
}
