//! The colours of the classic game, as the parameters of an SGR escape sequence.

/// The colour of a cell that shows `symbol`. They are from the terminal's own sixteen, so that
/// they suit its background.
pub fn colour(symbol: u8) -> &'static str {
    match symbol {
        b'0' | b'8' => "90",
        b'1' => "94",
        b'2' => "32",
        b'3' => "91",
        b'4' => "34",
        b'5' => "31",
        b'6' => "36",
        b'7' => "35",
        b'S' => "1;30;42",
        b'x' | b'*' | b'#' | b'M' => "1;97;41",
        b'X' => "1;30;43",
        b'F' => "1;91",
        _ => "",
    }
}

/// White on a colour from green, for a small `chance` of a mine, through amber to red.
pub fn heat(chance: f64) -> &'static str {
    match chance {
        ..0.05 => "97;48;5;28",
        ..0.15 => "97;48;5;22",
        ..0.25 => "97;48;5;58",
        ..0.40 => "97;48;5;94",
        ..0.60 => "97;48;5;130",
        _ => "97;48;5;88",
    }
}

/// `text` with each cell in its colour.
pub fn paint(text: &[u8]) -> Vec<u8> {
    let mut painted = vec![];
    for &symbol in text {
        match colour(symbol) {
            "" => painted.push(symbol),
            colour => {
                painted.extend(format!("\x1b[{colour}m{}\x1b[0m", char::from(symbol)).bytes())
            }
        }
    }
    painted
}
