//! What a parser tells the shared reader about its input.

/// What one kind of input looks like, as far as is needed to tell its data from words about it.
pub struct Syntax {
    /// What a line should hold, for the error on a title with no data after it: "a number".
    pub expected: &'static str,
    /// What the data is made of.
    pub content: Content,
    /// Whether a trimmed line is words, and cannot be data or damaged data.
    pub is_title: fn(&str) -> bool,
}

/// The two kinds of data, which differ in what `#` and a no-break space may mean.
#[derive(Clone, Copy)]
pub enum Content {
    /// Numbers and words. A no-break or thin space that may group digits stays in the line.
    Words,
    /// Rows of cells. Every kind of space is a blank.
    Cells {
        /// Where the comment on a line starts, given that `#` may be a cell too.
        comment_start: fn(&str) -> Option<usize>,
    },
}
