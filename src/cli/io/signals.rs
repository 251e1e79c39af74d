//! Undoing a change on every way out of the process: return, error, panic or signal.
//!
//! Two changes need this: a temporary file must be removed, and the game must give the terminal
//! back. A [`Guard`] holds the way to undo one. The first guard starts a thread that waits for a
//! signal that would end the process, undoes every change, and then lets the signal end it.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(unix)]
use signal_hook::consts::{
    SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
};

/// The status with which Rust ends a process that has panicked.
const PANIC_STATUS: i32 = 101;

type Undo = Box<dyn FnOnce() + Send>;

type Pending = MutexGuard<'static, Vec<Option<Undo>>>;

/// For each guard so far, what is still to be undone. A signal takes this lock and never gives it
/// back, so no change can begin or be kept once the process is on its way out.
static PENDING: Mutex<Vec<Option<Undo>>> = Mutex::new(Vec::new());

/// A change that is undone when this is dropped or the process is told to end.
pub struct Guard {
    /// Its place in [`PENDING`].
    index: usize,
}

impl Guard {
    /// Makes a `change`, which gives a value and the way to undo it.
    pub fn new<T, U: FnOnce() + Send + 'static>(
        change: impl FnOnce() -> io::Result<(T, U)>,
    ) -> io::Result<(T, Self)> {
        let mut pending = pending();
        if pending.is_empty() {
            undo_on_fatal_signals()?;
        }
        let (value, undo) = change()?;
        pending.push(Some(Box::new(undo)));
        Ok((value, Self { index: pending.len() - 1 }))
    }

    /// Does `work` that depends on the change. If a signal comes, the change is undone only after
    /// the work.
    pub fn while_in_force<T>(&self, work: impl FnOnce() -> T) -> T {
        let _pending = pending();
        work()
    }

    /// Keeps the change, if `last_step` succeeds.
    pub fn keep(self, last_step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let mut pending = pending();
        last_step().map(|()| pending[self.index] = None)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(undo) = pending[self.index].take() {
            undo();
        }
    }
}

/// Makes a panic on any thread undo everything first, so that its message can be read, and then
/// end the process.
pub fn undo_before_panic_message() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // This thread may hold the lock already; unwinding then does the undoing.
        let pending = PENDING.try_lock().map(undo_all);
        print(panic);
        if pending.is_ok() {
            std::process::exit(PANIC_STATUS);
        }
    }));
}

/// Whether our parent set `signal` to be ignored, as `nohup` does with SIGHUP, and a script with
/// SIGINT and SIGQUIT for a command in the background. Such a signal must not be given a handler.
///
/// Only Linux tells this to safe code, as a mask in which bit 0 is signal 1. Elsewhere `nohup` is
/// known by its effect, which is that neither output is a terminal.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;

    // The file also has the name of the program, which need not be UTF-8.
    let status = std::fs::read("/proc/self/status").unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => signal == SIGHUP && !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}

/// Undoes every change, the latest first, and hands the lock back to be held.
fn undo_all(mut pending: Pending) -> Pending {
    pending.iter_mut().rev().filter_map(Option::take).for_each(|undo| undo());
    pending
}

fn pending() -> Pending {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn undo_on_fatal_signals() -> io::Result<()> {
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    let watched = fatal.into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(watched)?;
    std::thread::Builder::new().spawn(move || {
        // Once SIGXFSZ is caught, a write past the file size limit is an ordinary error.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let _pending = undo_all(pending());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(windows)]
fn undo_on_fatal_signals() -> io::Result<()> {
    /// The status that Windows gives a process that Ctrl-C has ended.
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

    let undo_and_exit = || {
        let _pending = undo_all(pending());
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    };
    ctrlc::set_handler(undo_and_exit).map_err(io::Error::other)
}
