//! Playing a game in the puzzle's own order, so that every throw and every round can be shown.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, RemEuclid};

use super::engine::{Arithmetic, Level, ShrinkingModulus};
use super::game::Game;
use super::limits;
use super::notes::{Monkey, Notes};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// The bits in the longest level that is shown as it is, which make about 1,000 digits.
const PRINTABLE_BITS: u64 = 3_322;

/// How a [`Replay`] shows worry levels. The throws are the same either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Levels {
    /// As they are, until one passes about 1,000 digits. From then on all are reduced, with a note.
    True,
    /// As the true level's remainder modulo the least common multiple of the divisors.
    Reduced,
}

/// One inspection. Monkeys are indices into [`Notes::numbers`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Throw {
    /// The round, counted from 1.
    pub round: u64,
    /// The monkey that inspects the item.
    pub monkey: usize,
    /// The worry level before the operation.
    pub before: Integer,
    /// The worry level after the operation and the relief.
    pub after: Integer,
    /// The monkey that the item is thrown to.
    pub target: usize,
}

/// A game that is played one round at a time. An error ends it.
///
/// ```
/// use puzl::Silent;
/// use puzl::monkey_business::{Game, Levels, Notes};
///
/// let notes = Notes::read(std::fs::File::open("inputs/notes-example.txt")?, &Silent)?;
/// let game = Game::part_1();
/// let mut replay = notes.replay(&game, Levels::True, &Silent)?;
///
/// let mut throws = vec![];
/// replay.play_round(Some(&mut |throw| Ok(throws.push(throw))))?;
/// assert_eq!((throws[0].before.to_u64(), throws[0].after.to_u64()), (Some(79), Some(500)));
///
/// while replay.play_round(None)?.is_some() {}
/// assert_eq!(replay.items()[0], [10, 12, 14, 26, 34].map(puzl::Integer::from));
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct Replay<'a> {
    notes: &'a Notes,
    arithmetic: ShrinkingModulus<'a>,
    monitor: &'a dyn Monitor,
    /// By monkey, the items that it holds.
    held_items: Vec<Vec<Level>>,
    /// The memory that those take.
    stored_bits: usize,
    rounds_played: u64,
    rounds: u64,
    /// The least common multiple of the divisors, unless it is too long to be of use.
    lcm: Option<IBig>,
    /// How levels are shown at present.
    levels: Levels,
}

impl Notes {
    /// Sets up `game` to be followed throw by throw or round by round. That is far slower than
    /// [`play`](Self::play), and has no limit on the number of rounds: the caller decides when to
    /// stop.
    pub fn replay<'a>(
        &'a self,
        game: &'a Game,
        levels: Levels,
        monitor: &'a dyn Monitor,
    ) -> Result<Replay<'a>> {
        let true_bits = if levels == Levels::True { PRINTABLE_BITS } else { 0 };
        let mut replay = Replay {
            notes: self,
            arithmetic: ShrinkingModulus::new(self, game, true_bits),
            monitor,
            held_items: vec![vec![]; self.monkeys.len()],
            stored_bits: 0,
            rounds_played: 0,
            rounds: game.saturated_rounds(),
            lcm: self.divisors_lcm(),
            levels,
        };
        if levels == Levels::Reduced {
            replay.check_reduction(game)?;
        }
        for (monkey, worry) in self.items() {
            replay.give(monkey, replay.arithmetic.level(worry))?;
        }
        Ok(replay)
    }
}

impl Replay<'_> {
    /// Plays the next round and gives its number, counted from 1, or `None` if the game is over.
    /// If there is a `visit`, it gets each throw as it is made.
    pub fn play_round(
        &mut self,
        mut visit: Option<&mut dyn FnMut(Throw) -> Result<()>>,
    ) -> Result<Option<u64>> {
        if self.rounds_played == self.rounds {
            return Ok(None);
        }
        // Until the round is over it counts as the end of the game, so that an error leaves it so.
        let rounds = std::mem::replace(&mut self.rounds, self.rounds_played);
        for monkey in 0..self.held_items.len() {
            for mut level in std::mem::take(&mut self.held_items[monkey]) {
                self.stored_bits -= level.stored_bits();
                let before = visit.is_some().then(|| level.clone());
                let work = &mut { limits::ITEM_WORK.max };
                let target = self.arithmetic.inspect(monkey, &mut level, self.rounds_played, work);
                let target = target.ok_or_else(|| limits::ITEM_WORK.exceeded())?;
                if let (Some(visit), Some(before)) = (&mut visit, before) {
                    if is_unprintable(&before) || is_unprintable(&level) {
                        self.reduce_from_now_on();
                    }
                    let (before, after) = (self.shown(&before), self.shown(&level));
                    visit(Throw { round: self.rounds_played + 1, monkey, before, after, target })?;
                }
                self.give(target, level)?;
            }
        }
        if self.levels == Levels::True && self.held_items.iter().flatten().any(is_unprintable) {
            self.reduce_from_now_on();
        }
        self.rounds = rounds;
        self.rounds_played += 1;
        Ok(Some(self.rounds_played))
    }

    /// For each monkey, the worry levels of the items that it holds now.
    pub fn items(&self) -> Vec<Vec<Integer>> {
        if self.rounds_played == 0 && self.levels == Levels::True {
            // A very long starting level is already kept as a remainder.
            let items =
                |monkey: &Monkey| monkey.items.iter().cloned().map(Integer::from_big).collect();
            return self.notes.monkeys.iter().map(items).collect();
        }
        let show_items = |items: &Vec<Level>| items.iter().map(|level| self.shown(level)).collect();
        self.held_items.iter().map(show_items).collect()
    }

    /// Refuses to reduce without a modulus, and warns where remainders alone would go astray.
    fn check_reduction(&self, game: &Game) -> Result<()> {
        let Some(lcm) = &self.lcm else {
            let cause = "the least common multiple of the divisors is too long to reduce levels by";
            return Err(Error::Invalid(cause.into()));
        };
        let has_relief = !game.relief.is_one();
        if has_relief || self.notes.monkeys.iter().any(|monkey| monkey.operation.divides()) {
            self.monitor.note(&format!(
                "these are the remainders of the true levels modulo {lcm}; since {} divides, \
                 a program that keeps only remainders may get other ones, and a wrong answer",
                if has_relief { "relief" } else { "an operation" }
            ));
        }
        Ok(())
    }

    /// Hands `monkey` an item, unless the levels of all items together are past their limit.
    fn give(&mut self, monkey: usize, level: Level) -> Result<()> {
        self.stored_bits += level.stored_bits();
        self.held_items[monkey].push(level);
        Ok(limits::TRACE.check(limits::decimal_digits(self.stored_bits))?)
    }

    fn reduce_from_now_on(&mut self) {
        if let (Levels::True, Some(lcm)) = (self.levels, &self.lcm) {
            self.levels = Levels::Reduced;
            self.monitor.note(&format!(
                "from round {} the levels are too long to print, and are shown reduced modulo {lcm}",
                self.rounds_played + 1
            ));
        }
    }

    /// Every modulus that a level is kept by is a multiple of `lcm`, so its remainder is the true
    /// one.
    fn shown(&self, level: &Level) -> Integer {
        match (self.levels, &self.lcm) {
            (Levels::Reduced, Some(lcm)) => Integer::from_big((&level.worry).rem_euclid(lcm)),
            _ => Integer::from_big(level.worry.clone()),
        }
    }
}

fn is_unprintable(level: &Level) -> bool {
    !level.is_true() || level.worry.bit_len() as u64 > PRINTABLE_BITS
}
