//! Reading everything in a log directory, on all cores.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, DirEntry, File},
    io::{self, Read},
    iter,
};

use arm_core::{
    atomic::TEMP_PREFIX,
    input::{self, ReadError},
};
use rayon::prelude::*;
use rustix::fs::{Mode, OFlags};

use super::{GITIGNORE, LogDirectory, OUTPUTS};
use crate::{Entry, NotAnEntry, entry::ENTRY_LIMIT};

/// Names are handed to the threads this many at a time, while the listing goes on.
const BATCH: usize = 256;
/// Holds nearly any entry, so that one `read` is enough.
const BUFFER: usize = 16 << 10;

/// Something in a log directory.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) name: OsString,
    pub(crate) content: Result<Entry, NotAnEntry>,
}

impl LogDirectory {
    /// What `pick` makes of each thing in the directory but the store's own files, in no order.
    pub(crate) fn scan<T: Send>(
        &self,
        pick: impl Fn(Found) -> Option<T> + Sync,
    ) -> Result<Vec<T>, ReadError> {
        let scan = || {
            let mut listing = match fs::read_dir(&self.real) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
                listing => listing?,
            };
            let directory = File::open(&self.real)?;
            let next_batch = || listing.by_ref().take(BATCH).collect::<io::Result<Vec<_>>>();
            let read_batch = |batch: io::Result<Vec<DirEntry>>| {
                let mut buffer = [0; BUFFER];
                let found =
                    batch?.into_iter().filter_map(|it| examine(&directory, &it, &mut buffer));
                Ok(found.filter_map(&pick).collect())
            };
            let batches = iter::repeat_with(next_batch)
                .take_while(|batch| !batch.as_ref().is_ok_and(Vec::is_empty));
            let picked: io::Result<Vec<Vec<T>>> = batches.par_bridge().map(read_batch).collect();
            io::Result::Ok(picked?.into_iter().flatten().collect())
        };
        scan().map_err(ReadError::at(&self.real))
    }

    /// The entry in the file `name`, if it is a regular file that holds one.
    pub(crate) fn read(&self, name: &str) -> Option<Entry> {
        self.real.join(name).symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        read_entry(&File::open(&self.real).ok()?, name.as_ref(), &mut [0; BUFFER]).ok()
    }
}

/// `None` for the store's own files, and for one that has just been removed.
fn examine(directory: &File, item: &DirEntry, buffer: &mut [u8]) -> Option<Found> {
    let name = item.file_name();
    let is_temporary = name.as_encoded_bytes().starts_with(TEMP_PREFIX.as_bytes());
    let content = match item.file_type() {
        Ok(kind) if kind.is_file() && (name == GITIGNORE || is_temporary) => return None,
        Ok(kind) if kind.is_dir() && name == OUTPUTS => return None,
        Ok(kind) if kind.is_file() => read_entry(directory, &name, buffer),
        Ok(kind) if kind.is_dir() => Err(NotAnEntry::Directory),
        Ok(kind) if kind.is_symlink() => Err(NotAnEntry::Symlink),
        Ok(_) => Err(NotAnEntry::Special),
        Err(error) => Err(NotAnEntry::Unreadable(error)),
    };
    match content {
        Err(NotAnEntry::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => None,
        content => Some(Found { name, content }),
    }
}

fn read_entry(directory: &File, name: &OsStr, buffer: &mut [u8]) -> Result<Entry, NotAnEntry> {
    // The flags hold even if the file was swapped for a link or a pipe since it was listed.
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let opened = rustix::fs::openat(directory, name, flags, Mode::empty());
    let mut file = File::from(opened.map_err(|errno| NotAnEntry::Unreadable(errno.into()))?);
    let length = file.read(buffer).map_err(NotAnEntry::Unreadable)?;
    // A short read of a regular file has reached its end.
    if length < buffer.len() {
        return Entry::parse(&buffer[..length]);
    }
    let whole = input::read_stream((&*buffer).chain(file), ENTRY_LIMIT);
    Entry::parse(&whole.map_err(NotAnEntry::Unreadable)?)
}
