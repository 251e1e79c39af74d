//! The files that the commands read. They are made afresh from fixed seeds.

use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use puzl::Random;

use crate::output_of;

/// The files that puzl makes itself, each with its command.
const GENERATED: &[(&str, &str)] = &[
    ("notes", "puzl monkey-business generate --seed 1"),
    ("many-monkeys", "puzl monkey-business generate --seed 1 --monkeys 1000 --items 10000"),
    ("packed", "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format packed"),
    ("spaced", "puzl minesweeper generate --seed 1 --width 2000 --height 2000"),
    ("garden", "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format garden"),
    ("uva", "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format uva"),
    ("array", "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format json"),
    ("game-id", "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format tatham"),
    (
        "large-field",
        "puzl minesweeper generate --seed 2 --width 600 --height 600 --percent 7 --start 300,300",
    ),
    ("large-position", "puzl minesweeper play large-field --start 300,300"),
    ("with-clues", "puzl minesweeper packed"),
    ("fields", "puzl minesweeper generate --seed 1 --level expert --count 500 --no-guess"),
    (
        "game-ids",
        "puzl minesweeper generate --seed 1 --level expert --count 500 --no-guess --format tatham",
    ),
];

pub fn write_all(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (name, line) in GENERATED {
        fs::write(folder.join(name), output_of(line, folder))?;
    }
    let each_round: Vec<String> = (1..=600).map(|round| round.to_string()).collect();
    let position = include_str!("../../inputs/position-expert.mine");
    let written = [
        ("small", "25\n".to_owned()),
        ("16-digits", numbers(1_000_000, 16)),
        ("30-digits", numbers(1_000_000, 30)),
        ("8-digits", numbers(20_000, 8)),
        ("each-round", each_round.join(",")),
        ("position", position.to_owned()),
        ("positions", position.repeat(500)),
        ("moves", "hint\n".repeat(100)),
    ];
    for (name, text) in written {
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}

/// So many random numbers of so many `digits`, one to a line.
fn numbers(count: usize, digits: usize) -> String {
    let mut random = Random::new(1);
    let mut text = String::new();
    for _ in 0..count {
        write!(text, "{}", 1 + random.below(9)).expect("a string takes any text");
        text.extend((1..digits).map(|_| char::from(b'0' + random.below(10) as u8)));
        text.push('\n');
    }
    text
}
