//! The real binary, as a shell script or a person at a terminal meets it.
#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "in a test's helper too, a panic is the report")]

mod batches;
mod check;
mod count_no_one;
mod docs;
mod everywhere;
mod fields;
mod files;
mod grade;
mod help;
mod limits;
mod minesweeper;
mod monkey_business;
mod monkey_grid;
mod play;
mod screen;
mod screenshots;
mod seeds;
mod shell;
mod signals;
mod simulate;
mod solve;
mod terminal;
