//! Telling the six kinds of line apart by the words that start them.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Monkey,
    Items,
    Operation,
    Test,
    IfTrue,
    IfFalse,
}

impl Key {
    /// The keys in the order in which the puzzle has them.
    pub const ALL: [Self; 6] =
        [Self::Monkey, Self::Items, Self::Operation, Self::Test, Self::IfTrue, Self::IfFalse];

    /// The words that start the line.
    pub fn label(self) -> &'static str {
        match self {
            Self::Monkey => "Monkey",
            Self::Items => "Starting items:",
            Self::Operation => "Operation:",
            Self::Test => "Test:",
            Self::IfTrue => "If true:",
            Self::IfFalse => "If false:",
        }
    }

    /// The words between the label and the line's value.
    pub fn words_before_value(self) -> &'static str {
        match self {
            Self::Monkey | Self::Items => "",
            Self::Operation => "new =",
            Self::Test => "divisible by",
            Self::IfTrue | Self::IfFalse => "throw to monkey",
        }
    }

    /// The key that `text` starts with, and the rest of the text.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let initial = text.bytes().next()?.to_ascii_uppercase();
        for key in Self::ALL {
            // Comparing the first letter rules most keys out quickly.
            if key.label().as_bytes()[0] == initial
                && let Some(rest) = strip_words(text, key.label())
            {
                return Some((key, rest));
            }
        }
        None
    }
}

/// The rest of `text`, if it starts with `words`. Letter case and spacing are ignored.
pub(super) fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    // Nearly all notes have the exact words, and comparing those is much quicker.
    if let Some(rest) = text.strip_prefix(words) {
        return Some(rest.trim_ascii_start());
    }
    let mut rest = text;
    for letter in words.chars().filter(|&letter| letter != ' ') {
        rest = rest.strip_prefix(|found: char| found.eq_ignore_ascii_case(&letter))?;
        rest = rest.trim_ascii_start();
    }
    Some(rest)
}

/// Whether `text` is a line of the notes, and not a title. `Monkey 0:` is, but `Monkey business`
/// is not.
pub(super) fn is_data(text: &str) -> bool {
    match Key::split(text) {
        Some((Key::Monkey, rest)) => rest.starts_with(|first: char| !first.is_alphabetic()),
        Some(_) => true,
        None => false,
    }
}
