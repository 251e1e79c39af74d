//! The rows of a long input past its first MiB, in memory that depends on their width alone.
//!
//! The layout and the legend that the first MiB settled go on alone. Runs of lines that are written
//! alike go through the row matcher. Any other line gets the same checks as a line in a block.

use super::marks::Marker;
use super::row_matcher::{self, RowMatcher};
use crate::error::{ParseError, Result};
use crate::minesweeper::formats::Legend;
use crate::minesweeper::formats::blocks::{InputLine, Source};
use crate::minesweeper::formats::cells::{Cutter, Extent, Separator, SizeLine, Step, Table};
use crate::minesweeper::formats::choice::DamageCheck;
use crate::minesweeper::formats::legend::Role;
use crate::minesweeper::formats::roles::{self, ClueCheck, Kind, Vocabulary};
use crate::util::grid::Cell;

pub struct Stream {
    cutter: Cutter,
    legend: Legend,
    /// The role of each symbol that the cutter has seen.
    roles: Vec<Role>,
    marker: Marker,
    matcher: RowMatcher,
    /// This is `Some` while the field has clues or may yet have some. The matcher is not used then.
    clue_check: Option<ClueCheck>,
    /// The symbols of the last row that was cut, its line, and its index in its field.
    row: Vec<u8>,
    row_line: Option<InputLine>,
    row_index: usize,
    place: Place,
}

/// How far the rows of the current field have been handed over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Its first row has been cut, and comes next.
    BeforeFirstRow,
    AmongRows,
    /// It has no more rows.
    BetweenFields,
}

impl Stream {
    /// Continues below a `table` that `cutter` made. The table's last row is on `last_row_line`.
    pub fn new(
        cutter: Cutter,
        table: &Table,
        roles: Vec<Role>,
        last_row_line: Option<InputLine>,
        legend: Legend,
    ) -> Self {
        let separator = cutter.layout().separator;
        let place = if cutter.is_among_rows() { Place::AmongRows } else { Place::BetweenFields };
        let mut stream = Self {
            marker: Marker::new(table.symbols(), &roles, separator.format()),
            matcher: RowMatcher::new(separator, table.symbols(), &roles),
            clue_check: Some(ClueCheck::new(Kind::Field, &roles)),
            cutter,
            legend,
            roles,
            row: vec![],
            row_line: last_row_line,
            row_index: 0,
            place,
        };
        stream.cutter.clear_passed_over();
        stream.update_clue_check();
        if let (Some(check), Some(board)) = (&mut stream.clue_check, table.boards().last())
            && place == Place::AmongRows
        {
            // The last row has not been checked yet, and checking it needs the row above it too.
            for row in table.rows(board).skip(board.size.height.saturating_sub(2)) {
                check.push(row);
            }
            stream.row_index = board.size.height - 1;
        }
        stream
    }

    pub fn marker(&self) -> &Marker {
        &self.marker
    }

    pub fn cutter(&self) -> &Cutter {
        &self.cutter
    }

    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// Begins the next field, once all the rows of the last have been read.
    #[inline]
    pub fn next_field(&mut self, source: &mut Source) -> Result<Option<Extent>> {
        if self.clue_check.is_none()
            && self.cutter.expects_sides()
            && self.cutter.layout().separator == Separator::Packed
            && let Some(lines) = source.raw_lines()
            && let Some(size) = row_matcher::take_size_line(lines)
        {
            self.cutter.begin_sized_board(size, lines.number());
            self.place = Place::AmongRows;
            return Ok(Some(self.cutter.extent(0, 0)));
        }
        while let Some(step) = self.cut_next_line(source)? {
            if step == Step::FirstRow {
                self.place = Place::BeforeFirstRow;
                return Ok(Some(self.cutter.extent(0, 0)));
            }
        }
        Ok(None)
    }

    /// Writes the `marks` of the field's next rows, and returns the number of rows, or 0 if none is
    /// left.
    #[inline]
    pub fn read_rows(&mut self, source: &mut Source, marks: &mut [u8]) -> Result<usize> {
        match self.place {
            Place::BeforeFirstRow => {
                self.place = Place::AmongRows;
                self.marker.mark_row(&self.row, marks);
                return Ok(1);
            }
            Place::AmongRows => {}
            Place::BetweenFields => return Ok(0),
        }
        while self.cutter.expects_row() {
            let max_rows =
                if self.clue_check.is_none() { self.cutter.rows_open_to_fast_path() } else { 0 };
            if max_rows > 0
                && let Some(lines) = source.raw_lines()
            {
                let rows = self.matcher.take_rows(lines, self.cutter.width(), max_rows, marks)?;
                if rows > 0 {
                    self.cutter.count_rows(rows);
                    return Ok(rows);
                }
            }
            match self.cut_next_line(source)? {
                Some(Step::FirstRow | Step::NextRow) => {
                    self.marker.mark_row(&self.row, marks);
                    return Ok(1);
                }
                Some(Step::Other) => {}
                None => break,
            }
        }
        self.place = Place::BetweenFields;
        if let Some(wrong) = self.clue_check.as_mut().and_then(ClueCheck::finish) {
            return Err(self.wrong_clue(wrong.first_column).into());
        }
        Ok(0)
    }

    /// Cuts one line, and makes every check on it. `None` at the end of the input.
    fn cut_next_line(&mut self, source: &mut Source) -> Result<Option<Step>> {
        let Some(line) = source.next_line()? else {
            return match self.cutter.missing() {
                Some(missing) => Err(self.cutter.mention_comment(source.ended(&missing)).into()),
                None => Ok(None),
            };
        };
        self.row.clear();
        let outcome = match self.cutter.cut_line(&line, &mut self.row) {
            Ok(step) => self.check(&line, step).map(|()| step),
            Err(error) => Err(self.cutter.reconsider(error, &line, source.peek()?)),
        };
        match outcome {
            Ok(Step::Other) => {}
            Ok(_) => self.row_line = Some(line),
            // Reading may go on with the next field, and this line helps to find where that starts.
            Err(_) => {
                let is_next_size_line =
                    self.cutter.expects_row() && SizeLine::parse(line.text()).is_some();
                let above = self.row_line.take().filter(|_| is_next_size_line);
                source.put_back(above.into_iter().chain([line]));
            }
        }
        Ok(Some(outcome?))
    }

    /// Checks the symbols and clues of the `line` that has just been cut, and what was passed over.
    fn check(&mut self, line: &InputLine, step: Step) -> Result<(), ParseError> {
        if self.cutter.symbols().texts().len() > self.roles.len() {
            self.add_symbols(line)?;
        }
        DamageCheck::new(self.cutter.layout(), self.cutter.symbols().texts(), self.vocabulary())
            .check_all(&self.cutter)?;
        self.cutter.clear_passed_over();
        if step != Step::Other {
            if let Some(wrong) = self.clue_check.as_mut().and_then(|check| check.push(&self.row)) {
                return Err(self.wrong_clue(wrong.first_column));
            }
            self.row_index = if step == Step::FirstRow { 0 } else { self.row_index + 1 };
        }
        Ok(())
    }

    /// Gives roles to the symbols that are new in the row on `line`. The others keep theirs.
    fn add_symbols(&mut self, line: &InputLine) -> Result<(), ParseError> {
        let symbols = self.cutter.symbols().texts();
        for new in self.roles.len()..symbols.len() {
            let Some(roles) = self.vocabulary().extend(&self.roles, &symbols[..=new]) else {
                let column = self.row.iter().position(|&symbol| usize::from(symbol) == new);
                return Err(self.error_at(
                    line,
                    column.unwrap_or(0),
                    &roles::unknown_symbol(&symbols[new]),
                ));
            };
            self.roles = roles;
        }
        self.marker = Marker::new(symbols, &self.roles, self.marker.row_format());
        self.matcher = RowMatcher::new(self.cutter.layout().separator, symbols, &self.roles);
        self.update_clue_check();
        Ok(())
    }

    /// Passes the current roles to `clue_check`, or drops that check if the legend allows no clues.
    fn update_clue_check(&mut self) {
        // `8` stands for any clue, since a legend has either all of 1 to 8 or none.
        let with_clue = [self.cutter.symbols().texts(), &["8".to_owned()]].concat();
        let may_have_clues = self.vocabulary().extend(&self.roles, &with_clue).is_some();
        match &mut self.clue_check {
            Some(check) if may_have_clues => check.set_roles(&self.roles),
            _ => self.clue_check = None,
        }
    }

    /// The error for a wrong clue in this `column` of the last row that was checked.
    fn wrong_clue(&self, column: usize) -> ParseError {
        let line = self.row_line.as_ref().expect("a row has been checked");
        self.error_at(line, column, &roles::wrong_clue(Cell::new(column, self.row_index)))
    }

    fn error_at(&self, line: &InputLine, column: usize, cause: &str) -> ParseError {
        let cause =
            format!("{cause}, and {}", roles::no_legend_fits(self.cutter.symbols().texts()));
        self.cutter
            .layout()
            .error_at(line, column, cause)
            .with_remedy(self.vocabulary().blank_legend())
    }

    fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary { kind: Kind::Field, given: &self.legend }
    }
}
