//! Counting a game's inspections by walking each item over the graph of segments.

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Segment, State};
use crate::monkey_business::engine::job::Job;
use crate::monkey_business::engine::tally::{Laps, Tally};
use crate::monkey_business::game::Game;

/// The inspections of the items that begin in `starts`.
pub(super) fn tally(job: &Job<'_>, graph: &Graph, starts: &[State]) -> Tally {
    let mut counter = Counter {
        segments: &graph.segments,
        periods: periods(&graph.segments),
        visits: vec![0; graph.segments.len()],
        laps: FxHashMap::default(),
        tally: job.empty_tally(),
    };
    for start in starts {
        counter.walk(graph.by_start[start], job.game);
    }
    if job.watched.is_none() {
        counter.count_few_laps_as_visits();
    }
    counter.multiply_out_laps(graph);
    counter.into_tally()
}

struct Counter<'a> {
    segments: &'a [Segment],
    /// By segment: the rounds in a lap if it is the entry of a cycle, and otherwise 0.
    periods: Vec<u64>,
    /// By segment: how often it is played whole, outside `laps`.
    visits: Vec<u64>,
    /// By the entry of a cycle: the items that reach it, and their whole laps together.
    laps: FxHashMap<usize, (u64, UBig)>,
    tally: Tally,
}

impl Counter<'_> {
    /// Walks one item through the whole game, from the segment at `index`.
    fn walk(&mut self, mut index: usize, game: &Game) {
        let mut rounds_left = game.saturated_rounds();
        let mut has_skipped_laps = false;
        while u64::from(self.segments[index].rounds) < rounds_left {
            if self.periods[index] > 0 && !has_skipped_laps {
                // The last round is kept out of the laps, as it may end in the middle of a segment.
                let rounds_played = game.saturated_rounds() - rounds_left;
                let rounds_but_last = &game.rounds - (rounds_played + 1);
                let (whole_laps, left_over) = rounds_but_last.div_rem(self.periods[index]);
                let (items, laps) = self.laps.entry(index).or_default();
                *items += u64::from(!whole_laps.is_zero());
                *laps += whole_laps;
                rounds_left = left_over + 1;
                has_skipped_laps = true;
            } else {
                self.visits[index] += 1;
                rounds_left -= u64::from(self.segments[index].rounds);
                index = self.segments[index].next;
            }
        }
        let last = &self.segments[index];
        for (monkey, ends_round) in last.inspectors().zip(last.ends_round) {
            self.tally.played[monkey] += u64::from(rounds_left > 0);
            rounds_left = rounds_left.saturating_sub(ends_round.into());
        }
    }

    /// Turns laps that fit 32 bits into visits, which need no long integers and cannot overflow.
    fn count_few_laps_as_visits(&mut self) {
        self.laps.retain(|&entry, (_, laps)| {
            let Ok(few) = u32::try_from(&*laps) else { return true };
            cycle(self.segments, entry).for_each(|index| self.visits[index] += u64::from(few));
            false
        });
    }

    fn multiply_out_laps(&mut self, graph: &Graph) {
        for (&(monkey, level), entry) in &graph.by_start {
            if self.laps.is_empty() {
                return;
            }
            let Some((items, count)) = self.laps.remove(entry) else { continue };
            let mut per_lap = FxHashMap::default();
            let lap =
                cycle(self.segments, *entry).flat_map(|index| self.segments[index].inspectors());
            lap.for_each(|inspector| *per_lap.entry(inspector).or_insert(0) += 1);
            let laps = Laps { items, count, state: (monkey, level.into()) };
            self.tally.add_laps(laps, self.periods[*entry], &per_lap);
        }
    }

    fn into_tally(mut self) -> Tally {
        for (segment, visits) in self.segments.iter().zip(self.visits) {
            segment.inspectors().for_each(|monkey| self.tally.played[monkey] += visits);
        }
        self.tally
    }
}

/// Finds the cycles, and takes one segment of each as its entry. Gives the rounds in a lap for
/// those segments, and 0 for all others.
fn periods(segments: &[Segment]) -> Vec<u64> {
    let mut periods = vec![0; segments.len()];
    let mut first_reached_from = vec![None; segments.len()];
    for origin in 0..segments.len() {
        let mut index = origin;
        while first_reached_from[index].is_none() {
            first_reached_from[index] = Some(origin);
            index = segments[index].next;
        }
        // A walk that runs into itself, and not into an earlier one, has found a new cycle.
        if first_reached_from[index] == Some(origin) {
            let lap = cycle(segments, index);
            periods[index] = lap.map(|index| u64::from(segments[index].rounds)).sum();
        }
    }
    periods
}

/// The indices of the segments in one lap of the cycle that `entry` is in.
fn cycle(segments: &[Segment], entry: usize) -> impl Iterator<Item = usize> {
    let next = move |&index: &usize| Some(segments[index].next).filter(|&next| next != entry);
    std::iter::successors(Some(entry), next)
}
