//! The words that stand around data: titles, comments, fences, and the labels with which puzzles
//! print their examples, as in `Input: $N = 15` and `Output: 8`.

/// The words that may stand before `Input` or `Output`.
const QUALIFIERS: [&str; 3] = ["sample ", "example ", "expected "];

/// What a label can start with.
const FIRST_LETTERS: [char; 9] = ['I', 'i', 'O', 'o', 'S', 's', 'E', 'e', '*'];

/// What `line` has after `Input:`, if it starts with that label.
pub(super) fn after_input_label(line: &str) -> Option<&str> {
    after_label(line, "input")
}

/// The byte at which the label `Output:` starts, anywhere in `line`.
pub(super) fn output_label(line: &str) -> Option<usize> {
    let is_start = |&at: &usize| !line[at + 1..].starts_with([' ', '\t']);
    let last_blanks = memchr::memchr2_iter(b' ', b'\t', line.as_bytes()).filter(is_start);
    [0].into_iter().chain(last_blanks).find(|&at| after_label(&line[at..], "output").is_some())
}

/// The value in `$N = 15`, or in `board = [[0]]`.
pub(super) fn after_variable(text: &str) -> Option<&str> {
    let sign = memchr::memchr(b'=', text.as_bytes())?;
    let (name, value) = (text[..sign].trim_ascii(), text[sign + 1..].trim_ascii_start());
    let is_array = value.starts_with('[') && !name.contains([' ', '[', '"']);
    let is_number = starts_with_digit(value.trim_start_matches(['+', '-']));
    (is_array || is_number && matches!(name, "N" | "n" | "$N" | "$n")).then_some(value)
}

/// Whether `line` is words about the data, and cannot be data that is damaged or put in words.
/// `is_data` says what this puzzle's data looks like, of the whole line and of each token.
///
/// A title starts with no data. If it has some further on, it must read as a heading: `Example 1`,
/// `Part 2:` and `Challenge 126 inputs` do, but in `about 15`, `N is 15` and `Limit: 15` the number
/// may be what is asked.
pub fn is_title(line: &str, is_data: impl Fn(&str) -> bool) -> bool {
    let line = line.trim_ascii();
    let first = tokens(line).next().unwrap_or_default();
    if is_data(line) || is_data(first) || starts_with_digit(first) || line.contains('\0') {
        return false;
    }
    // A byte that is not UTF-8 may have been a letter.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let data = tokens(line).filter(|token| is_data(token)).count();
    let words = tokens(line).filter(|token| !is_data(token) && token.contains(is_letter)).count();
    let opening = line.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
    let is_heading = line.ends_with(':')
        || words > data && opening.starts_with(char::is_uppercase)
        || QUALIFIERS.iter().any(|word| after_prefix(opening, word).is_some());
    let gives_a_value = tokens(line).any(|token| token == "N")
        || line.split([':', '=']).skip(1).any(|rest| starts_with_digit(rest.trim_ascii_start()));
    words > 0 && (data == 0 || is_heading && !gives_a_value)
}

/// The runs of `line` between blanks, commas and semicolons.
pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|token| !token.is_empty())
}

/// The bytes at which a comment may start: each `#` at the start of `line` or after a blank.
pub fn hash_signs(line: &str) -> impl Iterator<Item = usize> {
    let bytes = line.as_bytes();
    memchr::memchr_iter(b'#', bytes).filter(|&at| at == 0 || bytes[at - 1].is_ascii_whitespace())
}

/// The byte at which the comment on a line of numbers and words starts, if it has one.
pub(super) fn comment_start(line: &str) -> Option<usize> {
    hash_signs(line).next().filter(|&start| !stands_for_a_value(&line[start..]))
}

/// Whether text that starts with `#` is a number (`#15`), or what a spreadsheet writes for a value
/// that it has lost (`#N/A`, `#DIV/0!`, `#####`). Skipping that would silently drop an input.
fn stands_for_a_value(text: &str) -> bool {
    let token = tokens(text).next().unwrap_or_default();
    let after_hashes = token.trim_start_matches('#');
    let is_error_code = token.ends_with(['!', '?']) && !token.contains(char::is_lowercase);
    let is_only_hashes = after_hashes.is_empty() && token.len() > 1 && token == text.trim_end();
    starts_with_digit(after_hashes) || is_error_code || token == "#N/A" || is_only_hashes
}

/// Whether a trimmed line opens or closes a Markdown code block, naming at most a language.
pub(super) fn is_fence(line: &str) -> bool {
    let language = || line.trim_start_matches(['`', '~', ' ']);
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '+');
    let has_marks = line.starts_with("```") || line.starts_with("~~~");
    has_marks && is_name(language()) && !starts_with_digit(language())
}

/// What follows the label `word:` at the start of `text`, in any letter case. For `input`, that may
/// also be `Input :`, `Input 2:`, `Sample Input:`, `**Input:**`, `**Input**:`, or `Input` alone.
fn after_label<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    // Every line of every input comes here, and its first letter nearly always rules it out.
    let text = Some(text.trim_ascii_start()).filter(|text| text.starts_with(FIRST_LETTERS))?;
    let bold = text.strip_prefix("**");
    let text = bold.unwrap_or(text);
    let qualified = QUALIFIERS.iter().find_map(|qualifier| after_prefix(text, qualifier));
    let rest = after_prefix(qualified.unwrap_or(text), word)?;
    let after_number = rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    let colons: &[&str] = if bold.is_some() { &[":**", "**:"] } else { &[":"] };
    // A number needs more of a label than `Input` alone, since in `Input 15` it may be the data.
    let tail = if qualified.is_some() { after_number } else { rest };
    let is_alone = tail.trim_start_matches([' ', '\t', '*']).is_empty();
    (colons.iter().find_map(|colon| after_number.strip_prefix(colon))).or(is_alone.then_some(""))
}

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_ends_where_its_data_starts() {
        for (line, rest) in [
            ("  INPUT: x *", Some(" x *")),
            ("**Input:** [[0]]", Some(" [[0]]")),
            ("Input : n = 15", Some(" n = 15")),
            ("**Sample Input 2**: 15", Some(" 15")),
            ("Sample Input 2", Some("")),
            ("**Input**", Some("")),
            ("Input 15", None),
            ("Inputs: 3", None),
        ] {
            assert_eq!(after_input_label(line), rest, "{line}");
        }
        assert_eq!(output_label("Expected Output"), Some(0));
        assert_eq!(output_label("n = 30 Expected output: 18"), Some(6));
    }

    #[test]
    fn a_variable_is_n_or_names_an_array() {
        assert_eq!(after_variable(" $N = -3"), Some("-3"));
        assert_eq!(after_variable("board=[[0]]"), Some("[[0]]"));
        for line in ["k = 3", "N = many", "new = old * 2"] {
            assert_eq!(after_variable(line), None, "{line}");
        }
    }

    #[test]
    fn a_title_cannot_be_data_in_words() {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        for title in ["N", "limits.txt", "Example 1", "Part 2:", "Challenge 126 inputs", "Report,,"]
        {
            assert!(is_title(title, is_number), "{title}");
        }
        for line in ["about 15", "up to 1000", "N is 15", "Limit: 15", "15 cases", "2O", "---", ""]
        {
            assert!(!is_title(line, is_number), "{line}");
        }
    }

    #[test]
    fn a_spreadsheets_lost_value_is_no_comment() {
        for line in ["#N/A", "#DIV/0!", "#NAME?", "#####", "#15"] {
            assert!(stands_for_a_value(line), "{line}");
        }
        assert!(!stands_for_a_value("# 2 cases!") && !stands_for_a_value("#"));
    }
}
