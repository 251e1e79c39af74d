//! What a layout is, and which layouts are worth trying on a block.

use std::iter;

use super::frame::{self, Frame};
use super::ruler::{self, Labels, Rulers, TopRuler};
use super::separator::DELIMITERS;
use super::{
    Separator, SizeForm, SizeLine, has_blank, is_decoration, is_filler, is_separator, look_alike,
};
use crate::error::ParseError;
use crate::minesweeper::formats::blocks::{Block, InputLine};
use crate::minesweeper::formats::{Format, Legend, ReadOptions};

/// The only character besides the space and the tab that counts as a blank in a line.
const FORM_FEED: char = '\x0C';

/// One exact way in which the boards of a block may be written. It is only data, which a
/// [`Cutter`](super::Cutter) applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub size_form: Option<SizeForm>,
    pub separator: Separator,
    pub rulers: Rulers,
    pub frame: Option<Frame>,
    pub gaps: Gaps,
    pub margins: Margins,
    pub fillers: Fillers,
    /// The width to which a short row is filled up with blanks, unless a size line gives another.
    /// Rows are filled only where the user has said that a space is a cell.
    pub filled_width: Option<usize>,
}

/// What a blank line between two rows means where there is no size line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gaps {
    /// One board ends there, and another starts.
    EndBoard,
    /// It means nothing, since a blank line follows every row.
    AfterEveryRow,
    /// It is an error.
    Refused,
}

/// The blanks or delimiters at each end of every row that are not cells, such as a spreadsheet's
/// empty columns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Margins {
    pub left: usize,
    pub right: usize,
}

/// Which [fillers](super::is_filler) are passed over. The others are rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fillers {
    None,
    /// A lone `#`, a fence of tildes and a rule.
    Decorations,
    /// The decorations, and also a spreadsheet's empty rows.
    All,
}

/// What a line of text is in a layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineUse {
    /// A row, a size line or a ruler.
    Content,
    Blank,
    /// A filler that is passed over.
    Filler,
    /// A horizontal line of the frame.
    Rule,
}

/// How much the blanks in some rows look as if they might be cells, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    /// There are only single spaces between cells.
    Bare,
    /// Rows end in a blank.
    Trailing,
    /// All rows are indented alike.
    Indented,
    /// The indentation varies, or there is a wide gap, a tab or a line of blanks.
    Uneven,
}

impl Layout {
    /// Whether nothing but a size line stands around the cells.
    pub fn has_bare_rows(self) -> bool {
        self.rulers == Rulers::None && self.frame.is_none() && self.margins == Margins::default()
    }

    /// Whether the first line is a size line or a ruler of numbers, and so might be a row instead.
    pub fn has_heading(self) -> bool {
        self.size_form.is_some() || self.rulers.has_top()
    }

    /// Whether it leaves out empty columns or rows, which could have been cells.
    pub fn drops_empty_cells(self) -> bool {
        let is_sheet = matches!(self.separator, Separator::Delimited(_));
        is_sheet && (self.margins != Margins::default() || self.fillers == Fillers::All)
    }

    /// Whether it takes any fillers for no rows.
    pub fn passes_over_fillers(self) -> bool {
        self.fillers != Fillers::None
    }

    pub(super) fn line_use(self, line: &str) -> LineUse {
        let is_passed_over = match self.fillers {
            Fillers::None => false,
            Fillers::Decorations => is_decoration(line),
            Fillers::All => is_filler(line),
        };
        if self.separator.is_blank(line) {
            LineUse::Blank
        } else if self.frame.is_some()
            && (frame::is_rule(line) || (is_passed_over && frame::may_be_rule(line)))
        {
            LineUse::Rule
        } else if is_passed_over {
            LineUse::Filler
        } else {
            LineUse::Content
        }
    }

    /// The same layout with the `gaps` that these `lines` call for: a board is double-spaced if no
    /// two of its rows are adjacent.
    pub fn with_gaps_for(mut self, lines: &[InputLine]) -> Self {
        if self.separator.has_blank_cells() {
            self.gaps = Gaps::Refused;
            return self;
        }
        let mut is_below_row = false;
        let mut has_gap = false;
        let mut is_below_gap = false;
        for line in lines.iter().filter(|line| line.is_text() || line.starts_board()) {
            match self.line_use(line.text()) {
                _ if line.starts_board() => {
                    is_below_row = false;
                    is_below_gap = false;
                }
                LineUse::Blank | LineUse::Filler if line.text().trim_ascii() != "#" => {
                    is_below_gap |= is_below_row;
                    is_below_row = false;
                }
                LineUse::Content if is_below_row => return self,
                LineUse::Content => {
                    has_gap |= is_below_gap;
                    is_below_row = true;
                }
                _ => {}
            }
        }
        // Each framed row is a board of its own if a blank line follows it.
        if has_gap && self.size_form.is_none() && self.frame.is_none() {
            self.gaps = Gaps::AfterEveryRow;
        }
        self
    }

    /// This layout, and then the looser ones to fall back on if it does not fit: those that drop
    /// margins, fill up short rows, or pass over fillers.
    pub fn with_fallbacks(
        self,
        block: &Block,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Self> {
        let lines = below_size_line(block, self.size_form);
        let strict = self.with_gaps_for(lines);
        // The first layout usually fits, so the others are not worked out until they are asked for.
        let variants = iter::once_with(move || self.variants(block, lines, options)).flatten();
        iter::once(strict).chain(variants.filter(move |&layout| layout != strict))
    }

    /// This layout with each choice of fillers, margins and filling that the `lines` allow.
    fn variants(self, block: &Block, lines: &[InputLine], options: &ReadOptions) -> Vec<Self> {
        let texts = || lines.iter().filter(|line| line.is_text()).map(InputLine::text);
        let mut filler_choices = vec![Fillers::None];
        let may_have_decoration = block.bytes().may_have_any(&['#', '~'])
            || block.bytes().may_have_any(&frame::HORIZONTALS);
        if may_have_decoration && texts().any(is_decoration) {
            filler_choices.push(Fillers::Decorations);
        }
        let is_empty_row =
            |text: &str| text.chars().all(is_separator) && !self.separator.is_blank(text);
        if matches!(self.separator, Separator::Delimited(_)) && texts().any(is_empty_row) {
            filler_choices.push(Fillers::All);
        }
        let fills_rows = self.separator.has_blank_cells() && options.legend.has(' ');

        let mut layouts = vec![];
        for fillers in filler_choices {
            let layout = Self { fillers, ..self }.with_gaps_for(lines);
            for margins in layout.possible_margins(block, lines) {
                let layout = Self { margins, ..layout };
                layouts.push(layout);
                if fills_rows {
                    let widest = texts().map(|text| layout.rough_cells(text).count()).max();
                    layouts.push(Self { filled_width: widest, ..layout });
                }
            }
        }
        layouts
    }

    /// The margins that all of the `lines` have room for, starting with none.
    fn possible_margins(self, block: &Block, lines: &[InputLine]) -> Vec<Margins> {
        let mut all = vec![Margins::default()];
        let mut add = |left, right| {
            let margins = Margins { left, right };
            if !all.contains(&margins) {
                all.push(margins);
            }
        };
        let is_row =
            |line: &&InputLine| line.is_visible() && self.line_use(line.text()) == LineUse::Content;
        match self.separator {
            Separator::Delimited(delimiter) if self.has_bare_rows() => {
                // A size line that a spreadsheet wrote has the same empty columns as the rows.
                let texts = block.lines().iter().filter(is_row).map(InputLine::text);
                let rows = texts.filter(|text| text.contains(delimiter));
                let left =
                    rows.clone().map(|row| row.chars().take_while(|&c| c == delimiter).count());
                let right =
                    rows.map(|row| row.chars().rev().take_while(|&c| c == delimiter).count());
                let left = least(left);
                let right = least(right);
                add(0, right);
                add(left, 0);
                add(left, right);
            }
            Separator::Columns | Separator::SpacedColumns => {
                let rows = lines.iter().filter(is_row).skip(self.rulers.has_top().into());
                let indent = least(rows.map(|row| indent(self.roughly_inside(row.text()))));
                if self.separator == Separator::SpacedColumns {
                    add(indent % 2, 0);
                }
                add(indent, 0);
            }
            _ => {}
        }
        all
    }

    /// The cells of a `line` that may be damaged, and so may lack a bar, a label or a margin.
    pub fn rough_cells(self, line: &str) -> impl Iterator<Item = &str> {
        let inside = self.roughly_inside(line);
        self.separator.cells(self.margins.strip(inside).unwrap_or(inside))
    }

    /// An error about the cell in this `column` of the row `line`.
    pub fn error_at(self, line: &InputLine, column: usize, cause: String) -> ParseError {
        let cell = self.rough_cells(line.text()).nth(column);
        line.whole().error(cell.unwrap_or(line.text()), cause)
    }

    /// `line` without its label and its bars, as far as it has them.
    fn roughly_inside(self, mut line: &str) -> &str {
        if self.rulers.has_left() {
            let at_label = line.trim_start_matches(ruler::is_padding);
            let after_label = match self.separator {
                Separator::Packed | Separator::Columns => {
                    at_label.strip_prefix(char::is_alphanumeric)
                }
                _ => Some(at_label.trim_start_matches(char::is_alphanumeric)),
            };
            line = after_label.and_then(|rest| self.after_label(rest)).unwrap_or(line);
        }
        self.frame.and_then(|frame| frame.inside(line)).unwrap_or(line)
    }

    /// Takes the separator that follows a row's label off the `rest` of the row.
    pub(super) fn after_label(self, rest: &str) -> Option<&str> {
        match self.separator {
            _ if self.frame.is_some_and(|frame| frame.has_left_bar) => Some(rest),
            Separator::Packed | Separator::Columns => Some(rest),
            Separator::Spaced | Separator::SpacedColumns => rest.strip_prefix(' '),
            Separator::Delimited(delimiter) => rest.trim_start_matches('"').strip_prefix(delimiter),
            Separator::Bars => None,
        }
    }
}

impl Margins {
    /// `row` without the margins, or `None` if they are not empty there.
    #[inline]
    pub(super) fn strip(self, row: &str) -> Option<&str> {
        if self == Self::default() {
            return Some(row);
        }
        let (left, rest) = row.split_at_checked(self.left)?;
        let (inside, right) = rest.split_at_checked(rest.len().checked_sub(self.right)?)?;
        let is_empty = |margin: &str| margin.chars().all(is_separator);
        (is_empty(left) && is_empty(right)).then_some(inside)
    }
}

impl Spacing {
    /// The spacing of the `rows` of `block`.
    pub fn of<'a>(rows: impl Iterator<Item = &'a InputLine>, block: &Block) -> Self {
        if !block.bytes().may_have_any(&[' ', '\t', FORM_FEED]) {
            return Self::Bare;
        }
        let mut rows = rows.peekable();
        let row_length = rows.peek().map_or(0, |row| row.text().chars().count());
        // A line of blanks may be a row, or a row that has lost a cell, unless it is far too short.
        let may_be_row_of_blanks = |line: &InputLine| {
            let is_long = || line.text().len() + 1 >= row_length || line.text().contains('\t');
            !line.is_visible() && line.is_text() && !line.is_empty() && is_long()
        };
        if block.lines().iter().any(may_be_row_of_blanks) {
            return Self::Uneven;
        }
        let mut spacing = Self::Bare;
        let mut first_indent = None;
        for row in rows.map(InputLine::text) {
            let usual_indent = *first_indent.get_or_insert(indent(row));
            if usual_indent == 0 && !has_blank(row) {
                continue;
            }
            let has_wide_gap = row.trim_ascii().contains("  ");
            if has_wide_gap || indent(row) != usual_indent || row.contains('\t') {
                return Self::Uneven;
            } else if usual_indent > 0 {
                spacing = Self::Indented;
            } else if row.ends_with(' ') {
                spacing = Self::Trailing;
            }
        }
        spacing
    }
}

/// The layouts that are worth trying on `block`, given the user's `options`. Each has
/// [fallbacks](Layout::with_fallbacks). `gaps` is what a blank line between two rows means, unless
/// one follows every row.
pub fn candidates(block: &Block, options: &ReadOptions, gaps: Gaps) -> Vec<Layout> {
    let mut layouts = vec![];
    for size_form in size_forms(block, options.format) {
        let lines = below_size_line(block, size_form);
        let is_content = |line: &&InputLine| line.is_visible() && !frame::is_rule(line.text());
        // A ruler and two rows are enough to show the rulers and the frames.
        let content: Vec<&str> =
            lines.iter().filter(is_content).map(InputLine::text).take(3).collect();
        let separators = separators(block, lines, options);
        for rulers in possible_rulers(&content, &options.legend) {
            for frame in possible_frames(block, &content, rulers) {
                let suits_frame = |separator: &&Separator| match separator {
                    Separator::Bars => frame.is_some(),
                    Separator::Delimited(_) => frame.is_none(),
                    _ => true,
                };
                layouts.extend(separators.iter().filter(suits_frame).map(|&separator| Layout {
                    size_form,
                    separator,
                    rulers,
                    frame,
                    gaps,
                    margins: Margins::default(),
                    fillers: Fillers::None,
                    filled_width: None,
                }));
            }
        }
    }
    layouts
}

/// The index of the line of `block` that is its size line, if it has one.
fn first_content(block: &Block) -> Option<usize> {
    block.lines().iter().position(|line| line.is_visible() && !is_filler(line.text()))
}

fn below_size_line(block: &Block, form: Option<SizeForm>) -> &[InputLine] {
    let start = match (form, first_content(block)) {
        (Some(SizeForm::TwoLines), Some(first)) => first + 2,
        (Some(_), Some(first)) => first + 1,
        _ => 0,
    };
    block.lines().get(start..).unwrap_or_default()
}

/// The ways to take the first line of `block`: as a size line of some form, or as a row, which is
/// `None`. The likeliest way comes first.
fn size_forms(block: &Block, format: Option<Format>) -> Vec<Option<SizeForm>> {
    if format == Some(Format::Uva) {
        return vec![Some(SizeForm::Sides)];
    }
    let Some(index) = first_content(block) else { return vec![None] };
    // If a line above may be a row, as `- - -` or `,,` may, then a line of numbers is a row too.
    let may_be_row = |line: &InputLine| {
        line.is_text() && (frame::may_be_rule(line.text()) || line.text().contains(DELIMITERS))
    };
    if block.lines()[..index].iter().any(may_be_row) {
        return vec![None];
    }
    let first = block.lines()[index].text();
    let mut forms = match SizeLine::parse(first).map(SizeLine::form) {
        None => return vec![None],
        Some(SizeForm::Square) => vec![Some(SizeForm::Square), Some(SizeForm::TwoLines)],
        form => vec![form],
    };
    let last = block.lines().iter().rfind(|line| line.is_visible());
    let looks_like_a_row = last.is_some_and(|last| look_alike(first, last.text()));
    if looks_like_a_row {
        forms.insert(0, None);
    } else if forms != [Some(SizeForm::MineFormat)] {
        // Except for `WxHxM`, the numbers may still be a row with a typo, or with blanks for cells.
        forms.push(None);
    }
    forms
}

/// The separators that the `options` allow, and that could make a difference to these `lines` of
/// `block`. The separators that treat a space as a cell come last, since a reading with an earlier
/// separator may rule them out.
fn separators(block: &Block, lines: &[InputLine], options: &ReadOptions) -> Vec<Separator> {
    let legend = &options.legend;
    let texts = || lines.iter().filter(|line| line.is_text()).map(InputLine::text);
    let bytes = block.bytes();
    let has = |character| bytes.may_have(character) && texts().any(|text| text.contains(character));
    let has_inner_space = || has(' ') && texts().any(|text| text.trim_ascii().contains(' '));
    let has_bar = || frame::BARS.into_iter().any(has);
    // In a single column, only a symbol of several characters shows that cells are separated.
    let is_negative_number =
        |text: &str| text.trim_ascii().parse::<i8>().is_ok_and(i8::is_negative);
    let has_long_symbol =
        || legend.has_long_symbol() || (has('-') && texts().any(is_negative_number));
    let space_is_cell = legend.has(' ');

    let mut separators = vec![];
    for delimiter in DELIMITERS {
        if has(delimiter) && !legend.has(delimiter) {
            separators.push(Separator::Delimited(delimiter));
        }
    }
    // A comma or a semicolon is never a cell, unless the legend says so. A tab may be indentation.
    let is_sheet = separators.iter().any(|&separator| separator != Separator::Delimited('\t'));
    if is_sheet && options.format.is_none() {
        return separators;
    }
    if has_bar() {
        separators.push(Separator::Bars);
    }
    if !space_is_cell {
        separators.push(Separator::Packed);
    }
    let is_asked_for = |format| options.format == Some(format);
    if !space_is_cell && (has_inner_space() || has_long_symbol() || is_asked_for(Format::Spaced)) {
        separators.push(Separator::Spaced);
    }
    if has(' ') || space_is_cell || is_asked_for(Format::Garden) {
        separators.extend([Separator::Columns, Separator::SpacedColumns]);
    }
    match options.format {
        Some(Format::Packed | Format::Uva) if space_is_cell => vec![Separator::Columns],
        Some(Format::Packed | Format::Uva) => vec![Separator::Packed],
        Some(format) => separators.into_iter().filter(|one| one.format() == format).collect(),
        None => separators,
    }
}

/// The rulers that a board with these lines of `content` may have.
fn possible_rulers(content: &[&str], legend: &Legend) -> Vec<Rulers> {
    let Some(first) = content.first() else { return vec![Rulers::None] };
    let first_symbol = first.trim_start_matches(ruler::is_padding).chars().next();
    let starts_with_a =
        first_symbol.and_then(Labels::starting_with).is_some_and(Labels::are_letters);
    match TopRuler::parse(first) {
        Some(top)
            if top.labels.are_letters() && !legend.has('A') && leaves_room_for_labels(content) =>
        {
            vec![Rulers::Both]
        }
        Some(top) if top.labels.are_letters() && !legend.has('A') => {
            vec![Rulers::Both, Rulers::LettersOnTop]
        }
        Some(_) => vec![Rulers::Both, Rulers::None],
        None if starts_with_a && content.len() > 1 => vec![Rulers::None, Rulers::LettersAtLeft],
        None => vec![Rulers::None],
    }
}

/// Whether the ruler that starts the `content` is indented past the `0` or `1` that starts its first
/// row. That digit is then a label, even if the row is short of a cell.
fn leaves_room_for_labels(content: &[&str]) -> bool {
    let [ruler, row, ..] = content else { return false };
    indent(ruler) > indent(row) && row.trim_ascii_start().starts_with(['0', '1'])
}

/// The frames that a board with these lines of `content` may have, judged by its first two rows, of
/// which one may be damaged.
fn possible_frames(block: &Block, content: &[&str], rulers: Rulers) -> Vec<Option<Frame>> {
    if !block.bytes().may_have_any(&frame::BARS) {
        return vec![None];
    }
    let mut frames = vec![];
    for row in content.iter().skip(rulers.has_top().into()).take(2) {
        let Some(mut frame) = Frame::of(row) else { continue };
        // The bar after a row's label is the left side of the frame.
        frame.has_left_bar |= rulers.has_left();
        if !frames.contains(&Some(frame)) {
            frames.push(Some(frame));
        }
    }
    frames.push(None);
    frames
}

/// The least of the `numbers`, or 0 if there are none. It looks no further than the first 0.
fn least(numbers: impl Iterator<Item = usize>) -> usize {
    let mut least = None;
    for number in numbers {
        if number == 0 {
            return 0;
        }
        least = Some(number.min(least.unwrap_or(number)));
    }
    least.unwrap_or(0)
}

fn indent(row: &str) -> usize {
    row.len() - row.trim_start_matches(' ').len()
}
