//! Spreading numbered jobs over every core.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::error::Result;
use crate::monitor::Monitor;

/// Runs `job` for each number in `0..jobs`, and returns one tally for each thread. A thread makes
/// its tally with `new_tally`, and passes it to each job that it runs. Any thread may get any job,
/// so only the sum of the tallies is the same from run to run. The first error stops all threads.
pub fn run_jobs<T: Send>(
    jobs: u64,
    monitor: &dyn Monitor,
    new_tally: impl Fn() -> T + Sync,
    job: impl Fn(&mut T, u64) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicU64::new(0);
    let work = || {
        let mut tally = new_tally();
        while let Ok(number) = next.fetch_update(Relaxed, Relaxed, |n| (n < jobs).then(|| n + 1)) {
            monitor.progress(number, Some(jobs));
            job(&mut tally, number).inspect_err(|_| next.store(jobs, Relaxed))?;
        }
        Ok(tally)
    };
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..cores.min(jobs)).filter_map(spawn).collect();
        let own = work();
        let joined = helpers.into_iter().map(|helper| helper.join().expect("jobs do not panic"));
        joined.chain([own]).collect()
    })
}
