//! Reading boards in every form. Each group does the same work in several forms, so that a slow
//! one stands out beside the first.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::minesweeper::{
    Annotator, Clearing, Field, Format, Legend, Mines, Position, Positions, Recipe,
};
use puzl::{Silent, Size};

const SIZE: Size = Size::new(2_000, 2_000);

fn written(field: &Field, format: Format) -> String {
    let mut text = vec![];
    field.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// One field in each form, with the name of that form.
fn field_forms(field: &Field) -> Vec<(&'static str, String)> {
    let packed = written(field, Format::Packed);
    let spaced = written(field, Format::Spaced);
    let cell_arrays: Vec<Vec<char>> = packed.lines().map(|row| row.chars().collect()).collect();
    vec![
        ("packed", packed.clone()),
        ("spaced", spaced.clone()),
        ("garden", written(field, Format::Garden)),
        ("spreadsheet", spaced.replace(' ', ",").replace('*', "")),
        ("with-clues", field.annotated_rows().join("\n")),
        ("json-strings", written(field, Format::Json)),
        ("json-cells", serde_json::to_string(&cell_arrays).unwrap()),
        ("game-id", written(field, Format::Tatham)),
    ]
}

fn fields(criterion: &mut Criterion) {
    let field = Recipe::new(SIZE, Mines::Percent(20.0), Clearing::None).unwrap().deal(1).unwrap();
    let forms = field_forms(&field);

    let mut annotating = group(criterion, "annotate-forms");
    for (name, text) in &forms {
        case(&mut annotating, name, &SIZE, || {
            let mut annotator = Annotator::new(text.as_bytes(), None, &Silent).unwrap();
            annotator.next_field().unwrap();
            annotator.rows(|_| Ok(())).unwrap()
        });
    }
    annotating.finish();

    // This is what `grade` and `play` do before they start.
    let mut reading = group(criterion, "read-field");
    for (name, text) in &forms {
        case(&mut reading, name, &field, || text.parse().unwrap());
    }
}

/// This is what `solve --each` does between its answers.
fn positions(criterion: &mut Criterion) {
    const COUNT: usize = 2_000;
    let rows = ["001HHHHHH", "0012HHHHH", "00012211H", "11100001H", "HH100112H", "HH1123HHH"];
    let tiles: Position = rows.join("\n").parse().unwrap();
    let separated = |separator: &str| {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
        rows.map(row).join("\n")
    };
    let mut group = group(criterion, "read-positions");
    for (name, text) in [
        ("mine", format!("9x6x10\n{}\n", separated(""))),
        ("spaced", format!("6 9\n{}\n", separated(" "))),
        ("spreadsheet", format!("{}\n\n", separated(",").replace('H', ""))),
        ("json", format!("{rows:?}\n")),
    ] {
        let text = text.repeat(COUNT);
        case(&mut group, name, &COUNT, || {
            let positions = Positions::new(text.as_bytes(), Legend::default(), &Silent);
            positions.filter(|read| read.as_ref().unwrap().rows().eq(tiles.rows())).count()
        });
    }
}

criterion_group!(benches, fields, positions);
criterion_main!(benches);
