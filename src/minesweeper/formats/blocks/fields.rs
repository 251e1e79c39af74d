//! Where a block of fields ends, and where one field in it ends and the next starts.

use super::source::Gathered;
use super::{Block, End, InputLine, LineKind, Source, is_size_line_beside, syntax};
use crate::error::Result;
use crate::minesweeper::formats::cells::is_filler;
use crate::minesweeper::formats::{Format, tatham};

/// The style of a long input is settled by this many bytes at its start.
pub const FIRST_MIB: usize = 1 << 20;

/// A block has at least this many lines, however long they are. That is enough for a size line, two
/// rows and the gaps between them.
const MIN_LINES: usize = 5;

/// The next part of an input of fields.
pub enum FieldBlock {
    /// Rows of text: all the rest of the input, or its next MiB.
    Rows(Block),
    /// One JSON array or object.
    Json(Block),
    GameId(InputLine),
}

/// Reads the next block, which is in this `format` if one is known.
pub fn next_field_block(source: &mut Source, format: Option<Format>) -> Result<Option<FieldBlock>> {
    let mut gathered = Gathered::default();
    let mut has_content = false;
    while gathered.bytes() < FIRST_MIB || gathered.lines().len() < MIN_LINES {
        let Some(line) = source.next_line()? else {
            let has_rows = gathered.lines().iter().any(|line| may_be_row(line, format));
            return Ok(has_rows.then(|| FieldBlock::Rows(gathered.into_block(End::Input))));
        };
        if !has_content {
            line.check_readable()?;
        }
        if !has_content && line.is_visible() && !is_filler(line.text()) {
            match format.or(format_of_record(&line)) {
                Some(Format::Json) => return Ok(Some(FieldBlock::Json(source.read_json(line)?))),
                Some(Format::Tatham) => return Ok(Some(FieldBlock::GameId(line))),
                _ => has_content = true,
            }
        }
        if !has_content && gathered.bytes() > FIRST_MIB / 2 {
            // Leading comments and blank lines are dropped, so that they cannot fill the block
            // before the first row comes.
            if !gathered.lines().iter().any(|line| may_be_row(line, format)) {
                gathered = Gathered::default();
            } else {
                has_content = true;
            }
        }
        gathered.push(line);
    }
    let end = if source.peek()?.is_some() { End::Unfinished } else { End::Input };
    Ok(Some(FieldBlock::Rows(gathered.into_block(end))))
}

/// Whether `line` may be a row of text. In a garden, even a line of nothing but blanks may be one.
fn may_be_row(line: &InputLine, format: Option<Format>) -> bool {
    line.is_text() && !line.is_empty() && !matches!(format, Some(Format::Json | Format::Tatham))
}

/// The format of a field whose first `line` shows that it is a JSON value or a game ID.
fn format_of_record(line: &InputLine) -> Option<Format> {
    if syntax::starts_json(line.text()) {
        Some(Format::Json)
    } else if tatham::is_id(line.text().trim_ascii()) {
        Some(Format::Tatham)
    } else {
        None
    }
}

/// What stands between two fields, apart from labels. It is judged without a layout, and serves
/// only to find the next field after one that could not be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    SizeLine,
    BlankLine,
    /// Nothing separates fields. Any blank lines are part of a single field.
    Nothing,
}

impl Boundary {
    /// What stands between the fields of `block`.
    pub fn of(block: &Block) -> Self {
        if block.starts_with_size_line() {
            return Self::SizeLine;
        }
        let are_adjacent_rows = |pair: &[InputLine]| pair.iter().all(InputLine::is_visible);
        if block.lines.windows(2).any(are_adjacent_rows) { Self::BlankLine } else { Self::Nothing }
    }

    /// Cuts `block` into one block for each field. If its last field is unfinished, and is not its
    /// only one, then that field goes back to the `source`.
    pub fn split(self, block: &Block, source: &mut Source) -> Vec<Block> {
        let mut fields = vec![];
        let mut lines: Vec<InputLine> = vec![];
        let mut last_visible: Option<&InputLine> = None;
        for line in &block.lines {
            if last_visible.is_some_and(|above| self.is_between(above, line)) {
                let end = End::Before(line.clone());
                fields.push(Block::new(std::mem::take(&mut lines), end));
                last_visible = None;
            }
            if line.is_visible() || matches!(line.kind, LineKind::Unreadable(_)) {
                last_visible = Some(line);
            }
            lines.push(line.clone());
        }
        if block.is_unfinished() && !fields.is_empty() {
            source.put_back(lines);
        } else if block.is_unfinished() {
            fields.push(Block::new(lines, End::Unfinished));
        } else if last_visible.is_some() {
            fields.push(Block::new(lines, End::Input));
        }
        fields
    }

    /// Drops the rest of the field that is being read from `source`.
    pub fn skip_to_next_field(self, source: &mut Source) -> Result<()> {
        let Some(mut above) = source.next_line()? else { return Ok(()) };
        while let Some(line) = source.next_line()? {
            if self.is_between(&above, &line) {
                source.put_back([line]);
                break;
            }
            above = line;
        }
        Ok(())
    }

    /// Whether `line` is not part of the same field as the line `above` it.
    fn is_between(self, above: &InputLine, line: &InputLine) -> bool {
        match self {
            _ if line.starts_board() => true,
            Self::SizeLine => is_size_line_beside(line.text(), above.text()),
            Self::BlankLine => line.is_empty(),
            Self::Nothing => false,
        }
    }
}

impl Block {
    /// Whether its fields stand under headings such as `Field #2:`.
    pub fn has_field_headings(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.kind, LineKind::FieldHeading))
    }

    /// Handles a list of game IDs or JSON values whose first item is too damaged to be recognised.
    /// If the block is such a list, gives the other items back to the `source` and returns their
    /// format.
    pub fn put_back_records(&self, source: &mut Source) -> Option<Format> {
        let mut visible = self.lines.iter().enumerate().filter(|(_, line)| line.is_visible());
        let (second, line) = visible.nth(1)?;
        let format = format_of_record(line)?;
        source.put_back(self.lines[second..].iter().cloned());
        Some(format)
    }
}
