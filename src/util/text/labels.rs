//! The labels with which puzzles print their examples: `Input: $N = 15` and `Output: 8`.

/// The words that may stand before `Input:` or `Output:`.
const QUALIFIERS: [&str; 3] = ["sample ", "example ", "expected "];

/// A label at the start of a line, with its length in bytes. Any letter case and Markdown's bold
/// are accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// `Input:`, along with any variable that it assigns.
    Input(usize),
    /// `Output:`
    Output,
    /// `$N =` or `N =`, before a number.
    Variable(usize),
}

impl Label {
    /// The label that `line` starts with.
    pub(super) fn of(line: &str) -> Option<Self> {
        // Every line of every input comes here, and its first two bytes nearly always rule it out.
        let [first, second, ..] = *line.trim_ascii_start().as_bytes() else { return None };
        let start = [first.to_ascii_lowercase(), second.to_ascii_lowercase()];
        if !matches!(&start, b"in" | b"ou" | b"sa" | b"ex" | b"**" | b"$n" | [b'n', _]) {
            return None;
        }
        let length_before = |rest: &str| line.len() - rest.len();
        if let Some(rest) = after_label(line, "input") {
            let rest = after_n(rest).or_else(|| after_array_name(rest)).unwrap_or(rest);
            Some(Self::Input(length_before(rest)))
        } else if after_label(line, "output").is_some() {
            Some(Self::Output)
        } else {
            after_n(line).map(|rest| Self::Variable(length_before(rest)))
        }
    }
}

/// Whether `line` is a heading such as `Example 1`. Its number might be data anywhere else, but not
/// above an `Input:`.
pub(super) fn is_example_heading(line: &str) -> bool {
    let line = line.trim_ascii_start().trim_start_matches('*');
    ["example", "sample", "test case", "case"].iter().any(|word| after_prefix(line, word).is_some())
}

/// What follows the label `word:` at the start of `text`. For `input`, that may also be written
/// `Input :`, `Input 2:`, `Sample Input:`, `**Input:**` or `**Input**:`.
fn after_label<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let text = text.trim_ascii_start();
    let bold = text.strip_prefix("**");
    let text = bold.unwrap_or(text);
    let qualified = QUALIFIERS.iter().find_map(|qualifier| after_prefix(text, qualifier));
    let rest = after_prefix(qualified.unwrap_or(text), word)?
        .trim_start_matches(|symbol: char| symbol == ' ' || symbol.is_ascii_digit());
    match bold {
        Some(_) => rest.strip_prefix(":**").or(rest.strip_prefix("**:")),
        None => rest.strip_prefix(':'),
    }
}

/// The number that follows `$N =` or `N =`.
fn after_n(text: &str) -> Option<&str> {
    let text = text.trim_ascii_start();
    let value = after_equals_sign(after_prefix(text.strip_prefix('$').unwrap_or(text), "n")?)?;
    value
        .trim_start_matches(['+', '-'])
        .starts_with(|first: char| first.is_ascii_digit())
        .then_some(value)
}

/// The array that follows a name such as `board =`.
fn after_array_name(text: &str) -> Option<&str> {
    let is_name = |character: char| character.is_ascii_alphabetic() || character == '_';
    after_equals_sign(text.trim_ascii_start().trim_start_matches(is_name))
        .filter(|value| value.starts_with('['))
}

fn after_equals_sign(text: &str) -> Option<&str> {
    Some(text.trim_ascii_start().strip_prefix('=')?.trim_ascii_start())
}

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_ends_where_its_data_starts() {
        for (line, label) in [
            ("Input: $N = 15", Some(Label::Input(12))),
            ("  INPUT: x *", Some(Label::Input(8))),
            ("**Input:** board = [[0]]", Some(Label::Input(19))),
            ("Input: k = 3", Some(Label::Input(6))),
            ("Input : n = 15", Some(Label::Input(12))),
            ("**Sample Input 2**: 15", Some(Label::Input(19))),
            ("Expected Output:", Some(Label::Output)),
            ("Input 15", None),
            ("n=-3", Some(Label::Variable(2))),
            ("output: 8", Some(Label::Output)),
            ("new = old * 2", None),
            ("N = many", None),
            ("Inputs: 3", None),
        ] {
            assert_eq!(Label::of(line), label, "{line}");
        }
    }
}
