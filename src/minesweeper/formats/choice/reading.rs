//! Trying one layout on a block.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::rc::Rc;

use super::{DamageCheck, Question};
use crate::error::ParseError;
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::blocks::{Block, InputLine};
use crate::minesweeper::formats::cells::{
    self, Cut, Cutter, Layout, Misfit, Separator, SizeForm, SizeLine, Spacing, Table,
};
use crate::minesweeper::formats::legend::Role;
use crate::minesweeper::formats::roles::{self, Boards, Kind, Mismatch, Vocabulary, Written};
use crate::util::grid::Size;

/// The boards that one layout and one legend make of a block.
pub struct Reading {
    /// Readings by the same layout share this.
    cut: Rc<Cut>,
    roles: Vec<Role>,
    kind: Kind,
    could_be_real: OnceCell<bool>,
    spacing: OnceCell<Spacing>,
}

/// Why a layout gives no reading.
pub(super) struct Rejection {
    progress: Progress,
    error: ParseError,
}

/// How far a layout got, from least to most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    /// It made progress only because it left out something that may be cells.
    LeftSomethingOut,
    /// It was given up at this line.
    ToLine(u64),
    /// It cut all the rows, but some cells do not fit the best legend. The number is their share
    /// of all the cells, in millionths.
    AllRows(Reverse<usize>),
    /// It is right as far as can be told, but the board cannot be taken.
    Refused,
}

impl Reading {
    /// The readings of `block` in this `layout`. There is at least one.
    pub(super) fn all(
        block: &Block,
        layout: Layout,
        question: Question,
    ) -> Result<Vec<Self>, Rejection> {
        let first = block.first_visible();
        let no_board = || Rejection {
            progress: Progress::LeftSomethingOut,
            error: first.expected("a row of a board"),
        };
        // A position may use blanks both as cells and as separators. A field never does.
        if question.kind == Kind::Field && layout.separator == Separator::SpacedColumns {
            return Err(no_board());
        }
        let cut = cells::cut(block, layout)
            .map_err(|misfit| Rejection::of_layout(misfit, layout, block, question.kind))?;
        let cut = Rc::new(cut);
        let boards = cut.table().boards();
        if boards.is_empty() && !(question.kind == Kind::Field && cut.cutter().has_end_mark()) {
            return Err(no_board());
        }
        // Bars that are only at the sides are a frame, and separate nothing.
        if layout.separator == Separator::Bars && boards.iter().any(|board| board.size.width == 1) {
            return Err(no_board());
        }
        if question.kind == Kind::Field && boards.iter().any(|board| board.mines.is_some()) {
            return Err(Rejection {
                progress: Progress::AllRows(Reverse(0)),
                error: first.expected("`ROWS COLS`"),
            });
        }

        let vocabulary = question.vocabulary();
        let written = Written {
            lone_star: lone_star(&cut, block, question),
            is_unfinished: block.is_unfinished() && cut.cutter().is_among_rows(),
        };
        let all_roles = roles::assign(cut.table(), vocabulary, written)
            .map_err(|mismatch| Rejection::of_symbols(mismatch, &cut, block, vocabulary))?;
        let reading = |roles| Self {
            cut: cut.clone(),
            roles,
            kind: question.kind,
            could_be_real: OnceCell::new(),
            spacing: OnceCell::new(),
        };
        let mut readings: Vec<Self> = all_roles.into_iter().map(reading).collect();

        let left_out = |error| Rejection { progress: Progress::LeftSomethingOut, error };
        readings[0].damage_check(vocabulary).check_fillers(cut.cutter()).map_err(left_out)?;
        readings.retain(|reading| reading.may_count(block, question));
        if readings.is_empty() {
            let error =
                first.error("these rows make no real board; check that each has all its cells");
            return Err(left_out(error.with_remedy(vocabulary.blank_legend())));
        }
        Ok(readings)
    }

    pub fn boards(&self) -> Boards<'_> {
        Boards { table: self.cut.table(), roles: &self.roles }
    }

    pub fn layout(&self) -> Layout {
        self.cut.layout()
    }

    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    pub fn cutter(&self) -> &Cutter {
        self.cut.cutter()
    }

    /// The size of the first board.
    pub fn size(&self) -> Size {
        self.cut.table().boards().first().map(|board| board.size).unwrap_or_default()
    }

    /// The table, the roles of its symbols, and the cutter with which to go on below the block.
    pub fn into_parts(self) -> (Table, Vec<Role>, Cutter) {
        let cut = Rc::into_inner(self.cut).expect("the other readings have been dropped");
        let (table, cutter) = cut.into_parts();
        (table, self.roles, cutter)
    }

    pub fn damage_check<'a>(&'a self, vocabulary: Vocabulary<'a>) -> DamageCheck<'a> {
        DamageCheck::new(self.layout(), self.cut.table().symbols(), vocabulary)
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    pub(super) fn could_be_real(&self) -> bool {
        *self.could_be_real.get_or_init(|| self.boards().could_be_real(self.kind))
    }

    /// Whether it has a clue other than 0.
    pub(super) fn has_clues(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::Clue(1..)))
    }

    /// Whether it is a field that has its clues, of which none is written as `0`.
    pub(super) fn has_clues_but_no_zero(&self) -> bool {
        self.kind == Kind::Field && self.has_clues() && !self.has_symbol("0")
    }

    /// Whether it is a field that has its clues, and blanks for its zeros.
    pub(super) fn is_garden_with_clues(&self) -> bool {
        self.has_clues_but_no_zero() && self.has_symbol(" ")
    }

    fn has_symbol(&self, symbol: &str) -> bool {
        self.cut.table().symbols().iter().any(|own| own == symbol)
    }

    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.boards().agree_with(other.boards(), self.kind)
    }

    pub(super) fn spacing(&self, block: &Block) -> Spacing {
        *self.spacing.get_or_init(|| Spacing::of(self.cut.rows(block), block))
    }

    /// Whether this reading may count at all. A reading that rests on a doubtful step must make a
    /// board that could be real. Otherwise a typo in one row could turn the text into some other
    /// board, such as a single column.
    fn may_count(&self, block: &Block, question: Question) -> bool {
        let vocabulary = question.vocabulary();
        // A size line vouches for the cells, and so does a format that the user gave.
        let is_vouched_for = self.layout().size_form.is_some() || question.options.format.is_some();
        let drops_blanks = !is_vouched_for && self.drops_uneven_blanks(block, vocabulary);
        if drops_blanks || self.drops_empty_cells(vocabulary) {
            return self.size().width > 1 && self.could_be_real();
        }
        let is_doubtful = !is_vouched_for
            && (self.takes_header_for_row(block) || self.has_one_hidden_cell_among_empty_ones());
        !is_doubtful || self.could_be_real()
    }

    /// Whether this reading ignores uneven blanks that could be cells: some legend allows both
    /// blanks and the symbols of this reading.
    fn drops_uneven_blanks(&self, block: &Block, vocabulary: Vocabulary) -> bool {
        if !matches!(self.layout().separator, Separator::Packed | Separator::Spaced) {
            return false;
        }
        if self.spacing(block) != Spacing::Uneven {
            return false;
        }
        let has_tab = block.lines().iter().any(|line| line.text().contains('\t'));
        let blank = if has_tab { "" } else { " " };
        // If every cell is a mine, then the blanks are likelier to be the empty cells.
        let has_only_mines = self.roles.iter().all(|&role| role == Role::Mine);
        has_only_mines || vocabulary.admits(self.cut.table().symbols(), blank)
    }

    /// Whether this reading ignores empty columns or rows that could be cells: some legend allows
    /// both empty cells and the symbols of this reading.
    fn drops_empty_cells(&self, vocabulary: Vocabulary) -> bool {
        self.layout().drops_empty_cells() && vocabulary.admits(self.cut.table().symbols(), "")
    }

    /// Whether it takes a line such as `3x2x1` for a row, with `x` for a cell.
    fn takes_header_for_row(&self, block: &Block) -> bool {
        SizeLine::parse(block.first_visible().text())
            .is_some_and(|line| line.form() == SizeForm::MineFormat)
    }

    /// Whether it has empty cells for zeros, and just one hidden cell. That may be a stray letter in a
    /// pencil puzzle.
    fn has_one_hidden_cell_among_empty_ones(&self) -> bool {
        let table = self.cut.table();
        let is_hidden = |&&symbol: &&u8| self.roles[usize::from(symbol)] == Role::Hidden;
        self.kind == Kind::Position
            && table.symbols().iter().any(String::is_empty)
            && table.all_cells().iter().filter(is_hidden).count() <= 1
    }
}

impl Rejection {
    /// The error of the layout that got furthest. In a tie, the first layout wins.
    pub fn best(rejections: Vec<Self>, block: &Block) -> ParseError {
        // The order is reversed because `min_by` keeps the first of a tie, and `max_by` the last.
        match rejections.into_iter().min_by(|one, other| other.progress.cmp(&one.progress)) {
            Some(rejection) => rejection.error,
            None => block.first_visible().expected("a row of a board"),
        }
    }

    fn of_layout(misfit: Misfit, layout: Layout, block: &Block, kind: Kind) -> Self {
        let lines = block.lines();
        let length = |index: usize| lines.get(index).map(|line| line.text().chars().count());
        let at = lines.partition_point(|line| line.number() < misfit.reached);
        // If two lines are equally long but have different numbers of cells, some cells are blanks.
        let ignores_columns =
            layout.separator == Separator::Spaced && at > 0 && length(at) == length(at - 1);
        // Where a row is missing, the next `ROWS COLS` may pass for a row with a blank in it.
        let follows_size_line = |index: usize| index > 1 && is_sides(&lines[index - 1]);
        let took_size_line = layout.separator.has_blank_cells()
            && layout.size_form.is_some()
            && follows_size_line(at)
            && lines.get(at).is_some_and(|line| !line.text().contains(' '));
        let took_first_line = takes_sides_for_row(layout, block, kind)
            && lines.get(at).is_some_and(|line| !line.text().contains(' '));
        let lost_cells = layout.drops_empty_cells() || passes_over_dashes(layout, &lines[..at]);
        let progress = if misfit.error.limit().is_some() {
            Progress::Refused
        } else if lost_cells || ignores_columns || took_size_line || took_first_line {
            Progress::LeftSomethingOut
        } else {
            Progress::ToLine(misfit.reached)
        };
        Self { progress, error: misfit.error }
    }

    fn of_symbols(mismatch: Mismatch, cut: &Cut, block: &Block, vocabulary: Vocabulary) -> Self {
        let line = cut.rows(block).nth(mismatch.place.y).expect("the row is in the table");
        let error = cut.layout().error_at(line, mismatch.place.x, mismatch.cause);
        // If a size line or a ruler was taken for a row, the fault is likelier to lie further on.
        let is_heading =
            SizeLine::parse(line.text()).is_some() || cells::may_be_ruler_or_frame(line.text());
        // If the board is one column wide and a cell looks like `*..`, the rows are probably
        // packed, and the fault is something else.
        let is_packed_row = cut.layout().separator == Separator::Spaced
            && cut.table().boards()[0].size.width == 1
            && line.text().trim_ascii().parse::<i64>().is_err();
        let took_size_lines = takes_sides_for_row(cut.layout(), block, vocabulary.kind);
        let lost_row = passes_over_dashes(cut.layout(), block.lines());
        let progress = if is_packed_row || took_size_lines || lost_row {
            Progress::LeftSomethingOut
        } else if mismatch.place.y == 0
            && is_heading
            && !cut.layout().has_heading()
            && cut.layout().frame.is_none()
        {
            Progress::ToLine(line.number())
        } else {
            Progress::AllRows(Reverse(mismatch.wrong_share))
        };
        Self { progress, error: error.with_remedy(vocabulary.blank_legend()) }
    }
}

/// Whether `layout` mistakes the `ROWS COLS` line above a field for a row of three cells: a number,
/// a blank and a number.
fn takes_sides_for_row(layout: Layout, block: &Block, kind: Kind) -> bool {
    kind == Kind::Field
        && layout.separator.has_blank_cells()
        && layout.size_form.is_none()
        && is_sides(block.first_visible())
}

/// Whether `layout` skips a line such as `- -` or `|-|-|` as a divider, though it is likelier to be
/// a row. This is false below a ruler, where the line may be the divider of a Markdown table.
fn passes_over_dashes(layout: Layout, lines: &[InputLine]) -> bool {
    let is_row_of_dashes = |line: &InputLine| {
        let mut cells = line.text().split([' ', '|']).filter(|cell| !cell.is_empty());
        line.text().contains('-') && cells.all(|cell| cell == "-")
    };
    layout.passes_over_fillers() && !layout.rulers.has_top() && lines.iter().any(is_row_of_dashes)
}

/// Whether `line` looks like `ROWS COLS`.
fn is_sides(line: &InputLine) -> bool {
    SizeLine::parse(line.text()).is_some_and(|size_line| size_line.form() == SizeForm::Sides)
}

/// What `*` means in a field that has no other symbol. It is empty if the cells are separated, and
/// otherwise a mine. A single column has no separators to go by. There `*` is empty, as `generate`
/// writes it by default, unless the field has a size line, a frame or a `Field #1:` heading.
fn lone_star(cut: &Cut, block: &Block, question: Question) -> Role {
    let layout = cut.layout();
    let is_column = cut.table().boards().iter().all(|board| board.size.width == 1);
    let is_empty = if is_column && question.options.format.is_none() {
        layout.size_form.is_none() && layout.frame.is_none() && !block.has_field_headings()
    } else {
        layout.separator.format() == Format::Spaced
    };
    if is_empty { Role::Empty } else { Role::Mine }
}
