//! The vector paths of annotation against counting neighbours cell by cell.

use std::io::{self, Read, Write};

use puzl::minesweeper::{
    Clearing, Field, Format, Legend, Mines, Recipe, TextSink, annotate, annotate_file, annotate_to,
    plain,
};
use puzl::util::random::Random;
use puzl::{Silent, Size};

use crate::pick;

/// A pipe that delivers its bytes in pieces of random length.
struct Pipe<'a>(&'a [u8], Random);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = 1 + self.1.index(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn random_field(random: &mut Random, cells: usize) -> Field {
    let width = pick(random, &[1, 2, 3, 7, 8, 15, 31, 32, 33, 63, 64, 65, 200, 5_000]).min(cells);
    let size = Size { width, height: 1 + random.index(cells / width) };
    Recipe::new(size, Mines::Percent(pick(random, &[0.0, 3.0, 30.0, 90.0])), Clearing::None)
        .unwrap()
        .deal(random.bits())
        .unwrap()
}

fn text_of(field: &Field, format: Format) -> String {
    let mut text = vec![];
    field.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// `clean` with each run of rows saved in a way of its own.
fn disguised(clean: &str, format: Format, random: &mut Random) -> String {
    let (mut text, mut style) = (String::new(), None);
    let blanks: &[&str] = if format == Format::Garden { &[""] } else { &["", "", " ", "\t  "] };
    let separators: &[&str] =
        if format == Format::Spaced { &[" ", " ", ",", "\t", "; "] } else { &[" "] };
    let run = pick(random, &[2, 50, u64::MAX]);
    for row in clean.lines() {
        let (indent, separator, mine, tail, ending) = *style.get_or_insert_with(|| {
            let (indent, tail) = (pick(random, blanks), pick(random, blanks));
            (
                indent,
                pick(random, separators),
                pick(random, &["x", "X"]),
                tail,
                pick(random, &["\n", "\n", "\r\n", "\r"]),
            )
        });
        text +=
            &format!("{indent}{}{tail}{ending}", row.replace(' ', separator).replace('x', mine));
        style = style.filter(|_| random.below(run) > 0);
    }
    text
}

fn annotated(text: &str, format: Format, random: &mut Random) -> Result<String, String> {
    let mut out = vec![];
    let outcome = annotate(
        Pipe(text.as_bytes(), Random::new(random.bits())),
        &mut out,
        Some(format),
        &Silent,
    );
    outcome.map(|()| String::from_utf8(out).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn vectors_agree_with_counting_neighbours() {
    let mut random = Random::new(1);
    for round in 0..600 {
        let format = pick(&mut random, &[Format::Spaced, Format::Packed, Format::Garden]);
        let field = random_field(&mut random, if round % 60 == 0 { 1_500_000 } else { 6_000 });
        let clean = text_of(&field, format);
        if clean.trim().is_empty() {
            continue;
        }
        let saved = disguised(&clean, format, &mut random);
        assert!(
            annotated(&saved, format, &mut random) == Ok(plain::annotate(&clean, format)),
            "round {round}"
        );
        assert!(
            Field::read(saved.as_bytes(), Some(format), &Silent).unwrap() == field,
            "round {round}"
        );
    }
}

#[test]
fn uva_fields_do_not_leak_into_each_other() {
    let mut random = Random::new(2);
    let (mut input, mut answers) = (String::new(), vec![]);
    for number in 1..=3_000 {
        let field = random_field(&mut random, if number % 50 == 0 { 2_000 } else { 24 });
        let (Size { width, height }, clean) = (field.size(), text_of(&field, Format::Packed));
        input += &disguised(&format!("{height} {width}\n{clean}"), Format::Uva, &mut random);
        answers.push(format!("Field #{number}:\n{}", plain::annotate(&clean, Format::Packed)));
    }
    assert!(annotated(&(input + "0 0\n"), Format::Uva, &mut random) == Ok(answers.join("\n")));
}

#[test]
fn stacked_uva_fields_keep_their_clues_and_their_line_numbers() {
    let mut random = Random::new(4);
    for _ in 0..100 {
        let (mut input, mut answers, mut width) = (String::new(), vec![], 1);
        for number in 1..=300 {
            if random.below(100) == 0 {
                width = pick(&mut random, &[1, 2, 4, 15, 17, 40, 64, 130]);
            }
            let size = Size { width, height: 1 + random.index(11) };
            let recipe = Recipe::new(size, Mines::Percent(30.0), Clearing::None).unwrap();
            let clean = text_of(&recipe.deal(random.bits()).unwrap(), Format::Packed);
            input += &format!("{} {width}\n{clean}", size.height);
            answers.push(format!("Field #{number}:\n{}", plain::annotate(&clean, Format::Packed)));
        }
        let ending = pick(&mut random, &["\n", "\r\n", "\r"]);
        let saved = |text: &str| format!("{text}0 0\n").replace('\n', ending);
        assert!(annotated(&saved(&input), Format::Uva, &mut random) == Ok(answers.join("\n")));

        let at = 100 + random.index(input.len() - 100);
        let line = 1 + input[..at].matches('\n').count();
        input.replace_range(at..=at, "%");
        let error = annotated(&saved(&input), Format::Uva, &mut random).unwrap_err();
        assert!(error.starts_with(&format!("line {line},")), "{error}");
    }
}

#[test]
fn the_fast_reader_passes_no_damaged_byte() {
    let mut random = Random::new(3);
    for _ in 0..600 {
        let format = pick(&mut random, &[Format::Spaced, Format::Packed, Format::Garden]);
        let mut text = text_of(&random_field(&mut random, 3_000), format);
        let at = random.index(text.len());
        text.replace_range(at..=at, pick(&mut random, &["\0", "q", "%", "\x18", "\x0e"]));
        let line = 1 + text[..at].matches('\n').count();
        let error = annotated(&text, format, &mut random).unwrap_err();
        // A NUL among the first two bytes is taken for UTF-16, in which the rest is no field
        // either.
        assert!(error.starts_with(&format!("line {line},")) || at < 2, "{error}");
    }
}

#[test]
fn any_one_byte_legend_agrees_with_counting_neighbours() {
    let mut random = Random::new(5);
    for _ in 0..300 {
        let format = pick(&mut random, &[Format::Spaced, Format::Packed]);
        let clean = text_of(&random_field(&mut random, 3_000), format);
        let [mine, empty] =
            pick(&mut random, &[['%', '~'], ['B', 'e'], ['O', 'o'], ['@', '`'], ['.', '*']]);
        let old_mine = if format == Format::Spaced { 'x' } else { '*' };
        let respell = |symbol| match symbol {
            ' ' | '\n' | '0'..='8' => symbol,
            _ if symbol == old_mine => mine,
            _ => empty,
        };
        let legend = format!("mine={mine},empty={empty}").parse().unwrap();
        let mut answer = vec![];
        let mut sink = TextSink::new(&mut answer);
        let text: String = clean.chars().map(respell).collect();
        annotate_to(text.as_bytes(), &mut sink, Some(format), legend, &Silent).unwrap();
        sink.finish().unwrap();
        assert!(
            answer
                .into_iter()
                .map(char::from)
                .eq(plain::annotate(&clean, format).chars().map(respell)),
            "{legend}"
        );
    }
}

/// What is answered to `text` as a regular file, which is shared among the cores.
fn annotated_as_file(text: &str, format: Format) -> Result<String, String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let mut answer = vec![];
    let mut sink = TextSink::new(&mut answer);
    annotate_file(&file, &mut sink, Some(format), Legend::default(), &Silent)
        .and_then(|()| sink.finish())
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(answer).unwrap())
}

#[test]
fn several_cores_give_the_answer_and_the_first_error_of_one() {
    let mut random = Random::new(6);
    for (width, format, ending) in
        [(10_000, Format::Spaced, "\n"), (9, Format::Packed, "\r\n"), (700, Format::Uva, "\r")]
    {
        let size = Size { width, height: 6_000_000 / width };
        let mut text = vec![];
        let field = Recipe::new(size, Mines::Percent(30.0), Clearing::None).unwrap();
        let mut writer = puzl::minesweeper::FieldWriter::new(&mut text, format);
        field.write(1, &mut writer, &Silent).unwrap();
        writer.finish().unwrap();
        let clean = String::from_utf8(text).unwrap().replace('\n', ending);
        // A late line is left alone, written otherwise, split from the rows above, or damaged.
        for insertion in ["", " ", ending, "q"] {
            let from = clean.len() / 3 + random.index(clean.len() / 2);
            let line_start = from + clean[from..].find(ending).unwrap() + ending.len();
            let text = [&clean[..line_start], insertion, &clean[line_start..]].concat();
            let on_one_core = annotated(&text, format, &mut random);
            assert!(on_one_core.is_err() == (insertion == "q"), "{format} {insertion:?}");
            assert!(annotated_as_file(&text, format) == on_one_core, "{format} {insertion:?}");
        }
    }
}

#[test]
fn every_layout_of_an_exact_number_of_mines_is_as_likely() {
    let recipe =
        Recipe::new(Size { width: 3, height: 2 }, Mines::Exactly(2), Clearing::None).unwrap();
    let mut seen = std::collections::HashMap::new();
    (0..15_000).for_each(|seed| {
        *seen.entry(text_of(&recipe.deal(seed).unwrap(), Format::Packed)).or_insert(0) += 1
    });
    assert!(seen.len() == 15 && seen.values().all(|count| (880..1120).contains(count)), "{seen:?}");
}
