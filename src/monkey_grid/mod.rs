//! A monkey starts at (0,0) on an endless grid and steps left, right, up or down onto the points
//! that a rule allows. How many points can it reach?
//!
//! Under the classic rule, that the digits of |x| and |y| add up to at most N, the region is the
//! same puzzle at every power of ten, so it is counted without a step being taken, in time cubic
//! in N. Circles and squares have formulas too. Any other region is walked, on tiles of bits, at
//! a few nanoseconds and about one bit a point.
//!
//! `x` grows rightward and `y` downward.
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

mod arithmetic;
mod condition;
mod count;
mod gate;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod plain;
mod point;
mod reach;
mod rule;
mod tiles;
mod trail;
mod walk;

pub use count::Count;
pub use point::Point;
pub use reach::Reach;
pub use rule::Rule;
pub use walk::{Order, Walk};
#[doc(hidden)]
pub use walk::{Tally, Visitor};
