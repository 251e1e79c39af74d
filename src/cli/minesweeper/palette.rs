//! The colours of the classic game, and the styles that draw the eye to a cell or away from it.

use std::io::Write;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use puzl::minesweeper::percent;

use crate::cli::io::ColourDepth;

/// The cell that the advice is about.
pub const FOCUS: Style = Style::new().bold().underline().invert();

/// A clue that a proof rests on.
pub const PROOF_CLUE: Style =
    AnsiColor::Black.on_default().bg_color(Some(Color::Ansi(AnsiColor::BrightCyan))).bold();

/// The mark before a clue that a proof rests on, so that the clue stands out without colour too.
pub const PROOF_MARK: char = '›';

/// What matters least: rulers, and hidden cells that touch no clue.
pub const DIM: Style = Style::new().dimmed();

/// The backgrounds of the heat map, as pairs of a bound and an index into the terminal's 256
/// colours. A hidden cell takes the first pair whose bound is above its chance of a mine. The
/// colours are two greens, olive, brown and amber.
const HEAT: [(f64, u8); 5] = [(0.05, 28), (0.15, 22), (0.25, 58), (0.40, 94), (0.60, 130)];

/// The background for a chance that reaches the last bound in `HEAT`. It is dark red.
const HOTTEST: u8 = 88;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// The style of a cell that shows `symbol`. Its colours are from the terminal's own sixteen, so
/// that they suit its background.
pub fn colour(symbol: u8) -> Style {
    match symbol {
        b'0' | b'8' => AnsiColor::BrightBlack.on_default(),
        b'1' => AnsiColor::BrightBlue.on_default(),
        b'2' => AnsiColor::Green.on_default(),
        b'3' => AnsiColor::BrightRed.on_default(),
        b'4' => AnsiColor::Blue.on_default(),
        b'5' => AnsiColor::Red.on_default(),
        b'6' => AnsiColor::Cyan.on_default(),
        b'7' => AnsiColor::Magenta.on_default(),
        b'S' => AnsiColor::Black.on(AnsiColor::Green).bold(),
        b'x' | b'*' | b'#' | b'M' => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
        b'X' => AnsiColor::Black.on(AnsiColor::Yellow).bold(),
        b'F' => AnsiColor::BrightRed.on_default().bold(),
        _ => Style::new(),
    }
}

/// White on a colour from green, for a small `chance` of a mine, through amber to red.
pub fn heat(chance: f64) -> Style {
    let band = HEAT.iter().find(|&&(bound, _)| chance < bound);
    let background = match band {
        Some(&(_, colour)) => colour,
        None => HOTTEST,
    };
    AnsiColor::BrightWhite.on(Ansi256Color(background))
}

/// A chance strictly between 0 and 1, as a percentage in two small digits. This is for a board with
/// no gaps between its cells. The digits are raised in an even `column` and lowered in an odd one,
/// so that the cells do not run together.
pub fn small_digits(chance: f64, column: usize) -> String {
    let small = if column.is_multiple_of(2) { RAISED_DIGITS } else { LOWERED_DIGITS };
    let digits = format!("{:0>2}", percent(chance, 0));
    digits.bytes().map(|digit| small[usize::from(digit - b'0')]).collect()
}

/// `style` with the nearest background that a terminal of this `depth` can show.
pub fn for_terminal(style: Style, depth: ColourDepth) -> Style {
    style.bg_color(style.get_bg_color().map(|colour| depth.nearest(colour)))
}

/// `text` with each cell in its colour.
pub fn paint(text: &[u8]) -> Vec<u8> {
    let mut painted = vec![];
    for &symbol in text {
        let style = colour(symbol);
        if style.is_plain() {
            painted.push(symbol);
        } else {
            write!(painted, "{style}{}{style:#}", char::from(symbol))
                .expect("a vector takes any number of bytes");
        }
    }
    painted
}
