//! Replacing each empty cell of a minefield by the number of mines around it, as a stream.
//!
//! ```text
//! detect ─ layout ─┬─ row       any line, checked cell by cell  ─┬─ window ─ sink
//!                  └─ template  lines like the last, in vectors ─┘
//! ```
//!
//! Both readers turn text into *marks*, one byte for each byte of the answer, and the window turns
//! marks into clues. Neither the template nor the window knows where a row ends except by the
//! marks, so many narrow rows are worked as fast as one wide one.

mod detect;
mod fields;
mod layout;
mod row;
mod sink;
mod template;
mod uva;
mod window;

use std::io::{Read, Write};

pub use sink::{Sink, TextSink};

use self::fields::Reader;
use super::Format;
use crate::error::Result;
use crate::monitor::{Monitor, Silent};
use crate::util::text::{Syntax, Text, is_caption};

const SYMBOLS: &str = "x*.#";
const SYNTAX: Syntax = Syntax {
    expected: "a row of a minefield",
    symbols: SYMBOLS,
    is_title: |line| is_caption(line, SYMBOLS),
};

/// Annotates every field in `input`, and answers in the layout that it was given. Without a
/// `format`, that is detected from the first MiB. Memory depends on the width alone, and an input
/// under 1 MiB writes nothing if it has an error.
pub fn annotate(
    input: impl Read,
    mut output: impl Write,
    format: Option<Format>,
    monitor: &dyn Monitor,
) -> Result<()> {
    let mut sink = TextSink::new(&mut output);
    annotate_to(input, &mut sink, format, monitor)?;
    sink.finish()
}

/// [`annotate`], for a caller that presents the fields itself.
pub fn annotate_to(
    mut input: impl Read,
    sink: &mut dyn Sink,
    format: Option<Format>,
    monitor: &dyn Monitor,
) -> Result<()> {
    let mut text = Text::new(&mut input as &mut dyn Read, &SYNTAX, monitor);
    let (layout, doubt) = detect::layout(text.raw(), format)?;
    let head = text.raw().peek(detect::SAMPLE)?;
    if head.len() < detect::SAMPLE {
        if head.trim_ascii().is_empty() {
            return sink.blanks(head);
        }
        // A dry run finds any error before the first byte is out.
        let mut whole = head;
        let whole = Text::new(&mut whole as &mut dyn Read, &SYNTAX, &Silent);
        Reader::new(layout, &mut (), &Silent).read(whole)?;
    }
    if let Some(doubt) = doubt {
        monitor.note(&doubt);
    }
    Reader::new(layout, sink, monitor).read(text)
}

type Input<'a, 'm> = Text<'m, &'a mut dyn Read>;
