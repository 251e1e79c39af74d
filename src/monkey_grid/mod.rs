//! A monkey starts at (0,0) on an endless grid and steps left, right, up or down onto the points
//! that a rule allows. How many points can it reach? Those points are its *region*.
//!
//! The classic rule is that the digits of |x| and |y| add up to at most N. For N = 2 the region is
//! a diamond of 13 points. The point 10,0 is allowed too, but 3,0 to 9,0 are not, so it is out of
//! reach. It takes N = 9 to get past 9,0 and N = 18 to get past 99,0. The same puzzle recurs at
//! every power of ten, so the region is counted digit by digit, in time cubic in N and without a
//! step being taken. Circles and squares have formulas too. Any other region is flooded 64×64
//! points at a time, or walked point by point where the order of the visits matters.
//!
//! `x` grows rightward and `y` downward. A [`Walk`] is a [`Rule`] with a start.
//!
//! | To | Call |
//! |---|---|
//! | count the region | [`Walk::count`]; a [`Counter`] for many counts, or for the working |
//! | list its points in order | [`Walk::visit`] |
//! | ask about one point | [`Walk::reach`]; [`Walk::explain_reach`] for the working |
//! | get there | [`Walk::shortest_path`] |
//! | draw it | [`Picture::new`] |
//!
//! ```
//! use puzl::Silent;
//! use puzl::monkey_grid::{Reach, Rule, Walk};
//!
//! let walk = Walk::new(Rule::digit_sum(19)?);
//! assert_eq!(walk.count(&Silent)?.points.to_u64(), Some(102_485));
//! assert_eq!(walk.reach(&300.into(), &0.into(), &Silent)?, Reach::Unreachable);
//!
//! let diamond = Walk::new(Rule::condition("abs(x) + abs(y) <= n", Some(2.into()))?);
//! assert_eq!(diamond.count(&Silent)?.points.to_u64(), Some(13));
//! # Ok::<(), puzl::Error>(())
//! ```

// Each group of modules builds on those above it.

// The ground: points and tiles, and the bounds on work.
pub mod limits;
mod meter;
mod plane;

// The rules.
mod condition;
mod digit_sum;
mod primes;
mod rule;

// Walking.
mod foresight;
mod walk;

// The questions, and their answers in words and in pictures.
mod count;
mod explain;
mod path;
mod picture;
mod reach;

pub use count::{CountReason, Counter};
pub use path::Path;
pub use picture::{Patch, Picture, PictureFormat, PictureOptions};
pub use plane::Point;
pub use reach::{Reach, ReachReason};
pub use rule::Rule;
pub use walk::{Count, Order, Walk};
