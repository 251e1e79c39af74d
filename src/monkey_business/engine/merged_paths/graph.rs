//! The graph of segments: every inspection that any item will ever have, played once.

use rustc_hash::FxHashMap;

use crate::monkey_business::engine::job::{Job, LANES, Optimisation};
use crate::monkey_business::engine::modulo_lcm::ModuloLcm;

/// The most inspections in a segment.
pub(super) const SEGMENT_LENGTH: usize = 32;

/// The segments that room is made for at once. Real notes have fewer.
const USUAL_SEGMENTS: usize = 400;

/// The slots in the Bloom filter, which suit real notes. On larger ones it fills up, and that only
/// costs time.
const FILTER_SLOTS: usize = 1 << 13;

/// A monkey, and the level of the item that it is about to inspect.
pub(super) type State = (usize, u64);

pub(super) struct Graph {
    pub segments: Vec<Segment>,
    /// The index of the segment that starts in each state.
    pub by_start: FxHashMap<State, usize>,
    /// A one-hash Bloom filter over the keys of `by_start`, indexed by the low bits of the level.
    /// It rules out most states without a look at the hash map.
    may_start_segment: Box<[bool; FILTER_SLOTS]>,
}

/// Consecutive inspections of one item.
#[derive(Clone, Copy, Default)]
pub(super) struct Segment {
    /// The monkey that makes each inspection. Only the first `length` count.
    inspectors: [u32; SEGMENT_LENGTH],
    length: usize,
    /// 1 for each inspection that is the item's last in its round, and otherwise 0.
    pub ends_round: [u8; SEGMENT_LENGTH],
    /// How many rounds end in it.
    pub rounds: u8,
    /// The index of the segment that follows it.
    pub next: usize,
}

impl Segment {
    pub fn inspectors(&self) -> impl Iterator<Item = usize> {
        self.inspectors[..self.length].iter().map(|&monkey| monkey as usize)
    }
}

/// A segment that has its index and its start, but is yet to be played.
#[derive(Clone, Copy)]
struct Pending {
    index: usize,
    start: State,
}

impl Graph {
    /// Plays on from all `starts` until every path has run into a segment that is known. It gives
    /// up past `max_segments`.
    pub fn explore(
        job: &Job<'_>,
        arithmetic: &ModuloLcm,
        starts: &[State],
        max_segments: usize,
    ) -> Option<Self> {
        let capacity = max_segments.min(USUAL_SEGMENTS);
        let mut graph = Self {
            segments: Vec::with_capacity(capacity),
            by_start: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            // A filter that is full rules nothing out.
            may_start_segment: Box::new([!job.uses(Optimisation::BloomFilter); FILTER_SLOTS]),
        };
        let lanes = job.lanes();
        let mut starts = starts.iter();
        let mut pending = Vec::with_capacity(lanes);
        let mut paths = [Path::EMPTY; LANES];
        while graph.segments.len() <= max_segments {
            while pending.len() < lanes
                && let Some(&start) = starts.next()
            {
                let (_, new) = graph.find_or_add(start);
                pending.extend(new);
            }
            paths.iter_mut().zip(&pending).for_each(|(path, segment)| path.set(0, segment.start));
            match pending.len() {
                0 => return Some(graph),
                1 => play_paths::<1>(arithmetic, &mut paths),
                2 => play_paths::<2>(arithmetic, &mut paths),
                3 => play_paths::<3>(arithmetic, &mut paths),
                _ => play_paths::<LANES>(arithmetic, &mut paths),
            }
            // Each lane goes on with the segment that follows its own, if that is a new one.
            let mut paths = paths.iter();
            pending.retain_mut(|segment| {
                let next = paths.next().and_then(|path| graph.complete(segment.index, path));
                next.inspect(|&next| *segment = next).is_some()
            });
        }
        None
    }

    /// The index of the segment that starts in `start`, and that segment if it is new.
    fn find_or_add(&mut self, start: State) -> (usize, Option<Pending>) {
        let unused = self.segments.len();
        let index = *self.by_start.entry(start).or_insert(unused);
        if index < unused {
            return (index, None);
        }
        let (_, level) = start;
        self.may_start_segment[level as usize % FILTER_SLOTS] = true;
        self.segments.push(Segment::default());
        (index, Some(Pending { index, start }))
    }

    /// Fills in a segment from its `path`, which is cut short if it meets the start of a segment.
    /// Gives the segment that follows, if that is new.
    fn complete(&mut self, index: usize, path: &Path) -> Option<Pending> {
        let starts_segment = |step: usize| {
            self.may_start_segment[path.levels[step] as usize % FILTER_SLOTS]
                && self.by_start.contains_key(&path.state(step))
        };
        let length =
            (1..SEGMENT_LENGTH).find(|&step| starts_segment(step)).unwrap_or(SEGMENT_LENGTH);
        let ends_round: [u8; SEGMENT_LENGTH] =
            std::array::from_fn(|step| (path.monkeys[step + 1] < path.monkeys[step]).into());
        let (next, pending) = self.find_or_add(path.state(length));
        self.segments[index] = Segment {
            inspectors: std::array::from_fn(|step| path.monkeys[step]),
            length,
            ends_round,
            rounds: ends_round[..length].iter().sum(),
            next,
        };
        pending
    }
}

/// The states before and after each inspection of a segment of full length.
#[derive(Clone, Copy)]
struct Path {
    monkeys: [u32; SEGMENT_LENGTH + 1],
    levels: [u64; SEGMENT_LENGTH + 1],
}

impl Path {
    const EMPTY: Self = Self { monkeys: [0; SEGMENT_LENGTH + 1], levels: [0; SEGMENT_LENGTH + 1] };

    #[inline]
    fn state(&self, step: usize) -> State {
        (self.monkeys[step] as usize, self.levels[step])
    }

    #[inline]
    fn set(&mut self, step: usize, (monkey, level): State) {
        self.monkeys[step] = monkey as u32;
        self.levels[step] = level;
    }
}

/// Plays the first `N` paths side by side, from their first states. With `N` known to the
/// compiler, the states stay in registers.
#[inline(never)]
fn play_paths<const N: usize>(arithmetic: &ModuloLcm, paths: &mut [Path; LANES]) {
    let mut states: [State; N] = std::array::from_fn(|lane| paths[lane].state(0));
    for step in 1..=SEGMENT_LENGTH {
        for (state, path) in states.iter_mut().zip(paths.iter_mut()) {
            let (monkey, level) = *state;
            *state = arithmetic.throw(monkey, level);
            path.set(step, *state);
        }
    }
}
