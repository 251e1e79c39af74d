//! Applying one layout to lines, one at a time.
//!
//! The same cutter that cut the first MiB of a long field goes on with the rest, so every line gets
//! the same checks wherever it stands.

use super::layout::{Gaps, LineUse};
use super::ruler::{self, Labels, TopRuler};
use super::{
    Extent, Layout, Separator, SizeForm, SizeLine, Symbols, frame, has_blank, is_filler,
    is_separator,
};
use crate::error::ParseError;
use crate::explanation::counted;
use crate::minesweeper::formats::blocks::{InputLine, LineKind};
use crate::minesweeper::limits;
use crate::util::grid::Size;

/// A damaged row stands next to the other rows, so only this many lines above a board are kept.
const LINES_KEPT_ABOVE: usize = 16;

/// Cuts lines into cells exactly as its layout says, or fails.
#[derive(Clone)]
pub struct Cutter {
    layout: Layout,
    symbols: Symbols,
    expecting: Expecting,
    /// The board that is being cut, or else the last one.
    board: Board,
    boards_begun: u64,
    /// What the last line of text was taken for.
    last_use: LineUse,
    /// Whether a blank line has come since the last row.
    is_below_gap: bool,
    /// The lines that have been passed over since the last row, or since the start.
    above: Vec<InputLine>,
    passed_over: Vec<PassedOver>,
    first_commented_row: Option<InputLine>,
    /// The line number of the last comment or title, to be mentioned if a row turns out to be
    /// missing.
    last_comment: Option<u64>,
}

/// What [`Cutter::cut_line`] found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// A line that is no row.
    Other,
    FirstRow,
    NextRow,
}

/// A line that was not taken as a row, beside a board that has no size line. With no size line to
/// count the rows against, the line has to be checked in case it is a damaged row.
#[derive(Clone)]
pub struct PassedOver {
    pub line: InputLine,
    /// The number of cells in each row of that board.
    pub width: usize,
}

/// What the next line of content must be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expecting {
    /// The first line of a board, whatever the layout has there.
    Board,
    /// The `COLS` line of a size that is written on two lines.
    Width,
    Ruler,
    Row,
    /// No more content may come, since `0 0` has ended the input.
    Nothing,
}

/// What is known of one board.
#[derive(Clone, Default)]
struct Board {
    first_line: u64,
    /// What its size line says, with the sides swapped if the first row calls for that.
    size: Option<Size>,
    mines: Option<u64>,
    is_transposed: bool,
    /// The number of cells in a row, once that is known.
    width: Option<usize>,
    /// The ruler or the row that settled the width, unless the size line did.
    width_line: Option<InputLine>,
    rows: usize,
    top_labels: Option<Labels>,
    left_labels: Option<Labels>,
    follows_blank_line: bool,
}

impl Cutter {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            symbols: Symbols::default(),
            expecting: Expecting::Board,
            board: Board::default(),
            boards_begun: 0,
            last_use: LineUse::Blank,
            is_below_gap: false,
            above: vec![],
            passed_over: vec![],
            first_commented_row: None,
            last_comment: None,
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The number of cells in each row of the current board.
    pub fn width(&self) -> usize {
        self.board.width.unwrap_or(0)
    }

    /// The extent of the current board, with a height of 0 so far. In the table, the board starts
    /// at `first_cell` and `first_row`.
    pub fn extent(&self, first_cell: usize, first_row: usize) -> Extent {
        Extent {
            size: Size::new(self.width(), 0),
            mines: self.board.mines,
            line: self.board.first_line,
            first_cell,
            first_row,
            follows_blank_line: self.board.follows_blank_line,
            is_transposed: self.board.is_transposed,
        }
    }

    /// Whether a row of the current board may come next.
    pub fn expects_row(&self) -> bool {
        self.expecting == Expecting::Row
    }

    /// Whether the current board has rows, and may have more.
    pub fn is_among_rows(&self) -> bool {
        self.expecting == Expecting::Row && self.board.rows > 0
    }

    /// Whether `0 0` has ended the input.
    pub fn has_end_mark(&self) -> bool {
        self.expecting == Expecting::Nothing
    }

    /// The lines that were passed over, and must still be checked in case they are damaged rows.
    pub fn passed_over(&self) -> &[PassedOver] {
        &self.passed_over
    }

    /// Forgets the lines that were passed over, once they have been checked.
    pub fn clear_passed_over(&mut self) {
        self.passed_over.clear();
    }

    /// The first row that has a comment after it.
    pub fn first_commented_row(&self) -> Option<&InputLine> {
        self.first_commented_row.as_ref()
    }

    /// What the current board still lacks, in words, if it cannot end here.
    pub fn missing(&self) -> Option<String> {
        match (self.expecting, self.board.size) {
            (Expecting::Board | Expecting::Nothing, _) => None,
            (Expecting::Width, _) => Some("the number of columns".into()),
            (_, Some(size)) => {
                let row = self.board.rows + 1;
                Some(format!("row {row} of the {} that the size line gives", size.height))
            }
            (_, None) if self.board.rows == 0 => Some("a row below the ruler".into()),
            (_, None) => None,
        }
    }

    /// Adds to an `error` about a missing row that a line inside the board was taken as a comment,
    /// if one was. That line may be the missing row.
    pub fn mention_comment(&self, error: ParseError) -> ParseError {
        match self.last_comment {
            Some(line) if line > self.board.first_line => {
                error.adding(&format!(" (line {line} was taken as a comment)"))
            }
            _ => error,
        }
    }

    /// Takes the next `line`. If it is a row, the indices of its symbols are appended to `cells`.
    pub fn cut_line(&mut self, line: &InputLine, cells: &mut Vec<u8>) -> Result<Step, ParseError> {
        match line.kind() {
            LineKind::Text => return self.cut_text(line, cells),
            LineKind::Unreadable(error) => return Err(error.clone()),
            LineKind::Comment | LineKind::Title => {
                self.last_comment = Some(line.number());
                self.pass_over(line);
            }
            LineKind::InputLabel | LineKind::FieldHeading => {
                self.end_board(line)?;
                self.above.clear();
                self.is_below_gap = false;
            }
        }
        Ok(Step::Other)
    }

    /// A better error for a ragged second row, `line`, if the `next` line shows that the first row is
    /// the odd one out. Any other `error` comes back as it is.
    pub fn reconsider(
        &self,
        error: ParseError,
        line: &InputLine,
        next: Option<&InputLine>,
    ) -> ParseError {
        let width_of = |line: &InputLine| self.layout.rough_cells(line.text()).count();
        let (Some(first), Some(next)) = (&self.board.width_line, next) else { return error };
        let width = width_of(line);
        let is_second_row = self.board.rows == 1 && self.board.top_labels.is_none();
        if is_second_row && next.is_text() && width != self.width() && width == width_of(next) {
            return self.ragged(first, self.width(), width, &format!("line {}", line.number()));
        }
        error
    }

    /// How many more rows a fast path may take without showing them to the cutter.
    pub fn rows_open_to_fast_path(&self) -> usize {
        let is_plain = self.layout.has_bare_rows() && self.layout.gaps != Gaps::AfterEveryRow;
        if !is_plain || self.expecting != Expecting::Row || self.is_below_gap {
            return 0;
        }
        self.board.size.map_or(usize::MAX, |size| size.height - self.board.rows)
    }

    /// Counts `rows` that a fast path has taken.
    pub fn count_rows(&mut self, rows: usize) {
        self.board.rows += rows;
        if self.board.size.is_some_and(|size| size.height == self.board.rows) {
            self.expecting = Expecting::Board;
        }
    }

    /// Whether a fast path may take the next line, provided that the line is `ROWS COLS`.
    pub fn expects_sides(&self) -> bool {
        let has_sides = self.layout.size_form == Some(SizeForm::Sides);
        has_sides && self.expecting == Expecting::Board && self.layout.has_bare_rows()
    }

    /// Begins a board of this `size`, whose size line a fast path has taken.
    pub fn begin_sized_board(&mut self, size: Size, line: u64) {
        self.begin_board(line);
        self.board.size = Some(size);
        self.board.width = Some(size.width);
        self.expecting = Expecting::Row;
    }

    fn cut_text(&mut self, line: &InputLine, cells: &mut Vec<u8>) -> Result<Step, ParseError> {
        let line_use = self.use_of(line.text());
        let previous_use = std::mem::replace(&mut self.last_use, line_use);
        match line_use {
            _ if self.is_short_markdown_rule(line.text()) => {}
            LineUse::Content => return self.cut_content(line, cells),
            LineUse::Blank => self.take_gap(),
            LineUse::Filler if line.text().trim_ascii() == "#" => self.pass_over(line),
            LineUse::Filler => {
                self.pass_over(line);
                self.take_gap();
            }
            LineUse::Rule if self.has_side_of_row(line.text()) => self.pass_over(line),
            // Two rules in a row are the bottom of one frame and the top of the next.
            LineUse::Rule if previous_use == LineUse::Rule => self.take_gap(),
            LineUse::Rule => {}
        }
        Ok(Step::Other)
    }

    /// Whether `text` is a rule such as `|-|-|` right below a heading such as `| A | B |`. A row of
    /// hidden cells would have spaces around its cells, as the heading does.
    fn is_short_markdown_rule(&self, text: &str) -> bool {
        let is_padded = |text: &str| text.trim_ascii().contains(' ');
        let is_padded_above = |ruler: &InputLine| is_padded(ruler.text());
        self.layout.separator == Separator::Bars
            && self.board.rows == 0
            && self.board.width_line.as_ref().is_some_and(is_padded_above)
            && frame::may_be_rule(text)
            && !is_padded(text)
    }

    /// Whether a `rule` starts or ends with a bar as the rows do, and so may be a damaged row. If
    /// the rows have labels at the left, a real rule may end in a bar, so that end does not count.
    fn has_side_of_row(&self, rule: &str) -> bool {
        let rule = rule.trim_ascii();
        rule.starts_with(frame::is_bar)
            || (rule.ends_with(frame::is_bar) && !self.layout.rulers.has_left())
    }

    /// Whether a lone `#` at this place is a row, since the board has that symbol or one column.
    fn takes_hash_for_row(&self) -> bool {
        let has_hash = self.symbols.texts().iter().any(|symbol| symbol == "#");
        let is_column = self.board.size.is_some_and(|size| size.width == 1);
        self.expects_row() && !self.is_below_gap && (has_hash || is_column)
    }

    /// What a line of `text` is, at this place in a board.
    fn use_of(&self, text: &str) -> LineUse {
        let expects_size_line = self.layout.size_form.is_some() && self.expecting != Expecting::Row;
        if expects_size_line && text.chars().all(is_separator) {
            return LineUse::Blank;
        }
        if expects_size_line && self.boards_begun == 0 && is_filler(text) {
            return LineUse::Filler;
        }
        // An editor may have trimmed a row of blanks to nothing. The size line still gives its
        // width.
        if self.layout.filled_width.and(self.board.size).is_some() && text.is_empty() {
            return LineUse::Content;
        }
        if text == "#" && self.takes_hash_for_row() {
            return LineUse::Content;
        }
        let is_too_narrow = self.is_among_rows() && self.width() > 1;
        if text == "#" && is_too_narrow && self.layout.filled_width.is_none() {
            return LineUse::Filler;
        }
        self.layout.line_use(text)
    }

    fn take_gap(&mut self) {
        self.is_below_gap = true;
        if self.is_among_rows() && self.board.size.is_none() && self.layout.gaps == Gaps::EndBoard {
            self.expecting = Expecting::Board;
        }
    }

    /// Keeps a `line` that is no row, so that it can be checked against the boards on both sides.
    fn pass_over(&mut self, line: &InputLine) {
        // A size line shows by itself whether a row is missing.
        if self.layout.size_form.is_some() {
            return;
        }
        if let Some(width) = self.board.width {
            self.passed_over.push(PassedOver { line: line.clone(), width });
        }
        if self.above.len() == LINES_KEPT_ABOVE {
            self.above.remove(0);
        }
        self.above.push(line.clone());
    }

    fn end_board(&mut self, next: &InputLine) -> Result<(), ParseError> {
        if let Some(missing) = self.missing() {
            return Err(next.expected(&missing));
        }
        self.expecting = Expecting::Board;
        Ok(())
    }

    fn begin_board(&mut self, first_line: u64) {
        let is_unsized = self.layout.size_form.is_none();
        let follows_blank_line = is_unsized && self.is_below_gap && self.boards_begun > 0;
        self.board = Board { first_line, follows_blank_line, ..Board::default() };
        self.boards_begun += 1;
        self.is_below_gap = false;
    }

    fn cut_content(&mut self, line: &InputLine, cells: &mut Vec<u8>) -> Result<Step, ParseError> {
        if self.expecting == Expecting::Board {
            self.begin_board(line.number());
            match self.layout.size_form {
                Some(form) => return self.take_size_line(line, form).map(|()| Step::Other),
                None => self.expecting = self.below_size_line(),
            }
        }
        match self.expecting {
            Expecting::Board | Expecting::Nothing => Err(line.expected("nothing after `0 0`")),
            Expecting::Width => self.take_size_line(line, SizeForm::TwoLines).map(|()| Step::Other),
            Expecting::Ruler => self.take_ruler(line).map(|()| Step::Other),
            Expecting::Row => self.take_row(line, cells),
        }
    }

    fn below_size_line(&self) -> Expecting {
        if self.layout.rulers.has_top() { Expecting::Ruler } else { Expecting::Row }
    }

    fn take_size_line(&mut self, line: &InputLine, form: SizeForm) -> Result<(), ParseError> {
        let size_line = SizeLine::parse(line.text()).filter(|found| form.allows(found.form()));
        let Some(size_line) = size_line else {
            return Err(line.expected("a size line, or no more rows than the last one gives"));
        };
        let size = size_line.size();
        if size_line.mines().is_some() {
            limits::BOARD.check(size.area()).map_err(|limit| line.past_limit(limit))?;
        }
        let height = self.board.size.map_or(size.height, |first_line| first_line.height);
        self.expecting = match self.board.size {
            _ if size_line.is_end_mark() => Expecting::Nothing,
            None if form == SizeForm::TwoLines => Expecting::Width,
            _ => self.below_size_line(),
        };
        self.board.size = Some(Size::new(size.width, height));
        self.board.width = Some(size.width);
        self.board.mines = size_line.mines();
        Ok(())
    }

    fn take_ruler(&mut self, line: &InputLine) -> Result<(), ParseError> {
        let ruler = TopRuler::parse(line.text());
        let ruler = ruler.ok_or_else(|| line.expected("a ruler, as above the first board"))?;
        self.settle_width(ruler.width, line);
        if ruler.width != self.width() {
            let columns = counted(self.width(), "column");
            return Err(line.expected(&format!("a ruler of {columns}, as in the size line")));
        }
        self.board.top_labels = Some(ruler.labels);
        self.expecting = Expecting::Row;
        Ok(())
    }

    fn take_row(&mut self, line: &InputLine, cells: &mut Vec<u8>) -> Result<Step, ParseError> {
        self.check_gap(line)?;
        let is_title = |line: &&InputLine| matches!(line.kind(), LineKind::Title);
        if let Some(title) = self.above.iter().find(is_title).filter(|_| self.board.rows > 0) {
            return Err(title.expected("a row, since there are rows above it and below it"));
        }
        // Where blanks are cells, UVa's last line may be as wide as a row, but it is never one.
        if self.layout.separator == Separator::Columns
            && line.text() == "0 0"
            && let Some(error) = self.size_line_for_a_row(line)
        {
            return Err(error);
        }
        let row = self.inside(line)?;
        let start = cells.len();
        self.layout.separator.cut(row, &mut self.symbols, cells);
        limits::WIDTH.check(cells.len() - start).map_err(|limit| line.past_limit(limit))?;
        if let Some(widest) = self.layout.filled_width {
            let end = start.saturating_add(self.board.width.unwrap_or(widest));
            limits::BOARD.check(end).map_err(|limit| line.past_limit(limit))?;
            if cells.len() < end {
                cells.resize(end, self.symbols.index(" "));
            }
        }
        let width = cells.len() - start;
        let is_first = self.board.rows == 0;
        if is_first && self.board.top_labels.is_none() {
            self.settle_width(width, line);
        }
        if width != self.width() || width == 0 {
            return Err(self.wrong_width(line, width));
        }

        if is_first {
            let lines = self.above.drain(..);
            self.passed_over.extend(lines.map(|line| PassedOver { line, width }));
        }
        if line.has_comment() && self.first_commented_row.is_none() {
            self.first_commented_row = Some(line.clone());
        }
        self.above.clear();
        self.is_below_gap = false;
        self.count_rows(1);
        Ok(if is_first { Step::FirstRow } else { Step::NextRow })
    }

    /// Checks that the blank lines above the row `line`, or the lack of them, suit the layout.
    fn check_gap(&self, line: &InputLine) -> Result<(), ParseError> {
        // Under a size line, gaps are harmless. The exception is where blanks are cells, since an
        // empty line may then be a row whose blanks were trimmed.
        let is_counted = self.board.size.is_some() && !self.layout.separator.has_blank_cells();
        let needs_gap = self.layout.gaps == Gaps::AfterEveryRow;
        if self.board.rows == 0 || is_counted || self.is_below_gap == needs_gap {
            Ok(())
        } else if needs_gap {
            Err(line.expected("a blank line, as between the rows above"))
        } else {
            Err(line.error(
                "there is a gap above this row; take it out, or fill in the row that is missing",
            ))
        }
    }

    /// The part of the row `line` that holds its cells: without its label, bars and margins.
    fn inside<'a>(&mut self, line: &'a InputLine) -> Result<&'a str, ParseError> {
        let mut row = line.text();
        if self.layout.rulers.has_left() {
            row = self.after_label(line)?;
        }
        if let Some(frame) = self.layout.frame {
            row = frame.inside(row).ok_or_else(|| line.expected("a row inside the frame"))?;
        }
        let is_short = self.layout.filled_width.is_some() && row.trim_ascii().is_empty();
        match self.layout.margins.strip(row) {
            Some(inside) => row = inside,
            None if is_short => row = &row[..0],
            None => return Err(line.expected("a row with empty ends, like those above it")),
        }
        if self.layout.separator == Separator::Packed {
            let cells = row.trim_ascii();
            if has_blank(cells)
                && let Some(blank) = cells.find([' ', '\t'])
            {
                let expected = "a cell; a board's rows are all packed or all spaced";
                let error = || line.whole().expected(&cells[blank..=blank], expected);
                return Err(self.size_line_for_a_row(line).unwrap_or_else(error));
            }
        }
        Ok(row)
    }

    /// What follows the label at the left of the row `line`.
    fn after_label<'a>(&mut self, line: &'a InputLine) -> Result<&'a str, ParseError> {
        let at_label = line.text().trim_start_matches(|c| c == ' ' || c == '"' || frame::is_bar(c));
        let labels = self.board.left_labels.or_else(|| self.first_labels(at_label));
        let labels = labels
            .ok_or_else(|| line.expected("a row with the first number or letter of a ruler"))?;
        for labels in [labels, labels.shortened()] {
            let rest = at_label.strip_prefix(&labels.label(self.board.rows));
            if let Some(row) = rest.and_then(|rest| self.layout.after_label(rest)) {
                self.board.left_labels = Some(labels);
                return Ok(row);
            }
        }
        Err(line.expected(&format!("a row with the label {}", labels.label(self.board.rows))))
    }

    /// The kind of labels at the left, judged by the first `row`. If both rulers are numbers, they
    /// must start at the same number.
    fn first_labels(&self, row: &str) -> Option<Labels> {
        let left =
            Labels::starting_with(row.trim_start_matches(ruler::is_padding).chars().next()?)?;
        let is_allowed = match self.board.top_labels {
            Some(top) => top == left || top.are_letters() || left.are_letters(),
            None => left.are_letters(),
        };
        is_allowed.then_some(left)
    }

    /// Sets the board's width from `line`, which is the ruler or the first row. If a size line
    /// gives this `width` only as its height, its sides came in the other order, and are swapped.
    fn settle_width(&mut self, width: usize, line: &InputLine) {
        match self.board.size {
            Some(size) if size.width == width || size.height != width => return,
            Some(size) => {
                self.board.size = Some(size.transposed());
                self.board.is_transposed = true;
            }
            None => {}
        }
        self.board.width = Some(width);
        self.board.width_line = Some(line.clone());
    }

    /// The error for a `line` of `width` cells, which is not the width of the board.
    fn wrong_width(&self, line: &InputLine, width: usize) -> ParseError {
        if let Some(error) = self.size_line_for_a_row(line) {
            return error;
        }
        match (&self.board.width_line, self.board.size) {
            _ if self.width() == 0 => line.expected("a row with cells in it"),
            // The second row fits the size line as written, so the sides should not have been
            // swapped. It is the first row that is ragged.
            (Some(first), Some(size)) if self.board.rows == 1 && width == size.height => {
                self.ragged(first, self.width(), width, "the size line")
            }
            (Some(other), _) => {
                self.ragged(line, width, self.width(), &format!("line {}", other.number()))
            }
            (None, _) => self.ragged(line, width, self.width(), "the size line"),
        }
    }

    /// The error for a `line` that fails as a row, if it is the size line of the next board.
    fn size_line_for_a_row(&self, line: &InputLine) -> Option<ParseError> {
        let form = self
            .layout
            .size_form
            .filter(|&form| form != SizeForm::Square && form != SizeForm::TwoLines)?;
        SizeLine::parse(line.text()).filter(|found| form.allows(found.form()))?;
        Some(self.mention_comment(line.expected(&self.missing()?)))
    }

    /// The error for a `line` of `found` cells, where the `source` calls for `wanted`.
    fn ragged(&self, line: &InputLine, found: usize, wanted: usize, source: &str) -> ParseError {
        let text = line.text();
        let first_extra = self.layout.rough_cells(text).nth(wanted);
        let place = first_extra.unwrap_or(line.without_comment().end());
        let found = counted(found, "cell");
        line.whole().error(
            place,
            format!("found a ragged row of {found}, expected {wanted} as in {source}"),
        )
    }
}
