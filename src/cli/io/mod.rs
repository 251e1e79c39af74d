//! The one way in which every subcommand takes input and gives output.
//!
//! | Module | Start at | Job |
//! |---|---|---|
//! | [`source`] | `Source`, `Operand` | A file, standard input, or a number given as an argument |
//! | [`batch`] | `Batch` | Several inputs in one run: `--with-filename` and `--keep-going` |
//! | [`stdout`] | `Output` | Answers, bare or labelled |
//! | [`json`] | `JsonObject` | Answers under `--json` |
//! | [`colour`] | `ColourDepth` | Which colours the terminal offers |
//! | [`stderr`] | `note`, `error`, `Reporter` | Notes, errors and the progress bar |
//! | [`hints`] | `for_error` | Advice that names a flag, which the library cannot give |
//! | [`atomic_file`] | `Destination` | Files that are replaced whole or not at all |
//! | [`signals`] | `Guard` | Cleaning up when the process is told to end |

pub mod atomic_file;
pub mod batch;
pub mod colour;
pub mod hints;
pub mod json;
pub mod signals;
pub mod source;
pub mod stderr;
pub mod stdout;
