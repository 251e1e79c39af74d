//! The flags for pictures, and the files that they write.

use std::path::{Path, PathBuf};

use anyhow::Result;
use puzl::Error;
use puzl::monkey_grid::{self, Count, Picture, PictureFormat, PictureOptions, Walk};

use super::show;
use crate::cli::io::stderr;
use crate::cli::io::stdout::Output;
use crate::cli::io::{Destination, Operand, ensure_apart, is_stdout};
use crate::cli::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures", group = clap::ArgGroup::new("picture").multiple(true))]
pub struct Drawing {
    /// Write a PNG, one pixel a point: reached red, refused black, untested white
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

    /// Refuses two outputs that go to one place, and one that would replace an operand.
    /// `prints_lines` says that there is more than a count to print. It notes what will not come out
    /// as the flags suggest.
    pub fn check(&self, prints_lines: bool, operands: &[Operand]) -> Result<()> {
        let lines = (prints_lines || self.show).then_some(Path::new("-"));
        let outputs: Vec<_> = self.files().map(|(path, _)| path).chain(lines).collect();
        ensure_apart(&outputs, operands.iter().filter_map(Operand::source))?;
        self.files().for_each(|(path, format)| note_other_extension(path, format));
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
        let open = |path: &Option<PathBuf>| {
            path.as_deref().map(|path| Destination::open(Some(path), out)).transpose()
        };
        let (mut image, mut animation) = (open(&self.image)?, open(&self.animate)?);
        let mut picture = Picture::new(walk, self.options(), &stderr::bar("measuring"))?;
        if let Some(way) = way {
            picture = picture.with_path(way)?;
        }
        if let Some(file) = &mut image {
            picture.write_png(file, &stderr::bar("drawing"))?;
        }
        if let Some(file) = &mut animation {
            picture.write_gif(file, &stderr::bar("animating"))?;
        }
        image.into_iter().chain(animation).try_for_each(Destination::finish)?;
        if self.show {
            show::print(&picture, out)?;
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

/// Notes that a file is not in the `format` that its name suggests.
fn note_other_extension(path: &Path, format: PictureFormat) {
    let (extension, fact) = match format {
        PictureFormat::Gif => ("gif", "--animate writes a GIF, and --image a PNG"),
        _ => ("png", "--image writes a PNG, and --animate a GIF"),
    };
    if path.extension().is_some_and(|given| !given.eq_ignore_ascii_case(extension)) {
        let name = stderr::path_name(path);
        stderr::note(format_args!("the name of {name} should end in .{extension}: {fact}"));
    }
}
