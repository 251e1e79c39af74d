//! What the path of an output stands for: standard output, an open file, or the target of a link.

use std::fs;
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed in a row, as on Linux. Past that, opening the file
/// reports the loop.
const MAX_LINKS: usize = 40;

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// The extensions that make people and programs expect a picture.
const PICTURE_EXTENSIONS: &[&str] = &[
    "apng", "avi", "avif", "bmp", "eps", "exr", "gif", "heic", "heif", "ico", "jfif", "jp2",
    "jpeg", "jpg", "jxl", "mkv", "mov", "mp4", "pam", "pbm", "pcx", "pdf", "pgm", "png", "pnm",
    "ppm", "ps", "psd", "qoi", "svg", "svgz", "tga", "tif", "tiff", "webm", "webp", "xbm", "xpm",
];

/// Whether `path` is a name for standard output.
pub fn is_stdout(path: &Path) -> bool {
    STDOUT_NAMES.map(Path::new).contains(&path)
}

/// Whether `path` names an open file descriptor, as `/dev/fd/3` does.
pub fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// The extension of `path` in lower case, if it is that of a picture format.
pub fn picture_extension(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    PICTURE_EXTENSIONS.iter().copied().find(|known| extension.eq_ignore_ascii_case(known))
}

/// The folder that holds `path`, which is `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// The path at the end of a chain of symbolic links. No file need exist there yet.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            // A relative link starts from its own folder, and an absolute one replaces the path.
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name(next),
            _ => break,
        }
    }
    path
}
