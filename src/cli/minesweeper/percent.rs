//! Chances as they are shown.

use anstyle::Style;

use super::palette;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// A chance as a percentage. Only a certainty is shown as 0 or 100.
pub fn percent(chance: f64, decimals: usize) -> String {
    let least = 0.1f64.powi(decimals as i32);
    match chance {
        0.0 | 1.0 => format!("{}", 100.0 * chance),
        _ => format!("{:.decimals$}", (100.0 * chance).clamp(least, 100.0 - least)),
    }
}

/// An uncertain chance as two digits of percent, for a board with no gaps between its cells. So
/// that cells do not run together, every other `column` is underlined or, without colour, lowered.
pub fn two_digits(chance: f64, column: usize, has_colour: bool) -> (String, Style) {
    let digits = format!("{:0>2}", percent(chance, 0));
    let is_even = column.is_multiple_of(2);
    if has_colour {
        let style = palette::heat(chance);
        return (digits, if is_even { style } else { style.underline() });
    }
    let small = if is_even { RAISED_DIGITS } else { LOWERED_DIGITS };
    (digits.bytes().map(|digit| small[usize::from(digit - b'0')]).collect(), Style::new())
}
