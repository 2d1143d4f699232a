//! Finding the untracked files that are not ignored.

use arm_core::RepoPath;
use gix::{
    bstr::{BStr, BString},
    index::{State, entry::Mode},
    worktree::stack::state::ignore::Source,
};
use rustix::{
    fs::{CWD, FileType},
    io::Errno,
};

use super::{
    Disk, on_disk,
    tracked::{Stranger, list, open_directory},
};
use crate::{EntryKind, GitIndex, Repository, Result, error::Context};

impl Repository {
    /// What `git ls-files --others --exclude-standard` lists at or below `path`, sorted. Another
    /// repository inside this one is listed as one path.
    pub fn untracked_files(&self, index: &GitIndex, path: &RepoPath) -> Result<Vec<RepoPath>> {
        let is_tracked = |path: &[u8], is_directory: bool| {
            let file = index.file_at(path);
            file.is_some_and(|file| !is_directory || file.kind() == EntryKind::Submodule)
        };
        let start = Stranger { path: path.as_str().into(), kind: FileType::Unknown };
        let start = (!path.segments().any(|name| name == ".git")).then_some(start);
        let (disk, no_index) = (Disk::of(self)?, State::new(self.git.object_hash()));
        let found = not_ignored(self, &disk, &no_index, Vec::from_iter(start), is_tracked)?;
        let mut paths: Vec<_> = found.iter().filter_map(|path| RepoPath::from_git(path)).collect();
        paths.sort();
        Ok(paths)
    }
}

/// The files, symlinks and embedded repositories at or below `strangers` that git would add.
/// `is_tracked` is told a path and whether it is a directory; `index` has the ignore files that a
/// sparse checkout leaves out.
pub(super) fn not_ignored(
    repo: &Repository,
    disk: &Disk,
    index: &State,
    mut strangers: Vec<Stranger>,
    is_tracked: impl Fn(&[u8], bool) -> bool,
) -> Result<Vec<BString>> {
    let mut found = Vec::new();
    if strangers.is_empty() {
        return Ok(found);
    }
    let source = Source::WorktreeThenIdMappingIfNotSkipped;
    let mut rules = repo.git.excludes(index, None, source).context("read the ignore rules")?;
    // Neighbours follow each other, so each directory's rules are read once.
    strangers.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    while let Some(Stranger { path, kind }) = strangers.pop() {
        let place = on_disk(&disk.root, &path);
        let kind = match kind {
            FileType::Unknown => match rustix::fs::lstat(&place) {
                Err(Errno::NOENT | Errno::NOTDIR) => continue,
                status => {
                    FileType::from_raw_mode(status.context(format_args!("look at {path}"))?.st_mode)
                }
            },
            known => known,
        };
        let mode = match kind {
            FileType::Directory => Mode::DIR,
            FileType::RegularFile | FileType::Symlink => Mode::FILE,
            _ => continue,
        };
        let is_directory = mode == Mode::DIR;
        let mut is_ignored = || {
            let rule = rules.at_entry(BStr::new(&path), Some(mode));
            rule.map(|rule| rule.is_excluded()).context(format_args!("tell if {path} is ignored"))
        };
        let is_top = path.is_empty();
        if !is_top && (is_tracked(&path, is_directory) || is_ignored()?) {
            continue;
        }
        if is_directory && (is_top || !super::is_repository(&place)) {
            let slash: &[u8] = if is_top { b"" } else { b"/" };
            let listed = open_directory(CWD, &place).and_then(|directory| {
                list(disk, directory, |name, kind| {
                    strangers.push(Stranger { path: [&path, slash, name].concat().into(), kind });
                })
            });
            // Git too goes on without a directory that it may not read, or that has just gone.
            if !matches!(listed, Err(Errno::ACCESS | Errno::NOENT)) {
                listed.context(format_args!("list {path}"))?;
            }
        } else {
            found.push(path);
        }
    }
    Ok(found)
}
