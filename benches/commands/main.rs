//! The `puzl` command as a script meets it: every subcommand and flag, timed from start to exit.
//!
//! Each group in [`sweep`] is one job, done plainly and then with one flag or another. After
//! criterion's figures, a table gives each command's time as a multiple of the first one's, so that
//! a slow path beside a fast one stands out.

#[allow(dead_code, reason = "this benchmark times processes, so it needs only the group")]
#[path = "../common/mod.rs"]
mod common;
mod inputs;
mod sweep;

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};

fn commands(criterion: &mut Criterion) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("commands");
    inputs::write_all(&folder).expect("the inputs can be written");
    for (job, command_lines) in sweep::JOBS {
        let mut group = common::group(criterion, &format!("command/{job}"));
        let mut best_times = vec![];
        for &line in *command_lines {
            let mut best = None;
            group.bench_function(line, |bencher| {
                bencher.iter_custom(|runs| time_runs(line, &folder, runs, &mut best));
            });
            // A filter on the command line may have left this one out.
            best_times.extend(best.map(|time| (line, time)));
        }
        group.finish();
        print_ratios(job, &best_times);
    }
}

/// The total time of so many `runs` of a command `line`. The quickest so far is kept in `best`.
fn time_runs(line: &str, folder: &Path, runs: u64, best: &mut Option<Duration>) -> Duration {
    if best.is_none() {
        assert!(!output_of(line, folder).is_empty(), "`{line}` printed nothing");
    }
    let mut total = Duration::ZERO;
    for _ in 0..runs {
        let mut command = command(line, folder);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let began = Instant::now();
        command.status().expect("the command starts");
        let time = began.elapsed();
        total += time;
        *best = Some(best.unwrap_or(time).min(time));
    }
    total
}

/// What a command `line` prints. It must answer, if only with "no".
fn output_of(line: &str, folder: &Path) -> Vec<u8> {
    let output = command(line, folder).output().expect("the command starts");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "`{line}` failed: {errors}");
    output.stdout
}

/// A command `line`, to be run in `folder` without a shell. Its words are separated by spaces,
/// `< FILE` is standard input, and `@FILE` stands for that file's text.
fn command(line: &str, folder: &Path) -> Command {
    let (words, input) = match line.split_once(" < ") {
        Some((words, file)) => (words, File::open(folder.join(file)).expect("it exists").into()),
        None => (line, Stdio::null()),
    };
    let mut words = words.split(' ').map(|word| match word.strip_prefix('@') {
        Some(file) => std::fs::read_to_string(folder.join(file)).expect("it exists"),
        None if word == "puzl" => env!("CARGO_BIN_EXE_puzl").to_owned(),
        None => word.to_owned(),
    });
    let mut command = Command::new(words.next().expect("a line starts with a program"));
    command.args(words).current_dir(folder).stdin(input);
    command
}

fn print_ratios(job: &str, best_times: &[(&str, Duration)]) {
    let Some((_, first)) = best_times.first() else { return };
    println!("{job}, by the quickest run of each:");
    for (line, time) in best_times {
        println!("{:>8.2}× {time:>10.2?}  {line}", time.div_duration_f64(*first));
    }
    println!();
}

criterion_group!(benches, commands);
criterion_main!(benches);
