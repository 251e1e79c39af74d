//! The rule by which every board is read.
//!
//! A style *fits* if it cuts the text into rectangles of the sizes given, and a legend knows every
//! symbol. Each fit is a *reading*. A reading is *sound* if it could be a real board, and only the
//! sound ones count, if there are any. If those agree, that is the board. If they differ, it is an
//! error that shows how. If nothing fits, the error is that of the style that got furthest.
//!
//! ```text
//! 3 3 1       As a row, the 3 in the corner has no hidden cell beside it. That reading is
//! 0 1 H       not sound, so the line is a size: 3 rows, 3 columns, 1 mine.
//! 0 1 H
//! 0 1 H
//! ```
//!
//! Nothing is scored, so no text is misread because another reading was a little likelier.

use super::input::{HeldLine, Input, Parsed};
use super::legend::Role::{self, Clue, Empty, Flag, Hidden, Mine};
use super::rows::{RowReader, around, misfit};
use super::style::{self, SPLITS, SizeForm, Spacing, Split, Style, has_content, size_line};
use super::{Format, legend::POSITION_LEGENDS, style::Spacing::Uneven};
use crate::{ParseError, Remedy, Size, util::grid::Grid};

/// The boards that one style makes of a text.
pub(super) struct Reading {
    pub(super) reader: RowReader,
    pub(super) boards: Vec<Grid<Role>>,
    /// The index of the line after it.
    end: usize,
    spacing: Spacing,
}

/// Reads the lines from the first that is held: all of them as fields, or the first position. The
/// cursor is left after what was read.
pub(super) fn choose(input: &mut Input) -> Parsed<Reading> {
    let first = input.held.iter().find(|line| has_content(&line.text));
    let first = first.unwrap_or(&input.held[0]).clone();
    let stated = size_line(&first.text).map(|(form, ..)| form);
    let is_wxhxm = stated.is_some() && first.text.contains('x');
    let (mut readings, mut misfits) = (Vec::<Reading>::new(), vec![]);
    for size_form in style::size_forms(stated, input.options.format) {
        // `H` is in no legend with `x`, so under `WxHxM` most positions need no second try.
        let has_h = readings.iter().any(|reading| reading.reader.seen.has('H'));
        for split in SPLITS.into_iter().filter(|_| !(is_wxhxm && has_h)) {
            for style in (Style { size_form, split, ..Style::default() }).variants(input) {
                if readings.iter().all(|reading| reading.still_allows(style, input.is_field)) {
                    match Reading::new(style, input) {
                        Ok(reading) => readings.extend(reading),
                        Err(error) if error.limit().is_some() && is_wxhxm => return Err(error),
                        Err(error) => misfits.push(error),
                    }
                }
            }
        }
    }
    // `3x2x1` is a row, with `x` for a hidden cell, only if that is sound.
    readings.retain(|reading| !is_wxhxm || reading.has_heading() || reading.is_sound());
    if readings.len() > 1 && readings.iter().any(Reading::is_sound) {
        readings.retain(Reading::is_sound);
    }
    // A reading that stops where another goes on has left rows over, unless a size line is next.
    input.next = readings.iter().map(|reading| reading.end).max().unwrap_or(0);
    readings.retain(|one| one.end == input.next || size_line(&input.held[one.end].text).is_some());
    readings.dedup_by(|a, b| a.boards == b.boards && a.reader.board.mines == b.reader.board.mines);
    if readings.len() > 1 {
        return Err(ambiguity(&readings, &first, input.is_field));
    }
    let furthest = misfits.into_iter().rev().max_by_key(|error| (error.line(), error.column()));
    let reading = readings.pop().ok_or_else(|| furthest.unwrap_or_else(|| misfit(&first)))?;
    let row = reading.reader.style.rows(&input.held).iter().find(|row| has_content(&row.text));
    input.text.refuse_title_like(row.map_or("", |row| &row.text)).map(|()| reading)
}

impl Reading {
    /// Reads the lines in this `style`. `None` if it fits, but is no reading by the rules below.
    fn new(style: Style, input: &mut Input) -> Parsed<Option<Self>> {
        let (mut reader, mut boards) = (RowReader { style, ..RowReader::default() }, vec![]);
        input.next = 0;
        while (input.is_field || boards.is_empty()) && reader.next_board(input)? {
            let board = reader.whole_board(input);
            boards.push(reader.or_unknown_symbol(board, input.is_field)?);
        }
        // A co-process may send no more than its size line promised.
        if style.size_form.is_some() && !input.can_wait {
            input.max_bytes = 0;
        }
        let (seen, format, end) = (&reader.seen, input.options.format, input.next);
        // The blank lines that ended a position count too, since they may be rows.
        let blanks = input.held[end..].iter().take_while(|line| line.text.trim_ascii().is_empty());
        let spacing = style::spacing(style.rows(&input.held[..end + blanks.count()]));
        // A filler may be a row, or a damaged one, where its characters are symbols.
        let drops_cells = style.margins.has_fillers && "#~ ".chars().any(|c| seen.has(c));
        let is_reading = if !input.is_field {
            // Without a hidden cell, only the first legend reads a position.
            let is_first_legend = style.known == POSITION_LEGENDS[0];
            !boards.is_empty() && (is_first_legend || seen.symbol(Hidden).is_some())
        } else if let [(role, symbol)] = &seen.0[..] {
            // `*` alone is empty when it is separated, and else a mine. One column shows neither, so
            // it is what `generate` writes, unless it is under a judge's size line. Uneven spaces
            // around one symbol are a garden's, even if that is ragged.
            let is_column = reader.board.width == 1 && format.is_none();
            let is_spaced = style.split.format() == Format::Spaced;
            let is_empty = if is_column { style.size_form.is_none() } else { is_spaced };
            let is_given = symbol != "*" || !input.options.legend.0.is_empty();
            (is_given || is_empty == (*role == Empty)) && (spacing < Uneven || format.is_some())
        } else {
            !boards.is_empty() || reader.board.height == Some(0)
        };
        Ok((is_reading && !drops_cells).then_some(Self { reader, boards, end, spacing }))
    }

    pub(super) fn size(&self) -> Size {
        self.boards.first().map_or(Size { width: 0, height: 0 }, Grid::size)
    }

    /// Whether it could be a real board: a field has both a mine and an empty cell, and in a position
    /// each clue can be met by its own neighbours. So could `* * * ` be, though it is a garden too.
    pub(super) fn is_sound(&self) -> bool {
        let has = |role| self.boards.iter().any(|board| board.values().contains(&role));
        let range = |board, at| around(board, at, &[Flag])..=around(board, at, &[Flag, Hidden]);
        let is_met = |board, at, role| !matches!(role, Clue(n) if !range(board, at).contains(&n));
        let are_met = |board| Grid::iter(board).all(|(at, &role)| is_met(board, at, role));
        let is_spaced = self.reader.style.split == Split::Spaced && self.size().width > 1;
        // A position has neither mines nor empty cells, so it passes this too.
        let is_mixed = has(Mine) == has(Empty) || is_spaced && self.spacing == Spacing::Trailing;
        is_mixed && self.boards.iter().all(are_met)
    }

    /// The format of these fields. Other judges share UVa's size line, but have one field, no `0 0`,
    /// and other symbols.
    pub(super) fn format(&self) -> Format {
        let RowReader { style, seen, board, .. } = &self.reader;
        let has_symbols = seen.has('*') && seen.0.len() == 1 + usize::from(seen.has('.'));
        let has_several = self.boards.len() > 1 || board.height == Some(0);
        let is_uva = has_symbols && !board.is_transposed || has_several;
        let has_form = style.size_form == Some(SizeForm::Sides) && style.split == Split::Packed;
        if has_form && is_uva { Format::Uva } else { style.split.format() }
    }

    fn has_heading(&self) -> bool {
        self.reader.style.size_form.is_some() || self.reader.style.margins.has_rulers
    }

    /// Whether the `other` style is still worth trying, now that there is this reading.
    ///
    /// Margins are dropped, and rows filled up, only if the rows do not fit as they are. Spaces are no
    /// cells in even rows that have been read without that. In a field, spaces at the ends of the rows
    /// may be cells even so.
    fn still_allows(&self, other: Style, is_field: bool) -> bool {
        let own = self.reader.style;
        let even = if is_field { Spacing::Bare } else { Spacing::Indented };
        let adds_cells = other.split.has_space_cells() && !own.split.has_space_cells();
        let bends = |style: Style| (style.margins, style.filled_width);
        let bends_more = other.split == own.split && bends(other) != bends(own);
        // No other legend has `H`, and trying them would double the time for a position.
        let is_in_vain = other.known != own.known && self.reader.seen.has('H');
        let is_excess = adds_cells && self.spacing <= even || bends_more || is_in_vain;
        !is_excess || other.size_form != own.size_form || other.margins.has_rulers
    }
}

/// The error that shows how the `readings` differ, and what picks each.
fn ambiguity(readings: &[Reading], first: &HeldLine, is_field: bool) -> ParseError {
    let find = |has_heading| readings.iter().find(|one| one.has_heading() == has_heading);
    if let (Some(as_row), Some(other)) = (find(false), find(true)) {
        let Size { width, height } = as_row.size();
        let rewritten = |mines| format!("write it as `{}x{mines}`", other.size());
        let advice = other.reader.board.mines.map_or("take it out".into(), rewritten);
        return first.error(format!(
            "this is ambiguous: if it is a size line or a ruler, {advice}; if it is a row of \
             clues, put the size line `{height} {width}` above it"
        ));
    }
    let describe = |one: &Reading| format!("{} with `{}`", one.size(), one.reader.seen);
    let ways = readings.iter().map(describe).collect::<Vec<_>>().join(", or ");
    let format = |one: &Reading| one.reader.style.split.format();
    let is_by_format = format(&readings[0]) != format(&readings[1]);
    let remedy = |one: &Reading| match &one.reader.seen {
        _ if is_field && is_by_format => Remedy::Format(format(one).to_string()),
        seen if is_field || seen.symbol(Clue(0)).is_some() => Remedy::Legend(seen.to_string()),
        seen => Remedy::Legend(format!("{seen},zero=0")),
    };
    let error = first.error(format!("this board is ambiguous: it may be {ways}"));
    // No flag picks `N` or `ROWS` above `COLS`.
    if readings[0].reader.style.size_form != readings[1].reader.style.size_form {
        return error.adding("; write its size on one line, as `ROWS COLS`");
    }
    readings.iter().map(remedy).fold(error, ParseError::with_remedy)
}
