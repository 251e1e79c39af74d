//! Cutting a line into numbers. A line such as `1 000`, which may be one number or two, is refused.

use super::flaw::{Context, Flaw, Reading};
use super::mantissa::{is_digits, is_leading_group};
use super::spelling::split_sign;
use crate::error::ParseError;
use crate::util::text::Line;

/// The numbers on `line`, without the quotes and closing commas that a spreadsheet adds.
pub(super) fn split(line: Line<'_>) -> Result<impl Iterator<Item = &str>, ParseError> {
    refuse_numbered_item(line)?;
    refuse_spaced_thousands(line)?;
    Ok(tokens(line.text).map(unquote).filter(|token| !token.is_empty()))
}

/// Refuses `1 000` and `12 345 000`, where a group that starts with 0 suggests a single number.
/// `12 345` has no such group, and is two numbers.
pub fn refuse_spaced_thousands(line: Line<'_>) -> Result<(), ParseError> {
    // A tab or a semicolon ends a spreadsheet's cell, so no number goes on past one.
    for cell in line.text.split(['\t', ';']) {
        // Where the run of groups that may be one number starts.
        let mut run_start = None;
        for token in tokens(cell) {
            let group =
                token.split(|symbol: char| !symbol.is_ascii_digit()).next().unwrap_or(token);
            match run_start {
                Some(start) if group.len() == 3 && group.starts_with('0') => {
                    let run = &line.text[start..line.offset(group) + group.len()];
                    return Err(ambiguous(
                        line,
                        run,
                        vec![Reading::joined(run), Reading::list(run)],
                    ));
                }
                Some(_) if group.len() == 3 && group == token => {}
                _ => run_start = is_leading_group(split_sign(token).1).then(|| line.offset(token)),
            }
        }
    }
    Ok(())
}

/// Refuses `1. 15`, where `1.` may be the number 1 or only the place of 15 in a numbered list. In
/// `15. 25.` every number ends in a point, so those are numbers.
fn refuse_numbered_item(line: Line<'_>) -> Result<(), ParseError> {
    let mut tokens = tokens(line.text);
    let Some(place) = tokens.next().and_then(|first| first.strip_suffix('.')) else {
        return Ok(());
    };
    match tokens.next() {
        Some(item) if is_digits(place) && !item.ends_with('.') => {
            let both = &line.text[line.offset(place)..line.offset(item) + item.len()];
            let readings =
                vec![Reading::NumberedItem(item.into()), Reading::List(format!("{place}, {item}"))];
            Err(ambiguous(line, both, readings))
        }
        _ => Ok(()),
    }
}

fn ambiguous(line: Line<'_>, part: &str, readings: Vec<Reading>) -> ParseError {
    line.locate(part, Flaw::Ambiguous(readings).in_text(part, Context::List))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let tokens = text.split([' ', '\t', ';']).map(|token| token.trim_end_matches(','));
    tokens.filter(|token| !token.is_empty())
}

fn unquote(token: &str) -> &str {
    token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(token)
}
