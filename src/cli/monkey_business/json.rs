//! The objects that `--json` prints. A number that may be of any size is a string.

use std::borrow::Cow;
use std::fmt::Display;

use puzl::{Explanation, Integer};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

/// The answer to one game.
#[derive(Serialize)]
pub struct AnswerJson<'a> {
    pub answer: AsString<Integer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Cow<'a, str>>,
    pub inspections: AsStrings<'a>,
    pub monkeys: &'a [String],
    pub part: Option<u8>,
    pub relief: AsString<Integer>,
    pub rounds: AsString<Integer>,
}

/// The counts after one round of `--after`.
#[derive(Serialize)]
pub struct CountsJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Cow<'a, str>>,
    pub inspections: AsStrings<'a>,
    pub monkeys: &'a [String],
    pub part: Option<u8>,
    pub round: AsString<&'a Integer>,
}

/// Each monkey's items after one round of `--trace`.
#[derive(Serialize)]
pub struct ItemsJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Cow<'a, str>>,
    pub items: Vec<AsStrings<'a>>,
    pub part: Option<u8>,
    pub round: AsString<u64>,
}

/// One inspection of `--throws`.
#[derive(Serialize)]
pub struct ThrowJson<'a> {
    pub after: AsString<&'a Integer>,
    pub before: AsString<&'a Integer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Cow<'a, str>>,
    pub monkey: &'a str,
    pub part: Option<u8>,
    pub round: AsString<u64>,
    pub target: &'a str,
}

/// The verdict of `--got`.
#[derive(Serialize)]
pub struct VerdictJson<'a> {
    /// `right` or `wrong`.
    pub answer: &'static str,
    pub explanation: Explanation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Cow<'a, str>>,
    pub got: AsString<&'a Integer>,
    pub mistakes: Vec<&'static str>,
}

/// The notes from `generate`.
#[derive(Serialize)]
pub struct GeneratedJson<'a> {
    /// The lines of the notes.
    pub answer: Vec<&'a str>,
    pub items: usize,
    pub monkeys: usize,
    pub seed: AsString<u64>,
}

/// A number that is written as a string.
pub struct AsString<T>(pub T);

impl<T: Display> Serialize for AsString<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Numbers that are written as a list of strings. They are converted one at a time.
pub struct AsStrings<'a>(pub &'a [Integer]);

impl Serialize for AsStrings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        // Monkeys that pass the same items along have equal counts, and a long count is slow to
        // convert to decimal. So a run of equal numbers is converted once.
        for run in self.0.chunk_by(Integer::eq) {
            let text = run[0].to_string();
            for _ in run {
                list.serialize_element(&text)?;
            }
        }
        list.end()
    }
}
