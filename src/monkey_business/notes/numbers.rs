//! Reading the numbers in notes: a single integer, and the list after `Starting items:`.

use dashu_int::IBig;

use super::totals::Totals;
use crate::error::ParseError;
use crate::util::number::{Integer, integer, refuse_spaced_thousands};
use crate::util::text::{Fault, Line, quote};

/// Reads `part` of `line` as an integer.
pub(super) fn read_integer<'a>(
    line: Line<'a>,
    part: &'a str,
    totals: &mut Totals,
) -> Result<IBig, ParseError> {
    line.parse(part, |text| convert(integer(text)?, text, totals))
}

/// The value of a `number` that was read from `text`. Its length is counted before it is
/// converted.
fn convert(number: Integer, text: &str, totals: &mut Totals) -> Result<IBig, Fault> {
    let counted = totals.add_digits(number.length());
    counted.map_err(|error| Fault::past_limit(0..text.len(), error))?;
    Ok(number.big().clone())
}

/// Refuses a constant in an `operation` that has a no-break or thin space before a group of digits.
/// The parser of expressions would only miss an operator there, and not name the cause.
pub(super) fn refuse_spaced_constant<'a>(
    line: Line<'a>,
    operation: &'a str,
) -> Result<(), ParseError> {
    let in_number =
        |symbol: char| symbol.is_ascii_digit() || symbol.is_whitespace() && !symbol.is_ascii();
    let spaced = operation.split(|symbol| !in_number(symbol)).find(|number| !number.is_ascii());
    spaced.map_or(Ok(()), |number| line.parse(number, integer).map(drop))
}

/// Reads a `list` of items that is separated by commas or semicolons, or else by blanks.
pub(super) fn read_items<'a>(
    line: Line<'a>,
    list: &'a str,
    totals: &mut Totals,
) -> Result<Vec<IBig>, ParseError> {
    let item = |part: &'a str| {
        totals.add_item().map_err(|error| line.past_limit(part, error))?;
        line.parse(part.trim_ascii(), |text| convert(integer(text)?, text, totals))
    };
    if list.contains([',', ';']) {
        refuse_thousands_commas(line, list)?;
        list.split_terminator([',', ';']).map(item).collect()
    } else {
        refuse_spaced_thousands(line)?;
        list.split_ascii_whitespace().map(item).collect()
    }
}

/// Refuses a comma that may group thousands and not separate items. That is one between a digit
/// and three digits, where those start with 0, as in `1,000`, or where other commas have a blank
/// after them, as in `1,250, 98`. So `79,100` is two items.
fn refuse_thousands_commas(line: Line<'_>, list: &str) -> Result<(), ParseError> {
    let after_commas = || {
        let commas = list.bytes().enumerate().filter(|&(_, byte)| byte == b',');
        commas.map(|(comma, _)| &list[comma + 1..])
    };
    let follows_digit = |rest: &str| {
        list[..list.len() - rest.len() - 1].ends_with(|last: char| last.is_ascii_digit())
    };
    let mut groups =
        after_commas().filter(|rest| starts_with_group(rest) && follows_digit(rest)).peekable();
    if groups.peek().is_none() {
        return Ok(());
    }
    let has_spaced_comma = after_commas().any(|rest| rest.starts_with([' ', '\t']));
    let Some(group) = groups.find(|group| has_spaced_comma || group.starts_with('0')) else {
        return Ok(());
    };
    let text = grouped_number_around(list, list.len() - group.len() - 1);
    let cause = format!(
        "{} is ambiguous: it may be the number {} or the items {}; write the one that you mean",
        quote(text),
        quote(&text.replace(',', "")),
        quote(&text.replace(',', ", ")),
    );
    Err(line.error(text, cause))
}

/// Whether `text` starts with exactly three digits.
fn starts_with_group(text: &str) -> bool {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    digits == 3 && !text[digits..].starts_with('_')
}

/// The whole number that `list` would have at this `comma` if commas grouped thousands: in
/// `7,12,345,000,8` it is `12,345,000`, for either of the commas in it.
fn grouped_number_around(list: &str, comma: usize) -> &str {
    let is_separator = |symbol| matches!(symbol, ',' | ';' | ' ' | '\t');
    let item_start = |end: usize| list[..end].rfind(is_separator).map_or(0, |before| before + 1);
    let mut start = item_start(comma);
    while list[..start].ends_with(',') && starts_with_group(&list[start..]) {
        start = item_start(start - 1);
    }
    let mut end = comma;
    while list[end..].strip_prefix(',').is_some_and(starts_with_group) {
        end += ",000".len();
    }
    &list[start..end]
}
