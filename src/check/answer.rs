//! Finding the answer in what a solution prints. Solutions word their answers in every way, and add
//! timings, so `Part 1: 10605 (3 ms)` is read as 10605.

use crate::Integer;

/// The units that make the number before them a timing. Each may have an `s` after it.
const UNITS_OF_TIME: &str = "ns us µs μs ms s h nsec usec µsec msec sec min hr nano micro milli \
                             nanosecond microsecond millisecond second minute hour";

/// The form of a puzzle's answer, which says where in an output to look for it.
///
/// ```
/// use puzl::check::Answer;
///
/// let output = "Day 11\nPart 1: 10605 (3 ms)\n";
/// assert_eq!(Answer::Numbers.find_in(output, "10605\n"), "10605\n");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The last numbers in the output. A number is a run of digits, with its sign, that touches no
    /// letter, is no part of a decimal, does not follow `Part`, and has no unit of time after it.
    Numbers,
    /// The whole output, but for blanks at the ends of lines and blank lines at the end. If a line
    /// of the answer starts with a blank, as in a garden, blanks at the start of lines do count.
    Lines,
}

impl Answer {
    /// What `output` gives as its answer, in a form that is the same for all right outputs. The
    /// `expected` answer has one number on each line, or is the lines themselves.
    pub fn find_in(self, output: &str, expected: &str) -> String {
        let count = expected.lines().count();
        let output = &without_colours(output);
        if self == Self::Numbers {
            let last: Vec<_> = numbers_backward(output).take(count).collect();
            return last.iter().rev().map(|number| format!("{number}\n")).collect();
        }
        let is_indented = expected.lines().any(|line| line.starts_with(' '));
        let trim = if is_indented { str::trim_end } else { str::trim };
        // One line too many is enough to tell, and the output may have millions.
        output.trim_end().lines().take(count + 1).flat_map(|line| [trim(line), "\n"]).collect()
    }
}

/// `output` without the sequences that colour it, such as `ESC [1;32m`, whose digits are no answer.
fn without_colours(output: &str) -> String {
    let mut parts = output.split("\x1b[");
    let first = parts.next().unwrap_or_default().to_owned();
    let is_code = |character| is_digit(character) || character == ';';
    parts.fold(first, |text, part| {
        text + part.trim_start_matches(is_code).strip_prefix('m').unwrap_or(part)
    })
}

/// The numbers of `output`, from the last to the first.
fn numbers_backward(output: &str) -> impl Iterator<Item = Integer> {
    let runs = output.rsplit(|character| !is_digit(character)).filter(|run| !run.is_empty());
    runs.filter_map(move |digits| {
        let (before, rest) = output.split_at(digits.as_ptr().addr() - output.as_ptr().addr());
        let after = &rest[digits.len()..];
        let touches_letter =
            before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic);
        let is_in_decimal = before.strip_suffix('.').is_some_and(|whole| whole.ends_with(is_digit))
            || after.strip_prefix('.').is_some_and(|fraction| fraction.starts_with(is_digit));
        if touches_letter || is_in_decimal || ends_with_part(before) || starts_with_unit(after) {
            return None;
        }
        // After a word or a number, `-` is a hyphen.
        let is_negative =
            before.strip_suffix('-').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        format!("{}{digits}", if is_negative { "-" } else { "" }).parse().ok()
    })
}

/// Whether a number after `text` would be that of a part, as in `Part 1`, `part_2` or `PART #1`.
fn ends_with_part(text: &str) -> bool {
    let mut words =
        text.trim_end_matches([' ', '_', '-', '#']).rsplit(|c: char| !c.is_alphabetic());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("part"))
}

fn starts_with_unit(text: &str) -> bool {
    let word = text.trim_start_matches([' ', '\t']).split(|c: char| !c.is_alphabetic()).next();
    let word = word.unwrap_or_default().to_lowercase();
    UNITS_OF_TIME.split(' ').any(|unit| matches!(word.strip_prefix(unit), Some("" | "s")))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_timings_are_no_numbers() {
        for (output, numbers) in [
            ("Day 11\nPart 1: 10605 (3 ms)\nPart 2: 27 (0.25 s)\n", "10605 27"),
            ("part_1=5, part2=6.\r\ntook 12µs, 3 Seconds, 1.5", "5 6"),
            ("PART #1 5\npart-2 -6", "5 -6"),
            ("1 2 3\ns", "2 3"),
            ("for 1-15: 008 solutions", "15 8"),
            ("(5,6)", "5 6"),
            ("8.0 8n x8", ""),
        ] {
            let found = Answer::Numbers.find_in(output, "0\n0\n");
            assert_eq!(found.trim_end().replace('\n', " "), numbers, "{output}");
        }
    }

    #[test]
    fn only_a_garden_minds_blanks_at_the_start_of_a_line() {
        assert_eq!(Answer::Lines.find_in(" x 1 \r\n 1 1\n\n \n", "x 1\n1 1\n"), "x 1\n1 1\n");
        assert_eq!(Answer::Lines.find_in("   \n 11 ", "   \n 11\n"), "\n 11\n");
    }
}
