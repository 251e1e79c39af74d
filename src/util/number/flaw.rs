//! Why a spelling is not read as a number, and the message that says so.

use crate::limit::LimitError;
use crate::util::text::{Fault, quote};

/// Why a spelling is refused.
pub(super) enum Flaw {
    NoNumber,
    NotWhole,
    /// It has two readings or more.
    Ambiguous(Vec<Reading>),
    TooLarge(LimitError),
}

/// One thing that an ambiguous spelling may mean.
pub(super) enum Reading {
    /// `1.000` as the number `1000`.
    Integer(String),
    /// `15,25` as the decimal `15.25`.
    Decimal(String),
    /// `15,25` as the list `15, 25`.
    List(String),
    /// `1. 15` as item one of a list, which is `15`.
    NumberedItem(String),
}

/// Whether one number is expected, or several. An error suggests a list only where one is accepted.
#[derive(Clone, Copy)]
pub(super) enum Context {
    SingleValue,
    List,
}

impl Reading {
    /// The runs of digits in `text`, joined into one number.
    pub(super) fn joined(text: &str) -> Self {
        Self::Integer(digit_groups(text).collect())
    }

    /// The runs of digits in `text`, each as a number. They lose their leading zeros, because the
    /// list `1, 000` would be ambiguous again.
    pub(super) fn list(text: &str) -> Self {
        /// More items than a message has room for.
        const MAX_ITEMS: usize = 20;
        let items = digit_groups(text).take(MAX_ITEMS).map(|group| {
            let zeros = group.len() - group.trim_start_matches('0').len();
            &group[zeros.min(group.len() - 1)..]
        });
        Self::List(items.collect::<Vec<_>>().join(", "))
    }

    /// The decimal fraction with these digits before and after its mark.
    pub(super) fn decimal(whole: &str, fraction: &str) -> Self {
        match fraction.trim_end_matches('0') {
            "" => Self::Decimal(whole.to_owned()),
            fraction => Self::Decimal(format!("{whole}.{fraction}")),
        }
    }

    fn describe(&self, context: Context) -> String {
        match (self, context) {
            (Self::Integer(text), _) => format!("the number {}", quote(text)),
            (Self::Decimal(text), _) => format!("the decimal {}", quote(text)),
            (Self::NumberedItem(text), _) => format!("a numbered item {}", quote(text)),
            (Self::List(text), Context::List) => format!("the list {}", quote(text)),
            (Self::List(_), Context::SingleValue) => {
                "several numbers, but only one is taken here".to_owned()
            }
        }
    }
}

impl Flaw {
    /// The fault in `text`, which is the whole of the spelling.
    pub(super) fn in_text(self, text: &str, context: Context) -> Fault {
        let span = 0..text.len();
        match self {
            Self::NoNumber => Fault::expected(text, span, "a number"),
            Self::NotWhole => Fault::expected(text, span, "a whole number"),
            Self::TooLarge(error) => Fault::past_limit(span, error),
            Self::Ambiguous(readings) => {
                let readings: Vec<_> =
                    readings.iter().map(|reading| reading.describe(context)).collect();
                let cause = format!(
                    "{} is ambiguous: it may be {}; write the one that you mean",
                    quote(text),
                    readings.join(" or ")
                );
                Fault::new(span, cause)
            }
        }
    }
}

impl From<LimitError> for Flaw {
    fn from(error: LimitError) -> Self {
        Self::TooLarge(error)
    }
}

fn digit_groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit()).filter(|group| !group.is_empty())
}
