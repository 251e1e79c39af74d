//! Many small fields under size lines, as in UVa 10189. Alone, each would cost far more to start
//! and finish than to annotate. So those of one width are stacked into one tall field, with an
//! empty row in place of each size line:
//!
//! ```text
//! 1 3      ...
//! *..      *..
//! 2 3  →   ...
//! ...      ...
//! ..*      ..*
//! ```

use super::clue_kernel::LANES;
use crate::minesweeper::formats::short_size;

/// The most bytes in a stack, so that it stays in the first-level cache.
const STACK_BYTES: usize = 4 << 10;

#[derive(Default)]
pub(super) struct Stack {
    /// The lines of the tall field, and the slack that the matcher needs.
    pub(super) text: Vec<u8>,
    pub(super) fields: Vec<StackedField>,
}

#[derive(Clone, Copy)]
pub(super) struct StackedField {
    pub(super) height: usize,
    /// Where it ends in the input.
    pub(super) end: usize,
}

impl Stack {
    /// Stacks the fields at the start of `input` that have this `width`, on the assumption that
    /// their lines are as long as `empty_line`. The matcher checks that afterwards.
    #[inline]
    pub(super) fn refill(&mut self, input: &[u8], width: usize, empty_line: &[u8]) {
        self.text.clear();
        self.fields.clear();
        let mut end = 0;
        while let Some((size, size_length)) = short_size(&input[end..])
            && size.width == width
            && let Some(rows) = input[end + size_length..].get(..size.height * empty_line.len())
            && self.text.len() + rows.len() <= STACK_BYTES
        {
            end += size_length + rows.len();
            self.text.extend_from_slice(empty_line);
            self.text.extend_from_slice(rows);
            self.fields.push(StackedField { height: size.height, end });
        }
        self.text.extend([0; LANES]);
    }
}
