//! Telling words from data, in inputs whose data is drawn with letters and signs.
//!
//! `symbols` are the characters that data is made of, with letters in lower case.

/// Whether `line` reads as words about a picture made of `symbols`, and not as a damaged row of it.
pub fn is_caption(line: &str, symbols: &str) -> bool {
    let is_cells = |token: &&str| token.chars().all(|character| is_symbol(character, symbols));
    let cells: usize = tokens(line).filter(is_cells).map(str::len).sum();
    let letters: usize = tokens(line).filter(|token| is_word(token, symbols)).map(str::len).sum();
    letters > 2 * cells && !tokens(line).next().is_some_and(|first| is_cells(&first))
}

/// Where the `#` comment on `line` starts, if it has one.
pub(super) fn comment_start(line: &str, symbols: &str) -> Option<usize> {
    memchr::memchr(b'#', line.as_bytes())?;
    let mut starts = memchr::memchr_iter(b'#', line.as_bytes())
        .filter(|&at| at == 0 || line.as_bytes()[at - 1].is_ascii_whitespace());
    if !symbols.contains('#') {
        return starts.next().filter(|&start| is_remark(&line[start..]));
    }
    // Where `#` is also a cell, the comment starts at the last one before the first word.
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

/// Whether text that starts with `#` is a remark, and not what a spreadsheet writes for a value
/// that it has lost (`#N/A`, `#DIV/0!`, `#####`) or a number (`#15`).
fn is_remark(text: &str) -> bool {
    let first = tokens(text).next().unwrap_or_default();
    let rest = first.trim_start_matches('#');
    let is_lost_value = (first == "#N/A" || first.ends_with(['!', '?']))
        && !first.contains(char::is_lowercase)
        || rest.is_empty() && first.len() > 1 && first == text.trim_ascii_end();
    !is_lost_value && !rest.starts_with(|first: char| first.is_ascii_digit())
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|token| !token.is_empty())
}

/// A word has two different letters that are no symbols, and no signs but a word's own.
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
            assert!(is_caption(caption, FIELD), "{caption}");
        }
        for row in ["x q *", "xxq**", "x oops *", "oops * *", "*..ab..", "ooOO", "4 4", ""] {
            assert!(!is_caption(row, FIELD), "{row}");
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

    #[test]
    fn a_spreadsheets_lost_value_is_no_comment() {
        assert_eq!(comment_start("15 # 2 cases!", ""), Some(3));
        assert_eq!(comment_start("#", ""), Some(0));
        for line in ["#N/A", "#DIV/0!", "#NAME?", "15 #VALUE!", "#####", "#15", "1#2"] {
            assert_eq!(comment_start(line, ""), None, "{line}");
        }
    }
}
