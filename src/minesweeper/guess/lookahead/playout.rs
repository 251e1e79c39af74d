//! *Playouts*: following the search's plan in every layout of a sample, and going on by logic.
//!
//! The search calls five safe cells a breakthrough, whether they face the open board or a dead end.
//! A playout shows which it is. Each layout makes the moves that the search planned for the numbers
//! that it shows, until it hits a mine or comes to a *leaf*, where the search stopped. From there
//! logic runs on for up to [`Counts::MAX`] cells. A playout that settles 16 of those 64 *falls
//! short* by 0.75, and is charged that share of a guess.

use std::rc::Rc;

use super::pockets::Pockets;
use super::terms::Terms;
use super::tree::{Node, OutOfWork, Tree};
use crate::minesweeper::guess::sample::{Counts, LayoutSet, Sample};
use crate::minesweeper::solve::{Fact, Knowledge, Place};

/// The usual [cost of a guess](super::outlook::Outlook::guess_cost). It stands in after a
/// breakthrough, where the search has not looked for guesses.
const USUAL_GUESS_COST: f64 = 0.2;

/// The terms that playouts give for opening `place` first. `tree` must have searched that move.
pub(super) fn terms(
    tree: &mut Tree<'_>,
    pockets: &Pockets<'_>,
    place: Place,
) -> Result<Terms, OutOfWork> {
    let root = tree.root.clone();
    let mut plan = Plan { sample: pockets.sample(), moves: vec![], leaves: vec![] };
    plan.follow(tree, &root, place, LayoutSet::ALL)?;
    let alive = plan.leaves.iter().fold(LayoutSet::NONE, |alive, leaf| alive | leaf.layouts);
    let mut terms = pockets.terms_after(&plan.moves, alive);

    let settled = plan.run_on(&root.knowledge);
    let horizon = root.knowledge.unknown_count().min(Counts::MAX) as f64;
    for Leaf { node, layouts } in &plan.leaves {
        let reach = node.layouts.divided_by(root.layouts);
        let shortfall = 1.0 - settled.mean_over(*layouts) / horizon;
        let guess_cost =
            node.outlook.as_ref().map_or(USUAL_GUESS_COST, |outlook| outlook.guess_cost);
        terms.estimated_danger += reach * node.danger;
        terms.playout_shortfall += reach * shortfall * guess_cost;
    }
    Ok(terms)
}

/// The search's plan, as far as the layouts of a sample meet it.
struct Plan<'a> {
    sample: &'a Sample<'a>,
    /// Each cell that is opened, with the layouts in which it is.
    moves: Vec<(Place, LayoutSet)>,
    leaves: Vec<Leaf>,
}

/// A position at which the search stopped, and the layouts that come to it. There is at least one.
struct Leaf {
    node: Rc<Node>,
    layouts: LayoutSet,
}

impl Plan<'_> {
    /// Opens `place` in the `layouts` that have come to `node`, and follows each number from there.
    fn follow(
        &mut self,
        tree: &mut Tree<'_>,
        node: &Node,
        place: Place,
        layouts: LayoutSet,
    ) -> Result<(), OutOfWork> {
        self.moves.push((place, layouts));
        let alive = layouts & !self.sample.with_mine_at(place);
        let mines_around = self.sample.mines_among(node.knowledge.unknown_around(place));
        for mines in 0..=8 {
            let layouts = alive & mines_around.equal_to(mines.into());
            if layouts.is_empty() {
                continue;
            }
            let node = tree.child(node, place, mines)?.expect("a layout of the sample fits it");
            match tree.planned_move(&node, node.layouts.divided_by(tree.root.layouts)) {
                Some(next) => self.follow(tree, &node, next, layouts)?,
                None => self.leaves.push(Leaf { node, layouts }),
            }
        }
        Ok(())
    }

    /// Lets logic run on from the leaves. Gives the cells that each layout has settled since
    /// `start`.
    fn run_on(&self, start: &Knowledge) -> Counts {
        let unknown: Vec<Place> = start.unknown().collect();
        let mut deduction = self.sample.deduction();
        let mut can_go_on = LayoutSet::NONE;
        for Leaf { node, layouts } in &self.leaves {
            let settled =
                unknown.iter().filter(|&&place| node.knowledge.fact(place) != Fact::Unknown);
            settled.for_each(|&place| deduction.settle(place, *layouts));
            if node.outlook.as_ref().is_none_or(|outlook| outlook.safe_cells > 0) {
                can_go_on = can_go_on | *layouts;
            }
        }
        deduction.run_up_to_max_count(can_go_on)
    }
}

#[cfg(test)]
mod tests {
    use super::super::context::{self, Context, MAX_WORK};
    use super::super::weights::FITTED;
    use super::*;
    use crate::minesweeper::guess::situation::Situation;
    use crate::minesweeper::guess::situation::tests::{expert, solved};
    use crate::util::grid::Cell;

    /// The value of opening `cell`, and its terms from one sample.
    fn played_out(rows: &[&str], cell: Cell) -> (f64, Terms) {
        let (knowledge, chances) = solved(&expert(rows));
        let situation = Situation::new(&knowledge, &chances);
        let samples = context::samples(&situation);
        let context = Context::new(&situation, &samples[..1]);
        let mut tree = Tree::new(&situation, &context.playable, &FITTED, MAX_WORK);
        tree.threshold = 0.01;
        let value = tree.first_move_value(knowledge.place(cell), 0.0).unwrap();
        (value, terms(&mut tree, &context.pockets[0], knowledge.place(cell)).unwrap())
    }

    #[test]
    fn a_breakthrough_in_a_dead_end_stalls() {
        // The two corners are alike for as far as the search sees, but the left one is walled in.
        let rows = ["HHHHHHF", "HHHHHHF", "HHHHHHF", "HHHHHHF", "HHHHHHH", "FFFFFFF"];
        let (dead_end_value, dead_end) = played_out(&rows, Cell { x: 0, y: 0 });
        let (open_value, open) = played_out(&rows, Cell { x: 29, y: 0 });
        assert!((dead_end_value - open_value).abs() < 0.005);
        assert!(
            dead_end.playout_shortfall > open.playout_shortfall + 0.015,
            "{dead_end:?} {open:?}"
        );
    }
}
