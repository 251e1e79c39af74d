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
        b'F' => "1;91",
        _ => "",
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
