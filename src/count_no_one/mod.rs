//! How many of the numbers from 1 to N have no digit 1? More generally: count or list the numbers
//! that are written with a given set of digits, in any base, or find the N-th of them.
//!
//! The *rank* of a digit is the number of allowed digits below it. If 1 is banned, nine digits are
//! allowed, and 0, 2, 3, … 9 have the ranks 0, 1, 2, … 8. Replace each digit of an allowed number
//! by its rank, and the numbers count up in base 9:
//!
//! ```text
//! allowed number     2  3  …  9  20  22  23  24  25  …  2025
//! its ranks          1  2  …  8  10  11  12  13  14  …  1014
//! read in base 9     1  2  …  8   9  10  11  12  13  …   742
//! ```
//!
//! So one pass over the digits of N counts the numbers up to it, and the reverse of that pass finds
//! the N-th. For a long N, nearly all the time goes to converting base 9 to decimal.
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
//! | To | Use |
//! |---|---|
//! | say which digits are allowed | [`Digits`] |
//! | count the numbers, or find the N-th | [`Sequence::count`], [`Sequence::nth`] |
//! | get the numbers themselves | [`Sequence::list`] |
//! | show the working | [`Sequence::explain_count`], [`Sequence::explain_nth`] |

mod breakdown;
mod digits;
mod explain;
mod list;
mod rank;
mod sequence;

pub use digits::Digits;
pub use list::List;
pub use sequence::Sequence;
