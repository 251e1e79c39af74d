//! Notes on how positions were read, each given once however many positions it holds for.

use crate::minesweeper::formats::legend::Legend;
use crate::monitor::Monitor;

pub(super) struct NoteLog<'m> {
    pub(super) monitor: &'m dyn Monitor,
    /// The notes so far. They come from a fixed list, so these do not grow with the input.
    given: Vec<(&'static str, Legend)>,
}

impl<'m> NoteLog<'m> {
    pub(super) fn new(monitor: &'m dyn Monitor) -> Self {
        Self { monitor, given: vec![] }
    }

    /// Gives a `note` on the `line` of this number.
    pub(super) fn give(&mut self, line: u64, note: &'static str) {
        if self.is_new(note, Legend::NONE) {
            self.monitor.note(&format!("line {line}: {note}"));
        }
    }

    /// Gives a `note` with the `legend` that was assumed.
    pub(super) fn give_with_legend(&mut self, line: u64, note: &'static str, legend: Legend) {
        if self.is_new(note, legend) {
            self.monitor.note_with_remedy(&format!("line {line}: {note}"), &legend.as_remedy());
        }
    }

    fn is_new(&mut self, note: &'static str, legend: Legend) -> bool {
        let is_new = !self.given.contains(&(note, legend));
        if is_new {
            self.given.push((note, legend));
        }
        is_new
    }
}
