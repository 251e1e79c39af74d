//! Any board, written in any style, is read back as itself or refused; and the advice in a refusal
//! leads to it.

use puzl::minesweeper::{
    Clearing, Field, FieldError, FieldWriter, Fields, Format, Mines, Position, Positions,
    ReadOptions, Recipe, Tile,
};
use puzl::{Cell, Error, Random, Remedy, Silent, Size};

use crate::pick;

mod look_alikes;
mod promises;

/// The mine and the empty cell. `clue` stands for an annotated field.
const FIELD_SYMBOLS: [[&str; 2]; 17] = [
    ["x", "*"],
    ["*", "."],
    ["#", "."],
    ["*", "?"],
    ["B", "-"],
    ["M", "E"],
    ["💣", "·"],
    ["X", "_"],
    ["1", "0"],
    ["*", " "],
    ["x", " "],
    ["#", " "],
    ["1", " "],
    ["*", "clue"],
    ["%", "~"],
    ["-1", "0"],
    ["o", "w"],
];

/// The hidden cell, the flag and the zero.
const POSITION_SYMBOLS: [[&str; 3]; 15] = [
    ["H", "F", "0"],
    ["h", "M", "0"],
    [".", "F", "0"],
    ["#", "F", "0"],
    ["-", "F", "0"],
    ["?", "*", "-"],
    ["?", "x", "0"],
    ["x", "*", "."],
    ["x", "!", "0"],
    ["#", "P", "_"],
    ["■", "F", "·"],
    ["⬜", "🚩", "0"],
    [".", "F", " "],
    ["~", "@", "="],
    ["-1", "-2", "0"],
];

/// A field with both kinds of cell.
fn random_field(random: &mut Random) -> Field {
    let width = 1 + random.index(8);
    let least_height = if width == 1 { 2 } else { 1 };
    let size = Size::new(width, least_height + random.index(8));
    let mines = Mines::Exactly(1 + random.below(size.area() as u64 / 2));
    Recipe::new(size, mines, Clearing::None).unwrap().deal(random.bits()).unwrap()
}

/// A position with a hidden cell, in which no zero touches a cell that is not open, as in a game.
fn random_position(random: &mut Random) -> Position {
    let field = random_field(random);
    let size = field.size();
    let first_mine = size.cells().find(|&cell| field.is_mine(cell));
    let is_zero = |cell| !field.is_mine(cell) && field.clue(cell) == 0;
    let tile = |cell| match (field.is_mine(cell), random.below(3) == 0) {
        (true, true) if Some(cell) != first_mine => Tile::Flag,
        (true, _) => Tile::Hidden,
        (false, true) if !is_zero(cell) && !size.neighbours(cell).any(is_zero) => Tile::Hidden,
        (false, _) => Tile::Clue(field.clue(cell)),
    };
    Position::from_tiles(size, size.cells().map(tile).collect()).unwrap()
}

/// A board as somebody writes it.
#[derive(Clone)]
struct Written {
    size: Size,
    size_line: String,
    rows: String,
    /// The legend that its writer would give.
    legend: String,
}

impl Written {
    /// The rows have a random separator, and perhaps rulers or blanks at their ends.
    fn new(
        size: Size,
        symbols: &[(&str, &str)],
        cell: impl Fn(Cell) -> String,
        random: &mut Random,
    ) -> Self {
        let has = |is_it: fn(&str) -> bool| symbols.iter().any(|(_, symbol)| is_it(symbol));
        let has_spaces = has(|symbol| symbol == " ");
        let gaps: &[&str] =
            match (has_spaces, has(|symbol| symbol.starts_with('-') && symbol.len() > 1)) {
                (true, _) => &["", ",", "\t", ";"],
                (_, true) => &[" ", ",", "\t", ", "],
                _ => &["", "", " ", " ", ",", "\t", ", "],
            };
        let gap = pick(random, gaps);
        let (indent, tail) = if has_spaces {
            ("", "")
        } else {
            pick(random, &[("", ""), ("", ""), ("", " "), ("  ", "")])
        };
        let text = |place| if gap.is_empty() { cell(place) } else { cell(place).trim().to_owned() };
        let mut rows: Vec<Vec<String>> = (0..size.height)
            .map(|y| (0..size.width).map(|x| text(Cell { x, y })).collect())
            .collect();
        // A ruler names at least two columns.
        if !has_spaces && indent.is_empty() && size.width > 1 && random.below(8) == 0 {
            let start = random.index(2);
            rows.iter_mut().zip(start..).for_each(|(row, y)| row.insert(0, y.to_string()));
            let corner = if gap.trim_matches(' ').is_empty() { " " } else { "" };
            let numbers = (start..start + size.width).map(|x| x.to_string());
            rows.insert(0, [corner.to_owned()].into_iter().chain(numbers).collect());
        }
        let entry =
            |&(role, symbol): &(&str, &str)| format!("{role}={}", symbol.replace(' ', "space"));
        Self {
            size,
            size_line: String::new(),
            rows: rows.iter().map(|row| format!("{indent}{}{tail}\n", row.join(gap))).collect(),
            legend: symbols
                .iter()
                .filter(|(_, symbol)| *symbol != "clue")
                .map(entry)
                .collect::<Vec<_>>()
                .join(","),
        }
    }

    /// What `read` makes of it, after following the advice in each error. Where that offers a choice,
    /// every way is followed.
    fn readings<T>(
        &self,
        options: ReadOptions,
        read: &impl Fn(&str, ReadOptions) -> Result<T, Error>,
        depth: usize,
    ) -> Vec<T> {
        let text = format!("{}{}", self.size_line, self.rows);
        let error = match read(&text, options.clone()) {
            Ok(board) => return vec![board],
            Err(Error::Parse(error)) if depth < 3 => error,
            Err(error) => panic!("{text:?} with {options:?}: {error}"),
        };
        let with_size_line = |size_line: String| Self { size_line, ..self.clone() };
        if error.cause().contains("this line is ambiguous") {
            let quoted = |after: &str| {
                Some(error.cause().split(after).nth(1)?.split('`').next()?.to_owned() + "\n")
            };
            let rewritten = match self.size_line.is_empty() {
                true => quoted("put the size line `"),
                false => quoted("write it as `"),
            };
            return with_size_line(rewritten.unwrap_or_default()).readings(
                options,
                read,
                depth + 1,
            );
        }
        if error.cause().contains("write its size on one line") {
            let Size { width, height } = self.size;
            return with_size_line(format!("{height} {width}\n")).readings(
                options,
                read,
                depth + 1,
            );
        }
        if error.cause().contains("put its size above it") {
            let Size { width, height } = self.size;
            return with_size_line(format!("{height} {width}\n")).readings(
                options,
                read,
                depth + 1,
            );
        }
        let remedies = error.remedies();
        assert!(!remedies.is_empty(), "{text:?} with {} gets no advice: {error}", self.legend);
        let follow = |remedy: &Remedy| match remedy {
            Remedy::Legend(form) if form.contains("SYMBOL") => {
                ReadOptions { legend: self.legend.parse().unwrap(), ..options.clone() }
            }
            Remedy::Legend(legend) => {
                ReadOptions { legend: legend.parse().unwrap(), ..options.clone() }
            }
            Remedy::Format(name) => {
                ReadOptions { format: Some(name.parse().unwrap()), ..options.clone() }
            }
            other => panic!("unknown advice: {other:?}"),
        };
        remedies.iter().flat_map(|remedy| self.readings(follow(remedy), read, depth + 1)).collect()
    }

    /// Whether it is one column of a spreadsheet, in which an empty cell is just an empty line.
    fn has_lost_blanks(&self) -> bool {
        self.rows.lines().any(str::is_empty)
    }

    /// Asserts that it is read as `board` at once, or else after following advice.
    fn assert_reads_as<T: PartialEq + std::fmt::Debug>(
        &self,
        board: &T,
        read: impl Fn(&str, ReadOptions) -> Result<T, Error>,
    ) {
        let readings = self.readings(ReadOptions::default(), &read, 0);
        let text = format!("{}{}", self.size_line, self.rows);
        assert!(readings.contains(board), "{text:?} with {}: {readings:?}", self.legend);
    }
}

fn size_lines(Size { width, height }: Size) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        String::new(),
        format!("{height} {width}\n"),
        format!("{width} {height}\n"),
        format!("{height}\n{width}\n"),
    ];
    lines.extend((width == height).then(|| format!("{width}\n")));
    lines
}

#[test]
fn a_field_in_any_style_is_read_as_itself_or_refused_with_advice_that_works() {
    let mut random = Random::new(1);
    for _ in 0..6_000 {
        let field = random_field(&mut random);
        let [mine, empty] = pick(&mut random, &FIELD_SYMBOLS);
        let cell = |cell| match (field.is_mine(cell), empty) {
            (true, _) => mine.to_owned(),
            (false, "clue") => field.clue(cell).to_string(),
            (false, _) => empty.to_owned(),
        };
        let mut written =
            Written::new(field.size(), &[("mine", mine), ("empty", empty)], cell, &mut random);
        let mut sizes = size_lines(field.size());
        written.size_line = sizes.swap_remove(random.index(sizes.len()));
        // A garden of stripes, such as `x x`, is also a spaced field of one symbol, and is read so.
        let is_striped = |row: &str| row.split(' ').all(|cell| cell == mine);
        // A row such as `ow` is taken for a title, and refused as that.
        let is_word = mine == "o" && field.size().width == 2;
        // Only beside `*` or `x` are blanks at the ends of the rows cells.
        let is_solid = |row: &str| row.chars().all(|cell| mine.contains(cell));
        let is_indented = !"*x".contains(mine)
            && written.rows.lines().map(str::trim).all(|row| is_solid(row) || is_striped(row));
        // In a garden of 1s, nearly any row may be a size line.
        let is_digit_garden =
            [mine, empty] == ["1", " "] && !written.rows.contains([',', ';', '\t']);
        let is_in_doubt = is_word || is_indented || is_digit_garden || written.has_lost_blanks();
        if !written.rows.lines().all(is_striped) && !is_in_doubt {
            written.assert_reads_as(&field, |text, options| {
                Field::read(text.as_bytes(), options, &Silent)
            });
        }
    }
}

#[test]
fn a_position_in_any_style_is_read_as_itself_or_refused_with_advice_that_works() {
    let mut random = Random::new(3);
    for _ in 0..6_000 {
        let position = random_position(&mut random);
        let size @ Size { width, height } = position.size();
        let [hidden, flag, zero] = pick(&mut random, &POSITION_SYMBOLS);
        let cell = |cell| match position.tile(cell).unwrap() {
            Tile::Hidden => hidden.to_owned(),
            Tile::Flag => flag.to_owned(),
            Tile::Clue(0) => zero.to_owned(),
            tile => tile.symbol().to_string(),
        };
        let mut written = Written::new(
            size,
            &[("hidden", hidden), ("flag", flag), ("zero", zero)],
            cell,
            &mut random,
        );
        let mut sizes = size_lines(size);
        sizes.extend([format!("{width}x{height}x2\n"), format!("{height} {width} 2\n")]);
        let form = random.index(sizes.len());
        let expected =
            if form + 2 >= sizes.len() { position.clone().with_mines(2) } else { position.clone() };
        written.size_line = sizes.swap_remove(form);
        // Even rows that start or end in blanks are taken to be indented, unless a size line needs those.
        let is_padded = |end: fn(&str) -> bool| written.rows.lines().all(end);
        let has_even_blanks =
            is_padded(|row| row.starts_with(' ')) || is_padded(|row| row.ends_with(' '));
        if zero != " " || !(has_even_blanks || written.has_lost_blanks()) {
            let read = |text: &str, options: ReadOptions| {
                Ok(Positions::new(text.as_bytes(), options.legend, &Silent).into_last()?.0)
            };
            written.assert_reads_as(&expected, read);
        }
    }
}

#[test]
fn a_field_reads_back_from_every_format_that_is_written() {
    let formats =
        [Format::Spaced, Format::Packed, Format::Garden, Format::Uva, Format::Json, Format::Tatham];
    let mut random = Random::new(2);
    for _ in 0..1_000 {
        let field = random_field(&mut random);
        let start = field.size().cells().filter(|&cell| !field.is_mine(cell)).nth(random.index(5));
        let format = pick(&mut random, &formats);
        let mut text = vec![];
        let mut writer = FieldWriter::new(&mut text, format);
        writer.write(&field, start).unwrap();
        writer.finish().unwrap();
        // A garden such as `* *` is also a spaced field, so its format is given.
        let chosen = (format == Format::Garden).then_some(format);
        let read = Fields::new(&text[..], chosen, &Silent).only().unwrap();
        assert_eq!(
            read,
            (field, start.filter(|_| format == Format::Tatham)),
            "{}",
            text.escape_ascii()
        );
    }
}

#[test]
fn a_refusal_about_a_field_has_a_typed_cause() {
    fn cause<T>(outcome: Result<T, Error>) -> Option<FieldError> {
        if let Err(Error::Field(cause)) = outcome { Some(cause) } else { None }
    }
    assert_eq!(cause("".parse::<Field>()), Some(FieldError::NoField));
    assert_eq!(cause("*.\n..\n\n.*\n..\n".parse::<Field>()), Some(FieldError::SeveralFields));

    let size = Size::new(2, 1);
    let mine = Cell::new(0, 0);
    let outside = Cell::new(2, 0);
    let field = Field::from_mines(size, [mine]).unwrap();
    assert_eq!(cause(field.grade(mine)), Some(FieldError::StartIsMine { start: mine }));
    assert_eq!(
        cause(field.grade(outside)),
        Some(FieldError::StartOutside { start: outside, size })
    );
    let misplaced = Field::from_mines(size, [outside]);
    assert_eq!(cause(misplaced), Some(FieldError::MineOutside { mine: outside, size }));
}
