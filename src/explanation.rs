//! The working that comes with an answer. Each puzzle words its own reasons; this gives them one shape.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

/// The columns that a sentence is wrapped to. With `# ` before it, a line fits in 80.
const WIDTH: usize = 77;

/// A number of more digits than this is shortened, so that a line can hold a few of them.
const MAX_DIGITS: usize = 24;

/// The digits that a shortened number keeps at each end.
const END_DIGITS: usize = 6;

/// Lines that say why an answer is what it is. It prints with `#` before each line, and its JSON
/// is the list of the lines without that.
#[derive(Debug, Default, Clone)]
pub struct Explanation(Vec<String>);

impl Explanation {
    /// Adds a sentence or a few, wrapped to the screen. A no-break space keeps two words on one line,
    /// and is then printed as a plain one.
    pub fn say(&mut self, sentences: impl Display) {
        let text = sentences.to_string();
        let options = textwrap::Options::new(WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.0
            .extend(textwrap::wrap(&text, options).iter().map(|line| line.replace('\u{a0}', " ")));
    }

    /// Adds a line as it is, such as a row of a table.
    pub(crate) fn row(&mut self, line: impl Display) {
        self.0.push(line.to_string());
    }

    /// Adds `rows` in columns. The first `word_columns` are aligned at the left, and the others,
    /// which hold numbers, at the right.
    pub(crate) fn table<const N: usize>(&mut self, rows: &[[String; N]], word_columns: usize) {
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
        for row in rows {
            let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
                if column < word_columns {
                    format!("  {cell:width$}")
                } else {
                    format!("  {cell:>width$}")
                }
            });
            self.row(cells.collect::<String>());
        }
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(f, "{}", format!("# {line}").trim_end()))
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// `count` with its `noun`, such as `1 item` or `2 items`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = brief(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `number` in full if it is short, and else as `123456…654321 (1000 digits)`.
pub fn brief(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() <= MAX_DIGITS {
        return text;
    }
    let (head, tail) = (&digits[..END_DIGITS], &digits[digits.len() - END_DIGITS..]);
    format!("{sign}{head}…{tail} ({} digits)", digits.len())
}
