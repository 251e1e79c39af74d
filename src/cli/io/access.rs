//! Who may read and write a file that is replaced, on Unix. The crates that replace a file whole
//! copy only its mode, whose group bits are the mask where there is an access control list. The
//! whole group would then gain what the list gave to one user.

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// Gives the draft the owner, group and rights of the `old` file, or else fewer rights.
///
/// Only root may give a file away, and others may choose only among their own groups. Under another
/// group, people move between "group" and "others", so both get only what both had; and nothing, if
/// an access control list may have kept some of them out.
pub fn copy(old: &Path, draft_path: &Path, draft: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    let has_group = fchown(draft, None, Some(metadata.gid())).is_ok();
    let has_owner = fchown(draft, Some(metadata.uid()), None).is_ok();
    let mut mode = metadata.mode() & if has_group && has_owner { 0o7777 } else { 0o777 };
    let mut list = access_list::read(old)?;
    if !has_group {
        let shared = if list.is_empty() { mode >> 3 & mode & 0o7 } else { 0 };
        mode = mode & 0o700 | shared << 3 | shared;
        list.clear();
    }
    // Even an empty list is written, in place of any that the draft has inherited from its folder.
    if list != access_list::read(draft_path)? {
        access_list::write(draft_path, &list)?;
    }
    draft.set_permissions(PermissionsExt::from_mode(mode))
}

/// A file's access control list, which is empty if it has none.
#[cfg(target_os = "linux")]
mod access_list {
    use rustix::fs::{XattrFlags, getxattr, removexattr, setxattr};
    use rustix::io::Errno;

    use super::{Path, io};

    const ATTRIBUTE: &str = "system.posix_acl_access";

    /// The most that Linux lets an attribute hold.
    const MAX_BYTES: usize = 64 << 10;

    pub fn read(path: &Path) -> io::Result<Vec<u8>> {
        let mut list = vec![0; MAX_BYTES];
        match getxattr(path, ATTRIBUTE, &mut list) {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(vec![]),
            length => Ok(list[..length?].to_vec()),
        }
    }

    pub fn write(path: &Path, list: &[u8]) -> io::Result<()> {
        match list {
            [] => Ok(removexattr(path, ATTRIBUTE)?),
            _ => Ok(setxattr(path, ATTRIBUTE, list, XattrFlags::empty())?),
        }
    }
}

#[cfg(target_os = "macos")]
mod access_list {
    use super::{Path, io};

    pub fn read(path: &Path) -> io::Result<Vec<exacl::AclEntry>> {
        exacl::getfacl(path, None)
    }

    pub fn write(path: &Path, list: &[exacl::AclEntry]) -> io::Result<()> {
        exacl::setfacl(&[path], list, None)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod access_list {
    use super::{Path, io};

    pub fn read(_: &Path) -> io::Result<Vec<u8>> {
        Ok(vec![])
    }

    pub fn write(_: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
