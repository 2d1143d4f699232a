//! The files on disk that git does not ignore.

use std::{
    fs, io,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use arm_core::RepoPath;
use rayon::prelude::*;

use crate::{EntryKind, GitIndex, Repository, Result, error::Context};

impl Repository {
    /// The files and symlinks on disk at or below `path` that git tracks or would add, sorted.
    /// Submodules and other repositories are not entered. No file is opened or compared.
    pub fn files_on_disk(&self, index: &GitIndex, path: &RepoPath) -> Result<Vec<RepoPath>> {
        let top = self.work_dir().as_std_path();
        let kind = match path.under(self.work_dir()).symlink_metadata() {
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            found => found.context(format_args!("look at {path}"))?.file_type(),
        };
        let mut rules = self.ignore_rules()?;
        let (mut level, mut files) =
            (Vec::from_iter(Found::new(index, path.as_str().into(), kind)), Vec::new());
        while !level.is_empty() {
            let mut directories = Vec::new();
            for found in level {
                if !found.is_tracked && rules.matches(&found.path, found.is_directory)? {
                    continue;
                }
                match found.is_directory {
                    true => directories.push(found),
                    false => files.extend(RepoPath::from_git(found.path.as_os_str().as_bytes())),
                }
            }
            let listings = directories.par_iter().map(|directory| directory.list(top, index));
            level = listings.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        }
        files.sort_unstable();
        Ok(files)
    }
}

/// Something on disk that git could track.
struct Found {
    path: PathBuf,
    is_directory: bool,
    is_tracked: bool,
}

impl Found {
    fn new(index: &GitIndex, path: PathBuf, kind: fs::FileType) -> Option<Self> {
        let file = index.file_at(path.as_os_str().as_bytes());
        let is_tracked = match kind.is_dir() {
            true if file.is_some_and(|file| file.kind() == EntryKind::Submodule) => return None,
            true => path.as_os_str().is_empty() || index.tracks(&path),
            false if kind.is_file() || kind.is_symlink() => file.is_some(),
            false => return None,
        };
        Some(Self { path, is_directory: kind.is_dir(), is_tracked })
    }

    fn list(&self, top: &Path, index: &GitIndex) -> Result<Vec<Self>> {
        let action = format_args!("list {}", self.path.display());
        let entries = match fs::read_dir(top.join(&self.path)) {
            // Git too goes on without an untracked directory that it may not read.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && !self.is_tracked => {
                return Ok(Vec::new());
            }
            entries => entries.context(action)?,
        };
        let mut children = Vec::new();
        for entry in entries {
            let entry = entry.context(action)?;
            let name = entry.file_name();
            if name != ".git" {
                children.extend(Self::new(
                    index,
                    self.path.join(name),
                    entry.file_type().context(action)?,
                ));
            } else if !self.is_tracked {
                return Ok(Vec::new());
            }
        }
        Ok(children)
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
