//! Where the block of one position ends.
//!
//! Another program may send a position and then wait for the answer. So the end of a position has
//! to be found without reading past it, and before its layout is known. The size line says how many
//! rows to wait for. A rough count of the cells in each row says which of its two numbers is the
//! height.

use super::source::Gathered;
use super::{Block, End, InputLine, LineKind, Source, syntax};
use crate::error::Result;
use crate::minesweeper::formats::cells::ruler::TopRuler;
use crate::minesweeper::formats::cells::{self, SizeForm, SizeLine, frame, is_filler, look_alike};
use crate::minesweeper::formats::moves::{is_move, is_outcome};
use crate::minesweeper::formats::tatham;
use crate::util::grid::Size;

/// How far past a position the input may be read before that position is handed over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookahead {
    /// Not at all, since its sender may be waiting for the answer. A blank line ends a position.
    None,
    /// As far as is needed. A blank line may then stand between the rows of one position.
    Any,
}

/// The next part of an input of positions.
pub enum PositionBlock {
    /// Rows of text.
    Rows(Block),
    /// One JSON array or object.
    Json(Block),
    GameId(InputLine),
    /// A line right below a position that does not start another position: words, or a horizontal
    /// rule.
    Remark(InputLine),
    /// A blank line or a label, after which a new position may start.
    Gap,
    /// The last line of a game, such as `won`.
    Outcome,
}

/// Cuts an input of positions into blocks.
pub struct PositionBlocks<'m> {
    source: Source<'m>,
    above: Above,
    /// The size line of the last position, if it had all its rows and no gap has come since.
    last_size_line: Option<InputLine>,
}

/// What stands above the next line, blank lines and moves aside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Nothing,
    Position,
    Outcome,
}

impl<'m> PositionBlocks<'m> {
    pub fn new(source: Source<'m>) -> Self {
        Self { source, above: Above::Nothing, last_size_line: None }
    }

    pub fn source(&self) -> &Source<'m> {
        &self.source
    }

    /// Reads the next part of the input.
    pub fn next_block(&mut self, lookahead: Lookahead) -> Result<Option<PositionBlock>> {
        // These may belong to the rows that follow: comments, titles, fillers and lines of blanks.
        let mut leading = Gathered::default();
        while let Some(line) = self.source.next_line()? {
            let text = line.text().trim_ascii();
            let is_gap = line.starts_board() || line.is_empty();
            let has_rows = || {
                leading.lines().last().is_some_and(is_row_of_fillers)
                    || (lookahead == Lookahead::None && is_hidden_board(leading.lines()))
            };
            if (is_gap || is_move(text) || is_outcome(text)) && has_rows() {
                self.source.put_back([line]);
                return self.read_rows(leading, lookahead).map(Some);
            }
            if line.starts_board() || (line.is_empty() && lookahead == Lookahead::None) {
                self.above = Above::Nothing;
                self.last_size_line = None;
                return Ok(Some(PositionBlock::Gap));
            }
            if is_outcome(text) {
                self.above = Above::Outcome;
                return Ok(Some(PositionBlock::Outcome));
            }
            if is_gap || is_move(text) || (self.above == Above::Outcome && is_score(text)) {
                continue;
            }
            if line.is_text() && syntax::starts_json(text) {
                self.above = Above::Nothing;
                return Ok(Some(PositionBlock::Json(self.source.read_json(line)?)));
            }
            if line.is_text() && tatham::is_id(text) {
                self.above = Above::Nothing;
                return Ok(Some(PositionBlock::GameId(line)));
            }
            if self.above == Above::Position && self.is_remark(&line) {
                return Ok(Some(PositionBlock::Remark(line)));
            }
            if has_content(&line) {
                self.source.put_back([line]);
                return self.read_rows(leading, lookahead).map(Some);
            }
            leading.push_within_limits(line)?;
        }
        let has_rows = leading.lines().iter().any(is_row_of_fillers)
            || (lookahead == Lookahead::None && is_hidden_board(leading.lines()));
        let is_all_there_is = self.above == Above::Nothing
            && leading.lines().iter().any(InputLine::is_visible)
            && leading.lines()[0].number == 1;
        Ok((has_rows || is_all_there_is)
            .then(|| PositionBlock::Rows(leading.into_block(End::Input))))
    }

    /// Adds the following lines to a `block` that ended too soon because its first line was
    /// mistaken for a size line.
    pub fn read_on(&mut self, block: Block, lookahead: Lookahead) -> Result<Block> {
        self.last_size_line = None;
        let mut gathered = Gathered::default();
        block.lines.into_iter().for_each(|line| gathered.push(line));
        self.gather(gathered, Rows::without_size_line(), lookahead)
    }

    fn read_rows(&mut self, leading: Gathered, lookahead: Lookahead) -> Result<PositionBlock> {
        self.above = Above::Position;
        Ok(PositionBlock::Rows(self.gather(leading, Rows::default(), lookahead)?))
    }

    /// Adds lines to those that are `gathered` until the position ends.
    fn gather(
        &mut self,
        mut gathered: Gathered,
        mut rows: Rows,
        lookahead: Lookahead,
    ) -> Result<Block> {
        while let Some(line) = self.source.next_line()? {
            if self.is_past_the_end(&line, gathered.lines(), &rows, lookahead) {
                self.source.put_back([line.clone()]);
                return Ok(gathered.into_block(End::Before(line)));
            }
            let is_closing_fence = closes_fence(gathered.lines(), &line);
            rows.add(&line, gathered.lines().len(), self.fills_rows());
            gathered.push_within_limits(line)?;
            let may_stop = lookahead == Lookahead::None || rows.has_mine_format_header();
            if may_stop && rows.are_complete(gathered.lines()) {
                self.last_size_line = rows.first.map(|first| gathered.lines()[first].clone());
                return Ok(gathered.into_block(End::LastRow));
            }
            if is_closing_fence && lookahead == Lookahead::None {
                self.above = Above::Nothing;
                return Ok(gathered.into_block(End::Fence));
            }
        }
        Ok(gathered.into_block(End::Input))
    }

    /// Whether `line` cannot be part of the position that has these `lines` so far.
    fn is_past_the_end(
        &self,
        line: &InputLine,
        lines: &[InputLine],
        rows: &Rows,
        lookahead: Lookahead,
    ) -> bool {
        if !line.is_text() {
            return line.starts_board();
        }
        let text = line.text().trim_ascii();
        if text.is_empty() {
            return lookahead == Lookahead::None && !self.may_be_row_of_blanks(line, lines, rows);
        }
        if is_move(text) || is_outcome(text) {
            return true;
        }
        if rows.first.is_none() {
            return false;
        }
        let is_remark = rows.may_be_complete() && self.source.syntax().has_word(text);
        // After a position with one row too many, that row is left over. The next position then
        // starts where the last size line is repeated.
        let repeats_size_line = rows.size_line.is_none()
            && self.last_size_line.as_ref().is_some_and(|last| last.text() == line.text());
        is_remark
            || repeats_size_line
            || syntax::starts_json(text)
            || tatham::is_id(text)
            || rows.is_next_size_line(line, lines, lookahead)
    }

    fn may_be_row_of_blanks(&self, line: &InputLine, lines: &[InputLine], rows: &Rows) -> bool {
        if line.is_empty() {
            return self.fills_rows() && rows.size_line.is_some();
        }
        let is_as_long = |above: &InputLine| above.text().chars().count() == line.text().len();
        line.text().contains('\t')
            || rows.size_line.is_some()
            || lines.last().is_some_and(is_as_long)
    }

    /// Whether short rows are filled up with blanks, so that an empty line may be a row.
    fn fills_rows(&self) -> bool {
        self.source.syntax().legend().has(' ')
    }

    fn is_remark(&self, line: &InputLine) -> bool {
        line.is_visible() && (is_filler(line.text()) || self.source.syntax().has_word(line.text()))
    }
}

/// The lines of a position so far, as indices into its block.
#[derive(Default)]
struct Rows {
    /// The first line with content.
    first: Option<usize>,
    /// What that line says, if it looks like a size line.
    size_line: Option<SizeLine>,
    /// The lines below it that may be rows.
    below: Vec<usize>,
}

impl Rows {
    fn without_size_line() -> Self {
        Self { first: Some(0), ..Self::default() }
    }

    /// Counts the `line` that has this `index` in the block.
    fn add(&mut self, line: &InputLine, index: usize, fills_rows: bool) {
        if self.first.is_none() {
            self.first = Some(index);
            self.size_line = SizeLine::parse(line.text());
            return;
        }
        let Some(size_line) = self.size_line else { return };
        let is_row = match line.kind {
            LineKind::Text if line.is_empty() => fills_rows,
            LineKind::Text => line.text() != "#" || may_be_one_column(size_line),
            LineKind::Unreadable(_) => true,
            _ => false,
        };
        if is_row {
            self.below.push(index);
        }
    }

    fn has_mine_format_header(&self) -> bool {
        self.size_line.is_some_and(|size_line| size_line.form() == SizeForm::MineFormat)
    }

    /// Whether there are enough rows for the size line, in whichever order its sides are.
    fn may_be_complete(&self) -> bool {
        let shorter_side = |size: Size| size.width.min(size.height);
        self.size_line.is_some_and(|size_line| self.below.len() >= shorter_side(size_line.size()))
    }

    /// Whether all the rows that the size line gives are among the `lines`.
    fn are_complete(&self, lines: &[InputLine]) -> bool {
        let (Some(size_line), Some(&first_row)) = (self.size_line, self.below.first()) else {
            return false;
        };
        let first_row = lines[first_row].text();
        // A ruler or a frame would upset the count of the rows and of their cells.
        if !self.may_be_complete()
            || TopRuler::parse(first_row).is_some()
            || frame::is_framed(first_row)
        {
            return false;
        }
        let have_size = |rows: &[usize], size: Size| {
            let has_width = |&row: &usize| cells::rough_width(lines[row].text()) == size.width;
            rows.len() == size.height && rows.iter().all(has_width)
        };
        let size = size_line.size();
        if have_size(&self.below, size) || have_size(&self.below, size.transposed()) {
            return true;
        }
        // The height and the width may each have a line.
        if size_line.form() == SizeForm::Square
            && let Some(second) = SizeLine::parse(first_row)
            && have_size(&self.below[1..], Size::new(second.size().width, size.height))
        {
            return true;
        }
        if self.below.len() != size.height {
            return false;
        }
        // Blanks may be cells, or a row may be damaged. The count of the rows then decides, unless
        // the first row hints at another height, or at a ruler or a frame.
        let may_be_transposed = size.width != size.height
            && cells::rough_width(first_row) == size.height
            && self.below.iter().all(|&row| look_alike(first_row, lines[row].text()));
        let has_blank_cells =
            |&row: &usize| cells::may_have_blank_cells(lines[row].text(), size.width);
        let is_bare_mine_format =
            self.has_mine_format_header() && !cells::may_be_ruler_or_frame(first_row);
        !may_be_transposed && (is_bare_mine_format || self.below.iter().all(has_blank_cells))
    }

    /// Whether `line` is the size line of another position, and no row of this one.
    fn is_next_size_line(
        &self,
        line: &InputLine,
        lines: &[InputLine],
        lookahead: Lookahead,
    ) -> bool {
        let Some(next) = SizeLine::parse(line.text()) else { return false };
        if next.form() == SizeForm::MineFormat && self.has_mine_format_header() {
            return true;
        }
        let text = line.text();
        let first = self.first.map_or("", |first| lines[first].text());
        let Some(size_line) = self.size_line else {
            let looks_like_a_row = look_alike(first, text)
                || lines.last().is_some_and(|last| look_alike(last.text(), text));
            return next.form() == SizeForm::MineFormat && !looks_like_a_row;
        };
        let mut rows = self.below.iter().map(|&row| &lines[row]).filter(|row| row.is_visible());
        let Some(top_row) = rows.next().map(InputLine::text) else { return false };
        let last_row = rows.next_back().map_or(top_row, InputLine::text);
        // A repeat of the size line below all the rows is not a row if it is too short to be one.
        // Without lookahead its length does not matter, since an intact position would have ended
        // by now.
        let Size { width, height } = size_line.size();
        if text == first && next.form() != SizeForm::Square && self.below.len() >= height {
            let is_too_short = top_row.chars().count() == width && text.len() < width;
            let is_in_batch = lookahead == Lookahead::None && cells::rough_width(top_row) == width;
            if is_too_short || is_in_batch {
                return true;
            }
        }
        let may_be_clue = next.form() == SizeForm::Square && may_be_one_column(size_line);
        let is_below_ruler = self.below.len() == 1 && TopRuler::parse(top_row).is_some();
        if may_be_clue || is_below_ruler || look_alike(top_row, text) || look_alike(last_row, text)
        {
            return false;
        }
        // A line in the same form as the first size line counts even if it comes early, since a row
        // may be missing. A line in another form is more likely a row of clues, unless all the rows
        // have been read and its length differs from the last row's.
        let has_rows_length = last_row.chars().count() == text.chars().count();
        // With blanks for zeros, a row such as `221 12332` has the form of a size line too.
        let is_likelier_a_row = has_rows_length && text.len() != first.len();
        let has_same_form = next.form() == size_line.form() && next.form() != SizeForm::Square;
        let is_like_the_first = text == first || (has_same_form && !is_likelier_a_row);
        is_like_the_first || (self.may_be_complete() && !has_rows_length)
    }
}

fn may_be_one_column(size_line: SizeLine) -> bool {
    size_line.size().width == 1 || size_line.size().height == 1
}

/// Whether `line` is more than a blank line, a filler, a comment or a title.
fn has_content(line: &InputLine) -> bool {
    matches!(line.kind, LineKind::Unreadable(_)) || (line.is_visible() && !is_filler(line.text()))
}

/// Whether `line` may be a row of hidden cells that looks like a filler, as `---` and `,,` do.
fn is_row_of_fillers(line: &InputLine) -> bool {
    let text = line.text().trim_ascii();
    line.is_visible() && text != "#" && !syntax::is_tildes(text)
}

/// Whether `lines` that look like nothing are a board of hidden cells: a column of `#`, or several
/// rows of a spreadsheet that have only tabs.
fn is_hidden_board(lines: &[InputLine]) -> bool {
    let Some(first) = lines.first().map(InputLine::text) else { return false };
    let is_row = first == "#" || (first.starts_with('\t') && lines.len() > 1);
    is_row && lines.iter().all(|line| line.text() == first && !line.has_comment())
}

/// Whether `line` closes a fence of tildes that the `lines` open, around rows that have another
/// symbol for a hidden cell.
fn closes_fence(lines: &[InputLine], line: &InputLine) -> bool {
    if !syntax::is_tildes(line.text()) {
        return false;
    }
    let mut texts = lines.iter().filter(|line| line.is_visible()).map(InputLine::text);
    let is_clue_or_flag = |c: char| c.is_ascii_digit() || c == 'F' || cells::is_separator(c);
    texts.next().is_some_and(syntax::is_tildes)
        && texts.clone().all(|row| !row.contains('~'))
        && texts.any(|row| !row.chars().all(is_clue_or_flag))
}

/// Whether a trimmed line is part of the score that `play` prints after a series of games.
fn is_score(line: &str) -> bool {
    line.parse::<u64>().is_ok() || line.contains("% (")
}
