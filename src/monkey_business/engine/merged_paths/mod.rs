//! Playing each state once, however many items pass through it. The entry point is [`play`].
//!
//! A state is a monkey and the level of the item that it is about to inspect. Squaring and
//! multiplying send many remainders to the same one, so the paths of different items soon merge.
//! `graph.rs` plays paths in *segments* of up to 32 inspections, and remembers only the state that
//! starts each segment. An item that comes upon such a state need not be played any further:
//!
//! ```text
//! item 0   ●───●───●───●───●──┐       ● the start of a segment
//!                  ↑   ↑──────┘
//! item 1   ●───●───┘
//! ```
//!
//! An item's game is then a walk from segment to segment into a cycle, and laps of that cycle.
//! `count.rs` adds those up.

mod count;
mod graph;

use super::arithmetic::Arithmetic;
use super::job::{Job, Optimisation};
use super::modulo_lcm::ModuloLcm;
use super::tally::Tally;
use graph::{Graph, SEGMENT_LENGTH, State};

/// The most segments that are kept in memory, at about 240 bytes each.
const MAX_SEGMENTS: u64 = 1 << 19;

/// The most segments times items, since in the count each item may walk over every segment.
const MAX_SEGMENT_VISITS: u64 = 1 << 31;

/// The inspections that are always worth trying, as they take only a few milliseconds.
const INSPECTIONS_ALWAYS_TRIED: u64 = 1 << 18;

/// Past those, merging may take one inspection for every this many that `per_item` would take. That
/// bounds the loss if the paths never merge, although the other engine has every core.
const FALLBACK_INSPECTIONS_PER_TRY: u64 = 256;

/// Plays all items, or gives up where their paths are too long for merging to pay.
pub(super) fn play(job: &Job<'_>, arithmetic: &ModuloLcm) -> Option<Tally> {
    if !job.uses(Optimisation::MergedPaths) {
        return None;
    }
    let items = job.notes.items();
    let starts: Vec<State> =
        items.map(|(monkey, worry)| (monkey, arithmetic.level(worry))).collect();
    let max_segments = max_segments(starts.len() as u64, job.game.saturated_rounds());
    let graph = Graph::explore(job, arithmetic, &starts, max_segments as usize)?;
    Some(count::tally(job, &graph, &starts))
}

/// How many segments to play before giving up.
fn max_segments(items: u64, rounds: u64) -> u64 {
    // Item by item, each has at least one inspection in each round.
    let fallback = rounds.saturating_mul(items);
    let affordable = INSPECTIONS_ALWAYS_TRIED + fallback / FALLBACK_INSPECTIONS_PER_TRY;
    // Merging has costs of its own, so it pays only if it saves at least half of the inspections.
    let inspections = affordable.min(fallback / 2);
    (inspections / SEGMENT_LENGTH as u64).min(MAX_SEGMENTS).min(MAX_SEGMENT_VISITS / items.max(1))
}
