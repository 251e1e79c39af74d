//! The flags for pictures, and where the pictures go: into files, or onto the terminal as text.

use std::io::Write;
use std::path::{Path, PathBuf};

use anstyle::{RgbColor, Style};
use anyhow::{Result, ensure};
use puzl::monkey_grid::{self, Count, Patch, Picture, PictureFormat, PictureOptions, Walk};
use puzl::{Error, Size};

use crate::cli::io::{ColourDepth, Destination, Operand, Output, ensure_apart, is_stdout, stderr};
use crate::cli::values;

/// How the names of pictures and films end. Other programs would take such a name at its word.
const PICTURE_ENDINGS: &str = "apng avi avif bmp eps exr gif heic heif ico jfif jp2 jpeg jpg jxl \
    mkv mov mp4 pam pbm pcx pdf pgm png pnm ppm ps psd qoi svg svgz tga tif tiff webm webp xbm xpm";

/// The lines that `--show` leaves free under the picture, for the answer and the prompt.
const FREE_LINES: usize = 2;

/// Without colour, a character that the path goes through.
const PATH: char = '*';

/// Without colour, by the quarters of a character's points that were reached, rounded up.
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures", group = clap::ArgGroup::new("picture").multiple(true))]
pub struct Drawing {
    /// Write a PNG: reached points red, refused black, untested white
    #[arg(long, value_name = "FILE.png", group = "picture")]
    image: Option<PathBuf>,

    /// Write a GIF of the region filling in
    #[arg(long, value_name = "FILE.gif", group = "picture")]
    animate: Option<PathBuf>,

    /// Draw the region in the terminal, scaled to fit
    #[arg(long, group = "picture", conflicts_with = "json")]
    show: bool,

    /// Colour reached points by their step, blue first and red last, on black
    #[arg(long, requires = "picture")]
    gradient: bool,

    /// Draw each point as K×K pixels [default: 1]
    #[arg(long, value_name = "K", value_parser = values::positive::<u64>, requires = "picture")]
    scale: Option<u64>,

    /// The number of frames in the GIF [default: 60]
    #[arg(long, value_name = "F", value_parser = values::positive::<u64>, requires = "animate")]
    frames: Option<u64>,
}

impl Drawing {
    pub fn is_wanted(&self) -> bool {
        self.files().next().is_some() || self.show
    }

    /// Whether a file goes to standard output, where a count after it would spoil it.
    pub fn takes_stdout(&self) -> bool {
        self.files().any(|(path, _)| is_stdout(path))
    }

    /// Refuses two outputs that go to one place, one that would replace an operand, and a name that
    /// misleads. `prints_lines` says that there is more than a count to print.
    pub fn check(&self, prints_lines: bool, operands: &[Operand]) -> Result<()> {
        let lines = (prints_lines || self.show).then_some(Path::new("-"));
        let outputs: Vec<_> = self.files().map(|(path, _)| path).chain(lines).collect();
        ensure_apart(&outputs, operands.iter().filter_map(Operand::source))?;
        self.files().try_for_each(|(path, format)| check_name(path, format))?;
        if self.scale.is_some() && self.files().next().is_none() {
            stderr::note("--scale changes nothing here: --show scales its picture to fit");
        }
        Ok(())
    }

    /// Makes the pictures that are wanted, if any, and gives the count of their walk.
    pub fn draw(
        &self,
        walk: &Walk,
        way: Option<&monkey_grid::Path>,
        out: &Output,
    ) -> Result<Option<Count>, Error> {
        if !self.is_wanted() {
            return Ok(None);
        }
        let (mut files, mut streams) = (vec![], vec![]);
        for (path, format) in self.files() {
            let destination = Destination::open(Some(path), out)?;
            if destination.is_stream() { &mut streams } else { &mut files }
                .push((destination, format));
        }
        let mut picture = Picture::new(walk, self.options(), &stderr::bar("measuring"))?;
        if let Some(way) = way {
            picture = picture.with_path(way)?;
        }
        // A closed pipe ends the run quietly, so the files are in place before a pipe is written.
        for mut destinations in [files, streams] {
            for (destination, format) in &mut destinations {
                match format {
                    PictureFormat::Gif => {
                        picture.write_gif(destination, &stderr::bar("animating"))?
                    }
                    _ => picture.write_png(destination, &stderr::bar("drawing"))?,
                }
            }
            destinations.into_iter().try_for_each(|(destination, _)| destination.finish())?;
        }
        if self.show {
            show(&picture, out)?;
        }
        Ok(Some(picture.count()))
    }

    fn files(&self) -> impl Iterator<Item = (&Path, PictureFormat)> {
        let flags = [(&self.image, PictureFormat::Png), (&self.animate, PictureFormat::Gif)];
        flags.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format)))
    }

    fn options(&self) -> PictureOptions {
        let mut options = PictureOptions::default();
        options.gradient = self.gradient;
        options.scale = self.scale.unwrap_or(options.scale);
        options.frames = self.frames.unwrap_or(options.frames);
        options.formats = self.files().map(|(_, format)| format).collect();
        options
    }
}

/// Refuses a name that ends like another kind of picture than the file will hold.
fn check_name(path: &Path, format: PictureFormat) -> Result<()> {
    let (expected, fact) = match format {
        PictureFormat::Gif => ("gif", "--animate writes a GIF, and --image a PNG"),
        _ => ("png", "--image writes a PNG, and --animate a GIF"),
    };
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        ending == expected || !PICTURE_ENDINGS.split(' ').any(|other| ending == other),
        "{}: {fact}; end the name in .{expected}",
        stderr::path_name(path)
    );
    Ok(())
}

/// Prints `picture` scaled to fit the window. A character is twice as tall as it is wide, so it
/// stands for two square patches of the plane, one above the other.
fn show(picture: &Picture<'_>, mut out: &Output) -> Result<(), Error> {
    let Size { width, height } = out.window();
    let space = Size { width, height: 2 * height.saturating_sub(FREE_LINES).max(1) };
    let rows = picture.thumbnail(space, &stderr::bar("drawing"))?;
    let is_full_size = rows[0][0].points == 1;
    for pair in rows.chunks(2) {
        let character = |column: usize| {
            let (upper, lower) = (pair[0][column], pair.get(1).map(|row| row[column]));
            match out.colour {
                Some(depth) => coloured(upper, lower, depth),
                None => plain(upper, lower.unwrap_or_default(), is_full_size).into(),
            }
        };
        writeln!(out, "{}", String::from_iter((0..pair[0].len()).map(character)))?;
    }
    Ok(())
}

/// An upper half block, with the upper patch in front and the lower one behind.
fn coloured(upper: Patch, lower: Option<Patch>, depth: ColourDepth) -> String {
    let colour = |Patch { colour: [r, g, b], .. }| depth.nearest(RgbColor(r, g, b));
    let style = Style::new().fg_color(Some(colour(upper))).bg_color(lower.map(colour));
    format!("{style}▀{style:#}")
}

/// Half blocks where each patch is one point, and shades where it is more.
fn plain(upper: Patch, lower: Patch, is_full_size: bool) -> char {
    match (upper.reached, lower.reached) {
        _ if upper.has_path || lower.has_path => PATH,
        (1, 0) if is_full_size => '▀',
        (0, 1) if is_full_size => '▄',
        (up, down) => SHADES[(4 * (up + down)).div_ceil(upper.points + lower.points) as usize],
    }
}
