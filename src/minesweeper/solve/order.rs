//! The order in which the sweep takes a part's groups. Its cost is exponential in the number of
//! clues that are *open*, with some of their cells swept and some not, so this decides everything.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Knowledge;
use super::frontier::Frontier;

/// A part with no more groups than this is quick in any order.
const SMALL: usize = 24;

/// An order that promises no more states a step than this is not worth improving.
const NARROW: f64 = 100.0;

/// More open clues than the sweep can hold.
const HOPELESS: usize = 64;

/// Puts the groups of `part` in `order`. Breadth-first suits the thin lines of most games, closing
/// one clue at a time suits branches, and straight sweeps suit a lattice.
pub(super) fn arrange(
    knowledge: &Knowledge,
    frontier: &Frontier,
    part: Range<usize>,
    order: &mut Vec<usize>,
) {
    order.clear();
    order.extend(part.clone());
    if part.len() <= SMALL || states(frontier, order) < NARROW * part.len() as f64 {
        return;
    }
    let cell = |&group: &usize| knowledge.cell(frontier.groups[group].places[0] as usize);
    let (mut by_row, mut by_column) = (order.clone(), order.clone());
    by_row.sort_by_cached_key(|group| (cell(group).y, cell(group).x));
    by_column.sort_by_cached_key(|group| (cell(group).x, cell(group).y));
    let ends =
        [part.end - 1, by_row[0], by_column[0], by_row[part.len() - 1], by_column[part.len() - 1]];
    let greedy = ends.into_iter().filter_map(|start| clue_by_clue(frontier, start));
    let candidates = [std::mem::take(order), by_row, by_column].into_iter().chain(greedy);
    let costed = candidates.map(|order| (states(frontier, &order), order));
    *order = costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order).unwrap_or_default();
}

/// A bound on the states of a sweep, as if the needs of open clues were independent.
fn states(frontier: &Frontier, order: &[usize]) -> f64 {
    let mut swept: FxHashMap<usize, u8> = FxHashMap::default();
    let (mut layer, mut total) = (1.0, 0.0);
    for group in order.iter().map(|&group| &frontier.groups[group]) {
        for index in group.clues.indices() {
            let (clue, swept) = (&frontier.clues[index], swept.entry(index).or_default());
            let needs = |swept: u8| {
                f64::from(
                    clue.need.min(clue.cells - clue.need).min(swept).min(clue.cells - swept) + 1,
                )
            };
            layer /= needs(*swept);
            *swept += group.places.len() as u8;
            layer *= needs(*swept);
        }
        total += layer;
    }
    total
}

/// From the group `start`, keeps finishing the open clue that opens the fewest others. Among
/// equals it takes the newest, and so gets to the end of one branch before it starts another.
fn clue_by_clue(frontier: &Frontier, start: usize) -> Option<Vec<usize>> {
    let mut open = vec![frontier.groups[start].clues[0] as usize];
    let (mut met, mut swept) = (FxHashSet::from_iter(open.clone()), FxHashSet::default());
    let mut order = vec![];
    while !open.is_empty() {
        let opens = |clue: usize| {
            let groups =
                frontier.clues[clue].groups.indices().filter(|group| !swept.contains(group));
            let clues = groups.flat_map(|group| frontier.groups[group].clues.indices());
            clues.filter(|clue| !met.contains(clue)).collect::<FxHashSet<_>>().len()
        };
        let best = (0..open.len())
            .rev()
            .min_by_key(|&at| opens(open[at]))
            .filter(|_| open.len() < HOPELESS)?;
        for group in
            frontier.clues[open.remove(best)].groups.indices().filter(|&group| swept.insert(group))
        {
            order.push(group);
            open.extend(frontier.groups[group].clues.indices().filter(|&clue| met.insert(clue)));
        }
    }
    Some(order)
}
