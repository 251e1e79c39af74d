//! The objects that `--json` prints. `docs/monkey-grid.md` says what their keys mean.

use std::borrow::Cow;

use puzl::{Explanation, Integer};
use serde::Serialize;

/// Up to this size, every reader of JSON keeps an integer exact, even one that uses floating point.
const LARGEST_EXACT_NUMBER: u128 = 1 << 53;

/// What was asked. Every answer repeats it.
pub struct Asked<'a> {
    pub base: Option<u32>,
    pub file: Option<Cow<'a, str>>,
    pub n: Option<String>,
    pub rule: String,
    pub seed: Option<String>,
    pub start: [Coordinate; 2],
}

/// The answer to a count.
#[derive(Serialize)]
pub struct CountJson<'a> {
    pub answer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<u32>,
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    pub n: Option<&'a str>,
    pub rule: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<&'a str>,
    pub start: &'a [Coordinate; 2],
}

/// One point under `--points`.
#[derive(Serialize)]
pub struct PointJson<'a> {
    pub answer: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    pub n: Option<&'a str>,
    pub rule: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<&'a str>,
    pub start: &'a [Coordinate; 2],
    pub x: Coordinate,
    pub y: Coordinate,
}

/// The answer to `--at`. `P` is a list of points, which may be too long to hold in memory.
#[derive(Serialize)]
pub struct ReachJson<'a, P> {
    pub answer: String,
    pub at: [Coordinate; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<u32>,
    pub complete: bool,
    pub distance: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    pub n: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<P>,
    pub rule: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<&'a str>,
    pub start: &'a [Coordinate; 2],
}

/// A number, or a string if it is too large to be read exactly as a number.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Coordinate {
    Number(i64),
    Text(String),
}

impl Coordinate {
    pub fn new(value: &Integer) -> Self {
        match value.to_i128() {
            Some(small) if small.unsigned_abs() <= LARGEST_EXACT_NUMBER => {
                Self::Number(small as i64)
            }
            _ => Self::Text(value.to_string()),
        }
    }

    pub fn pair((x, y): &(Integer, Integer)) -> [Self; 2] {
        [Self::new(x), Self::new(y)]
    }
}
