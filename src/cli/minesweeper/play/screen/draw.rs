//! A session as the lines of the screen. Colour only adds to what the symbols already say.

use std::ops::Range;

use anstyle::Style;
use puzl::Cell;
use puzl::minesweeper::{Lesson, Solution, State, Tile, percent};

use super::attempt::{Aid, Attempt};
use super::keys::{self, Action, key_for};
use super::session::{Page, Session};
use super::viewport::{Viewport, WIDE_CELL_COLUMNS};
use crate::cli::io::ColourDepth;
use crate::cli::minesweeper::palette;

/// The rows of the status that are enough for both: one for the chances, and two for a hint.
const ROWS_FOR_CHANCES_AND_HINT: usize = 3;

/// The top and the bottom of the board's frame.
const FRAME_ROWS: usize = 2;

/// What a cell shows.
enum Face {
    Symbol(char, Style),
    /// The chance of a mine, strictly between 0 and 1.
    Chance(f64),
}

/// The lines of the screen, from the top. None is wider than the window, if one cell fits in it.
pub fn frame(session: &Session, colours: Option<ColourDepth>) -> Vec<String> {
    let mut lines = match session.page {
        Some(page) => page_lines(session, page, colours),
        None => board_lines(session, colours),
    };
    lines.truncate(session.viewport.window.height);
    lines
}

/// How far the open page can scroll: the number of its lines that do not fit under its title.
pub fn page_overflow(session: &Session) -> usize {
    let lines = session.page.map_or(0, |page| page_text(session, page).len());
    (lines + 1).saturating_sub(session.viewport.window.height)
}

fn page_lines(session: &Session, page: Page, colours: Option<ColourDepth>) -> Vec<String> {
    let (name, key) = match page {
        Page::Keys => ("Keys", Action::Help),
        Page::Status => ("In full", Action::Explain),
    };
    let title = format!("{name} ({} closes, ↓ ↑ scroll)", key_for(key));
    let text = page_text(session, page).into_iter().skip(session.page_scroll);
    let Viewport { window, board, .. } = session.viewport;
    let mut lines = Vec::from_iter([cut(&title, window.width)].into_iter().chain(text));
    // A hint is followed on the board, so the rows around the cursor fill what room is left.
    let height = window.height.saturating_sub(lines.len() + FRAME_ROWS).min(board.height);
    if page == Page::Status && height > 0 {
        let top = session.cursor.y.saturating_sub(height / 2).min(board.height - height);
        lines.extend(framed_rows(session, top..top + height, colours));
    }
    lines
}

fn page_text(session: &Session, page: Page) -> Vec<String> {
    let mut paragraphs = match page {
        Page::Keys => keys::help(),
        Page::Status => status(session),
    };
    if paragraphs.is_empty() {
        paragraphs.push(format!("{} gives a hint, with its reasons.", key_for(Action::Hint)));
    }
    wrap(&paragraphs, session.viewport.window.width)
}

fn board_lines(session: &Session, colours: Option<ColourDepth>) -> Vec<String> {
    let Viewport { window, origin, cells, .. } = session.viewport;
    let mut lines = vec![cut(&counters(session), window.width)];
    lines.extend(framed_rows(session, origin.y..origin.y + cells.height, colours));

    let mut status = wrap(&status(session), window.width);
    let is_cut_short = status.len() > session.viewport.status_rows();
    status.resize(session.viewport.status_rows(), String::new());
    lines.extend(status);
    let more = format!("… {} reads on  ", key_for(Action::Explain));
    let keys = if is_cut_short { more + &keys::summary() } else { keys::summary() };
    lines.push(cut(&keys, window.width));
    lines
}

/// These `rows` of the board, with the rulers and the frame.
fn framed_rows(session: &Session, rows: Range<usize>, colours: Option<ColourDepth>) -> Vec<String> {
    let viewport = &session.viewport;
    let above = if rows.start > 0 { '▲' } else { ' ' };
    let below = if rows.end < viewport.board.height { '▼' } else { ' ' };
    let left = viewport.ruler_columns();
    let inside = viewport.cells.width * viewport.cell_columns() + 1;

    let mut lines = vec![format!("{above:>left$}┌{:inside$}┐", column_ruler(viewport))];
    lines.extend(rows.map(|y| format!("{y:>left$}{}", row(session, y, colours))));
    lines.push(format!("{below:>left$}└{:─<inside$}┘", ""));
    lines
}

/// The numbers of the columns, each ending above its cell's symbol. Where they would touch, only
/// every second or fifth column has one.
fn column_ruler(viewport: &Viewport) -> String {
    let Viewport { origin, cells, .. } = viewport;
    let end = origin.x + cells.width;
    let leaves_a_gap = |&step: &usize| step * viewport.cell_columns() > (end - 1).to_string().len();
    let step = [1, 2].into_iter().find(leaves_a_gap).unwrap_or(5);
    let mut ruler = String::new();
    for x in (origin.x..end).filter(|x| x % step == 0) {
        let room = (x + 1 - origin.x) * viewport.cell_columns() - ruler.len();
        if x.to_string().len() <= room {
            ruler += &format!("{x:>room$}");
        }
    }
    ruler
}

fn row(session: &Session, y: usize, colours: Option<ColourDepth>) -> String {
    let Viewport { board, origin, cells, .. } = session.viewport;
    let end = origin.x + cells.width;
    let is_middle = y == origin.y + cells.height / 2;
    let side = |goes_on: bool, arrow| if goes_on && is_middle { arrow } else { '│' };

    let mut line = String::from(side(origin.x > 0, '◀'));
    line.extend((origin.x..end).map(|x| cell_text(session, Cell { x, y }, colours)));
    line.push(if session.cursor == (Cell { x: end - 1, y }) { ']' } else { ' ' });
    line.push(side(end < board.width, '▶'));
    line
}

/// The columns of `cell`: what it shows, and the gap before that.
fn cell_text(session: &Session, cell: Cell, colours: Option<ColourDepth>) -> String {
    let is_in_proof = session.lesson().is_some_and(|lesson| lesson.clues().contains(&cell));
    let columns = session.viewport.cell_columns();
    let (text, style) = match face(session, cell) {
        Face::Symbol(symbol, _) if is_in_proof => (symbol.to_string(), palette::PROOF_CLUE),
        Face::Symbol(symbol, style) => (symbol.to_string(), style),
        Face::Chance(chance) if columns == WIDE_CELL_COLUMNS => {
            (format!("{:0>2}", percent(chance, 0)), palette::heat(chance))
        }
        // With no gap before it, only small digits keep a chance from reading as part of a clue.
        Face::Chance(chance) => {
            (palette::two_digits(chance, cell.x, false).0, palette::heat(chance))
        }
    };
    let mut gap = vec![' '; columns - text.chars().count()];
    if let Some(last) = gap.last_mut().filter(|_| is_in_proof || cell == session.cursor) {
        *last = if cell == session.cursor { '[' } else { palette::PROOF_MARK };
    }
    let follows_cursor = cell == Cell { x: session.cursor.x + 1, ..session.cursor };
    if let Some(first) = gap.first_mut().filter(|_| follows_cursor) {
        *first = ']';
    }
    let mut style = match colours {
        Some(depth) => style.bg_color(style.get_bg_color().map(|colour| depth.nearest(colour))),
        // The cursor's bracket may have taken the place of the mark.
        None if is_in_proof => Style::new().bold().underline(),
        None => Style::new().effects(style.get_effects()),
    };
    // Chances may leave no gaps for the cursor's brackets.
    if cell == session.cursor && session.chances().is_some() {
        style = Style::new().invert().bold();
    }
    format!("{}{style}{text}{style:#}", String::from_iter(gap))
}

fn face(session: &Session, cell: Cell) -> Face {
    let game = session.attempt.game();
    let tile = game.position().tile(cell).expect("the viewport is within the board");
    match (tile, game.state()) {
        (Tile::Clue(0), _) => Face::Symbol('·', palette::colour(b'0')),
        (Tile::Clue(_), _) => coloured(tile.symbol()),
        (_, State::Won) => coloured('F'),
        (_, State::Lost(exploded)) if cell == exploded => Face::Symbol('@', palette::colour(b'*')),
        (_, State::Lost(_)) => face_after_loss(session, cell, tile),
        (_, State::Playing) => face_in_play(session, cell, tile),
    }
}

/// The face of a cell that is not open, while the game goes on.
fn face_in_play(session: &Session, cell: Cell, tile: Tile) -> Face {
    let chance = session.chances().and_then(|solution| solution.chance(cell));
    let is_interior = session.chances().is_some_and(|solution| solution.is_interior(cell));
    let proof = session.lesson().and_then(Lesson::proof);
    let is_found = proof.is_some_and(|proof| proof.mines().any(|mine| mine == cell));
    match (tile, chance) {
        (_, Some(0.0)) => coloured('S'),
        (Tile::Flag, None | Some(1.0)) => coloured('F'),
        (_, Some(1.0)) => coloured('M'),
        _ if is_found => coloured('M'),
        (Tile::Flag, Some(_)) if is_interior => Face::Symbol('F', palette::DIM),
        (_, Some(_)) if is_interior => Face::Symbol('■', palette::DIM),
        (_, Some(chance)) => Face::Chance(chance),
        (_, None) => Face::Symbol('■', Style::new()),
    }
}

/// The face of a cell that is not open and did not explode, once the game is lost.
fn face_after_loss(session: &Session, cell: Cell, tile: Tile) -> Face {
    let is_mine = session.attempt.game().dealt_field().is_some_and(|field| field.is_mine(cell));
    let was_safe = session.solution().is_some_and(|solution| solution.chance(cell) == Some(0.0));
    match (tile, is_mine) {
        (Tile::Flag, true) => coloured('F'),
        (Tile::Flag, false) => coloured('X'),
        (_, true) => Face::Symbol('*', palette::colour(b'F')),
        (_, false) if was_safe => coloured('S'),
        (_, false) => Face::Symbol('■', Style::new()),
    }
}

/// An ASCII `symbol` in its usual colour.
fn coloured(symbol: char) -> Face {
    Face::Symbol(symbol, palette::colour(symbol as u8))
}

/// As much of `text` as fits in `width` columns. All the game's own characters are one column wide.
fn cut(text: &str, width: usize) -> String {
    text.chars().take(width).collect()
}

/// The `paragraphs` as lines of at most `width` columns.
fn wrap(paragraphs: &[String], width: usize) -> Vec<String> {
    paragraphs.iter().flat_map(|text| textwrap::wrap(text, width)).map(String::from).collect()
}

/// The line above the board.
fn counters(session: &Session) -> String {
    let attempt = &session.attempt;
    let mines = if attempt.game().state() == State::Won { 0 } else { attempt.game().mines_left() };
    let seed = attempt.setup.seed().map_or(String::new(), |seed| format!("  Seed {seed}"));
    let game = attempt.setup.number().map_or(String::new(), |number| format!("  Game {number}"));
    format!("Mines {mines}  Time {}  At {}{seed}{game}", attempt.time().as_secs(), session.cursor)
}

/// The paragraphs of the status. The most pressing comes first, since the rest may not fit.
fn status(session: &Session) -> Vec<String> {
    let mut paragraphs = Vec::from_iter(session.notice.clone());
    paragraphs.extend(outcome(&session.attempt));
    if session.adviser.is_thinking() {
        paragraphs.push("Thinking…".into());
    }
    if let Some(Err(cause)) = &session.adviser.answer {
        paragraphs.push(format!("No advice: {cause}."));
    }
    if session.shows_chances && !session.attempt.is_dealt() {
        paragraphs.push("The first cell is always safe.".into());
    }
    let chances = Vec::from_iter(session.chances().map(|solution| chances(session, solution)));
    let lesson = session.lesson().map_or(vec![], |lesson| lesson.paragraphs().to_vec());
    // The chances keep to one place above the hint, unless they would leave it no room.
    let has_room = session.viewport.status_rows() >= ROWS_FOR_CHANCES_AND_HINT;
    paragraphs.extend(if has_room { [chances, lesson] } else { [lesson, chances] }.concat());
    paragraphs
}

/// How the game ended, if it has, and the keys that go on from there.
fn outcome(attempt: &Attempt) -> Option<String> {
    let [new, retry, undo] = [Action::NewGame, Action::Retry, Action::Undo].map(key_for);
    let clicks = attempt.game().clicks();
    let plural = if clicks == 1 { "" } else { "s" };
    let work = format!("3BV {}, {clicks} click{plural}.", attempt.three_bv?);
    match attempt.game().state() {
        State::Playing => None,
        State::Won => {
            let seconds = attempt.time().as_secs_f64();
            Some(format!("You won in {seconds:.1} s{}  {work}  {new} new game", aids(attempt)))
        }
        State::Lost(_) => {
            Some(format!("You lost.  {work}  {undo} undo  {retry} retry  {new} new game"))
        }
    }
}

/// The end of the sentence about a win: `!` if it had no help, or such as `, with hints and undo.`
fn aids(attempt: &Attempt) -> String {
    let name = |aid: &Aid| match aid {
        Aid::Hints => "hints",
        Aid::Chances => "chances",
        Aid::Undo => "undo",
        Aid::Retry => "a retry",
    };
    match &attempt.aids.iter().map(name).collect::<Vec<_>>()[..] {
        [] => "!".into(),
        [only] => format!(", with {only}."),
        [others @ .., last] => format!(", with {} and {last}.", others.join(", ")),
    }
}

/// The chance under the cursor, and the one chance that all interior cells share.
fn chances(session: &Session, solution: &Solution) -> String {
    if !solution.is_complete() {
        return "Too tangled to count the chances. S is safe, M a mine.".into();
    }
    let interior = (solution.interior_chance())
        .filter(|&chance| 0.0 < chance && chance < 1.0)
        .map_or(String::new(), |chance| format!("Dim cells: {}%. ", percent(chance, 1)));
    let here = (solution.chance(session.cursor))
        .map_or(String::new(), |chance| format!("Here: {}%. ", percent(chance, 3)));
    format!("{interior}{here}Two digits: % of a mine; S safe, M mine.")
}
