//! What each seed deals. These are a promise to users: if one fails, fix the code, not the test.

use crate::shell::sh;

/// Each command with the POSIX checksum and length of its output.
const PINNED: &[(&str, &str)] = &[
    ("minesweeper generate --seed 1", "542595207 200"),
    (
        "minesweeper generate --seed 18446744073709551615 --width 999 --height 99 --percent 12.5",
        "633732844 197802",
    ),
    ("minesweeper generate --seed 2 --level expert", "3895424569 960"),
    ("minesweeper generate --seed 3 --level intermediate --start 0,7", "1262833893 512"),
    ("minesweeper generate --seed 4 --level expert --no-guess", "58655737 960"),
    (
        "minesweeper generate --seed 5 --level expert --mines 170 --no-guess --start 0,0",
        "1901440159 960",
    ),
    ("minesweeper generate --seed 6 --level expert --mines 210 --no-guess", "3464146445 960"),
    (
        "minesweeper generate --seed 7 --width 90 --height 70 --percent 25 --no-guess",
        "2407780172 12600",
    ),
    ("monkey-grid --seed 1 --rule squiggle --points", "402308095 290137"),
    ("monkey-grid --seed 4 --rule squiggle 3 --order breadth --points", "3130291588 222354"),
    ("monkey-grid --seed 3 --rule squiggle 3 --order breadth --points", "1687838347 222136"),
];

#[test]
fn a_seed_keeps_its_board_and_its_squiggle() {
    sh("puzl minesweeper generate --seed 1 --width 6 --height 2").prints("* x * * * */* * x * * *");
    for (command, checksum) in PINNED {
        sh(&format!("puzl {command} | cksum")).prints(checksum);
    }
}
