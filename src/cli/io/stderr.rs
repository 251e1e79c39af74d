//! Standard error: notes, errors, and a progress bar for work that turns out to be long.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use puzl::{Monitor, Remedy, escape};

use super::hints;

/// Work that ends sooner than this shows no bar, which would only flicker.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// Whether standard error is a terminal. The answer is cached, because asking is a system call, and
/// a run may have a million tasks.
static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());

/// Prints a note: a remark on something that was assumed or skipped.
pub fn note(note: impl Display) {
    print(format_args!("note: {note}"));
}

/// Says why the answer is no.
pub fn reason_for_no(reason: impl Display) {
    print(reason);
}

/// Reports `error`, with the flag that would help if there is one.
pub fn error(error: &anyhow::Error) {
    print(format_args!("error: {error:#}"));
    if let Some(hint) = hints::for_error(error) {
        print(format_args!("hint: {}", escape(&hint)));
    }
}

fn print(line: impl Display) {
    // A message that cannot be delivered is no reason to withhold the answer or change the status.
    // Standard error has no buffer, so the line is put together first and written in one call.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// `path` as messages show it, with control characters escaped.
pub fn path_name(path: &Path) -> String {
    let mut name = String::new();
    for character in path.to_string_lossy().chars() {
        if character.is_control() {
            name.extend(character.escape_default());
        } else {
            name.push(character);
        }
    }
    name
}

/// Shows the library's notes and progress during one piece of work. Drop it before printing the
/// answer, since dropping it clears the progress bar.
#[derive(Default)]
pub struct Reporter {
    /// The name of the file that notes are about.
    file_name: Option<String>,
    /// The work that gets a bar, if it lasts long enough.
    task: Option<Task>,
    bar: OnceLock<ProgressBar>,
}

struct Task {
    name: &'static str,
    began: Instant,
}

impl Reporter {
    /// A reporter whose notes name the `file` that they are about.
    pub fn notes_on(file: Option<&Path>) -> Self {
        Self { file_name: file.map(path_name), task: None, bar: OnceLock::new() }
    }

    /// Adds a progress bar labelled `task`, if one is `wanted` and standard error is a terminal.
    pub fn with_bar(mut self, task: &'static str, wanted: bool) -> Self {
        if wanted && *IS_TERMINAL {
            self.task = Some(Task { name: task, began: Instant::now() });
        }
        self
    }
}

/// A reporter with a bar called `task`.
pub fn bar(task: &'static str) -> Reporter {
    Reporter::default().with_bar(task, true)
}

impl Monitor for Reporter {
    fn progress(&self, done: u64, total: Option<u64>) {
        let Some(task) = &self.task else { return };
        if task.began.elapsed() < BAR_DELAY {
            return;
        }
        let bar = self.bar.get_or_init(|| new_bar(task.name, total));
        bar.set_length(total.unwrap_or(u64::MAX));
        bar.set_position(done);
    }

    fn note(&self, text: &str) {
        let print = || match &self.file_name {
            Some(file_name) => note(format_args!("{file_name}: {text}")),
            None => note(text),
        };
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn note_with_remedy(&self, text: &str, remedy: &Remedy) {
        match hints::flag_for(remedy) {
            Some(flag) => self.note(&format!("{text} ({})", escape(&flag))),
            None => self.note(text),
        }
    }
}

/// A bar that fills up, or just a count if the `total` is not known.
fn new_bar(name: &'static str, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{msg} {wide_bar} {percent:>3}%",
        None => "{msg} {human_pos}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    ProgressBar::no_length().with_style(style).with_message(name)
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
