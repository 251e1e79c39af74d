//! `--got`: printing the verdict on the user's answer.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use puzl::Integer;
use puzl::monkey_business::Diagnosis;

use super::json::{AsString, VerdictJson};
use crate::cli::io::{Output, OutputStyle, json};

/// Prints the `diagnosis` of the number that the user `got` for the notes in `file`.
pub fn print_verdict(
    diagnosis: Diagnosis,
    got: &Integer,
    file: Option<&Path>,
    mut out: &Output,
) -> Result<()> {
    let Diagnosis { is_right, mistakes, mut explanation, .. } = diagnosis;
    if !is_right {
        out.answer_is_no();
        if mistakes.is_empty() {
            explanation
                .say("To find the first throw that goes wrong, compare yours with --throws.");
        }
    }
    let answer = if is_right { "right" } else { "wrong" };
    if out.style != OutputStyle::Json {
        return Ok(writeln!(out, "{explanation}{answer}")?);
    }
    let object = VerdictJson {
        answer,
        explanation,
        file: json::file_name(file),
        got: AsString(got),
        mistakes: mistakes.into_keys().collect(),
    };
    Ok(json::print(&object, out)?)
}
