//! The program that fits the weights in `src/minesweeper/guess/lookahead/weights.rs`.
//!
//! It needs the lookahead's private parts, so it is compiled as two ignored tests of that module.
//! Each prints what it finds, to be copied into that file, and fails if the weights there are out
//! of date. `FIT_GAMES` sets the number of games, in place of each one's default.
//!
//! ```sh
//! cargo test --release --lib fit::danger -- --ignored --nocapture     # about a minute
//! cargo test --release --lib fit::credits -- --ignored --nocapture    # about ten minutes
//! ```
//!
//! Fit [`danger`] first, since [`credits`] corrects what the search with those weights gets wrong.

mod credits;
mod danger;
mod games;
mod least_squares;
mod quick_guess;
mod rollouts;
