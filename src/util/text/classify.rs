//! What one line of an input is: data, or one of the things that people put around data.

use std::ops::Range;

use super::tokens;

/// Describes the data of one puzzle, in just enough detail to tell it from other text.
pub trait Syntax {
    /// What a line should hold, for error messages: "a number".
    fn expected(&self) -> &str;

    /// Whether a trimmed line, or one token of it, is data or may be damaged data.
    fn is_data(&self, text: &str) -> bool;

    /// The byte at which the comment on `line` starts, if it has one. That is always at a `#`.
    fn comment_start(&self, line: &str) -> Option<usize> {
        tokens::comment_start(line)
    }

    /// Whether `line` is a title: words that describe the data, and are not data themselves.
    fn is_title(&self, line: &str) -> bool {
        tokens::is_title(line, |text| self.is_data(text))
    }
}

/// The syntax of data that is made of numbers and words, where every `#` starts a comment.
pub struct PlainSyntax {
    pub(super) expected: &'static str,
    pub(super) is_data: fn(&str) -> bool,
}

impl Syntax for PlainSyntax {
    fn expected(&self) -> &str {
        self.expected
    }

    fn is_data(&self, text: &str) -> bool {
        (self.is_data)(text)
    }
}

/// Where a line stands in its input. That decides whether words can be a title.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Only blank lines and comments are above it.
    Start,
    /// Data is above it, and no `Input:` label.
    BelowData,
    /// A title or an `Input:` label is above it.
    BelowHeading,
}

/// The parts of a line, from left to right. Any of them may be missing.
///
/// ```text
/// Input: $N = 15 Output: 8  # the first example
/// └─ labels ─┘└┘└─ output ┘└──── comment ─────┘
///          content
/// ```
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Parts {
    pub has_input_label: bool,
    /// The bytes of the content.
    pub span: Range<usize>,
    pub content: Content,
    pub has_output_label: bool,
}

/// What is left of a line without its labels and its comment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Data,
    /// Words about the data.
    Words,
    /// A Markdown fence.
    Fence,
    /// Nothing, because the whole line is blank.
    Blank,
    /// Nothing, because the line is a comment.
    Comment,
    /// Nothing, because the line is a label.
    Label,
}

/// Takes `line` apart.
#[inline]
pub(super) fn classify(line: &str, context: Context, syntax: &impl Syntax) -> Parts {
    if context != Context::BelowData || may_have_markup(line) {
        return take_apart(line, context, syntax);
    }
    let content = if line.trim_ascii().is_empty() { Content::Blank } else { Content::Data };
    Parts { has_input_label: false, span: 0..line.len(), content, has_output_label: false }
}

/// A quick test of whether `line` may hold anything besides data. Few lines do. A comment needs a
/// `#`, a variable needs an `=`, and a fence needs a backtick or a tilde. The labels `Input` and
/// `Output` both contain a `u`.
#[inline]
fn may_have_markup(line: &str) -> bool {
    tokens::has_any_byte(line, b"#=`~uU")
}

fn take_apart(line: &str, context: Context, syntax: &impl Syntax) -> Parts {
    let uncommented = without_comment(line, syntax);
    let after_input_label = tokens::after_input_label(uncommented)
        .filter(|rest| context != Context::Start || !is_title_like_a_label(line, rest, syntax));
    let rest = after_input_label.unwrap_or(uncommented);
    let rest = tokens::after_variable(rest).unwrap_or(rest);
    let start = uncommented.len() - rest.len();

    // Without an `Input:` or a title, the word "output" is a label only at the start of a line.
    let output_label = match context {
        _ if after_input_label.is_some() => tokens::find_output_label(rest),
        Context::BelowHeading => tokens::find_output_label(rest),
        Context::BelowData if tokens::starts_with_output_label(rest) => Some(0),
        Context::BelowData | Context::Start => None,
    };
    let text = &rest[..output_label.unwrap_or(rest.len())];
    let trimmed = text.trim_ascii();

    // Text that follows an `Input:` label or a variable on its line is never a title.
    let may_be_title = start == 0 && context != Context::BelowData;
    let content = if !trimmed.is_empty() {
        if tokens::is_fence(trimmed) && !syntax.is_data(trimmed) {
            Content::Fence
        } else if may_be_title && syntax.is_title(text) {
            Content::Words
        } else {
            Content::Data
        }
    } else if start > 0 || output_label.is_some() {
        Content::Label
    } else if uncommented.len() < line.len() {
        Content::Comment
    } else {
        Content::Blank
    };
    Parts {
        has_input_label: after_input_label.is_some(),
        span: start..start + text.len(),
        content,
        has_output_label: output_label.is_some(),
    }
}

fn without_comment<'a>(line: &'a str, syntax: &impl Syntax) -> &'a str {
    let Some(start) = syntax.comment_start(line) else { return line };
    // The blank before a comment counts as part of the comment. This matters on a board where a
    // blank stands for a cell.
    let before = &line[..start];
    before.strip_suffix([' ', '\t']).unwrap_or(before)
}

/// Whether a `line` that starts with `Input:` has words where the data would be, as
/// `Input: week 126` does. `rest` is what follows the label.
fn is_title_like_a_label(line: &str, rest: &str, syntax: &impl Syntax) -> bool {
    let is_words = |text| tokens::is_title(text, |text| syntax.is_data(text));
    let starts_with_word = tokens::tokens(rest).next().is_some_and(is_words);
    starts_with_word && is_words(line) && !rest.contains('=') && !syntax.is_data(rest.trim_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    #[test]
    fn the_short_cut_for_plain_data_changes_nothing() {
        let syntax = PlainSyntax { expected: "digits", is_data: |text| text.parse::<u8>().is_ok() };
        let pieces =
            ["Input", "OUTPUT", "Sample ", ":", "**", " ", "\t", "#", "N", "=", "15", "```", "~~~"];
        let mut random = Random::new(1);
        for _ in 0..5_000 {
            let length = random.index(5);
            let line: String = (0..length).map(|_| pieces[random.index(pieces.len())]).collect();
            let plain = take_apart(&line, Context::BelowData, &syntax);
            assert_eq!(classify(&line, Context::BelowData, &syntax), plain, "{line:?}");
        }
    }
}
