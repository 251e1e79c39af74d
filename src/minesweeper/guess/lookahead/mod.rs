//! Choosing a guess by what may come after it, where the layouts are too many for an endgame.
//!
//! A game is mostly lost where it is stuck and must guess several times in a row. So a guess is
//! judged by its chance of leading, with no mine hit, to a *breakthrough*: a position with several
//! safe cells to open, from which logic is likely to go on for a good while.
//!
//! 1. [`playable`] puts off small areas, and [`contenders`] lists the cells that may be best.
//! 2. [`tree`] searches on from each, with the exact chance of every number. Where it stops,
//!    [`outlook`] estimates the rest.
//! 3. What lies beyond the search is measured on a [sample](super::sample) of layouts: [`playout`]
//!    tells how far logic gets after a breakthrough, and [`pockets`] what it would never reach.
//! 4. A cell's *score* is its value in the search, plus those and other [`terms`] times their
//!    fitted [`weights`]. The cells are scored in [`rounds`], each dearer than the last and for
//!    fewer cells.
//!
//! [`Lookahead::new`] is the entry point.

mod contenders;
mod context;
#[cfg(test)]
#[path = "../../../../benches/fit/mod.rs"]
mod fit;
mod outlook;
mod playable;
mod playout;
mod pockets;
mod rounds;
mod terms;
mod tree;
mod weights;

use self::context::Context;
use self::rounds::Ranked;
use self::tree::OutOfWork;
use super::explanation::{Candidate, Guess, Reason, shortlist};
use super::fifty_fifty::FiftyFifty;
use super::situation::Situation;
use crate::minesweeper::solve::Place;

/// The outcome of looking ahead from one situation.
pub(super) struct Lookahead {
    /// The contenders, the best first. There is at least one.
    ranking: Vec<Ranked>,
    fifty_fifties: Vec<FiftyFifty>,
}

impl Lookahead {
    /// Ranks the guesses of `situation`, unless no cell is unknown.
    pub(super) fn new(situation: &Situation<'_>) -> Option<Self> {
        let samples = context::samples(situation);
        let context = Context::new(situation, &samples);
        let ranking = rounds::rank(&context);
        (!ranking.is_empty()).then_some(Self { ranking, fifty_fifties: context.fifty_fifties })
    }

    /// The best cell to open.
    pub(super) fn best(&self) -> Place {
        self.ranking[0].contender.place
    }

    /// The best cell and its closest rivals, or the 50/50 that it is the guess for.
    pub(super) fn explain(&self, situation: &Situation<'_>) -> Guess {
        let Situation { knowledge, mine_chances, .. } = situation;
        let best = self.best();
        let is_forced = |found: &&FiftyFifty| contenders::is_unavoidable(situation, found, best);
        if let Some(found) = self.fifty_fifties.iter().find(is_forced) {
            let cells = found.cells.iter().map(|&place| knowledge.cell(place)).collect();
            let chosen = Candidate::new(knowledge.cell(best), mine_chances[best]);
            return Guess { candidates: vec![chosen], reason: Reason::FiftyFifty { cells } };
        }
        let distinct = self.ranking.iter().filter(|ranked| !ranked.is_mirror_image);
        let mut places: Vec<Place> = distinct.map(|ranked| ranked.contender.place).collect();
        let is_safer_than_all = |&safest: &Place| {
            places.iter().all(|&place| mine_chances[safest] < mine_chances[place])
        };
        places.extend(situation.safest().filter(is_safer_than_all));
        let places = shortlist(places, |&place| mine_chances[place]);
        let candidates = places.into_iter().map(|place| self.candidate(situation, place)).collect();
        Guess { candidates, reason: Reason::Lookahead }
    }

    /// The figures for `place`. They are left out if the board was too large to look ahead on.
    fn candidate(&self, situation: &Situation<'_>, place: Place) -> Candidate {
        let bare = Candidate::new(situation.knowledge.cell(place), situation.mine_chances[place]);
        let best_scores = &self.ranking[0].scores;
        if best_scores.is_empty() {
            return bare;
        }
        let ranked = self.ranking.iter().find(|ranked| ranked.contender.place == place);
        let last_round =
            ranked.and_then(|ranked| ranked.scores.iter().zip(best_scores).next_back());
        let (progress, survives_two) = next_move_chances(situation, place).ok().unzip();
        Candidate {
            progress,
            survives_two,
            score: last_round.map(|(own, best)| own / best),
            ..bare
        }
    }
}

/// For a guess at `place`: the chance that it is safe and then proves another cell safe or wins,
/// and the chance of surviving both it and the safest move after it.
fn next_move_chances(situation: &Situation<'_>, place: Place) -> Result<(f64, f64), OutOfWork> {
    let knowledge = situation.knowledge;
    let mut progress = 0.0;
    let mut survives_two = 0.0;
    for mines in 0..=knowledge.unknown_around(place).len() as u8 {
        let clue = knowledge.mines_around(place) + mines;
        let Some((after, chances)) = tree::suppose(knowledge, place, clue)? else { continue };
        let chance = chances.layouts.divided_by(situation.chances.layouts);
        let next = Situation::new(&after, &chances);
        match next.safest().filter(|_| after.safe().next().is_none()) {
            Some(guess) => survives_two += chance * (1.0 - next.mine_chances[guess]),
            None => {
                progress += chance;
                survives_two += chance;
            }
        }
    }
    Ok((progress, survives_two))
}

#[cfg(test)]
mod tests {
    use super::super::situation::tests::{expert, solved};
    use super::context::MAX_WORK;
    use super::playable::Playable;
    use super::tree::Tree;
    use super::weights::FITTED;
    use super::*;
    use crate::util::grid::Cell;

    fn explained(text: &str) -> Guess {
        let (knowledge, chances) = solved(text);
        let situation = Situation::new(&knowledge, &chances);
        Lookahead::new(&situation).unwrap().explain(&situation)
    }

    #[test]
    fn among_equally_safe_cells_a_corner_is_likeliest_to_make_progress() {
        let chosen = explained(&expert(&["2"])).candidates[0];
        assert!([0, 29].contains(&chosen.cell.x) && [0, 15].contains(&chosen.cell.y), "{chosen:?}");
        // Of 476 cells with 97 mines, it and its three neighbours must be safe.
        let shows_zero: f64 =
            (0..4).map(|cell| f64::from(379 - cell) / f64::from(476 - cell)).product();
        assert!((chosen.chance - 97.0 / 476.0).abs() < 1e-12);
        assert!((chosen.progress.unwrap() - shows_zero).abs() < 1e-12);
        assert!((shows_zero..1.0 - chosen.chance).contains(&chosen.survives_two.unwrap()));
        assert_eq!(chosen.score, Some(1.0));
    }

    #[test]
    fn no_rival_is_shown_with_a_higher_score_than_the_chosen_cell() {
        for rows in [&["1"][..], &["3"], &["01", "12"], &["H1", "1H"], &["", "H2"]] {
            let candidates = explained(&expert(rows)).candidates;
            assert!(candidates.len() > 1, "{rows:?}");
            assert!(
                candidates.iter().all(|rival| rival.score <= Some(1.0 + 1e-6)),
                "{candidates:?}"
            );
        }
    }

    #[test]
    fn an_unavoidable_fifty_fifty_comes_before_safer_cells() {
        // One of three cells is a mine, and the interior has about one in five.
        let guess = explained(&expert(&["HHF", "25F", "FHF"]));
        let cells = vec![Cell { x: 0, y: 0 }, Cell { x: 1, y: 0 }];
        assert_eq!(guess.reason, Reason::FiftyFifty { cells });
        assert!((guess.candidates[0].chance - 1.0 / 3.0).abs() < 1e-12);
    }

    #[test]
    fn a_small_area_is_put_off() {
        // The two cells of the corner are walled in, and as safe as the interior.
        let (knowledge, chances) = solved(&expert(&["HHF", "FFF"]));
        let lookahead = Lookahead::new(&Situation::new(&knowledge, &chances)).unwrap();
        let cells = lookahead.ranking.iter().map(|ranked| knowledge.cell(ranked.contender.place));
        assert_eq!(cells.filter(|cell| cell.y == 0 && cell.x < 2).count(), 0);
    }

    #[test]
    fn a_move_is_worth_what_follows_its_numbers() {
        // An end of the row wins two of three layouts, and the middle only one.
        let (knowledge, chances) = solved("3x1x1\nHHH\n");
        let situation = Situation::new(&knowledge, &chances);
        let playable = Playable::of(&knowledge);
        let mut tree = Tree::new(&situation, &playable, &FITTED, MAX_WORK);
        tree.threshold = 1e-6;
        let mut value = |x| tree.first_move_value(knowledge.place(Cell { x, y: 0 }), 0.0).unwrap();
        assert!((value(0) - 2.0 / 3.0).abs() < 1e-12);
        assert!(value(1) < 0.4);
    }

    #[test]
    fn a_search_stops_when_its_work_is_used_up() {
        let (knowledge, chances) = solved(&expert(&["1"]));
        let situation = Situation::new(&knowledge, &chances);
        let playable = Playable::of(&knowledge);
        let mut tree = Tree::new(&situation, &playable, &FITTED, 2 * chances.work);
        assert!(tree.first_move_value(knowledge.place(Cell { x: 9, y: 9 }), 0.0).is_err());
    }
}
