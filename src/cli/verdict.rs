//! How a run ended, which `main` turns into the exit status.

/// How a run that was not stopped by an error ended. Later variants are worse, so the verdict on
/// several inputs is the `max` of theirs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Everything was answered.
    Yes,
    /// The question was valid and its answer was no, as for a point that cannot be reached.
    No,
    /// The command line was wrong, or `--keep-going` passed over an input. It has been reported.
    BadInput,
}
