//! Finding a `#` comment in a line of numbers and words.

/// The bytes at which a comment may start: each `#` at the start of `line` or after a blank.
pub fn hash_signs(line: &str) -> impl Iterator<Item = usize> {
    let bytes = line.as_bytes();
    memchr::memchr_iter(b'#', bytes).filter(|&at| at == 0 || bytes[at - 1].is_ascii_whitespace())
}

/// Where the comment on `line` starts, if it has one.
pub(super) fn start(line: &str) -> Option<usize> {
    hash_signs(line).next().filter(|&start| !stands_for_a_value(&line[start..]))
}

/// Whether text that starts with `#` is a number (`#15`), or what a spreadsheet writes for a value
/// that it has lost (`#N/A`, `#DIV/0!`, `#####`). Skipping that would silently drop an input.
fn stands_for_a_value(text: &str) -> bool {
    let token = text.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let after_hashes = token.trim_start_matches('#');
    let is_number = after_hashes.starts_with(|first: char| first.is_ascii_digit());
    let is_error_code =
        (token == "#N/A" || token.ends_with(['!', '?'])) && !token.contains(char::is_lowercase);
    let is_only_hashes =
        after_hashes.is_empty() && token.len() > 1 && token == text.trim_ascii_end();
    is_number || is_error_code || is_only_hashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_lost_value_is_no_comment() {
        assert_eq!(start("15 # 2 cases!"), Some(3));
        assert_eq!(start("#"), Some(0));
        for line in ["#N/A", "#DIV/0!", "#NAME?", "15 #VALUE!", "#####", "#15", "1#2"] {
            assert_eq!(start(line), None, "{line}");
        }
    }
}
