//! How the library, which never prints, tells its caller what it is doing.

use crate::error::Remedy;

/// Receives progress reports and notes from the library. Worker threads may call it.
///
/// ```
/// use puzl::Monitor;
///
/// struct PrintNotes;
///
/// impl Monitor for PrintNotes {
///     fn note(&self, note: &str) {
///         eprintln!("note: {note}");
///     }
/// }
///
/// // This prints a note, which says that line 1 is taken as a title.
/// puzl::minesweeper::Field::read(&b"My field\n*..\n"[..], None, &PrintNotes)?;
/// # Ok::<(), puzl::Error>(())
/// ```
pub trait Monitor: Sync {
    /// `done` units of work are finished, out of `total` where that is known.
    /// Long work calls this every few milliseconds, not on every step.
    fn progress(&self, _done: u64, _total: Option<u64>) {}

    /// Something was skipped or assumed, and the user should know.
    fn note(&self, _note: &str) {}

    /// Something was assumed, and `remedy` is the setting that would confirm or change it. By default
    /// this calls [`note`](Self::note).
    fn note_with_remedy(&self, note: &str, _remedy: &Remedy) {
        self.note(note);
    }
}

/// The monitor that ignores everything.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Silent;

impl Monitor for Silent {}

/// A monitor that keeps the notes.
#[cfg(test)]
#[derive(Default)]
pub(crate) struct Notebook(std::sync::Mutex<Vec<String>>);

#[cfg(test)]
impl Notebook {
    pub(crate) fn notes(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }
}

#[cfg(test)]
impl Monitor for Notebook {
    fn note(&self, note: &str) {
        self.0.lock().unwrap().push(note.to_owned());
    }
}
