//! Fitting the weights. Each of two ignored tests prints the weights that it finds, to be copied into
//! the parent module, and fails if the weights there are out of date. Set `FIT_GAMES` to change the
//! number of games.
//!
//! ```sh
//! cargo test --release --lib danger::fit -- --ignored --nocapture    # about a minute
//! cargo test --release --lib score::fit -- --ignored --nocapture     # about ten minutes
//! ```
//!
//! Fit [`danger`] first. The weights of the [`score`] correct the errors of the search, and those
//! errors depend on the danger weights.

mod danger;
mod games;
mod least_squares;
mod quick_guess;
mod rollouts;
mod score;
