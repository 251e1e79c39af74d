//! An argument that is a number, or else names a file of numbers.

use std::ffi::OsString;

use puzl::Integer;

use super::source::Source;

/// An `N | FILE | -` argument. It is taken for a number if it looks like one.
#[derive(Clone)]
pub enum Operand {
    Number(String),
    Numbers(Source),
}

impl Operand {
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Number(_) => None,
            Self::Numbers(source) => Some(source),
        }
    }
}

impl From<OsString> for Operand {
    fn from(argument: OsString) -> Self {
        if let Some(text) = argument.to_str() {
            // A list that is typed as `1, 20, 1000` arrives with a comma after each number.
            let text = text.trim().trim_end_matches(',');
            if Integer::looks_like_number(text.trim()) {
                return Self::Number(text.to_owned());
            }
        }
        Self::Numbers(argument.into())
    }
}
