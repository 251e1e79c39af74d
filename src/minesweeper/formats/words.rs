//! Telling titles and comments from rows, whose cells may be letters and `#` signs too.
//!
//! `symbols` are the characters that cells are drawn with, with letters in lower case.

use crate::util::text::hash_signs;

/// Whether `line` reads as words about a board, and not as a damaged row of it: it does not start
/// with a cell, and its words are over twice as long as its cells. `A 10 x 5 field` is a title,
/// and `x oops *` is not.
pub(super) fn reads_as_title(line: &str, symbols: &str) -> bool {
    let is_cells = |token: &&str| token.chars().all(|character| is_symbol(character, symbols));
    let cells: usize = tokens(line).filter(is_cells).map(str::len).sum();
    let letters: usize = tokens(line).filter(|token| is_word(token, symbols)).map(str::len).sum();
    letters > 2 * cells && !tokens(line).next().is_some_and(|first| is_cells(&first))
}

/// Where the comment on `line` starts, if it has one. Since `#` may be a cell, a comment needs a
/// word in it, and starts at the last `#` before that word: in `# . # # top row` it is the third.
pub(super) fn comment_start(line: &str, symbols: &str) -> Option<usize> {
    let mut starts = hash_signs(line).peekable();
    starts.peek()?;
    let word = tokens(line).find(|token| is_word(token.trim_start_matches('#'), symbols))?;
    let word_start = word.as_ptr().addr() - line.as_ptr().addr();
    let start = starts.take_while(|&at| at <= word_start).last()?;
    // In `#.. note` and `# . . note` it is a mine, and the row must not vanish with the note.
    let between = line[start..word_start].trim_start_matches('#');
    let is_row = |next: &str| {
        next.chars().all(|symbol| !symbol.is_ascii_digit() && is_symbol(symbol, symbols))
    };
    (!tokens(between).next().is_some_and(is_row)).then_some(start)
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|token| !token.is_empty())
}

/// Whether `token` has two different letters that are no symbols, and no sign that marks a row.
fn is_word(token: &str, symbols: &str) -> bool {
    let token = token.strip_suffix(['.', '?']).unwrap_or(token);
    let mut letters = token.chars().filter(|&c| c.is_alphabetic() && !is_symbol(c, symbols));
    let is_cell = |c: char| !c.is_alphanumeric() && c != '.' && is_symbol(c, symbols);
    letters.next().is_some_and(|first| letters.any(|letter| !letter.eq_ignore_ascii_case(&first)))
        && !token.contains(is_cell)
        && !token.contains("..")
}

fn is_symbol(character: char, symbols: &str) -> bool {
    symbols.contains(character.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELD: &str = "x*.#";

    #[test]
    fn captions_are_told_from_damaged_rows() {
        for caption in ["Input:", "Example 1.", "A 10 x 5 field", "Report,,,", "données", "a.txt"]
        {
            assert!(reads_as_title(caption, FIELD), "{caption}");
        }
        for row in ["x q *", "xxq**", "x oops *", "oops * *", "*..ab..", "ooOO", "4 4", ""] {
            assert!(!reads_as_title(row, FIELD), "{row}");
        }
    }

    #[test]
    fn a_hash_that_may_be_a_mine_needs_words_after_it() {
        assert_eq!(comment_start("# by hand", FIELD), Some(0));
        assert_eq!(comment_start("## Field", FIELD), Some(0));
        assert_eq!(comment_start("#note", FIELD), Some(0));
        assert_eq!(comment_start("# . # # top row", FIELD), Some(6));
        for row in ["#", "#..", "# . #", "# x x", "#.q", "#.qz.#", "#.. <- start", "# . . top"] {
            assert_eq!(comment_start(row, FIELD), None, "{row}");
        }
    }
}
