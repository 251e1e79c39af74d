//! How many of the numbers from 1 to N have no digit 1? More generally: count, list or index the
//! numbers that are written with a given set of digits, in any base.
//!
//! With k digits allowed, such numbers are just the numerals of base k in disguise: replace each
//! digit by its rank among the allowed ones, and the numeral that is left is the number's own place
//! in line. So one pass over the digits of N counts them, and the same pass backward finds the
//! N-th. The cost for a long N is that of two radix conversions, base k in and decimal out.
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

mod digits;
mod odometer;
#[doc(hidden)]
pub mod plain;
mod rank;
mod sequence;

pub use digits::Digits;
pub use sequence::Sequence;
