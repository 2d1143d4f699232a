//! What `git add -A` would make of the worktree, worked out without writing anything.
//!
//! [`tracked`] compares the index with the disk by file status alone, [`untracked`] follows up
//! the names that the index lacks, [`content`] hashes what may be new, and [`trees`] puts the
//! resulting edits on top of the index.

mod content;
mod recent;
mod sparse;
mod tracked;
mod trees;
mod untracked;

use std::{
    ffi::OsStr,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    time::SystemTime,
};

use arm_core::{RepoPath, TreeId};
use gix::{
    bstr::BString,
    index::{
        Entry,
        entry::{Flags, Mode, Stage},
    },
    objs::{Kind, Write as _},
};

use self::sparse::Sparse;
use crate::{Change, Renames, Repository, Result, error::Context, id::GixId};

/// The content of a worktree at one moment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot {
    /// What `git add -A && git write-tree` would print.
    pub tree: TreeId,
    /// The files in that tree that the index does not have yet, in order.
    pub untracked: Vec<RepoPath>,
    /// The paths for which that tree may not show what a command saw, in order: those with edits
    /// that `git add` does not take (inside a submodule, marked `assume-unchanged` or
    /// `skip-worktree`, outside a sparse checkout) and those that changed while it ran.
    pub unsettled: Vec<RepoPath>,
}

impl Repository {
    /// The worktree's content now, for a command that `started` at a known time or not.
    ///
    /// Neither the object store nor the index is written to. Clean filters run, as under git.
    pub fn snapshot(&self, started: Option<SystemTime>) -> Result<Snapshot> {
        let index = self.decoded_index()?;
        let scan = Scan::new(self, &index, Scope::Everything)?;
        let mut unsettled = scan.hidden_edits()?;
        if let Some(started) = started {
            unsettled.extend(recent::changed_since(&scan, started));
        }
        let untracked = scan.edits.iter().filter(|edit| edit.old.is_none());
        Ok(Snapshot {
            tree: TreeId::from_gix(scan.tree_id()?)?,
            untracked: in_order(untracked.map(|edit| edit.path.clone()).collect()),
            unsettled: in_order(unsettled),
        })
    }

    /// What `git add -A && git commit` would commit: staged, unstaged and untracked changes
    /// against HEAD, with no renames. The new blobs are not stored, so they cannot be read.
    pub fn uncommitted(&self) -> Result<Vec<Change>> {
        let index = self.decoded_index()?;
        let scan = Scan::new(self, &index, Scope::Everything)?;
        let mut overlay = self.clone();
        overlay.git.objects.enable_object_memory();
        let tree = trees::root(&index, &scan.edits, &|bytes| {
            overlay.git.objects.write_buf(Kind::Tree, bytes).context("build a tree in memory")
        })?;
        let head = self.head_tree()?.map(TreeId::from_gix).transpose()?;
        overlay.changes(head.as_ref(), Some(&TreeId::from_gix(tree)?), Renames::Ignore)
    }
}

/// A path whose content on disk is not what the index has.
struct Edit<'index> {
    path: BString,
    /// `None` for an untracked file.
    old: Option<&'index Entry>,
    /// `None` for a deleted file.
    new: Option<(Mode, gix::ObjectId)>,
}

/// A path whose content has to be looked at.
struct Candidate<'index> {
    path: BString,
    old: Option<&'index Entry>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Everything,
    Tracked,
}

/// How the disk differs from the index.
struct Scan<'a> {
    repo: &'a Repository,
    index: &'a gix::index::State,
    /// What `git add -A` takes, in the order of the index.
    edits: Vec<Edit<'a>>,
    /// What it leaves.
    passed_over: Vec<Edit<'a>>,
}

impl<'a> Scan<'a> {
    fn new(repo: &'a Repository, index: &'a gix::index::State, scope: Scope) -> Result<Self> {
        let disk = Disk::of(repo)?;
        let tracked::Findings { mut candidates, missing, strangers } =
            tracked::compare(&disk, index)?;
        if scope == Scope::Everything {
            candidates.extend(untracked::not_ignored(repo, &disk, index, strangers)?);
        }
        let mut edits = content::edits(repo, &disk, index, &candidates)?;
        edits.extend(missing.into_iter().map(|entry| Edit {
            path: entry.path(index).to_owned(),
            old: Some(entry),
            new: None,
        }));
        edits.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let sparse = Sparse::of(repo, &disk)?;
        let (edits, passed_over) =
            edits.into_iter().partition(|edit| edit.is_taken(sparse.as_ref()));
        Ok(Self { repo, index, edits, passed_over })
    }

    fn tree_id(&self) -> Result<gix::ObjectId> {
        trees::root(self.index, &self.edits, &|bytes| {
            gix::objs::compute_hash(self.index.object_hash(), Kind::Tree, bytes)
                .context("hash a tree")
        })
    }

    /// The paths with edits that the tree does not show.
    fn hidden_edits(&self) -> Result<Vec<BString>> {
        let mut paths: Vec<_> = self.passed_over.iter().map(|edit| edit.path.clone()).collect();
        for entry in self.index.entries().iter().filter(|entry| entry.mode.is_submodule()) {
            let path = entry.path(self.index);
            let directory = on_disk(self.repo.work_dir().as_std_path(), path);
            if let Some(submodule) = nested_repository(&directory)?
                && has_tracked_edits(&submodule)?
            {
                paths.push(path.to_owned());
            }
        }
        Ok(paths)
    }
}

impl Edit<'_> {
    fn is_taken(&self, sparse: Option<&Sparse>) -> bool {
        let flags = self.old.map_or(Flags::empty(), |entry| entry.flags);
        match sparse {
            _ if self.old.is_some_and(|entry| entry.stage() != Stage::Unconflicted) => true,
            _ if flags.contains(Flags::ASSUME_VALID) => false,
            // In a sparse checkout, git drops `skip-worktree` from a file that is there.
            Some(sparse) => sparse.includes(&self.path),
            None => !flags.contains(Flags::SKIP_WORKTREE),
        }
    }
}

/// The worktree's place, and what its file system can be trusted with.
struct Disk {
    root: PathBuf,
    has_executable_bit: bool,
    has_symlinks: bool,
    ignores_case: bool,
    decomposes_unicode: bool,
    stat: gix::index::entry::stat::Options,
}

impl Disk {
    fn of(repo: &Repository) -> Result<Self> {
        let options = repo.git.filesystem_options().context("read git config")?;
        Ok(Self {
            root: repo.work_dir().into(),
            has_executable_bit: options.executable_bit,
            has_symlinks: options.symlink,
            ignores_case: options.ignore_case,
            decomposes_unicode: options.precompose_unicode,
            stat: repo.git.stat_options().context("read git config")?,
        })
    }

    /// A name from a directory listing, as git would store it.
    fn stored_name<'n>(&self, name: &'n [u8]) -> std::borrow::Cow<'n, [u8]> {
        match str::from_utf8(name) {
            Ok(text) if self.decomposes_unicode && !name.is_ascii() => {
                gix::utils::str::precompose(text.into()).into_owned().into_bytes().into()
            }
            _ => name.into(),
        }
    }
}

fn has_tracked_edits(repo: &Repository) -> Result<bool> {
    let Some(head) = repo.head_tree()? else { return Ok(false) };
    let index = repo.decoded_index()?;
    let scan = Scan::new(repo, &index, Scope::Tracked)?;
    Ok(scan.tree_id()? != head || !scan.hidden_edits()?.is_empty())
}

/// The repository whose worktree starts at `directory`.
fn nested_repository(directory: &Path) -> Result<Option<Repository>> {
    if directory.is_symlink() || !is_repository(directory) {
        return Ok(None);
    }
    Repository::discover(directory.try_into().context(format_args!("open {directory:?}"))?)
}

fn is_repository(directory: &Path) -> bool {
    let dot_git = directory.join(".git");
    dot_git.exists() && gix::discover::is_git(&dot_git).is_ok()
}

fn on_disk(root: &Path, path: &[u8]) -> PathBuf {
    root.join(OsStr::from_bytes(path))
}

fn in_order(mut paths: Vec<BString>) -> Vec<RepoPath> {
    paths.sort_unstable();
    paths.dedup();
    paths.iter().filter_map(|path| RepoPath::from_git(path)).collect()
}
