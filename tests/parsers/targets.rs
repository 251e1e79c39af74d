//! Every parser of ours, fed any bytes. None may panic, and what one accepts must be consistent.
//! The seeded tests beside this file and the fuzzers in `tests/fuzz` both call these.

use puzl::minesweeper::{
    Field, Format, Legend, Position, Positions, ReadOptions, Requests, annotate,
};
use puzl::monkey_business::{Game, Notes};
use puzl::monkey_grid::{Rule, Walk};
use puzl::{Integer, Numbers, Silent};

/// Whether `text` may ask for a number of many digits. That is legal, but too slow to fuzz.
fn may_be_vast(text: &[u8]) -> bool {
    let is_power = |byte: &u8| matches!(byte, b'e' | b'E' | b'^' | b'*');
    let exponents = text.split(is_power).skip(1);
    let digits = |rest: &[u8]| {
        rest.iter()
            .take_while(|&&byte| byte != b'\n' && byte != b' ')
            .filter(|byte| byte.is_ascii_digit())
            .count()
    };
    exponents.map(digits).any(|digits| (5..12).contains(&digits))
        || text.iter().filter(|&&byte| byte == b'^').count() > 3
}

/// Errors are printed, since showing the line is half of their work.
fn shown<T>(outcome: Result<T, impl ToString>) -> Option<T> {
    outcome.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}

pub fn integers(bytes: &[u8]) {
    if may_be_vast(bytes) {
        return;
    }
    shown(Numbers::new(bytes, &Silent).for_each(|number| {
        let again: Integer = number.to_string().parse().expect("a printed number reads back");
        assert_eq!(again.to_string(), number.to_string());
        Ok(())
    }));
}

pub fn expressions(bytes: &[u8]) {
    if let (false, Ok(text)) = (may_be_vast(bytes), std::str::from_utf8(bytes))
        && let Some(rule) = shown(Rule::condition(text, Some(7.into())))
    {
        let mut walk = Walk::new(rule);
        walk.steps = Some(20);
        shown(walk.count(&Silent));
    }
}

pub fn notes(bytes: &[u8]) {
    if !may_be_vast(bytes)
        && let Some(notes) = shown(Notes::read(bytes, &Silent))
    {
        let outcome = shown(notes.play(&Game::new(3, 2).expect("these are valid rules"), &Silent));
        assert!(outcome.is_none_or(|outcome| outcome.inspections().len() == notes.numbers().len()));
    }
}

pub fn fields(bytes: &[u8]) {
    let formats =
        [Format::Spaced, Format::Packed, Format::Garden, Format::Uva, Format::Json, Format::Tatham];
    for format in formats.map(Some).into_iter().chain([None]) {
        field_in(bytes, format, Legend::default());
    }
}

/// The first line is a legend, and the rest is a field or a position in its symbols.
pub fn legends(bytes: &[u8]) {
    let (first, board) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    if let Some(legend) = shown(String::from_utf8_lossy(first).parse::<Legend>()) {
        assert_eq!(legend.to_string().parse::<Legend>().ok(), Some(legend.clone()));
        field_in(&board[1..], None, legend.clone());
        if !may_be_vast(board) {
            Positions::new(&board[1..], legend, &Silent).map(shown).for_each(drop);
        }
    }
}

/// The annotator, which has vector paths, must find the clues of the field that is read cell by
/// cell.
fn field_in(bytes: &[u8], format: Option<Format>, legend: Legend) {
    if may_be_vast(bytes) && bytes.contains(&b'1') && format != Some(Format::Tatham) {
        return;
    }
    let mut out = vec![];
    let options = ReadOptions { format, legend };
    let outcome = shown(annotate(bytes, &mut out, options.clone(), &Silent));
    assert!(outcome.is_some() || out.is_empty(), "a small input prints nothing before its error");
    if let Some(field) = shown(Field::read(bytes, options, &Silent)) {
        let is_clue = |byte: &u8| (b'1'..=b'8').contains(byte);
        let answer = out.strip_prefix(b"Field #1:").unwrap_or(&out).iter().copied();
        assert!(field.annotated_rows().concat().bytes().filter(is_clue).eq(answer.filter(is_clue)));
    }
}

pub fn positions(bytes: &[u8]) {
    if !may_be_vast(bytes) {
        Positions::new(bytes, Legend::default(), &Silent).map(shown).for_each(drop);
    }
    if !may_be_vast(bytes)
        && let Some(position) = shown(Position::read(bytes, &Silent))
    {
        // Without a size line, a first row of clues may be taken for one.
        let sized = position.clone().with_mines(position.mines().unwrap_or(1));
        assert_eq!(shown(Position::read(sized.to_string().as_bytes(), &Silent)), Some(sized));
        if position.size().area() <= 60
            && let Some(solution) = shown(position.solve()).and_then(shown)
        {
            assert!(
                solution
                    .best()
                    .is_none_or(|cell| solution.chance(cell).is_some_and(|risk| risk < 1.0))
            );
        }
    }
}

pub fn moves(bytes: &[u8]) {
    let mut requests = Requests::new(bytes);
    while let (false, Some(Some(request))) = (may_be_vast(bytes), shown(requests.read())) {
        shown(request.and_then(|_| Err::<(), _>(requests.refuse("it is not allowed"))));
    }
}
