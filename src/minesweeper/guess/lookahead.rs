//! Weighing a guess by what comes after it.
//!
//! A cell scores its chance of being safe, times the outlook of the next move, summed over the
//! numbers that it might show. The outlook is near 1 where the number makes other cells safe, and
//! otherwise is about the safety of the next guess. Between close guesses, that next guess is
//! scored in the same way.

use std::cmp::Reverse;

use super::explanation::{self, Guess, Reason, shortlist};
use super::fifty_fifty::{self, Toss};
use super::situation::Situation;
use crate::minesweeper::solve::{Chances, Fact, Knowledge, Place};

/// The work that looking ahead may take, so that on a vast board it only costs a few solutions.
const WORK: usize = 100_000_000;

/// Chances that are nearer than this are taken as equal.
const NEAR: f64 = 1e-9;

// These were tuned on expert games with seed 100. The win rate is flat around all of them.

/// Only cells that promise this share of what the best does are looked at.
const CONTENDER: f64 = 0.9;
/// How much of a toss's chance is credited to its cells.
const TOSS_CREDIT: f64 = 0.7;
/// What an outlook loses for having only one safe cell; each further one halves it.
const LONE_SAFE_CELL: f64 = 0.06;
/// The weight of the second safest guess in an outlook, since a choice is worth something.
const SECOND_GUESS: f64 = 0.2;
/// Up to this many guesses, with this share of the best score, are looked at a move deeper, through
/// this many next guesses.
const FINALISTS: usize = 4;
const FINALIST: f64 = 0.99;
const NEXT_GUESSES: usize = 6;
/// What a deep outlook gets back for having looked further, where more can go wrong.
const DEPTH_CREDIT: f64 = 1.03;

struct Candidate {
    place: Place,
    safety: f64,
    /// The factor by which it gains from the tosses that it breaks or takes.
    bonus: f64,
}

/// How far ahead a score looks: to the outlook after the guess, or on through the next guess.
type Outlook = fn(Knowledge, &Chances) -> f64;

pub(super) fn guess(situation: &Situation<'_>) -> Option<Place> {
    let solutions = WORK / situation.chances.work;
    let candidates = candidates(situation, &fifty_fifty::find(situation, solutions / 2));
    let (mut finalists, mut to_beat) = (vec![], 0.0f64);
    for candidate in candidates.iter().take(solutions / 10) {
        if let Some(score) = score(situation, candidate, to_beat, outlook) {
            to_beat = to_beat.max(score * FINALIST);
            finalists.push((candidate, score));
        }
    }
    finalists.retain(|&(_, score)| score >= to_beat);
    finalists.sort_by_key(|&(_, score)| Reverse((score / NEAR) as u64));
    finalists.truncate(FINALISTS.min(solutions / 200).max(1));
    let best = match finalists[..] {
        [] => candidates.first(),
        [(only, _)] => Some(only),
        _ => best(situation, finalists.iter().map(|&(candidate, _)| candidate), deep_outlook)
            .map(|(best, _)| best),
    };
    best.map(|candidate| candidate.place)
}

/// The first of `candidates` with the highest score, and that score.
fn best<'a>(
    situation: &Situation<'_>,
    candidates: impl Iterator<Item = &'a Candidate>,
    outlook: Outlook,
) -> Option<(&'a Candidate, f64)> {
    candidates.fold(None, |best, candidate| {
        let to_beat = best.map_or(-1.0, |(_, score)| score + NEAR);
        score(situation, candidate, to_beat, outlook).map(|score| (candidate, score)).or(best)
    })
}

/// The cells that may be best, the most promising first.
fn candidates(situation: &Situation<'_>, tosses: &[Toss]) -> Vec<Candidate> {
    let Situation { knowledge, mine_chances, .. } = situation;
    let mut in_toss = vec![0.0; mine_chances.len()];
    for toss in tosses {
        toss.cells.iter().for_each(|&cell| in_toss[cell] += toss.chance);
    }
    let candidate = |place: Place| {
        let (chance, safety) = (mine_chances[place], 1.0 - mine_chances[place]);
        Candidate {
            place,
            safety,
            bonus: 1.0 + TOSS_CREDIT * f64::min(in_toss[place], chance.min(safety)) / safety,
        }
    };
    // A cell that is a mine only in a toss costs nothing to open.
    let free = tosses.iter().flat_map(|toss| {
        toss.cells.iter().filter(|&&cell| toss.chance > mine_chances[cell] * (1.0 - NEAR))
    });
    let mut all: Vec<Candidate> =
        free.filter(|&&cell| !knowledge.is_dead(cell)).map(|&cell| candidate(cell)).collect();
    if all.is_empty() {
        all.extend(
            distinct_cells(knowledge).filter(|&place| !knowledge.is_dead(place)).map(candidate),
        );
    }
    if all.is_empty() {
        all.extend(knowledge.unknown().map(candidate));
    }
    let promise = |candidate: &Candidate| (candidate.safety * candidate.bonus / NEAR) as u64;
    all.sort_by_key(|candidate| {
        (Reverse(promise(candidate)), knowledge.unknown_around(candidate.place).len())
    });
    let least = all.first().map_or(0.0, |first| promise(first) as f64 * CONTENDER);
    all.retain(|candidate| promise(candidate) as f64 >= least);
    all
}

/// The unknown cells, less those deep in the interior that are just like an earlier one.
fn distinct_cells(knowledge: &Knowledge) -> impl Iterator<Item = Place> {
    let mut has_stand_in = [false; 9];
    knowledge.unknown().filter(move |&place| {
        let neighbours = knowledge.unknown_around(place).len();
        let is_near_clue =
            knowledge.unknown_around(place).chain([place]).any(|near| knowledge.is_frontier(near));
        // Every corner stays: they differ in how near they are to the rest of the game.
        is_near_clue || neighbours <= 3 || !std::mem::replace(&mut has_stand_in[neighbours], true)
    })
}

/// The score of a guess, if it is above `to_beat`.
fn score(
    situation: &Situation<'_>,
    &Candidate { place, safety, bonus }: &Candidate,
    to_beat: f64,
    outlook: Outlook,
) -> Option<f64> {
    let knowledge = situation.knowledge;
    let fewest = knowledge.mines_around(place);
    let mut numbers: Vec<u8> = (0..=knowledge.unknown_around(place).len() as u8).collect();
    // The likeliest numbers come first, so that a poor guess is given up early.
    let expected: f64 =
        knowledge.unknown_around(place).map(|near| situation.mine_chances[near]).sum();
    numbers.sort_by_key(|&number| ((f64::from(number) - expected).abs() * 16.0) as u8);
    // The score starts as if all went well, and each number takes off what it falls short by.
    let (mut score, mut unseen) = (safety * bonus, safety);
    for number in numbers {
        if score <= to_beat || unseen < NEAR {
            break;
        }
        let mut after = knowledge.clone();
        after.reveal(place, fewest + number);
        let Some(chances) = after.propagate().ok().and_then(|()| after.chances().ok()) else {
            continue;
        };
        let chance = chances.layouts.divided_by(situation.chances.layouts);
        score -= chance * bonus * (1.0 - outlook(after, &chances));
        unseen -= chance;
    }
    (score > to_beat).then_some(score)
}

/// How well the next move is likely to go, from 0 to 1.
fn outlook(mut knowledge: Knowledge, chances: &Chances) -> f64 {
    knowledge.settle_certain(chances).map_or(1.0, |()| settled_outlook(&knowledge, chances))
}

/// The [`outlook`], once all that `chances` makes certain is settled.
fn settled_outlook(knowledge: &Knowledge, chances: &Chances) -> f64 {
    if knowledge.unknown_count() == 0 {
        return 1.0;
    }
    let safe = knowledge.safe().filter(|&place| !knowledge.is_dead(place)).take(8).count();
    if safe > 0 {
        return 1.0 - LONE_SAFE_CELL * 0.5f64.powi(safe as i32 - 1);
    }
    let is_unknown = |&&(place, _): &&(Place, f64)| knowledge.fact(place) == Fact::Unknown;
    let has_interior =
        knowledge.unknown_count() > chances.frontier.iter().filter(is_unknown).count();
    let mut lowest = [if has_interior { chances.interior } else { 1.0 }; 2];
    for &(place, chance) in chances.frontier.iter().filter(is_unknown) {
        if chance < lowest[1] && !knowledge.is_dead(place) {
            lowest = [lowest[0].min(chance), lowest[0].max(chance)];
        }
    }
    // Where no live cell is left to guess, take it for a coin toss.
    let lowest = [lowest[0].min(0.5), lowest[1].min(0.5)];
    (1.0 - LONE_SAFE_CELL) * (1.0 - (1.0 - SECOND_GUESS) * lowest[0] - SECOND_GUESS * lowest[1])
}

/// The [`outlook`], but where the next move is a guess too, by the score of that guess.
fn deep_outlook(mut knowledge: Knowledge, chances: &Chances) -> f64 {
    if knowledge.settle_certain(chances).is_err() {
        return 1.0;
    }
    let is_stuck = knowledge.safe().all(|place| knowledge.is_dead(place));
    let deep = is_stuck.then(|| knowledge.chances().ok()).flatten().and_then(|chances| {
        let situation = Situation::new(&knowledge, &chances);
        best(&situation, candidates(&situation, &[]).iter().take(NEXT_GUESSES), outlook)
            .map(|(_, score)| score)
    });
    deep.map_or_else(
        || settled_outlook(&knowledge, chances),
        |score| (score * DEPTH_CREDIT).min(1.0),
    )
}

/// The cell that [`guess`] chooses, beside its closest rivals.
pub(super) fn explain(situation: &Situation<'_>) -> Option<Guess> {
    let Situation { knowledge, chances, mine_chances } = situation;
    let chosen = guess(situation)?;
    let plain = |place| explanation::Candidate::new(knowledge.cell(place), mine_chances[place]);
    let solutions = WORK / chances.work;
    let tosses = fifty_fifty::find(situation, solutions / 2);
    let is_free = |toss: &&Toss| {
        toss.cells.contains(&chosen) && toss.chance > mine_chances[chosen] * (1.0 - NEAR)
    };
    if let Some(toss) = tosses.iter().find(is_free) {
        let cells = toss.cells.iter().map(|&place| knowledge.cell(place)).collect();
        return Some(Guess {
            candidates: vec![plain(chosen)],
            reason: Reason::FiftyFifty { cells },
        });
    }
    let mut places = vec![chosen];
    for place in
        candidates(situation, &tosses).iter().map(|rival| rival.place).chain(situation.safest())
    {
        if !places.contains(&place) {
            places.push(place);
        }
    }
    let mut candidates: Vec<_> =
        shortlist(places, |&place| mine_chances[place]).into_iter().map(plain).collect();
    for candidate in candidates.iter_mut().take(solutions / 10) {
        let place = knowledge.place(candidate.cell);
        let bare = Candidate { place, safety: 1.0 - candidate.chance, bonus: 1.0 };
        let mean = |outlook| score(situation, &bare, -1.0, outlook);
        candidate.progress = mean(|mut after, chances| {
            _ = after.settle_certain(chances);
            f64::from(after.safe().next().is_some() || after.unknown_count() == 0)
        });
        candidate.survives_two = mean(|after, chances| {
            let situation = Situation::new(&after, chances);
            let lowest = situation.safest().map_or(0.0, |place| situation.mine_chances[place]);
            if after.safe().next().is_some() || lowest == 1.0 { 1.0 } else { 1.0 - lowest }
        });
        candidate.score = mean(outlook);
    }
    let best = candidates[0].score.unwrap_or(1.0);
    candidates
        .iter_mut()
        .for_each(|candidate| candidate.score = candidate.score.map(|score| score / best));
    Some(Guess { candidates, reason: Reason::Lookahead })
}
