//! Annotation beside its plain twin and beside merely reading; generating; solving; playing.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[path = "../tests/plain/layouts.rs"]
mod layouts;
#[path = "../tests/plain/annotate.rs"]
mod plain;

use std::io::{self, Read, Write};

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::Random;
use puzl::minesweeper::{
    Clearing, Cut, FieldWriter, FirstClick, Format, Game, Grade, Mines, Move, Position, Recipe,
    Series, Solution, State, Tile, annotate, simulate,
};
use puzl::{Cell, Silent, Size};

const EXPERT: Size = Size { width: 30, height: 16 };
const START: Cell = Cell { x: 3, y: 3 };

/// Counts bytes and drops them, as /dev/null would.
struct Null(usize);

impl Write for Null {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += std::hint::black_box(bytes).len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn field(width: usize, height: usize, format: Format) -> String {
    let recipe = Recipe::new(Size { width, height }, Mines::Percent(30.0), Clearing::None).unwrap();
    let mut text = vec![];
    write_field(&recipe, format, &mut text);
    String::from_utf8(text).unwrap()
}

fn write_field(recipe: &Recipe, format: Format, out: &mut dyn Write) {
    let mut writer = FieldWriter::new(out, format);
    recipe.write(1, &mut writer, &Silent).unwrap();
    writer.finish().unwrap();
}

fn compare(criterion: &mut Criterion, name: &str, text: &str, twin: impl Fn() -> String) {
    let mut group = group(criterion, &format!("annotate-{name}"));
    let expected = twin();
    let mut answer = vec![];
    annotate(text.as_bytes(), &mut answer, None, &Silent).unwrap();
    assert!(answer == expected.as_bytes());
    case(&mut group, "vectors", &expected.len(), || {
        let mut null = Null(0);
        annotate(text.as_bytes(), &mut null, None, &Silent).unwrap();
        null.0
    });
    let mut buffer = vec![0; 128 << 10];
    case(&mut group, "copy", &text.len(), || {
        let mut bytes = text.as_bytes();
        std::iter::repeat_with(|| bytes.read(std::hint::black_box(&mut buffer)).unwrap())
            .take_while(|&count| count > 0)
            .sum()
    });
    case(&mut group, "plain", &expected, twin);
}

fn annotation(criterion: &mut Criterion) {
    for (name, width, format, ending) in [
        ("spaced", 10_000, Format::Spaced, "\n"),
        ("spaced-crlf", 10_000, Format::Spaced, "\r\n"),
        ("packed", 10_000, Format::Packed, "\n"),
        ("packed-crlf", 10_000, Format::Packed, "\r\n"),
        ("narrow", 10, Format::Spaced, "\n"),
    ] {
        let text = field(width, 10_000_000 / width, format).replace('\n', ending);
        compare(criterion, name, &text, || plain::annotate(&text, format));
    }
    let text = field(10_000, 1_000, Format::Packed);
    let respelt = text.replace('*', "B").replace('.', "-");
    compare(criterion, "legend", &respelt, || {
        plain::annotate(&text, Format::Packed).replace('*', "B")
    });
    let rows = field(4, 1_000_000, Format::Packed);
    let fields = || rows.as_bytes().chunks(20).map(|field| std::str::from_utf8(field).unwrap());
    let answer = |(index, field)| {
        format!("Field #{}:\n{}", index + 1, plain::annotate(field, Format::Packed))
    };
    let text = fields().map(|field| format!("4 4\n{field}")).collect::<String>() + "0 0\n";
    compare(criterion, "uva", &text, || {
        let answers: Vec<String> = fields().enumerate().map(answer).collect();
        answers.join("\n")
    });
}

fn generation(criterion: &mut Criterion) {
    let mut group = group(criterion, "generate");
    for (name, mines) in [
        ("1e7-cells-percent", Mines::Percent(30.0)),
        ("1e7-cells-exact", Mines::Exactly(3_000_000)),
    ] {
        let recipe =
            Recipe::new(Size { width: 10_000, height: 1_000 }, mines, Clearing::None).unwrap();
        case(&mut group, name, &20_000_000, || {
            let mut null = Null(0);
            write_field(&recipe, Format::Spaced, &mut null);
            null.0
        });
    }
    for mines in [99, 170] {
        let recipe =
            Recipe::new(EXPERT, Mines::Exactly(mines as u64), Clearing::Around(START)).unwrap();
        let deal = |seed| recipe.deal_no_guess(seed).unwrap().unwrap().mines();
        case(&mut group, &format!("100-no-guess-{mines}"), &(100 * mines), || {
            (0..100).map(deal).sum()
        });
    }
}

fn expert_recipe() -> Recipe {
    Recipe::new(EXPERT, Mines::Exactly(99), Clearing::Around(START)).unwrap()
}

fn open_all(game: &mut Game, cells: &[Cell]) {
    for &cell in cells {
        // The move is refused if an earlier one has opened this cell too.
        let _ = game.play(Move::Open(cell));
    }
}

/// The first position that needs a guess, in each of 100 expert games.
fn stuck_positions() -> Vec<Position> {
    let recipe = expert_recipe();
    let stuck = (0..).filter_map(|seed| {
        let mut game = Game::new(recipe.deal(seed).unwrap());
        let mut safe = vec![START];
        while !safe.is_empty() {
            open_all(&mut game, &safe);
            safe = game.position().solve().unwrap().unwrap().safe().collect();
        }
        (game.state() == State::Playing).then(|| game.position().clone())
    });
    stuck.take(100).collect()
}

/// The chances of all cells add up to the number of mines.
fn expected_mines(position: &Position) -> u64 {
    let solution = position.solve().unwrap().unwrap();
    position.size().cells().filter_map(|cell| solution.chance(cell)).sum::<f64>().round() as u64
}

fn solving(criterion: &mut Criterion) {
    let mut group = group(criterion, "solve");
    let positions = stuck_positions();
    case(&mut group, "100-expert", &9_900, || positions.iter().map(expected_mines).sum());
    let read = |text: &str| Position::read(text.as_bytes(), &Silent).unwrap();
    let rows = format!("{}\n{}H\n", "H".repeat(21), "H4".repeat(10)).repeat(4);
    let lattice = read(&format!("21x9x80\n{rows}{}", "H".repeat(21)));
    case(&mut group, "lattice", &80, || expected_mines(&lattice));
    let small = read(include_str!("../inputs/position-small.mine"));
    case(&mut group, "small", &5, || expected_mines(&small));
    case(&mut group, "small-plain", &5, || {
        layouts::chances(&small).unwrap().iter().map(|(_, chance)| chance).sum::<f64>().round()
            as u64
    });
    let series = Series::new(EXPERT, Mines::Exactly(99), FirstClick::Open, 1).unwrap();
    case(&mut group, "100-games", &true, || {
        (40..70).contains(&simulate(&series, 100, &Silent).unwrap().wins())
    });
}

/// Thousands of small components under one total, which takes wide floats and pruning.
fn solving_a_vast_board(criterion: &mut Criterion) {
    // Each unit has a flag and one hidden mine or two, and half of them are to have two.
    let row =
        Position::read("H1H1HF".repeat(10_000).as_bytes(), &Silent).unwrap().with_mines(25_000);
    case(&mut group(criterion, "solve"), "10000-components", &15_000, || expected_mines(&row));
}

/// Whether logic alone clears expert fields.
fn grading(criterion: &mut Criterion) {
    let recipe = expert_recipe();
    let fields = Vec::from_iter((0..100).map(|seed| recipe.deal_no_guess(seed).unwrap().unwrap()));
    case(&mut group(criterion, "solve"), "100-grades", &100, || {
        fields.iter().filter(|field| field.grade(START).unwrap() == Grade::Logic).count()
    });
}

/// Clues scattered over 100×100, whose layouts are too many to count under the mine total.
fn solving_by_sat(criterion: &mut Criterion) {
    let size = Size { width: 100, height: 100 };
    let field = Recipe::new(size, Mines::Exactly(3_000), Clearing::None).unwrap().deal(1).unwrap();
    let mut random = Random::new(1);
    let tiles = size.cells().map(|cell| {
        let is_hidden = field.is_mine(cell) || random.below(2) == 0;
        if is_hidden { Tile::Hidden } else { Tile::Clue(field.clue(cell)) }
    });
    let clues = Position::from_tiles(size, tiles.collect()).unwrap();
    let certain = |solution: Solution| (solution.is_complete(), Vec::from_iter(solution.safe()));
    // Without the total the sweep can just count them, and so gives the expected answer.
    let (_, by_sweep) = certain(clues.solve().unwrap().unwrap());
    let position = clues.with_mines(3_000);
    case(&mut group(criterion, "solve"), "scatter-by-sat", &(false, by_sweep), || {
        certain(position.analyse().unwrap().unwrap())
    });
}

/// The proof of the best move in expert games, with no flags to start from.
fn proving(criterion: &mut Criterion) {
    let recipe = expert_recipe();
    let mut solutions = vec![];
    for seed in 0..20 {
        let mut game = Game::new(recipe.deal(seed).unwrap());
        let mut safe = vec![START];
        while !safe.is_empty() {
            open_all(&mut game, &safe);
            let solution = game.position().solve().unwrap().unwrap();
            safe = solution.safe().collect();
            if let Some(&cell) = safe.first() {
                solutions.push((solution, cell));
            }
        }
    }
    solutions.truncate(100);
    case(&mut group(criterion, "solve"), "100-proofs", &100, || {
        solutions.iter().filter_map(|(solution, cell)| solution.proof(*cell)).count()
    });
}

/// Everything that can be asked about a position, beside plainly solving it. The small position is
/// the opening of an expert game, and the large one that of a 600×600 game.
fn questions(criterion: &mut Criterion) {
    for (name, size, mines) in
        [("expert", EXPERT, 99), ("600x600", Size { width: 600, height: 600 }, 25_000)]
    {
        let start = size.centre();
        let recipe = Recipe::new(size, Mines::Exactly(mines), Clearing::Around(start)).unwrap();
        let field = recipe.deal(5).unwrap();
        let mut game = Game::new(field.clone());
        game.play(Move::Open(start)).unwrap();
        let position = game.position();
        let solved = || position.solve().unwrap().unwrap();
        let is_safe = |cell: Option<Cell>| !field.is_mine(cell.unwrap());

        let mut group = group(criterion, &format!("questions-{name}"));
        case(&mut group, "solve", &true, || is_safe(solved().safe().next()));
        case(&mut group, "best", &true, || is_safe(solved().best()));
        case(&mut group, "explain", &true, || is_safe(solved().explain().cell()));
        case(&mut group, "hint", &true, || is_safe(solved().hint(position, start).cell()));
        case(&mut group, "chances", &mines, || expected_mines(position));
        case(&mut group, "solve-part", &true, || {
            is_safe(position.solve_part(Cut::ALL).unwrap().unwrap().best())
        });
    }
}

criterion_group!(
    benches,
    annotation,
    generation,
    solving,
    solving_a_vast_board,
    grading,
    solving_by_sat,
    proving,
    questions
);
criterion_main!(benches);
