//! What a solution did on one input.

use std::any::Any;
use std::fmt;
use std::time::Duration;

use crate::escape;

/// One run of a solution.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Run {
    /// What it printed on standard output.
    pub output: String,
    /// What it printed on standard error.
    pub errors: String,
    /// How it ended.
    pub ending: Ending,
    /// Whether it is known to have read none of its input.
    pub ignored_input: bool,
}

/// How a run ended. It prints as words that can follow "it", such as `crashed (exit status: 3)`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Ending {
    /// It ended normally.
    #[default]
    Finished,
    /// It ended with this error, such as `exit status: 3`.
    Crashed(String),
    /// It was stopped after this long.
    TimedOut(Duration),
    /// It was stopped because it printed too much.
    Flooded,
}

impl Run {
    /// The run of a function that panicked with this `payload`.
    pub(super) fn from_panic(payload: &dyn Any) -> Self {
        let message = match payload.downcast_ref::<&str>() {
            Some(message) => (*message).to_owned(),
            None => payload.downcast_ref::<String>().cloned().unwrap_or_default(),
        };
        Self { errors: message, ending: Ending::Crashed("panic".into()), ..Self::default() }
    }

    pub(super) fn has_finished(&self) -> bool {
        self.ending == Ending::Finished
    }

    /// Whether it was stopped from outside, and so might have done more.
    pub(super) fn was_stopped(&self) -> bool {
        matches!(self.ending, Ending::TimedOut(_) | Ending::Flooded)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("finished"),
            Self::Crashed(error) => write!(f, "crashed ({})", escape(error)),
            Self::TimedOut(timeout) => write!(f, "was still running after {timeout:?}"),
            Self::Flooded => f.write_str("printed too much, and was cut off"),
        }
    }
}
