//! Undoing changes to the world on every way out: return, error, panic or signal.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

type Undo = Box<dyn FnOnce() + Send>;

type Pending = MutexGuard<'static, Vec<Option<Undo>>>;

/// What is still to be undone. A signal takes this lock and never gives it back, so no change can
/// begin or be kept once the process is on its way out.
static PENDING: Mutex<Vec<Option<Undo>>> = Mutex::new(Vec::new());

/// A change that is undone when this is dropped or the process is told to end.
pub struct Guard(usize);

impl Guard {
    /// Makes a `change`, which gives a value and the way to undo it.
    pub fn new<T, U: FnOnce() + Send + 'static>(
        change: impl FnOnce() -> io::Result<(T, U)>,
    ) -> io::Result<(T, Self)> {
        let mut pending = pending();
        #[cfg(unix)]
        if pending.is_empty() {
            watch_signals()?;
        }
        let (value, undo) = change()?;
        pending.push(Some(Box::new(undo)));
        Ok((value, Self(pending.len() - 1)))
    }

    /// Does `work` that depends on the change, which a signal waits for before it undoes that.
    pub fn while_in_force<T>(&self, work: impl FnOnce() -> T) -> T {
        let _pending = pending();
        work()
    }

    /// Keeps the change, if `last_step` succeeds.
    pub fn keep(self, last_step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let mut pending = pending();
        last_step().map(|()| pending[self.0] = None)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(undo) = pending[self.0].take() {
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
            std::process::exit(101);
        }
    }));
}

fn undo_all(mut pending: Pending) -> Pending {
    pending.iter_mut().rev().filter_map(Option::take).for_each(|undo| undo());
    pending
}

fn pending() -> Pending {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let watched = [SIGINT, SIGTERM, SIGQUIT, SIGXFSZ].into_iter().chain(hang_up);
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

/// Whether our parent set `signal` to be ignored, as `nohup` does. Only Linux tells safe code.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
