//! Perfect play, by a search over every layout that is left.

mod layouts;
mod search;

use self::search::Search;
use super::View;
use crate::minesweeper::solve::{Component, Fact, Knowledge, Place};

/// A set of the cells in play, by their index.
type Cells = u128;

/// The most layouts that are searched. More cost much time, for no gain that 150,000 games show.
const LAYOUTS: usize = 2_500;

/// The steps allowed for searching them.
const SEARCH: usize = 10_000_000;

/// The best guess on the whole board, or else in a sealed component, if either is small enough.
pub(super) fn guess(view: &View<'_>) -> Option<Place> {
    let View { knowledge, chances, .. } = view;
    let frontier =
        |cells: std::ops::Range<usize>| chances.frontier[cells].iter().map(|&(place, _)| place);
    let whole = || {
        (chances.layouts.divided_by(1.0.into()) <= LAYOUTS as f64).then_some(())?;
        let places: Vec<Place> =
            frontier(0..chances.frontier.len()).chain(knowledge.interior()).collect();
        best(knowledge, &places, knowledge.mines_left()?)
    };
    // Nothing outside will ever tell more about a sealed component, so it may as well be played now.
    let sealed = |component: &Component| {
        let (mines, places) = (
            component.mines?,
            frontier(component.cells.clone()).take(Cells::BITS as usize + 1).collect::<Vec<_>>(),
        );
        places
            .iter()
            .all(|&place| knowledge.unknown_around(place).all(|near| places.contains(&near)))
            .then_some(())?;
        best(knowledge, &places, mines)
    };
    whole().or_else(|| chances.components.iter().find_map(sealed))
}

/// The best of `places`, which hold this many `mines` and touch no other unknown cell.
fn best(knowledge: &Knowledge, places: &[Place], mines: usize) -> Option<Place> {
    (1..=Cells::BITS as usize).contains(&places.len()).then_some(())?;
    let around = |place| {
        knowledge
            .unknown_around(place)
            .filter_map(|near| places.iter().position(|&other| other == near))
    };
    let set_around = |place| around(place).fold(0, |set: Cells, index| set | 1 << index);
    let clues_of = |&place: &Place| {
        let clues =
            knowledge.around(place).into_iter().filter(|&near| knowledge.fact(near) == Fact::Open);
        clues.map(|clue| (set_around(clue), knowledge.need(clue).into())).collect()
    };
    let layouts = layouts::list(places.iter().map(clues_of).collect(), mines)?;
    let neighbours: Vec<Cells> = places.iter().map(|&place| set_around(place)).collect();
    Some(places[Search::new(&layouts, &neighbours, SEARCH).best()?.0])
}
