//! The one strict parser. It reads lines as boards exactly as a [`Style`] says, or fails.

use super::input::{HeldLine, Input, Parsed, SAMPLE};
use super::legend::Role::{self, Clue, Empty, Flag, Hidden, Mine};
use super::style::SizeForm::{self, Square, TwoLines};
use super::style::{Split::Packed, Style, has_content, size_line};
use super::{Legend, legend::spelled, moves::is_play};
use crate::util::text::{Line, quote};
use crate::{Cell, ParseError, Remedy, Size, counted, minesweeper::limits, util::grid::Grid};

/// Once no legend fits, symbols are gathered for the error until there are this many.
const LISTED_SYMBOLS: usize = 16;

#[derive(Default)]
pub(crate) struct RowReader {
    pub(crate) style: Style,
    /// The symbols that have been seen, with their roles.
    pub(crate) seen: Legend,
    /// The last row.
    pub(crate) row: Vec<Role>,
    pub(crate) board: Progress,
    /// The error at the first symbol that has no role, or cannot have the one that it was given.
    pub(super) unknown: Option<ParseError>,
}

/// What is known of the current board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The cells in a row, or 0 before that is known.
    pub(crate) width: usize,
    pub(crate) rows_read: usize,
    /// What its size line says. A height of 0 is UVa's `0 0`, which ends the input.
    pub(crate) height: Option<usize>,
    pub(super) mines: Option<u64>,
    /// Whether the sides came in the other order.
    pub(super) is_transposed: bool,
    /// The number that its rulers start from.
    first_number: usize,
    example: u64,
}

impl RowReader {
    /// Begins the next board, and reads what stands above its rows. False at the end of the input.
    pub(super) fn next_board(&mut self, input: &mut Input) -> Parsed<bool> {
        let Style { split, size_form, margins, filled_width, .. } = self.style;
        let fills = |text: &str| margins.has_fillers || size_form.is_some() && !text.contains('#');
        let is_skipped = |text: &str| split.is_blank(text) || fills(text) && !has_content(text);
        let Some(&HeldLine { example, .. }) = input.skip(is_skipped) else { return Ok(false) };
        self.board = Progress { width: filled_width.unwrap_or(0), example, ..Progress::default() };
        let forms = if size_form == Some(TwoLines) { [Some(Square); 2] } else { [size_form, None] };
        forms.into_iter().flatten().try_for_each(|form| self.read_size(input, form))?;
        if self.board.height == Some(0) {
            let further = input.skip(is_skipped).map(|line| line.expected("nothing after `0 0`"));
            return further.map_or(Ok(false), Err);
        }
        // A ruler leaves the corner free, and counts two or more columns from 0 or from 1.
        if let Some(line) = margins.has_rulers.then(|| input.skip(is_skipped)).flatten() {
            let rest = line.text.trim_start_matches('"').strip_prefix([' ', '\t', ',', ';']);
            let numbers = rest.unwrap_or_default().trim_matches(' ');
            let counts_from = |start: &usize| split.cells(numbers).zip(*start..).all(shows_number);
            let start = (0..=1).find(counts_from).filter(|_| numbers.trim_ascii().len() > 1);
            self.board.first_number = start.ok_or_else(|| misfit(line))?;
            self.fit_width(split.cells(numbers).count());
            input.next += 1;
        }
        Ok(true)
    }

    /// Reads the next row of the board into `self.row`. False after the last.
    pub(super) fn next_row(&mut self, input: &mut Input) -> Parsed<bool> {
        let Style { split, is_double_spaced, filled_width, margins, .. } = self.style;
        let Progress { height, rows_read, example, .. } = self.board;
        if height == Some(rows_read) {
            return Ok(false);
        }
        // Under a size line, an empty line is a row if rows are filled up. Where a space is a cell, it
        // may be a row that has lost its spaces, so it must not end the board in silence.
        let is_filler = |text: &str| margins.has_fillers && !has_content(text);
        // A fence, or a spreadsheet's empty row, counts as a blank line. A lone `#` is a comment.
        let is_gap = |text: &str| split.is_blank(text) || is_filler(text) && !text.contains('#');
        let is_blank = |text: &str| is_gap(text) && filled_width.and(height).is_none();
        let has_fixed_gap = is_double_spaced || split.has_space_cells() && input.can_wait;
        let skips_blanks = has_fixed_gap || height.is_some() && (input.can_wait || rows_read == 0);
        let start = input.next;
        input.skip(|text| if is_blank(text) { skips_blanks } else { is_filler(text) });
        // A move ends a position, and UVa's `0 0` a field that lacks rows. Neither may end a field
        // otherwise, since the next field would then start at that same line, for ever.
        let is_last = |text| text == "0 0" && split == Packed && height.is_some();
        let is_end = |text| is_blank(text) || is_last(text) || !input.is_field && is_play(text);
        let line = input.held.get(input.next);
        let Some(line) = line.filter(|line| line.example == example && !is_end(&line.text)) else {
            let Some(height) = height.filter(|_| !input.is_sample()) else { return Ok(false) };
            let row = format!("row {} of the {height} that the size line gives", rows_read + 1);
            return Err(line.map_or(input.text.ended(&row), |line| line.expected(&row)));
        };
        if has_fixed_gap && rows_read > 0 && (input.next > start) != is_double_spaced {
            return Err(line.expected("the same gap as between the rows above, and no blank row"));
        }
        self.read_row(line, input)?;
        input.next += 1;
        Ok(true)
    }

    /// Reads all the rows of the board, and checks what needs them all. In a field, every clue must be
    /// right, and then becomes an empty cell. In a position, a symbol that is only presumed to be a zero
    /// must touch nothing that a zero would have opened.
    pub(super) fn whole_board(&mut self, input: &mut Input) -> Parsed<Grid<Role>> {
        let (mut cells, mut rows) = (vec![], vec![]);
        // Past an unknown symbol, rows are read only for the error's list, so none is waited for.
        while (self.unknown.is_none() || input.next < input.held.len()) && self.next_row(input)? {
            cells.append(&mut self.row);
            rows.push(input.next - 1);
            // A sample may be of a field that is too large to hold. Its bytes bound its cells, unless
            // its rows are filled up.
            let is_bounded = input.max_bytes < usize::MAX && self.style.filled_width.is_none();
            let area = if is_bounded { 0 } else { cells.len() };
            input.held[input.next - 1].within(limits::BOARD.check(area))?;
        }
        if cells.is_empty() && !input.is_sample() {
            return Err(misfit(&input.held[input.next.min(input.held.len() - 1)]));
        }
        let board = Grid::from_vec(Size { width: self.board.width, height: rows.len() }, cells);
        let (is_field, given) = (input.is_field, &input.options.legend);
        let is_stated = |zero| zero == "0" || zero != " " && given.role(zero).is_some();
        let is_presumed = !self.seen.symbol(Clue(0)).is_none_or(is_stated);
        // The last row of a sample has mines below it that are not read.
        let known_rows = rows.len().saturating_sub(input.is_sample().into());
        let checked = if is_field || is_presumed { known_rows * self.board.width } else { 0 };
        for (cell, &role) in board.iter().take(checked) {
            let is_checked = matches!(role, Clue(clue) if is_field || clue == 0);
            if is_checked && role != Clue(around(&board, cell, &[Mine, Hidden, Flag])) {
                let cause = format!("the cell {cell} is no clue that fits its neighbours");
                self.unknown.get_or_insert(input.held[rows[cell.y]].error(cause));
                break;
            }
        }
        Ok(board.map(|&role| if is_field && role != Mine { Empty } else { role }))
    }

    /// The `outcome` of reading, unless a symbol was unknown. That error lists the symbols and gives
    /// the form of a legend, but no guess at which symbol has which role.
    #[inline]
    pub(super) fn or_unknown_symbol<T>(&mut self, outcome: Parsed<T>, is_field: bool) -> Parsed<T> {
        let Some(error) = self.unknown.take() else { return outcome };
        let listed: Vec<String> = self.seen.0.iter().map(|seen| quote(spelled(&seen.1))).collect();
        let error = error.adding(&format!(", and no legend fits the symbols {}", listed.join(" ")));
        let roles = if is_field { "mine=SYMBOL,empty" } else { "hidden=SYMBOL,flag=SYMBOL,zero" };
        Err(error.with_remedy(Remedy::Legend(format!("{roles}=SYMBOL"))))
    }

    fn read_size(&mut self, input: &mut Input, form: SizeForm) -> Parsed<()> {
        let Some(line) = input.skip(|text| !has_content(text)) else { return Ok(()) };
        let found = size_line(&line.text).filter(|&(own, ..)| own == form);
        let expected = || line.expected("a size line, or no more rows than the last one gives");
        let (_, size, mines) = found.ok_or_else(expected)?;
        line.within(limits::BOARD.check(mines.map_or(0, |_| size.area())))?;
        let height = self.board.height.or(Some(size.height));
        self.board = Progress { width: size.width, height, mines, ..self.board };
        input.next += 1;
        Ok(())
    }

    fn read_row(&mut self, held: &HeldLine, input: &Input) -> Parsed<()> {
        let Style { split, margins, filled_width, .. } = self.style;
        let (line, [left, right]) = (held.line(), margins.ends);
        let end = line.text.len().saturating_sub(right);
        let is_bare = |_: &_| !has_content(&line.text[..left]) && !has_content(&line.text[end..]);
        // While styles are compared, this error has no line number, and so is the last to be reported.
        let place = if input.held.len() > 1 { Line::alone(line.text) } else { line };
        let no_margin = || place.expected(line.text, "a row with empty ends, like those above it");
        let inside = line.text.get(left..end).filter(is_bare).ok_or_else(no_margin)?;
        let mut cells = split.cells(inside);
        let number = self.board.first_number + self.board.rows_read;
        if margins.has_rulers && !cells.next().is_some_and(|cell| shows_number((cell, number))) {
            return Err(held.expected(&format!("a row with the number {number}")));
        }
        self.row.clear();
        cells.try_for_each(|cell| self.push_cell(line, cell, input))?;
        let filled_width = filled_width.map_or(0, |_| self.board.width);
        held.within(limits::WIDTH.check(self.row.len()).and(limits::BOARD.check(filled_width)))?;
        while self.row.len() < filled_width {
            self.push_cell(Line::alone(" "), " ", input)?;
        }
        self.fit_width(self.row.len());
        self.board.rows_read += 1;
        let Progress { width, height, .. } = self.board;
        if self.row.len() != width {
            let found = format!("found a ragged row of {}", counted(self.row.len(), "cell"));
            let source = height.map_or("first row", |_| "size line");
            let place = split.cells(inside).nth(width).unwrap_or(line.end());
            return Err(line.error(place, format!("{found}, expected {width} as in the {source}")));
        }
        Ok(())
    }

    #[inline(always)]
    fn push_cell(&mut self, line: Line, cell: &str, input: &Input) -> Parsed<()> {
        let symbol = if cell.is_empty() { "\t" } else { cell };
        // Comparing the first bytes spares most cells a call.
        let is_same = |own: &str| own.as_bytes()[0] == symbol.as_bytes()[0] && own == symbol;
        if let Some(&(role, _)) = self.seen.0.iter().find(|seen| is_same(&seen.1)) {
            self.row.push(role);
            return Ok(());
        } else if cell == "\t" || cell == " " && self.style.split == Packed {
            return Err(line.expected(cell, "a cell; a board's rows are all packed or all spaced"));
        }
        let role = input.options.legend.role_of_new(symbol, self.style.known, &self.seen);
        if role.is_none() && self.unknown.is_none() {
            self.unknown = Some(line.error(cell, format!("found {}", quote(spelled(symbol)))));
        }
        // An unknown symbol is given any role, so that the error can list those after it too.
        // A quick sample needs no list, since a whole one is tried if it fails.
        let may_list = self.seen.0.len() < LISTED_SYMBOLS && input.max_bytes >= SAMPLE;
        let role = role.or(may_list.then_some(Empty)).ok_or_else(|| line.error(cell, "no role"))?;
        self.seen.0.push((role, symbol.to_owned()));
        self.row.push(role);
        Ok(())
    }

    /// The ruler or the first row settles the `width`. Without a size line that is all. Under one whose
    /// first number equals it, the sides came in the other order, and are swapped.
    fn fit_width(&mut self, width: usize) {
        let board = &mut self.board;
        if board.rows_read == 0 && board.height.map_or(board.width == 0, |other| other == width) {
            board.is_transposed = board.width != width;
            (board.width, board.height) = (width, board.height.and(Some(board.width)));
        }
    }
}

/// The error of a style that was only worth a try. It stands at the line's start, so that any other
/// error on that line is further on.
pub(super) fn misfit(held: &HeldLine) -> ParseError {
    held.line().expected(&held.text, "a row of a board")
}

/// How many neighbours of `cell` have one of these `roles`.
pub(super) fn around(board: &Grid<Role>, cell: Cell, roles: &[Role]) -> u8 {
    board.size().neighbours(cell).filter(|&near| roles.contains(&board[near])).count() as u8
}

/// Whether a ruler's `cell` shows this `number`, or its last digit.
fn shows_number((cell, number): (&str, usize)) -> bool {
    cell.trim_ascii().parse().is_ok_and(|shown: usize| shown == number || shown == number % 10)
}
