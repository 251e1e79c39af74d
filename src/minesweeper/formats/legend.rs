//! A legend says what the symbols of a minefield or a position mean.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ParseError, Remedy, Result};
use crate::util::text::Line;

/// What separates the cells of a spreadsheet's row.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// An invisible character that follows some emoji. It is no cell of its own.
pub(super) const EMOJI_SELECTOR: char = '\u{FE0F}';

/// The symbols that are written as a word, because a legend's own syntax would swallow them.
const NAMED_SYMBOLS: [(&str, char); 2] = [("space", ' '), ("comma", ',')];

/// Symbols with their roles, written as `ROLE=SYMBOL,...`.
///
/// The roles are `mine` and `empty` in a field, and `hidden`, `flag` and `zero` in a position. A
/// symbol is any one character, or the word `space` or `comma`. A letter stands for both of its
/// cases, unless the other case has a role too. A role that is left out keeps its default, and the
/// default legend leaves out all of them.
///
/// ```
/// use puzl::minesweeper::{Field, Legend};
///
/// let legend: Legend = "mine=%, empty=~".parse()?;
/// assert_eq!(legend.to_string(), "mine=%,empty=~");
/// let (field, _) = Field::read_with("~%~\n%~~\n".as_bytes(), None, legend, &puzl::Silent)?;
/// assert_eq!(field.mines(), 2);
/// assert!("mine=x,empty=x".parse::<Legend>().is_err());
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Legend([Option<char>; Role::ALL.len()]);

/// What a symbol can mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Mine,
    Empty,
    Hidden,
    Flag,
    /// An open cell with no mine around it.
    Zero,
}

/// The two kinds of board that are read, each with roles of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Field,
    Position,
}

impl Role {
    const ALL: [Self; 5] = [Self::Mine, Self::Empty, Self::Hidden, Self::Flag, Self::Zero];

    fn name(self) -> &'static str {
        ["mine", "empty", "hidden", "flag", "zero"][self as usize]
    }

    fn subject(self) -> Subject {
        match self {
            Self::Mine | Self::Empty => Subject::Field,
            Self::Hidden | Self::Flag | Self::Zero => Subject::Position,
        }
    }
}

impl Legend {
    pub(super) const NONE: Self = Self([None; Role::ALL.len()]);

    /// The same legend, with `symbol` in this `role`.
    pub(super) const fn with(mut self, role: Role, symbol: char) -> Self {
        self.0[role as usize] = Some(symbol);
        self
    }

    pub(super) fn symbol(self, role: Role) -> Option<char> {
        self.0[role as usize]
    }

    /// The role of `symbol`, or else that of its other letter case.
    #[inline]
    pub(super) fn role(self, symbol: char) -> Option<Role> {
        let exact = self.entries().find(|&(_, own)| own == symbol);
        let entry =
            exact.or_else(|| self.entries().find(|(_, own)| own.eq_ignore_ascii_case(&symbol)));
        entry.map(|(role, _)| role)
    }

    pub(super) fn has(self, symbol: char) -> bool {
        self.role(symbol).is_some()
    }

    /// Whether `character` stands between cells. A space, comma or semicolon does, unless this
    /// legend makes it a cell.
    #[inline]
    pub(super) fn is_separator(self, character: char) -> bool {
        (character == ' ' || DELIMITERS.contains(&character)) && !self.0.contains(&Some(character))
    }

    /// Whether `character` separates cells and is not a space.
    pub(super) fn is_delimiter(self, character: char) -> bool {
        character != ' ' && self.is_separator(character)
    }

    /// Whether `line` has a symbol of this legend, and nothing else but separators and what is
    /// `usual`. Such a line is a row, even if it looks like a title, a comment or a fence.
    pub(super) fn is_row_of_symbols(self, line: &str, usual: impl Fn(char) -> bool) -> bool {
        line.contains(|symbol| symbol != ' ' && self.has(symbol))
            && line
                .chars()
                .all(|symbol| self.has(symbol) || self.is_separator(symbol) || usual(symbol))
    }

    /// Refuses a legend that was written for the other kind of board.
    pub(super) fn check_subject(self, subject: Subject) -> Result<()> {
        let Some((stray, _)) = self.entries().find(|(role, _)| role.subject() != subject) else {
            return Ok(());
        };
        let roles = match subject {
            Subject::Field => "the roles in a field are `mine` and `empty`",
            Subject::Position => "the roles in a position are `hidden`, `flag` and `zero`",
        };
        Err(Error::Invalid(format!("the legend has the role `{}`, but {roles}", stray.name())))
    }

    pub(super) fn as_remedy(self) -> Remedy {
        Remedy::Legend(self.to_string())
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (Role, char)> {
        Role::ALL.into_iter().filter_map(move |role| Some((role, self.symbol(role)?)))
    }

    /// Adds one `ROLE=SYMBOL`, which is a part of `line`.
    fn with_entry(self, line: Line<'_>, entry: &str) -> Result<Self, ParseError> {
        let Some((name, written)) = entry.split_once('=') else {
            return Err(line.expected(entry, "`ROLE=SYMBOL`, such as `mine=*`"));
        };
        let is_named = |role: &Role| role.name().eq_ignore_ascii_case(name.trim());
        let Some(role) = Role::ALL.into_iter().find(is_named) else {
            return Err(line.expected(name, "`mine`, `empty`, `hidden`, `flag` or `zero`"));
        };
        let Some(symbol) = parse_symbol(written) else {
            return Err(line.expected(written, "one character, or the word `space` or `comma`"));
        };
        if self.symbol(role).is_some() {
            return Err(line.error(entry, format!("the role `{}` is given twice", role.name())));
        }
        if let Some((first, _)) = self.entries().find(|&(_, own)| own == symbol) {
            let (first, second) = (first.name(), role.name());
            let cause = format!("`{symbol}` has two roles, `{first}` and `{second}`; give it one");
            return Err(line.error(written, cause));
        }
        if role.subject() == Subject::Position && ('1'..='8').contains(&symbol) {
            return Err(line.error(written, format!("`{symbol}` is a clue, and has no other role")));
        }
        Ok(self.with(role, symbol))
    }
}

impl FromStr for Legend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = Line::alone(text);
        text.split(',').try_fold(Self::NONE, |legend, entry| legend.with_entry(line, entry))
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (role, symbol)) in self.entries().enumerate() {
            write!(f, "{}{}=", if index == 0 { "" } else { "," }, role.name())?;
            match NAMED_SYMBOLS.iter().find(|&&(_, named)| named == symbol) {
                Some((name, _)) => f.write_str(name)?,
                None => write!(f, "{symbol}")?,
            }
        }
        Ok(())
    }
}

fn parse_symbol(written: &str) -> Option<char> {
    let word = if written == " " { written } else { written.trim() };
    if let Some(&(_, symbol)) =
        NAMED_SYMBOLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
    {
        return Some(symbol);
    }
    word.trim_end_matches(EMOJI_SELECTOR).parse().ok().filter(|symbol: &char| !symbol.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_prints_as_it_is_read() {
        for text in ["mine=💣,empty=space", "hidden=comma,flag==,zero=_", "mine=O,empty=o"] {
            assert_eq!(text.parse::<Legend>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_letter_has_both_cases_unless_the_other_is_taken() {
        let role = |legend: &str, symbol| legend.parse::<Legend>().unwrap().role(symbol);
        assert_eq!(role("mine=O", 'o'), Some(Role::Mine));
        assert_eq!(role("mine=O,empty=o", 'o'), Some(Role::Empty));
    }

    #[test]
    fn a_bad_legend_names_its_place_and_cause() {
        for (text, column, cause) in [
            ("mine=x,empty=x", 14, "two roles"),
            ("mine=x,mine=y", 8, "twice"),
            ("bomb=x", 1, "`mine`"),
            ("mine=xx", 6, "one character"),
            ("mine=,", 6, "`comma`"),
            ("mine", 1, "`ROLE=SYMBOL`"),
            ("flag=3", 6, "a clue"),
        ] {
            let error = text.parse::<Legend>().unwrap_err();
            assert!(error.column() == column && error.cause().contains(cause), "{error}");
        }
    }
}
