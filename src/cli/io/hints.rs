//! Advice that names a flag. The library knows no flags: its errors say which limit was passed or
//! which setting would help, and this file turns that into the `hint:` line under an error.

use puzl::{Error, Limit, LimitError, ParseError, Remedy};
use puzl::{minesweeper, monkey_business, monkey_grid};

const STOP_SOONER: &str = "--steps stops a walk sooner";
const WITHOUT_COUNTING: &str = "--steps and --at take any N";
const SMALLER_PICTURE: &str = "--scale, --steps and --frames set the size of a picture";
const FEWER_ROUNDS: &str = "try fewer --rounds";

/// The flag that helps at each limit that has one.
const AT_LIMITS: &[(Limit, &str)] = &[
    (monkey_grid::limits::POINTS, STOP_SOONER),
    (monkey_grid::limits::TILES, STOP_SOONER),
    (monkey_grid::limits::COUNTED_TILES, STOP_SOONER),
    (monkey_grid::limits::WORK, STOP_SOONER),
    (monkey_grid::limits::DIGIT_SUM, WITHOUT_COUNTING),
    (monkey_grid::limits::RADIUS, WITHOUT_COUNTING),
    (monkey_grid::limits::PIXELS, SMALLER_PICTURE),
    (monkey_grid::limits::PNG_SIDE, SMALLER_PICTURE),
    (monkey_grid::limits::GIF_SIDE, SMALLER_PICTURE),
    (monkey_grid::limits::FRAMES, "try fewer --frames"),
    (monkey_grid::limits::FRAME_PIXELS, SMALLER_PICTURE),
    (monkey_business::limits::COUNTS, FEWER_ROUNDS),
    (monkey_business::limits::ITEM_WORK, FEWER_ROUNDS),
    (monkey_business::limits::GAME_WORK, FEWER_ROUNDS),
    (minesweeper::limits::SIMULATION, "try fewer --games"),
];

/// What to change on the command line to get past `error`, if anything is known to help.
pub fn for_error(error: &anyhow::Error) -> Option<String> {
    let library_error = error.downcast_ref::<Error>();
    #[cfg(feature = "screenshots")]
    if let Some(Error::Screenshot(minesweeper::ScreenshotError::Cut(sides))) = library_error {
        return Some(format!("to ask about only the part that is shown, add --cut {sides}"));
    }
    let parse_error = match library_error {
        Some(Error::Parse(error)) => Some(error),
        _ => error.downcast_ref::<ParseError>(),
    };
    let remedies = parse_error.map_or(&[][..], ParseError::remedies);
    if !remedies.is_empty() {
        let flags: Vec<String> = remedies.iter().filter_map(flag_for).collect();
        return Some(format!("try {}", flags.join(" or ")));
    }
    let limit = library_error.and_then(Error::limit).or(parse_error.and_then(ParseError::limit));
    for_limit(limit.or(error.downcast_ref())?)
}

/// The flag that applies `remedy`, as it would be typed in a shell.
pub fn flag_for(remedy: &Remedy) -> Option<String> {
    match remedy {
        Remedy::Legend(legend) => Some(format!("--legend '{}'", legend.replace('\'', r"'\''"))),
        Remedy::Format(format) => Some(format!("--format {format}")),
        _ => None,
    }
}

fn for_limit(error: &LimitError) -> Option<String> {
    if let Some(rounds) = error.possible_rounds() {
        return Some(format!("try --rounds {rounds} or fewer"));
    }
    AT_LIMITS.iter().find(|(limit, _)| limit.caused(error)).map(|&(_, hint)| hint.to_owned())
}
