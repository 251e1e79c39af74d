//! Positions to draw.

use puzl::minesweeper::{Field, Game, Move, Position};
use puzl::{Random, Size};

/// A beginner's game with 10 mines, three of them flagged.
pub const BEGINNER: &str = "\
    0001HHHHH/0001HHHHH/000112HHH/110001HHH/F10001F2H/1100011HH/0011101HH/001F101HH/0011101HH";

/// A position with every clue from 0 to 8, flags and question marks.
pub const EVERY_SYMBOL: &str = "\
    FFFHFFFHFFFHH/F8FHF7FHF6FH?/FFFHF?FHHFHHH/HHHHHHHHHHHFF/F4FF3F2H?HF5F/HFFHFHHHHHHFH/HHHHHHH1HHHHH/\
    HH212HHHHHHHH/HH101HHHHHHHH";

/// A game of this `size` in which about half of the cells are open and some mines are flagged.
pub fn half_played(size: Size, mines: usize, random: &mut Random) -> Position {
    let mut cells = Vec::from_iter(size.cells());
    random.shuffle(&mut cells);
    let (mined, safe) = cells.split_at(mines);
    let mut game = Game::new(Field::from_mines(size, mined.iter().copied()).unwrap());
    let flags = mined[..mines / 2].iter().map(|&cell| Move::Flag(cell));
    let clicks = safe[..safe.len() / 3].iter().map(|&cell| Move::Open(cell));
    for action in flags.chain(clicks) {
        // An earlier click may have opened this cell already.
        game.play(action).ok();
    }
    game.position().clone()
}

/// The rows of `position`, with `/` between them.
pub fn rows(position: &Position) -> String {
    let rows = position.rows().map(|row| String::from_iter(row.iter().map(|tile| tile.symbol())));
    Vec::from_iter(rows).join("/")
}
