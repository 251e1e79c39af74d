//! What the benchmarks share.

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

/// A group whose cases take a second or two each, so that the whole suite stays short.
pub fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    group
}

/// Checks that `work` gives the `expected` answer, and then times it.
pub fn case<T: PartialEq>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    expected: &T,
    mut work: impl FnMut() -> T,
) {
    let mut is_checked = false;
    group.bench_function(name, |bencher| {
        assert!(
            std::mem::replace(&mut is_checked, true) || work() == *expected,
            "{name} gave a wrong answer"
        );
        bencher.iter(&mut work);
    });
}
