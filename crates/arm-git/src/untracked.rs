//! What git ignores, and the files that it neither ignores nor tracks.

use std::{
    fs, io,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use arm_core::RepoPath;
use gix::{
    index::{State, entry::Mode},
    worktree::stack::state::ignore::Source,
};

use crate::{GitIndex, Repository, Result, error::Context};

/// The `.gitignore` files on disk, `info/exclude` and the user's own list.
///
/// Each file is read when first needed, so it is fastest to ask about neighbours together.
pub struct IgnoreRules<'repo>(gix::AttributeStack<'repo>);

impl IgnoreRules<'_> {
    /// Whether a rule matches `path`, from the top of the worktree, or a directory above it.
    /// Git applies the rules to untracked paths only.
    pub fn matches(&mut self, path: impl AsRef<Path>, is_directory: bool) -> Result<bool> {
        let path = path.as_ref();
        if path.as_os_str().is_empty() {
            return Ok(false);
        }
        let found = self.0.at_path(path, Some(if is_directory { Mode::DIR } else { Mode::FILE }));
        let action = format_args!("tell whether git ignores {}", path.display());
        Ok(found.context(action)?.is_excluded())
    }
}

impl Repository {
    /// The rules by which git ignores files in this worktree.
    pub fn ignore_rules(&self) -> Result<IgnoreRules<'_>> {
        let no_index = State::new(self.git.object_hash());
        let rules = self.git.excludes(&no_index, None, Source::WorktreeThenIdMappingIfNotSkipped);
        Ok(IgnoreRules(rules.context("read git's ignore rules")?))
    }

    /// What `git ls-files --others --exclude-standard` lists at or below `path`, sorted. Another
    /// repository inside this one is listed as one path.
    pub fn untracked_files(&self, index: &GitIndex, path: &RepoPath) -> Result<Vec<RepoPath>> {
        let top = self.work_dir().as_std_path();
        let kind = match path.under(self.work_dir()).symlink_metadata() {
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            found => found.context(format_args!("look at {path}"))?.file_type(),
        };
        let mut rules = self.ignore_rules()?;
        let (mut pending, mut found) = (vec![(PathBuf::from(path.as_str()), kind)], Vec::new());
        while let Some((path, kind)) = pending.pop() {
            let bytes = path.as_os_str().as_bytes();
            let is_tracked = index
                .file_at(bytes)
                .is_some_and(|file| !kind.is_dir() || file.kind() == crate::EntryKind::Submodule);
            if is_tracked || path.ends_with(".git") || rules.matches(&path, kind.is_dir())? {
                continue;
            }
            let is_repository = || !bytes.is_empty() && top.join(&path).join(".git").exists();
            if kind.is_dir() && !is_repository() {
                let action = format_args!("list {}", path.display());
                for entry in fs::read_dir(top.join(&path)).context(action)? {
                    let entry = entry.context(action)?;
                    pending
                        .push((path.join(entry.file_name()), entry.file_type().context(action)?));
                }
            } else if kind.is_dir() || kind.is_file() || kind.is_symlink() {
                found.extend(RepoPath::from_git(bytes));
            }
        }
        found.sort();
        Ok(found)
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
