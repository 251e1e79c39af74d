//! How many of the numbers from 1 to N have no digit 1? More generally: count, list or index the
//! numbers that are written with a given set of digits, in any base.
//!
//! Call the number of allowed digits below a digit its *rank*. Without the 1 there are nine, and
//! 0, 2, 3, … 9 have the ranks 0, 1, 2, … 8. Replace each digit of an allowed number by its rank,
//! and the numbers count up in base 9:
//!
//! ```text
//! allowed number     2  3  …  9  20  22  23  24  25  …  2025
//! its ranks          1  2  …  8  10  11  12  13  14  …  1014
//! read in base 9     1  2  …  8   9  10  11  12  13  …   742
//! ```
//!
//! So one pass over the digits of N counts the numbers up to it, and the same pass backward finds
//! the N-th. The cost for a long N is that of two radix conversions, base 9 in and decimal out.
//!
//! ```
//! use puzl::count_no_one::{Digits, Sequence};
//!
//! let no_one = Sequence::new(Digits::without("1", 10)?);
//! assert_eq!(no_one.count(&25.into())?.to_u64(), Some(13));
//! assert_eq!(no_one.nth(&9.into())?, Some(20.into()));
//!
//! let no_five = Sequence::starting_at(Digits::without("5", 10)?, &(-14).into());
//! assert_eq!(no_five.count(&(-6).into())?.to_u64(), Some(9));
//! # Ok::<(), puzl::Error>(())
//! ```
//!
//! | Entry point | Job | Source |
//! |---|---|---|
//! | [`Digits`] | Say which digits are allowed | `digits.rs` |
//! | [`Sequence::count`], [`Sequence::nth`] | Count and index, from any start | `sequence.rs`, over `rank.rs` |
//! | [`Sequence::list`] | Give the numbers themselves | `list.rs` |
//! | [`Sequence::explain_count`], [`Sequence::explain_nth`] | Show the working | `explain.rs` |

mod digits;
mod explain;
mod list;
mod rank;
mod sequence;

pub use digits::Digits;
pub use list::List;
pub use sequence::Sequence;
