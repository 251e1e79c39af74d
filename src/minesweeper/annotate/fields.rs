//! Gathering rows into fields, and passing their answers on.

use super::layout::Layout;
use super::template::Template;
use super::window::{EMPTY, END, LANES, MINE, Window};
use super::{Input, Sink, detect, row, uva};
use crate::error::Result;
use crate::minesweeper::Format;
use crate::monitor::Monitor;
use crate::util::grid::Size;
use crate::util::text::Line;

/// Answers are passed on in blocks of this size, or of this many rows if that is more.
const BLOCK: usize = 64 << 10;
const BLOCK_ROWS: usize = 8;

pub(super) struct Reader<'a> {
    layout: Layout,
    sink: &'a mut dyn Sink,
    pub(super) monitor: &'a dyn Monitor,
    window: Window,
    pub(super) template: Template,
    /// The marks of one row, from the general reader.
    row: Vec<u8>,
    /// The current field: its width once that is known, and its rows so far.
    pub(super) width: Option<usize>,
    pub(super) height: usize,
    /// The fields that have begun.
    fields: u64,
}

impl<'a> Reader<'a> {
    pub(super) fn new(layout: Layout, sink: &'a mut dyn Sink, monitor: &'a dyn Monitor) -> Self {
        let (window, template) = (Window::new(layout.format), Template::new());
        Self {
            layout,
            sink,
            monitor,
            window,
            template,
            row: vec![],
            width: None,
            height: 0,
            fields: 0,
        }
    }

    pub(super) fn read(mut self, mut input: Input<'_, '_>) -> Result<()> {
        if self.layout.format == Format::Uva {
            return uva::read(&mut self, &mut input);
        }
        if self.layout.is_all_stars {
            self.take_stars(&mut input)?;
        }
        // The first of the blank lines since the last row.
        let mut gap = None;
        while let Some(line) = input.next_line()? {
            if self.layout.is_blank(line.text) {
                gap = gap.or(line.number);
                continue;
            }
            if self.height > 0 {
                self.cross(gap, line)?;
            }
            gap = None;
            self.take_line(line)?;
            if !self.layout.is_double_spaced && !self.layout.is_sheet {
                self.take_alike(&mut input, usize::MAX)?;
            }
        }
        self.end_field()
    }

    /// Deals with what lies between the last row and `line`: a `gap` of blank lines, or none.
    fn cross(&mut self, gap: Option<u64>, line: Line<'_>) -> Result<()> {
        match (gap, self.layout.is_double_spaced) {
            (Some(_), _) if self.layout.format == Format::Garden => {
                let (line, width) = (Line { number: gap, text: "" }, self.width.unwrap_or(0));
                return Err(line.error(line.text, row::ragged(Format::Garden, 0, width)).into());
            }
            (Some(_), true) if self.height == 1 => {
                self.monitor.note("a blank line follows every row, so blank lines are ignored");
            }
            (Some(number), false) => {
                if self.fields == 1 {
                    self.monitor.note(&format!(
                        "the blank line {number} ends a field, and another follows"
                    ));
                }
                self.end_field()?;
            }
            (None, true) if self.layout.format != Format::Garden => {
                let expected = "a blank line before it, as before every row of the first MiB; remove them all, see --format";
                return Err(line.expected(line.trimmed(), expected).into());
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes one row through the general reader.
    pub(super) fn take_line(&mut self, line: Line<'_>) -> Result<()> {
        self.width = Some(row::read(&mut self.layout, line, self.width, &mut self.row)?);
        self.template.forget();
        self.take_row()
    }

    /// Takes the rows that come next and are all alike, until the field is `height` rows high.
    #[inline]
    pub(super) fn take_alike(&mut self, input: &mut Input<'_, '_>, height: usize) -> Result<()> {
        let Some(width) = self.width else { return Ok(()) };
        if !self.template.fits(width)
            && self.template.learn(input.raw().peek(0)?, width, &self.layout).is_none()
        {
            return Ok(());
        }
        self.start_window();
        while self.height < height {
            let bytes = input.raw().peek(self.template.length() + LANES)?;
            let tried = self.template.lines(height - self.height, bytes.len());
            let rows =
                self.template.read(bytes, tried, self.layout.symbols, self.window.room(tried));
            input.raw().skip(rows * self.template.length(), rows as u64);
            self.keep(rows)?;
            if rows == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Takes whole fields of these `heights` from `text`, where an empty row stands above each, as
    /// far as they fit the template. Gives how many did.
    pub(super) fn take_stacked(
        &mut self,
        text: &[u8],
        width: usize,
        heights: &[usize],
    ) -> Result<usize> {
        let Layout { format, symbols, .. } = self.layout;
        let (lines, stride) = (heights.len() + heights.iter().sum::<usize>(), format.stride(width));
        self.window.start(width);
        let fitting = self.template.read(text, lines, symbols, self.window.room(lines));
        self.window.keep(fitting);
        let mut answer = self.window.finish(symbols.mine());
        for (taken, &height) in heights.iter().enumerate() {
            let Some(field) = answer.split_off(..(1 + height) * stride) else { return Ok(taken) };
            self.fields += 1;
            self.sink.begin(format, self.fields)?;
            self.sink.rows(&field[stride..])?;
            self.sink.end(Size { width, height })?;
        }
        Ok(heights.len())
    }

    /// Counts off packed rows of nothing but `*`, until what follows tells what `*` is.
    fn take_stars(&mut self, input: &mut Input<'_, '_>) -> Result<()> {
        let Some(first) = input.next_data()? else { return Ok(()) };
        let width = row::read(&mut self.layout, first, None, &mut self.row)?;
        let (stars, mut rows) = (vec![b'*'; width], 1);
        while let Some([b'\n' | b'\r', ..]) = input.raw().peek(width + 1)?.strip_prefix(&stars[..])
        {
            input.raw().skip(width + 1, 1);
            rows += 1;
        }
        let symbols = detect::layout(input.raw(), Some(Format::Packed))?.0.symbols;
        self.layout.symbols = symbols;
        if symbols.mine == Some(b'x') {
            self.layout.symbols.empty[0] = b'*';
        } else {
            self.layout.symbols.mine = Some(b'*');
        }
        self.row = vec![if symbols.mine == Some(b'x') { EMPTY } else { MINE }; width];
        self.row.push(END);
        self.width = Some(width);
        (0..rows).try_for_each(|_| self.take_row())
    }

    fn take_row(&mut self) -> Result<()> {
        self.start_window();
        self.window.room(1)[..self.row.len()].copy_from_slice(&self.row);
        self.keep(1)
    }

    /// Readies the window, once a line shows that the width is real.
    #[inline(always)]
    fn start_window(&mut self) {
        if let (0, Some(width)) = (self.height, self.width) {
            self.window.start(width);
        }
    }

    #[inline(always)]
    fn keep(&mut self, rows: usize) -> Result<()> {
        if self.height == 0 && rows > 0 {
            self.fields += 1;
            self.sink.begin(self.layout.format, self.fields)?;
        }
        self.window.keep(rows);
        self.height += rows;
        if self.window.ready() >= BLOCK.max(BLOCK_ROWS * self.width.unwrap_or(0).min(BLOCK)) {
            self.sink.rows(self.window.advance(self.layout.symbols.mine()))?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn end_field(&mut self) -> Result<()> {
        let Some(width) = self.width.take() else { return Ok(()) };
        self.sink.rows(self.window.finish(self.layout.symbols.mine()))?;
        self.sink.end(Size { width, height: std::mem::take(&mut self.height) })
    }
}
