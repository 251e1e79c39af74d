//! Writing files without losing any.
//!
//! A [`Destination`] is replaced whole or not at all: a draft is written beside it, given the old
//! file's access rights, and renamed over it.
//! [`ensure_apart`] keeps outputs off each other and off the inputs.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use super::signals::Guard;
use super::source::{Source, regular_file};
use super::stderr::path_name;
use super::stdout::{Output, cannot_write};

/// The most symbolic links that are followed in a row, as on Linux. Past that, opening the file
/// reports the loop.
const MAX_LINKS: usize = 40;

/// Whether `path` is a name for standard output.
pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

/// Refuses `outputs` of which two are one file, or one is among the `inputs`. Standard output
/// counts as an output, named or not.
pub fn ensure_apart<'a>(
    outputs: &[&Path],
    inputs: impl IntoIterator<Item = &'a Source>,
) -> Result<()> {
    let stdout = (!outputs.iter().any(|path| is_stdout(path))).then_some(Path::new("-"));
    let mut places = vec![];
    for path in stdout.iter().chain(outputs) {
        let (name, place) = (path_name(path), Place::of(path));
        ensure!(
            !places.contains(&place),
            "two outputs go to one place, {name}; give each a file of its own"
        );
        places.push(place);
    }
    for input in inputs {
        ensure!(
            !input.identity().is_some_and(|file| places.contains(&Place::File(file))),
            "{}: this input is also an output; write to another file",
            input.name()
        );
    }
    Ok(())
}

/// What the path of an output leads to, however it is spelt or linked.
#[derive(PartialEq)]
enum Place {
    File(Handle),
    /// A file that does not exist yet, a pipe or a device.
    Name(PathBuf),
}

impl Place {
    fn of(path: &Path) -> Self {
        if is_stdout(path) {
            return regular_file(Handle::stdout()).map_or(Self::Name("-".into()), Self::File);
        }
        let target = follow_links(path);
        let folder = folder_of(&target).canonicalize().unwrap_or(folder_of(&target).into());
        let name = Self::Name(folder.join(target.file_name().unwrap_or_default()));
        Source::File(target).identity().map_or(name, Self::File)
    }
}

/// Somewhere to write. Unless it is [finished](Self::finish), a file there stays as it was.
pub struct Destination<'a> {
    name: String,
    sink: Sink<'a>,
    /// Whether anything but line ends and tabs has been written.
    has_content: bool,
}

enum Sink<'a> {
    Stdout(&'a Output),
    /// A pipe or a device, which cannot be replaced.
    Stream(BufWriter<File>),
    /// A new file at `path`, which is renamed to `target` when it is whole, and else removed.
    Draft {
        file: BufWriter<File>,
        path: PathBuf,
        target: PathBuf,
        removal: Guard,
    },
}

impl<'a> Destination<'a> {
    /// Prepares to write `path`, which is standard output if it is `-` or missing.
    pub fn open(path: Option<&Path>, out: &'a Output) -> io::Result<Self> {
        let Some(path) = path.filter(|path| !is_stdout(path)) else {
            return Ok(Self { name: String::new(), sink: Sink::Stdout(out), has_content: false });
        };
        let name = path_name(path);
        let sink = Sink::open(path).map_err(|error| cannot_write(&name, error))?;
        Ok(Self { name, sink, has_content: false })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout(_))
    }

    /// Whether it is written in place, as a pipe is, whose reader may leave at any time.
    pub fn is_stream(&self) -> bool {
        !matches!(self.sink, Sink::Draft { .. })
    }

    /// Puts what was written in place. An empty draft is refused: it is what a command that failed
    /// earlier in the pipeline leads to.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Sink::Draft { file, path, target, removal } = self.sink else { return Ok(()) };
        if !self.has_content {
            let cause = io::Error::other("the input is empty, so the file is left as it was");
            return Err(cannot_write(&self.name, cause));
        }
        // Some file systems report a full disk only here.
        let synced = file.get_ref().sync_all();
        drop(file);
        synced
            .and_then(|()| removal.keep(|| fs::rename(path, target)))
            .map_err(|error| cannot_write(&self.name, error))
    }

    fn with_writer<T>(
        &mut self,
        act: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        match &mut self.sink {
            Sink::Stdout(out) => act(out),
            Sink::Stream(file) | Sink::Draft { file, .. } => {
                act(file).map_err(|error| cannot_write(&self.name, error))
            }
        }
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.has_content = self.has_content || bytes.iter().any(|byte| !b"\r\n\t".contains(byte));
        self.with_writer(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }
}

impl Sink<'_> {
    fn open(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        // Opening the old file, without changing it, fails if we may not write to it.
        let old = match OpenOptions::new().append(true).open(&target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let old = match old {
            Some(old) if is_descriptor(&target) || !old.metadata()?.is_file() => {
                return Ok(Self::Stream(BufWriter::new(old)));
            }
            old => old,
        };
        let ((file, path), removal) = Guard::new(|| {
            let (file, path) = create_draft(&target, old.is_some())?;
            Ok(((file, path.clone()), move || drop(fs::remove_file(path))))
        })?;
        #[cfg(unix)]
        if old.is_some() {
            super::access::copy(&target, &path, &file)?;
        }
        Ok(Self::Draft { file: BufWriter::new(file), path, target, removal })
    }
}

/// A new, empty file beside `target`. It has the permissions that any new file gets, unless it
/// `is_private`: whoever opened it before its rights were narrowed could go on reading it.
#[cfg_attr(windows, expect(unused_variables))]
fn create_draft(target: &Path, is_private: bool) -> io::Result<(File, PathBuf)> {
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if is_private {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let open = |path: &Path| options.open(path);
    Ok(tempfile::Builder::new().prefix(".puzl-").make_in(folder_of(target), open)?.keep()?)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The file that a chain of links ends at, which is the one to replace.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name(next),
            _ => break,
        }
    }
    path
}

/// Whether `path` names an open file descriptor. It must be written in place, since the process
/// that holds it would not see a replacement.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}
