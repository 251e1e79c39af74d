//! Files that are replaced whole or not at all: written beside their target, then renamed over it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::signals::Guard;
use super::stderr::path_name;
use super::stdout::{Output, cannot_write};

/// The most symbolic links that are followed in a row, as on Linux. Past that, opening the file
/// reports the loop.
const MAX_LINKS: usize = 40;

/// Whether `path` is a name for standard output.
pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

/// Somewhere to write. Unless it is [finished](Self::finish), a file there stays as it was.
pub struct Destination<'a> {
    name: String,
    sink: Sink<'a>,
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
            return Ok(Self { name: String::new(), sink: Sink::Stdout(out) });
        };
        let name = path_name(path);
        let sink = Sink::open(path).map_err(|error| cannot_write(&name, error))?;
        Ok(Self { name, sink })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout(_))
    }

    /// Puts what was written in place.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Sink::Draft { file, path, target, removal } = self.sink else { return Ok(()) };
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
        let old_metadata = match old {
            Some(old) if is_descriptor(&target) || !old.metadata()?.is_file() => {
                return Ok(Self::Stream(BufWriter::new(old)));
            }
            Some(old) => Some(old.metadata()?),
            None => None,
        };
        let ((file, path), removal) = Guard::new(|| {
            let (file, path) = create_draft(&target)?;
            Ok(((file, path.clone()), move || drop(fs::remove_file(path))))
        })?;
        if let Some(old_metadata) = old_metadata {
            copy_owner_and_permissions(&old_metadata, &file)?;
        }
        Ok(Self::Draft { file: BufWriter::new(file), path, target, removal })
    }
}

/// A new, empty file beside `target`, with the permissions that any new file gets.
fn create_draft(target: &Path) -> io::Result<(File, PathBuf)> {
    let folder = target.parent().filter(|folder| *folder != Path::new(""));
    let draft = tempfile::Builder::new()
        .prefix(".puzl-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    Ok(draft.keep()?)
}

/// Only root may give a file away, and others may choose only among their own groups. So the owner
/// and the group are each kept where that is allowed.
fn copy_owner_and_permissions(old: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, None, Some(old.gid()));
        let _ = fchown(draft, Some(old.uid()), None);
    }
    // This comes last, because a change of owner clears the set-user-ID bit.
    draft.set_permissions(old.permissions())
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
