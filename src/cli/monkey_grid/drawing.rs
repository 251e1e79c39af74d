//! The pictures of `puzl monkey-grid`.

use std::io::Write;
use std::path::PathBuf;

use puzl::Error;
use puzl::Size;
use puzl::monkey_grid::picture::{Look, Picture};
use puzl::monkey_grid::{Tally, Walk};

use crate::cli::io::atomic_file::{self, Destination};
use crate::cli::io::stderr;
use crate::cli::io::stdout::Output;
use crate::cli::values;

const DEFAULT_FRAMES: u64 = 60;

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
        self.image.is_some() || self.animate.is_some() || self.show
    }

    /// Whether a file goes to standard output, where a count after it would spoil it.
    pub fn takes_stdout(&self) -> bool {
        self.image.iter().chain(&self.animate).any(|path| atomic_file::is_stdout(path))
    }

    /// Whether two outputs would go to one place, if `points` are printed too.
    pub fn clashes(&self, points: bool) -> bool {
        let on_stdout = self
            .image
            .iter()
            .chain(&self.animate)
            .filter(|path| atomic_file::is_stdout(path))
            .count();
        self.image.is_some() && self.image == self.animate
            || on_stdout > 1
            || on_stdout == 1 && (points || self.show)
    }

    /// Makes the pictures that are wanted, if any, and tells how the walk ended.
    pub fn draw(&self, walk: &Walk, mut out: &Output) -> Result<Option<Tally>, Error> {
        if !self.is_wanted() {
            return Ok(None);
        }
        let open = |path: &Option<PathBuf>| {
            path.as_deref().map(|path| Destination::open(Some(path), out)).transpose()
        };
        let (mut image, mut animation) = (open(&self.image)?, open(&self.animate)?);
        let look = Look {
            gradient: self.gradient,
            scale: self.scale.unwrap_or(1),
            png: image.is_some(),
            frames: animation.is_some().then(|| self.frames.unwrap_or(DEFAULT_FRAMES)),
        };
        let picture = Picture::plan(walk, look, &stderr::bar("measuring"))?;
        if let Some(file) = &mut image {
            picture.write_png(file, &stderr::bar("drawing"))?;
        }
        if let Some(file) = &mut animation {
            picture.write_gif(file, &stderr::bar("animating"))?;
        }
        image.into_iter().chain(animation).try_for_each(Destination::finish)?;
        if self.show {
            // Two rows are left for the count and the prompt.
            let Size { width, height } = out.window();
            let window = Size { width, height: height.saturating_sub(2) };
            let text = picture.to_text(window, out.style.has_colour(), &stderr::bar("drawing"))?;
            out.write_all(text.as_bytes())?;
        }
        Ok(Some(picture.tally()))
    }
}
