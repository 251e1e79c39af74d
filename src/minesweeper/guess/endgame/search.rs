//! The best strategy over a list of layouts, by branch and bound with a transposition table.
//!
//! What a player knows is the set of layouts that still fit, and opening a cell splits that set by
//! the number shown. The *wins* of a set are how many of its layouts the best strategy wins: 1 for
//! a single layout, and otherwise the most, over the cells, of the sum over that cell's numbers.
//!
//! Take three cells in a row with one mine. The middle one is safe in two layouts, but shows 1 in
//! both, so only one of them is won. An end is safe in two as well, and shows 1 in one of them and
//! 0 in the other, so it wins both.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::layouts::CellSet;
use crate::util::random::Random;

/// What a cell shows in a layout where it is a mine: one more than the highest clue.
const MINE: u8 = 9;

/// The steps that are charged for looking at a cell at all, beside one for each layout.
const STEPS_PER_CELL: usize = 4;

/// A search of one endgame. Cells and layouts are known by their numbers. A method gives `None`
/// once the steps that were allowed have run out.
pub(super) struct Search {
    /// `shows[cell][layout]` is the number that the cell shows, not counting mines already known.
    shows: Vec<Vec<u8>>,
    /// A random word for each layout. Their sum identifies a set of layouts (Zobrist hashing).
    layout_keys: Vec<u64>,
    wins_by_key: FxHashMap<u64, usize>,
    steps_left: usize,
}

/// A cell that may be worth opening.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    /// The layouts in which it is safe, which are the most that it can win.
    safe: usize,
}

impl Search {
    /// A search of `layouts`, in which cell i touches the cells `neighbours[i]`.
    pub(super) fn new(layouts: &[CellSet], neighbours: &[CellSet]) -> Self {
        let shown_by = |(cell, &around): (usize, &CellSet)| {
            let shown = |&layout: &CellSet| match layout >> cell & 1 {
                1 => MINE,
                _ => (layout & around).count_ones() as u8,
            };
            layouts.iter().map(shown).collect()
        };
        let mut random = Random::new(0);
        Self {
            shows: neighbours.iter().enumerate().map(shown_by).collect(),
            layout_keys: layouts.iter().map(|_| random.bits()).collect(),
            wins_by_key: FxHashMap::default(),
            steps_left: 0,
        }
    }

    /// Lets the search take this many more steps.
    pub(super) fn allow_steps(&mut self, steps: usize) {
        self.steps_left = steps;
    }

    pub(super) fn layout_count(&self) -> usize {
        self.layout_keys.len()
    }

    /// The best cell, and the layouts that it wins.
    pub(super) fn best(&mut self) -> Option<(usize, usize)> {
        let choices = self.all_choices();
        let (cell, wins) = self.choose(&self.all_layouts(), &choices)?;
        // If no cell tells anything, one layout is won whichever is opened. Take the safest.
        let safest = || choices.iter().min_by_key(|choice| Reverse(choice.safe));
        Some((cell.or_else(|| safest().map(|choice| choice.cell))?, wins))
    }

    /// The layouts that are won by opening `cell` first.
    pub(super) fn wins_after(&mut self, cell: usize) -> Option<usize> {
        let choices = self.all_choices();
        self.open(choices[cell], &self.all_layouts(), &choices, 0)
    }

    fn all_layouts(&self) -> Vec<u32> {
        (0..self.layout_count() as u32).collect()
    }

    fn all_choices(&self) -> Vec<Choice> {
        let safe = |shows: &[u8]| shows.iter().filter(|&&shown| shown != MINE).count();
        self.shows
            .iter()
            .enumerate()
            .map(|(cell, shows)| Choice { cell, safe: safe(shows) })
            .collect()
    }

    fn wins(&mut self, layouts: &[u32], choices: &[Choice]) -> Option<usize> {
        if layouts.len() == 1 {
            return Some(1);
        }
        let keys = layouts.iter().map(|&layout| self.layout_keys[layout as usize]);
        let key = keys.fold(0, u64::wrapping_add);
        if let Some(&wins) = self.wins_by_key.get(&key) {
            return Some(wins);
        }
        let (_, wins) = self.choose(layouts, choices)?;
        self.wins_by_key.insert(key, wins);
        Some(wins)
    }

    /// The best of `choices` for these `layouts`, if any wins more than one, and its wins.
    fn choose(&mut self, layouts: &[u32], choices: &[Choice]) -> Option<(Option<usize>, usize)> {
        let mut live = Vec::with_capacity(choices.len());
        for (index, &Choice { cell, .. }) in choices.iter().enumerate() {
            self.steps_left = self.steps_left.checked_sub(layouts.len() + STEPS_PER_CELL)?;
            let shows = &self.shows[cell];
            let mut numbers_seen = 0u32;
            let mut safe = 0;
            for &layout in layouts {
                let shown = shows[layout as usize];
                numbers_seen |= 1 << shown;
                safe += usize::from(shown != MINE);
            }
            // A dead cell, which can show only one number, tells nothing now or later.
            if (numbers_seen & !(1 << MINE)).count_ones() < 2 {
                continue;
            }
            // A cell that is always safe costs nothing, so no other needs to be tried.
            if safe == layouts.len() {
                live.extend(&choices[index + 1..]);
                return Some((Some(cell), self.open(Choice { cell, safe }, layouts, &live, 0)?));
            }
            live.push(Choice { cell, safe });
        }
        live.sort_by_key(|choice| Reverse(choice.safe));
        let (mut best_cell, mut most_wins) = (None, 1);
        for &choice in &live {
            if choice.safe <= most_wins {
                break;
            }
            let wins = self.open(choice, layouts, &live, most_wins)?;
            if wins > most_wins {
                (best_cell, most_wins) = (Some(choice.cell), wins);
            }
        }
        Some((best_cell, most_wins))
    }

    /// The wins after opening a cell. Once they cannot be more than `to_beat`, it stops early and
    /// gives some number that is no more than that.
    fn open(
        &mut self,
        Choice { cell, safe }: Choice,
        layouts: &[u32],
        choices: &[Choice],
        to_beat: usize,
    ) -> Option<usize> {
        let (sorted, ends) = sort_by_number(layouts, &self.shows[cell]);
        let mut wins = safe;
        let mut start = 0;
        for &end in &ends[..usize::from(MINE)] {
            if end > start && wins > to_beat {
                let alike = &sorted[start..end];
                wins -= alike.len() - self.wins(alike, choices)?;
            }
            start = end;
        }
        Some(wins)
    }
}

/// A counting sort of `layouts` by what a cell `shows` in them. Also gives where each number ends.
fn sort_by_number(layouts: &[u32], shows: &[u8]) -> (Vec<u32>, [usize; MINE as usize + 1]) {
    let number = |layout: u32| usize::from(shows[layout as usize]);
    let mut next = [0; MINE as usize + 1];
    for &layout in layouts {
        next[number(layout)] += 1;
    }
    let mut start = 0;
    for slot in &mut next {
        start += std::mem::replace(slot, start);
    }
    let mut sorted = vec![0; layouts.len()];
    for &layout in layouts {
        let slot = &mut next[number(layout)];
        sorted[*slot] = layout;
        *slot += 1;
    }
    (sorted, next)
}
