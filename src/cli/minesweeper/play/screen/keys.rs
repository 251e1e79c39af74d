//! The keys. The same tables drive both the game and its help, so the two cannot differ.

use crossterm::event::KeyCode::{
    self, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

/// The columns that the names of the keys take in the help.
const KEY_COLUMNS: usize = 19;

/// What a key asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Move the cursor by these columns and rows.
    Go(isize, isize),
    Open,
    Flag,
    Chord,
    Hint,
    /// Show the whole status text, which may be too long to fit under the board. Its longest part
    /// is the reasons for a hint.
    Explain,
    Chances,
    Undo,
    Retry,
    NewGame,
    Help,
    Quit,
}

/// The four directions as `(columns, rows)`, in the order left, down, up, right.
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (0, 1), (0, -1), (1, 0)];

/// Four keys that move the cursor.
struct Movement {
    /// One for each of the [`DIRECTIONS`].
    keys: [KeyCode; 4],
    distance: isize,
    help: &'static str,
}

const MOVEMENTS: [Movement; 4] = [
    Movement { keys: [Left, Down, Up, Right], distance: 1, help: "move" },
    Movement { keys: [Char('h'), Char('j'), Char('k'), Char('l')], distance: 1, help: "move" },
    Movement {
        keys: [Char('H'), Char('J'), Char('K'), Char('L')],
        distance: 10,
        help: "move by ten",
    },
    Movement { keys: [Home, PageDown, PageUp, End], distance: 10, help: "move by ten" },
];

/// Every action other than a movement, with its keys and its line of the help.
const COMMANDS: [(&[KeyCode], Action, &str); 11] = [
    (&[Char(' '), Enter], Action::Open, "open; on a number, chord"),
    (&[Char('f')], Action::Flag, "flag, or take the flag off"),
    (&[Char('c')], Action::Chord, "chord: open around a number that has all its flags"),
    (&[Char('t')], Action::Hint, "hint: a safe cell or the best guess, and why"),
    (&[Char('e')], Action::Explain, "read all of a long hint"),
    (&[Char('p')], Action::Chances, "show or hide the exact chances"),
    (&[Char('u')], Action::Undo, "undo a move, a retry or a new game"),
    (&[Char('r')], Action::Retry, "retry this board"),
    (&[Char('n')], Action::NewGame, "new game"),
    (&[Char('?')], Action::Help, "help"),
    (&[Char('q'), Esc], Action::Quit, "quit"),
];

/// The help's lines about the mouse, and about what the screen shows.
const OTHER_HELP: [(&str, &str); 8] = [
    ("left click", "open; on a number, chord"),
    ("right click", "flag"),
    ("middle click", "chord"),
    ("wheel", "move by three"),
    ("3,5", "the cell in column 3 and row 5"),
    ("■ and ·", "a hidden cell, and an open one with no mine around it"),
    ("›2 and M", "a clue that the hint uses, and a mine"),
    ("3BV", "the fewest left clicks that clear the board"),
];

/// What `key` is bound to.
pub fn action(key: KeyCode) -> Option<Action> {
    for Movement { keys, distance, .. } in MOVEMENTS {
        if let Some(direction) = keys.iter().position(|&bound| bound == key) {
            let (columns, rows) = DIRECTIONS[direction];
            return Some(Action::Go(distance * columns, distance * rows));
        }
    }
    let &(_, action, _) = COMMANDS.iter().find(|(keys, ..)| keys.contains(&key))?;
    Some(action)
}

/// The lines of the help.
pub fn help() -> Vec<String> {
    let line = |subject: &str, meaning: &str| format!("{subject:<KEY_COLUMNS$}{meaning}");
    let mut lines = vec![];
    lines.extend(MOVEMENTS.map(|movement| line(&names(&movement.keys), movement.help)));
    lines.extend(COMMANDS.map(|(keys, _, meaning)| line(&names(keys), meaning)));
    lines.extend(OTHER_HELP.map(|(subject, meaning)| line(subject, meaning)));
    lines
}

/// The name of the first key for `action`. It is empty for a movement.
pub fn key_for(action: Action) -> String {
    let command = COMMANDS.iter().find(|&&(_, bound, _)| bound == action);
    match command {
        Some((keys, ..)) => name(keys[0]),
        None => String::new(),
    }
}

/// The keys to know first, for the foot of the screen.
pub fn summary() -> String {
    let firsts = [
        (Action::Help, "help"),
        (Action::Open, "open"),
        (Action::Flag, "flag"),
        (Action::Hint, "hint"),
        (Action::Chances, "chances"),
        (Action::Quit, "quit"),
    ];
    firsts.map(|(action, word)| format!("{} {word}", key_for(action))).join("  ")
}

fn names(keys: &[KeyCode]) -> String {
    keys.iter().map(|&key| name(key)).collect::<Vec<_>>().join(" ")
}

fn name(key: KeyCode) -> String {
    let name = match key {
        Char(' ') => "space",
        Char(letter) => return letter.to_string(),
        Left => "←",
        Down => "↓",
        Up => "↑",
        Right => "→",
        PageDown => "pgdn",
        PageUp => "pgup",
        other => return other.to_string().to_lowercase(),
    };
    name.to_owned()
}
