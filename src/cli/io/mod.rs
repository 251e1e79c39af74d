//! The one way in which every subcommand takes input and gives output.
//!
//! | Module | Start at | Job |
//! |---|---|---|
//! | [`source`] | [`Source`], [`Operand`] | A file, standard input, or a number as an argument |
//! | [`batch`] | [`Batch`] | Several inputs in one run: `--with-filename` and `--keep-going` |
//! | [`stdout`] | [`Output`] | Answers, bare or labelled; their colours; the exit status |
//! | [`json`] | [`json::print`] | Answers under `--json` |
//! | [`stderr`] | [`Reporter`] | Notes, errors and the progress bar |
//! | [`hints`] | `for_error` | Advice that names a flag, which the library cannot give |
//! | [`files`] | [`Destination`] | Files that are replaced whole, and never by mistake |
//! | `access` | `copy` | Who may read and write a file that is replaced |
//! | [`signals`] | `Guard` | Cleaning up when the process is told to end |

#[cfg(unix)]
mod access;
mod batch;
mod files;
mod hints;
pub mod json;
mod json_object;
pub mod signals;
mod source;
pub mod stderr;
mod stdout;

pub use batch::Batch;
pub use files::{Destination, ensure_apart, is_stdout};
pub use json_object::{Object, Push};
pub use source::{Operand, Source, or_stdin};
pub use stderr::Reporter;
pub use stdout::{ColourDepth, Output, OutputStyle, Status, cannot_write_stdout, is_closed_pipe};
