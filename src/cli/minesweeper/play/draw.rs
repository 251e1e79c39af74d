//! A session as lines of text. Colour only adds to what the symbols already say.

use puzl::Cell;
use puzl::minesweeper::{State, Tile};

use super::keys::{self, Action, key_for};
use super::session::Session;
use super::viewport::Viewport;
use crate::cli::minesweeper::palette;
use crate::cli::minesweeper::percent::percent;

/// The lines of the screen, from the top. None is wider than the window, if one cell fits in it.
pub fn frame(session: &Session, colour: bool) -> Vec<String> {
    let Viewport { window, origin, cells, .. } = session.viewport;
    let fit = |text: String| text.chars().take(window.width).collect::<String>();
    let mut lines = vec![];
    if let Some(first) = session.help {
        lines.push(fit(format!("Keys ({} closes, ↓ ↑ scroll)", key_for(Action::Help))));
        lines.extend(keys::help().into_iter().skip(first).map(fit));
    } else {
        let size = session.table.game().position().size();
        lines.push(fit(counters(session)));
        lines.push(edge(session, ['┌', '┐'], (origin.y > 0).then_some('▲')));
        lines.extend((origin.y..origin.y + cells.height).map(|y| row(session, y, colour)));
        lines.push(edge(
            session,
            ['└', '┘'],
            (origin.y + cells.height < size.height).then_some('▼'),
        ));
        lines.extend([message(session), keys::summary()].map(fit));
    }
    lines.truncate(window.height);
    lines
}

fn counters(session: &Session) -> String {
    let game = session.table.game();
    let mines = if game.state() == State::Won { 0 } else { game.mines_left() };
    let seed = session.table.seed().map_or(String::new(), |seed| format!("  Seed {seed}"));
    format!("Mines {mines}  Time {}  At {}{seed}", session.clock().as_secs(), session.cursor)
}

fn message(session: &Session) -> String {
    let [new, retry, undo] = [Action::NewGame, Action::Retry, Action::Undo].map(key_for);
    match (session.table.game().state(), chance(session, session.cursor)) {
        _ if !session.message.is_empty() => session.message.clone(),
        (State::Won, _) => {
            format!("You won in {:.1} s!  {new} new game", session.clock().as_secs_f64())
        }
        (State::Lost(_), _) => format!("You lost.  {undo} undo  {retry} retry  {new} new game"),
        _ if session.is_thinking() => "Thinking…".to_owned(),
        (_, Some(chance)) => format!("Chances in percent. Here: {}%.", percent(chance, 3)),
        _ if session.shows_chances && !session.table.is_dealt() => {
            "The first cell is always safe.".to_owned()
        }
        _ if session.shows_chances => "Chances in percent; S is safe, M a mine.".to_owned(),
        _ => String::new(),
    }
}

/// The top or bottom of the frame, with an `arrow` where the board goes on.
fn edge(session: &Session, [left, right]: [char; 2], arrow: Option<char>) -> String {
    let width = session.viewport.cells.width * session.viewport.pitch + 1;
    format!("{left}{:─^width$}{right}", arrow.unwrap_or('─'))
}

fn row(session: &Session, y: usize, colour: bool) -> String {
    let Viewport { origin, cells, pitch, .. } = session.viewport;
    let (end, is_middle) = (origin.x + cells.width, y == origin.y + cells.height / 2);
    let side = |goes_on: bool, arrow| if goes_on && is_middle { arrow } else { '│' };
    let gap = |x: usize| match session.cursor {
        cursor if cursor == (Cell { x, y }) => '[',
        cursor if cursor.y == y && cursor.x + 1 == x => ']',
        _ => ' ',
    };
    let mut line = String::from(side(origin.x > 0, '◀'));
    for x in origin.x..end {
        let (text, style) = face(session, Cell { x, y });
        let text = format!("{text:>0$}", pitch - 1);
        line.push(gap(x));
        line += &if colour { format!("{style}{text}{style:#}") } else { text };
    }
    line.extend([gap(end), side(end < session.table.game().position().size().width, '▶')]);
    line
}

/// The text of a cell and its colour.
fn face(session: &Session, cell: Cell) -> (String, anstyle::Style) {
    let game = session.table.game();
    let (tile, is_mine) = (game.position().tiles()[cell], game.field().is_mine(cell));
    let (symbol, like) = match (tile, game.state(), chance(session, cell)) {
        (Tile::Clue(0), _, _) => ('·', '0'),
        (Tile::Clue(_), _, _) => (tile.symbol(), tile.symbol()),
        (_, State::Lost(exploded), _) if cell == exploded => ('@', '*'),
        (Tile::Hidden, State::Lost(_), _) if is_mine => ('*', 'F'),
        (Tile::Flag, State::Lost(_), _) if !is_mine => ('X', 'X'),
        (_, State::Won, _) | (Tile::Flag, _, None | Some(1.0)) => ('F', 'F'),
        (_, _, Some(0.0)) => ('S', 'S'),
        (_, _, Some(1.0)) => ('M', 'M'),
        // Always two digits, which no clue has.
        (_, _, Some(chance)) => {
            return (format!("{:0>2}", percent(chance, 0)), palette::heat(chance));
        }
        (_, _, None) => ('■', 'H'),
    };
    (symbol.to_string(), palette::colour(like as u8))
}

/// The chance to show in `cell`, if the overlay is on and ready.
fn chance(session: &Session, cell: Cell) -> Option<f64> {
    session.advice().filter(|_| session.shows_chances)?.solution.chance(cell)
}
