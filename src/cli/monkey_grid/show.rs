//! `--show`: a picture as lines of text. A character is twice as tall as it is wide, so it stands
//! for two square patches of the plane, one above the other.

use std::io::Write;

use anstyle::{RgbColor, Style};
use puzl::monkey_grid::{Patch, Picture};
use puzl::{Error, Size};

use crate::cli::io::ColourDepth;
use crate::cli::io::stderr;
use crate::cli::io::stdout::Output;

/// The lines that are left free under the picture, for the answer and the prompt.
const FREE_LINES: usize = 2;

/// Without colour, a character that the path goes through.
const PATH: char = '*';

/// Without colour, by the quarters of a character's points that were reached, rounded up.
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

/// Prints `picture` scaled to fit the window.
pub fn print(picture: &Picture<'_>, mut out: &Output) -> Result<(), Error> {
    let Size { width, height } = out.window();
    let space = Size { width, height: 2 * height.saturating_sub(FREE_LINES).max(1) };
    let rows = picture.thumbnail(space, &stderr::bar("drawing"))?;
    let is_full_size = rows[0][0].points == 1;
    for pair in rows.chunks(2) {
        let mut line = String::new();
        for (column, &upper) in pair[0].iter().enumerate() {
            let lower = pair.get(1).map(|row| row[column]);
            match out.colour {
                Some(depth) => line.push_str(&coloured(upper, lower, depth)),
                None => line.push(plain(upper, lower.unwrap_or_default(), is_full_size)),
            }
        }
        out.write_all(line.as_bytes())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// An upper half block, with the upper patch in front and the lower one behind.
fn coloured(upper: Patch, lower: Option<Patch>, depth: ColourDepth) -> String {
    let colour =
        |Patch { colour: [red, green, blue], .. }| depth.nearest(RgbColor(red, green, blue));
    let style = Style::new().fg_color(Some(colour(upper))).bg_color(lower.map(colour));
    format!("{style}▀{style:#}")
}

/// Half blocks where each patch is one point, and shades where it is more.
fn plain(upper: Patch, lower: Patch, is_full_size: bool) -> char {
    match (upper.reached, lower.reached) {
        _ if upper.has_path || lower.has_path => PATH,
        (1, 0) if is_full_size => '▀',
        (0, 1) if is_full_size => '▄',
        (above, below) => {
            SHADES[(4 * (above + below)).div_ceil(upper.points + lower.points) as usize]
        }
    }
}
