//! What the symbols of a board mean: the user's [`Legend`], and the legends that are known.

use std::{fmt, str::FromStr};

use self::Role::{Clue, Empty, Flag, Hidden, Mine};
use crate::{ParseError, util::text::Line, util::text::cleaned};

/// A known legend: the symbols of three roles. `|` stands between alternatives, and symbols that are
/// written together may occur together. A tab stands for a cell that a spreadsheet leaves empty. A
/// legend with a zero has the clues 1 to 8 too.
pub(super) type KnownLegend = [&'static str; 3];

/// The mine, the empty cell and the zero.
pub(super) const FIELD_LEGENDS: &[KnownLegend] = &[
    ["xX|*|#|Mm|💣|Bb", ".|-|_|?|·|\t", ""],
    ["xX|*|#|Mm|💣", "Ee", ""],
    ["xX", "*", ""],                 // The Weekly Challenge
    ["*|xX", " ", ""],               // Exercism's garden
    ["1", "0|\t", ""],               // Many judges
    ["MmXx", "EeBb", "0"],           // LeetCode 529
    ["xX|*|#|Mm|💣|Bb", "", "0|\t"], // A field that is annotated already
    ["*|xX", "", " "],               // A garden that is
];

/// The hidden cell, the flag and the zero. All but the first are a legend only where their hidden
/// cell occurs.
pub(super) const POSITION_LEGENDS: &[KnownLegend] = &[
    // `solve` writes `S` and `M`, and David Hill's programs write `m` for a hidden mine.
    ["HhSsm?|#Ssm?|.Ssm?", "FfM🚩|Pp|!", "0| |\t"],
    [ANY_SYMBOL, "Ff", "0| |\t"],
    [ANY_SYMBOL, "Pp|!|🚩", "0| |\t"],
    ["?", "*|xX|Ff", "0| |\t|-|."], // Tatham's Mines, Codewars
    ["xX", "*|!", "0| |\t|."],      // minesweepr, Code Golf
    ["#", "Pp|M|xX", "0| |\t|_"],   // ZeroJudge
    ["■", "Ff", "·"],               // Our own game
];

/// In those tables, any one symbol but these: digits, separators, and the letters of the first legend.
const ANY_SYMBOL: &str = "\0";
const NEVER_ANY: &str = "0123456789 \t,;HhFfM🚩";

const ROLE_NAMES: [(&str, Role); 5] =
    [("mine", Mine), ("empty", Empty), ("hidden", Hidden), ("flag", Flag), ("zero", Clue(0))];

/// The words for the symbols that a legend's own syntax would swallow.
const WORDS: [(&str, &str); 3] = [("space", " "), ("space", "\t"), ("comma", ",")];

/// Symbols with their roles, written as `ROLE=SYMBOL,...`.
///
/// The roles are `mine` and `empty` in a field, and `hidden`, `flag` and `zero` in a position. A role
/// may be given several times, and one that is left out keeps its usual symbols. A symbol is the word
/// `space` or `comma`, or any character, or several where the cells are separated. A letter stands
/// for both of its cases, unless the other case has a role too.
///
/// ```
/// use puzl::minesweeper::{Field, Legend, ReadOptions};
///
/// let legend: Legend = "mine=-1, empty=0, empty=~".parse()?;
/// assert_eq!(legend.to_string(), "mine=-1,empty=0,empty=~");
/// let options = ReadOptions { format: None, legend };
/// assert_eq!(Field::read("0,-1,~\n-1,0,0\n".as_bytes(), options, &puzl::Silent)?.mines(), 2);
/// assert!("mine=x,empty=x".parse::<Legend>().is_err());
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Legend(pub(crate) Vec<(Role, String)>);

/// What a symbol can mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Mine,
    Empty,
    Hidden,
    Flag,
    Clue(u8),
}

impl Legend {
    /// The role that this legend itself gives to `symbol`.
    pub(super) fn role(&self, symbol: &str) -> Option<Role> {
        let exact = self.0.iter().find(|(_, own)| spelled(own) == spelled(symbol));
        let in_any_case = || self.0.iter().find(|(_, own)| own.eq_ignore_ascii_case(symbol));
        exact.or_else(in_any_case).map(|&(role, _)| role)
    }

    pub(crate) fn has(&self, symbol: char) -> bool {
        self.role(symbol.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The first symbol that this legend gives to `role`.
    pub(crate) fn symbol(&self, role: Role) -> Option<&str> {
        self.0.iter().find(|&&(own, _)| own == role).map(|(_, symbol)| symbol.as_str())
    }

    /// The role of a new `symbol`: by this legend or, if this leaves the role out, by a `known` one.
    /// There it must be of the same alternative as the symbols that were `seen` in that role.
    pub(super) fn role_of_new(
        &self,
        symbol: &str,
        known: KnownLegend,
        seen: &Self,
    ) -> Option<Role> {
        let is_field = FIELD_LEGENDS.contains(&known);
        let roles = if is_field { [Mine, Empty, Clue(0)] } else { [Hidden, Flag, Clue(0)] };
        if let Some(role) = self.role(symbol) {
            return roles.contains(&role).then_some(role);
        }
        let digit = symbol.parse::<char>().ok()?.to_digit(9).filter(|_| !known[2].is_empty());
        let clue = digit.filter(|&digit| digit > 0 || self.symbol(Clue(0)).is_some());
        let fits = |role, column: &str| {
            let earlier = seen.0.iter().filter(|entry| entry.0 == role).map(|entry| &*entry.1);
            let has_all = |own: &str| earlier.clone().chain([symbol]).all(|one| own.contains(one));
            let is_any = column == ANY_SYMBOL && !NEVER_ANY.contains(symbol) && has_all(symbol);
            (is_any || column.split('|').any(has_all)) && self.symbol(role).is_none()
        };
        let found = || (0..roles.len()).rfind(|&at| fits(roles[at], known[at])).map(|at| roles[at]);
        clue.map(|clue| Clue(clue as u8)).or_else(found)
    }
}

impl FromStr for Legend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (line, mut entries) = (Line::alone(text), vec![]);
        for entry in text.split(',') {
            let (name, written) = entry.split_once('=').unwrap_or((entry, &entry[entry.len()..]));
            let named = ROLE_NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name.trim()));
            let roles = "`mine`, `empty`, `hidden`, `flag` or `zero`, as in `mine=*`";
            let &(_, role) = named.ok_or_else(|| line.expected(name, roles))?;
            let word = if written == " " { "space".into() } else { cleaned(written) };
            let named = WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
            let symbol = named.map_or(word.trim(), |&(_, symbol)| symbol).to_owned();
            let is_clue = symbol.parse().is_ok_and(|digit| ('1'..='8').contains(&digit));
            let is_taken = entries.iter().any(|(other, own)| *own == symbol && *other != role);
            if symbol.is_empty() || symbol.contains(char::is_control) {
                return Err(line.expected(written, "`=` and a symbol, `space` or `comma`"));
            } else if is_taken || is_clue && role != Mine && role != Empty {
                return Err(line.expected(written, "a symbol with one role, and no clue"));
            }
            entries.push((role, symbol));
        }
        Ok(Self(entries))
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(role, symbol): &(Role, String)| {
            let (name, _) = ROLE_NAMES.iter().find(|(_, named)| named == role)?;
            Some(format!("{name}={}", spelled(symbol)))
        };
        f.write_str(&self.0.iter().filter_map(entry).collect::<Vec<_>>().join(","))
    }
}

/// `symbol` as a legend writes it.
pub(super) fn spelled(symbol: &str) -> &str {
    WORDS.iter().find(|&&(_, named)| named == symbol).map_or(symbol, |&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_prints_as_it_is_read() {
        for text in ["mine=💣,empty=space", "hidden=comma,flag==,zero=_", "hidden=-1,hidden=?"] {
            assert_eq!(text.parse::<Legend>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_letter_has_both_cases_unless_the_other_is_taken() {
        let role = |legend: &str, symbol| legend.parse::<Legend>().unwrap().role(symbol);
        assert_eq!(role("mine=O", "o"), Some(Role::Mine));
        assert_eq!(role("mine=O,empty=o", "o"), Some(Role::Empty));
    }

    #[test]
    fn a_bad_legend_names_its_place_and_cause() {
        for (text, column, cause) in [
            ("mine=x,empty=x", 14, "one role"),
            ("bomb=x", 1, "`mine`"),
            ("mine=,", 6, "`comma`"),
            ("mine", 5, "`=`"),
            ("flag=3", 6, "no clue"),
        ] {
            let error = text.parse::<Legend>().unwrap_err();
            assert!(error.column() == column && error.cause().contains(cause), "{error}");
        }
    }
}
