//! The best strategy over a list of layouts.
//!
//! What a player knows is the set of layouts that still fit, and opening a cell splits that set by
//! the number shown. The value of a set is how many of its layouts the best strategy wins: 1 for a
//! single layout, and otherwise the best, over the cells, of the sum over their numbers.

use rustc_hash::FxHashMap;

use super::Cells;
use crate::util::random::Random;

/// What a cell shows in a layout where it is a mine.
const MINE: u8 = 9;

pub(super) struct Search {
    /// What each cell shows in each layout, less any known mines: `shows[cell][layout]`.
    shows: Vec<Vec<u8>>,
    /// A random word for each layout. The sum over a set is its key among the `known` values.
    keys: Vec<u64>,
    known: FxHashMap<u64, usize>,
    work: usize,
}

/// A cell that is worth opening, and the number of layouts in which it is safe.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    safe: usize,
}

impl Search {
    pub(super) fn new(layouts: &[Cells], neighbours: &[Cells], work: usize) -> Self {
        let shows = neighbours.iter().enumerate().map(|(cell, around)| {
            layouts
                .iter()
                .map(|layout| {
                    if layout >> cell & 1 == 1 {
                        MINE
                    } else {
                        (layout & around).count_ones() as u8
                    }
                })
                .collect()
        });
        let mut random = Random::new(0);
        Self {
            shows: shows.collect(),
            keys: layouts.iter().map(|_| random.bits()).collect(),
            known: FxHashMap::default(),
            work,
        }
    }

    /// The best cell, and the layouts that it wins, unless the work runs out.
    pub(super) fn best(&mut self) -> Option<(usize, usize)> {
        let all: Vec<u32> = (0..self.keys.len() as u32).collect();
        let cells: Vec<Choice> =
            (0..self.shows.len()).map(|cell| Choice { cell, safe: 0 }).collect();
        let (cell, wins) = self.choose(&all, &cells)?;
        // If no cell tells anything, one layout is won whichever is opened; the safest looks best.
        let mines = |&cell: &usize| self.shows[cell].iter().filter(|&&shown| shown == MINE).count();
        Some((cell.or((0..self.shows.len()).min_by_key(mines))?, wins))
    }

    fn wins(&mut self, layouts: &[u32], cells: &[Choice]) -> Option<usize> {
        if layouts.len() == 1 {
            return Some(1);
        }
        let key =
            layouts.iter().fold(0u64, |key, &layout| key.wrapping_add(self.keys[layout as usize]));
        if let Some(&wins) = self.known.get(&key) {
            return Some(wins);
        }
        let (_, wins) = self.choose(layouts, cells)?;
        self.known.insert(key, wins);
        Some(wins)
    }

    /// The best of `cells` for these `layouts`, and its wins.
    fn choose(&mut self, layouts: &[u32], cells: &[Choice]) -> Option<(Option<usize>, usize)> {
        let mut live = Vec::with_capacity(cells.len());
        for (at, &Choice { cell, .. }) in cells.iter().enumerate() {
            self.work = self.work.checked_sub(layouts.len() + 4)?;
            let shown = layouts.iter().map(|&layout| self.shows[cell][layout as usize]);
            let (numbers, safe) = shown.fold((0u32, 0), |(numbers, safe), shown| {
                (numbers | 1 << shown, safe + usize::from(shown != MINE))
            });
            // A cell that can show only one number tells nothing, now or later.
            if (numbers & !(1 << MINE)).count_ones() < 2 {
                continue;
            }
            if safe == layouts.len() {
                live.extend(&cells[at + 1..]);
                return Some((Some(cell), self.open(Choice { cell, safe }, layouts, &live, 0)?));
            }
            live.push(Choice { cell, safe });
        }
        live.sort_by_key(|choice| std::cmp::Reverse(choice.safe));
        let mut best = (None, 1);
        for &choice in &live {
            if choice.safe <= best.1 {
                break;
            }
            let wins = self.open(choice, layouts, &live, best.1)?;
            if wins > best.1 {
                best = (Some(choice.cell), wins);
            }
        }
        Some(best)
    }

    /// The wins after opening a cell, or any number up to `to_beat` once it cannot beat that.
    fn open(
        &mut self,
        Choice { cell, safe }: Choice,
        layouts: &[u32],
        cells: &[Choice],
        to_beat: usize,
    ) -> Option<usize> {
        let shows = &self.shows[cell];
        let mut ends = [0; MINE as usize + 2];
        layouts.iter().for_each(|&layout| ends[usize::from(shows[layout as usize]) + 1] += 1);
        (1..ends.len()).for_each(|shown| ends[shown] += ends[shown - 1]);
        let (starts, mut sorted) = (ends, vec![0; layouts.len()]);
        for &layout in layouts {
            let end = &mut ends[usize::from(shows[layout as usize])];
            sorted[*end] = layout;
            *end += 1;
        }
        let mut wins = safe;
        for part in (0..usize::from(MINE)).map(|shown| &sorted[starts[shown]..ends[shown]]) {
            if !part.is_empty() && wins > to_beat {
                wins -= part.len() - self.wins(part, cells)?;
            }
        }
        Some(wins)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::util::grid::Size;

    /// Tries every order of opening cells, with no pruning and no memory.
    fn minimax(layouts: &[Cells], neighbours: &[Cells], opened: Cells) -> usize {
        if layouts.len() == 1 {
            return 1;
        }
        let closed = (0..neighbours.len()).filter(|cell| opened >> cell & 1 == 0);
        closed.map(|cell| after(cell, layouts, neighbours, opened)).max().unwrap_or(0)
    }

    fn after(cell: usize, layouts: &[Cells], neighbours: &[Cells], opened: Cells) -> usize {
        let mut by_number = BTreeMap::<u32, Vec<Cells>>::new();
        for &layout in layouts.iter().filter(|&layout| layout >> cell & 1 == 0) {
            by_number.entry((layout & neighbours[cell]).count_ones()).or_default().push(layout);
        }
        by_number.values().map(|part| minimax(part, neighbours, opened | 1 << cell)).sum()
    }

    #[test]
    fn the_search_agrees_with_plain_minimax() {
        let mut random = Random::new(1);
        for _ in 0..150 {
            let (width, height) = [(4, 2), (3, 3), (7, 1), (3, 2)][random.index(4)];
            let (size, mines) = (Size { width, height }, 1 + random.below(4) as u32);
            let around = |cell| size.neighbours(cell).map(|near| 1 << size.index(near)).sum();
            let neighbours: Vec<Cells> = size.cells().map(around).collect();
            let mut layouts: Vec<Cells> = (0..1 << size.area())
                .filter(|layout: &Cells| layout.count_ones() == mines)
                .collect();
            random.shuffle(&mut layouts);
            layouts.truncate(2 + random.index(40));
            let (cell, wins) = Search::new(&layouts, &neighbours, usize::MAX).best().unwrap();
            assert_eq!(wins, minimax(&layouts, &neighbours, 0), "{size} {layouts:?}");
            assert_eq!(wins, after(cell, &layouts, &neighbours, 0), "{size} {layouts:?}");
        }
    }
}
