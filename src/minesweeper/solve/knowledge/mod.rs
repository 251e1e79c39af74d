//! What is certain about a board, kept up to date as cells are settled and clues are revealed.
//!
//! To *settle* a cell is to record that it is safe or a mine; until then it is *unknown*. The
//! *need* of a clue is its number less the known mines around it.
//!
//! - [`facts`] holds the [`Knowledge`]: [`settle`](Knowledge::settle) and
//!   [`reveal`](Knowledge::reveal) add to it, and draw no conclusions.
//! - [`deduce`] draws them: [`propagate`](Knowledge::propagate) from one clue at a time, and
//!   [`deduce`](Knowledge::deduce) from pairs of clues too.

mod deduce;
mod facts;

pub(crate) use facts::{Fact, Knowledge, Place};
