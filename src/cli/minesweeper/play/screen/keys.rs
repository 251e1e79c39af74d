//! The keys. One table drives both the game and its help, so the two cannot differ.

use crossterm::event::KeyCode::{
    self, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

use self::Action::Go;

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
    /// Show the whole of the status, of which a hint's reasons are the longest part.
    Explain,
    Chances,
    Undo,
    Retry,
    NewGame,
    Help,
    Quit,
}

/// Each line of the help, with its keys.
const BINDINGS: &[(&str, &[(KeyCode, Action)])] = &[
    ("move", &[(Left, Go(-1, 0)), (Down, Go(0, 1)), (Up, Go(0, -1)), (Right, Go(1, 0))]),
    (
        "move",
        &[
            (Char('h'), Go(-1, 0)),
            (Char('j'), Go(0, 1)),
            (Char('k'), Go(0, -1)),
            (Char('l'), Go(1, 0)),
        ],
    ),
    (
        "move by ten",
        &[
            (Char('H'), Go(-10, 0)),
            (Char('J'), Go(0, 10)),
            (Char('K'), Go(0, -10)),
            (Char('L'), Go(10, 0)),
        ],
    ),
    (
        "move by ten",
        &[(Home, Go(-10, 0)), (PageDown, Go(0, 10)), (PageUp, Go(0, -10)), (End, Go(10, 0))],
    ),
    ("open; on a number, chord", &[(Char(' '), Action::Open), (Enter, Action::Open)]),
    ("flag, or take the flag off", &[(Char('f'), Action::Flag)]),
    ("chord: open around a number", &[(Char('c'), Action::Chord)]),
    ("hint: a safe cell or the best guess, and why", &[(Char('t'), Action::Hint)]),
    ("read all of a long hint", &[(Char('e'), Action::Explain)]),
    ("show or hide the exact chances", &[(Char('p'), Action::Chances)]),
    ("undo a move, a retry or a new game", &[(Char('u'), Action::Undo)]),
    ("retry this board", &[(Char('r'), Action::Retry)]),
    ("new game", &[(Char('n'), Action::NewGame)]),
    ("help", &[(Char('?'), Action::Help)]),
    ("quit", &[(Char('q'), Action::Quit), (Esc, Action::Quit)]),
];

/// The help's lines about the mouse.
const MOUSE: [(&str, &str); 4] = [
    ("left click", "open; on a number, chord"),
    ("right click", "flag"),
    ("middle click", "chord"),
    ("wheel", "move by three"),
];

/// What `key` is bound to.
pub fn action(key: KeyCode) -> Option<Action> {
    bindings().find(|&(bound, _)| bound == key).map(|(_, action)| action)
}

/// The lines of the help.
pub fn help() -> Vec<String> {
    let names = |keys: &[(KeyCode, Action)]| {
        keys.iter().map(|&(key, _)| name(key)).collect::<Vec<_>>().join(" ")
    };
    let keys = BINDINGS.iter().map(|&(meaning, keys)| (names(keys), meaning));
    let mouse = MOUSE.iter().map(|&(button, meaning)| (button.to_owned(), meaning));
    keys.chain(mouse).map(|(keys, meaning)| format!("{keys:<KEY_COLUMNS$}{meaning}")).collect()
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

/// The name of the first key for `action`.
pub fn key_for(action: Action) -> String {
    bindings().find(|&(_, bound)| bound == action).map_or(String::new(), |(key, _)| name(key))
}

fn bindings() -> impl Iterator<Item = (KeyCode, Action)> {
    BINDINGS.iter().flat_map(|(_, keys)| *keys).copied()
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
