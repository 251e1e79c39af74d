//! Why a cell is safe, a mine or the best guess, in the words that a player would use.
//!
//! For a certain cell, [`proof`] finds a few clues that force it, [`steps`] turns those into
//! reasoning that can be followed on the board, and [`words`] puts that into sentences. For a
//! guess, [`words`] lays out the figures by which the guesser chose.
//!
//! This file says which of them a question calls for. Each answer is a [`Lesson`].

mod proof;
mod steps;
mod words;

pub use proof::Proof;
pub use words::percent;

use self::words::at;
use super::solve::Knowledge;
use super::{Position, Solution, Tile};
use crate::explanation::Explanation;
use crate::util::grid::{Cell, Grid};

/// A conclusion about a position, with its reasons. It takes a bounded amount of work to make, and
/// fits on about a screen.
///
/// ```
/// use puzl::minesweeper::Position;
/// use puzl::{Cell, Silent};
///
/// let position = Position::read("HHH\n121\n".as_bytes(), &Silent)?;
/// let lesson = position.solve()?.expect("a layout fits").explain();
/// assert_eq!(lesson.cell(), Some(Cell { x: 1, y: 0 }));
/// assert_eq!(lesson.paragraphs()[0], "(1,0) is safe, by the clues at (0,1), (1,1) and (2,1).");
/// assert!(lesson.explanation().to_string().contains("a 1-2-1 pattern"));
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Lesson {
    cell: Option<Cell>,
    paragraphs: Vec<String>,
    proof: Option<Proof>,
}

impl Lesson {
    /// The cell that it points to.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The conclusion, and then the reasoning. They are not wrapped, and a row of a table is one.
    pub fn paragraphs(&self) -> &[String] {
        &self.paragraphs
    }

    /// The proof that it tells, if it is about a certain cell and one was found in time.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The clues of that proof, in reading order.
    pub fn clues(&self) -> &[Cell] {
        self.proof().map_or(&[], Proof::clues)
    }

    /// The paragraphs, wrapped for printing. Every line has a word in it, so that above a position
    /// it is read back as a comment, and never as a row that starts with a hidden `#`.
    pub fn explanation(&self) -> Explanation {
        let mut explanation = Explanation::default();
        let join = |line: String, next: &str| {
            line + if next.contains(char::is_alphabetic) { " " } else { "\u{a0}" } + next
        };
        for paragraph in &self.paragraphs {
            let mut words = paragraph.split(' ');
            let first = words.next().unwrap_or_default().to_owned();
            explanation.say(words.fold(first, join));
        }
        explanation
    }

    fn saying(cell: Option<Cell>, conclusion: String) -> Self {
        Self { cell, paragraphs: vec![conclusion], proof: None }
    }

    fn proving(position: &Position, cell: Cell, is_mine: bool) -> Self {
        let proof = Proof::find(position, cell, is_mine);
        let paragraphs = words::certainty(position, cell, is_mine, proof.as_ref());
        Self { cell: Some(cell), paragraphs, proof }
    }

    /// The same reasons under another `conclusion`, for the few rows under a game's board. A proof
    /// becomes one paragraph.
    fn concluding(mut self, conclusion: String) -> Self {
        self.paragraphs[0] = conclusion;
        if self.proof.is_some() {
            self.paragraphs = vec![self.paragraphs.join(" ")];
        }
        self
    }
}

impl Solution {
    /// The clues that make `cell` certainly safe, or certainly a mine. There is no proof for any
    /// other cell, nor where finding one would take more than a fixed amount of work, of under a
    /// second.
    pub fn proof(&self, cell: Cell) -> Option<Proof> {
        let chance = self.chance(cell).filter(|&chance| chance == 0.0 || chance == 1.0)?;
        Proof::find(self.position(), cell, chance == 1.0)
    }

    /// Why the [best](Self::best) move is safe or is the best guess, or why there is none.
    pub fn explain(&self) -> Lesson {
        let is_done = |(cell, &tile)| tile != Tile::Hidden || self.chance(cell) == Some(1.0);
        let conclusion = match self.best() {
            Some(cell) => return self.explain_cell(cell),
            None if self.position().tiles.iter().all(is_done) => {
                "Every safe cell is open, so there is no move to make.".to_owned()
            }
            None => format!("The clues make no cell safe. {}", self.why_no_chances()),
        };
        Lesson::saying(None, conclusion)
    }

    /// Why `cell` is certain, or how it stands as a guess.
    pub fn explain_cell(&self, cell: Cell) -> Lesson {
        let (name, no_chances) = (at(cell), self.why_no_chances());
        let conclusion = match (self.position().tile(cell), self.chance(cell)) {
            (_, Some(0.0)) => return Lesson::proving(self.position(), cell, false),
            (_, Some(1.0)) => return Lesson::proving(self.position(), cell, true),
            (_, Some(_)) => return self.explain_uncertain(cell),
            (None, _) => format!("{name} is outside the board."),
            (Some(Tile::Clue(_)), _) => format!("{name} is open already."),
            (Some(Tile::Flag), _) => format!("{name} has a flag, which is trusted."),
            _ if self.search_limit().is_some() => {
                format!("{name} was not found to be certain. {no_chances}")
            }
            _ => format!("The clues allow {name} to be safe, and to be a mine. {no_chances}"),
        };
        Lesson::saying(Some(cell), conclusion)
    }

    /// A hint for a player who sees `shown`, where this is the solution of that position [without
    /// its flags](Position::without_flags). It is the [easiest](Self::easiest) safe cell, and of
    /// equals the nearest to `near`; or else the best guess.
    ///
    /// ```
    /// use puzl::minesweeper::Position;
    /// use puzl::{Cell, Silent};
    ///
    /// let shown = Position::read("1F1H\n".as_bytes(), &Silent)?;
    /// let solution = shown.without_flags().solve()?.expect("a layout fits");
    /// let hint = solution.hint(&shown, Cell { x: 0, y: 0 });
    /// assert_eq!(hint.cell(), Some(Cell { x: 3, y: 0 }));
    /// // The flag is certainly right, so the proof starts from it.
    /// assert_eq!(hint.clues(), [Cell { x: 2, y: 0 }]);
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn hint(&self, shown: &Position, near: Cell) -> Lesson {
        let lesson = self.prove_a_safe_cell(shown, near).unwrap_or_else(|| self.explain());
        let Some(cell) = lesson.cell else { return lesson };
        let verdict = match self.chance(cell) {
            Some(0.0) => "safe".to_owned(),
            _ => format!("the best guess, with a {} chance of a mine", self.risk(cell)),
        };
        let unflag = if shown.tile(cell) == Some(Tile::Flag) { "; take its flag off" } else { "" };
        lesson.concluding(format!("Hint: {cell} is {verdict}{unflag}."))
    }

    /// Whether a player who saw `shown` and opened the mine that `exploded` could have done better.
    /// It names a safe cell as a [hint](Self::hint) does, or compares their guess with the best
    /// one.
    pub fn explain_loss(&self, shown: &Position, exploded: Cell) -> Lesson {
        let click = match self.chance(exploded) {
            Some(1.0) => format!("{exploded} was certainly a mine"),
            Some(_) => format!("{exploded} had a {} chance of a mine", self.risk(exploded)),
            None => format!("{exploded} was a mine"),
        };
        if let Some(lesson @ Lesson { cell: Some(safe), .. }) =
            self.prove_a_safe_cell(shown, exploded)
        {
            return lesson.concluding(format!("{click}, but {safe} was safe (S)."));
        }
        let comparison = match self.best() {
            Some(best) if best == exploded => "It was the best guess.".to_owned(),
            Some(best) => format!("The solver's guess, {best}, had {}.", self.risk(best)),
            None => return Lesson::saying(None, format!("{click}, and no safe cell was found.")),
        };
        Lesson::saying(None, format!("No cell was certainly safe. {click}. {comparison}"))
    }

    fn explain_uncertain(&self, cell: Cell) -> Lesson {
        let (name, risk) = (at(cell), format!("a mine chance of {}", self.risk(cell)));
        let guess = self.guess();
        let best = guess.as_ref().map(|guess| guess.candidates[0].cell);
        let mut paragraphs = vec![match (best, self.easiest(self.safe())) {
            (_, Some(safe)) => {
                format!("{name} has {risk}. No guess is needed: {} is safe.", at(safe))
            }
            (Some(best), _) if best != cell => {
                format!("{name} has {risk}. The best guess is {}.", at(best))
            }
            (Some(_), _) => format!("No cell is safe. The best guess is {name}, with {risk}."),
            (None, None) => format!("{name} has {risk}."),
        }];
        paragraphs.extend(guess.iter().flat_map(words::guess));
        Lesson { cell: Some(cell), paragraphs, proof: None }
    }

    /// The chance of a mine in `cell`, in percent.
    fn risk(&self, cell: Cell) -> String {
        self.chance(cell).map(words::share).unwrap_or_default()
    }

    /// The proof of the safe cell to show to a player. One under a wrong flag is named only if no
    /// other is safe. The flags that are certainly right are trusted, so that the proof need not
    /// show again what the player has found already.
    fn prove_a_safe_cell(&self, shown: &Position, near: Cell) -> Option<Lesson> {
        let is_flagged = |cell| shown.tile(cell) == Some(Tile::Flag);
        let has_choice = !self.safe().all(is_flagged);
        let mut safe = Vec::from_iter(self.safe().filter(|&cell| !has_choice || !is_flagged(cell)));
        safe.sort_by_cached_key(|&cell| proof::distance(cell, near));

        let Position { tiles, mines } = self.position();
        let is_proven = |cell| is_flagged(cell) && self.chance(cell) == Some(1.0);
        let tile = |cell| if is_proven(cell) { Tile::Flag } else { tiles[cell] };
        let trusted = Position { tiles: Grid::from_fn(tiles.size(), tile), mines: *mines };
        let cell = Knowledge::shown_by(&trusted).easiest(&safe)?;
        Some(Lesson::proving(&trusted, cell, false))
    }

    fn why_no_chances(&self) -> &'static str {
        if self.is_complete() {
            "Without a mine total there are no chances to guess by."
        } else {
            "The layouts are too many to count, so there are no chances to guess by."
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;

    /// What the player sees, and its solution without the flags.
    fn solved(text: &str) -> (Position, Solution) {
        let shown = Position::read(text.as_bytes(), &Silent).unwrap();
        let solution = shown.without_flags().solve().unwrap().unwrap();
        (shown, solution)
    }

    fn hint(text: &str, x: usize) -> String {
        let (shown, solution) = solved(text);
        solution.hint(&shown, Cell { x, y: 0 }).paragraphs()[0].clone()
    }

    #[test]
    fn a_hint_is_the_easiest_cell_and_of_those_the_nearest() {
        assert!(hint("HHHHH\n12210\n", 0).starts_with("Hint: 3,0 is safe. The 0 at (4,1)"));
        assert!(hint("HHHHH\n12210\n", 4).starts_with("Hint: 4,0 is safe."));
    }

    #[test]
    fn a_hint_counts_only_the_flags_that_are_certainly_right() {
        assert!(hint("1F1H\n", 0).contains("with the flag at (1,0)"));
        // The flag may be right, but the proof does without it.
        assert!(hint("FHH\n11H\n", 0).contains("make a 1-1 pattern."));
    }

    #[test]
    fn a_cell_under_a_wrong_flag_is_the_last_to_be_named() {
        assert!(hint("F0H\n", 0).starts_with("Hint: 2,0 is safe."));
        assert!(hint("F0F\n", 0).starts_with("Hint: 0,0 is safe; take its flag off."));
    }

    #[test]
    fn no_line_of_an_explanation_is_without_a_word() {
        for flags in 0..9 {
            let (shown, _) = solved(&format!("{}H\n", "F".repeat(flags)));
            let lesson = shown.with_mines(flags as u64).solve().unwrap().unwrap().explain();
            let text = lesson.explanation().to_string();
            assert!(text.lines().all(|line| line.contains(char::is_alphabetic)), "{text}");
        }
    }

    #[test]
    fn a_loss_is_set_beside_a_safe_cell_or_the_best_guess() {
        let after_loss = |text, x| {
            let (shown, solution) = solved(text);
            solution.explain_loss(&shown, Cell { x, y: 0 }).paragraphs()[0].clone()
        };
        assert!(
            after_loss("4x1x1\n1HHH\n", 1).starts_with("1,0 was certainly a mine, but 2,0 was")
        );
        assert!(after_loss("2x2x1\nHH\n11\n", 0).ends_with("a mine. It was the best guess."));
        assert!(after_loss("2x2x1\nHH\n11\n", 1).ends_with("The solver's guess, 0,0, had 50.0%."));
    }
}
