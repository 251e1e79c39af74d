//! Refusing a command whose outputs would overwrite each other, or one of its inputs.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

use super::paths::{folder_of, follow_links, is_stdout};
use super::source::{Source, regular_file};
use super::stderr::path_name;

/// Fails if two of the `outputs` are the same file, or if one of them is among the `inputs`.
/// Standard output always counts as an output, whether or not it is listed.
pub fn ensure_apart<'a>(
    outputs: &[&Path],
    inputs: impl IntoIterator<Item = &'a Source>,
) -> Result<()> {
    let mut places = vec![];
    if !outputs.iter().any(|path| is_stdout(path)) {
        places.push(Place::of_stdout());
    }
    for path in outputs {
        let place = Place::of(path);
        if places.contains(&place) {
            bail!("two outputs go to one place, {}; give each a file of its own", path_name(path));
        }
        places.push(place);
    }
    for input in inputs {
        let Some(file) = input.identity() else { continue };
        if places.contains(&Place::File(file)) {
            bail!("{}: this input is also an output; write to another file", input.name());
        }
    }
    Ok(())
}

/// What the path of an output leads to, however it is spelt or linked.
#[derive(PartialEq)]
enum Place {
    /// A regular file that exists.
    File(Handle),
    /// A file that does not exist yet, a pipe or a device.
    Name(PathBuf),
}

impl Place {
    fn of(path: &Path) -> Self {
        if is_stdout(path) {
            return Self::of_stdout();
        }
        let target = follow_links(path);
        if let Some(file) = Source::File(target.clone()).identity() {
            return Self::File(file);
        }
        let folder = folder_of(&target);
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        Self::Name(folder.join(target.file_name().unwrap_or_default()))
    }

    fn of_stdout() -> Self {
        match regular_file(Handle::stdout()) {
            Some(file) => Self::File(file),
            None => Self::Name("-".into()),
        }
    }
}
