//! Finding the legends that know a set of symbols.

use std::sync::LazyLock;

use super::known::{self, ANY_SYMBOL, KnownLegend, NEVER_ANY};
use crate::error::Remedy;
use crate::minesweeper::formats::legend::{Legend, Role};

/// What a text is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Field,
    Position,
}

/// All the ways in which symbols may be given roles: by the user's legend, and by one known legend
/// for the roles that the user's leaves out.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub kind: Kind,
    pub given: &'a Legend,
}

impl Vocabulary<'_> {
    /// The role of each of the `symbols`, by every legend that knows them all.
    pub fn fits(self, symbols: &[String]) -> impl Iterator<Item = Vec<Role>> {
        let mut assigned = Vec::with_capacity(symbols.len());
        self.known().iter().filter_map(move |known| {
            assigned.clear();
            for symbol in symbols {
                assigned.push((self.role(known, symbol, &assigned)?, symbol.as_str()));
            }
            let roles: Vec<Role> = assigned.iter().map(|&(role, _)| role).collect();
            known.needs.is_none_or(|role| roles.contains(&role)).then_some(roles)
        })
    }

    /// Whether some legend knows the `symbols` and `another` too.
    pub fn admits(self, symbols: &[String], another: &str) -> bool {
        let has_it = symbols.iter().any(|symbol| symbol == another);
        has_it || self.fits(&[symbols, &[another.to_owned()]].concat()).next().is_some()
    }

    /// Roles for all the `symbols`, of which the first keep the `roles` that they have.
    pub fn extend(self, roles: &[Role], symbols: &[String]) -> Option<Vec<Role>> {
        self.fits(symbols).find(|extended| extended.starts_with(roles))
    }

    /// For each legend, the indices of the `symbols` that it does not know. Where two symbols compete
    /// for a role, the one that has more cells by the `counts` gets it.
    pub(super) fn unknown_symbols(self, symbols: &[String], counts: &[usize]) -> Vec<Vec<usize>> {
        let mut by_count: Vec<usize> = (0..symbols.len()).collect();
        by_count.sort_by_key(|&index| std::cmp::Reverse(counts[index]));
        let unknown_to = |known| {
            let mut assigned = vec![];
            let mut unknown = vec![];
            for &index in &by_count {
                match self.role(known, &symbols[index], &assigned) {
                    Some(role) => assigned.push((role, &symbols[index])),
                    None => unknown.push(index),
                }
            }
            unknown
        };
        self.known().iter().map(unknown_to).collect()
    }

    /// The form of a legend, for the user to fill in. It makes no guess at which symbol is which.
    pub fn blank_legend(self) -> Remedy {
        Remedy::Legend(match self.kind {
            Kind::Field => "mine=SYMBOL,empty=SYMBOL".into(),
            Kind::Position => "hidden=SYMBOL,flag=SYMBOL,zero=SYMBOL".into(),
        })
    }

    fn known(self) -> &'static [KnownLegend] {
        match self.kind {
            Kind::Field => known::FIELDS,
            Kind::Position => known::POSITIONS,
        }
    }

    /// The role of `symbol` beside the symbols that are `assigned` already.
    fn role(self, known: &KnownLegend, symbol: &str, assigned: &[(Role, &str)]) -> Option<Role> {
        if let Some(role) = self.given.role(symbol) {
            let is_of_field = matches!(role, Role::Mine | Role::Empty);
            let suits_kind = role == Role::Clue(0) || is_of_field == (self.kind == Kind::Field);
            return suits_kind.then_some(role);
        }
        // A legend that has a zero of its own leaves the digit 0 no other meaning.
        let lowest_clue = if self.given.has_role(Role::Clue(0)) { b'0' } else { b'1' };
        if let &[digit] = symbol.as_bytes()
            && (lowest_clue..=b'8').contains(&digit)
            && known.has_clues()
        {
            return Some(Role::Clue(digit - b'0'));
        }
        let can_take = |role: Role, alternative: &str| {
            let mut others = assigned.iter().filter(|&&(other, _)| other == role);
            if alternative == ANY_SYMBOL {
                is_one_character(symbol) && !NEVER_ANY.contains(symbol) && others.next().is_none()
            } else {
                is_in(alternative, symbol) && others.all(|&(_, other)| is_in(alternative, other))
            }
        };
        let mut open_roles =
            known.roles().into_iter().filter(|&(role, _)| !self.given.has_role(role));
        let (role, _) = open_roles
            .find(|&(role, alternatives)| alternatives.iter().any(|one| can_take(role, one)))?;
        Some(role)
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

fn is_in(alternative: &str, symbol: &str) -> bool {
    let mut characters = symbol.chars();
    match (characters.next(), characters.next()) {
        (None, _) => alternative == known::EMPTY_CELL,
        (Some(character), None) => alternative.chars().any(|own| own == character),
        (Some(_), Some(_)) => false,
    }
}

fn is_one_character(symbol: &str) -> bool {
    symbol.chars().count() == 1
}
