//! The unknown cells that touch a clue, merged into groups and split into parts.

use std::ops::{Deref, Range};

use super::{Fact, Knowledge, Place};

/// A list of up to eight indices: a cell has no more neighbours.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Few {
    items: [u32; 8],
    len: u8,
}

impl Few {
    #[inline]
    fn push(&mut self, item: usize) {
        self.items[usize::from(self.len)] = item as u32;
        self.len += 1;
    }

    #[inline]
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        self.iter().map(|&item| item as usize)
    }
}

impl Deref for Few {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.items[..usize::from(self.len)]
    }
}

pub(super) struct Clue {
    pub(super) place: Place,
    pub(super) need: u8,
    /// The unknown cells around it.
    pub(super) cells: u8,
    pub(super) groups: Few,
}

/// Cells that touch the same clues, so that only the number of mines among them matters.
pub(super) struct Group {
    pub(super) places: Few,
    pub(super) clues: Few,
}

pub(super) struct Frontier {
    pub(super) clues: Vec<Clue>,
    /// Part by part, each in breadth-first order.
    pub(super) groups: Vec<Group>,
    /// The groups of each part.
    pub(super) parts: Vec<Range<usize>>,
    pub(super) cells: usize,
}

impl Frontier {
    pub(super) fn of(knowledge: &Knowledge) -> Self {
        let mut frontier = Self {
            clues: Vec::with_capacity(64),
            groups: Vec::with_capacity(64),
            parts: vec![],
            cells: 0,
        };
        // For a clue, one more than its index; for an unknown cell, 1 once it is in a group.
        let mut seen = vec![0u32; knowledge.place_count()];
        for first in knowledge.clues() {
            if seen[first] == 0 {
                let (mut next, start) =
                    (frontier.clue(first, knowledge, &mut seen), frontier.groups.len());
                while next < frontier.clues.len() {
                    frontier.group_around(frontier.clues[next].place, knowledge, &mut seen);
                    next += 1;
                }
                frontier.parts.push(start..frontier.groups.len());
            }
        }
        frontier
    }

    /// The index of the clue at `place`, which joins the queue if it is new.
    #[inline]
    fn clue(&mut self, place: Place, knowledge: &Knowledge, seen: &mut [u32]) -> usize {
        if seen[place] == 0 {
            let (need, cells) =
                (knowledge.need(place), knowledge.unknown_around(place).len() as u8);
            self.clues.push(Clue { place, need, cells, groups: Few::default() });
            seen[place] = self.clues.len() as u32;
        }
        seen[place] as usize - 1
    }

    /// Groups the new cells around a clue. Cells with the same clues all turn up at the same one.
    fn group_around(&mut self, clue: Place, knowledge: &Knowledge, seen: &mut [u32]) {
        let first = self.groups.len();
        for place in knowledge.unknown_around(clue) {
            if std::mem::replace(&mut seen[place], 1) == 1 {
                continue;
            }
            let mut clues = Few::default();
            for near in knowledge.around(place) {
                if knowledge.fact(near) == Fact::Open {
                    clues.push(self.clue(near, knowledge, seen));
                }
            }
            let index = (first..self.groups.len())
                .find(|&index| self.groups[index].clues == clues)
                .unwrap_or_else(|| {
                    clues
                        .indices()
                        .for_each(|clue| self.clues[clue].groups.push(self.groups.len()));
                    self.groups.push(Group { places: Few::default(), clues });
                    self.groups.len() - 1
                });
            self.groups[index].places.push(place);
            self.cells += 1;
        }
    }
}
