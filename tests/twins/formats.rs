//! Random fields and positions, written in every form that is accepted, read back as they were.

use puzl::minesweeper::{
    Clearing, Field, FieldWriter, Format, Legend, Mines, Position, Positions, Recipe, TextSink,
    Tile, annotate_to,
};
use puzl::util::random::Random;
use puzl::{Cell, Silent, Size};

use crate::pick;

/// A field with a mine and an empty cell, and sides of 2 or more. One with less may read as
/// something else, with a note.
fn random_field(random: &mut Random) -> Field {
    let size = Size { width: 2 + random.index(12), height: 2 + random.index(12) };
    let mines = Mines::Exactly(1 + random.below(size.area() as u64 / 3));
    Recipe::new(size, mines, Clearing::None).unwrap().deal(random.bits()).unwrap()
}

/// The rows of a board of this `size`, with `symbol` for each cell and `between` between them.
fn rows(size: Size, between: &str, symbol: impl Fn(Cell) -> String) -> Vec<String> {
    let row = |y| (0..size.width).map(|x| symbol(Cell { x, y })).collect::<Vec<_>>().join(between);
    (0..size.height).map(row).collect()
}

fn legend(text: &str) -> Legend {
    if text.is_empty() { Legend::default() } else { text.parse().unwrap() }
}

/// The clues above 0 in the answer to `text`, and those that `field` has.
fn clues(text: &str, legend: Legend, field: &Field) -> (String, String) {
    let mut answer = vec![];
    let mut sink = TextSink::new(&mut answer);
    annotate_to(text.as_bytes(), &mut sink, None, legend, &Silent).unwrap();
    sink.finish().unwrap();
    let digits = |text: &str| {
        text.replace("Field #1:", "").matches(|symbol| ('1'..='8').contains(&symbol)).collect()
    };
    (digits(str::from_utf8(&answer).unwrap()), digits(&field.annotated_rows().concat()))
}

#[test]
fn a_field_reads_back_in_any_symbols_and_under_any_size_line() {
    let mut random = Random::new(1);
    for _ in 0..3_000 {
        let field = random_field(&mut random);
        let size @ Size { width, height } = field.size();
        let (mine, empty, given) = match random.below(4) {
            0 => pick(
                &mut random,
                &[
                    ("%", "~", "mine=%,empty=~"),
                    ("o", "w", "mine=o,empty=w"),
                    ("0", "1", "mine=0,empty=1"),
                    ("é", ".", "mine=é"),
                    ("1", "0", ""),
                    ("x", "*", ""),
                ],
            ),
            _ => (
                pick(&mut random, &["x", "*", "#", "B", "M", "💣"]),
                pick(&mut random, &[".", "-", "_", "?", "·", "E"]),
                "",
            ),
        };
        let symbol = |cell| if field.is_mine(cell) { mine } else { empty }.to_owned();
        let mut sizes = vec![
            String::new(),
            format!("{height} {width}\n"),
            format!("{width} {height}\n"),
            format!("{height}\n{width}\n"),
        ];
        if width == 2 && height >= 10 {
            // Above rows such as `01`, a line `10` is a row too.
            sizes.pop();
        }
        sizes.extend((width == height).then(|| format!("{width}\n")));
        let text = match random.below(6) {
            0 => serde_json::to_string_pretty(&rows(size, "", symbol)).unwrap(),
            1 => format!(
                "[[{}]]",
                rows(size, ", ", |cell| format!("\"{}\"", symbol(cell))).join("],\n[")
            ),
            _ => {
                sizes.swap_remove(random.index(sizes.len()))
                    + &rows(size, pick(&mut random, &["", "", " ", ",", "\t"]), symbol).join("\n")
            }
        };
        let text = format!("{}{text}\n", pick(&mut random, &["", "", "Example\n\nInput:\n"]))
            .replace('\n', pick(&mut random, &["\n", "\r\n"]));
        let read = Field::read_with(text.as_bytes(), None, legend(given), &Silent);
        assert!(read.as_ref().is_ok_and(|(read, _)| *read == field), "{text}\n{read:?}");
        let (answered, expected) = clues(&text, legend(given), &field);
        assert_eq!(answered, expected, "{text}");
    }
}

#[test]
fn a_field_reads_back_from_every_format_that_is_written() {
    let mut random = Random::new(2);
    for _ in 0..1_000 {
        let field = random_field(&mut random);
        let start = field.size().cells().filter(|&cell| !field.is_mine(cell)).nth(random.index(5));
        let format = pick(
            &mut random,
            &[
                Format::Spaced,
                Format::Packed,
                Format::Garden,
                Format::Uva,
                Format::Json,
                Format::Tatham,
            ],
        );
        let mut text = vec![];
        let mut writer = FieldWriter::new(&mut text, format);
        writer.write(&field, start).unwrap();
        writer.finish().unwrap();
        // A garden such as `* *` is ambiguous, so its format is given.
        let chosen = (format == Format::Garden).then_some(format);
        let read = Field::read_with(&text[..], chosen, Legend::default(), &Silent).unwrap();
        assert_eq!(
            read,
            (field, start.filter(|_| format == Format::Tatham)),
            "{}",
            text.escape_ascii()
        );
    }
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

/// Each hidden cell, flag and zero, with the legend that must be given for them.
const POSITION_SYMBOLS: [([char; 3], &str); 12] = [
    (['H', 'F', '0'], ""),
    (['h', 'M', '0'], ""),
    (['.', 'F', '0'], ""),
    (['?', '*', '-'], ""),
    (['?', 'x', '0'], ""),
    (['x', '*', '.'], ""),
    (['x', '!', '0'], ""),
    (['#', 'P', '_'], ""),
    (['#', 'M', '_'], ""),
    (['?', 'F', '.'], "hidden=?,zero=."),
    (['~', 'w', 'o'], "hidden=~,flag=w,zero=o"),
    (['.', 'F', ' '], "zero=space"),
];

#[test]
fn a_position_reads_back_in_any_legend_and_under_any_size_line() {
    let mut random = Random::new(3);
    for _ in 0..5_000 {
        let position = random_position(&mut random);
        let size @ Size { width, height } = position.size();
        let ([hidden, flag, zero], given) = pick(&mut random, &POSITION_SYMBOLS);
        let symbol = |cell| match position.tile(cell).unwrap() {
            Tile::Hidden => hidden,
            Tile::Flag => flag,
            Tile::Clue(0) => zero,
            tile => tile.symbol(),
        };
        // 9 is no clue, so a size line with 9 mines cannot be a row as well.
        let sizes = [
            String::new(),
            format!("{width}x{height}x9\n"),
            format!("{height} {width} 9\n"),
            format!("{width} {height} 9\n"),
            format!("{height} {width}\n"),
            format!("{height}\n{width}\n"),
        ];
        let form = random.index(if width > 4 { sizes.len() } else { 4 });
        let between = pick(&mut random, &["", "", " ", ","]);
        let text = sizes[form].clone()
            + &rows(size, between, |cell| symbol(cell).to_string()).join("\n")
            + "\n";
        let expected =
            if (1..=3).contains(&form) { position.clone().with_mines(9) } else { position.clone() };
        let read = Positions::new(text.as_bytes(), legend(given), &Silent).into_last();
        assert!(
            read.as_ref().is_ok_and(|(read, _)| *read == expected),
            "{text}\n{:?}",
            read.map(|(read, _)| read.to_string()).map_err(|error| error.to_string())
        );
    }
}
