//! Finding the untracked files that are not ignored.

use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

use gix::index::State;
use rustix::{
    fs::{CWD, FileType},
    io::Errno,
};

use super::{
    Candidate, Disk, on_disk,
    tracked::{Stranger, list, open_directory},
};
use crate::{Repository, Result, error::Context};

/// The files, symlinks and embedded repositories at or below `strangers` that git would add.
pub(super) fn not_ignored<'index>(
    repo: &Repository,
    disk: &Disk,
    index: &State,
    mut strangers: Vec<Stranger>,
) -> Result<Vec<Candidate<'index>>> {
    let mut found = Vec::new();
    if strangers.is_empty() {
        return Ok(found);
    }
    let mut rules = repo.ignore_rules_with(index)?;
    // Neighbours follow each other, so each directory's rules are read once.
    strangers.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    while let Some(Stranger { path, kind }) = strangers.pop() {
        let place = on_disk(&disk.root, &path);
        let kind = match kind {
            FileType::Unknown => rustix::fs::lstat(&place)
                .map_or(FileType::Unknown, |status| FileType::from_raw_mode(status.st_mode)),
            known => known,
        };
        let is_directory = match kind {
            FileType::Directory => true,
            FileType::RegularFile | FileType::Symlink => false,
            _ => continue,
        };
        if rules.matches(OsStr::from_bytes(&path), is_directory)? {
            continue;
        }
        if is_directory && !super::is_repository(&place) {
            let listed = open_directory(CWD, &place).and_then(|directory| {
                list(disk, directory, |name, kind| {
                    strangers
                        .push(Stranger { path: [&path, &b"/"[..], name].concat().into(), kind });
                })
            });
            // Git too goes on without a directory that it may not read, or that has just gone.
            if !matches!(listed, Err(Errno::ACCESS | Errno::NOENT)) {
                listed.context(format_args!("list {path}"))?;
            }
        } else if index.entry_range(path.as_ref()).is_none() {
            found.push(Candidate { path, old: None });
        }
    }
    Ok(found)
}
