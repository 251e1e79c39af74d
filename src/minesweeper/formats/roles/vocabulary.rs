//! Finding the legends that know a set of symbols.

use std::sync::LazyLock;

use super::index::{Alternatives, LegendIndex};
use super::known::{self, KnownLegend};
use crate::error::Remedy;
use crate::minesweeper::formats::legend::{Legend, Role};

/// What a text is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Field,
    Position,
}

/// All the ways in which symbols may be given roles: by the legend that the user gave, and by one
/// known legend for any role that the user did not name.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub kind: Kind,
    pub given: &'a Legend,
}

impl Vocabulary<'_> {
    /// The role of each of the `symbols`, by every legend that knows them all.
    pub fn fits(self, symbols: &[String]) -> impl Iterator<Item = Vec<Role>> {
        let mut roles = Vec::with_capacity(symbols.len());
        LegendIndex::all(self.kind).iter().filter_map(move |known| {
            let mut open = self.open_alternatives(known);
            roles.clear();
            for symbol in symbols {
                roles.push(self.role(known, symbol, &mut open)?);
            }
            let lacks_needed_role = known.legend.needs.is_some_and(|role| !roles.contains(&role));
            if lacks_needed_role { None } else { Some(roles.clone()) }
        })
    }

    /// Whether some legend knows the `symbols` and `another` too.
    pub fn admits(self, symbols: &[String], another: &str) -> bool {
        if symbols.iter().any(|symbol| symbol == another) {
            return true;
        }
        let mut all = symbols.to_vec();
        all.push(another.to_owned());
        self.fits(&all).next().is_some()
    }

    /// Roles for all the `symbols`, if some legend knows them all and gives the first few these
    /// `roles`.
    pub fn extend(self, roles: &[Role], symbols: &[String]) -> Option<Vec<Role>> {
        self.fits(symbols).find(|extended| extended.starts_with(roles))
    }

    /// For each legend, the indices of the `symbols` that it does not know. Where two symbols compete
    /// for a role, the one that has more cells by the `counts` gets it.
    pub(super) fn unknown_symbols(self, symbols: &[String], counts: &[usize]) -> Vec<Vec<usize>> {
        let mut by_count: Vec<usize> = (0..symbols.len()).collect();
        by_count.sort_by_key(|&index| std::cmp::Reverse(counts[index]));
        let unknown_to = |known| {
            let mut open = self.open_alternatives(known);
            let is_unknown =
                |&index: &usize| self.role(known, &symbols[index], &mut open).is_none();
            by_count.iter().copied().filter(is_unknown).collect()
        };
        LegendIndex::all(self.kind).iter().map(unknown_to).collect()
    }

    /// The form of a legend, for the user to fill in. It makes no guess at which symbol is which.
    pub fn blank_legend(self) -> Remedy {
        Remedy::Legend(match self.kind {
            Kind::Field => "mine=SYMBOL,empty=SYMBOL".into(),
            Kind::Position => "hidden=SYMBOL,flag=SYMBOL,zero=SYMBOL".into(),
        })
    }

    /// The alternatives of the `known` legend for the roles that the user did not name.
    fn open_alternatives(self, known: &LegendIndex) -> Alternatives {
        known.of_roles(|role| !self.given.has_role(role))
    }

    /// The role of `symbol`, given the alternatives that the symbols before it have left `open`.
    #[inline]
    fn role(self, known: &LegendIndex, symbol: &str, open: &mut Alternatives) -> Option<Role> {
        if let Some(role) = self.given.role(symbol) {
            let suits_kind = match role {
                Role::Mine | Role::Empty => self.kind == Kind::Field,
                Role::Hidden | Role::Flag => self.kind == Kind::Position,
                Role::Clue(_) => true,
            };
            return suits_kind.then_some(role);
        }
        // The digit 0 usually gets its role from the known legend. If the user has named another
        // symbol for zero, the known legend's zeros are not used, and the digit is a clue like any
        // other.
        let lowest_clue = if self.given.has_role(Role::Clue(0)) { b'0' } else { b'1' };
        if let &[digit] = symbol.as_bytes()
            && (lowest_clue..=b'8').contains(&digit)
            && known.legend.has_clues()
        {
            return Some(Role::Clue(digit - b'0'));
        }
        known.take(symbol, open)
    }
}

/// Whether `character` is a digit, or a visible symbol of some known legend.
pub fn is_known_symbol(character: char) -> bool {
    static SYMBOLS: LazyLock<Vec<char>> = LazyLock::new(|| {
        let roles = known::FIELDS.iter().chain(known::POSITIONS).flat_map(KnownLegend::roles);
        let alternatives = roles.flat_map(|(_, alternatives)| alternatives);
        let mut symbols: Vec<char> =
            alternatives.flat_map(|one| one.chars()).filter(|&c| c > ' ').collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    });
    character.is_ascii_digit() || SYMBOLS.binary_search(&character).is_ok()
}
