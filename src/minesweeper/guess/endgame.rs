//! Perfect play, where few enough layouts are left to search every way of playing on.
//!
//! The layouts are listed by backtracking, and the best strategy over them is found by branch and
//! bound with a transposition table. [`Endgame::find`] is the entry point.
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

use super::explanation::{Candidate, Guess, Reason, shortlist};
use super::situation::Situation;
use crate::minesweeper::solve::{Component, Knowledge, Place};
use crate::util::random::Random;

/// The most layouts that are searched. More would cost much time, and add only about 0.02 points
/// to the win rate on expert.
pub(super) const MAX_LAYOUTS: usize = 2_500;

/// The most steps of one search, a step being one cell looked at in one layout: some 50 ms of work.
const MAX_SEARCH_STEPS: usize = 10_000_000;

/// A set of the cells of an endgame: bit i stands for cell number i. A layout is the set of mines.
type CellSet = u128;

/// The most steps of backtracking: a few milliseconds of work.
const MAX_LISTING_STEPS: usize = 200_000;

/// What a cell shows in a layout where it is a mine: one more than the highest clue.
const MINE: u8 = 9;

/// The steps that are charged for looking at a cell at all, beside one for each layout.
const STEPS_PER_CELL: usize = 4;

/// Some unknown cells that touch no others, solved exactly.
pub(super) struct Endgame {
    /// The cells, by the numbers that the search knows them by.
    pub(super) places: Vec<Place>,
    search: Search,
    best_cell: usize,
    /// The layouts that fit, and how many of them the best cell wins.
    pub(super) layouts: usize,
    pub(super) wins: usize,
}

impl Endgame {
    /// The endgame of the whole board, or else of an enclosed component, if either has at most
    /// `max_layouts`.
    pub(super) fn find(situation: &Situation<'_>, max_layouts: usize) -> Option<Self> {
        Self::of_whole_board(situation, max_layouts).or_else(|| {
            let mut components = situation.chances.components.iter();
            components.find_map(|component| Self::of_enclosed(situation, component, max_layouts))
        })
    }

    /// The cell that wins the most layouts.
    pub(super) fn best(&self) -> Place {
        self.places[self.best_cell]
    }

    /// The best cell and its closest rivals. A rival is left out if its search takes too long.
    pub(super) fn explain(mut self, situation: &Situation<'_>) -> Guess {
        let Situation { knowledge, mine_chances, .. } = situation;
        let mut rivals: Vec<usize> = (0..self.places.len()).collect();
        rivals.retain(|&cell| cell != self.best_cell);
        rivals.sort_by(|&a, &b| {
            mine_chances[self.places[a]].total_cmp(&mine_chances[self.places[b]])
        });

        self.search.steps_left = MAX_SEARCH_STEPS;
        let mut ranked = vec![(self.best_cell, self.wins)];
        ranked.extend(
            rivals.into_iter().map_while(|cell| Some((cell, self.search.wins_after(cell)?))),
        );
        ranked.sort_by_key(|&(_, wins)| Reverse(wins));

        let candidates = ranked.into_iter().map(|(cell, wins)| {
            let place = self.places[cell];
            Candidate {
                wins: Some(wins as u64),
                ..Candidate::new(knowledge.cell(place), mine_chances[place])
            }
        });
        let cells = self.places.len();
        Guess {
            candidates: shortlist(candidates.collect(), |candidate| candidate.chance),
            reason: Reason::Endgame {
                layouts: self.layouts as u64,
                enclosed: (cells < knowledge.unknown_count()).then_some(cells),
            },
        }
    }

    fn of_whole_board(situation: &Situation<'_>, max_layouts: usize) -> Option<Self> {
        let Situation { knowledge, chances, .. } = situation;
        if chances.layouts.divided_by(1.0.into()).round() > max_layouts as f64 {
            return None;
        }
        let frontier = chances.frontier.iter().map(|&(place, _)| place);
        let places = frontier.chain(knowledge.interior()).collect();
        Self::solve(knowledge, places, knowledge.mines_left()?, max_layouts)
    }

    /// A component is *enclosed* if its number of mines is known and it touches no other unknown
    /// cell. Nothing outside will ever tell more about it, so it may as well be played at once.
    fn of_enclosed(
        situation: &Situation<'_>,
        component: &Component,
        max_layouts: usize,
    ) -> Option<Self> {
        let Situation { knowledge, chances, .. } = situation;
        let mines = component.mines?;
        if component.cells.len() > CellSet::BITS as usize {
            return None;
        }
        let places: Vec<Place> =
            chances.frontier[component.cells.clone()].iter().map(|&(place, _)| place).collect();
        let mut neighbours = places.iter().flat_map(|&place| knowledge.unknown_around(place));
        if !neighbours.all(|neighbour| places.contains(&neighbour)) {
            return None;
        }
        Self::solve(knowledge, places, mines, max_layouts)
    }

    /// Solves `places`, which hold this many `mines` and touch no other unknown cell.
    fn solve(
        knowledge: &Knowledge,
        places: Vec<Place>,
        mines: usize,
        max_layouts: usize,
    ) -> Option<Self> {
        if !(1..=CellSet::BITS as usize).contains(&places.len()) {
            return None;
        }
        let set_around = |place| -> CellSet {
            let number_of = |near| places.iter().position(|&other| other == near);
            knowledge.unknown_around(place).filter_map(number_of).map(|cell| 1 << cell).sum()
        };
        let constraints_on = |&place: &Place| {
            let constraint =
                |clue| Constraint { cells: set_around(clue), mines: knowledge.need(clue).into() };
            knowledge.clues_around(place).map(constraint).collect()
        };
        let constraints: Vec<Vec<Constraint>> = places.iter().map(constraints_on).collect();
        let mut listing =
            Listing { constraints, layouts: vec![], max_layouts, steps_left: MAX_LISTING_STEPS };
        listing.complete(0, 0, mines)?;
        let layouts = listing.layouts;
        let neighbours: Vec<CellSet> = places.iter().map(|&place| set_around(place)).collect();
        let mut search = Search::new(&layouts, &neighbours);
        let (best_cell, wins) = search.best()?;
        Some(Self { places, search, best_cell, layouts: layouts.len(), wins })
    }
}

/// What a clue asks: that `cells` hold exactly this many `mines`.
#[derive(Clone, Copy)]
struct Constraint {
    cells: CellSet,
    mines: u32,
}

/// Lists the layouts of a few cells, by backtracking.
struct Listing {
    /// For each cell, the clues that touch it.
    constraints: Vec<Vec<Constraint>>,
    layouts: Vec<CellSet>,
    max_layouts: usize,
    steps_left: usize,
}

impl Listing {
    /// Lists the ways to complete `layout`, which has decided the cells before `cell`. Gives `None`
    /// if there are too many, or they take too long to find.
    fn complete(&mut self, cell: usize, layout: CellSet, mines_left: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let cells_left = self.constraints.len() - cell;
        if mines_left > cells_left {
            return Some(());
        }
        if cells_left == 0 {
            self.layouts.push(layout);
            return (self.layouts.len() <= self.max_layouts).then_some(());
        }
        for placed in 0..=mines_left.min(1) {
            let layout = layout | (placed as CellSet) << cell;
            let can_be_met = |clue: &Constraint| {
                let has = (clue.cells & layout).count_ones();
                let undecided = (clue.cells >> cell >> 1).count_ones();
                (has..=has + undecided).contains(&clue.mines)
            };
            if self.constraints[cell].iter().all(can_be_met) {
                self.complete(cell + 1, layout, mines_left - placed)?;
            }
        }
        Some(())
    }
}

/// A search of one endgame. Cells and layouts are known by their numbers. A method gives `None`
/// once the steps that were allowed have run out.
struct Search {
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
    fn new(layouts: &[CellSet], neighbours: &[CellSet]) -> Self {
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
            steps_left: MAX_SEARCH_STEPS,
        }
    }

    /// The best cell, and the layouts that it wins.
    fn best(&mut self) -> Option<(usize, usize)> {
        let choices = self.all_choices();
        let (cell, wins) = self.choose(&self.all_layouts(), &choices)?;
        // If no cell tells anything, one layout is won whichever is opened. Take the safest.
        let safest = || choices.iter().min_by_key(|choice| Reverse(choice.safe));
        Some((cell.or_else(|| safest().map(|choice| choice.cell))?, wins))
    }

    /// The layouts that are won by opening `cell` first.
    fn wins_after(&mut self, cell: usize) -> Option<usize> {
        let choices = self.all_choices();
        self.open(choices[cell], &self.all_layouts(), &choices, 0)
    }

    fn all_layouts(&self) -> Vec<u32> {
        (0..self.layout_keys.len() as u32).collect()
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

#[cfg(test)]
mod tests {
    use super::super::tests::stuck;
    use super::*;
    use crate::minesweeper::{Field, Position, Tile};
    use crate::util::grid::Cell;

    /// Every field that fits `position`, from trying every way to fill its `hidden` cells.
    fn plain_layouts(position: &Position, hidden: &[Cell]) -> Vec<Field> {
        let size = position.size();
        let field = |bits: u32| {
            let mined = (0..hidden.len()).filter(|bit| bits >> bit & 1 == 1);
            Field::from_mines(size, mined.map(|bit| hidden[bit])).unwrap()
        };
        let fits = |field: &Field| {
            let shows = |cell| position.tile(cell) == Some(Tile::Clue(field.clue(cell)));
            position.mines() == Some(field.mines() as u64)
                && size.cells().all(|cell| hidden.contains(&cell) || shows(cell))
        };
        (0..1 << hidden.len()).map(field).filter(fits).collect()
    }

    /// How many of `layouts` are won by opening `cell` and then playing as well as possible, from
    /// trying every order of opening the other `hidden` cells.
    fn plain_wins(cell: Cell, hidden: &[Cell], layouts: &[&Field]) -> u64 {
        let others: Vec<Cell> = hidden.iter().copied().filter(|&other| other != cell).collect();
        let wins_showing = |clue| {
            let shows_it = |field: &&Field| !field.is_mine(cell) && field.clue(cell) == clue;
            let left: Vec<&Field> = layouts.iter().copied().filter(shows_it).collect();
            match left.len() {
                0 | 1 => left.len() as u64,
                _ => others.iter().map(|&next| plain_wins(next, &others, &left)).max().unwrap_or(0),
            }
        };
        (0..=8).map(wins_showing).sum()
    }

    #[test]
    fn an_endgame_wins_as_many_layouts_as_plain_minimax() {
        let mut endgames = 0;
        for seed in 0..120 {
            let (width, height) = [(4, 2), (3, 3), (7, 1), (5, 2)][seed as usize % 4];
            let Some((player, chances)) = stuck((width, height, 2 + seed % 3), seed) else {
                continue;
            };
            let situation = Situation::new(&player.knowledge, &chances);
            let guess = Endgame::find(&situation, MAX_LAYOUTS).unwrap().explain(&situation);

            let position = player.game.position();
            let is_hidden = |&cell: &Cell| position.tile(cell) == Some(Tile::Hidden);
            let hidden: Vec<Cell> = position.size().cells().filter(is_hidden).collect();
            let layouts = plain_layouts(position, &hidden);
            let wins = |cell| plain_wins(cell, &hidden, &Vec::from_iter(&layouts));
            for candidate in &guess.candidates {
                assert_eq!(candidate.wins, Some(wins(candidate.cell)), "{position}");
            }
            assert_eq!(guess.candidates[0].wins, hidden.iter().map(|&cell| wins(cell)).max());
            endgames += 1;
        }
        assert!(endgames > 50, "{endgames}");
    }
}
