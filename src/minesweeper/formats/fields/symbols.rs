//! Which symbol of a field is the mine, and which the empty cell.
//!
//! The caller's legend comes first. A role that it leaves out goes to the symbol in the field that
//! plainly has it. Any further symbol is an error where it is met.
//!
//! | the field has | mine | empty |
//! |---|---|---|
//! | `B` and `-` | `B` | `-` |
//! | `x` and `*`, perhaps with `.` | `x` | `*` and `.` |
//! | only `*`, spaced | `x`, should one come | `*` |
//! | only `*`, in a garden | `*` | a space |
//! | only `.` | the first plain mine to come | `.` |
//! | only `0` and `1` | `1` | `0` |

use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::known_legends::{PLAIN_EMPTIES, PLAIN_MINES};
use crate::minesweeper::formats::legend::{Legend, Role};

/// The symbols that a field is read by.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Symbols {
    /// `None` until one is met, in a field that starts with nothing but empty cells.
    mine: Option<char>,
    /// The same symbol twice, unless `*` and `.` may both stand among `x`.
    empty: [char; 2],
    /// False only where the two cases of one letter are the mine and the empty cell.
    ignores_case: bool,
    /// The first two symbols of the field, from which a legend is suggested if these fail.
    first_seen: [Option<char>; 2],
    /// Whether the field has a symbol that is plainly a cell, so that its digits are likely none.
    pub(super) has_plain_symbol: bool,
}

/// [`Symbols`] that are one byte each, for comparing whole vectors of text with them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SymbolBytes {
    /// A byte is the mine if it equals this once `case_bit` is set in it.
    pub(crate) mine: Option<u8>,
    pub(crate) case_bit: u8,
    pub(crate) empty: [u8; 2],
}

impl Symbols {
    /// The symbols of a field in this `format`, in which these were `seen`, in this order.
    pub(super) fn infer(seen: &[char], format: Format, given: Legend) -> Self {
        let is_free = |symbol: &char| seen.contains(symbol) && !given.has(*symbol);
        let plain_mine = PLAIN_MINES.into_iter().find(is_free);
        let plain_empty =
            seen.iter().copied().filter(is_free).find(|symbol| PLAIN_EMPTIES.contains(symbol));
        let is_binary = plain_mine.or(plain_empty).is_none() && (is_free(&'0') || is_free(&'1'));
        let empty = given.symbol(Role::Empty).or(match format {
            Format::Garden if !given.has(' ') => Some(' '),
            _ if is_binary && !given.has('0') => Some('0'),
            _ => plain_empty,
        });
        let mine = given.symbol(Role::Mine).or(match (format, plain_mine) {
            _ if is_binary && !given.has('1') => Some('1'),
            (Format::Garden, None) if !given.has('*') => Some('*'),
            (Format::Spaced, None | Some('*')) if empty.is_none() => Some('x'),
            _ => plain_mine,
        });
        let is_star_empty =
            is_free(&'*') && (mine == Some('x') || given.symbol(Role::Mine).is_some());
        let empty = match empty {
            Some('.') if is_star_empty && mine == Some('x') && !given.has('.') => ['*', '.'],
            Some(empty) => [empty; 2],
            None if is_star_empty || mine == Some('.') => ['*'; 2],
            None if mine == Some('x') => ['*', '.'],
            None => ['.'; 2],
        };
        let ignores_case = mine.is_none_or(|mine| !mine.eq_ignore_ascii_case(&empty[0]));
        Self {
            mine,
            empty,
            ignores_case,
            first_seen: [seen.first().copied(), seen.get(1).copied()],
            has_plain_symbol: seen.iter().copied().any(is_plain),
        }
    }

    /// Whether `symbol` is a mine, or `None` if it is no cell at all.
    #[inline]
    pub(super) fn is_mine(&mut self, symbol: char) -> Option<bool> {
        if self.mine == Some(symbol) {
            return Some(true);
        }
        let is_same =
            |own: &char| *own == symbol || self.ignores_case && own.eq_ignore_ascii_case(&symbol);
        if self.empty.iter().any(is_same) {
            return Some(false);
        }
        let mine = self.mine.or(PLAIN_MINES.into_iter().find(is_same)).filter(is_same)?;
        self.mine = Some(mine);
        Some(true)
    }

    /// What stands for a mine in the answer: its own symbol, unless that would read as a clue.
    pub(crate) fn printed_mine(&self) -> char {
        self.mine.filter(|mine| !matches!(mine, '0'..='8' | ' ')).unwrap_or('*')
    }

    /// These symbols as bytes, if each is one.
    pub(crate) fn bytes(&self) -> Option<SymbolBytes> {
        if !self.empty.iter().chain(&self.mine).all(char::is_ascii) {
            return None;
        }
        let has_two_cases = |symbol: char| self.ignores_case && symbol.is_ascii_alphabetic();
        // In ASCII, the two cases of a letter differ in this bit alone.
        let case_bit = |symbol: char| if has_two_cases(symbol) { b'a' - b'A' } else { 0 };
        Some(SymbolBytes {
            mine: self.mine.map(|mine| mine as u8 | case_bit(mine)),
            case_bit: self.mine.map_or(0, case_bit),
            empty: [self.empty[0] as u8, self.empty[1] as u8 ^ case_bit(self.empty[1])],
        })
    }

    /// The symbols as a legend, with `*` for a mine that is not known yet.
    pub(super) fn legend(&self) -> Legend {
        Legend::NONE.with(Role::Mine, self.mine.unwrap_or('*')).with(Role::Empty, self.empty[0])
    }

    /// What a cell may be, for an error.
    pub(super) fn expected(&self, is_sheet: bool) -> String {
        let empty = if is_sheet { "a blank cell".to_owned() } else { describe(self.empty[0]) };
        format!("{} for a mine or {empty}", describe(self.mine.unwrap_or('*')))
    }

    /// What to say of a reading that rests on more than `x`, `*`, `#`, `.` and the `given` legend.
    pub(super) fn assumption(&self, given: Legend) -> Option<String> {
        let is_assumed = |symbol: &char| !"x*#. ".contains(*symbol) && !given.has(*symbol);
        let empty = describe(self.empty[0]);
        match self.mine {
            _ if !self.empty.iter().chain(&self.mine).any(is_assumed) => None,
            Some(mine) => {
                Some(format!("{} is read as a mine, and {empty} as empty", describe(mine)))
            }
            None => Some(format!("{empty} is read as empty")),
        }
    }

    /// A guess at the legend under which the `unexpected` symbol in this `row` would be a cell.
    pub(super) fn likely_legend(&self, unexpected: char, row: &str) -> Legend {
        let unexpected = standard_case(unexpected);
        let partner = match self.first_seen {
            [Some(first), Some(second)] if first == unexpected => second,
            [Some(first), Some(second)] if second == unexpected => first,
            [Some(first), None] if first != unexpected => first,
            _ if PLAIN_MINES.contains(&unexpected) => self.empty[0],
            _ => self.mine.unwrap_or('*'),
        };
        // Of two symbols that are not plainly one or the other, the rarer is likelier the mine.
        let unlikeness = |symbol: char| {
            let rank = PLAIN_MINES.iter().position(|&mine| mine == symbol).unwrap_or(usize::MAX);
            (PLAIN_EMPTIES.contains(&symbol) || symbol == ' ', rank, row.matches(symbol).count())
        };
        let mut pair = [partner, unexpected];
        pair.sort_by_key(|&symbol| unlikeness(symbol));
        Legend::NONE.with(Role::Mine, pair[0]).with(Role::Empty, pair[1])
    }
}

/// Whether `symbol` is plainly a mine or plainly empty, in either letter case.
pub(super) fn is_plain(symbol: char) -> bool {
    plain(symbol).is_some()
}

/// `symbol` in the letter case that the plain symbols have, if it is one of them.
pub(super) fn standard_case(symbol: char) -> char {
    plain(symbol).unwrap_or(symbol)
}

fn plain(symbol: char) -> Option<char> {
    PLAIN_MINES.into_iter().chain(PLAIN_EMPTIES).find(|plain| plain.eq_ignore_ascii_case(&symbol))
}

fn describe(symbol: char) -> String {
    if symbol == ' ' { "a space".to_owned() } else { format!("`{symbol}`") }
}
