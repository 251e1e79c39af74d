//! Drawing layouts at random, each as likely as any other that fits.
//!
//! A draw retraces the count from its end. It picks how many mines each component and the interior
//! hold, in proportion to the layouts that have those numbers. Then it walks back through each
//! component's sweep, and picks each step in proportion to the ways to get there. That gives the
//! mines of every group, and within a group or the interior any cells are as good as any others.

use super::count::Sweep;
use super::error::CountError;
use super::knowledge::{Knowledge, Place};
use super::weight::{MAX_CELLS_FOR_F64, Weight, WideFloat};
use crate::minesweeper::limits;
use crate::util::random::Random;

impl Knowledge {
    /// Draws `count` layouts of a board with a mine total. `place_mine` is given the number of each
    /// draw with each unknown cell that is a mine in it.
    pub(crate) fn draw_layouts(
        &self,
        count: usize,
        random: &mut Random,
        place_mine: impl FnMut(usize, Place),
    ) -> Result<(), CountError> {
        let sweep = Sweep::of(self, limits::WEIGHTS.max as usize)?;
        if self.unknown_count() <= MAX_CELLS_FOR_F64 {
            sweep.draw::<f64>(count, random, place_mine)
        } else {
            sweep.draw::<WideFloat>(count, random, place_mine)
        }
    }
}

impl Sweep<'_> {
    fn draw<W: Weight>(
        &self,
        count: usize,
        random: &mut Random,
        mut place_mine: impl FnMut(usize, Place),
    ) -> Result<(), CountError> {
        let reached = self.graph.forward::<W>();
        let combination = self.combine(&reached)?;
        let steps_back = self.graph.steps_back(&reached);
        let mut groups: Vec<Vec<Place>> =
            self.frontier.groups.iter().map(|group| group.places.indices().collect()).collect();
        let mut interior: Vec<Place> = self.knowledge.interior().collect();

        let mut terms = vec![];
        for draw in 0..count {
            let mut place_mines = |places: &mut [Place], mines: usize, random: &mut Random| {
                choose(places, mines, random).iter().for_each(|&place| place_mine(draw, place));
            };
            let interior_mines = combination.draw(random, &mut terms);
            place_mines(&mut interior, interior_mines, random);
            for (last, term) in self.graph.last_states().zip(&terms) {
                let mut steps = &steps_back[last.weights().start + term];
                while !steps.is_empty() {
                    let step = &steps[random.weighted_index(steps.iter().map(|step| step.chance))];
                    place_mines(&mut groups[step.group], step.mines, random);
                    steps = &steps_back[step.earlier_weight];
                }
            }
        }
        Ok(())
    }
}

/// Any `count` of `places`, by that many steps of a Fisher–Yates shuffle.
fn choose<'a>(places: &'a mut [Place], count: usize, random: &mut Random) -> &'a [Place] {
    if count < places.len() {
        for next in 0..count {
            places.swap(next, next + random.index(places.len() - next));
        }
    }
    &places[..count]
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::super::combine::LEEWAY_WITHOUT_PRUNING;
    use super::*;
    use crate::minesweeper::Position;
    use crate::monitor::Silent;

    fn knowledge(text: &str) -> Knowledge {
        Knowledge::of(&Position::read(text.as_bytes(), &Silent).unwrap()).unwrap()
    }

    fn drawn(knowledge: &Knowledge, count: usize) -> Vec<Vec<Place>> {
        let mut layouts = vec![vec![]; count];
        let place_mine = |draw: usize, place| layouts[draw].push(place);
        knowledge.draw_layouts(count, &mut Random::new(1), place_mine).unwrap();
        layouts.iter_mut().for_each(|mines| mines.sort_unstable());
        layouts
    }

    fn fits(knowledge: &Knowledge, mines: &[Place]) -> bool {
        let is_met = |clue| {
            let around = knowledge.unknown_around(clue).filter(|near| mines.contains(near));
            around.count() == usize::from(knowledge.need(clue))
        };
        knowledge.mines_left() == Some(mines.len()) && knowledge.clues().all(is_met)
    }

    #[test]
    fn every_layout_that_fits_is_drawn_about_equally_often() {
        const DRAWS_PER_LAYOUT: usize = 200;
        // No clue; no interior; and three components that compete for the mines with an interior.
        let texts = ["3x2x2\nHHH\nHHH\n", "5x2x2\nH1H1H\nHHHHH\n", "17x1x6\nH1H1HHH1H1HH1H1HH\n"];
        for knowledge in texts.map(knowledge) {
            let layouts = knowledge.layouts().unwrap().divided_by(1.0.into()).round() as usize;
            let mut times_drawn = HashMap::new();
            for mines in drawn(&knowledge, layouts * DRAWS_PER_LAYOUT) {
                assert!(fits(&knowledge, &mines), "{mines:?}");
                *times_drawn.entry(mines).or_insert(0) += 1;
            }
            assert_eq!(times_drawn.len(), layouts);
            // Four standard deviations to each side.
            assert!(
                times_drawn.values().all(|times| (144..=256).contains(times)),
                "{times_drawn:?}"
            );
        }
    }

    #[test]
    fn the_draws_on_a_board_that_needs_wide_floats_and_pruning_fit_it() {
        // Each unit has a flag and one hidden mine or two, and so a leeway of one.
        let units = LEEWAY_WITHOUT_PRUNING + 100;
        let row = "H1H1HF".repeat(units);
        let knowledge = knowledge(&format!("{}x1x{}\n{row}\n", row.len(), units * 5 / 2));
        assert!(drawn(&knowledge, 3).iter().all(|mines| fits(&knowledge, mines)));
    }
}
