//! The threads that parallel work runs on.
//!
//! Rayon's global pool panics if one of its threads cannot start, as happens under a limit on
//! processes or on memory. So puzl keeps a pool of its own, with as many threads as it can get.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work`, in which rayon's parallel iterators and `join` may be used.
pub fn in_parallel<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();

    // A caller who is on a pool already has chosen the threads.
    if rayon::current_thread_index().is_some() {
        return work();
    }
    match POOL.get_or_init(largest_pool) {
        Some(pool) => pool.install(work),
        None => pool_of_this_thread().install(work),
    }
}

/// A pool with a thread for each core, or with fewer if those cannot all start.
fn largest_pool() -> Option<ThreadPool> {
    if let Ok(pool) = ThreadPoolBuilder::new().build() {
        return Some(pool);
    }
    let mut threads = std::thread::available_parallelism().ok()?.get() / 2;
    while threads > 1 {
        if let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads).build() {
            return Some(pool);
        }
        threads /= 2;
    }
    None
}

fn pool_of_this_thread() -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    builder.build().expect("this thread is in no other pool, and no thread is started")
}
